"""Draws a view of the encounter."""

import re
from dataclasses import dataclass
from io import BytesIO

from PIL import Image
from PIL.ImageDraw import Draw

from bot.render.map import marks
from bot.render.map.layout import SIZE, Box, Frame, Space
from bot.render.map.marks import BACKGROUND, FAINT, GRID, HURT, INK, Livery
from bot.render.text import figure
from rules.basics.geometry import Point, Position
from rules.games.movement.moves import has_momentum
from rules.state.encounter import Encounter
from rules.state.fleet import Gate, Group, Mine
from rules.state.fleet_tables import FLEET
from rules.state.hull import Hull
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import Unit

JUMP = "#7fb2ff"
LEGEND = 54
LONGEST_LABEL = 14
CROWD = 14
"""With more units than this in sight, `Alpha 1` is labelled `A1` if that is clear."""


@dataclass(frozen=True)
class _Token:
    unit: Unit
    place: Position
    livery: Livery

    @property
    def radius(self) -> int:
        return (
            27
            if isinstance(self.unit, Ship | Gate)
            else 20
            if isinstance(self.unit, Hull | Group)
            else 12
        )


def draw_map(view: Encounter, centre: Point | None = None, radius: float = 12) -> bytes:
    """A PNG that frames everything, or the given radius around a point."""
    sides = view.sides
    tokens = [
        _Token(unit, unit.position, Livery.of(sides.index(unit.side)))
        for unit in view.units
        if unit.position and (unit.lost or not unit.out)
    ]
    points = [token.place.point for token in tokens if not token.unit.out]
    points += [jump.point for jump in view.fleet.points if jump.point]
    if centre:
        points = [Point(centre.x + far, centre.y + far) for far in (-radius, radius)]
    frame = Frame.holding(points or [token.place.point for token in tokens] or [Point(0, 0)])
    return _Picture(view, frame).draw([t for t in tokens if frame.shows(t.place.point)])


