"""`/play`: a player's panel, the GM's, and the one between encounters."""

import re

import pytest

from tests.support.direct import GM, SUSAN, WARREN

ALTERNATE = "/next dice:6 3 5 1"


async def test_a_players_panel_updates_in_place_and_its_results_go_to_the_table(duel):
    await duel.gm(ALTERNATE)
    opened = await duel(SUSAN, "/play")
    (panel,) = opened.messages
    assert (panel.reader, len(panel.blue)) == (SUSAN, 1)
    assert "Fire at Raider 2 · 89% · range 4–6 assumed · 3.2 on average" in panel.menus["Targets"]
    updated, result = (await duel.tap(SUSAN, "Fire at Raider 2 · 89% ·", opened)).messages
    assert (updated.reader, updated.is_an_edit, result.reader) == (SUSAN, True, None)
    assert "**Alpha 1 → Raider 2**" in result.text
    assert "waiting on GM (Raider 1)" in updated.text


async def test_a_second_tap_on_the_same_panel_does_nothing(duel):
    await duel.gm("/unit edit unit:Alpha 2 fortune:2", ALTERNATE)
    opened = await duel(WARREN, "/play")
    await duel.tap(WARREN, "Spend Fortune to go first", opened)
    assert "out of date" in (await duel.tap(WARREN, "Spend Fortune to go first", opened)).text
    assert duel["Alpha 2"].fortune == 1


async def test_out_of_turn_it_has_no_blue_button_and_takes_a_standing_order(mapped):
    await mapped.gm(ALTERNATE)
    opened = await mapped(WARREN, "/play")
    (panel,) = opened.messages
    assert (panel.blue, next(iter(panel.menus)), [*panel.files]) == (
        [],
        "Standing orders",
        ["map.png"],
    )
    assert "waiting on Susan (Alpha 1)" in panel.text
    assert "is closing on Raider 2" in (await mapped.tap(WARREN, "Close on Raider 2", opened)).text


async def test_a_form_asks_for_an_open_figure_and_a_bad_one_loses_nothing(mapped):
    await mapped.gm(ALTERNATE)
    panel = await mapped(SUSAN, "/play")
    assert (await mapped.tap(SUSAN, "Helm orders", panel)).form.title == "Helm orders"
    assert (await mapped.tap(SUSAN, "Helm orders", panel, orders="warp 9")).refused
    form = (await mapped.tap(SUSAN, "Helm orders", panel)).form
    assert form.children[0].description == "You have 6 MU. A 60° turn costs 1. Like forward 5, left"
    preview = await mapped.tap(SUSAN, "Helm orders", panel, orders="forward 5, left")
    assert (mapped["Alpha 1"].position.y, [*preview.messages[-1].files]) == (0, ["map.png"])
    await mapped.tap(SUSAN, "Do it", preview)
    assert (mapped["Alpha 1"].position.y, mapped["Alpha 1"].position.facing) == (5, 10)


async def test_a_player_gets_no_other_units_panel_and_nothing_hidden(duel):
    await duel.gm("/unit add type:Nial name:Ghost side:Raiders hidden:True", ALTERNATE)
    assert "not yours" in (await duel(SUSAN, "/play unit:Raider 1")).text
    assert "There is no" in (await duel(SUSAN, "/play unit:Ghost")).text
    assert "Ghost" not in str((await duel(SUSAN, "/play")).messages[0].menus)


async def test_the_gm_acts_with_a_hidden_unit_from_its_panel(duel):
    await duel.gm("/unit add type:Nial name:Ghost side:Raiders hidden:True", ALTERNATE)
    opened = await duel.tap(GM, "Ghost", await duel.gm("/play"))
    assert [message.reader for message in opened.messages] == [GM]
    assert "**Ghost** appears" in (await duel.tap(GM, "Fire at Alpha 1", opened)).text


async def test_the_partys_setback_check_is_one_tap_and_leaves_no_trace(duel):
    await duel.gm(ALTERNATE)
    rolled = await duel.tap(GM, "Setback check", await duel.gm("/play"))
    assert ({message.reader for message in rolled.messages}, rolled.boards) == ({GM}, [])
    assert "Alpha 1" in rolled.messages[-1].text
    assert "Alpha 2" in rolled.messages[-1].text


async def test_the_gm_runs_the_table_from_the_panel(duel):
    panel = await duel.tap(GM, "Begin", await duel.gm("/play"))
    panel = await duel.tap(GM, "Add units", panel, type="Nial", name="Ghost", hidden="yes")
    assert {message.reader for message in panel.messages} == {GM}
    panel = await duel.tap(GM, "Reveal Ghost", panel)
    panel = await duel.tap(GM, "Damage a unit", panel, unit="Ghost", amount="2")
    assert (duel["Ghost"].hidden, duel["Ghost"].damage) == (False, 2)
    panel = await duel.tap(GM, "Setback check", panel)
    assert any(re.match("Undo: .*Ghost", label) for label, _ in panel.buttons)
    panel = await duel.tap(GM, "Undo: ", panel)
    assert duel["Ghost"].damage == 0
    await duel.tap(GM, "Undo: ", panel)
    assert duel["Ghost"].hidden
    asked = await duel.tap(GM, "End", await duel.gm("/play"))
    assert "not settled" in asked.text
    assert "has ended" in (await duel.tap(GM, "End it now", asked)).text


async def test_the_autopilot_can_take_one_absent_players_go(mapped):
    await mapped.gm(ALTERNATE)
    await mapped.tap(GM, "Autopilot takes their go", await mapped.gm("/play"))
    assert mapped["Alpha 1"].used == {"moved": 1}
    assert mapped.encounter.intentions.standing == {}


@pytest.mark.parametrize("seed", range(12))
async def test_play_solo_reaches_a_real_shot_within_five_taps(play, seed):
    play.table.source.seed(seed)
    lobby = await play(SUSAN, "/play")
    assert [label for label, _ in lobby.messages[0].blue] == ["Play solo"]
    begun = await play.tap(SUSAN, "Play solo", lobby)
    said = [(await play.tap(SUSAN, play.call.blue[0][0])).text for _ in range(4)]
    assert any("**Alpha 1 → Raider" in each for each in said), begun.text


async def test_before_the_first_turn_a_players_panel_offers_no_shot(duel):
    assert "Targets" not in (await duel(SUSAN, "/play")).messages[0].menus


@pytest.mark.parametrize(
    ("cause", "task"),
    [
        ("/grenade type:dummy targets:Officer 1 force:True", "set it off"),
        ("/fire shooter:Boss target:Officer 1 dice:6 1 force:True", "rule on a hit"),
    ],
)
async def test_a_ruling_on_a_players_unit_is_on_the_gms_panel_and_not_theirs(play, cause, task):
    await play.gm("/encounter start scenario:corridor-firefight", "/house rule:wounds value:record")
    await play(SUSAN, "/unit claim unit:Officer 1")
    await play.gm("/next", cause)
    if "to dodge" in play.waiting:
        await play.tap(SUSAN, "Dodge")
    (panel,) = (await play(SUSAN, "/play")).messages
    assert (panel.blue, "waiting on GM" in panel.text) == ([], True)
    assert f"due to {task}" in (await play.gm("/play unit:Officer 1")).text
