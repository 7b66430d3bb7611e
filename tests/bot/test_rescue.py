"""The freighter rescue, from its start to its end, through the real cogs."""


async def test_the_rescue_plays_to_its_end_across_a_restart(rescue):
    gm, susan, warren = rescue.gm, rescue.susan, rescue.warren
    assert [message.pinned for message in rescue.boards] == [True]
    assert "Turn 1" in await gm("/next")

    shot = await susan("/dogfight target:Raider 1 range:3 dice:2 3 1 1 1 1 1 1 1 5")
    assert "1 + 2 = 3 damage" in shot.public
    assert "2 rows lost · checks on 4+: engine out" in shot.public
    assert "Raider 1 ■|■■|□□|□□ lost engine" in rescue.board

    volley = await gm("/af-fire targets:Raider 2, Raider 3 at 8 range:5 dice:6 2")
    assert "4 rows" in volley
    assert "miss" in volley
    assert "Raider 2 ■|■■|■■|■■ destroyed" in rescue.board

    secret = await gm("/setback names:Alpha 1 reason:fuel leak dice:1 1")
    assert "Setback" in secret.private
    assert "fuel leak" not in susan.sees()

    kill = await warren("/dogfight target:Raider 3 range:2 dice:5 5 4 4")
    assert "destroyed" in kill
    await rescue.restart()
    assert "Undone" in await gm("/undo")
    assert "Raider 3 □|□□|□□|□□" in rescue.board

    await gm.click(rescue.boards[0], "Next turn")
    assert "Alpha 1 → Raider 1" in await susan.click(shot, "Again")
    await gm("/dogfight attacker:Raider 5 target:Freighter range:5 dice:6")
    assert "Freighter ■□□□|" in rescue.board

    for raider in ("Raider 1", "Raider 3", "Raider 4", "Raider 5"):
        await gm("/next")
        if not (await rescue.unit(raider)).out:
            await gm(f"/dogfight attacker:Alpha target:{raider} range:2 dice:5 5 1 1 1 1 1 1 4 4")
    assert rescue.board.count("destroyed") + rescue.board.count("cockpit lost") == 5
    assert "has ended" in (await gm("/encounter end")).public
    assert rescue.channel.pinned_messages() == []
