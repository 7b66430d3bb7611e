"""`/fighters`: launching groups, their attacks on ships, and dogfights between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from rules.basics.geometry import Range
from rules.basics.names import unquote
from rules.basics.refusal import count
from rules.engine import lookup, spawning
from rules.engine.batches import TARGET_OUT, Batch, HeldFire, plan_each
from rules.engine.chances import total
from rules.engine.events import Attacked, Event, attacked
from rules.engine.inputs import Text, between
from rules.engine.moves import Move
from rules.engine.orders import ALL_EXTRAS, ATTACK, FORCE, HIDDEN, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.engine.targets import measure
from rules.games.fleet import fire
from rules.games.fleet.estimates import mean_as_one_weapon
from rules.games.fleet.fire import (
    ActingShip,
    AnyTarget,
    DamageRoll,
    Scoring,
    Target,
    harm_chances,
    insist_within,
    lone_weapon,
)
from rules.games.fleet.point_defence import may_defend, whole_weapons_left
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Gate, Group, GroupSheet
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.unit import FIRED

LAUNCHED = "group launch"
USUAL_GROUP = "Fighter group"


class GroupsLaunched(Event):
    routine = True

    ship: Ship
    groups: tuple[Group, ...]
    aboard: int


@dataclass(frozen=True)
class GroupStrike:
    """One group's fire. It counts as one weapon, with one die at least, and no range bonus."""

    group: Group
    target: Target
    range: Range
    dice: int
    tech_dice: int
    scoring: Scoring


class Strafed(DamageRoll):
    routine = True

    strike: GroupStrike
    faces: tuple[int, ...]
    in_reply: bool

    @property
    def scored(self) -> int:
        return self.strike.scoring.weapons([self.faces])

    @property
    def attacks(self) -> Sequence[Attacked]:
        group, target = self.strike.group, self.strike.target
        result = self.in_words(self.strike.scoring.volley(self.scored), target)
        return attacked(group, target, self.scored > 0, result)


class Unopposed(Event):
    """A typed attack landed before its target's defences had fired."""

    group: Group
    target: Target


class Immune(Event):
    """A ship's point defence did not fire at its attacker, since it could do it no harm."""

    routine = True
    group: Group
    target: Target


class LaunchGroups(
    Move[tuple[Ship, int]],
    verb="fighters launch",
    flags=CommandFlags(attack=True),
    extras=HIDDEN | FORCE,
):
    """Launch fighter groups from a ship's bays.

    They have their ship's tech.
    """

    ship: ActingShip | None = None
    """The carrier. By default your own ship"""
    count: Annotated[int, between(1, 20)] | None = None
    """How many groups. By default all that it can launch"""
    name: Text | None = None
    """Alpha makes Alpha 1, Alpha 2 and so on. By default they take the ship's name"""

    def plan(self, scene: Scene) -> tuple[Ship, int]:
        named = self.ship or lookup.likely_ship(scene, lambda own: own.groups_aboard)
        ship = lookup.actor(scene, named, Ship, option="ship")
        scene.insist_able(ship)
        most, aboard = may_launch(scene, ship), ship.groups_aboard
        number = self.count or most or 1
        scene.insist(number <= aboard, f"{ship.name} has {count(aboard, 'fighter group')} aboard.")
        scene.insist(
            number <= most or number > aboard,
            f"{ship.name} launches {count(ship.sheet.launch_rate, 'group')} a turn, and can launch "
            f"{most} more in this one.",
        )
        spawning.require_room(scene.encounter, number)
        return ship, number

    def resolve(self, scene: Scene, plan: tuple[Ship, int]) -> Sequence[Event]:
        ship, number = plan
        usual = scene.catalogue.sheet(USUAL_GROUP, GroupSheet)
        sheet = usual.but(tech=ship.sheet.tech)
        typed = unquote(self.name or "")
        name, secret = typed or f"{ship.name[:23]} group", None
        if ship.hidden:
            name, secret = typed or "Group", name
        fresh = max(0, ship.groups_aboard - len(ship.landed))
        again = landed_groups(scene.encounter, ship)[: max(0, number - fresh)]
        groups = [
            spawning.launch(scene, ship, sheet, name, Group, secret)
            for _ in range(number - len(again))
        ]
        for group in again:
            group.landed, group.position = False, ship.position
            ship.landed.remove(group.id)
        for group in (*groups, *again):
            group.carrier = ship.id if ship.real else None
            scene.use(group, LAUNCHED)
        ship.sorties += min(number, ship.groups_aboard)
        scene.use(ship, LAUNCHED, number)
        return [GroupsLaunched(ship, (*groups, *again), ship.groups_aboard)]


def landed_groups(encounter: Encounter, ship: Ship) -> list[Group]:
    """The strongest first. They launch after those that have never flown, with their losses."""
    groups = filter(None, (encounter.get(id, Group) for id in ship.landed))
    return sorted(groups, key=lambda group: group.losses)


def may_launch(scene: Scene, ship: Ship) -> int:
    return max(0, min(ship.groups_aboard, ship.sheet.launch_rate - scene.has_used(ship, LAUNCHED)))


