"""The games that Babcom runs, with no Discord, SQL, clock or global randomness.

What `__all__` names keeps working in every later release. Everything else is internal.
"""

from rules.basics.dice import Dice
from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.games.fighters.anti_fighter import af_fire
from rules.games.fighters.dogfight import dogfight
from rules.games.fighters.gunnery import Fired
from rules.play.checks import Checked, check
from rules.play.damage import Damaged
from rules.play.muster import start
from rules.play.scene import Scene
from rules.play.units import add as add_units
from rules.referee import perform
from rules.turn import next_turn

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
