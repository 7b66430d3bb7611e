"""The autopilot's short report of a run of goes. The full working is behind Details.

Each game's `briefs.py` registers its events with `headline`, `step` or `remark`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from itertools import groupby
from typing import NamedTuple

from bot.render.post import Post, say, status, tell
from bot.render.shared.hulls import hull_status
from bot.render.shared.phrases import position_text
from bot.render.text import bold, dotted, escape, name, small
from rules.basics.refusal import count, listing
from rules.engine.damage import Damaged
from rules.engine.events import Event, Moved
from rules.engine.turn_order import AutopilotPaused, AutopilotReport
from rules.map.placing import Placed
from rules.map.standing_orders import StoodDown
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Group
from rules.state.hull import Hull
from rules.state.missiles import Salvo
from rules.state.unit import Unit
from rules.turns.autopilot import HandedOver
from rules.turns.next_turn import Resumed

MOST_NOTES = 4
MOST_NAMED = 4
MOST_STEPS = 30
MOST_PLACED = 2
"""If no more than this many moved, the report says where each now is."""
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
    movers = [*{move.unit.id: move.unit for move in events if isinstance(move, Moved)}.values()]
    damage, notes, steps = _damage_lines(events), _notes(events), _steps(events)
    no_shots = not (damage or steps) and (movers or not notes)
    title = dotted(
        f"**{escape(event.title)}**",
        movers and f"{len(movers)} moved",
        *dict.fromkeys(map(headline, events)),
        no_shots and "no shots",
    )
    places = [
        small(f"{name(unit)} is {position_text(unit.position)}")
        for unit in movers
        if unit.position and len(movers) <= MOST_PLACED
    ]
    parts = [*map(tell, events)]
    details = [line for part in parts for line in part.lines]
    # A step that asks people to choose keeps its buttons, as a grenade that has landed does.
    asking = [part for each, part in zip(events, parts, strict=True) if part.to_ping and step(each)]
    choices = [button for part in asking for button in part.buttons]
    return say(title, *places, *damage, *notes, *steps, details=details, buttons=choices)


def _steps(events: Sequence[Event]) -> list[str]:
    steps = [*_gathered(filter(None, map(step, events)))]
    if len(steps) > MOST_STEPS:
        return [*steps[:MOST_STEPS], small("The rest is in Details.")]
    return steps


def _damage_lines(events: Sequence[Event]) -> list[str]:
    """How each unit that was struck now stands, and who fired on it."""
    struck, lines = _struck(events), list[str]()
    groups = [unit for unit, _ in struck if isinstance(unit, Group)]
    if len(groups) > MOST_GROUPS:
        lines += _melee(groups)
        struck = [(unit, effects) for unit, effects in struck if not isinstance(unit, Group)]
    attackers = {attack.firer.id for event in events for attack in event.attacks if attack.result}
    for unit, effects in struck:
        is_spent = isinstance(unit, Salvo) and unit.id in attackers
        lines.append(f"{bold(unit)} {'has attacked' if is_spent else _state(unit)}")
        if firers := [f"{firer}: {', '.join(each)}" for firer, each in effects.items()]:
            lines.append(small(f"Fired on by {dotted(*firers)}"))
    return lines


def _struck(events: Sequence[Event]) -> list[tuple[Unit, dict[str, list[str]]]]:
    """Each unit that was fired on or hurt, with what each firer did to it."""
    struck: dict[int, tuple[Unit, dict[str, list[str]]]] = {}
    for event in events:
        for firer, target, _, result in (each for each in event.attacks if each.result):
            effects = struck.setdefault(target.id, (target, {}))[1]
            effects.setdefault(name(firer), []).append(escape(result))
        if isinstance(event, Damaged):
            struck.setdefault(event.unit.id, (event.unit, {}))
    return list(struck.values())


def _melee(groups: Sequence[Group]) -> Iterator[str]:
    for side in dict.fromkeys(group.side for group in groups):
        own = [group for group in groups if group.side == side]
        lost, left = sum(group.lost for group in own), sum(group.fighters for group in own)
        yield dotted(
            f"**{escape(side)}** had {count(len(own), 'group')} under fire",
            lost and f"lost {lost}",
            left and f"{count(left, 'fighter')} left in them",
        )


def _notes(events: Sequence[Event]) -> list[str]:
    remarks = [*filter(None, map(remark, events))]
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
