"""The life of a jump point: it forms, stands open and closes, unless it is ruined."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, TypeAlias

from rules.basics.geometry import Point, closest_approach
from rules.basics.refusal import Refusal, listing
from rules.engine import lookup
from rules.engine.damage import Damaged, SystemHit, systems_hit
from rules.engine.events import Attacked, Event, Moved, attacked
from rules.engine.inputs import Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN, Manner
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.games.fleet.distances import insist_within, range_to
from rules.games.fleet.fire import FIRECON, ActingShip
from rules.state.encounter import Encounter
from rules.state.fleet import Gate, JumpPoint
from rules.state.fleet_numbers import FLEET
from rules.state.ship import Ship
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
    manner=Manner(attack=True),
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
    turn, events = scene.encounter.turn, list[Event]()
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
