"""Aimed shots and saturation fire: a burst is planned, then rolled, then lands."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

from rules.basics.names import matches
from rules.basics.refusal import Refusal, count
from rules.basics.tasks import Task, read_difficulty, roll_task
from rules.games.personal.people import FIRED, acting, firearm, take_round
from rules.games.personal.tables import FIRE
from rules.games.personal.wounds import blow_up, different, locate, strike
from rules.play import lookup
from rules.play.events import Event
from rules.play.orders import ATTACK, action
from rules.play.scene import Scene
from rules.state.personal import Character, Firearm, Hit

MOST_SHOTS = 30

Mode = Literal["aimed", "saturation"]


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
    difficulty: int
    damages: tuple[int, ...]
    """One for each shot."""
    converter: bool

    @property
    def score(self) -> int:
        return self.ability + sum(self.modifiers.values())

    def hits(self, task: Task) -> int:
        """A critical success under saturation is a second hit, and there is never a third."""
        twice = self.mode == "saturation" and task.degree == "critical" and len(self.damages) > 1
        return task.success * (1 + twice)

    def explodes(self, task: Task) -> bool:
        return self.converter and task.setback


@dataclass(frozen=True)
class Shot:
    target: Character | None
    task: Task
    hits: tuple[Hit, ...]


@dataclass(frozen=True)
class BurstFired(Event):
    burst: Burst
    shots: tuple[Shot, ...]
    left: int | None


@dataclass(frozen=True)
class Recovered(Event):
    character: Character
    drain: int


@action("fire", ATTACK)
def fire(
    scene: Scene,
    target: str | None = None,
    mode: Mode = "aimed",
    shots: int | None = None,
    shooter: str | None = None,
    weapon: str | None = None,
    ability: int | None = None,
    difficulty: str | None = None,
    converter: bool = False,
) -> Sequence[Event]:
    burst = plan_burst(scene, target, mode, shots, shooter, weapon, ability, difficulty, converter)
    return resolve_burst(scene, burst)


def plan_burst(
    scene: Scene,
    target: str | None = None,
    mode: Mode = "aimed",
    shots: int | None = None,
    shooter: str | None = None,
    weapon: str | None = None,
    ability: int | None = None,
    difficulty: str | None = None,
    converter: bool = False,
) -> Burst:
    who = acting(scene, shooter, ability, option="shooter")
    take_round(scene, who, FIRED)
    blind = f"{who.name} cannot see to aim. Use mode:saturation."
    scene.insist(mode == "saturation" or not who.blinded, blind)
    gun = _weapon(scene, who, weapon)
    carried = gun is who.sheet.weapon
    if converter and not gun.ppg:
        raise Refusal(f"A cap converter fits only a PPG, and the {gun.name} throws slugs.")
    targets = _targets(scene, who, target)
    shots = shots or (max(2, gun.rate) if mode == "saturation" else len(targets))
    _insist_loaded(scene, gun, shots, who.shots_left if carried else gun.ammunition)
    each = FIRE.aimed_ppg if gun.ppg else FIRE.aimed_slug
    each = FIRE.saturation if mode == "saturation" else each
    return Burst(
        shooter=who,
        weapon=gun,
        carried=carried,
        mode=mode,
        targets=_share_out(targets, mode, shots),
        ability=who.sheet.ability if ability is None else ability,
        modifiers={"weapon": gun.to_hit, "burst": each * (shots - 1), "modifier": scene.modifier},
        difficulty=read_difficulty(difficulty or FIRE.difficulty),
        damages=_damages(scene, gun, shots, who.drain if carried else 0),
        converter=converter or (carried and who.converter and gun.ppg),
    )


def _weapon(scene: Scene, who: Character, typed: str | None) -> Firearm:
    """The shooter's own copy, unless another weapon is named."""
    own = who.sheet.weapon
    if typed is None:
        if own is None:
            raise Refusal(f"{who.name} has no weapon. The GM can give one with /character arm.")
        return own
    if own and who.real and matches(typed, [own], lambda gun: gun.names):
        return own
    return firearm(scene, typed)


