"""`/jump enter` and `/jump arrive`: through an open point, or at will for a Shadow."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rules.basics.geometry import Position
from rules.games.fleet.jump_points import JUMP, Opener, find_point, points, range_to, read_spot
from rules.play import lookup
from rules.play.events import Event
from rules.play.orders import Manner, action
from rules.play.scene import Scene
from rules.state.fleet import Group, JumpPoint
from rules.state.ship import Ship

Traveller: TypeAlias = Ship | Group


@dataclass(frozen=True)
class Jumped(Event):
    unit: Traveller
    through: Opener | None
    """Whose point it used. A Shadow needs none."""
    leaving: bool


@action("jump enter")
def enter(
    scene: Scene, ship: str | None = None, point: str | None = None, range: str | None = None
) -> Sequence[Event]:
    events: list[Event] = []
    for unit in _travellers(scene, ship):
        scene.insist_able(unit)
        opener = None
        if not _at_will(unit):
            opener, way = _open_point(scene, unit, point)
            _insist_may_leave(scene, unit, opener, way, range)
        unit.hyperspace, unit.position = True, None
        events.append(Jumped(unit, opener, leaving=True))
    return events


@action("jump arrive", Manner(attack=True))
def arrive(
    scene: Scene,
    ship: str | None = None,
    point: str | None = None,
    x: str | None = None,
    y: str | None = None,
    facing: int = 12,
    speed: int = 0,
) -> Sequence[Event]:
    """Hidden units count as waiting in hyperspace, and arriving reveals them [house]."""
    events: list[Event] = []
    for unit in _travellers(scene, ship):
        scene.insist(not unit.lost, f"{unit.name} is destroyed.")
        away = unit.hyperspace or unit.hidden or not unit.real
        scene.insist(away, f"{unit.name} is not in hyperspace.")
        opener, spot = None, read_spot(x, y)
        if not _at_will(unit):
            opener, way = _open_point(scene, unit, point)
            scene.insist(
                not (spot and way.point), "A ship arrives where the point is. Omit x and y."
            )
            spot = spot or way.point
        unit.hyperspace = False
        if spot:
            unit.position = Position.under_way(spot, facing, speed)
        events.append(Jumped(unit, opener, leaving=False))
    return events


def _travellers(scene: Scene, typed: str | None) -> Sequence[Traveller]:
    if typed is None:
        return lookup.actors(scene, None, Ship, option="ship")
    return lookup.actors(scene, typed, Ship, Group, option="ship")


def _at_will(unit: Traveller) -> bool:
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
    """An open one, and then the nearest, its own, or its side's."""

    def remoteness(opener: Opener, point: JumpPoint) -> tuple[bool, float, bool, bool]:
        gap = range_to(scene, unit, point.point, None) or 0
        return (
            point.forming(scene.encounter.turn),
            gap,
            opener is not unit,
            opener.side != unit.side,
        )

    known = [(o, p) for o, p in points(scene.encounter) if not o.hidden or o in scene.notes.acting]
    return min(known, key=lambda pair: remoteness(*pair))[0].name if known else None


def _insist_may_leave(
    scene: Scene, unit: Traveller, opener: Opener, point: JumpPoint, range: str | None
) -> None:
    scene.insist(
        not point.inbound or unit.side == opener.side,
        f"{opener.name} was opened for an arrival, and only {opener.side} can leave by it.",
    )
    gap = range_to(scene, unit, point.point, range) or 0
    scene.insist(
        gap <= JUMP.size,
        f'{unit.name} is {round(gap, 1):g}" from the jump point. Move within {JUMP.size}" of it.',
    )
