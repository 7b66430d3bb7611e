"""The GM's hidden setback check."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.basics.names import fold, unquote
from rules.basics.refusal import Refusal, quote
from rules.basics.task_checks import TaskRoll, read_difficulty
from rules.basics.typed import bare_names
from rules.campaign import finding
from rules.campaign.abilities import attribute_of
from rules.campaign.checks import Attribute, CheckResult, Roller, SkillName, roll_check, rollers
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Ability, Difficulty, Text
from rules.engine.moves import Move
from rules.engine.orders import DICE, MODIFIER, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Names, Typed
from rules.games.firefight.numbers import BLASTS
from rules.games.firefight.people import Weapon, firearm, require_ppg
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Firearm
from rules.state.unit import Abilities, Unit

Risk = Literal["converter", "rushed grenade"]


@dataclass(frozen=True)
class Subject:
    who: Unit | str | None
    skill: str | None
    """Set if the ability is from its sheet."""
    ability: int | None
    """Without one, only a Setback or a Benefit means anything."""
    difficulty: int | None
    weapon: Firearm | None
    """The one that a converter would blow up, if it is known."""
    roller: Roller | None = None
    """Set if it is told in `SecretChecks`, with other people's, and not on its own."""


class SetbackChecked(Event):
    subject: Subject
    task: TaskRoll
    risk: Risk | None


class SecretChecks(Event):
    """Several people's checks, each at their own ability, which are shown as one list."""

    revealed_in_parts = True

    rollers: tuple[Roller, ...]
    rolls: tuple[CheckResult, ...]
    reason: str | None
    typed: bool
    """Whether the GM typed the dice."""


class ReasonNoted(Event):
    """It is for the GM's log, and no part of what Reveal shows."""

    reason: str


_FOR_THE_GM = CommandFlags(audience="gm", again=True, players_may_hide=True)


def _subjects(scene: Scene, typed: Typed) -> Iterable[str]:
    return [*finding.names_or_party(scene, typed), *Names(Unit, groups=True).source(scene, typed)]


class SetbackCheck(Move[list[Subject]], verb="setback", flags=_FOR_THE_GM, extras=DICE | MODIFIER):
    """GM: make a hidden check for a Setback or a Benefit.

    It reports a risk's consequence and changes nothing, since the board would give it away.
    """

    names: Annotated[str, Names(Unit, groups=True, source=_subjects)] | None = None
    """party, or characters, players, units, groups or any names, with commas. Each gets a roll"""
    ability: Ability | None = None
    """Attribute + skill + 2 for a specialty. By default a unit's ranged or piloting"""
    difficulty: Difficulty | None = None
    """A name, like Tricky, or a number"""
    reason: Text | None = None
    """What it is for, for your log. Reveal leaves it out"""
    risk: Risk | None = None
    """What a Setback would set off, to be told the consequence"""
    weapon: Weapon | None = None
    """The weapon that has the converter. By default the one carried"""
    skill: SkillName | None = None
    """A skill or an attribute, which each rolls at their own ability"""
    attribute: Attribute | None = None
    """What to roll it with, for those whose sheets do not say"""

    def plan(self, scene: Scene) -> list[Subject]:
        if scene.running:
            scene.require_gm("make a hidden setback check. You can use /check hidden:True")
        if self.risk != "converter":
            self.refuse_unused("weapon", because="A weapon matters only with risk:converter.")
        if self.skill is None or self.ability is not None:
            self.refuse_unused("attribute", because="An attribute goes with a skill on a sheet.")
        if self.risk:
            self.refuse_unused("skill", because="A risk has its own check.")
        names = self.names or (finding.PARTY if self.skill and scene.party.living else None)
        people = _people(scene, names) if names else [None]
        has_a_character = any(isinstance(who, Roller) and who.person for who in people)
        if has_a_character and not scene.running:
            finding.require_gm(scene, "make a hidden setback check for the party")
        if self.skill or (has_a_character and not self.risk):
            return self._lines(scene, people)
        return [self._subject(scene, _as_unit(who)) for who in people]

    def _lines(self, scene: Scene, people: Sequence[Roller | str | None]) -> list[Subject]:
        """One who has no ability at it still rolls, for a Setback or a Benefit."""
        lines, target = [], read_difficulty(self.difficulty) if self.difficulty else None
        for who in people:
            skill, score = self.skill, self.ability
            roller = who if isinstance(who, Roller) else Roller(None, None, who or "Hidden check")
            if score is None and skill:
                found = roller.ability(scene, skill)
                sheet = roller.sheet or Abilities()
                if not found.parts and attribute_of(sheet, self.attribute or ""):
                    found = roller.ability(scene, skill, self.attribute)
                skill, score = found.skill, found.total if found.parts else None
            difficulty = None if score is None else target
            lines.append(Subject(None, skill, score, difficulty, None, roller))
        if (self.difficulty or scene.modifier) and all(line.ability is None for line in lines):
            wanted = "the attribute or the ability option" if self.skill else "the skill option"
            raise Refusal(f"None of them has an ability to roll at. Add {wanted}.")
        return lines

    def _subject(self, scene: Scene, who: Unit | str | None) -> Subject:
        difficulty = self.difficulty or (BLASTS.rush if self.risk == "rushed grenade" else None)
        skill, score = None, self.ability
        if score is None and difficulty and isinstance(who, Unit) and who.skills:
            skill, score = next(iter(who.skills.items()))
        if score is None and (self.difficulty or scene.modifier):
            whose = f"{who.name if isinstance(who, Unit) else quote(who)}'s" if who else "an"
            option = "difficulty" if self.difficulty else "modifier"
            raise Refusal(f"A {option} needs {whose} ability. Add the ability option, like 9.")
        gun = who.sheet.weapon if isinstance(who, Character) else None
        gun = firearm(scene, self.weapon) if self.weapon else gun
        if self.risk == "converter" and (gun or isinstance(who, Character)):
            require_ppg(gun)
        target = read_difficulty(difficulty) if difficulty and score is not None else None
        return Subject(who, skill, score, target, gun)

    def resolve(self, scene: Scene, subjects: list[Subject]) -> Sequence[Event]:
        events, rolls = list[Event](), list[CheckResult]()
        for each in subjects:
            who = each.roller or Roller(None, None)
            result = roll_check(scene, who, each.skill, each.ability, each.difficulty)
            if each.roller:
                rolls.append(result)
            else:
                events.append(SetbackChecked(each, result.task, self.risk))
        if rolls:
            rollers = tuple(each.roller for each in subjects if each.roller)
            reason = self.reason and unquote(self.reason)
            events.append(SecretChecks(rollers, tuple(rolls), reason, bool(scene.dice.typed)))
        return [*events, ReasonNoted(unquote(self.reason))] if self.reason else events


def _people(scene: Scene, names: str) -> list[Roller | str | None]:
    """Any other name is just a label. The party also takes in whoever plays a plain unit."""
    people: list[Roller | str | None] = []
    for name in bare_names(names):
        people += (rollers(scene, name) + _players_units(scene, name)) or [name]
    return people


def _players_units(scene: Scene, name: str) -> list[Roller]:
    if fold(name) != finding.PARTY or (not scene.party.living and lookup.search(scene, name, Unit)):
        return []
    claimed = [unit for unit in scene.encounter.fighting(Unit) if unit.id in scene.seats.claims]
    return [Roller(None, unit) for unit in claimed if not (unit.crew or unit.ammunition)]


def _as_unit(who: Roller | str | None) -> Unit | str | None:
    return (who.unit or who.name) if isinstance(who, Roller) else who
