"""Firefights through the real cogs."""

import re

import pytest


@pytest.fixture
async def corridor(table):
    await table.gm("/encounter start scenario:corridor-firefight")
    await table.susan("/unit claim unit:Officer 1")
    await table.warren("/unit claim unit:Officer 2")
    return table


async def test_the_corridor_plays_over_several_rounds(corridor):
    gm, susan, warren = corridor.gm, corridor.susan, corridor.warren
    await gm("/house rule:wounds value:record")
    await gm("/next")
    burst = await susan("/fire target:Thug 1 mode:saturation shots:3")
    assert "Ability 11, +4 burst → 15 against 7" in burst.public
    assert {hit.damage for hit in (await corridor.unit("Thug 1")).hits} == {10}
    assert "Only the GM" in (await susan.click(burst, "Thug 1 is down (GM)")).private
    await gm.click(burst, "Thug 1 is down (GM)")
    assert "Thug 1 (Magnum) · down" in corridor.board
    assert (await susan.suggestions("/stun-check", "targets"))[0] == "Officer 1"

    landed = await gm("/grenade type:stun gas targets:Officer 1, Officer 2 thrower:Thug 2 rounds:3")
    assert "stun" not in (susan.sees() + corridor.board).lower()
    await corridor.restart()
    assert "Dodging: Officer 1" in (await susan.click(landed, "Dodge")).public
    assert "Everyone has chosen" in (chosen := await warren.click(landed, "Stay put"))
    assert "not yours" in (await warren.click(chosen, "Set it off")).private
    gas = await gm("/detonate dice:4 2")
    assert len(gas.messages) == 1
    assert "Officer 1 · dodges clear\nOfficer 2 · 🎲 4, 2 → 7 against 5: passes" in gas.public
    assert "No grenade" in await susan.refused("/dodge")

    assert "Officer 2 · 🎲 3, 3 → 5 against 5: passes" in await gm("/next dice:3 3")
    assert "4 against 5: fails, unconscious" in await gm("/next dice:2 3")
    assert "Officer 2 (EF-7) · unconscious · in stun gas" in corridor.board
    assert "Stun gas clears" in await gm("/next")
    assert "is unconscious" in await warren.refused("/fire target:Boss")
    await gm("/condition change:wake unit:Officer 2")

    dummy = await warren("/grenade type:dummy targets:Gunrunners")
    assert "Dummy" in (await gm.click(dummy.messages[-1], "Details")).private
    await gm.click(dummy, "Dodge")
    assert "It is a dummy" in await gm("/detonate")

    frag = await susan("/grenade type:frag targets:Boss")
    await gm.click(frag, "Dodge")
    await gm("/dodge unit:Boss choice:caught")
    await gm("/detonate")
    assert re.search("Boss .* · 1 hit", corridor.board)
    await gm("/undo")
    assert (await corridor.unit("Boss")).hits == []
    assert "A grenade has landed" in corridor.board
    assert "Boss · 12 damage" in await gm("/detonate")
    assert re.search(r"Officer 1.*: 1 dropped", (await gm("/encounter end")).text)


async def test_the_worked_values_need_no_encounter(table):
    for options, score, rolls, damage in [
        ("EF-7 ability:11 shots:2", 9, 2, 12),
        ("EF-7 ability:11 shots:3", 7, 3, 10),
        ("Coleman ability:10 shots:2", 7, 2, 14),
        ("Coleman ability:10 shots:3", 4, 3, 14),
        ("EF-7 ability:11 mode:saturation shots:2", 13, 1, 12),
        ("EF-7 ability:11 mode:saturation shots:3", 15, 1, 10),
        ("RF16 ability:9 mode:saturation shots:5", 18, 1, 14),
    ]:
        reply = await table.susan(
            f"/fire weapon:{options} difficulty:{score} dice:{'3 3 ' * rolls}"
        )
        assert f"→ {score} against {score}\n" in reply.public
        assert reply.public.count("🎲") == reply.public.count(f"hit for {damage} damage") == rolls
    assert "45 shots left" in reply
    reply = await table.susan(
        '/fire weapon:EF-7 ability:11 mode:saturation shots:3 difficulty:11 dice:"4 2 2 2 5"'
    )
    assert "= 17\ncritical success: 2 hits of 10 damage, chest and left arm" in reply
    assert "4 against 5: fails" in await table.susan('/stun-check endurance:4 dice:"3 3"')
    assert "55 credits" in await table.susan("/price item:RF16 cap")
    assert "Black market 2,400 to 8,000" in await table.susan("/price item:RF16")
    assert "cannot swap caps" in await table.susan("/price item:RF16 swap:Tromo")
    assert "Thug · 12 damage" in (await table.susan("/grenade type:concussion targets:Thug")).public


