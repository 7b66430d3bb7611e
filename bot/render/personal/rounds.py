"""The order of a round, cover, blows and the other ways to spend one."""

from bot.render.personal.people import cover_text, hit_text
from bot.render.post import Post, say, tell
from bot.render.shared.checks import contest_lines, tie_note
from bot.render.shared.initiative import initiative_line
from bot.render.text import bold, dotted, escape, name, pairing, small
from rules.games.fighters.initiative import OrderOnFoot
from rules.games.personal.actions import has_acted
from rules.games.personal.cover import CoverSet, TookCover
from rules.games.personal.melee import Swung
from rules.games.personal.numbers import COVER
from rules.games.personal.rounds import Acted, ActionLost, Surrendered, TookPlaces


@tell.register
def _(event: TookPlaces) -> Post:
    details = [
        f"{name(c)} **{c.place}** · 🎲 {die} + {c.sheet.initiative}" for c, die in event.rolls
    ]
    return say(initiative_line([(who, who.place) for who, _ in event.rolls]), details=details)


@tell.register
def _(event: OrderOnFoot) -> Post:
    places = (
        dotted(
            f"{number}. {name(who)} **{who.place}**",
            who.unable or (has_acted(who) and "used"),
        )
        for number, who in enumerate(event.people, 1)
    )
    return say("**Initiative on foot**", *places)


@tell.register
def _(event: ActionLost) -> Post:
    return say(small(f"{name(event.character)} loses this round's action to a dodge."))


@tell.register
def _(event: Acted) -> Post:
    return say(f"{bold(event.character)} spends the round: {escape(event.deed)}")


@tell.register
def _(event: Surrendered) -> Post:
    return say(f"{bold(event.character)} **surrenders**.")


@tell.register
def _(event: TookCover) -> Post:
    who, cover = bold(event.character), event.cover
    if cover == "none":
        return say(f"{who} leaves cover.")
    shots = "only a burst can hit, at" if cover == "full" else "shots at them need"
    return say(f"{who} takes **{cover_text(cover)}** · {shots} {COVER[cover]}")


@tell.register
def _(event: CoverSet) -> Post:
    who = event.character
    there = who.shelter != who.cover and f"can take {cover_text(who.shelter or 'none')}"
    return say(dotted(bold(who), f"has {cover_text(who.cover)}", there))


@tell.register
def _(event: Swung) -> Post:
    blow, contest = event.blow, event.contest
    title = dotted(
        pairing(blow.attacker, blow.target), "bare-handed blow" if blow.bare else "armed blow"
    )
    result = f"**hit** for {hit_text(event.hit)}" if event.hit else "**miss**"
    critical = contest.won and contest.degree == "critical" and "critical"
    return say(
        title,
        *contest_lines(contest, name(blow.attacker), name(blow.target)),
        dotted(result, critical, tie_note(contest)),
        small("typed over their sheet") if blow.typed else None,
    )
