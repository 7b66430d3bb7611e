"""Freespace's capital ships, and what they have in common with its flights."""

from collections.abc import Iterator, Set
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.basics.dice import parse
from rules.basics.geometry import Facing
from rules.basics.hexes import Hex
from rules.basics.model import Amount, Few, Model, Name
from rules.state.freespace.sheets import MOST_WEAPONS, Points, WarshipSheet
from rules.state.unit import Id, Lost, Unit

Away = Literal["within", "beyond"]
MOST_SQUADRONS = 20
UNKNOWN_BLOW = 999


class HexCourse(Model):
    """What a unit on the hex map keeps, beside its place, its heading and its speed."""

    delay: Points = 0
    """The hexes that it must move before it turns again."""
    came_from: Hex | None = None
    thrust: Points = 0
    """What it has spent on this turn's move."""
    initiative: Annotated[int, Field(ge=-999, le=999)] | None = None
    """This turn's total."""


class FreespaceUnit(Unit):
    """Every unit of the conversion has a subspace drive, and a place on the players' own map."""

    bookkeeping: ClassVar[frozenset[str]] = Unit.bookkeeping | {
        "ranges",
        "facings",
        "on_hexes",
        "course",
    }

    jumped: Away | None = None
    """Whether it has left the map for somewhere within the system, or beyond it."""
    leaving: Away | None = None
    """Where it will be once this turn ends."""
    departs: Annotated[int, Field(ge=1, le=999)] | None = None
    """The turn in which it means to jump."""
    ranges: dict[Id, Amount] = Field(default_factory=dict)
    """The hexes to other units, as last given. Of each pair, the lower id keeps the figure."""
    facings: dict[Id, Facing] = Field(default_factory=dict)
    """The side of each other unit that it was last said to see."""
    on_hexes: bool = False
    """Whether its last move was made on the players' own map, and not by the house figure."""
    course: HexCourse | None = None

    def range_to(self, other: "FreespaceUnit") -> int | None:
        return self.ranges.get(other.id) if self.id < other.id else other.ranges.get(self.id)

    def remember(self, other: Unit, range: int | None, facing: Facing | None = None) -> None:
        if not isinstance(other, FreespaceUnit):
            super().remember(other, range, facing)
        elif self.real and other.real and self.id != other.id:
            keeper, far = (self, other) if self.id < other.id else (other, self)
            if range is not None:
                keeper.ranges[far.id] = range
            if facing:
                self.facings[other.id] = facing

    def forget(self, gone: Set[int]) -> None:
        super().forget(gone)
        self.ranges = {id: hexes for id, hexes in self.ranges.items() if id not in gone}
        self.facings = {id: side for id, side in self.facings.items() if id not in gone}

    def reschedule(self, turns: int) -> None:
        super().reschedule(turns)
        self.departs = self.departs and min(999, max(1, self.departs + turns))

    def blows(self) -> Iterator[int]:
        """The most damage that each of its weapons could still do."""
        return iter(())

    def can_harm(self, other: Unit, /) -> bool:
        if not isinstance(other, FreespaceUnit):
            return True
        armour = other.thinnest_armour
        return any(blow > armour for blow in self.blows())

    @property
    def can_jump(self) -> bool:
        return True

    @property
    def thinnest_armour(self) -> int:
        return 0

    @property
    def beaten(self) -> str | None:
        """Why it counts as a loss, such as `destroyed`."""
        return None

    @property
    def out(self) -> str | None:
        gone = {"within": "elsewhere in the system", "beyond": "out of the system", None: None}
        return self.beaten or gone[self.jumped]

    @property
    def lost(self) -> bool:
        return self.beaten is not None

    def carry_over(self) -> None:
        super().carry_over()
        self.jumped = self.leaving = self.departs = None
        self.ranges, self.facings, self.on_hexes, self.course = {}, {}, False, None


class Wear(Model):
    """What one of a ship's systems has suffered."""

    damage: Points = 0
    hurt: bool = False
    """Whether it has been damaged this turn, and so has a critical to roll."""
    criticals: Points = 0
    """The power or the sensor rating that criticals have cost."""
    meltdown: bool = False
    parting: bool = False
    """Whether a ship's fire destroyed it this turn, so that it still serves for the reply."""


