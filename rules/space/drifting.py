"""The movement that needs no order."""

from collections.abc import Sequence

from rules.basics.geometry import Position
from rules.engine.events import Event, Moved
from rules.engine.scene import Scene
from rules.space.momentum import has_momentum, under_full_thrust
from rules.state.ship import Ship


def drift(scene: Scene) -> Sequence[Event]:
    """At the turn's start, everything under the vector rules moves by its velocity."""
    encounter, events = scene.encounter, []
    for unit in encounter.units if encounter.movement != "none" else ():
        if (start := unit.position) is None or unit.unable:
            continue
        if isinstance(unit, Ship) and unit.sheet.launchers:
            encounter.flying.launch_points[unit.id] = (*start.drifted,)
        if start.speed and has_momentum(unit, encounter.movement) and not under_full_thrust(unit):
            unit.position = Position(**start.model_dump() | start.drifted._asdict())
            events.append(Moved(unit, (start.point, start.drifted), unit.position))
    return events
