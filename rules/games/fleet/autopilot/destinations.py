"""A Full Thrust ship's courses: every legal move, weighed by the fire that it would trade.

The autopilot takes the best, and the ship's owner is offered a few that differ, in private.
"""

import math
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from rules.basics.geometry import CLOCK_POINT, Point, Position, angle_from, closest_approach
from rules.basics.helms import Destination, in_words, steps_of, totals
from rules.engine.prospects import MOST_DESTINATIONS, Prospect, varied
from rules.engine.scene import Scene
from rules.games.fleet.autopilot.retreat import friendly_points, is_opening_a_point, wants_out
from rules.games.fleet.broadside import SAFE_GAP
from rules.games.fleet.estimates import MINE_MEAN, Gunnery, enemies, enemy_ships, target_value
from rules.games.fleet.fire import Target
from rules.games.fleet.jump_points import JUMP
from rules.games.fleet.mines import REACH, mean_blast
from rules.map.momentum import bound_for, under_full_thrust
from rules.map.moving import manoeuvre_name, prospect_of
from rules.map.placing import position_of
from rules.map.standing_orders import order_to_follow, steps_to_follow
from rules.map.steering import drifts_into
from rules.map.terrain import collision_dice
from rules.state.fleet.battle import Group, JumpPoint, Mine
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.terrain import Terrain
from rules.state.whereabouts import whereabouts

_WATCHED = 3
"""How many of the nearest enemies it manoeuvres against."""
_CAUTION = 0.5
"""What a point of damage taken counts for, against one dealt."""
_RANGES = range(9, 64, 6)
_DOUBT = 2
"""The inches by which an enemy's own orders are likely to change a range."""
_BEARINGS = 0, 90, -90, 180
_FORBIDDEN = 1000.0
_CRASH = 0.05
"""The cost of heading for an obstacle, for each point of speed."""


def _arc(bearing: float) -> str:
    if abs(bearing) <= 45:
        return "F"
    if abs(bearing) > 135:
        return "A"
    return "P" if bearing < 0 else "S"


class _Fire:
    """What one ship's batteries and energy mines would do to one target."""

    def __init__(self, scene: Scene, ship: Ship, target: Target) -> None:
        mounts = ship.working_mounts
        self._guns = Gunnery(scene, ship, target, mounts)
        self._mines = [m.weapon.reach for m in mounts.values() if m.weapon.fires == "energy mine"]

    def at(self, bearing: float, range: float) -> float:
        ahead = abs(bearing) < FLEET.energy_mines.arc / 2 - 5 and range > SAFE_GAP + _DOUBT
        mines = sum(range <= reach for reach in self._mines) if ahead else 0
        return self._guns.at(_arc(bearing), range) + MINE_MEAN * mines


class _Duel:
    """How a ship and one enemy would trade fire, if that enemy holds its course."""

    def __init__(self, scene: Scene, ship: Ship, enemy: Target, place: Position) -> None:
        self.enemy, self.worth = enemy, target_value(scene.encounter, ship, enemy)
        self.own, self._theirs = _Fire(scene, ship, enemy), None
        self.point = self.then = bound_for(enemy, place)
        self._heading = place.heading
        if isinstance(enemy, Ship) and not enemy.unable:
            self._theirs = _Fire(scene, enemy, ship)
            self.then = Point(self.point.x + place.vx, self.point.y + place.vy)

    def taken(self, at: Point, range: float) -> float:
        bearing = angle_from(self._heading, self.point.heading(at))
        return self._theirs.at(bearing, range) if self._theirs else 0

    def best_place(self) -> tuple[float, int, float]:
        """The range and the bearing at which the trade is best, and the damage dealt there."""
        places = [
            (dealt - _CAUTION * (self._theirs.at(0, far) if self._theirs else 0), far, angle, dealt)
            for far in _RANGES
            for angle in _BEARINGS
            if (dealt := self.own.at(angle, far + _DOUBT))
        ]
        # It must do a fair part of its best damage, or it would keep a safe distance for ever.
        most = max((place[-1] for place in places), default=0)
        fair = [place for place in places if place[-1] >= most / 3]
        return max(fair, key=lambda place: place[0])[1:] if fair else (_RANGES[0], 0, 0)


