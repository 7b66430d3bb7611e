"""The flights of the Freespace conversion, and what it keeps beside its units.

Flights record what they have lost or spent, so that an edit of a sheet takes effect at once.
"""

from collections.abc import Iterator, Set
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from rules.basics.dice import parse
from rules.basics.geometry import Facing
from rules.basics.hexes import Hex
from rules.basics.model import Amount, Few, Model, Modifier, Name, Score
from rules.state.freespace.sheets import FlightSheet, Missile, Points, WarshipSheet
from rules.state.freespace.ships import FreespaceUnit, Warship
from rules.state.unit import GameState, Id

FLIGHT = 4
MOST_IN_FLIGHT = 48
MOST_NODES = 8


class Craft(Model):
    shield_lost: Points = 0
    damage: Points = 0
    hurt: bool = False
    """Whether it has been damaged this turn, and so must roll to stay."""
    dropped_out: bool = False
    parting: bool = False
    """Whether a flight's guns destroyed it this turn, so that it still takes its own shot."""
    countermeasures_used: Score = 0
    launched: Annotated[list[Score], Field(max_length=8)] = Field(default_factory=list)
    """The rounds that have left each bank."""


class Lock(Model):
    target: Id
    missile: Name
    held: bool = False
    """False during the turn in which it is being acquired."""


class Ballistic(Model):
    """A missile or bomb on its way."""

    missile: Missile
    craft: Annotated[int, Field(ge=1, le=FLIGHT)]
    target: Id
    facing: Facing = "fore"
    modifier: Modifier = 0
    interception: Amount = 0
    origin: Hex | None = None
    """Where it was launched from, on the hex map."""


class Flight(FreespaceUnit):
    noun: ClassVar[str] = "Freespace flight"
    bookkeeping: ClassVar[frozenset[str]] = FreespaceUnit.bookkeeping | {
        "lock",
        "out_of_arc",
        "ballistics",
    }

    kind: Literal["freespace-flight"] = "freespace-flight"
    sheet: FlightSheet
    craft: Annotated[list[Craft], Field(min_length=FLIGHT, max_length=FLIGHT)] = Field(
        default_factory=lambda: [Craft() for _ in range(FLIGHT)]
    )
    jinking: Few = 0
    lock: Lock | None = None
    out_of_arc: list[Id] = Field(default_factory=list)
    """The units that it has been said not to face, this turn."""
    ballistics: Annotated[list[Ballistic], Field(max_length=MOST_IN_FLIGHT)] = Field(
        default_factory=list
    )
    """Those that it has launched. It keeps them, so that they hide with it."""

    @model_validator(mode="after")
    def _a_count_for_each_bank(self) -> Self:
        banks = len(self.sheet.banks)
        for craft in self.craft:
            craft.launched = (craft.launched + [0] * banks)[:banks]
        return self

    def shield(self, craft: Craft) -> int:
        return max(0, self.sheet.shield - craft.shield_lost)

    def structure(self, craft: Craft) -> int:
        return max(0, self.sheet.structure - craft.damage)

    def countermeasures(self, craft: Craft) -> int:
        return max(0, self.sheet.countermeasures - craft.countermeasures_used)

    def rounds(self, craft: Craft, bank: int) -> int:
        return max(0, self.sheet.bought(bank) - craft.launched[bank])

    @property
    def flying(self) -> dict[int, Craft]:
        """The craft that are still in the fight, by their numbers from 1."""
        numbered, whole = enumerate(self.craft, 1), self.sheet.structure
        return {n: craft for n, craft in numbered if craft.damage < whole and not craft.dropped_out}

    @property
    def dogfighting(self) -> int:
        """How many craft take part when flights fire at flights, which is simultaneous."""
        return len(self.flying) + sum(c.parting and not self.structure(c) for c in self.craft)

    @property
    def aboard(self) -> dict[str, Missile]:
        """The missile types of which some craft has a round left."""
        spent = [craft.launched for craft in self.flying.values()]
        return {
            missile.name: missile
            for bank, missile in (self.sheet.loaded.items() if spent else ())
            if min(launched[bank] for launched in spent) < self.sheet.bought(bank)
        }

    def blows(self) -> Iterator[int]:
        yield from (parse(gun.damage).most for gun in self.sheet.fitted.guns + self.sheet.turrets)
        yield from (missile.damage for missile in self.aboard.values())

    @property
    def thinnest_armour(self) -> int:
        armour = self.sheet.armour
        return min(armour.fore, armour.aft, armour.port, armour.starboard)

    @property
    def countermeasures_left(self) -> int:
        return sum(map(self.countermeasures, self.flying.values()))

    @property
    def locking(self) -> bool:
        return self.lock is not None and not self.lock.held

    def has_lock(self, target: int, missile: Missile) -> bool:
        return self.lock == Lock(target=target, missile=missile.name, held=True)

    @property
    def beaten(self) -> str | None:
        whole = self.sheet.structure
        for craft in self.craft:
            if craft.damage < whole and not craft.dropped_out:
                return None
        return "out of the fight" if any(map(self.structure, self.craft)) else "destroyed"

    def forget(self, gone: Set[int]) -> None:
        super().forget(gone)
        self.out_of_arc = [id for id in self.out_of_arc if id not in gone]
        self.ballistics = [shot for shot in self.ballistics if shot.target not in gone]
        if self.lock and self.lock.target in gone:
            self.lock = None

    @property
    def lapsing_changes(self) -> tuple[str, ...]:
        return ("its missiles in flight are left behind",) if self.ballistics else ()

    def carry_over(self) -> None:
        """Shields fill, and craft that dropped out rejoin with their damage [house]."""
        super().carry_over()
        self.jinking, self.lock, self.out_of_arc, self.ballistics = 0, None, [], []
        for craft in self.craft:
            craft.shield_lost, craft.hurt, craft.dropped_out = 0, False, False
            craft.parting = False


class Freespace(GameState):
    nodes: Annotated[list[Name], Field(max_length=MOST_NODES)] = Field(default_factory=list)
    """The hexes that hold jump nodes, as the players' own map names them."""
    step: Annotated[int, Field(ge=0, le=6)] = 0
    """How far this turn has come, counting its steps from 0."""

    def rewind(self, _turns: int, /) -> None:
        self.step = 0


Sheets: TypeAlias = FlightSheet | WarshipSheet
Units: TypeAlias = Flight | Warship
