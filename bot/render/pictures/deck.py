"""A deck plan's picture: its places, walls and doors, and the people in each place."""

import math
from collections.abc import Iterator, Sequence
from textwrap import wrap

from bot.render.pictures.canvas import (
    BACKGROUND,
    COVER,
    DOOR,
    FAINT,
    GAS,
    GRID,
    HURT,
    INK,
    JUMP,
    Canvas,
    dimmed,
)
from bot.render.pictures.labels import place_label
from bot.render.pictures.layout import Box, Frame, Markings
from rules.basics.geometry import Cell, Point, Position
from rules.state.deck import Deck, DeckPlace
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.traces import Spot
from rules.state.unit import Unit

EXIT = JUMP
_BLOCKS = {"none": 0, "half": 1, "most": 2, "full": 3}
_NAME, _FOOT = 0.3, 0.17
"""The shares of a place's height that its name and its features take. People have the rest."""


def box_of(cell: Cell, frame: Frame) -> Box:
    return Box.around(frame.pixel(cell.point), frame.scale, frame.scale)


def draw_deck(deck: Deck, canvas: Canvas, frame: Frame, view: Encounter) -> Markings:
    gassed = {cloud.at for cloud in view.personal.clouds}
    landed = {grenade.at for grenade in view.personal.grenades}
    for cell, place in deck.places.items():
        box = box_of(cell, frame)
        floor = dimmed(GAS, 0.3) if cell in gassed else dimmed(EXIT, 0.25) if place.exit else GRID
        canvas.pen.rectangle(box, floor, BACKGROUND, 2)
        _write_name(canvas, box, place_label(place.name, cell.point))
        _draw_features(canvas, box, place, gassed=cell in gassed, has_a_grenade=cell in landed)
    for cell in deck.places:
        _draw_walls(deck, cell, canvas, frame)
    for cell in filter(None, landed):
        box = box_of(cell, frame)
        canvas.pen.rectangle(box.inset(7), outline=HURT, width=5)
    boxes = (box_of(cell, frame) for cell in deck.places)
    names = [box._replace(bottom=box.top + box.height * _NAME * 0.8) for box in boxes]
    return Markings(names, "cover")


def _write_name(canvas: Canvas, box: Box, name: str) -> None:
    size, room = int(min(30, box.width / 5.6)), box.width - 12
    fits = canvas.font(size).getlength(name) <= room
    lines = [name] if fits else wrap(name, 10, max_lines=2, placeholder="…", break_long_words=False)
    size = size if fits else int(min(size, box.width / 6.6))
    for number, line in enumerate(lines):
        at = Point(box.middle.x, box.top + 6 + size * (number + 0.5))
        canvas.write(at, line, size, INK, room, "mm")


def _draw_features(
    canvas: Canvas, box: Box, place: DeckPlace, *, gassed: bool, has_a_grenade: bool
) -> None:
    """Cover is a block for each level. There is room for one word beside it."""
    height = min(24, box.height * _FOOT * 0.8)
    left, middle = box.left + 10, box.bottom - 9 - height / 2
    for _ in range(_BLOCKS[place.cover]):
        canvas.pen.rectangle((left, middle - height / 2, left + height, middle + height / 2), COVER)
        left += height + 4
    words = {
        "grenade": (has_a_grenade, HURT),
        "gas": (gassed, GAS),
        "exit": (place.exit, EXIT),
        "cramped": (place.cramped, FAINT),
        "locked": (place.door == "locked", HURT),
    }
    if word := next((word for word, (so, _) in words.items() if so), None):
        room = box.right - left - 9
        size = int(min(height * 1.1, room / (0.72 * len(word))))
        canvas.write(Point(box.right - 9, middle), word, max(8, size), words[word][1], room, "rm")


