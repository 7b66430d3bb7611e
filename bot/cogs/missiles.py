"""`/missile`."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cogs.command import Interaction, extras, play
from bot.cogs.suggest import Suggest, Text, units
from rules.games.missiles.salvos import launch
from rules.games.missiles.strikes import attack
from rules.state.missiles import MISSILES, Salvo
from rules.state.ship import Ship

Carrier = Transform[str, Suggest(units(Ship, own=True, types=True))]
Target = Transform[str, Suggest(units(Ship, types=True))]
Salvos = Transform[str, Suggest(units(Salvo, own=True, types=True), many=True)]
Missiles = Range[int, 1, MISSILES.salvo]


class Missile(commands.GroupCog, name="missile", description="Missile salvos"):
    @app_commands.command()
    @extras("hidden", "force")
    async def launch(
        self,
        interaction: Interaction,
        ship: Carrier,
        target: Target,
        range: Text | None = None,
        salvos: Range[int, 1, 12] = 1,
    ) -> None:
        """Launch missiles at a ship. They fly on by themselves each turn.

        Args:
            ship: The carrier
            target: The ship that they home on
            range: In MU. By default the map's
            salvos: How many launchers fire. By default one
        """
        await play(interaction, launch.order(ship, target, range, salvos))

    @app_commands.command()
    @extras("dice", "hidden", "force")
    async def attack(
        self,
        interaction: Interaction,
        salvo: Salvos,
        target: Target | None = None,
        range: Text | None = None,
        missiles: Missiles | None = None,
    ) -> None:
        """Attack with salvos that have arrived.

        Args:
            salvo: Salvos, or a class
            target: A ship. By default the one that it was launched at
            range: In MU. By default the map's, or what is left of its flight
            missiles: How many are left. By default all that it has
        """
        await play(interaction, attack.order(salvo, target, range, missiles))
