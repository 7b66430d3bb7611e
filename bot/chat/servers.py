"""The servers that the bot is in, and what it says on joining one."""

import asyncio
import json
import logging

import discord
from discord.ext import commands

from bot.chat.outbox import RateLimiter, post_in
from bot.chat.responses import FAILED, describe
from bot.render.post import PLAY, say

logger = logging.getLogger(__name__)
GREETING = (
    "**Babcom** runs Babylon 5 tabletop fights. Press **Play**, or type `/play` in any channel, to "
    "try one alone or to start one for your table. `/help` has more."
)


# When a connection cannot be resumed, Discord starts again with READY, which lists them all. It
# says nothing of a server that removed the bot meanwhile, and discord.py goes on listing that one.


class Membership:
    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._gone: set[int] = set()
        """Those that discord.py still lists."""
        self.changed = asyncio.Event()
        bot.add_listener(self._on_event, "on_socket_raw_receive")
        bot.add_listener(self._on_change, "on_guild_join")
        bot.add_listener(self._on_change, "on_guild_remove")

    @property
    def servers(self) -> list[int]:
        return [server.id for server in self._bot.guilds if server.id not in self._gone]

    def __contains__(self, server: int) -> bool:
        return server not in self._gone and self._bot.get_guild(server) is not None

    async def _on_event(self, text: str) -> None:
        if '"READY"' not in text or (event := json.loads(text))["t"] != "READY":
            return
        listed, shard = {int(each["id"]) for each in event["d"]["guilds"]}, event["d"]["shard"][0]
        self._gone |= {server.id for server in self._bot.guilds if server.shard_id == shard}
        self._gone -= listed
        self.changed.set()

    async def _on_change(self, server: discord.Guild) -> None:
        self._gone.discard(server.id)
        self.changed.set()


async def greet(server: discord.Guild, pace: RateLimiter) -> None:
    """In the server's own channel for such news, or else the first in which the bot may post."""
    for channel in filter(None, [server.system_channel, *server.text_channels]):
        allowed = channel.permissions_for(server.me)
        if allowed.view_channel and allowed.send_messages:
            await pace.take_turn()
            try:
                await post_in(channel, say(GREETING, buttons=[PLAY]))
            except FAILED as error:
                logger.warning("A greeting failed: %s", describe(error))
            return