def _draw_walls(deck: Deck, cell: Cell, canvas: Canvas, frame: Frame) -> None:
    """A door is a gap in a room's wall, which is barred when it is shut."""
    middle, door = frame.pixel(cell.point), deck[cell].door
    for heading in (0, 90, 180, 270):
        beyond = cell.point.step(heading, 1)
        is_a_way = Cell(round(beyond.x), round(-beyond.y)) in deck.places
        if is_a_way and door is None:
            continue
        edge = middle.step(180 - heading, frame.scale / 2)

        def stretch(
            start: float, end: float, edge: Point = edge, heading: int = heading
        ) -> list[Point]:
            return [edge.step(90 - heading, frame.scale * share) for share in (start, end)]

        for part in ((-0.52, -0.2), (0.2, 0.52)) if is_a_way else ((-0.52, 0.52),):
            canvas.pen.line(stretch(*part), FAINT, 7)
        if is_a_way and door != "open":
            canvas.pen.line(stretch(-0.2, 0.2), HURT if door == "locked" else DOOR, 11)


def spread_out(view: Encounter) -> Encounter:
    """A copy to draw, in which those who share a place stand side by side, with their traces."""
    if not any(unit.on_foot and unit.position for unit in view.units):
        return view
    view, together = view.copied(), dict[Point, list[Unit]]()
    for unit in sorted(view.units, key=lambda each: view.sides.index(each.side)):
        if unit.position:
            together.setdefault(unit.position.point, []).append(unit)
    offsets = {
        u.id: by
        for units in together.values()
        for u, by in zip(units, _offsets(len(units)), strict=True)
    }

    def shifted(id: int, point: Spot) -> Spot:
        by = offsets.get(id, Point(0, 0))
        return point[0] + by.x, point[1] + by.y

    for unit in view.units:
        if unit.position:
            unit.position = Position.at(Point(*shifted(unit.id, unit.position.point)))
    for trace in view.traces.last, view.traces.now:
        trace.tracks = {id: [shifted(id, each) for each in way] for id, way in trace.tracks.items()}
        trace.shots = [
            s.but(start=shifted(s.firer, s.start), end=shifted(s.target, s.end))
            for s in trace.shots
        ]
    return view


def _offsets(people: int) -> Iterator[Point]:
    """From the middle of their place, in rows between its name and its features."""
    across = people if people <= 3 else math.ceil(math.sqrt(people * 1.5))
    rows, room = math.ceil(people / across), 1 - _NAME - _FOOT
    for number in range(people):
        row, column = divmod(number, across)
        in_row = min(across, people - row * across)
        down = _NAME + room * (row + 0.5) / rows - 0.5
        yield Point((column - (in_row - 1) / 2) * min(0.42, 0.92 / across), -down)


def counter_radius(at: Point, others: Sequence[Point], frame: Frame) -> float:
    """As large as its neighbours leave room for."""
    gap = min((far for other in others if (far := at.distance(other))), default=math.inf)
    return max(9, min(gap / 2 - 1, max(20, frame.scale * 0.2), 38))


def draw_counter(
    canvas: Canvas, who: Unit, at: Point, radius: float, colour: str, text: str, *, is_down: bool
) -> None:
    """Their initials. Its rim is red for as much of their Endurance as wounds have taken."""
    pen, is_able = canvas.pen, not is_down
    pen.circle(at, radius, colour if is_able else dimmed(colour, 0.3), BACKGROUND, 2)
    if is_able and isinstance(who, Character) and who.hits:
        share = max(0.1, min(1, who.impairment / max(1, who.sheet.endurance)))
        rim = Box.around(at, 2 * radius, 2 * radius)
        pen.arc(rim, -90, 360 * share - 90, HURT, max(4, round(radius / 4)))
    size = int(radius * (1 if len(text) < 3 else 0.72))
    pen.text(at, text, BACKGROUND if is_able else FAINT, canvas.font(max(8, size)), "mm")
    if not is_able:
        pen.line([at.step(45, radius), at.step(225, radius)], HURT, 4)
