"""The map as a file to attach: what it frames, and its drawing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image
from PIL.ImageDraw import Draw

from bot.render.pictures import marks
from bot.render.pictures.alt_text import describe
from bot.render.pictures.layout import SIZE, Box, Frame, Space, roominess
from bot.render.pictures.marks import BACKGROUND, FAINT, GRID, HURT, INK, JUMP, SideStyle
from bot.render.pictures.own_view import OwnView
from bot.render.post import File
from bot.render.text import figure
from rules.basics.geometry import Point, Position
from rules.basics.house import House
from rules.map.momentum import has_momentum
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Gate, Group, Mine
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.hull import Hull
from rules.state.missiles import Salvo
from rules.state.unit import Unit

SMALLEST = 12
HALO = 11
CROWD = 10
"""With more units than this in sight, `Alpha 1` is labelled `A1` if that is clear."""


@dataclass(frozen=True)
class _Token:
    unit: Unit
    place: Position
    style: SideStyle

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


def draw_map(view: Encounter, frame: Frame, shown: Sequence[Unit], seat: OwnView | None) -> bytes:
    return _Picture(view, frame, seat).draw(shown)


class _Picture:
    def __init__(self, view: Encounter, frame: Frame, seat: OwnView | None) -> None:
        self._view, self._frame, self._seat = view, frame, seat
        self._styles = {side: SideStyle.of(number) for number, side in enumerate(view.sides)}
        self._image = Image.new("RGB", (SIZE, SIZE + 2 * marks.ROW), BACKGROUND)
        self._pen = Draw(self._image)
        self._large, self._small = marks.font(28), marks.font(22)
        self._space = Space()

    def draw(self, shown: Sequence[Unit]) -> bytes:
        tokens = [_Token(u, u.position, self._styles[u.side]) for u in shown if u.position]
        if self._seat:
            colour = self._styles[self._seat.unit.side].colour
            self._seat.draw_zones(self._pen, self._frame, colour)
        self._ground()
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
            tags.append(_Tag(at, radius, text, token.style.colour, _health(token.unit), own))
        others = self._jump_points() + self._ghost()
        self._band_figures()
        # Lines go beneath, so that none hides a nose or strikes a label through.
        labels = [(tag, box) for tag in tags + others if (box := self._lead_out(tag))]
        for token, tag in zip(live, tags, strict=True):
            self._marker(token, tag)
        for tag, box in labels:
            self._label(tag, box)

    def _ground(self) -> None:
        """A line's label is left out where it would run off the picture, or meet another's."""
        frame, pen = self._frame, self._pen
        for line in self._view.map.shapes(*frame.corners, frame.grid):
            start = frame.pixel(line.start)
            pen.line([start, frame.pixel(line.end)], GRID, 2)
            is_in_the_corner = start.x < 60 and SIZE - 30 < start.y < SIZE - 1
            if start.x < SIZE - 60 and start.y > 30 and not is_in_the_corner:
                pen.text((start.x + 5, start.y - 3), figure(line.label), FAINT, self._small, "ld")

    def _traces(self, shown: Sequence[Unit]) -> list[str]:
        """This and `_underlay` return what the legend must explain."""
        pen, frame, seen = self._pen, self._frame, self._view.traces
        colours = {unit.id: self._styles[unit.side].colour for unit in self._view.units}
        bursts = {unit.id: 38 if _is_large(unit) else 20 for unit in self._view.units}
        tracks = marks.draw_tracks(pen, frame, seen, shown, colours)
        shots = marks.draw_shots(pen, frame, seen, bursts)
        return (["track"] if tracks else []) + (["hit", "miss"] if shots else [])

    def _underlay(self, token: _Token) -> list[str]:
        """Wrecks, velocities and salvos' courses go beneath the markers."""
        unit, pixel = token.unit, self._frame.pixel
        at, colour = pixel(token.place.point), token.style.colour
        target = self._view.get(unit.target, Unit) if isinstance(unit, Salvo) else None
        if unit.out:
            marks.cross(self._pen, at, FAINT, 11)
            if self._is_own(unit):
                self._pen.circle(at, token.radius + HALO, outline=INK, width=4)
        elif target and target.position:
            marks.arrow(self._pen, at, pixel(target.position.point), HURT)
        elif token.place.speed and has_momentum(unit, self._view.map):
            colour = colour if self._is_own(unit) else marks.dimmed(colour)
            marks.arrow(self._pen, at, pixel(token.place.drifted), colour)
            return ["drift"]
        return []

    def _ghost(self) -> list[_Tag]:
        """Where the seat will drift to."""
        seat = self._seat
        if not (seat and seat.drift and self._frame.shows(seat.drift)):
            return []
        at, colour = self._frame.pixel(seat.drift), self._styles[seat.unit.side].colour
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
            self._pen.line([true, at], token.style.colour, 2)
            self._pen.circle(true, 4, token.style.colour)
        return at

    def _marker(self, token: _Token, tag: _Tag) -> None:
        unit = token.unit
        heading = None if isinstance(unit, Mine | Gate | Group) else token.place.heading
        radius = token.radius if tag.own else tag.radius
        if tag.own:
            self._pen.circle(tag.at, tag.radius, outline=INK, width=4)
        marks.marker(self._pen, tag.at, token.style, radius, heading, solid=not unit.hidden)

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
        pen, sides = self._pen, {token.unit.side: token.style for token in tokens}
        pen.rectangle((0, SIZE, *self._image.size), GRID)
        marks.sides_row(pen, self._small, SIZE, self._frame, sides)
        marks.key_row(pen, self._large, SIZE + marks.ROW, keys)
        return self._image if keys else self._image.crop((0, 0, SIZE, SIZE + marks.ROW))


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


def picture(
    view: Encounter, house: House, seat: Unit | None = None, radius: float | None = None
) -> File:
    """The whole fight, or a unit's own map if that unit is on the map in this view."""
    own = OwnView.of(view, house, seat) if seat else None
    placed = [unit for unit in view.units if unit.position and (unit.lost or not unit.out)]
    if own and radius is not None:
        frame = Frame.holding([own.place.point], 2 * radius)
    else:
        frame = Frame.holding(own.landmarks if own else _landmarks(view, placed))
    shown = [unit for unit in placed if unit.position and frame.shows(unit.position.point)]
    return File("map.png", draw_map(view, frame, shown, own), describe(view, frame, shown, own))


def _landmarks(view: Encounter, placed: Sequence[Unit]) -> list[Point]:
    """Wrecks are framed only if there is nothing else."""
    points = [unit.position.point for unit in placed if unit.position and not unit.out]
    points += [jump.point for jump in view.fleet.points if jump.point]
    points += [Point(*shot.end) for shot in view.traces.now.shots or view.traces.last.shots]
    return points or [unit.position.point for unit in placed if unit.position] or [Point(0, 0)]
