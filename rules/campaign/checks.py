"""A check by someone who has a sheet: who rolls, at what ability, and their second chance."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Annotated, Self

from rules.basics.model import Frozen
from rules.basics.names import fold, pick, unquote
from rules.basics.refusal import Query, Refusal
from rules.basics.task_checks import TaskRoll, roll_task
from rules.basics.typed import is_number, whole_number
from rules.campaign import finding, seats
from rules.campaign.abilities import ATTRIBUTES, Ability, ability, family, skill_of
from rules.campaign.characters import Changed
from rules.campaign.seats import FROM_SKILLS, figure, fitting, set_figure, unpaired
from rules.campaign.sheet_reader import WrittenSheet
from rules.campaign.sheets import with_entries
from rules.engine import lookup
from rules.engine.events import Event, Reading
from rules.engine.moves import Move
from rules.engine.orders import LASTING
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.state.campaign import Person
from rules.state.firefight.characters import Character
from rules.state.unit import Abilities, Unit


@dataclass(frozen=True)
class Roller:
    """A player character, wherever they are, or a unit, or else just a name."""

    person: Person | None
    unit: Unit | None
    label: str = ""

    @property
    def name(self) -> str:
        return self.person.name if self.person else self.unit.name if self.unit else self.label

    @property
    def sheet(self) -> Abilities | None:
        return self.person.abilities if self.person else self.unit.abilities if self.unit else None

    def ability(self, scene: Scene, skill: str, attribute: str | None = None) -> Ability:
        sheet, unit = self.sheet or Abilities(), self.unit
        if attribute:
            attribute = pick(attribute, sheet.attributes, f"attribute of {self.name}")
        known = skill_of(sheet, skill)
        others = [person.abilities for person in scene.party.living]
        fits = fitting(unit, known.name if known else skill)
        found = ability(sheet, skill, attribute, fits, others)
        if not self.person:
            printed = next((n for n in (unit.skills if unit else ()) if _is(n, skill)), None)
            if unit and printed and not attribute and (family(printed) or not found.parts):
                return Ability(known.name if known else printed, ((printed, unit.skills[printed]),))
            return found.plus("wounds", -unit.impairment) if isinstance(unit, Character) else found
        return found.plus("wounds", -self.person.impairment).plus("GM's edit", self._edit(found))

    def _edit(self, found: Ability) -> int:
        """How far the GM has moved the unit's figure for this skill from the sheet's."""
        name = FROM_SKILLS.get(family(found.skill) or "", "")
        given = self.unit.crew[0].given.get(name) if self.unit else None
        now = figure(self.unit, name) if self.unit and isinstance(given, int) else None
        return now - given if now is not None else 0


def _is(printed: str, typed: str) -> bool:
    return fold(printed) == fold(typed) or family(printed) == (family(typed) or "")


def roller_for(scene: Scene, person: Person) -> Roller:
    """A hidden seat is left out, since a check is the person's own and may be public."""
    unit = seats.unit_of(scene, person)
    return Roller(person, unit if isinstance(unit, seats.Alone) and not unit.hidden else None)


def rollers(scene: Scene, typed: str) -> list[Roller]:
    """Those whom a name means: characters, players, units or groups. It may be nobody."""
    exact = [u for u in scene.encounter.visible(gm=scene.gm) if fold(u.name) == fold(typed)]
    npc = finding.npc_called(scene, typed)
    people = [npc] if npc else finding.named(scene, typed)
    if people and (not exact or fold(people[0].name) == fold(typed)):
        return [roller_for(scene, person) for person in people]
    found = list[Roller]()
    for unit in lookup.search(scene, typed, Unit):
        found += [roller_for(scene, p) for p in scene.party.aboard(unit)] or [Roller(None, unit)]
    return found or [roller_for(scene, person) for person in finding.search(scene, typed)]


def settled(scene: Scene, who: Roller, skill: str, answer: str | None) -> tuple[Ability, Roller]:
    """Their ability, and the roller with the `answer` added to their sheet if it lacked that.

    The answer is the attribute that the skill goes with, or its total.
    """
    total = whole_number(answer, "total") if answer and is_number(answer) else None
    plain = who.ability(scene, skill)
    found = who.ability(scene, skill, answer) if total is None else plain
    if total is not None:
        if plain.parts or not 0 <= total <= 99:
            raise Refusal(
                "Name an attribute there. A total of your own goes in the ability option."
            )
        wounds = who.person.impairment if who.person else 0
        found = replace(plain, parts=((plain.skill, total),)).plus("wounds", -wounds)
    if not found.parts:
        raise _question(who, found)
    known = skill_of(who.person.abilities, plain.skill) if who.person and plain.trained else None
    if who.person and known and not plain.parts:
        learnt = {"attribute": found.parts[0][0]} if total is None else {"total": total}
        written = WrittenSheet(skills=[known.but(**learnt)])
        person = who.person.but(abilities=with_entries(who.person.abilities, written))
        who = replace(who, person=person)
    return found, who


@dataclass(frozen=True)
class Paired:
    """A skill whose attribute has just been given, for a move such as first aid."""

    unit: Character
    who: Roller
    figure: str
    score: int

    def keep(self, scene: Scene) -> Sequence[Event]:
        set_figure(self.unit, self.figure, self.score)
        return remember(scene, self.who)


def paired(
    scene: Scene, unit: Character, figures: Sequence[str], answer: str | None
) -> Paired | None:
    """A move rolls the first of these that a character has. It may need its attribute asked for."""
    aboard = scene.party.aboard(unit)
    who = Roller(aboard[0] if aboard else None, unit)
    for name in takewhile(lambda name: figure(unit, name) is None, figures):
        if who.sheet and (skill := unpaired(who.sheet, name)):
            found, who = settled(scene, who, skill.name, answer)
            score = sum(amount for cause, amount in found.parts if cause != "wounds")
            return Paired(unit, who, name, min(99, score))
    if answer:
        raise Refusal(f"{unit.name} needs no attribute for that. Leave that option out.")
    return None


