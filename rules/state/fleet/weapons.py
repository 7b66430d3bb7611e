"""A ship's batteries, railguns and energy mine launchers, and what each tech level is worth."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.basics.model import Few, Frozen, Score, load, shaped
from rules.basics.names import fold
from rules.basics.refusal import listing
from rules.state.unit import Sheet

ARCS = {"F": "fore", "P": "port", "S": "starboard", "A": "aft"}
# It becomes part of a system's name, which is shown as it stands.
WeaponName = Annotated[
    str,
    Field(max_length=32),
    shaped(r"[^\W_](?:[^\W_]|[ '-])*", "letters, figures, spaces, ' and -"),
]
AGES = ("Stellar", "Galactic", "Gravitic", "Organic", "Ultratech", "Ascendant")
Level = Annotated[int, Field(ge=0, le=len(AGES) - 1)]


class Weapon(Frozen):
    fires: Literal["beam", "railgun", "energy mine"] = "beam"
    bands: Annotated[
        tuple[Annotated[int, Field(ge=1, le=10)], ...], Field(min_length=1, max_length=8)
    ]
    """For each range band, the dice that it rolls, or the face that a railgun needs."""
    band: Annotated[int, Field(ge=1, le=200)]
    """The inches in each band."""
    damage: Few = 1
    """What a railgun's hit does, before any doubling."""

    @property
    def reach(self) -> int:
        return self.band * len(self.bands)

    def at(self, range: float) -> int:
        """Its figure at a range. Past its reach, which only a GM can force, it is the last."""
        return self.bands[max(1, math.ceil(min(range, self.reach) / self.band)) - 1]


class WeaponSheet(Sheet, Weapon):
    kind: Literal["ship-weapon"] = "ship-weapon"
    name: WeaponName
    mass: Score
    points: Score
    per_arc: Score = 0
    """The further points for each arc that it covers."""
    most_arcs: Annotated[int, Field(ge=1, le=4)] = 4
    turret: Annotated[int, Field(ge=1, le=4)] = 1
    """How many of it one mount can hold."""

    @property
    def figures(self) -> Weapon:
        return Weapon(fires=self.fires, bands=self.bands, band=self.band, damage=self.damage)


class _Armoury(Frozen):
    types: tuple[WeaponSheet, ...]


WEAPONS = load(_Armoury, "fleet", "types/fleet-weapons.toml").types
_BUILT_IN = {fold(name): sheet for sheet in WEAPONS for name in (sheet.name, *sheet.aliases)}


class Mount(Frozen):
    """One weapon, or a turret of several."""

    type: WeaponName
    guns: Annotated[int, Field(ge=1, le=4)] = 1
    arcs: Annotated[str, shaped("[FPSA]{1,4}", "the letters F, P, S and A")] = "F"
    figures: Weapon | None = None
    """A homebrew weapon's own. Without them, `type` names a built-in one."""

    @model_validator(mode="after")
    def _is_a_known_weapon(self) -> Self:
        if self.type == "launcher":
            raise ValueError("the name launcher is kept for missiles")
        if self.figures is None and fold(self.type) not in _BUILT_IN:
            known = listing(sheet.name for sheet in WEAPONS)
            raise ValueError(f"a weapon without figures of its own must be {known}")
        return self

    @classmethod
    def of(cls, sheet: WeaponSheet, guns: int, arcs: str) -> Self:
        figures = None if sheet in WEAPONS else sheet.figures
        return cls(type=sheet.name, guns=guns, arcs=arcs, figures=figures)

    @property
    def built_in(self) -> WeaponSheet | None:
        return None if self.figures else _BUILT_IN[fold(self.type)]

    @property
    def weapon(self) -> Weapon:
        return self.figures or _BUILT_IN[fold(self.type)]

    @property
    def names(self) -> tuple[str, ...]:
        """What its kind of weapon is called, in full first: `A battery`, `A`."""
        if self.figures:
            return (self.type,)
        sheet = _BUILT_IN[fold(self.type)]
        return sheet.name, *sheet.aliases


# Tech levels, and what each is worth. Every bonus is rounded down.


class Tech(Frozen):
    """The weapons level is also the damage added, and the defence level the damage taken off."""

    weapons: Level = 0
    defence: Level = 0
    drive: Level = 0

    @classmethod
    def all(cls, level: int) -> Self:
        return cls(weapons=level, defence=level, drive=level)

    @property
    def highest(self) -> int:
        """The level that sets space and price [house]."""
        return max(self.weapons, self.defence, self.drive)

    @property
    def dice(self) -> int:
        """Added to each of its weapons."""
        return self.weapons // 2

    @property
    def range(self) -> int:
        """The inches by which a range counts as less."""
        return 2 * self.weapons

    @property
    def evasion(self) -> int:
        """Taken from each enemy weapon's dice, and from each of its own threshold dice."""
        return self.defence // 2

    @property
    def thrust(self) -> int:
        return self.drive // 2

    @property
    def space_percent(self) -> int:
        return 100 + 10 * self.highest

    @property
    def price_percent(self) -> int:
        return 100 + 50 * self.highest
