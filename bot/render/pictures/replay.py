"""The replay of a turn or of a whole fight, as a GIF. It is given the players' view alone."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from io import BytesIO
from itertools import pairwise, starmap

from PIL import Image
from PIL.ImageDraw import Draw

from bot.render.pictures import marks
from bot.render.pictures.alt_text import describe_replay
from bot.render.pictures.canvas import (
    BACKGROUND,
    FAINT,
    GRID,
    INK,
    Canvas,
    dimmed,
    in_palette,
    side_colours,
)
from bot.render.pictures.deck import counter_radius, draw_counter, spread_out
from bot.render.pictures.ground import draw_ground
from bot.render.pictures.labels import initials, labels
from bot.render.pictures.layout import SIZE, Box, Frame, Space, clipped, roominess
from bot.render.pictures.map import HEIGHT, SMALLEST, draw_marker, marker_radius, whole_map
from bot.render.pictures.timeline import Flown, Moment, Timeline
from bot.render.post import File, Picture
from rules.basics.geometry import Point
from rules.map.momentum import has_momentum
from rules.state.encounter import Encounter
from rules.state.fighters import Fighter

WIDTH = 600
MOST_STEPS, FIGHT_STEPS = 12, 70
"""Of flight, in one turn and in a whole fight."""
FLIGHT, GUNFIRE, REST, FINAL = 1100, 400, 500, 2500
"""Milliseconds: a turn's movement, a volley, a turn's first frame, and the final position."""

_NAME = "replay.gif"


def replay(turns: Sequence[Encounter]) -> Picture:
    """Each is the encounter as one of its turns ended, and the last is the final position."""
    return Picture(_NAME, partial(_draw, turns))


def _draw(turns: Sequence[Encounter]) -> File:
    """The final position comes first, since it is all that shows if autoplay is off."""
    final, steps = turns[-1], max(3, min(MOST_STEPS, FIGHT_STEPS // len(turns)))
    blanks = min(Frame.of(view.map, [Point(0, 0)]).blanks for view in turns)
    first, colours = Canvas(SIZE, HEIGHT).without(*blanks), side_colours(*reversed(turns))
    first.paste(whole_map(final).image)
    frames, times = [_shrunk(first)], [FINAL]
    for view in turns:
        for canvas, time in _Turn(spread_out(view), colours).frames(steps):
            frames.append(_shrunk(canvas.without(*blanks)))
            times.append(time)
    saved = BytesIO()
    frames[0].save(
        saved,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=times,
        loop=0,
        optimize=False,
    )
    return File(_NAME, saved.getvalue(), describe_replay(turns))


def _shrunk(image: Image.Image) -> Image.Image:
    return in_palette(image.resize((WIDTH, image.height * WIDTH // SIZE), Image.Resampling.BOX))


class _Turn:
    def __init__(self, view: Encounter, colours: dict[str, str]) -> None:
        self._view, self._colours, self._timeline = view, colours, Timeline(view)
        self._canvas, self._lettering = Canvas(SIZE, HEIGHT), cache(self._letter)
        units = [each.unit for each in self._timeline.units]
        self._initials = initials(view)
        texts = labels(view, units, short=True)
        self._labels = {unit.id: text for unit, text in zip(units, texts, strict=True)}

    def frames(self, steps: int) -> Iterator[tuple[Canvas, int]]:
        """Each with its milliseconds. They are all drawn on one canvas."""
        for moment in self._timeline.moments(steps):
            frame = Frame.of(self._view.map, self._timeline.landmarks(moment.time) or [Point(0, 0)])
            self._canvas.pen.rectangle((0, 0, SIZE, SIZE), BACKGROUND)
            draw_ground(self._canvas, self._view, frame)
            self._draw(moment, frame)
            self._caption(moment, frame)
            flight = FLIGHT // steps if moment.time else REST
            yield self._canvas, GUNFIRE if moment.firing else flight

    def _caption(self, moment: Moment, frame: Frame) -> None:
        canvas, title = self._canvas, self._lettering(f"Replay of turn {self._view.turn}")
        sides = {each.unit.side: self._colours[each.unit.side] for each in self._timeline.units}
        canvas.pen.rectangle((0, SIZE, SIZE, HEIGHT), GRID)
        marks.sides_row(canvas.pen, canvas.font(22), SIZE, frame, self._view.map, sides)
        canvas.image.paste(INK, (14, SIZE + marks.ROW), title)
        canvas.pen.line([(0, HEIGHT - 4), (SIZE * moment.time, HEIGHT - 4)], FAINT, 8)

    def _draw(self, moment: Moment, frame: Frame) -> None:
        pen, ways = self._canvas.pen, [(u, u.so_far(moment.time)) for u in self._timeline.units]
        places = {each.unit.id: frame.pixel(way[-1]) for each, way in ways}
        for each, way in ways:
            for leg in filter(None, starmap(clipped, pairwise(map(frame.pixel, way)))):
                pen.line(leg, dimmed(self._colours[each.unit.side], 0.35), 4)
        self._gunfire(moment, places)
        self._people(moment, places, frame)
        ways = [(each, way) for each, way in ways if not each.unit.on_foot]
        flying = [(each, way) for each, way in ways if not each.is_a_wreck(moment)]
        for each in (each for each, _ in ways if each.is_a_wreck(moment)):
            marks.cross(pen, places[each.unit.id], FAINT, 11)
        size = roominess([places[each.unit.id] for each, _ in flying])
        radii = {each.unit.id: max(SMALLEST, marker_radius(each.unit) * size) for each, _ in flying}
        space = Space([Box.around(places[id], 2 * far, 2 * far) for id, far in radii.items()])
        for each, way in flying:
            unit, colour = each.unit, self._colours[each.unit.side]
            at = places[unit.id]
            radius = radii[unit.id]
            mask = self._lettering(self._labels[unit.id])
            draw_marker(self._canvas, unit, at, radius, colour, self._heading(each, way, moment))
            if box := space.claim(at, *mask.size, [radius + 4]):
                self._canvas.image.paste(colour, (round(box.left), round(box.top)), mask)

    def _people(self, moment: Moment, places: dict[int, Point], frame: Frame) -> None:
        """Each counter keeps the size that it has at the end."""
        people = [each for each in self._timeline.units if each.unit.on_foot]
        ends = [frame.pixel(each.track[-1]) for each in people]
        for each, end in zip(people, ends, strict=True):
            who, radius = each.unit, counter_radius(end, ends, frame)
            text, is_down = self._initials[who.id], each.is_a_wreck(moment)
            draw_counter(
                self._canvas,
                who,
                places[who.id],
                radius,
                self._colours[who.side],
                text,
                is_down=is_down,
            )

    def _gunfire(self, moment: Moment, places: dict[int, Point]) -> None:
        """Between the units as they now stand, unless one of them has left the map."""
        pen = self._canvas.pen
        for shot in self._timeline.shots[moment.fired - moment.firing : moment.fired]:
            if (end := places.get(shot.target)) is None:
                continue
            if line := clipped(places.get(shot.firer, end), end):
                (marks.hit if shot.hit else marks.miss)(pen, *line)
            if shot.hit:
                marks.burst(pen, end, 52)

    def _heading(self, each: Flown, way: list[Point], moment: Moment) -> float:
        """Along its track, unless it has arrived or is a fighter that can slide sideways."""
        unit, legs = each.unit, [*pairwise(each.track)]
        slides = isinstance(unit, Fighter) and has_momentum(unit, self._view.map)
        if legs and not (unit.position and (slides or moment.time >= each.ends)):
            start, end = legs[max(0, len(way) - 2)]
            return start.heading(end)
        return unit.position.heading if unit.position else 0

    def _letter(self, text: str) -> Image.Image:
        """A label is lettered once, and pasted into each frame."""
        font = self._canvas.font(26)
        mask = Image.new("L", (round(font.getlength(text)) + 2, 34))
        Draw(mask).text((1, 0), text, 255, font)
        return mask
