"""The supplement's figures for rapid fire, grenades and equipment."""

from collections.abc import Iterable
from typing import Literal

from rules.basics.model import Frozen, load
from rules.basics.names import fold
from rules.state.firefight.characters import Cover
from rules.state.firefight.equipment import GrenadeKind

Failure = Literal["unconscious", "blinded"]
Span = tuple[float, float]


class GrenadeType(Frozen):
    radius: int
    damage: int = 0
    enclosed: int = 0
    """Added to its damage in a very enclosed space."""
    burns: bool = False
    failure: Failure | None = None
    """What failing its Endurance check does, if it has one."""
    gas: bool = False
    credits: int
    law: str = "military"


class Ware(Frozen):
    credits: Span = (0, 0)
    per_shot: Span = (0, 0)
    law: str = "licensed"


class _Fire(Frozen):
    untrained_blow: int
    aimed_ppg: int
    aimed_slug: int
    saturation: int
    loss: int
    recovery: int


class _Blasts(Frozen):
    check: str
    rush: str
    race_specific: int
    longest_gas: int
    flush_minutes: int
    burn: int


class _Decks(Frozen):
    reach: dict[str, int]
    """In steps, by a weapon's size."""
    beyond_reach: int
    """Added to a shot's difficulty for each step more."""
    beyond_rate: int
    """The most shots past a weapon's rate that are ever suggested."""
    run: int
    lock: str
    throws: tuple[int, ...]
    """The difficulty of each number of steps."""
    blast_cover: tuple[Cover, ...]
    wide_blast: int
    """The radius from which a dive needs a check."""
    dive: str


class _Races(Frozen):
    shielded_eyes: tuple[str, ...]
    no_oxygen: tuple[str, ...]
    major: tuple[str, ...]
    league: tuple[str, ...]


class _Prices(Frozen):
    black_market: tuple[int, int]
    wares: dict[str, Ware]
    laws: dict[str, str]


class _Numbers(Frozen):
    locations: tuple[str, ...]
    cover: dict[Cover, int]
    fire: _Fire
    blasts: _Blasts
    decks: _Decks
    races: _Races
    grenades: dict[GrenadeKind, GrenadeType]
    prices: _Prices


_NUMBERS = load(_Numbers, "firefight", "numbers.toml")
LOCATIONS, FIRE, BLASTS = _NUMBERS.locations, _NUMBERS.fire, _NUMBERS.blasts
RACES, GRENADES, PRICES = _NUMBERS.races, _NUMBERS.grenades, _NUMBERS.prices
COVER, DECKS = _NUMBERS.cover, _NUMBERS.decks


def among(race: str, races: Iterable[str]) -> bool:
    """Whether a race is one of these, typed as `Narn` or as `narns`."""
    return fold(race).removesuffix("s") in {fold(other).removesuffix("s") for other in races}
