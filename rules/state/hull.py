"""The damage model that fighters and ships share: rows of boxes and a list of systems."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from rules.basics.model import Amount, Score
from rules.basics.refusal import count
from rules.basics.rows import USUAL_THRESHOLDS
from rules.state.unit import CraftSheet, Lost, Unit

Row = Annotated[int, Field(ge=1, le=250)]


class System(NamedTuple):
    """Identical systems of one name. Each that works rolls a die in a threshold check."""

    name: str
    fitted: int = 1
    lives: int = 1
    """The failed checks that it takes to end one."""


class HullSheet(CraftSheet):
    rows: Annotated[tuple[Row, ...], Field(min_length=1, max_length=8)]
    thresholds: tuple[Annotated[int, Field(ge=1, le=7)], ...] = ()
    """One for each row but the last. If empty, the usual ones for that many rows."""

    @model_validator(mode="after")
    def _thresholds_fit_rows(self) -> Self:
        if len(self.checks) != len(self.rows) - 1:
            needed = count(len(self.rows) - 1, "threshold")
            raise ValueError(f"with {count(len(self.rows), 'row')}, give {needed}")
        return self

    @property
    def checks(self) -> tuple[int, ...]:
        return self.thresholds or USUAL_THRESHOLDS.get(len(self.rows), ())

    @property
    def armour_rows(self) -> tuple[int, ...]:
        return ()

    @property
    def track(self) -> tuple[int, ...]:
        """All rows, in the order that they fill."""
        return self.armour_rows + self.rows

    @property
    def systems(self) -> tuple[System, ...]:
        """In sheet order, which is the order of threshold dice."""
        return ()


class Hull(Unit):
    """A unit with damage rows."""

    sheet: HullSheet
    damage: Amount = 0
    failures: dict[str, Score] = Field(default_factory=dict)
    """Failed threshold checks, by system."""
    fate: Literal["escaped", "captured"] | None = None
    """How it left the fight, if that was not by damage."""

    @property
    def boxes_left(self) -> int:
        return max(0, sum(self.sheet.track) - self.damage)

    def escape(self) -> None:
        self.fate, self.position = "escaped", None

    @property
    def out(self) -> str | None:
        return self.fate if self.boxes_left else "destroyed"

    @property
    def lost(self) -> bool:
        return self.out not in (None, "escaped")

    @property
    def damage_taken(self) -> int:
        return self.damage

    @property
    def systems_lost(self) -> dict[str, Lost]:
        return {s.name: Lost(s.fitted - self.left(s), s.fitted) for s in self.sheet.systems}

    @property
    def threshold_modifier(self) -> int:
        """What it adds to each threshold die."""
        return 0

    def carry_over(self) -> None:
        super().carry_over()
        self.fate = None if self.fate == "escaped" else self.fate

    def left(self, system: System) -> int:
        """How many of a system still work."""
        return max(0, system.fitted - self.failures.get(system.name, 0) // system.lives)

    def working(self, name: str) -> int:
        """How many of the system of that name still work: 0 if it has none."""
        return next((self.left(system) for system in self.sheet.systems if system.name == name), 0)
