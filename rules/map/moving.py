"""`/move`: fly the steps that were typed, or the best ones toward a unit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial, singledispatch
from typing import Annotated, Any, Protocol, TypeAlias

from rules.basics.geometry import Point, Position, angle_from
from rules.basics.helm_steps import HelmStep
from rules.basics.helms import Destination
from rules.basics.refusal import Incomplete, Refusal
from rules.engine import lookup
from rules.engine.events import Event, Moved
from rules.engine.inputs import Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import DICE, FORCE, CommandFlags, Order
from rules.engine.prospects import Prospect
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy, Suggest, Typed
from rules.map import steering
from rules.map.placing import position_of
from rules.map.terrain import travel
from rules.state.deck_text import OUT
from rules.state.encounter import Encounter
from rules.state.fighters import IMPULSES, Fighter
from rules.state.firefight.characters import Character
from rules.state.fleet.battle import Group
from rules.state.fleet.ships import Ship
from rules.state.freespace.ships import FreespaceUnit
from rules.state.unit import FIRED, MOVED, Unit
from rules.state.whereabouts import whereabouts

Mover: TypeAlias = Fighter | Ship | Group


class Stayed(Event):
    """A member of a flight was left out of its move."""

    unit: Unit


class Overruled(Event):
    """A ship was moved in the open, in place of the move that its secret orders gave it."""

    unit: Unit


class Journey(Protocol):
    """One unit's planned move."""

    def make(self, scene: Scene, /) -> Sequence[Event]: ...

    def preview(self, scene: Scene, /) -> Prospect | None: ...


class WayOfMoving(Protocol):
    """What `/move` means to one kind of unit."""

    def variants(self, scene: Scene, unit: Any, /) -> Iterable[Variant]: ...  # noqa: ANN401

    def hint(self, scene: Scene, unit: Any, /) -> str: ...  # noqa: ANN401

    def plan(self, scene: Scene, units: list[Any], move: "MoveUnits", /) -> Sequence[Journey]: ...


@singledispatch
def way_of(_unit: Unit, /) -> WayOfMoving:
    """A game that has its own kind of map registers its own."""
    return ByHelm()


def _kinds_that_move(scene: Scene) -> tuple[type[Unit], ...]:
    return scene.encounter.map.carries or (Fighter, Ship, Group)


def named_places(scene: Scene, _typed: Typed) -> Iterable[str]:
    return [*places, OUT] if (places := scene.encounter.map.places) else []


class MoveUnits(
    Move[Sequence[Journey]],
    verb="move",
    flags=CommandFlags(prompts=True),
    extras=DICE | FORCE,
):
    """Move a unit or a flight, and see what it has in arc."""

    unit: (
        Annotated[str, Actor(Fighter, Ship, Group, Character, FreespaceUnit, groups=True)] | None
    ) = None
    """Units or a flight. By default your own unit"""
    orders: Text | None = None
    """Like forward 4, left, 2. Or in letters, F4 P1 F2. With a speed: faster 2, right"""
    toward: Annotated[str, Enemy(Unit, groups=True)] | None = None
    """A unit to close on by the best legal move, or the nearest of a flight or side"""
    to: Annotated[str, Suggest(named_places, whole=True)] | None = None
    """On a deck plan: the place to step or run to, or out to leave by an exit"""

    @classmethod
    def variants(cls, scene: Scene, unit: Unit) -> Iterable[Variant]:
        is_movable = isinstance(unit, _kinds_that_move(scene))
        return way_of(unit).variants(scene, unit) if is_movable else []

    def plan(self, scene: Scene) -> Sequence[Journey]:
        scene.require_encounter()
        if not scene.encounter.map.moves_units:
            raise Refusal(
                "This encounter has no movement. The GM sets it with /encounter movement."
            )
        units = lookup.actors(scene, self.unit, *_kinds_that_move(scene), option="unit")
        return way_of(units[0]).plan(scene, units, self)

    def goals(self, scene: Scene) -> list[Unit]:
        """For a unit that steers: those that `toward` names, or none if it has orders instead."""
        self.refuse_unused("to", because="Only a deck plan has named places.")
        if (self.orders is None) == (self.toward is None):
            either = "Give either orders, like F4 P1 F2, or a unit to move toward."
            raise Refusal(either) if self.orders else Incomplete(either, "orders")
        return lookup.find_all(scene, self.toward, Unit) if self.toward else []

    def preview(self, scene: Scene, journeys: Sequence[Journey]) -> Prospect | None:
        return journeys[0].preview(scene)

    @classmethod
    def hint(cls, scene: Scene, order: Order) -> str:
        unit = next((u for u in scene.view.units if u.name == order.inputs.get("unit")), None)
        return way_of(unit).hint(scene, unit) if unit and unit.position else ""

    def resolve(self, scene: Scene, journeys: Sequence[Journey]) -> Sequence[Event]:
        return [event for journey in journeys for event in journey.make(scene)]


