"""The sections of a control sheet. Each draws itself under its heading, and says itself in words.

A filled box is damage, wherever it is. So what is left in a store is given as a figure.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.render.pictures.canvas import FAINT, GRID, HURT, INK, Canvas, can_write, dimmed
from bot.render.pictures.layout import SIZE, Box
from bot.render.pictures.marks import cross
from bot.render.pictures.outlines import corners_of, draw_outline
from rules.basics.geometry import Point

LEFT, RIGHT = 36, SIZE - 36
WIDTH = RIGHT - LEFT
GAP = 12
NARROWEST_BOX = 16
"""A row that would need narrower ones is a bar, with its figures on it."""


class Section(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def height(self) -> int:
        """0 if it has nothing to show."""

    def draw(self, canvas: Canvas, top: int, colour: str) -> None: ...

    def words(self) -> Iterator[str]: ...


class Row(NamedTuple):
    label: str
    boxes: int
    filled: int
    note: str = ""

    @property
    def is_full(self) -> bool:
        return self.filled >= self.boxes

    @property
    def losses(self) -> str:
        return f"{min(self.filled, self.boxes)} of {self.boxes} lost"


@dataclass(frozen=True)
class Rows:
    """Rows of boxes, one above the other."""

    title: str
    rows: Sequence[Row]

    @property
    def _pitch(self) -> int:
        return 68 if len(self.rows) <= 4 and all(row.boxes <= 8 for row in self.rows) else 48

    @property
    def height(self) -> int:
        return self._pitch * len(self.rows)

    def draw(self, canvas: Canvas, top: int, colour: str) -> None:
        left = LEFT + 170
        right = RIGHT - (165 if any(row.note for row in self.rows) else 0)
        box = min(self._pitch, (right - left) / max(row.boxes for row in self.rows))
        for number, row in enumerate(self.rows):
            upper = top + number * self._pitch
            place = Box(left, upper, right, upper + self._pitch - 8)
            ink = HURT if row.is_full else INK
            canvas.write(Point(LEFT, place.middle.y), row.label, 30, ink, 158)
            _boxes(canvas, place, box, row, colour)
            ink = HURT if row.is_full else FAINT
            canvas.write(Point(RIGHT, place.middle.y), row.note, 28, ink, 160, "rm")

    def words(self) -> Iterator[str]:
        return (f"{row.label}, {row.losses}" for row in self.rows)


@dataclass(frozen=True)
class Systems:
    """Each has its own boxes, and is struck out once they are full."""

    title: str
    systems: Sequence[Row]

    @property
    def height(self) -> int:
        return 90 * math.ceil(len(self.systems) / 3)

    def draw(self, canvas: Canvas, top: int, colour: str) -> None:
        for number, (system, tile) in enumerate(
            zip(self.systems, _tiles(top, 3, 90), strict=False)
        ):
            canvas.pen.rounded_rectangle(tile, 10, dimmed(HURT, 0.2) if system.is_full else GRID)
            inner, ink = tile.inset(10), HURT if system.is_full else INK
            at = Point(inner.left, inner.top + 12)
            label = system.label if can_write(system.label) else f"system {number + 1}"
            width = canvas.write(at, label, 28, ink, inner.width)
            if system.is_full:
                canvas.pen.line([(at.x - 3, at.y + 1), (at.x + width + 3, at.y + 1)], HURT, 4)
            lower = inner._replace(top=inner.bottom - 25)
            at = Point(inner.right, lower.middle.y)
            noted = canvas.write(at, system.note, 26, FAINT, inner.width - 40, "rm")
            lower = lower._replace(right=lower.right - noted)
            _boxes(canvas, lower, min(31, lower.width / system.boxes), system, colour)

    def words(self) -> Iterator[str]:
        worn = [f"{each.label}, {each.losses}" for each in self.systems if each.filled]
        return iter(worn or ["all sound"])


@dataclass(frozen=True)
class Figures:
    """Each figure stands large above its name."""

    title: str
    figures: Mapping[str, object]

    @property
    def _columns(self) -> int:
        """As many as its longest name allows, in rows that are about equally full."""
        longest = max(map(len, self.figures))
        most = 4 if longest <= 10 else 3 if longest <= 14 else 2
        return math.ceil(len(self.figures) / math.ceil(len(self.figures) / most))

    @property
    def height(self) -> int:
        return 100 * math.ceil(len(self.figures) / self._columns) if self.figures else 0

    def draw(self, canvas: Canvas, top: int, colour: str) -> None:
        tiles = _tiles(top, self._columns, 100)
        for (name, figure), tile in zip(self.figures.items(), tiles, strict=False):
            canvas.pen.rounded_rectangle(tile, 10, GRID)
            (x, y), room = tile.middle, tile.width - 12
            canvas.write(Point(x, y - 16), str(figure), 40, colour, room, "mm")
            canvas.write(Point(x, y + 24), name if can_write(name) else "", 26, INK, room, "mm")

    def words(self) -> Iterator[str]:
        return (f"{name}, {figure}" for name, figure in self.figures.items())


@dataclass(frozen=True)
class Formation:
    """Craft side by side, with those that are lost crossed out."""

    title: str
    outline: str
    lost: Sequence[bool]
    height: int = 150

    def draw(self, canvas: Canvas, top: int, colour: str) -> None:
        room = WIDTH / len(self.lost)
        radius = min(62, room * 0.42)
        for number, lost in enumerate(self.lost):
            at = Point(LEFT + room * (number + 0.5), top + 70)
            draw_outline(canvas, self.outline, at, radius, dimmed(FAINT) if lost else colour)
            if lost:
                cross(canvas.pen, at, HURT, radius * 0.8)

    def words(self) -> Iterator[str]:
        yield f"{sum(self.lost)} of {len(self.lost)} lost"


# Seen from the front, so that the right arm is on the picture's left.
_BODY = {
    "head": ["0,0 20,6 30,24 29,48 16,68 0,74 -16,68 -29,48 -30,24 -20,6"],
    "chest": ["-14,80 14,80 50,92 46,166 -46,166 -50,92"],
    "abdomen": ["-46,172 46,172 42,198 48,232 -48,232 -42,198"],
    "right arm": ["-56,94 -76,108 -90,176 -100,246 -78,250 -64,180 -53,146"],
    "left arm": ["56,94 76,108 90,176 100,246 78,250 64,180 53,146"],
    "legs": [
        "-48,238 -3,238 -12,320 -16,400 -54,400 -42,382 -46,320",
        "48,238 3,238 12,320 16,400 54,400 42,382 46,320",
    ],
}


@dataclass(frozen=True)
class Body:
    """A figure whose wounded parts are filled, beside the wounds of each."""

    title: str
    wounds: Mapping[str, str]
    """By location. One that is no part of the figure, such as burns, is only listed."""

    @property
    def _locations(self) -> list[str]:
        return list(dict.fromkeys([*_BODY, *self.wounds]))

    @property
    def height(self) -> int:
        return max(420, 56 * len(self._locations))

    def draw(self, canvas: Canvas, top: int, colour: str) -> None:
        for location, shapes in _BODY.items():
            for shape in shapes:
                corners = [(LEFT + 110 + x, top + 4 + y) for x, y in corners_of(shape)]
                fill, edge = (HURT, HURT) if location in self.wounds else (GRID, colour)
                canvas.pen.polygon(corners, fill)
                canvas.pen.line([*corners, *corners[:2]], edge, 3, "curve")
        pitch = self.height / len(self._locations)
        for number, location in enumerate(self._locations):
            y, wounds = top + pitch * (number + 0.45), self.wounds.get(location)
            name = location if can_write(location) else "elsewhere"
            canvas.write(Point(LEFT + 255, y), name, 30, INK if wounds else FAINT, 185)
            ink = HURT if wounds else dimmed(FAINT)
            canvas.write(Point(LEFT + 450, y), wounds or "unhurt", 30, ink, WIDTH - 450)

    def words(self) -> Iterator[str]:
        return iter([f"{place}, {wounds}" for place, wounds in self.wounds.items()] or ["none"])


def _tiles(top: int, columns: int, pitch: int) -> Iterator[Box]:
    """Row after row of them, without end."""
    step = (WIDTH + GAP) / columns
    while True:
        for column in range(columns):
            left = LEFT + column * step
            yield Box(left, top, left + step - GAP, top + pitch - GAP)
        top += pitch


def _boxes(canvas: Canvas, place: Box, pitch: float, row: Row, colour: str) -> None:
    if pitch < NARROWEST_BOX:
        _bar(canvas, place, row, colour)
        return
    gap = min(8, pitch / 5)
    for number in range(row.boxes):
        left = place.left + number * pitch
        box = Box(round(left), place.top, round(left + pitch - gap), place.bottom)
        fill, edge = (HURT, HURT) if number < row.filled else (None, colour)
        canvas.pen.rounded_rectangle(box, min(7, pitch // 6), fill, edge, 3)


def _bar(canvas: Canvas, place: Box, row: Row, colour: str) -> None:
    if row.filled:
        lost = max(8, place.width * min(1, row.filled / row.boxes))
        canvas.pen.rectangle(place._replace(right=place.left + lost), dimmed(HURT, 0.75))
    canvas.pen.rectangle(place, None, HURT if row.is_full else colour, 2)
    canvas.write(place.middle, row.losses, min(28, int(place.height) - 1), INK, place.width, "mm")
