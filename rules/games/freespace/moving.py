"""`/freespace range` reports a move on the players' own map, and `close` stands in for one."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from rules.basics.geometry import Facing, Range
from rules.basics.refusal import Refusal, count
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Text, Unlisted
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy, Names
from rules.games.freespace.bearings import facing_of, stance_of
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.ranges import (
    KINDS,
    Target,
    close,
    hexes,
    nearest_enemies,
    range_to,
    remember_typed,
)
from rules.games.freespace.steps import TurnStep, note_step
from rules.state.encounter import Encounter
from rules.state.unit import MOVED

MOST_PAIRS = 1000


class RangeGiven(Event):
    unit: Target
    target: Target
    range: Range
    facing: Facing


class Closed(Event):
    routine = True
    unit: Target
    target: Target
    was: int
    range: int


class Pair(NamedTuple):
    unit: Target
    other: Target
    range: Range


class GiveRange(Move[list[Pair]], verb="freespace range", extras=HIDDEN):
    """Say how far apart units are on your own map. It is remembered.

    Neither then closes by the house figure in this turn.
    """

    target: Annotated[str, Names(*KINDS, groups=True)]
    """Units or a side. Each may have its own range, like Virgo at 3"""
    range: Text | None = None
    """In hexes"""
    facing: Facing | None = None
    """The side of the target that the unit sees"""
    unit: Annotated[str, Actor(*KINDS, groups=True)] | None = None
    """Flights, ships or a side. By default your own"""
    moved: Unlisted[bool] = False
    """Whether it is the unit's go in the movement step"""

    @classmethod
    def variants(cls, _scene: Scene, _unit: Target) -> Iterable[Variant]:
        return []

    @classmethod
    def forms(cls, scene: Scene, unit: Target) -> Iterable[tuple[Variant, str]]:
        if unit.out or stance_of(unit):
            return
        if enemies := nearest_enemies(scene.encounter, unit):
            yield from (({"target": enemy.name}, "range facing") for enemy in enemies[:2])
            yield {}, "target range facing"

    def plan(self, scene: Scene) -> list[Pair]:
        """Those of a side that are out of the fight are passed over."""
        scene.require_encounter()
        named = lookup.actors(scene, self.unit, *KINDS, option="unit")
        units = [unit for unit in named if not unit.out] or named
        listed = lookup.once_each(lookup.targets(scene, self.target, *KINDS))
        listed = [each for each in listed if each.singly or not each.unit.out] or listed
        if len(units) * len(listed) > MOST_PAIRS:
            raise Refusal(f"That is over {MOST_PAIRS:,} ranges. Name fewer units.")
        pairs = [
            self._pair(scene, _real(unit), _real(each.unit), each.distance)
            for unit in units
            for each in listed
            if each.unit is not unit or (each.singly and len(units) == 1)
        ]
        if not pairs or any(pair.unit is pair.other for pair in pairs):
            raise Refusal(f"{units[0].name} has no range to itself. Name another unit.")
        return pairs

    def _pair(self, scene: Scene, unit: Target, other: Target, own: str | float | None) -> Pair:
        range = range_to(scene, unit, other, own, self.range)
        if range.source != "typed" and self.facing is None:
            raise Refusal(f"Give the range to {other.name}, its facing, or both.")
        if range.source == "typed":
            _require_off_the_map(scene.encounter, unit, other)
        return Pair(unit, other, range)

    def resolve(self, scene: Scene, pairs: list[Pair]) -> Sequence[Event]:
        events = []
        for unit, other, range in pairs:
            remember_typed(unit, other, range, self.facing)
            if range.source == "typed" or self.moved:
                _note_the_move(scene, unit, other)
            if self.moved:
                note_step(scene, unit, TurnStep.MOVE)
            events.append(RangeGiven(unit, other, range, facing_of(unit, other)))
        return events


def _note_the_move(scene: Scene, unit: Target, other: Target) -> None:
    """A range to a hidden unit changes nothing about one that is in sight."""
    secret = [each for each in (unit, other) if each.hidden]
    for each in secret or (unit, other):
        scene.use(each, MOVED)
    if not secret:
        unit.on_hexes |= scene.encounter.turn > 0


def _real(unit: Target) -> Target:
    lookup.require_real(unit)
    if unit.out:
        raise Refusal(f"{unit.name} is {unit.out}.")
    return unit


def _require_off_the_map(encounter: Encounter, unit: Target, other: Target) -> None:
    if encounter.map.sight(unit, other):
        raise Refusal(f"The map gives the range from {unit.name} to {other.name}. Use /move.")


class CloseIn(Move[Closed], verb="freespace close", extras=HIDDEN | FORCE):
    """With no hex map, close on a unit by a house figure."""

    target: Annotated[str, Enemy(*KINDS)]
    """A flight or ship"""
    unit: Annotated[str, Actor(*KINDS)] | None = None
    """A flight or ship. By default your own"""

    @classmethod
    def variants(cls, scene: Scene, unit: Target) -> Iterable[Variant]:
        return [{"target": enemy.name} for enemy in nearest_enemies(scene.encounter, unit)[:3]]

    def plan(self, scene: Scene) -> Closed:
        scene.require_encounter()
        unit = _real(lookup.actor(scene, self.unit, *KINDS, option="unit"))
        target = _real(lookup.find(scene, self.target, *KINDS))
        _require_off_the_map(scene.encounter, unit, target)
        was, nearest = hexes(scene.encounter, unit, target), FREESPACE.closest
        if was <= nearest:
            near = f"{unit.name} is within {count(nearest, 'hex', 'hexes')} of {target.name}"
            raise Refusal(f"{near}. If it is not, say so with /freespace range.")
        scene.insist_unused(unit, MOVED, "moved")
        return Closed(unit, target, was, max(nearest, was - FREESPACE.closing[unit.kind]))

    def resolve(self, scene: Scene, closed: Closed) -> Sequence[Event]:
        scene.use(closed.unit, MOVED)
        note_step(scene, closed.unit, TurnStep.MOVE)
        if closed.target.hidden:  # Its other ranges, which all can see, would point to it.
            closed.unit.remember(closed.target, closed.range)
        else:
            closed.unit.on_hexes = False
            close(scene.encounter, closed.unit, closed.target, closed.range)
        return [closed]
