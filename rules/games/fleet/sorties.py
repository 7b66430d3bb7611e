"""`/fighters send` and `/fighters land`: a group's move, and the attack that it declares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.basics.geometry import Position, length_of, nearest_clock_point, part_of
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.damage import Damaged, SystemHit
from rules.engine.events import Event, Moved
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy, Names
from rules.games.fleet import fire
from rules.games.fleet.defending import is_within
from rules.games.fleet.fire import Target
from rules.games.fleet.groups import landed_groups, likely_groups
from rules.map.placing import position_of
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Gate, Group
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.unit import FIRED, MOVED
from rules.state.whereabouts import whereabouts

SENT = "sent"
LANDING = FLEET.groups.landing
_ATTACKS_FROM = 4
_FAN = 40
"""The degrees between groups around one target, so that each shows on the map."""

Groups = Annotated[str, Actor(Group, groups=True)]


class Declared(Event):
    routine = True

    group: Group
    target: Target
    in_reach: bool
    """Whether it attacks. If not, it only heads for it, or keeps it company."""


class GroupLanded(Event):
    routine = True

    group: Group
    ship: Ship


class LostAboard(Event):
    group: Group
    ship: Ship


@dataclass(frozen=True)
class Sortie:
    groups: list[Group]
    target: Target


class SendGroups(Move[Sortie], verb="fighters send", extras=HIDDEN | FORCE):
    """Fly groups at an enemy and declare their attack, or fly them to a friend.

    The attack lands after the target's defences have fired.
    """

    target: Annotated[str, Enemy(Ship, Gate, Group)]
    """A ship, a gate or a group"""
    group: Groups | None = None
    """The groups. By default your own"""

    def plan(self, scene: Scene) -> Sortie:
        scene.require_encounter()
        kinds: tuple[type[Target], ...] = Ship, Gate, Group
        target = lookup.find(scene, self.target, *kinds)
        groups = _own_groups(scene, self.group)
        for group in groups:
            fire.insist_may_fire(scene, group, target)
            scene.insist_unused(group, SENT, "been sent")
            scene.insist_unused(group, FIRED, "fired")
            if group.position or target.position:
                position_of(group)
                position_of(target)
        return Sortie(groups, target)

    def resolve(self, scene: Scene, plan: Sortie) -> Sequence[Event]:
        target = plan.target
        events: list[Event] = []
        for group in plan.groups:
            if group.position and not scene.has_used(group, MOVED):
                events.append(_fly(scene, group, target))
            hostile = target.side in scene.encounter.enemies_of(group.side)
            attacks = hostile and is_within(scene.encounter, group, target, FLEET.groups.reach)
            group.attacking = target.id if attacks else None
            scene.use(group, SENT)
            events.append(Declared(group, target, attacks))
        return events


def _own_groups(scene: Scene, typed: str | None) -> list[Group]:
    if typed is None:
        typed = likely_groups(scene, lambda own: not (own.out or SENT in own.used))
    groups = lookup.actors(scene, typed, Group, option="group")
    if not all(group.real for group in groups):
        raise Refusal("That is a type. Name a group of this encounter.")
    return groups


def _fly(scene: Scene, group: Group, target: Target) -> Moved:
    """All fighters are agile, so it flies straight [house]."""
    here, there, speed = position_of(group).point, position_of(target).point, group.sheet.speed
    around = sum(
        scene.encounter.map.distance(other, target) <= _ATTACKS_FROM + 0.1 and SENT in other.used
        for other in scene.encounter.fighting(Group)
        if not other.hidden
    )
    friendly = target.side not in scene.encounter.enemies_of(group.side)
    gap = LANDING - 1 if friendly else _ATTACKS_FROM
    # Each later group takes the next spot outward, on alternate sides of the first.
    aside = _FAN * ((around + 1) // 2) * (-1) ** around
    end = there.step(there.heading(here) + aside, gap)
    map = scene.encounter.map
    way = map.route(here, end)
    if length_of(way) > speed or map.line(end, there)[1] or map.collision(way):
        way = map.route(here, there)
        way = part_of(way, min(speed, max(0, length_of(way) - gap)))
    end = way[-1]
    facing = nearest_clock_point(end.heading(there))
    group.position = Position.under_way(end, facing, 0)
    scene.use(group, MOVED)
    return Moved(
        group,
        tuple(way),
        position_of(group),
        f'{length_of(way):.0f}"',
        whereabouts=whereabouts(scene.encounter, group),
    )


def free_bays(ship: Ship) -> int:
    return ship.working("fighter bay") - ship.groups_aboard


def carriers(encounter: Encounter, group: Group) -> list[Ship]:
    """Its side's ships that have a free bay: the nearest first, and then its own."""
    ships = [s for s in encounter.fighting(Ship) if s.side == group.side and free_bays(s)]
    seen = [ship for ship in ships if ship.hidden == group.hidden and not ship.unable]
    return sorted(
        seen, key=lambda ship: (encounter.map.distance(group, ship), ship.id != group.carrier)
    )


