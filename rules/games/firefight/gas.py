"""Clouds of gas, and the Endurance checks against them and against flash-bangs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules.basics.geometry import Cell
from rules.basics.model import Score
from rules.basics.names import pick
from rules.basics.refusal import Refusal, listing
from rules.basics.task_checks import TaskRoll, read_difficulty, roll_task
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.chances import Chances, chance_to_pass
from rules.engine.events import Event, Reading
from rules.engine.inputs import Difficulty
from rules.engine.moves import Move
from rules.engine.orders import DICE, HIDDEN, MODIFIER, ROLL
from rules.engine.scene import Scene
from rules.engine.suggestions import Names
from rules.games.firefight.numbers import BLASTS, GRENADES, RACES, Failure, among
from rules.games.firefight.people import id_of, is_plain, somebody
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import MOST_CLOUDS, Cloud, Payload

RESISTING = {"unconscious": "to stay conscious", "blinded": "to keep their eyes open"}


@dataclass(frozen=True)
class EnduranceCheck:
    character: Character
    score: int
    """Endurance, less the impairment of any wounds."""
    difficulty: int
    failure: Failure


class Endured(Reading):
    plan: EnduranceCheck
    task: TaskRoll


class StunCheckCalled(Reading):
    typed: int | None
    """An Endurance that was typed over a real character's."""


class StunCheck(
    Move[list[EnduranceCheck]], verb="stun-check", flags=ROLL, extras=DICE | MODIFIER | HIDDEN
):
    """Check Endurance to stay conscious."""

    targets: Annotated[str, Names(Character, own=True, groups=True, types=True)] | None = None
    """Who checks. Characters or groups; by default your own character"""
    endurance: Score | None = None
    """Their Endurance. Without targets, this is a roll from plain numbers"""
    difficulty: Difficulty | None = None
    """A name or a number. By default Basic, 5"""

    def plan(self, scene: Scene) -> list[EnduranceCheck]:
        if self.targets is None and is_plain(scene, self.endurance):
            people = [somebody(scene, "Target", "targets")]
        else:
            people = lookup.actors(scene, self.targets, Character, option="targets")
        able = [who for who in people if not who.unable]
        if not able:
            raise Refusal(
                f"{people[0].name} is {people[0].unable}. The GM clears that with /condition."
            )
        pass_over(scene, people, able, "they are unconscious or down already")
        scene.notes.aimed_at_real |= any(who.real for who in able)
        difficulty = read_difficulty(self.difficulty or BLASTS.check)
        checks = []
        for who in able:
            endurance = who.sheet.endurance if self.endurance is None else self.endurance
            score = endurance - who.impairment
            checks.append(EnduranceCheck(who, score, difficulty, "unconscious"))
        return checks

    def resolve(self, scene: Scene, checks: list[EnduranceCheck]) -> Sequence[Event]:
        typed = self.endurance if any(check.character.real for check in checks) else None
        return [StunCheckCalled(typed), *(endure(scene, check) for check in checks)]

    def odds(self, scene: Scene, checks: list[EnduranceCheck]) -> Sequence[Event]:
        passes = [(c, {RESISTING[c.failure]: chance_to_endure(scene, c)}) for c in checks]
        return [Chances("stun check", (c.character,), None, chances) for c, chances in passes]


def chance_to_endure(scene: Scene, check: EnduranceCheck, *, modified: bool = True) -> Fraction:
    return chance_to_pass(check.score + scene.modifier * modified, check.difficulty, scene.house)


def endure(scene: Scene, check: EnduranceCheck, by: int | None = None) -> Endured:
    """A failure lasts until the GM clears it [house]. `by` is the id of whoever caused it."""
    task = roll_task(scene.dice, check.score + scene.modifier, check.difficulty, scene.house)
    if not task.success:
        setattr(check.character, check.failure, True)
        if check.failure == "unconscious":
            check.character.killer = by
    return Endured(check, task)


def immunity(who: Character, payload: Payload) -> str | None:
    """Why a grenade's gas does nothing to someone. Sealed suits keep out stun gas too [house]."""
    sheet = who.sheet
    if not GRENADES[payload.kind].gas:
        return None
    if who.sealed:
        return "sealed suit"
    if payload.kind == "tear gas":
        exposed = sheet.exposed_eyes and not among(sheet.race, RACES.shielded_eyes)
        return None if exposed else "no exposed eyes"
    if not sheet.breathes_oxygen or among(sheet.race, RACES.no_oxygen):
        return "does not breathe oxygen"
    if payload.race and payload.exclusive and not among(sheet.race, [payload.race]):
        return "made for another race"
    return None


