"""Locks, launches, interception and impacts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.render.games.freespace.shots import at_most, hits, working
from bot.render.post import Button, Post, say, tell
from bot.render.shared.phrases import range_text
from bot.render.text import bold, dice, dotted, escape, name, pairing, signed, small
from rules.basics.refusal import count
from rules.engine.decisions import Asked
from rules.games.freespace.bearings import in_arc, stance_of
from rules.games.freespace.defences import (
    CountermeasuresSaved,
    CountermeasuresUsed,
    Hindered,
    Intercept,
    Intercepting,
)
from rules.games.freespace.impacts import Impact, MissilesLanded, Wasted, inbound, salvos
from rules.games.freespace.launches import MissilesLaunched
from rules.games.freespace.locks import ArcStated, LockDeclared, LockGained, LockLost, StateArc
from rules.state.encounter import Encounter
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import Missile
from rules.state.unit import Unit


def rounds_text(number: int, missile: Missile) -> str:
    return f"{number} × {escape(missile.name)}"


def _penalties(amounts: Sequence[int]) -> str:
    """`−4 each`, or for some of a salvo, `2 at −8, 1 at −3`."""
    if len(set(amounts)) == 1:
        return signed(-amounts[0]) + (" each" if len(amounts) > 1 else "")
    hindered = Counter(filter(None, amounts))
    return ", ".join(f"{number} at {signed(-amount)}" for amount, number in hindered.items())


def _out_of_arc(flight: Unit, target: Unit) -> list[Button]:
    """For a group with its own map."""
    if stance_of(flight) or not (flight.real and target.real):
        return []
    order = StateArc.order(in_arc=False, target=target.name, unit=flight.name)
    return [Button(f"Out of {flight.name}'s arc", order.pinned(flight, target))]


@tell.register
def _(event: LockDeclared) -> Post:
    flight, target, missile = event.flight, event.target, escape(event.missile.name)
    return say(
        dotted(pairing(flight, target), f"locking {missile}", range_text(event.range)),
        "No jinking this turn, and only turrets fire.",
        small("The lock comes next turn, unless the target leaves its arc."),
        buttons=_out_of_arc(flight, target),
    )


@tell.register
def _(event: LockGained) -> Post:
    return say(f"{bold(event.flight)} **has a lock** on {name(event.target)}, and may launch")


@tell.register
def _(event: LockLost) -> Post:
    return say(f"{bold(event.flight)} **loses its lock**: {name(event.target)} is {event.why}")


@tell.register
def _(event: ArcStated) -> Post:
    where = "in arc" if event.in_arc else "out of arc"
    effect = "Missiles at it get no offensive bonus, and a lock on it ends with the turn."
    return say(
        f"{name(event.target)} is **{where}** for {bold(event.flight)}",
        None if event.in_arc else small(effect),
    )


@tell.register
def _(event: MissilesLaunched) -> Post:
    launch = event.launch
    flight, target, missile = launch.flight, launch.target, launch.missile
    rounds = f"launches {rounds_text(len(launch.ballistics), missile)}"
    title = dotted(pairing(flight, target), rounds, range_text(launch.range))
    if not launch.tracked:
        return say(title)
    if missile.slow:
        when = "Slow: they land last in the turn, and can be intercepted until then."
        order = Intercept.order(target=flight.name).pinned(flight)
        buttons = [Button(f"Intercept {flight.name}'s bombs", order, once=False)]
    elif event.lands_unasked:
        when, buttons = "They land after movement.", []
    else:
        when = "They land when the GM calls the impact phase, or as the turn ends."
        buttons = [Button("Impact (GM)", Impact.order())]
    return say(title, small(when), buttons=[*buttons, *_out_of_arc(flight, target)])


def ask_for_countermeasures(asked: Asked) -> str:
    return f"{bold(asked.unit)}: **countermeasures?**"


@tell.register
def _(event: CountermeasuresUsed) -> Post:
    used = len(event.craft)
    spent = f"uses **{count(used, 'countermeasure')}**" if used else "is given countermeasures"
    untracked = "No missile here is aimed at it, so take them off a roll on your own table."
    return say(
        dotted(f"{bold(event.flight)} {spent}", f"−{event.each} each", f"{event.left} left"),
        small(untracked) if event.untracked else None,
        details=[f"Spent by craft {', '.join(map(str, event.craft))}."] if used else [],
    )


@tell.register
def _(event: CountermeasuresSaved) -> Post:
    return say(small(f"{name(event.flight)} keeps its countermeasures."))


@tell.register
def _(event: Intercepting) -> Post:
    assumed = isinstance(event.unit, Flight) and "assumed to be in reach"
    reach = assumed if event.hexes is None else f"range {event.hexes}"
    alike = Counter(event.ratings).items()
    shots = ", ".join(f"{count(number, 'shot')} at −{rating}" for rating, number in alike)
    typed = event.typed and "typed rating"
    return say(dotted(f"{bold(event.unit)} **intercepts**", shots, typed, reach))


@tell.register
def _(event: Hindered) -> Post:
    salvo = f"{name(event.flight)}'s {rounds_text(len(event.penalties), event.missile)}"
    return say(f"{salvo}: **{_penalties(event.penalties)}** to hit {name(event.target)}")


@tell.register
def _(event: MissilesLanded) -> Post:
    arrivals = event.arrivals
    title = dotted(pairing(event.flight, event.target), rounds_text(len(arrivals), event.missile))
    runs = groupby(arrivals, lambda each: at_most(each.shot.needs))
    rolls = "; ".join(f"{dice(each.face for each in run)} for {needs}" for needs, run in runs)
    results = [each.result for each in arrivals]
    stopped = results.count("intercepted")
    scored = hits(results.count("hit"))
    roll = dotted(f"{rolls} → {scored}", stopped and f"**{stopped} intercepted**")
    details = [f"{dice([a.face])}: {working(a.shot)} → {a.result}." for a in arrivals]
    return say(title, roll, details=[title, *details])


@tell.register
def _(event: Wasted) -> Post:
    salvo = f"{name(event.flight)}'s {rounds_text(event.count, event.missile)}"
    return say(small(f"{salvo} wasted: {name(event.target)} is {event.target.out}."))


def on_their_way(view: Encounter) -> Iterable[str]:
    for salvo in salvos(inbound(view.units)):
        flight, first, target = salvo[0]
        rounds = rounds_text(len(salvo), first.missile)
        penalties = [each.ballistic.interception for each in salvo]
        yield dotted(
            f"In flight: {rounds} from {name(flight)} → {name(target)}",
            first.missile.slow and "slow",
            any(penalties) and f"{_penalties(penalties)} to hit",
            not in_arc(flight, target) and "out of arc",
        )
