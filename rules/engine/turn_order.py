"""Who is due, for any game, and the goes that Babcom takes itself.

`TurnOrder.due` alone decides it, for the call, the board, the pings and the autopilot alike.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any, Literal, NamedTuple

from rules.engine.endings import Verdict, verdict_on
from rules.engine.events import Event, Moved
from rules.engine.game import Clock, RuleSet, in_play
from rules.engine.moves import Move, Offer, Offers
from rules.engine.phases import ASK, Go, Habit, Phase, Task
from rules.engine.scene import Notes, Scene
from rules.state.unit import Unit
from rules.state.whereabouts import Whereabouts, whereabouts

MOST_WORK = 60_000
"""Goes times units in one run, which is a whole turn of about a hundred fighters."""
Controller = Literal["player", "gm", "autopilot"]


@dataclass
class Due:
    """How the turn stands. With no verdict and nothing awaited or unasked, the turn is over."""

    turn: int
    phase: str = ""
    awaited: list[Go] = field(default_factory=list)
    """The goes that people must take now, in any order."""
    unasked: list[Go] = field(default_factory=list)
    """The goes that Babcom will take now, unless it is paused."""
    optional: list[Go] = field(default_factory=list)
    verdict: Verdict | None = None
    out_of_order: bool = False
    """Whether it is one side's alone, which does not wait for its places."""

    def key(self, go: Go) -> str:
        return f"{self.turn}/{self.phase}/{go.key}"

    @cached_property
    def keys(self) -> list[str]:
        """One for each thing that is waited for, a GM's word to go on included."""
        if self.awaited:
            return [self.key(go) for go in self.awaited]
        if self.verdict:
            return [f"{self.turn}/{self.verdict.key}"]
        return [f"{self.turn}/{'resume' if self.unasked else 'next'}"]


class Played(NamedTuple):
    """What Babcom did of its own accord."""

    events: list[Event]
    due: Due | None = None
    """How the turn then stood, if that was worked out. It holds until the scene next changes."""


class AutopilotReport(Event):
    """The routine part of several goes, to be told in brief."""

    events: tuple[Event, ...]
    title: str = "Autopilot"
    ours: frozenset[str] = frozenset()
    """The sides that have players, whose news comes first."""
    movers: tuple[tuple[Unit, Whereabouts], ...] = ()
    """Where those that moved then are: each player's unit, and each other side's foremost."""

    @property
    def shows_a_secret(self) -> bool:
        return any(event.shows_a_secret for event in self.events)


def each_of(events: Iterable[Event]) -> Iterator[Event]:
    """With those that the autopilot's reports hold, in place of the reports."""
    for event in events:
        yield from event.events if isinstance(event, AutopilotReport) else [event]


class AutopilotPaused(Event):
    """A run has done as much as one order may set off, and waits for the GM's word to go on."""


def controller_of(scene: Scene, go: Go) -> Controller:
    """Who takes a go: the unit's player, the GM or the autopilot."""
    if go.for_the_gm:
        return "gm"
    if scene.autopilot_plays(go.unit):
        return "autopilot"
    return "player" if go.unit.id in scene.seats.claims else "gm"


def owner_of(scene: Scene, go: Go) -> int:
    """The person who is called for it."""
    return (
        scene.seats.claims[go.unit.id]
        if controller_of(scene, go) == "player"
        else scene.seats.gms[0]
    )


def in_brief(scene: Scene, events: Sequence[Event], title: str = "Autopilot") -> list[Event]:
    """The routine events gathered into one report, and then the others as they were."""
    routine = [event for event in events if event.routine and not event.holds_a_secret]
    told = set(map(id, routine))
    others = [event for event in events if id(event) not in told]
    if not routine:
        return others
    claimed = [u for u in scene.encounter.visible(gm=False) if u.id in scene.seats.claims]
    ours = frozenset(unit.side for unit in claimed)
    return [AutopilotReport(tuple(routine), title, ours, _movers(scene, routine, ours)), *others]


def _movers(
    scene: Scene, events: Sequence[Event], ours: Set[str]
) -> tuple[tuple[Unit, Whereabouts], ...]:
    moved = {
        e.unit.id: e.unit for e in events if isinstance(e, Moved) and e.steps and not e.unit.out
    }
    placed = [(u, where) for u in moved.values() if (where := whereabouts(scene.encounter, u))]
    claimed = [pair for pair in placed if pair[0].id in scene.seats.claims]
    foremost: dict[str, tuple[Unit, Whereabouts]] = {}
    for unit, where in sorted(placed, key=lambda pair: pair[1].range):
        if unit.side not in ours:
            foremost.setdefault(unit.side, (unit, where))
    return *claimed, *foremost.values()


