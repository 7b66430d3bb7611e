"""Slash commands. Nearly all are made from the declaration of a move or an admin command."""

from discord.ext import commands

from bot.app.admin_commands import ADMIN_COMMANDS_BY_TOPIC
from bot.cogs import handwritten
from bot.cogs.declared import TopicCog
from bot.cogs.simulation import Simulation
from rules.rulebook import RULEBOOK


async def add_all(bot: commands.AutoShardedBot) -> None:
    topics = [TopicCog(bot, game.name, game.moves) for game in RULEBOOK if game.moves]
    topics += [
        TopicCog(bot, name, admin_commands)
        for name, admin_commands in ADMIN_COMMANDS_BY_TOPIC.items()
    ]
    topics.append(
        TopicCog(bot, "Users and files", by_hand=handwritten.WITH_A_USER | handwritten.WITH_A_FILE)
    )
    for cog in (*topics, Simulation()):
        await bot.add_cog(cog)
