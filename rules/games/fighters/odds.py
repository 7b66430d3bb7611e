"""The chances of fire at fighters, ships and salvos, which guns of every kind share."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from math import comb

from icepool import Die, d6

from rules.basics.rows import finished
from rules.engine.chances import Chances, chance
from rules.games.fighters.gunnery import Attack
from rules.state.fighters import Fighter
from rules.state.hull import Hull
from rules.state.missiles import Salvo
from rules.state.unit import Unit

REROLLS = 8
"""How far a chain of rerolls is followed. One die in ten million goes further."""
MOST_DICE = 36


Blow = Callable[[int], Die[int]]
"""The boxes that one attack fills, given those filled before it."""


def attack_damage(attack: Attack) -> Die[int]:
    def roll(faces: Die[int], then: Die[int] | int) -> Die[int]:
        return Die(
            [attack.score(f) + (then if attack.earns_reroll(f) else 0) for f in faces],
            times=list(faces.quantities()),
        )

    chain: Die[int] | int = 0
    for _ in range(REROLLS if attack.rerolls else 0):
        chain = roll(d6, chain)
    return attack.dice @ roll(d6.map(attack.modified), chain).simplify()


def fate(target: Hull, blows: Sequence[Blow]) -> dict[str, Fraction]:
    """Follow the target through each attack in turn, since a lost cockpit ends the shooting."""
    boxes, destroyed = sum(target.sheet.track), Fraction(0)
    cockpits = target.working("cockpit") if isinstance(target, Fighter) else 1
    flying = {(target.damage, cockpits): Fraction(1)}
    for blow in blows:
        after: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for (filled, left), weight in flying.items():
            outcomes = (blow(filled) + filled).clip(None, boxes)
            for now in outcomes:
                likely = weight * outcomes.probability(now)
                if now >= boxes:
                    destroyed += likely
                    continue
                for still, share in _cockpits(target, filled, now, left).items():
                    after[now, still] += likely * share
        flying = after
    chances = {"to destroy": destroyed}
    if isinstance(target, Fighter):
        chances["to put out, counting the cockpit"] = 1 - sum(flying.values(), Fraction(0))
    return chances


def _cockpits(target: Hull, before: int, after: int, left: int) -> dict[int, Fraction]:
    """The chance of each number of cockpits, from 1 up, that an attack's check leaves."""
    rows = finished(target.sheet.rows, after)
    if not isinstance(target, Fighter) or rows == finished(target.sheet.rows, before):
        return {left: Fraction(1)}
    fails = chance(d6 >= target.sheet.checks[rows - 1])
    return {n: comb(left, n) * (1 - fails) ** n * fails ** (left - n) for n in range(1, left + 1)}


def fire_chances(
    title: str,
    firers: Sequence[Unit],
    target: Unit | None,
    scores: Sequence[Die[int]],
    blows: Sequence[Blow] | None = None,
    measure: str = "damage",
    cut_off: int | None = None,
) -> Chances:
    total: Die[int] = sum(scores[1:], scores[0])
    chances = {"to hit": chance(total > 0)}
    if isinstance(target, Salvo):
        chances["to destroy"], measure = chance(total >= target.missiles), "kills"
    elif isinstance(target, Fighter):
        chances |= fate(target, blows or [partial(_whatever_is_filled, die) for die in scores])
    elif isinstance(target, Hull):
        chances["to destroy"] = chance(total >= target.boxes_left)
    return Chances(title, tuple(firers), target, chances, total, measure, cut_off)


def _whatever_is_filled(damage: Die[int], _filled: int) -> Die[int]:
    return damage
