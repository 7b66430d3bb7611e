"""The offers that the autopilot prefers for a fighter, a ship and its anti-fighter guns."""

from collections.abc import Iterator
from functools import partial
from heapq import nsmallest
from itertools import islice

from rules.basics.rows import finished
from rules.engine.enemies import wanted_by
from rules.engine.moves import Offers
from rules.engine.ranges import apart, mapped
from rules.engine.scene import Scene
from rules.games.fighters.anti_fighter import AntiFighterFire, Shot, allowance
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import Target
from rules.games.fighters.odds import MOST_DICE
from rules.games.fighters.tailing import Tail, out_of_position
from rules.games.fighters.targets import (
    GOOD_SHOT,
    appetite,
    attacks,
    enemies,
    is_good,
    shots,
    threat,
)
from rules.games.missiles.salvos import LaunchSalvos, reach, ready_launchers, unmapped_range
from rules.space.duties import follow, order_to_follow
from rules.state.encounter import Encounter
from rules.state.fighter import Fighter
from rules.state.fighter_numbers import FIGHTERS, REACH, impulse_move
from rules.state.intentions import StandingOrder
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import Unit

_WEIGHED = 12
"""Of a horde, only this many of the nearest are weighed as prey."""
_SHOTS_TO_A_ROW = 0.6
"""An anti-fighter shot at a fair range destroys five thirds of a row."""


def firing(scene: Scene, fighter: Fighter, *, good: bool) -> Offers:
    """Its shots, the best first. One that answers a screen is at the range of their meeting."""
    for attack in attacks(scene, fighter):
        if attack.target and (not good or is_good(attack)):
            typed = f"{attack.range.length:f}" if attack.range.source == "typed" else None
            yield from Dogfight.offer_of(scene, fighter, target=attack.target.name, range=typed)


def single_shots(scene: Scene, ship: Ship, *, good: bool) -> Offers:
    """Its next anti-fighter shot, at each target that is worth one."""
    for shot in worthwhile(scene, ship, good=good):
        yield from AntiFighterFire.offer_of(scene, ship, targets=shot.target.name)


