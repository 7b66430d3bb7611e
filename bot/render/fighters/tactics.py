"""Tails and screens."""

from bot.render.post import Button, Post, say, tell, tell_in_practice
from bot.render.shared.checks import contest_lines
from bot.render.text import bold, name
from rules.engine.decisions import Asked
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.screening import MEETING, Declined, Engaged, Screening
from rules.games.fighters.tailing import FIRE_FIRST, PASS, STEAL, Interrupted, Tailed, TailLost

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
