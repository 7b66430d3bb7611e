"""The five games, and the rules that they share."""

from rules.engine.clock import Clock
from rules.engine.game import RuleSet
from rules.games import fighters, fleet, freespace, missiles, personal, shared, sights, tracing
from rules.space import arrivals, drifting, duties, moving, placing, standing

GAMES = missiles.GAME, fleet.GAME, personal.GAME, freespace.GAME, fighters.GAME
MAP = RuleSet(
    "The map",
    moves=[
        placing.PlaceUnits,
        placing.SetMovement,
        placing.ShowMap,
        moving.MoveUnits,
        standing.Stand,
    ],
    end_turn=[duties.get_away],
    start_turn=[tracing.turn_over, drifting.drift],
    reactions=[tracing.record, sights.look_after_moving, duties.review_orders],
    phases=arrivals.phases,
)
RULE_SETS = shared.RULES, MAP, *GAMES
"""Their timers and reactions run in this order."""
CLOCK = Clock(RULE_SETS)
