"""The chances of a burst, and of what a grenade does to someone."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from icepool import Die

from rules.engine.chances import Chances, chance, chance_to_pass
from rules.engine.scene import Scene
from rules.games.firefight.bursts import Burst, impacts
from rules.games.firefight.gas import RESISTING, chance_to_endure, check_forced_on, immunity
from rules.games.firefight.grenade_blasts import damage_of, harmless
from rules.games.firefight.numbers import BLASTS, GRENADES
from rules.games.firefight.wounds import Roll, RollsHits, body_of, drop_chances, roll_of, toll
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Payload


def burst_odds(burst: Burst) -> list[Chances]:
    victims: Sequence[Character | None] = burst.victims or [None]
    events = []
    for victim in victims:
        rolls = _rolls_at(burst, victim)
        hits, damage = _total(rolls, len), _total(rolls, sum)
        chances = {"to hit": chance(hits >= 1)}
        if hits.max_outcome() > 1:
            chances["to hit more than once"] = chance(hits >= 2)
        if victim:
            chances |= drop_chances(victim, chance_to_drop(burst, victim))
        if burst.converter and victim is victims[0]:
            safe = chance(Die([not each.last for each, _ in rolls[0]], [n for _, n in rolls[0]]))
            chances["that the weapon explodes"] = 1 - safe ** len(rolls)
        events.append(Chances(f"{burst.mode} fire", (burst.shooter,), victim, chances, damage))
    return events


def _rolls_at(burst: Burst, victim: Character | None) -> tuple[Roll, ...]:
    """The burst as one victim sees it. Rolls at others land nothing, but may explode the weapon."""
    return tuple(
        impacts(aim if target is victim else aim._replace(damages=()))
        for aim, target in zip(burst.aims, burst.targets, strict=True)
    )


def chance_to_hit(burst: Burst, victim: Character | None = None) -> Fraction:
    """The chance of hitting that victim, or with none anyone, if the weapon does not explode."""
    passes = (
        chance_to_pass(burst.score, difficulty, burst.house)
        for target, difficulty in zip(burst.targets, burst.difficulties, strict=True)
        if victim is None or target is victim
    )
    return 1 - math.prod((1 - each for each in passes), start=Fraction(1))


def chance_to_drop(burst: Burst, victim: Character) -> Fraction:
    body = burst.bodies[[target is victim for target in burst.targets].index(True)]
    assert body is not None
    return toll(body, _rolls_at(burst, victim)).drop


def _total(rolls: Sequence[Roll], worth: Callable[[tuple[int, ...]], int]) -> Die[int]:
    """The worth of all the damages that land. It works backward, as an explosion ends the burst."""
    rest: Die[int] = Die([0])
    for roll in reversed(rolls):
        then = [worth(each.damages) + (0 if each.last else rest) for each, _ in roll]
        rest = Die(then, times=[ways for _, ways in roll])
    return rest


def grenade_effects(
    scene: Scene, payload: Payload, who: Character, *, now: bool
) -> dict[str, Fraction]:
    """A throw's modifier reaches only the checks that are rolled with it."""
    if harmless(payload) or immunity(who, payload):
        return {}
    chances = {}
    is_gas = GRENADES[payload.kind].gas
    if damage := damage_of(payload):
        chances[f"to take {damage} damage"] = Fraction(1)
        if not is_gas:
            chances |= drop_chances(who, chance_to_fell(scene, payload, who))
    if check := check_forced_on(who, payload):
        first = chance_to_endure(scene, check, modified=now)
        chances[RESISTING[check.failure]] = first
        if is_gas:
            later = chance_to_endure(scene, check, modified=False)
            spans = [payload.rounds] if payload.rounds else range(1, BLASTS.longest_gas + 1)
            lasts = sum(first * later ** (rounds - 1) for rounds in spans)
            chances["to outlast the gas"] = Fraction(lasts, len(spans))
    return chances


def chance_to_fell(scene: Scene, payload: Payload, who: Character) -> Fraction:
    """The chance that a grenade, as it goes off, leaves someone it catches down or unconscious."""
    kind = GRENADES[payload.kind]
    if kind.damage and not kind.gas:
        return toll(body_of(scene, who), (roll_of([RollsHits((damage_of(payload),))]),)).drop
    check = None if harmless(payload) else check_forced_on(who, payload)
    if check and check.failure == "unconscious":
        return 1 - chance_to_endure(scene, check, modified=False)
    return Fraction(0)
