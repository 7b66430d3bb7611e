"""An encounter that is kept for a table's next change is the one that is stored."""

import pytest

from bot.store import recent
from bot.store.documents import dump
from rules.state.encounter import Encounter
from tests.support.direct import GM, direct


@pytest.fixture
async def bot(tmp_path):
    async with direct(tmp_path / "babcom.db") as table:
        await table.type(GM, 1, "/encounter start scenario:freighter-rescue")
        await table.type(GM, 1, "/next")
        yield table


def test_one_is_handed_out_only_once():
    encounter = Encounter(name="Once")
    recent.keep(document := dump(encounter), encounter)
    assert recent.take(document) is encounter
    assert (again := recent.take(document)) == encounter
    assert again is not encounter


def test_the_oldest_falls_away():
    encounters = [Encounter(name=f"Fight {number}") for number in range(recent.MOST_KEPT + 1)]
    for encounter in encounters:
        recent.keep(dump(encounter), encounter)
    assert [recent.take(dump(each)) is each for each in encounters[:2]] == [False, True]


async def test_a_change_that_follows_another_reads_no_document(bot, monkeypatch):
    monkeypatch.setattr(recent, "load", None)
    assert not (await bot.type(GM, 1, "/dogfight attacker:Alpha 1 target:Raider 2")).refused


@pytest.mark.parametrize(
    "discarded",
    [
        "/dogfight attacker:Alpha 1 target:Raider 1 range:3 dice:5 5 9",
        "/dogfight attacker:Alpha 1 target:Nial dice:5 5",
        "/odds dogfight attacker:Alpha 1 target:Raider 1",
    ],
)
async def test_what_is_refused_or_only_practice_does_not_reach_the_next_change(bot, discarded):
    expected = bot.encounter(1)
    await bot.type(GM, 1, discarded)
    await bot.type(GM, 1, "/unit edit unit:Alpha 2 fortune:7")
    next(unit for unit in expected.units if unit.name == "Alpha 2").fortune = 7
    assert bot.encounter(1) == expected