def ranked_courses(scene: Scene, ship: Ship) -> list[Destination]:
    """The best first: to serve its standing order, to run for a jump point, or else to fight."""
    encounter = scene.encounter
    points = [point for point in friendly_points(encounter, ship) if point.point]
    order, cost = order_to_follow(encounter, ship), None
    if points and wants_out(encounter, ship) and not ship.sheet.shadow:
        cost = partial(_leaving, ship, points[0], encounter.turn)
    elif not order and is_opening_a_point(encounter, ship):
        enemy_places = [e.position for e in enemy_ships(encounter, ship) if e.position]
        cost = partial(_drawing_off, enemy_places)
    elif order and order.duty != "close":
        change, turn = totals(steps_to_follow(scene, ship, order))
        cost = partial(_disobeying, change, turn)
    forming = [p.point for p in points if p.point and p.forming(encounter.turn)]

    def ruins(course: Destination) -> float:
        gaps = (closest_approach(course.path, point) for point in forming)
        crash = _CRASH * course.speed * bool(drifts_into(encounter.map, ship, course))
        return crash + sum(_FORBIDDEN for gap in gaps if gap <= JUMP.clearance)

    judge = cost or Tactics(scene, ship).cost
    return sorted(
        encounter.map.destinations(ship), key=lambda course: judge(course) + ruins(course)
    )


def _disobeying(change: int, turn: int, course: Destination) -> float:
    starboard, faster, _, _ = course.amounts
    return abs(faster - change) + abs(starboard - turn)


def _drawing_off(enemies: list[Position], course: Destination) -> float:
    """Away from the enemy, and slowly enough to open a point ahead."""
    ahead = course.end.step(course.heading, JUMP.reach)
    room = min((ahead.distance(enemy.drifted) for enemy in enemies), default=0)
    return 3 * max(0, course.speed - JUMP.clearance) - room


def _leaving(ship: Ship, jump: JumpPoint, turn: int, course: Destination) -> float:
    """Through the point if it is open, and otherwise lined up to pass through it next turn."""
    point = jump.point
    assert point is not None
    if not jump.forming(turn) and closest_approach(course.path, point) <= JUMP.size - 0.2:
        return -_FORBIDDEN / 2
    gap = course.end.distance(point)
    short = max(0, gap - course.speed - ship.thrust / 2)
    return short + abs(course.bearing(point)) / 10 + max(0, course.speed - gap) / 2


def _minefield(scene: Scene, ship: Ship) -> list[tuple[Point, float]]:
    """Where each enemy mine that it can see lies, and what that would do to it."""
    hostile = scene.encounter.enemies_of(ship.side)
    return [
        (mine.position.point, mean_blast(scene, mine.sheet.tech, ship))
        for mine in scene.encounter.fighting(Mine)
        if mine.position and mine.side in hostile and not mine.hidden
    ]


class Trade(NamedTuple):
    """The fire that a course would exchange in this turn, with the enemy that matters most."""

    target: Target | None
    range: float
    dealt: float
    value: float
    """That damage, weighted by what its target is worth."""
    taken: float
    behind: Terrain | None


