"""Draws a view of the encounter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image
from PIL.ImageDraw import Draw

from bot.render.map import legend, marks, traces
from bot.render.map.layout import SIZE, Box, Frame, Space, roominess
from bot.render.map.marks import BACKGROUND, FAINT, GRID, HURT, INK, JUMP, Livery
from bot.render.map.seat import Seat
from bot.render.text import figure
from rules.basics.geometry import Point, Position
from rules.space.momentum import has_momentum
from rules.state.encounter import Encounter
from rules.state.fleet import Gate, Group, Mine
from rules.state.fleet_numbers import FLEET
from rules.state.hull import Hull
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import Unit

SMALLEST = 12
HALO = 11
CROWD = 10
"""With more units than this in sight, `Alpha 1` is labelled `A1` if that is clear."""


@dataclass(frozen=True)
class _Token:
    unit: Unit
    place: Position
    livery: Livery

    @property
    def radius(self) -> int:
        if _is_large(self.unit):
            return 27
        return 20 if isinstance(self.unit, Hull | Group) else 12


class _Tag(NamedTuple):
    """A label, and the spot that it is about."""

    at: Point
    radius: float
    text: str
    colour: str
    health: float | None = None
    own: bool = False
    """Whether it is the seat's."""


def draw_map(view: Encounter, frame: Frame, shown: Sequence[Unit], seat: Seat | None) -> bytes:
    return _Picture(view, frame, seat).draw(shown)


class _Picture:
    def __init__(self, view: Encounter, frame: Frame, seat: Seat | None) -> None:
        self._view, self._frame, self._seat = view, frame, seat
        self._liveries = {side: Livery.of(number) for number, side in enumerate(view.sides)}
        self._image = Image.new("RGB", (SIZE, SIZE + 2 * legend.ROW), BACKGROUND)
        self._pen = Draw(self._image)
        self._large, self._small = marks.font(28), marks.font(22)
        self._space = Space()

    def draw(self, shown: Sequence[Unit]) -> bytes:
        tokens = [_Token(u, u.position, self._liveries[u.side]) for u in shown if u.position]
        if self._seat:
            colour = self._liveries[self._seat.unit.side].colour
            self._seat.draw_zones(self._pen, self._frame, colour)
        self._grid()
        keys = self._traces(shown)
        for token in tokens:
            keys += self._underlay(token)
        self._units([token for token in tokens if not token.unit.out])
        return marks.as_png(self._with_legend(tokens, list(dict.fromkeys(keys))))

    def _is_own(self, unit: Unit) -> bool:
        return self._seat is not None and unit is self._seat.unit

    def _units(self, live: list[_Token]) -> None:
        """The seat has the first claim on room, and then the largest."""
        live.sort(key=lambda token: (not self._is_own(token.unit), -token.radius))
        size = roominess([self._frame.pixel(token.place.point) for token in live])
        tags = []
        for token, text in zip(live, _labels([token.unit for token in live]), strict=True):
            own = self._is_own(token.unit)
            radius = token.radius + HALO if own else max(SMALLEST, token.radius * size)
            at = self._spot(token, radius)
            tags.append(_Tag(at, radius, text, token.livery.colour, _health(token.unit), own))
        others = self._jump_points() + self._ghost()
        self._band_figures()
        # Lines go beneath, so that none hides a nose or strikes a label through.
        labels = [(tag, box) for tag in tags + others if (box := self._lead_out(tag))]
        for token, tag in zip(live, tags, strict=True):
            self._marker(token, tag)
        for tag, box in labels:
            self._label(tag, box)

    def _grid(self) -> None:
        frame, pen = self._frame, self._pen
        for x in frame.grid_lines(frame.centre.x):
            across = frame.pixel(Point(x, 0)).x
            pen.line([(across, 0), (across, SIZE)], GRID, 2)
            if across < SIZE - 60:
                pen.text((across + 5, SIZE - 4), figure(x), FAINT, self._small, "ld")
        for y in frame.grid_lines(frame.centre.y):
            down = frame.pixel(Point(0, y)).y
            pen.line([(0, down), (SIZE, down)], GRID, 2)
            if 30 < down < SIZE - 30:
                pen.text((5, down - 2), figure(y), FAINT, self._small, "ld")

    def _traces(self, shown: Sequence[Unit]) -> list[str]:
        """This and `_underlay` return what the legend must explain."""
        pen, frame, seen = self._pen, self._frame, self._view.traces
        colours = {unit.id: self._liveries[unit.side].colour for unit in self._view.units}
        bursts = {unit.id: 38 if _is_large(unit) else 20 for unit in self._view.units}
        tracks = traces.draw_tracks(pen, frame, seen, shown, colours)
        shots = traces.draw_shots(pen, frame, seen, bursts)
        return (["track"] if tracks else []) + (["hit", "miss"] if shots else [])

    def _underlay(self, token: _Token) -> list[str]:
        """Wrecks, velocities and salvos' courses go beneath the markers."""
        unit, pixel = token.unit, self._frame.pixel
        at, colour = pixel(token.place.point), token.livery.colour
        target = self._view.get(unit.target, Unit) if isinstance(unit, Salvo) else None
        if unit.out:
            marks.cross(self._pen, at, FAINT, 11)
            if self._is_own(unit):
                self._pen.circle(at, token.radius + HALO, outline=INK, width=4)
        elif target and target.position:
            marks.arrow(self._pen, at, pixel(target.position.point), HURT)
        elif token.place.speed and has_momentum(unit, self._view.movement):
            colour = colour if self._is_own(unit) else marks.dimmed(colour)
            marks.arrow(self._pen, at, pixel(token.place.drifted), colour)
            return ["drift"]
        return []

    def _ghost(self) -> list[_Tag]:
        """Where the seat will drift to."""
        seat = self._seat
        if not (seat and seat.drift and self._frame.shows(seat.drift)):
            return []
        at, colour = self._frame.pixel(seat.drift), self._liveries[seat.unit.side].colour
        marks.ring(self._pen, at, colour, 20, dashed=True)
        self._space.claim(at, 40, 40, [0])
        return [_Tag(at, 22, "drifts here", colour)]

    def _band_figures(self) -> None:
        """Each goes on the first of its spots that is free, or is left out."""
        for text, spots in self._seat.figures(self._frame) if self._seat else ():
            width = self._large.getlength(text) + 4
            if at := next((s for s in spots if self._space.claim(s, width, 26, [0])), None):
                self._pen.text(at, text, INK, self._large, "mm")

    def _jump_points(self) -> list[_Tag]:
        rings = []
        for jump in self._view.fleet.points:
            if jump.point and self._frame.shows(jump.point):
                at, forming = self._frame.pixel(jump.point), jump.forming(self._view.turn)
                radius = max(16, FLEET.jump.size / 2 * self._frame.scale)
                marks.ring(self._pen, at, JUMP, radius, dashed=forming)
                rings.append(_Tag(at, radius, "jump forming" if forming else "jump open", JUMP))
        return rings

    def _spot(self, token: _Token, radius: float) -> Point:
        """A marker that would cover another steps aside, with a line to its true place."""
        true, size = self._frame.pixel(token.place.point), 2 * radius + 2
        box = self._space.claim(true, size, size, [0, -10, 4, 20, 40, 70])
        at = Point((box.left + box.right) / 2, (box.top + box.bottom) / 2) if box else true
        if at.distance(true) > radius:
            self._pen.line([true, at], token.livery.colour, 2)
            self._pen.circle(true, 4, token.livery.colour)
        return at

    def _marker(self, token: _Token, tag: _Tag) -> None:
        unit = token.unit
        heading = None if isinstance(unit, Mine | Gate | Group) else token.place.heading
        radius = token.radius if tag.own else tag.radius
        if tag.own:
            self._pen.circle(tag.at, tag.radius, outline=INK, width=4)
        marks.marker(self._pen, tag.at, token.livery, radius, heading, solid=not unit.hidden)

    def _lead_out(self, tag: _Tag) -> Box | None:
        """Find a label room, and draw its line. With no room near its unit it is left out."""
        width, height = self._large.getlength(tag.text) + 18, 40 if tag.health is None else 50
        gaps = [tag.radius + far for far in (12, 26, 48, 78, 122, 182)]
        box = self._space.claim(tag.at, width, height, gaps)
        if box is None:
            return None
        box = box.inset(3)
        edge = box.nearest(tag.at)
        self._pen.line([tag.at.step(tag.at.heading(edge), tag.radius - 4), edge], tag.colour, 3)
        return box

    def _label(self, tag: _Tag, box: Box) -> None:
        """Its frame keeps two labels side by side from reading as one."""
        pen = self._pen
        ink, frame = (INK, INK) if tag.own else (tag.colour, marks.dimmed(tag.colour))
        pen.rounded_rectangle(box, 7, BACKGROUND, frame, 3 if tag.own else 2)
        pen.text((box.left + 6, box.top + 1), tag.text, ink, self._large)
        if tag.health is not None:
            bar = Box(box.left + 6, box.bottom - 12, box.right - 6, box.bottom - 5)
            pen.rectangle(bar, outline=HURT, width=2)
            pen.rectangle(bar._replace(right=bar.left + tag.health * (bar.right - bar.left)), INK)

    def _with_legend(self, tokens: list[_Token], keys: list[str]) -> Image.Image:
        pen, sides = self._pen, {token.unit.side: token.livery for token in tokens}
        pen.rectangle((0, SIZE, *self._image.size), GRID)
        legend.sides_row(pen, self._small, SIZE, self._frame, sides)
        legend.key_row(pen, self._large, SIZE + legend.ROW, keys)
        return self._image if keys else self._image.crop((0, 0, SIZE, SIZE + legend.ROW))


