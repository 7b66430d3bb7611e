"""Where a unit is by its nearest enemy, so that a place can be told in words."""

from dataclasses import dataclass
from functools import partial

from rules.state.encounter import Encounter
from rules.state.unit import Unit

_ALWAYS_ENGAGED = 40
_SIDES = "in front of", "to starboard of", "behind", "to port of"


@dataclass(frozen=True)
class Whereabouts:
    enemy: Unit
    range: float
    bearing: float
    """Of the unit, from the enemy's nose."""
    measured: str
    """The range, in the map's own words: `6 MU`."""

    @property
    def side(self) -> str:
        return side_of(self.bearing)


def side_of(bearing: float) -> str:
    """Where something is, by its bearing from a unit's nose: `behind`."""
    return _SIDES[round(bearing / 90) % 4]


def whereabouts(encounter: Encounter, unit: Unit) -> Whereabouts | None:
    """None on a deck plan, or unless it and an enemy that players can see are on the map."""
    hostile = encounter.enemies_of(unit.side)
    seen = (u for u in encounter.units if u.side in hostile and not (u.hidden or u.ammunition))
    enemies = (other for other in seen if other.position and not other.out)
    enemy = min(enemies, key=partial(encounter.map.distance, unit), default=None)
    if not (enemy and (sight := encounter.map.sight(enemy, unit))) or sight.bearing is None:
        return None
    range = encounter.map.distance(enemy, unit)
    return Whereabouts(
        enemy, range, sight.bearing, encounter.map.measure(round(range, 1 if range < 10 else 0))
    )


def engaged(encounter: Encounter) -> list[Unit]:
    """Those in the fight, but for any that are much farther from an enemy than the foremost are."""
    units = [unit for unit in encounter.fighting(Unit) if unit.position]
    gaps = [where.range if (where := whereabouts(encounter, unit)) else 0 for unit in units]
    most = max(_ALWAYS_ENGAGED, 2 * min(gaps, default=0))
    return [unit for unit, gap in zip(units, gaps, strict=True) if gap <= most]
