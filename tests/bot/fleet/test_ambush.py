"""The Shadow ambush, from its start to the escape, through the real cogs."""

from tests.support.fight import JUMP_DRILL

DRILL = JUMP_DRILL.name, JUMP_DRILL.read_bytes()


async def test_the_fleet_holds_the_shadow_and_leaves_by_a_second_point(table):
    gm, susan, warren = table.gm, table.susan, table.warren
    await gm("/homebrew import", file=DRILL)
    await gm("/encounter start scenario:jump-drill")
    await susan("/unit claim unit:Agamemnon")
    await warren("/unit claim unit:Lexington, Hermes")
    await gm("/next")

    assert "opens on turn 3" in (await susan("/jump open range:15")).public
    assert "Agamemnon's jump point: forming" in table.board
    assert "already has a jump point" in await susan.refused("/jump open")
    assert "destroyed" in (await gm("/jump destabilise range:30")).public
    assert "not charged" in await susan.refused("/jump open")
    assert "not recharged" in await susan("/jump recharge dice:3")
    assert "needs a recharge" in table.board

    assert "recharged" not in await gm("/next")
    assert "→ recharged" in await susan("/jump recharge dice:2")
    assert "only Shadow ships" in await susan.refused("/telepath target:Hermes")
    assert "held for 3 turns" in await susan("/telepath range:18 dice:3 4 5 3")
    assert "held through turn 5" in table.board
    shot = await susan("/volley ship:Agamemnon target:Shadow range:11 dice:" + "6 1 " * 16)
    assert "32 dice 🎲 16 sixes, 0 fives, 0 fours → 32 − 4 tech = 28 damage" in shot.public
    assert "Shadow █░░░░░░░ 28 of 210 lost" in table.board
    assert "opens on turn 4" in await susan("/jump open")
    assert "held" in await gm.refused("/jump destabilise")
    assert "held" in await gm.refused("/volley ship:Shadow target:Hermes")

    await gm("/next")
    await table.restart()
    assert "still forming" in await warren.refused("/jump enter ship:Hermes")
    assert "jump point is open" in await gm.click(table.boards[0], "Next turn")
    assert "Turn 4" in table.board
    assert "not yours" in await warren.refused("/jump enter ship:Earth")
    await warren("/jump enter ship:Lexington, Hermes")
    assert "enters hyperspace by its own point" in await susan("/jump enter")
    assert table.board.count("in hyperspace") == 3


async def test_on_the_map_the_fleet_flies_to_its_point_while_the_shadow_is_held(table):
    gm = table.gm
    await gm("/homebrew import", file=DRILL)
    await gm("/encounter start scenario:jump-drill movement:vector")
    await gm("/next")
    assert "range 19.8" in await gm("/telepath dice:3 4 5 3")
    assert "at 0, 14.5" in await gm("/jump open ship:Agamemnon range:14.5")
    assert "held" in await gm.refused("/move unit:Shadow toward:Hermes")
    await gm("/next")
    assert "jump point is open" in await gm("/next")
    assert '6.5" from the jump point' in await gm.refused("/jump enter ship:Agamemnon")
    await gm("/move unit:Agamemnon orders:+2")
    await gm("/move unit:Lexington orders:+3 S1")
    await gm("/move unit:Hermes orders:+3 P1")
    left = await gm("/jump enter ship:Earth")
    assert "Agamemnon, Lexington and Hermes enter hyperspace" in left.public
    assert (await table.unit("Shadow")).position.point == (14, -14)
