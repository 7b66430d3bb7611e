"""What a roll says once it has been read, the limits on it, and a place in its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from rules.basics.refusal import Refusal, quote

LONGEST = 200
MOST_DICE = 1000
MOST_EXTRA_DICE = 2000
MOST_SIDES = 1000
MOST_RESULTS = 20
DEEPEST = 10
NUMBER_DIGITS = 6
TOTAL_DIGITS = 12
FUDGE = range(-1, 2)
Way = Literal["reroll", "explode", "compound"]
DICE = r"(?:[0-9]*d[0-9%]|[0-9]+df|df\b)"
"""The pattern of the start of some dice."""
WORD_END = r"(?![\w'’&]|\.\w|-[a-z]{2})"
"""Tells a modifier's letters from the start of kill, K'Lar, e.g. or e-war."""
_LOOKALIKES = {"-": "−–—‐‑‒－➖", "+": "＋➕", "*": "×✕✖∗⋅＊", "/": "÷∕／➗"}
# One character for one, so that a place in the plain text is the same place in the typed text.
_PLAIN = str.maketrans(ascii_uppercase, ascii_lowercase) | {
    ord(other): ord(sign) for sign, others in _LOOKALIKES.items() for other in others
}


@dataclass(frozen=True)
class Again:
    """The faces that earn another die, and whether that one replaces, joins or adds to them."""

    way: Way
    faces: frozenset[int]
    once: bool


@dataclass(frozen=True)
class Pick:
    """Keep or drop so many of the highest or lowest dice."""

    keep: bool
    highest: bool
    count: int


@dataclass(frozen=True)
class Pool:
    """Like dice, with their modifiers in the order in which they act."""

    count: int
    faces: range
    again: Again | None = None
    least: int | None = None
    most: int | None = None
    picks: tuple[Pick, ...] = ()
    successes: range | None = None
    failures: range | None = None


@dataclass(frozen=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True)
class Bracketed:
    inner: "Node"


@dataclass(frozen=True)
class Labelled:
    inner: "Node"
    label: str


@dataclass(frozen=True)
class Operation:
    left: "Node"
    operator: str
    right: "Node"


Node = int | Pool | Negative | Bracketed | Labelled | Operation


@dataclass(frozen=True)
class RollSyntax:
    formula: str
    """As it was typed."""
    tree: Node
    times: int
    comment: str


def pools_in(node: Node) -> Iterator[Pool]:
    match node:
        case Pool():
            yield node
        case Operation(left, _, right):
            yield from pools_in(left)
            yield from pools_in(right)
        case Negative(inner) | Bracketed(inner) | Labelled(inner):
            yield from pools_in(inner)


class Reader:
    """Matches patterns against the text in lower case, with ASCII signs."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self._plain = plain(typed)
        self.place = 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self._plain, self.place)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.place = found.end()
        return found

    def as_typed(self, found: re.Match[str], group: int | str = 0) -> str:
        return self.typed[found.start(group) : found.end(group)].strip()

    def unreadable(self) -> Refusal:
        return Refusal(
            f"I cannot read {quote(self.typed[self.place :].strip() or self.typed)}.",
            "Type a roll like 3d6+2, d20 adv or 4d6kh3, and put any comment last, after a #.",
        )


def plain(typed: str) -> str:
    return typed.translate(_PLAIN)


def number(digits: str) -> int:
    if len(digits.lstrip("0")) > NUMBER_DIGITS:
        raise Refusal(f"A number in a roll has at most {NUMBER_DIGITS} digits.")
    return int(digits)