def spread(scene: Scene, ship: Ship, *, good: bool) -> Offers:
    """All its shots in one order, with about as many at each target as should finish it."""
    names, left = list[str](), ship.anti_fighter_shots
    wanted = list(islice(worthwhile(scene, ship, good=good), MOST_DICE))
    for shot in wanted:
        target, most = shot.target, min(left // shot.cost, MOST_DICE - len(names))
        if isinstance(target, Fighter) and shot is not wanted[-1]:
            rows = len(target.sheet.rows) - finished(target.sheet.rows, target.damage)
            most = min(most, round(rows * _SHOTS_TO_A_ROW))
        given = int(min(most, allowance(scene, target)))
        names += [target.name] * given
        left -= given * shot.cost
    return AntiFighterFire.offer_of(scene, ship, targets=", ".join(names)) if names else iter(())


def worthwhile(scene: Scene, ship: Ship, *, good: bool) -> Iterator[Shot]:
    return (shot for shot in shots(scene, ship) if not good or shot.score(6) >= GOOD_SHOT)


def intents(scene: Scene, unit: Fighter | Ship) -> Iterator[StandingOrder]:
    """The standing orders that would serve its side, the best first."""
    encounter = scene.encounter
    if should_flee(encounter, unit):
        yield StandingOrder(duty="break off")
    worth = appetite(encounter, unit)
    prey = [enemy for enemy in _nearest(encounter, unit) if _can_chase(encounter, unit, enemy)]
    # A fighter with no guns would lead its pursuers away from the fight for ever.
    prey = [enemy for enemy in prey if enemy.can_fight or worth(enemy) > threat(enemy)] or prey
    prey.sort(key=lambda enemy: worth(enemy) / (1 + _delay(unit, enemy)) ** 2, reverse=True)
    ward = ward_of(encounter, unit)
    if ward and ward.position and any(enemies(encounter, ward, 2 * REACH)):
        yield StandingOrder(duty="guard", unit=ward.id)
    yield from (StandingOrder(duty="close", unit=enemy.id) for enemy in prey)
    yield StandingOrder(duty="hold")


def _nearest(encounter: Encounter, unit: Unit) -> list[Target]:
    """Those near enough to be worth weighing, and the one that is wanted wherever it is."""
    found = list(enemies(encounter, unit, 2 * REACH))
    if len(found) < _WEIGHED:
        found = list(enemies(encounter, unit))
    near = nsmallest(_WEIGHED, found, partial(apart, unit))
    wanted = encounter.get(wanted_by(encounter, unit), Unit)
    if wanted and not any(enemy is wanted for enemy in near):
        near += enemies(encounter, unit, among=[wanted])
    return near


def should_flee(encounter: Encounter, unit: Fighter | Ship) -> bool:
    """Its side's objective says so, or it is a fighter with nothing left to fire."""
    if encounter.must_escape(unit):
        return True
    return isinstance(unit, Fighter) and not unit.can_fight and bool(unit.engines)


def ward_of(encounter: Encounter, unit: Unit) -> Ship | None:
    """The ship that it has been told to guard, or that its side must protect.

    Of a side's three or more fighters, the last stays with that ship.
    """
    order, aim = encounter.intentions.standing.get(unit.id), encounter.objectives.get(unit.side)
    if order:
        return encounter.get(order.unit, Ship) if order.duty == "guard" else None
    if not (aim and aim.goal in ("protect", "escape")):
        return None
    own = [f for f in encounter.fighting(Fighter) if f.side == unit.side and f.can_fight]
    return encounter.get(aim.unit, Ship) if len(own) > 2 and own[-1] is unit else None


def _can_chase(encounter: Encounter, unit: Fighter | Ship, enemy: Target) -> bool:
    """A ship leaves enemy fighters to its own, for as long as it has any."""
    if isinstance(unit, Ship):
        escorted = any(f.side == unit.side and f.can_fight for f in encounter.all(Fighter))
        return unit.can_harm(enemy) and isinstance(enemy, Ship if escorted else Ship | Fighter)
    return not isinstance(enemy, Salvo) or bool(unit.sheet.at_missiles[enemy.sheet.missile - 1])


def _delay(unit: Fighter | Ship, enemy: Target) -> float:
    """The moves that it will take to bring an enemy into its sights."""
    if not (range := mapped(unit, enemy)):
        return 0
    pace = max(1, impulse_move(unit) if isinstance(unit, Fighter) else unit.thrust)
    return max(0, range.length - REACH / 2) / pace + abs(range.bearing or 0) / 180


def moving(scene: Scene, unit: Fighter | Ship) -> Offers:
    """The move that follows its standing order, or else the one that serves its side best."""
    order = order_to_follow(scene.encounter, unit) or next(intents(scene, unit))
    return follow(scene, unit, order)


def tailing(scene: Scene, fighter: Fighter) -> Offers:
    """Whoever it is told to get behind. With no order, any enemy that the map puts it behind."""
    encounter, order = scene.encounter, scene.encounter.intentions.standing.get(fighter.id)
    if order and order.duty == "behind":
        return Tail.offers(scene, fighter, filter(None, [encounter.get(order.unit, Fighter)]))
    ahead = [
        enemy
        for enemy in enemies(encounter, fighter, FIGHTERS.tail_range)
        if isinstance(enemy, Fighter) and (range := mapped(fighter, enemy))
        if not out_of_position(scene, fighter, enemy, range)
    ]
    return Tail.offers(scene, fighter, ahead)


def launching(scene: Scene, ship: Ship) -> Offers:
    """Every ready launcher, at each ship that its missiles could reach."""
    ready, worth = ready_launchers(scene, ship), appetite(scene.encounter, ship)
    farthest = min((reach(ship.sheet.tubes[name], scene.house) for name in ready), default=0)
    prey = [enemy for enemy in enemies(scene.encounter, ship, farthest) if isinstance(enemy, Ship)]
    for target in sorted(prey, key=worth, reverse=True) if ready else ():
        range = unmapped_range(scene, ship, target)
        yield from LaunchSalvos.offers(scene, ship, [target], range=range, salvos=len(ready))
