"""`/place`, `/map` and `/encounter movement`."""

from collections.abc import Sequence

from rules.basics.geometry import CLOCK_POINT, Point, Position
from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.basics.typed import coordinate, distance
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import ClockPoint, Text, UnitName, UnitNames
from rules.engine.moves import Enquiry, Move
from rules.engine.muster import SPACING
from rules.engine.orders import HIDDEN, Manner
from rules.engine.scene import Scene
from rules.space.homing import leave_map, return_to_map
from rules.state.encounter import Encounter, Movement
from rules.state.unit import Unit

FASTEST = 1000


class Placed(Event):
    routine = True
    unit: Unit
    at: Position


class MovementSet(Event):
    movement: Movement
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


class PlaceUnits(Move[list[tuple[Unit, Position]]], verb="place", label="Place {unit} at {x}, {y}"):
    """GM: put units on the map.

    Facing and velocity stay as they were, unless they are given.
    """

    unit: UnitNames
    """Units or groups. A group lines up to starboard"""
    x: Text
    """MU to the right"""
    y: Text
    """MU up"""
    facing: ClockPoint | None = None
    """A clock point. 12 is up"""
    speed: Text | None = None
    """MU a turn, along its facing"""

    def plan(self, scene: Scene) -> list[tuple[Unit, Position]]:
        scene.require_gm("place units")
        start = Point(coordinate(self.x), coordinate(self.y))
        units = lookup.find_all(scene, self.unit, Unit)
        speed = None if self.speed is None else distance(self.speed)
        if (speed or 0) > FASTEST:
            raise Refusal(f"A speed is at most {FASTEST:,}.")
        return [(unit, self._spot(unit, start, n, speed)) for n, unit in enumerate(units)]

    def _spot(self, unit: Unit, start: Point, number: int, speed: float | None) -> Position:
        old = unit.position or Position(x=0, y=0)
        facing = self.facing or old.facing
        point = start.step(facing * CLOCK_POINT + 90, SPACING * number)
        if speed is None and self.facing is None:
            return old.model_copy(update=point._asdict())
        return Position.under_way(point, facing, old.speed if speed is None else speed)

    def resolve(self, scene: Scene, plan: list[tuple[Unit, Position]]) -> Sequence[Event]:
        for unit, position in plan:
            unit.position = position
            scene.encounter.flying.launch_points.pop(unit.id, None)
        return [Placed(unit, position) for unit, position in plan]


class SetMovement(Move[None], verb="encounter movement"):
    """GM: change how fighters move, or put the map away."""

    movement: Movement
    """With none, every unit leaves the map until it comes out again"""

    def plan(self, scene: Scene) -> None:
        scene.require_gm("choose the movement rules")

    def resolve(self, scene: Scene, _plan: None) -> Sequence[Event]:
        encounter = scene.encounter
        encounter.movement, encounter.flying.round, encounter.flying.impulse = self.movement, 1, 1
        if self.movement == "none":
            leave_map(encounter)
        else:
            return_to_map(encounter)
        places = [unit.position for unit in encounter.fighting(Unit) if not unit.hidden]
        return [MovementSet(self.movement, all_placed=bool(places) and all(places))]


class ShowMap(Enquiry, verb="map", manner=Manner(read_only=True, slow=True), extras=HIDDEN):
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
        if not any(unit.position for unit in view.units):
            raise Refusal(
                "Nothing is on the map. The GM uses /place, or starts a scenario with movement."
            )
        return [Mapped(view, scene.house, centre, radius)]
