"""The Freespace conversion for Babylon 5 Wars."""

from rules.games.freespace import criticals, flights, impacts, interception, locks, repairs, tables
from rules.play.game import Game

__all__ = ["GAME", "repairs"]

GAME = Game(
    end_turn=[
        impacts.land_all,
        flights.roll_dropouts,
        criticals.roll_criticals,
        locks.settle_locks,
        flights.steady_flights,
    ],
    start_turn=[flights.recharge_shields],
    reactions=[interception.withdraw_late_offers],
    answers={interception.COUNTERMEASURES: interception.answer_launch},
    charts={
        "Countermeasures": tables.countermeasure_chart,
        "Reactor criticals": tables.reactor_chart,
        "Sensor criticals": tables.sensor_chart,
    },
)
