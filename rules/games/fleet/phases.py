"""Full Thrust's turn. Movement and initiative are nobody's go, and come as the game's steps."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.basics.helms import in_words
from rules.engine.moves import Offers
from rules.engine.phases import (
    FIRING,
    PASS,
    Choices,
    Go,
    Phase,
    Task,
    has_passed,
    no_offers,
    passing,
)
from rules.engine.scene import Scene
from rules.games.fleet.autopilot import choices, destinations
from rules.games.fleet.autopilot.retreat import friendly_points, wants_out
from rules.games.fleet.damage_control import DAMAGE_CONTROL, WORKED, ControlDamage, lost_systems
from rules.games.fleet.defending import Defend, attackers, declared_target, threats
from rules.games.fleet.estimates import enemies
from rules.games.fleet.groups import Strafe
from rules.games.fleet.hyperspace import TRIED, EnterHyperspace, RechargeDrive, touches
from rules.games.fleet.jump_points import Destabilise
from rules.games.fleet.mines import LayMine, is_worth_mining
from rules.games.fleet.movement import fleet_of, has_fired_or_held, sides_in_turn
from rules.games.fleet.orders import WriteOrders, awaits_orders
from rules.games.fleet.point_defence import POINT_DEFENCE, may_defend
from rules.games.fleet.sorties import SENT
from rules.games.fleet.telepaths import fresh_telepaths
from rules.games.missiles.strikes import MISSILES_HABIT, StrikeHome, is_about_to_strike
from rules.map.momentum import under_full_thrust
from rules.map.standing_orders import BREAK_OFF, order_to_follow, thrust_in_hand
from rules.state.fighters import Fighter
from rules.state.fleet.battle import Group
from rules.state.fleet.ships import Ship
from rules.state.missiles import Salvo
from rules.state.unit import FIRED


def _orders(scene: Scene, go: Go) -> Offers:
    """No offer here reveals the orders that it would write, so a public call can show them."""
    yield from WriteOrders.offer_of(scene, go.unit, suggested=True)
    if not go.unit.position:
        yield from WriteOrders.offer_of(scene, go.unit)
    yield from _recharge(scene, go)
    yield from _mine(scene, go)


def _courses(table: Scene, go: Go) -> Offers:
    """Each keeps the launches and the jump point that its orders have, or that are suggested."""
    scene, ship = table.in_sight(), go.unit_as(Ship)
    if not ship.position:
        yield from _orders(scene, go)
        return
    for course, prospect in destinations.courses(scene, ship):
        words = in_words(course.steps) or "hold"
        for offer in WriteOrders.offer_of(scene, ship, orders=words, adds=True):
            yield offer.leading_to(prospect)


def _mine(scene: Scene, go: Go) -> Offers:
    if is_worth_mining(scene, go.unit_as(Ship)):
        yield from LayMine.offer_of(scene, go.unit)


def _recharge(scene: Scene, go: Go) -> Offers:
    return RechargeDrive.offers(scene, go.unit)


def _jump(scene: Scene, go: Go) -> Choices:
    jump_first = [*EnterHyperspace.offer_of(scene, go.unit), PASS]
    return iter(jump_first if wants_out(scene.encounter, go.unit) else jump_first[::-1])


def _fly(scene: Scene, go: Go) -> Choices:
    return choices.sorties(scene, go.unit_as(Group))


def _telepath(scene: Scene, go: Go) -> Choices:
    yield from islice(choices.probes(scene, go.unit_as(Ship)), 2)
    yield PASS


def _destabilise(scene: Scene, go: Go) -> Choices:
    yield from islice(Destabilise.offers(scene, go.unit), 2)
    yield PASS


def _defend(scene: Scene, go: Go) -> Choices:
    ship, way = go.unit_as(Ship), POINT_DEFENCE.way(scene.encounter, go.unit)
    found = threats(scene, ship, attackers(scene.encounter))
    if way == "strongest" and found:
        yield from Defend.offer_of(scene, ship, shares=found[0].unit.name)
    if way != "hold":
        spread = list(Defend.offer_of(scene, ship))
        yield from spread
        if len(found) > 1:
            yield from (replace(offer, plan=None, missing="shares") for offer in spread)
    yield PASS


def _attack(scene: Scene, go: Go) -> Choices:
    if isinstance(go.unit, Salvo):
        yield from StrikeHome.offer_of(scene, go.unit)
    elif isinstance(go.unit, Group) and (target := declared_target(scene.encounter, go.unit)):
        yield from Strafe.offer_of(scene, go.unit, target=target.name)
    yield PASS


def _fire(scene: Scene, go: Go) -> Choices:
    yield from choices.broadsides(scene, go.unit_as(Ship))
    yield PASS


def _repair(scene: Scene, go: Go) -> Choices:
    yield from islice(ControlDamage.offers(scene, go.unit), 3)
    yield PASS


_of_a_fleet = partial(Task, kind=Ship, only=under_full_thrust)
"""A task whose moves are out of turn at other times, for a Full Thrust ship."""
_STAY = passing("jump", "Stay in the fight", "does not jump")
_NO_ATTACK = passing("attack", "Do not attack", "does not attack")

ORDERS = _of_a_fleet(
    "write orders",
    _orders,
    in_private=_courses,
    verbs=("fighters launch", "missile launch", "jump open"),
)
TELEPATH = _of_a_fleet(
    "use a telepath",
    _telepath,
    verbs=("telepath",),
    habit=FIRING,
    passing=passing("telepath", "Rest the telepaths", "rests its telepaths"),
)
FIRE = _of_a_fleet(
    "fire",
    _fire,
    verbs=("broadside", "volley", "energy-mine"),
    habit=FIRING,
    passing=passing("fire", "Hold fire", "holds its fire"),
)
REPAIR = _of_a_fleet(
    "repair",
    _repair,
    verbs=("damage-control",),
    habit=DAMAGE_CONTROL,
    passing=passing("repair", "No repairs", "makes no repairs"),
)
MAY_ORDER = replace(ORDERS, suggest=no_offers)
MAY_FIRE = replace(FIRE, suggest=no_offers)
"""MAY_ORDER and MAY_FIRE call nobody. They let a ship that is not awaited act in turn."""
RECHARGE = Task("recharge", _recharge)
MINE = Task("lay a mine", _mine)
JUMP = Task("jump", _jump, passing=_STAY)
FOLLOW = Task("jump", _jump, habit=choices.GROUPS, passing=_STAY)
FLY = Task(
    "fly",
    _fly,
    verbs=("fighters send", "fighters land"),
    kind=Group,
    habit=choices.GROUPS,
    passing=passing("fly", "Stay put", "stays where it is"),
)
DESTABILISE = Task(
    "use the destabiliser",
    _destabilise,
    habit=FIRING,
    passing=passing("destabilise", "Leave it be", "leaves the jump point alone"),
)
DEFEND = Task(
    "defend",
    _defend,
    verbs=("defend",),
    habit=POINT_DEFENCE,
    passing=passing("defend", "Hold the defences", "holds its defences"),
)
STRAFE = Task(
    "attack", _attack, verbs=("fighters attack",), habit=choices.GROUPS, passing=_NO_ATTACK
)
STRIKE = Task(
    "attack", _attack, verbs=("missile attack",), habit=MISSILES_HABIT, passing=_NO_ATTACK
)
"""Ships' fire waits for DEFEND, STRAFE and STRIKE. `GAME` omits them, so they are never early."""


