"""The life of a jump point: it is opened, forms, stands open and closes, unless it is ruined."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rules.basics.geometry import CLOCK_POINT, Point, closest_approach
from rules.basics.model import build
from rules.basics.refusal import Refusal, listing
from rules.basics.typed import coordinate, distance
from rules.games.fleet.fire import FIRECON, insist_within
from rules.games.fleet.likely import likely_ship
from rules.play import lookup
from rules.play.damage import Damaged, SystemHit
from rules.play.events import Event, Moved
from rules.play.orders import Manner, action
from rules.play.scene import Scene
from rules.state.encounter import Encounter
from rules.state.fleet import Gate, JumpPoint
from rules.state.fleet_tables import FLEET
from rules.state.ship import Ship
from rules.state.unit import Unit

Opener: TypeAlias = Ship | Gate
OPENERS: tuple[type[Opener], ...] = Ship, Gate

JUMP = FLEET.jump
DRIVE = "jump drive"
PASSED = f'a ship passed within {JUMP.clearance}"'


@dataclass(frozen=True)
class PointForming(Event):
    opener: Opener
    point: JumpPoint
    crowded: bool
    """Whether a ship is already so close that its next move will ruin it."""


@dataclass(frozen=True)
class PointOpened(Event):
    opener: Opener
    point: JumpPoint


@dataclass(frozen=True)
class PointClosed(Event):
    opener: Opener


@dataclass(frozen=True)
class PointRuined(Event):
    opener: Opener
    cause: str


@dataclass(frozen=True)
class Destabilised(Event):
    shadow: Ship
    opener: Opener
    range: float | None


def points(encounter: Encounter) -> list[tuple[Opener, JumpPoint]]:
    openers = [(encounter.get(point.opener, Unit), point) for point in encounter.fleet.points]
    return [(opener, point) for opener, point in openers if isinstance(opener, Ship | Gate)]


def read_spot(x: str | None, y: str | None) -> Point | None:
    if x is None and y is None:
        return None
    if x is None or y is None:
        raise Refusal("Give both x and y.")
    return Point(coordinate(x), coordinate(y))


def range_to(scene: Scene, unit: Unit, spot: Point | None, typed: str | None) -> float | None:
    """Typed, or else the map's. With neither, the table's word is taken that it is in reach."""
    on_map = unit.position.point.distance(spot) if unit.position and spot else None
    if typed is None:
        return on_map
    scene.notes.overrode_map |= on_map is not None
    return distance(typed)


@action("jump open")
def open_point(
    scene: Scene,
    ship: str | None = None,
    gate: str | None = None,
    range: str | None = None,
    bearing: int | None = None,
    x: str | None = None,
    y: str | None = None,
) -> Sequence[Event]:
    if gate is not None and ship is None and scene.gm:
        ship, gate = gate, None
    ship = ship or (None if gate else likely_ship(scene, lambda own: own.sheet.jump))
    caller = lookup.actor(scene, ship, *OPENERS, option="ship")
    if isinstance(caller, Gate):
        return open_gate(scene, caller, caller)
    if gate is not None:
        return open_gate(scene, lookup.find(scene, gate, Gate), caller)
    spot = read_spot(x, y)
    if spot is None and caller.position:
        heading = caller.position.heading + CLOCK_POINT * (bearing or 0)
        length = JUMP.reach if range is None else distance(range)
        return open_own(scene, caller, caller.position.point.step(heading, length), length)
    return open_own(scene, caller, spot, range_to(scene, caller, spot, range))


def open_own(
    scene: Scene, ship: Ship, spot: Point | None = None, range: float | None = None
) -> list[Event]:
    if ship.sheet.shadow:
        raise Refusal(f"{ship.name} needs no jump point. Use /jump enter or /jump arrive.")
    _require_no_point(scene, ship)
    _insist_awake(scene, ship)
    insist_drive(scene, ship)
    scene.insist(ship.charged, f"{ship.name}'s jump drive is not charged. Use /jump recharge.")
    scene.insist(ship.working(FIRECON), f"{ship.name} needs a working firecon to open a point.")
    insist_within(scene, range or 0, JUMP.reach, "a jump drive")
    return _begin(scene, ship, spot)


def open_gate(scene: Scene, gate: Gate, caller: Opener) -> list[Event]:
    """Only its owners open it to leave, and anyone to arrive. It works while any drive does."""
    _require_no_point(scene, gate)
    scene.insist(gate.working(DRIVE), f"{gate.name} has no working jump drive.")
    inbound = False
    if isinstance(caller, Ship):
        _insist_awake(scene, caller)
        inbound = caller.side != gate.side and (caller.hyperspace or caller.hidden)
    scene.insist(
        inbound or caller.side == gate.side,
        f"Only {gate.side} can open {gate.name} to leave. Others may only arrive by it.",
    )
    return _begin(scene, gate, gate.position.point if gate.position else None, inbound=inbound)


def insist_drive(scene: Scene, ship: Ship) -> None:
    scene.insist(ship.sheet.jump, f"{ship.name} has no jump drive. Use another ship's point.")
    scene.insist(ship.jump_rating or not ship.sheet.jump, f"{ship.name}'s jump drive is dead.")


def _insist_awake(scene: Scene, ship: Ship) -> None:
    """A ship in hyperspace is out of the fight, but can still open its way back."""
    if ship.lost or not ship.hyperspace:
        scene.insist_able(ship)


def _require_no_point(scene: Scene, opener: Opener) -> None:
    if point := scene.encounter.fleet.point_of(opener):
        raise Refusal(
            f"{opener.name} already has a jump point, until the end of turn {point.last_turn}. "
            "/jump close ends it sooner."
        )


def _begin(scene: Scene, opener: Opener, spot: Point | None, inbound: bool = False) -> list[Event]:
    encounter = scene.encounter
    at = (round(spot.x, 6), round(spot.y, 6)) if spot else None
    fields = {"opener": opener.id, "opened": encounter.turn, "at": at, "inbound": inbound}
    point = build(JumpPoint, fields)
    encounter.fleet.points.append(point)
    placed = [s.position for s in encounter.fighting(Ship) if s.position and not s.hidden]
    crowded = any(_too_close(point, [position.point]) for position in placed)
    return [PointForming(opener, point, crowded)]


def _too_close(point: JumpPoint, path: Sequence[Point]) -> bool:
    return point.point is not None and closest_approach(path, point.point) <= JUMP.clearance


def end_point(scene: Scene, opener: Opener) -> None:
    """However it ends, a ship's drive then needs a recharge. A gate's never does [house]."""
    scene.encounter.fleet.forget({opener.id})
    if isinstance(opener, Ship):
        opener.charged = False


def find_point(scene: Scene, typed: str | None, option: str) -> tuple[Opener, JumpPoint]:
    """The point of the ship or gate that is named, or else the only one that there is."""
    scene.require_encounter()
    if typed is None:
        known = [opener.name for opener, _ in points(scene.encounter) if not opener.hidden]
        if not known:
            raise Refusal("There is no jump point. Start one with /jump open.")
        if len(known) > 1:
            raise Refusal(f"Say whose point in the {option} option: {listing(known)}.")
        (typed,) = known
    opener = lookup.find(scene, typed, *OPENERS)
    point = scene.encounter.fleet.point_of(opener)
    if point is None:
        raise Refusal(f"{opener.name} has no jump point. Name the ship or gate that opened one.")
    return opener, point


@action("jump ruin")
def ruin(scene: Scene, ship: str | None = None) -> Sequence[Event]:
    """For a table with no map, where only people can see that a ship has passed too close."""
    opener, point = find_point(scene, ship, "ship")
    scene.require_control(opener)
    scene.insist(
        point.forming(scene.encounter.turn),
        f"{opener.name}'s point is already open, so passing ships cannot ruin it. Use /jump close.",
    )
    end_point(scene, opener)
    return [PointRuined(opener, PASSED)]


@action("jump close")
def close(scene: Scene, ship: str | None = None) -> Sequence[Event]:
    opener, _ = find_point(scene, ship, "ship")
    scene.require_control(opener)
    end_point(scene, opener)
    return [PointClosed(opener)]


@action("jump destabilise", Manner(attack=True))
def destabilise(
    scene: Scene, ship: str | None = None, point: str | None = None, range: str | None = None
) -> Sequence[Event]:
    opener, target = find_point(scene, point, "point")
    ship = ship or likely_ship(scene, lambda own: own.sheet.shadow)
    shadow = lookup.actor(scene, ship, Ship, option="ship")
    scene.notes.aimed_at_real = True
    return destabilise_point(scene, shadow, opener, range_to(scene, shadow, target.point, range))


def destabilise_point(
    scene: Scene, shadow: Ship, opener: Opener, range: float | None
) -> list[Event]:
    """It needs no roll. Like any weapon, it fires once a turn [house]."""
    scene.insist(shadow.sheet.shadow, f"Only Shadows have a destabiliser, not {shadow.name}.")
    scene.insist_able(shadow)
    insist_within(scene, range or 0, JUMP.destabiliser, "the destabiliser")
    scene.once(shadow, "used its destabiliser")
    end_point(scene, opener)
    return [Destabilised(shadow, opener, range)]


def run_points(scene: Scene) -> Sequence[Event]:
    turn, events = scene.encounter.turn, list[Event]()
    for opener, point in points(scene.encounter):
        if turn > point.last_turn:
            end_point(scene, opener)
            events.append(PointClosed(opener))
        elif turn == point.first_turn:
            events.append(PointOpened(opener, point))
    return events


def ruin_points(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    ruined = []
    for opener, point in points(scene.encounter):
        forming = point.forming(scene.encounter.turn)
        causes = [cause for event in events for cause in _harms(event, opener, point, forming)]
        if causes:
            end_point(scene, opener)
            ruined.append(PointRuined(opener, causes[0]))
    return ruined


def _harms(event: Event, opener: Opener, point: JumpPoint, forming: bool) -> Iterator[str]:
    """Each way in which an event ruins a point. A passing ship goes unnamed: it may be hidden."""
    passing = isinstance(event, Moved) and isinstance(event.unit, Ship) and event.path
    if forming and passing and _too_close(point, passing):
        yield PASSED
    if not isinstance(event, Damaged | SystemHit) or event.unit.id != opener.id:
        return
    if isinstance(opener, Gate):
        if not opener.working(DRIVE):
            yield "the gate has lost every drive"
    elif forming:
        if opener.lost:
            yield "its ship was destroyed"
        if DRIVE in _systems_hit(event):
            yield "the jump drive was hit"
        if FIRECON in _systems_hit(event) and not opener.working(FIRECON):
            yield "every firecon is lost"


def _systems_hit(event: Damaged | SystemHit) -> tuple[str, ...]:
    if isinstance(event, SystemHit):
        return (event.system,)
    return event.check.failed if event.check else ()
