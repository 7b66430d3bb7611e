"""Throws the dice of a roll and works out its total."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.basics.dice import Dice
from rules.basics.expression.syntax import (
    MOST_EXTRA_DICE,
    TOTAL_DIGITS,
    Negative,
    Node,
    Operation,
    Pick,
    Pool,
    RollSyntax,
)
from rules.basics.refusal import Refusal

_OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
}


@dataclass(frozen=True)
class Die:
    face: int
    value: int
    """The face, unless a minimum or a maximum changed it."""
    kept: bool = True
    exploded: bool = False


@dataclass(frozen=True)
class PoolThrow:
    pool: Pool
    dice: tuple[Die, ...]

    def worth(self, die: Die) -> int:
        if not die.kept:
            return 0
        if self.pool.successes is None:
            return die.value
        return (die.value in self.pool.successes) - (die.value in (self.pool.failures or ()))


@dataclass(frozen=True)
class Result:
    throws: tuple[PoolThrow, ...]
    """One for each pool, from left to right."""
    exact: Fraction

    @property
    def total(self) -> int:
        return int(self.exact)


@dataclass(frozen=True)
class Series:
    """A roll, with a result for each time that it was made."""

    roll: RollSyntax
    results: tuple[Result, ...]


class LineRoller:
    """Makes the rolls of one line, which share a limit on extra dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._extra_dice = 0

    def series(self, roll: RollSyntax) -> Series:
        return Series(roll, tuple(self._result(roll.tree) for _ in range(roll.times)))

    def _result(self, tree: Node) -> Result:
        throws: list[PoolThrow] = []
        exact = self._value(tree, throws)
        if abs(exact) >= 10**TOTAL_DIGITS:
            raise Refusal(f"A total has at most {TOTAL_DIGITS} digits. Multiply by less.")
        return Result(tuple(throws), exact)

    def _value(self, node: Node, throws: list[PoolThrow]) -> Fraction:
        match node:
            case int():
                return Fraction(node)
            case Pool():
                throws.append(throw := self._throw(node))
                return Fraction(sum(map(throw.worth, throw.dice)))
            case Operation(left, sign, right):
                return _operate(self._value(left, throws), sign, self._value(right, throws))
            case Negative(inner):
                return -self._value(inner, throws)
        return self._value(node.inner, throws)

    def _throw(self, pool: Pool) -> PoolThrow:
        dice = [die for run in self._runs(pool) for die in _dice_of(run, pool)]
        for pick in pool.picks:
            dice = _picked(dice, pick)
        return PoolThrow(pool, tuple(dice))

    def _runs(self, pool: Pool) -> list[list[int]]:
        """Each die's faces. All the dice fall first, then the extra ones as they were earned."""
        live = runs = [[self._face(pool)] for _ in range(pool.count)]
        while pool.again and (live := [run for run in live if run[-1] in pool.again.faces]):
            self._extra_dice += len(live)
            if self._extra_dice > MOST_EXTRA_DICE:
                raise Refusal(
                    f"Rerolls and explosions add at most {MOST_EXTRA_DICE:,} dice.",
                    "Roll fewer dice, or roll again on fewer faces.",
                )
            for run in live:
                run.append(self._face(pool))
            if pool.again.once:
                break
        return runs

    def _face(self, pool: Pool) -> int:
        return pool.faces[self._dice.roll(len(pool.faces)) - 1]


def _operate(left: Fraction, sign: str, right: Fraction) -> Fraction:
    try:
        return Fraction(_OPERATORS[sign](left, right))
    except ZeroDivisionError:
        raise Refusal("That divides by zero. Divide by something that cannot be 0.") from None


def _dice_of(run: list[int], pool: Pool) -> list[Die]:
    *earlier, last = run
    match pool.again and pool.again.way:
        case "reroll":
            return [*(Die(face, face, kept=False) for face in earlier), _bounded(last, pool)]
        case "compound":
            return [replace(_bounded(sum(run), pool), exploded=bool(earlier))]
    exploded = (replace(_bounded(face, pool), exploded=True) for face in earlier)
    return [*exploded, _bounded(last, pool)]


def _bounded(face: int, pool: Pool) -> Die:
    value = face if pool.least is None else max(face, pool.least)
    return Die(face, value if pool.most is None else min(value, pool.most))


def _picked(dice: list[Die], pick: Pick) -> list[Die]:
    places = [place for place, die in enumerate(dice) if die.kept]
    places.sort(key=lambda place: dice[place].value, reverse=pick.highest)
    dropped = set(places[pick.count :] if pick.keep else places[: pick.count])
    return [replace(die, kept=False) if n in dropped else die for n, die in enumerate(dice)]