def phases(scene: Scene) -> Iterator[Phase]:
    encounter = scene.encounter
    ships, groups = fleet_of(encounter), encounter.fighting(Group)
    if ships or groups or encounter.fighting(Salvo):
        yield Phase("orders", _writing(scene, ships), ordered=False)
        yield Phase("jump points", _jumps(scene, ships, groups), ordered=False)
        yield Phase("fighter groups", _sorties(scene, groups), ordered=False)
        yield Phase("telepaths", _telepaths(scene, ships), ordered=False)
        yield Phase("point defence", _defences(scene), ordered=False)
        yield Phase("fighters and missiles", _attacks(scene, groups), ordered=False)
        yield Phase("ships fire", _destabilisers(scene, ships), ordered=False)
        yield Phase("ships fire", _firing(scene, ships), ordered=False)
        yield Phase("damage control", _repairs(ships), ordered=False)
    if encounter.intentions.acts_unasked:
        yield Phase("", _other_batteries(scene), ordered=False)


def _writing(scene: Scene, ships: list[Ship]) -> Iterator[Go]:
    encounter = scene.encounter
    for ship in ships:
        if not (ship.charged or TRIED in ship.used) and ship.jump_rating:
            yield Go(ship, RECHARGE, optional=True)
        if not encounter.fleet.initiative and _should_break_off(scene, ship):
            yield Go(ship, BREAK_OFF, optional=True)
        if ship.position and not encounter.fleet.initiative:
            yield Go(ship, MINE, optional=True)
        if awaits_orders(scene, ship):
            yield Go(ship, ORDERS, unasked=bool(order_to_follow(encounter, ship)))
        elif not ship.position:
            yield Go(ship, MAY_ORDER, optional=True)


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
            ready = not has_fired_or_held(unit) and wants_out(encounter, unit)
        else:
            ready = any(touches(encounter, unit, point) for point in points)
        if ready and isinstance(unit, Ship):
            told = order_to_follow(encounter, unit) and wants_out(encounter, unit)
            yield Go(unit, JUMP, unasked=bool(told))
        elif ready and isinstance(unit, Group) and wants_out(encounter, unit):
            yield Go(unit, FOLLOW)


