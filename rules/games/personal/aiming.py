"""The arithmetic of a burst, and how many shots make the most of one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

from rules.basics.house import House
from rules.basics.tasks import Task
from rules.engine.chances import tasks
from rules.engine.scene import Scene
from rules.games.personal.numbers import COVER, FIRE
from rules.games.personal.severity import Body, Impact, Roll, body_of, table_of, toll
from rules.state.firearms import Firearm
from rules.state.personal import Character

Mode = Literal["aimed", "saturation"]
MOST_SHOTS = 30
_BEYOND_THE_RATE = 3
"""The most shots past a weapon's rate that are worth weighing."""
_WOUNDING, _SHOT, _DRAIN = 0.05, 0.002, 0.03
"""Beside the chance to drop someone: a point of impairment, a shot, and damage carried over."""


def bracketing_bonus(shots: int) -> int:
    """For a roll that stands for this many shots."""
    return FIRE.saturation * (shots - 1)


def spreading_penalty(gun: Firearm, rolls: int) -> int:
    """On each roll: for aimed shots, and for the targets of one burst [house]."""
    return (FIRE.aimed_ppg if gun.ppg else FIRE.aimed_slug) * (rolls - 1)


def shot_damages(gun: Firearm, shots: int, drain: int | None) -> list[int]:
    """Each shot's damage. `drain` is the loss carried over, or None under the basic rule."""
    if not gun.ppg:
        return [gun.damage] * shots
    if drain is None:
        return [gun.damage - FIRE.loss * max(0, shots - gun.rate)] * shots
    return [gun.damage - drain - FIRE.loss * max(0, n - gun.rate) for n in range(1, shots + 1)]


def hits_of(task: Task, shots: int) -> int:
    """A critical success with several shots is a second hit, and there is never a third."""
    if not task.success:
        return 0
    return 2 if task.degree == "critical" and shots > 1 else 1


class Aim(NamedTuple):
    """One roll, and the damage of each shot that it stands for."""

    score: int
    difficulty: int
    damages: tuple[int, ...]
    mode: Mode
    house: House
    converter: bool = False


@lru_cache(maxsize=4096)
def impacts(aim: Aim) -> Roll:
    """Any of its shots may be the one that hits. With none, it can only blow the weapon up."""
    shots, ways = len(aim.damages), Counter[Impact]()
    picks = [Counter(permutations(aim.damages, min(hits, shots))) for hits in range(3)]
    for task in tasks(aim.score, aim.difficulty, aim.house):
        pick = picks[hits_of(task, shots)]
        critical = aim.mode == "aimed" and task.success and task.degree == "critical"
        for landed, times in pick.items():
            impact = Impact(landed, critical, last=aim.converter and task.setback)
            ways[impact] += times * picks[-1].total() // pick.total()
    return tuple(ways.items())


class Shooter(NamedTuple):
    gun: Firearm
    score: int
    drain: int | None
    most: int


class Choice(NamedTuple):
    target: Character
    mode: Mode
    shots: int
    worth: float
    """About the chance that it drops them."""


def choices(scene: Scene, who: Character, targets: Iterable[Character]) -> Iterator[Choice]:
    """At each target, the best number of aimed shots and the best burst."""
    if (gun := who.sheet.weapon) is None:
        return
    shooter = Shooter(
        gun,
        who.sheet.ability + gun.to_hit - who.impairment,
        who.drain if scene.house.ppg_carry_over == "on" else None,
        min(gun.rate + _BEYOND_THE_RATE, MOST_SHOTS if who.shots_left is None else who.shots_left),
    )
    table = table_of(scene)
    for target in targets:
        body = body_of(scene, target, table)
        for mode, shots, worth in _best(shooter, body, COVER[target.cover]):
            if mode == "saturation" or not (who.blinded or target.cover == "full"):
                yield Choice(target, mode, shots, worth)


@lru_cache(maxsize=4096)
def _best(shooter: Shooter, body: Body, difficulty: int) -> list[tuple[Mode, int, float]]:
    best, most = list[tuple[Mode, int, float]](), min(shooter.most, MOST_SHOTS)
    counts = [n for n in range(1, most + 1) if shot_damages(shooter.gun, n, shooter.drain)[-1] > 0]
    ways: dict[Mode, list[int]] = {"aimed": counts[:4], "saturation": counts[1:] or counts}
    for mode, numbers in ways.items():
        if worths := {n: _worth(shooter, body, difficulty, mode, n) for n in numbers}:
            best.append((mode, max(worths, key=worths.__getitem__), max(worths.values())))
    return best


def _worth(shooter: Shooter, body: Body, difficulty: int, mode: Mode, shots: int) -> float:
    gun, rolls = shooter.gun, shots if mode == "aimed" else 1
    score = shooter.score + bracketing_bonus(shots // rolls) + spreading_penalty(gun, rolls)
    damages = tuple(shot_damages(gun, shots, shooter.drain))
    aims = (Aim(score, difficulty, damages[n::rolls], mode, body.house) for n in range(rolls))
    drop, impairment = toll(body, tuple(map(impacts, aims)))
    drained = 0 if shooter.drain is None else gun.damage - damages[-1]
    return float(drop + _WOUNDING * impairment) * (1 - _DRAIN * drained) - _SHOT * shots
