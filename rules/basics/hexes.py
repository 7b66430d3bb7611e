"""A grid of hexes, whose columns run straight up. Odd columns sit half a hex higher."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from rules.basics.geometry import Point, angle_from, nearest_whole

SIDE = 60
"""The degrees in one hex side. Headings count sides clockwise, from 0 for up."""
_COLUMN = math.sqrt(3) / 2
"""The gap between columns, where that between neighbours is 1."""


class Hex(NamedTuple):
    """In axial coordinates: so many steps at 2 o'clock, and so many at 12."""

    across: int
    up: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        return cls(column, row - column // 2)

    @classmethod
    def named(cls, name: str) -> "Hex | None":
        """`15, 10`, or `1510` as hex paper has it."""
        found = re.fullmatch(
            r"(-?[0-9]{1,4})[ ,]+(-?[0-9]{1,4})|([0-9]{2})([0-9]{2})", name.replace("−", "-")
        )
        return cls.at(*map(int, filter(None, found.groups()))) if found else None

    @staticmethod
    @lru_cache(maxsize=65536)
    def holding(point: Point) -> "Hex":
        column = math.floor(point.x / _COLUMN)
        either = (Hex(each, nearest_whole(point.y - each / 2)) for each in (column, column + 1))
        return min(either, key=lambda hex: math.dist(hex.point, point))

    @property
    def coordinates(self) -> tuple[int, int]:
        """Its column and its row."""
        return self.across, self.up + self.across // 2

    @property
    def point(self) -> Point:
        """Its centre."""
        return Point(self.across * _COLUMN, self.up + self.across / 2)

    def step(self, heading: int) -> "Hex":
        across, up = STEPS[heading % 6]
        return Hex(self.across + across, self.up + up)

    def seen_from(self, start: "Hex", heading: int) -> "Hex":
        """As if that were the hex 0, 0, and that heading were up."""
        across, up = self.across - start.across, self.up - start.up
        for _ in range(heading):
            across, up = -up, across + up
        return Hex(across, up)

    def range_to(self, other: "Hex") -> int:
        across, up = other.across - self.across, other.up - self.up
        return max(abs(across), abs(up), abs(across + up))

    def bearing(self, heading: int, other: "Hex") -> float:
        """From the nose of a unit that is here: −180 to 180, with starboard positive."""
        return _bearing(other.across - self.across, other.up - self.up, heading)

    def line_to(self, other: "Hex") -> list["Hex"]:
        """The hexes that the line between their centres passes through."""
        steps, (x, y), (to_x, to_y) = self.range_to(other) or 1, self.point, other.point
        shares = (step / steps for step in range(steps + 1))
        return [Hex.holding(Point(x + (to_x - x) * n, y + (to_y - y) * n)) for n in shares]


STEPS = (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)


@lru_cache(maxsize=65536)
def _bearing(across: int, up: int, heading: int) -> float:
    return round(angle_from(heading * SIDE, Point(0, 0).heading(Hex(across, up).point)), 3)
