"""`/odds`, `/autopilot` and `/simulate`."""

import re

import pytest

pytestmark = pytest.mark.direct


async def test_odds_are_private_exact_and_change_nothing(rescue):
    odds = await rescue.susan.refused("/odds dogfight target:Raider 1 range:5")
    assert "88.9% to hit" in odds
    assert "Mean damage 3.2" in odds
    assert "cut off after 8" in odds
    assert "to destroy" in await rescue.susan.refused(
        "/odds af-fire ship:Freighter targets:Raider 1"
    )
    assert "Mean damage 21" in await rescue.susan.refused("/odds missile-attack salvo:Class 1")
    assert "to get on its tail" in await rescue.susan.refused("/odds tail target:Raider 1")
    assert "Mean damage 4.73" in await rescue.susan.refused("/odds dogfight modifier:1")


async def test_odds_give_a_player_no_hidden_unit(rescue):
    await rescue.gm("/unit add type:Nial name:Ghost hidden:True")
    assert "There is no" in await rescue.susan.refused("/odds dogfight target:Ghost")
    assert "Ghost" in await rescue.gm.refused("/odds dogfight attacker:Alpha target:Ghost")


async def test_the_autopilot_fires_unclaimed_units_in_one_report_and_one_undo_step(rescue):
    await rescue.gm("/next")
    before = await rescue.encounter()
    assert "Only the GM" in await rescue.susan.refused("/autopilot side:Raiders")
    report = await rescue.gm("/autopilot side:Earth dice:1 1 1 1 1 1 1 1")
    assert report.text.count("miss") == 4 + 2
    assert "Alpha 1:" not in report
    assert "waiting on Raider" in await rescue.gm.refused("/autopilot side:Earth")
    assert "🎲 1, 1" in await rescue.susan.click(report, "Details")
    await rescue.gm("/undo")
    assert await rescue.encounter() == before


async def test_the_autopilot_finishes_the_weakest_and_ignores_what_is_hidden(table):
    await table.gm("/encounter start")
    await table.gm("/unit add type:Starfury name:Alpha count:4")
    await table.gm("/unit add type:Deltawing name:Raider count:5")
    await table.gm("/unit edit unit:Alpha 3 field:damage value:9")
    await table.gm("/unit edit unit:Alpha 4 field:damage value:12")
    await table.gm("/unit hide unit:Alpha 4, Raider 5")
    report = await table.gm("/autopilot side:Raiders dice:1 1 1 1 1 1 1 1")
    assert "Alpha 3" in report.public
    assert "Alpha 4" not in report
    assert "Raider 5" not in report


async def test_under_vector_movement_the_autopilot_fires_after_everyone_has_moved(table):
    await table.gm("/encounter start scenario:freighter-rescue movement:vector")
    await table.gm("/next")
    assert "Raider 1, 2, 3, 4, 5 move" in await table.gm("/autopilot side:Raiders")
    await table.gm("/autopilot side:Earth")
    await table.gm("/place unit:Freighter x:0 y:2")
    await table.gm("/place unit:Raider 3 x:0 y:0 facing:12")
    assert "Raider 3: " in await table.gm("/autopilot side:Raiders")
    assert (await table.unit("Raider 3")).used["moved"] == 1


@pytest.mark.parametrize("movement", ["none", "impulse", "vector"])
@pytest.mark.usefixtures("undrawn")
async def test_two_autopilots_play_the_rescue_to_its_end(table, movement):
    await table.gm(f"/encounter start scenario:freighter-rescue movement:{movement}")
    for _ in range(12):
        await table.gm("/next")
        for side in ("Raiders", "Earth"):
            await table.gm(f"/autopilot side:{side} whole-turn:True")
        if all(unit.out for unit in (await table.encounter()).units if unit.side == "Raiders"):
            return
    pytest.fail("the raiders are still flying")


async def test_a_simulation_is_private_and_states_its_margin_and_assumptions(rescue):
    result = await rescue.susan.refused("/simulate runs:25 range:8")
    assert "25 fights" in result
    assert re.search(r"Earth wins [0-9]+% ± [0-9]", result)
    assert "fighters at 8" in result
    await rescue.gm("/unit remove unit:Raider")
    assert "two sides" in await rescue.gm.refused("/simulate")


async def test_a_fighter_that_is_ahead_waits_for_its_flight_to_catch_up(table):
    await table.gm("/encounter start scenario:freighter-rescue movement:impulse")
    await table.gm("/next")
    await table.gm("/move unit:Raider 1 orders:F1")
    await table.gm("/autopilot side:Raiders")
    assert [(await table.unit(f"Raider {n}")).used["moved"] for n in (1, 2)] == [1, 1]


async def test_with_whole_turn_it_takes_the_sides_goes_until_that_turn_ends(table):
    await table.gm("/encounter start scenario:freighter-rescue movement:vector")
    await table.gm("/next")
    assert "until this turn ends" in await table.gm("/autopilot side:Raiders whole-turn:True")
    assert (await table.encounter()).autopilot_sides == ["Raiders"]
    await table.gm("/next")
    assert (await table.encounter()).autopilot_sides == []


async def test_in_free_play_a_side_is_played_as_often_as_the_gm_likes(rescue):
    for _ in range(2):
        report = await rescue.gm("/autopilot side:Raiders range:4 dice:" + "1 " * 10)
        assert report.text.count("miss") == 5
    encounter = await rescue.encounter()
    assert (encounter.turn, encounter.flying.range) == (0, 5)
    assert not any(unit.used for unit in encounter.units)


async def test_with_no_runs_it_plays_for_a_while_and_gives_its_margin(rescue, monkeypatch):
    monkeypatch.setattr("bot.cogs.simulation.QUICK", 0.05)
    result = await rescue.susan.refused("/simulate")
    assert re.search(r"[0-9] fights?\nEarth wins [0-9.]+% ± [0-9]|fights?\nRaiders win", result)
    assert "asked for" not in result


async def test_turning_it_off_ends_a_whole_turn_too(table):
    await table.gm("/encounter start scenario:narn-centauri")
    await table.gm("/next")
    await table.gm("/autopilot side:Narn whole-turn:True")
    await table.gm("/autopilot side:Narn mode:off")
    assert (await table.encounter()).autopilot_sides == []
    await table.gm("/encounter movement movement:none")
    assert "single fighters" in await table.gm.refused("/autopilot side:Narn range:5")


async def test_in_free_play_fighters_close_by_vector_movement_and_no_missile_leaves(table):
    await table.gm("/encounter start scenario:missile-run movement:vector")
    reports = [(await table.gm("/autopilot side:Escort")).text for _ in range(8)]
    assert any("Fired on by" in report for report in reports)
    assert not any(unit.kind == "salvo" for unit in (await table.encounter()).units)
