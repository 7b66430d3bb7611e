"""The labels of fighters' offers, and their lines in the autopilot's short report."""

import math
from collections.abc import Sequence

from bot.render.games.fighters.fire import fighters_range
from bot.render.text import figure, name
from bot.render.turns.autopilot import remark
from bot.render.turns.labels import particulars, worded
from rules.basics.refusal import count, listing
from rules.engine.batches import Batch
from rules.engine.prospects import whole_percent
from rules.games.fighters.activation import Activate, Activated, Choosing
from rules.games.fighters.anti_fighter import AntiFighterFire, AntiFighterShot
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import Attack
from rules.games.fighters.initiative import SpendFortune
from rules.games.fighters.screening import Engaged, Screen, Screening
from rules.games.fighters.tailing import Tailed
from rules.games.missiles.salvos import LaunchSalvos


@worded.register
def _(move: Dogfight, plan: Batch[Attack]) -> str:
    return f"Fire at {move.target} · {whole_percent(plan[0][0].roll.chance)}"


@particulars.register
def _(_move: Dogfight, plan: Batch[Attack]) -> Sequence[str]:
    attack = plan[0][0]
    return fighters_range(attack.range), f"{figure(attack.roll.mean)} on average"


@worded.register
def _(_move: AntiFighterFire, shots: list[AntiFighterShot]) -> str:
    missed = math.prod(sum(not shot.score(face) for face in range(1, 7)) / 6 for shot in shots)
    names = listing(dict.fromkeys(shot.target.name for shot in shots), "and", 2)
    fire = f"{len(shots)} shots" if len(shots) > 1 else "Fire"
    return f"{fire} at {names} · {whole_percent(1 - missed)}"


@particulars.register
def _(_move: AntiFighterFire, shots: list[AntiFighterShot]) -> Sequence[str]:
    return (fighters_range(shots[0].range),)


@worded.register
def _(move: Screen, _plan: object) -> str:
    return "Stop screening" if move.stop else f"Screen {move.ship}"


@worded.register
def _(move: SpendFortune, _plan: object) -> str:
    return "Spend Fortune to go first" + (" next turn" if move.next_turn else "")


@worded.register
def _(move: LaunchSalvos, _plan: object) -> str:
    return f"Launch {count(move.salvos, 'salvo')} at {move.target}"


@worded.register
def _(move: Activate, plan: Choosing) -> str:
    choice = plan[1]
    if choice and choice.chooser.position and choice.chosen.side != choice.chooser.side:
        return f"Make {move.unit} move first · you then line up on where it ends"
    return f"Make {move.unit} go next"


@remark.register
def _(event: Activated) -> str | None:
    is_made = event.unit.side != event.chooser.side and not event.to_fire
    return f"{name(event.chooser)} makes {name(event.unit)} move first" if is_made else None


@remark.register
def _(event: Tailed) -> str | None:
    return f"{name(event.tailer)} is tailing {name(event.quarry)}" if event.contest.won else None


@remark.register
def _(event: Screening) -> str | None:
    return f"{name(event.fighter)} screens {name(event.ship)}" if event.ship else None


@remark.register
def _(event: Engaged) -> str:
    return f"{name(event.screener)} turns {name(event.attacker)} back"
