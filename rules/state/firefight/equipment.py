"""Personal weapons, and grenades: those that are carried or have landed, and their gas."""

import re
from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.basics.geometry import Cell
from rules.basics.model import Amount, Frozen, Model, Modifier, Name, load
from rules.basics.names import fold, matches
from rules.basics.refusal import listing
from rules.state.unit import Id, Sheet

MOST_GRENADES = 20
MOST_CLOUDS = 40
MOST_CARRIED = 40
GrenadeKind = Literal[
    "concussion", "fragmentation", "incendiary", "stun gas", "flash-bang", "tear gas", "dummy"
]
Stance = Literal["undecided", "dodge", "stay", "caught"]
"""`caught` is a dodge that the GM has ruled falls short."""
Metres = Annotated[float, Field(ge=0, le=100_000)]
Rounds = Annotated[int, Field(ge=1, le=5)]


class Firearm(Sheet):
    kind: Literal["firearm"] = "firearm"
    ppg: bool = True
    """If false, it is a slug thrower."""
    size: Literal["pistol", "longarm", "heavy"] = "pistol"
    maker: Name = "Human"
    """The race of manufacture."""
    to_hit: Modifier = 0
    damage: Annotated[int, Field(ge=1, le=99)]
    rate: Annotated[int, Field(ge=1, le=30)] = 1
    ammunition: Annotated[int, Field(ge=1, le=9999)] | None = None
    """The shots in a cap or a magazine. If unset, they are not counted."""
    credits: Amount | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases


class _Armoury(Frozen):
    types: tuple[Firearm, ...]


@cache
def _armoury() -> tuple[Firearm, ...]:
    return load(_Armoury, "firefight", "types/firearms.toml").types


def issued(weapon: object) -> object:
    """A type may name a built-in weapon instead of spelling one out."""
    if not isinstance(weapon, str):
        return weapon
    found = matches(weapon, _armoury(), lambda firearm: firearm.names)
    if len(found) != 1:
        known = listing(firearm.name for firearm in _armoury())
        raise ValueError(f"name {known}, or give the weapon's figures as a table")
    return found[0]


def read_pouch(typed: object) -> object:
    """People write `2 stun gas, dummy`, `none` or `unlimited`."""
    entries = typed.split(",") if isinstance(typed, str) else typed
    if not isinstance(entries, list | tuple) or not all(isinstance(e, str) for e in entries):
        return typed
    if (word := fold(" ".join(entries))) in ("unlimited", "none", ""):
        return word if word == "unlimited" else ()
    return [kind for entry in entries for kind in _counted(entry.strip())]


def _counted(entry: str) -> list[str]:
    number, _, name = entry.partition(" ")
    many, name = (int(number), name) if re.fullmatch("[0-9]{1,3}", number) else (1, entry)
    kinds = get_args(GrenadeKind)
    found = matches(name, kinds, lambda kind: [kind])
    if len(found) != 1:
        raise ValueError(f"write them like “2 stun gas, 1 dummy”, from {listing(kinds)}")
    return found * many


Pouch = Annotated[tuple[GrenadeKind, ...], Field(max_length=MOST_CARRIED)]


class Payload(Frozen):
    """All that tells one grenade from another."""

    kind: GrenadeKind
    rounds: Rounds | None = None
    """How long its gas lasts, if the GM chose."""
    enclosed: bool = False
    weather: bool = False
    """Whether rain or wind makes its gas useless."""
    race: Name | None = None
    """The race that its stun gas is made for."""
    exclusive: bool = False
    """Whether that gas does nothing to other races."""


class Grenade(Model):
    """One that has landed and has not yet gone off."""

    id: Id
    thrower: Id | None = None
    near: Annotated[dict[Id, Stance], Field(max_length=250)] = Field(default_factory=dict)
    distances: Annotated[dict[Id, Metres], Field(max_length=250)] = Field(default_factory=dict)
    """Those that were typed. Anyone else who is near it is within its radius."""
    at: Cell | None = None
    """Where it lies on a deck plan."""
    dives: Annotated[dict[Id, Cell], Field(max_length=250)] = Field(default_factory=dict)
    """Where those who dodge it there have chosen to go."""
    payload: Payload | None = None
    """Unset in a player's view. One that is imported that way is a dummy."""


class Cloud(Model):
    payload: Payload
    rounds: Rounds
    """Those that it has left, counting this one."""
    inside: Annotated[list[Id], Field(max_length=250)] = Field(default_factory=list)
    hidden: bool = False
    thrower: Id | None = None
    at: Cell | None = None
    """Where it hangs on a deck plan."""
