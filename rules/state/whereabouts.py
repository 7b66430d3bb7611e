"""Where a unit is by its nearest enemy, so that a place can be told in words."""

from dataclasses import dataclass
from functools import partial

from rules.state.encounter import Encounter
from rules.state.unit import Unit


@dataclass(frozen=True)
class Whereabouts:
    enemy: Unit
    range: float
    bearing: float
    """Of the unit, from the enemy's nose."""


def whereabouts(encounter: Encounter, unit: Unit) -> Whereabouts | None:
    """None if it is not on the map, or no enemy that players can see is."""
    hostile = encounter.enemies_of(unit.side)
    seen = (u for u in encounter.units if u.side in hostile and not (u.hidden or u.ammunition))
    enemies = (other for other in seen if other.position and not other.out)
    enemy = min(enemies, key=partial(encounter.map.distance, unit), default=None)
    sight = enemy and encounter.map.sight(enemy, unit)
    return Whereabouts(enemy, sight.length, sight.bearing or 0) if enemy and sight else None
