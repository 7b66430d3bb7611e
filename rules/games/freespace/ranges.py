"""The ranges and facings between units, and finding the flight or ship that a name means."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from typing import Annotated

from rules.basics.geometry import Facing, Range, nearest_whole
from rules.basics.model import build
from rules.basics.refusal import Refusal
from rules.basics.typed import is_number, whole_number, words
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.engine.spawning import Added
from rules.engine.suggestions import Actor, Enemy
from rules.engine.targets import enemies_in_sight, measure
from rules.games.freespace.bearings import facing_of, stance_of
from rules.games.freespace.numbers import FREESPACE
from rules.state.encounter import Encounter
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import Armour, FlightSheet, WarshipSheet
from rules.state.freespace.ships import FreespaceUnit, Warship
from rules.state.unit import Unit

FARTHEST = 1_000_000
NEAREST = 6
"""How many enemies a unit considers."""
Target = Flight | Warship
KINDS: tuple[type[Target], ...] = Flight, Warship
USUAL_FLIGHT = "Hercules Mk2"
USUAL_SHIP = "Lucifer"
_NAME_IT = "name the target, and not its figures"
ActingFlight = Annotated[str, Actor(Flight, types=True)]
ActingUnit = Annotated[str, Actor(*KINDS, types=True)]
ActingShip = Annotated[str, Actor(Warship, types=True)]
AnyTarget = Annotated[str, Enemy(*KINDS, types=True)]


def range_to(
    scene: Scene, unit: FreespaceUnit, other: FreespaceUnit, *typed: str | float | None
) -> Range:
    """In whole hexes: as typed, or else by the map, as remembered or as assumed."""
    known = unit.range_to(other)
    found = measure(scene, unit, other, *typed, assume=FREESPACE.assumed_range)
    if found.source == "assumed" and known is not None:
        return Range(known, "remembered")
    return found._replace(length=nearest_whole(found.length))


def hexes(encounter: Encounter, unit: FreespaceUnit, other: FreespaceUnit) -> int:
    """The length of `range_to` with nothing typed."""
    if unit.position and other.position and not encounter.map.terrain:  # This is far quicker.
        return nearest_whole(round(encounter.map.distance(unit, other), 6))
    if on_map := encounter.map.sight(unit, other):
        return nearest_whole(on_map.length)
    known = unit.range_to(other)
    return FREESPACE.assumed_range if known is None else known


def is_in_sight(encounter: Encounter, unit: Unit, other: Unit) -> bool:
    """Whether no obstacle on the map is between them."""
    seen = encounter.map.sight(unit, other) if encounter.map.obstacles else None
    return not (seen and seen.obstacle)


def remember_typed(
    unit: FreespaceUnit, other: FreespaceUnit, range: Range, facing: Facing | None = None
) -> None:
    typed = min(FARTHEST, int(range.length)) if range.source == "typed" else None
    unit.remember(other, typed, facing)


def insist_within(scene: Scene, range: Range, limit: int, rule: str) -> None:
    advice = " If it is nearer now, add the range option." if range.source == "remembered" else ""
    too_far = f"Range {range.length:g} is too far: {rule} within {limit} hexes.{advice}"
    scene.insist(range.length <= limit, too_far)


def in_view(encounter: Encounter) -> Iterable[Target]:
    return (u for u in encounter.units if isinstance(u, Flight | Warship) and not u.hidden)


def nearest_enemies(encounter: Encounter, unit: FreespaceUnit) -> list[Target]:
    enemies: Iterable[Target] = enemies_in_sight(encounter, unit, Flight, Warship)
    return nsmallest(NEAREST, enemies, key=lambda other: hexes(encounter, unit, other))


def enemies_within(encounter: Encounter, unit: FreespaceUnit, limit: int) -> list[Target]:
    nearest = nearest_enemies(encounter, unit)
    return [enemy for enemy in nearest if hexes(encounter, unit, enemy) <= limit]


def close(encounter: Encounter, unit: FreespaceUnit, target: FreespaceUnit, range: int) -> None:
    """Its other ranges change by as little as will still fit a triangle with the target [house]."""
    unit.remember(target, range)
    for other in encounter.all(FreespaceUnit):
        was, beyond = unit.range_to(other), target.range_to(other)
        if was is not None and beyond is not None:
            unit.remember(other, min(max(was, abs(range - beyond)), range + beyond))


def join_their_side(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """A latecomer starts beside the first of its side that is still in the fight [house]."""
    added = [unit for event in events if isinstance(event, Added) for unit in event.added]
    stations: dict[str, list[tuple[FreespaceUnit, int]]] = {}
    for unit in (each for each in added if isinstance(each, FreespaceUnit) and each.real):
        if unit.side not in stations:
            stations[unit.side] = _station(scene.encounter, unit.side)
        for other, range in stations[unit.side]:
            if unit.range_to(other) is None:
                unit.remember(other, range)
    return []


def _station(encounter: Encounter, side: str) -> list[tuple[FreespaceUnit, int]]:
    """A side's first unit and its nearest enemies, with their ranges from it, if any is known."""
    guide = next((unit for unit in in_view(encounter) if unit.side == side and not unit.out), None)
    if guide is None:
        return []
    known = [(enemy, guide.range_to(enemy)) for enemy in nearest_enemies(encounter, guide)]
    ranges = [(enemy, range) for enemy, range in known if range is not None]
    return [(guide, 0), *ranges] if ranges else []