async def test_timers_and_equipment_are_reached_by_command(table):
    gm = table.gm
    await gm("/house rule:wounds value:record")
    await gm("/encounter start")
    await gm("/character add name:Zack weapon:RF16 race:Narn bandoleer:False")
    await gm("/grenade type:incendiary targets:Zack now:True dice:6")
    assert "3 more damage" in await gm("/next minutes:3")
    assert "Zack (RF16 50/50) · burning · 2 hits: legs 6, burns 3" in table.board
    await gm("/fire mode:saturation")
    assert "RF16 45/50" in table.board
    assert "RF16 50/50" in await gm("/reload")
    await gm("/house rule:ppg-carry-over value:on")
    await gm("/character arm unit:Zack weapon:EF-7")
    await gm("/next")
    await gm("/fire shots:3")
    assert "recovers to −2 damage" in await gm("/next")
    assert "in a pack" in await gm.refused("/grenade type:dummy thrower:Zack")
    assert "fetches a grenade" in await gm("/prep")
    assert "Narn · ranged ability 9 · Endurance 5" in await table.susan("/unit show unit:Zack")
    assert "5 + 1 = 6" in await gm("/check unit:Zack skill:endurance dice:2 1")
    assert "58.3% to stay conscious" in (await table.susan("/odds stun-check targets:Zack")).private
    assert "to hit" in (await table.susan("/odds fire shooter:Zack")).private
    assert (
        "to outlast the gas" in (await table.susan("/odds grenade type:tear thrower:Zack")).private
    )


async def test_typed_distances_let_the_radius_decide(corridor):
    gm, susan = corridor.gm, corridor.susan
    throw = "grenade type:concussion targets:Thug 1 at 3, Thug 2 at 3.5, Thug 3 at 9, Boss"
    assert "Thug 2\n0% to be affected" in await susan(f"/odds {throw}")
    await susan(f"/{throw}")
    await gm("/dodge unit:Thug 3 choice:caught")
    blast = await gm("/detonate")
    assert "Thug 2 · 3.5 m away, out of the radius" in blast
    assert re.findall("(.*) · 12 damage,", blast.public) == ["Thug 1", "Thug 3", "Boss"]
    assert "out of the radius" in await gm("/grenade type:incendiary targets:Boss at 3 now:True")
    assert "difficulty" in await susan.refused("/fire target:Boss at 20")


async def all_that_warren_can_learn(table, throw):
    warren = table.warren
    landed = await table.susan(f"/grenade {throw} targets:Officer 2, Thug 1 at 4")
    message = landed.messages[-1]
    assert message.interaction_metadata is None, "a reply would show the command's options"
    answers = [
        await warren.click(message, "Details"),
        await warren.click(message, "Set it off"),
        await warren("/unit show unit:Officer 1"),
        await warren("/encounter show"),
        await warren("/odds stun-check"),
        await warren("/condition change:enter gas"),
    ]
    export = await (await warren("/encounter export")).files()
    log = await (await warren("/encounter log")).files()
    learned = [landed.public, landed.buttons, table.board, *(answer.text for answer in answers)]
    learned.append([re.sub(rb"\d{6,}", b"id", file) for file in export.values()])
    learned.append([file.split(b"Officer 1 throws")[-1] for file in log.values()])
    return [*learned, (await table.gm("/undo")).public]


async def test_a_player_cannot_tell_a_dummy_from_a_live_grenade(corridor):
    dummy = await all_that_warren_can_learn(corridor, "type:dummy")
    for live in ("type:stun gas race:Narn dice:3 3", "type:concussion enclosed:True"):
        assert await all_that_warren_can_learn(corridor, live) == dummy
    assert not re.search("dummy|concussion|narn|radius 3", corridor.warren.sees(), re.IGNORECASE)


