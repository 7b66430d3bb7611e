"""`/grenade` and `/prep`: who throws what at whom, and getting a grenade ready."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Annotated, Literal

from rules.basics.geometry import Cell
from rules.basics.model import build
from rules.basics.names import pick
from rules.basics.refusal import Refusal
from rules.basics.task_checks import TaskRoll, read_difficulty, roll_task
from rules.campaign.seats import use_up
from rules.engine import lookup
from rules.engine.chances import Chances, every_roll
from rules.engine.events import Event, Reading
from rules.engine.inputs import Ability, Difficulty
from rules.engine.moves import Move, Variant
from rules.engine.orders import ALL_EXTRAS, FORCE, HIDDEN, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, one_of
from rules.games.firefight.actions import READIED, THROWN, insist_free, spend
from rules.games.firefight.grenade_aiming import Aim, chance_on_target, plan_aim
from rules.games.firefight.grenade_blasts import calls_for_checks, outside, refuse_idle_rulings
from rules.games.firefight.grenade_landing import (
    GrenadeThrow,
    confide,
    goes_off_at_once,
    land,
    require_a_chance_to_dodge,
)
from rules.games.firefight.ground import cell_of, deck_of, people_at
from rules.games.firefight.numbers import BLASTS, GRENADES
from rules.games.firefight.odds import chance_to_fell, grenade_effects
from rules.games.firefight.people import (
    Actors,
    Race,
    Targets,
    acting,
    foes,
    has_a_character,
    somebody,
)
from rules.map.placing import PlaceName
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import GrenadeKind, Payload, Rounds

Arming = Literal["armed", "unarmed", "dropped"]
MOST_OFFERED = 24
MOST_NEAR = 3
"""Babcom knows no distances, so its offers take this many of a squad to be close together."""


class Readied(Event):
    routine = True
    character: Character
    ready: bool


class PrepGrenade(
    Move[list[Character]], verb="prep", extras=HIDDEN | FORCE, label="Ready a grenade"
):
    """Spend a round fetching a grenade from a pack, or preparing it."""

    unit: Actors | None = None
    """Characters or groups. By default your own character"""

    def plan(self, scene: Scene) -> list[Character]:
        scene.require_encounter()
        people = lookup.actors(scene, self.unit, Character, option="unit")
        for who in people:
            if next_step(scene, who) is None:
                raise Refusal(f"{who.name} has a grenade ready. Throw it with /grenade.")
            insist_free(scene, who)
            scene.insist(who.grenades != (), f"{who.name} has no grenades left.")
        return people

    def is_sensible(self, _scene: Scene, people: list[Character]) -> bool:
        return all(who.grenades for who in people)

    def resolve(self, scene: Scene, people: list[Character]) -> Sequence[Event]:
        for who in people:
            spend(scene, who, READIED)
            who.grenade = next_step(scene, who) or who.grenade
        return [Readied(who, ready=next_step(scene, who) is None) for who in people]


def next_step(scene: Scene, who: Character) -> Literal["fetched", "prepared"] | None:
    """What `/prep` would do next, if anything. A pack costs a round, as does `grenade-prep`."""
    if who.grenade == "stowed" and not who.bandoleer:
        return "fetched"
    return "prepared" if who.grenade != "prepared" and scene.house.grenade_prep == "on" else None


def insist_ready(scene: Scene, who: Character, *, rush: bool) -> None:
    step = next_step(scene, who)
    packed = f"{who.name}'s grenades are in a pack. Spend a round on /prep to fetch one."
    scene.insist(step != "fetched", packed)
    unready = f"{who.name} has no grenade prepared. Spend a round on /prep, or add rush:True."
    scene.insist(step != "prepared" or rush, unready)


class Rushed(Reading):
    thrower: Character
    task: TaskRoll
    typed: bool
    """Whether its ability was typed over a real character's."""


