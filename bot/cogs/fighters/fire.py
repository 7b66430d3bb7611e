"""Fighter combat: `/dogfight` and `/af-fire`."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cogs.command import Interaction, attack, play
from bot.cogs.suggest import Suggest, Text, units
from rules.games.fighters.anti_fighter import af_fire
from rules.games.fighters.dogfight import dogfight
from rules.state.fighter import Fighter
from rules.state.missiles import Salvo
from rules.state.ship import Ship

Attacker = Transform[str, Suggest(units(Fighter, own=True, groups=True, types=True), many=True)]
Target = Transform[str, Suggest(units(Fighter, Ship, Salvo, types=True))]
Incoming = Transform[str, Suggest(units(Fighter, Salvo, groups=True, types=True), many=True)]
Gunship = Transform[str, Suggest(units(Ship, own=True, types=True))]
Shots = Range[int, 1, 20]


class Fighters(commands.Cog):
    @app_commands.command()
    @attack
    async def dogfight(
        self,
        interaction: Interaction,
        target: Target | None = None,
        range: Text | None = None,
        attacker: Attacker | None = None,
    ) -> None:
        """Fire a fighter or a whole flight.

        Args:
            target: A fighter, ship or missile salvo, or a type such as Nial
            range: In MU. By default the map's, or else 4 to 6
            attacker: A fighter, flight or type. By default your own fighter
        """
        await play(interaction, dogfight.order(target, range, attacker))

    @app_commands.command(name="af-fire")
    @attack
    async def af_fire(
        self,
        interaction: Interaction,
        targets: Incoming,
        range: Text | None = None,
        ship: Gunship | None = None,
        shots: Shots = 1,
    ) -> None:
        """Fire a ship's anti-fighter weapons.

        Args:
            targets: Fighters, flights or salvos, like Raider 1, Raider 3 at 8
            range: In MU. By default the map's, or else 4 to 6
            ship: The ship that fires. By default your own
            shots: How many at each target. By default one
        """
        await play(interaction, af_fire.order(targets, range, ship, shots))
