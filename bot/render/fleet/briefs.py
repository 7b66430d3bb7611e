"""A fleet's routine events, as the autopilot's short report has them."""

from bot.render.fleet.turn import restored_text
from bot.render.leading.briefs import Deed, remark
from bot.render.text import name
from rules.basics.refusal import count
from rules.games.fleet.damage_control import PartiesWorked
from rules.games.fleet.groups import Launched
from rules.games.fleet.mines import Laid
from rules.games.fleet.orders import Written
from rules.games.fleet.sorties import Declared, GroupLanded
from rules.games.missiles.salvos import Flew
from rules.state.unit import FIRED


@remark.register
def _(event: Written) -> Deed:
    return Deed([event.ship], "has its orders", "have their orders")


@remark.register
def _(event: Launched) -> str | None:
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
