"""A ship, for fighter fights and fleet battles alike."""

import math
from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.basics.model import Amount, Few, Frozen, Score
from rules.state.hull import Hull, HullSheet, Row, System
from rules.state.missiles import Launcher

Level = Annotated[int, Field(ge=0, le=5)]

SHOTS_PER_WEAPON = 4
"""What one anti-fighter weapon fires in a turn at single fighters."""


class Tech(Frozen):
    weapons: Level = 0
    defence: Level = 0
    drive: Level = 0


class Mount(Frozen):
    """One weapon, or a turret of several."""

    type: str
    guns: Annotated[int, Field(ge=1, le=4)] = 1
    arcs: Annotated[str, Field(pattern="^[FPSA]{1,4}$")] = "F"


class ShipSheet(HullSheet):
    kind: Literal["ship"] = "ship"
    armour: Annotated[tuple[Row, ...], Field(max_length=8)] = ()
    thrust: Few = 0
    """After armour and tech."""
    helm: Literal["vector", "full-thrust"] = "vector"
    """Which game's movement it uses on the map."""
    tech: Tech = Tech()
    weapons: Annotated[tuple[Mount, ...], Field(max_length=40)] = ()
    launchers: Annotated[tuple[Launcher, ...], Field(max_length=12)] = ()
    bays: Few = 0
    pdaf: Few = 0
    adaf: Few = 0
    firecons: Few = 1
    jump: Annotated[int, Field(ge=0, le=6)] = 0

    @property
    def armour_rows(self) -> tuple[int, ...]:
        return self.armour

    @property
    def mounts(self) -> dict[str, Mount]:
        """Weapons by their system names: `A 1`, `A 2`, `B 1`."""
        seen: Counter[str] = Counter()
        named = {}
        for mount in self.weapons:
            seen[mount.type] += 1
            named[f"{mount.type} {seen[mount.type]}"] = mount
        return named

    @property
    def tubes(self) -> dict[str, Launcher]:
        """Missile launchers by their system names."""
        return {f"launcher {n}": launcher for n, launcher in enumerate(self.launchers, 1)}

    @property
    def systems(self) -> tuple[System, ...]:
        fitted = (
            *map(System, self.mounts),
            *map(System, self.tubes),
            System("fighter bay", self.bays),
            System("PDAF", self.pdaf),
            System("ADAF", self.adaf),
            System("firecon", self.firecons),
            System("drive", self.thrust > 0, lives=2),
            System("jump drive", self.jump > 0, lives=math.ceil(self.jump / 2)),
        )
        return tuple(system for system in fitted if system.fitted)


class Ship(Hull):
    noun: ClassVar[str] = "ship"

    kind: Literal["ship"] = "ship"
    sheet: ShipSheet
    launched: dict[str, Amount] = Field(default_factory=dict)
    """The salvos that have left each launcher."""
    held: Score = 0
    """The turns, this one included, for which a telepath holds it."""

    @property
    def unable(self) -> str | None:
        return self.out or ("held by a telepath" if self.held else None)

    @property
    def threshold_modifier(self) -> int:
        return -(self.sheet.tech.defence // 2)

    @property
    def thrust(self) -> int:
        """A drive's first failure halves it, and the second ends it [core]."""
        failures = self.failures.get("drive", 0)
        return 0 if failures > 1 else self.sheet.thrust // (1 + failures)

    @property
    def turning(self) -> int:
        """The thrust that may turn it under Full Thrust: half [core], and one per drive level."""
        return min(self.thrust, math.ceil(self.thrust / 2) + self.sheet.tech.drive)

    @property
    def anti_fighter_shots(self) -> int:
        """The shots left this turn. A weapon that has fired whole, at a group, has none."""
        idle = sum(self.working(name) - self.used.get(name, 0) for name in ("PDAF", "ADAF"))
        return max(0, SHOTS_PER_WEAPON * idle - self.used.get("anti-fighter shot", 0))
