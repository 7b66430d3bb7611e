"""`/jump enter`, `/jump arrive` and `/jump recharge`: into hyperspace, and back out."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Annotated, NamedTuple, TypeAlias

from rules.basics.geometry import Point, Position, closest_approach
from rules.basics.model import Score
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.basics.typed import bare_names
from rules.engine import lookup
from rules.engine.chances import Chances
from rules.engine.events import Event, Reading
from rules.engine.inputs import ClockPoint, Text, between
from rules.engine.moves import Move
from rules.engine.orders import ALL_EXTRAS, FORCE, HIDDEN, ROLL, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.games.fleet.fire import ActingShip, highest_under, range_to, read_spot
from rules.games.fleet.jump_points import JUMP, Opener, WhosePoint, find_point, insist_drive, points
from rules.state import traces
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Group, JumpPoint
from rules.state.fleet.ships import Ship

Traveller: TypeAlias = Ship | Group
_NO_POINT = "A Shadow uses no jump point."
TRIED = "tried to recharge"
TRIES = 3
"""The turns that the odds look ahead."""


class HyperspaceJumped(Event):
    travellers: tuple[Traveller, ...]
    through: Opener | None
    """Whose point it used. A Shadow needs none."""
    leaving: bool


Passages = list[tuple[Traveller, Opener | None]]
"""Each traveller, and whose point it uses."""
Travellers = Annotated[str, Actor(Ship, Group, groups=True)]


class EnterHyperspace(
    Move[Passages], verb="jump enter", extras=HIDDEN | FORCE, label="Enter hyperspace"
):
    """Leave for hyperspace through an open point. A Shadow needs none."""

    ship: Travellers | None = None
    """Ships, fighter groups or a whole side. By default your own ship"""
    point: WhosePoint | None = None
    """The ship or gate whose point it is. By default the nearest open one"""
    range: Text | None = None
    """Inches from the point, which must be 3 or less. By default its nearest in this move"""

    def plan(self, scene: Scene) -> Passages:
        passages: Passages = []
        for unit in _travellers(scene, self.ship):
            scene.insist_able(unit)
            opener = None
            if not _needs_no_point(unit):
                opener, way = _open_point(scene, unit, self.point)
                _insist_may_leave(scene, unit, opener, way, self.range)
            passages.append((unit, opener))
        if not any(opener for _, opener in passages):
            self.refuse_unused("point", "range", because=_NO_POINT)
        return passages

    def resolve(self, _scene: Scene, passages: Passages) -> Sequence[Event]:
        for unit, _ in passages:
            unit.hyperspace, unit.position, unit.parked = True, None, None
        return _by_point(passages, leaving=True)


class Arrive(
    Move[Passages],
    verb="jump arrive",
    flags=CommandFlags(attack=True),
    extras=HIDDEN | FORCE,
    label="Come out of hyperspace",
):
    """Come out of hyperspace through an open point. A Shadow needs none.

    Hidden units count as waiting in hyperspace, and arriving reveals them [house].
    """

    ship: Travellers | None = None
    """Ships, groups or a side, in hyperspace or hidden. By default your own ship"""
    point: WhosePoint | None = None
    """The ship or gate whose point it is. By default your side's"""
    x: Text | None = None
    """Where a Shadow appears on the map, with y"""
    y: Text | None = None
    """Where a Shadow appears on the map, with x"""
    facing: ClockPoint = 12
    """On the map, the clock point that they face"""
    speed: Score = 0
    """On the map, their speed"""

    def plan(self, scene: Scene) -> Passages:
        passages: Passages = []
        for unit in _travellers(scene, _arriving(scene, self.ship)):
            scene.insist(not unit.lost, f"{unit.name} is destroyed.")
            away = unit.hyperspace or unit.hidden or not unit.real
            scene.insist(away, f"{unit.name} is not in hyperspace.")
            opener, spot = None, read_spot(self.x, self.y)
            if not _needs_no_point(unit):
                opener, way = _open_point(scene, unit, self.point)
                elsewhere = spot and way.point
                scene.insist(not elsewhere, "A ship arrives where the point is. Omit x and y.")
            passages.append((unit, opener))
        if not any(opener for _, opener in passages):
            self.refuse_unused("point", because=_NO_POINT)
        if not any(self._spot(scene, opener) for _, opener in passages):
            self.refuse_unused("facing", "speed", because="With no x and y, it is not on the map.")
        return passages

    def _spot(self, scene: Scene, opener: Opener | None) -> Point | None:
        way = scene.encounter.fleet.point_of(opener) if opener else None
        return read_spot(self.x, self.y) or (way.point if way else None)

    def resolve(self, scene: Scene, passages: Passages) -> Sequence[Event]:
        for unit, opener in passages:
            unit.hyperspace = False
            if spot := self._spot(scene, opener):
                unit.position = Position.under_way(spot, self.facing, self.speed)
        return _by_point(passages, leaving=False)