class Tactics:
    """How a ship stands against its nearest enemies, if they hold their courses."""

    def __init__(self, scene: Scene, ship: Ship) -> None:
        encounter, order = scene.encounter, order_to_follow(scene.encounter, ship)
        near = [enemy for enemy in enemies(encounter, ship) if not isinstance(enemy, Group)]
        near.sort(key=lambda e: (e.id != (order and order.unit), encounter.map.distance(ship, e)))
        self._duels = [_Duel(scene, ship, e, e.position) for e in near[:_WATCHED] if e.position]
        self._top = max((duel.worth for duel in self._duels), default=1)
        self._ship, self._map, self._mines = ship, encounter.map, _minefield(scene, ship)
        self._quarries = self._duels[:1] if order else self._duels

    @cached_property
    def _best_place(self) -> tuple[_Duel, float, int, float]:
        places = [(duel, *duel.best_place()) for duel in self._quarries]
        return max(places, key=lambda place: place[0].worth * place[-1])

    def trade(self, course: Destination) -> Trade:
        end, taken, behind = course.end, 0.0, None
        shot: tuple[Target | None, float, float, float] = None, 0, 0, 0
        for duel in self._duels:
            gap, obstacle = self._map.line(end, duel.point)
            if obstacle:
                behind = behind or obstacle
                continue
            dealt = duel.own.at(course.bearing(duel.point), gap + _DOUBT)
            if (value := dealt * (1 + duel.worth / self._top) / 2) > shot[-1]:
                shot = duel.enemy, gap, dealt, value
            taken = max(taken, duel.taken(end, gap))
        taken += sum(harm for at, harm in self._mines if closest_approach(course.path, at) <= REACH)
        return Trade(*shot, taken, behind)

    def cost(self, course: Destination) -> float:
        """Lower is better: damage taken less damage dealt, plus how badly it is placed after."""
        if not self._duels:
            return course.speed
        quarry, ideal, angle, most = self._best_place
        trade = self.trade(course)
        end, scale = course.end, max(most, 1)
        gap, ahead = math.dist(end, quarry.point), end.step(course.heading, course.speed)
        later = abs(math.dist(ahead, quarry.then) - ideal) + abs(gap - ideal)
        aside = abs(angle_from(angle if gap < ideal + 12 else 0, course.bearing(quarry.point)))
        balance = (_CAUTION * min(trade.taken, scale) - trade.value) / scale
        haste = max(0, course.speed - 2 * self._ship.thrust)
        return balance + later / 40 + aside / 180 + haste / 15


def courses(scene: Scene, ship: Ship) -> Iterator[tuple[Destination, Prospect]]:
    """The autopilot's choice, and then the heaviest fire, the safest course and the rest."""
    tactics = Tactics(scene, ship)
    ranked = [(course, tactics.trade(course)) for course in ranked_courses(scene, ship)]
    aims = (lambda pair: round(pair[1].dealt), lambda pair: -round(pair[1].taken))
    for course, trade in islice(varied(ranked, aims, _result, _fire_traded), MOST_DESTINATIONS):
        yield course, _prospect(scene, ship, course, trade)


def _fire_traded(pair: tuple[Destination, Trade]) -> object:
    trade = pair[1]
    return trade.target and trade.target.id, round(trade.dealt), round(trade.taken)


def _result(pair: tuple[Destination, Trade]) -> object:
    """Two courses are one choice if they trade the same fire and turn the same way."""
    turn = pair[0].amounts[0]
    return _fire_traded(pair), turn > 0, turn < 0


@prospect_of.register
def _(ship: Ship, scene: Scene, course: Destination) -> Prospect:
    prospect = _prospect(scene, ship, course, Tactics(scene, ship).trade(course))
    if under_full_thrust(ship):
        return prospect
    return prospect._replace(title=manoeuvre_name(position_of(ship), course.end, course.heading))


def _prospect(scene: Scene, ship: Ship, course: Destination, trade: Trade) -> Prospect:
    """Its figures suppose that every enemy holds its course."""
    map, start = scene.encounter.map, position_of(ship)
    turn = round(angle_from(start.heading, course.heading) / CLOCK_POINT)
    title = in_words(steps_of(round(course.speed - start.speed), turn)) or "hold course"
    gain, near = "no shot", whereabouts(scene.encounter, ship)
    if near and (there := near.enemy.position):
        gap = course.end.distance(bound_for(near.enemy, there))
        gain += f", {gap:.0f} MU from {near.enemy.name}"
    if trade.target:
        dealt = max(1, round(trade.dealt))
        gain = f"{trade.target.name} at {trade.range:.0f} MU, about {dealt} damage"
    risk = f"behind {trade.behind.title}" if trade.behind else "out of their ships' reach"
    if taken := round(trade.taken):
        risk = f"risks about {taken} damage"
    if met := map.collision(course.path):
        risk = f"hits {met[0].title}, for {collision_dice(course.speed)}d6 damage"
    elif ahead := drifts_into(map, ship, course):
        risk += f", but heads for a crash into {ahead.title}"
    return Prospect(ship, course.path, course.heading, title.capitalize(), gain, risk)
