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


@dataclass(frozen=True)
class Manoeuvre:
    """A planned move. With `goals`, each mover is steered when its moment comes."""

    named: list[Mover]
    movers: list[Mover]
    steps: dict[int, list[HelmStep]]
    """By each mover's id, since the same words can mean other steps to another helm."""
    goals: list[Unit]


class Journey(Protocol):
    """A planned move, by a game's own rules."""

    def make(self, scene: Scene) -> Sequence[Event]: ...

    def preview(self, scene: Scene, /) -> Prospect | None: ...


class WayOfMoving(Protocol):
    """What `/move` means to the units of a game that has its own kind of map."""

    def variants(self, scene: Scene, unit: Any, /) -> Iterable[Variant]: ...  # noqa: ANN401

    def hint(self, scene: Scene, unit: Any, /) -> str: ...  # noqa: ANN401

    def plan(self, scene: Scene, unit: Any, order: "MoveUnits", /) -> Journey: ...  # noqa: ANN401


@singledispatch
def way_of(_unit: Unit, /) -> WayOfMoving | None:
    """Such a game registers its own. The rest fly by their helms."""
    return None


def named_places(scene: Scene, _typed: Typed) -> Iterable[str]:
    return [*places, OUT] if (places := scene.encounter.map.places) else []


class MoveUnits(
    Move[Manoeuvre | list[Journey]],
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
        """Close on an enemy, hold its course, or fly a path that its player gives."""
        if way := way_of(unit):
            return (
                way.variants(scene, unit) if isinstance(unit, scene.encounter.map.carries) else []
            )
        if not (scene.encounter.map.moves(unit) and _can_move(scene, unit)):
            return []
        return [{}, {"orders": "hold", "toward": None}, {"toward": None}]

    def plan(self, scene: Scene) -> Manoeuvre | list[Journey]:
        scene.require_encounter()
        if kinds := scene.encounter.map.carries:
            ways = ((way_of(u), u) for u in lookup.actors(scene, self.unit, *kinds, option="unit"))
            return [way.plan(scene, unit, self) for way, unit in ways if way]
        self.refuse_unused("to", because="Only a deck plan has named places.")
        self._require_one_way()
        if not scene.encounter.map.moves_units:
            raise Refusal(
                "This encounter has no movement. The GM sets it with /encounter movement."
            )
        named: list[Mover] = lookup.actors(scene, self.unit, Fighter, Ship, Group, option="unit")
        goals = lookup.find_all(scene, self.toward, Unit) if self.toward else []
        movers = _due_to_move(scene, [one for one in named if [one] != goals] or named)
        steps, helm = dict[int, list[HelmStep]](), scene.encounter.map.helm
        for mover in movers:
            steps[mover.id] = [] if goals else helm(mover).read(self.orders or "")
            _insist_may_move(scene, mover, steps[mover.id], goals)
        return Manoeuvre(named, movers, steps, goals)

    def _require_one_way(self) -> None:
        if (self.orders is None) == (self.toward is None):
            either = "Give either orders, like F4 P1 F2, or a unit to move toward."
            raise Refusal(either) if self.orders else Incomplete(either, "orders")

    def goal(self, scene: Scene, unit: Unit) -> Unit | None:
        """The nearest that `toward` names. None if it has orders instead."""
        self._require_one_way()
        goal = (
            _nearest(scene, unit, lookup.find_all(scene, self.toward, Unit))
            if self.toward
            else None
        )
        if goal is unit:
            raise Refusal(f"{unit.name} cannot move toward itself.")
        return goal

    def preview(self, scene: Scene, plan: Manoeuvre | list[Journey]) -> Prospect | None:
        if isinstance(plan, list):
            return plan[0].preview(scene)
        unit = plan.movers[0]
        move = scene.encounter.map.helm(unit).plotted(position_of(unit), plan.steps[unit.id])
        return prospect_of(unit, scene, move)

    @classmethod
    def hint(cls, scene: Scene, order: Order) -> str:
        unit = next((u for u in scene.view.units if u.name == order.inputs.get("unit")), None)
        if unit and (way := way_of(unit)):
            return way.hint(scene, unit)
        return scene.encounter.map.helm(unit).allowance if unit and unit.position else ""

    def resolve(self, scene: Scene, plan: Manoeuvre | list[Journey]) -> Sequence[Event]:
        if isinstance(plan, list):
            return [event for each in plan for event in each.make(scene)]
        events: list[Event] = []
        for mover in plan.movers:
            goal = _nearest(scene, mover, plan.goals) if plan.goals else None
            steps = _steer(scene, mover, goal) if goal else plan.steps[mover.id]
            events += [*fly(scene, mover, steps), *_overrule(scene.encounter, mover)]
        moved = {mover.id for mover in plan.movers}
        return events + [Stayed(one) for one in plan.named if one.id not in moved]


def _overrule(encounter: Encounter, ship: Unit) -> list[Event]:
    """It is said of any orders, since whether they had a speed or a turn is a secret."""
    if (orders := encounter.fleet.orders.get(ship.id)) is None:
        return []
    encounter.fleet.orders[ship.id] = orders.model_copy(update={"faster": 0, "starboard": 0})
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


def _nearest(scene: Scene, mover: Unit, goals: list[Unit]) -> Unit:
    others = [goal for goal in goals if goal is not mover]
    return min(others, key=partial(scene.encounter.map.distance, mover), default=goals[0])


def _insist_may_move(scene: Scene, unit: Mover, steps: list[HelmStep], goals: list[Unit]) -> None:
    goal = _nearest(scene, unit, goals) if goals else None
    if goal is unit:
        raise Refusal(f"{unit.name} cannot move toward itself.")
    for placed in filter(None, (unit, goal)):
        position_of(placed)
    scene.insist_able(unit)
    done = "made all its moves" if MOVED in unit.used else "fired, which follows movement,"
    scene.insist(moves_left(scene, unit), f"{unit.name} has {done} this turn.")
    if steps and (fault := scene.encounter.map.helm(unit).fault(steps)):
        scene.insist(False, f"{unit.name} does not move. {fault}")
    map = scene.encounter.map
    if (
        map.obstacles
        and not goals
        and (met := map.collision(map.helm(unit).fly(position_of(unit), steps).path))
    ):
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