def _is_large(unit: Unit) -> bool:
    return isinstance(unit, Ship | Gate)


def _health(unit: Unit) -> float | None:
    """The share of its boxes that is left, if it has lost any."""
    if isinstance(unit, Hull) and unit.damage:
        return unit.boxes_left / sum(unit.sheet.track)
    return None


def _labels(units: list[Unit]) -> list[str]:
    names = [marks.cut(_map_name(unit)) for unit in units]
    if len(units) > CROWD:
        short = [re.sub(r"^(\w)\D*(\d+)$", r"\1\2", unit.name) for unit in units]
        names = [
            marks.cut(s) if short.count(s) == 1 else n for s, n in zip(short, names, strict=True)
        ]
    return [f"{name}{_strength(unit)}" for name, unit in zip(names, units, strict=True)]


def _map_name(unit: Unit) -> str:
    """`Valerius group 2` is too long for a label, and its strength shows that it is a group.

    A carrier whose name is still too long goes by its initials.
    """
    carrier, usual, number = unit.name.rpartition(" group ")
    if not (usual and isinstance(unit, Group)):
        return unit.name
    fits = len(f"{carrier} {number}") <= marks.LONGEST_LABEL
    return f"{carrier if fits else ''.join(word[0] for word in carrier.split())} {number}"


def _strength(unit: Unit) -> str:
    if isinstance(unit, Salvo):
        return f" ×{unit.missiles}"
    return f" ×{unit.fighters}" if isinstance(unit, Group) else ""
