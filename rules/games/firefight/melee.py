"""`/strike`: a blow with a fist, a knife or a club [house]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules.basics.model import Score
from rules.basics.refusal import Incomplete
from rules.basics.task_checks import Contest, roll_contest
from rules.campaign.checks import Paired, paired
from rules.engine import lookup
from rules.engine.chances import Chances, chance_to_win, every_roll
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.inputs import Ability, Unlisted
from rules.engine.moves import Move, Variant
from rules.engine.orders import AIMED, ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy
from rules.games.firefight.actions import STRUCK, insist_free, spend
from rules.games.firefight.ground import insist_together
from rules.games.firefight.hits import locate
from rules.games.firefight.numbers import FIRE
from rules.games.firefight.people import acting, foes, somebody
from rules.games.firefight.wounds import (
    Body,
    RollsHits,
    body_of,
    drop_chances,
    inflict,
    roll_of,
    suffer,
    toll,
)
from rules.state.firefight.characters import Character
from rules.state.firefight.wounds import Hit


@dataclass(frozen=True)
class Blow:
    attacker: Character
    target: Character
    score: int
    guard: int
    damage: int
    bare: bool
    typed: bool
    """Whether a figure was typed over a real attacker's."""
    body: Body
    learnt: Paired | None

    @property
    def chance_to_hit(self) -> Fraction:
        return chance_to_win(self.score, self.guard, self.body.house)

    @property
    def chance_to_drop(self) -> Fraction:
        ours = every_roll(self.score, None, self.body.house)
        theirs = every_roll(self.guard, None, self.body.house)
        impacts = []
        for contest in (Contest(one, other) for one in ours for other in theirs):
            hit = RollsHits((self.damage,), contest.degree == "critical", self.bare)
            impacts.append(hit if contest.won else RollsHits())
        return toll(self.body, (roll_of(impacts),)).drop


class Swung(Reading):
    routine = True
    blow: Blow
    contest: Contest
    hit: Hit | None

    @property
    def attacks(self) -> Sequence[Attacked]:
        return attacked(self.blow.attacker, self.blow.target, self.hit is not None)


def close_combat(who: Character, *, bare: bool) -> int:
    """The skill that suits, or the other, or else the ranged ability less 2."""
    sheet = who.sheet
    skills = (sheet.unarmed, sheet.melee) if bare else (sheet.melee, sheet.unarmed)
    return next((s for s in skills if s is not None), sheet.ability + FIRE.untrained_blow)


class Strike(Move[Blow], verb="strike", flags=AIMED, extras=ALL_EXTRAS):
    """Hit someone with a fist, a knife or a club. It is an opposed check."""

    target: Annotated[str, Enemy(Character, types=True)] | None = None
    """Who is struck"""
    attacker: Annotated[str, Actor(Character, types=True)] | None = None
    """Who strikes. By default your own character"""
    ability: Ability | None = None
    """Combat: Unarmed or Melee. By default theirs, or their ranged ability less 2"""
    damage: Score | None = None
    """What the weapon adds to Strength. 0 is bare hands. By default what they carry"""
    attribute: Unlisted[str | None] = None
    """What their sheet's skill is rolled with, once that has been asked"""

    @classmethod
    def variants(cls, scene: Scene, who: Character) -> Iterable[Variant]:
        return [{"target": foe.name} for foe in foes(scene.encounter, who)]

    def plan(self, scene: Scene) -> Blow:
        who = acting(scene, self.attacker, self.ability, option="attacker")
        insist_free(scene, who)
        if self.target:
            target = lookup.bare_target(scene, self.target, Character)
        elif who.real:
            raise Incomplete("Name who is struck, in the target option.", "target")
        else:
            target = somebody(scene, "Target", "target")
        scene.insist(target is not who, f"{who.name} is the attacker. Choose another target.")
        scene.insist_present(target)
        insist_together(scene, who, target)
        weapon = who.sheet.melee_damage if self.damage is None else self.damage
        skills = ("melee", "unarmed") if weapon else ("unarmed", "melee")
        learnt = paired(scene, who, skills, self.attribute) if self.ability is None else None
        own = learnt.score if learnt else close_combat(who, bare=not weapon)
        ability = own if self.ability is None else self.ability
        guard = close_combat(target, bare=not target.sheet.melee_damage) - target.impairment
        return Blow(
            attacker=who,
            target=target,
            score=ability - who.impairment + scene.modifier,
            guard=0 if target.unable else guard,
            damage=who.sheet.strength + weapon,
            bare=not weapon,
            typed=who.real and bool(self.given("ability", "damage")),
            body=body_of(scene, target),
            learnt=learnt,
        )

    def resolve(self, scene: Scene, blow: Blow) -> Sequence[Event]:
        spend(scene, blow.attacker, STRUCK)
        contest = roll_contest(scene.dice, blow.score, blow.guard, scene.house)
        learnt = blow.learnt.keep(scene) if blow.learnt else ()
        if not contest.won:
            return [Swung(blow, contest, None), *learnt]
        (hit,) = locate(scene.dice, [blow.damage])
        critical = contest.degree == "critical"
        inflict(scene, blow.target, hit, blow.attacker, critical=critical, bare=blow.bare)
        return [Swung(blow, contest, hit), *suffer(scene, [blow.target]), *learnt]

    def odds(self, _scene: Scene, blow: Blow) -> Sequence[Event]:
        chances = {"to hit": blow.chance_to_hit} | drop_chances(blow.target, blow.chance_to_drop)
        return [Chances("strike", (blow.attacker,), blow.target, chances)]
