"""A fleet's routine events, as the autopilot's short report has them."""

from bot.render.fleet.fire import effect
from bot.render.fleet.turn import restored_text
from bot.render.leading.briefs import Blow, Deed, blow, remark
from bot.render.text import name
from rules.basics.refusal import count
from rules.engine.events import Event
from rules.games.fleet import railguns
from rules.games.fleet.blasts import Blasted
from rules.games.fleet.damage_control import PartiesWorked
from rules.games.fleet.defending import SalvoFlak
from rules.games.fleet.fire import DamageRoll, Target
from rules.games.fleet.groups import Launched, Strafed
from rules.games.fleet.mines import Laid
from rules.games.fleet.orders import Written
from rules.games.fleet.point_defence import FlakFired
from rules.games.fleet.sorties import Declared, GroupLanded
from rules.games.fleet.volley import VolleyFired
from rules.games.missiles import strikes
from rules.games.missiles.salvos import Flew
from rules.state.unit import FIRED, Unit


def _blow(
    roll: Event, firer: Unit | None, target: Target | None, amount: int, how: str = ""
) -> Blow | None:
    amount = roll.capped(amount, target) if isinstance(roll, DamageRoll) else amount
    result = effect(amount, target) if amount else "no effect"
    return Blow(firer, target, f"{result}{how}") if firer and target else None


@blow.register
def _(event: VolleyFired) -> Blow | None:
    volley = event.volley
    if event.hits:
        return Blow(volley.ship, volley.target, count(len(event.hits), "railgun hit"))
    return _blow(event, volley.ship, volley.target, volley.scoring.volley(event.beams))


@blow.register
def _(event: railguns.Struck) -> Blow | None:
    return _blow(event, event.incoming.firer, event.incoming.target, event.damage)


@blow.register
def _(event: Blasted) -> Blow | None:
    return _blow(event, event.firer, event.victim, event.scoring.volley(event.scored), " by mine")


@blow.register
def _(event: Strafed) -> Blow | None:
    strike = event.strike
    return _blow(event, strike.group, strike.target, strike.scoring.volley(event.scored))


@blow.register
def _(event: FlakFired) -> Blow | None:
    return _blow(event, event.flak.ship, event.flak.target, event.kills)


@blow.register
def _(event: SalvoFlak) -> Blow | None:
    return Blow(event.ship, event.salvo, "hit" if event.kills else "miss")


@blow.register
def _(event: strikes.Struck) -> Blow | None:
    strike = event.strike
    return _blow(event, strike.salvo, strike.target, strike.blast.damage(event.faces))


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
    if not event.attacks or group.out or target.out or FIRED in group.used:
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
