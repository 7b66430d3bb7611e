"""Dice expressions such as `4d6kh3 + 2 for strength`: a flat sum, so nothing can nest."""

import re
from dataclasses import dataclass

from rules.basics.dice import Dice
from rules.basics.names import unquote
from rules.basics.refusal import Refusal, quote

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST = 200

_TERM = re.compile(
    r" ?(?P<sign>[+\-−–—])? ?(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)"
    r"(?:k(?P<end>[hl]?)(?P<keep>[0-9]*))?|(?P<number>[0-9]+))(?=$|[ +\-−–—#])",
    re.IGNORECASE,
)
# Taking any of these for a comment would give a wrong total without a word.
_MORE_ARITHMETIC = re.compile(
    r"[+\-−–—*/×÷^()]( ?[0-9(]| ?d[0-9%]|$)|([0-9]*d|x ?|k[hl]?)[0-9]+\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Term:
    """Some dice, or a plain number, which is `count` with no `sides`."""

    sign: int
    count: int
    sides: int | None
    keep: int
    highest: bool


@dataclass(frozen=True)
class RolledTerm:
    term: Term
    faces: tuple[int, ...]
    dropped: frozenset[int]
    """Places in `faces` that do not count."""

    @property
    def value(self) -> int:
        kept = sum(face for place, face in enumerate(self.faces) if place not in self.dropped)
        return self.term.sign * (kept if self.term.sides else self.term.count)


@dataclass(frozen=True)
class Expression:
    formula: str
    terms: tuple[Term, ...]
    comment: str

    def roll(self, dice: Dice) -> tuple[RolledTerm, ...]:
        return tuple(_roll(term, dice) for term in self.terms)


def parse(text: str) -> Expression:
    if len(text) > LONGEST:
        raise Refusal(f"A roll has at most {LONGEST} characters.")
    text, end = unquote(text), 0
    terms: list[Term] = []
    while (found := _TERM.match(text, end)) and (found["sign"] or not terms):
        terms.append(_term(found))
        end = found.end()
    rest = text[end:].strip()
    if not terms or _MORE_ARITHMETIC.match(rest):
        raise Refusal(
            f"I cannot read {quote(rest)}. Add and subtract dice and numbers, like 3d6+2, d20 or "
            "4d6kh3, and put any comment last."
        )
    if sum(term.count for term in terms if term.sides) > MOST_DICE:
        raise Refusal(f"A roll has at most {MOST_DICE:,} dice.")
    return Expression(text[:end], tuple(terms), rest.lstrip("# "))


def _term(found: re.Match[str]) -> Term:
    sign = 1 if found["sign"] in (None, "+") else -1
    if found["number"]:
        if len(found["number"]) > 6:
            raise Refusal("A number in a roll has at most 6 digits.")
        return Term(sign, int(found["number"]), None, 0, True)
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    keep = count if found["keep"] is None else int(found["keep"] or 1)
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has 1 to {MOST_SIDES:,} sides.")
    if not 1 <= keep <= count:
        raise Refusal("Roll at least one die, and keep between one and all of them.")
    return Term(sign, count, sides, keep, (found["end"] or "h").lower() == "h")


def _roll(term: Term, dice: Dice) -> RolledTerm:
    faces = dice.many(term.count, term.sides) if term.sides else ()
    best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=term.highest)
    return RolledTerm(term, faces, frozenset(best_first[term.keep :]))
