"""What happens to any unit: added, shown, edited, claimed, hidden, removed."""

from collections.abc import Sequence

from bot.render.campaign.people import ability_lines
from bot.render.encounter.board import unit_status
from bot.render.pictures.canvas import INK, side_colours
from bot.render.pictures.control_sheet import control_sheet
from bot.render.post import Button, Post, say, sheet_lines, status, tell, unit_lines
from bot.render.shared.hulls import left_by_row
from bot.render.shared.phrases import origins, position_text, status_text
from bot.render.text import batch_names, bold, dotted, escape, name, small
from rules.basics.refusal import count, listing
from rules.engine.batches import HeldFire, PassedOver
from rules.engine.damage import FriendlyFire, Repaired
from rules.engine.events import Removed, Revealed
from rules.engine.orders import Order
from rules.engine.spawning import Added, Renamed, Renumbered, Started
from rules.games.carrying_over import LeftBehind, Refreshed
from rules.games.shared.hiding import Hidden
from rules.games.shared.seating import Claimed, SideOpened
from rules.games.shared.statuses import StatusEnded, StatusSet
from rules.games.shared.units import Edited, Noted, Shown, TypeShown
from rules.state.catalogue import UnitsWanted
from rules.state.encounter import Encounter
from rules.state.hull import Hull
from rules.state.unit import Sheet


@tell.register
def _(event: Started) -> Post:
    return say(dotted(f"{bold(event.name)} begins", event.map.title), escape(event.briefing))


@tell.register
def _(event: Added) -> Post:
    first, who = event.added[0], batch_names(event.added)
    type = first.sheet.name not in first.name and escape(first.sheet.name)
    return say(dotted(f"{escape(first.side)}: added **{who}**", type, first.hidden and "hidden"))


@tell.register
def _(event: Shown) -> Post:
    unit, place, map = event.unit, event.unit.position, event.view.map
    player = event.player and escape(event.player)
    return say(
        dotted(bold(unit), escape(unit.sheet.name), escape(unit.side), player),
        unit_status(unit, event.view),
        left_by_row(unit.sheet, unit.damage) if isinstance(unit, Hull) else None,
        position_text(map.as_typed(place)) if place and not map.name_of(place.point) else None,
        f"Crew: {escape(', '.join(event.crew))}" if event.crew else None,
        f"Fortune {unit.fortune}" if unit.fortune else None,
        f"Reveals itself on turn {unit.appears}" if unit.hidden and unit.appears else None,
        unit.note and f"GM's note: {escape(unit.note)}",
        *(ability_lines(unit.abilities) if unit.abilities else ()),
        *unit_lines(unit, event.view),
        *_sheet(unit.sheet),
        files=[control_sheet(unit, side_colours(event.view).get(unit.side, INK))],
    )


@tell.register
def _(event: TypeShown) -> Post:
    also = escape(", ".join(event.sheet.aliases))
    title = dotted(bold(event.sheet.name), also and f"also {also}")
    return say(title, *_sheet(event.sheet))


def _sheet(sheet: Sheet) -> list[str]:
    marks = origins(sheet)
    return [*sheet_lines(sheet), escape(sheet.note), marks and small(marks)]


@tell.register
def _(event: Edited | Noted) -> Post:
    changes = (
        f"{escape(label)} {_value(old)} → **{_value(new)}**"
        for label, (old, new) in event.changes.items()
    )
    title = "For the GM alone, on" if isinstance(event, Noted) else "GM edit of"
    return say(dotted(f"{title} {bold(event.unit)}", *changes))


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    return "none" if value in (None, "") else escape(str(value))


@tell.register
def _(event: Repaired) -> Post:
    return say(f"{bold(event.unit)} repaired {status(event.unit, Encounter())}")


@tell.register
def _(event: Removed) -> Post:
    return say(f"{bold(event.unit)} is removed.")


@tell.register
def _(event: Hidden) -> Post:
    return say(f"{bold(event.unit)} is hidden from the players.")


@tell.register
def _(event: Revealed) -> Post:
    first, *others = event.shown
    who = f"**{listing(map(name, event.shown), 'and')}** {'appear' if others else 'appears'}"
    return say(dotted(who, escape(first.sheet.name), escape(first.side)))


@tell.register
def _(event: Claimed) -> Post:
    if event.player is None:
        return say(f"{bold(event.unit)} has no player now.")
    return say(f"{bold(event.unit)} is played by {escape(event.player)}.")


@tell.register
def _(event: SideOpened) -> Post:
    line = f"{bold(event.side)} is {'open' if event.open else 'closed'} to players."
    if not event.has_rivals:
        return say(line)
    advice = small("At a strict table, players keep to their turns and the map, and type no dice.")
    return say(line, advice, buttons=[Button("Make it strict (GM)", Order(verb="strict table"))])


@tell.register
def _(event: StatusSet) -> Post:
    return say(dotted(bold(event.unit), status_text(event.status)))


@tell.register
def _(event: StatusEnded) -> Post:
    return say(f"{bold(event.unit)} is no longer {escape(event.status.name)}.")


@tell.register
def _(event: HeldFire) -> Post:
    why = escape(event.why)
    return say(small(why if event.firer.name in event.why else f"{name(event.firer)} holds: {why}"))


@tell.register
def _(event: PassedOver) -> Post:
    return say(small(f"{name(event.unit)} is passed over: {event.why}."))


@tell.register
def _(event: Renamed) -> Post:
    return say(f"{escape(event.was)} is now {bold(event.unit)}, so that its name tells no secret.")


@tell.register
def _(event: FriendlyFire) -> Post:
    firer, target = event.firer, event.target
    whose = "is on the same side as" if firer.side == target.side else "is an ally of"
    return say(f"⚠️ **Friendly fire:** {name(target)} {whose} {name(firer)}.")


@tell.register
def _(event: Renumbered) -> Post:
    return say(f"The hidden {escape(event.was)} is now {bold(event.unit)}, to leave no gap.")


@tell.register
def _(event: LeftBehind) -> Post:
    return say(small(f"Left behind: {name(event.unit)}, {event.why}"))


@tell.register
def _(event: Refreshed) -> Post:
    return say(small(f"{name(event.unit)}: {', '.join(event.changes)}"))


def preview(rows: Sequence[tuple[UnitsWanted, Added]], ignored: Sequence[str]) -> Post:
    units = [unit for _, row in rows for unit in row.added]
    sides, hidden = {unit.side for unit in units}, sum(unit.hidden for unit in units)
    size = f"{count(len(units), 'unit')} on {count(len(sides), 'side')}"
    return say(
        dotted("**Nothing is added yet**", size, f"{hidden or 'none'} hidden"),
        f"I did not read {escape(listing(ignored, 'or', 30))}." if ignored else None,
        small("**Add** shows the table all that is not marked hidden. **Add hidden** shows none."),
        *(_row(*row) for row in rows),
    )


def _row(wanted: UnitsWanted, row: Added) -> str:
    first = row.added[0]
    return dotted(
        f"{escape(first.side)}: {batch_names(row.added)}",
        escape(first.sheet.name),
        *(f"{figure} {value}" for figure, value in wanted.figures.items()),
        first.hidden and "**hidden**",
    )
