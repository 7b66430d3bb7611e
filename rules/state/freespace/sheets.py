"""The control sheets of the Freespace conversion. Each holds its own weapons."""

from fractions import Fraction
from string import ascii_uppercase
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.basics.dice import parse
from rules.basics.geometry import Facing
from rules.basics.model import Few, Frozen, Modifier, Name, Score
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.state.unit import CraftSheet

Points = Annotated[int, Field(ge=0, le=9999)]
Boxes = Annotated[int, Field(ge=1, le=999)]

HIT_CHART = 20
"""The faces of the die that says where a ship is hit."""
STRUCTURE = "structure"
MOST_WEAPONS = 16


def _damage_roll(typed: object) -> str:
    fault = ValueError("damage is a number or up to 4 dice of up to 12 sides, like 8 or 2d6+3")
    try:
        roll = parse(str(typed))
    except Refusal:
        raise fault from None
    dice = [term for term in roll.terms if term.sides]
    plain = all(t.sign > 0 and (t.sides or 0) <= 12 for t in dice)
    small = sum(t.count for t in dice) <= 4 and all(t.count < 1000 for t in roll.terms)
    if len(roll.terms) > 3 or not (plain and small):
        raise fault
    return roll.formula


def _share(typed: object) -> str:
    try:
        share = Fraction(str(typed)[:12].replace("e", "?")).limit_denominator(12)
    except (ValueError, ZeroDivisionError):
        share = Fraction(-1)
    if not 0 <= share <= 9:
        raise ValueError("give a share of the speed from 0 to 9, like 1/3 or 1.5")
    return str(share)


Share = Annotated[str, BeforeValidator(_share)]
Thrust = Annotated[int, Field(ge=0, le=30)]


def _require_distinct(names: list[str], what: str) -> None:
    if len(set(map(fold, names))) < len(names):
        raise ValueError(f"each {what} needs a name of its own")


class WarshipWeapon(Frozen):
    name: Name
    at_fighters: Modifier = 0
    """This and `at_ships` are its fire control, which is added to its rolls to hit."""
    at_ships: Modifier = 0
    non_breaching: bool = False


class Barrel(WarshipWeapon):
    """A weapon that rolls its damage, and loses accuracy with range."""

    damage: Annotated[str, BeforeValidator(_damage_roll)]
    range_penalty: Annotated[float, Field(ge=0, le=20)] = 2
    """What comes off its roll to hit for each hex."""
    intercept: Few = 1


class FlightGun(Barrel):
    count: Annotated[int, Field(ge=1, le=8)] = 1


class Loadout(Frozen):
    name: Name
    cost: Points
    """Of one craft with these forward guns, before missiles."""
    guns: Annotated[tuple[FlightGun, ...], Field(max_length=4)] = ()


class Missile(WarshipWeapon):
    damage: Boxes
    cost: Points = 0
    size: Annotated[int, Field(ge=1, le=99)] = 1
    """The space that one takes in a bank."""
    launch_range: Score
    lock_range: Score = 0
    """0 if it needs no aspect lock."""
    slow: bool = False


class Bank(Frozen):
    space: Annotated[int, Field(ge=1, le=99)]
    missile: Name | None = None
    rounds: Score | None = None
    """How many each craft has bought. If unset, all that fit."""


class DefenceRating(Frozen):
    ends: Score
    sides: Score

    def toward(self, facing: Facing) -> int:
        return self.ends if facing in ("fore", "aft") else self.sides


class Armour(Frozen):
    fore: Score = 0
    aft: Score = 0
    port: Score = 0
    starboard: Score = 0

    def toward(self, facing: Facing) -> int:
        return dict[str, int](self)[facing]


