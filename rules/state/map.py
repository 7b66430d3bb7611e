"""An encounter's map, which answers every question about space.

To add a kind of map, subclass `Map` and give it a place in `MAPS`. No game or renderer asks which
kind it has.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

from pydantic import Field

from rules.basics.geometry import Cell, Point, Position, Range, nearest_whole
from rules.basics.helms import Destination, Helm, SteeringGoal
from rules.basics.hexes import Hex
from rules.basics.model import Frozen, build
from rules.basics.refusal import count
from rules.state.deck import METRES, Deck
from rules.state.deck_text import usual_deck
from rules.state.firefight.characters import Character
from rules.state.freespace.ships import FreespaceUnit, HexCourse
from rules.state.terrain import MOST_TERRAIN, Terrain, cut_short, route
from rules.state.unit import Unit

U = TypeVar("U", bound=Unit)

SPACING = 3
"""The gap between units that start in a line."""
STAND_OFF = 1.5
"""How far from the fight the first unit of a side is put, in a picture's least widths."""


class Line(NamedTuple):
    """A line of the map's own, to be drawn beneath the units."""

    start: Point
    end: Point
    label: int
    """It is written at the start."""


class HexGrid(NamedTuple):
    """The hexes between two corners."""

    low: Hex
    high: Hex


Shape = Line | Terrain | Deck | HexGrid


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
    terrain: tuple[Terrain, ...] = ()
    deck: Deck | None = None
    carries: tuple[type[Unit], ...] = ()
    """If it is for only some kinds of unit, those. They move by their own game's rules."""
    narrowest: float = 16
    """The least width that a picture shows."""

    def with_layout(self, layout: "Layout") -> Self:
        return replace(self, terrain=layout.terrain)

    @cached_property
    def obstacles(self) -> list[Terrain]:
        return [each for each in self.terrain if each.is_solid]

    def sight(self, one: Unit, other: Unit | None) -> Range | None:
        """The range, the bearing and any obstacle from one unit to another, if both are on it."""
        if not (other and one.position and other.position):
            return None
        point = other.position.point
        length, obstacle = self.line(one.position.point, point)
        bearing = one.position.bearing(point)
        return Range(round(length, 6), "map", bearing, obstacle.title if obstacle else None)

    def line(self, start: Point, end: Point) -> tuple[float, Terrain | None]:
        """The range that a line of fire counts as, and any obstacle that it crosses.

        Whatever is inside debris counts double. A unit that is inside an obstacle is not hidden.
        """
        length, obstacle, thick = math.dist(start, end), None, list[tuple[float, float]]()
        for each in self.terrain:
            if not (crossing := each.crossing(start, end)):
                continue
            if not each.is_solid:
                thick.append(crossing)
            elif not (obstacle or each.holds(start) or each.holds(end)):
                obstacle = each
        counted = 0.0
        for enters, leaves in sorted(thick):
            length, counted = length + max(0, leaves - max(enters, counted)), max(counted, leaves)
        return length, obstacle

    def around(self, point: Point, reach: float) -> Self:
        """With only the terrain that is that near, which is quicker to ask about many lines."""
        near = (each for each in self.terrain if math.dist(point, each.at) <= reach + each.radius)
        return replace(self, terrain=tuple(near)) if self.terrain else self

    def collision(self, path: Sequence[Point]) -> tuple[Terrain, tuple[Point, ...]] | None:
        """The first obstacle that a path crosses, and the path as far as its edge."""
        return cut_short(self.obstacles, path)

    def route(self, start: Point, goal: Point) -> list[Point]:
        """A way that goes round any obstacles."""
        return route(self.obstacles, start, goal)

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
        """If it cannot be on this map, its place is only kept for when another comes out."""
        if position and self.moves_units and isinstance(unit, self.carries or Unit):
            unit.position, unit.parked = self._settle(unit, position), None
        else:
            unit.position, unit.parked = None, position

    def _settle(self, _unit: Unit, position: Position, /) -> Position:
        return position

    def point_at(self, x: float, y: float) -> Point:
        """From the coordinates that people type."""
        return Point(x, y)

    def coordinates(self, point: Point) -> Point:
        return point

    def as_typed(self, position: Position) -> Position:
        return position.but(**self.coordinates(position.point)._asdict())

    def moves(self, unit: Unit) -> bool:
        return self.moves_units and unit.position is not None

    def awaits(self, unit: Unit) -> bool:
        """Whether it must be given a place before it can act."""
        is_unplaced = self.moves_units and not (unit.position or unit.out)
        return is_unplaced and (
            isinstance(unit, self.carries) if self.carries else bool(unit.helm(self.by_vectors))
        )

    def spot_for(self, placed: Sequence[tuple[Unit, Position]], unit: Unit) -> Position:
        """For a newcomer: beside the last of its side, or else facing the fight from a distance."""
        if last := _last_of_its_side(placed, unit):
            return Position.under_way(last.point.step(last.heading + 90, SPACING), last.facing, 0)
        if not placed:
            return Position(x=0, y=0)
        top = max((place for _, place in placed), key=lambda place: round(place.y))
        return Position(x=top.x, y=top.y + STAND_OFF * self.narrowest, facing=6)

    @property
    def places(self) -> dict[str, Point]:
        """Those that have names."""
        return {}

    def point_named(self, name: str) -> Point | None:
        return self.places.get(name)

    def name_of(self, point: Point) -> str:  # noqa: ARG002
        """Empty if it goes by its coordinates."""
        return ""

    def measure(self, length: float) -> str:
        return f"{length:g} MU"

    def helm(self, unit: Unit) -> Helm:
        helm = unit.helm(self.by_vectors)
        assert helm is not None, "only a unit that moves is asked how"
        return helm

    def destinations(self, unit: Unit, goal: SteeringGoal | None = None) -> Iterator[Destination]:
        """Its legal moves, with their paths and costs.

        None crosses an obstacle, unless a ship is going too fast to avoid one.
        """
        if (start := unit.position) is None:
            return iter(())
        helm = self.helm(unit)
        moves = helm.destinations(start, goal)
        near = self.around(start.point, helm.budget + start.speed)
        if not near.obstacles:
            return moves
        every = [*moves]
        return iter([move for move in every if not near.collision(move.path)] or every)

    @property
    def extent(self) -> tuple[Point, ...]:
        """The corners of a map that has edges, all of which a picture shows."""
        return ()

    def shapes(self, low: Point, high: Point, spacing: int, /) -> Iterator[Shape]:
        """What to draw between those two corners: a square grid, and then the terrain."""
        for x in range(math.ceil(low.x / spacing) * spacing, math.floor(high.x) + 1, spacing):
            yield Line(Point(x, low.y), Point(x, high.y), x)
        for y in range(math.ceil(low.y / spacing) * spacing, math.floor(high.y) + 1, spacing):
            yield Line(Point(low.x, y), Point(high.x, y), y)
        yield from sorted(self.terrain, key=lambda each: each.kind != "debris")


