"""The chances of a burst, and of what a grenade does to someone."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations

from icepool import Die

from rules.basics.tasks import Task
from rules.engine.chances import Chances, chance, chance_to_pass, tasks
from rules.engine.scene import Scene
from rules.games.personal.aiming import aimed_roll, saturation_roll
from rules.games.personal.blasts import damage_of, harmless
from rules.games.personal.bursts import Burst
from rules.games.personal.numbers import BLASTS, GRENADES
from rules.games.personal.severity import Impact, body_of, drop_chances, roll_of, toll
from rules.games.personal.stun import RESISTING, chance_to_endure, check_forced_on, immunity
from rules.state.grenades import Payload
from rules.state.personal import Character


def burst_odds(burst: Burst) -> list[Chances]:
    victims = list({id(victim): victim for victim in burst.targets}.values())
    rolls, events = _rolls(burst), []
    for victim in victims:
        aimed = burst.mode == "aimed"
        hits, damage = _aimed(burst, victim) if aimed else _saturation(burst, rolls[0])
        chances = {"to hit": chance(hits >= 1)}
        if hits.max_outcome() > 1:
            chances["to hit more than once"] = chance(hits >= 2)
        if victim:
            chances |= drop_chances(victim, chance_to_drop(burst, victim))
        if burst.converter and victim is victims[0]:
            safe = chance(Die([not burst.explodes(roll) for roll in rolls[0]]))
            chances["that the weapon explodes"] = 1 - safe ** len(burst.targets)
        events.append(Chances(f"{burst.mode} fire", (burst.shooter,), victim, chances, damage))
    return events


def _rolls(burst: Burst) -> list[list[Task]]:
    return [tasks(burst.score, difficulty, burst.house) for difficulty in burst.difficulties]


def chance_to_hit(burst: Burst, victim: Character | None = None) -> Fraction:
    """That victim, or else anyone at all, if the weapon holds."""
    passes = (
        chance_to_pass(burst.score, difficulty, burst.house)
        for target, difficulty in zip(burst.targets, burst.difficulties, strict=True)
        if victim is None or target is victim
    )
    return 1 - math.prod((1 - each for each in passes), start=Fraction(1))


def chance_to_drop(burst: Burst, victim: Character) -> Fraction:
    at_victim = [target is victim for target in burst.targets]
    body, score, house = burst.bodies[at_victim.index(True)], burst.score, burst.house
    assert body is not None
    if burst.mode == "saturation":
        roll = saturation_roll(score, burst.difficulties[0], burst.damages, house)
        return toll(body, (roll,)).drop
    rolls = tuple(
        aimed_roll(score, difficulty, damage if aimed else None, house, converter=burst.converter)
        for difficulty, damage, aimed in zip(
            burst.difficulties, burst.damages, at_victim, strict=True
        )
    )
    return toll(body, rolls).drop


def _saturation(burst: Burst, rolls: Sequence[Task]) -> tuple[Die[int], Die[int]]:
    hits: Die[int] = Die([burst.hits(roll) for roll in rolls])
    by_hits: list[Die[int]] = [
        Die([*map(sum, permutations(burst.damages, n))]) for n in hits.outcomes()
    ]
    return hits, Die(by_hits, times=hits.quantities())


def _aimed(burst: Burst, victim: Character | None) -> tuple[Die[int], Die[int]]:
    at_victim = [target is victim for target in burst.targets]
    damages = [damage * aimed for damage, aimed in zip(burst.damages, at_victim, strict=True)]
    return _total(burst, at_victim), _total(burst, damages)


def _total(burst: Burst, worth: Sequence[int]) -> Die[int]:
    """The sum of what each hit is worth. It works backward, as an explosion ends the burst."""
    rest: Die[int] = Die([0])
    for value, rolls in zip(reversed(worth), reversed(_rolls(burst)), strict=True):
        ways = Counter((burst.hits(roll), burst.explodes(roll)) for roll in rolls)
        then = [value * hit if last else rest + value * hit for hit, last in ways]
        rest = Die(then, times=list(ways.values()))
    return rest


def grenade_effects(
    scene: Scene, payload: Payload, who: Character, *, now: bool
) -> dict[str, Fraction]:
    """A throw's modifier reaches only the checks that are rolled with it."""
    chances = {}
    if not harmless(payload) and not immunity(who, payload):
        if damage := damage_of(payload):
            chances[f"to take {damage} damage"] = Fraction(1)
            if not GRENADES[payload.kind].gas:
                chances |= drop_chances(who, chance_to_fell(scene, payload, who))
        if ordeal := check_forced_on(who, payload):
            first = chance_to_endure(scene, ordeal, modified=now)
            chances[RESISTING[ordeal.failure]] = first
            if GRENADES[payload.kind].gas:
                later = chance_to_endure(scene, ordeal, modified=False)
                spans = [payload.rounds] if payload.rounds else range(1, BLASTS.longest_gas + 1)
                lasts = sum(first * later ** (rounds - 1) for rounds in spans)
                chances["to outlast the gas"] = Fraction(lasts, len(spans))
    return chances


def chance_to_fell(scene: Scene, payload: Payload, who: Character) -> Fraction:
    """That it leaves someone whom it catches down or unconscious, as it goes off."""
    kind = GRENADES[payload.kind]
    if kind.damage and not kind.gas:
        return toll(body_of(scene, who), (roll_of([Impact((damage_of(payload),))]),)).drop
    ordeal = None if harmless(payload) else check_forced_on(who, payload)
    if ordeal and ordeal.failure == "unconscious":
        return 1 - chance_to_endure(scene, ordeal, modified=False)
    return Fraction(0)
