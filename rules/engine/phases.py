"""How a game says who must act: a turn is phases of goes, and a habit takes a go unasked."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, TypeVar

from rules.engine.events import Event
from rules.engine.moves import Offer, Offers
from rules.engine.scene import Scene
from rules.state.encounter import Decision, Encounter
from rules.state.fighters import Fighter
from rules.state.fleet.ships import Ship
from rules.state.unit import Unit

MOST_SUGGESTED = 3
"""The offers that a call has room for."""
ASK = "ask"
"""The way that every habit has: its owner is called each time."""
U = TypeVar("U", bound=Unit)
PASS: Final = None
"""Among a unit's choices, this stands for letting its go pass."""
Choices = Iterator[Offer[Any] | None]
Suggester = Callable[[Scene, "Go"], Iterable[Offer[Any] | None]]
"""What a unit might do with a go, the best first."""


@dataclass(frozen=True, eq=False)
class Habit:
    """A task or a question that has one is taken unasked, in the way that the owner last chose."""

    key: str
    """It is stored, so it never changes. People read it too: `jinking`."""
    ways: Mapping[str, str]
    """What people see and type, by each stored key. The first is the default."""
    fits: Callable[[Unit], object]
    """Whether the matter can arise for a unit."""
    follows: Callable[[Encounter, Unit], Unit | None] = lambda _encounter, _unit: None
    """Whose way a unit takes until it is given its own: a fighter group's carrier."""
    asks: bool = False
    """Whether the owner is called until they choose a way, as they are for a shot."""

    @property
    def labels(self) -> dict[str, str]:
        return {**self.ways, ASK: "call me"}

    def given(self, encounter: Encounter, unit: Unit) -> str | None:
        """The key of the way that its owner has chosen, if they have. It may be `ASK`."""
        way = encounter.intentions.habits.get(unit.id, {}).get(self.key)
        if not way and (leader := self.follows(encounter, unit)):
            return self.given(encounter, leader)
        return way if way == ASK or way in self.ways else None

    def chosen(self, encounter: Encounter, unit: Unit) -> str:
        """That, or else the default."""
        return self.given(encounter, unit) or (ASK if self.asks else next(iter(self.ways)))

    def way(self, encounter: Encounter, unit: Unit) -> str:
        """The way to take or to suggest. To an owner who is called, that is the first."""
        way = self.chosen(encounter, unit)
        return next(iter(self.ways)) if way == ASK else way

    def form(self, encounter: Encounter, unit: Unit, way: str) -> "HabitFormed":
        encounter.intentions.habits.setdefault(unit.id, {})[self.key] = way
        return HabitFormed(unit, self, way)


class HabitFormed(Event):
    unit: Unit
    habit: Habit
    way: str


AT_WILL = "at will"
FIRING = Habit("firing", {AT_WILL: AT_WILL}, lambda u: isinstance(u, Fighter | Ship), asks=True)
"""Fire at will: the unit takes a good shot without its owner being called."""


class Passing(NamedTuple):
    """What it means to let a task's go pass. A typed command can still do the task afterwards."""

    label: str
    news: str
    """It follows the unit's name: `holds its fire`."""
    consequence: Callable[[Scene, Unit], Sequence[Event]]
    """It must end the go."""


class Passed(Event):
    routine = True
    unit: Unit
    news: str


def passing(chance: str, label: str, news: str) -> Passing:
    """The usual kind, after which `has_passed` is true of that chance until the turn ends."""

    def note(scene: Scene, unit: Unit) -> Sequence[Event]:
        scene.use(unit, f"passed {chance}")
        return []

    return Passing(label, news, note)


def has_passed(unit: Unit, chance: str) -> bool:
    return f"passed {chance}" in unit.used


def no_offers(_scene: Scene, _go: "Go") -> Offers:
    """For an optional go that is there only so that a typed move counts as in turn."""
    return iter(())


@dataclass(frozen=True)
class Task:
    """A kind of thing that a unit can be due to do, with the autopilot's choices for it."""

    key: str
    """Buttons store it, so it never changes. It also completes `due to …`: `fire`."""
    suggest: Suggester
    """The best offers first. For a go that is not optional there is always one, which ends it."""
    fly: Suggester | None = None
    """What Babcom does when it takes the go itself, if that is not the first suggestion."""
    verbs: tuple[str, ...] = ()
    """The moves that are in turn only during this task, for units of the `kind`."""
    kind: type[Unit] = Unit
    only: Callable[[Unit], bool] = lambda _unit: True
    """Which units of that kind it binds."""
    names_its_unit: bool = True
    """False for a go of the GM's that is not about any one unit."""
    habit: Habit | None = None
    """With one, the owner is called only if they have asked to be. Its choices read the way."""
    in_private: Suggester | None = None
    """What its owner is offered behind Choose…, if a public call must not show that."""
    passing: Passing | None = None
    """It needs one if its choices include `PASS`."""


class Go(NamedTuple):
    """One unit's turn at one task."""

    unit: Unit
    task: Task
    optional: bool = False
    """Nobody waits for it. A person may take it, and Babcom does for the units that it plays."""
    unasked: bool = False
    """Its owner has left it to Babcom, by a standing order or a habit."""
    for_the_gm: bool = False
    """It is the GM's, whoever plays the unit."""
    decision: Decision | None = None

    @property
    def key(self) -> str:
        """It fits no later go of its phase, since all that a unit does adds to its `used`."""
        which = self.decision.id if self.decision else sum(self.unit.used.values())
        return f"{self.unit.id}/{self.task.key}/{which}"

    def unit_as(self, *kinds: type[U]) -> U:
        """Its unit, for a task that is only ever given to these kinds."""
        assert isinstance(self.unit, kinds)
        return self.unit


class Phase(NamedTuple):
    name: str
    """As the call says it: `impulse 3 of 5`."""
    goes: Iterable[Go]
    """Those that are left. They are read only as far as is needed."""
    ordered: bool = True
    """If false, everyone in it is called at once."""
    waits: bool = True
    """If false, a side that is played just once may act in it before earlier phases end."""


Phases = Callable[[Scene], Iterable[Phase]]
"""A game's phases in order, from the encounter as players see it. An empty one is passed by."""
