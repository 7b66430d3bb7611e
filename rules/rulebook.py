"""Every move that there is, and the referee who carries them out."""

from rules.campaign import moves as campaign
from rules.engine.game import RuleSet
from rules.engine.referee import Referee
from rules.games import CLOCK, RULE_SETS
from rules.leading.autopilot import FlyAutopilot
from rules.leading.deciding import Decide
from rules.leading.goes import CarryOn, DoMine, PlayOn
from rules.leading.habits import SetHabit
from rules.leading.next_turn import NextTurn
from rules.leading.order_of_play import LEAD, Pass
from rules.reference import Explain

TURNS = RuleSet(
    "Turns and reference",
    moves=[NextTurn, Decide, SetHabit, FlyAutopilot, Pass, DoMine, CarryOn, PlayOn, Explain],
)
RULEBOOK = *RULE_SETS, campaign.RULES, TURNS
REFEREE = Referee(RULEBOOK, CLOCK, LEAD)