class FlightSheet(CraftSheet):
    """One craft of a flight of four."""

    set_in_play: ClassVar[frozenset[str]] = frozenset({"loadout", "banks"})

    kind: Literal["freespace-flight"] = "freespace-flight"
    defence: DefenceRating
    offence: Modifier = 0
    jink_limit: Few = 0
    thrust: Thrust = 10
    speed_change: Annotated[int, Field(ge=1, le=30)] = 1
    """The thrust that it takes to change speed by 1."""
    turn_cost: Share = "1/3"
    turn_delay: Share = "0"
    """These two are shares of its speed: the thrust for a turn, and the hexes before the next."""
    initiative: Modifier = 16
    structure: Annotated[int, Field(ge=1, le=99)]
    armour: Armour = Armour()
    shield: Annotated[int, Field(ge=0, le=999)]
    breach: Points | None = None
    """If unset, a quarter of the shield."""
    recharge: Score = 0
    boost: Score = 0
    """The most that it may add to its recharge."""
    countermeasures: Score = 0
    generation: Annotated[int, Field(ge=1, le=2)] = 2
    """Whether its countermeasures are those of Freespace 1 or Freespace 2."""
    loadouts: Annotated[tuple[Loadout, ...], Field(min_length=1, max_length=8)]
    loadout: Annotated[int, Field(ge=1, le=8)] = 1
    """Which of them is fitted."""
    turrets: Annotated[tuple[FlightGun, ...], Field(max_length=6)] = ()
    missiles: Annotated[tuple[Missile, ...], Field(max_length=12)] = ()
    """The types that it can buy."""
    banks: Annotated[tuple[Bank, ...], Field(max_length=8)] = ()

    @model_validator(mode="after")
    def _weapons_fit(self) -> Self:
        _require_distinct([loadout.name for loadout in self.loadouts], "loadout")
        _require_distinct([turret.name for turret in self.turrets], "turret")
        _require_distinct([missile.name for missile in self.missiles], "missile")
        if self.loadout > len(self.loadouts):
            raise ValueError(f"the loadouts are numbered 1 to {len(self.loadouts)}")
        for bank, letter in enumerate(self.letters):
            named, rounds = self.banks[bank].missile, self.banks[bank].rounds
            if named and not self.carried(bank):
                raise ValueError(f"bank {letter} holds {named}, which is not among the missiles")
            if named and (1 if rounds is None else rounds) > self.capacity(bank):
                raise ValueError(f"bank {letter} has room for {self.capacity(bank)} of {named}")
        return self

    @property
    def breach_value(self) -> int:
        return self.shield // 4 if self.breach is None else self.breach

    @property
    def fitted(self) -> Loadout:
        return self.loadouts[self.loadout - 1]

    @property
    def letters(self) -> str:
        """The banks' names. Rules number them from 0."""
        return ascii_uppercase[: len(self.banks)]

    def carried(self, bank: int) -> Missile | None:
        named = fold(self.banks[bank].missile or "")
        return next((missile for missile in self.missiles if fold(missile.name) == named), None)

    @property
    def loaded(self) -> dict[int, Missile]:
        """The type in each bank that has one."""
        return {bank: type for bank in range(len(self.banks)) if (type := self.carried(bank))}

    def capacity(self, bank: int) -> int:
        missile = self.carried(bank)
        return self.banks[bank].space // missile.size if missile else 0

    def bought(self, bank: int) -> int:
        rounds = self.banks[bank].rounds
        return self.capacity(bank) if rounds is None else min(rounds, self.capacity(bank))

    @property
    def missile_cost(self) -> int:
        return sum(missile.cost * self.bought(bank) for bank, missile in self.loaded.items())

    @property
    def cost(self) -> int:
        return self.fitted.cost + self.missile_cost


class ShipSystem(Frozen):
    boxes: Boxes
    faces: Few = 0
    """Its share of the hit chart."""


class Reactor(ShipSystem):
    name: Name
    output: Boxes


class Sensors(ShipSystem):
    rating: Score


class ShipWeapon(ShipSystem, Barrel):
    shots: Annotated[int, Field(ge=1, le=6)] = 1
    recharge: Annotated[int, Field(ge=1, le=20)] = 1
    """It fires once in this many turns."""


class WarshipSheet(CraftSheet):
    """As much of a ship's sheet as the conversion needs."""

    kind: Literal["freespace-ship"] = "freespace-ship"
    defence: DefenceRating
    armour: Score = 0
    thrust: Thrust = 12
    speed_change: Annotated[int, Field(ge=1, le=30)] = 6
    turn_cost: Share = "3/2"
    turn_delay: Share = "3/2"
    initiative: Modifier = 0
    """These five are as for a flight."""
    structure: Annotated[int, Field(ge=1, le=9999)]
    sensors: Sensors
    drive: ShipSystem
    reactors: Annotated[tuple[Reactor, ...], Field(min_length=1, max_length=8)]
    weapons: Annotated[tuple[ShipWeapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    """With none, its fire is rolled on the players' own table."""
    destroyer: bool = False
    """Whether it keeps a roster of squadrons."""
    super_capital: bool = False

    @model_validator(mode="after")
    def _systems_fit(self) -> Self:
        names = [STRUCTURE, "sensors", "drive", *(reactor.name for reactor in self.reactors)]
        _require_distinct(names, "reactor")
        _require_distinct([*names, *(weapon.name for weapon in self.weapons)], "weapon")
        if sum(system.faces for system in self.systems.values()) > HIT_CHART:
            raise ValueError(f"the systems' faces add up to more than {HIT_CHART}")
        return self

    @property
    def systems(self) -> dict[str, ShipSystem]:
        reactors = {reactor.name: reactor for reactor in self.reactors}
        weapons = {weapon.name: weapon for weapon in self.weapons}
        return {**weapons, "sensors": self.sensors, "drive": self.drive, **reactors}

    @property
    def hit_chart(self) -> list[str]:
        """What each face strikes: structure on the low ones, then the systems in order [house]."""
        systems = [name for name, system in self.systems.items() for _ in range(system.faces)]
        return [STRUCTURE] * (HIT_CHART - len(systems)) + systems
