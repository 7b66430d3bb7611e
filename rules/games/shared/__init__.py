"""The moves that every game has: checks, and keeping the books of units and seats."""

from rules.engine import endings
from rules.engine.damage import mark_friendly_fire
from rules.engine.game import RuleSet
from rules.engine.phases import FIRING
from rules.games.shared import checks, hiding, objectives, seating, statuses, units
from rules.games.shared.checks import CHARTS

RULES = RuleSet(
    "Every game",
    moves=[
        checks.Roll,
        checks.Check,
        units.AddUnits,
        units.ShowUnit,
        units.EditUnits,
        units.RemoveUnits,
        hiding.HideUnits,
        hiding.RevealUnits,
        units.DamageUnits,
        units.RepairUnits,
        seating.Claim,
        seating.Join,
        seating.Release,
        seating.OpenSide,
        objectives.SetObjective,
        statuses.SetStatus,
    ],
    end_turn=[statuses.count_down],
    start_turn=[hiding.reveal_on_schedule, endings.mark_contested],
    reactions=[endings.note_the_sides, mark_friendly_fire, hiding.wait_for_the_gm],
    habits=[FIRING],
    charts=CHARTS,
)
