"""A table that taps is taught each new thing once."""

import pytest

from bot.render.guide.hints import HINTS
from tests.support.direct import GM, SUSAN, direct
from tests.support.playtest import Case, play

pytestmark = pytest.mark.direct
BLUE = "The blue button always moves the game on"
START = "/encounter start scenario:freighter-rescue autopilot:True"


def hints_in(fight):
    lines = "\n".join(fight.transcript).splitlines()
    return {hint.key for hint in HINTS if f"-# 💡 {hint.text}" in lines}


@pytest.mark.parametrize(
    ("scenario", "taught"),
    [
        ("freighter-rescue", {"call", "dogfight", "rows"}),
        ("corridor-firefight", {"action", "roll", "wound"}),
        ("narn-centauri", {"orders", "broadside"}),
        ("bomber-strike", {"lock", "close", "launch"}),
    ],
)
async def test_a_scenario_teaches_its_game_once_in_a_channel(tmp_path, scenario, taught):
    async with direct(tmp_path / "babcom.db", pictures=False) as table:
        first = hints_in(await play(table, 1, Case(scenario, "none"), 1))
        second = hints_in(await play(table, 1, Case(scenario, "none"), 1))
    assert taught <= first
    assert not first & second


async def test_a_hint_stays_while_the_call_only_shrinks(table):
    joined = await table.susan.click(await table.gm(START), "Join")
    assert BLUE in joined
    assert BLUE in await table.warren.click(joined, "Join")


async def test_with_automation_off_a_typed_command_gets_none(table):
    await table.gm(START)
    await table.gm("/house rule:automation value:off")
    await table.susan("/unit claim unit:Alpha 1")
    await table.gm("/next")
    assert "💡" not in table.susan.sees()


async def test_the_gm_can_turn_them_off_from_the_panel(play):
    await play.gm(START)
    await play.tap(GM, "Turn hints off", await play.gm("/play"))
    await play(SUSAN, "/unit claim unit:Alpha 1")
    assert "💡" not in (await play.gm("/next")).text
    await play.tap(GM, "Turn hints on", await play.gm("/play"))
    assert play.table.channel(1).house.hints == "on"


def test_each_is_short_and_has_its_own_key_and_subject():
    assert max(len(hint.text) for hint in HINTS) <= 130
    assert len({hint.key for hint in HINTS}) == len({hint.about for hint in HINTS}) == len(HINTS)


async def test_a_fight_that_is_settled_teaches_nothing(table):
    joined = await table.susan.click(await table.gm(START), "Join")
    await table.gm.click(joined, "Begin")
    settled = await table.gm("/unit damage unit:Freighter amount:3")
    assert "Raiders win" in settled
    assert "💡" not in settled


async def test_a_table_that_only_types_is_told_once_how_to_be_left_alone(table):
    await table.gm("/encounter start scenario:freighter-rescue")
    replies = [(await table.gm("/next")).text for _ in range(2)]
    assert ["rule:automation value:off" in reply for reply in replies] == [True, False]
    assert "When it is on" in (await table.gm("/house rule:automation value:off")).text
