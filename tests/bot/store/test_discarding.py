"""An order that is refused, or is only practice, leaves nothing behind."""

import pytest

from tests.support.direct import GM, direct


@pytest.fixture
async def bot(tmp_path):
    async with direct(tmp_path / "babcom.db") as table:
        await table.type(GM, 1, "/encounter start scenario:freighter-rescue")
        await table.type(GM, 1, "/next")
        yield table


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
