"""The five games, and the rules that they share."""

from rules.engine.game import Clock, RuleSet
from rules.games import fighters, firefight, fleet, freespace, missiles, on_the_map, shared
from rules.map import momentum, moving, placing, standing_orders, terrain

GAMES = missiles.GAME, fleet.GAME, firefight.GAME, freespace.GAME, fighters.GAME
MAP = RuleSet(
    "The map",
    moves=[
        placing.PlaceUnits,
        placing.SetMovement,
        placing.ShowMap,
        terrain.AddTerrain,
        terrain.RemoveTerrain,
        moving.MoveUnits,
        standing_orders.GiveStandingOrder,
    ],
    end_turn=[standing_orders.get_away],
    start_turn=[on_the_map.turn_over, momentum.drift],
    reactions=[on_the_map.record, on_the_map.look_after_moving, standing_orders.review_orders],
    phases=placing.phases,
)
RULE_SETS = shared.RULES, MAP, *GAMES
"""Their timers and reactions run in this order."""
CLOCK = Clock(RULE_SETS)
