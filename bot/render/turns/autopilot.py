"""The autopilot's short report of a run of goes. The full working is behind Details.

Each game's `labels.py` registers its events with `headline`, `step` or `remark`.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import singledispatch
from itertools import groupby
from typing import NamedTuple

from bot.render.post import Post, say, status, tell
from bot.render.shared.hulls import hull_status
from bot.render.shared.phrases import whereabouts_text
from bot.render.text import bold, dotted, escape, first_few, name, roll_call, small
from rules.basics.names import stem
from rules.basics.refusal import count, listing
from rules.engine.damage import Damaged
from rules.engine.events import Event, Moved
from rules.engine.turn_order import AutopilotPaused, AutopilotReport
from rules.games.fleet.energy_mines import MineBlasted
from rules.map.placing import Placed
from rules.map.standing_orders import Instructed, StoodDown
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Group
from rules.state.hull import Hull
from rules.state.missiles import Salvo
from rules.state.unit import Unit
from rules.turns.autopilot import HandedOver, SteppedAway
from rules.turns.next_turn import Resumed

MOST_NOTES = 4
MOST_NAMED = 4
MOST_STEPS = 30
MOST_PLACED = MOST_MOVERS = 5
MOST_GROUPS = 3
"""If more fighter groups than this were fired on, each side's are told in one line."""


class Deed(NamedTuple):
    """A step or a remark that may be true of several units, and that is then told once."""

    units: Sequence[Unit]
    one: str
    several: str
    lead: str = ""
    """What comes before their names."""


@singledispatch
def headline(_event: Event, /) -> str | None:
    """A word or two beside the title, for what happens though nobody has just ordered it."""
    return None


@singledispatch
def step(_event: Event, /) -> str | Deed | None:
    """A short line, for a game whose goes make sense only in their order."""
    return None


@singledispatch
def remark(_event: Event, /) -> str | Deed | None:
    """A few words, if it changes the choices that others have. Each game registers its own."""
    return None


@tell.register
def _(event: AutopilotReport) -> Post:
    events = event.events
    damage, notes, steps = _damage_lines(events, event.ours), _notes(events), _steps(events)
    places = [*_places(event)]
    title = dotted(
        bold(event.title),
        *dict.fromkeys(map(headline, events)),
        not (damage or steps) and (places or not notes) and "no shots",
    )
    parts = [(each, tell(each)) for each in events]
    details = [
        line for e, part in parts for line in (part.details if isinstance(e, Moved) else part.lines)
    ]
    # A step that asks people to choose keeps its buttons, as a grenade that has landed does.
    asking = [part for each, part in parts if part.to_ping and step(each)]
    choices = [button for part in asking for button in part.buttons]
    return say(title, *damage, *places, *notes, *steps, details=details, buttons=choices)


def _places(report: AutopilotReport) -> Iterator[str]:
    """Each player's unit by name, and then each other side by whichever is nearest its enemy."""
    moved = {
        event.unit.id: event.unit
        for event in report.events
        if isinstance(event, Moved) and not event.unit.on_foot
    }
    told = {unit.id for unit, _ in report.movers}
    for place, movers in groupby(report.movers[:MOST_PLACED], lambda m: whereabouts_text(m[1])):
        unit, *beside = units = [unit for unit, _ in movers]
        others = [u for u in moved.values() if u.side == unit.side and not (u.id in told or u.out)]
        if others and unit.side not in report.ours:
            yield f"{_some([*units, *others])} move. The nearest, {name(unit)}, is {place}"
        else:
            yield f"{_some(units)} {'are' if beside else 'is'} now {place}"
    if moved and not (report.movers or report.ours):
        yield f"Moved: {_some([*moved.values()])}"


def _some(units: Sequence[Unit]) -> str:
    names = sorted((unit.name for unit in units), key=lambda name: (stem(name), len(name), name))
    more = len(names[MOST_MOVERS:])
    return escape(roll_call(names[:MOST_MOVERS])) + (f" and {more} more" if more else "")


def _steps(events: Sequence[Event]) -> list[str]:
    steps = [*_gathered(filter(None, map(step, events)))]
    if len(steps) > MOST_STEPS:
        return [*steps[:MOST_STEPS], small("The rest is in Details.")]
    return steps


