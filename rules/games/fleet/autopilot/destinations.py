"""The courses that a ship's owner is offered in private, each with what it gains and risks."""

from collections.abc import Iterator
from itertools import islice

from rules.basics.geometry import CLOCK_POINT, angle_from
from rules.basics.helms import Destination, in_words, steps_of
from rules.engine.prospects import MOST_DESTINATIONS, Prospect, varied
from rules.engine.scene import Scene
from rules.games.fleet.autopilot.course import Tactics, Trade, ranked_courses
from rules.map.momentum import bound_for, under_full_thrust
from rules.map.moving import manoeuvre_name, prospect_of
from rules.map.placing import position_of
from rules.map.steering import drifts_into
from rules.map.terrain import collision_dice
from rules.state.fleet.ships import Ship
from rules.state.whereabouts import whereabouts


def courses(scene: Scene, ship: Ship) -> Iterator[tuple[Destination, Prospect]]:
    """The autopilot's choice, and then the heaviest fire, the safest course and the rest."""
    tactics = Tactics(scene, ship)
    ranked = [(course, tactics.trade(course)) for course in ranked_courses(scene, ship)]
    aims = (lambda pair: round(pair[1].dealt), lambda pair: -round(pair[1].taken))
    for course, trade in islice(varied(ranked, aims, _result, _fire), MOST_DESTINATIONS):
        yield course, _prospect(scene, ship, course, trade)


def _fire(pair: tuple[Destination, Trade]) -> object:
    trade = pair[1]
    return trade.target and trade.target.id, round(trade.dealt), round(trade.taken)


def _result(pair: tuple[Destination, Trade]) -> object:
    """Two courses are one choice if they trade the same fire and turn the same way."""
    turn = pair[0].amounts[0]
    return _fire(pair), turn > 0, turn < 0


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
