"""A burst: its arithmetic, its best length, its rolls and its toll on the weapon."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

from rules.basics.geometry import Cell
from rules.basics.house import House
from rules.basics.task_checks import TaskRoll, roll_task
from rules.engine.chances import every_roll
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.scene import Scene
from rules.games.firefight.actions import spend
from rules.games.firefight.ground import cell_of, cover_against, difficulty_of, note_fire
from rules.games.firefight.hits import blow_up, different_faces, locate
from rules.games.firefight.numbers import DECKS, FIRE
from rules.games.firefight.wounds import (
    Body,
    Roll,
    RollsHits,
    body_of,
    inflict,
    suffer,
    table_of,
    toll,
)
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Firearm
from rules.state.firefight.wounds import Hit
from rules.state.unit import FIRED

Mode = Literal["aimed", "saturation"]
MOST_SHOTS = 30
_BEYOND_THE_RATE = 3
"""The most shots past a weapon's rate that are worth weighing."""
# What the autopilot weighs beside the chance to drop someone, for which a certainty counts 1.
_WOUNDING = 0.05
"""The gain for each point of impairment."""
_SHOT = 0.002
"""The cost of each shot."""
_DRAIN = 0.03
"""The share that is lost for each point of damage that the PPG's next shot will lack."""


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


def hits_of(task: TaskRoll, shots: int) -> int:
    """A critical success with several shots is a second hit, and there is never a third."""
    if not task.success:
        return 0
    return 2 if task.degree == "critical" and shots > 1 else 1


class AimedRoll(NamedTuple):
    """One roll, and the damage of each shot that it stands for."""

    score: int
    difficulty: int
    damages: tuple[int, ...]
    mode: Mode
    house: House
    converter: bool = False


@lru_cache(maxsize=4096)
def impacts(aim: AimedRoll) -> Roll:
    """What a roll can land. Any of its shots may hit, and one with no shots can only explode."""
    shots, ways = len(aim.damages), Counter[RollsHits]()
    picks = [Counter(permutations(aim.damages, min(hits, shots))) for hits in range(3)]
    for task in every_roll(aim.score, aim.difficulty, aim.house):
        pick = picks[hits_of(task, shots)]
        critical = aim.mode == "aimed" and task.success and task.degree == "critical"
        for landed, times in pick.items():
            impact = RollsHits(landed, critical, last=aim.converter and task.setback)
            ways[impact] += times * picks[-1].total() // pick.total()
    return tuple(ways.items())


class Shooter(NamedTuple):
    gun: Firearm
    score: int
    drain: int | None
    most: int


class FireChoice(NamedTuple):
    target: Character
    mode: Mode
    shots: int
    worth: float
    """The autopilot's score: `drop`, adjusted for wounds, ammunition and drain."""
    drop: float
    """The chance that it drops the target."""


def choices(
    scene: Scene, who: Character, targets: Iterable[Character], cell: Cell | None = None
) -> Iterator[FireChoice]:
    """At each target, the best number of aimed shots and the best burst.

    They are fired from that place on the deck plan, or else from where the shooter stands.
    """
    if (gun := who.sheet.weapon) is None:
        return
    encounter = scene.encounter
    cell = cell or cell_of(encounter, who)
    longest = DECKS.beyond_rate if cell else _BEYOND_THE_RATE
    shooter = Shooter(
        gun,
        who.sheet.ability + gun.to_hit - who.impairment,
        who.drain if scene.house.ppg_carry_over == "on" else None,
        min(gun.rate + longest, MOST_SHOTS if who.shots_left is None else who.shots_left),
    )
    table = table_of(scene)
    for target in targets:
        body = body_of(scene, target, table)
        cover = cover_against(encounter, target, cell)
        difficulty = difficulty_of(gun, cover, cell, cell_of(encounter, target))
        for mode, shots, (worth, drop) in _best(shooter, body, difficulty):
            if mode == "saturation" or not (who.blinded or cover == "full"):
                yield FireChoice(target, mode, shots, worth, drop)


Worth = tuple[float, float]
"""A `FireChoice`'s worth and drop."""


@lru_cache(maxsize=4096)
def _best(shooter: Shooter, body: Body, difficulty: int) -> list[tuple[Mode, int, Worth]]:
    """The best number of shots in each mode."""
    best: list[tuple[Mode, int, Worth]] = []
    most = min(shooter.most, MOST_SHOTS)
    counts = [n for n in range(1, most + 1) if shot_damages(shooter.gun, n, shooter.drain)[-1] > 0]
    ways: dict[Mode, list[int]] = {"aimed": counts[:4], "saturation": counts[1:] or counts}
    for mode, numbers in ways.items():
        if worths := {n: _worth(shooter, body, difficulty, mode, n) for n in numbers}:
            best.append((mode, max(worths, key=worths.__getitem__), max(worths.values())))
    return best


