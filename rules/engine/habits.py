"""What a unit does about a routine matter without its owner being called."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.engine.events import Event
from rules.state.encounter import Encounter
from rules.state.fighter import Fighter
from rules.state.ship import Ship
from rules.state.unit import Unit

ASK = "ask"
"""The way that every habit has: its owner is called each time."""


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
