"""A planned burst is rolled, lands, and takes its toll of the weapon."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics.house import House
from rules.basics.tasks import Task, roll_task
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.scene import Scene
from rules.games.personal.actions import spend
from rules.games.personal.aiming import Aim, Mode, hits_of
from rules.games.personal.hits import blow_up, different_faces, locate
from rules.games.personal.numbers import FIRE
from rules.games.personal.severity import Body
from rules.games.personal.wounds import inflict, suffer
from rules.state.firearms import Firearm
from rules.state.personal import Character
from rules.state.unit import FIRED
from rules.state.wounds import Hit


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
    damages: tuple[int, ...]
    """One for each shot."""
    converter: bool
    bodies: tuple[Body | None, ...]
    """Each target's."""
    house: House

    @property
    def score(self) -> int:
        return self.ability + sum(self.modifiers.values())

    @property
    def aims(self) -> list[Aim]:
        """The shots are dealt round the rolls."""
        rolls, rest = len(self.targets), (self.mode, self.house, self.converter)
        return [
            Aim(self.score, difficulty, self.damages[place::rolls], *rest)
            for place, difficulty in enumerate(self.difficulties)
        ]

    def explodes(self, task: Task) -> bool:
        return self.converter and task.setback


@dataclass(frozen=True)
class Shot:
    target: Character | None
    task: Task
    hits: tuple[Hit, ...]


class BurstFired(Reading):
    routine = True
    burst: Burst
    shots: tuple[Shot, ...]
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
    events: list[Event] = []
    for burst, tasks in zip(bursts, rolls, strict=True):
        shots = tuple(_land(scene, burst, place, task) for place, task in enumerate(tasks))
        left, exploded = _use_up(scene, burst), burst.explodes(tasks[-1])
        alone, recorded = len(bursts) == 1, scene.house.wounds == "record"
        events.append(BurstFired(burst, shots, None if exploded else left, alone, recorded))
        events += suffer(scene, filter(None, burst.targets))
        if exploded:
            events += blow_up(scene, burst.shooter, burst.weapon)
    return events


def _roll(scene: Scene, burst: Burst) -> list[Task]:
    """The shot that blows a weapon up still counts, and those after it are not fired [house]."""
    tasks: list[Task] = []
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


def _land(scene: Scene, burst: Burst, place: int, task: Task) -> Shot:
    """Where the shots of saturation fire differ, a die picks each one that hits."""
    damages = burst.aims[place].damages
    hits, alike = hits_of(task, len(damages)), len(set(damages)) == 1
    picked = [0] * hits if alike else different_faces(scene.dice, hits, len(damages))
    target, landed = burst.targets[place], locate(scene.dice, [damages[n] for n in picked])
    if target:
        critical = burst.mode == "aimed" and task.degree == "critical"
        for hit in landed:
            inflict(scene, target, hit, burst.shooter, critical=critical)
    return Shot(target, task, tuple(landed))


def recover(scene: Scene) -> Sequence[Event]:
    drained = [character for character in scene.encounter.all(Character) if character.drain]
    for character in drained:
        character.drain = max(0, character.drain - FIRE.recovery)
    return [Recovered(character, character.drain) for character in drained]
