"""The life of a jump point: it is started, forms, stands open and closes, unless it is ruined."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, TypeAlias

from rules.basics.geometry import CLOCK_POINT, Point, closest_approach
from rules.basics.model import build
from rules.basics.refusal import Refusal, listing
from rules.basics.typed import distance
from rules.engine import lookup
from rules.engine.damage import Damaged, SystemHit, systems_hit
from rules.engine.events import Attacked, Event, Moved, attacked
from rules.engine.inputs import ClockPoint, Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Names, Suggest, Typed
from rules.games.fleet.fire import FIRECON, ActingShip, insist_within, range_to, read_spot
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Gate, JumpPoint
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.unit import Unit

Opener: TypeAlias = Ship | Gate
OPENERS: tuple[type[Opener], ...] = Ship, Gate
JUMP = FLEET.jump
DRIVE = "jump drive"
DESTABILISER = "used its destabiliser"
PASSED = f'a ship passed within {JUMP.clearance}"'
Drive = Literal["drained", "dead"] | None
"""How a point's end leaves its opener's jump drive. None for a gate or a wreck."""


class PointOpened(Event):
    opener: Opener
    point: JumpPoint


class PointClosed(Event):
    opener: Opener
    drive: Drive


class PointRuined(Event):
    opener: Opener
    cause: str
    drive: Drive


class Destabilised(Event):
    shadow: Ship
    opener: Opener
    range: float | None
    drive: Drive

    @property
    def attacks(self) -> Sequence[Attacked]:
        return attacked(self.shadow, self.opener, None)


def points(encounter: Encounter) -> list[tuple[Opener, JumpPoint]]:
    openers = [(encounter.get(point.opener, Unit), point) for point in encounter.fleet.points]
    return [(opener, point) for opener, point in openers if isinstance(opener, Ship | Gate)]


def too_close(point: JumpPoint, path: Sequence[Point]) -> bool:
    return point.point is not None and closest_approach(path, point.point) <= JUMP.clearance


def _drive(opener: Opener) -> Drive:
    if not isinstance(opener, Ship) or opener.lost:
        return None
    return "drained" if opener.jump_rating else "dead"


def end_point(scene: Scene, opener: Opener) -> None:
    """However it ends, a ship's drive then needs a recharge. A gate's never does [house]."""
    fleet = scene.encounter.fleet
    fleet.points = [point for point in fleet.points if point.opener != opener.id]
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


def _openers(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (opener.name for opener, _ in points(scene.view))


WhosePoint = Annotated[str, Suggest(_openers)]


class RuinPoint(Move[Opener], verb="jump ruin", extras=HIDDEN | FORCE):
    """Ruin a forming point, because a ship has passed within 6 inches of it.

    It is for a table with no map, where only people can see that a ship has passed too close.
    """

    ship: WhosePoint | None = None
    """The ship or gate whose point it is. By default the only one"""

    def plan(self, scene: Scene) -> Opener:
        opener, point = find_point(scene, self.ship, "ship")
        scene.require_control(opener)
        scene.insist(
            point.forming(scene.encounter.turn),
            f"{opener.name}'s point is already open, so passing ships cannot ruin it. "
            "Use /jump close.",
        )
        return opener

    def resolve(self, scene: Scene, opener: Opener) -> Sequence[Event]:
        end_point(scene, opener)
        return [PointRuined(opener, PASSED, _drive(opener))]


class ClosePoint(Move[Opener], verb="jump close", extras=HIDDEN, label="Close the jump point"):
    """Close your jump point early."""

    ship: WhosePoint | None = None
    """The ship or gate whose point it is. By default the only one"""

    @classmethod
    def variants(cls, scene: Scene, unit: Unit) -> Iterable[Variant]:
        return [{"ship": unit.name}] if scene.encounter.fleet.point_of(unit) else []

    def plan(self, scene: Scene) -> Opener:
        opener, _ = find_point(scene, self.ship, "ship")
        scene.require_control(opener)
        return opener

    def resolve(self, scene: Scene, opener: Opener) -> Sequence[Event]:
        end_point(scene, opener)
        return [PointClosed(opener, _drive(opener))]


class Destabilise(
    Move[Destabilised],
    verb="jump destabilise",
    flags=CommandFlags(attack=True),
    extras=HIDDEN | FORCE,
    label="Destroy {point}'s jump point",
):
    """Have a Shadow ship destroy a jump point within 40 inches.

    It needs no roll. Like any weapon, it fires once a turn [house].
    """

    ship: ActingShip | None = None
    """The Shadow. By default the only one"""
    point: WhosePoint | None = None
    """The ship or gate whose point it is. By default the only one"""
    range: Text | None = None
    """Inches to the point. By default the map's"""

    @classmethod
    def variants(cls, scene: Scene, ship: Ship) -> Iterable[Variant]:
        hostile = scene.encounter.enemies_of(ship.side)
        openers = [opener for opener, _ in points(scene.encounter) if opener.side in hostile]
        return [{"point": opener.name} for opener in openers]

    def plan(self, scene: Scene) -> Destabilised:
        opener, point = find_point(scene, self.point, "point")
        named = self.ship or lookup.likely_ship(scene, lambda own: own.sheet.shadow)
        shadow = lookup.actor(scene, named, Ship, option="ship")
        scene.notes.aimed_at_real = True
        apart = range_to(scene, shadow, point.point, self.range)
        scene.insist(shadow.sheet.shadow, f"Only Shadows have a destabiliser, not {shadow.name}.")
        scene.insist_able(shadow)
        insist_within(scene, apart or 0, JUMP.destabiliser, "the destabiliser")
        scene.insist_unused(shadow, DESTABILISER, "used its destabiliser")
        return Destabilised(shadow, opener, apart, _drive(opener))

    def resolve(self, scene: Scene, shot: Destabilised) -> Sequence[Event]:
        scene.use(shot.shadow, DESTABILISER)
        end_point(scene, shot.opener)
        return [shot]