def _damage_lines(events: Sequence[Event], ours: Set[str]) -> list[str]:
    """How each unit that was struck now stands, and who fired on it. The players' come first."""
    struck = sorted(_struck(events), key=lambda pair: pair[0].side not in ours)
    groups, lines = [unit for unit, _ in struck if isinstance(unit, Group)], list[str]()
    if is_a_melee := len(groups) > MOST_GROUPS:
        struck = [(unit, effects) for unit, effects in struck if not isinstance(unit, Group)]
    attackers = {attack.firer.id for event in events for attack in event.attacks if attack.result}
    for unit, effects in struck:
        is_spent = isinstance(unit, Salvo) and unit.id in attackers
        lines.append(f"{bold(unit)} {'has attacked' if is_spent else _state(unit)}")
        if firers := [f"{firer}: {', '.join(each)}" for firer, each in effects.items()]:
            lines.append(small(f"Fired on by {dotted(*firers)}"))
    return [*lines, *_melee(groups)] if is_a_melee else lines


def _struck(events: Sequence[Event]) -> list[tuple[Unit, dict[str, list[str]]]]:
    """Each unit that was fired on or hurt, with what each firer did to it."""
    struck: dict[int, tuple[Unit, dict[str, list[str]]]] = {}
    for event in events:
        for firer, target, _, result in (each for each in event.attacks if each.result):
            effects = struck.setdefault(target.id, (target, {}))[1]
            effects.setdefault(name(firer), []).append(escape(result))
        if isinstance(event, MineBlasted) and event.victim and event.victim is event.firer:
            effects = struck.setdefault(event.victim.id, (event.victim, {}))[1]
            effects.setdefault("its own mine", []).append(event.result)
        if isinstance(event, Damaged):
            struck.setdefault(event.unit.id, (event.unit, {}))
    return list(struck.values())


def _melee(groups: Sequence[Group]) -> Iterator[str]:
    for side in dict.fromkeys(group.side for group in groups):
        own = [group for group in groups if group.side == side]
        states = [f"{name(g)} {g.out or f'has {g.fighters} left'}" for g in own]
        yield f"{bold(side)} fighters: {first_few(states, MOST_NAMED)}"


def _notes(events: Sequence[Event]) -> list[str]:
    remarks = [*filter(None, map(remark, events))]
    remarks = [each for place, each in enumerate(remarks) if each not in remarks[:place]]
    places = {words: place for place, words in enumerate(map(_words, remarks))}
    notes = [*_gathered(sorted(remarks, key=lambda each: places[_words(each)]), MOST_NAMED)]
    more = notes[MOST_NOTES:] and "more in Details"
    return [small(dotted(*notes[:MOST_NOTES], more))] if notes else []


def _words(told: str | Deed) -> object:
    return told if isinstance(told, str) else told[1:]


def _gathered(told: Iterable[str | Deed], most_named: int = 12) -> Iterator[str]:
    """Like deeds that follow one another become one."""
    for _, run in groupby(told, _words):
        alike = list(run)
        if isinstance(first := alike[0], str):
            yield from map(str, alike)
            continue
        units = [unit for each in alike if isinstance(each, Deed) for unit in each.units]
        who = listing(map(name, units), "and", most_named)
        yield f"{first.lead} {who} {first.several if units[1:] else first.one}".strip()


@remark.register
def _(event: Placed) -> str:
    return f"{name(event.unit)} is put on the map"


@remark.register
def _(event: Instructed) -> str | None:
    is_leaving = event.order and event.order.duty == "break off"
    return (
        f"{name(event.unit)} {'flees' if event.unit.on_foot else 'breaks off'}"
        if is_leaving
        else None
    )


@remark.register
def _(event: StoodDown) -> str | None:
    return f"{name(event.unit)} {event.why}"


def _state(unit: Unit) -> str:
    if isinstance(unit, Hull):
        return hull_status(unit, Encounter())
    if isinstance(unit, Salvo):
        return f"is {unit.out}" if unit.out else f"has {count(unit.missiles, 'missile')} left"
    return status(unit, Encounter())


@tell.register
def _(event: HandedOver) -> Post:
    side, target = escape(event.side), event.target
    if not event.on:
        return say(f"The autopilot is **off** for {side}.")
    first = target and f"going for {name(target)} first"
    until = event.for_this_turn and "until this turn ends"
    return say(dotted(f"The autopilot plays the unclaimed units of **{side}**", first, until))


@tell.register
def _(_event: Resumed) -> Post:
    return say("The autopilot carries on.")


@tell.register
def _(_event: AutopilotPaused) -> Post:
    return say(small("In a fight this large, the autopilot plays only part of a turn at a time."))


@tell.register
def _(event: SteppedAway) -> Post:
    player = escape(event.player)
    return say(
        f"The autopilot plays for **{player}** until they next act."
        if event.on
        else f"**{player}** is back."
    )
