"""How a game says who must act: a turn is phases, and a phase is a queue of goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, TypeVar

from rules.engine.events import Event
from rules.engine.habits import Habit
from rules.engine.moves import Offer, Offers
from rules.engine.scene import Scene
from rules.state.encounter import Decision
from rules.state.unit import Unit

U = TypeVar("U", bound=Unit)

PASS: Final = None
"""Among a unit's choices, this stands for letting its go pass."""
Choices = Iterator[Offer[Any] | None]
Tastes = Callable[[Scene, "Go"], Iterable[Offer[Any] | None]]
"""What a unit might do with a go, the best first."""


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
    """A kind of thing that a unit can be due to do, with the autopilot's tastes for it."""

    key: str
    """Buttons store it, so it never changes. It also completes `due to …`: `fire`."""
    suggest: Tastes
    """The best offers first. For a go that is not optional there is always one, which ends it."""
    fly: Tastes | None = None
    """What Babcom does when it takes the go itself, if that is not the first suggestion."""
    verbs: tuple[str, ...] = ()
    """The moves that are in turn only during this task, for units of the `kind`."""
    kind: type[Unit] = Unit
    only: Callable[[Unit], bool] = lambda _unit: True
    """Which units of that kind it binds."""
    names_its_unit: bool = True
    """False for a go of the GM's that is not about any one unit."""
    habit: Habit | None = None
    """With one, the owner is called only if they have asked to be. The tastes read its way."""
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
