"""The closed form on a call's button agrees with the exact odds."""

from random import Random

import pytest

from rules.basics.geometry import Range
from rules.games.fighters.gunnery import Attack
from rules.games.fighters.odds import attack_damage


@pytest.mark.parametrize("seed", range(20))
def test_the_chance_to_hit_is_that_of_any_damage(seed):
    source = Random(seed)
    chart = tuple(source.choice([0, 0, 1, 2]) for _ in range(6))
    modifiers = {"range": source.randint(-4, 2)}
    attack = Attack(None, None, Range(5, "typed"), source.randint(1, 3), modifiers, chart, seed % 2)
    assert attack.roll.chance == pytest.approx(attack_damage(attack).probability(">", 0), abs=1e-5)
