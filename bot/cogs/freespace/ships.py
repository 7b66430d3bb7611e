"""Subspace drives, and a capital ship's systems and squadrons."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.command import Interaction, attack, extras, play
from bot.cogs.freespace.options import (
    Boxes,
    CraftType,
    Node,
    OwnShip,
    OwnUnit,
    Reactor,
    Some,
    Squadron,
)
from rules.games.freespace import (
    capitals,
    criticals,
    subspace,
)
from rules.games.freespace.subspace import Destination


class ShipCommands(commands.Cog):
    @app_commands.command()
    @attack
    async def jump(
        self,
        interaction: Interaction,
        unit: OwnUnit | None = None,
        to: Destination = "this system",
        hex: Node | None = None,
    ) -> None:
        """Use a subspace drive. A damaged one may fail.

        Args:
            unit: A flight or ship. By default your own
            to: Where it goes. By default off the map, within this system
            hex: The node that it leaves by. By default the first
        """
        await play(interaction, subspace.jump.order(unit, to, hex))

    @app_commands.command()
    async def node(self, interaction: Interaction, hex: Node, remove: bool = False) -> None:
        """GM: mark a hex as a jump node.

        Args:
            hex: As your map names it, like 1510
            remove: Take the node away
        """
        await play(interaction, subspace.node.order(hex, remove))

    @app_commands.command()
    @attack
    async def reactor(
        self,
        interaction: Interaction,
        ship: OwnShip | None = None,
        reactor: Reactor | None = None,
        damage: Range[int, 0, 999] = 0,
        power: Boxes | None = None,
        destroyed: bool = False,
    ) -> None:
        """Roll a reactor's critical, or enter its losses.

        Args:
            ship: A ship. By default your own
            reactor: Its name or number
            damage: Boxes to mark first
            power: Power lost to a critical that you rolled yourself
            destroyed: Mark all of its boxes
        """
        await play(interaction, criticals.reactor.order(ship, reactor, damage, power, destroyed))

    @app_commands.command()
    @attack
    async def sensors(
        self, interaction: Interaction, boost: Some, ship: OwnShip | None = None
    ) -> None:
        """Boost sensors. The critical is rolled at /next, or now if you type its die.

        Args:
            boost: The increase. From 7 to 9 is 2
            ship: A ship. By default your own
        """
        await play(interaction, criticals.sensors.order(boost, ship))

    @app_commands.command()
    @extras("hidden", "force")
    async def turn(
        self, interaction: Interaction, sides: Range[int, 1, 6] = 1, ship: OwnShip | None = None
    ) -> None:
        """Count a ship's turn against the super-capital limit.

        Args:
            sides: Hex sides. By default 1
            ship: A ship. By default your own
        """
        await play(interaction, capitals.turn.order(sides, ship))

    @app_commands.command()
    @extras("hidden", "force")
    async def squadrons(
        self,
        interaction: Interaction,
        ship: OwnShip | None = None,
        name: Squadron | None = None,
        type: CraftType | None = None,
        count: Range[int, 0, 999] | None = None,
        remove: bool = False,
    ) -> None:
        """Show or change the squadrons aboard a destroyer.

        Args:
            ship: A ship. By default your own
            name: A squadron to add or change
            type: What it flies
            count: How many. A new squadron has 12
            remove: Strike it off
        """
        await play(interaction, capitals.squadrons.order(ship, name, type, count, remove))
