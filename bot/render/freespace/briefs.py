"""Freespace in the autopilot's short report."""

from bot.render.freespace.missiles import rounds_text
from bot.render.leading.briefs import headline, remark
from bot.render.text import escape, name
from rules.basics.refusal import count
from rules.games.freespace.countermeasures import CountermeasuresUsed
from rules.games.freespace.criticals import SensorsBoosted
from rules.games.freespace.flights import Jinking, Recharged
from rules.games.freespace.hits import ShipStruck
from rules.games.freespace.impacts import Landed, Wasted
from rules.games.freespace.interception import Intercepting
from rules.games.freespace.launches import Launched
from rules.games.freespace.locks import LockDeclared
from rules.games.freespace.moving import Closed


@headline.register
def _(event: Landed) -> str:
    return "bombs land" if event.missile.slow else "missiles land"


@remark.register
def _(event: ShipStruck) -> str | None:
    return f"{name(event.ship)} loses {escape(event.system)}" if event.knocked_out else None


@remark.register
def _(event: Launched) -> str:
    launch = event.launch
    rounds = rounds_text(len(launch.ballistics), launch.missile)
    return f"{name(launch.flight)} launches {rounds} at {name(launch.target)}"


@remark.register
def _(event: LockDeclared) -> str:
    return f"{name(event.flight)} is locking on {name(event.target)}"


@remark.register
def _(event: Closed) -> str:
    return f"{name(event.unit)} closes on {name(event.target)}, to range {event.range}"


@remark.register
def _(event: Jinking) -> str:
    return f"{name(event.flight)} jinks {event.levels}"


@remark.register
def _(event: Recharged) -> str:
    return f"{name(event.flight)} boosts shields"


@remark.register
def _(event: SensorsBoosted) -> str:
    return f"{name(event.ship)} boosts sensors by {event.boost}"


@remark.register
def _(event: CountermeasuresUsed) -> str:
    return f"{name(event.flight)} uses {count(len(event.craft), 'countermeasure')}"


@remark.register
def _(event: Intercepting) -> str:
    return f"{name(event.unit)} fires on the {'bombs' if event.bombs else 'missiles'}"


@remark.register
def _(event: Wasted) -> str:
    return f"{name(event.flight)}'s {event.count} {escape(event.missile.name)} wasted"
