"""A single fighter of The Babylon Project."""

from collections.abc import Set
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.basics.model import Few, Name, Score
from rules.basics.names import stem
from rules.state.hull import Hull, HullSheet, System
from rules.state.unit import Id, Unit

NOBODY = -1
ADRIFT = 6
"""The MU within which a fighter that cannot manoeuvre still counts as a threat [house]."""

Faces = tuple[Few, Few, Few, Few, Few, Few]
Kill = Annotated[int, Field(ge=0, le=6)]


class FighterSheet(HullSheet):
    kind: Literal["fighter"] = "fighter"
    guns: Annotated[int, Field(ge=0, le=8)] = 2
    gun: Name = "pulse"
    supply: bool = False
    """Whether its guns draw on a beam power supply."""
    cockpits: Annotated[int, Field(ge=1, le=4)] = 1
    jammer: bool = False
    engines: Annotated[int, Field(ge=0, le=12)]
    pilot: Score = 11
    at_fighter: Faces
    """Damage for each face of a die, 1 to 6."""
    reroll: bool = False
    """Whether a 6 at a fighter also rolls another die."""
    at_ship: Faces
    at_missiles: tuple[Kill, Kill, Kill] = (0, 0, 6)
    """The face that kills a missile of class 1, 2 and 3. 0 is never."""

    @property
    def systems(self) -> tuple[System, ...]:
        fitted = (
            System("gun", self.guns),
            System("power supply", self.supply),
            System("fire control"),
            System("cockpit", self.cockpits),
            System("jammer", self.jammer),
            System("engine", self.engines),
        )
        return tuple([system for system in fitted if system.fitted])


class Fighter(Hull):
    noun: ClassVar[str] = "fighter"
    bookkeeping: ClassVar[frozenset[str]] = Hull.bookkeeping | {"squadron_leader", "led_by"}

    kind: Literal["fighter"] = "fighter"
    sheet: FighterSheet
    flight: Name | None = None
    """If unset, the stem of its name: Alpha 2 flies with Alpha."""
    tactics: Score | None = None
    """The Tactics score of a pilot who has at least one real level of it."""
    rank: Literal["pilot", "deputy", "leader", "fallen"] = "pilot"
    """A leader who is put out is `fallen`, and leads again if repaired."""
    squadron_leader: Id | None = None
    led_by: Id | None = None
    """Whose bonus it last used. A leader's removal leaves `NOBODY`, so that the loss is felt."""
    shaken: Few | None = None
    """The initiative lost with a leader. It eases to 0, and only after that can a new one help."""
    drained: bool = False
    """Whether it has fired the charge that was stored when its power supply was lost."""
    ejected: bool = False

    @property
    def out(self) -> str | None:
        if self.damage and self.damage >= sum(self.sheet.rows):
            return "destroyed"
        if self.failures and self.failures.get("cockpit", 0) >= self.sheet.cockpits:
            return "out, its cockpit lost"
        return self.fate

    @property
    def can_fight(self) -> bool:
        return not self.out and self.guns > 0 and not self.spent

    @property
    def spent(self) -> bool:
        """Whether it has lost its power supply, and fired its last charge."""
        return self.drained and bool(self.failures.get("power supply"))

    def can_harm(self, other: Unit, /) -> bool:
        """With no engine, only what is in front of it."""
        if self.engines or not (self.position and other.position):
            return True
        there = other.position.point
        return self.position.point.distance(there) <= ADRIFT and self.position.faces(there, 60)

    @property
    def guns(self) -> int:
        return max(0, self.sheet.guns - self.failures.get("gun", 0))

    @property
    def engines(self) -> int:
        return max(0, self.sheet.engines - self.failures.get("engine", 0))

    @property
    def jamming(self) -> bool:
        return self.sheet.jammer and not self.failures.get("jammer")

    @property
    def flight_name(self) -> str:
        return self.flight or stem(self.name)

    @property
    def groups(self) -> tuple[str, ...]:
        return self.flight_name, self.side, *self.callsigns

    @property
    def skills(self) -> dict[str, int]:
        tactics = {} if self.tactics is None else {"tactics": self.tactics}
        return {"piloting": self.sheet.pilot} | tactics

    def forget(self, gone: Set[int]) -> None:
        super().forget(gone)
        if self.squadron_leader in gone:
            self.squadron_leader = None
        if self.led_by in gone:
            self.led_by = NOBODY

    @property
    def lapsing_changes(self) -> tuple[str, ...]:
        return ("its pilot ejected, and has a new craft",) if self.out and self.ejected else ()

    def carry_over(self) -> None:
        super().carry_over()
        if self.out and self.ejected:
            self.damage, self.failures, self.drained, self.ejected = 0, {}, False, False
        self.led_by, self.shaken = None, None
