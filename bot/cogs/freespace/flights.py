"""A flight's guns, shields and loadout."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.command import Interaction, attack, extras, play
from bot.cogs.freespace.options import (
    Bank,
    Boxes,
    ForSale,
    Guns,
    Location,
    OwnFlight,
    OwnUnit,
    Target,
    Turret,
)
from bot.cogs.suggest import Text
from rules.games.freespace import (
    flights,
    gunnery,
    hits,
)
from rules.state.freespace_sheets import Facing


class FlightCommands(commands.Cog):
    @app_commands.command()
    @app_commands.rename(non_breaching="non-breaching")
    @extras("dice", "hidden", "force")
    async def hit(
        self,
        interaction: Interaction,
        target: OwnUnit,
        damage: Boxes,
        facing: Facing = "fore",
        non_breaching: bool = False,
        system: Location | None = None,
    ) -> None:
        """Take a hit through shields, armour and structure.

        Args:
            target: A flight, ship or type, or shield, breach and armour like 24 6 2
            damage: Before shields and armour
            facing: The side that is hit. By default fore
            non_breaching: The weapon does not breach shields
            system: The craft or system that is hit. By default a random one
        """
        await play(interaction, hits.hit.order(target, damage, facing, non_breaching, system))

    @app_commands.command()
    @attack
    async def fire(
        self,
        interaction: Interaction,
        target: Target,
        range: Text | None = None,
        attacker: OwnFlight | None = None,
        turret: Turret | None = None,
        facing: Facing = "fore",
    ) -> None:
        """Fire a flight's linked guns, or one turret mount.

        Args:
            target: A flight or ship. A type or a ship's defence also works
            range: In hexes. By default 1
            attacker: A flight. By default your own
            turret: A turret. By default the forward guns fire
            facing: The target's side. By default fore
        """
        await play(interaction, gunnery.fire.order(target, range, attacker, turret, facing))

    @app_commands.command()
    @extras("hidden", "force")
    async def jink(
        self, interaction: Interaction, levels: Range[int, 0, 20], unit: OwnFlight | None = None
    ) -> None:
        """Jink for this turn.

        Args:
            levels: Taken off shots at the flight, and its own
            unit: A flight. By default your own
        """
        await play(interaction, flights.jink.order(levels, unit))

    @app_commands.command()
    @extras("hidden", "force")
    async def boost(
        self,
        interaction: Interaction,
        amount: Range[int, 1, 99] | None = None,
        unit: OwnFlight | None = None,
    ) -> None:
        """Add to this turn's shield recharge.

        Args:
            amount: By default all that the sheet allows
            unit: A flight. By default your own
        """
        await play(interaction, flights.boost.order(amount, unit))

    @app_commands.command()
    @extras("hidden", "force")
    async def loadout(
        self,
        interaction: Interaction,
        unit: OwnFlight | None = None,
        guns: Guns | None = None,
        bank: Bank | None = None,
        missile: ForSale | None = None,
        count: Range[int, 0, 99] | None = None,
    ) -> None:
        """Choose a flight's guns and missiles, and see its cost.

        Args:
            unit: A flight. By default your own
            guns: A loadout from its sheet
            bank: The letter of a bank to load
            missile: The type for that bank
            count: For each craft. By default all that fit
        """
        await play(interaction, flights.loadout.order(unit, guns, bank, missile, count))
