"""The map as a file to attach: what it frames, and its drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from bot.render.pictures import marks
from bot.render.pictures.alt_text import describe
from bot.render.pictures.canvas import (
    BACKGROUND,
    FAINT,
    GRID,
    HURT,
    INK,
    JUMP,
    Canvas,
    dimmed,
    side_colours,
)
from bot.render.pictures.deck import counter_radius, draw_counter, spread_out
from bot.render.pictures.ground import draw_ground
from bot.render.pictures.labels import initials, labels, map_key
from bot.render.pictures.layout import SIZE, Box, Frame, Space, clipped, roominess
from bot.render.pictures.outlines import draw_outline, outline_of
from bot.render.pictures.own_view import FRAMED_REACH, OwnView
from bot.render.post import File, Picture, Post, say
from rules.basics.geometry import Point, Position
from rules.basics.house import House
from rules.engine.prospects import Prospect
from rules.games.on_the_map import jump_marks, keeps_its_speed, missile_courses
from rules.map.placing import position_of
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Gate, Group, Mine
from rules.state.fleet.ships import Ship
from rules.state.freespace.flights import Flight
from rules.state.freespace.ships import Warship
from rules.state.hull import Hull
from rules.state.unit import Unit
from rules.state.whereabouts import engaged

Ghost = tuple[int, Prospect]
"""A destination, with its number. That is 0, and is not drawn, if several units have one each."""
HEIGHT = SIZE + 2 * marks.ROW
SMALLEST = 18
HALO = 11
GHOST = 26
MOST_BEYOND = 2

_NAME = "map.png"


@dataclass(frozen=True)
class _Token:
    unit: Unit
    place: Position
    colour: str

    @property
    def radius(self) -> int:
        return marker_radius(self.unit)


class _Tag(NamedTuple):
    """A label, and the spot that it is about."""

    at: Point
    radius: float
    text: str
    colour: str
    damage: float | None = None
    own: bool = False
    """Whether it is the seat's."""


def marker_radius(unit: Unit) -> int:
    if isinstance(unit, Ship | Gate | Warship):
        return 39
    return 25 if isinstance(unit, Hull | Group | Flight) else 17


def draw_marker(
    canvas: Canvas, unit: Unit, at: Point, radius: float, colour: str, heading: float
) -> None:
    """Its outline, and a line from its nose if its facing matters."""
    if not isinstance(unit, Mine | Gate | Group):
        nose = [marks.ahead(at, heading, far) for far in (radius * 0.5, radius + 12)]
        canvas.pen.line(nose, INK, 4)
    heading = 0 if isinstance(unit, Mine | Gate) else heading
    draw_outline(canvas, outline_of(unit.sheet), at, radius, colour, heading)


