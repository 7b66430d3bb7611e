"""`/point-defence`: which PDAF and ADAF are ready, and their fire at a fighter group.

A weapon fires “whole” when it spends its turn on one roll, rather than on four single shots.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules.basics.geometry import Range
from rules.basics.model import Few
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.events import Attacked, Event, attacked
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import ALL_EXTRAS, ATTACK
from rules.engine.phases import Habit, has_passed
from rules.engine.scene import Scene
from rules.engine.suggestions import Enemy, Names
from rules.engine.targets import measure
from rules.games.fleet import fire
from rules.games.fleet.fire import ActingShip, DamageRoll, Scoring, harm_chances, lone_weapon
from rules.map.momentum import under_full_thrust
from rules.state.fleet.battle import Group
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import SHOTS_PER_WEAPON, Ship
from rules.state.unit import Unit

REACH = FLEET.groups.defence_reach
DEFENDED = "defended"
POINT_DEFENCE = Habit(
    "point defence",
    {"evenly": "spread evenly", "strongest": "all at the strongest", "hold": "hold fire"},
    lambda unit: (
        isinstance(unit, Ship) and under_full_thrust(unit) and unit.sheet.pdaf + unit.sheet.adaf
    ),
)


class Defences(NamedTuple):
    pdaf: int
    adaf: int

    @property
    def total(self) -> int:
        return self.pdaf + self.adaf

    def first(self, most: int) -> "Defences":
        """No more than that many. PDAF go first, since ADAF have other uses."""
        pdaf = min(self.pdaf, most)
        return Defences(pdaf, min(self.adaf, most - pdaf))

    def spend(self, scene: Scene, ship: Ship) -> None:
        for name, fired in (("PDAF", self.pdaf), ("ADAF", self.adaf)):
            if fired:
                scene.use(ship, name, fired)


def unfired(ship: Ship) -> Defences:
    """Those that work and have not fired whole. Single shots may have drawn on any of them."""
    return Defences(*(max(0, ship.working(n) - ship.used.get(n, 0)) for n in ("PDAF", "ADAF")))


def whole_weapons_left(ship: Ship) -> int:
    """A weapon that fires whole needs a full turn's single shots left [house]."""
    return ship.anti_fighter_shots // SHOTS_PER_WEAPON


def adaf_left(ship: Ship) -> int:
    """The ADAF that can still fire whole, as they must to guard another ship."""
    return min(unfired(ship).adaf, whole_weapons_left(ship))


def may_defend(ship: Ship) -> bool:
    """It has weapons left, and has neither shared them out nor held them this turn."""
    answered = DEFENDED in ship.used or has_passed(ship, "defend")
    return not (answered or ship.unable) and whole_weapons_left(ship) > 0


@dataclass(frozen=True)
class Flak:
    ship: Ship
    target: Group
    range: Range
    weapons: Defences
    dice: int
    """All that fire at one group count as one weapon [house]."""
    scoring: Scoring
    friend: Ship | None
    """The other ship that it guards."""


class FlakFired(DamageRoll):
    routine = True

    flak: Flak
    faces: tuple[int, ...]

    @property
    def scored(self) -> int:
        return self.flak.scoring.weapons([self.faces])

    @property
    def kills(self) -> int:
        return self.flak.scoring.volley(self.scored)

    @property
    def attacks(self) -> Sequence[Attacked]:
        ship, target = self.flak.ship, self.flak.target
        return attacked(ship, target, self.kills > 0, self.in_words(self.kills, target))


class PointDefence(Move[Flak], verb="point-defence", flags=ATTACK, extras=ALL_EXTRAS):
    """Fire a ship's PDAF and ADAF at a fighter group."""

    target: Annotated[str, Enemy(Group, types=True)]
    """A fighter group. For single fighters and missiles, use /af-fire"""
    range: Text | None = None
    """In inches. By default the map's, or else 6"""
    ship: ActingShip | None = None
    """The ship that fires. By default your own"""
    pdaf: Few | None = None
    """How many PDAF fire. With neither number, every weapon that can"""
    adaf: Few | None = None
    """How many ADAF fire"""
    friend: Annotated[str, Names(Ship, types=True)] | None = None
    """Another ship that the group is attacking. Like Lexington at 4"""

    def plan(self, scene: Scene) -> Flak:
        aim = lookup.target(scene, self.target, Group)
        named = self.ship or lookup.likely_ship(
            scene, lambda own: own.side != aim.unit.side and whole_weapons_left(own)
        )
        ship = lookup.actor(scene, named, Ship, option="ship")
        reach = measure(scene, ship, aim.unit, aim.distance, self.range, assume=REACH)
        friend = None if self.friend is None else lookup.target(scene, self.friend, Ship)
        chosen = Defences(self.pdaf or 0, self.adaf or 0) if self.given("pdaf", "adaf") else None
        return plan_flak(scene, ship, aim.unit, reach, chosen, friend)

    def is_sensible(self, _scene: Scene, flak: Flak) -> bool:
        return flak.scoring.can_score(flak.dice)

    def resolve(self, scene: Scene, flak: Flak) -> Sequence[Event]:
        return fire_flak(scene, flak)

    def odds(self, _scene: Scene, flak: Flak) -> Sequence[Event]:
        kills = lone_weapon(flak.dice, flak.scoring)
        return [harm_chances("point defence", [flak.ship], flak.target, kills)]


