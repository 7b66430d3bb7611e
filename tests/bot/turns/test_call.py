"""The call: who it names, whom it pings, and what its buttons do."""

import pytest

from bot.chat.messages import message
from bot.render.post import Post
from tests.support.direct import GM, SUSAN, WARREN, direct

ALPHAS_FIRST, ALTERNATE = "/next dice:6 5 2 1", "/next dice:6 3 5 1"


async def test_one_unit_gets_its_best_offers_and_one_blue_button(duel):
    await duel.gm(ALTERNATE)
    assert duel.waiting == "Turn 1 · firing · waiting on Susan (Alpha 1) to fire"
    labels = [label for label, _ in duel.call.buttons]
    # Each of two dice misses on a 1 or a 2, so 8 shots in 9 hit.
    assert labels[:4] == ["Fire at Raider 1", "Fire at Raider 2", "Hold fire", "More…"]
    assert "Fire at Raider 1 · 89%" in duel.call.text
    assert [label for label, _ in duel.call.blue] == labels[:1]


async def test_a_message_that_pings_begins_with_who_is_wanted_and_for_what(duel):
    await duel.gm(ALTERNATE)
    lines = duel.call.text.splitlines()
    assert (lines[0], lines[-1]) == (
        f"Waiting on <@{SUSAN}> to fire · Alpha 1",
        "-# Turn 1 · firing",
    )
    assert duel.call.text.count("<@") == 1


def test_that_line_stays_outside_an_embed_where_it_would_ping_nobody():
    header = f"Waiting on <@{SUSAN}> to fire"
    fields = message(Post(["News"] * 5, pings=[SUSAN], header=header, framed=True))
    assert (fields["content"], fields["embed"].description) == (header, "\n".join(["News"] * 5))


async def test_a_table_that_only_types_is_pinged_as_one_that_taps_is(duel):
    answers = [await duel.gm(ALTERNATE), await duel(SUSAN, "/dogfight target:Raider 1")]
    assert [answer.messages[0].pings for answer in answers] == [[SUSAN], [GM]]


async def test_with_automation_off_a_typed_command_gets_no_ping_and_no_extra_message(duel):
    await duel.gm("/house rule:automation value:off")
    answers = [await duel.gm(ALTERNATE), await duel(SUSAN, "/dogfight target:Raider 1")]
    answers += [await duel.gm("/dogfight attacker:Raider 1 target:Alpha 1")]
    assert [(len(a.messages), a.messages[0].pings) for a in answers] == [(1, [])] * 3
    assert answers[-1].text.endswith("Warren (Alpha 2) to fire")
    assert "Fire at" not in str([(answer.text, answer.buttons) for answer in answers])
    assert [m.reader for m in (await duel.gm("/unit hide unit:Alpha 2")).messages] == [GM]


async def test_once_anyone_has_tapped_each_person_is_pinged_once_a_wait(duel):
    await duel.gm(ALTERNATE)
    assert (await duel.tap(SUSAN, "Fire at")).messages[0].pings == [GM]
    assert (await duel.tap(GM, "Fire at")).messages[0].pings == [WARREN]
    assert (await duel.gm("/unit damage unit:Raider 1 amount:1")).messages[0].pings == []
    nudged = await duel.tap(GM, "Nudge", await duel.gm("/play"))
    assert [m.pings for m in nudged.messages if not m.reader] == [[WARREN]]


async def test_players_whose_places_come_together_act_in_any_order_in_one_message(duel):
    await duel.gm(ALPHAS_FIRST)
    assert "Susan and Warren (Alpha 1 and Alpha 2) to fire" in duel.waiting
    assert "Alpha 2: Fire at Raider 1 · 89%" in duel.call.text
    (edited,) = (await duel.tap(WARREN, "Do mine")).messages
    assert (edited.is_an_edit, edited.pings) == (True, [])
    assert "**Turn 1**" in edited.text
    assert "**Alpha 2 → Raider 1**" in edited.text
    assert "out of turn" not in edited.text
    assert duel.waiting.endswith("waiting on Susan (Alpha 1) to fire")
    assert "Raider 1 **13**" in (await duel.tap(SUSAN, "Details")).text


