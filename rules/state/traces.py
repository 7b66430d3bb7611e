"""The tracks and shots of this turn and the last, which the map draws."""

from collections.abc import Sequence, Set
from typing import Annotated

from pydantic import Field

from rules.basics.geometry import Coordinate, Point, closest_approach
from rules.basics.model import Frozen, Model
from rules.state.unit import GameState, Id

MOST_CORNERS = 16
MOST_SHOTS = 100
"""A turn keeps the latest of each, since free play is one turn that never ends."""
_PLACES = 1
_SLACK = 0.1
"""What rounding can bend a straight line by."""

Spot = tuple[Coordinate, Coordinate]


def spot(point: Point) -> Spot:
    return round(point.x, _PLACES), round(point.y, _PLACES)


class TracedShot(Frozen):
    firer: Id
    target: Id
    start: Spot
    end: Spot
    hit: bool


class Trace(Model):
    """One turn's."""

    tracks: dict[Id, Annotated[list[Spot], Field(min_length=1, max_length=MOST_CORNERS)]] = Field(
        default_factory=dict
    )
    shots: Annotated[list[TracedShot], Field(max_length=MOST_SHOTS)] = Field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.tracks or self.shots)

    def add_path(self, unit: int, path: Sequence[Point]) -> None:
        """A track that does not lead to this path's start is dropped, rather than joined to it."""
        start, *rest = map(spot, path)
        track = self.tracks.get(unit)
        track = track if track and track[-1] == start else [start]
        for corner in rest:
            if len(track) > 1 and _on_the_way(track[-2], track[-1], corner):
                track.pop()
            if corner != track[-1]:
                track.append(corner)
        if len(track) > 1:
            self.tracks[unit] = track[-MOST_CORNERS:]

    def add_shot(self, shot: TracedShot) -> None:
        """Several in a row along one line are one, which hit if any of them did."""
        if self.shots and _line(self.shots[-1]) == _line(shot):
            shot = max(self.shots.pop(), shot, key=lambda each: each.hit)
        self.shots.append(shot)
        del self.shots[:-MOST_SHOTS]


def _on_the_way(start: Spot, middle: Spot, end: Spot) -> bool:
    return closest_approach([Point(*start), Point(*end)], Point(*middle)) <= _SLACK


def _line(shot: TracedShot) -> tuple[int, int, Spot, Spot]:
    return shot.firer, shot.target, shot.start, shot.end


class Traces(GameState):
    last: Trace = Field(default_factory=Trace)
    now: Trace = Field(default_factory=Trace)

    def track(self, unit: int, to: Point) -> list[Point]:
        """As much of a unit's way to a point as was seen without a break, oldest first."""
        way = [spot(to)]
        for trace in self.now, self.last:
            if track := trace.tracks.get(unit):
                if track[-1] != way[0]:
                    break
                way[:1] = track
        return [Point(*corner) for corner in way] if len(way) > 1 else []

    def forget(self, gone: Set[int]) -> None:
        for trace in self.last, self.now:
            trace.tracks = {id: track for id, track in trace.tracks.items() if id not in gone}
            trace.shots = [s for s in trace.shots if s.firer not in gone and s.target not in gone]
