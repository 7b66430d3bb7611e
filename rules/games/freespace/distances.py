"""The ranges and facings that are remembered between units, since the hex map is the players'."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest

from rules.basics.geometry import Facing, nearest_whole
from rules.engine.enemies import enemies_in_sight
from rules.engine.events import Event
from rules.engine.muster import Added
from rules.engine.ranges import Range, mapped, measure
from rules.engine.scene import Scene
from rules.games.freespace.numbers import FREESPACE
from rules.state.encounter import Encounter
from rules.state.freespace import Flight
from rules.state.freespace_ships import Warship
from rules.state.freespace_unit import FreespaceUnit

FARTHEST = 1_000_000
NEAREST = 6
"""How many enemies a unit considers."""


def range_to(
    scene: Scene, unit: FreespaceUnit, other: FreespaceUnit, *typed: str | float | None
) -> Range:
    """In whole hexes: as typed, or else by the map, as remembered or as assumed."""
    known = unit.range_to(other)
    found = measure(scene, unit, other, *typed, assume=FREESPACE.assumed_range)
    if found.source == "assumed" and known is not None:
        return Range(known, "remembered")
    return found._replace(length=nearest_whole(found.length))


def hexes(unit: FreespaceUnit, other: FreespaceUnit) -> int:
    """The same, with nothing typed."""
    if on_map := mapped(unit, other):
        return nearest_whole(on_map.length)
    known = unit.range_to(other)
    return FREESPACE.assumed_range if known is None else known


def facing_of(unit: FreespaceUnit, other: FreespaceUnit, typed: Facing | None = None) -> Facing:
    """The side of the other that a unit sees."""
    return typed or unit.facings.get(other.id, "fore")


def remember_typed(
    unit: FreespaceUnit, other: FreespaceUnit, range: Range, facing: Facing | None = None
) -> None:
    typed = min(FARTHEST, int(range.length)) if range.source == "typed" else None
    unit.remember(other, typed, facing)


def insist_within(scene: Scene, range: Range, limit: int, rule: str) -> None:
    advice = " If it is nearer now, add the range option." if range.source == "remembered" else ""
    too_far = f"Range {range.length:g} is too far: {rule} within {limit} hexes.{advice}"
    scene.insist(range.length <= limit, too_far)


def in_view(encounter: Encounter) -> Iterable[Flight | Warship]:
    return (u for u in encounter.units if isinstance(u, Flight | Warship) and not u.hidden)


def nearest_enemies(encounter: Encounter, unit: FreespaceUnit) -> list[Flight | Warship]:
    enemies: Iterable[Flight | Warship] = enemies_in_sight(encounter, unit, Flight, Warship)
    return nsmallest(NEAREST, enemies, key=lambda other: hexes(unit, other))


def enemies_within(encounter: Encounter, unit: FreespaceUnit, limit: int) -> list[Flight | Warship]:
    return [enemy for enemy in nearest_enemies(encounter, unit) if hexes(unit, enemy) <= limit]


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
    """That unit and its nearest enemies, with their ranges from it, if any has been given."""
    guide = next((unit for unit in in_view(encounter) if unit.side == side and not unit.out), None)
    if guide is None:
        return []
    known = [(enemy, guide.range_to(enemy)) for enemy in nearest_enemies(encounter, guide)]
    ranges = [(enemy, range) for enemy, range in known if range is not None]
    return [(guide, 0), *ranges] if ranges else []
