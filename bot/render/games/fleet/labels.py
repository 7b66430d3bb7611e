"""The labels of a fleet's offers, and its lines in the autopilot's short report."""

from collections.abc import Sequence
from typing import Any

from bot.render.games.fleet.turn import restored_text
from bot.render.games.fleet.units import immunity_text
from bot.render.shared.phrases import range_text
from bot.render.text import name
from bot.render.turns.autopilot import Deed, remark
from bot.render.turns.labels import OTHER_MOVES, heading, menu_label, particulars, worded
from rules.basics.refusal import count, listing
from rules.engine.batches import Batch
from rules.engine.moves import Offer
from rules.engine.prospects import whole_percent
from rules.games.fleet.broadside import Broadside, FireBroadside
from rules.games.fleet.damage_control import ControlDamage, PartiesWorked, Work
from rules.games.fleet.defending import Defence, Defend
from rules.games.fleet.energy_mines import SCATTERS, Bystander, FireEnergyMine, Lob
from rules.games.fleet.estimates import as_dice, mean_of
from rules.games.fleet.fire import TWO_DICE, Target, damage_text
from rules.games.fleet.groups import GroupsLaunched, GroupStrike, Immune, LaunchGroups, Strafe
from rules.games.fleet.hyperspace import RechargeDrive, Retry
from rules.games.fleet.jump_points import OpenPoint
from rules.games.fleet.mines import Laid
from rules.games.fleet.orders import OrdersWritten, WriteOrders
from rules.games.fleet.point_defence import Flak, PointDefence
from rules.games.fleet.sorties import Declared, GroupLanded, SendGroups, Sortie
from rules.games.fleet.telepaths import Probe, TelepathAttack, holds
from rules.games.fleet.volley import FireVolley, Volley
from rules.games.missiles.salvos import Flew, LaunchSalvos
from rules.games.missiles.strikes import SteerSalvos
from rules.state.fleet.battle import JumpPoint
from rules.state.fleet.ships import Ship
from rules.state.unit import FIRED


@worded.register
def _(move: WriteOrders, _plan: object) -> str:
    """A label is public, so it never says what the suggested orders are."""
    if move.adds:
        return "Launch no fighters" if move.orders == "launch 0" else f"Add: {move.orders}"
    if move.orders:
        return f"Secret orders: {move.orders}"
    return "Write orders" if move.suggested else "Write my own"


@menu_label.register
def _(move: WriteOrders, _plan: object) -> str | None:
    if move.orders:
        return None
    return "Take the suggested orders" if move.suggested else "Write my own orders…"


@heading.register
def _(move: WriteOrders) -> str:
    return "Add to the orders" if move.adds else OTHER_MOVES


@worded.register
def _(_move: FireBroadside, plan: Broadside) -> str:
    names = listing((share.aim.target.name for share in plan.shares), "and", 2)
    mean = sum(share.mean for share in plan.shares)
    return f"Fire at {names} · {_average(mean, plan.shares[0].aim.target)}"


def _average(mean: float, target: Target) -> str:
    if not mean:
        return "no effect"
    return f"{'about' if mean >= 1 else 'under'} {damage_text(max(1, round(mean)), target)}"


@particulars.register
def _(_move: FireBroadside, plan: Broadside) -> Sequence[str]:
    aim = plan.shares[0].aim
    mines = count(len(plan.lobs), "mine") if plan.lobs else ""
    risk = f"may catch {listing(plan.endangered, 'and', 2)}" if plan.endangered else ""
    return range_text(aim.range), str(aim.arc), mines, risk


@worded.register
def _(move: FireVolley, plan: tuple[Volley, int | None]) -> str:
    mean = mean_of(tuple(map(as_dice, plan[0].guns)), plan[0].scoring)
    dice = count(plan[0].dice, "die", "dice")
    return f"Volley at {move.target} · {dice} · {_average(mean, plan[0].target)}"


@worded.register
def _(move: FireEnergyMine, plan: tuple[Lob, list[Bystander]]) -> str:
    caught = sum(plan[0].blast.dice_at(scatter.inches) > 0 for scatter in SCATTERS)
    return f"Energy mine at {move.target} · {whole_percent(caught / len(SCATTERS))} to catch it"


@worded.register
def _(move: TelepathAttack, probe: Probe) -> str:
    chance = sum(map(probe.hits, TWO_DICE)) / len(TWO_DICE) * sum(map(holds, range(1, 7))) / 6
    again = " it afresh" if probe.target and probe.target.held else ""
    return f"Telepath at {move.target} · {whole_percent(chance)} to hold{again}"


