"""What a fleet battle has besides ships: fighter groups, gates, mines and jump points."""

from collections.abc import Set
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import Field

from rules.basics.geometry import Coordinate, Point
from rules.basics.helms import Helm
from rules.basics.model import Amount, Few, Frozen, Model, Modifier
from rules.basics.rows import finished, split
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import IN_HYPERSPACE, Ship, ShipSheet
from rules.state.fleet.weapons import Mount, Tech, WeaponSheet
from rules.state.hull import Hull, HullSheet, Row, System
from rules.state.unit import MOST_CREW, CraftSheet, GameState, Id, Sheet, Unit


class GroupSheet(CraftSheet):
    set_in_play: ClassVar[frozenset[str]] = frozenset({"tech"})

    kind: Literal["group"] = "group"
    fighters: Annotated[int, Field(ge=1, le=FLEET.groups.fighters)] = FLEET.groups.fighters
    base_speed: Annotated[int, Field(ge=0, le=99)] = FLEET.groups.speed
    tech: Tech = Tech()

    @property
    def speed(self) -> int:
        return self.base_speed + self.tech.thrust


class Group(Unit):
    """Fighters that move and fire as one."""

    noun: ClassVar[str] = "fighter group"
    bookkeeping: ClassVar[frozenset[str]] = Unit.bookkeeping | {"attacking", "carrier", "landed"}

    kind: Literal["group"] = "group"
    sheet: GroupSheet
    losses: Few = 0
    hyperspace: bool = False
    attacking: Id | None = None
    """What it has attacked this turn, or has declared that it will."""
    carrier: Id | None = None
    """The ship that it last left or landed on."""
    landed: bool = False
    scattered: bool = False
    """It has fled, with no ship left to fight for."""

    @property
    def fighters(self) -> int:
        return max(0, self.sheet.fighters - self.losses)

    @property
    def out(self) -> str | None:
        if self.lost:
            return "destroyed"
        if self.scattered:
            return "escaped"
        if self.hyperspace:
            return IN_HYPERSPACE
        return "aboard its carrier" if self.landed else None

    @property
    def lost(self) -> bool:
        return not self.fighters

    def can_harm(self, other: Unit, /) -> bool:
        """Against a high enough defence level, even its best roll does no damage."""
        if not isinstance(other, Ship | Group | Gate):
            return False
        own, theirs = self.sheet.tech, other.sheet.tech
        dice = max(1, self.fighters + own.dice - theirs.evasion)
        return dice * max(FLEET.scores) + own.weapons > theirs.defence

    def forget(self, gone: Set[int]) -> None:
        super().forget(gone)
        if self.attacking in gone:
            self.attacking = None
        if self.carrier in gone:
            self.carrier = None

    def carry_over(self) -> None:
        super().carry_over()
        self.hyperspace, self.scattered, self.attacking = False, False, None

    def helm(self, _by_vectors: bool, /) -> Helm:
        """All fighters are agile, so a group turns freely [house]."""
        return Helm(self.sheet.speed, "MU", "FPS", 1, turn_cost=0)


class GateSheet(HullSheet):
    """Each row is a pylon [house]."""

    kind: Literal["gate"] = "gate"
    rows: Annotated[tuple[Row, ...], Field(min_length=3, max_length=8)]
    tech: Tech = Tech()
    pylon_firecons: Annotated[int, Field(ge=1, le=4)] = 1
    pylon_drives: Annotated[int, Field(ge=1, le=4)] = 1

    @property
    def checks(self) -> tuple[int, ...]:
        return self.thresholds or (6,) * (len(self.rows) - 1)

    @property
    def systems(self) -> tuple[System, ...]:
        pylons = len(self.rows)
        return (
            System("firecon", pylons * self.pylon_firecons),
            System("jump drive", pylons * self.pylon_drives),
        )


