"""The map: `/place`, `/move` and `/map`."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cogs.command import Interaction, extras, play
from bot.cogs.suggest import AnyUnit, AnyUnits, Suggest, Text, units
from rules.games.movement import moves
from rules.state.fighter import Fighter
from rules.state.fleet import Group
from rules.state.ship import Ship

Movers = Transform[str, Suggest(units(Fighter, Ship, Group, own=True, groups=True), many=True)]


class Movement(commands.Cog):
    @app_commands.command()
    async def place(
        self,
        interaction: Interaction,
        unit: AnyUnits,
        x: Text,
        y: Text,
        facing: Range[int, 1, 12] | None = None,
        speed: Text | None = None,
    ) -> None:
        """GM: put units on the map.

        Args:
            unit: Units or groups. A group lines up to starboard
            x: MU to the right
            y: MU up
            facing: A clock point. 12 is up
            speed: MU a turn, along its facing
        """
        await play(interaction, moves.place.order(unit, x, y, facing, speed))

    @app_commands.command()
    @extras("dice", "force")
    async def move(
        self,
        interaction: Interaction,
        unit: Movers | None = None,
        orders: Text | None = None,
        toward: AnyUnits | None = None,
    ) -> None:
        """Move a unit or a flight, and see what it has in arc.

        Args:
            unit: Units or a flight. By default your own unit
            orders: Like F4 P1 F2: F ahead, B back, P and S turn, L and R aside. Full Thrust: +2 S1
            toward: A unit to close on by the best legal move, or the nearest of a flight or side
        """
        await play(interaction, moves.move.order(unit, orders, toward))

    @app_commands.command()
    async def map(
        self,
        interaction: Interaction,
        around: AnyUnit | None = None,
        radius: Text | None = None,
        hidden: bool = False,
    ) -> None:
        """Draw the tactical map.

        Args:
            around: Zoom in on this unit
            radius: How far around it, in MU. By default 12
            hidden: GM: show it privately, with the hidden units
        """
        await play(interaction, moves.show_map.order(around, radius, hidden).but(hidden=hidden))
