"""The marks on the map: arrows, tracks and shots, and the legend."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from PIL.ImageDraw import ImageDraw
from PIL.ImageFont import FreeTypeFont

from bot.render.pictures.canvas import BACKGROUND, COVER, FAINT, HURT, INK, can_write, dimmed
from bot.render.pictures.layout import SIZE, Frame, clipped
from bot.render.text import cut
from rules.basics.geometry import Point
from rules.state.map import Map
from rules.state.traces import TracedShot, Traces
from rules.state.unit import Unit

LONGEST_LABEL = 14
ROW = 54
_TAIL = ((110, 0.62, 5), (130, 0.42, 4), (float("inf"), 0.24, 3))
"""A track fades behind its unit, or a melee is a tangle: each part's pixels, strength and width."""


def ahead(pixel: Point, heading: float, length: float) -> Point:
    """On the picture, up is toward smaller y."""
    return pixel.step(180 - heading, length)


def cross(draw: ImageDraw, at: Point, colour: str, radius: float) -> None:
    """Its dark edge parts it from the hit that made the wreck."""
    for ink, width, far in (BACKGROUND, 10, radius + 2), (colour, 5, radius):
        for heading in (45, 135):
            draw.line([ahead(at, heading, far), ahead(at, heading, -far)], ink, width)


def ring(draw: ImageDraw, at: Point, colour: str, radius: float, *, dashed: bool) -> None:
    box = (at.x - radius, at.y - radius, at.x + radius, at.y + radius)
    for start in range(0, 360, 30):
        draw.arc(box, start, start + (16 if dashed else 31), colour, 5 if radius < 80 else 3)


def dashes(draw: ImageDraw, start: Point, end: Point, colour: str) -> None:
    length, heading = min(start.distance(end), 1300), start.heading(end)
    for along in range(0, int(length), 16):
        dash = [start.step(heading, far) for far in (along, min(length, along + 9))]
        draw.line(dash, colour, 3)


def arrow(draw: ImageDraw, start: Point, end: Point, colour: str) -> None:
    """Dashed, to where a unit's velocity will take it."""
    length, heading = min(start.distance(end), 1300), start.heading(end)
    if length < 12:
        return
    dashes(draw, start, end, colour)
    tip = start.step(heading, length)
    draw.line([tip.step(heading + 150, 14), tip, tip.step(heading - 150, 14)], colour, 3)


def burst(draw: ImageDraw, at: Point, radius: float, strength: float = 1) -> None:
    rays = [at.step(angle, radius * (0.55 if angle % 40 else 1)) for angle in range(0, 360, 20)]
    draw.polygon(rays, dimmed(HURT, strength))


def hit(draw: ImageDraw, start: Point, end: Point, strength: float = 1) -> None:
    """A solid line, to where the target was. Its starburst goes with the target."""
    draw.line([start, end], dimmed(HURT, strength), 4)
    draw.circle(end, 6, dimmed(HURT, strength))


def miss(draw: ImageDraw, start: Point, end: Point, strength: float = 1) -> None:
    """A dotted line to an empty circle."""
    colour, heading, radius = dimmed(FAINT, strength), end.heading(start), 12
    for along in range(int(radius) + 8, int(start.distance(end)), 13):
        draw.circle(end.step(heading, along), 2.5, colour)
    draw.circle(end, radius, outline=colour, width=4)


def sides_row(
    pen: ImageDraw, font: FreeTypeFont, top: int, frame: Frame, map: Map, sides: Mapping[str, str]
) -> None:
    middle, length, right = top + ROW / 2, frame.grid * frame.scale, SIZE - 12
    left = right - length
    corners = [(left, middle + 8), (left, middle + 18), (right, middle + 18), (right, middle + 8)]
    pen.line(corners, INK, 3)
    pen.text((left + length / 2, middle - 3), map.measure(frame.grid), INK, font, "mm")
    x = 14.0
    for side in filter(can_write, sides):
        text, colour = cut(side, LONGEST_LABEL), sides[side]
        if x + 44 + font.getlength(text) > left:
            break
        pen.circle((x + 15, middle), 12, colour)
        pen.text((x + 38, middle), text, colour, font, "lm")
        x += 58 + font.getlength(text)


def key_row(pen: ImageDraw, font: FreeTypeFont, top: int, keys: list[str]) -> None:
    x, middle = 14.0, top + ROW / 2 - 4
    for key in keys:
        start, end = Point(x, middle), Point(x + 60, middle)
        if key == "track":
            pen.line([start, end], FAINT, 5)
        elif key == "cover":
            pen.rectangle((x + 40, middle - 11, x + 62, middle + 11), COVER)
        elif key == "drift":
            arrow(pen, start, end, FAINT)
        elif key == "hit":
            hit(pen, start, end)
            burst(pen, end, 19)
        else:
            miss(pen, start, end)
        pen.text((x + 84, middle), key, INK, font, "lm")
        x += 120 + font.getlength(key)


def draw_tracks(
    pen: ImageDraw, frame: Frame, traces: Traces, units: Sequence[Unit], colours: Mapping[str, str]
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
                fades = start.step(start.heading(end), room)
                parts[part].append((start, fades, colours[unit.side]))
                start, part, room = fades, part + 1, _TAIL[part + 1][0]
            parts[part].append((start, end, colours[unit.side]))
            room -= length
    for legs, (_, strength, width) in reversed(list(zip(parts, _TAIL, strict=True))):
        for start, end, colour in legs:
            if line := clipped(start, end):
                pen.line(line, dimmed(colour, strength), width)
    return any(parts)


def shots_in(frame: Frame, traces: Traces) -> list[TracedShot]:
    """Those that landed inside the frame, oldest first."""
    return [s for s in traces.last.shots + traces.now.shots if frame.shows(Point(*s.end))]


def shot_strengths(frame: Frame, traces: Traces) -> dict[TracedShot, float]:
    """The last turn's are dimmer once this turn has its own. The brightest hits come last."""
    old = set(traces.last.shots if traces.now.shots else ()) - set(traces.now.shots)
    shots = sorted(shots_in(frame, traces), key=lambda shot: (shot not in old, shot.hit))
    return {shot: 0.4 if shot in old else 1 for shot in shots}


def draw_shots(pen: ImageDraw, frame: Frame, strengths: Mapping[TracedShot, float]) -> None:
    for shot, strength in strengths.items():
        if line := clipped(frame.pixel(Point(*shot.start)), frame.pixel(Point(*shot.end))):
            (hit if shot.hit else miss)(pen, *line, strength)
