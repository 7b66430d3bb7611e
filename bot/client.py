"""The bot: discord.py's client, with a table and every cog."""

from importlib import import_module
from random import Random, SystemRandom

import discord
from discord.ext import commands

from bot.boards import Boards
from bot.buttons import TableButton
from bot.settings import Settings
from bot.store.database import Store
from bot.table import Table

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)


class Babcom(commands.Bot):
    def __init__(self, settings: Settings, source: Random | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.store = Store(settings.db)
        self.boards = Boards(self, self.store, settings.board_delay)
        self.table = Table(self.store, self.boards, source or SystemRandom())

    async def setup_hook(self) -> None:
        self.add_dynamic_items(TableButton)
        await import_module("bot.cogs").add_all(self)
        await self.tree.sync()

    async def close(self) -> None:
        await self.boards.finish()
        await super().close()
        self.store.close()
