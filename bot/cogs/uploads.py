"""The commands that take a file."""

from collections.abc import Callable
from functools import partial

import discord

from bot.app.campaign import files
from bot.app.chores import encounter_files, homebrew
from bot.app.transaction import Transaction
from bot.chat.dispatcher import answering
from bot.chat.failures import FAILED, retried
from bot.chat.responses import defer
from bot.cogs.command import Callback, Interaction, dispatch
from rules.basics.refusal import Refusal
from rules.engine.orders import Order
from rules.files.upload import require_small

Reader = Callable[[str, bytes, Transaction], Order]
"""From a file's name and content to the order that imports it."""


async def _import(interaction: Interaction, file: discord.Attachment, reader: Reader) -> None:
    """Deferred in private, since the table could otherwise open the file and read its secrets."""
    require_small(file.size)
    if not await defer(interaction):
        return
    try:
        content = await retried(file.read)
    except FAILED:
        raise Refusal("Discord did not hand over that file. Attach it again.") from None
    work = partial(reader, file.filename, content)
    await dispatch(interaction, await interaction.client.dispatcher.read(interaction, work))


async def import_encounter(interaction: Interaction, file: discord.Attachment) -> None:
    """Bring back an exported encounter, or add the units of a roster.

    Args:
        file: JSON from /encounter export, or a spreadsheet with columns name, type, side, count
    """
    async with answering(interaction):
        await _import(interaction, file, encounter_files.order_for)


async def import_homebrew(
    interaction: Interaction, file: discord.Attachment, secret: bool | None = None
) -> None:
    """Add craft, weapons or scenarios from a file.

    Args:
        file: TOML or JSON. /homebrew export gives a template
        secret: Keep it for you and your co-GMs. By default, if it has a hidden unit or a GM's note
    """
    async with answering(interaction):
        await _import(interaction, file, partial(homebrew.order_for, secret=secret))


async def import_campaign(interaction: Interaction, file: discord.Attachment) -> None:
    """Bring back an exported campaign, with you as a GM of it.

    Args:
        file: JSON from /campaign export
    """
    async with answering(interaction):
        await _import(interaction, file, files.order_for)


COMMANDS: dict[str, Callback] = {
    encounter_files.ImportEncounter.verb: import_encounter,
    homebrew.ImportHomebrew.verb: import_homebrew,
    files.ImportCampaign.verb: import_campaign,
}
