"""The supplement's tables of range, pilots and Tactics."""

from functools import cache, lru_cache

from rules.basics.geometry import nearest_whole
from rules.basics.model import Frozen, load
from rules.state.fighter import Fighter


class PilotEffects(Frozen):
    range: int = 0
    move: int = 0
    own: int = 0
    """Added to the pilot's own dice."""
    enemy: int = 0
    """Added to dice rolled at the pilot."""


class _AntiFighter(Frozen):
    penalty: int
    jammed_penalty: int
    flat_reach: int


class _Numbers(Frozen):
    ranges: dict[int, int]
    assumed_range: int
    tactics: dict[int, int]
    leader_loss: tuple[int, int]
    leader_fade: int
    screen_range: int
    tail_range: int
    anti_fighter: _AntiFighter
    pilots: dict[int, PilotEffects]


FIGHTERS = load(_Numbers, "fighters", "numbers.toml")
REACH = max(FIGHTERS.ranges)


@cache
def pilot_effects(score: int) -> PilotEffects:
    return FIGHTERS.pilots[max(least for least in FIGHTERS.pilots if least <= score)]


def tactics_bonus(score: int) -> int:
    return FIGHTERS.tactics[max(least for least in FIGHTERS.tactics if least <= score)]


@lru_cache
def range_modifier(length: float) -> int:
    """Beyond the last band, which only a GM can force, it is that band's."""
    whole = nearest_whole(length)
    for longest, modifier in FIGHTERS.ranges.items():
        if whole <= longest:
            return modifier
    return FIGHTERS.ranges[REACH]


def impulse_move(fighter: Fighter) -> int:
    """MU an impulse. With no engine it cannot manoeuvre, whoever flies it."""
    return fighter.engines and max(0, fighter.engines + pilot_effects(fighter.sheet.pilot).move)


def thrust(fighter: Fighter) -> int:
    return 2 * impulse_move(fighter)
