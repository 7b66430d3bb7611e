"""What the bot says, once, when it joins a server."""

import logging

import discord

from bot.chat.failures import FAILED, describe
from bot.chat.outbox import post_in
from bot.chat.pace import Pace
from bot.render.post import PLAY, say

logger = logging.getLogger(__name__)

GREETING = (
    "**Babcom** runs Babylon 5 tabletop fights. Press **Play**, or type `/play` in any channel, to "
    "try one alone or to start one for your table. `/help` has more."
)


async def greet(server: discord.Guild, pace: Pace) -> None:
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
