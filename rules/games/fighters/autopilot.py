"""What the autopilot does with a fighter or its ship: which target it picks, and how it flies."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import islice

from rules.basics.rows import finished
from rules.engine.moves import Offers
from rules.engine.scene import Scene
from rules.engine.targets import WANTED, enemies_in_reach, wanted_by
from rules.games.fighters.anti_fighter import AntiFighterFire, AntiFighterShot, allowance, plan_shot
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import Attack, Target, possible_attack, range_of
from rules.games.fighters.odds import MOST_DICE
from rules.games.fighters.screening import MEETING
from rules.games.fighters.tailing import Tail, out_of_position
from rules.games.missiles.salvos import (
    LaunchSalvos,
    damage_on_its_way,
    ready_launchers,
    ready_reach,
    unmapped_range,
)
from rules.state.encounter import Encounter
from rules.state.fighters import FIGHTERS, REACH, Fighter, impulse_move
from rules.state.fleet.ships import Ship
from rules.state.intentions import StandingOrder
from rules.state.missiles import Salvo
from rules.state.unit import Unit

_HARMLESS = 0.2
"""The threat of a unit that cannot fire, so that it is still finished off in the end."""
_SHIP_HANDICAP = 0.4
"""Fighters do this much of their damage to a ship."""
GOOD_SHOT = 4
"""The rows that an anti-fighter 6 must destroy for the shot not to be worth saving."""
_WEIGHED = 12
"""Of a horde, only this many of the nearest are weighed as prey."""
_OVERKILL = 3
"""Missiles that would do this many times a ship's boxes are enough, whatever is shot down."""
_SHOTS_TO_A_ROW = 0.6
"""An anti-fighter shot at a fair range destroys five thirds of a row."""


def enemies(
    encounter: Encounter, unit: Unit, within: float = math.inf, among: Sequence[Unit] | None = None
) -> Iterator[Target]:
    """Those that it could fire at."""
    return enemies_in_reach(encounter, unit, Fighter, Ship, Salvo, within=within, among=among)


def target_value(encounter: Encounter, unit: Unit) -> Callable[[Target], float]:
    """What a point of damage to each enemy is worth to this unit."""
    wanted = wanted_by(encounter, unit)
    return lambda enemy: threat(enemy) * (WANTED if enemy.id == wanted else 1)


def _salvos_first(encounter: Encounter, fighter: Fighter) -> Callable[[Target], float]:
    """A shot barely scratches a wanted ship, so it is better spent on missiles that are coming."""
    worth = target_value(encounter, fighter)
    if encounter.get(wanted_by(encounter, fighter), Ship) is None:
        return worth
    return lambda enemy: worth(enemy) * (WANTED if isinstance(enemy, Salvo) else 1)


def threat(unit: Target) -> float:
    """The enemy firepower that one point of damage, or one missile killed, takes away."""
    if isinstance(unit, Fighter):
        firepower = unit.guns * sum(unit.sheet.at_fighter) / 6
        return (firepower + _HARMLESS) / (sum(unit.sheet.rows) - unit.damage)
    if isinstance(unit, Salvo):
        return unit.sheet.mean_damage
    sheet = unit.sheet
    guns = 3 * (sheet.pdaf + sheet.adaf) + len(sheet.weapons) + len(sheet.launchers)
    return _SHIP_HANDICAP * (guns + _HARMLESS) / unit.boxes_left


def attacks(scene: Scene, firer: Fighter) -> Iterator[Attack]:
    """Those that could do damage, the most rewarding first."""
    encounter, worth = scene.encounter, _salvos_first(scene.encounter, firer)

    def value(attack: Attack) -> float:
        target = attack.target
        assert target is not None
        left = target.missiles if isinstance(target, Salvo) else target.boxes_left
        return min(attack.roll.mean, left) * worth(target)

    if answer := _answer(scene, firer):
        yield answer
    near = [e for e in enemies(encounter, firer, REACH + 1) if not answer or e is not answer.target]
    if firer.position:
        found = filter(None, (possible_attack(scene, firer, each) for each in near))
        yield from sorted((each for each in found if each.roll.mean), key=value, reverse=True)
        return
    for each in sorted(near, key=worth, reverse=True):
        if (attack := possible_attack(scene, firer, each)) and attack.roll.mean:
            yield attack


def has_a_shot(scene: Scene, firer: Fighter, *, good: bool = False) -> bool:
    """A good shot is one that its range does not spoil."""
    for enemy in enemies(scene.encounter, firer, REACH + 1):
        attack = possible_attack(scene, firer, enemy)
        if attack and attack.roll.mean and (not good or is_good(attack)):
            return True
    return _answer(scene, firer) is not None


