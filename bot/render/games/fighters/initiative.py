"""Flights, initiative, activations, tails and screens."""

from bot.render.post import Button, Post, say, tell, tell_in_practice
from bot.render.shared.dice import contest_lines
from bot.render.shared.phrases import initiative_line
from bot.render.text import bold, dotted, escape, name, names, signed, small
from rules.engine.decisions import Asked
from rules.games.fighters.activation import Activated, RanAhead
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.initiative import FortuneSpent, InitiativeRolled, RoundEnded
from rules.games.fighters.leaders import FlightShown, LeaderLost, TookCommand
from rules.games.fighters.screening import MEETING, Declined, Engaged, Screening
from rules.games.fighters.tailing import FIRE_FIRST, PASS, STEAL, Interrupted, Tailed, TailLost
from rules.state.fighters import Fighter, Place

_OFFERS = {
    PASS.kind: "may pass this activation to {}.",
    STEAL.kind: "is on {}'s tail, and may steal the next activation.",
    FIRE_FIRST.kind: "may fire before {} does.",
}
_INTERRUPTIONS = {
    PASS.kind: "**passes**: {} must go now.",
    STEAL.kind: "**steals** the activation after {}'s.",
    FIRE_FIRST.kind: "**fires first**. {} still fires later.",
    None: "lets {} be.",
}


@tell.register
def _(event: FlightShown) -> Post:
    officers = [
        f"{f.rank} {name(f)}{'' if f.tactics is None else f' (Tactics {f.tactics})'}"
        for rank in ("leader", "deputy")
        for f in event.members
        if f.rank == rank
    ]
    superior = event.squadron_leader and f"under {name(event.squadron_leader)}"
    return say(
        f"{bold(event.members[0].flight_name)}: {names(event.members)}",
        dotted(*officers or ["no leader"], superior, f"bonus **{signed(event.bonus)}**"),
    )


@tell.register
def _(event: LeaderLost) -> Post:
    flight = escape(event.members[0].flight_name)
    return say(f"**{flight}** has lost its leader: initiative **{signed(-event.penalty)}**")


@tell.register
def _(event: TookCommand) -> Post:
    return say(f"{bold(event.deputy)} takes command.")


@tell.register
def _(event: InitiativeRolled) -> Post:
    working = [f"{n}. {_place(*place)}" for n, place in enumerate(event.places, 1)]
    if event.in_full:
        return say("**Initiative**", *working)
    totals = [(fighter, place.total) for fighter, place in event.places]
    return say(small(initiative_line(totals)), details=working)


def _place(fighter: Fighter, place: Place) -> str:
    bonus = f" {signed(place.bonus)}" if place.bonus else ""
    return dotted(
        f"{name(fighter)} **{place.total}**",
        f"🎲 {place.die} + {place.pilot}{bonus}",
        place.first and "Fortune",
        place.taken and "used",
    )


@tell.register
def _(event: FortuneSpent) -> Post:
    first = "to **go first**" + (" next turn" if event.next_turn else "")
    use = first if event.reason is None else f"on {escape(event.reason)}"
    return say(f"{bold(event.unit)} spends Fortune {use} · {event.unit.fortune} left")


@tell.register
def _(event: Activated) -> Post:
    unit, deed = event.unit, "fire" if event.to_fire else "move"
    chosen = "**itself**" if unit is event.chooser else bold(unit)
    return say(f"{name(event.chooser)} chooses {chosen} to {deed}.", to_ping=[unit])


@tell.register
def _(event: RanAhead) -> Post:
    return say(small(f"{name(event.fighter)} is ahead of the table, in impulse {event.impulse}."))


@tell.register
def _(_event: RoundEnded) -> Post:
    return say("The GM ends this round.")


@tell.register
def _(event: Tailed) -> Post:
    tailer, quarry = name(event.tailer), name(event.quarry)
    outcome = f"**{tailer} {'is tailing' if event.contest.won else 'fails to tail'} {quarry}**"
    return say(outcome, *contest_lines(event.contest, tailer, quarry))


@tell_in_practice.register
def _(event: Tailed) -> Post:
    tailer, quarry = name(event.tailer), name(event.quarry)
    outcome = f"**{tailer} would {'tail' if event.contest.won else 'fail to tail'} {quarry}**"
    return say(outcome, *contest_lines(event.contest, tailer, quarry))


@tell.register
def _(event: TailLost) -> Post:
    return say(f"{name(event.tailer)} is no longer on {name(event.quarry)}'s tail.")


def ask_to_interrupt(asked: Asked) -> str:
    return f"{bold(asked.unit)} {_OFFERS[asked.decision.kind].format(name(asked.about[0]))}"


@tell.register
def _(event: Interrupted) -> Post:
    to_ping = [event.quarry] if event.how == PASS.kind else []
    deed = _INTERRUPTIONS[event.how].format(name(event.quarry))
    return say(f"{name(event.tailer)} {deed}", to_ping=to_ping)


@tell.register
def _(event: Screening) -> Post:
    duty = f"screens {bold(event.ship)}" if event.ship else "is no longer screening"
    return say(f"{bold(event.fighter)} {duty}.")


def ask_to_engage(asked: Asked) -> str:
    attacker, ship, *_ = asked.about
    return f"{name(attacker)} runs at {name(ship)}. Does {bold(asked.unit)} engage it?"


@tell.register
def _(event: Declined) -> Post:
    return say(f"{name(event.screener)} lets {name(event.attacker)} by.")


@tell.register
def _(event: Engaged) -> Post:
    screener, attacker = event.screener, event.attacker
    if attacker.out:
        return Post()
    answer = Dogfight.order(
        target=screener.name, range=f"{MEETING.length:g}", attacker=attacker.name
    )
    return say(
        f"{name(attacker)} is turned back from the ship, but may answer {name(screener)}.",
        buttons=[Button(f"{attacker.name}: Answer", answer.pinned(screener, attacker), "primary")],
        to_ping=[attacker],
    )
