"""Fighter combat for The Babylon Project, by Valamir."""

from rules.engine.game import Game
from rules.games.fighters import (
    activation,
    anti_fighter,
    dogfight,
    ejection,
    initiative,
    leaders,
    phases,
    screening,
    tailing,
)
from rules.games.fighters.charts import CHARTS

GAME = Game(
    "Fighters",
    moves=[
        dogfight.Dogfight,
        anti_fighter.AntiFighterFire,
        tailing.Tail,
        screening.Screen,
        activation.Activate,
        initiative.Initiative,
        initiative.SpendFortune,
        leaders.ChainOfCommand,
    ],
    end_turn=[activation.clear_order, screening.check_stations],
    start_turn=[
        leaders.take_back_command,
        leaders.recover,
        initiative.roll_initiative,
        activation.close_rounds,
    ],
    reactions=[
        ejection.offer_ejection,
        leaders.keep_flights,
        leaders.restore_leaders,
        initiative.close_ranks,
        initiative.seat_latecomers,
        activation.keep_order,
        phases.make_contact,
    ],
    phases=phases.phases,
    tasks=[phases.MOVE, phases.FIRE],
    questions=[ejection.EJECT, screening.SCREEN, *tailing.INTERRUPTIONS],
    habits=[phases.SPARE_PLACE],
    charts=CHARTS,
)