class _Picture:
    def __init__(
        self, view: Encounter, frame: Frame, seat: OwnView | None, ghosts: Sequence[Ghost] = ()
    ) -> None:
        self._view, self._frame, self._seat, self._ghosts = view, frame, seat, ghosts
        self._colours = side_colours(view)
        self._canvas = Canvas(SIZE, HEIGHT)
        self._pen = self._canvas.pen
        self._large, self._small = self._canvas.font(28), self._canvas.font(22)
        self._shots = marks.shot_strengths(frame, view.traces)
        self._space = Space([])

    def draw(self) -> Canvas:
        shown = _shown(self._view, self._frame)
        tokens = [_Token(u, u.position, self._colours[u.side]) for u in shown if u.position]
        if self._ghosts:
            self._enemy_arcs()
        elif self._seat:
            colour = self._colours[self._seat.unit.side]
            self._seat.draw_zones(self._pen, self._frame, colour)
        ground = draw_ground(self._canvas, self._view, self._frame)
        self._space = Space([box for each in ground for box in each.lettering])
        keys = self._traces(shown)
        craft = [token for token in tokens if not token.unit.on_foot]
        for token in craft:
            keys += self._underlay(token)
        self._paths()
        self._people([token for token in tokens if token.unit.on_foot])
        self._units([token for token in craft if not token.unit.out])
        keys += [each.key for each in ground if each.key]
        self._legend(tokens, list(dict.fromkeys(keys)))
        return self._canvas

    def _is_own(self, unit: Unit) -> bool:
        return self._seat is not None and unit is self._seat.unit

    def _people(self, tokens: list[_Token]) -> None:
        """Whoever is choosing a destination has a ring."""
        texts, choosing = initials(self._view), {each.unit.id for _, each in self._ghosts}
        spots = [self._frame.pixel(token.place.point) for token in tokens]
        for token, at in zip(tokens, spots, strict=True):
            who, radius = token.unit, counter_radius(at, spots, self._frame)
            if who.id in choosing:
                self._pen.circle(at, radius + 5, INK)
            colour = dimmed(token.colour, 0.55) if who.hidden else token.colour
            draw_counter(self._canvas, who, at, radius, colour, texts[who.id], is_down=who.lost)
            self._space.claim(at, 1.7 * radius, 1.7 * radius, [0])

    def _units(self, live: list[_Token]) -> None:
        """The seat has the first claim on room, and then the largest."""
        live.sort(key=lambda token: (not self._is_own(token.unit), -token.radius))
        size = roominess([self._frame.pixel(token.place.point) for token in live])
        tags = []
        for token, text in zip(live, labels(self._view, [t.unit for t in live]), strict=True):
            own = self._is_own(token.unit)
            radius = token.radius + HALO if own else max(SMALLEST, token.radius * size)
            at = self._spot(token, radius)
            tags.append(_Tag(at, radius, text, token.colour, _damage(token.unit), own))
        for _, prospect in self._ghosts:
            if not prospect.unit.on_foot:
                self._space.claim(self._frame.pixel(prospect.path[-1]), 40, 40, [0])
        numbers = [(n, self._number(prospect)) for n, prospect in self._ghosts if n]
        others = self._jump_points() + self._beyond() + ([] if self._ghosts else self._drift())
        if not self._ghosts:
            self._band_figures()
        # Lines go beneath, so that none hides a nose or strikes a label through.
        boxes = [(tag, box) for tag in tags + others if (box := self._lead_out(tag))]
        for layer in self._burst, self._marker, self._true_point:
            for token, tag in zip(live, tags, strict=True):
                layer(token, tag)
        for tag, box in boxes:
            self._label(tag, box)
        for number, at in numbers:
            badge = Box.around(at, 44, 44)
            self._pen.rounded_rectangle(badge, 9, JUMP if number == 1 else INK, BACKGROUND, 3)
            self._pen.text(at, str(number), BACKGROUND, self._canvas.font(32), "mm")

    def _enemy_arcs(self) -> None:
        """Where the nearest enemies that have yet to fire could hit it from as they stand."""
        for threat in self._seat.threats if self._seat else ():
            threat.draw_reach(self._pen, self._frame, self._colours[threat.unit.side])

    def _paths(self) -> None:
        """Each destination's path, and a ghost of the unit at its end."""
        for _, prospect in reversed(self._ghosts):
            unit, way = prospect.unit, [*map(self._frame.pixel, prospect.path)]
            for leg in pairwise(way):
                marks.dashes(self._pen, *leg, INK)
            colour = dimmed(self._colours[unit.side], 0.6)
            radius = min(GHOST, marker_radius(unit) * 0.9)
            if not unit.on_foot:
                draw_marker(self._canvas, unit, way[-1], radius, colour, prospect.heading)

    def _number(self, prospect: Prospect) -> Point:
        """Beside its ghost, joined to it by a line."""
        at, radius = self._frame.pixel(prospect.path[-1]), marker_radius(prospect.unit)
        if prospect.unit.on_foot:
            box = self._space.claim(at, 44, 44, [0, 1, 10, 20, 30, 40, 50, 60])
            return box.middle if box else at
        box = self._space.claim(at, 48, 48, [radius - 6, radius + 14, radius + 44, radius + 80])
        spot = box.middle if box else at
        self._pen.line([at.step(at.heading(spot), radius / 2), spot], INK, 3)
        return spot

    def _traces(self, shown: Sequence[Unit]) -> list[str]:
        """This and `_underlay` return what the legend must explain."""
        pen, frame, seen = self._pen, self._frame, self._view.traces
        tracks = marks.draw_tracks(pen, frame, seen, shown, self._colours)
        marks.draw_shots(pen, frame, self._shots)
        for start, end in missile_courses(self._view):
            marks.arrow(pen, frame.pixel(start), frame.pixel(end), HURT)
        return (["track"] if tracks else []) + (["hit", "miss"] if self._shots else [])

    def _underlay(self, token: _Token) -> list[str]:
        """Wrecks and velocities go beneath the markers."""
        unit, pixel = token.unit, self._frame.pixel
        at, colour = pixel(token.place.point), token.colour
        if unit.out:
            marks.cross(self._pen, at, FAINT, 11)
            if self._is_own(unit):
                self._pen.circle(at, token.radius + HALO, outline=INK, width=4)
        elif token.place.speed and keeps_its_speed(self._view, unit):
            colour = colour if self._is_own(unit) else dimmed(colour)
            marks.arrow(self._pen, at, pixel(token.place.drifted), colour)
            return ["drift"]
        return []

    def _drift(self) -> list[_Tag]:
        """Where the seat will drift to."""
        seat = self._seat
        if not (seat and seat.drift and self._frame.shows(seat.drift)):
            return []
        at, colour = self._frame.pixel(seat.drift), self._colours[seat.unit.side]
        marks.ring(self._pen, at, colour, 20, dashed=True)
        self._space.claim(at, 40, 40, [0])
        return [_Tag(at, 22, "drifts here", colour)]

    def _band_figures(self) -> None:
        """Each goes on the first of its spots that is free, or is left out."""
        for text, spots in self._seat.figures(self._frame) if self._seat else ():
            width = self._large.getlength(text) + 4
            if at := next((s for s in spots if self._space.claim(s, width, 26, [0])), None):
                self._pen.text(at, text, INK, self._large, "mm")

    def _beyond(self) -> list[_Tag]:
        """A pointer at the edge for the nearest enemy and ships that the frame leaves out."""
        frame, tags, middle = self._frame, [], Point(SIZE / 2, SIZE / 2)
        ships: list[Unit] = [ship for ship in self._view.fighting(Ship) if ship.position]
        ships += [u for _, u in self._seat.enemies[:1] if u not in ships] if self._seat else []
        places = [(position_of(ship).point, ship) for ship in ships]
        outside = [
            (at.distance(frame.centre), at, ship) for at, ship in places if not frame.shows(at)
        ]
        for far, point, ship in sorted(outside, key=lambda each: each[0])[:MOST_BEYOND]:
            if line := clipped(middle, frame.pixel(point)):
                heading, colour = middle.heading(line[1]), self._colours[ship.side]
                at = line[1].step(heading, -24)
                length = self._seat.place.point.distance(point) if self._seat else far
                gap = self._view.map.measure(round(length))
                self._pen.polygon([at.step(heading + turn, 18) for turn in (0, 135, 225)], colour)
                tags.append(_Tag(at, 14, f"{labels(self._view, [ship])[0]} · {gap}", colour))
        return tags

    def _jump_points(self) -> list[_Tag]:
        rings = []
        for jump in (each for each in jump_marks(self._view) if self._frame.shows(each.point)):
            at, radius = self._frame.pixel(jump.point), max(16, jump.radius * self._frame.scale)
            marks.ring(self._pen, at, JUMP, radius, dashed=not jump.is_open)
            rings.append(_Tag(at, radius, jump.title, JUMP))
        return rings

    def _spot(self, token: _Token, radius: float) -> Point:
        """A marker that would cover another steps aside, with a line to its true place."""
        true, size = self._frame.pixel(token.place.point), 2 * radius + 2
        box = self._space.claim(true, size, size, [0, -10, 4, 20, 40, 70])
        at = box.middle if box else true
        self._pen.line([true, at], token.colour, 2)
        return at

    def _burst(self, token: _Token, tag: _Tag) -> None:
        """A hit is marked on the unit that took it, wherever that has flown since."""
        taken = [n for shot, n in self._shots.items() if shot.hit and shot.target == token.unit.id]
        if taken:
            marks.burst(self._pen, tag.at, tag.radius * 1.2 + 8, 0.7 * max(taken))

    def _marker(self, token: _Token, tag: _Tag) -> None:
        """One that is hidden, which only a GM's map shows, is dim."""
        unit, radius = token.unit, token.radius if tag.own else tag.radius
        if tag.own:
            self._pen.circle(tag.at, tag.radius, outline=INK, width=4)
        colour = dimmed(token.colour, 0.45) if unit.hidden else token.colour
        draw_marker(self._canvas, unit, tag.at, radius, colour, token.place.heading)

    def _true_point(self, token: _Token, tag: _Tag) -> None:
        """Ranges and arcs count from here, so no marker may cover it."""
        true = self._frame.pixel(token.place.point)
        if tag.at.distance(true) > 1:
            self._pen.circle(true, 7, token.colour, BACKGROUND, 2)

    def _lead_out(self, tag: _Tag) -> Box | None:
        """Find a label room, and draw its line. With no room near its unit it is left out."""
        width, height = self._large.getlength(tag.text) + 18, 40 if tag.damage is None else 50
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
        ink, frame = (INK, INK) if tag.own else (tag.colour, dimmed(tag.colour))
        pen.rounded_rectangle(box, 7, BACKGROUND, frame, 3 if tag.own else 2)
        pen.text((box.left + 6, box.top + 1), tag.text, ink, self._large)
        if tag.damage is not None:
            bar = Box(box.left + 6, box.bottom - 12, box.right - 6, box.bottom - 5)
            pen.rectangle(bar, outline=FAINT, width=2)
            pen.rectangle(bar._replace(right=bar.left + tag.damage * bar.width), HURT)

    def _legend(self, tokens: list[_Token], keys: list[str]) -> None:
        pen, canvas = self._pen, self._canvas
        sides = {token.unit.side: token.colour for token in tokens}
        pen.rectangle((0, SIZE, *canvas.image.size), GRID)
        marks.sides_row(pen, self._small, SIZE, self._frame, self._view.map, sides)
        marks.key_row(pen, self._large, SIZE + marks.ROW, keys)
        canvas.image = canvas.without(
            *self._frame.blanks, (HEIGHT - marks.ROW * (not keys), HEIGHT)
        )


