"""The way in for a user's file."""

import asyncio

import discord

from bot.cogs.command import Interaction
from rules.basics.refusal import Refusal
from rules.files.upload import Upload, require_small


async def receive(interaction: Interaction, file: discord.Attachment) -> Upload:
    """Deferred in private, since the table could otherwise open the file and read its secrets."""
    require_small(file.size)
    await interaction.response.defer(ephemeral=True, thinking=True)
    try:
        content = await file.read()
    except (discord.HTTPException, OSError):
        raise Refusal("Discord did not hand over that file. Attach it again.") from None
    return await asyncio.to_thread(Upload.of, file.filename, content)
