"""`/setback`."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.command import Interaction, extras, play
from bot.cogs.personal.people import Weapon
from bot.cogs.suggest import Ability, AnyUnits, Difficulty, Text
from rules.games.personal.setback import Risk, setback


class Setbacks(commands.Cog):
    @app_commands.command()
    @extras("dice", "modifier")
    async def setback(
        self,
        interaction: Interaction,
        names: AnyUnits | None = None,
        ability: Ability | None = None,
        difficulty: Difficulty | None = None,
        reason: Text | None = None,
        risk: Risk | None = None,
        weapon: Weapon | None = None,
    ) -> None:
        """GM: make a hidden check for a Setback or a Benefit.

        Args:
            names: Units, groups or any names, with commas. Each gets a roll
            ability: Attribute + skill + 2 for a specialty
            difficulty: A name, like Tricky, or a number
            reason: What it is for, for your log
            risk: What a Setback would set off, to be told the consequence
            weapon: The weapon that has the converter. By default the one carried
        """
        await play(interaction, setback.order(names, ability, difficulty, reason, risk, weapon))
