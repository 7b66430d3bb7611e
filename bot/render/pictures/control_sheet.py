"""A unit's control sheet as a file to attach: its heading, and then its sections."""

from functools import partial

from bot.render.pictures.alt_text import fitted
from bot.render.pictures.canvas import FAINT, GRID, HURT, INK, Canvas, can_write, dimmed
from bot.render.pictures.layout import SIZE
from bot.render.pictures.outlines import draw_outline, outline_of
from bot.render.pictures.sheet_contents import condition, sections
from bot.render.pictures.sheet_sections import LEFT, RIGHT
from bot.render.post import File, Picture
from bot.render.text import dotted
from rules.basics.geometry import Point
from rules.state.hull import Hull
from rules.state.unit import Unit

HEADING = 250
TITLE = 62
"""The height of a section's title, with the space above it."""

_NAME = "sheet.png"


def control_sheet(unit: Unit, colour: str) -> Picture:
    return Picture(_NAME, partial(_draw, unit, colour))


def _draw(unit: Unit, colour: str) -> File:
    shown = [section for section in sections(unit) if section.height]
    if unit.out == "destroyed" and isinstance(unit, Hull):
        del shown[1:]  # A wreck has no systems or stores, however they stood.
    canvas = Canvas(SIZE, HEADING + sum(TITLE + section.height for section in shown) + 20)
    _heading(canvas, unit, colour)
    top = HEADING
    for section in shown:
        at = Point(LEFT, top + TITLE / 2)
        width = canvas.write(at, section.title.upper(), 26, FAINT, RIGHT - LEFT)
        canvas.pen.line([(LEFT + width + 16, at.y), (RIGHT, at.y)], GRID, 3)
        section.draw(canvas, top + TITLE, colour)
        top += TITLE + section.height
    sentences = [
        f"Control sheet of {unit.name}, {unit.sheet.name}: {condition(unit)}.",
        *(f"{section.title}: {'; '.join(section.words())}." for section in shown),
    ]
    return File(_NAME, canvas.as_png(), fitted(sentences))


def _heading(canvas: Canvas, unit: Unit, colour: str) -> None:
    """A name that the font cannot draw is left to the words of the message."""
    canvas.pen.rectangle((0, 0, SIZE, HEADING - 10), dimmed(colour, 0.15))
    canvas.pen.rectangle((0, HEADING - 10, SIZE, HEADING - 5), colour)
    ink = dimmed(FAINT, 0.7) if unit.lost else colour
    draw_outline(canvas, outline_of(unit.sheet), Point(LEFT + 100, 120), 100, ink)
    name, *others = filter(can_write, [unit.name, unit.sheet.name, unit.side, unit.noun])
    left, state = LEFT + 235, condition(unit)
    about = dotted(*(each for each in others[:-1] if each not in name))
    canvas.write(Point(left, 62), name, 60, INK, RIGHT - left)
    canvas.write(Point(left, 126), about, 32, colour, RIGHT - left)
    ink = HURT if unit.unable else INK
    canvas.write(Point(left, 184), state[:1].upper() + state[1:], 36, ink, RIGHT - left)
