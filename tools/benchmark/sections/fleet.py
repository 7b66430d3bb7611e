"""A fleet battle."""

import time

from rules.analysis.simulation import hand_over, play_turn
from rules.state.fleet.battle import Group
from tests.support.fight import Fight
from tests.support.fleet_mirror import line_up
from tools.benchmark.figures import Figure

FLEET = "Omega", "Omega", "Saratoga", "Narn dreadnought", "Centauri cruiser", "Minbari cruiser"
TURNS = 4


async def measure(_folder):
    fight, times, groups = Fight(), [], 0
    line_up(fight, FLEET, apart=40)
    hand_over(fight.encounter)
    for _ in range(TURNS):
        began = time.process_time()
        play_turn(fight.scene)
        times.append(time.process_time() - began)
        groups = max(groups, len(fight.encounter.all(Group)))
    what = f"The autopilot's slowest turn for twelve ships and their {groups} fighter groups"
    yield Figure(what, max(times), "s", 1)