@pytest.mark.parametrize("turn", [ALTERNATE, ALPHAS_FIRST])
async def test_a_doubled_tap_acts_once_and_then_gives_the_panel(duel, turn):
    await duel.gm(turn)
    call = duel.call
    ((label, _),) = call.blue
    await duel.tap(SUSAN, label, call)
    await duel.gm("/next dice:6 5 2 1")
    before = duel.encounter
    (panel,) = (await duel.tap(SUSAN, label, call)).messages
    assert (panel.reader, duel.encounter) == (SUSAN, before)
    assert "due to fire" in panel.text


async def test_a_call_and_a_panel_outlive_the_process(tmp_path, duel):
    await duel.gm(ALPHAS_FIRST)
    panel = await duel(WARREN, "/play")
    async with direct(tmp_path / "babcom.db", first_id=10**6) as duel.table:
        await duel.tap(SUSAN, "Do mine")
        await duel.tap(WARREN, "Fire at Raider 2", panel)
        assert duel.waiting.endswith("GM (Raider 1 and Raider 2) to fire")


async def test_a_place_is_used_only_by_its_own_fighter_or_its_own_choice(duel):
    await duel.gm(ALTERNATE)
    assert (
        "out of turn: Raider 2"
        in (await duel.gm("/dogfight attacker:Raider 2 target:Alpha 1")).text
    )
    assert duel.waiting.endswith("Susan (Alpha 1) to fire")
    await duel(SUSAN, "/activate unit:Raider 1")
    assert duel.waiting.endswith("GM (Raider 1) to fire")
    await duel.tap(GM, "Hold fire")
    assert duel.waiting.endswith("GM (Raider 1) to choose who goes next")
    await duel.tap(GM, "Make Alpha 2 go next")
    assert duel.waiting.endswith("on Warren (Alpha 2) to fire")
    await duel.tap(WARREN, "Fire at")
    assert duel.waiting.endswith("Susan (Alpha 1) to fire"), "the last one left is simply called"
    await duel.tap(SUSAN, "Fire at")
    assert [label for label, _ in duel.call.blue] == ["Next turn"]


async def test_under_a_strict_sequence_a_shot_out_of_turn_is_refused(duel):
    await duel.gm("/house rule:sequence value:strict", ALTERNATE)
    assert "out of turn for Alpha 2" in (await duel(WARREN, "/dogfight target:Raider 1")).text
    assert not (await duel(SUSAN, "/dogfight target:Raider 1")).refused
    await duel.gm("/dogfight attacker:Raider 2 target:Alpha 1 force:True")


async def test_a_unit_with_nothing_to_do_is_never_due(duel):
    await duel.gm("/unit edit unit:Alpha 1 field:guns value:0", ALTERNATE)
    assert duel.waiting.endswith("GM (Raider 1) to fire")


@pytest.mark.parametrize("how", ["added", "revealed", "repaired"])
async def test_a_latecomer_rolls_at_once_and_takes_its_place(duel, how):
    add = "/unit add type:Raider name:Ace pilot:30"
    before, during = {
        "added": ([], add),
        "revealed": ([f"{add} hidden:True"], "/unit reveal unit:Ace"),
        "repaired": ([add, "/unit damage unit:Ace amount:7"], "/unit repair unit:Ace"),
    }[how]
    await duel.gm(*before, ALTERNATE)
    assert "Ace" not in duel.call.text
    assert "Initiative: Ace (" in (await duel.gm(during)).text
    assert duel.waiting.endswith("GM (Ace) to fire")


async def test_a_flight_that_comes_into_sight_takes_one_line(duel):
    await duel.gm("/unit add type:Nial name:Ghost count:3 hidden:True")
    await duel.gm("/unit add type:Frazi name:Stray hidden:True")
    shown = (await duel.gm("/unit reveal unit:Ghost, Stray")).text.splitlines()
    assert shown[:2] == [
        "**Ghost 1, Ghost 2 and Ghost 3** appear · Nial · Minbari",
        "**Stray** appears · Frazi · Narn",
    ]


