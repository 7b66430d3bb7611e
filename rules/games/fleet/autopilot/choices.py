"""The autopilot's orders for a ship, its targets, and where it sends a fighter group."""

import math
from collections.abc import Iterator
from itertools import product

from rules.basics.geometry import CLOCK_POINT
from rules.basics.helms import Destination, totals
from rules.engine.moves import Offers
from rules.engine.phases import PASS, Choices, Habit
from rules.engine.scene import Scene
from rules.games.fleet.autopilot.destinations import ranked_courses
from rules.games.fleet.autopilot.retreat import friendly_points, should_open_a_point, wants_out
from rules.games.fleet.broadside import BroadsideAim, FireBroadside, share_out
from rules.games.fleet.estimates import (
    Gunnery,
    enemies,
    enemy_ships,
    left_of,
    mean_as_one_weapon,
    range_of,
    target_value,
)
from rules.games.fleet.fire import Target, find_arc
from rules.games.fleet.groups import LAUNCHED, may_launch
from rules.games.fleet.jump_points import JUMP
from rules.games.fleet.sorties import SENT, LandGroups, SendGroups, carriers
from rules.games.fleet.telepaths import TelepathAttack
from rules.games.missiles.salvos import ready_launchers, ready_reach
from rules.map.momentum import bound_for
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Group, PointOrder, ShipOrders
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.unit import MOVED

GROUPS = Habit(
    "fighter groups",
    {"attack": "attack", "guard": "guard the carrier", "land": "land"},
    lambda unit: isinstance(unit, Group) or (isinstance(unit, Ship) and unit.sheet.bays),
    lambda encounter, unit: encounter.get(unit.carrier, Ship) if isinstance(unit, Group) else None,
)
_GUARD = 12
"""A group on guard goes for enemy groups that come this near to its carrier."""
_LAUNCH_RANGE = 48
"""Groups are launched once an enemy is this near."""


def sorties(scene: Scene, group: Group) -> Choices:
    """The best first. The last is to stay where it is."""
    encounter = scene.encounter
    way = GROUPS.way(encounter, group)
    home = encounter.get(group.carrier, Ship)
    home = home if home and not home.out else None
    prey = _prey(scene, group)
    # One that has just been launched was meant to fight, even if its side is getting out.
    recalled = LAUNCHED not in group.used and friendly_points(encounter, group)
    leaving = recalled and wants_out(encounter, group)
    if way == "guard" and home:
        near = [e for e in prey if not e.position or encounter.map.distance(home, e) <= _GUARD]
        prey = [enemy for enemy in near if isinstance(enemy, Group)] or [home]
    elif way == "land" or leaving or not prey:
        for ship in carriers(encounter, group)[:1]:
            yield from LandGroups.offer_of(scene, group, ship=ship.name)
            prey.insert(0, ship)
    for target in prey[:2]:
        yield from SendGroups.offer_of(scene, group, target=target.name)
    yield PASS


def _prey(scene: Scene, group: Group) -> list[Target]:
    """Those that it could hurt, by the enemy dice that it would take away, and how soon."""
    encounter = scene.encounter
    promised: dict[int | None, float] = {}
    for friend in encounter.fighting(Group):
        if friend.side == group.side and friend.attacking:
            promised[friend.attacking] = promised.get(friend.attacking, 0) + friend.fighters / 2

    def value(enemy: Target) -> float:
        left = max(0.1, left_of(enemy) - promised.get(enemy.id, 0))
        mean = mean_as_one_weapon(scene, group, enemy, group.fighters)
        gain = min(mean, left) * target_value(encounter, group, enemy)
        return gain / (1 + _delay(encounter, group, enemy)) ** 2

    valued = [(value(enemy), enemy) for enemy in enemies(encounter, group)]
    return [enemy for gain, enemy in sorted(valued, key=lambda pair: -pair[0]) if gain]


def _delay(encounter: Encounter, group: Group, enemy: Target) -> float:
    """The turns until it could attack. A group that has yet to move may not be there by then."""
    if not group.position:
        return 0
    speed = 0 if MOVED in group.used else group.sheet.speed
    short = max(0, encounter.map.distance(group, enemy) - FLEET.groups.reach - speed)
    elusive = isinstance(enemy, Group) and SENT not in enemy.used
    return math.ceil(short / max(1, group.sheet.speed)) + short / 100 + 2 * elusive