@dataclass(frozen=True)
class OpenSpace(Map):
    """A flat plane, on which each unit moves by its own helm."""

    moves_units: bool = True


@dataclass(frozen=True)
class DeckPlan(Map):
    """A few named places, for people on foot. Its unit of length is one step."""

    moves_units: bool = True
    deck: Deck = field(default_factory=usual_deck)
    carries: tuple[type[Unit], ...] = (Character,)

    def with_layout(self, layout: "Layout") -> Self:
        return replace(self, deck=layout.deck or self.deck)

    def sight(self, one: Unit, other: Unit | None) -> Range | None:
        if not (other and one.position and other.position):
            return None
        here, there = (self.deck.nearest(each.point) for each in (one.position, other.position))
        return Range(here.steps_to(there), "map", None, self.deck.obstacle(here, there))

    def distance(self, one: Unit, other: Unit) -> float:
        here, there = one.position, other.position
        return abs(here.x - there.x) + abs(here.y - there.y) if here and there else math.inf

    def _settle(self, unit: Unit, position: Position, /) -> Position:
        """Whoever is put in a place has its best cover."""
        cell = self.deck.nearest(position.point)
        if isinstance(unit, Character):
            unit.cover = self.deck[cell].cover
        return Position.at(cell.point)

    def spot_for(self, placed: Sequence[tuple[Unit, Position]], unit: Unit) -> Position:
        """With the last of their side, or else as far from everyone as an open place can be."""
        if last := _last_of_its_side(placed, unit):
            return last
        deck, taken = self.deck, [self.deck.nearest(place.point) for _, place in placed]

        def remoteness(cell: Cell) -> tuple[bool, int]:
            return not deck[cell].is_shut, min(map(cell.steps_to, taken), default=0)

        return Position.at(max(deck.places, key=remoteness).point)

    @property
    def places(self) -> dict[str, Point]:
        return {place.name: cell.point for cell, place in self.deck.places.items()}

    def name_of(self, point: Point) -> str:
        return self.deck[self.deck.nearest(point)].name

    def measure(self, length: float) -> str:
        return f"{length * METRES:g} m"

    @property
    def extent(self) -> tuple[Point, ...]:
        xs, ys = zip(*self.places.values(), strict=True)
        return Point(min(xs) - 0.5, min(ys) - 0.5), Point(max(xs) + 0.5, max(ys) + 0.5)

    def shapes(self, _low: Point, _high: Point, _spacing: int, /) -> Iterator[Deck]:
        yield self.deck


