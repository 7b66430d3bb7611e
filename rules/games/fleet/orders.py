"""`/orders`: a ship's move, launches and jump point, written in secret."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from rules.basics.geometry import Position, Range
from rules.basics.helms import Destination, steps_of, totals
from rules.basics.model import build
from rules.basics.names import unquote
from rules.basics.refusal import Incomplete, Refusal, count, quote
from rules.basics.typed import clock_point, distance
from rules.engine import lookup
from rules.engine.events import Event, OwnersSecret
from rules.engine.inputs import Unlisted
from rules.engine.moves import Move, Variant
from rules.engine.orders import CommandFlags, Order
from rules.engine.prospects import Prospect
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.games.fleet.autopilot.choices import groups_to_launch, missile_target, suggested_orders
from rules.games.fleet.autopilot.retreat import can_open_a_point, should_open_a_point
from rules.games.fleet.estimates import enemy_ships
from rules.games.fleet.fire import FIRECON
from rules.games.fleet.groups import LAUNCHED, LaunchGroups, may_launch
from rules.games.fleet.jump_points import OpenPoint
from rules.games.missiles.salvos import LaunchSalvos, ready_launchers, unmapped_range
from rules.map.momentum import bound_for, under_full_thrust
from rules.map.moving import prospect_of
from rules.map.placing import position_of
from rules.state.fleet.battle import PointOrder, ShipOrders
from rules.state.fleet.ships import Ship
from rules.state.terrain import Terrain
from rules.state.unit import MOVED

_NAMED = re.compile(r"(?:^|;)([^:;]+):")
_MISSILES = re.compile(r"\b(?:(?:launch|fire) )?(?:missiles?|salvos?) at ([^,;]+)", re.IGNORECASE)
_GROUPS = re.compile(
    r"\blaunch(?: all| ([0-9]{1,2}))?(?: fighter)?(?: groups?| fighters)?\b", re.IGNORECASE
)
_POINT = re.compile(
    r"\b(?:open (?:an? )?)?jump(?: point)?(?: at ([0-9.]+)\"?)?(?: bearing ([0-9]+))?",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"(?:[ ,;.]|\band\b|\bthen\b)*", re.IGNORECASE)
_ALSO = "Orders can also say launch 2, missiles at a ship's name, or jump point at 15 bearing 12."
WRITTEN, CARRIED_OUT = "orders", "carried out its orders"


def by_ship(text: str) -> Iterator[tuple[str | None, str]]:
    """Each part of `Agamemnon: +2; Hermes: hold`. One with no name has None."""
    first, *named = _NAMED.split(unquote(text))
    if first.strip() or not named:
        yield None, first
    yield from zip(map(str.strip, named[::2]), named[1::2], strict=True)


def read_orders(scene: Scene, ship: Ship, text: str) -> ShipOrders:
    """Parse one ship's orders, and refuse any that it could not carry out as it stands now."""
    if not text.strip():
        raise Refusal(f"{ship.name} is named, but given no orders. Type hold to keep its course.")
    text, missiles = _take(_MISSILES, text)
    text, groups = _take(_GROUPS, text)
    text, point = _take(_POINT, text)
    named = dict[str, Any]()
    if not _NOTHING.fullmatch(text):
        named["faster"], named["starboard"] = _helm(scene, ship, text)
    if groups:
        named["groups"] = _groups(scene, ship, groups[1])
    if missiles:
        named["missiles_at"] = _missiles(scene, ship, missiles[1])
    if point:
        named["point"] = _point(scene, ship, point[1], point[2])
    return ShipOrders(**named)


def _take(phrase: re.Pattern[str], text: str) -> tuple[str, re.Match[str] | None]:
    found = list(phrase.finditer(text))
    if len(found) > 1:
        raise Refusal(f"That says both {quote(found[0][0])} and {quote(found[1][0])}. Keep one.")
    return phrase.sub(",", text), next(iter(found), None)


def _helm(scene: Scene, ship: Ship, text: str) -> tuple[int, int]:
    helm = scene.encounter.map.helm(ship)
    try:
        steps = helm.read(re.sub(r"^(?:[ ,;]|and\b)+|(?:[ ,;]|\band)+$", "", text))
    except Refusal as refusal:
        raise Refusal(refusal.cause, _ALSO) from None
    if steps and ship.position is None:
        raise Refusal(f"{ship.name} is on no map, so it has no course to change.", _ALSO)
    if steps and MOVED in ship.used:
        raise Refusal(f"{ship.name} has already moved this turn.")
    if fault := helm.fault(steps):
        raise Refusal(f"{ship.name} cannot make that move. {fault}")
    return totals(steps)


def _groups(scene: Scene, ship: Ship, typed: str | None) -> int:
    most = may_launch(scene, ship)
    if typed == "0":
        return 0
    if not 0 < (number := int(typed or most)) <= most:
        raise Refusal(f"{ship.name} can launch {count(most, 'fighter group')} this turn.")
    LaunchGroups(ship=ship.name, count=number).plan(scene)
    return number


