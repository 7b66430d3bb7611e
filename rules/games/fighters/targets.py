"""What a fighter or a ship's anti-fighter guns could fire at, and which is worth the most."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from rules.engine.enemies import WANTED, enemies_in_reach, wanted_by
from rules.engine.ranges import Range, mapped
from rules.engine.scene import Scene
from rules.games.fighters.anti_fighter import Shot, allowance, plan_shot
from rules.games.fighters.gunnery import Attack, Target, possible_attack
from rules.games.fighters.screening import MEETING
from rules.state.encounter import Encounter
from rules.state.fighter import Fighter
from rules.state.fighter_numbers import REACH
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import Unit

_HARMLESS = 0.2
"""The threat of a unit that cannot fire, so that it is still finished off in the end."""
_SHIP_HANDICAP = 0.4
"""Fighters do this much of their damage to a ship."""
GOOD_SHOT = 4
"""The rows that an anti-fighter 6 must destroy for the shot not to be worth saving."""


def enemies(
    encounter: Encounter, unit: Unit, within: float = math.inf, among: Sequence[Unit] | None = None
) -> Iterator[Target]:
    """Those that it could fire at."""
    return enemies_in_reach(encounter, unit, Fighter, Ship, Salvo, within=within, among=among)


def appetite(encounter: Encounter, unit: Unit) -> Callable[[Target], float]:
    """What a point of damage to each enemy is worth to this unit."""
    wanted = wanted_by(encounter, unit)
    return lambda enemy: threat(enemy) * (WANTED if enemy.id == wanted else 1)


def _salvos_first(encounter: Encounter, fighter: Fighter) -> Callable[[Target], float]:
    """A shot barely scratches a wanted ship, so it is better spent on missiles that are coming."""
    worth = appetite(encounter, fighter)
    if encounter.get(wanted_by(encounter, fighter), Ship) is None:
        return worth
    return lambda enemy: worth(enemy) * (WANTED if isinstance(enemy, Salvo) else 1)


def threat(unit: Target) -> float:
    """The enemy firepower that one point of damage, or one missile killed, takes away."""
    if isinstance(unit, Fighter):
        firepower = unit.guns * sum(unit.sheet.at_fighter) / 6
        return (firepower + _HARMLESS) / (sum(unit.sheet.rows) - unit.damage)
    if isinstance(unit, Salvo):
        return unit.sheet.figures.dice * 3.5 + unit.sheet.bonus
    sheet = unit.sheet
    guns = 3 * (sheet.pdaf + sheet.adaf) + len(sheet.weapons) + len(sheet.launchers)
    return _SHIP_HANDICAP * (guns + _HARMLESS) / unit.boxes_left


def mean_damage(attack: Attack) -> float:
    return attack.dice * _mean(attack.chart, attack.readings, attack.rerolls)


@lru_cache(maxsize=1024)
def _mean(chart: tuple[int, ...], faces: tuple[int, ...], rerolls: bool) -> float:
    chain = sum(chart) / 5 if rerolls else 0
    return sum(chart[face - 1] + chain * (face == 6) for face in faces) / 6


def attacks(scene: Scene, firer: Fighter) -> Iterator[Attack]:
    """Those that could do damage, the most rewarding first."""
    encounter, worth = scene.encounter, _salvos_first(scene.encounter, firer)

    def value(attack: Attack) -> float:
        target = attack.target
        assert target is not None
        left = target.missiles if isinstance(target, Salvo) else target.boxes_left
        return min(mean_damage(attack), left) * worth(target)

    if answer := _answer(scene, firer):
        yield answer
    near = [e for e in enemies(encounter, firer, REACH + 1) if not answer or e is not answer.target]
    if firer.position:
        found = filter(None, (possible_attack(scene, firer, each) for each in near))
        yield from sorted(filter(mean_damage, found), key=value, reverse=True)
        return
    for each in sorted(near, key=worth, reverse=True):
        if (attack := possible_attack(scene, firer, each)) and mean_damage(attack):
            yield attack


def has_a_shot(scene: Scene, firer: Fighter, *, good: bool = False) -> bool:
    """A good shot is one that its range does not spoil."""
    for enemy in enemies(scene.encounter, firer, REACH + 1):
        attack = possible_attack(scene, firer, enemy)
        if attack and mean_damage(attack) and (not good or is_good(attack)):
            return True
    return _answer(scene, firer) is not None


def _answer(scene: Scene, firer: Fighter) -> Attack | None:
    """An attacker that a screen has turned back may fire on it."""
    screener = scene.encounter.get(scene.encounter.flying.answers.get(firer.id), Fighter)
    return possible_attack(scene, firer, screener, MEETING) if screener else None


def is_good(attack: Attack) -> bool:
    return attack.modifiers.get("range", 0) >= 0


def shots(scene: Scene, ship: Ship) -> Iterator[Shot]:
    """One anti-fighter shot at each enemy that it could hurt, the most rewarding first."""
    left, worth = ship.anti_fighter_shots, appetite(scene.encounter, ship)
    off_map = Range(scene.encounter.flying.range, "assumed")
    near = list(enemies(scene.encounter, ship, REACH + 1)) if left else []
    planned = (
        scene.allows(partial(plan_shot, scene, ship, each, mapped(ship, each) or off_map))
        for each in sorted(near, key=worth, reverse=True)
        if not isinstance(each, Ship) and allowance(scene, each) > 0
    )
    useful = (shot for shot in planned if shot and shot.score(6) and shot.cost <= left)
    if ship.position:
        return iter(sorted(useful, key=lambda s: s.score(6) ** 2 * worth(s.target), reverse=True))
    return useful
