"""Fighters in the autopilot's short report."""

from bot.render.leading.briefs import remark
from bot.render.text import name
from rules.games.fighters.screening import Engaged, Screening
from rules.games.fighters.tailing import Tailed


@remark.register
def _(event: Tailed) -> str | None:
    return f"{name(event.tailer)} is tailing {name(event.quarry)}" if event.contest.won else None


@remark.register
def _(event: Screening) -> str | None:
    return f"{name(event.fighter)} screens {name(event.ship)}" if event.ship else None


@remark.register
def _(event: Engaged) -> str:
    return f"{name(event.screener)} turns {name(event.attacker)} back"
