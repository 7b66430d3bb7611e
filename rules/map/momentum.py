"""Which units their velocity carries along, and the movement that needs no order."""

from collections.abc import Sequence

from rules.basics.geometry import Point, Position
from rules.engine.events import Event, Moved
from rules.engine.scene import Scene
from rules.map.terrain import travel
from rules.state.fighters import Fighter
from rules.state.fleet.ships import Ship
from rules.state.map import Map
from rules.state.unit import MOVED, Unit


def has_momentum(unit: Unit, map: Map) -> bool:
    """Whether its velocity means anything."""
    return isinstance(unit, Ship) or (isinstance(unit, Fighter) and map.by_vectors)


def under_full_thrust(unit: Unit) -> bool:
    return isinstance(unit, Ship) and unit.sheet.helm == "full-thrust"


def coasts(unit: Unit) -> bool:
    """Whether it is a Full Thrust ship that has yet to make this turn's move."""
    return under_full_thrust(unit) and MOVED not in unit.used and not unit.unable


def bound_for(unit: Unit, place: Position) -> Point:
    """Where it will end this turn if it gets no orders."""
    return place.drifted if coasts(unit) else place.point


def drift(scene: Scene, units: Sequence[Unit] | None = None) -> Sequence[Event]:
    """At the turn's start, everything under the vector rules moves by its velocity."""
    encounter, events = scene.encounter, list[Event]()
    for unit in (units or encounter.units) if encounter.map.moves_units else ():
        if (start := unit.position) is None or unit.unable:
            continue
        if isinstance(unit, Ship) and unit.sheet.launchers:
            encounter.flying.launch_points[unit.id] = (*start.drifted,)
        if start.speed and has_momentum(unit, encounter.map) and not under_full_thrust(unit):
            end = Position(**start.model_dump() | start.drifted._asdict())
            path, crash = travel(scene, unit, (start.point, start.drifted), end)
            events += [Moved(unit, path, unit.position or end), *crash]
    return events
