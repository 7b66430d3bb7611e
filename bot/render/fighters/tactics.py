"""Tails and screens."""

from bot.render.checks import contest_lines
from bot.render.post import Button, Post, question, say, tell
from bot.render.text import bold, name
from rules.games.fighters.dogfight import dogfight
from rules.games.fighters.screening import MEETING, SCREEN, Declined, Engaged, Screening
from rules.games.fighters.tailing import FIRE_FIRST, PASS, STEAL, Interrupted, Tailed, TailLost
from rules.state.encounter import Decision
from rules.state.unit import Unit

_OFFERS = {
    PASS: "may pass this activation to {}.",
    STEAL: "is on {}'s tail, and may steal the next activation.",
    FIRE_FIRST: "may fire before {} does.",
}
_INTERRUPTIONS = {
    PASS: "**passes**: {} must go now.",
    STEAL: "**steals** the activation after {}'s.",
    FIRE_FIRST: "**fires first**. {} still fires later.",
    None: "lets {} be.",
}


@tell.register
def _(event: Tailed) -> Post:
    tailer, quarry = name(event.tailer), name(event.quarry)
    outcome = (
        f"**{tailer} is tailing {quarry}**" if event.contest.won else f"**{quarry} slips {tailer}**"
    )
    return say(outcome, *contest_lines(event.contest, tailer, quarry))


@tell.register
def _(event: TailLost) -> Post:
    return say(f"{name(event.tailer)} is no longer on {name(event.quarry)}'s tail.")


@question(PASS)
@question(STEAL)
@question(FIRE_FIRST)
def _(decision: Decision, tailer: Unit, about: tuple[Unit, ...]) -> str:
    return f"{bold(tailer)} {_OFFERS[decision.kind].format(name(about[0]))}"


@tell.register
def _(event: Interrupted) -> Post:
    calls = [event.quarry] if event.how == PASS else []
    deed = _INTERRUPTIONS[event.how].format(name(event.quarry))
    return say(f"{name(event.tailer)} {deed}", calls=calls)


@tell.register
def _(event: Screening) -> Post:
    duty = f"screens {bold(event.ship)}" if event.ship else "is no longer screening"
    return say(f"{bold(event.fighter)} {duty}.")


@question(SCREEN)
def _(_decision: Decision, screener: Unit, about: tuple[Unit, ...]) -> str:
    return f"{name(about[0])} runs at {name(about[1])}. Does {bold(screener)} engage it?"


@tell.register
def _(event: Declined) -> Post:
    return say(f"{name(event.screener)} lets {name(event.attacker)} by.")


@tell.register
def _(event: Engaged) -> Post:
    screener, attacker = event.screener, event.attacker
    if attacker.out:
        return Post()
    answer = dogfight.order(screener.name, f"{MEETING.length:g}", attacker.name)
    return say(
        f"{name(attacker)} is turned back from the ship, but may answer {name(screener)}.",
        buttons=[Button(f"{attacker.name}: Answer", answer.pinned(screener, attacker), "primary")],
        calls=[attacker],
    )
