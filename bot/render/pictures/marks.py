"""The marks on the picture: sides' shapes, arrows, tracks, shots and lettering, and the legend."""

from collections.abc import Mapping, Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageColor, ImageFont
from PIL.ImageDraw import ImageDraw
from PIL.ImageFont import FreeTypeFont

from bot.render.pictures.layout import SIZE, Frame, clipped
from bot.render.text import figure
from rules.basics.geometry import Point
from rules.state.traces import TracedShot, Traces
from rules.state.unit import Unit

BACKGROUND, GRID, FAINT, INK, HURT = "#0d1220", "#222b42", "#8a94ad", "#ffffff", "#ff5c5c"
JUMP = "#7fb2ff"
LONGEST_LABEL = 14
# Told apart under the common kinds of colour blindness. The shapes cycle at another rate.
_COLOURS = ("#56b4e9", "#ff9f1c", "#2fd6a0", "#f0e442", "#e58cc0", "#d9dde6", "#b79cff")
_SHAPES = (
    ((0, 1.25), (140, 1.15), (180, 0.35), (220, 1.15)),  # Arrowhead
    ((0, 1.2), (90, 0.85), (180, 1.0), (270, 0.85)),  # Diamond
    tuple((angle, 0.85) for angle in range(0, 360, 20)),  # Disc
    ((45, 1.05), (135, 1.05), (225, 1.05), (315, 1.05)),  # Square
    tuple((angle, 0.5 if angle % 72 else 1.2) for angle in range(0, 360, 36)),  # Star
    ((0, 1.15), (60, 1.0), (150, 1.0), (210, 1.0), (300, 1.0)),  # Shield
)
ROW = 54
_TAIL = ((110, 0.62, 5), (130, 0.42, 4), (float("inf"), 0.24, 3))
"""A track fades behind its unit, or a melee is a tangle: each part's pixels, strength and width."""


class SideStyle(NamedTuple):
    colour: str
    shape: tuple[tuple[int, float], ...]
    """Its corners, by angle from the nose and distance from the centre."""

    @classmethod
    def of(cls, side: int) -> "SideStyle":
        return cls(_COLOURS[side % len(_COLOURS)], _SHAPES[side % len(_SHAPES)])


@cache
def _font_file() -> bytes:
    return (Path(__file__).parents[1] / "fonts" / "DejaVuSans-Bold.ttf").read_bytes()


def font(size: int) -> ImageFont.FreeTypeFont:
    """A new one each time, since a font must not be shared between threads."""
    return ImageFont.truetype(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


def cut(name: str) -> str:
    """The end of a name is kept, since its number is there."""
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 5]}…{name[-4:]}"


@cache
def dimmed(colour: str, strength: float = 0.5) -> str:
    mixed = zip(ImageColor.getrgb(colour), ImageColor.getrgb(BACKGROUND), strict=True)
    return "#" + "".join(f"{round(back + (own - back) * strength):02x}" for own, back in mixed)


@cache
def _palette() -> bytes:
    inks = *_COLOURS, FAINT, INK, HURT, JUMP
    shades = [BACKGROUND, GRID, *(dimmed(ink, n / 20) for ink in inks for n in range(1, 21))]
    return bytes.fromhex("".join(shades).replace("#", ""))


def as_png(image: Image.Image) -> bytes:
    """With a palette of the inks' shades, it is saved in a third of the time."""
    palette, saved = Image.new("P", (1, 1)), BytesIO()
    palette.putpalette(_palette())
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(saved, "PNG", compress_level=2)
    return saved.getvalue()


def ahead(pixel: Point, heading: float, length: float) -> Point:
    """On the picture, up is toward smaller y."""
    return pixel.step(180 - heading, length)


def marker(
    draw: ImageDraw,
    at: Point,
    style: SideStyle,
    radius: float,
    heading: float | None,
    *,
    solid: bool = True,
) -> None:
    corners = [ahead(at, (heading or 0) + angle, radius * far) for angle, far in style.shape]
    if heading is not None:
        draw.line([at, ahead(at, heading, radius * 1.25 + 11)], INK, 5)
    outline = [*corners, *corners[:2]]
    draw.line(outline, BACKGROUND, 6)
    draw.polygon(corners, style.colour if solid else BACKGROUND)
    if not solid:
        draw.line(outline, style.colour, 4, "curve")


def cross(draw: ImageDraw, at: Point, colour: str, radius: float) -> None:
    """Its dark edge parts it from the hit that made the wreck."""
    for ink, width, far in (BACKGROUND, 10, radius + 2), (colour, 5, radius):
        for heading in (45, 135):
            draw.line([ahead(at, heading, far), ahead(at, heading, -far)], ink, width)


def ring(draw: ImageDraw, at: Point, colour: str, radius: float, *, dashed: bool) -> None:
    box = (at.x - radius, at.y - radius, at.x + radius, at.y + radius)
    for start in range(0, 360, 30):
        draw.arc(box, start, start + (16 if dashed else 31), colour, 5 if radius < 80 else 3)


