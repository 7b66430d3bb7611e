"""The board, drawn from a view of the encounter."""

from collections.abc import Mapping

from bot.render.games.firefight.deck import place_remarks
from bot.render.games.firefight.grenades import gas_remarks, gas_timers, grenade_timers
from bot.render.games.fleet.jump import point_timers
from bot.render.games.freespace.flights import range_lines
from bot.render.games.freespace.missiles import on_their_way
from bot.render.games.freespace.ships import node_lines
from bot.render.games.missiles import salvo_remarks
from bot.render.post import MOST_BUTTONS, Link, Post, status, tell
from bot.render.shared.phrases import status_remarks
from bot.render.shared.ships import ship_remarks
from bot.render.text import MessageLimit, bold, dotted, escape, name, small, turn_text
from bot.render.turns.calls import by_name, call_lines
from bot.render.turns.intentions import objective_lines, standing_remarks
from rules.basics.refusal import count
from rules.games.fleet.design import fleet_total
from rules.state.encounter import Encounter
from rules.state.seats import Seats
from rules.state.unit import Unit
from rules.turns.calls import Call
from rules.turns.next_turn import Situation

PAGE = MessageLimit(3600, 160)
"""For the units on a page, which leaves some of a message for its head."""
FOOT = MessageLimit(1200, 60)
BRIEF = MessageLimit(1000, 60)
MOST_SIDES = 12

_TIMERS = point_timers, range_lines, on_their_way, node_lines, gas_timers, grenade_timers
"""Each game's lines at the foot of the board."""
_REMARKS = place_remarks, status_remarks, standing_remarks, ship_remarks, salvo_remarks, gas_remarks
"""What games add to the status of units that they share with others."""


def board(
    view: Encounter, seats: Seats, call: Call, encounter: int, page: int = 0, *, gm: bool = False
) -> Post:
    """All of a small fight. A large one shrinks to a summary, with pages numbered from 1."""
    gms = escape(", ".join(map(seats.name, seats.gms)))
    turn = turn_text(view.turn).capitalize()
    facts = dotted(turn, view.map.title, f"run by {gms}", seats.rehearsal and "rehearsal")
    head = [bold(view.name), facts]
    roster, foot = _roster(view, seats.players), _foot(view) + _awaited(call, seats)
    pages = PAGE.pages(roster)
    # The board is posted below the opening message, and on a phone pushes its Join out of sight.
    links = [Link("Join", f"board:{encounter}:join:0")] if call.seats_free else []
    links += [
        Link("Play", f"board:{encounter}:play:0"),
        Link("Next turn" if view.turn else "Begin", f"board:{encounter}:next:{view.turn}"),
    ]
    if page > len(pages):
        head.append(small(f"There is no page {page}: the board has {count(len(pages), 'page')}."))
    if PAGE.holds("\n".join(roster + foot)):
        body = (roster or ["No units yet. The GM adds them with `/unit add`."]) + foot
    else:
        page = min(page, len(pages))
        where = small(f"Page {page} of {len(pages)}")
        body = [*pages[page - 1], where] if page else _summary(view) + foot
        verb = "gm" if gm else "page"
        numbers = range(1, min(len(pages), MOST_BUTTONS - len(links)) + 1)
        links += [Link(f"Page {n}", f"board:{encounter}:{verb}:{n}") for n in numbers]
    return Post(head + body, buttons=[*links], framed=True)


def closed_board(view: Encounter) -> Post:
    return Post([bold(view.name), "This encounter has ended.", *_summary(view)], framed=True)


@tell.register
def _(event: Situation) -> Post:
    view = event.encounter.view(gm=False)
    if not event.roster:
        return Post(recap=_fitted(_timers(view, but=gas_timers)))
    roster = _roster(view, {}, brief=True)
    short = BRIEF.holds("\n".join(roster))
    return Post(recap=(roster if short else _summary(view)) + _foot(view))


def unit_status(unit: Unit, view: Encounter) -> str:
    facts = [fact for source in _REMARKS for fact in source(unit, view)]
    return dotted(status(unit, view), *facts, unit.hidden and "**hidden**")


def _awaited(call: Call, seats: Seats) -> list[str]:
    shown = call.due.turn or call.lines
    return call_lines(call, by_name(seats)) if shown else []


def _roster(view: Encounter, players: Mapping[int, str], *, brief: bool = False) -> list[str]:
    lines = []
    for side in view.sides:
        is_open = side in view.open_sides and not brief
        units = [unit for unit in view.units if unit.side == side]
        points = (total := fleet_total(units)) and f"{total:,} points"
        lines.append(dotted(bold(side), points, is_open and "open to players"))
        for unit in units:
            if not (brief and unit.out):
                player = unit.id in players and escape(players[unit.id])
                lines.append(dotted(f"{name(unit)} {unit_status(unit, view)}".strip(), player))
        if brief and (out := [unit for unit in units if unit.out]):
            lines.append(f"Out: {', '.join(map(name, out))}")
    return lines


def _summary(view: Encounter) -> list[str]:
    lines = []
    for side in view.sides[:MOST_SIDES]:
        units = [unit for unit in view.units if unit.side == side and not unit.ammunition]
        fighting = sum(unit.can_fight for unit in units)
        lines.append(f"{bold(side)}: {fighting} of {count(len(units), 'unit')} in the fight")
    if len(view.sides) > MOST_SIDES:
        lines.append(f"and {count(len(view.sides) - MOST_SIDES, 'more side')}")
    return lines


def _foot(view: Encounter) -> list[str]:
    return _fitted([*objective_lines(view), *_timers(view)])


def _timers(view: Encounter, but: object = None) -> list[str]:
    """A new turn leaves out gas, whose time it has told already."""
    return [line for source in _TIMERS if source is not but for line in source(view)]


def _fitted(lines: list[str]) -> list[str]:
    first, *rest = FOOT.pages(lines)
    return [*first, f"and {count(sum(map(len, rest)), 'more timer')}"] if rest else first
