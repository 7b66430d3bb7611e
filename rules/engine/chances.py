"""Exact chances, which a move works out from the same plan that it would resolve."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from icepool import Die, d6

from rules.basics.house import House
from rules.basics.task_checks import Contest, TaskRoll, read_task
from rules.engine.events import Event
from rules.state.unit import Unit

Ways = Counter[int]
"""For each total, the number of equally likely ways to roll it."""


class Chances(Event):
    title: str
    """What is rolled, in our own words and never a user's: `aimed fire`."""
    firers: tuple[Unit, ...]
    target: Unit | None
    chances: dict[str, Fraction]
    """By what they are the chance of: `to hit`, `to destroy`."""
    spread: Die[int] | None = None
    measure: str = "damage"
    """What the spread counts."""
    cut_off: int | None = None
    """The rerolls of one die that were followed, if they are open-ended."""


def chance(happens: Die[bool]) -> Fraction:
    return Fraction(happens.quantity(True), happens.denominator())


def every_roll(ability: int, difficulty: int | None, house: House) -> list[TaskRoll]:
    """The 36 equally likely ways that a check can fall."""
    faces = d6.outcomes()
    return [read_task(plus, minus, ability, difficulty, house) for plus in faces for minus in faces]


@lru_cache(maxsize=1024)
def chance_to_pass(score: int, difficulty: int | None, house: House) -> Fraction:
    """With no difficulty there is no check."""
    rolls = every_roll(score, difficulty, house)
    return Fraction(sum(difficulty is None or roll.success for roll in rolls), len(rolls))


def chance_to_win(ability: int, opposition: int, house: House) -> Fraction:
    ours, theirs = every_roll(ability, None, house), every_roll(opposition, None, house)
    return chance(Die([Contest(one, other).won for one in ours for other in theirs]))


def ways_of(die: Die[int]) -> Ways:
    return Counter(dict(die.items()))


def plus(one: Mapping[int, int], other: Mapping[int, int]) -> Ways:
    """The sum of two rolls, which is the product of their polynomials."""
    ways = Ways()
    for score, weight in other.items():
        for so_far, times in one.items():
            ways[so_far + score] += times * weight
    return ways


def total(dice: Iterable[Die[int]]) -> Die[int]:
    """J. C. P. Miller's recurrence for the power of a polynomial, for a product of such powers.

    If Q is the product of each P to its n, then xQ′/Q is the sum of each n·xP′/P. With that sum
    written as above/below, each coefficient of Q follows from the few before it.
    """
    above, below = Ways(), Ways({0: 1})
    lowest, span, ways = 0, 0, [1]
    for outcomes, n in Counter(tuple(die.items()) for die in dice).items():
        (least, weight), (most, _) = outcomes[0], outcomes[-1]
        one = {score - least: times for score, times in outcomes}
        slope = {score: n * score * times for score, times in one.items()}
        above, below = plus(above, one) + plus(below, slope), plus(below, one)
        lowest, span, ways = lowest + n * least, span + n * (most - least), [ways[0] * weight**n]
    for k in range(1, span + 1):
        terms = ((above[j] - (k - j) * below[j]) * ways[k - j] for j in below if 0 < j <= k)
        ways.append(sum(terms) // (k * below[0]))
    return Die(dict(enumerate(ways, lowest)))