def _travellers(scene: Scene, typed: str | None) -> Sequence[Traveller]:
    if typed is None:
        return lookup.actors(scene, None, Ship, option="ship")
    return lookup.actors(scene, typed, Ship, Group, option="ship")


def _arriving(scene: Scene, typed: str | None) -> str | None:
    """A side or a group means those of it that are in hyperspace, or else those that are hidden."""
    if typed is None:
        return lookup.likely_ship(scene, lambda own: own.hyperspace)
    seen = scene.encounter.visible(gm=scene.gm)
    travellers = [unit for unit in seen if isinstance(unit, Ship | Group) and not unit.lost]

    def away(name: str) -> list[str]:
        if any(fold(unit.name) == fold(name) for unit in seen):
            return [name]
        members = [unit for unit in travellers if fold(name) in map(fold, unit.groups)]
        known = [unit.name for unit in members if unit.hyperspace and not unit.hidden]
        return known or [unit.name for unit in members if unit.hidden] or [name]

    return ", ".join(name for listed in bare_names(typed) for name in away(listed))


def _by_point(passages: Passages, *, leaving: bool) -> list[Event]:
    return [
        HyperspaceJumped(tuple(unit for unit, _ in together), opener, leaving)
        for opener, together in groupby(passages, key=lambda passage: passage[1])
    ]


def _needs_no_point(unit: Traveller) -> bool:
    return isinstance(unit, Ship) and unit.sheet.shadow


def _open_point(scene: Scene, unit: Traveller, typed: str | None) -> tuple[Opener, JumpPoint]:
    turn = scene.encounter.turn
    opener, point = find_point(scene, typed or _likeliest_point(scene, unit), "point")
    scene.insist(
        not point.forming(turn),
        f"{opener.name}'s jump point is still forming. It opens on turn {point.first_turn}.",
    )
    return opener, point


def _likeliest_point(scene: Scene, unit: Traveller) -> str | None:
    """Open points come first. Ties go to the nearest, then its own, then its side's."""

    def remoteness(opener: Opener, point: JumpPoint) -> tuple[bool, float, bool, bool]:
        gap = range_to(scene, unit, point.point, None) or 0
        if touches(scene.encounter, unit, point):
            gap = 0
        return (
            point.forming(scene.encounter.turn),
            gap,
            opener is not unit,
            opener.side != unit.side,
        )

    known = [(o, p) for o, p in points(scene.encounter) if not o.hidden or o in scene.notes.acting]
    return min(known, key=lambda pair: remoteness(*pair))[0].name if known else None


def touches(encounter: Encounter, unit: Traveller, point: JumpPoint) -> bool:
    """Whether any part of this turn's move reached the point. Off the map it always did."""
    if not (unit.position and point.point):
        return True
    here, track = unit.position.point, encounter.traces.now.tracks.get(unit.id, [])
    flown = [Point(*corner) for corner in track] if traces.spot(here) in track[-1:] else []
    return closest_approach([*flown, here], point.point) <= JUMP.size


