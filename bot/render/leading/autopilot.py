"""Turning the autopilot on and off, and its pauses."""

from bot.render.post import Post, say, tell
from bot.render.text import dotted, escape, name, small
from rules.engine.lead import RunPaused
from rules.leading.autopilot import HandedOver
from rules.leading.goes import Resumed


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
def _(_event: RunPaused) -> Post:
    return say(small("In a fight this large, the autopilot plays only part of a turn at a time."))