def run_points(scene: Scene) -> Sequence[Event]:
    turn = scene.encounter.turn
    events: list[Event] = []
    for opener, point in points(scene.encounter):
        if turn > point.last_turn:
            end_point(scene, opener)
            events.append(PointClosed(opener, _drive(opener)))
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
            ruined.append(PointRuined(opener, causes[0], _drive(opener)))
    return ruined


def _harms(event: Event, opener: Opener, point: JumpPoint, forming: bool) -> Iterator[str]:
    """Each way in which an event ruins a point. A passing ship goes unnamed: it may be hidden."""
    passing = isinstance(event, Moved) and isinstance(event.unit, Ship) and event.path
    if forming and passing and too_close(point, passing):
        yield PASSED
    if not isinstance(event, Damaged | SystemHit) or event.unit.id != opener.id:
        return
    if isinstance(opener, Gate):
        if not opener.working(DRIVE):
            yield "the gate has lost every drive"
    elif forming:
        if opener.lost:
            yield "its ship was destroyed"
        if DRIVE in systems_hit(event):
            yield "the jump drive was hit"
        if FIRECON in systems_hit(event) and not opener.working(FIRECON):
            yield "every firecon is lost"


class PointForming(Event):
    opener: Opener
    point: JumpPoint
    crowded: bool
    """Whether a ship is already so close that its next move will ruin it."""


class OpenPoint(Move[tuple[Opener, JumpPoint]], verb="jump open", extras=HIDDEN | FORCE):
    """Start a jump point. It forms for two turns, and is then open for four."""

    ship: ActingShip | None = None
    """The ship that opens it. By default your own"""
    gate: Annotated[str, Names(Gate)] | None = None
    """A jump gate to open, in place of the ship's own drive"""
    range: Text | None = None
    """Inches from the ship. By default the most, which is 20"""
    bearing: ClockPoint | None = None
    """On the map, the clock point from the ship's nose. By default 12"""
    x: Text | None = None
    """On the map, the exact spot, with y"""
    y: Text | None = None
    """On the map, the exact spot, with x"""

    @classmethod
    def variants(cls, scene: Scene, _ship: Ship) -> Iterable[Variant]:
        return [{}, *({"gate": gate.name} for gate in scene.encounter.fighting(Gate))]

    def plan(self, scene: Scene) -> tuple[Opener, JumpPoint]:
        ship, gate = self.ship, self.gate
        if gate is not None and ship is None and scene.gm:
            ship, gate = gate, None
        ship = ship or (None if gate else lookup.likely_ship(scene, lambda own: own.sheet.jump))
        caller = lookup.actor(scene, ship, *OPENERS, option="ship")
        if gate is not None or isinstance(caller, Gate):
            self.refuse_unused(
                "range", "bearing", "x", "y", because="A gate's point is at the gate."
            )
        if isinstance(caller, Gate):
            if gate is not None and lookup.find(scene, gate, Gate) is not caller:
                raise Refusal(f"{caller.name} is a gate too. Name only the one that is to open.")
            return caller, _at_gate(scene, caller, caller)
        if gate is not None:
            opener = lookup.find(scene, gate, Gate)
            return opener, _at_gate(scene, opener, caller)
        return caller, _by_own_drive(scene, caller, *self._spot(scene, caller))

    def _spot(self, scene: Scene, ship: Ship) -> tuple[Point | None, float | None]:
        """Where the point will be, and how far that is, if they are known."""
        spot = read_spot(self.x, self.y)
        if spot or not ship.position:
            why = "x and y give the spot." if spot else f"{ship.name} is not on the map."
            self.refuse_unused("bearing", because=why)
            return spot, range_to(scene, ship, spot, self.range)
        heading = ship.position.heading + CLOCK_POINT * (self.bearing or 0)
        length = JUMP.reach if self.range is None else distance(self.range)
        return ship.position.point.step(heading, length), length

    def resolve(self, scene: Scene, plan: tuple[Opener, JumpPoint]) -> Sequence[Event]:
        opener, point = plan
        encounter = scene.encounter
        encounter.fleet.points.append(point)
        placed = [s.position for s in encounter.fighting(Ship) if s.position and not s.hidden]
        crowded = any(too_close(point, [position.point]) for position in placed)
        return [PointForming(opener, point, crowded)]


def _by_own_drive(scene: Scene, ship: Ship, spot: Point | None, range: float | None) -> JumpPoint:
    if ship.sheet.shadow:
        raise Refusal(f"{ship.name} needs no jump point. Use /jump enter or /jump arrive.")
    _require_no_point(scene, ship)
    _insist_awake(scene, ship)
    insist_drive(scene, ship)
    scene.insist(ship.charged, f"{ship.name}'s jump drive is not charged. Use /jump recharge.")
    scene.insist(ship.working(FIRECON), f"{ship.name} needs a working firecon to open a point.")
    insist_within(scene, range or 0, JUMP.reach, "a jump drive")
    return _point(scene, ship, spot)


def _at_gate(scene: Scene, gate: Gate, caller: Opener) -> JumpPoint:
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
    return _point(scene, gate, gate.position.point if gate.position else None, inbound=inbound)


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


def _point(scene: Scene, opener: Opener, spot: Point | None, *, inbound: bool = False) -> JumpPoint:
    at = (round(spot.x, 6), round(spot.y, 6)) if spot else None
    fields = {"opener": opener.id, "opened": scene.encounter.turn, "at": at, "inbound": inbound}
    return build(JumpPoint, fields)
