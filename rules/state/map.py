"""An encounter's map, which answers every question about space.

To add a kind of map, subclass `Map` and give it a place in `MAPS`. No game or renderer asks which
kind it has.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from rules.basics.geometry import Point, Position, Range
from rules.basics.helms import Destination, Helm, SteeringGoal
from rules.state.unit import Unit

U = TypeVar("U", bound=Unit)


class Line(NamedTuple):
    """A line of the map's own, to be drawn beneath the units."""

    start: Point
    end: Point
    label: int
    """It is written at the start."""


@dataclass(frozen=True)
class Map:
    """By itself this is no map at all: nothing moves, and ranges are assumed, typed or remembered.

    A GM can still put units on it by hand, and it then measures between those.
    """

    title: str = ""
    """For the board: `vector movement`."""
    moves_units: bool = False
    """Whether units move on it, and so must all be given a place."""
    by_impulses: bool = False
    """Whether a fighter makes five short moves a turn."""
    by_vectors: bool = False
    """Whether a fighter makes one, and keeps its velocity."""

    def sight(self, one: Unit, other: Unit | None) -> Range | None:
        """The range and the bearing from one unit to another, if both are on the map."""
        if not (other and one.position and other.position):
            return None
        point = other.position.point
        return Range(one.position.point.distance(point), "map", one.position.bearing(point))

    def distance(self, one: Unit, other: Unit) -> float:
        """Quicker than `sight`, for sorting and sifting. It is infinite off the map."""
        here, there = one.position, other.position
        return math.hypot(here.x - there.x, here.y - there.y) if here and there else math.inf

    def within(self, where: Position | None, radius: float, units: Iterable[U]) -> Iterator[U]:
        """Those that are no farther off. Units that are off the map reach only each other."""
        if where is None:
            return (unit for unit in units if unit.position is None)
        x, y = where.x, where.y
        return (u for u in units if (at := u.position) and math.hypot(x - at.x, y - at.y) <= radius)

    def put(self, unit: Unit, position: Position | None) -> None:
        """Where nothing moves, its place is only kept for when a map comes out."""
        unit.position, unit.parked = (position, None) if self.moves_units else (None, position)

    def moves(self, unit: Unit) -> bool:
        return self.moves_units and unit.position is not None

    def awaits(self, unit: Unit) -> bool:
        """Whether it must be given a place before it can act."""
        is_unplaced = self.moves_units and not (unit.position or unit.out)
        return is_unplaced and unit.helm(self.by_vectors) is not None

    def helm(self, unit: Unit) -> Helm:
        helm = unit.helm(self.by_vectors)
        assert helm is not None, "only a unit that moves is asked how"
        return helm

    def destinations(self, unit: Unit, goal: SteeringGoal | None = None) -> Iterator[Destination]:
        """Its legal moves, with their paths and costs."""
        return self.helm(unit).destinations(unit.position, goal) if unit.position else iter(())

    def shapes(self, low: Point, high: Point, spacing: int) -> Iterator[Line]:
        """What to draw between those two corners: a square grid."""
        for x in range(math.ceil(low.x / spacing) * spacing, math.floor(high.x) + 1, spacing):
            yield Line(Point(x, low.y), Point(x, high.y), x)
        for y in range(math.ceil(low.y / spacing) * spacing, math.floor(high.y) + 1, spacing):
            yield Line(Point(low.x, y), Point(high.x, y), y)


@dataclass(frozen=True)
class OpenSpace(Map):
    """A flat plane, on which each unit moves by its own helm."""

    moves_units: bool = True


Movement = Literal["none", "impulse", "vector"]
"""How users choose a map, and how an encounter stores that choice."""
NO_MAP = Map()
MAPS: dict[Movement, Map] = {
    "none": NO_MAP,
    "impulse": OpenSpace("impulse movement", by_impulses=True),
    "vector": OpenSpace("vector movement", by_vectors=True),
}
