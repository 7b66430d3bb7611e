"""The flat map. Angles are degrees clockwise from +y, which is 12 o'clock."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.basics.model import Frozen, build

CLOCK_POINT = 30
# Sines leave crumbs, and a target exactly on an arc's edge or a range band's must not flicker.
_PLACES = 6

Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
Facing = Literal["fore", "aft", "port", "starboard"]
"""The side of a unit that another sees."""
FASTEST = 1000


class Point(NamedTuple):
    x: float
    y: float

    def step(self, heading: float, length: float) -> "Point":
        angle = math.radians(heading)
        return Point(self.x + length * math.sin(angle), self.y + length * math.cos(angle))

    def distance(self, other: "Point") -> float:
        return round(math.dist(self, other), _PLACES)

    def heading(self, other: "Point") -> float:
        return math.degrees(math.atan2(other.x - self.x, other.y - self.y)) % 360


class Cell(NamedTuple):
    """A place on a deck plan."""

    column: int
    row: int

    @property
    def point(self) -> Point:
        """On the map, where the first row is at the top."""
        return Point(self.column, -self.row)

    def steps_to(self, other: "Cell") -> int:
        return abs(self.column - other.column) + abs(self.row - other.row)


class Position(Frozen):
    """Where a unit is, the clock point that it faces, and its velocity."""

    x: Coordinate
    y: Coordinate
    facing: Annotated[int, Field(ge=1, le=12)] = 12
    vx: Coordinate = 0
    vy: Coordinate = 0

    @classmethod
    def at(cls, point: Point) -> "Position":
        return cls(x=point.x, y=point.y)

    @classmethod
    def under_way(cls, point: Point, facing: int, speed: float) -> "Position":
        vx, vy = Point(0, 0).step(facing * CLOCK_POINT, speed)
        return build(cls, {"x": point.x, "y": point.y, "facing": facing, "vx": vx, "vy": vy})

    @property
    def point(self) -> Point:
        return Point(self.x, self.y)

    @property
    def heading(self) -> int:
        return self.facing * CLOCK_POINT % 360

    @property
    def speed(self) -> float:
        return round(math.hypot(self.vx, self.vy), _PLACES)

    @property
    def drifted(self) -> Point:
        """Where its velocity takes it in one turn."""
        return Point(self.x + self.vx, self.y + self.vy)

    def bearing(self, other: Point) -> float:
        """The angle from the nose to a point: −180 to 180, with starboard positive."""
        here = self.point
        if here.distance(other) == 0:
            return 0
        return round(angle_from(self.heading, here.heading(other)), _PLACES)

    def faces(self, other: Point, arc: float) -> bool:
        """Whether a point is in a forward arc of that width. Its edges count."""
        return abs(self.bearing(other)) <= arc / 2


class Range(NamedTuple):
    length: float
    source: Literal["typed", "map", "remembered", "assumed"]
    bearing: float | None = None
    """From the firer's nose, starboard positive. Only the map gives one, and so limits arcs."""

    obstacle: str | None = None
    """What is in the way: `the asteroid`."""

    def within(self, arc: float) -> bool:
        """Whether the target is in sight in that arc."""
        return not self.obstacle and (self.bearing is None or abs(self.bearing) <= arc / 2)


def angle_from(heading: float, to: float) -> float:
    """The shortest turn from one heading to another: −180 to 180, with starboard positive."""
    return (to - heading + 180) % 360 - 180


def turned(facing: int, points: int) -> int:
    """The clock point after a turn to starboard, or to port if negative."""
    return (facing + points - 1) % 12 + 1


def nearest_clock_point(heading: float) -> int:
    return turned(12, nearest_whole(heading / CLOCK_POINT))


def nearest_whole(length: float) -> int:
    """Round with halves up."""
    return math.floor(length + 0.5)


def closest_approach(path: Sequence[Point], point: Point) -> float:
    """How near a path of straight legs comes to a point."""
    legs = list(pairwise(path)) or [(path[0], path[0])]
    return min(_nearest_on_leg(start, end, point).distance(point) for start, end in legs)


def _nearest_on_leg(start: Point, end: Point, point: Point) -> Point:
    dx, dy = end.x - start.x, end.y - start.y
    along = ((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy or 1)
    along = max(0.0, min(1.0, along))
    return Point(start.x + along * dx, start.y + along * dy)


def length_of(path: Sequence[Point]) -> float:
    return sum(start.distance(end) for start, end in pairwise(path))


def part_of(path: Sequence[Point], length: float) -> list[Point]:
    """The first so many MU of a path."""
    way = [path[0]]
    for start, end in pairwise(path):
        if (leg := start.distance(end)) >= length:
            return [*way, start.step(start.heading(end), length)]
        way, length = [*way, end], length - leg
    return way
