"""When the autopilot gives a battle up, and how a ship then gets out."""

from collections.abc import Sequence

from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.games.fleet.fire import FIRECON
from rules.games.fleet.jump_points import points
from rules.map.standing_orders import Escaped
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Group, JumpPoint
from rules.state.fleet.ships import Ship
from rules.state.unit import Unit

_POINTS = 2
"""How many jump points a side opens to get away by."""
_SPENT = 0.4
_OUTMATCHED = 2
"""A side is beaten with under `_SPENT` of its strength left, against this many times as much."""


def wants_out(encounter: Encounter, unit: Unit) -> bool:
    """It has been told to leave, its side's objective is to, or its side is beaten."""
    order = encounter.intentions.standing.get(unit.id)
    if order and order.duty in ("break off", "run"):
        return order.duty == "break off" or any(p.at == order.point for p in encounter.fleet.points)
    objective = encounter.objectives.get(unit.side)
    if objective and objective.goal in ("escape", "hold", "protect"):
        return encounter.must_escape(unit)
    hostile = encounter.enemies_of(unit.side)
    ships = [ship for ship in encounter.all(Ship) if not ship.hidden]
    own = [ship for ship in ships if ship.side not in hostile]
    left = sum(map(_strength, own))
    if left >= _SPENT * sum(map(_price, own)):
        return False
    return _OUTMATCHED * left < sum(_strength(ship) for ship in ships if ship.side in hostile)


def scatter_stranded_groups(scene: Scene) -> Sequence[Event]:
    """The autopilot's groups flee once their side is beaten and its last ship is gone [house]."""
    seen = scene.encounter.in_sight()
    events: list[Event] = []
    for group in seen.fighting(Group) if seen.turn and not scene.seats.paused else ():
        flown = scene.autopilot_plays(group)
        friends = [ship for ship in seen.all(Ship) if ship.side not in seen.enemies_of(group.side)]
        if flown and friends and all(ship.out for ship in friends) and wants_out(seen, group):
            group.scattered, group.position, group.parked = True, None, None
            events.append(Escaped(group))
    return events


def _price(ship: Ship) -> int:
    """What it cost, or for a ship with no price, about what a hull of its size would."""
    return ship.sheet.points or 15 * sum(ship.sheet.track)


def _strength(ship: Ship) -> float:
    return 0 if ship.out else _price(ship) * ship.boxes_left / sum(ship.sheet.track)


def friendly_points(encounter: Encounter, unit: Unit) -> list[JumpPoint]:
    """Those that it may leave by, the soonest first and then the nearest."""
    hostile = encounter.enemies_of(unit.side)
    found = [p for by, p in points(encounter) if not (by.side in hostile or by.hidden or p.inbound)]
    here = unit.position and unit.position.point

    def remoteness(point: JumpPoint) -> tuple[int, float]:
        gap = here.distance(point.point) if here and point.point else 0
        return max(point.first_turn, encounter.turn), gap

    return sorted(found, key=remoteness)


def can_open_a_point(encounter: Encounter, ship: Ship) -> bool:
    drive = ship.jump_rating and ship.charged and not encounter.fleet.point_of(ship)
    return bool(drive and ship.working(FIRECON) and not (ship.sheet.shadow or ship.unable))


def _able_to_open(encounter: Encounter, side: str) -> list[Ship]:
    fleet = [ship for ship in encounter.fighting(Ship) if ship.side == side and not ship.hidden]
    return [ship for ship in fleet if can_open_a_point(encounter, ship)]


def should_open_a_point(encounter: Encounter, ship: Ship) -> bool:
    """Two ships open one each, since either point may be ruined."""
    if not can_open_a_point(encounter, ship):
        return False
    able = [each.id for each in _able_to_open(encounter, ship.side)]
    wanted = max(0, _POINTS - len(friendly_points(encounter, ship)))
    return ship.id in able[:wanted] and wants_out(encounter, ship)


def is_opening_a_point(encounter: Encounter, ship: Ship) -> bool:
    """Whether some ship of its side should open a jump point in this turn, to get away."""
    able = bool(_able_to_open(encounter, ship.side))
    return able and not ship.sheet.shadow and wants_out(encounter, ship)
