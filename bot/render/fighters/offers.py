"""The labels of fighters' offers, and of their ships' and missiles'."""

import math
from collections.abc import Sequence

from bot.render.fighters.fire import fighters_range
from bot.render.leading.offers import odds, particulars, worded
from bot.render.text import figure
from rules.basics.refusal import count, listing
from rules.engine.batches import Batch
from rules.games.fighters.anti_fighter import AntiFighterFire, Shot
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.fortune import SpendFortune
from rules.games.fighters.gunnery import Attack
from rules.games.fighters.screening import Screen
from rules.games.fighters.targets import mean_damage
from rules.games.missiles.salvos import LaunchSalvos


@worded.register
def _(move: Dogfight, plan: Batch[Attack]) -> str:
    return f"Fire at {move.target} · {odds(plan[0][0].chance_to_hit)}"


@particulars.register
def _(_move: Dogfight, plan: Batch[Attack]) -> Sequence[str]:
    attack = plan[0][0]
    return fighters_range(attack.range), f"{figure(mean_damage(attack))} on average"


@worded.register
def _(_move: AntiFighterFire, shots: list[Shot]) -> str:
    missed = math.prod(sum(not shot.score(face) for face in range(1, 7)) / 6 for shot in shots)
    names = listing(dict.fromkeys(shot.target.name for shot in shots), "and", 2)
    return f"{f'{len(shots)} shots' if shots[1:] else 'Fire'} at {names} · {odds(1 - missed)}"


@particulars.register
def _(_move: AntiFighterFire, shots: list[Shot]) -> Sequence[str]:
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
