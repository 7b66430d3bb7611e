"""All that a game brings, and the one clock that runs its timers, reactions and decisions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self, TypeVar

from rules.basics.model import Origin
from rules.engine.decisions import Question, each_waiting, withdraw
from rules.engine.endings import verdict_on
from rules.engine.events import Event
from rules.engine.moves import Move
from rules.engine.phases import Habit, Phases, Task
from rules.engine.scene import Scene
from rules.state.catalogue import Catalogue
from rules.state.encounter import Decision, Encounter
from rules.state.unit import Sheet, Unit

S = TypeVar("S", bound=Sheet)
Timer = Callable[[Scene], Sequence[Event]]


@dataclass(frozen=True)
class Chart:
    """A table for people to read, made from the data that the rules use. Keep it phone-narrow."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    origin: Origin = "supplement"
    homebrew: Sequence[Sequence[object]] = ()
    """Further rows, which are the server's own."""

    @classmethod
    def of_types(
        cls,
        scene: Scene,
        kind: type[S],
        header: Sequence[str],
        row: Callable[[S], Sequence[object]],
        origin: Origin = "supplement",
    ) -> Self:
        """A row for each built-in type, and for each homebrew one that does not just repeat it."""
        rows = [row(sheet) for sheet in Catalogue().all(kind)]
        here = map(row, scene.catalogue.all(kind))
        return cls(header, rows, origin, [each for each in here if each not in rows])


@dataclass(frozen=True, eq=False)
class RuleSet:
    """A game, or a part that the games share, such as the map."""

    name: str
    units: tuple[type[Unit], ...] | None = None
    """Its phases, steps and reactions are passed by while there is no unit of these kinds."""
    moves: Sequence[type[Move[Any]]] = ()
    end_turn: Sequence[Timer] = ()
    """Run while the turn's number, and what each unit has used in it, still stand."""
    start_turn: Sequence[Timer] = ()
    minutes: Sequence[Callable[[Scene, int], Sequence[Event]]] = ()
    """Run between those two, if the GM lets minutes pass."""
    reactions: Sequence[Callable[[Scene, Sequence[Event]], Sequence[Event]]] = ()
    """Run after every move, whichever game's it is, and again on whatever they return."""
    afterwards: Sequence[Timer] = ()
    """Run last, once an order and all that it set off are done."""
    phases: Phases = lambda _scene: ()
    steps: Sequence[Timer] = ()
    """Parts of a turn that are nobody's go. They are tried after every order and every go."""
    tasks: Sequence[Task] = ()
    """Those whose moves are marked or refused out of turn."""
    undecided: Callable[[Scene], bool] = lambda _scene: False
    """Whether a verdict must wait for something, such as bombs, that this turn will still bring."""
    questions: Sequence[Question] = ()
    habits: Sequence[Habit] = ()
    """Those of its tasks and questions, for `/habit` and the panel."""
    charts: Mapping[str, Callable[[Scene], Chart]] = field(default_factory=dict)


class Game(RuleSet):
    """One of the five supplements."""


def in_play(games: tuple[RuleSet, ...], encounter: Encounter) -> list[RuleSet]:
    """Those that have a unit in the encounter, and those that need none."""
    return _played_with(games, frozenset(map(type, encounter.units)))


@cache
def _played_with(games: tuple[RuleSet, ...], kinds: frozenset[type[Unit]]) -> list[RuleSet]:
    return [g for g in games if not g.units or any(issubclass(kind, g.units) for kind in kinds)]


class TurnBegan(Event):
    turn: int
    minutes: int


class Defaulted(Event):
    """Nobody answered, so the next turn took the default."""

    unit: Unit
    choice: str


class Clock:
    def __init__(self, games: tuple[RuleSet, ...]) -> None:
        self._games = games
        self.questions = {each.kind: each for game in games for each in game.questions}

    def settle(self, scene: Scene, events: Sequence[Event]) -> list[Event]:
        """The events, and all that every game makes follow from them."""
        settled = list(events)
        while events:
            games = in_play(self._games, scene.encounter)
            events = [e for game in games for react in game.reactions for e in react(scene, events)]
            settled += events
        return settled

    def advance(self, scene: Scene, minutes: int = 0) -> list[Event]:
        encounter = scene.encounter
        events = self.take_defaults(scene)
        for game in self._games:
            for timer in game.end_turn:
                events += self.settle(scene, timer(scene))
            for slow_timer in game.minutes if minutes else ():
                events += self.settle(scene, slow_timer(scene, minutes))
        is_settled = encounter.turn and verdict_on(encounter.in_sight(), turn_over=True)
        encounter.intentions.settled_in = encounter.turn if is_settled else None
        encounter.intentions.this_turn = []
        encounter.turn += 1
        for unit in encounter.units:
            unit.used.clear()
        events.append(TurnBegan(encounter.turn, minutes))
        for game in self._games:
            for timer in game.start_turn:
                events += self.settle(scene, timer(scene))
        return events

    def answer(self, scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
        withdraw(scene, [decision])
        return self.questions[decision.kind].answer(scene, decision, choice)

    def take_defaults(self, scene: Scene) -> list[Event]:
        """Settle the decisions now waiting. Any that this raises get their own chance."""
        events: list[Event] = []
        for decision in each_waiting(scene):
            if unit := scene.encounter.get(decision.unit, Unit):
                choice = self.questions[decision.kind].default(decision)
                events.append(Defaulted(unit, self.questions[decision.kind].label(choice)))
                about = filter(None, (scene.encounter.get(id, Unit) for id in decision.about))
                with scene.rolling_for(unit, *about):
                    events += self.settle(scene, self.answer(scene, decision, choice))
        return events
