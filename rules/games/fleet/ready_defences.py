"""Which of a ship's anti-fighter weapons can still fire whole, at a group or a railgun's shot."""

from typing import NamedTuple

from rules.engine.phases import Habit, has_passed
from rules.engine.scene import Scene
from rules.map.momentum import under_full_thrust
from rules.state.fleet.ships import SHOTS_PER_WEAPON, Ship

DEFENDED = "defended"
POINT_DEFENCE = Habit(
    "point defence",
    {"evenly": "spread evenly", "strongest": "all at the strongest", "hold": "hold fire"},
    lambda unit: (
        isinstance(unit, Ship) and under_full_thrust(unit) and unit.sheet.pdaf + unit.sheet.adaf
    ),
)


class Defences(NamedTuple):
    pdaf: int
    adaf: int

    @property
    def total(self) -> int:
        return self.pdaf + self.adaf

    def first(self, most: int) -> "Defences":
        """No more than that many. PDAF go first, since ADAF have other uses."""
        pdaf = min(self.pdaf, most)
        return Defences(pdaf, min(self.adaf, most - pdaf))

    def spend(self, scene: Scene, ship: Ship) -> None:
        for name, fired in (("PDAF", self.pdaf), ("ADAF", self.adaf)):
            if fired:
                scene.use(ship, name, fired)


def unfired(ship: Ship) -> Defences:
    """Those that work and have not fired whole. Single shots may have drawn on any of them."""
    return Defences(*(max(0, ship.working(n) - ship.used.get(n, 0)) for n in ("PDAF", "ADAF")))


def whole_weapons_left(ship: Ship) -> int:
    """A weapon that fires whole needs a full turn's single shots left [house]."""
    return ship.anti_fighter_shots // SHOTS_PER_WEAPON


def adaf_left(ship: Ship) -> int:
    """Those that can still fire whole, and so guard another ship."""
    return min(unfired(ship).adaf, whole_weapons_left(ship))


def may_defend(ship: Ship) -> bool:
    """It has weapons left, and has neither shared them out nor held them this turn."""
    answered = DEFENDED in ship.used or has_passed(ship, "defend")
    return not (answered or ship.unable) and whole_weapons_left(ship) > 0