def _worth(shooter: Shooter, body: Body, difficulty: int, mode: Mode, shots: int) -> Worth:
    gun, rolls = shooter.gun, shots if mode == "aimed" else 1
    score = shooter.score + bracketing_bonus(shots // rolls) + spreading_penalty(gun, rolls)
    damages = tuple(shot_damages(gun, shots, shooter.drain))
    aims = (AimedRoll(score, difficulty, damages[n::rolls], mode, body.house) for n in range(rolls))
    drop, impairment = toll(body, tuple(map(impacts, aims)))
    drained = 0 if shooter.drain is None else gun.damage - damages[-1]
    worth = float(drop + _WOUNDING * impairment) * (1 - _DRAIN * drained) - _SHOT * shots
    return worth, float(drop)


@dataclass(frozen=True)
class Burst:
    shooter: Character
    weapon: Firearm
    carried: bool
    """Whether it is the shooter's own weapon, whose cap and converter are tracked."""
    mode: Mode
    targets: tuple[Character | None, ...]
    """One for each roll."""
    ability: int
    modifiers: dict[str, int]
    difficulties: tuple[int, ...]
    """One for each roll."""
    hindrances: tuple[str, ...]
    """What changed any difficulty: `cover`, `range` or `eased by a crossfire`."""
    damages: tuple[int, ...]
    """One for each shot."""
    converter: bool
    bodies: tuple[Body | None, ...]
    """One for each roll: its target's."""
    house: House

    @property
    def score(self) -> int:
        return self.ability + sum(self.modifiers.values())

    @property
    def victims(self) -> list[Character]:
        """Each target once."""
        return [*{target.id: target for target in self.targets if target}.values()]

    @property
    def aims(self) -> list[AimedRoll]:
        """Its rolls, with the shots shared among them in turn."""
        rolls, rest = len(self.targets), (self.mode, self.house, self.converter)
        return [
            AimedRoll(self.score, difficulty, self.damages[place::rolls], *rest)
            for place, difficulty in enumerate(self.difficulties)
        ]

    def explodes(self, task: TaskRoll) -> bool:
        return self.converter and task.setback


@dataclass(frozen=True)
class RolledShot:
    target: Character | None
    task: TaskRoll
    hits: tuple[Hit, ...]


class BurstFired(Reading):
    routine = True
    burst: Burst
    shots: tuple[RolledShot, ...]
    left: int | None
    alone: bool
    recorded: bool
    """Whether its hits are left for the GM to look up."""

    @property
    def attacks(self) -> Sequence[Attacked]:
        shooter = self.burst.shooter
        return [each for s in self.shots for each in attacked(shooter, s.target, bool(s.hits))]


class Recovered(Event):
    character: Character
    drain: int


def resolve_bursts(scene: Scene, bursts: Sequence[Burst]) -> list[Event]:
    """Every attack die comes first. Then each burst has its locations, and its stun checks."""
    rolls = [_roll(scene, burst) for burst in bursts]
    for burst in bursts:
        spend(scene, burst.shooter, FIRED)
        for target in filter(None, burst.targets):
            note_fire(scene, burst.shooter, target)
    events: list[Event] = []
    alone = len(bursts) == 1
    recorded = scene.house.wounds == "record"
    for burst, tasks in zip(bursts, rolls, strict=True):
        shots = tuple(_land(scene, burst, place, task) for place, task in enumerate(tasks))
        left = _use_up(scene, burst)
        exploded = burst.explodes(tasks[-1])
        events.append(BurstFired(burst, shots, None if exploded else left, alone, recorded))
        events += suffer(scene, filter(None, burst.targets))
        if exploded:
            events += blow_up(scene, burst.shooter, burst.weapon)
    return events


def _roll(scene: Scene, burst: Burst) -> list[TaskRoll]:
    """The shot that blows a weapon up still counts, and those after it are not fired [house]."""
    tasks: list[TaskRoll] = []
    while len(tasks) < len(burst.targets) and not any(map(burst.explodes, tasks)):
        difficulty = burst.difficulties[len(tasks)]
        tasks.append(roll_task(scene.dice, burst.score, difficulty, scene.house))
    return tasks


def _use_up(scene: Scene, burst: Burst) -> int | None:
    """Use up the ammunition and the charge, and say how many shots are left."""
    shooter, gun, fired = burst.shooter, burst.weapon, len(burst.damages)
    if not burst.carried:
        return gun.ammunition and max(0, gun.ammunition - fired)
    shooter.spent = min(gun.ammunition or 0, shooter.spent + fired)
    shooter.drain = gun.damage - burst.damages[-1] if scene.house.ppg_carry_over == "on" else 0
    return shooter.shots_left


def _land(scene: Scene, burst: Burst, place: int, task: TaskRoll) -> RolledShot:
    """Where the shots of saturation fire differ, a die picks each one that hits."""
    damages = burst.aims[place].damages
    hits, alike = hits_of(task, len(damages)), len(set(damages)) == 1
    picked = [0] * hits if alike else different_faces(scene.dice, hits, len(damages))
    target, landed = burst.targets[place], locate(scene.dice, [damages[n] for n in picked])
    if target:
        critical = burst.mode == "aimed" and task.degree == "critical"
        for hit in landed:
            inflict(scene, target, hit, burst.shooter, critical=critical)
    return RolledShot(target, task, tuple(landed))


def recover(scene: Scene) -> Sequence[Event]:
    drained = [character for character in scene.encounter.all(Character) if character.drain]
    for character in drained:
        character.drain = max(0, character.drain - FIRE.recovery)
    return [Recovered(character, character.drain) for character in drained]