def plan_flak(
    scene: Scene,
    ship: Ship,
    target: Group,
    range: Range,
    chosen: Defences | None,
    friend: lookup.Listed[Ship] | None,
) -> Flak:
    """By default, every weapon that can. `friend` is a ship that the group is about to attack."""
    fire.insist_may_fire(scene, ship, target)
    if chosen and not chosen.total:
        raise Refusal("That is no weapons. Give pdaf or adaf as 1 or more, or leave both out.")
    attacked = scene.encounter.get(target.attacking, Unit)
    if friend is None and isinstance(attacked, Ship) and not attacked.hidden:
        friend = lookup.Listed(attacked)
    elsewhere = friend is not None and friend.unit is not ship
    near = range.length <= REACH
    scene.insist(
        near or (friend and elsewhere and _guards(scene, ship, friend, target)),
        f'Range {round(range.length, 1):g} is out of range: point defence reaches {REACH}". '
        f'ADAF also guard a friend within {REACH}" that is under attack.',
    )
    if friend and friend.distance is not None:
        far = f'ADAF guard a friend within {REACH}", and {friend.unit.name} is farther.'
        scene.insist(friend.distance <= REACH, f"{far} Leave its distance out.")
    weapons = _weapons(scene, ship, chosen, pdaf_bear=not elsewhere)
    guarded = friend.unit if friend and elsewhere else None
    flak = flak_of(scene, ship, target, range, weapons, guarded)
    fire.insist_can_hurt(scene, f"{ship.name}'s point defence", target, flak.scoring, flak.dice)
    return flak


def flak_of(
    scene: Scene, ship: Ship, target: Group, range: Range, weapons: Defences, friend: Ship | None
) -> Flak:
    tech = ship.sheet.tech
    dice = fire.weapon_dice(weapons.total, tech, target)
    return Flak(ship, target, range, weapons, dice, fire.scoring_at(scene, tech, target), friend)


def fire_flak(scene: Scene, flak: Flak) -> list[Event]:
    flak.weapons.spend(scene, flak.ship)
    fired = FlakFired(flak, scene.dice.many(flak.dice))
    return [fired, *fire.land(scene, flak.target, fired.kills, flak.ship)]


def _guards(scene: Scene, ship: Ship, friend: lookup.Listed[Ship], group: Group) -> bool:
    gap = measure(scene, ship, friend.unit, friend.distance, assume=REACH)
    run_in = scene.encounter.map.sight(group, friend.unit)
    attackable = run_in is None or run_in.length <= FLEET.groups.reach
    hostile = friend.unit.side in scene.encounter.enemies_of(ship.side)
    allied = not (hostile and ship.real and friend.unit.real)
    return allied and attackable and gap.length <= REACH


def _weapons(scene: Scene, ship: Ship, chosen: Defences | None, *, pdaf_bear: bool) -> Defences:
    """PDAF fire only at a group that attacks their own ship."""
    idle, most = unfired(ship), whole_weapons_left(ship)
    weapons = chosen or Defences(idle.pdaf * pdaf_bear, idle.adaf).first(most)
    if not weapons.total:
        weapons = Defences(ship.working("PDAF"), ship.working("ADAF"))
        if not weapons.total:
            raise Refusal(f"{ship.name} has no working PDAF or ADAF.")
    free = idle.first(most)
    scene.insist(
        pdaf_bear or not weapons.pdaf,
        f"PDAF guard only their own ship, and {ship.name} has {adaf_left(ship)} ADAF free.",
    )
    scene.insist(
        weapons.pdaf <= idle.pdaf and weapons.adaf <= idle.adaf and weapons.total <= most,
        f"{ship.name} has {free.pdaf} PDAF and {free.adaf} ADAF left to fire this turn.",
    )
    return weapons