def _sorties(scene: Scene, groups: list[Group]) -> Iterator[Go]:
    encounter = scene.encounter
    for group in groups:
        done = SENT in group.used or FIRED in group.used or has_passed(group, "fly")
        if not done and enemies(encounter, group):
            yield Go(group, FLY)


def _telepaths(scene: Scene, ships: list[Ship]) -> Iterator[Go]:
    for ship in ships:
        ready = fresh_telepaths(scene, ship) and not has_passed(ship, "telepath")
        if ready and any(choices.probes(scene, ship)):
            yield Go(ship, TELEPATH)


def _defences(scene: Scene) -> Iterator[Go]:
    """Any ship defends itself here against what attacks in this game's phase."""
    flying = [
        threat
        for threat in attackers(scene.encounter)
        if isinstance(threat.unit, Group) or _lands_in_fleet_turn(scene, threat.unit)
    ]
    for ship in scene.encounter.fighting(Ship) if flying else ():
        if may_defend(ship) and threats(scene, ship, flying):
            yield Go(ship, DEFEND)


def _lands_in_fleet_turn(scene: Scene, salvo: Salvo) -> bool:
    """A Full Thrust ship's salvo does, unless enemy fighters get their turn to shoot it down."""
    encounter = scene.encounter
    carrier = encounter.get(salvo.ship, Ship)
    if not (carrier and under_full_thrust(carrier)):
        return False
    hostile = encounter.enemies_of(salvo.side)
    return not any(fighter.side in hostile for fighter in encounter.fighting(Fighter))


def _attacks(scene: Scene, groups: list[Group]) -> Iterator[Go]:
    """Dogfights come first, since a group that fires back has had its shot."""
    encounter = scene.encounter
    declared = [(group, declared_target(encounter, group)) for group in groups if group.attacking]
    for group, target in sorted(declared, key=lambda pair: not isinstance(pair[1], Group)):
        if target and not has_passed(group, "attack"):
            yield Go(group, STRAFE)
    for salvo in encounter.fighting(Salvo):
        ready = not has_passed(salvo, "attack") and _lands_in_fleet_turn(scene, salvo)
        if ready and is_about_to_strike(scene, salvo):
            yield Go(salvo, STRIKE)


def _destabilisers(scene: Scene, ships: list[Ship]) -> Iterator[Go]:
    for ship in ships if scene.encounter.fleet.points else ():
        ready = ship.sheet.shadow and not has_passed(ship, "destabilise")
        if ready and any(Destabilise.offers(scene, ship)):
            yield Go(ship, DESTABILISE)


def _firing(scene: Scene, ships: list[Ship]) -> Iterator[Go]:
    """A side is called for its dearest ship, and may fire any. The last side fires all."""
    waiting = [ship for ship in ships if not has_fired_or_held(ship)]
    waiting.sort(key=lambda ship: -ship.sheet.points)
    yield from (Go(s, MAY_FIRE, optional=True) for s in ships if has_fired_or_held(s))
    fleets = [[ship for ship in waiting if ship.side == side] for side in sides_in_turn(scene)]
    for place, own in enumerate(fleets):
        able = (ship for ship in own if choices.has_a_shot(scene, ship))
        if first := next(able, None):
            others = (ship for fleet in fleets[place + 1 :] for ship in fleet)
            alone = not any(choices.has_a_shot(scene, ship) for ship in others)
            for ship in (first, *(able if alone else ())):
                yield Go(ship, FIRE)
            yield from (Go(ship, MAY_FIRE, optional=True) for ship in own)
            return
    yield from (Go(ship, MAY_FIRE, optional=True) for ship in waiting)


def _repairs(ships: list[Ship]) -> Iterator[Go]:
    for ship in ships:
        if WORKED not in ship.used and lost_systems(ship) and not has_passed(ship, "repair"):
            yield Go(ship, REPAIR)


def _other_batteries(scene: Scene) -> Iterator[Go]:
    """A vector ship has no place in the order of fire, so it may fire whenever it has a shot."""
    for ship in scene.encounter.fighting(Ship):
        armed = ship.sheet.weapons and not under_full_thrust(ship)
        if armed and not has_fired_or_held(ship) and choices.has_a_shot(scene, ship):
            yield Go(ship, FIRE, optional=True)
