"""Plain rolls and task checks, and the tables that every game shares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from typing import Annotated

from icepool import Die

from rules.basics import expression as expressions
from rules.basics.expression import Expression
from rules.basics.expression.rolling import Series
from rules.basics.house import EFFECTS
from rules.basics.names import matches, pick, unquote
from rules.basics.refusal import Refusal, listing, quote
from rules.basics.rows import USUAL_THRESHOLDS
from rules.basics.task_checks import (
    DIFFICULTIES,
    TASKS,
    Contest,
    TaskRoll,
    read_difficulty,
    roll_contest,
    roll_task,
)
from rules.basics.typed import is_number, whole_number
from rules.campaign import finding, seats
from rules.campaign.abilities import Ability as SheetAbility
from rules.campaign.checks import (
    Attribute,
    CheckResult,
    Roller,
    SkillName,
    remember,
    roller_for,
    rollers,
    settled,
)
from rules.engine import lookup
from rules.engine.chances import Chances, chance, chance_to_win, every_roll
from rules.engine.events import Event, Reading
from rules.engine.game import Chart
from rules.engine.inputs import Ability, Difficulty, UnitName
from rules.engine.moves import Move
from rules.engine.orders import ALL_EXTRAS, DICE, HIDDEN, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Names, Typed
from rules.state.unit import Unit

_ANYONE_MAY_HIDE = CommandFlags(again=True, players_may_hide=True)
_CHECK = replace(_ANYONE_MAY_HIDE, lasting=True)


class Rolled(Event):
    series: tuple[Series, ...]


@dataclass(frozen=True)
class Attempt:
    """A planned check: against a difficulty, an opponent's ability, or nothing."""

    unit: Unit | None
    skill: str | None
    ability: int
    difficulty: int | None
    opponent: Unit | None
    opposition: int | None
    roller: Roller | None = None
    rival: Roller | None = None
    """These two are set for those who have a sheet of skills."""
    working: SheetAbility | None = None


class Checked(Reading):
    attempt: Attempt
    roll: TaskRoll | Contest
    fortune: int = 0
    """The points that the roller could now spend on it."""

    @property
    def tried(self) -> CheckResult | None:
        """An opposed check is one against the opponent's result, which wins a tie."""
        who, task = self.attempt.roller or Roller(None, self.attempt.unit), self.roll
        if isinstance(task, Contest):
            task = replace(task.attacker, difficulty=task.defender.result + 1)
        return CheckResult.of(who, self.attempt.skill, task) if who.name else None


class Roll(Move[Expression], verb="roll", flags=_ANYONE_MAY_HIDE, extras=DICE | HIDDEN):
    """Roll any dice."""

    expression: str
    """Like 3d6+2, d20 or 4d6kh3, with any comment last"""

    def plan(self, _scene: Scene) -> Expression:
        return expressions.parse(self.expression)

    def resolve(self, scene: Scene, parsed: Expression) -> Sequence[Event]:
        return [Rolled(parsed.roll(scene.dice))]


def _rollers(scene: Scene, typed: Typed) -> Iterable[str]:
    own = [p.name for p in scene.party.living if scene.party.gm or p.player == scene.user]
    own += [npc.name for npc in scene.party.known_npcs]
    return [*own, *Names(Unit, own=True).source(scene, typed)]


