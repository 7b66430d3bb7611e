"""`/simulate` gives the odds of the fight that the autopilot would play through the real cogs."""

import os

import pytest

from rules.analysis.simulation import Tally, prepare, simulate
from tests.support.direct import GM, direct
from tests.support.fight import Fight

FIGHTS = int(os.environ.get("FIGHTS", "12"))


async def played(table, channel, scenario):
    """The side that wins, with nobody in any unit."""
    answer = await table.type(GM, channel, f"/encounter start scenario:{scenario} autopilot:True")
    answer = await table.type(GM, channel, "/next")
    while "End with report" not in dict(answer.buttons):
        (_, blue), *_ = answer.messages[-1].blue
        answer = await table.click(GM, channel, blue)
    sides = table.encounter(channel).sides
    return next((side for side in sides if f"{side} win" in answer.text), None)


@pytest.mark.parametrize("scenario", ["freighter-rescue", "raider-ambush"])
async def test_they_agree_within_their_margins(tmp_path, scenario):
    fight, real = Fight(), Tally(FIGHTS)
    fight.start(scenario)
    simulated = simulate(prepare(fight.scene, FIGHTS), FIGHTS, seed=1)
    async with direct(tmp_path / "babcom.db", seed=2, pictures=False) as table:
        real.wins.update([await played(table, n + 1, scenario) for n in range(FIGHTS)])
    side = fight.encounter.open_sides[0]
    print(
        scenario,
        *(f"{t.chance(side):.1%} ± {t.margin(t.wins[side]):.1%}" for t in (simulated, real)),
    )
    assert real.wins[side]
    gap = abs(simulated.chance(side) - real.chance(side))
    assert gap <= simulated.margin(simulated.wins[side]) + real.margin(real.wins[side])
