"""People who press only the blue button finish each scenario. `tools.blue` plays more seeds."""

import pytest

from tests.support.blue import CASES, GM_TAPS, per_turn, play_blue
from tests.support.direct import GM, direct


@pytest.mark.parametrize("case", CASES, ids=str)
async def test_the_blue_button_ends_the_fight_within_the_budget(tmp_path, case):
    async with direct(tmp_path / "babcom.db", pictures=False) as table:
        fights = [await play_blue(table, n, case.scenario, case.movement, n) for n in (1, 2)]
    taps, gms, messages = per_turn(fights)
    assert taps <= case.taps
    assert gms <= GM_TAPS
    assert messages <= case.messages


@pytest.mark.parametrize("movement", ["none", "impulse", "vector"])
async def test_without_the_autopilot_the_gms_blue_button_plays_the_rest(tmp_path, movement):
    async with direct(tmp_path / "babcom.db", pictures=False) as table:
        fight = await play_blue(table, 1, "freighter-rescue", movement, 3, autopilot=False)
    assert "Autopilot: " not in "".join(fight.transcript)
    assert fight.taps[GM] > fight.turns + 1
