"""Where things go: the frame, and markers and labels that keep clear of each other."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from rules.basics.geometry import Point
from rules.state.map import Map

SIZE = 900
MARGIN = 95
EDGE, LARGEST_PLACE = 10, 260
"""In pixels, for a map that has edges."""
ELBOW_ROOM = 46
"""The pixels that two fighters' markers need between their centres, at full size."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def nearest(self, point: Point) -> Point:
        return Point(
            max(self.left, min(self.right, point.x)), max(self.top, min(self.bottom, point.y))
        )


class Markings(NamedTuple):
    """What a shape has drawn that the rest of the picture must allow for."""

    lettering: Sequence[Box]
    """Nothing should cover these."""
    key: str = ""
    """What the legend must explain."""


@dataclass(frozen=True)
class Frame:
    centre: Point
    scale: float
    """Pixels to an MU."""
    spare: int = 0
    """The pixels at the top, and at the bottom, that hold nothing and are cut off."""

    @classmethod
    def of(cls, map: Map, points: Sequence[Point]) -> "Frame":
        """All of a map that has edges, and otherwise these points."""
        if not map.extent:
            return cls.holding(points, map.narrowest)
        low, high = map.extent
        scale = min(LARGEST_PLACE, (SIZE - 2 * EDGE) / max(high.x - low.x, high.y - low.y))
        centre = Point((low.x + high.x) / 2, (low.y + high.y) / 2)
        return cls(centre, scale, int((SIZE - (high.y - low.y) * scale) / 2 - EDGE))

    @classmethod
    def holding(cls, points: Sequence[Point], least: float = Map.narrowest) -> "Frame":
        xs, ys = [point.x for point in points], [point.y for point in points]
        span = max(max(xs) - min(xs), max(ys) - min(ys), least)
        centre = Point((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
        return cls(centre, (SIZE - 2 * MARGIN) / span)

    @property
    def blanks(self) -> tuple[tuple[int, int], ...]:
        return (0, self.spare), (SIZE - self.spare, SIZE)

    def pixel(self, point: Point) -> Point:
        x, y = point.x - self.centre.x, point.y - self.centre.y
        return Point(SIZE / 2 + x * self.scale, SIZE / 2 - y * self.scale)

    def shows(self, point: Point) -> bool:
        return all(0 <= value <= SIZE for value in self.pixel(point))

    @property
    def grid(self) -> int:
        """A round number of MU that gives about five squares across."""
        rough = max(1.0, SIZE / self.scale / 7)
        power = 10 ** math.floor(math.log10(rough))
        return int(next(power * n for n in (1, 2, 5, 10) if power * n >= rough))

    @property
    def corners(self) -> tuple[Point, Point]:
        """Of all that it shows: the lower left, and the upper right."""
        (x, y), half = self.centre, SIZE / 2 / self.scale
        return Point(x - half, y - half), Point(x + half, y + half)


def clipped(start: Point, end: Point) -> tuple[Point, Point] | None:
    """The part of a line that is on the picture. Drawing the rest could take for ever."""
    first, last = 0.0, 1.0
    for origin, change in (start.x, end.x - start.x), (start.y, end.y - start.y):
        if change:
            enters, leaves = sorted((-origin / change, (SIZE - origin) / change))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= origin <= SIZE:
            return None
    if first > last:
        return None
    dx, dy = end.x - start.x, end.y - start.y
    return (
        Point(start.x + first * dx, start.y + first * dy),
        Point(start.x + last * dx, start.y + last * dy),
    )


def roominess(pixels: Sequence[Point]) -> float:
    """The share of their full size that markers can have, so that a formation keeps its shape."""
    nearest = [sorted(math.dist(one, other) for other in pixels)[1:2] for one in pixels]
    usual = median(gap for gaps in nearest for gap in gaps) if len(pixels) > 1 else ELBOW_ROOM
    return max(0.65, min(1, usual / ELBOW_ROOM))


class Space:
    """Hands out room on the picture, as near as it can to where it is wanted."""

    def __init__(self, taken: Sequence[Box] = ()) -> None:
        self._taken = list(taken)

    def claim(self, near: Point, width: float, height: float, gaps: Sequence[float]) -> Box | None:
        """`gaps` are the distances to try, from the point to the edge of the box."""
        reach = gaps[-1] + width + height
        around = Box.around(near, 2 * reach, 2 * reach)
        taken = [box for box in self._taken if box.overlaps(around)]
        for box in _spots(near, width, height, gaps):
            inside = min(box) >= 0 and max(box) <= SIZE
            if inside and not any(map(box.overlaps, taken)):
                self._taken.append(box)
                return box
        return None


def _spots(near: Point, width: float, height: float, gaps: Sequence[float]) -> Iterator[Box]:
    for gap in gaps:
        if gap == 0:
            yield Box.around(near, width, height)
            continue
        for heading in (0, 180, 90, 270, 45, 135, 225, 315, 20, 160, 200, 340, 70, 110, 250, 290):
            across, down = Point(0, 0).step(heading, 1)
            # Far enough along that heading for the box's edge to be `gap` from the point.
            clear = min(
                (gap + width / 2) / max(abs(across), 1e-9),
                (gap + height / 2) / max(abs(down), 1e-9),
            )
            yield Box.around(near.step(heading, clear), width, height)