def _missiles(scene: Scene, ship: Ship, typed: str) -> int:
    target = lookup.find(scene, typed.strip(), Ship)
    salvos_at(scene, ship, target).plan(scene)
    return target.id


def salvos_at(scene: Scene, ship: Ship, target: Ship) -> LaunchSalvos:
    """The move that fires every ready launcher at a target."""
    range = unmapped_range(scene, ship, target)
    salvos = max(1, len(ready_launchers(scene, ship)))
    return LaunchSalvos(ship=ship.name, target=target.name, range=range, salvos=salvos)


def _point(scene: Scene, ship: Ship, range: str | None, bearing: str | None) -> PointOrder:
    figures = {"range": range and distance(range), "bearing": bearing and clock_point(bearing)}
    given = {name: figure for name, figure in figures.items() if figure is not None}
    build(OpenPoint, {"ship": ship.name} | given).plan(scene)
    return build(PointOrder, given)


class OrdersWritten(Event):
    """The table learns only that a ship has its orders, and not what they are."""

    routine = True

    ship: Ship


class Preview(OwnersSecret):
    orders: ShipOrders
    target: Ship | None
    """The target of its missiles."""
    end: Position | None
    nearest: tuple[Ship, Range] | None
    """The enemy that will be nearest if it holds its own course."""
    suggested: bool = False
    obstacle: Terrain | None = None
    """What its course would run into."""

    @property
    def overtaken(self) -> bool:
        """Whether they were only suggested and have been carried out, so need no preview."""
        return self.suggested and CARRIED_OUT in self.unit.used


def preview(scene: Scene, ship: Ship, orders: ShipOrders, *, suggested: bool = False) -> Preview:
    encounter, end, nearest, met = scene.encounter, ship.position, None, None
    if end and MOVED not in ship.used:
        steps = steps_of(orders.faster, orders.starboard)
        end, path, _ = encounter.map.helm(ship).fly(end, steps)
        met = encounter.map.collision(path)
    ahead = [(e, bound_for(e, e.position)) for e in enemy_ships(encounter, ship) if e.position]
    if end and ahead:
        ranges = [(e, Range(end.point.distance(at), "map", end.bearing(at))) for e, at in ahead]
        nearest = min(ranges, key=lambda pair: pair[1].length)
    target = encounter.get(orders.missiles_at, Ship)
    return Preview(ship, orders, target, end, nearest, suggested, met and met[0])


def awaits_orders(scene: Scene, ship: Ship) -> bool:
    """With no map, a ship is waited for only if it has something to launch or a point to open."""
    if not under_full_thrust(ship) or ship.hidden or not may_write(ship) or WRITTEN in ship.used:
        return False
    if scene.encounter.is_mapped and ship.thrust:
        return MOVED not in ship.used
    if any(done in ship.used for done in (LAUNCHED, FIRECON, MOVED, *ship.sheet.tubes)):
        return False
    if scene.encounter.fleet.initiative:
        return False
    launches = groups_to_launch(scene, ship) or missile_target(scene, ship)
    return bool(launches or should_open_a_point(scene.encounter, ship))


def all_are_in(scene: Scene) -> bool:
    seen = scene.in_sight()
    return not any(awaits_orders(seen, ship) for ship in seen.encounter.all(Ship))


def may_write(ship: Ship) -> bool:
    return not (ship.unable or CARRIED_OUT in ship.used)


