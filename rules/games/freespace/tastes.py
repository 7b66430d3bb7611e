"""What the autopilot would do with a flight or a ship: whom it goes for, and with what."""

from typing import NamedTuple

from rules.engine.enemies import WANTED
from rules.engine.ranges import mapped
from rules.engine.scene import Scene
from rules.games.freespace import mounts, worth
from rules.games.freespace.distances import facing_of, hexes, in_view, nearest_enemies
from rules.games.freespace.gunnery import FORWARD_GUNS, LAUNCHED
from rules.games.freespace.impacts import Inbound, inbound
from rules.games.freespace.mounts import Mount
from rules.games.freespace.naming import Target
from rules.games.freespace.numbers import FREESPACE
from rules.state.encounter import Encounter
from rules.state.freespace import Flight, Lock
from rules.state.freespace_sheets import Missile
from rules.state.freespace_ships import Warship

FAIR_CHANCE = 0.25
"""A missile is not spent on less."""
GOOD_CHANCE = 0.6
"""A ship closes until one of its weapons has this."""
DANGER = 2
"""How many times its own attack a flight must be facing before it spoils both by jinking."""


class Ordnance(NamedTuple):
    worth: float
    target: Target
    missile: Missile
    locks: bool
    """Whether it must lock on first."""


class Volley(NamedTuple):
    worth: float
    target: Target
    mounts: list[Mount]


def ordnance(scene: Scene, flight: Flight) -> list[Ordnance]:
    """The launches and the locks that are worth making, the best first."""
    if flight.locking or LAUNCHED in flight.used or not (aboard := flight.aboard):
        return []
    found = []
    for target, weight in worth.priorities(scene.encounter, flight):
        range = hexes(flight, target)
        for missile in aboard.values() if target.id not in flight.out_of_arc else ():
            value = weight * worth.of_a_missile(flight, missile, target)
            if not value or worth.chance_of(flight, missile, target) < FAIR_CHANCE:
                continue
            locked = flight.lock == Lock(target=target.id, missile=missile.name, held=True)
            if locked or not missile.lock_range:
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
    then = max(FREESPACE.closest, hexes(flight, target) - FREESPACE.closing[flight.kind])
    soon, best = (
        sum(worth.of_a_mount(flight, guns, target, range) for guns in mounts.forward_guns(flight))
        for range in (then, FREESPACE.closest)
    )
    return missile.slow or soon <= best / 2


def quarry(scene: Scene, unit: Target) -> Target | None:
    """A bomber goes for ships, and any other flight for flights, with bombers first."""
    encounter, bombing = scene.encounter, worth.has_bombs(unit)
    enemies = [pair for pair in worth.priorities(encounter, unit) if unit.can_harm(pair[0])]

    def appeal(pair: tuple[Target, float]) -> tuple[bool, bool, float]:
        enemy, weight = pair
        return weight >= WANTED, bombing and isinstance(enemy, Warship), weight

    return max(enemies, key=appeal)[0] if enemies else None


def to_close_on(scene: Scene, unit: Target) -> Target | None:
    """Bombers stand off at their launch range, and a ship moves only to bring its guns to bear."""
    target = quarry(scene, unit)
    if target is None or mapped(unit, target) or hexes(unit, target) <= FREESPACE.closest:
        return None
    if isinstance(unit, Warship):
        range, facing = hexes(unit, target), facing_of(unit, target)
        shots = [mount.shot(unit, target, range, facing) for mount in mounts.mounts_of(unit)]
        bears = any(shot.chance >= GOOD_CHANCE for shot in shots)
        return target if shots and not (bears or unit.departs) else None
    bombs = [missile for missile in unit.aboard.values() if missile.slow]
    useful = [bomb for bomb in bombs if worth.chance_of(unit, bomb, target) >= FAIR_CHANCE]
    useful = [bomb for bomb in useful if worth.of_a_missile(unit, bomb, target)]
    stand_off = min(
        (min(b.launch_range, b.lock_range or b.launch_range) for b in useful), default=0
    )
    return target if hexes(unit, target) > stand_off else None


def means_to_jump(encounter: Encounter, unit: Target) -> bool:
    if unit.departs:
        return encounter.turn >= unit.departs
    return encounter.must_escape(unit)


def volleys(scene: Scene, unit: Target, kinds: tuple[type[Target], ...]) -> list[Volley]:
    """Each mount that is ready takes its best target among these kinds. The best comes first."""
    if not (loaded := mounts.ready(scene, unit)):
        return []
    enemies = [
        (enemy, weight)
        for enemy, weight in worth.priorities(scene.encounter, unit)
        if isinstance(enemy, kinds) and mounts.can_fire(unit, at_a_ship=isinstance(enemy, Warship))
    ]
    found: dict[int, Volley] = {}
    for mount in loaded:
        shots = [
            (weight * worth.of_a_mount(unit, mount, enemy), enemy)
            for enemy, weight in enemies
            if not mount.hindrance(scene, enemy)
        ]
        value, target = max(shots, key=lambda shot: shot[0], default=(0, unit))
        if value:
            so_far = found.get(target.id, Volley(0, target, []))
            found[target.id] = Volley(so_far.worth + value, target, [*so_far.mounts, mount])
    return sorted(found.values(), key=lambda volley: -volley.worth)


def aimed_at(encounter: Encounter, unit: Target) -> list[Inbound]:
    hostile = encounter.enemies_of(unit.side)
    wave = inbound(in_view(encounter))
    return [each for each in wave if each.target is unit and each.flight.side in hostile]


def bombers_to_intercept(scene: Scene, flight: Flight) -> list[Flight]:
    """It is near enough to the line if going by way of it would add 2 hexes at most [house]."""
    encounter, bombers = scene.encounter, dict[int, Flight]()
    guns = [each for each in mounts.forward_guns(flight) if not each.hindrance(scene, None)]
    if not any(each.intercept for each in guns):
        return []
    hostile = encounter.enemies_of(flight.side)
    for bomber, ballistic, target in inbound(in_view(encounter)):
        threat = bomber.side in hostile and not (target.out or target.side in hostile)
        if ballistic.missile.slow and threat and bomber.id not in bombers:
            last_leg = 0 if target is flight else hexes(flight, target)
            detour = hexes(bomber, flight) + last_leg - hexes(bomber, target)
            if detour <= 2 * FREESPACE.intercept_reach:
                bombers[bomber.id] = bomber
    return [*bombers.values()]


def is_threatened(scene: Scene, flight: Flight) -> bool:
    """Whether jinking would save it more than it costs its own guns and missiles."""
    encounter = scene.encounter
    missiles = sum(_harm(each) for each in aimed_at(encounter, flight))
    own = sum(_harm(each) for each in inbound(in_view(encounter)) if each.flight is flight)
    enemies = nearest_enemies(encounter, flight)
    for mount in mounts.ready(scene, flight):
        own += max((worth.of_a_mount(flight, mount, enemy) for enemy in enemies), default=0)
    if own:
        return missiles > DANGER * own
    guns = (worth.of_a_mount(e, mount, flight) for e in enemies for mount in mounts.ready(scene, e))
    return bool(missiles) or any(guns)


def _harm(coming: Inbound) -> float:
    return worth.of_a_missile(coming.flight, coming.ballistic.missile, coming.target)