def check_forced_on(who: Character, payload: Payload) -> EnduranceCheck | None:
    """The check that a grenade forces on someone, unless they are immune or have succumbed."""
    failure = GRENADES[payload.kind].failure
    if failure is None or immunity(who, payload) or who.unable or getattr(who, failure):
        return None
    difficulty = read_difficulty(BLASTS.check)
    if payload.race and payload.kind == "stun gas":
        difficulty += BLASTS.race_specific * (1 if among(who.sheet.race, [payload.race]) else -1)
    return EnduranceCheck(who, who.sheet.endurance - who.impairment, difficulty, failure)


class _OfCloud(Event):
    cloud: Cloud

    @property
    def holds_a_secret(self) -> bool:
        return self.cloud.hidden or super().holds_a_secret


class GasSpread(_OfCloud, Reading):
    routine = True
    rounds: int


class GasLingered(_OfCloud):
    rounds: int
    """Those left, counting this one."""


class GasBreathed(_OfCloud):
    check: Endured


class GasCleared(_OfCloud):
    pass


class GasCrossed(_OfCloud):
    routine = True
    character: Character
    entered: bool


def release(
    scene: Scene,
    payload: Payload,
    inside: Iterable[Character],
    thrower: Character | None,
    *,
    hidden: bool,
    at: Cell | None,
) -> Event:
    """It lasts as long as the GM chose, or else d5 rounds [house], and this is the first."""
    rounds = payload.rounds or scene.dice.roll(BLASTS.longest_gas)
    ids = [character.id for character in inside if character.real]
    by = id_of(thrower)
    cloud = Cloud(payload=payload, rounds=rounds, inside=ids, hidden=hidden, thrower=by, at=at)
    scene.encounter.personal.clouds = [*scene.encounter.personal.clouds, cloud][-MOST_CLOUDS:]
    return GasSpread(cloud, rounds)


def linger(scene: Scene) -> Sequence[Event]:
    events: list[Event] = []
    for cloud in list(scene.encounter.personal.clouds):
        if cloud.rounds == 1:
            events.append(clear(scene, cloud))
            continue
        cloud.rounds -= 1
        events.append(GasLingered(cloud, cloud.rounds))
        events += [event for id in cloud.inside for event in breathe(scene, cloud, id)]
    return events


def breathe(scene: Scene, cloud: Cloud, id: int) -> list[Event]:
    who = scene.encounter.get(id, Character)
    if not (who and (check := check_forced_on(who, cloud.payload))):
        return []
    with scene.rolling_for(who, secret=cloud.hidden):
        return [GasBreathed(cloud, endure(scene, check, cloud.thrower))]


def outlast(scene: Scene, _minutes: int) -> Sequence[Event]:
    """A minute is longer than any gas lasts, so those in it make all their checks now [house]."""
    events: list[Event] = []
    while scene.encounter.personal.clouds:
        events += linger(scene)
    return events


def clear(scene: Scene, cloud: Cloud) -> GasCleared:
    state = scene.encounter.personal
    state.clouds = [other for other in state.clouds if other is not cloud]
    return GasCleared(cloud)


def labelled(clouds: Iterable[Cloud]) -> dict[str, Cloud]:
    """`stun gas`, `stun gas 2`. Hidden ones come last, so that no number betrays them."""
    seen, labels = Counter[str](), {}
    for cloud in sorted(clouds, key=lambda cloud: cloud.hidden):
        kind = cloud.payload.kind
        seen[kind] += 1
        labels[kind if seen[kind] == 1 else f"{kind} {seen[kind]}"] = cloud
    return labels


def clouds_named(scene: Scene, typed: str | None) -> dict[str, Cloud]:
    """The cloud of that label, or with none, every cloud that the caller knows of."""
    known = labelled(c for c in scene.encounter.personal.clouds if scene.gm or not c.hidden)
    if not known:
        raise Refusal("There is no gas here.")
    if typed is None:
        return known
    label = pick(typed, known, "cloud")
    return {label: known[label]}


def to_cross(scene: Scene, who: Character, typed: str | None, *, entering: bool) -> list[Cloud]:
    """The clouds that someone would enter or leave. They enter one at a time."""
    clouds = clouds_named(scene, typed)
    if any(cloud.at for cloud in clouds.values()):
        raise Refusal("On a deck plan, gas fills a place. Use /move to enter it or leave it.")
    if entering and len(clouds) > 1:
        raise Refusal(f"Add the cloud option: {listing(clouds)}.")
    return [cloud for cloud in clouds.values() if (who.id in cloud.inside) != entering]


def cross(who: Character, cloud: Cloud) -> GasCrossed:
    entered = who.id not in cloud.inside
    others = [id for id in cloud.inside if id != who.id]
    cloud.inside = [*others, who.id] if entered else others
    return GasCrossed(cloud, who, entered)
