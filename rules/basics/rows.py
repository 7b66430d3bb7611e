"""Damage rows: boxes that fill in order."""

from collections.abc import Sequence
from itertools import accumulate

USUAL_THRESHOLDS = {1: (), 2: (4,), 3: (6, 4), 4: (6, 5, 4)}
"""By the number of rows [core]."""


def finished(rows: Sequence[int], filled: int) -> int:
    """How many rows that many boxes complete."""
    for done, length in enumerate(rows):
        filled -= length
        if filled < 0:
            return done
    return len(rows)


def boxes_in_next(rows: Sequence[int], filled: int, count: int) -> int:
    """The empty boxes of the next rows. A partly filled row counts as a whole one."""
    return max(0, sum(rows[: finished(rows, filled) + count]) - filled) if count > 0 else 0


def filled_by_row(rows: Sequence[int], filled: int) -> list[int]:
    starts = accumulate(rows, initial=0)
    return [
        max(0, min(length, filled - start)) for length, start in zip(rows, starts, strict=False)
    ]


def split(boxes: int, count: int) -> tuple[int, ...]:
    """Share boxes between rows, the spare ones going in the lower rows [core]."""
    each, spare = divmod(boxes, count)
    return tuple(each + (row >= count - spare) for row in range(count))