def arrow(draw: ImageDraw, start: Point, end: Point, colour: str) -> None:
    """Dashed, to where a unit's velocity will take it."""
    length, heading = min(start.distance(end), 1300), start.heading(end)
    if length < 12:
        return
    for along in range(0, int(length), 16):
        draw.line(
            [start.step(heading, along), start.step(heading, min(length, along + 9))], colour, 3
        )
    tip = start.step(heading, length)
    draw.line([tip.step(heading + 150, 14), tip, tip.step(heading - 150, 14)], colour, 3)


def hit(draw: ImageDraw, start: Point, end: Point, strength: float = 1, radius: float = 19) -> None:
    """A solid line to a starburst."""
    colour = dimmed(HURT, strength)
    draw.line([start, end], colour, 4)
    rays = [end.step(angle, radius * (0.45 if angle % 40 else 1)) for angle in range(0, 360, 20)]
    draw.polygon(rays, colour)


def miss(
    draw: ImageDraw, start: Point, end: Point, strength: float = 1, radius: float = 19
) -> None:
    """A dotted line to an empty circle."""
    colour, heading, radius = dimmed(FAINT, strength), end.heading(start), radius * 0.6
    for along in range(int(radius) + 8, int(start.distance(end)), 13):
        draw.circle(end.step(heading, along), 2.5, colour)
    draw.circle(end, radius, outline=colour, width=4)


def sides_row(
    pen: ImageDraw, font: FreeTypeFont, top: int, frame: Frame, sides: Mapping[str, SideStyle]
) -> None:
    middle, length, right = top + ROW / 2, frame.grid * frame.scale, SIZE - 12
    left = right - length
    corners = [(left, middle + 8), (left, middle + 18), (right, middle + 18), (right, middle + 8)]
    pen.line(corners, INK, 3)
    pen.text((left + length / 2, middle - 3), f"{figure(frame.grid)} MU", INK, font, "mm")
    x = 14.0
    for side, style in sides.items():
        text = cut(side)
        if x + 44 + font.getlength(text) > left:
            break
        marker(pen, Point(x + 15, middle + 2), style, 15, None)
        pen.text((x + 38, middle), text, style.colour, font, "lm")
        x += 58 + font.getlength(text)


def key_row(pen: ImageDraw, font: FreeTypeFont, top: int, keys: list[str]) -> None:
    x, middle = 14.0, top + ROW / 2 - 4
    for key in keys:
        start, end = Point(x, middle), Point(x + 60, middle)
        if key == "track":
            pen.line([start, end], FAINT, 5)
        elif key == "drift":
            arrow(pen, start, end, FAINT)
        else:
            (hit if key == "hit" else miss)(pen, start, end)
        pen.text((x + 84, middle), key, INK, font, "lm")
        x += 120 + font.getlength(key)


def draw_tracks(
    pen: ImageDraw, frame: Frame, traces: Traces, units: Sequence[Unit], colours: Mapping[int, str]
) -> bool:
    """Returns whether there were any. The faintest parts go down first."""
    parts: list[list[tuple[Point, Point, str]]] = [[] for _ in _TAIL]
    for unit in units:
        way = traces.track(unit.id, unit.position.point) if unit.position else []
        part = len(_TAIL) - 1 if unit.out else 0
        room = _TAIL[part][0]
        for leg in pairwise(map(frame.pixel, reversed(way))):
            start, end = leg
            while (length := start.distance(end)) > room:
                cut = start.step(start.heading(end), room)
                parts[part].append((start, cut, colours[unit.id]))
                start, part, room = cut, part + 1, _TAIL[part + 1][0]
            parts[part].append((start, end, colours[unit.id]))
            room -= length
    for legs, (_, strength, width) in reversed(list(zip(parts, _TAIL, strict=True))):
        for start, end, colour in legs:
            if line := clipped(start, end):
                pen.line(line, dimmed(colour, strength), width)
    return any(parts)


def shots_in(frame: Frame, traces: Traces) -> list[TracedShot]:
    """Those that landed inside the frame, oldest first."""
    return [s for s in traces.last.shots + traces.now.shots if frame.shows(Point(*s.end))]


def draw_shots(pen: ImageDraw, frame: Frame, traces: Traces, sizes: Mapping[int, float]) -> bool:
    """Returns whether there were any. The last turn's are dimmer once this turn has its own."""
    shots = shots_in(frame, traces)
    old = set(traces.last.shots if traces.now.shots else ()) - set(traces.now.shots)
    for shot in sorted(shots, key=lambda shot: (shot not in old, shot.hit)):
        if line := clipped(frame.pixel(Point(*shot.start)), frame.pixel(Point(*shot.end))):
            mark = hit if shot.hit else miss
            mark(pen, *line, 0.4 if shot in old else 1, sizes[shot.target])
    return bool(shots)