def _answer(scene: Scene, firer: Fighter) -> Attack | None:
    """An attacker that a screen has turned back may fire on it."""
    screener = scene.encounter.get(scene.encounter.flying.answers.get(firer.id), Fighter)
    return possible_attack(scene, firer, screener, MEETING) if screener else None


def is_good(attack: Attack) -> bool:
    return attack.modifiers.get("range", 0) >= 0


def shots(scene: Scene, ship: Ship) -> Iterator[AntiFighterShot]:
    """One anti-fighter shot at each enemy that it could hurt, the most rewarding first."""
    left, worth = ship.anti_fighter_shots, target_value(scene.encounter, ship)
    near = list(enemies(scene.encounter, ship, REACH + 1)) if left else []
    planned = (
        scene.allows(partial(plan_shot, scene, ship, each, range_of(scene, ship, each)))
        for each in sorted(near, key=worth, reverse=True)
        if not isinstance(each, Ship) and allowance(scene, each) > 0
    )
    useful = (shot for shot in planned if shot and shot.score(6) and shot.cost <= left)
    if ship.position:
        return iter(sorted(useful, key=lambda s: s.score(6) ** 2 * worth(s.target), reverse=True))
    return useful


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
    names: list[str] = []
    left = ship.anti_fighter_shots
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


def worthwhile(scene: Scene, ship: Ship, *, good: bool) -> Iterator[AntiFighterShot]:
    return (shot for shot in shots(scene, ship) if not good or shot.score(6) >= GOOD_SHOT)


def intents(scene: Scene, unit: Fighter | Ship) -> Iterator[StandingOrder]:
    """The standing orders that would serve its side, the best first."""
    encounter = scene.encounter
    if should_flee(encounter, unit):
        yield StandingOrder(duty="break off")
    worth = target_value(encounter, unit)
    prey = [enemy for enemy in _nearest(encounter, unit) if _can_chase(encounter, unit, enemy)]
    # A fighter with no guns would lead its pursuers away from the fight for ever.
    prey = [enemy for enemy in prey if enemy.can_fight or worth(enemy) > threat(enemy)] or prey
    prey.sort(
        key=lambda enemy: worth(enemy) / (1 + _delay(encounter, unit, enemy)) ** 2, reverse=True
    )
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
    near = nsmallest(_WEIGHED, found, partial(encounter.map.distance, unit))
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


def _delay(encounter: Encounter, unit: Fighter | Ship, enemy: Target) -> float:
    """The moves that it will take to bring an enemy into its sights."""
    if not (range := encounter.map.sight(unit, enemy)):
        return 0
    pace = max(1, impulse_move(unit) if isinstance(unit, Fighter) else unit.thrust)
    return max(0, range.length - REACH / 2) / pace + abs(range.bearing or 0) / 180


def tailing(scene: Scene, fighter: Fighter) -> Offers:
    """Whoever it is told to get behind. With no order, any enemy that the map puts it behind."""
    encounter, order = scene.encounter, scene.encounter.intentions.standing.get(fighter.id)
    if order and order.duty == "behind":
        return Tail.offers(scene, fighter, filter(None, [encounter.get(order.unit, Fighter)]))
    ahead = [
        enemy
        for enemy in enemies(encounter, fighter, FIGHTERS.tail_range)
        if isinstance(enemy, Fighter) and (range := encounter.map.sight(fighter, enemy))
        if not out_of_position(scene, fighter, enemy, range)
    ]
    return Tail.offers(scene, fighter, ahead)


def launching(scene: Scene, ship: Ship) -> Offers:
    """Every ready launcher, at each ship that its missiles could reach.

    One that is likely to be destroyed by the salvos that are on their way comes last.
    """
    if not (ready := ready_launchers(scene, ship)):
        return
    worth = target_value(scene.encounter, ship)
    farthest = ready_reach(scene, ship)
    prey = [enemy for enemy in enemies(scene.encounter, ship, farthest) if isinstance(enemy, Ship)]

    coming = damage_on_its_way(scene.encounter)

    def appeal(target: Ship) -> tuple[bool, float]:
        return coming[target.id] < _OVERKILL * target.boxes_left, worth(target)

    for target in sorted(prey, key=appeal, reverse=True):
        range = unmapped_range(scene, ship, target)
        yield from LaunchSalvos.offers(scene, ship, [target], range=range, salvos=len(ready))
