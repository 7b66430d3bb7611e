"""The labels of Freespace's offers, and its lines in the autopilot's short report."""

from collections.abc import Sequence

from bot.render.games.freespace.missiles import rounds_text
from bot.render.shared.phrases import range_text
from bot.render.text import dotted, escape, name
from bot.render.turns.autopilot import headline, remark
from bot.render.turns.labels import heading, particulars, worded
from rules.basics.refusal import count
from rules.engine.prospects import whole_percent
from rules.games.freespace.capitals import Squadrons
from rules.games.freespace.criticals import (
    BoostSensors,
    ReactorHit,
    SensorsBoosted,
    sensor_risk,
)
from rules.games.freespace.defences import (
    CountermeasuresUsed,
    Intercept,
    Intercepting,
    Release,
    SpendCountermeasures,
)
from rules.games.freespace.flights import BoostShields, ChooseLoadout, Jink, Jinking, Recharged
from rules.games.freespace.guns import FireGuns, MountFire
from rules.games.freespace.hits import ShipStruck, TakeHit
from rules.games.freespace.impacts import Impact, Inbound, MissilesLanded, Wasted, plan_arrival
from rules.games.freespace.launches import LaunchMissiles, MissileLaunch, MissilesLaunched
from rules.games.freespace.locks import LockDeclared, LockOn, StateArc
from rules.games.freespace.mounts import ALL
from rules.games.freespace.moving import Closed, CloseIn, GiveRange
from rules.games.freespace.subspace import Jump, JumpOut
from rules.state.freespace.flights import Flight
from rules.state.freespace.ships import Warship

# The labels of Freespace's offers. One that a form must finish has no plan.


@worded.register
def _(move: FireGuns, bursts: list[MountFire] | None) -> str:
    if bursts is None:
        return "Fire at another target"
    what = count(len(bursts), "weapon") if bursts[1:] else bursts[0].mount.name
    fire = "Fire" if move.turret in (None, ALL) else f"Fire {what}"
    chance = max(burst.shot.chance for burst in bursts)
    return f"{fire} at {move.target} · {whole_percent(chance)} each"


@particulars.register
def _(_move: FireGuns, bursts: list[MountFire] | None) -> Sequence[str]:
    if bursts is None:
        return ()
    return range_text(bursts[0].range), count(sum(burst.shots for burst in bursts), "shot")


@worded.register
def _(_move: LaunchMissiles, launch: MissileLaunch) -> str:
    chance = whole_percent(plan_arrival(launch.wave[0]).chance)
    rounds = f"{len(launch.ballistics)} × {launch.missile.name}"
    return f"{rounds} at {launch.target.name} · {chance} each"


@particulars.register
def _(_move: LaunchMissiles, launch: MissileLaunch) -> Sequence[str]:
    return (range_text(launch.range),)


@worded.register
def _(_move: LockOn, lock: LockDeclared) -> str:
    return f"Lock {lock.missile.name} on {lock.target.name}"


@particulars.register
def _(_move: LockOn, lock: LockDeclared) -> Sequence[str]:
    return (range_text(lock.range),)


@worded.register
def _(move: Intercept, plan: tuple[Intercepting, list[Inbound]] | None) -> str:
    what = "bombs" if plan and plan[0].bombs else "missiles"
    whose = f"{move.target}'s " if move.target else "the "
    return dotted(f"Intercept {whose}{what}", plan and f"−{sum(plan[0].ratings)} to hit in all")


@worded.register
def _(_move: SpendCountermeasures, plan: Release | None) -> str:
    return f"Use {count(plan[1], 'countermeasure')}" if plan else "Use countermeasures"


@worded.register
def _(move: CloseIn, closed: Closed) -> str:
    return f"Close on {move.target} · {closed.was} → {closed.range}"


@worded.register
def _(move: GiveRange, _plan: object) -> str:
    named = "target" in move.model_fields_set
    return f"Give the range to {move.target if named else 'another unit'}"


@worded.register
def _(move: StateArc, plan: object) -> str:
    if plan is None:
        return "Say whether a unit is in arc"
    return f"{move.target} is {'back in' if move.in_arc else 'out of'} arc"


@worded.register
def _(move: Jink, plan: object) -> str:
    if plan is None:
        return "Jink by another amount"
    return f"Jink {move.levels}" if move.levels else "Stop jinking"


@particulars.register
def _(move: Jink, plan: object) -> Sequence[str]:
    return [f"−{move.levels} to hit it, and to its own shots"] if plan and move.levels else []


@worded.register
def _(_move: BoostShields, flight: Flight) -> str:
    return f"Boost shields by {flight.sheet.boost}"


@worded.register
def _(move: BoostSensors, ship: Warship) -> str:
    risk = whole_percent(sensor_risk(ship, move.boost))
    return f"Boost sensors by {move.boost} · {risk} of a critical"


@worded.register
def _(move: JumpOut, jump: Jump | None) -> str:
    where = {"this system": "away", "this map": "to another hex", "another system": "by the node"}
    chance = jump and jump.risk and whole_percent(jump.chance)
    return dotted(f"Jump {where[move.to]}", chance)


@particulars.register
def _(move: JumpOut, _jump: Jump | None) -> Sequence[str]:
    return [] if move.to == "this map" else ["leaves the fight"]


@worded.register
def _(move: Impact, _plan: object) -> str:
    return "Land all missiles and bombs" if move.bombs else "Land the missiles"


@worded.register
def _(move: ChooseLoadout, _plan: object) -> str:
    return f"Fit {move.guns}" if move.guns else f"Load bank {move.bank}"


@worded.register
def _(_move: Squadrons, plan: object) -> str:
    return "Show the squadrons" if plan else "Change a squadron"


@heading.register
def _(_move: GiveRange | StateArc | TakeHit | ReactorHit | Squadrons) -> str:
    return "From your own table"


@headline.register
def _(event: MissilesLanded) -> str:
    return "bombs land" if event.missile.slow else "missiles land"


@remark.register
def _(event: ShipStruck) -> str | None:
    return f"{name(event.ship)} loses {escape(event.system)}" if event.knocked_out else None


@remark.register
def _(event: MissilesLaunched) -> str:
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