class Strafe(Move[Batch[GroupStrike]], verb="fighters attack", flags=ATTACK, extras=ALL_EXTRAS):
    """Attack a ship with fighter groups, or dogfight another group."""

    target: AnyTarget
    """A ship, gate or group. Let its point defence fire first"""
    range: Text | None = None
    """In inches. By default the map's, or else 6"""
    group: Annotated[str, Actor(Group, groups=True, types=True)] | None = None
    """The groups that attack. By default all of yours that can"""

    def plan(self, scene: Scene) -> Batch[GroupStrike]:
        aim: lookup.Listed[Target] = lookup.target(scene, self.target, Ship, Gate, Group)
        target, typed = aim.unit, (aim.distance, self.range)
        groups = lookup.actors(scene, self.group or _wave(scene, target), Group, option="group")

        def plan_one(group: Group, _place: int) -> GroupStrike:
            reach = measure(scene, group, target, *typed, assume=FLEET.groups.reach)
            return plan_strike(scene, group, target, reach)

        strikes, held = plan_each(groups, plan_one)
        if scene.house.sequence == "strict" and any(_is_unopposed(scene, s) for s in strikes):
            scene.insist(False, f"{target.name}'s defences have yet to fire. They go first.")
        return strikes, held

    def is_sensible(self, scene: Scene, plan: Batch[GroupStrike]) -> bool:
        """Before the defences have fired, a panel offers to declare the attack instead."""
        return not any(_is_unopposed(scene, strike) for strike in plan[0])

    def resolve(self, scene: Scene, plan: Batch[GroupStrike]) -> Sequence[Event]:
        """Each is a separate attack. A defending group fights the first, at its full strength."""
        strikes, held = plan
        events: list[Event] = []
        early = [Unopposed(s.group, s.target) for s in strikes if _is_unopposed(scene, s)][:1]
        immune = [Immune(s.group, s.target) for s in strikes if _expected_losses(scene, s) == 0][:1]
        reply = return_fire(scene, strikes[0])
        rolls = [Strafed(strike, scene.dice.many(strike.dice), False) for strike in strikes]
        if reply:
            rolls.insert(1, Strafed(reply, scene.dice.many(reply.dice), True))
        for place, roll in enumerate(rolls):
            group, target = roll.strike.group, roll.strike.target
            if place and target.out and not roll.in_reply:
                events.append(HeldFire(group, TARGET_OUT))
                continue
            scene.use(group, FIRED)
            group.attacking = target.id if scene.encounter.turn and target.real else None
            damage = roll.strike.scoring.volley(roll.scored)
            # A copy records how many fighters the earlier attacks have left in its target.
            events += [replace(roll), *fire.land(scene, target, damage, group)]
        return [*immune, *events, *held, *early]

    def odds(self, scene: Scene, plan: Batch[GroupStrike]) -> Sequence[Event]:
        strikes, _ = plan
        damage = total(lone_weapon(strike.dice, strike.scoring) for strike in strikes)
        groups = (strike.group for strike in strikes)
        odds = [harm_chances("fighter attack", groups, strikes[0].target, damage)]
        if reply := return_fire(scene, strikes[0]):
            damage = lone_weapon(reply.dice, reply.scoring)
            odds.append(harm_chances("return fire", [reply.group], reply.target, damage))
        return odds


def _expected_losses(scene: Scene, strike: GroupStrike) -> float | None:
    """The fighters that its target's defences should kill. None if they are not due to fire."""
    ship = strike.target
    if not (scene.encounter.turn and isinstance(ship, Ship) and may_defend(ship)):
        return None
    return mean_as_one_weapon(scene, ship, strike.group, whole_weapons_left(ship))


def _is_unopposed(scene: Scene, strike: GroupStrike) -> bool:
    is_real = strike.group.real and strike.target.real and not scene.asking
    return is_real and bool(_expected_losses(scene, strike))


def _wave(scene: Scene, target: Target) -> str | None:
    """Every group of the caller's that has yet to fire, so long as they are all of one side."""
    if not scene.view.all(Group):
        scene.improvise("launch a group first, with /fighters launch")
        return USUAL_GROUP
    return likely_groups(
        scene, lambda own: own.side != target.side and not scene.has_used(own, FIRED)
    )


def likely_groups(scene: Scene, fitted: Callable[[Group], object]) -> str | None:
    """The names of the caller's groups that are fit for an order, if they are all of one side."""
    groups = lookup.likely(scene, Group, fitted=fitted)
    sides = {group.side for group in groups}
    return ", ".join(group.name for group in groups) if len(sides) == 1 else None


def plan_strike(scene: Scene, group: Group, target: Target, range: Range) -> GroupStrike:
    fire.insist_may_fire(scene, group, target)
    scene.insist_unused(group, FIRED, "fired")
    insist_within(scene, range.length, FLEET.groups.reach, "a fighter group")
    strike = _strike(scene, group, target, range)
    fire.insist_can_hurt(scene, group.name, target, strike.scoring, strike.dice)
    return strike


def _strike(scene: Scene, group: Group, target: Target, range: Range) -> GroupStrike:
    tech = group.sheet.tech
    dice = max(1, fire.weapon_dice(group.fighters, tech, target))
    scoring = fire.scoring_at(scene, tech, target)
    return GroupStrike(group, target, range, dice, dice - group.fighters, scoring)


def return_fire(scene: Scene, strike: GroupStrike) -> GroupStrike | None:
    """A group that is attacked fires back at once, unless it has fired this turn [house]."""
    defender = strike.target
    if not isinstance(defender, Group) or defender.out or scene.has_used(defender, FIRED):
        return None
    reply = _strike(scene, defender, strike.group, strike.range)
    return reply if reply.scoring.can_score(reply.dice) or scene.dice.unused else None
