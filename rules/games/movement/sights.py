"""What a unit can fire at from where it now is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import singledispatch

from rules.basics.geometry import nearest_whole
from rules.games.fighters import anti_fighter
from rules.games.fighters.dogfight import dogfight
from rules.games.fighters.gunnery import possible_attack
from rules.play.events import Event
from rules.play.orders import Order
from rules.play.ranges import mapped
from rules.play.scene import Scene
from rules.state.fighter import Fighter
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import Unit


@dataclass(frozen=True)
class Sighting:
    target: Unit
    range: float
    order: Order


@dataclass(frozen=True)
class InSights(Event):
    unit: Unit
    sightings: tuple[Sighting, ...]
    """Nearest first."""
    alone: bool
    """False if it moved with others."""


def sightings(scene: Scene, unit: Unit, *, alone: bool) -> Sequence[Event]:
    found = [
        Sighting(enemy, apart.length, order.pinned(unit, enemy))
        for enemy in scene.encounter.visible(gm=False)
        if enemy.side != unit.side and not enemy.out and (apart := mapped(unit, enemy))
        if (order := order_to_fire(unit, scene, enemy))
    ]
    found.sort(key=lambda seen: seen.range)
    return [InSights(unit, tuple(found), alone)] if found else []


@singledispatch
def order_to_fire(_unit: Unit, _scene: Scene, _target: Unit, /) -> Order | None:
    """The order that would fire on a target now, if the rules allow one."""
    return None


@order_to_fire.register
def _(fighter: Fighter, scene: Scene, target: Unit) -> Order | None:
    if isinstance(target, Fighter | Ship | Salvo) and possible_attack(scene, fighter, target):
        return dogfight.order(target.name, attacker=fighter.name)
    return None


@order_to_fire.register
def _(ship: Ship, scene: Scene, target: Unit) -> Order | None:
    apart = mapped(ship, target)
    if apart and isinstance(target, Fighter | Salvo):
        near = nearest_whole(apart.length) <= anti_fighter.reach(scene, target)
        if near and ship.anti_fighter_shots:
            return anti_fighter.af_fire.order(target.name, ship=ship.name)
    return None