def nearest_goal(scene: Scene, unit: Unit, goals: Sequence[Unit]) -> Unit | None:
    others = [goal for goal in goals if goal is not unit]
    if goals and not others:
        raise Refusal(f"{unit.name} cannot move toward itself.")
    return min(others, key=partial(scene.encounter.map.distance, unit), default=None)


@dataclass(frozen=True)
class Manoeuvre:
    """With `goals`, it is steered when its moment comes, since they may have moved by then."""

    unit: Mover
    steps: list[HelmStep]
    goals: list[Unit]

    def make(self, scene: Scene) -> Sequence[Event]:
        goal = nearest_goal(scene, self.unit, self.goals)
        steps = _steer(scene, self.unit, goal) if goal else self.steps
        return [*fly(scene, self.unit, steps), *_overrule(scene.encounter, self.unit)]

    def preview(self, scene: Scene) -> Prospect:
        move = scene.encounter.map.helm(self.unit).plotted(position_of(self.unit), self.steps)
        return prospect_of(self.unit, scene, move)


@dataclass(frozen=True)
class Stay:
    unit: Mover

    def make(self, _scene: Scene, /) -> Sequence[Event]:
        return [Stayed(self.unit)]

    def preview(self, _scene: Scene, /) -> None:
        """It leads nowhere."""


class ByHelm:
    """What `/move` means in open space."""

    def variants(self, scene: Scene, unit: Mover) -> Iterable[Variant]:
        """Close on an enemy, hold its course, or fly a path that its player gives."""
        if not (scene.encounter.map.moves(unit) and _can_move(scene, unit)):
            return []
        return [{}, {"orders": "hold", "toward": None}, {"toward": None}]

    def hint(self, scene: Scene, unit: Mover) -> str:
        return scene.encounter.map.helm(unit).allowance

    def plan(self, scene: Scene, named: list[Mover], move: MoveUnits) -> Sequence[Journey]:
        """Each reads the orders anew, since the same words can mean other steps to another helm."""
        goals = move.goals(scene)
        manoeuvres = {}
        for unit in _due_to_move(scene, [one for one in named if [one] != goals] or named):
            steps = [] if goals else scene.encounter.map.helm(unit).read(move.orders or "")
            _insist_may_move(scene, unit, steps, goals)
            manoeuvres[unit.id] = Manoeuvre(unit, steps, goals)
        return [*manoeuvres.values(), *(Stay(one) for one in named if one.id not in manoeuvres)]


def _overrule(encounter: Encounter, ship: Unit) -> list[Event]:
    """It is said of any orders, since whether they had a speed or a turn is a secret."""
    if (orders := encounter.fleet.orders.get(ship.id)) is None:
        return []
    encounter.fleet.orders[ship.id] = orders.but(faster=0, starboard=0)
    return [Overruled(ship)]


def has_moved(encounter: Encounter, unit: Unit) -> bool:
    """Whether it has made this impulse's move, or without impulses this turn's."""
    impulse = encounter.flying.round if encounter.map.by_impulses else 1
    return unit.used.get(MOVED, 0) >= impulse