class LandGroups(
    Move[tuple[list[Group], Ship]],
    verb="fighters land",
    extras=HIDDEN | FORCE,
    label="Land on {ship}",
):
    """Land groups on a carrier within 3 inches that has free bays, in place of their move."""

    group: Groups | None = None
    """The groups. By default your own"""
    ship: Annotated[str, Names(Ship)] | None = None
    """The carrier. By default the nearest of their side that has a free bay"""

    @classmethod
    def variants(cls, scene: Scene, group: Group) -> Iterable[Variant]:
        return ({"ship": ship.name} for ship in carriers(scene.encounter, group))

    def plan(self, scene: Scene) -> tuple[list[Group], Ship]:
        scene.require_encounter()
        groups = _own_groups(scene, self.group)
        named = self.ship or next((s.name for s in carriers(scene.encounter, groups[0])), None)
        if named is None:
            raise Refusal(f"No ship of {groups[0].side} has a free fighter bay.")
        ship = lookup.find(scene, named, Ship)
        scene.insist_able(ship)
        if (bays := free_bays(ship)) < len(groups):
            raise Refusal(f"{ship.name} has room for {bays}, and that is {len(groups)}.")
        for group in groups:
            if group.out or group.hidden != ship.hidden:
                raise Refusal(f"{group.name} is {group.out or 'not hidden as its carrier is'}.")
            scene.insist(ship.side == group.side, f"{ship.name} is not of {group.name}'s side.")
            acted = any(scene.has_used(group, what) for what in (MOVED, SENT, FIRED))
            scene.insist(not acted, f"{group.name} has flown this turn. Landing takes its move.")
            far = f'{group.name} lands from within {LANDING}". Use /fighters send to bring it in.'
            scene.insist(is_within(scene.encounter, group, ship, LANDING), far)
        return groups, ship

    def resolve(self, scene: Scene, plan: tuple[list[Group], Ship]) -> Sequence[Event]:
        groups, ship = plan
        ship.sorties = free_bays(ship) - len(groups)
        for group in groups:
            group.landed, group.carrier, group.position, group.parked = True, ship.id, None, None
            ship.landed.append(group.id)
            scene.use(group, MOVED)
            scene.use(group, SENT)
        return [GroupLanded(group, ship) for group in groups]


def lose_landed_groups(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """A group that has landed is destroyed with its carrier, or with its bay."""
    hit = [event.unit for event in events if isinstance(event, Damaged | SystemHit)]
    lost: list[Event] = []
    for ship in (unit for unit in hit if isinstance(unit, Ship) and unit.landed):
        for group in landed_groups(scene.encounter, ship)[0 if ship.lost else ship.groups_aboard :]:
            group.losses, group.landed = group.sheet.fighters, False
            ship.landed.remove(group.id)
            lost.append(LostAboard(group, ship))
    return lost
