"""Standing orders, and the autopilot."""

import pytest

from tests.support.direct import GM, SUSAN, WARREN

ALTERNATE = "/next dice:6 3 5 1"


@pytest.fixture
async def alone(mapped):
    """Susan is the only one who has to be asked anything: the raiders are adrift."""
    await mapped.gm("/unit remove unit:Alpha 2, Raider 2")
    await mapped.gm("/unit edit unit:Raider 1 field:engines value:0")
    await mapped.gm("/autopilot side:Raiders mode:on", "/objective side:Earth goal:hold turns:9")
    await mapped.gm("/unit add type:Raider name:Far side:Raiders", "/place unit:Far x:900 y:900")
    return mapped


async def test_it_is_followed_across_impulses_and_turns_until_there_is_a_shot(alone):
    await alone.gm("/next")
    await alone(SUSAN, "/standing orders:close on target:Raider 1")
    assert (alone["Alpha 1"].position.y, alone.call.blue[0][0]) == (30, "Next turn")
    await alone.tap(GM, "Next turn")
    # At 6 MU an impulse, it comes within 6 of the raider in its eighth.
    assert alone.waiting == "Turn 2 · impulse 3 of 5 · waiting on Susan (Alpha 1) to fire"
    await alone.tap(SUSAN, "Keep closing")
    assert "impulse 4 of 5" in alone.waiting


async def test_fire_at_will_takes_a_good_shot_unasked(alone):
    await alone(SUSAN, "/standing orders:close on target:Raider 1 fire-at-will:True")
    assert "Fired on by Alpha 1" in (await alone.gm("/next", "/next")).text
    assert alone.call.blue[0][0] == "Next turn"


async def test_its_owner_is_called_when_a_run_is_done_or_a_target_is_gone(alone):
    await alone(SUSAN, "/standing orders:run for x:0 y:12")
    assert "Alpha 1 has arrived" in (await alone.gm("/next")).text
    assert alone.waiting.endswith("impulse 3 of 5 · waiting on Susan (Alpha 1) to move")
    await alone(SUSAN, "/standing orders:get behind target:Raider 1")
    await alone.gm("/unit damage unit:Raider 1 amount:60", "/next")
    assert alone.waiting.endswith("Susan (Alpha 1) to move")


async def test_a_threat_interrupts_a_course_and_the_blue_button_keeps_it(alone):
    await alone.gm("/unit edit unit:Alpha 1 rows:1 60 thresholds:7")
    await alone(SUSAN, "/standing orders:hold course")
    await alone.gm("/unit damage unit:Alpha 1 amount:1", "/next")
    assert alone.call.blue[0][0] == "Hold course"
    await alone.tap(SUSAN, "Hold course")
    assert alone["Alpha 1"].position.y == pytest.approx(30)


async def test_breaking_off_ends_in_an_escape_once_it_is_clear(alone):
    await alone(SUSAN, "/standing orders:break off")
    assert "**Alpha 1** has **escaped**" in (await alone.gm("/next", "/next")).text
    assert not alone["Alpha 1"].lost


async def test_a_guard_screens_its_ship_and_a_chaser_tails_its_quarry(duel):
    await duel.gm("/unit add type:Freighter name:Tender side:Earth", ALTERNATE)
    assert "screens Tender" in (await duel(SUSAN, "/standing orders:guard target:Tender")).text
    await duel.gm("/unit edit unit:Alpha 2 pilot:30")
    chase = await duel(WARREN, "/standing orders:get behind target:Raider 2")
    assert "Alpha 2 is tailing Raider 2" in chase.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("orders:close on", "target option"),
        ("orders:hold course", "not on the map"),
        ("orders:break off target:Raider 1", "takes no target"),
        ("orders:guard target:Alpha 2 x:1", "takes a point"),
        ("orders:close on target:Alpha 1", "its own target"),
        ("unit:Raider 1 orders:break off", "not yours"),
    ],
)
async def test_an_order_that_cannot_be_followed_is_refused(duel, options, cause):
    assert cause in (await duel(SUSAN, f"/standing {options}")).text


async def test_the_autopilot_plays_until_a_person_is_due_in_the_same_undo_step(duel):
    await duel.gm("/autopilot side:Raiders mode:on target:Alpha 2", ALTERNATE)
    before = duel.encounter
    (reply,) = (await duel.tap(SUSAN, "Fire at")).messages
    assert "**Alpha 2** `" in reply.text
    assert "Fired on by Raider 1" in reply.text
    assert duel.waiting.endswith("Warren (Alpha 2) to fire")
    await duel.gm("/undo")
    assert duel.encounter == before


async def test_after_an_undo_the_autopilot_waits_for_the_gm(duel):
    await duel.gm("/autopilot side:Raiders mode:on", ALTERNATE)
    await duel.tap(SUSAN, "Fire at")
    await duel.gm("/undo")
    await duel.tap(SUSAN, "Hold fire")
    assert duel.waiting.endswith("waiting on GM to let the autopilot go on")
    assert "Fired on by Raider 1" in (await duel.tap(GM, "Go on")).text


async def test_the_autopilot_fires_at_no_ally_and_at_nothing_hidden(duel):
    await duel.gm(
        "/unit add type:Raider name:Friend side:Smugglers rows:1",
        "/unit add type:Nial name:Ghost side:Earth rows:1 hidden:True",
        "/objective side:Raiders goal:defeat allies:Smugglers",
        "/unit edit unit:Raider pilot:30",
        "/autopilot side:Raiders mode:on",
    )
    assert "Fired on by Raider" in (await duel.gm("/next")).text
    assert (duel["Friend"].damage, duel["Ghost"].damage) == (0, 0)


async def test_the_autopilot_goes_for_its_objective(duel):
    await duel.gm(
        "/unit add type:Freighter name:Tender side:Earth",
        "/unit edit unit:Tender field:pdaf value:0",
        "/objective side:Raiders goal:destroy unit:Tender",
        "/autopilot side:Raiders mode:on",
    )
    assert "**Tender** `" in (await duel.gm("/next dice:2 1 6 5")).text


async def test_a_single_run_gives_the_true_reason_when_it_does_nothing(mapped):
    await mapped.gm("/unit edit unit:Raider field:engines value:0", "/next")
    await mapped.gm("/autopilot side:Raiders whole-turn:True")
    assert "nothing in reach" in (await mapped(GM, "/autopilot side:Raiders")).text
    assert "no unclaimed" in (await mapped(GM, "/autopilot side:Earth")).text
    assert "Leave range out" in (await mapped(GM, "/autopilot side:Raiders range:3")).text


async def test_a_run_that_would_be_too_long_stops_says_so_and_goes_on_at_a_tap(mapped, monkeypatch):
    monkeypatch.setattr("rules.engine.turn_order.MOST_WORK", 12 * 4)
    await mapped.gm("/unit release unit:Alpha", "/autopilot side:Earth mode:on")
    assert "part of a turn" in (await mapped.gm("/autopilot side:Raiders mode:on", "/next")).text
    await mapped.tap(GM, "Go on")
    assert [unit.used["moved"] for unit in mapped.encounter.units] == [5] * 4


async def test_a_fighter_that_loses_its_guns_is_offered_to_break_off(alone):
    await alone.gm("/autopilot side:Earth mode:on", "/unit add type:Starfury name:Wing side:Earth")
    await alone(SUSAN, "/standing orders:close on target:Raider 1")
    await alone.gm(*["/unit damage unit:Alpha 1 system:gun"] * 2, "/next")
    assert alone.call.blue[0][0] == "Break off"
