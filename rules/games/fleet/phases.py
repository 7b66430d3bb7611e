"""Full Thrust's turn. Movement and initiative are nobody's go, and come as the game's steps."""

from collections.abc import Iterator

from rules.engine.phases import Go, Phase, has_passed
from rules.engine.scene import Scene
from rules.games.fleet import tasks
from rules.games.fleet.damage_control import WORKED, lost_systems
from rules.games.fleet.defences import may_defend
from rules.games.fleet.defending import attackers, declared_target, threats
from rules.games.fleet.estimates import enemies
from rules.games.fleet.hyperspace import touches
from rules.games.fleet.initiative import fleet_of, has_had_its_place, sides_in_turn
from rules.games.fleet.jump_points import Destabilise
from rules.games.fleet.orders import awaits_orders
from rules.games.fleet.recharge import TRIED
from rules.games.fleet.retreat import friendly_points, wants_out
from rules.games.fleet.sorties import SENT
from rules.games.fleet.telepaths import fresh_telepaths
from rules.games.missiles.steering import is_about_to_strike
from rules.space.duties import order_to_follow, thrust_in_hand
from rules.space.momentum import under_full_thrust
from rules.space.standing import BREAK_OFF
from rules.state.fighter import Fighter
from rules.state.fleet import Group
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import FIRED


def phases(scene: Scene) -> Iterator[Phase]:
    encounter = scene.encounter
    ships, groups = fleet_of(encounter), encounter.fighting(Group)
    if ships or groups or encounter.fighting(Salvo):
        yield Phase("orders", _orders(scene, ships), ordered=False)
        yield Phase("jump points", _jumps(scene, ships, groups), ordered=False)
        yield Phase("fighter groups", _sorties(scene, groups), ordered=False)
        yield Phase("telepaths", _telepaths(scene, ships), ordered=False)
        yield Phase("point defence", _defences(scene), ordered=False)
        yield Phase("fighters and missiles", _attacks(scene, groups), ordered=False)
        yield Phase("ships fire", _destabilisers(scene, ships), ordered=False)
        yield Phase("ships fire", _fire(scene, ships), ordered=False)
        yield Phase("damage control", _repairs(ships), ordered=False)
    if encounter.intentions.acts_unasked:
        yield Phase("", _other_batteries(scene), ordered=False)


def _orders(scene: Scene, ships: list[Ship]) -> Iterator[Go]:
    encounter = scene.encounter
    for ship in ships:
        if not (ship.charged or TRIED in ship.used) and ship.jump_rating:
            yield Go(ship, tasks.RECHARGE, optional=True)
        if not encounter.fleet.initiative and _should_break_off(scene, ship):
            yield Go(ship, BREAK_OFF, optional=True)
        if ship.position and not encounter.fleet.initiative:
            yield Go(ship, tasks.MINE, optional=True)
        if awaits_orders(scene, ship):
            yield Go(ship, tasks.ORDERS, unasked=bool(order_to_follow(encounter, ship)))
        elif not ship.position:
            yield Go(ship, tasks.MAY_ORDER, optional=True)


def _should_break_off(scene: Scene, ship: Ship) -> bool:
    """It is beaten, has no jump point to hope for, and can outrun the enemy."""
    encounter = scene.encounter
    if ship.id in encounter.intentions.standing or ship.jump_rating or ship.sheet.shadow:
        return False
    stranded = wants_out(encounter, ship) and not friendly_points(encounter, ship)
    return stranded and not ship.unable and thrust_in_hand(encounter, ship) > 0


def _jumps(scene: Scene, ships: list[Ship], groups: list[Group]) -> Iterator[Go]:
    """Whatever has touched an open point, and a Shadow that has had enough."""
    encounter = scene.encounter
    travellers: list[Ship | Group] = [*ships, *groups]
    any_open = any(not point.forming(encounter.turn) for point in encounter.fleet.points)
    for unit in travellers:
        is_shadow = isinstance(unit, Ship) and unit.sheet.shadow
        if not (any_open or is_shadow) or unit.unable or has_passed(unit, "jump"):
            continue
        points = [p for p in friendly_points(encounter, unit) if not p.forming(encounter.turn)]
        if is_shadow:
            ready = not has_had_its_place(unit) and wants_out(encounter, unit)
        else:
            ready = any(touches(encounter, unit, point) for point in points)
        if ready and isinstance(unit, Ship):
            told = order_to_follow(encounter, unit) and wants_out(encounter, unit)
            yield Go(unit, tasks.JUMP, unasked=bool(told))
        elif ready and isinstance(unit, Group) and wants_out(encounter, unit):
            yield Go(unit, tasks.FOLLOW)