class TurnOrder:
    def __init__(
        self,
        games: tuple[RuleSet, ...],
        clock: Clock,
        deciding: Task,
        offer_to_pass: Callable[[Go], Offer[Any]],
    ) -> None:
        """The games come in the order of their phases. `deciding` answers a waiting decision."""
        self._games, self._clock, self._deciding = games, clock, deciding
        self._offer_to_pass = offer_to_pass
        self._tasks = [task for game in games for task in game.tasks]

    def due(self, scene: Scene) -> Due:
        """Decisions come first, then a verdict, and then the first phase that has a go left."""
        seen = scene.in_sight()
        encounter = seen.encounter
        due = self._first_phase(seen) if encounter.turn else Due(0)
        if encounter.decisions:
            asking = Due(due.turn, due.phase)
            _gather(seen, self._decisions(seen), asking, ordered=False)
            if asking.awaited or asking.unasked:
                return asking
        verdict = encounter.turn and verdict_on(encounter, turn_over=not due.phase)
        if not verdict:
            return due
        undecided = any(game.undecided(seen) for game in self._games)
        return due if undecided else Due(due.turn, verdict=verdict)

    def _first_phase(self, seen: Scene, counts: Callable[[Go], bool] | None = None) -> Due:
        due = Due(seen.encounter.turn)
        for game in in_play(self._games, seen.encounter):
            for phase in game.phases(seen):
                _gather(seen, filter(counts, phase.goes), due, ordered=phase.ordered)
                if due.awaited or due.unasked:
                    due.phase = phase.name
                    return due
        return due

    def _decisions(self, seen: Scene) -> Iterator[Go]:
        units = {unit.id: unit for unit in seen.encounter.units}
        for decision in seen.encounter.decisions:
            question, unit = self._clock.questions[decision.kind], units[decision.unit]
            go = Go(unit, self._deciding, for_the_gm=question.for_the_gm, decision=decision)
            yield _by_habit(seen, go, question.habit)

    def _due_of_side(self, side: str, scene: Scene) -> Due:
        """What a side's unclaimed units can do now, if they need not wait for their places."""
        seen, due, is_ahead = scene.in_sight(), Due(scene.encounter.turn, out_of_order=True), False
        phases = (p for game in in_play(self._games, seen.encounter) for p in game.phases(seen))
        for phase in chain([Phase("", self._decisions(seen), ordered=False)], phases):
            goes = [] if is_ahead and phase.waits else list(phase.goes)
            own = [
                go for go in goes if go.unit.side == side and controller_of(seen, go) == "autopilot"
            ]
            _gather(seen, own, due, ordered=phase.ordered)
            if due.unasked:
                break
            is_ahead |= any(not _by_habit(seen, go, go.task.habit).optional for go in goes)
        return due

    def has_a_place(self, verb: str) -> bool:
        """Whether the sequence says when this move is made."""
        return any(verb in task.verbs for task in self._tasks)

    def sequence(self, scene: Scene) -> "InTurn":
        """For asking which moves are out of turn, until the scene next changes."""
        return InTurn(scene, self._tasks, self._goes_with_moves)

    def _goes_with_moves(self, scene: Scene) -> list[Go]:
        due = self._first_phase(scene.in_sight(), lambda go: bool(go.task.verbs))
        return [*due.awaited, *due.unasked, *due.optional]

    def suggestions(self, scene: Scene, go: Go, *, private: bool = False) -> Offers:
        """What its owner might do, with the autopilot's choice first."""
        if private and go.task.in_private:
            return filter(None, go.task.in_private(scene, go))
        choices = go.task.suggest(scene.in_sight(), go)
        return (offer or self._offer_to_pass(go) for offer in choices)

    def own_choice(self, scene: Scene, go: Go, *, at_once: bool = False) -> Offer[Any] | None:
        """What Babcom would do with a go, if it took that itself."""
        choices = (go.task.fly or go.task.suggest)(scene.in_sight(), go)
        offers = (offer or self._offer_to_pass(go) for offer in choices)
        passes_by = at_once and go.task.fly
        return next((o for o in offers if not (passes_by and o.move.flags.gives_way)), None)

    def take(self, scene: Scene, offer: Offer[Any] | None) -> list[Event]:
        if offer is None:
            return []
        return [
            *self._clock.settle(scene, offer.resolve(scene)),
            *self.follow_up(scene, offer.then),
        ]

    def follow_up(self, scene: Scene, move: Move[Any] | None) -> list[Event]:
        """The second part of a tap. If the first has overtaken it, it is left out."""
        if move is None:
            return []
        own = replace(scene, notes=Notes())
        plan = own.allows(partial(move.plan, own))
        return [] if plan is None else self._clock.settle(scene, move.resolve(own, plan))

    def run(self, table: Scene) -> Played:
        """Take the steps and the goes that are left to Babcom, in order, until a person is due."""
        if not table.running:
            return Played([])
        scene, encounter = table.for_babcom(table.encounter), table.encounter
        is_asked = encounter.intentions.acts_unasked or table.seats.away
        plays = (scene.automated or is_asked) and not table.seats.paused
        title = (
            "Autopilot"
            if plays and (encounter.autopilot_sides or table.seats.away)
            else "Standing orders"
        )
        events, due = self._play(scene, self.due if plays else None, title)
        return Played(events + scene.notes.asides, due)

    def run_side(self, scene: Scene, side: str) -> list[Event]:
        """Take one side's goes just once, as the autopilot would, but out of their order."""
        intentions = scene.encounter.intentions
        sides, intentions.sides = intentions.sides, intentions.sides | {side: True}
        events, _ = self._play(scene, partial(self._due_of_side, side), f"Autopilot: {side}")
        intentions.sides = sides
        return events

    def _play(self, scene: Scene, find_due: Callable[[Scene], Due] | None, title: str) -> Played:
        """A step is told in full and in its place. The goes between steps are told in brief."""
        games = in_play(self._games, scene.encounter) if scene.encounter.turn else []
        steps = [step for game in games for step in game.steps]
        told, goes, was_paused = list[Event](), list[Event](), scene.seats.paused
        for _ in range(MOST_WORK // (len(scene.encounter.units) or 1)):
            for step in steps:
                if stepped := self._clock.settle(scene, step(scene)):
                    told, goes = [*told, *in_brief(scene, goes, title), *stepped], []
            due = find_due(scene) if find_due and scene.seats.paused <= was_paused else None
            if due is None or (taken := self._take_next(scene, due)) is None:
                return Played(told + in_brief(scene, goes, title), due)
            goes += taken
        scene.seats.paused = True
        return Played(told + in_brief(scene, [*goes, AutopilotPaused()], title))

    def _take_next(self, scene: Scene, due: Due) -> list[Event] | None:
        reflexes = [go for go in due.optional if _is_unasked(go, controller_of(scene, go))]
        offers = (offer for go in reflexes if (offer := self.own_choice(scene, go)))
        if taken := [self.take(scene, offer) for offer in offers]:
            return [event for events in taken for event in events]
        offer = (
            self.own_choice(scene, due.unasked[0], at_once=due.out_of_order)
            if due.unasked
            else None
        )
        return self.take(scene, offer) if offer else None


@dataclass
class InTurn:
    """It works the turn out at most once, however many moves a panel asks it about."""

    scene: Scene
    tasks: Sequence[Task]
    find_goes: Callable[[Scene], list[Go]]

    @cached_property
    def _goes(self) -> list[Go]:
        return self.find_goes(self.scene)

    def out_of_turn(self, verb: str, units: Sequence[Unit]) -> list[Unit]:
        """Those of these units for which the sequence has no place for this move now."""
        tasks = [task for task in self.tasks if verb in task.verbs]
        bound = [u for u in units if any(isinstance(u, t.kind) and t.only(u) for t in tasks)]
        bound = [u for u in bound if u.real and not (u.hidden or self._was_called(u, tasks))]
        if not (bound and self.scene.encounter.turn):
            return []
        in_turn = {go.unit.id for go in self._goes if verb in go.task.verbs}
        return [unit for unit in bound if unit.id not in in_turn]

    def _was_called(self, unit: Unit, tasks: Sequence[Task]) -> bool:
        """The last call still names it for one of these, which saves working the turn out again."""
        turn = f"{self.scene.encounter.turn}/"
        goes = tuple(f"/{Go(unit, task).key}" for task in tasks)
        return any(key.endswith(goes) and key.startswith(turn) for key in self.scene.seats.called)


def _by_habit(scene: Scene, go: Go, habit: Habit | None) -> Go:
    """A go that has a habit is left to Babcom, unless its owner is to be called.

    In free play, or with automation off, only a way that somebody has chosen is followed. The go
    is otherwise optional.
    """
    if habit is None or habit.chosen(scene.encounter, go.unit) == ASK:
        return go
    if scene.automated or scene.autopilot_plays(go.unit) or habit.given(scene.encounter, go.unit):
        return go._replace(unasked=True)
    return go._replace(optional=True)


def _is_unasked(go: Go, controller: Controller) -> bool:
    return go.unasked or controller == "autopilot"


def _gather(scene: Scene, goes: Iterable[Go], due: Due, *, ordered: bool) -> None:
    """Sort a phase's goes into `due`.

    An ordered phase is read until the hand changes, so two players of one side in a row are called
    together. The autopilot's goes are taken one at a time.
    """
    first = None
    for each in goes:
        go = _by_habit(scene, each, each.task.habit)
        if go.optional:
            due.optional.append(go)
            continue
        controller = controller_of(scene, go)
        hand = controller, controller == "player" and go.unit.side
        first = first or hand
        if ordered and hand != first:
            return
        (due.unasked if _is_unasked(go, controller) else due.awaited).append(go)
        if ordered and controller == "autopilot":
            return