class ThrowGrenade(
    Move[GrenadeThrow],
    verb="grenade",
    flags=CommandFlags(attack=True, secret_inputs=True),
    extras=ALL_EXTRAS,
    label="Throw a grenade",
):
    """Throw a grenade. It lands, those near it may dodge, and then it goes off.

    One that the table cannot see goes off at once.
    """

    type: Annotated[str, one_of(*GRENADES)]
    """Its kind. Only you and the GM know until it goes off"""
    targets: Targets | None = None
    """Who is near it. Characters or groups, with any metres: Thug 1, Boss at 4"""
    thrower: Annotated[str, Actor(Character, types=True)] | None = None
    """Who throws. By default your own character"""
    at: PlaceName | None = None
    """On a deck plan: the place that it is thrown at"""
    rounds: Rounds | None = None
    """GM: how long gas lasts. By default d5 rounds"""
    rush: bool = False
    """Rush the prep. A ranged check takes the place of a round"""
    now: bool = False
    """No wait for dodges. It goes off at once"""
    enclosed: bool | None = None
    """A very enclosed space. Concussion does 2 more damage"""
    weather: bool | None = None
    """GM: heavy rain or wind. It makes gas useless"""
    race: Race | None = None
    """The gas's race. Stun gas made for one is harder on it, and easier on others"""
    exclusive: bool | None = None
    """GM: it spares other races. For race-specific gas"""
    ability: Ability | None = None
    """For a rush. By default the thrower's ranged ability"""
    difficulty: Difficulty | None = None
    """For a rush. By default Tricky; Difficult or more for an unfamiliar type"""
    hidden: bool = False
    """GM: it goes off at once, and only you see the result"""

    @classmethod
    def variants(cls, scene: Scene, who: Character) -> Iterable[Variant]:
        """Each kind that they carry, at the largest groups."""
        groups = clusters(scene.encounter, foes(scene.encounter, who))
        groups.sort(key=len, reverse=True)
        kinds = who.carried
        wanted = max(1, MOST_OFFERED // (len(kinds) or 1))
        return [{"type": k, "targets": listed(group)} for group in groups[:wanted] for k in kinds]

    def plan(self, scene: Scene) -> GrenadeThrow:
        payload = self._payload()
        if not self.rush and self.given("ability", "difficulty"):
            raise Refusal("An ability and a difficulty are for a rushed prep. Add rush:True.")
        who = self._thrower(scene, payload)
        typed = lookup.targets(scene, self.targets, Character) if self.targets else []
        named = lookup.once_each(typed)
        ruled = payload.rounds or payload.weather or payload.exclusive
        if ruled and not (scene.practice or scene.asking):
            scene.require_gm("rule on how long gas lasts, the weather, or whom it spares")
        check = None
        if who and self.rush:
            score = who.sheet.ability if self.ability is None else self.ability
            score += scene.modifier - who.impairment
            check = score, read_difficulty(self.difficulty or BLASTS.rush)
        aim = plan_aim(scene, who, self.at, named)
        near = _seen_at(scene, aim.at) if aim else tuple(item.unit for item in named)
        distances = {item.unit.id: item.distance for item in named if item.distance is not None}
        hidden = self.hidden or (bool(named) and all(item.unit.hidden for item in named))
        if not (check or (aim and aim.steps)):
            self._refuse_idle_modifier(scene, payload, near, hidden=hidden)
        if not scene.asking:
            astray = deck_of(scene.encounter).open_neighbours(aim.at) if aim and aim.steps else []
            at_risk = [*near, *(each for cell in astray for each in _seen_at(scene, cell))]
            require_a_chance_to_dodge(scene, at_risk, now=self.now, hidden=hidden)
        felling = partial(_felling, scene, payload, near)
        return GrenadeThrow(who, payload, near, distances, check, hidden, felling, aim)

    def _refuse_idle_modifier(
        self, scene: Scene, payload: Payload, near: Sequence[Character], *, hidden: bool
    ) -> None:
        at_once = goes_off_at_once(scene, near, now=self.now, hidden=hidden)
        if not (calls_for_checks(payload) and (near or scene.asking)):
            scene.refuse_modifier("That throw calls for no checks.")
        if not (self.now if scene.asking else at_once):
            scene.refuse_modifier("Its checks wait for /detonate, which takes their modifier.")

    def _payload(self) -> Payload:
        traits = self.given("rounds", "enclosed", "weather", "race", "exclusive")
        payload = build(Payload, traits | {"kind": pick(self.type, GRENADES, "grenade")})
        refuse_idle_rulings(self, payload)
        if payload.kind != "stun gas":
            self.refuse_unused("race", because="Only stun gas is made for one race.")
        if payload.exclusive and not payload.race:
            raise Refusal("Name the race that the gas is made for, in the race option.")
        return payload

    def _thrower(self, scene: Scene, payload: Payload) -> Character | None:
        """A GM who has no character need not name a thrower."""
        if self.thrower is None and scene.gm and not has_a_character(scene):
            return somebody(scene, "Thrower", "thrower") if self.rush else None
        who = acting(scene, self.thrower, self.ability, option="thrower")
        insist_free(scene, who)
        unchecked = who.grenades is None and (scene.house.sequence != "strict" or not who.real)
        carried = scene.asking or unchecked or payload.kind in who.carried
        scene.insist(carried, f"{who.name} has no {payload.kind} grenade. /play lists theirs.")
        if who.real and scene.encounter.turn and not scene.asking:
            insist_ready(scene, who, rush=self.rush)
        return who

    def resolve(self, scene: Scene, throw: GrenadeThrow) -> Sequence[Event]:
        if not throw.hidden:
            _keep_public(scene)
        if who := throw.thrower:
            spend(scene, who, THROWN)
            who.throw(throw.payload.kind)
            use_up(scene, who, throw.payload.kind)
        if not (who and throw.rush):
            return land(scene, throw, now=self.now)
        task = roll_task(scene.dice, *throw.rush, scene.house)
        rushed = Rushed(who, task, typed=who.real and self.ability is not None)
        if arming(task) == "unarmed":
            return [rushed, confide(scene, throw.payload)]
        if dropped := arming(task) == "dropped":
            feet = throw.aim and cell_of(scene.encounter, who)
            throw = replace(throw, targets=(who,), distances={}, aim=Aim(feet, 0) if feet else None)
        return [rushed, *land(scene, throw, now=self.now, dropped=dropped)]

    def odds(self, scene: Scene, throw: GrenadeThrow) -> Sequence[Event]:
        """Each victim's chances are for a grenade that catches them, and gas that they stay in."""
        odds, payload = [], throw.payload
        if throw.thrower and throw.rush:
            ends = [arming(roll) for roll in every_roll(*throw.rush, scene.house)]
            chances = {
                "to throw it armed": Fraction(ends.count("armed"), len(ends)),
                "to drop it armed": Fraction(ends.count("dropped"), len(ends)),
            }
            odds.append(Chances("rushed prep", (throw.thrower,), None, chances))
        if throw.thrower and throw.aim and throw.aim.steps:
            lands = chance_on_target(scene, throw.thrower, throw.aim.steps)
            odds.append(Chances("throw", (throw.thrower,), None, {"to land on target": lands}))
        for victim in throw.targets or (somebody(scene, "Person", "targets"),):
            spared = outside(payload, throw.distances.get(victim.id))
            effects = {} if spared else grenade_effects(scene, payload, victim, now=self.now)
            chances = effects or {"to be affected": Fraction(0)}
            odds.append(Chances(f"{payload.kind} grenade", (), victim, chances))
        return odds


def should_throw(encounter: Encounter, who: Character) -> bool:
    """The autopilot throws one grenade a side each round, or each fight if they are unlimited."""
    side = (each for each in encounter.all(Character) if each.side == who.side)
    thrown = (c.has_thrown if who.grenades == "unlimited" else THROWN in c.used for c in side)
    return bool(who.grenades) and not any(thrown)


def at_hand(who: Character) -> list[GrenadeKind]:
    """The kinds that the autopilot chooses among."""
    return ["flash-bang"] if who.grenades == "unlimited" else who.carried


def clusters(encounter: Encounter, people: Iterable[Character]) -> list[list[Character]]:
    """Those who stand together. With no plan, a few at a time of each squad, and then the rest."""
    people = list(people)
    if cells := {who.id: cell for who in people if (cell := cell_of(encounter, who))}:
        occupied = dict.fromkeys(cells.values())
        return [[who for who in people if cells.get(who.id) == cell] for cell in occupied]
    sizes = Counter(who.groups[0] for who in people)
    found: dict[tuple[str, str], list[Character]] = {}
    for who in people:
        squad = who.groups[0] if sizes[who.groups[0]] > 1 else ""
        found.setdefault((who.side, squad), []).append(who)
    return [g[n : n + MOST_NEAR] for g in found.values() for n in range(0, len(g), MOST_NEAR)]


def listed(people: Iterable[Character]) -> str:
    return ", ".join(who.name for who in people)


def _seen_at(scene: Scene, cell: Cell) -> tuple[Character, ...]:
    return tuple(who for who in people_at(scene.encounter, cell) if not who.hidden)


def _felling(scene: Scene, payload: Payload, near: Sequence[Character]) -> Fraction:
    return Fraction(sum(chance_to_fell(scene, payload, who) for who in near), len(near) or 1)


def arming(task: TaskRoll) -> Arming:
    """A Setback drops it armed, even on a success."""
    return "dropped" if task.setback else "armed" if task.success else "unarmed"


def _keep_public(scene: Scene) -> None:
    """Nobody sees this command's inputs, so a hidden victim need not make all of it private."""
    acting = {unit.id for unit in scene.notes.acting}
    scene.notes.named = {
        key: [unit for unit in units if not unit.hidden or unit.id in acting]
        for key, units in scene.notes.named.items()
    }
