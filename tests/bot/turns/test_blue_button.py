"""People who press only the blue button finish each scenario. `tools.playtest` plays more seeds."""

import pytest

from tests.support.direct import GM, direct
from tests.support.playtest import CASES, HEADINGS, Case, figures, play


@pytest.mark.parametrize("case", CASES, ids=str)
async def test_the_blue_button_ends_the_fight_within_the_budget(tmp_path, case):
    async with direct(tmp_path / "babcom.db", pictures=False) as table:
        fights = [await play(table, n, case, n) for n in (1, 2)]
    assert all(fight.taps[GM] <= fight.turns + 2 for fight in fights)
    row = dict(zip(HEADINGS[2:], figures(case, {"blue": fights}), strict=True))
    assert [what for what in ("Taps", "Messages") if not row[what][1]] == []


@pytest.mark.parametrize("movement", ["none", "impulse", "vector"])
async def test_without_the_autopilot_the_gms_blue_button_plays_the_rest(tmp_path, movement):
    async with direct(tmp_path / "babcom.db", pictures=False) as table:
        fight = await play(table, 1, Case("freighter-rescue", movement), 3, autopilot=False)
    assert "Autopilot: " not in "".join(fight.transcript)
    assert fight.taps[GM] > fight.turns + 1
