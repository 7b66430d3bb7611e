"""Whether a ship can outrun the salvos that are aimed at it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rules.basics.geometry import Point
from rules.engine.scene import Scene
from rules.games.missiles.salvos import life
from rules.state.encounter import Encounter
from rules.state.missiles import MISSILES, Salvo
from rules.state.unit import Unit

_EFFORT = 0.75
"""The share of its thrust that a ship is taken to put into running, since turning takes some."""


def aimed_at(encounter: Encounter, ship: Unit) -> list[Salvo]:
    return [
        each for each in encounter.fighting(Salvo) if each.target == ship.id and not each.hidden
    ]


def mean_damage_of(salvo: Salvo) -> float:
    """If all of it gets through."""
    return salvo.missiles * (salvo.sheet.figures.dice * 3.5 + salvo.sheet.bonus)


class Chaser(NamedTuple):
    salvo: Salvo
    point: Point
    flights: tuple[float, ...]
    """How far it can have flown from there as each of its turns ends, from this one on."""

    def lead(self, end: Point, drift: Point, thrust: float) -> float:
        """The least MU by which a ship that then runs stays out of reach. Below 0, it is hit.

        The ship ends this turn at `end`, and would drift on to `drift` in the next.
        """
        gaps = []
        for turns, flown in enumerate(self.flights):
            there = Point(end.x + turns * (drift.x - end.x), end.y + turns * (drift.y - end.y))
            burn = _EFFORT * thrust * turns * (turns + 1) / 2
            gaps.append(math.dist(self.point, there) + burn - flown)
        return min(gaps) - MISSILES.attack_range


def chasers(scene: Scene, ship: Unit) -> Iterator[Chaser]:
    for salvo in aimed_at(scene.encounter, ship):
        if salvo.position:
            figures = salvo.sheet.figures
            turns = range(max(0, life(salvo.sheet, scene.house) - salvo.age) + 1)
            flights = (min(figures.range - salvo.flown, figures.speed * n) for n in turns)
            yield Chaser(salvo, salvo.position.point, tuple(flights))
