"""The best legal move toward a point."""

import math
from collections.abc import Callable

from rules.basics.geometry import Point, Position, length_of
from rules.basics.helm_steps import HelmStep
from rules.basics.helms import Destination, FullThrustHelm, Helm, SteeringGoal
from rules.map.momentum import coasts, has_momentum, under_full_thrust
from rules.map.placing import position_of
from rules.state.encounter import Encounter
from rules.state.fighters import REACH
from rules.state.map import Map
from rules.state.terrain import Terrain
from rules.state.unit import Unit

_OUT_OF_ARC = 4.0
"""Within reach, having the target in arc is worth this many MU of closing."""
_PAST = 3
_NEXT_TURN = 0.6
"""The weight of the gap that drifting will leave, so that a chaser does not overshoot far."""


def toward(map: Map, unit: Unit, goal: SteeringGoal, arc: int) -> list[HelmStep]:
    assert unit.position is not None
    goal = round_obstacles(map, unit.position, goal)
    cost = cost_of(map.helm(unit), unit.position, goal, arc)
    moves = sorted(map.destinations(unit, goal), key=cost)
    safe = (move for move in moves if not drifts_into(map, unit, move))
    return next(safe, moves[0]).steps


def round_obstacles(map: Map, start: Position, goal: SteeringGoal) -> SteeringGoal:
    """With an obstacle in the way, it heads past the first corner of the way round."""
    _, corner, *rest = way = map.route(start.point, goal.point)
    if not rest:
        return goal
    beyond = start.point.step(
        start.point.heading(corner), min(length_of(way), start.point.distance(corner) + _PAST)
    )
    return SteeringGoal(beyond, beyond, 0, goal.watch or goal.point)


def drift_after(unit: Unit, move: Destination) -> Point:
    """Where the velocity that this move leaves it with would carry it in the next turn."""
    if under_full_thrust(unit):
        return move.end.step(move.heading, move.speed)
    start, (x, y) = position_of(unit), move.end
    return Point(2 * x + start.vx - start.x, 2 * y + start.vy - start.y)


def drifts_into(map: Map, unit: Unit, move: Destination) -> Terrain | None:
    """The obstacle that its velocity would carry it into on the turn after this move."""
    if not (unit.position and map.obstacles and has_momentum(unit, map)):
        return None
    met = map.collision([move.end, drift_after(unit, move)])
    return met[0] if met else None


def cost_of(
    helm: Helm, start: Position, goal: SteeringGoal, arc: int
) -> Callable[[Destination], float]:
    """How far short of the goal each move would leave it, in MU."""
    watched = goal.watch or goal.point
    full_thrust = isinstance(helm, FullThrustHelm)
    # After this move its velocity is the whole of its displacement, added to what it had.
    kept = (0, 0) if full_thrust else (start.vx, start.vy)
    dx, dy = goal.then.x - kept[0] + start.x, goal.then.y - kept[1] + start.y
    weight = _NEXT_TURN if helm.momentum or full_thrust else 0

    def badness(move: Destination) -> float:
        end, aim = move.end, abs(move.bearing(watched))
        near = math.dist(watched, end) <= REACH
        miss = 0.0 if aim <= arc / 2 else aim / 60 + _OUT_OF_ARC * near
        overshoot = weight * math.hypot(dx - 2 * end.x, dy - 2 * end.y)
        return abs(math.dist(goal.point, end) - goal.gap) + miss + overshoot - move.left / 100

    return badness


def goal_on(unit: Unit, encounter: Encounter) -> SteeringGoal:
    """Where a unit that is on the map will be once it has made the move that needs no order."""
    there = unit.position
    assert there is not None
    if coasts(unit) and encounter.turn:
        return SteeringGoal(there.drifted, Point(there.x + 2 * there.vx, there.y + 2 * there.vy))
    return SteeringGoal(
        there.point, there.drifted if has_momentum(unit, encounter.map) else there.point
    )
