"""When the last orders are in: missiles leave, every ship moves, and the sides roll initiative."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.basics.helms import steps_of
from rules.basics.refusal import Refusal
from rules.engine.events import Event, Moved
from rules.engine.moves import Move
from rules.engine.phases import has_passed
from rules.engine.scene import Notes, Scene
from rules.games.fleet.fire import FIRECON
from rules.games.fleet.groups import LaunchGroups, may_launch
from rules.games.fleet.jump_points import OpenPoint
from rules.games.fleet.orders import CARRIED_OUT, WRITTEN, all_are_in, salvos_at
from rules.map.momentum import coasts, under_full_thrust
from rules.map.moving import fly
from rules.map.placing import position_of
from rules.map.terrain import travel
from rules.state.encounter import Encounter
from rules.state.fleet.battle import ShipOrders
from rules.state.fleet.ships import Ship
from rules.state.unit import Unit
from rules.state.whereabouts import whereabouts


class AllMove(Event):
    """The heading that is shown above every ship's move."""

    reveals = True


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
    heading = [AllMove()] if in_sight else []
    return [*heading, *_move(scene, ships)]


def launch_when_all_are_in(scene: Scene) -> Sequence[Event]:
    return launch_and_open(scene) if scene.encounter.fleet.orders and all_are_in(scene) else []


def move_the_rest(scene: Scene) -> Sequence[Event]:
    """As the turn ends, written orders are still carried out. A ship with none holds its course."""
    encounter = scene.encounter
    held: list[Event] = []
    unmoved = _yet_to_move(encounter) if encounter.turn else []
    for ship in unmoved:
        if ship.position and ship.position.speed and ship.id not in encounter.fleet.orders:
            course = encounter.map.helm(ship).fly(ship.position, [])
            path, crash = travel(scene, ship, course.path, course.end)
            held += [Moved(ship, path, position_of(ship)), *crash]
    ordered = _move(scene, [ship for ship in unmoved if ship.id in encounter.fleet.orders])
    return [*ordered, *(_as_all_have_moved(encounter, event) for event in held)]


def _yet_to_move(encounter: Encounter) -> list[Ship]:
    return [ship for ship in encounter.all(Ship) if encounter.map.moves(ship) and coasts(ship)]


def _written(encounter: Encounter) -> list[tuple[Ship, ShipOrders]]:
    orders = encounter.fleet.orders
    return [(s, orders[s.id]) for s in encounter.all(Ship) if s.id in orders and not s.unable]


def _move(scene: Scene, ships: Sequence[Ship]) -> list[Event]:
    encounter = scene.encounter
    events: list[Event] = []
    for ship, orders in _written(encounter):
        if target := encounter.get(orders.missiles_at, Ship):
            events += _attempt(scene, ship, salvos_at(scene, ship, target))
    for ship in ships:
        orders = encounter.fleet.orders.get(ship.id, ShipOrders())
        steps = steps_of(orders.faster, orders.starboard)
        if encounter.map.helm(ship).fault(steps):
            events.append(Thwarted(ship, "It can no longer make that move, and holds its course."))
            steps = []
        events += fly(scene, ship, steps)
    return [_as_all_have_moved(encounter, event) for event in events]


def _as_all_have_moved(encounter: Encounter, event: Event) -> Event:
    """Ships move at once, so each one's place is told by where its enemies end up."""
    if not isinstance(event, Moved):
        return event
    return replace(event, whereabouts=whereabouts(encounter, event.unit))


def launch_and_open(scene: Scene) -> Sequence[Event]:
    """After the move, so that no ship ruins a point by the move that it was ordered with."""
    written = _written(scene.encounter)
    events: list[Event] = []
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


class SidesRolled(Event):
    rolls: tuple[tuple[str, tuple[int, ...]], ...]
    """Each side with its die and any roll-offs, in their order of firing."""


def fleet_of(encounter: Encounter) -> list[Ship]:
    """The ships in sight and in the fight that follow Full Thrust's turn."""
    return [s for s in encounter.fighting(Ship) if under_full_thrust(s) and not s.hidden]


def roll_when_all_are_in(scene: Scene) -> Sequence[Event]:
    """Each side rolls a d6, and sides that tie roll again [house]."""
    encounter = scene.encounter
    ships = [] if encounter.fleet.initiative else fleet_of(encounter)
    rolls = {ship.side: list[int]() for ship in ships}
    if len(rolls) < 2 or not all_are_in(scene):
        return []
    tied = list(rolls)
    while tied:
        for side in tied:
            rolls[side].append(scene.dice.roll())
        tied = [side for side in tied if list(rolls.values()).count(rolls[side]) > 1]
    order = sorted(rolls, key=rolls.__getitem__, reverse=True)
    encounter.fleet.initiative = {ship.id: order.index(ship.side) for ship in ships}
    return [SidesRolled(tuple((side, tuple(rolls[side])) for side in order))]


def clear_initiative(scene: Scene) -> Sequence[Event]:
    scene.encounter.fleet.initiative = {}
    return []


def has_fired_or_held(ship: Unit) -> bool:
    return FIRECON in ship.used or has_passed(ship, "fire")


def sides_in_turn(scene: Scene) -> list[str]:
    """The one that has fired the fewest ships is next. One that came too late to roll is last."""
    ships, rolled = scene.encounter.all(Ship), scene.encounter.fleet.initiative
    places = {ship.side: rolled[ship.id] for ship in ships if ship.id in rolled}
    fired = Counter(s.side for s in ships if under_full_thrust(s) and has_fired_or_held(s))
    sides = dict.fromkeys(ship.side for ship in ships)
    return sorted(sides, key=lambda side: (fired[side], places.get(side, len(ships))))
