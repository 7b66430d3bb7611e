"""A ship, for fighter fights and fleet battles alike."""

import math
from collections.abc import Set
from itertools import starmap
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.basics.helms import FullThrustHelm, Helm
from rules.basics.model import Amount, Few, Score
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.weapons import Mount, Tech
from rules.state.hull import Hull, HullSheet, Row, System
from rules.state.missiles import Launcher
from rules.state.unit import Id, Unit

SHOTS_PER_WEAPON = 4
"""What one anti-fighter weapon fires in a turn at single fighters."""

MOST_MOUNTS = 40
IN_HYPERSPACE = "in hyperspace"

MOST_TELEPATHS = 12
Rating = Annotated[int, Field(ge=2, le=12)]


class ShipSheet(HullSheet):
    kind: Literal["ship"] = "ship"
    mass: Amount = 0
    points: Amount = 0
    armour: Annotated[tuple[Row, ...], Field(max_length=8)] = ()
    thrust: Few = 0
    """After armour, and before tech."""
    helm: Literal["vector", "full-thrust"] = "vector"
    """Which game's movement it uses on the map."""
    tech: Tech = Tech()
    shadow: bool = False
    """Whether it has a Shadow's powers, and a Shadow's weakness to telepaths."""
    weapons: Annotated[tuple[Mount, ...], Field(max_length=MOST_MOUNTS)] = ()
    launchers: Annotated[tuple[Launcher, ...], Field(max_length=12)] = ()
    bays: Few = 0
    pdaf: Few = 0
    adaf: Few = 0
    firecons: Few = 1
    jump: Annotated[int, Field(ge=0, le=6)] = 0
    telepaths: Annotated[tuple[Rating, ...], Field(max_length=MOST_TELEPATHS)] = ()

    @property
    def armour_rows(self) -> tuple[int, ...]:
        return self.armour

    @property
    def full_thrust(self) -> int:
        """With what tech builds into its drive. A Shadow's figure is final [house]."""
        return self.thrust + (self.tech.thrust if self.thrust and not self.shadow else 0)

    @property
    def launch_rate(self) -> int:
        """The groups that it can launch in a turn. A Shadow has one bay for each class."""
        return math.ceil(self.bays / 2) if self.shadow else self.bays

    @property
    def mounts(self) -> dict[str, Mount]:
        """Weapons by their system names: `A battery 1`, `A battery 2`, `megabattery 1`."""
        seen: dict[str, int] = {}
        named = {}
        for mount in self.weapons:
            kind = mount.names[0]
            seen[kind] = seen.get(kind, 0) + 1
            named[f"{kind} {seen[kind]}"] = mount
        return named

    @property
    def tubes(self) -> dict[str, Launcher]:
        """Missile launchers by their system names."""
        return {f"launcher {n}": launcher for n, launcher in enumerate(self.launchers, 1)}

    @property
    def fittings(self) -> dict[str, int]:
        """How many it has of each system that comes in numbers."""
        return {
            "fighter bay": self.bays,
            "PDAF": self.pdaf,
            "ADAF": self.adaf,
            "firecon": self.firecons,
        }

    @property
    def systems(self) -> tuple[System, ...]:
        fitted = (
            *map(System, self.mounts),
            *map(System, self.tubes),
            *starmap(System, self.fittings.items()),
            System("drive", self.thrust > 0, lives=2),
            System("jump drive", self.jump > 0, math.ceil(self.jump / FLEET.jump.rating_lost)),
        )
        return tuple(system for system in fitted if system.fitted)


