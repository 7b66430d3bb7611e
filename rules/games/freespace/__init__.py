"""The Freespace conversion for Babylon 5 Wars."""

from rules.engine.game import Game
from rules.games.freespace import (
    capitals,
    criticals,
    defences,
    flights,
    guns,
    hits,
    impacts,
    launches,
    locks,
    mounts,
    moving,
    numbers,
    phases,
    ranges,
    steps,
    subspace,
)
from rules.state.freespace.ships import FreespaceUnit

__all__ = ["GAME", "repairs"]

GAME = Game(
    "Freespace",
    units=(FreespaceUnit,),
    moves=[
        guns.FireGuns,
        locks.LockOn,
        launches.LaunchMissiles,
        defences.SpendCountermeasures,
        defences.Intercept,
        moving.CloseIn,
        moving.GiveRange,
        flights.BoostShields,
        criticals.BoostSensors,
        subspace.JumpOut,
        locks.StateArc,
        impacts.Impact,
        hits.TakeHit,
        flights.Jink,
        criticals.ReactorHit,
        capitals.TurnShip,
        capitals.Squadrons,
        flights.ChooseLoadout,
        subspace.MarkNode,
        impacts.Land,
    ],
    end_turn=[
        impacts.land_all,
        flights.roll_dropouts,
        criticals.roll_criticals,
        subspace.depart,
        locks.settle_locks,
        flights.steady_flights,
        mounts.recharge_weapons,
    ],
    start_turn=[steps.start_again, flights.recharge_shields],
    reactions=[defences.withdraw_late_offers, ranges.join_their_side],
    phases=phases.phases,
    tasks=[phases.LAUNCH, phases.MOVE, phases.BROADSIDE],
    undecided=phases.undecided,
    questions=[defences.COUNTERMEASURES],
    habits=[
        phases.JINKING,
        defences.SPENDING,
        phases.SHIELD_BOOSTS,
        phases.INTERCEPTION,
        phases.SENSOR_BOOSTS,
    ],
    charts={
        "Countermeasures": numbers.countermeasure_chart,
        "Reactor criticals": numbers.reactor_chart,
        "Sensor criticals": numbers.sensor_chart,
    },
)
