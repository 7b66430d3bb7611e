"""The one exit for a message, which settles its audience, mentions and length."""

import asyncio
import logging
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import Any, TypeVar

import discord

from bot.chat.components import Controls, has_a_menu, modal_of
from bot.chat.failures import FAILED, UNREACHABLE, describe
from bot.render.post import File, Form, Post, say
from bot.render.reply import Reply
from bot.render.room import MESSAGE
from bot.render.text import escape, length, mention, plain, small

T = TypeVar("T")
Interaction = discord.Interaction[Any]

CONTENT = 2000
COLOUR = 0x3B6EA5
DEFER_AFTER = 1.8
"""Seconds. Discord wants a first response within three, and the way there and back counts."""


logger = logging.getLogger(__name__)
_NOBODY = discord.AllowedMentions.none()
_ALREADY_ACKNOWLEDGED = 40060
_UNACCEPTABLE = (400, 413)
_CANNOT_POST = "I could not post this for the table."
_NO_FORM = "I could not open that form. Tap it again."
_NOT_ACCEPTED = "That was done, but Discord would not take my reply. It may be too large."


def message(post: Post) -> dict[str, Any]:
    """A post as discord.py's arguments. Long text goes in an embed, and any more in a file."""
    text, files = post.text, list(post.files)
    fields: dict[str, Any] = {"allowed_mentions": _NOBODY}
    if not MESSAGE.holds(text):
        files.append(File("reply.txt", plain(text).encode()))
        text = MESSAGE.cut(text, small("That is all that fits. The whole reply is attached."))
    if post.framed or length(text) > CONTENT:
        fields["embed"] = discord.Embed(description=text, colour=COLOUR)
        # A mention inside an embed pings nobody.
        text = " ".join(map(mention, post.pings))
    if text:
        fields["content"] = text
    if post.pings:
        fields["allowed_mentions"] = _only(post.pings)
    if files:
        fields["files"] = [
            discord.File(BytesIO(f.content), f.name, description=f.description) for f in files
        ]
    if post.buttons:
        fields["view"] = Controls(post.controls)
    return fields


def _only(users: Iterable[int]) -> discord.AllowedMentions:
    return _NOBODY.merge(discord.AllowedMentions(users=[*map(discord.Object, users)]))


def revision(post: Post) -> dict[str, Any]:
    """The same for an edit, which leaves nothing of what the message held before."""
    fields = {"content": None, "embed": None, "view": None} | message(post)
    fields["attachments"] = fields.pop("files", [])
    return fields


async def in_time(interaction: Interaction, work: Awaitable[T]) -> T:
    """Wait for work, and defer if it is slow. That is done in private, since it may be refused."""
    deferrals: list[asyncio.Task[None]] = []
    alarm = asyncio.get_running_loop().call_later(
        DEFER_AFTER, lambda: deferrals.append(asyncio.create_task(_defer(interaction)))
    )
    try:
        return await work
    finally:
        alarm.cancel()
        for deferral in deferrals:
            await deferral


async def _defer(interaction: Interaction) -> None:
    """A tap gets no "thinking", after which its message could no longer change in place."""
    try:
        if not _answered(interaction):
            await interaction.response.defer(ephemeral=True, thinking=not interaction.message)
    except FAILED as error:
        logger.warning("A reply could not be deferred: %s", describe(error))


async def deliver(interaction: Interaction, reply: Reply) -> None:
    """A deferral is private and the first message takes its place, so that part then goes first."""
    if reply.form:
        await _ask(interaction, reply.form, reply.private)
        return
    if reply.revision:
        await _deliver_in_place(interaction, reply, reply.revision)
        return
    private = reply.private or say("Done.")
    private_first = reply.secret_inputs or _thinking(interaction) or not reply.public
    if private_first and interaction.message and reply.public and not reply.private:
        await _defer(interaction)  # A tap needs no answer of its own.
    elif private_first:
        await _whisper(interaction, private)
    if reply.public and reply.secret_inputs:
        await _post_apart(interaction, reply.public)
    elif reply.public and await _respond(interaction, reply.public, private=False):
        # The change is on the disk, so the table must still hear of it.
        caller = escape(interaction.user.display_name)
        note = small(f"Discord lost my reply to {caller}, but this stands.")
        await _post_apart(interaction, replace(reply.public, lines=[*reply.public.lines, note]))
    if reply.private and not private_first:
        await _whisper(interaction, private)


async def _ask(interaction: Interaction, form: Form, instead: Post) -> None:
    """A form can only be a first response, and never to another form."""
    if not _answered(interaction) and interaction.type is not discord.InteractionType.modal_submit:
        try:
            await interaction.response.send_modal(modal_of(form))
            return
        except FAILED as error:
            logger.warning("A form failed: %s", describe(error))
    await _whisper(interaction, instead or say(_NO_FORM))


