"""Weighing each legal move of a fighter or its ship by its shot, its danger and its goal."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from heapq import nsmallest
from typing import NamedTuple

from rules.basics.geometry import Point, Range, angle_from
from rules.basics.helms import Destination, SteeringGoal
from rules.engine.scene import Scene
from rules.games.fighters import autopilot
from rules.games.fighters.anti_fighter import aimed_shot
from rules.games.fighters.gunnery import Target, aimed, gun_dice
from rules.games.missiles.salvos import chasers, mean_damage_of
from rules.map import steering
from rules.map.moving import has_moved
from rules.map.placing import position_of
from rules.state.fighters import FIGHTERS, REACH, Fighter, pilot_effects, range_modifier
from rules.state.fleet.ships import Ship
from rules.state.missiles import Salvo
from rules.state.terrain import Terrain
from rules.state.unit import FIRED, Unit

_WATCHED = 4
"""How many of the nearest enemies it manoeuvres against."""
_CANDIDATES = 60
"""Of a long list of moves, about this many are weighed in full."""
_CAUTION, _BOLD = 0.3, 0.18
"""What a point of damage that it may take counts for, against one that it would deal.

One that has yet to fire is bold, or both sides would wait out of reach for ever.
"""
_PATIENCE = 8
"""The turn by which its caution has halved, so that no stand-off lasts."""
_OTHERS = 0.3
"""The share of the lesser threats' fire that it expects, since they have other targets too."""
_PROGRESS = 0.11
"""What each MU toward its goal counts for, in points of damage."""
_FAVOURITE = 2.5
"""The most that a wanted target's damage is worth, against another's."""
_USUAL = Range(FIGHTERS.assumed_range, "assumed")
_ELUSIVE = 0.1
"""Under vector movement, the worth of a shot at a fighter that has yet to move."""
_TAIL = 0.3
_CRASH = 6.0
"""What getting on a tail gains, and drifting into an obstacle costs, in points of damage."""
_SAFE_LEAD = 6
"""The MU ahead of a salvo at which a ship stops trying to gain more."""


class Gunsight(NamedTuple):
    """One unit's fire at another, by the range in whole MU."""

    damage: tuple[float, ...]
    chance: tuple[float, ...]
    half_arc: float

    def at(self, range: float) -> float:
        return self.damage[int(range + 0.5)] if range < REACH + 0.5 else 0


def _gunsight(scene: Scene, firer: Target, target: Target) -> Gunsight | None:
    """None if it has nothing to fire at such a target in this turn."""
    if isinstance(firer, Ship) and isinstance(target, Fighter) and firer.anti_fighter_shots:
        shot = aimed_shot(scene, firer, target, _USUAL)
        return _anti_fighter(shot.score(6), graded=scene.house.af_range == "on")
    if isinstance(firer, Fighter) and firer.can_fight and FIRED not in firer.used:
        attack = scene.allows(partial(aimed, scene, firer, target, _USUAL, FIGHTERS.assumed_range))
        if attack is None:
            return None
        handicap = pilot_effects(firer.sheet.pilot).range
        figures = attack.dice, attack.chart, attack.rerolls, sum(attack.modifiers.values())
        return _guns(*figures, handicap, "range" in attack.modifiers, scene.house.fire_arc)
    return None


@lru_cache(maxsize=512)
def _guns(
    dice: int,
    chart: tuple[int, ...],
    rerolls: bool,
    bonus: int,
    handicap: int,
    graded: bool,
    arc: int,
) -> Gunsight:
    ranges = range(handicap, REACH + 1)
    rolls = [gun_dice(dice, chart, rerolls, bonus + graded * range_modifier(far)) for far in ranges]
    beyond = (0.0,) * handicap
    return Gunsight(
        (*(r.mean for r in rolls), *beyond), (*(r.chance for r in rolls), *beyond), arc / 2
    )


@lru_cache
def _anti_fighter(best: int, *, graded: bool) -> Gunsight:
    """`best` is the rows that a 6 destroys at an ordinary range. A row is about two boxes."""
    flat = FIGHTERS.anti_fighter.flat_reach
    tops = [
        best + range_modifier(far) if graded else best * (far <= flat) for far in range(REACH + 1)
    ]
    tops = [max(0, top) for top in tops]
    return Gunsight(
        tuple(top * (top + 1) / 6 for top in tops), tuple(min(1, t / 6) for t in tops), 180
    )


@dataclass(frozen=True)
class _Enemy:
    unit: Target
    point: Point
    heading: float
    worth: float
    ours: Gunsight | None
    theirs: Gunsight | None
    pace: float
    """How far it can move before it next fires."""

    def next_shot(self, gap: float, bearing: float, obstacle: Terrain | None) -> tuple[float, bool]:
        """Its mean damage to a unit that far off and that far round, and if it bears already.

        It turns for 1 MU a step, goes round any obstacle, and closes with what is left.
        """
        if self.theirs is None:
            return 0, False
        spent: float = max(0, math.ceil((bearing - self.theirs.half_arc) / 60))
        if obstacle:
            spent += 2 + 2 * obstacle.radius
        damage = self.theirs.at(max(0, gap - self.pace + spent)) if spent <= self.pace else 0
        return damage, not spent and bool(self.theirs.at(gap))


