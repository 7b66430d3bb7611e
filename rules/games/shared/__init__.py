"""The moves that every game has: checks, and keeping the books of units and seats."""

from rules.engine import endings
from rules.engine.attacks import mark_friendly_fire
from rules.engine.game import RuleSet
from rules.engine.habits import FIRING
from rules.games.shared import checks, editing, hiding, objectives, seating, units
from rules.games.shared.charts import CHARTS

RULES = RuleSet(
    "Every game",
    moves=[
        checks.Roll,
        checks.Check,
        units.AddUnits,
        units.ShowUnit,
        editing.EditUnits,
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
    ],
    start_turn=[hiding.reveal_on_schedule, endings.mark_contested],
    reactions=[endings.note_the_sides, mark_friendly_fire],
    habits=[FIRING],
    charts=CHARTS,
)