class Check(Move[Attempt], verb="check", flags=_CHECK, extras=ALL_EXTRAS):
    """Make a task check."""

    ability: Ability | None = None
    """Attribute + skill + 2 for a specialty. By default your unit's"""
    difficulty: Difficulty | None = None
    """A name, like Tricky, or a number"""
    unit: Annotated[str, Names(Unit, own=True, source=_rollers)] | None = None
    """Who makes the check. By default your own character or unit"""
    skill: SkillName | None = None
    """A skill or an attribute. Piloting (Shuttle) says which specialty it calls for"""
    against: UnitName | None = None
    """An opponent or their ability, for an opposed check"""
    attribute: Attribute | None = None
    """What to roll the skill with, if not its usual attribute"""

    def plan(self, scene: Scene) -> Attempt:
        if self.difficulty is not None and self.against is not None:
            raise Refusal("Give a difficulty or an opponent to roll against, not both.")
        if (roller := self._with_a_sheet(scene)) and (self.skill or self.ability is not None):
            return self._from_the_sheet(scene, roller)
        self.refuse_unused("attribute", because="An attribute goes with a skill on a sheet.")
        if roller and not roller.unit and (self.difficulty or self.against or self.unit):
            raise Refusal(f"Add the skill option, to say what {roller.name} is trying.")
        who, skill, ability = self._roller(scene)
        if ability is None and (self.difficulty or self.against or skill):
            raise Refusal("Add the ability option, like 9, or name a unit that has the skill.")
        attempt = self._attempt(scene, who, skill, ability or 0)
        return replace(attempt, roller=roller) if who and roller else attempt

    def _attempt(self, scene: Scene, who: Unit | None, skill: str | None, ability: int) -> Attempt:
        rival = _with_a_sheet(scene, self.against) if self.against and skill else None
        opposition: int | None
        if rival and skill:
            theirs = rival.ability(scene, skill)
            if not theirs.parts:
                advice = "Give their ability as a number."
                raise Refusal(f"{rival.name} has no {theirs.skill}. {advice}")
            opponent, opposition = rival.unit, theirs.total
        else:
            opponent, opposition = self._opponent(scene, skill)
        target = None if self.difficulty is None else read_difficulty(self.difficulty)
        skill = skill and unquote(skill)
        ability += scene.modifier
        return Attempt(who, skill, ability, target, opponent, opposition, rival=rival)

    def _with_a_sheet(self, scene: Scene) -> Roller | None:
        if self.unit is not None:
            return _with_a_sheet(scene, self.unit)
        if self.ability is not None:
            return None
        if person := finding.own(scene):
            return roller_for(scene, person)
        own = [u for u in scene.encounter.visible(gm=False) if scene.owns(u) and u.abilities]
        return Roller(None, own[0]) if len(own) == 1 else None

    def _from_the_sheet(self, scene: Scene, roller: Roller) -> Attempt:
        if roller.person:
            finding.require_control(scene, roller.person)
            why = seats.why_unable(roller.person)
            scene.insist(not why, f"{roller.name} is {why}.")
        elif roller.unit:
            scene.require_control(roller.unit)
        if self.ability is not None:
            self.refuse_unused("attribute", because="The ability that you gave is the whole of it.")
            attempt = self._attempt(scene, roller.unit, self.skill, self.ability)
            return replace(attempt, roller=roller)
        found, roller = settled(scene, roller, self.skill or "", self.attribute)
        attempt = self._attempt(scene, roller.unit, found.skill, found.total)
        return replace(attempt, roller=roller, working=found)

    def _roller(self, scene: Scene) -> tuple[Unit | None, str | None, int | None]:
        """Who rolls, with which skill, and at what ability."""
        skill, ability = self.skill, self.ability
        has_own = any(scene.owns(u) and u.skills for u in scene.encounter.visible(gm=scene.gm))
        if self.unit is None and not (ability is None and has_own):
            return None, skill, ability
        who = lookup.actor(scene, self.unit, Unit, option="unit")
        if ability is None:
            scene.insist(not who.out, f"{who.name} is {who.out}. Give the ability as a number.")
            skill, ability = _skill(who, skill)
        if skill is not None:
            insist_may_try(who, scene, skill)
        return who, skill, ability

    def _opponent(self, scene: Scene, skill: str | None) -> tuple[Unit | None, int | None]:
        if self.against is None:
            return None, None
        if is_number(self.against):
            return None, whole_number(self.against, "opponent's ability")
        opponent = lookup.bare_target(scene, self.against, Unit)
        shared = skill if matches(skill or "", opponent.skills, lambda name: [name]) else None
        return opponent, _skill(opponent, shared)[1]

    def resolve(self, scene: Scene, plan: Attempt) -> Sequence[Event]:
        roll: TaskRoll | Contest
        if plan.opposition is None:
            roll = roll_task(scene.dice, plan.ability, plan.difficulty, scene.house)
        else:
            roll = roll_contest(scene.dice, plan.ability, plan.opposition, scene.house)
        if plan.roller is None:
            return [Checked(plan, roll)]
        person = plan.roller.person
        fortune = person.fortune if person and not scene.notes.hidden else 0
        return [Checked(plan, roll, fortune), *remember(scene, plan.roller)]

    def odds(self, scene: Scene, plan: Attempt) -> Sequence[Event]:
        rolls, chances = every_roll(plan.ability, plan.difficulty, scene.house), {}
        if plan.opposition is not None:
            chances["to win"] = chance_to_win(plan.ability, plan.opposition, scene.house)
        elif plan.difficulty is not None:
            chances["to succeed"] = chance(Die([roll.success for roll in rolls]))
            critical = [roll.success and roll.degree == "critical" for roll in rolls]
            chances["of a critical success"] = chance(Die(critical))
        chances["of a Setback"] = chance(Die([roll.setback for roll in rolls]))
        results: Die[int] = Die([roll.result for roll in rolls])
        who = (plan.unit,) if plan.unit else ()
        return [Chances("task check", who, plan.opponent, chances, results, "result")]


