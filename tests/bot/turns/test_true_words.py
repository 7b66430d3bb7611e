"""What a reply says and offers is what happened, and what can still be done."""

import re

import pytest

from bot.render.text import plain
from tests.support.direct import GM, SUSAN, WARREN


def labels(answer):
    return [label for label, _ in answer.buttons]


async def test_details_give_each_move_where_it_ended(mapped):
    await mapped.gm("/standing unit:Alpha, Raider orders:hold course")
    details = await mapped.tap(SUSAN, "Details", await mapped.gm("/next"))
    ahead = re.findall(r"Alpha 1 · F6 · at 0, (\d+)", plain(details.text))
    assert ahead[:4] == ["6", "12", "18", "24"]


async def test_groups_that_fire_on_one_group_kill_no_more_than_it_had(play):
    await play.gm(
        "/encounter start",
        "/unit add type:Fighter group name:Blue count:2 side:Earth",
        "/unit add type:Fighter group name:Red side:Rebels",
    )
    dice = "6 6 4 1 1 1 6 4 1 1 1 1" + " 1" * 6  # They score 5 and 3, and Red answers with none.
    fired = await play.gm(f"/fighters attack group:Blue target:Red dice:{dice}")
    assert [int(n) for n in re.findall(r"(\d+) kills?", plain(fired.text))] == [5, 0, 1]


async def test_a_fighter_that_is_told_to_get_behind_tries_to_tail_after_it_has_fired(mapped):
    await mapped.gm("/place unit:Raider 1 x:0 y:4 facing:12", "/unit remove unit:Alpha 2, Raider 2")
    await mapped(SUSAN, "/standing orders:get behind target:Raider 1")
    await mapped.gm("/standing unit:Raider 1 orders:hold course", "/next dice:6 1")
    await mapped.tap(SUSAN, "Fire at")
    assert any(key.startswith("tailing") for key in mapped["Alpha 1"].used)


async def test_no_button_offers_what_the_autopilot_has_overtaken(play):
    await play.gm("/encounter start scenario:freighter-rescue movement:impulse autopilot:True")
    await play(SUSAN, "/unit claim unit:Alpha 1")
    await play(SUSAN, "/fortune next-turn:True")
    await play.gm("/next")
    chosen = await play.tap(SUSAN, "Make Alpha 3", await play(SUSAN, "/play"))
    assert [label for label in labels(chosen) if label.startswith("Alpha 3")] == []


async def test_a_move_offers_no_shot_at_what_the_autopilot_then_destroys(play):
    await play.gm(
        "/encounter start movement:vector autopilot:True",
        "/unit add type:Starfury name:Alpha count:2 pilot:30",
        "/unit add type:Deltawing name:Raider rows:1 pilot:0",
        "/place unit:Alpha x:0 y:0 facing:12",
        "/place unit:Raider x:1 y:5 facing:12",
        "/unit damage unit:Raider system:engine",
    )
    await play(SUSAN, "/unit claim unit:Alpha 1")
    await play.gm("/next")
    moved = await play(SUSAN, "/move orders:hold")
    assert (play["Raider"].out, "In arc: Raider" in moved.text) == ("destroyed", True)
    assert "Fire at Raider" not in labels(moved)


async def test_units_that_have_no_place_on_the_map_are_placed_first(duel):
    await duel.gm("/encounter movement movement:impulse", "/next")
    assert duel.waiting.endswith("to be placed")
    await duel.tap(GM, "Do mine")
    assert "impulse 1 of 5" in duel.waiting


async def test_a_typed_move_says_that_it_replaces_the_speed_in_a_ships_orders(play):
    await play.gm("/encounter start scenario:narn-centauri movement:vector", "/next")
    await play(SUSAN, "/unit claim unit:G'Tok")
    await play(SUSAN, "/orders orders:faster 2")
    assert "replaces any speed" in (await play(SUSAN, "/move orders:left")).text
    assert "faster 2" not in (await play(SUSAN, "/play")).text


async def test_a_strike_that_ends_as_turn_3_ends_took_3_turns(play):
    await play.gm("/encounter start scenario:bomber-strike", *["/next"] * 3)
    await play.gm("/freespace jump unit:Lucifer dice:6 6 6", "/next")
    assert "has ended · 3 turns" in (await play.gm("/encounter end")).text


async def test_redo_repeats_no_button(duel):
    await duel.tap(GM, "Begin", await duel.gm("/play"))
    redone = await duel.gm("/unit damage unit:Raider 1 amount:1", "/undo", "/redo")
    assert len(labels(redone)) == len(set(labels(redone)))


async def test_a_system_is_named_in_the_plural_and_an_unknown_type_lists_units(duel):
    await duel.gm("/unit damage unit:Alpha 1 system:guns", "/unit repair unit:Alpha 1 system:guns")
    advice = (await duel(GM, "/unit add type:Starfurry")).text
    assert ("Try Starfury" in advice, "EF-7" in advice, "Auricon" in advice) == (True, False, False)


async def test_groups_that_their_ships_left_behind_are_lost_and_listed(play):
    await play.gm(
        "/encounter start",
        "/unit add type:Omega name:Aggie side:Earth",
        "/fighters launch ship:Aggie count:1",
        "/unit edit unit:Aggie field:fate value:escaped",
        "/encounter end",
    )
    assert "lost, with no ship" in (await play.gm("/encounter start keep:Earth")).text
    assert [unit.name for unit in play.encounter.units] == ["Aggie"]


async def test_orders_are_read_only_by_whoever_held_the_ship_when_they_were_written(play):
    await play.gm("/encounter start scenario:narn-centauri movement:vector", "/next")
    await play.gm("/encounter side side:Centauri", "/orders ship:Corvus orders:faster 3")
    await play(SUSAN, "/unit claim unit:Corvus")
    assert "faster 3" not in (await play(SUSAN, "/play")).text
    await play(SUSAN, "/orders orders:slower 1")
    await play(SUSAN, "/unit release")
    await play(WARREN, "/unit claim unit:Corvus")
    assert "Secret orders" not in (await play(WARREN, "/play")).text
    assert (await play(SUSAN, "/unit claim unit:G'Tok")).refused
    await play.gm("/unit claim unit:G'Tok player:@Susan")


@pytest.mark.parametrize("secrets", [0, 2])
async def test_a_player_takes_back_their_own_last_step_whatever_the_gm_has_hidden(mapped, secrets):
    await mapped.gm("/next")
    before = mapped["Alpha 1"]
    await mapped(SUSAN, "/move orders:forward 3")
    await mapped.gm("/roll expression:d6", *["/unit add type:Nial hidden:True"] * secrets)
    assert (await mapped(WARREN, "/undo")).refused
    assert not any(label.startswith("Undo") for label in labels(await mapped(WARREN, "/play")))
    panel = await mapped(SUSAN, "/play")
    assert "Undone" in (await mapped.tap(SUSAN, "Undo: Alpha 1", panel)).text
    assert (mapped["Alpha 1"], len(mapped.encounter.units)) == (before, 4 + secrets)
    await mapped.gm("/redo")
    assert (mapped["Alpha 1"].position.y, len(mapped.encounter.units)) == (3, 4 + secrets)
    await mapped.gm(*["/undo"] * (1 + secrets))
    assert (mapped["Alpha 1"], len(mapped.encounter.units)) == (before, 4)


async def test_a_player_cannot_take_back_a_roll(duel):
    await duel(SUSAN, "/dogfight target:Raider 1 dice:6 6")
    assert "rolled dice" in (await duel(SUSAN, "/undo")).text
    assert duel["Raider 1"].damage