class _Picture:
    def __init__(self, view: Encounter, frame: Frame) -> None:
        self._view, self._frame = view, frame
        self._image = Image.new("RGB", (SIZE, SIZE + LEGEND), BACKGROUND)
        self._pen = Draw(self._image)
        self._large, self._small = marks.font(28), marks.font(22)
        self._space = Space()

    def draw(self, tokens: list[_Token]) -> bytes:
        self._grid()
        live = sorted((t for t in tokens if not t.unit.out), key=lambda t: -t.radius)
        for token in tokens:
            self._underlay(token)
        rings = self._jump_points()
        spots = [self._marker(token) for token in live]
        labels = _labels([token.unit for token in live])
        for token, spot, label in zip(live, spots, labels, strict=True):
            self._label(spot, token.radius + 12, label, token.livery.colour, _health(token.unit))
        for spot, radius, label in rings:
            self._label(spot, radius + 4, label, JUMP, None)
        self._legend(tokens)
        saved = BytesIO()
        self._image.save(saved, "PNG", compress_level=2)
        return saved.getvalue()

    def _grid(self) -> None:
        frame, pen = self._frame, self._pen
        for x in frame.grid_lines(frame.centre.x):
            across = frame.pixel(Point(x, 0)).x
            pen.line([(across, 0), (across, SIZE)], GRID, 2)
            pen.text((across + 5, SIZE - 4), figure(x), FAINT, self._small, "ld")
        for y in frame.grid_lines(frame.centre.y):
            down = frame.pixel(Point(0, y)).y
            pen.line([(0, down), (SIZE, down)], GRID, 2)
            if down < SIZE - 30:
                pen.text((5, down - 2), figure(y), FAINT, self._small, "ld")

    def _underlay(self, token: _Token) -> None:
        """Wrecks, velocities and salvos' courses go beneath everything else."""
        unit, pixel = token.unit, self._frame.pixel
        at, colour = pixel(token.place.point), token.livery.colour
        target = self._view.get(unit.target, Unit) if isinstance(unit, Salvo) else None
        if unit.out:
            marks.cross(self._pen, at, FAINT, 11)
        elif target and target.position:
            marks.arrow(self._pen, at, pixel(target.position.point), HURT)
        elif has_momentum(unit, self._view.movement):
            marks.arrow(self._pen, at, pixel(token.place.drifted), marks.dimmed(colour))

    def _jump_points(self) -> list[tuple[Point, float, str]]:
        rings = []
        for jump in self._view.fleet.points:
            if jump.point and self._frame.shows(jump.point):
                at, forming = self._frame.pixel(jump.point), jump.forming(self._view.turn)
                radius = max(16, FLEET.jump.size / 2 * self._frame.scale)
                marks.ring(self._pen, at, JUMP, radius, dashed=forming)
                rings.append((at, radius, "jump forming" if forming else "jump open"))
        return rings

    def _marker(self, token: _Token) -> Point:
        """One that would cover another steps aside, with a line to its true place."""
        true, size = self._frame.pixel(token.place.point), 2 * token.radius + 6
        box = self._space.claim(true, size, size, [0, -10, 4, 20, 40, 70])
        at = Point((box.left + box.right) / 2, (box.top + box.bottom) / 2) if box else true
        if at.distance(true) > token.radius:
            self._pen.line([true, at], token.livery.colour, 2)
            self._pen.circle(true, 4, token.livery.colour)
        unit = token.unit
        heading = None if isinstance(unit, Mine | Gate | Group) else token.place.heading
        marks.marker(self._pen, at, token.livery, token.radius, heading, solid=not unit.hidden)
        return at

    def _label(self, at: Point, gap: float, text: str, colour: str, health: float | None) -> None:
        """A label is left out only if there is no room near its unit."""
        width, height = self._large.getlength(text) + 8, 32 if health is None else 42
        box = self._space.claim(at, width, height, [gap + far for far in (0, 14, 36, 66, 110, 170)])
        if box is None:
            return
        edge = box.nearest(at)
        self._pen.line([at.step(at.heading(edge), gap - 16), edge], colour, 3)
        self._pen.rectangle(box, BACKGROUND)
        self._pen.text((box.left + 4, box.top - 1), text, colour, self._large)
        if health is not None:
            bar = Box(box.left + 4, box.bottom - 10, box.right - 4, box.bottom - 3)
            self._pen.rectangle(bar, outline=HURT, width=2)
            self._pen.rectangle(bar._replace(right=bar.left + health * (width - 8)), INK)

    def _legend(self, tokens: list[_Token]) -> None:
        pen, middle = self._pen, SIZE + LEGEND / 2
        pen.rectangle((0, SIZE, SIZE, SIZE + LEGEND), GRID)
        scale = f"{figure(self._frame.grid)} MU"
        length = self._frame.grid * self._frame.scale
        left = SIZE - 12 - length
        pen.line(
            [
                (left, middle + 8),
                (left, middle + 18),
                (SIZE - 12, middle + 18),
                (SIZE - 12, middle + 8),
            ],
            INK,
            3,
        )
        pen.text((left + length / 2, middle - 3), scale, INK, self._small, "mm")
        x = 14.0
        for side, livery in {token.unit.side: token.livery for token in tokens}.items():
            text = _cut(side)
            if x + 44 + self._small.getlength(text) > left:
                break
            marks.marker(pen, Point(x + 15, middle + 2), livery, 15, None)
            pen.text((x + 38, middle), text, livery.colour, self._small, "lm")
            x += 58 + self._small.getlength(text)


def _health(unit: Unit) -> float | None:
    """The share of its boxes that is left, if it has lost any."""
    if isinstance(unit, Hull) and unit.damage:
        return unit.boxes_left / sum(unit.sheet.track)
    return None


def _labels(units: list[Unit]) -> list[str]:
    names = [_cut(unit.name) for unit in units]
    if len(units) > CROWD:
        short = [re.sub(r"^(\w)\D*(\d+)$", r"\1\2", unit.name) for unit in units]
        names = [_cut(s) if short.count(s) == 1 else n for s, n in zip(short, names, strict=True)]
    return [f"{name}{_strength(unit)}" for name, unit in zip(names, units, strict=True)]


def _strength(unit: Unit) -> str:
    if isinstance(unit, Salvo):
        return f" ×{unit.missiles}"
    return f" ×{unit.fighters}" if isinstance(unit, Group) else ""


def _cut(name: str) -> str:
    """The end of a name is kept, since its number is there."""
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 5]}…{name[-4:]}"
