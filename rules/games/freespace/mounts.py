"""What fires as one, such as a flight's linked guns or a ship's weapon, and its roll to hit."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from rules.basics.geometry import Facing
from rules.basics.names import choose, fold
from rules.basics.refusal import count
from rules.basics.typed import bare_names
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.games.freespace.bearings import in_arc, stance_of
from rules.games.freespace.ranges import Target
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import Barrel, FlightGun, ShipWeapon, WarshipWeapon
from rules.state.freespace.ships import Charge, Warship
from rules.state.unit import FIRED

TO_HIT = 20
FORWARD_GUNS = "used its forward guns"
TURRET_FIRED = "fired a turret"
LAUNCHED = "launched"
ALL, GUNS = "all", "guns"
"""What is typed for every mount, and for a flight's forward guns."""


@dataclass(frozen=True)
class RollToHit:
    """It hits on a d20 at or under the target's defence plus the modifiers [core]."""

    defence: int
    modifiers: dict[str, int]

    @property
    def needs(self) -> int:
        return self.defence + sum(self.modifiers.values())

    @property
    def chance(self) -> float:
        return min(TO_HIT, max(0, self.needs)) / TO_HIT

    def hits(self, face: int) -> bool:
        return face <= self.needs


def plan_shot(
    firer: Target, weapon: WarshipWeapon, target: Target, facing: Facing, more: dict[str, int]
) -> RollToHit:
    """A ship's sensors are its offensive bonus [house]."""
    if isinstance(firer, Flight):
        bonus = {"offensive bonus": firer.sheet.offence}
    else:
        bonus = {"sensors": _sensors(firer)}
    modifiers = bonus | {
        "fire control": weapon.at_fighters if isinstance(target, Flight) else weapon.at_ships,
        "own jinking": -firer.jinking if isinstance(firer, Flight) else 0,
        "enemy jinking": -target.jinking if isinstance(target, Flight) else 0,
    }
    return RollToHit(target.sheet.defence.toward(facing), modifiers | more)


def _sensors(ship: Warship) -> int:
    sheet, wear = ship.sheet.sensors, ship.sensors
    working = wear.damage < sheet.boxes or wear.parting
    return max(0, sheet.rating - wear.criticals) + ship.sensor_boost if working else 0


def has_fired(flight: Flight) -> bool:
    return FORWARD_GUNS in flight.used or TURRET_FIRED in flight.used


def while_locking(flight: Flight, doing: str) -> str:
    return (
        f"{flight.name} is acquiring a lock, so it cannot {doing} until the next turn. "
        "Only its turrets may fire."
    )


def insist_not_locking(scene: Scene, flight: Flight, doing: str) -> None:
    scene.insist(not flight.locking, while_locking(flight, doing))


def out_of_arc(flight: Flight, target: Target) -> str:
    advice = "" if stance_of(flight) else " If that has changed, use /freespace arc."
    return f"{target.name} is out of {flight.name}'s arc.{advice}"


def insist_in_arc(scene: Scene, flight: Flight, target: Target) -> None:
    scene.insist(in_arc(flight, target), out_of_arc(flight, target))


class FiringMount(ABC):
    """Forward guns, a turret or a ship's weapon. Each fires or intercepts once a turn."""

    @property
    @abstractmethod
    def name(self) -> str:
        """As it is typed."""

    @property
    def title(self) -> str:
        return self.name

    @property
    @abstractmethod
    def barrels(self) -> tuple[Barrel, ...]:
        """What one hit strikes with."""

    @abstractmethod
    def shots(self, *, at_a_ship: bool) -> int:
        """How many rolls it makes."""

    @abstractmethod
    def hindrance(self, scene: Scene, target: Target | None) -> str | None:
        """Why it cannot fire now. With no target, why it cannot intercept."""

    @abstractmethod
    def spend(self, scene: Scene) -> None: ...

    def shot(
        self, firer: Target, target: Target, hexes: float, facing: Facing, modifier: int = 0
    ) -> RollToHit:
        """Linked guns share one roll, the worst among them. A range penalty rounds up [house]."""
        shots = []
        for barrel in dict.fromkeys(self.barrels):
            more = {"range": -math.ceil(round(barrel.range_penalty * hexes, 6))}
            shots.append(plan_shot(firer, barrel, target, facing, more | {"modifier": modifier}))
        return min(shots, key=lambda shot: shot.needs)

    @property
    def intercept(self) -> int:
        return sum(barrel.intercept for barrel in self.barrels)


@dataclass(frozen=True)
class _FlightsMount(FiringMount):
    flight: Flight
    guns: tuple[FlightGun, ...]

    @property
    def barrels(self) -> tuple[Barrel, ...]:
        return tuple(barrel for gun in self.guns for barrel in [gun] * gun.count)

    def shots(self, *, at_a_ship: bool) -> int:
        return len(self.flight.flying) if at_a_ship else self.flight.dogfighting


