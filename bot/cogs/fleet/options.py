"""The options that the fleet's commands share."""

from discord.app_commands import Range, Transform

from bot.cogs.suggest import Suggest, units
from rules.state.fleet import Gate, Group
from rules.state.ship import Ship

OwnShip = Transform[str, Suggest(units(Ship, own=True, types=True))]
AnyShip = Transform[str, Suggest(units(Ship, types=True))]
Target = Transform[str, Suggest(units(Ship, Gate, Group, types=True))]
Few = Range[int, 0, 20]
Clock = Range[int, 1, 12]