async def test_a_hidden_unit_reveals_itself_on_its_turn(duel):
    await duel.gm("/unit add type:Nial name:Ghost hidden:True")
    await duel.gm("/unit edit unit:Ghost field:appears value:2")
    assert "Ghost" not in (await duel.gm("/next")).text
    assert "**Ghost** appears" in (await duel.gm("/next")).text
    assert duel["Ghost"].id in [place.unit for place in duel.encounter.flying.places]


async def test_a_fighter_moved_ahead_is_marked_and_costs_nobody_a_move(mapped):
    await mapped.gm(ALTERNATE)
    await mapped(SUSAN, "/move orders:F1")
    assert "ahead of the table, in impulse 2" in (await mapped(SUSAN, "/move orders:F1")).text
    assert mapped.waiting == "Turn 1 · impulse 1 of 5 · waiting on GM (Raider 1) to move"
    await mapped.gm("/move unit:Raider, Alpha 2 orders:F1")
    assert mapped.waiting == "Turn 1 · impulse 2 of 5 · waiting on GM (Raider 1) to move"


async def test_a_latecomer_on_a_map_is_first_put_on_it(mapped):
    await mapped.gm(ALTERNATE, "/unit add type:Raider name:Ace")
    assert mapped.waiting.endswith("GM (Ace) to be placed")
    await mapped.tap(GM, "Place Ace at")
    assert mapped["Ace"].position.y == 50


async def test_a_ships_guns_are_due_when_fighters_are_in_reach_and_fire_in_one_tap(duel):
    await duel.gm("/unit add type:Freighter name:Tender side:Earth", ALTERNATE)
    assert duel.waiting == "Turn 1 · anti-fighter fire · waiting on GM (Tender) to fire"
    await duel.tap(GM, "4 shots at")
    assert duel["Tender"].anti_fighter_shots < 4


@pytest.mark.parametrize(
    ("line", "label", "practice"),
    [("/dogfight", "Fire at Raider", True), ("/move", "Move toward Raider", False)],
)
async def test_a_bare_command_offers_what_the_unit_can_do(mapped, line, label, practice):
    await mapped.gm("/place unit:Raider x:3 y:5 facing:6")
    offered = await mapped(SUSAN, line)
    assert offered.text.startswith("**Practice roll**") == practice
    await mapped.gm(ALTERNATE)
    assert not (await mapped.tap(SUSAN, label, offered)).refused
    assert mapped["Alpha 1"].used


async def test_a_bare_af_fire_offers_the_ships_targets(duel):
    await duel.gm("/unit add type:Freighter name:Tender side:Earth")
    shot = await duel.tap(GM, "Fire at Raider 2", await duel.gm("/af-fire"))
    assert "Tender: anti-fighter fire" in shot.text
    assert "targets option" in (await duel(SUSAN, "/af-fire")).text


async def test_join_seats_each_clicker_once_in_the_next_free_unit(play):
    await play.gm("/encounter start scenario:freighter-rescue")
    assert "**Alpha 1** is played by Susan" in (await play.tap(SUSAN, "Join")).text
    assert "You play Alpha 1 already" in (await play.tap(SUSAN, "Join")).text
    assert "**Alpha 2** is played by Warren" in (await play.tap(WARREN, "Join")).text
    assert "Only the GM" in (await play.tap(SUSAN, "Begin")).text


async def test_another_players_button_says_whose_go_it_is(duel):
    await duel.gm(ALTERNATE)
    told = await duel.tap(WARREN, "Fire at")
    assert "That go is not yours" in told.text
    assert "waiting on Susan (Alpha 1)" in told.text


async def test_a_shot_out_of_turn_does_not_pass_by_a_players_ship(duel):
    await duel.gm("/unit add type:Freighter name:Tender side:Earth")
    await duel(WARREN, "/unit claim unit:Tender")
    await duel.gm(ALTERNATE)
    await duel(SUSAN, "/dogfight target:Raider 1")
    assert duel.waiting.endswith("Warren (Tender) to fire")


