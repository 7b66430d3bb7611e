"""The call: whose go it is, and the buttons to take it."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from bot.render.post import Button, Post, say, tell
from bot.render.text import bold, dotted, escape, joined, mention, name, small, turn_text
from bot.render.turns.intentions import verdict_text
from bot.render.turns.labels import (
    button,
    fitted_label,
    label,
    particulars,
    prospect_text,
    short_label,
)
from rules.basics.refusal import listing
from rules.engine.moves import Offer
from rules.engine.phases import MOST_SUGGESTED, Passed
from rules.engine.turn_order import Due
from rules.games.fighters.phases import HOLD_FIRE
from rules.state.seats import Seats
from rules.turns.calls import Call, CallLine
from rules.turns.goes import Pass

MOST_PEOPLE = 8
MOST_UNITS = 3
NOTIFIED = 60
"""The characters that a notification shows."""
_USUAL_NAME = "@Susan"
_KEEPING = {"close": "Keep closing", "behind": "Keep chasing", "run": "Keep running"}


def by_name(seats: Seats) -> Callable[[int], str]:
    """Names people with no mention, for a board or a panel."""
    return lambda user: escape(seats.name(user))


def waiting_on(call: Call, person: Callable[[int], str]) -> str:
    """`Turn 2 · impulse 3 of 5 · waiting on Susan (Alpha 1) to fire`."""
    who = listing(
        (person(each) + _units_of(call, each) for each in call.people), "and", MOST_PEOPLE
    )
    return dotted(_when(call), f"waiting on {who} to {listing(_tasks(call))}")


def ping_line(call: Call | None, pings: Sequence[int]) -> str:
    """`Waiting on @Susan to fire · Alpha 1`. Those who are pinged come first.

    Their units are named if a notification has room.

    Someone whom no call awaits is pinged for a question in the news.
    """
    called, tasks = (call.people, _tasks(call)) if call else ([], [])
    tasks += ["answer"] if {*pings} - {*called} else []
    people = dict.fromkeys([*pings, *called])
    who = listing(map(mention, people), "and", max(MOST_PEOPLE, len(pings)))
    line = f"Waiting on {who} to {listing(tasks)}"
    lines = call.lines if call else ()
    named = dotted(line, _names([e for person in people for e in lines if e.owner == person]))
    return named if len(re.sub("<@[0-9]+>", _USUAL_NAME, named)) < NOTIFIED else line


def _when(call: Call) -> str:
    due = call.due
    is_begun = due.turn or call.lines
    return dotted(turn_text(due.turn).capitalize() if is_begun else "Not begun", due.phase)


def _tasks(call: Call) -> list[str]:
    return [*dict.fromkeys(each.go.task.key for each in call.lines)] or [_gms_task(call.due)]


def _gms_task(due: Due) -> str:
    if due.unasked:
        return "let the autopilot go on"
    if due.verdict:
        return "end the fight"
    return "start the next turn" if due.turn else "begin"


def _units_of(call: Call, person: int) -> str:
    names = _names([each for each in call.lines if each.owner == person])
    return names and f" ({names})"


def _names(lines: Sequence[CallLine]) -> str:
    units = (name(each.go.unit) for each in lines if each.go.task.names_its_unit)
    return listing(dict.fromkeys(units), "and", MOST_UNITS)


def call_lines(
    call: Call, person: Callable[[int], str], *, pinged: bool = False, shared: bool = False
) -> list[str]:
    """A message that pings has said in its first line who is awaited.

    A call that is `shared` has Do mine for its button, even once only one go is left.
    """
    lines = [verdict_text(call.due.verdict)] if call.due.verdict else []
    if shared or len(call.lines) > 1:
        lines += _suggestions(call.lines)
    elif call.lines:
        lines += offer_lines(call.lines[0])
    return [*lines, small(_when(call)) if pinged else waiting_on(call, person)]


def _suggestions(lines: Sequence[CallLine]) -> list[str]:
    """What Do mine would do. Units that would do the same share a line."""
    alike: dict[str, list[str]] = {}
    for line in (each for each in lines if each.offers):
        unit = line.go.unit
        deed = escape(label(line.offers[0]).removeprefix(f"{unit.name}: "))
        alike.setdefault(deed, []).append(name(unit))
    return [f"▸ {listing(who, 'and')}: {deed}" for deed, who in alike.items()]


def _numbered(line: CallLine) -> list[tuple[Offer[Any], int]]:
    """Each offer, with its number if it is a destination and otherwise 0."""
    numbers = count(1)
    return [(offer, next(numbers) if offer.prospect else 0) for offer in line.offers]


def offer_lines(line: CallLine) -> list[str]:
    """The figures of one unit's best offers, for which their buttons have no room."""
    lines = []
    for offer, number in _numbered(line)[:MOST_SUGGESTED]:
        if offer.prospect:
            lines.append(f"**{number}** {escape(prospect_text(offer.prospect))}")
        elif (whole := dotted(label(offer), *particulars(offer.move, offer.plan))) != short_label(
            offer
        ):
            lines.append(f"▸ {escape(whole)}")
    return lines


def choices(line: CallLine) -> list[Button]:
    """One unit's best offers. The first is the autopilot's choice, and is blue."""
    best = _numbered(line)[:MOST_SUGGESTED]
    texts = [joined(" ", [n, _keeping_on(line, offer) or short_label(offer)]) for offer, n in best]
    return [
        button(
            offer,
            fitted_label(text if texts.count(text) == 1 else label(offer)),
            line.key,
            blue=not place,
        )
        for place, ((offer, _), text) in enumerate(zip(best, texts, strict=True))
    ]


def further_destinations(line: CallLine) -> list[Button]:
    """For a panel's menu."""
    return [
        button(offer, f"{number} {prospect_text(offer.prospect)}", line.key)
        for offer, number in _numbered(line)[MOST_SUGGESTED:]
        if offer.prospect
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
