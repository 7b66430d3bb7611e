"""The best legal move toward a point."""

import math
from collections.abc import Iterable

from rules.basics.geometry import Point, Position
from rules.basics.helm_steps import HelmStep
from rules.basics.helms import Destination, FullThrustHelm, Helm, SteeringGoal
from rules.map.momentum import coasts, has_momentum
from rules.state.encounter import Encounter
from rules.state.fighters import REACH
from rules.state.map import Map
from rules.state.unit import Unit

_OUT_OF_ARC = 4.0
"""Within reach, having the target in arc is worth this many MU of closing."""
_NEXT_TURN = 0.6
"""The weight of the gap that drifting will leave, so that a chaser does not overshoot far."""


def toward(map: Map, unit: Unit, goal: SteeringGoal, arc: int) -> list[HelmStep]:
    assert unit.position is not None
    return best_of(map.destinations(unit, goal), map.helm(unit), unit.position, goal, arc).steps


def best_of(
    moves: Iterable[Destination], helm: Helm, start: Position, goal: SteeringGoal, arc: int
) -> Destination:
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

    return min(moves, key=badness)


def goal_on(unit: Unit, encounter: Encounter) -> SteeringGoal:
    """Where a unit that is on the map will be once it has made the move that needs no order."""
    there = unit.position
    assert there is not None
    if coasts(unit) and encounter.turn:
        return SteeringGoal(there.drifted, Point(there.x + 2 * there.vx, there.y + 2 * there.vy))
    return SteeringGoal(
        there.point, there.drifted if has_momentum(unit, encounter.map) else there.point
    )