def _with_a_sheet(scene: Scene, typed: str) -> Roller | None:
    """Of a ship's crew, the caller's own character."""
    found = [] if is_number(typed) else rollers(scene, typed)
    if not any(each.sheet for each in found):
        return None
    own = [each for each in found if each.person and each.person.player == scene.user]
    if len(found) > 1 and len(own) != 1:
        raise Refusal(f"{quote(typed)} could be {listing(each.name for each in found)}. Name one.")
    return (own or found)[0]


@singledispatch
def insist_may_try(_unit: Unit, _scene: Scene, _skill: str, /) -> None:
    """Uphold a game's limits on who may check what. Most have none."""


def _skill(unit: Unit, typed: str | None) -> tuple[str, int]:
    if not unit.skills:
        raise Refusal(f"{unit.name} has no abilities on its sheet. Give the ability as a number.")
    name = pick(typed, unit.skills, f"skill of {unit.name}") if typed else next(iter(unit.skills))
    return name, unit.skills[name]


def difficulties(_scene: Scene) -> Chart:
    return Chart(("Difficulty", "Number"), list(DIFFICULTIES.items()), "house")


def degrees(scene: Scene) -> Chart:
    normal, significant = TASKS.normal_margin, TASKS.significant_margin
    critical = scene.house.critical_margin
    rows = [
        (_span(0, normal), "marginal"),
        (_span(normal, significant), "normal"),
        (_span(significant, critical), "significant"),
        (f"{critical}+", "critical"),
    ]
    return Chart(("Margin", "Degree"), rows, "house")


def _span(least: int, beyond: int) -> str:
    return f"{least}–{beyond - 1}" if beyond - least > 1 else str(least)


def thresholds(_scene: Scene) -> Chart:
    rows = [(n, " ".join(map(str, numbers))) for n, numbers in USUAL_THRESHOLDS.items() if numbers]
    return Chart(("Rows", "Thresholds"), rows, "core")


def house_rules(scene: Scene) -> Chart:
    return Chart(("Rule", "Here"), [(rule, scene.house.setting(rule)) for rule in EFFECTS], "house")


CHARTS = {
    "Difficulties": difficulties,
    "Degrees": degrees,
    "Usual thresholds": thresholds,
    "House rules": house_rules,
}
