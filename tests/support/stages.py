"""The fights that `tests/rules/options/samples.txt` sets up, in which every move can be made."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from rules.basics.dice import Dice
from tests.support.fight import Fight

_SAMPLES = Path(__file__).parents[1] / "rules/options/samples.txt"
_BLOCKS = (block.strip().splitlines() for block in _SAMPLES.read_text().split("\n[")[1:])
STAGES = {name[:-1]: lines for name, *lines in _BLOCKS}


@cache
def _set_up(stage):
    fight = Fight()
    opening, *commands = [line[2:] for line in STAGES[stage] if line.startswith("+")]
    fight.start(*opening.split())
    for command in commands:
        fight.do(command)
    for unit in fight.encounter.units[:2]:
        fight.claim(unit.name)
    fight.claim(fight.encounter.units[0].name, fight.scene.user)
    return fight.scene, fight.encounter.model_dump_json()


def staged(stage):
    """A fresh copy. The GM has claimed its first unit, and a player its second."""
    fight, (scene, stored) = Fight(), _set_up(stage)
    fight.scene = replace(
        scene,
        dice=Dice(Random(1)),
        ids=iter(range(1000, 2000)).__next__,
        encounter=scene.encounter.model_validate_json(stored),
        seats=scene.seats.model_copy(deep=True),
        party=scene.party.copied(),
    )
    return fight
