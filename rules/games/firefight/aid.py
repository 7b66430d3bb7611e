"""`/aid`: a Medical check that makes a wound one step lighter [house]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules.basics.refusal import Incomplete, Refusal
from rules.basics.task_checks import TaskRoll, roll_task
from rules.campaign import finding, seats
from rules.campaign.checks import Paired, paired
from rules.engine import lookup
from rules.engine.chances import Chances, chance_to_pass
from rules.engine.events import Event, Reading
from rules.engine.inputs import Ability, Unlisted
from rules.engine.moves import Move, Variant
from rules.engine.orders import ALL_EXTRAS, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Names, Typed
from rules.games.firefight.actions import AIDED, insist_free, spend
from rules.games.firefight.ground import insist_together
from rules.games.firefight.people import has_a_character, somebody
from rules.games.firefight.wounds import eased, table_of
from rules.state.campaign import Person
from rules.state.firefight.characters import Character
from rules.state.firefight.wounds import Hit, WoundTable, fells


@dataclass(frozen=True)
class Treatment:
    medic: Character
    patient: Character
    place: int
    """Which of their hits."""
    before: Hit
    after: Hit
    """What success would make of it."""
    score: int
    difficulty: int
    typed: bool
    chance: Fraction
    table: WoundTable
    learnt: Paired | None

    @property
    def leaves_standing(self) -> bool:
        hits = [self.after if n == self.place else hit for n, hit in enumerate(self.patient.hits)]
        return not fells(hits, self.patient.sheet.endurance)


class Treated(Reading):
    routine = True
    treatment: Treatment
    task: TaskRoll
    was: str | None
    now: str | None
    """Why the patient could not act before it, and why they cannot after it."""


def worst_untreated(who: Character) -> tuple[int, int] | None:
    """Which hit is to be treated first, the worst and then the oldest, and its difficulty."""
    wounds = [
        (-hit.wound.least, place, hit.wound.aid)
        for place, hit in enumerate(who.hits)
        if hit.wound and hit.wound.aid is not None and not (hit.treated or hit.awaits or who.dead)
    ]
    if not wounds:
        return None
    _, place, difficulty = min(wounds)
    return place, difficulty


def _wounded(scene: Scene, _typed: Typed) -> Iterable[str]:
    people = scene.view.all(Character)
    if not scene.running:
        return (person.name for person in sorted(scene.party.living, key=lambda p: not p.hits))
    return (who.name for who in sorted(people, key=lambda who: not worst_untreated(who)))


class Aid(Move[Treatment], verb="aid", flags=CommandFlags(prompts=True), extras=ALL_EXTRAS):
    """Give first aid: a Medical check on someone's worst wound, once for each wound."""

    target: Annotated[str, Names(Character, source=_wounded)] | None = None
    """The patient. By default whoever gives the aid"""
    unit: Annotated[str, Actor(Character, types=True)] | None = None
    """Who gives it. By default your own character"""
    ability: Ability | None = None
    """Their Medical ability. By default the one on their sheet"""
    attribute: Unlisted[str | None] = None
    """What their sheet's Medical is rolled with, once that has been asked"""

    @classmethod
    def variants(cls, scene: Scene, who: Character) -> Iterable[Variant]:
        """Their own side, with the worst off first."""
        hostile = scene.encounter.enemies_of(who.side)
        friends = [c for c in scene.encounter.all(Character) if c.side not in hostile]
        friends.sort(key=lambda c: (not c.minutes_to_live, not c.unable, -c.impairment))
        return [{"target": friend.name} for friend in friends if worst_untreated(friend)]

    def plan(self, scene: Scene) -> Treatment:
        if scene.party.living and not scene.running:
            medic, patient = self._between_fights(scene)
        else:
            scene.require_encounter()
            medic = self._medic(scene)
            patient = lookup.find(scene, self.target, Character) if self.target else medic
        insist_free(scene, medic)
        scene.notes.aimed_at_real |= patient.real
        insist_together(scene, medic, patient)
        if (worst := worst_untreated(patient)) is None:
            raise Refusal(_why_not(patient))
        learnt = paired(scene, medic, ["medical"], self.attribute) if self.ability is None else None
        own = learnt.score if learnt else medic.sheet.medical
        ability = own if self.ability is None else self.ability
        if ability is None:
            lack = f"{medic.name} has no Medical ability. Add the ability option, like 7."
            raise Incomplete(lack, "ability")
        place, difficulty = worst
        table = table_of(scene)
        score = ability - medic.impairment + scene.modifier
        return Treatment(
            medic=medic,
            patient=patient,
            place=place,
            before=patient.hits[place],
            after=eased(table, patient.hits[place]),
            score=score,
            difficulty=difficulty,
            typed=medic.real and self.ability is not None,
            chance=chance_to_pass(score, difficulty, scene.house),
            table=table,
            learnt=learnt,
        )

    def _between_fights(self, scene: Scene) -> tuple[Character, Character]:
        def find(typed: str | None) -> Person:
            return finding.npc_called(scene, typed) or finding.one(scene, typed)

        medic = find(self.unit)
        patient = find(self.target) if self.target else medic
        finding.require_control(scene, medic)
        seats.require_here(scene, [medic, patient])
        if gone := next((person for person in (medic, patient) if person.fate), None):
            raise Refusal(f"{gone.name} is {gone.fate}.")
        return seats.on_foot(scene, medic), seats.on_foot(scene, patient)

    def _medic(self, scene: Scene) -> Character:
        """A GM who has no character can give it from off the board."""
        names_no_medic = self.unit is None and self.target and self.ability is not None
        if names_no_medic and not has_a_character(scene):
            return somebody(scene, "Medic", "unit")
        return lookup.actor(scene, self.unit, Character, option="unit")

    def resolve(self, scene: Scene, plan: Treatment) -> Sequence[Event]:
        """Success also wakes the patient, who is up if their impairment now allows."""
        patient, was = plan.patient, plan.patient.unable
        spend(scene, plan.medic, AIDED)
        task = roll_task(scene.dice, plan.score, plan.difficulty, scene.house)
        patient.hits[plan.place] = (plan.after if task.success else plan.before).but(treated=True)
        if task.success:
            patient.unconscious, patient.down = False, patient.down and patient.felled
            patient.review_kill()
        learnt = plan.learnt.keep(scene) if plan.learnt else ()
        if not scene.running and (person := scene.party.get(patient.id)):
            scene.party.put(person.but(hits=tuple(patient.hits), down=patient.down))
        return [Treated(plan, task, was, patient.unable), *learnt]

    def odds(self, _scene: Scene, plan: Treatment) -> Sequence[Event]:
        chances = {"to make the wound lighter (house table)": plan.chance}
        return [Chances("first aid", (plan.medic,), plan.patient, chances)]


def _why_not(patient: Character) -> str:
    if patient.dead:
        return f"{patient.name} is dead."
    if patient.awaiting("check"):
        return f"{patient.name}'s wound waits on a choice about Fortune. /decide answers it."
    if any(hit.wound is None for hit in patient.hits):
        return f"{patient.name}'s hits are only recorded, so the GM heals them with /unit repair."
    if any(hit.treated for hit in patient.hits):
        return f"Aid has been tried on each of {patient.name}'s wounds, and gets only one try."
    return f"{patient.name} has no wound to treat."