@particulars.register
def _(_move: TelepathAttack, probe: Probe) -> Sequence[str]:
    return (range_text(probe.range),)


@worded.register
def _(_move: RechargeDrive, plan: Retry) -> str:
    return f"Recharge the jump drive · {whole_percent(plan.sixths / 6)}"


@worded.register
def _(move: OpenPoint, plan: tuple[object, JumpPoint]) -> str:
    return f"Open {move.gate or 'a jump point'} now, for turn {plan[1].first_turn}"


@worded.register
def _(_move: LaunchGroups, plan: tuple[Ship, int]) -> str:
    return f"Launch {count(plan[1], 'group')} now"


@heading.register
def _(_move: LaunchGroups) -> str:
    return OTHER_MOVES


@worded.register
def _(_move: SendGroups, plan: Sortie) -> str:
    friendly = plan.target.side == plan.groups[0].side
    return f"{'Fly to' if friendly else 'Go for'} {plan.target.name}"


@worded.register
def _(move: Strafe, plan: Batch[GroupStrike]) -> str:
    strike = plan[0][0]
    mean = mean_of((strike.dice,), strike.scoring)
    return f"Attack {move.target} · {_average(mean, strike.target)}"


@worded.register
def _(move: PointDefence, flak: Flak) -> str:
    mean = mean_of((flak.dice,), flak.scoring)
    return f"Point defence at {move.target} · {_average(mean, flak.target)}"


@worded.register
def _(move: Defend, plan: Defence | None) -> str:
    if plan is None:
        return "Share them out"
    names = listing((threat.unit.name for threat, _ in plan.shares), "and", 2)
    return f"{'All defences' if move.shares else 'Defences'} at {names}"


@worded.register
def _(_move: ControlDamage, work: Work) -> str:
    chance = 1 - (1 - work.chance) ** len(work.systems)
    systems = listing(dict.fromkeys(work.systems), "and", 2)
    return f"Repair {systems} · {whole_percent(chance)}"


@worded.register
def _(move: SteerSalvos, _plan: object) -> str:
    if move.hold is not None:
        return "Hold it back" if move.hold else "Let it attack"
    return f"Turn it on {move.target}" if move.target else "Steer it to a spot"


@remark.register
def _(event: OrdersWritten) -> Deed:
    return Deed([event.ship], "has its orders", "have their orders")


@remark.register
def _(event: GroupsLaunched) -> str | None:
    return f"{name(event.ship)} launches {count(len(event.groups), 'group')}"


@remark.register
def _(event: Flew) -> Deed | None:
    if not (event.ship and event.target):
        return None
    aim = f"at {name(event.target)}"
    return Deed([event.salvo], aim, aim, lead=f"{name(event.ship)} launches")


@remark.register
def _(event: Declared) -> Deed | None:
    """An attack that has since been made is told with its result."""
    group, target = event.group, event.target
    if not event.in_reach or group.out or target.out or FIRED in group.used:
        return None
    return Deed([group], f"is attacking {name(target)}", f"are attacking {name(target)}")


remark.register(Immune, immunity_text)


@remark.register
def _(event: GroupLanded) -> Deed:
    return Deed([event.group], f"lands on {name(event.ship)}", f"land on {name(event.ship)}")


@remark.register
def _(event: Laid) -> str:
    return f"{name(event.ship)} lays {name(event.mine)}"


@remark.register
def _(event: PartiesWorked) -> str | Deed:
    if not event.restored:
        return Deed([event.ship], "", "", lead="Damage control restores nothing on")
    return f"{name(event.ship)}'s damage control {restored_text(event)}"


def without_repeats(offers: Sequence[Offer[Any]]) -> list[Offer[Any]]:
    """Leave out each offer that another one includes. Its command can still be typed."""
    return [offer for offer in offers if not any(_covers(other, offer) for other in offers)]


def _covers(one: Offer[Any], other: Offer[Any]) -> bool:
    match one.move, other.move:
        case WriteOrders(), LaunchGroups() | LaunchSalvos() | OpenPoint(gate=None):
            return True
        case FireBroadside(targets=aim), FireVolley(target=target) if one.plan:
            return aim == target and not one.plan.lobs
        case Defend(), PointDefence(target=target) if one.plan:
            return [threat.unit.name for threat, _ in one.plan.shares] == [target]
    return False