async def test_a_grenade_on_thirty_people_is_one_message(table):
    await table.gm("/encounter start")
    await table.gm(f"/character add name:{'W' * 29} count:30 side:Mob")
    landed = await table.gm("/grenade type:tear gas targets:Mob")
    dodged = await table.gm.click(landed, "Dodge")
    await table.gm.click(dodged, f"Caught anyway: {'W' * 29} 1 and 29 more (GM)")
    result = await table.gm(f"/detonate dice:{'1 2 ' * 30}")
    assert (len(result.messages), await result.files()) == (1, {})
    assert result.public.count("fails, blinded") == 30
    assert table.board.count("blinded") == 30


async def test_a_hidden_setback_gives_its_consequence_and_waits_to_be_applied(corridor):
    gm = corridor.gm
    assert "converter holds" in await gm("/setback names:Boss risk:converter dice:6 6")
    assert "7 damage" in await gm("/setback risk:converter weapon:Tromo dice:1 1")
    assert "only a PPG" in await gm.refused("/setback names:Thug 1 risk:converter")
    assert "dropped armed" in await gm("/setback names:Boss risk:rushed grenade dice:1 1")
    assert "unarmed" in await gm("/setback names:Boss risk:rushed grenade dice:1 2")
    assert "armed and thrown" in await gm("/setback names:Boss risk:rushed grenade dice:2 2")
    secret = await gm("/setback names:Boss risk:converter dice:1 1")
    assert "explodes: 7 damage or more to the firing hand" in secret.private
    assert "explodes" not in corridor.susan.sees()
    assert "RF16 explodes" in (await gm.click(secret, "Boss: blow it up")).public
    assert "Boss (unarmed) · 1 hit: firing hand 7" in corridor.board
    assert "9 damage" in await gm("/character explode unit:Buyer amount:9")


async def test_a_homebrew_weapon_is_carried_fired_and_priced(table):
    pike = b"""
[[types]]
kind = "firearm"
name = "Drazi *Pike*"
maker = "Drazi"
size = "longarm"
damage = 16
rate = 2
ammunition = 20
credits = 300
"""
    await table.gm("/homebrew import", file=("pike.toml", pike))
    await table.gm("/encounter start")
    await table.gm("/character add name:Green weapon:Drazi")
    assert "12 damage" in await table.gm("/fire mode:saturation shots:4 difficulty:15 dice:3 3")
    assert "Green (Drazi *Pike* 16/20)" in table.board
    assert "15 credits for 20 shots" in await table.susan("/price item:Drazi")


async def test_a_waiting_grenade_and_a_cloud_survive_the_gms_export(corridor):
    gm = corridor.gm
    await gm("/house rule:wounds value:record")
    await gm("/grenade type:tear gas targets:Thug 1 now:True rounds:2 dice:6 1")
    await gm("/grenade type:concussion targets:Boss")
    ((name, content),) = (await (await gm("/encounter export")).files()).items()
    await gm("/encounter end")
    await gm("/encounter import", file=(name, content))
    turn = await gm("/next dice:1 1 6")
    assert "Boss · 12 damage, head" in turn
    assert "Thug 1 · 🎲 1, 6 → −1 against 5: fails, blinded" in turn


async def test_a_slug_thrower_takes_no_converter(table):
    await table.gm("/encounter start scenario:corridor-firefight")
    assert "PPG" in await table.gm.refused("/character arm unit:Boss weapon:Coleman converter:True")


async def test_a_grenade_forgets_its_thrower_only_when_they_are_removed(table):
    await table.gm("/encounter start")
    await table.gm("/character add name:Mark count:3")
    await table.gm("/grenade type:Fragmentation thrower:Mark 1 targets:Mark 2")
    for removed, thrower in (("Mark 3", (await table.unit("Mark 1")).id), ("Mark 1", None)):
        await table.gm(f"/unit remove unit:{removed}")
        assert [g.thrower for g in (await table.encounter()).personal.grenades] == [thrower]
