"""The only source of chance in the rules, and flat sums such as `2d6+3`, as sheets hold them."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from rules.basics.names import unquote
from rules.basics.refusal import Refusal, quote
from rules.basics.typed import is_number, whole_number, words

MOST_TYPED = 200
LONGEST = 200
_TERM = re.compile(
    r" ?(?P<sign>[+\-−–—])? ?(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+)"
    r"(?:k[hl]?(?P<keep>[0-9]*))?|(?P<number>[0-9]{1,6}))(?=$|[ +\-−–—#])",
    re.IGNORECASE,
)


class Dice:
    """Gives the typed faces first, then rolls on its source, and records every die."""

    def __init__(
        self, source: Random, typed: Iterable[int] = (), used: set[int] | None = None
    ) -> None:
        self._source = source
        self.used = set[int]() if used is None else used
        """The sides of each kind of die that has been rolled. Dice that are `retyped` share it."""
        self.unused = deque(typed)
        self.typed: list[int] = []
        self.rolled: list[int] = []

    def retyped(self, text: str | None) -> "Dice":
        """Fresh dice on the same source, starting with the faces that a user typed."""
        if not text:
            return Dice(self._source, used=self.used)
        faces = words(text)
        if len(faces) > MOST_TYPED:
            raise Refusal(f"Type at most {MOST_TYPED} dice.")
        for face in faces:
            if not is_number(face) or whole_number(face, "die") < 1:
                raise Refusal(f"{quote(face)} is not a die's face. Type dice like 6 4 2.")
        return Dice(self._source, (whole_number(face, "die") for face in faces), used=self.used)

    def roll(self, sides: int = 6) -> int:
        if self.unused:
            face = self.unused.popleft()
            if face > sides:
                raise Refusal(
                    f"Typed die {len(self.typed) + 1} is {face}, but a d{sides} shows 1 to "
                    f"{sides}. Put spaces between the dice."
                )
            self.typed.append(face)
        else:
            face = int(self._source.random() * sides) + 1
        self.rolled.append(face)
        self.used.add(sides)
        return face

    def many(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple([self.roll(sides) for _ in range(count)])


# Flat sums such as `2d6+3`, as sheets hold them.
#
# Stored homebrew depends on exactly these spellings, so they do not follow the language of `/roll`.


@dataclass(frozen=True)
class Term:
    """Some dice, or a plain number, which is `count` with no `sides`."""

    sign: int
    count: int
    sides: int | None


@dataclass(frozen=True)
class DiceSum:
    formula: str
    terms: tuple[Term, ...]

    @property
    def most(self) -> int:
        return sum(t.count * (t.sides or 1) if t.sign > 0 else -t.count for t in self.terms)

    @property
    def mean(self) -> float:
        return sum(t.sign * t.count * ((t.sides or 1) + 1) / 2 for t in self.terms)

    def roll(self, dice: Dice) -> int:
        return sum(
            term.sign * (sum(dice.many(term.count, term.sides)) if term.sides else term.count)
            for term in self.terms
        )


@lru_cache(maxsize=1024)
def parse(typed: str) -> DiceSum:
    text, end = unquote(typed) if len(typed) <= LONGEST else "", 0
    terms: list[Term] = []
    while (found := _TERM.match(text, end)) and (found["sign"] or not terms):
        terms.append(_term(found))
        end = found.end()
    if not terms or text[end:].strip("# "):
        raise Refusal(f"{quote(typed)} is not a sum of dice and numbers, like 2d6+3.")
    return DiceSum(text[:end], tuple(terms))


def _term(found: re.Match[str]) -> Term:
    sign = 1 if found["sign"] in (None, "+") else -1
    if found["number"]:
        return Term(sign, int(found["number"]), None)
    count, sides = int(found["count"] or 1), int(found["sides"])
    kept = count if found["keep"] is None else int(found["keep"] or 1)
    if not count or not sides or kept != count:
        raise Refusal("A sum needs dice that have sides, and keeps them all, like 2d6+3.")
    return Term(sign, count, sides)