def _question(who: Roller, found: Ability) -> Query:
    choices = tuple(who.sheet.attributes if who.sheet else ())
    lacks = f"{who.name} has no {found.skill}, and so rolls a bare attribute."
    unpaired = f"{who.name}'s sheet does not say what {found.skill} is rolled with."
    advice = "Which is it?" if choices else "Give the total, or add attributes with /pc edit."
    cause = unpaired if found.trained else lacks
    return Query(f"{cause} {advice}", ("attribute",), title="Type it", choices=choices)


def remember(scene: Scene, who: Roller) -> Sequence[Event]:
    """Keep what `settled` has put on a sheet."""
    if who.person is None or (before := scene.party.everyone[who.person.id]) == who.person:
        return []
    scene.party.put(who.person)
    seats.apply_sheets(scene)
    return [] if before.npc else [Changed(before, who.person)]


def skills(scene: Scene, _typed: Typed) -> Iterable[str]:
    """The caller's own first."""
    people = sorted(scene.party.living, key=lambda person: person != finding.own(scene))
    units = scene.view.units
    for sheet in [*(p.abilities for p in people), *(u.abilities for u in units if u.abilities)]:
        yield from (skill.name for skill in sheet.skills)
        yield from sheet.attributes
    yield from (skill for unit in units if not unit.crew for skill in unit.skills)


def _attributes(scene: Scene, _typed: Typed) -> Iterable[str]:
    person = finding.own(scene)
    return [*(person.abilities.attributes if person else ()), *ATTRIBUTES]


SkillName = Annotated[str, Suggest(skills)]
Attribute = Annotated[str, Suggest(_attributes)]


class CheckResult(Frozen):
    """A check that has been rolled, as a button or the log keeps it."""

    who: str
    person: int | None
    skill: str | None
    task: TaskRoll
    known: bool = True
    """If false, they had no ability, and only a Setback or a Benefit means anything."""
    fortune: int | None = None
    """The die that a point of Fortune added."""

    @classmethod
    def of(cls, who: Roller, skill: str | None, task: TaskRoll, *, known: bool = True) -> Self:
        person = who.person.id if who.person and not who.person.npc else None
        skill = skill and unquote(skill)
        return cls(who=who.name, person=person, skill=skill, task=task, known=known)

    @property
    def may_push(self) -> bool:
        failed = self.task.difficulty is not None and not self.task.success
        return failed and self.person is not None and self.fortune is None


def roll_check(
    scene: Scene, who: Roller, skill: str | None, ability: int | None, difficulty: int | None
) -> CheckResult:
    """Someone with no ability at it still rolls, for a Setback or a Benefit."""
    known = ability is not None
    score = (ability or 0) + scene.modifier
    task = roll_task(scene.dice, score, difficulty if known else None, scene.house)
    return CheckResult.of(who, skill, task, known=known)


class Pushed(Reading):
    tried: CheckResult
    left: int


def push(scene: Scene, tried: CheckResult) -> Pushed:
    """After a failed check, its owner may spend one Fortune to add a d6, once [house]."""
    person = scene.party.people.get(tried.person or 0)
    if person is None or not tried.may_push:
        raise Refusal("Fortune is for a player character's failed check, once.")
    finding.require_control(scene, person)
    face = scene.dice.roll()
    task = replace(tried.task, shift=tried.task.shift + face)
    return Pushed(tried.but(task=task, fortune=face), spend(scene, person))


class Spent(Event):
    who: str
    reason: str
    left: int


def without_a_unit(scene: Scene, typed: str | None) -> Person | None:
    """The character meant, if no unit holds their Fortune: between fights, or aboard a ship."""
    people = finding.named(scene, typed) if typed else [*filter(None, [finding.own(scene)])]
    if len(people) != 1 or isinstance(seats.unit_of(scene, people[0]), seats.Alone):
        return None
    own = [u for u in scene.encounter.units if scene.owns(u) and u.fortune and not u.crew]
    if own and typed is None:
        return None
    finding.require_control(scene, people[0])
    return people[0]


def spend(scene: Scene, person: Person) -> int:
    """Spend a point of Fortune, and return how many are left."""
    scene.insist(person.fortune, f"{person.name} has no Fortune left.")
    left = scene.party.put(person.but(fortune=max(0, person.fortune - 1))).fortune
    seats.apply_sheets(scene)
    return left


class Push(Move[CheckResult], verb="push", flags=LASTING, command=False):
    """Spend Fortune on a failed check."""

    tried: CheckResult

    def plan(self, _scene: Scene) -> CheckResult:
        return self.tried

    def resolve(self, scene: Scene, tried: CheckResult) -> Sequence[Event]:
        return [push(scene, tried)]


class Shared(Reading):
    rolls: tuple[CheckResult, ...]
    reason: str | None
    typed: bool


class ShareRolls(Move[None], verb="share", flags=LASTING, command=False):
    """Shows the table some of a secret check. Only whoever made that is ever sent its button."""

    rolls: tuple[CheckResult, ...]
    reason: str | None = None
    typed: bool = False
    """Whether the GM typed the dice"""

    def plan(self, scene: Scene) -> None:
        """With no encounter anyone may make a secret check, though not for a character."""
        if not scene.gm and (scene.running or any(tried.person for tried in self.rolls)):
            finding.require_gm(scene, "reveal a hidden roll")

    def resolve(self, _scene: Scene, _plan: None) -> Sequence[Event]:
        return [Shared(self.rolls, self.reason, self.typed)]