@dataclass(frozen=True)
class HexMap(Map):
    """For Freespace. Its unit of length is one hex, and people type a column and a row."""

    moves_units: bool = True
    carries: tuple[type[Unit], ...] = (FreespaceUnit,)
    narrowest: float = 8

    def with_layout(self, layout: "Layout") -> Self:
        placed = (t.but(at=self.point_at(*t.at)) for t in layout.terrain)
        return replace(self, terrain=tuple(placed))

    def sight(self, one: Unit, other: Unit | None) -> Range | None:
        """Debris lengthens a range as it does in open space."""
        seen = super().sight(one, other)
        if not (seen and other):
            return None
        thickness = seen.length - Map.distance(self, one, other)
        return seen._replace(length=self.distance(one, other) + nearest_whole(thickness))

    def distance(self, one: Unit, other: Unit) -> float:
        here, there = one.position, other.position
        if not (here and there):
            return math.inf
        return Hex.holding(here.point).range_to(Hex.holding(there.point))

    def _settle(self, unit: Unit, position: Position, /) -> Position:
        """In the middle of a hex, heading through one of its sides at a whole speed."""
        if isinstance(unit, FreespaceUnit):
            unit.course = unit.course or HexCourse().but(came_from=None)
        facing = position.facing + position.facing % 2
        return Position.under_way(
            Hex.holding(position.point).point, facing, nearest_whole(position.speed)
        )

    def point_at(self, x: float, y: float) -> Point:
        return Hex.at(nearest_whole(x), nearest_whole(y)).point

    def point_named(self, name: str) -> Point | None:
        found = Hex.named(name)
        return found.point if found else None

    def coordinates(self, point: Point) -> Point:
        return Point(*Hex.holding(point).coordinates)

    def measure(self, length: float) -> str:
        return count(round(length), "hex", "hexes")

    def shapes(self, low: Point, high: Point, _spacing: int, /) -> Iterator[Shape]:
        yield HexGrid(Hex.holding(low), Hex.holding(high))
        yield from sorted(self.terrain, key=lambda each: each.kind != "debris")


def _last_of_its_side(placed: Sequence[tuple[Unit, Position]], unit: Unit) -> Position | None:
    friends = (
        place for other, place in reversed(placed) if other.side == unit.side and not other.out
    )
    return next(friends, None)


Movement = Literal["none", "impulse", "vector", "deck", "hex"]
"""How users choose a map, and how an encounter stores that choice."""
NO_MAP = Map()
MAPS: dict[Movement, Map] = {
    "none": NO_MAP,
    "impulse": OpenSpace("impulse movement", by_impulses=True),
    "vector": OpenSpace("vector movement", by_vectors=True),
    "deck": DeckPlan("a deck plan"),
    "hex": HexMap("a hex map"),
}


class Layout(Frozen):
    """What the GM has laid out on the map, apart from the units."""

    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MOST_TERRAIN)] = ()
    deck: Deck | None = None

    def but(self, **changes: object) -> Self:
        """It is built anew, so that it is checked and keeps no cached map."""
        return build(
            type(self), {name: getattr(self, name) for name in Layout.model_fields} | changes
        )

    @cached_property
    def maps(self) -> dict[Movement, Map]:
        """Each kind of map, with this on it."""
        if not (self.terrain or self.deck):
            return MAPS
        return {kind: map.with_layout(self) for kind, map in MAPS.items()}

    @property
    def by_name(self) -> dict[str, Terrain]:
        return {t.name or f"{t.kind} at {t.at[0]:g} {t.at[1]:g}": t for t in self.terrain}
