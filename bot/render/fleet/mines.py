"""Mines and energy mines."""

from bot.render.fleet.fire import beam_line, result, tech_note
from bot.render.post import Post, say, tell, tell_in_practice
from bot.render.shared.ranges import point_text, range_text
from bot.render.text import bold, dice, dotted, escape, figure, name, pairing
from rules.engine.decisions import Asked
from rules.games.fleet.blasts import Blasted, Unmeasured
from rules.games.fleet.energy_mines import Landed
from rules.games.fleet.mines import Laid, Sprung


@tell.register
def _(event: Laid) -> Post:
    where = event.at and f"at {point_text(event.at.point)}"
    return say(dotted(f"{bold(event.ship)} lays {bold(event.mine)}", where))


@tell.register
def _(event: Sprung) -> Post:
    return _sprung(event, "used up")


@tell_in_practice.register
def _(event: Sprung) -> Post:
    return _sprung(event, None)


def _sprung(event: Sprung, fate: str | None) -> Post:
    return say(
        dotted(pairing(event.mine, event.target), fate),
        beam_line(event, event.faces, 0, event.scored, event.scoring, event.target),
    )


@tell.register
def _(event: Landed) -> Post:
    lob, scatter = event.lob, event.scatter
    who = " → ".join(name(unit) for unit in (lob.blast.firer, lob.target) if unit)
    lands = f"lands **{scatter.inches}\" off at {scatter.clock} o'clock**"
    return say(
        dotted("**Energy mine**", who, lob.range and range_text(lob.range)),
        f"🎲 range {scatter.range}, drift {scatter.drift} → "
        + (lands if scatter.inches else "doubles: **direct hit**"),
    )


@tell.register
def _(event: Blasted) -> Post:
    who = bold(event.victim) if event.victim else "**Target**"
    if event.gap:
        who += f' {figure(event.gap)}" away'
    if not event.faces:
        return say(dotted(who, "clear of the blast, 0 damage"))
    roll = dotted(who, f"{len(event.faces)}d6 {dice(event.faces)}", tech_note(event.scoring))
    return say(f"{roll} → {result(event, event.scored, event.scoring, event.victim)}")


@tell.register
def _(event: Unmeasured) -> Post:
    span = f'{figure(event.nearest)}" to {figure(event.farthest)}"'
    return say(f"{bold(event.victim)} has no bearing, so it may be {span} from the blast.")


def ask_for_distance(asked: Asked) -> str:
    return f"**GM:** how many inches? With no answer, {escape(asked.default)}."