def _targets(scene: Scene, who: Character, typed: str | None) -> list[Character | None]:
    if typed is None:
        return [None]
    targets = [listed.unit for listed in lookup.targets(scene, typed, Character)]
    for target in targets:
        scene.insist(target is not who, f"{who.name} is the shooter. Choose another target.")
        scene.insist_present(target)
    return [*targets]


def _share_out(
    targets: Sequence[Character | None], mode: Mode, shots: int
) -> tuple[Character | None, ...]:
    """Aimed shots go round the list of targets in order [house]."""
    if mode == "saturation":
        if len(targets) > 1:
            raise Refusal("Saturation fire brackets one target. Name one, or use mode:aimed.")
        return (targets[0],)
    if shots < len(targets):
        raise Refusal(f"{len(targets)} targets need {len(targets)} shots or more, not {shots}.")
    return tuple(islice(cycle(targets), shots))


def _insist_loaded(scene: Scene, gun: Firearm, shots: int, left: int | None) -> None:
    if shots > MOST_SHOTS:
        raise Refusal(f"A burst is at most {MOST_SHOTS} shots.")
    if left is not None:
        scene.insist(left, f"The {gun.name} is empty. Use /reload.")
        few = f"The {gun.name} has only {count(left, 'shot')} left. Fire fewer, or /reload."
        scene.insist(shots <= left, few)


def shot_damages(gun: Firearm, shots: int, drain: int | None) -> list[int]:
    """Each shot's damage. `drain` is the loss carried over, or None under the basic rule."""
    if not gun.ppg:
        return [gun.damage] * shots
    if drain is None:
        return [gun.damage - FIRE.loss * max(0, shots - gun.rate)] * shots
    return [gun.damage - drain - FIRE.loss * max(0, n - gun.rate) for n in range(1, shots + 1)]


def _damages(scene: Scene, gun: Firearm, shots: int, drain: int) -> tuple[int, ...]:
    """A burst with a shot that would do no damage is refused [house]."""
    carried_over = drain if scene.house.ppg_carry_over == "on" else None
    most = sum(shot_damages(gun, n, carried_over)[-1] > 0 for n in range(1, shots + 1))
    advice = f"Fire at most {most}." if most else "Let it recover for a round."
    weak = f"The {gun.name} cannot charge {count(shots, 'shot')}: the last would do no damage."
    scene.insist(most == shots, f"{weak} {advice}")
    return tuple(max(0, damage) for damage in shot_damages(gun, shots, carried_over))


def resolve_burst(scene: Scene, burst: Burst) -> list[Event]:
    """The shot that blows a weapon up still counts, and those after it are not fired [house]."""
    tasks: list[Task] = []
    while len(tasks) < len(burst.targets) and not any(map(burst.explodes, tasks)):
        tasks.append(roll_task(scene.dice, burst.score, burst.difficulty, scene.house))
    shots = tuple(_land(scene, burst, place, task) for place, task in enumerate(tasks))
    shooter, gun = burst.shooter, burst.weapon
    if burst.explodes(tasks[-1]):
        return [BurstFired(burst, shots, None), blow_up(shooter, gun)]
    fired = len(burst.damages)
    if not burst.carried:
        return [BurstFired(burst, shots, gun.ammunition and max(0, gun.ammunition - fired))]
    shooter.spent = min(gun.ammunition or 0, shooter.spent + fired)
    shooter.drain = gun.damage - burst.damages[-1] if scene.house.ppg_carry_over == "on" else 0
    return [BurstFired(burst, shots, shooter.shots_left)]


def _land(scene: Scene, burst: Burst, place: int, task: Task) -> Shot:
    """Where the shots of saturation fire differ, a die picks each one that hits."""
    hits, damages = burst.hits(task), burst.damages
    picked = [place] * hits
    if burst.mode == "saturation" and len(set(damages)) > 1:
        picked = different(scene.dice, hits, len(damages))
    target, landed = burst.targets[place], locate(scene.dice, [damages[n] for n in picked])
    if target:
        for hit in landed:
            strike(target, hit, burst.shooter)
    return Shot(target, task, tuple(landed))


def recover(scene: Scene) -> Sequence[Event]:
    drained = [character for character in scene.encounter.all(Character) if character.drain]
    for character in drained:
        character.drain = max(0, character.drain - FIRE.recovery)
    return [Recovered(character, character.drain) for character in drained]
