"""The typed results that rules return. Each game adds its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cached_property
from itertools import groupby
from typing import ClassVar, Literal, NamedTuple, Self, dataclass_transform

from rules.basics.geometry import Point, Position
from rules.state.unit import Unit
from rules.state.whereabouts import Whereabouts

Audience = Literal["table", "caller", "gm"]
"""Everyone; whoever gave the order, and the GM's log; or the GM alone."""


class Attacked(NamedTuple):
    """Who attacked whom, and with what result."""

    firer: Unit
    target: Unit
    hit: bool | None
    """None if the map has no shot to draw for it, as when it has only been launched or thrown."""
    result: str
    """Two or three words for the autopilot's short report. Empty if that tells it another way."""


def attacked(
    firer: Unit | None, target: Unit | None, hit: bool | None, result: str = ""
) -> list[Attacked]:
    """Only what passes between two units of the encounter counts."""
    if firer and target and firer.real and target.real and firer.id != target.id:
        return [Attacked(firer, target, hit, result)]
    return []


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Event:
    """One thing that happened. Every subclass is a frozen dataclass.

    An event that holds a hidden unit, however deep, is for the GM alone. So a rule that affects
    several units returns an event for each.

    It is worded later, when its units may have changed. So it keeps, as fields of its own, every
    figure that its wording needs.
    """

    audience: ClassVar[Audience] = "table"
    logged: ClassVar[bool] = True
    """If false, a private event is kept out of the GM's log."""
    revealed_in_parts: ClassVar[bool] = False
    """If true, it has Reveal buttons of its own, and its reply gets none for the whole."""
    reveals: ClassVar[bool] = False
    """Whether it shows what was a secret, so that a player can no longer take their step back."""
    routine: ClassVar[bool] = False
    """Whether the autopilot's report sums it up, and keeps its own wording for the details."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @cached_property
    def units(self) -> list[Unit]:
        return _units_in(vars(self).values())

    @property
    def attacks(self) -> Sequence[Attacked]:
        """For the map, the mark on friendly fire and the autopilot's short report."""
        return ()

    @property
    def shows_a_secret(self) -> bool:
        return self.reveals

    @property
    def holds_a_secret(self) -> bool:
        return any(unit.hidden for unit in self.units)


_FIGURES = (int, float, str, type(None))


def _units_in(parts: Iterable[object]) -> list[Unit]:
    found = []
    for part in parts:
        if isinstance(part, _FIGURES):
            continue
        if isinstance(part, tuple | list):
            found += _units_in(part)
        elif isinstance(part, dict):
            found += _units_in(part.values())
        elif isinstance(part, Unit):
            found.append(part)
        elif isinstance(part, Event):
            found += part.units
        elif is_dataclass(part):
            found += _units_in(vars(part).values())
    return found


class Reading(Event):
    """What was rolled, apart from what that did to anyone. Even a practice roll tells it."""


class OwnersSecret(Event):
    """For whoever plays its unit or gave it this very order, and nobody else, a GM included."""

    audience = "caller"
    logged = False

    unit: Unit


class Moved(Event):
    """A unit crossed the map. Mines and forming jump points watch for this."""

    routine = True
    unit: Unit
    path: tuple[Point, ...]
    end: Position
    """Where it stood just after this move, wherever it has gone since."""
    steps: str = ""
    """What its helm was told. Empty if it only drifted or coasted."""
    left: float = 0
    whereabouts: Whereabouts | None = None
    """The same place, by its nearest enemy."""


class Removed(Event):
    unit: Unit


class Revealed(Event):
    """Units of one type and side have come into sight."""

    reveals = True
    shown: tuple[Unit, ...]
    as_turn_begins: bool = False

    @classmethod
    def of(cls, units: Iterable[Unit], *, as_turn_begins: bool = False) -> list[Self]:
        runs = groupby(units, key=lambda unit: (unit.sheet.name, unit.side))
        return [cls(tuple(run), as_turn_begins) for _, run in runs]
