"""What all of a fleet's fire shares: tech, scoring, firecons, and landing the result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from rules.basics.refusal import Refusal, count
from rules.engine.damage import Repaired, credit, damage_hull, harm, mend
from rules.engine.events import Event, Reading
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy
from rules.state.fleet import Gate, Group
from rules.state.fleet_numbers import FLEET
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.tech import Tech
from rules.state.unit import Unit

Target: TypeAlias = Ship | Gate | Group

FIRECON = "firecon"

ActingShip = Annotated[str, Actor(Ship, types=True)]
EnemyShip = Annotated[str, Enemy(Ship, types=True)]
AnyTarget = Annotated[str, Enemy(Ship, Gate, Group, types=True)]


@dataclass(frozen=True)
class Scoring:
    """How faces become damage. The `tech-damage` house rule puts tech in one of three places."""

    modifier: int = 0
    per_die: int = 0
    per_weapon: int = 0
    per_volley: int = 0

    @property
    def tech(self) -> int:
        return self.per_die + self.per_weapon + self.per_volley

    def die(self, face: int) -> int:
        return FLEET.scores[max(1, min(6, face + self.modifier + self.per_die)) - 1]

    def weapon(self, scored: int) -> int:
        return _adjusted(scored, self.per_weapon)

    def volley(self, scored: int) -> int:
        return _adjusted(scored, self.per_volley)

    def weapons(self, rolls: Iterable[Iterable[int]]) -> int:
        """What some weapons score, each with its own dice, before the volley's adjustment."""
        return sum(self.weapon(sum(map(self.die, faces))) for faces in rolls)


def _adjusted(scored: int, adjustment: int) -> int:
    """A bonus needs at least one point scored, and damage never goes below 0 [house]."""
    return max(0, scored + adjustment) if scored else 0


def scoring(scene: Scene, adjustment: int) -> Scoring:
    return Scoring(scene.modifier, **{scene.house.tech_damage.replace("-", "_"): adjustment})


def net_damage(tech: Tech, target: Target) -> int:
    return tech.weapons - target.sheet.tech.defence


def net_dice(tech: Tech, target: Target) -> int:
    """A held Shadow loses its dice defence."""
    held = isinstance(target, Ship) and target.held
    return tech.dice - (0 if held else target.sheet.tech.evasion)


def weapon_dice(dice: int, tech: Tech, target: Target) -> int:
    """One weapon's dice after tech. At fighters it keeps one at least [house]."""
    return max(1 if isinstance(target, Group) else 0, dice + net_dice(tech, target))


def insist_may_fire(scene: Scene, firer: Unit, target: Unit) -> None:
    scene.insist_able(firer)
    if target is firer:
        raise Refusal(f"{firer.name} cannot fire at itself. Name another target.")
    scene.insist_present(target)


def insist_firecon(scene: Scene, ship: Ship, *, free: bool = True) -> None:
    """Each firecon allows one target a turn [core], so a new target needs one that is `free`."""
    firecons = ship.working(FIRECON)
    scene.insist(firecons, f"{ship.name} has no working firecon, so it cannot aim.")
    scene.insist(
        not (firecons and free) or scene.has_used(ship, FIRECON) < firecons,
        f"Too many targets: {ship.name} has {count(firecons, 'firecon')}, and none is free "
        "this turn.",
    )


def damage_text(amount: int, target: Unit | None) -> str:
    return count(amount, "kill") if isinstance(target, Group) else f"{amount} damage"


class DamageRoll(Reading):
    """Dice that are about to land on a target."""

    def __post_init__(self) -> None:
        left = {unit.id: unit.fighters for unit in self.units if isinstance(unit, Group)}
        left |= {unit.id: unit.missiles for unit in self.units if isinstance(unit, Salvo)}
        vars(self)["_left"] = left

    def capped(self, amount: int, target: Unit | None) -> int:
        """A group or a salvo can lose no more than it had left at this moment."""
        left: dict[int, int] = vars(self)["_left"]
        return min(amount, left.get(target.id, amount)) if target and target.real else amount

    def in_words(self, amount: int, target: Unit | None) -> str:
        amount = self.capped(amount, target)
        return damage_text(amount, target) if amount else "no effect"


class Thinned(Event):
    """A group lost fighters."""

    routine = True

    group: Group
    killed: int
    left: int


def land(scene: Scene, target: Target, amount: int, by: Unit | None) -> list[Event]:
    """Damage to a hull, or fighters killed in a group."""
    if not isinstance(target, Group):
        return damage_hull(scene, target, amount, by)
    killed = min(amount, target.fighters)
    if not killed:
        return []
    target.losses += killed
    credit(target, by, killed, killed=target.lost)
    return [Thinned(target, killed, target.fighters)]


@harm.register
def _(group: Group, scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    if part is not None or group.lost:
        left = count(group.fighters, "fighter")
        raise Refusal(
            f"{group.name} has {left} and no systems. Give an amount of fighters to lose."
        )
    return land(scene, group, amount or 0, None)


@mend.register
def _(group: Group, _scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    if part is not None:
        raise Refusal(f"{group.name} has no systems. Give an amount of fighters to bring back.")
    group.losses = max(0, min(group.losses, group.sheet.fighters) - (amount or group.losses))
    return [Repaired(group)]


def release_targets(scene: Scene) -> Sequence[Event]:
    """A new turn frees every firecon and every group."""
    for ship in scene.encounter.all(Ship):
        ship.engaged.clear()
    for group in scene.encounter.all(Group):
        group.attacking = None
    return []
