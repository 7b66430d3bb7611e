"""`/place`, `/map` and `/encounter movement`, and finding a newcomer a spot."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated

from rules.basics.geometry import CLOCK_POINT, FASTEST, Point, Position
from rules.basics.house import House
from rules.basics.names import choose
from rules.basics.refusal import Incomplete, Refusal
from rules.basics.typed import coordinate, distance
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import ClockPoint, Text, UnitName, UnitNames
from rules.engine.moves import Move, Offers, ReadOnlyMove
from rules.engine.orders import HIDDEN, CommandFlags
from rules.engine.phases import Go, Phase, Task
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest
from rules.map.momentum import bound_for
from rules.state.encounter import Encounter
from rules.state.fleet.ships import Ship
from rules.state.map import SPACING, Map, Movement
from rules.state.missiles import MISSILES, Salvo
from rules.state.traces import Traces
from rules.state.unit import Unit


def to_go(salvo: Salvo, target: Ship | None) -> float | None:
    """How much nearer it must come before it can attack, if that is known."""
    if target and target.out:
        return None
    if salvo.position and target and target.position:
        ends = target.position.point, bound_for(target, target.position)
        return max(0, min(map(salvo.position.point.distance, ends)) - MISSILES.attack_range)
    if salvo.gap is None or target is None or target.id != salvo.target:
        return None
    return max(0, salvo.gap - salvo.flown - MISSILES.attack_range)


def leave_map(encounter: Encounter) -> None:
    """Park every unit. A salvo instead keeps the distance that it has yet to fly."""
    for salvo in encounter.all(Salvo):
        if salvo.position and (left := to_go(salvo, encounter.get(salvo.target, Ship))) is not None:
            salvo.gap = salvo.flown + left + MISSILES.attack_range
    for unit in encounter.units:
        if unit.position and not isinstance(unit, Salvo):
            unit.parked = unit.position
        unit.position = None
    for salvo in encounter.all(Salvo):
        salvo.leg = salvo.waypoint = None
    encounter.personal.leave_the_plan()
    encounter.traces = Traces()


def return_to_map(encounter: Encounter) -> None:
    for unit in encounter.units:
        if unit.position is None:
            encounter.map.put(unit, unit.parked)


class Placed(Event):
    routine = True
    unit: Unit
    at: Position
    place: str = ""
    """Its name, if it has one."""


class MapSet(Event):
    map: Map
    all_placed: bool


class Mapped(Event):
    view: Encounter
    house: House
    seat: Unit | None = None
    """The unit whose own map it is."""
    radius: float | None = None
    """How far around the seat to show. By default, as far as its nearest enemies."""


def position_of(unit: Unit) -> Position:
    if unit.position is None:
        raise Refusal(f"{unit.name} is not on the map. The GM puts it there with /place.")
    return unit.position


PlaceName = Annotated[str, Suggest(lambda scene, _: scene.encounter.map.places, whole=True)]


class PlaceUnits(Move[list[tuple[Unit, Position]]], verb="place"):
    """GM: put units on the map.

    Facing and velocity stay as they were, unless they are given.
    """

    unit: UnitNames
    """Units or groups. A group lines up to starboard"""
    x: Text | None = None
    """MU to the right, or a column of hexes"""
    y: Text | None = None
    """MU up, or a row of hexes"""
    facing: ClockPoint | None = None
    """A clock point. 12 is up"""
    speed: Text | None = None
    """MU a turn, along its facing"""
    at: PlaceName | None = None
    """A place on the deck plan, in place of x and y"""

    def plan(self, scene: Scene) -> list[tuple[Unit, Position]]:
        scene.require_gm("place units")
        units = lookup.find_all(scene, self.unit, Unit)
        map = scene.encounter.map
        if stray := next((u for u in units if not isinstance(u, map.carries or Unit)), None):
            raise Refusal(f"{stray.name} is a {stray.noun}, which cannot go on {map.title}.")
        if map.places:
            return self._by_name(units, map.places)
        self.refuse_unused("at", because="Only a deck plan has named places.")
        if self.x is None or self.y is None:
            raise Incomplete("Add x and y, to say where.", "x y")
        start = map.point_at(coordinate(self.x), coordinate(self.y))
        speed = None if self.speed is None else distance(self.speed)
        if (speed or 0) > FASTEST:
            raise Refusal(f"A speed is at most {FASTEST:,}.")
        spots = [(unit, self._spot(unit, start, n, speed)) for n, unit in enumerate(units)]
        for (unit, spot), obstacle in product(spots, map.obstacles):
            if obstacle.holds(spot.point):
                raise Refusal(f"{unit.name} would be inside {obstacle.title}. Choose another spot.")
        return spots

    def _by_name(self, units: list[Unit], places: dict[str, Point]) -> list[tuple[Unit, Position]]:
        self.refuse_unused("x", "y", "facing", "speed", because="A deck plan has named places.")
        if self.at is None:
            raise Incomplete("Name a place, in the at option.", "at")
        return [(unit, Position.at(choose(self.at, places, "place"))) for unit in units]

    def _spot(self, unit: Unit, start: Point, number: int, speed: float | None) -> Position:
        old = unit.position or Position(x=0, y=0)
        facing = self.facing or old.facing
        point = start.step(facing * CLOCK_POINT + 90, SPACING * number)
        if speed is None and self.facing is None:
            return old.but(**point._asdict())
        return Position.under_way(point, facing, old.speed if speed is None else speed)

    def resolve(self, scene: Scene, plan: list[tuple[Unit, Position]]) -> Sequence[Event]:
        map = scene.encounter.map
        for unit, position in plan:
            unit.position = position
            if map.moves_units:
                map.put(unit, position)
            scene.encounter.flying.launch_points.pop(unit.id, None)
        return [Placed(u, map.as_typed(position_of(u)), map.name_of(at.point)) for u, at in plan]


class SetMovement(Move[None], verb="encounter movement"):
    """GM: change the kind of map, or put the map away."""

    movement: Movement
    """With none, every unit leaves the map until it comes out again"""

    def plan(self, scene: Scene) -> None:
        scene.require_gm("choose the movement rules")

    def resolve(self, scene: Scene, _plan: None) -> Sequence[Event]:
        encounter = scene.encounter
        old = encounter.map
        encounter.movement, encounter.flying.round, encounter.flying.impulse = self.movement, 1, 1
        if type(old) is not type(encounter.map) and (old.moves_units or encounter.map.carries):
            leave_map(encounter)
        (return_to_map if encounter.map.moves_units else leave_map)(encounter)
        places = [unit.position for unit in encounter.fighting(Unit) if not unit.hidden]
        return [MapSet(encounter.map, all_placed=bool(places) and all(places))]


class ShowMap(ReadOnlyMove, verb="map", flags=CommandFlags(read_only=True), extras=HIDDEN):
    """Draw the tactical map.

    Only a GM's private map has the hidden units, which would otherwise show in its framing.
    """

    around: UnitName | None = None
    """Draw this unit's own map, with its arcs, range bands and drift"""
    radius: Text | None = None
    """How far around it, in MU. By default, to its nearest enemies"""
    hidden: bool = False
    """GM: show it privately, with the hidden units"""

    def plan(self, scene: Scene) -> Sequence[Event]:
        scene.require_encounter()
        centre = lookup.find(scene, self.around, Unit) if self.around else None
        if centre:
            position_of(centre)
        else:
            self.refuse_unused("radius", because="Only a map with the around option has a radius.")
        radius = distance(self.radius) if self.radius else None
        if radius is not None and radius < 1:
            raise Refusal("A radius is at least 1.")
        view = scene.encounter.view(gm=scene.gm and (self.hidden or bool(centre and centre.hidden)))
        if not (view.map.extent or any(unit.position for unit in view.units)):
            raise Refusal(
                "Nothing is on the map. The GM uses /place, or starts a scenario with movement."
            )
        return [Mapped(view, scene.house, centre, radius)]