class WriteOrders(
    Move[list[tuple[Ship, ShipOrders | None]]],
    verb="orders",
    flags=CommandFlags(secret_inputs=True, prompts=True),
):
    """Write Full Thrust ships' orders in secret. All move together when the last are in.

    They can be written again until then. A plan has None for orders that are left to the autopilot.
    """

    orders: Annotated[str, Field(min_length=1, max_length=1000)] | None = None
    """Like faster 2, left, launch, jump point. For several: Hermes: hold; Lexington: +1 S2"""
    ship: Annotated[str, Actor(Ship, groups=True)] | None = None
    """Ships or a side. By default your own ship"""
    suggested: Unlisted[bool] = False
    """Whatever the autopilot would write, which no button then has to hold"""
    adds: Unlisted[bool] = False
    """Whether to change only what the orders name: the course, a launch or a jump point"""

    @classmethod
    def variants(cls, scene: Scene, ship: Ship) -> Iterable[Variant]:
        if not (under_full_thrust(ship) and scene.encounter.turn and may_write(ship)):
            return []
        if ship.position and MOVED in ship.used:
            return []
        words = ["launch", "launch 0"] if may_launch(scene, ship) else []
        if can_open_a_point(scene.encounter, ship):
            words.append("jump point")
        if ready_launchers(scene, ship):
            words += [f"missiles at {enemy.name}" for enemy in enemy_ships(scene.encounter, ship)]
        added = ({"orders": each, "adds": bool(ship.position)} for each in words)
        hold = [] if ship.position else [{"orders": "hold"}]
        return [{"suggested": True}, {}, *hold, *added]

    def plan(self, scene: Scene) -> list[tuple[Ship, ShipOrders | None]]:
        scene.require_encounter()
        if not scene.encounter.turn:
            raise Refusal(
                "Orders are written in a turn, which /next starts. Until then, use /move."
            )
        if self.suggested:
            return [(ship, None) for ship in _ships(scene, self.ship)]
        if self.orders is None:
            raise Incomplete("Add the orders option, like faster 2, left, launch.", "orders")
        parts = list(by_ship(self.orders))
        written: dict[int, tuple[Ship, ShipOrders | None]] = {}
        for name, text in parts:
            for ship in _ships(scene, name or self.ship):
                if ship.id in written:
                    raise Refusal(f"That gives {ship.name} two sets of orders. Keep one.")
                written[ship.id] = ship, read_orders(scene, ship, text)
        if self.ship and not any(ship.id in written for ship in _ships(scene, self.ship)):
            self.refuse_unused("ship", because="The orders name other ships.")
        return list(written.values())

    def preview(self, scene: Scene, plan: list[tuple[Ship, ShipOrders | None]]) -> Prospect | None:
        ship, orders = plan[0]
        if not (orders and ship.position) or MOVED in ship.used:
            return None
        return prospect_of(ship, scene.in_sight(), _course(scene, ship, orders))

    @classmethod
    def hint(cls, scene: Scene, order: Order) -> str:
        ship = next((s for s in scene.view.all(Ship) if s.name == order.inputs.get("ship")), None)
        if not (ship and ship.position):
            return ""
        return f"{scene.encounter.map.helm(ship).allowance}, launch"

    def resolve(self, scene: Scene, plan: list[tuple[Ship, ShipOrders | None]]) -> Sequence[Event]:
        """Orders count as written only with a course, since all move once the last are written."""
        encounter = scene.encounter
        events: list[Event] = []
        for ship, typed in plan:
            readers = scene.players_of(ship)
            claimed = {"a_players": bool(readers), "readers": readers}
            orders = self._merged(scene, ship, typed)
            encounter.fleet.orders[ship.id] = orders = orders.but(**claimed)
            if not (self.adds and typed) or "faster" in typed.model_fields_set:
                ship.used[WRITTEN] = 1
                events.append(OrdersWritten(ship))
            events.append(preview(scene, ship, orders, suggested=self.suggested or self.adds))
        return events

    def _merged(self, scene: Scene, ship: Ship, typed: ShipOrders | None) -> ShipOrders:
        """New orders replace old ones, but keep whatever was added while they awaited a course."""
        if typed is None or self.adds:
            return _amended(scene, ship, typed)
        if WRITTEN in ship.used or ship.id not in scene.encounter.fleet.orders:
            return typed
        # This marks the course as given, even if it is only to hold.
        return _amended(scene, ship, _with_course_of(typed, typed))


def _with_course_of(source: ShipOrders, orders: ShipOrders) -> ShipOrders:
    return orders.but(faster=source.faster, starboard=source.starboard)


def _amended(scene: Scene, ship: Ship, part: ShipOrders | None) -> ShipOrders:
    """Its orders so far, or else the suggested ones, with a part changed.

    With no part, its course is the suggested one. Nobody builds on orders that they cannot read.
    """
    reader = scene if scene.notes.acting else scene.on_behalf_of(ship)
    so_far = None
    if ship.id in scene.encounter.fleet.orders:
        so_far = reader.view.fleet.orders.get(ship.id)
    if part is None:
        suggested = suggested_orders(scene, ship)
        if so_far is None or WRITTEN in ship.used:
            return suggested
        return _with_course_of(suggested, so_far)
    named = {name: getattr(part, name) for name in part.model_fields_set}
    chosen = _course(scene, ship, part) if "faster" in named and ship.position else None
    return (so_far or suggested_orders(scene, ship, chosen)).but(**named)


def _course(scene: Scene, ship: Ship, orders: ShipOrders) -> Destination:
    steps = steps_of(orders.faster, orders.starboard)
    return scene.encounter.map.helm(ship).plotted(position_of(ship), steps)


def _ships(scene: Scene, typed: str | None) -> list[Ship]:
    """The named ships that can take orders. It refuses only if none of them can."""
    named = typed or lookup.likely_ship(scene, under_full_thrust)
    ships = lookup.actors(scene, named, Ship, option="ship")
    ships = [ship for ship in ships if under_full_thrust(ship) and may_write(ship)] or ships
    for ship in ships:
        if not ship.real:
            raise Refusal(f"{ship.name} is a type. Name a ship of this encounter.")
        if not under_full_thrust(ship):
            raise Refusal(f"{ship.name} is no Full Thrust ship, and moves in the open. Use /move.")
        if not may_write(ship):
            why = f"is {ship.unable}" if ship.unable else "has carried out this turn's orders"
            raise Refusal(f"{ship.name} {why}.")
    return ships