def _damage(unit: Unit) -> float | None:
    """The share of its boxes that it has lost, if any."""
    if isinstance(unit, Hull) and unit.damage:
        return 1 - unit.boxes_left / sum(unit.sheet.track)
    if isinstance(unit, Warship) and unit.damage:
        return 1 - unit.structure / unit.sheet.structure
    return None


def map_post(
    view: Encounter,
    house: House,
    around: Sequence[Unit] = (),
    *,
    radius: float | None = None,
    ghosts: Sequence[Ghost] = (),
    whole: bool = False,
) -> Post:
    """The map and any key to it. It frames these units and their enemies, or else the action.

    Around one unit it is that unit's own map, with its arcs. With `whole` it leaves nobody out.
    """
    if not (view.map.extent or any(unit.position for unit in view.units)):
        return Post()
    seats = [seat for unit in around if (seat := OwnView.of(view, house, unit))]
    return say(
        map_key(view),
        files=[Picture(_NAME, partial(_draw, view, seats, radius, ghosts, whole=whole))],
    )


def _draw(
    view: Encounter,
    seats: Sequence[OwnView],
    radius: float | None,
    ghosts: Sequence[Ghost],
    *,
    whole: bool,
) -> File:
    own = seats[0] if len(seats) == 1 else None
    if own and radius is not None:
        frame = Frame.holding([own.place.point], 2 * radius)
    else:
        paths = [point for _, prospect in ghosts for point in prospect.path]
        points = [p for seat in seats for p in (seat.quarrel if ghosts else seat.landmarks)]
        frame = Frame.of(view.map, _near(points, paths) or _landmarks(view, whole=whole))
    content = _Picture(spread_out(view), frame, own, ghosts).draw().as_png()
    return File(_NAME, content, describe(view, frame, _shown(view, frame), own, ghosts))


def _near(points: list[Point], paths: list[Point]) -> list[Point]:
    """Enemies so far off that the ghosts would be one blot are left to pointers at the edge."""
    if not paths:
        return points
    room = max(FRAMED_REACH * 2, 3 * max(map(paths[0].distance, paths)))
    return paths + [point for point in points if min(map(point.distance, paths)) <= room]


def whole_map(view: Encounter) -> Canvas:
    return _Picture(spread_out(view), Frame.of(view.map, _landmarks(view)), None).draw()


def _shown(view: Encounter, frame: Frame) -> list[Unit]:
    """Those in the fight, and wrecks."""
    there = (unit for unit in view.units if unit.lost or not unit.out)
    return [unit for unit in there if unit.position and frame.shows(unit.position.point)]


def _landmarks(view: Encounter, *, whole: bool = False) -> list[Point]:
    """Wrecks are framed only if there is nothing else."""
    points = [
        position_of(unit).point
        for unit in (view.fighting(Unit) if whole else engaged(view))
        if unit.position
    ]
    points += [jump.point for jump in jump_marks(view)]
    points += [Point(*shot.end) for shot in view.traces.now.shots or view.traces.last.shots]
    return points or [unit.position.point for unit in view.units if unit.position] or [Point(0, 0)]
