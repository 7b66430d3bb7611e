"""The commands that take a file or one of Discord's users."""

from collections.abc import Callable
from functools import partial

import discord
from discord.app_commands import Transform

from bot.app.admin import encounter_files, homebrew
from bot.app.admin.encounters import NameGm
from bot.app.campaign import campaigns
from bot.app.transaction import Transaction
from bot.chat.dispatcher import answering
from bot.chat.responses import FAILED, defer, retried
from bot.cogs.declared import Callback, Interaction, Suggesting, dispatch
from rules.basics.refusal import Refusal
from rules.engine.orders import Order
from rules.files.upload import require_small
from rules.games.shared.seating import Claim

Claimable = Transform[str, Suggesting(Claim, "unit")]
Reader = Callable[[str, bytes, Transaction], Order]
"""From a file's name and content to the order that imports it."""


async def claim(
    interaction: Interaction, unit: Claimable, player: discord.User | None = None
) -> None:
    """Take a unit as your own.

    Args:
        unit: Units or groups on a side that is open to players
        player: GM: who gets it. By default you
    """
    who = player or interaction.user
    await dispatch(interaction, Claim.order(unit=unit, player=who.id, name=who.display_name))


async def name_gm(
    interaction: Interaction, player: discord.User | None = None, remove: bool = False
) -> None:
    """Name a co-GM, or take over with Manage Channels.

    Args:
        player: Who becomes a GM. By default you
        remove: Stand them down instead
    """
    who = player or interaction.user
    await dispatch(interaction, NameGm.order(user=who.id, name=who.display_name, remove=remove))


WITH_A_USER: dict[str, Callback] = {Claim.verb: claim, NameGm.verb: name_gm}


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
        await _import(interaction, file, campaigns.order_for)


WITH_A_FILE: dict[str, Callback] = {
    encounter_files.ImportEncounter.verb: import_encounter,
    homebrew.ImportHomebrew.verb: import_homebrew,
    campaigns.ImportCampaign.verb: import_campaign,
}
