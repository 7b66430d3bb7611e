"""Locks, launches, interception and impacts."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.command import Interaction, attack, extras, play
from bot.cogs.freespace.options import Aboard, Launcher, OwnFlight, OwnUnit, Some, Target
from bot.cogs.suggest import Text
from rules.games.freespace import (
    impacts,
    interception,
    launches,
    locks,
)
from rules.state.freespace import FLIGHT
from rules.state.freespace_sheets import Facing


class MissileCommands(commands.Cog):
    @app_commands.command()
    @extras("hidden", "force")
    async def lock(
        self,
        interaction: Interaction,
        target: Target,
        range: Text | None = None,
        attacker: OwnFlight | None = None,
        missile: Aboard | None = None,
    ) -> None:
        """Start an aspect lock, to launch on a later turn.

        Args:
            target: A flight or ship in arc
            range: In hexes. By default 1
            attacker: A flight. By default your own
            missile: By default the first that needs a lock
        """
        await play(interaction, locks.lock.order(target, range, attacker, missile))

    @app_commands.command()
    @attack
    async def launch(
        self,
        interaction: Interaction,
        target: Target | None = None,
        range: Text | None = None,
        attacker: OwnFlight | None = None,
        missile: Aboard | None = None,
        count: Range[int, 1, 4] = 1,
        craft: Range[int, 1, FLIGHT] = FLIGHT,
        facing: Facing = "fore",
    ) -> None:
        """Launch missiles or bombs.

        Args:
            target: A flight or ship. By default the one locked
            range: In hexes. By default 1
            attacker: A flight. By default your own
            missile: A type or bank. By default the locked or first type
            count: How many from each craft. By default 1, and 2 at most
            craft: How many craft launch. By default all
            facing: The target's side. By default fore
        """
        order = launches.launch.order(target, range, attacker, missile, count, craft, facing)
        await play(interaction, order)

    @app_commands.command()
    @extras("hidden", "force")
    async def countermeasures(
        self,
        interaction: Interaction,
        count: Range[int, 1, 99] | None = None,
        unit: OwnFlight | None = None,
        spread: Some | None = None,
    ) -> None:
        """Spend countermeasures against missiles aimed at a flight.

        Args:
            count: How many in all. By default one per missile
            unit: A flight. By default your own
            spread: Over how many missiles. By default all
        """
        await play(interaction, interception.countermeasures.order(count, unit, spread))

    @app_commands.command()
    @extras("hidden", "force")
    async def intercept(
        self,
        interaction: Interaction,
        target: Launcher | None = None,
        range: Text | None = None,
        unit: OwnUnit | None = None,
        spread: Some | None = None,
        rating: Some | None = None,
    ) -> None:
        """Fire on bombs or missiles, to spoil their rolls.

        Args:
            target: The flight that launched them. By default any enemy
            range: Hexes from a bomb's line, or from a missile's target
            unit: A flight, or a ship with a rating. By default your own
            spread: Over how many. By default all, or one for a ship
            rating: A ship's intercept rating, or each craft's
        """
        await play(interaction, interception.intercept.order(target, range, unit, spread, rating))

    @app_commands.command()
    @extras("dice", "modifier", "hidden")
    async def impact(self, interaction: Interaction, bombs: bool = False) -> None:
        """GM: land the missiles that are on their way.

        Args:
            bombs: Land the slow ballistics too, which otherwise wait for /next
        """
        await play(interaction, impacts.impact.order(bombs))

    @app_commands.command()
    @app_commands.rename(in_arc="in-arc")
    @extras("hidden", "force")
    async def arc(
        self,
        interaction: Interaction,
        in_arc: bool,
        target: Target | None = None,
        unit: OwnFlight | None = None,
    ) -> None:
        """Say whether a flight still faces its target.

        Args:
            in_arc: Each turn starts with every target in arc
            target: By default those of its lock and missiles
            unit: A flight. By default your own
        """
        await play(interaction, locks.arc.order(in_arc, target, unit))