def suggested_orders(table: Scene, ship: Ship, course: Destination | None = None) -> ShipOrders:
    scene = table.in_sight()
    if course is None and ship.position and MOVED not in ship.used:
        course = ranked_courses(scene, ship)[0]
    target = missile_target(scene, ship)
    faster, starboard = totals(course.steps if course else [])
    return ShipOrders(
        faster=faster,
        starboard=starboard,
        groups=groups_to_launch(scene, ship),
        missiles_at=target.id if target else None,
        point=_point(scene, ship, course) if should_open_a_point(scene.encounter, ship) else None,
    )


def groups_to_launch(scene: Scene, ship: Ship) -> int:
    """All that have yet to fly, unless it means to jump or has been told to keep them in."""
    encounter = scene.encounter
    ready = min(may_launch(scene, ship), ship.groups_aboard - len(ship.landed))
    if ready <= 0 or GROUPS.way(encounter, ship) == "land":
        return 0
    leaving = friendly_points(encounter, ship) and wants_out(encounter, ship)
    if leaving or encounter.must_escape(ship):
        return 0
    near = any(
        not ship.position or encounter.map.distance(ship, e) <= _LAUNCH_RANGE
        for e in enemies(encounter, ship)
    )
    return ready if near else 0


def missile_target(scene: Scene, ship: Ship) -> Ship | None:
    if not ready_launchers(scene, ship):
        return None
    encounter, reach = scene.encounter, ready_reach(scene, ship)
    prey = [e for e in enemy_ships(encounter, ship) if range_of(encounter, ship, e).length <= reach]
    return max(prey, key=lambda e: target_value(encounter, ship, e) * e.boxes_left, default=None)


def _point(scene: Scene, ship: Ship, course: Destination | None) -> PointOrder | None:
    """Ahead, too far to ruin in its next move and near enough to reach in the one after."""
    if course is None:
        return PointOrder()
    range = min(JUMP.reach, max(2 * JUMP.clearance, round(2 * course.speed + ship.thrust)))
    if range - (course.speed - ship.thrust) <= JUMP.clearance:
        return None
    others = [s for s in scene.encounter.fighting(Ship) if s.id != ship.id]
    ends = [bound_for(other, other.position) for other in others if other.position]
    for length, bearing in product((range, JUMP.reach), (12, 11, 1)):
        spot = course.end.step(course.heading + bearing * CLOCK_POINT, length)
        if all(spot.distance(end) > JUMP.clearance + 2 for end in ends):
            return PointOrder(range=length, bearing=bearing)
    return None


def probes(scene: Scene, ship: Ship) -> Offers:
    """At the Shadow that will be free the soonest, and then at the nearest.

    One that is held beyond the next turn can wait.
    """
    shadows = [e for e in enemy_ships(scene.encounter, ship) if e.sheet.shadow and e.held <= 2]
    shadows.sort(key=lambda shadow: (shadow.held, scene.encounter.map.distance(ship, shadow)))
    return TelepathAttack.offers(scene, ship, shadows)


def _aims(scene: Scene, ship: Ship) -> Iterator[BroadsideAim]:
    """Every enemy that its weapons could be turned on."""
    for enemy in enemies(scene.encounter, ship):
        if ship.sheet.shadow or not isinstance(enemy, Group):
            range = range_of(scene.encounter, ship, enemy)
            if not range.obstacle:
                yield BroadsideAim(enemy, range, find_arc(scene, ship, enemy))


def has_a_shot(scene: Scene, ship: Ship) -> bool:
    return not ship.unable and any(share_out(scene, ship, [aim]) for aim in _aims(scene, ship))


def _ranked_aims(scene: Scene, ship: Ship) -> list[BroadsideAim]:
    """By the enemy dice that its fire would take away, so that a side's fire falls together."""
    mounts = ship.working_mounts

    def value(aim: BroadsideAim) -> float:
        mean = Gunnery(scene, ship, aim.target, mounts).at(aim.arc.letters, aim.range.length)
        return min(mean + 1, left_of(aim.target)) * target_value(scene.encounter, ship, aim.target)

    return sorted(_aims(scene, ship), key=value, reverse=True)


def broadsides(scene: Scene, ship: Ship) -> Offers:
    """Its best sharing of its fire, and then the best that leaves the first target alone."""
    ranked = _ranked_aims(scene, ship)
    for _ in range(2):
        if not (shares := share_out(scene, ship, ranked)):
            return
        names = ", ".join(share.aim.target.name for share in shares)
        yield from FireBroadside.offer_of(scene, ship, targets=names)
        ranked = [aim for aim in ranked if aim is not shares[0].aim]