class Gate(Hull):
    """Its side is its owners."""

    noun: ClassVar[str] = "jump gate"

    kind: Literal["gate"] = "gate"
    sheet: GateSheet

    @property
    def can_fight(self) -> bool:
        return False

    @property
    def threshold_modifier(self) -> int:
        return -self.sheet.tech.evasion

    def left(self, system: System) -> int:
        """A pylon that is destroyed takes its share of each system with it."""
        pylons = len(self.sheet.rows)
        fallen = finished(self.sheet.rows, self.damage)
        return max(0, super().left(system) - system.fitted // pylons * fallen)


class MineSheet(Sheet):
    set_in_play: ClassVar[frozenset[str]] = frozenset({"tech"})

    kind: Literal["mine"] = "mine"
    dice: Annotated[int, Field(ge=1, le=20)] = FLEET.mines.dice
    tech: Tech = Tech()


class Mine(Unit):
    noun: ClassVar[str] = "mine"
    ammunition: ClassVar[bool] = True

    kind: Literal["mine"] = "mine"
    sheet: MineSheet
    spent: bool = False

    @property
    def out(self) -> str | None:
        return "used up" if self.spent else None

    @property
    def lost(self) -> bool:
        return False


class JumpPoint(Model):
    opener: Id
    """The ship or gate whose drive holds it. Each has one point at most."""
    opened: Amount
    """The turn in which it began to form."""
    at: tuple[Coordinate, Coordinate] | None = None
    inbound: bool = False
    """Whether strangers opened it at a gate, which they may do only to arrive."""

    @property
    def point(self) -> Point | None:
        return Point(*self.at) if self.at else None

    @property
    def first_turn(self) -> int:
        """The first turn in which it is open."""
        return self.opened + FLEET.jump.forming

    @property
    def last_turn(self) -> int:
        return self.first_turn + FLEET.jump.open - 1

    def forming(self, turn: int) -> bool:
        return turn < self.first_turn


class PointOrder(Frozen):
    """Where to open a jump point, from where the ship's move ends."""

    range: Annotated[float, Field(ge=0, le=FLEET.jump.reach)] = FLEET.jump.reach
    bearing: Annotated[int, Field(ge=1, le=12)] = 12


class ShipOrders(Frozen):
    """What one ship will do when all move. Until then it is a secret, even from the GM."""

    faster: Modifier = 0
    starboard: Modifier = 0
    """In clock points. Port is negative, as is slower."""
    groups: Few = 0
    missiles_at: Id | None = None
    point: PointOrder | None = None
    a_players: bool = False
    """Whether the ship was claimed when they were written."""
    readers: Annotated[tuple[int, ...], Field(max_length=MOST_CREW + 1)] = ()
    """The players who held it then."""


class Fleet(GameState):
    points: Annotated[list[JumpPoint], Field(max_length=250)] = Field(default_factory=list)
    orders: dict[Id, ShipOrders] = Field(default_factory=dict)
    initiative: dict[Id, Amount] = Field(default_factory=dict)
    """Each side's place in the order of fire, from 0. It is kept by ship, to hide with the ship."""
    range: Annotated[float, Field(ge=0, le=1e6)] = FLEET.assumed_range
    """How far apart the autopilot takes ships to be when there is no map."""

    def rewind(self, turns: int, /) -> None:
        """Only the orders that the GM wrote before the battle are part of its set-up."""
        self.orders = {id: o for id, o in self.orders.items() if not (turns or o.a_players)}
        self.initiative = {}
        for point in self.points:
            point.opened = max(0, point.opened - turns)

    def point_of(self, opener: Unit) -> JumpPoint | None:
        return next((point for point in self.points if point.opener == opener.id), None)

    def forget(self, gone: Set[int]) -> None:
        self.points = [point for point in self.points if point.opener not in gone]
        self.initiative = {id: place for id, place in self.initiative.items() if id not in gone}
        self.orders = {
            id: each.but(missiles_at=None) if each.missiles_at in gone else each
            for id, each in self.orders.items()
            if id not in gone
        }


Sheets: TypeAlias = GroupSheet | GateSheet | MineSheet | WeaponSheet
Units: TypeAlias = Group | Gate | Mine


def shadow_sheet(size: int) -> ShipSheet:
    shadows = FLEET.shadows
    rows = split(shadows.boxes * size, shadows.rows)
    return ShipSheet(
        name=f"Shadow class {size}",
        side="Shadows",
        outline="spines",
        mass=shadows.mass * size,
        points=shadows.points * size,
        rows=rows,
        armour=rows[:1] * shadows.armour,
        thrust=shadows.speed,
        helm="full-thrust",
        tech=Tech.all(shadows.tech),
        shadow=True,
        weapons=(Mount(type="AA", arcs="FPSA"),) * size,
        bays=size,
        pdaf=size,
        firecons=shadows.firecons,
        house=("rows", "armour"),
        core=("thresholds",),
    )


def generated_sheets() -> list[Sheet]:
    """The built-in types that follow from a formula rather than a list."""
    return [shadow_sheet(size) for size in range(1, FLEET.shadows.classes + 1)]
