"""What the hex map says of two units: arcs, the side that is struck, and a bomb's line."""

from typing import NamedTuple

from rules.basics.geometry import Facing
from rules.basics.hexes import Hex
from rules.games.freespace.numbers import FREESPACE
from rules.state.freespace.flights import Ballistic, Flight
from rules.state.freespace.ships import FreespaceUnit
from rules.state.unit import Unit


class Stance(NamedTuple):
    """How a unit stands on the hex map, or would after a move."""

    hex: Hex
    heading: int
    came_from: Hex | None

    def _seen_from(self, other: "Stance") -> Hex | None:
        """In the same hex, a shot comes from the hex that the firer has just left [house]."""
        return self.came_from if self.hex == other.hex else self.hex

    def faces(self, other: "Stance") -> bool:
        start = self._seen_from(other)
        return start is None or abs(start.bearing(self.heading, other.hex)) <= FREESPACE.arc

    def strikes(self, other: "Stance") -> Facing:
        start = self._seen_from(other)
        bearing = other.hex.bearing(other.heading, start) if start else 0
        if FREESPACE.arc < abs(bearing) < 180 - FREESPACE.arc:
            return "starboard" if bearing > 0 else "port"
        return "fore" if abs(bearing) <= FREESPACE.arc else "aft"


def stance_of(unit: Unit) -> Stance | None:
    if not (isinstance(unit, FreespaceUnit) and unit.position and unit.course):
        return None
    heading = unit.position.facing // 2 % 6
    return Stance(Hex.holding(unit.position.point), heading, unit.course.came_from)


def in_arc(flight: Flight, target: Unit) -> bool:
    """Off the map, every target is in arc until the flight's player says otherwise [house]."""
    own, other = stance_of(flight), stance_of(target)
    return own.faces(other) if own and other else target.id not in flight.out_of_arc


def facing_of(unit: FreespaceUnit, other: FreespaceUnit, typed: Facing | None = None) -> Facing:
    """The side of the other that a unit sees."""
    own, seen = stance_of(unit), stance_of(other)
    return typed or (own.strikes(seen) if own and seen else unit.facings.get(other.id, "fore"))


def guarded_hexes(ballistic: Ballistic, target: Unit) -> list[Hex]:
    """Where it can be intercepted: a bomb's line, or a missile's target. Empty off the map."""
    if (there := stance_of(target)) is None:
        return []
    origin = ballistic.origin if ballistic.missile.slow else None
    return origin.line_to(there.hex) if origin else [there.hex]


def hexes_from(unit: Unit, ballistic: Ballistic, target: Unit) -> int | None:
    """How far a defender is from where it could meet a missile, if the map says."""
    here, line = stance_of(unit), guarded_hexes(ballistic, target)
    return min(map(here.hex.range_to, line)) if here and line else None
