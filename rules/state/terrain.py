"""Terrain in open space: circles that stop a line or lengthen it, and ways round them [house]."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from rules.basics.geometry import Coordinate, Point, length_of
from rules.basics.model import Frozen, Name

MOST_TERRAIN = 60
LARGEST = 100

TerrainKind = Literal["asteroid", "station", "debris", "marker"]

_CLEARANCE = 0.05
"""How far outside an edge a unit stops, so that rounding never leaves it inside."""
_CORNERS = 12
"""Of the ring that a way round an obstacle follows."""


class Terrain(Frozen):
    kind: TerrainKind
    name: Name | None = None
    at: tuple[Coordinate, Coordinate]
    radius: Annotated[float, Field(ge=0, le=LARGEST)] = 0

    @cached_property
    def centre(self) -> Point:
        return Point(*self.at)

    @property
    def is_solid(self) -> bool:
        return self.kind in ("asteroid", "station")

    @property
    def title(self) -> str:
        """For the middle of a sentence: `the asteroid`, or `Babylon 5`."""
        return self.name or f"the {self.kind}"

    def holds(self, point: Point) -> bool:
        return math.dist(self.at, point) < self.radius

    def crossing(self, start: Point, end: Point) -> tuple[float, float] | None:
        """How far along a line it is entered and left. A line that only touches it passes."""
        (x, y), dx, dy = self.at, end.x - start.x, end.y - start.y
        if not (length := math.hypot(dx, dy)):
            return None
        along = ((x - start.x) * dx + (y - start.y) * dy) / length
        aside = ((x - start.x) * dy - (y - start.y) * dx) / length
        if abs(aside) >= self.radius - 1e-6:
            return None
        half = math.sqrt(self.radius**2 - aside**2)
        enters, leaves = max(0.0, along - half), min(length, along + half)
        return (enters, leaves) if leaves - enters > 1e-6 else None


def first_obstacle(
    obstacles: Sequence[Terrain], start: Point, end: Point
) -> tuple[Terrain, float] | None:
    """With how far along the line it is. A unit that the GM has put inside one can come out."""
    first = None
    for each in obstacles:
        crossing = each.crossing(start, end)
        if crossing and not each.holds(start) and (first is None or crossing[0] < first[1]):
            first = each, crossing[0]
    return first


def cut_short(
    obstacles: Sequence[Terrain], path: Sequence[Point]
) -> tuple[Terrain, tuple[Point, ...]] | None:
    """The first obstacle that a path crosses, and the path as far as its edge."""
    for leg, (start, end) in enumerate(pairwise(path), 1):
        if met := first_obstacle(obstacles, start, end):
            return met[0], (
                *path[:leg],
                start.step(start.heading(end), max(0, met[1] - _CLEARANCE)),
            )
    return None


def route(obstacles: Sequence[Terrain], start: Point, goal: Point, tries: int = 3) -> list[Point]:
    """A way round any obstacles. Among many that overlap, it may cut through one."""
    met = first_obstacle(obstacles, start, goal) if tries else None
    if met is None or met[0].holds(goal):
        return [start, goal]
    ways = (_round(met[0], start, goal, sense) for sense in (1, -1))
    legs = pairwise(min(ways, key=length_of))
    return [start, *(point for leg in legs for point in route(obstacles, *leg, tries - 1)[1:])]


def _round(obstacle: Terrain, start: Point, goal: Point, sense: int) -> list[Point]:
    """By the corners of a ring about it, clockwise or the other way."""
    first, turn = obstacle.centre.heading(start), sense * 360 / _CORNERS
    radius = obstacle.radius / math.cos(math.pi / _CORNERS) + 0.5
    way = [start]
    for number in range(_CORNERS):
        corner = obstacle.centre.step(first + number * turn, radius)
        way = [*way, corner] if obstacle.crossing(start, corner) else [start, corner]
        if not obstacle.crossing(corner, goal):
            break
    return [*way, goal]
