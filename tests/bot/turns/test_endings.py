"""Objectives and verdicts."""

import pytest

from tests.support.direct import GM

KILL = "/unit damage unit:Raider amount:60"


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        ([KILL], "**Earth wins**: no enemy is left able to fight."),
        (["/unit remove unit:Raider"], "**Earth wins**: no enemy is left able to fight."),
        (["/unit edit unit:Raider field:guns value:0"], "**Earth wins**: no enemy is left"),
        (["/unit edit unit:Alpha, Raider field:guns value:0"], "**Nobody wins**"),
        (
            [
                "/objective side:Earth goal:destroy unit:Raider 2",
                "/unit damage unit:Raider 2 amount:60",
            ],
            "**Earth wins**: Raider 2 is destroyed.",
        ),
        (
            [
                "/objective side:Earth goal:protect unit:Alpha 2 damage:3",
                "/unit damage unit:Alpha 2 amount:3",
            ],
            "**Raiders win**: Alpha 2 is crippled. In all: 3 of 3 damage.",
        ),
        (
            [
                "/objective side:Earth goal:destroy unit:Raider 2 system:gun count:2",
                "/unit damage unit:Raider 2 system:gun",
                "/unit damage unit:Raider 2 system:gun",
            ],
            "**Earth wins**: Raider 2 is crippled. In all: 2 of 2 guns.",
        ),
        (["/objective side:Earth goal:hold turns:1", "/next"], "**Earth wins**: it has held out."),
        (
            ["/objective side:Raiders goal:destroy unit:Alpha 1 turns:1 damage:5", "/next"],
            "**Earth wins**: Alpha 1 has come through. Turn 1 is over: 0 of 5 damage.",
        ),
        (
            ["/objective side:Earth goal:escape", "/standing unit:Alpha orders:break off", "/next"],
            "**Earth wins**: its survivors have escaped.",
        ),
    ],
)
async def test_the_call_says_who_wins_and_how_and_so_does_the_report(duel, lines, verdict):
    await duel.gm("/next")
    assert "wins" not in duel.call.text
    assert verdict in (await duel.gm(*lines)).text
    assert verdict in (await duel.tap(GM, "End with report")).text


async def test_one_side_alone_has_won_nothing(play):
    await play.gm("/encounter start", "/unit add type:Starfury count:2")
    await play.gm("/unit add type:Nial side:Minbari hidden:True")
    assert "wins" not in (await play.gm("/next")).text


async def test_the_gm_may_play_on(duel):
    await duel.gm("/next", KILL)
    await duel.tap(GM, "Play on")
    await duel.tap(GM, "Next turn")
    assert "wins" not in duel.call.text


async def test_a_hidden_enemy_leaves_the_call_the_same_and_the_gm_is_told_privately(duel):
    await duel.gm("/unit add type:Nial name:Ghost side:Raiders hidden:True", "/next", KILL)
    assert "**Earth wins**" in duel.call.text
    told = await duel.tap(GM, "End with report")
    assert [(m.reader, "Ghost" in m.text) for m in told.messages] == [(GM, True)]
    assert "has ended" in (await duel.tap(GM, "End it anyway", told)).text


async def test_the_blue_button_reveals_a_hidden_enemy_who_keeps_the_fight_going(duel):
    await duel.gm("/unit add type:Nial name:Ghost side:Raiders hidden:True", "/next", KILL)
    told = await duel.tap(GM, "End with report")
    assert [label for label, _ in told.messages[0].blue] == ["Reveal and fight on"]
    await duel.tap(GM, "Reveal and fight on", told)
    assert "Ghost" in duel.call.text
    assert "wins" not in duel.call.text


@pytest.mark.parametrize(
    "options",
    [
        "goal:protect",
        "goal:hold",
        "goal:defeat turns:2",
        "goal:hold turns:2 unit:Alpha 1",
        "goal:escape damage:2",
    ],
)
async def test_an_objective_with_a_part_missing_or_unused_is_refused(duel, options):
    assert (await duel(GM, f"/objective side:Earth {options}")).refused


async def test_a_fight_that_is_played_on_can_be_won_again(duel):
    await duel.gm("/objective side:Earth goal:destroy unit:Raider 1", "/next")
    await duel.gm("/unit damage unit:Raider 1 amount:60")
    await duel.tap(GM, "Play on")
    assert "no enemy is left" in (await duel.gm("/unit damage unit:Raider 2 amount:60")).text
    await duel.tap(GM, "Play on")
    assert "wins" not in (await duel.gm("/unit repair unit:Raider 2")).text
    assert "no enemy is left" in (await duel.gm("/unit damage unit:Raider 2 amount:60")).text


async def test_the_board_says_how_each_objective_stands(duel):
    aim = "/objective side:Earth goal:destroy unit:Raider 2 turns:5 damage:6 system:gun count:2"
    await duel.gm(aim, "/next", "/unit edit unit:Raider 2 field:damage value:2")
    await duel.gm("/unit damage unit:Raider 2 system:gun")
    board = await duel.gm("/encounter show")
    assert "so far turn 1 of 5, 2 of 6 damage, 1 of 2 guns" in board.text


async def test_the_report_says_who_was_disarmed_and_who_was_wounded(duel):
    await duel.gm(*["/unit damage unit:Raider 2 system:gun"] * 2)
    await duel.gm("/unit add type:Thug name:Zack side:Earth", "/unit damage unit:Zack amount:1")
    report = (await duel.gm("/encounter end")).text
    assert "**Raiders** lost 0 of 2 · disarmed: Raider 2" in report
    assert "**Earth** lost 0 of 3 · wounded: Zack" in report
