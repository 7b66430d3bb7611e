"""What the autopilot would do with a flight or a ship: whom it goes for, and with what."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.basics.dice import parse
from rules.basics.geometry import Facing
from rules.engine.scene import Scene
from rules.engine.targets import WANTED, enemies_in_sight, wanted_by
from rules.games.freespace import mounts
from rules.games.freespace.bearings import facing_of, in_arc, stance_of
from rules.games.freespace.defences import can_meet
from rules.games.freespace.hits import WeaponDamage, past_armour, soak
from rules.games.freespace.impacts import Inbound, inbound
from rules.games.freespace.mounts import FORWARD_GUNS, LAUNCHED, FiringMount, plan_shot
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.ranges import KINDS, Target, hexes, in_view, is_in_sight, nearest_enemies
from rules.state.encounter import Encounter
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import Missile
from rules.state.freespace.ships import Warship

SHIELD = 0.5
"""What a point off a shield is worth, beside one of structure."""
# How many times more a unit cares to hurt an enemy, for each reason that applies.
FLIGHT = 2
BOMBER = 1.5
FAIR_CHANCE = 0.25
"""A missile is not spent on less."""
GOOD_CHANCE = 0.6
"""A ship closes until one of its weapons has this."""
DANGER = 2
"""How many times its own attack a flight must be facing before it spoils both by jinking."""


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


def of_a_blow(target: Target, blow: WeaponDamage, facing: Facing) -> float:
    if isinstance(target, Warship):
        return past_armour(target, blow)
    shield = min(map(target.shield, target.flying.values()), default=0)
    soaked = soak(target.sheet, shield, facing, blow)
    return soaked.structure + SHIELD * soaked.shield


def of_a_mount(
    encounter: Encounter,
    firer: Target,
    mount: FiringMount,
    target: Target,
    range: int | None = None,
) -> float:
    """It is above 0 if the mount could do any harm at all."""
    range = hexes(encounter, firer, target) if range is None else range
    return of_a_shot(firer, mount, target, range, facing_of(firer, target))


def of_a_shot(
    firer: Target, mount: FiringMount, target: Target, range: int, facing: Facing
) -> float:
    chance = mount.shot(firer, target, range, facing).chance
    return chance and chance * of_a_hit(mount, target, facing)


def of_a_hit(mount: FiringMount, target: Target, facing: Facing) -> float:
    """If all of the mount's shots hit."""
    harm = 0.0
    for barrel in mount.barrels:
        roll = parse(barrel.damage)
        usual, best = (
            WeaponDamage(round(each), barrel.non_breaching) for each in (roll.mean, roll.most)
        )
        harm += max(of_a_blow(target, usual, facing), of_a_blow(target, best, facing) / 10)
    return harm * mount.shots(at_a_ship=isinstance(target, Warship))


def chance_of(flight: Flight, missile: Missile, target: Target) -> float:
    return plan_shot(flight, missile, target, facing_of(flight, target), {}).chance


def of_a_missile(flight: Flight, missile: Missile, target: Target) -> float:
    blow = WeaponDamage.of(missile)
    return chance_of(flight, missile, target) * of_a_blow(target, blow, facing_of(flight, target))


class Ordnance(NamedTuple):
    worth: float
    target: Target
    missile: Missile
    locks: bool
    """Whether it must lock on first."""


class MountsAtTarget(NamedTuple):
    worth: float
    target: Target
    mounts: list[FiringMount]


def ordnance(scene: Scene, flight: Flight) -> list[Ordnance]:
    """The launches and the locks that are worth making, the best first."""
    if flight.locking or LAUNCHED in flight.used or not (aboard := flight.aboard):
        return []
    found = []
    for target, weight in priorities(scene.encounter, flight):
        range = hexes(scene.encounter, flight, target)
        bears = in_arc(flight, target) and is_in_sight(scene.encounter, flight, target)
        for missile in aboard.values() if bears else ():
            value = weight * of_a_missile(flight, missile, target)
            if not value or chance_of(flight, missile, target) < FAIR_CHANCE:
                continue
            if flight.has_lock(target.id, missile) or not missile.lock_range:
                if range <= missile.launch_range:
                    found.append(Ordnance(value, target, missile, locks=False))
            elif range <= missile.lock_range and _should_lock(scene, flight, missile, target):
                value = value if missile.slow else value / 2
                found.append(Ordnance(value, target, missile, locks=True))
    return sorted(found, key=lambda each: -each.worth)


def _should_lock(scene: Scene, flight: Flight, missile: Missile, target: Target) -> bool:
    """It costs the forward guns for a turn, so it is for bombs, or a target that is far off."""
    if flight.jinking or FORWARD_GUNS in flight.used:
        return False
    if flight.lock and (flight.lock.target == target.id or target is not quarry(scene, flight)):
        return False
    then = max(
        FREESPACE.closest, hexes(scene.encounter, flight, target) - FREESPACE.closing[flight.kind]
    )
    soon, best = (
        sum(
            of_a_mount(scene.encounter, flight, guns, target, range)
            for guns in mounts.forward_guns(flight)
        )
        for range in (then, FREESPACE.closest)
    )
    return missile.slow or soon <= best / 2