class Charge(Wear):
    """A weapon's wear, and its recharge."""

    recharging: Few = 0
    """How many turns must end before it fires again."""


class Squadron(Model):
    name: Name
    craft: Name | None = None
    count: Annotated[int, Field(ge=0, le=999)] = 12


class Warship(FreespaceUnit):
    noun: ClassVar[str] = "Freespace ship"

    kind: Literal["freespace-ship"] = "freespace-ship"
    sheet: WarshipSheet
    damage: Points = 0
    sensors: Wear = Field(default_factory=Wear)
    drive: Wear = Field(default_factory=Wear)
    reactors: Annotated[list[Wear], Field(max_length=8)] = Field(default_factory=list)
    weapons: Annotated[list[Charge], Field(max_length=MOST_WEAPONS)] = Field(default_factory=list)
    parting: bool = False
    """Whether a ship's fire destroyed it this turn, so that it still takes its own shots."""
    sensor_boost: Few = 0
    """This turn's boost, which lasts until its critical is rolled."""
    squadrons: Annotated[list[Squadron], Field(max_length=MOST_SQUADRONS)] = Field(
        default_factory=list
    )

    @model_validator(mode="after")
    def _wear_for_each_system(self) -> Self:
        fitted = len(self.sheet.reactors)
        self.reactors = self.reactors[:fitted] + [Wear() for _ in range(len(self.reactors), fitted)]
        armed = len(self.sheet.weapons)
        self.weapons = self.weapons[:armed] + [Charge() for _ in range(len(self.weapons), armed)]
        return self

    @property
    def wear(self) -> dict[str, Wear]:
        """By the names of the sheet's systems."""
        worn = [*self.weapons, self.sensors, self.drive, *self.reactors]
        return dict(zip(self.sheet.systems, worn, strict=True))

    @property
    def damage_taken(self) -> int:
        return self.damage

    @property
    def systems_lost(self) -> dict[str, Lost]:
        """Each by its name, and the reactors and the weapons as a whole."""
        lost = {name: Lost(int(not self.boxes(name)), 1) for name in self.sheet.systems}
        kinds = {
            "reactor": [reactor.name for reactor in self.sheet.reactors],
            "weapon": [weapon.name for weapon in self.sheet.weapons],
        }
        return lost | {
            kind: Lost(sum(lost[name].gone for name in fitted), len(fitted))
            for kind, fitted in kinds.items()
            if fitted
        }

    @property
    def can_jump(self) -> bool:
        return self.boxes("drive") > 0

    @property
    def thinnest_armour(self) -> int:
        return self.sheet.armour

    def blows(self) -> Iterator[int]:
        """With no weapons on its sheet it fires on the players' table, and can harm anything."""
        fitted = zip(self.sheet.weapons, self.weapons, strict=True)
        working = (parse(each.damage).most for each, wear in fitted if wear.damage < each.boxes)
        return working if self.sheet.weapons else iter([UNKNOWN_BLOW])

    def boxes(self, system: str) -> int:
        return max(0, self.sheet.systems[system].boxes - self.wear[system].damage)

    @property
    def structure(self) -> int:
        return max(0, self.sheet.structure - self.damage)

    @property
    def sensor_rating(self) -> int:
        rating = self.sheet.sensors.rating - self.sensors.criticals
        return max(0, rating) if self.boxes("sensors") else 0

    @property
    def redundant(self) -> bool:
        """With several reactors, a meltdown is only a shutdown."""
        return len(self.sheet.reactors) > 1

    @property
    def power_lost(self) -> dict[str, int]:
        """By each reactor's name. No reactor ever costs more than its output."""
        lost = {}
        for reactor, wear in zip(self.sheet.reactors, self.reactors, strict=True):
            is_off = wear.damage >= reactor.boxes or (wear.meltdown and self.redundant)
            lost[reactor.name] = reactor.output if is_off else min(reactor.output, wear.criticals)
        return lost

    @property
    def beaten(self) -> str | None:
        powered = any(self.boxes(reactor.name) for reactor in self.sheet.reactors)
        return None if self.structure and powered else "destroyed"

    def carry_over(self) -> None:
        super().carry_over()
        self.sensor_boost, self.parting = 0, False
        for wear in self.wear.values():
            wear.hurt = wear.parting = False
        for charge in self.weapons:
            charge.recharging = 0
