"""What a unit does about a routine matter without its owner being called."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.state.encounter import Encounter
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

    @property
    def labels(self) -> dict[str, str]:
        return {**self.ways, ASK: "call me"}

    @property
    def default(self) -> str:
        return next(iter(self.ways))

    def chosen(self, encounter: Encounter, unit: Unit) -> str:
        """The key of its way, which may be `ASK`."""
        way = encounter.intentions.habits.get(unit.id, {}).get(self.key, "")
        if not way and (leader := self.follows(encounter, unit)):
            return self.chosen(encounter, leader)
        return way if way == ASK or way in self.ways else self.default

    def way(self, encounter: Encounter, unit: Unit) -> str:
        """The way to take or to suggest. To an owner who is called, that is the default."""
        way = self.chosen(encounter, unit)
        return self.default if way == ASK else way
