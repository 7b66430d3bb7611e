"""What a fleet's ships, groups and salvos can be due to do, and what is suggested for it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.engine.habits import FIRING
from rules.engine.moves import Offers
from rules.engine.phases import PASS, Choices, Go, Task, no_offers, passing
from rules.engine.ranges import apart
from rules.engine.scene import Scene
from rules.games.fleet import wing
from rules.games.fleet.arcs import find_arc
from rules.games.fleet.broadside import Aim, FireBroadside, Share, share_out
from rules.games.fleet.damage_control import DAMAGE_CONTROL, ControlDamage
from rules.games.fleet.defences import POINT_DEFENCE
from rules.games.fleet.defending import Defend, attackers, declared_target, threats
from rules.games.fleet.estimates import (
    Gunnery,
    enemies,
    enemy_ships,
    left_of,
    range_of,
    working_mounts,
    worth,
)
from rules.games.fleet.groups import Strafe
from rules.games.fleet.hyperspace import EnterHyperspace
from rules.games.fleet.jump_points import Destabilise
from rules.games.fleet.mines import LayMine, is_worth_mining
from rules.games.fleet.orders import WriteOrders
from rules.games.fleet.recharge import RechargeDrive
from rules.games.fleet.retreat import wants_out
from rules.games.fleet.telepaths import TelepathAttack
from rules.games.missiles.steering import MISSILES_HABIT
from rules.games.missiles.strikes import StrikeHome
from rules.space.momentum import under_full_thrust
from rules.state.fleet import Group
from rules.state.missiles import Salvo
from rules.state.ship import Ship


def _orders(scene: Scene, go: Go) -> Offers:
    """None of these says what it would write, so a public call can show them."""
    yield from WriteOrders.offer_of(scene, go.unit, suggested=True)
    yield from WriteOrders.offer_of(scene, go.unit)
    yield from _recharge(scene, go)
    yield from _mine(scene, go)


def _mine(scene: Scene, go: Go) -> Offers:
    if is_worth_mining(scene, go.unit_as(Ship)):
        yield from LayMine.offer_of(scene, go.unit)


def _recharge(scene: Scene, go: Go) -> Offers:
    return RechargeDrive.offers(scene, go.unit)


def _jump(scene: Scene, go: Go) -> Choices:
    choices = [*EnterHyperspace.offer_of(scene, go.unit), PASS]
    return iter(choices if wants_out(scene.encounter, go.unit) else choices[::-1])


def _fly(scene: Scene, go: Go) -> Choices:
    return wing.sorties(scene, go.unit_as(Group))


def probes(scene: Scene, ship: Ship) -> Offers:
    """At the Shadow that will be free the soonest, and then at the nearest."""
    shadows = [enemy for enemy in enemy_ships(scene.encounter, ship) if enemy.sheet.shadow]
    shadows.sort(key=lambda shadow: (shadow.held, apart(ship, shadow)))
    return TelepathAttack.offers(scene, ship, shadows)


def _telepath(scene: Scene, go: Go) -> Choices:
    yield from islice(probes(scene, go.unit_as(Ship)), 2)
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


def aims(scene: Scene, ship: Ship) -> Iterator[Aim]:
    """Every enemy that its weapons could be turned on."""
    for enemy in enemies(scene.encounter, ship):
        if ship.sheet.shadow or not isinstance(enemy, Group):
            yield Aim(enemy, range_of(scene.encounter, ship, enemy), find_arc(scene, ship, enemy))


def has_a_shot(scene: Scene, ship: Ship) -> bool:
    return not ship.unable and any(share_out(scene, ship, [aim]) for aim in aims(scene, ship))


def _ranked(scene: Scene, ship: Ship) -> list[Aim]:
    """By the enemy dice that its fire would take away, so that a side's fire falls together."""
    mounts = working_mounts(ship)

    def value(aim: Aim) -> float:
        mean = Gunnery(scene, ship, aim.target, mounts).at(aim.arc.letters, aim.range.length)
        return min(mean + 1, left_of(aim.target)) * worth(scene.encounter, ship, aim.target)

    return sorted(aims(scene, ship), key=value, reverse=True)


def broadsides(scene: Scene, ship: Ship) -> Offers:
    """Its best sharing of its fire, and then the best that leaves the first target alone."""
    ranked = _ranked(scene, ship)
    for _ in range(2):
        if not (shares := share_out(scene, ship, ranked)):
            return
        yield from FireBroadside.offer_of(scene, ship, targets=_names(shares))
        ranked = [aim for aim in ranked if aim is not shares[0].aim]


def _names(shares: list[Share]) -> str:
    return ", ".join(share.aim.target.name for share in shares)


def _fire(scene: Scene, go: Go) -> Choices:
    yield from broadsides(scene, go.unit_as(Ship))
    yield PASS


def _repair(scene: Scene, go: Go) -> Choices:
    yield from islice(ControlDamage.offers(scene, go.unit), 3)
    yield PASS


_of_a_fleet = partial(Task, kind=Ship, only=under_full_thrust)
"""A task whose moves are out of turn at other times, for a Full Thrust ship."""
_STAY = passing("jump", "Stay in the fight", "does not jump")
_NO_ATTACK = passing("attack", "Do not attack", "does not attack")

ORDERS = _of_a_fleet(
    "write orders", _orders, verbs=("fighters launch", "missile launch", "jump open")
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
"""These two are nobody's go. They keep their moves in turn for a ship that is not waited for."""
RECHARGE = Task("recharge", _recharge)
MINE = Task("lay a mine", _mine)
JUMP = Task("jump", _jump, passing=_STAY)
FOLLOW = Task("jump", _jump, habit=wing.GROUPS, passing=_STAY)
FLY = Task(
    "fly",
    _fly,
    verbs=("fighters send", "fighters land"),
    kind=Group,
    habit=wing.GROUPS,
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
STRAFE = Task("attack", _attack, verbs=("fighters attack",), habit=wing.GROUPS, passing=_NO_ATTACK)
STRIKE = Task(
    "attack", _attack, verbs=("missile attack",), habit=MISSILES_HABIT, passing=_NO_ATTACK
)
"""These three hold back the ships' fire. The game does not list them, so their moves are free."""
