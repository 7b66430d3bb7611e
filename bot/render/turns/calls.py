"""The call: whose go it is, and the buttons to take it."""

from collections.abc import Callable
from typing import Any

from bot.render.post import Button, Post, say, tell
from bot.render.text import bold, dotted, escape, name, small, turn_text
from bot.render.turns.intentions import verdict_text
from bot.render.turns.labels import button, label
from rules.basics.refusal import listing
from rules.engine.moves import Offer
from rules.engine.phases import Passed
from rules.engine.turn_order import Due
from rules.games.fighters.phases import HOLD_FIRE
from rules.state.seats import Seats
from rules.turns.calls import Call, CallLine
from rules.turns.goes import Pass

MOST_PEOPLE = 8
MOST_UNITS = 3
_KEEPING = {"close": "Keep closing", "behind": "Keep chasing", "run": "Keep running"}


def by_name(seats: Seats) -> Callable[[int], str]:
    """Names people with no mention, for a board or a panel."""
    return lambda user: escape(seats.name(user))


def waiting_on(call: Call, person: Callable[[int], str]) -> str:
    """`Turn 2 · impulse 3 of 5 · waiting on Susan (Alpha 1) to fire`."""
    due, people = call.due, call.people
    if not call.lines:
        turn = f"Turn {due.turn}" if due.turn else "Not begun"
        return dotted(turn, due.phase, f"waiting on {person(call.gm)} to {_gms_task(due)}")
    named = [person(each) + _units_of(call, each) for each in people]
    tasks = listing(dict.fromkeys(each.go.task.key for each in call.lines))
    who = listing(named, "and", MOST_PEOPLE)
    return dotted(turn_text(due.turn).capitalize(), due.phase, f"waiting on {who} to {tasks}")


def _gms_task(due: Due) -> str:
    if due.unasked:
        return "restart the autopilot"
    if due.verdict:
        return "end the fight"
    return "start the next turn" if due.turn else "begin"


def _units_of(call: Call, person: int) -> str:
    goes = (each.go for each in call.lines if each.owner == person)
    own = dict.fromkeys(name(go.unit) for go in goes if go.task.names_its_unit)
    return f" ({listing(own, 'and', MOST_UNITS)})" if own else ""


def call_lines(call: Call, person: Callable[[int], str]) -> list[str]:
    lines = [verdict_text(call.due.verdict)] if call.due.verdict else []
    if len(call.lines) > 1:
        lines += [_suggested(each) for each in call.lines if each.offers]
    return [*lines, waiting_on(call, person)]


def _suggested(line: CallLine) -> str:
    unit = line.go.unit
    return small(f"{name(unit)}: {escape(label(line.offers[0]).removeprefix(f'{unit.name}: '))}")


def choices(line: CallLine) -> list[Button]:
    """One unit's best offers. The first is the autopilot's choice, and is blue."""
    return [
        button(offer, _keeping_on(line, offer) or label(offer), line.key, blue=place == 0)
        for place, offer in enumerate(line.offers)
    ]


def _keeping_on(line: CallLine, offer: Offer[Any]) -> str | None:
    """Holding fire under a standing order is carrying on with it."""
    return (
        _KEEPING.get(line.duty or "")
        if isinstance(offer.move, Pass) and line.go.task.passing is HOLD_FIRE
        else None
    )


@tell.register
def _(event: Passed) -> Post:
    return say(f"{bold(event.unit)} {event.news}.")