def own_flight(scene: Scene, typed: str | None, option: str = "unit") -> Flight:
    if typed is None and not scene.view.all(Flight):
        typed = USUAL_FLIGHT
    flight = lookup.actor(scene, typed, Flight, option=option)
    scene.insist_able(flight)
    return flight


def own_ship(scene: Scene, typed: str | None, *, able: bool = True) -> Warship:
    if typed is None and not scene.view.all(Warship):
        typed = USUAL_SHIP
    ship = lookup.actor(scene, typed, Warship, option="ship")
    if able:
        scene.insist_able(ship)
    return ship


def own_unit(scene: Scene, typed: str | None) -> Target:
    if typed is None and not scene.view.all(FreespaceUnit):
        typed = USUAL_SHIP
    return lookup.actor(scene, typed, *KINDS, option="unit")


def own_firer(scene: Scene, typed: str | None, option: str) -> Target:
    """By default the caller's flight, or for want of one their ship."""
    if typed is None and not lookup.likely(scene, Flight) and not lookup.likely(scene, Warship):
        return own_flight(scene, None, option)
    kinds = (Flight,) if typed is None and lookup.likely(scene, Flight) else KINDS
    return lookup.actor(scene, typed, *kinds, option=option)


def side_struck(scene: Scene, firer: Target, target: Target, typed: Facing | None) -> Facing:
    scene.notes.overrode_map |= bool(typed and stance_of(firer) and stance_of(target))
    return facing_of(firer, target, typed)


def aim(scene: Scene, firer: Target, typed: str, range: str | None) -> tuple[Target, Range]:
    """A target and its range in whole hexes. A plain number is a ship with that defence."""
    listed: lookup.Listed[Target]
    if defence := _numbers(scene, typed):
        listed = lookup.Listed(_plain_ship(scene, defence))
    else:
        listed = lookup.target(scene, typed, *KINDS)
    target = listed.unit
    scene.insist(target is not firer, f"{firer.name} cannot attack itself.")
    scene.insist_present(target)
    return target, range_to(scene, firer, target, listed.distance, range)


def victim(scene: Scene, typed: str) -> Target:
    """A unit that takes a hit. Plain numbers are a craft's shield, breach value and armour."""
    if figures := _numbers(scene, typed):
        return _plain_flight(scene, figures)
    unit = lookup.bare_target(scene, typed, *KINDS)
    scene.require_control(unit)
    scene.insist_present(unit)
    return unit


def _numbers(scene: Scene, typed: str) -> list[int]:
    figures = words(typed)
    if not all(map(is_number, figures)) or lookup.search(scene, typed, *KINDS):
        return []
    return [whole_number(figure, "figure") for figure in figures]


def _plain_flight(scene: Scene, figures: list[int]) -> Flight:
    if len(figures) != 3:
        raise Refusal("Name the target, or type its shield, breach value and armour, like 24 6 2.")
    shield, breach, armour = figures
    fields = dict(scene.catalogue.sheet(USUAL_FLIGHT, FlightSheet), name="Target", shield=shield)
    fields |= {"breach": breach, "armour": dict.fromkeys(Armour.model_fields, armour)}
    return lookup.stand_in(scene, build(FlightSheet, fields | {"structure": 99}), Flight, _NAME_IT)


def _plain_ship(scene: Scene, figures: list[int]) -> Warship:
    if len(figures) != 1:
        raise Refusal("Name the target, or type its defence as one number, like 16.")
    fields = {
        "name": "Target",
        "defence": {"ends": figures[0], "sides": figures[0]},
        "structure": 9999,
        "sensors": {"boxes": 1, "rating": 0},
        "drive": {"boxes": 1},
        "reactors": [{"name": "Reactor", "boxes": 1, "output": 1}],
    }
    return lookup.stand_in(scene, build(WarshipSheet, fields), Warship, _NAME_IT)
