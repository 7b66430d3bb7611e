"""Endurance checks against gas and flash-bangs, and who is spared them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules.basics.model import Score
from rules.basics.refusal import Refusal
from rules.basics.tasks import Task, read_difficulty, roll_task
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.chances import Chances, chance_to_pass
from rules.engine.events import Event, Reading
from rules.engine.inputs import Difficulty
from rules.engine.moves import Move
from rules.engine.orders import DICE, HIDDEN, MODIFIER, ROLL
from rules.engine.scene import Scene
from rules.engine.suggestions import Names
from rules.games.personal.numbers import BLASTS, GRENADES, RACES, Failure, among
from rules.games.personal.people import is_plain, somebody
from rules.state.grenades import Payload
from rules.state.personal import Character

RESISTING = {"unconscious": "to stay conscious", "blinded": "to keep their eyes open"}


@dataclass(frozen=True)
class EnduranceCheck:
    """A planned check of Endurance alone, less the impairment of any wounds."""

    character: Character
    endurance: int
    impairment: int
    difficulty: int
    failure: Failure

    @property
    def score(self) -> int:
        return self.endurance - self.impairment


class Endured(Reading):
    ordeal: EnduranceCheck
    task: Task


class StunCheckCalled(Reading):
    typed: int | None
    """An Endurance that was typed over a real character's."""


class StunCheck(
    Move[list[EnduranceCheck]], verb="stun-check", manner=ROLL, extras=DICE | MODIFIER | HIDDEN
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
        number, typed = read_difficulty(self.difficulty or BLASTS.check), self.endurance
        return [
            EnduranceCheck(
                who,
                who.sheet.endurance if typed is None else typed,
                who.impairment,
                number,
                "unconscious",
            )
            for who in able
        ]

    def resolve(self, scene: Scene, ordeals: list[EnduranceCheck]) -> Sequence[Event]:
        typed = self.endurance if any(ordeal.character.real for ordeal in ordeals) else None
        return [StunCheckCalled(typed), *(endure(scene, ordeal) for ordeal in ordeals)]

    def odds(self, scene: Scene, ordeals: list[EnduranceCheck]) -> Sequence[Event]:
        passes = [(o, {RESISTING[o.failure]: chance_to_endure(scene, o)}) for o in ordeals]
        return [Chances("stun check", (o.character,), None, chances) for o, chances in passes]


def chance_to_endure(scene: Scene, ordeal: EnduranceCheck, *, modified: bool = True) -> Fraction:
    return chance_to_pass(ordeal.score + scene.modifier * modified, ordeal.difficulty, scene.house)


def endure(scene: Scene, ordeal: EnduranceCheck, by: int | None = None) -> Endured:
    """A failure lasts until the GM clears it [house]. `by` is the id of whoever caused it."""
    task = roll_task(scene.dice, ordeal.score + scene.modifier, ordeal.difficulty, scene.house)
    if not task.success:
        setattr(ordeal.character, ordeal.failure, True)
        if ordeal.failure == "unconscious":
            ordeal.character.killer = by
    return Endured(ordeal, task)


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
    return EnduranceCheck(who, who.sheet.endurance, who.impairment, difficulty, failure)
