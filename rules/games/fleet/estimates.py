"""Quick averages of a fleet's fire, and what each enemy is worth, for choosing among moves."""

import math
from collections.abc import Iterable
from functools import lru_cache

from rules.basics.geometry import Range
from rules.engine.scene import Scene
from rules.engine.targets import WANTED, enemies_in_reach, wanted_by
from rules.games.fleet import fire
from rules.games.fleet.fire import Scoring, Target
from rules.games.fleet.volley import Gun, gun_of
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Gate, Group
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import Mount
from rules.state.unit import Unit

PER_DIE = sum(FLEET.scores) / 6
MINE_MEAN = 6.125
"""What an energy mine does to its target, over all 36 drifts."""
_HARMLESS = 1
"""The dice that an unarmed unit counts as, so that it is still finished off in the end."""


@lru_cache(maxsize=4096)
def _chances(dice: int, scoring: Scoring) -> tuple[float, ...]:
    """The chance of each score, from 0 up, that so many dice can make."""
    chances, scores = [1.0], [scoring.die(face) for face in range(1, 7)]
    for _ in range(dice):
        before, chances = chances, [0.0] * (len(chances) + max(scores))
        for scored, chance in enumerate(before):
            for score in scores:
                chances[scored + score] += chance / 6
    return tuple(chances)


@lru_cache(maxsize=8192)
def mean_of(pools: tuple[int, ...], scoring: Scoring) -> float:
    """The mean damage of weapons that roll these dice. It is 0 only if they can do none."""
    return sum(
        chance * scoring.volley(scoring.weapon(scored))
        for dice in (pools if scoring.per_weapon else [sum(pools)])
        for scored, chance in enumerate(_chances(dice, scoring))
    )


def as_dice(gun: Gun) -> int:
    """A railgun counts as the battery dice that would score as much."""
    return math.ceil((7 - gun.needs) / 6 * 1.5 * gun.size / PER_DIE) if gun.needs else gun.dice


def mean_as_one_weapon(scene: Scene, firer: Ship | Group, target: Target, dice: int) -> float:
    """For a group's fighters, or a ship's point defence, whose dice count as one weapon."""
    tech = firer.sheet.tech
    dice = max(1, fire.weapon_dice(dice, tech, target))
    return mean_of((dice,), fire.scoring_at(scene, tech, target))


class Gunnery:
    """What some of a ship's batteries and railguns would do to one target."""

    def __init__(self, scene: Scene, ship: Ship, target: Target, mounts: dict[str, Mount]) -> None:
        self._ship, self._target, self._mounts = ship, target, mounts
        self._scoring = fire.scoring_at(scene, ship.sheet.tech, target)
        self._known: dict[tuple[str, int], float] = {}

    def bearing(self, arcs: str, range: float) -> dict[str, tuple[int, ...]]:
        """For each mount that bears, reaches and has dice to roll, the dice of each of its guns."""
        found, closer = {}, self._ship.sheet.tech.range
        for name, mount in self._mounts.items():
            if not any(arc in mount.arcs for arc in arcs):
                continue
            if (weapon := mount.weapon).fires == "energy mine" or range > weapon.reach + closer:
                continue
            if dice := as_dice(gun_of(name, mount, range, self._ship, self._target)):
                found[name] = (dice,) * mount.guns
        return found

    def mean(self, mounts: Iterable[tuple[int, ...]]) -> float:
        return mean_of(tuple(dice for guns in mounts for dice in guns), self._scoring)

    def at(self, arcs: str, range: float) -> float:
        """Bands end on whole inches, so each inch is worked out once."""
        key = arcs, math.ceil(range)
        if key not in self._known:
            self._known[key] = self.mean(self.bearing(*key).values())
        return self._known[key]


def enemies(encounter: Encounter, unit: Unit) -> list[Target]:
    """Those that it could fire at. A gate is left alone unless it is wanted."""
    found: Iterable[Target] = enemies_in_reach(encounter, unit, Ship, Gate, Group)
    return [e for e in found if not isinstance(e, Gate) or e.id == wanted_by(encounter, unit)]


def enemy_ships(encounter: Encounter, unit: Unit) -> list[Ship]:
    return list(enemies_in_reach(encounter, unit, Ship))


def range_of(encounter: Encounter, firer: Unit, target: Unit) -> Range:
    return encounter.map.sight(firer, target) or Range(encounter.fleet.range, "assumed")


def left_of(target: Target) -> int:
    return target.fighters if isinstance(target, Group) else target.boxes_left


def _threat(mount: Mount) -> float:
    """In battery dice. An energy mine's dice are summed, so each does far more."""
    weapon = mount.weapon
    return mount.guns * (MINE_MEAN / PER_DIE if weapon.fires == "energy mine" else weapon.bands[0])


def target_value(encounter: Encounter, unit: Unit, enemy: Target) -> float:
    """The enemy dice that one point of damage takes away, so that fire falls on the weakened."""
    dice: float = enemy.fighters if isinstance(enemy, Group) else _HARMLESS
    if isinstance(enemy, Ship):
        dice += sum(map(_threat, enemy.sheet.weapons))
        dice += FLEET.groups.fighters * (len(enemy.sheet.launchers) + len(enemy.sheet.telepaths))
    return dice / left_of(enemy) * (WANTED if enemy.id == wanted_by(encounter, unit) else 1)
