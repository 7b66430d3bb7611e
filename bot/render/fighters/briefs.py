"""Fighters in the autopilot's short report."""

from bot.render.leading.briefs import Blow, blow, remark
from bot.render.text import name
from rules.basics.refusal import count
from rules.games.fighters.anti_fighter import ShotFired
from rules.games.fighters.gunnery import Fired
from rules.games.fighters.screening import Engaged, Screening
from rules.games.fighters.tailing import Tailed
from rules.state.missiles import Salvo
from rules.state.unit import Unit


@blow.register
def _(event: Fired) -> Blow | None:
    firer, target, damage = event.attack.firer, event.attack.target, event.damage
    return Blow(firer, target, _effect(target, damage, f"{damage} damage")) if target else None


@blow.register
def _(event: ShotFired) -> Blow | None:
    shot = event.shot
    score = shot.score(event.face or 0)
    effect = _effect(shot.target, score, count(score, "row"))
    return Blow(shot.ship, shot.target, effect) if event.face else None


def _effect(target: Unit, score: int, damage: str) -> str:
    """A score can be more than the missiles that a salvo has left."""
    return "miss" if not score else "hit" if isinstance(target, Salvo) else damage


@remark.register
def _(event: Tailed) -> str | None:
    return f"{name(event.tailer)} is tailing {name(event.quarry)}" if event.contest.won else None


@remark.register
def _(event: Screening) -> str | None:
    return f"{name(event.fighter)} screens {name(event.ship)}" if event.ship else None


@remark.register
def _(event: Engaged) -> str:
    return f"{name(event.screener)} turns {name(event.attacker)} back"
