"""Every move that there is, and the referee who carries them out."""

from rules import campaign as campaign
from rules.engine.game import RuleSet
from rules.engine.referee import Referee
from rules.games import CLOCK, RULE_SETS
from rules.reference import Explain
from rules.turns.autopilot import FlyAutopilot, PlayForMe
from rules.turns.goes import TURN_ORDER, Decide, Pass
from rules.turns.habits import SetHabit
from rules.turns.next_turn import CarryOn, DoMine, NextTurn, PlayOn

TURNS = RuleSet(
    "Turns and reference",
    moves=[
        NextTurn,
        Decide,
        SetHabit,
        FlyAutopilot,
        PlayForMe,
        Pass,
        DoMine,
        CarryOn,
        PlayOn,
        Explain,
    ],
)
RULEBOOK = *RULE_SETS, campaign.RULES, TURNS
REFEREE = Referee(RULEBOOK, CLOCK, TURN_ORDER)
