"""The map in words, for its alt text."""

from collections.abc import Iterator, Sequence

from bot.render.pictures.layout import Frame
from bot.render.pictures.marks import shots_in
from bot.render.pictures.own_view import OwnView, band_figure
from bot.render.shared.phrases import point_text
from bot.render.text import figure, joined, length, span, turn_text
from rules.basics.geometry import CLOCK_POINT, Point, nearest_whole, turned
from rules.basics.refusal import count, listing
from rules.engine.prospects import Prospect
from rules.games.on_the_map import Zone, jump_marks
from rules.state.encounter import Encounter
from rules.state.hull import Hull
from rules.state.terrain import Terrain
from rules.state.traces import TracedShot
from rules.state.unit import Unit

LONGEST = 1024
"""Discord's limit."""
MOST_ENEMIES = 4
MOST_HITS = 4
_MORE = "There is more than fits here."
_ARCS = {0: "ahead", 90: "to starboard", 180: "aft", 270: "to port"}


def describe(
    view: Encounter,
    frame: Frame,
    shown: Sequence[Unit],
    seat: OwnView | None,
    ghosts: Sequence[tuple[int, Prospect]],
) -> str:
    """What matters most comes first, and it stops at the last whole sentence that fits."""
    turn = turn_text(view.turn)
    sentences = [f"Map of {view.name}, {turn}{f', around {seat.unit.name}' if seat else ''}."]
    sentences += _from_the_seat(seat) if seat else _strengths(shown)
    for number, each in ghosts:
        which = f"Destination {number}" if number else f"{each.unit.name}'s destination"
        sentences.append(f"{which} is at {_spot(view, each.path[-1])}.")
    sentences += _fire(view, shots_in(frame, view.traces))
    told = {seat.unit.id, *(unit.id for _, unit in seat.enemies[:MOST_ENEMIES])} if seat else set()
    for jump in (each for each in jump_marks(view) if frame.shows(each.point)):
        state = "open" if jump.is_open else "forming"
        sentences.append(f"A jump point is {state} at {_spot(view, jump.point)}.")
    others = sorted((unit for unit in shown if unit.id not in told), key=lambda u: bool(u.out))
    terrain = [_terrain(each) for each in view.layout.terrain if frame.shows(each.centre)]
    return fitted([*sentences, *(_whereabouts(view, unit) for unit in others), *terrain])


def _terrain(terrain: Terrain) -> str:
    what = terrain.name or terrain.kind.capitalize()
    return f"{what} at {point_text(terrain.centre)}, radius {figure(terrain.radius)}."


def describe_replay(turns: Sequence[Encounter]) -> str:
    """What each turn's fire did, and then the final position."""
    final, numbers = turns[-1], [view.turn for view in turns]
    sentences = [f"Replay of {final.name}, turn{'s' * (len(turns) > 1)} {span(numbers)}."]
    for view in turns:
        fire = _fire(view, view.traces.now.shots) or ["No shots."]
        sentences.append(" ".join([f"Turn {view.turn}.", *fire]))
    placed = [unit for unit in final.units if unit.position and (unit.lost or not unit.out)]
    return fitted(
        [
            *sentences,
            "At the end:",
            *_strengths(placed),
            *(_whereabouts(final, unit) for unit in placed),
        ]
    )


def fitted(sentences: Sequence[str]) -> str:
    """As many whole sentences as an alt text has room for."""
    text = " ".join(sentences)
    if length(text) <= LONGEST:
        return text
    text = ""
    for sentence in sentences:
        if length(f"{text}{sentence} {_MORE}") > LONGEST:
            break
        text += f"{sentence} "
    return text + _MORE


def _strengths(shown: Sequence[Unit]) -> Iterator[str]:
    for side in dict.fromkeys(unit.side for unit in shown):
        own = [unit for unit in shown if unit.side == side]
        wrecks = sum(bool(unit.out) for unit in own)
        fallen = f"{wrecks} down" if own[0].on_foot else count(wrecks, "wreck")
        lost = f" and {fallen}" if wrecks else ""
        yield f"{side}: {count(len(own) - wrecks, 'unit')}{lost}."


def _spot(view: Encounter, point: Point) -> str:
    return view.map.name_of(point) or point_text(view.map.coordinates(point))


def _whereabouts(view: Encounter, unit: Unit) -> str:
    place = unit.position
    assert place is not None, "only what is on the map is shown"
    if unit.on_foot:
        state = unit.unable or ("hidden" if unit.hidden else "")
        return joined(" ", [f"{unit.name} is", state, f"at {_spot(view, place.point)}."])
    if unit.out:
        return f"{unit.name} is a wreck at {_spot(view, place.point)}."
    hurt = ", damaged" if isinstance(unit, Hull) and unit.damage else ""
    hidden = "hidden " if unit.hidden else ""
    return f"{unit.name} is {hidden}at {_spot(view, place.point)}, facing {place.facing}{hurt}."


def _from_the_seat(seat: OwnView) -> Iterator[str]:
    if not seat.unit.out or seat.unit.lost:
        yield _whereabouts(seat.view, seat.unit)
    if seat.drift:
        yield f"It will drift to {point_text(seat.drift)}."
    for gap, enemy in seat.enemies[:MOST_ENEMIES]:
        bearing = seat.place.bearing(enemy.position.point) if enemy.position else 0
        clock = turned(12, nearest_whole(bearing / CLOCK_POINT))
        covered = any(zone.covers(gap, bearing) for zone in seat.zones)
        aim = ", within its reach" if covered else ""
        yield f"{enemy.name} is {seat.view.map.measure(round(gap, 1))} off at {clock} o'clock{aim}."
    yield from (_zone(zone, seat.view.map.measure(2).split()[-1]) for zone in seat.zones)


def _zone(zone: Zone, unit: str) -> str:
    where = "all round" if zone.width == 360 else f"{zone.width}° {_ARCS[zone.bearing]}"
    bands = [
        f"{band_figure(zone, band)} to {int(band.reach)}"
        for band in zone.bands
        if band.figure is not None
    ]
    reach = f": {', '.join(bands)}" if bands else f", to {int(zone.reach)}"
    return f"It fires {where}{reach} {unit}."


def _fire(view: Encounter, shots: Sequence[TracedShot]) -> list[str]:
    names = {unit.id: unit.name for unit in view.units}
    hits = dict.fromkeys(f"{names[s.firer]} on {names[s.target]}" for s in shots[::-1] if s.hit)
    misses = sum(not shot.hit for shot in shots)
    sentences = [f"Hits: {listing(hits, 'and', MOST_HITS)}."] if hits else []
    return sentences + ([f"{count(misses, 'shot')} missed."] if misses else [])