class ForwardGuns(_FlightsMount):
    @property
    def name(self) -> str:
        return GUNS

    @property
    def title(self) -> str:
        return self.flight.sheet.fitted.name

    def hindrance(self, scene: Scene, target: Target | None) -> str | None:
        flight = self.flight
        if target and not in_arc(flight, target):
            return out_of_arc(flight, target)
        if flight.locking:
            return while_locking(flight, "use its forward guns")
        used = scene.has_used(flight, FORWARD_GUNS)
        return f"{flight.name} has already used its forward guns this turn." if used else None

    def spend(self, scene: Scene) -> None:
        scene.use(self.flight, FORWARD_GUNS)


class Turret(_FlightsMount):
    @property
    def name(self) -> str:
        return self.guns[0].name

    def hindrance(self, scene: Scene, _target: Target | None) -> str | None:
        used = scene.has_used(self.flight, f"fired its {self.name}")
        return f"{self.flight.name} has already fired its {self.name} this turn." if used else None

    def spend(self, scene: Scene) -> None:
        scene.use(self.flight, f"fired its {self.name}")
        scene.use(self.flight, TURRET_FIRED)


@dataclass(frozen=True)
class Battery(FiringMount):
    ship: Warship
    weapon: ShipWeapon
    charge: Charge

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def barrels(self) -> tuple[Barrel, ...]:
        return (self.weapon,)

    def shots(self, *, at_a_ship: bool) -> int:  # noqa: ARG002
        return self.weapon.shots

    def hindrance(self, scene: Scene, _target: Target | None) -> str | None:
        own, wait = f"{self.ship.name}'s {self.name}", self.charge.recharging
        if self.charge.damage >= self.weapon.boxes and not self.charge.parting:
            return f"{own} is destroyed."
        if wait and scene.encounter.turn and not scene.asking:
            return f"{own} is recharging, and fires again in {count(wait, 'turn')}."
        return None

    def spend(self, scene: Scene) -> None:
        scene.use(self.ship, FIRED)
        if scene.encounter.turn:
            self.charge.recharging = self.weapon.recharge


def forward_guns(flight: Flight) -> list[FiringMount]:
    guns = flight.sheet.fitted.guns
    return [ForwardGuns(flight, guns)] if guns else []


def mounts_of(unit: Target) -> list[FiringMount]:
    if isinstance(unit, Flight):
        return [*forward_guns(unit), *(Turret(unit, (gun,)) for gun in unit.sheet.turrets)]
    fitted = zip(unit.sheet.weapons, unit.weapons, strict=True)
    return [Battery(unit, weapon, charge) for weapon, charge in fitted]


def ready(scene: Scene, unit: Target, target: Target | None = None) -> list[FiringMount]:
    return [mount for mount in mounts_of(unit) if not mount.hindrance(scene, target)]


def insist_ready(scene: Scene, mounts: Iterable[FiringMount], target: Target | None) -> None:
    for mount in mounts:
        if why := mount.hindrance(scene, target):
            scene.insist(False, why)


def mount_names(unit: Target) -> Iterable[str]:
    """The forward guns need no naming, so they come last."""
    names = [mount.name for mount in mounts_of(unit)]
    if len(names) < 2:
        return names
    return sorted([*names, ALL], key=lambda name: name in (GUNS, ALL))


def means_all(unit: Target, typed: str) -> bool:
    return fold(typed) == ALL and not any(fold(mount.name) == ALL for mount in mounts_of(unit))


def named(unit: Target, typed: str) -> list[FiringMount]:
    """The mounts in a typed list."""
    mounts, what = mounts_of(unit), "turret" if isinstance(unit, Flight) else "weapon"
    places = {mount.name: place for place, mount in enumerate(mounts)}
    chosen = dict.fromkeys(choose(name, places, what) for name in bare_names(typed))
    return [mounts[place] for place in chosen]


def insist_fighting(scene: Scene, unit: Target, *, at_a_ship: bool) -> None:
    if not can_fire(unit, at_a_ship=at_a_ship):
        scene.insist_able(unit)


def can_fire(unit: Target, *, at_a_ship: bool) -> bool:
    """Fire within a step is simultaneous, so what is lost in one still takes its shot [core]."""
    if not unit.out:
        return True
    if unit.jumped:
        return False
    return unit.parting if isinstance(unit, Warship) else bool(unit.dogfighting and not at_a_ship)


def recharge_weapons(scene: Scene) -> list[Event]:
    for ship in scene.encounter.all(Warship):
        ship.parting = False
        for wear in ship.wear.values():
            wear.parting = False
        for charge in ship.weapons:
            charge.recharging = max(0, charge.recharging - 1)
    return []
