"""Where a fighter or its ship could go: each legal move, weighed by its shot and its danger.

The autopilot takes the best, and a player is offered that and others that differ in what matters.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from heapq import nsmallest
from itertools import islice
from typing import Any, NamedTuple

from rules.basics.geometry import Point, Range, angle_from
from rules.basics.helms import Destination, SteeringGoal
from rules.basics.refusal import listing
from rules.engine.moves import Offer, Offers
from rules.engine.prospects import MOST_DESTINATIONS, Prospect, varied, whole_percent
from rules.engine.scene import Scene
from rules.games.fighters import autopilot
from rules.games.fighters.activation import Activate
from rules.games.fighters.anti_fighter import aimed_shot
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import Target, aimed, gun_dice
from rules.games.missiles.evasion import chasers, mean_damage_of
from rules.map import steering
from rules.map.moving import MoveUnits, has_moved, manoeuvre_name, prospect_of
from rules.map.placing import position_of
from rules.map.standing_orders import goal_of
from rules.state.fighters import FIGHTERS, IMPULSES, REACH, Fighter, pilot_effects, range_modifier
from rules.state.fleet.ships import Ship
from rules.state.missiles import Salvo
from rules.state.terrain import Terrain
from rules.state.unit import FIRED, Unit
from rules.state.whereabouts import side_of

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
_GOOD_RANGE = 6
_USUAL = Range(FIGHTERS.assumed_range, "assumed")
_ELUSIVE = 0.1
"""Under vector movement, the worth of a shot at a fighter that has yet to move."""
_TAIL = 0.3
_CRASH = 6.0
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
        encounter, self._start = scene.encounter, position_of(unit)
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
        end, heading, value, threats = move.end, move.heading, 0.0, [0.0]
        shot: tuple[Target | None, float, float, float] = None, 0, 0, 0
        covered_by, screens, tailing = list[Unit](), list[Terrain](), None
        for enemy in self._enemies:
            gap, obstacle = self._near.line(end, enemy.point)
            toward = math.degrees(math.atan2(enemy.point.x - end.x, enemy.point.y - end.y))
            ahead = abs(angle_from(heading, toward))
            back = abs(angle_from(enemy.heading, toward + 180))
            ours, theirs = enemy.ours, enemy.theirs
            if obstacle:
                screens.append(obstacle)
            elif ours and ahead <= ours.half_arc and (damage := ours.at(gap)):
                if damage * enemy.worth > value:
                    value = damage * enemy.worth
                    shot = (enemy.unit, gap, damage, ours.chance[int(gap + 0.5)])
                if (
                    back >= 180 - ours.half_arc
                    and isinstance(enemy.unit, Fighter)
                    and ours.half_arc < 180
                ):
                    tailing = tailing or enemy.unit
            if theirs:
                # It turns for 1 MU a step, goes round any obstacle, and closes with what is left.
                spent = max(0, math.ceil((back - theirs.half_arc) / 60)) + (
                    2 + 2 * obstacle.radius if obstacle else 0
                )
                if spent <= enemy.pace:
                    threats.append(theirs.at(max(0, gap - enemy.pace + spent)))
                if not spent and theirs.at(gap):
                    covered_by.append(enemy.unit)
        danger = max(threats) + _OTHERS * (sum(threats) - max(threats))
        leads = self._leads(move)
        for salvo, lead in leads:
            danger += mean_damage_of(salvo) * max(0, 1 - lead / _SAFE_LEAD) / 2
        crash = steering.drifts_into(self._map, self._unit, move)
        score = (
            value
            + _TAIL * bool(tailing)
            - self._caution * danger
            - _PROGRESS * cost
            - _CRASH * bool(crash)
        )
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


def in_contact(scene: Scene, unit: Fighter | Ship, start: Point | None = None) -> bool:
    """Whether a shot at or from an enemy could follow a move from there, or from where it is."""
    encounter, map = scene.encounter, scene.encounter.map
    if isinstance(unit, Ship) and any(chasers(scene, unit)):
        return True
    reach = 2 * map.helm(unit).budget + _GOOD_RANGE
    here = position_of(unit).point
    start = start or here
    can_fire = FIRED not in unit.used and unit.can_fight

    def matters(enemy: Target) -> bool:
        """One that is flying away is no threat worth a call, unless it is near and may turn."""
        gap, may_fire = position_of(enemy).point.distance(start), FIRED not in enemy.used
        is_leaving = isinstance(enemy, Fighter) and not position_of(enemy).faces(start, 240)
        is_leaving &= gap > _GOOD_RANGE or encounter.must_escape(enemy)
        threatens = may_fire and enemy.can_fight and not is_leaving
        return gap <= reach and (can_fire or threatens)

    near = autopilot.enemies(encounter, unit, reach + here.distance(start))
    return any(matters(enemy) for enemy in near)


def offers(scene: Scene, unit: Fighter | Ship) -> Offers:
    """The best move, and then the best shot, the safest place and the best of the rest."""
    intent = next(autopilot.intents(scene, unit))
    ranked = Lookout(scene, unit, goal_of(scene.encounter, unit, intent)).ranked()
    quarry = scene.encounter.get(intent.unit, Unit)
    aims = (
        lambda each: each.damage + each.score / 100,
        lambda each: each.score / 10 - each.danger,
        lambda each: 10 * bool(each.tailing) + each.score,
    )
    result = partial(_result, unit, is_quiet=_is_quiet(ranked))
    for outlook in islice(varied(ranked, aims, result, partial(_title, unit)), MOST_DESTINATIONS):
        yield from _offer(scene, unit, outlook, quarry)


def _is_quiet(ranked: Sequence[Outlook]) -> bool:
    return not any(
        each.target or each.covered_by or each.leads or round(each.danger) for each in ranked
    )


def _result(unit: Unit, each: Outlook, *, is_quiet: bool) -> object:
    """Two moves are one choice unless a player could tell their lines apart.

    If none has a shot or a risk, what is left to choose is the way to go.
    """
    if is_quiet:
        return _title(unit, each), bool(each.crash)
    ids = [other and other.id for other in (each.target, each.tailing, *each.covered_by)]
    danger = round(min(lead for _, lead in each.leads) / 3) if each.leads else round(each.danger)
    return *ids, round(each.chance, 1), danger, bool(each.behind), bool(each.crash)


def _offer(scene: Scene, unit: Fighter | Ship, outlook: Outlook, quarry: Unit | None) -> Offers:
    """Under impulses a good shot is fired with the move, and in the last any shot is."""
    steps, encounter, then = outlook.move.steps, scene.encounter, None
    fires_now = (
        isinstance(unit, Fighter)
        and encounter.map.by_impulses
        and not _is_saved(scene, unit, outlook)
    )
    if outlook.target and fires_now:
        then = Dogfight(target=outlook.target.name, attacker=unit.name)
    for offer in MoveUnits.offer_of(scene, unit, orders=" ".join(map(str, steps)) or "hold"):
        yield offer.leading_to(
            _prospect(scene, unit, outlook, quarry, fires=bool(then)), then, outlook.target
        )


def _is_saved(scene: Scene, fighter: Fighter, outlook: Outlook) -> bool:
    """Whether its shot is so long that it is better kept for a later impulse."""
    encounter, counted = scene.encounter, outlook.range + pilot_effects(fighter.sheet.pilot).range
    return (
        encounter.map.by_impulses
        and encounter.flying.round < IMPULSES
        and range_modifier(counted) < 0
    )


@prospect_of.register
def _(unit: Fighter, scene: Scene, move: Destination) -> Prospect:
    outlook = Lookout(scene, unit, None).outlook(move)
    return _prospect(scene, unit, outlook, None, fires=False)


def _prospect(
    scene: Scene, unit: Unit, outlook: Outlook, quarry: Unit | None, *, fires: bool
) -> Prospect:
    move = outlook.move
    if outlook.target:
        gain = _shot_from(scene, unit, outlook, outlook.target)
    else:
        why = "has fired" if FIRED in unit.used else "no shot"
        where = _place_by(scene, move, quarry) if quarry else ""
        gain = ", ".join(filter(None, [why if isinstance(unit, Fighter) else "", where]))
    title = _title(unit, outlook) + ", fire" * fires
    return Prospect(unit, move.path, move.heading, title, gain, _risk(outlook))


def _shot_from(scene: Scene, unit: Unit, outlook: Outlook, target: Target) -> str:
    encounter, chance = scene.encounter, whole_percent(outlook.chance)
    if isinstance(unit, Fighter) and _is_saved(scene, unit, outlook):
        chance = "a long shot"
    elif encounter.map.by_vectors and isinstance(target, Fighter):
        chance += "" if has_moved(encounter, target) else " if it stays"
    return f"{target.name} at {outlook.range:.0f} MU, {chance}"


def _place_by(scene: Scene, move: Destination, quarry: Unit) -> str:
    """How the move leaves it placed for a later shot at whomever it is making for."""
    if (there := quarry.position) is None:
        return ""
    is_facing = abs(move.bearing(there.point)) <= scene.house.fire_arc / 2
    where = f"{move.end.distance(there.point):.0f} MU {side_of(there.bearing(move.end))}"
    return f"{where} {quarry.name}{' and facing it' * is_facing}"


def _title(unit: Unit, outlook: Outlook) -> str:
    if outlook.tailing:
        return f"On {outlook.tailing.name}'s tail"
    if outlook.behind and not (outlook.target or outlook.covered_by):
        return f"Behind {outlook.behind.title}"
    return manoeuvre_name(position_of(unit), outlook.move.end, outlook.move.heading)


def _risk(outlook: Outlook) -> str:
    if outlook.crash:
        return f"drifts into {outlook.crash.title} next turn"
    if outlook.caught_by:
        return f"cannot outrun {listing(outlook.caught_by, 'and', 2)}"
    if outlook.leads:
        spare = round(min(lead for _, lead in outlook.leads))
        return f"can outrun the missiles {f'by {spare} MU' if spare else 'by a hair'}"
    if covered_by := [unit.name for unit in outlook.covered_by]:
        return f"in the arc{'s' * (len(covered_by) > 1)} of {listing(covered_by, 'and', 2)}"
    if outlook.danger >= 0.5:
        return f"in nobody's arc, but risks about {max(1, round(outlook.danger))} damage"
    return "out of sight" if outlook.is_unseen else "in nobody's arc"


def making_way(scene: Scene, fighter: Fighter, best: Offer[Any]) -> Offers:
    """Using its place to make an enemy move first, when it gains by moving after that enemy.

    Under vector movement all fire follows all movement, so the later mover lines up the shot.
    Under impulses an enemy that has fired can safely be made to commit, if there is no shot yet.
    """
    encounter = scene.encounter
    if best.then or FIRED in fighter.used or not fighter.can_fight:
        return
    near = autopilot.enemies(encounter, fighter, encounter.map.helm(fighter).budget + REACH)
    quarry = min(near, key=partial(encounter.map.distance, fighter), default=None)
    if isinstance(quarry, Fighter) and (encounter.map.by_vectors or FIRED in quarry.used):
        for variant in Activate.variants(scene, fighter):
            if variant["unit"] == quarry.name:
                yield from Activate.offer_of(scene, fighter, **variant)