def moves_left(scene: Scene, unit: Unit) -> int:
    impulses = isinstance(unit, Fighter) and scene.encounter.map.by_impulses
    if isinstance(unit, Fighter) and not impulses and scene.has_used(unit, FIRED):
        return 0
    return max(0, (IMPULSES if impulses else 1) - scene.has_used(unit, MOVED))


def _can_move(scene: Scene, unit: Unit) -> bool:
    return bool(unit.position and not unit.unable and moves_left(scene, unit))


def _due_to_move(scene: Scene, flight: list[Mover]) -> list[Mover]:
    """Those that cannot move stay, and so do those ahead of the rest, so long as one can go."""
    able = [unit for unit in flight if _can_move(scene, unit)]
    behind = [unit for unit in able if not has_moved(scene.encounter, unit)]
    return flight if scene.force else behind or able or flight


def _insist_may_move(scene: Scene, unit: Mover, steps: list[HelmStep], goals: list[Unit]) -> None:
    goal = nearest_goal(scene, unit, goals)
    for placed in filter(None, (unit, goal)):
        position_of(placed)
    scene.insist_able(unit)
    done = "made all its moves" if MOVED in unit.used else "fired, which follows movement,"
    scene.insist(moves_left(scene, unit), f"{unit.name} has {done} this turn.")
    map = scene.encounter.map
    if steps and (fault := map.helm(unit).fault(steps)):
        scene.insist(False, f"{unit.name} does not move. {fault}")
    if map.obstacles and not goal:
        met = map.collision(map.helm(unit).fly(position_of(unit), steps).path)
        if met:
            scene.insist(False, f"{unit.name} does not move: {met[0].title} is in the way.")


def _steer(scene: Scene, unit: Mover, goal: Unit) -> list[HelmStep]:
    encounter = scene.encounter
    return steering.toward(
        encounter.map, unit, steering.goal_on(goal, encounter), scene.house.fire_arc
    )


def fly(scene: Scene, unit: Mover, steps: Sequence[HelmStep]) -> Sequence[Event]:
    helm = scene.encounter.map.helm(unit)
    course = helm.fly(position_of(unit), steps)
    path, crash = travel(scene, unit, course.path, course.end)
    scene.use(unit, MOVED)
    written, where = helm.written(steps) or "hold", whereabouts(scene.encounter, unit)
    moved = Moved(unit, path, position_of(unit), written, course.left, where)
    return [*follow_move(unit, scene, moved), *crash]


def manoeuvre_name(start: Position, end: Point, heading: float) -> str:
    """`Hard left`, as its pilot would call it."""
    turn, far = angle_from(start.heading, heading), start.point.distance(end)
    aside = start.bearing(end) if far >= 1 else 0
    if abs(turn) > 135:
        return "About turn"
    if turn:
        side = "left" if turn < 0 else "right"
        if abs(aside) > 135:
            return f"Back off, turn {side}"
        if turn * aside < 0 and abs(aside) > 15:
            return f"Slip {'left' if aside < 0 else 'right'}, turn {side}"
        return f"Hard {side}" if abs(turn) > 75 else f"{'Bank' if far >= 1 else 'Turn'} {side}"
    if abs(aside) > 15:
        return "Back off" if abs(aside) > 135 else f"Slip {'left' if aside < 0 else 'right'}"
    return "Straight on" if far >= 1 else "Hold still"


@singledispatch
def prospect_of(unit: Unit, _scene: Scene, move: Destination, /) -> Prospect:
    """What a move would gain and risk. A game registers its own for the units that it has."""
    title = manoeuvre_name(position_of(unit), move.end, move.heading)
    return Prospect(unit, move.path, move.heading, title, "", "")


@singledispatch
def follow_move(_unit: Unit, _scene: Scene, moved: Moved, /) -> Sequence[Event]:
    """A move, among what it does to its unit's place in its own game. Most have no such place."""
    return [moved]
