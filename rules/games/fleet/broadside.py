"""`/broadside`: all that bears, shared among targets as the firecons allow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from rules.basics.geometry import Range
from rules.basics.refusal import Incomplete, Refusal, listing
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.events import Event
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import AIMED, ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import Enemy, one_of
from rules.engine.targets import measure
from rules.games.fleet import energy_mines, fire
from rules.games.fleet.energy_mines import Lob
from rules.games.fleet.estimates import MINE_MEAN, Gunnery, left_of
from rules.games.fleet.fire import ActingShip, Arc, Target, find_arc
from rules.games.fleet.volley import (
    Mounts,
    Volley,
    is_engaged,
    land_volley,
    plan_volley,
    roll_volley,
    too_early,
    volley_chances,
)
from rules.state.fleet.battle import Gate, Group
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import ARCS

SAFE_GAP = 7
"""No energy mine is thrown at a ship this near to a friend, who would share most of the blast."""
_LONGEST_DRIFT = 6
_MARGIN = 1.3
"""A target is given this many times the fire that should destroy it, before the next gets any."""
Pools = dict[str, tuple[int, ...]]
"""The dice of each gun, by the name of its mount."""


class BroadsideAim(NamedTuple):
    target: Target
    range: Range
    arc: Arc


@dataclass
class FireShare:
    """What one target is given."""

    aim: BroadsideAim
    mounts: Mounts
    launchers: list[str]
    mean: float


def share_out(scene: Scene, ship: Ship, aims: Sequence[BroadsideAim]) -> list[FireShare]:
    """Each target in turn gets what should finish it. The rest goes to the first it bears on."""
    ready = {n: m for n, m in ship.working_mounts.items() if not scene.has_used(ship, n)}
    free = fire.free_firecons(scene, ship)
    shares: list[FireShare] = []
    gunnery = [Gunnery(scene, ship, aim.target, ready) for aim in aims]
    bearing = [_bearing(ship, aim, guns) for aim, guns in zip(aims, gunnery, strict=True)]
    taken: list[Pools] = []
    for aim, guns, bear in zip(aims, gunnery, bearing, strict=True):
        idle = _not_taken(bear, taken)
        cost = 0 if is_engaged(scene, ship, aim.target) else 1
        useful = cost <= free and guns.mean(idle.values())
        taken.append(_enough(aim, guns, idle, bearing) if useful else {})
        if taken[-1]:
            free -= cost
        shares.append(FireShare(aim, {}, [], 0))
        wanted = math.ceil((_wanted(aim) - guns.mean(taken[-1].values())) / MINE_MEAN)
        free -= _give_mines(scene, ship, ready, shares, shares[-1], min(free, wanted))
    for share, guns, bear, given in zip(shares, gunnery, bearing, taken, strict=True):
        free -= _give_mines(scene, ship, ready, shares, share, free)
        if given:
            given.update(_not_taken(bear, taken))
        share.mounts = {name: ready[name] for name in given}
        share.mean = guns.mean(given.values()) + MINE_MEAN * len(share.launchers)
    return [share for share in shares if share.mean]


def _not_taken(pools: Pools, taken: Sequence[Pools]) -> Pools:
    return {name: dice for name, dice in pools.items() if not any(name in each for each in taken)}


def _wanted(aim: BroadsideAim) -> float:
    return _MARGIN * left_of(aim.target) + 1


def _give_mines(
    scene: Scene, ship: Ship, ready: Mounts, shares: list[FireShare], share: FireShare, most: int
) -> int:
    """Give a share up to `most` spare mine launchers. Returns how many, as each takes a firecon."""
    thrown = [name for each in shares for name in each.launchers]
    idle = [n for n in ready if n not in thrown and _may_throw(scene, ship, ready, n, share.aim)]
    given = idle[: max(0, most)]
    share.launchers += given
    return len(given)


def _bearing(ship: Ship, aim: BroadsideAim, guns: Gunnery) -> Pools:
    if isinstance(aim.target, Group) and not ship.sheet.shadow:
        return {}
    return guns.bearing(aim.arc.letters, aim.range.length)


def _enough(aim: BroadsideAim, guns: Gunnery, idle: Pools, bearing: Sequence[Pools]) -> Pools:
    """Those that bear on the fewest other targets are used first."""
    given: Pools = {}
    for name in sorted(idle, key=lambda name: sum(name in each for each in bearing)):
        if guns.mean(given.values()) < _wanted(aim):
            given[name] = idle[name]
    return given


def _may_throw(scene: Scene, ship: Ship, ready: Mounts, name: str, aim: BroadsideAim) -> bool:
    weapon, target = ready[name].weapon, aim.target
    if weapon.fires != "energy mine" or isinstance(target, Group) or "F" not in aim.arc.letters:
        return False
    is_ahead = aim.range.within(FLEET.energy_mines.arc)
    if not (is_ahead and SAFE_GAP < aim.range.length <= weapon.reach):
        return False
    hostile = scene.encounter.enemies_of(ship.side)
    friends = (s for s in scene.encounter.fighting(Ship) if not (s.side in hostile or s.hidden))
    return all(
        scene.encounter.map.distance(friend, target) > SAFE_GAP
        for friend in friends
        if friend is not target
    )


@dataclass(frozen=True)
class Broadside:
    ship: Ship
    volleys: list[Volley]
    lobs: list[Lob]
    shares: list[FireShare]
    endangered: list[str]
    """The friends that a mine which drifts could hurt. The ship itself may be one."""


def _endangered(scene: Scene, ship: Ship, lobs: Sequence[Lob]) -> list[str]:
    hostile = scene.encounter.enemies_of(ship.side)
    names = (
        each.ship.name
        for lob in lobs
        for each in energy_mines.bystanders(scene, lob)
        if not (each.ship.side in hostile or each.ship.hidden)
        if lob.blast.dice_at(max(0, each.distance - _LONGEST_DRIFT))
    )
    return [*dict.fromkeys(names)]


class FireBroadside(Move[Broadside], verb="broadside", flags=AIMED, extras=ALL_EXTRAS):
    """Fire all that bears, energy mines too, shared among targets as the firecons allow."""

    targets: Annotated[str, Enemy(Ship, Gate, Group, groups=True, types=True)] | None = None
    """In order. Each gets enough to destroy it, before the next gets any"""
    ship: ActingShip | None = None
    """The ship that fires. By default your own"""
    range: Text | None = None
    """In inches, for a target with no “at”. By default the map's, or else 12"""
    arc: Annotated[str, one_of(*ARCS.values())] | None = None
    """Fore, port, starboard or aft. By default the map's, or else fore"""

    def plan(self, scene: Scene) -> Broadside:
        if self.targets is None:
            raise Incomplete("Add the targets option: ships, or a whole side.", "targets")
        ship = lookup.actor(scene, self.ship, Ship, option="ship")
        aims = self._listed(scene, ship, self.targets)
        fire.insist_firecon(scene, ship, free=not is_engaged(scene, ship, aims[0].target))
        if not (shares := share_out(scene, ship, aims)):
            raise Refusal(
                f"{ship.name} has nothing left that bears on {listing(a.target.name for a in aims)}"
                " and could do damage.",
                "/volley and /energy-mine say why, and take any shot that the rules allow.",
            )
        named, hit = [aim.target for aim in aims], [share.aim.target for share in shares]
        pass_over(scene, named, hit, "no weapon or firecon was left for it")
        volleys = [plan_volley(scene, ship, *s.aim, [s.mounts]) for s in shares if s.mounts]
        lobs = [
            replace(energy_mines.plan_lob(scene, ship, s.aim.target, s.aim.range), launcher=name)
            for s in shares
            for name in s.launchers
            if not isinstance(s.aim.target, Group)
        ]
        return Broadside(ship, volleys, lobs, shares, _endangered(scene, ship, lobs))

    def _listed(self, scene: Scene, ship: Ship, typed: str) -> list[BroadsideAim]:
        listed: list[lookup.Listed[Target]] = lookup.targets(scene, typed, Ship, Gate, Group)
        if all(each.distance is not None for each in listed):
            self.refuse_unused("range", because="Each target has its own range, after “at”.")
        aims = []
        for each in lookup.once_each(listed):
            fire.insist_may_fire(scene, ship, each.unit)
            length = self.range if each.distance is None else each.distance
            reach = measure(scene, ship, each.unit, length, assume=scene.encounter.fleet.range)
            aims.append(BroadsideAim(each.unit, reach, find_arc(scene, ship, each.unit, self.arc)))
        return aims

    def resolve(self, scene: Scene, plan: Broadside) -> Sequence[Event]:
        """All of it is fired at once, so no weapon is saved by what another does."""
        early = too_early(scene, plan.ship)
        events: list[Event] = []
        fired = [roll_volley(scene, volley) for volley in plan.volleys]
        landed = [energy_mines.roll_lob(scene, lob) for lob in plan.lobs]
        for each in fired:
            asks = each.volley.target.real and not scene.practice
            events += land_volley(scene, each, None if asks else 0)
        for mine in landed:
            events += energy_mines.burst(scene, mine, energy_mines.bystanders(scene, mine.lob))
        return events + early

    def odds(self, scene: Scene, plan: Broadside) -> Sequence[Event]:
        odds = [volley_chances(volley) for volley in plan.volleys]
        if plan.lobs:
            odds += energy_mines.lob_chances(scene, plan.lobs[0], [])
        return odds