def quarry(scene: Scene, unit: Target) -> Target | None:
    """Unless it is told otherwise, a bomber goes for ships, and any other flight for flights."""
    encounter, bombing = scene.encounter, has_bombs(unit)
    order = encounter.intentions.standing.get(unit.id)
    enemies = [pair for pair in priorities(encounter, unit) if unit.can_harm(pair[0])]

    def appeal(pair: tuple[Target, float]) -> tuple[bool, bool, bool, float]:
        enemy, weight = pair
        is_ordered = order is not None and order.unit == enemy.id
        return is_ordered, weight >= WANTED, bombing and isinstance(enemy, Warship), weight

    return max(enemies, key=appeal)[0] if enemies else None


def to_close_on(scene: Scene, unit: Target) -> Target | None:
    """Bombers stand off at their launch range, and a ship moves only to bring its guns to bear."""
    target = quarry(scene, unit)
    if (
        target is None
        or scene.encounter.map.sight(unit, target)
        or hexes(scene.encounter, unit, target) <= FREESPACE.closest
    ):
        return None
    if isinstance(unit, Warship):
        range, facing = hexes(scene.encounter, unit, target), facing_of(unit, target)
        shots = [mount.shot(unit, target, range, facing) for mount in mounts.mounts_of(unit)]
        bears = any(shot.chance >= GOOD_CHANCE for shot in shots)
        return target if shots and not (bears or unit.departs) else None
    bombs = [missile for missile in unit.aboard.values() if missile.slow]
    useful = [bomb for bomb in bombs if chance_of(unit, bomb, target) >= FAIR_CHANCE]
    useful = [bomb for bomb in useful if of_a_missile(unit, bomb, target)]
    stand_off = min(
        (min(b.launch_range, b.lock_range or b.launch_range) for b in useful), default=0
    )
    return target if hexes(scene.encounter, unit, target) > stand_off else None


def means_to_jump(encounter: Encounter, unit: Target) -> bool:
    if unit.departs:
        return encounter.turn >= unit.departs
    return encounter.must_escape(unit)


def volleys(scene: Scene, unit: Target, kinds: tuple[type[Target], ...]) -> list[MountsAtTarget]:
    """Each mount that is ready takes its best target among these kinds. The best comes first."""
    if not (loaded := mounts.ready(scene, unit)):
        return []
    enemies = [
        (enemy, weight)
        for enemy, weight in priorities(scene.encounter, unit)
        if isinstance(enemy, kinds) and mounts.can_fire(unit, at_a_ship=isinstance(enemy, Warship))
        if is_in_sight(scene.encounter, unit, enemy)
    ]
    found: dict[int, MountsAtTarget] = {}
    for mount in loaded:
        shots = [
            (weight * of_a_mount(scene.encounter, unit, mount, enemy), enemy)
            for enemy, weight in enemies
            if not mount.hindrance(scene, enemy)
        ]
        value, target = max(shots, key=lambda shot: shot[0], default=(0, unit))
        if value:
            so_far = found.get(target.id, MountsAtTarget(0, target, []))
            found[target.id] = MountsAtTarget(so_far.worth + value, target, [*so_far.mounts, mount])
    return sorted(found.values(), key=lambda volley: -volley.worth)


def aimed_at(encounter: Encounter, unit: Target) -> list[Inbound]:
    hostile = encounter.enemies_of(unit.side)
    wave = inbound(in_view(encounter))
    return [each for each in wave if each.target is unit and each.flight.side in hostile]


def bombers_to_intercept(scene: Scene, flight: Flight) -> list[Flight]:
    """Off the map it is near the line if going by way of it would add 2 hexes at most [house]."""
    encounter, bombers = scene.encounter, dict[int, Flight]()
    guns = [each for each in mounts.forward_guns(flight) if not each.hindrance(scene, None)]
    if not any(each.intercept for each in guns):
        return []
    hostile = encounter.enemies_of(flight.side)
    for coming in inbound(in_view(encounter)):
        bomber, ballistic, target = coming
        threat = bomber.side in hostile and not (target.out or target.side in hostile)
        if ballistic.missile.slow and threat and bomber.id not in bombers:
            last_leg = 0 if target is flight else hexes(encounter, flight, target)
            detour = hexes(encounter, bomber, flight) + last_leg - hexes(encounter, bomber, target)
            if (
                can_meet(flight, coming)
                if stance_of(flight)
                else detour <= 2 * FREESPACE.intercept_reach
            ):
                bombers[bomber.id] = bomber
    return [*bombers.values()]


def is_threatened(scene: Scene, flight: Flight) -> bool:
    """Whether jinking would save it more than it costs its own guns and missiles."""
    encounter = scene.encounter
    missiles = sum(harm_coming(each) for each in aimed_at(encounter, flight))
    own = sum(harm_coming(each) for each in inbound(in_view(encounter)) if each.flight is flight)
    enemies = nearest_enemies(encounter, flight)
    for mount in mounts.ready(scene, flight):
        bearing = (enemy for enemy in enemies if not mount.hindrance(scene, enemy))
        own += max((of_a_mount(encounter, flight, mount, enemy) for enemy in bearing), default=0)
    if own:
        return missiles > DANGER * own
    guns = (
        of_a_mount(encounter, e, mount, flight)
        for e in enemies
        for mount in mounts.ready(scene, e, flight)
    )
    return bool(missiles) or any(guns)


def harm_coming(coming: Inbound) -> float:
    return of_a_missile(coming.flight, coming.ballistic.missile, coming.target)
