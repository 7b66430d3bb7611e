"""When the last orders are in: missiles leave, every ship moves, and then groups and points."""

from collections.abc import Sequence
from typing import Any

from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.engine.events import Event, Moved
from rules.engine.moves import Move
from rules.engine.scene import Notes, Scene
from rules.games.fleet.groups import LaunchGroups, may_launch
from rules.games.fleet.opening import OpenPoint
from rules.games.fleet.order_words import salvos_at
from rules.games.fleet.orders import CARRIED_OUT, WRITTEN, all_are_in
from rules.space.helms import helm_of, steps_of
from rules.space.momentum import coasts
from rules.space.moving import fly
from rules.state.encounter import Encounter
from rules.state.fleet import ShipOrders
from rules.state.ship import Ship


class AllMove(Event):
    """It heads the moves. Its picture is drawn last, once Babcom has done all that follows."""

    reveals = True
    encounter: Encounter
    house: House


class Thwarted(Event):
    """Part of a ship's orders had become impossible by the time that they were carried out."""

    ship: Ship
    why: str


def move_when_all_are_in(scene: Scene) -> Sequence[Event]:
    encounter = scene.encounter
    ships = [s for s in _yet_to_move(encounter) if not s.hidden or WRITTEN in s.used]
    if not ((ships or encounter.fleet.orders) and all_are_in(scene)):
        return []
    in_sight = any(not ship.hidden for ship in ships)
    heading = [AllMove(encounter, scene.house)] if in_sight else []
    return [*heading, *_move(scene, ships)]


def launch_when_all_are_in(scene: Scene) -> Sequence[Event]:
    return launch_and_open(scene) if scene.encounter.fleet.orders and all_are_in(scene) else []


def move_the_rest(scene: Scene) -> Sequence[Event]:
    """As the turn ends, written orders are still carried out. A ship with none holds its course."""
    encounter, held = scene.encounter, []
    unmoved = _yet_to_move(encounter) if encounter.turn else []
    for ship in unmoved:
        if ship.position and ship.position.speed and ship.id not in encounter.fleet.orders:
            course = helm_of(ship, encounter.movement).fly(ship.position, [])
            ship.position = course.end
            held.append(Moved(ship, course.path, course.end))
    return [*_move(scene, [ship for ship in unmoved if ship.id in encounter.fleet.orders]), *held]


def _yet_to_move(encounter: Encounter) -> list[Ship]:
    ships = encounter.all(Ship) if encounter.movement != "none" else []
    return [ship for ship in ships if ship.position and coasts(ship)]


def _written(encounter: Encounter) -> list[tuple[Ship, ShipOrders]]:
    orders = encounter.fleet.orders
    return [(s, orders[s.id]) for s in encounter.all(Ship) if s.id in orders and not s.unable]


def _move(scene: Scene, ships: Sequence[Ship]) -> list[Event]:
    encounter, events = scene.encounter, list[Event]()
    for ship, orders in _written(encounter):
        if target := encounter.get(orders.missiles_at, Ship):
            events += _attempt(scene, ship, salvos_at(scene, ship, target))
    for ship in ships:
        orders = encounter.fleet.orders.get(ship.id, ShipOrders())
        steps = steps_of(orders.faster, orders.starboard)
        if helm_of(ship, encounter.movement).fault(steps):
            events.append(Thwarted(ship, "It can no longer make that move, and holds its course."))
            steps = []
        events += fly(scene, ship, steps)
    return events


def launch_and_open(scene: Scene) -> Sequence[Event]:
    """After the move, so that no ship ruins a point by the move that it was ordered with."""
    written, events = _written(scene.encounter), list[Event]()
    scene.encounter.fleet.orders = {}
    for ship, orders in written:
        scene.use(ship, CARRIED_OUT)
        if orders.groups:
            number = min(orders.groups, may_launch(scene, ship)) or 1
            events += _attempt(scene, ship, LaunchGroups(ship=ship.name, count=number))
        if point := orders.point:
            bearing = point.bearing if ship.position else None
            opening = OpenPoint(ship=ship.name, range=f"{point.range:f}", bearing=bearing)
            events += _attempt(scene, ship, opening)
    return events


def _attempt(scene: Scene, ship: Ship, move: Move[Any]) -> Sequence[Event]:
    own = scene.for_babcom(scene.encounter)
    try:
        plan = move.plan(own)
    except Refusal as refusal:
        return [Thwarted(ship, refusal.cause)]
    own.notes = Notes(asides=scene.notes.asides)
    return move.resolve(own, plan)