async def _deliver_in_place(interaction: Interaction, reply: Reply, post: Post) -> None:
    """If the message that was tapped cannot take it, what would have been an edit is a new one."""
    revised = await _revise(interaction, post, public=reply.revises_in_public)
    if not revised and reply.revises_in_public:
        await deliver(interaction, Reply(post, reply.private))
        return
    if not revised:
        await _whisper(interaction, post)
    if reply.public:
        await _post_apart(interaction, reply.public)
    if reply.private:
        await _whisper(interaction, reply.private)


async def _revise(interaction: Interaction, post: Post, *, public: bool) -> bool:
    """An old picture stays until the new one has been uploaded. A public one stays for good."""
    tapped = interaction.message
    if tapped is None or (public and tapped.flags.ephemeral):
        return False
    fields = revision(post)
    # An edit notifies nobody, but it takes away each mention that it does not allow.
    fields["allowed_mentions"] = _only(user.id for user in tapped.mentions)
    files = fields.pop("attachments")
    if not (files or public):
        fields["attachments"] = []
    try:
        if _answered(interaction):
            await interaction.edit_original_response(**fields)
        else:
            await interaction.response.edit_message(**fields)
    except FAILED as error:
        logger.warning("An update failed: %s", describe(error))
        return False
    if files:
        await _attach(interaction, files)
    return True


async def tell_privately(interaction: Interaction, text: str) -> None:
    """Send plain text, which may hold anything that a user typed."""
    await _whisper(interaction, say(escape(text)))


async def tell_later(followup: discord.Webhook, text: str) -> None:
    """The same, to someone whose command has been answered."""
    try:
        await followup.send(**message(say(escape(text))), ephemeral=True)
    except FAILED as error:
        logger.warning("A reply failed: %s", describe(error))


async def _whisper(interaction: Interaction, post: Post) -> None:
    if not _answered(interaction) and has_a_menu(interaction.message):
        # A choice cannot be made again while it is selected, and only an update clears that.
        with suppress(*FAILED):
            await interaction.response.edit_message()
    if _is_unacceptable(await _respond(interaction, post, private=True)):
        await _respond(interaction, say(_NOT_ACCEPTED), private=True)


async def _respond(interaction: Interaction, post: Post, *, private: bool) -> Exception | None:
    """Returns the failure, if there was one. discord.py has retried a 429 or a 5xx by then."""
    try:
        if private and _thinking(interaction):
            await interaction.edit_original_response(**revision(post))
            interaction.extras["answered"] = True
        elif _answered(interaction):
            await interaction.followup.send(**message(post), ephemeral=private)
        else:
            await _respond_first(interaction, post, private=private)
    except FAILED as error:
        logger.warning("A reply failed: %s", describe(error))
        return error
    return None


async def _respond_first(interaction: Interaction, post: Post, *, private: bool) -> None:
    """An upload could miss the three seconds, so the words go first and the files join them."""
    fields = message(post)
    files = fields.pop("files", None)
    try:
        try:
            await interaction.response.send_message(**fields, ephemeral=private)
        except UNREACHABLE:
            # Discord takes only one first response, so this is safe to try again.
            await interaction.response.send_message(**fields, ephemeral=private)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        # An earlier try arrived after all, which discord.py does not record.
        interaction.extras["answered"] = True
    if files:
        await _attach(interaction, files)


async def _attach(interaction: Interaction, files: list[discord.File]) -> None:
    try:
        await interaction.edit_original_response(attachments=files)
    except FAILED as error:
        logger.warning("An upload failed: %s", describe(error))
        names = ", ".join(file.filename for file in files)
        cause = " It may be too large." if _is_unacceptable(error) else ""
        await tell_privately(
            interaction, f"That was done, but Discord did not take {names}.{cause}"
        )


def _is_unacceptable(failure: Exception | None) -> bool:
    return isinstance(failure, discord.HTTPException) and failure.status in _UNACCEPTABLE


def _thinking(interaction: Interaction) -> bool:
    """Whether it was deferred, and Discord still shows that in place of a reply."""
    deferred = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    return deferred and "answered" not in interaction.extras


def _answered(interaction: Interaction) -> bool:
    return interaction.response.is_done() or "answered" in interaction.extras


async def _post_apart(interaction: Interaction, post: Post) -> None:
    """A follow-up needs no access to the channel, but looks like a reply to a deleted message."""
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    await interaction.client.posting.take_turn()
    try:
        await channel.send(**message(post))
    except FAILED as error:
        logger.warning("A channel message failed: %s", describe(error))
        # As a first response, it would show the table the command's options.
        shielded = _answered(interaction) and not _thinking(interaction)
        if not shielded or await _respond(interaction, post, private=False):
            await _whisper(interaction, replace(post, lines=[_CANNOT_POST, *post.lines]))