async def test_fortune_spent_ahead_goes_first_before_the_autopilot_can_act(duel):
    await duel.gm("/autopilot side:Raiders mode:on", "/unit edit unit:Alpha fortune:1")
    await duel(SUSAN, "/fortune next-turn:True")
    await duel.tap(WARREN, "Spend Fortune to go first next turn", await duel(WARREN, "/play"))
    await duel.gm("/next dice:2 1 6 5")
    assert "Warren and Susan (Alpha 2 and Alpha 1) to fire" in duel.waiting
    assert (duel["Alpha 1"].fortune, duel["Raider 1"].used) == (0, {})
    assert "Fired on by Raider 1" in (await duel.gm("/next dice:2 1 6 5")).text


async def test_news_added_in_place_keeps_the_messages_own_button(play):
    await play.gm("/encounter start", "/house rule:wounds value:record", "/encounter end")
    await play.gm("/encounter start scenario:corridor-firefight")
    (edited,) = (await play.tap(SUSAN, "Join")).messages
    assert edited.is_an_edit
    await play.tap(WARREN, "Join")
    assert "`wounds` is now **table**" in (await play.tap(GM, "Use the house wound table")).text


async def test_news_added_in_place_keeps_an_imports_roster_and_only_the_new_call(duel):
    await duel(SUSAN, "/unit release unit:Alpha 1")
    (file,) = (await duel.gm("/encounter export")).messages[0].files.items()
    await duel.gm("/encounter end")
    await duel(GM, "/encounter import", file=file)
    assert "Raider 2" in duel.call.text
    (edited,) = (await duel.tap(SUSAN, "Join")).messages
    assert edited.is_an_edit
    assert edited.text.index("Raider 2") < edited.text.index("is played by Susan")
    assert edited.text.count("waiting on") == 1


async def test_a_decisions_best_choices_are_on_the_call_and_all_are_on_the_panel(play):
    await play.gm(
        "/encounter start",
        "/unit add type:Omega name:Agamemnon side:Earth",
        "/unit add type:Omega name:Pollux side:Loyalists",
        "/refit unit:Agamemnon weapons:3 heavy railgun F",
        "/unit claim unit:Pollux player:@Susan",
        "/habit about:point defence way:call me unit:Pollux",
        "/next",
        "/volley ship:Agamemnon target:Pollux range:5 weapons:heavy railgun dice:6 6 6",
    )
    labels = [label for label, _ in play.call.buttons]
    assert [label.startswith("Pollux: ") for label in labels[:4]] == [True, True, True, False]
    (panel,) = (await play.tap(SUSAN, "More…")).messages
    assert sum(label.startswith("Pollux: ") for label, _ in panel.choices) > 3


async def test_a_fighter_that_appears_on_its_turn_rolls_initiative_once_with_the_rest(play):
    await play.gm("/encounter start scenario:freighter-rescue")
    await play.gm("/unit add type:Nial name:Ghost hidden:True")
    await play.gm("/unit edit unit:Ghost field:appears value:2")
    await play.gm("/next")
    await play.gm("/fortune unit:Alpha 2 next-turn:True")
    turn = (await play.gm("/next")).text
    assert turn.count("Initiative:") == 1
    assert "Initiative: Alpha 2" in turn
    assert "Ghost (" in turn


async def test_a_chosen_fighter_that_has_fired_already_is_not_offered_a_wait(play):
    await play.gm("/encounter start scenario:raider-ambush autopilot:True")
    await play.tap(SUSAN, "Join")
    await play.tap(WARREN, "Join")
    await play(SUSAN, "/fortune next-turn:True")
    await play.tap(GM, "Begin")
    chosen = await play(SUSAN, "/activate unit:Alpha 3")
    assert "Alpha 3:" in chosen.text  # Among those who fired.
    assert "Alpha 3: Wait" not in dict(chosen.buttons)
