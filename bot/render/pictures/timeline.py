"""When each thing happens in the replay of a turn.

A turn's trace has every track, and the shots in their order, but no clock. So all units fly their
tracks together, from time 0 to time 1, and a shot is fired as its firer passes the spot.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from rules.basics.geometry import Point, closest_approach, length_of, part_of
from rules.state.encounter import Encounter
from rules.state.traces import Spot, TracedShot
from rules.state.unit import Unit
from rules.state.whereabouts import engaged

_GLANCE = 0.15


class Moment(NamedTuple):
    """One frame."""

    time: float
    fired: int
    """How many of the turn's shots have been fired."""
    firing: int = 0
    """How many of those are being fired now."""


@dataclass(frozen=True)
class Flown:
    """One unit's part in the turn."""

    unit: Unit
    track: list[Point]
    """A single point, if it stayed where it was."""
    last_hit: int | None
    """The place of the last shot that hit it, among the turn's shots."""
    ends: float
    """When it reaches the end of its track, which for a wreck is when it was lost."""

    def so_far(self, time: float) -> list[Point]:
        """Its track up to where it then is."""
        share = min(1, time / self.ends) if self.ends else 1
        return part_of(self.track, length_of(self.track) * share)

    def is_a_wreck(self, moment: Moment) -> bool:
        if not self.unit.lost:
            return False
        return moment.time >= self.ends if self.last_hit is None else moment.fired > self.last_hit


class Timeline:
    def __init__(self, view: Encounter) -> None:
        trace = view.traces.now
        self.shots = trace.shots
        tracks = {id: [Point(*spot) for spot in track] for id, track in trace.tracks.items()}
        whole = {unit.id: tracks.get(unit.id, []) for unit in view.units if not unit.lost}
        self._times = sorted(_time_of(shot, whole) for shot in self.shots)
        hits = {shot.target: place for place, shot in enumerate(self.shots) if shot.hit}
        self._far = {u.id for u in view.fighting(Unit)} - {unit.id for unit in engaged(view)}
        self.units = []
        for unit in view.units:
            stays = [unit.position.point] if unit.position and (unit.lost or not unit.out) else []
            if track := tracks.get(unit.id, stays):
                hit = hits.get(unit.id)
                ends = self._times[hit] if unit.lost and hit is not None else len(track) > 1
                self.units.append(Flown(unit, track, hit, ends))

    def landmarks(self, time: float) -> list[Point]:
        """Where everyone is around that time, so that a frame which holds them moves smoothly.

        The wrecks of earlier turns are left out, and so are those that are far from the fight.
        """
        active = [
            u for u in self.units if not (u.is_a_wreck(Moment(0, 0)) or u.unit.id in self._far)
        ]
        times = max(0, time - _GLANCE), time, time + _GLANCE
        return [each.so_far(when)[-1] for each in active for when in times]

    def moments(self, steps: int) -> Iterator[Moment]:
        """So many steps of flight, and about as many pauses for gunfire at most."""
        timed = zip(self._times, self.shots, strict=True)
        runs = groupby(timed, lambda pair: (round(pair[0] * steps), pair[1].firer))
        volleys = [(step, len([*shots])) for (step, _), shots in runs]
        together, fired = math.ceil(len(volleys) / steps) or 1, 0
        for step in range(steps + 1):
            yield Moment(step / steps, fired)
            now = [shots for when, shots in volleys if when == step]
            for first in range(0, len(now), together):
                firing = sum(now[first : first + together])
                fired += firing
                yield Moment(step / steps, fired, firing)


def _time_of(shot: TracedShot, tracks: dict[int, list[Point]]) -> float:
    """By the tracks of its firer and its target, since either may have stood still for a time."""
    ends = (tracks.get(shot.firer, []), shot.start), (tracks.get(shot.target, []), shot.end)
    return min((_share_flown(track, spot) for track, spot in ends if length_of(track)), default=1)


def _share_flown(track: list[Point], spot: Spot) -> float:
    """How much of a track lies before the point on it that is nearest to a spot."""
    point, legs = Point(*spot), [*pairwise(track)]
    leg = min(reversed(range(len(legs))), key=lambda n: closest_approach(legs[n], point))
    return min(1, length_of([*track[: leg + 1], point]) / length_of(track))