class Outlook(NamedTuple):
    """What one move would come to."""

    score: float
    move: Destination
    target: Target | None
    range: float
    damage: float
    chance: float
    danger: float
    """The damage that it can expect from the enemies' next shots."""
    covered_by: tuple[Unit, ...]
    """The enemies that would have it in their arcs as they stand."""
    behind: Terrain | None
    """What would hide it from an enemy, and does not already."""
    is_unseen: bool
    """Whether it would be hidden from them all."""
    tailing: Unit | None
    crash: Terrain | None
    """What its velocity would carry it into next turn."""
    leads: tuple[tuple[Salvo, float], ...]
    """The MU by which it could outrun each salvo that is aimed at it."""

    @property
    def caught_by(self) -> list[str]:
        return [salvo.name for salvo, lead in self.leads if lead < 0]


class Lookout:
    """One unit's view of the fight as it is about to move."""

    def __init__(self, scene: Scene, unit: Fighter | Ship, goal: SteeringGoal | None) -> None:
        encounter = scene.encounter
        self._start = position_of(unit)
        self._scene, self._unit, self._map = scene, unit, encounter.map
        self._helm = self._map.helm(unit)
        self._goal = goal and steering.round_obstacles(self._map, self._start, goal)
        self._cost = self._goal and steering.cost_of(
            self._helm, self._start, self._goal, scene.house.fire_arc
        )
        reach = self._helm.budget + 2 * REACH
        near = nsmallest(
            _WATCHED, autopilot.enemies(encounter, unit, reach), partial(self._map.distance, unit)
        )
        worth = autopilot.target_value(encounter, unit)
        least = min(map(worth, near), default=1)
        self._enemies = [self._enemy(each, min(_FAVOURITE, worth(each) / least)) for each in near]
        caution = _CAUTION if FIRED in unit.used else _BOLD
        self._caution = caution / (1 + (encounter.turn / _PATIENCE) ** 4)
        self._near = self._map.around(self._start.point, reach)
        self._chasers = [*chasers(scene, unit)]
        self._screens = [self._near.line(self._start.point, e.point)[1] for e in self._enemies]

    def _enemy(self, enemy: Target, worth: float) -> _Enemy:
        scene, place = self._scene, position_of(enemy)
        moves_first = isinstance(enemy, Fighter) and (
            self._map.by_impulses or not has_moved(scene.encounter, enemy)
        )
        ours, theirs = _gunsight(scene, self._unit, enemy), _gunsight(scene, enemy, self._unit)
        pace = self._map.helm(enemy).budget if moves_first else 0
        worth *= _ELUSIVE if pace and self._map.by_vectors else 1
        return _Enemy(enemy, place.point, place.heading, worth, ours, theirs, pace)

    def ranked(self) -> list[Outlook]:
        """The best first."""
        moves = [*self._map.destinations(self._unit, self._goal)]
        costs = [*map(self._cost, moves)] if self._cost else [0.0] * len(moves)
        order = sorted(range(len(moves)), key=costs.__getitem__)
        if not (self._enemies or self._chasers or self._near.terrain):
            order = order[:1]
        elif len(order) > _CANDIDATES:
            half = _CANDIDATES // 2
            order = order[:half] + order[half :: math.ceil(len(order) / half)]
        outlooks = [self.outlook(moves[place], costs[place]) for place in order]
        return sorted(outlooks, key=lambda each: -each.score)

    def outlook(self, move: Destination, cost: float = 0) -> Outlook:
        end, heading = move.end, move.heading
        value, threats = 0.0, [0.0]
        shot: tuple[Target | None, float, float, float] = None, 0, 0, 0
        covered_by: list[Unit] = []
        screens: list[Terrain] = []
        tailing = None
        for enemy in self._enemies:
            gap, obstacle = self._near.line(end, enemy.point)
            toward = math.degrees(math.atan2(enemy.point.x - end.x, enemy.point.y - end.y))
            ahead = abs(angle_from(heading, toward))
            back = abs(angle_from(enemy.heading, toward + 180))
            ours = enemy.ours
            if obstacle:
                screens.append(obstacle)
            elif ours and ahead <= ours.half_arc and (damage := ours.at(gap)):
                if damage * enemy.worth > value:
                    value = damage * enemy.worth
                    shot = (enemy.unit, gap, damage, ours.chance[int(gap + 0.5)])
                is_astern = ours.half_arc < 180 and back >= 180 - ours.half_arc
                if is_astern and isinstance(enemy.unit, Fighter):
                    tailing = tailing or enemy.unit
            damage, is_covered = enemy.next_shot(gap, back, obstacle)
            threats.append(damage)
            if is_covered:
                covered_by.append(enemy.unit)
        danger = max(threats) + _OTHERS * (sum(threats) - max(threats))
        leads = self._leads(move)
        for salvo, lead in leads:
            danger += mean_damage_of(salvo) * max(0, 1 - lead / _SAFE_LEAD) / 2
        crash = steering.drifts_into(self._map, self._unit, move)
        score = value + _TAIL * bool(tailing) - self._caution * danger
        score = score - _PROGRESS * cost - _CRASH * bool(crash)
        behind = next((each for each in screens if each not in self._screens), None)
        is_unseen = bool(screens) and len(screens) == len(self._enemies)
        return Outlook(
            score, move, *shot, danger, tuple(covered_by), behind, is_unseen, tailing, crash, leads
        )

    def _leads(self, move: Destination) -> tuple[tuple[Salvo, float], ...]:
        if not self._chasers:
            return ()
        run = move.end, steering.drift_after(self._unit, move), self._helm.budget
        return tuple((chaser.salvo, chaser.lead(*run)) for chaser in self._chasers)
