"""Rough measures of what an attack would do, for the autopilot to choose by."""

from collections.abc import Iterable

from rules.basics.dice_sum import parse
from rules.engine.enemies import WANTED, enemies_in_sight, wanted_by
from rules.games.freespace.distances import facing_of, hexes, nearest_enemies
from rules.games.freespace.gunnery import plan_shot
from rules.games.freespace.hits import Blow, past_armour, soak
from rules.games.freespace.mounts import Mount
from rules.games.freespace.naming import KINDS, Target
from rules.state.encounter import Encounter
from rules.state.freespace import Flight
from rules.state.freespace_sheets import Missile
from rules.state.freespace_ships import Warship

SHIELD = 0.5
"""What a point off a shield is worth, beside one of structure."""

# How many times more a unit cares to hurt an enemy, for each reason that applies.
FLIGHT = 2
BOMBER = 1.5


def wanted_now(encounter: Encounter, unit: Target) -> Target | None:
    """A flight with no bombs leaves its side's objective to the bombers, until the last turn."""
    enemies: Iterable[Target] = enemies_in_sight(encounter, unit, *KINDS)
    id = wanted_by(encounter, unit)
    wanted = next((each for each in enemies if each.id == id), None) if id else None
    if wanted is None or unit.side in encounter.intentions.targets or has_bombs(unit):
        return wanted
    is_an_escort = isinstance(unit, Flight) and isinstance(wanted, Warship)
    return None if is_an_escort and not _is_the_last_turn(encounter, unit, wanted) else wanted


def has_bombs(unit: Target) -> bool:
    return isinstance(unit, Flight) and any(missile.slow for missile in unit.aboard.values())


def priorities(encounter: Encounter, unit: Target) -> list[tuple[Target, float]]:
    """The enemies that it considers, the nearest first, each with how much it cares."""
    wanted = wanted_now(encounter, unit)
    near = [*nearest_enemies(encounter, unit), *filter(None, [wanted])]
    weighed = []
    for enemy in {enemy.id: enemy for enemy in near}.values():
        weight: float = WANTED if enemy is wanted else 1
        if isinstance(enemy, Flight):
            weight *= FLIGHT * (BOMBER if has_bombs(enemy) else 1)
        weighed.append((enemy, weight))
    return weighed


def _is_the_last_turn(encounter: Encounter, unit: Target, sought: Target) -> bool:
    """Whether time runs out with this turn, or the unit that must be destroyed jumps."""
    turns = encounter.objectives[unit.side].turns
    due_to_go = sought.can_jump and sought.departs and encounter.turn >= sought.departs
    return bool(sought.leaving or due_to_go or (turns and encounter.turn >= turns))


def of_a_blow(firer: Target, target: Target, blow: Blow) -> float:
    if isinstance(target, Warship):
        return past_armour(target, blow)
    shield = min(map(target.shield, target.flying.values()), default=0)
    soaked = soak(target.sheet, shield, facing_of(firer, target), blow)
    return soaked.structure + SHIELD * soaked.shield


def of_a_mount(firer: Target, mount: Mount, target: Target, range: int | None = None) -> float:
    """It is above 0 if the mount could do any harm at all."""
    range = hexes(firer, target) if range is None else range
    if not (chance := mount.shot(firer, target, range, facing_of(firer, target)).chance):
        return 0
    harm = 0.0
    for barrel in mount.barrels:
        roll = parse(barrel.damage)
        usual, best = (Blow(round(each), barrel.non_breaching) for each in (roll.mean, roll.most))
        harm += max(of_a_blow(firer, target, usual), of_a_blow(firer, target, best) / 10)
    return chance * harm * mount.shots(at_a_ship=isinstance(target, Warship))


def chance_of(flight: Flight, missile: Missile, target: Target) -> float:
    return plan_shot(flight, missile, target, facing_of(flight, target), {}).chance


def of_a_missile(flight: Flight, missile: Missile, target: Target) -> float:
    blow = Blow.of(missile)
    return chance_of(flight, missile, target) * of_a_blow(flight, target, blow)
