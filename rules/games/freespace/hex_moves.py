"""Moving on the hex map: initiative, typed orders, holding a course, and thrust left to jink."""

from collections.abc import Sequence
from fractions import Fraction

from rules.basics.geometry import Position
from rules.basics.hex_helm import HexHelm, HexMove
from rules.basics.refusal import Refusal
from rules.engine.events import Event, Moved, Revealed
from rules.engine.scene import Scene
from rules.engine.spawning import Added
from rules.games.freespace.bearings import Stance, stance_of
from rules.games.freespace.capitals import most_turns
from rules.games.freespace.hits import WeaponDamage, strike
from rules.games.freespace.ranges import KINDS, Target, in_view
from rules.map.placing import MapSet, Placed, position_of
from rules.map.terrain import Collided, collision_dice
from rules.state.encounter import Encounter
from rules.state.freespace.flights import Flight
from rules.state.freespace.ships import FreespaceUnit, Warship
from rules.state.terrain import Terrain
from rules.state.unit import MOVED, Unit
from rules.state.whereabouts import whereabouts

_ROLLED = "rolled initiative"
INITIATIVE = 20
"""The faces of its die."""


class MovementOrder(Event):
    places: tuple[tuple[Unit, int], ...]
    """Each with its total, the first to move first."""


def roll_for_latecomers(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """Only once the turn's own roll is made, or else a secret timer would bring that forward."""
    has_begun = any(_ROLLED in unit.used for unit in scene.encounter.units)
    arrives = any(isinstance(event, Added | MapSet | Placed | Revealed) for event in events)
    return roll_initiative(scene) if has_begun or arrives else []


def roll_initiative(scene: Scene) -> Sequence[Event]:
    """For each unit on the map that has yet to roll in this turn."""
    encounter, rolled = scene.encounter, list[Target]()
    for unit in in_view(encounter) if encounter.turn and encounter.map.moves_units else ():
        if unit.position and unit.course and not (unit.out or _ROLLED in unit.used):
            scene.use(unit, _ROLLED)
            unit.course.initiative = scene.dice.roll(INITIATIVE) + unit.sheet.initiative
            rolled.append(unit)
    places = tuple((unit, place_of(unit)) for unit in sorted(rolled, key=place_of))
    return [MovementOrder(places)] if places else []


def place_of(unit: Target) -> int:
    return (unit.course and unit.course.initiative) or 0


def helm_of(scene: Scene, unit: Target) -> HexHelm:
    assert unit.course is not None
    sheet, is_a_ship = unit.sheet, isinstance(unit, Warship)
    return HexHelm(
        max(0, sheet.thrust - jinking_of(unit)),
        sheet.speed_change,
        Fraction(sheet.turn_cost),
        Fraction(sheet.turn_delay),
        is_a_ship,
        round(position_of(unit).speed),
        unit.course.delay,
        most_turns(scene, unit),
    )


def jinking_of(unit: Target) -> int:
    return unit.jinking if isinstance(unit, Flight) else 0


def most_jinking(flight: Flight) -> int:
    """On the map each level costs 1 thrust, and there are no more than its speed [house]."""
    if not (flight.position and flight.course):
        return flight.sheet.jink_limit
    spare = flight.sheet.thrust - flight.course.thrust
    return max(0, min(flight.sheet.jink_limit, spare, round(flight.position.speed)))


def where(unit: Target) -> Stance:
    if (stance := stance_of(unit)) is None:
        raise Refusal(f"{unit.name} is not on the map. The GM puts it there with /place.")
    return stance


def obstruction(encounter: Encounter, move: HexMove) -> tuple[Terrain, int] | None:
    """The first obstacle that fills a hex of its path, and that hex's place in the path."""
    for obstacle in encounter.map.obstacles:
        if not obstacle.holds(move.path[0].point):
            inside = (step for step, hex in enumerate(move.path) if obstacle.holds(hex.point))
            if step := next(inside, None):
                return obstacle, step
    return None


def flown(scene: Scene, unit: Target, orders: str) -> tuple[HexMove, str | None]:
    helm, start = helm_of(scene, unit), where(unit)
    move, fault = helm.fly(helm.read(orders))
    return move.placed(start.hex, start.heading), fault


def fly(scene: Scene, unit: Target, move: HexMove) -> list[Event]:
    """One that meets an obstacle stops in the hex before it, and takes the damage on its fore."""
    assert unit.course is not None
    written = helm_of(scene, unit).written(move)
    met = None if scene.force else obstruction(scene.encounter, move)
    path = move.path[: met[1]] if met else move.path
    o_clock = move.heading * 2 or 12
    unit.position = Position.under_way(path[-1].point, o_clock, 0 if met else move.speed)
    unit.course.delay, unit.course.thrust = move.delay, move.thrust
    unit.course.came_from = path[-2] if path[1:] else None
    scene.use(unit, MOVED)
    points, near = tuple(hex.point for hex in path), whereabouts(scene.encounter, unit)
    end = scene.encounter.map.as_typed(unit.position)
    spare = max(0, unit.sheet.thrust - move.thrust)
    events: list[Event] = [Moved(unit, points, end, written, spare, near)]
    if met:
        with scene.rolling_for(unit):
            faces = scene.dice.many(collision_dice(move.speed))
            events.append(Collided(unit, met[0], move.speed, faces))
            events.append(strike(scene, unit, [WeaponDamage(sum(faces))], "fore"))
    return events


def has_to_move(unit: FreespaceUnit) -> bool:
    return bool(unit.position and unit.course) and not (unit.out or MOVED in unit.used)


def coast(scene: Scene) -> Sequence[Event]:
    """As a turn ends, whatever has not been moved holds its course."""
    units = scene.encounter.all(FreespaceUnit) if scene.encounter.turn else []
    adrift = [unit for unit in units if isinstance(unit, KINDS) and has_to_move(unit)]
    return [event for unit in adrift for event in fly(scene, unit, flown(scene, unit, "hold")[0])]


def renew_thrust(scene: Scene) -> Sequence[Event]:
    for unit in scene.encounter.all(FreespaceUnit):
        if unit.course:
            unit.course.thrust = 0
    return []
