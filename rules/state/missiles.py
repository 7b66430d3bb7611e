"""Missile launchers and the salvos that they fire."""

from collections.abc import Set
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.basics.geometry import Coordinate, Position
from rules.basics.model import Amount, Few, Frozen, load
from rules.state.unit import Id, Sheet, Unit


class MissileClass(Frozen):
    turns: int
    range: int
    speed: int
    salvos: int
    dice: int


class _Numbers(Frozen):
    salvo: int
    attack_range: int
    cook_off_thirds: tuple[int, ...]
    fighter_chart: tuple[int, ...]
    classes: dict[int, MissileClass]


MISSILES = load(_Numbers, "missiles", "numbers.toml")


class Launcher(Frozen):
    missile: Annotated[int, Field(ge=1, le=3)]
    """The missiles' class."""
    bonus: Few = 0
    """Added to each roll of the class's damage dice."""

    @property
    def figures(self) -> MissileClass:
        return MISSILES.classes[self.missile]

    @property
    def mean_damage(self) -> float:
        """Of one missile."""
        return self.figures.dice * 3.5 + self.bonus


class SalvoSheet(Sheet, Launcher):
    set_in_play: ClassVar[frozenset[str]] = frozenset({"bonus"})

    kind: Literal["salvo"] = "salvo"


class Leg(Frozen):
    """How a salvo stood before this turn's flight, so that its owner can fly it otherwise."""

    start: Position | None
    flown: Annotated[float, Field(ge=0, le=1e6)]


class Salvo(Unit):
    noun: ClassVar[str] = "salvo"
    ammunition: ClassVar[bool] = True
    bookkeeping: ClassVar[frozenset[str]] = Unit.bookkeeping | {"ship", "target", "leg", "waypoint"}

    kind: Literal["salvo"] = "salvo"
    sheet: SalvoSheet
    missiles: Few = MISSILES.salvo
    ship: Id | None = None
    target: Id | None = None
    age: Amount = 1
    """The turn of its life that it is in. The launch turn is its first."""
    flown: Annotated[float, Field(ge=0, le=1e6)] = 0
    gap: Annotated[float, Field(ge=0, le=1e6)] | None = None
    """The typed range at launch, for a salvo that is on no map."""
    held_back: bool = False
    """Whether it waits where it is, and does not attack unless it is told to."""
    waypoint: tuple[Coordinate, Coordinate] | None = None
    """Where it flies before it turns for its target."""
    leg: Leg | None = None

    @property
    def out(self) -> str | None:
        return None if self.missiles else "gone"

    @property
    def lost(self) -> bool:
        return False

    @property
    def can_fight(self) -> bool:
        """A fight is not over while missiles are on their way."""
        return not self.out and self.target is not None

    def forget(self, gone: Set[int]) -> None:
        super().forget(gone)
        if self.ship in gone:
            self.ship = None
        if self.target in gone:
            self.target = None
