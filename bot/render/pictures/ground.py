"""What lies beneath the units on a map: its grid, its terrain or its deck plan."""

import math
from functools import singledispatch
from itertools import product
from random import Random

from bot.render.pictures import marks
from bot.render.pictures.canvas import FAINT, GRID, INK, Canvas, can_write, dimmed
from bot.render.pictures.deck import draw_deck
from bot.render.pictures.layout import SIZE, Frame, Markings
from bot.render.pictures.outlines import draw_outline
from bot.render.text import figure
from rules.basics.geometry import Point
from rules.basics.hexes import Hex
from rules.state.deck import Deck
from rules.state.encounter import Encounter
from rules.state.map import HexGrid, Line
from rules.state.terrain import Terrain

_SMALLEST_HEX = 14
"""In pixels. A finer grid is left out."""
_LARGEST_DETAIL = 4 * SIZE
"""The radius in pixels beyond which terrain is a plain disc."""


def draw_ground(canvas: Canvas, view: Encounter, frame: Frame) -> list[Markings]:
    shapes = view.map.shapes(*frame.corners, frame.grid)
    return [*filter(None, (draw_shape(shape, canvas, frame, view) for shape in shapes))]


@singledispatch
def draw_shape(
    shape: object, _canvas: Canvas, _frame: Frame, _view: Encounter, /
) -> Markings | None:
    raise TypeError(f"{type(shape).__name__} has no drawing")


draw_shape.register(Deck, draw_deck)


@draw_shape.register
def _(line: Line, canvas: Canvas, frame: Frame, _view: Encounter) -> None:
    """Its label is left out where it would run off the picture, or meet another's."""
    start = frame.pixel(line.start)
    canvas.pen.line([start, frame.pixel(line.end)], GRID, 2)
    is_in_the_corner = start.x < 60 and SIZE - 30 < start.y < SIZE - 1
    if start.x < SIZE - 60 and start.y > 30 and not is_in_the_corner:
        canvas.pen.text(
            (start.x + 5, start.y - 3), figure(line.label), FAINT, canvas.font(22), "ld"
        )


@draw_shape.register
def _(grid: HexGrid, canvas: Canvas, frame: Frame, _view: Encounter) -> None:
    """Each hex draws its upper three sides. Columns are numbered below, and rows at the left."""
    if frame.scale < _SMALLEST_HEX:
        return
    (left, bottom) = grid.low.coordinates
    (right, top) = grid.high.coordinates
    radius = frame.scale / 3**0.5
    corners = [Point(0, 0).step(heading, radius) for heading in (90, 150, 210, 270)]
    for column, row in product(range(left - 1, right + 2), range(bottom - 1, top + 2)):
        x, y = frame.pixel(Hex.at(column, row).point)
        canvas.pen.line([(x + across, y + down) for across, down in corners], GRID, 3)
    font, every = canvas.font(22), math.ceil(45 / frame.scale)
    for column in range(left + 2 - (left + 2) % every, right, every):
        canvas.pen.text(
            (frame.pixel(Hex.at(column, 0).point).x, SIZE - 4), figure(column), FAINT, font, "md"
        )
    for row in range(bottom + 2 - (bottom + 2) % every, top, every):
        canvas.pen.text((4, frame.pixel(Hex.at(0, row).point).y), figure(row), FAINT, font, "lm")


@draw_shape.register
def _(terrain: Terrain, canvas: Canvas, frame: Frame, _view: Encounter) -> None:
    """Its edge is the true circle. Its place seeds the details, so they are always the same."""
    at, radius, pen = frame.pixel(terrain.centre), terrain.radius * frame.scale, canvas.pen
    if max(abs(at.x - SIZE / 2), abs(at.y - SIZE / 2)) > SIZE / 2 + radius + 40:
        return
    radius, source = min(radius, _LARGEST_DETAIL), Random(str(terrain.at))

    def somewhere(reach: float) -> Point:
        return at.step(source.uniform(0, 360), reach * source.random() ** 0.5)

    if terrain.kind == "marker":
        pen.regular_polygon((at, 14), 4, 45, outline=INK, width=3)
    elif terrain.kind == "debris":
        colour = dimmed(FAINT, 0.5)
        marks.ring(pen, at, colour, radius, dashed=True)
        for _ in range(min(150, int(radius * radius / 130) + 6)):
            (x, y), size = somewhere(radius * 0.94), source.choice([-6, -4, 4, 6])
            pen.polygon([(x - size, y), (x, y - size), (x + size / 2, y + size)], colour)
    elif terrain.kind == "asteroid":
        pen.circle(at, radius, dimmed(FAINT, 0.4), dimmed(FAINT, 0.7), 3)
        for _ in range(5):
            pen.circle(
                somewhere(radius * 0.68), radius * source.uniform(0.1, 0.22), dimmed(FAINT, 0.25)
            )
    else:
        pen.circle(at, radius, dimmed(FAINT, 0.2), dimmed(FAINT, 0.7), 3)
        draw_outline(canvas, "long-hull", at, min(200, radius * 0.85), FAINT, 45)
    if terrain.name and can_write(terrain.name):
        canvas.write(Point(at.x, at.y + max(radius, 14) + 18), terrain.name, 26, FAINT, 300, "mm")
