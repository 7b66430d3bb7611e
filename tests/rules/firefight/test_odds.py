"""The odds against a count of what the real rules do with every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.chances import Chances
from rules.games.firefight.gas import StunCheck
from rules.games.firefight.grenade_throwing import ThrowGrenade
from rules.games.firefight.gunfire import Fire
from rules.rulebook import REFEREE

D6 = range(1, 7)


def ask(fight, order):
    """Apart from the chance to drop, which `test_wounds.py` counts."""
    fight.house("wounds", "record")
    odds = fight.do(order.but(odds=True)).all(Chances)
    for each in odds:
        each.chances.pop("to drop (house table)", None)
    return odds


def every_way(fight, order, *dice):
    """The encounter after the order, for each way that those dice can fall."""
    before = fight.encounter
    for faces in product(*dice):
        fight.scene.encounter = before.copied()
        REFEREE.carry_out(fight.scene, order.but(dice=" ".join(str(face) for face in faces)))
        yield fight
    fight.scene.encounter = before


def spread(die):
    return {value: die.probability(value) for value in die.outcomes()}


def shares(values):
    counted = Counter(values)
    return {value: Fraction(times, counted.total()) for value, times in counted.items()}


def taken(character):
    return sum(hit.damage for hit in character.hits)


def test_aimed_shots_with_a_converter_and_carry_over(fight, person):
    person("Zack", converter=True)
    person("Mark")
    fight.house("ppg-carry-over", "on")
    order = Fire.order("Mark", shots=2, shooter="Zack")
    (chances,) = ask(fight, order)
    ends = [(taken(f["Mark"]), bool(f["Zack"].hits)) for f in every_way(fight, order, *[D6] * 4)]
    assert spread(chances.spread) == shares(damage for damage, _ in ends)
    assert chances.chances == {
        "to hit": shares(damage > 0 for damage, _ in ends)[True],
        "to hit more than once": shares(damage > 14 for damage, _ in ends)[True],
        "that the weapon explodes": shares(blown for _, blown in ends)[True],
    }


def test_saturation_with_shots_of_different_damage(fight, person):
    person("Zack")
    person("Mark")
    fight.house("ppg-carry-over", "on")
    order = Fire.order("Mark", "saturation", 3, "Zack", difficulty="11")
    (chances,) = ask(fight, order)
    picks = ["1 2", "1 3", "2 1", "2 3", "3 1", "3 2"]
    assert spread(chances.spread) == shares(
        taken(f["Mark"]) for f in every_way(fight, order, D6, D6, picks)
    )


def test_a_shared_burst_deals_its_shots_round_the_targets(fight, person):
    person("Zack")
    person("Mark", count=2)
    fight.house("ppg-carry-over", "on")
    order = Fire.order("Mark", "saturation", 4, "Zack")
    _, second = ask(fight, order)
    assert set(second.spread.outcomes()) == {0, 12, 8, 20}
    assert spread(second.spread) == shares(
        taken(f["Mark 2"]) for f in every_way(fight, order, ["1 6"], D6, D6, ["1 2", "2 1"])
    )


def test_each_target_has_its_own_odds(fight, person):
    person("Zack", ability=11)
    person("Mark", count=2)
    first, second = ask(fight, Fire.order("Mark", shots=3, shooter="Zack"))
    assert first.chances["to hit"] == 1 - Fraction(15, 36) ** 2
    assert second.chances == {"to hit": Fraction(21, 36)}


def test_a_stun_check(fight, person):
    person("Mark", endurance=4)
    order = StunCheck.order("Mark")
    (chances,) = ask(fight, order)
    awake = shares(not f["Mark"].unconscious for f in every_way(fight, order, D6, D6))[True]
    assert chances.chances == {"to stay conscious": awake}
    assert awake == Fraction(15, 36)


def test_gas_over_d5_rounds(fight, person):
    person("Mark", race="Narn", endurance=7)
    (chances,) = ask(fight, ThrowGrenade.order("stun gas", "Mark", race="Narn"))
    once = Fraction(21, 36)
    outlast = sum(once**rounds for rounds in range(1, 6)) / 5
    assert chances.chances == {"to stay conscious": once, "to outlast the gas": outlast}


@pytest.mark.parametrize("ability", [4, 9, 14])
def test_a_rushed_prep(fight, person, ability):
    person("Zack", ability=ability)
    person("Mark")
    order = ThrowGrenade.order("concussion", "Mark", "Zack", rush=True, now=True)
    rush, victim = ask(fight, order)
    ends = Counter((taken(f["Mark"]), taken(f["Zack"])) for f in every_way(fight, order, D6, D6))
    assert rush.chances == {
        "to throw it armed": Fraction(ends[12, 0], 36),
        "to drop it armed": Fraction(ends[0, 12], 36),
    }
    assert victim.chances == {"to take 12 damage": 1}
