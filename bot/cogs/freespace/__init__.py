"""`/freespace`. One cog must hold the whole group, so it inherits its commands."""

from discord.ext import commands

from bot.cogs.freespace.flights import FlightCommands
from bot.cogs.freespace.missiles import MissileCommands
from bot.cogs.freespace.ships import ShipCommands


class Freespace(
    FlightCommands,
    MissileCommands,
    ShipCommands,
    commands.GroupCog,
    name="freespace",
    description="Freespace for Babylon 5 Wars",
):
    pass
