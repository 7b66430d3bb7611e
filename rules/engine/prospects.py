"""What an offer to go somewhere would gain and risk, for its line on the call and its ghost."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, repeat
from typing import NamedTuple, TypeVar

from rules.basics.geometry import Point
from rules.state.unit import Unit

T = TypeVar("T")

MOST_DESTINATIONS = 9
"""On a panel. The call has the first three."""


class Prospect(NamedTuple):
    unit: Unit
    path: Sequence[Point]
    heading: float
    title: str
    """For its button: `Hard left`. Like the next two, it is plain text."""
    gain: str
    risk: str


def varied(
    best_first: Sequence[T],
    aims: Iterable[Callable[[T], float]],
    result: Callable[[T], Hashable],
    title: Callable[[T], Hashable],
) -> Iterator[T]:
    """The best, then the best by each further aim, and then the rest.

    Each has a new result, and a new title for as long as there are any.
    """
    results, titles, left = set[Hashable](), set[Hashable](), [*best_first]

    def first(_each: T) -> float:
        return 0

    for best in best_first[:1]:  # The autopilot asks for no more, so it is spared the rest.
        yield best
        results, titles = {result(best)}, {title(best)}
    for aim in chain(aims, repeat(first)):
        if not (left := [each for each in left if result(each) not in results]):
            return
        chosen = max([each for each in left if title(each) not in titles] or left, key=aim)
        results.add(result(chosen))
        titles.add(title(chosen))
        yield chosen


def whole_percent(chance: float | Fraction) -> str:
    """Only what is certain reads as 0% or 100%."""
    whole = round(100 * chance)
    return f"{min(99, max(1, whole)) if 0 < chance < 1 else whole}%"