def _insist_may_leave(
    scene: Scene, unit: Traveller, opener: Opener, point: JumpPoint, range: str | None
) -> None:
    scene.insist(
        not point.inbound or unit.side == opener.side,
        f"{opener.name} was opened for an arrival, and only {opener.side} can leave by it.",
    )
    gap = range_to(scene, unit, point.point, range) or 0
    scene.insist(
        gap <= JUMP.size or (range is None and touches(scene.encounter, unit, point)),
        f'{unit.name} is {round(gap, 1):g}" from the jump point. Move within {JUMP.size}" of it.',
    )


class Recharge(Reading):
    ship: Ship | None
    rating: int
    highest: int
    """The highest roll that succeeds."""
    face: int
    modifier: int

    @property
    def success(self) -> bool:
        return self.face + self.modifier <= self.highest

    @property
    def sixths(self) -> int:
        """The chance of success that it had, in sixths."""
        return max(0, min(6, self.highest - self.modifier))


class Retry(NamedTuple):
    ship: Ship | None
    rating: int
    sixths: int
    """Its chance of success, in sixths."""


class RechargeDrive(Move[Retry], verb="jump recharge", flags=ROLL, extras=ALL_EXTRAS):
    """Try to recharge a jump drive. /next tries for any ship that has not."""

    ship: ActingShip | None = None
    """The ship. By default your own"""
    rating: Annotated[int, between(1, 6)] | None = None
    """The drive's rating, for a roll with no ship"""

    def plan(self, scene: Scene) -> Retry:
        if self.rating is not None:
            scene.improvise("leave the rating option out, so that your own ship's drive rolls")
        if self.ship is None and self.rating is not None:
            return _retry(scene, None, self.rating)
        if self.ship is None and not scene.view.all(Ship):
            raise Refusal("Give the drive's rating, or name a ship.")
        named = self.ship or lookup.likely_ship(scene, lambda own: not own.charged)
        ship = lookup.actor(scene, named, Ship, option="ship")
        scene.notes.aimed_at_real = ship.real
        scene.insist(not ship.lost, f"{ship.name} is destroyed.")
        if self.rating is None:
            insist_drive(scene, ship)
        if ship.real and ship.charged and not scene.asking:
            raise Refusal(f"{ship.name}'s jump drive needs no recharge.")
        scene.insist_unused(ship, TRIED, "tried to recharge")
        return _retry(scene, ship, self.rating or ship.jump_rating)

    def is_sensible(self, _scene: Scene, plan: Retry) -> bool:
        return plan.sixths > 0

    def resolve(self, scene: Scene, plan: Retry) -> Sequence[Event]:
        ship, rating, _ = plan
        if ship:
            scene.use(ship, TRIED)
        return [roll_recharge(scene, ship, rating)]

    def odds(self, _scene: Scene, plan: Retry) -> Sequence[Event]:
        ship, rating, sixths = plan
        once = Fraction(sixths, 6)
        chances = {"to recharge": once, f"within {TRIES} turns": 1 - (1 - once) ** TRIES}
        return [Chances(f"jump drive {rating}", (ship,) if ship else (), None, chances)]


def _retry(scene: Scene, ship: Ship | None, rating: int) -> Retry:
    return Retry(ship, rating, attempt(scene, ship, rating, 1).sixths)


def attempt(scene: Scene, ship: Ship | None, rating: int, face: int) -> Recharge:
    return Recharge(ship, rating, highest_under(rating, scene.house), face, scene.modifier)


def roll_recharge(scene: Scene, ship: Ship | None, rating: int) -> Recharge:
    roll = attempt(scene, ship, rating, scene.dice.roll())
    if ship and roll.success:
        ship.charged = True
    return roll


def recharge_the_rest(scene: Scene) -> Sequence[Event]:
    """A drive whose ship did not try in this turn gets its roll as the turn ends [house]."""
    rolls = []
    for ship in scene.encounter.all(Ship):
        if ship.jump_rating and not (ship.charged or ship.lost or scene.has_used(ship, TRIED)):
            with scene.rolling_for(ship):
                rolls.append(roll_recharge(scene, ship, ship.jump_rating))
    return rolls