def phases(scene: Scene) -> Iterator[Phase]:
    flown = scene.encounter.intentions.is_on_autopilot
    if unplaced := _unplaced(scene.encounter):
        goes = [Go(unit, PLACE, unasked=flown(unit.side), for_the_gm=True) for unit in unplaced]
        yield Phase("arrivals", goes, ordered=False)


def _unplaced(encounter: Encounter) -> list[Unit]:
    return [*filter(encounter.map.awaits, encounter.units)] if encounter.map.moves_units else []


def _spots(scene: Scene, go: Go) -> Offers:
    """Its spot supposes that those who are listed before it take theirs."""
    map = scene.encounter.map
    placed: list[tuple[Unit, Position]]
    placed = [(unit, unit.position) for unit in scene.encounter.units if unit.position]
    for unit in _unplaced(scene.encounter):
        placed.append((unit, map.spot_for(placed, unit)))
        if unit is go.unit:
            break
    spot = map.as_typed(placed[-1][1])
    where = {"x": f"{spot.x:.0f}", "y": f"{spot.y:.0f}", "facing": spot.facing}
    where = {"at": name} if (name := map.name_of(spot.point)) else where
    return PlaceUnits.offer_of(scene.for_a_ruling(), go.unit, unit=go.unit.name, **where)


PLACE = Task("be placed", _spots)