class Ship(Hull):
    noun: ClassVar[str] = "ship"
    bookkeeping: ClassVar[frozenset[str]] = Hull.bookkeeping | {"engaged", "landed"}

    kind: Literal["ship"] = "ship"
    sheet: ShipSheet
    launched: dict[str, Amount] = Field(default_factory=dict)
    """The salvos that have left each launcher."""
    sorties: Score = 0
    """The fighter groups that have left its bays."""
    landed: list[Id] = Field(default_factory=list)
    """Those that have come back, and are among the groups aboard."""
    held: Score = 0
    """The turns, this one included, for which a telepath holds it."""
    charged: bool = True
    """Whether its jump drive is ready."""
    hyperspace: bool = False
    engaged: list[Id] = Field(default_factory=list)
    """The targets that its firecons have taken this turn."""

    @property
    def out(self) -> str | None:
        return super().out or (IN_HYPERSPACE if self.hyperspace else None)

    @property
    def lost(self) -> bool:
        return not self.boxes_left or self.fate == "captured"

    @property
    def working_mounts(self) -> dict[str, Mount]:
        return {name: m for name, m in self.sheet.mounts.items() if not self.failures.get(name)}

    def salvos_left(self, launcher: str) -> int:
        return max(0, self.sheet.tubes[launcher].figures.salvos - self.launched.get(launcher, 0))

    @property
    def armed_against_ships(self) -> bool:
        guns = any(name not in self.failures for name in self.sheet.mounts)
        tubes = [name for name in self.sheet.tubes if name not in self.failures]
        return guns or any(map(self.salvos_left, tubes)) or self.groups_aboard > len(self.landed)

    @property
    def disarmed(self) -> bool:
        weapons = [*self.sheet.mounts, *self.sheet.tubes]
        return bool(weapons) and not any(map(self.working, weapons))

    def can_harm(self, other: Unit, /) -> bool:
        if other.kind in ("fighter", "group") and (self.working("PDAF") or self.working("ADAF")):
            return True
        return other.kind != "fighter" and self.armed_against_ships

    @property
    def unable(self) -> str | None:
        return self.out or ("held by a telepath" if self.held else None)

    @property
    def threshold_modifier(self) -> int:
        return -self.sheet.tech.evasion

    @property
    def thrust(self) -> int:
        """A drive's first failure halves it, and the second ends it [core]."""
        failures = self.failures.get("drive", 0)
        return 0 if failures > 1 else self.sheet.full_thrust // (1 + failures)

    @property
    def turning(self) -> int:
        """The thrust that may turn it under Full Thrust: half [core], and one per drive level."""
        if self.sheet.shadow:
            return self.thrust
        return min(self.thrust, math.ceil(self.thrust / 2) + self.sheet.tech.drive)

    @property
    def jump_rating(self) -> int:
        """Each failed threshold check lowers it, and at 0 the drive is dead."""
        return max(0, self.sheet.jump - FLEET.jump.rating_lost * self.failures.get("jump drive", 0))

    @property
    def groups_aboard(self) -> int:
        """A lost bay takes a waiting group with it [house]."""
        return max(0, self.working("fighter bay") - self.sorties)

    @property
    def anti_fighter_shots(self) -> int:
        """The shots left this turn. A weapon that has fired whole, at a group, has none."""
        idle = sum(self.working(name) - self.used.get(name, 0) for name in ("PDAF", "ADAF"))
        return max(0, SHOTS_PER_WEAPON * idle - self.used.get("anti-fighter shot", 0))

    def working(self, name: str) -> int:
        """Fittings are looked up directly, since every shot asks and listing systems is slow."""
        fitted = self.sheet.fittings.get(name)
        return super().working(name) if fitted is None else self.left(System(name, fitted))

    def forget(self, gone: Set[int]) -> None:
        super().forget(gone)
        self.engaged = [id for id in self.engaged if id not in gone]
        self.landed = [id for id in self.landed if id not in gone]

    def carry_over(self) -> None:
        super().carry_over()
        self.held, self.charged, self.hyperspace, self.engaged = 0, True, False, []
        self.landed = []

    def helm(self, _by_vectors: bool, /) -> Helm:
        if self.sheet.helm == "vector":
            return Helm(self.thrust, "thrust", "FBPSLR", 1, momentum=True)
        speed = self.position.speed if self.position else 0
        return FullThrustHelm(self.thrust, "thrust", "FBPS", 1, turning=self.turning, speed=speed)
