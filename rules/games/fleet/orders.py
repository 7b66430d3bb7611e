"""`/orders`: a ship's move, launches and jump point, written in secret."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from rules.basics.geometry import Position
from rules.basics.refusal import Incomplete, Refusal
from rules.engine import lookup
from rules.engine.events import Event, OwnersSecret
from rules.engine.inputs import Unlisted
from rules.engine.moves import Move, Variant
from rules.engine.orders import Manner
from rules.engine.ranges import Range
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.games.fleet.captain import groups_to_launch, missile_target, suggested_orders
from rules.games.fleet.estimates import enemy_ships
from rules.games.fleet.fire import FIRECON
from rules.games.fleet.groups import LAUNCHED, may_launch
from rules.games.fleet.order_words import by_ship, read_orders
from rules.games.fleet.retreat import can_open_a_point, should_open_a_point
from rules.games.missiles.salvos import ready_launchers
from rules.space.arrivals import on_a_map
from rules.space.helms import helm_of, steps_of
from rules.space.momentum import bound_for, under_full_thrust
from rules.state.fleet import ShipOrders
from rules.state.ship import Ship
from rules.state.unit import MOVED

WRITTEN, CARRIED_OUT = "orders", "carried out its orders"


class Written(Event):
    """All that the table learns."""

    routine = True

    ship: Ship


class Preview(OwnersSecret):
    orders: ShipOrders
    target: Ship | None
    """Of its missiles."""
    end: Position | None
    nearest: tuple[Ship, Range] | None
    """The enemy that will be nearest if it holds its own course."""
    suggested: bool = False

    @property
    def overtaken(self) -> bool:
        """Nobody typed them, and the table has already seen them carried out."""
        return self.suggested and CARRIED_OUT in self.unit.used


def preview(scene: Scene, ship: Ship, orders: ShipOrders, *, suggested: bool = False) -> Preview:
    encounter, end, nearest = scene.encounter, ship.position, None
    if end and MOVED not in ship.used:
        steps = steps_of(orders.faster, orders.starboard)
        end = helm_of(ship, encounter.movement).fly(end, steps).end
    ahead = [(e, bound_for(e, e.position)) for e in enemy_ships(encounter, ship) if e.position]
    if end and ahead:
        ranges = [(e, Range(end.point.distance(at), "map", end.bearing(at))) for e, at in ahead]
        nearest = min(ranges, key=lambda pair: pair[1].length)
    return Preview(ship, orders, encounter.get(orders.missiles_at, Ship), end, nearest, suggested)


def awaits_orders(scene: Scene, ship: Ship) -> bool:
    """With no map, a ship is waited for only if it has something to launch or a point to open."""
    if not under_full_thrust(ship) or ship.hidden or not may_write(ship) or WRITTEN in ship.used:
        return False
    if on_a_map(scene.encounter) and ship.thrust:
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
    manner=Manner(secret_inputs=True, draws=True, prompts=True),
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

    @classmethod
    def variants(cls, scene: Scene, ship: Ship) -> Iterable[Variant]:
        if not (under_full_thrust(ship) and scene.encounter.turn and may_write(ship)):
            return []
        if ship.position and MOVED in ship.used:
            return []
        words = ["hold"]
        if may_launch(scene, ship):
            words.append("launch")
        if can_open_a_point(scene.encounter, ship):
            words.append("jump point")
        if ready_launchers(scene, ship):
            words += [f"missiles at {enemy.name}" for enemy in enemy_ships(scene.encounter, ship)]
        return [{"suggested": True}, {}, *({"orders": each} for each in words)]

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
        parts, written = list(by_ship(self.orders)), dict[int, tuple[Ship, ShipOrders | None]]()
        for name, text in parts:
            for ship in _ships(scene, name or self.ship):
                if ship.id in written:
                    raise Refusal(f"That gives {ship.name} two sets of orders. Keep one.")
                written[ship.id] = ship, read_orders(scene, ship, text)
        if self.ship and not any(ship.id in written for ship in _ships(scene, self.ship)):
            self.refuse_unused("ship", because="The orders name other ships.")
        return list(written.values())

    def resolve(self, scene: Scene, plan: list[tuple[Ship, ShipOrders | None]]) -> Sequence[Event]:
        encounter, events = scene.encounter, list[Event]()
        for ship, typed in plan:
            readers = scene.players_of(ship)
            claimed = {"a_players": bool(readers), "readers": readers}
            orders = (typed or suggested_orders(scene, ship)).model_copy(update=claimed)
            encounter.fleet.orders[ship.id], ship.used[WRITTEN] = orders, 1
            events += [Written(ship), preview(scene, ship, orders, suggested=self.suggested)]
        return events


def _ships(scene: Scene, typed: str | None) -> list[Ship]:
    """Of several, those that can take orders, so long as one can."""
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
