"""The games that Babcom runs, with no Discord, SQL, clock or global randomness.

What `__all__` names keeps working in every later release. Everything else is internal.
"""

from rules.basics.dice import Dice
from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.engine.damage import Damaged
from rules.engine.scene import Scene
from rules.engine.spawning import start
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import Fired
from rules.games.shared.checks import Check, Checked
from rules.games.shared.units import AddUnits
from rules.rulebook import REFEREE
from rules.turns.next_turn import NextTurn

add_units = AddUnits
af_fire = AntiFighterFire
check = Check
dogfight = Dogfight
next_turn = NextTurn
perform = REFEREE.perform

__all__ = [
    "Checked",
    "Damaged",
    "Dice",
    "Fired",
    "House",
    "Refusal",
    "Scene",
    "add_units",
    "af_fire",
    "check",
    "dogfight",
    "next_turn",
    "perform",
    "start",
]