def _sorties(scene: Scene, groups: list[Group]) -> Iterator[Go]:
    encounter = scene.encounter
    for group in groups:
        done = SENT in group.used or FIRED in group.used or has_passed(group, "fly")
        if not done and enemies(encounter, group):
            yield Go(group, tasks.FLY)


def _telepaths(scene: Scene, ships: list[Ship]) -> Iterator[Go]:
    for ship in ships:
        ready = fresh_telepaths(scene, ship) and not has_passed(ship, "telepath")
        if ready and any(tasks.probes(scene, ship)):
            yield Go(ship, tasks.TELEPATH)


def _defences(scene: Scene) -> Iterator[Go]:
    """Any ship defends itself here against what attacks in this game's phase."""
    flying = [
        threat
        for threat in attackers(scene.encounter)
        if isinstance(threat.unit, Group) or _is_the_fleets(scene, threat.unit)
    ]
    for ship in scene.encounter.fighting(Ship) if flying else ():
        if may_defend(ship) and threats(scene, ship, flying):
            yield Go(ship, tasks.DEFEND)


def _is_the_fleets(scene: Scene, salvo: Salvo) -> bool:
    """One that single fighters could shoot down lands at the end of their turn instead."""
    encounter = scene.encounter
    carrier, hostile = encounter.get(salvo.ship, Ship), encounter.enemies_of(salvo.side)
    hunted = any(fighter.side in hostile for fighter in encounter.fighting(Fighter))
    return bool(carrier and under_full_thrust(carrier)) and not hunted


def _attacks(scene: Scene, groups: list[Group]) -> Iterator[Go]:
    """Dogfights come first, since a group that fires back has had its shot."""
    encounter = scene.encounter
    declared = [(group, declared_target(encounter, group)) for group in groups if group.attacking]
    for group, target in sorted(declared, key=lambda pair: not isinstance(pair[1], Group)):
        if target and not has_passed(group, "attack"):
            yield Go(group, tasks.STRAFE)
    for salvo in encounter.fighting(Salvo):
        ready = _is_the_fleets(scene, salvo) and not has_passed(salvo, "attack")
        if ready and is_about_to_strike(scene, salvo):
            yield Go(salvo, tasks.STRIKE)


def _destabilisers(scene: Scene, ships: list[Ship]) -> Iterator[Go]:
    for ship in ships if scene.encounter.fleet.points else ():
        ready = ship.sheet.shadow and not has_passed(ship, "destabilise")
        if ready and any(Destabilise.offers(scene, ship)):
            yield Go(ship, tasks.DESTABILISE)


def _fire(scene: Scene, ships: list[Ship]) -> Iterator[Go]:
    """A side is called for its dearest ship, and may fire any. The last side fires all."""
    waiting = [ship for ship in ships if not has_had_its_place(ship)]
    waiting.sort(key=lambda ship: -ship.sheet.points)
    yield from (Go(s, tasks.MAY_FIRE, optional=True) for s in ships if has_had_its_place(s))
    fleets = [[ship for ship in waiting if ship.side == side] for side in sides_in_turn(scene)]
    for place, own in enumerate(fleets):
        able = (ship for ship in own if tasks.has_a_shot(scene, ship))
        if first := next(able, None):
            others = (ship for fleet in fleets[place + 1 :] for ship in fleet)
            alone = not any(tasks.has_a_shot(scene, ship) for ship in others)
            for ship in (first, *(able if alone else ())):
                yield Go(ship, tasks.FIRE)
            yield from (Go(ship, tasks.MAY_FIRE, optional=True) for ship in own)
            return
    yield from (Go(ship, tasks.MAY_FIRE, optional=True) for ship in waiting)


def _repairs(ships: list[Ship]) -> Iterator[Go]:
    for ship in ships:
        if WORKED not in ship.used and lost_systems(ship) and not has_passed(ship, "repair"):
            yield Go(ship, tasks.REPAIR)


def _other_batteries(scene: Scene) -> Iterator[Go]:
    """A ship of another helm has no place to fire its batteries, so it does when it has a shot."""
    for ship in scene.encounter.fighting(Ship):
        armed = ship.sheet.weapons and not under_full_thrust(ship)
        if armed and not has_had_its_place(ship) and tasks.has_a_shot(scene, ship):
            yield Go(ship, tasks.FIRE, optional=True)
