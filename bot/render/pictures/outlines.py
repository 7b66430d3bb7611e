"""Each unit's outline, which shows what it is and which way it faces."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageFilter
from PIL.ImageDraw import Draw

from bot.render.pictures.canvas import BACKGROUND, Canvas, dimmed
from bot.render.pictures.marks import ahead
from rules.basics.geometry import Point
from rules.state.figures import original_of
from rules.state.unit import CraftSheet, Sheet

OUTLINES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_BY_KIND = {
    "ship": "long-hull",
    "freespace-ship": "long-hull",
    "gate": "gate",
    "salvo": "missile",
    "mine": "mine",
    "character": "person",
}
_SMOOTHING = 3
"""An outline is drawn this many times as large, and then reduced."""
_TRIMMED = 30
"""The least radius at which the trim can be made out."""


def outline_of(sheet: Sheet) -> str:
    """Its own, or else that of the built-in type of its name, or else the usual for its kind."""
    picked = (each.outline for each in (sheet, original_of(sheet)) if isinstance(each, CraftSheet))
    return next(filter(None, picked), None) or _BY_KIND.get(sheet.kind, "plain")


def draw_outline(
    canvas: Canvas, outline: str, at: Point, radius: float, colour: str, heading: float = 0
) -> None:
    """A dark edge parts it from whatever lies beneath."""
    size, turn = round(radius), round(heading)
    layers = {"edge": BACKGROUND, "body": colour, "trim": dimmed(colour, 0.35)}
    for layer, ink in layers.items():
        if layer != "trim" or size >= _TRIMMED:
            mask = _mask(outline, layer, size, turn)
            half = mask.width / 2
            canvas.image.paste(ink, (round(at.x - half), round(at.y - half)), mask)


@lru_cache(maxsize=512)
def _mask(outline: str, layer: str, radius: int, heading: int) -> Image.Image:
    if layer == "edge":
        return _mask(outline, "body", radius, heading).filter(ImageFilter.MaxFilter(5))
    width = (round(2.5 * radius) + 6) * _SMOOTHING
    mask, middle = Image.new("L", (width, width)), Point(width / 2, width / 2)
    scale = radius * _SMOOTHING / 100
    for shape in _mirrored(OUTLINES[outline][layer]):
        corners = [
            ahead(ahead(middle, heading, y * scale), heading + 90, x * scale) for x, y in shape
        ]
        Draw(mask).polygon(corners, 255)
    return mask.reduce(_SMOOTHING)


def _mirrored(shapes: Iterable[str]) -> Iterator[list[Point]]:
    for shape in shapes:
        corners = corners_of(shape)
        yield corners
        yield [Point(-x, y) for x, y in corners]


def corners_of(shape: str) -> list[Point]:
    return [Point(*map(float, corner.split(","))) for corner in shape.split()]
