"""Phrases that several games use: ranges, positions, initiative and whose figures a sheet holds."""

from collections.abc import Iterable, Sequence

from bot.render.text import escape, figure, joined, name
from rules.basics.geometry import Point, Position, Range
from rules.basics.refusal import count
from rules.state.encounter import Encounter
from rules.state.figures import own_fields
from rules.state.unit import Sheet, Status, Unit
from rules.state.whereabouts import Whereabouts

MOST_NAMED = 12


def range_text(range: Range) -> str:
    return f"range {figure(range.length)}{' assumed' if range.source == 'assumed' else ''}"


def point_text(point: Point) -> str:
    return f"{figure(point.x)}, {figure(point.y)}"


def position_text(place: Position) -> str:
    speed = f" · speed {figure(place.speed)}" if place.speed else ""
    return f"at {point_text(place.point)} · facing {place.facing}{speed}"


def whereabouts_text(where: Whereabouts) -> str:
    """`6 MU behind Raider 4`."""
    place = f"{where.measured} {where.side}" if where.range else "level with"
    return f"{place} {name(where.enemy)}"


def initiative_line(places: Sequence[tuple[Unit, object]]) -> str:
    """`Initiative: Alpha 1 (13), Raider 2 (9)`."""
    named = ", ".join(f"{name(unit)} ({total})" for unit, total in places[:MOST_NAMED])
    return f"Initiative: {named}{'…' if len(places) > MOST_NAMED else ''}"


# Whose figures a sheet holds. Any that it does not mark are the supplement's.


def origins(sheet: Sheet) -> str:
    own = own_fields(sheet)
    if own is None:
        return "Homebrew: all of these figures are this server's."
    marks = {
        "Changed from the standard type": own,
        "House figures": [field for field in sheet.house if field not in own],
        "Core game": [field for field in sheet.core if field not in own],
    }
    return " ".join(
        f"{origin}: {escape(', '.join(fields).replace('_', ' '))}."
        for origin, fields in marks.items()
        if fields
    )


def status_text(status: Status) -> str:
    """`Pinned, 2 turns`."""
    return joined(", ", [escape(status.name), status.turns and count(status.turns, "turn")])


def status_remarks(unit: Unit, _view: Encounter) -> Iterable[str]:
    return (f"*{status_text(status)}*" for status in unit.statuses)
