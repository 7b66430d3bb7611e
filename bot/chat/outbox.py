"""The one exit for a reply, which settles who sees it and what happens if Discord fails."""

import asyncio
import logging
import secrets
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.chat.messages import files_of, menus_of, message, revision, unchanged
from bot.chat.permissions import Venue
from bot.chat.responses import (
    FAILED,
    Interaction,
    Sent,
    defer,
    describe,
    progress,
    respond_first,
    retried,
)
from bot.render.post import Link, Post, say
from bot.render.reply import Reply
from bot.render.text import escape, small

logger = logging.getLogger(__name__)
_UNACCEPTABLE = (400, 413)
_CANNOT_POST = "I could not post this for the table."
_NOT_ACCEPTED = "That was done, but Discord would not take my reply. It may be too large."
BOARDS_A_SECOND = 34
POSTS_A_SECOND = 8
"""Each may take a second request, for its picture."""


async def deliver(interaction: Interaction, reply: Reply) -> None:
    """A deferral is private and the first message takes its place, so that part then goes first."""
    if reply.revision:
        await _deliver_in_place(interaction, reply, reply.revision)
        return
    private = reply.private or say("Done.")
    private_first = reply.secret_inputs or progress(interaction).thinking or not reply.public
    if private_first and interaction.message and reply.public and not reply.private:
        await defer(interaction)  # A tap needs no answer of its own.
    elif private_first:
        await whisper(interaction, private)
    if reply.public and reply.secret_inputs:
        await _post_apart(interaction, reply.public)
    elif reply.public and await _respond(interaction, reply.public, private=False):
        # The change is on the disk, so the table must still hear of it.
        caller = escape(interaction.user.display_name)
        note = small(f"Discord lost my reply to {caller}, but this stands.")
        await _post_apart(interaction, replace(reply.public, lines=[*reply.public.lines, note]))
    if reply.private and not private_first:
        await whisper(interaction, private)


async def _deliver_in_place(interaction: Interaction, reply: Reply, post: Post) -> None:
    """If the message that was tapped cannot take it, what would have been an edit is a new one."""
    revised = await _revise(interaction, post, public=reply.revises_in_public)
    if not revised and reply.revises_in_public:
        await deliver(interaction, Reply(post, reply.private))
        return
    if not revised:
        await whisper(interaction, post)
    if reply.public:
        await _post_apart(interaction, reply.public)
    if reply.private:
        await whisper(interaction, reply.private)


async def _revise(interaction: Interaction, post: Post, *, public: bool) -> bool:
    """An old picture stays until the new one has been uploaded. A public one stays for good."""
    tapped = interaction.message
    if tapped is None or (public and tapped.flags.ephemeral):
        return False
    # An edit notifies nobody, so it mentions those whom the message has pinged already.
    post = replace(post, pings=[user.id for user in tapped.mentions])
    fields = revision(post)
    if not post.files:
        fields |= _with_its_files(tapped) if public else {"attachments": []}
    try:
        if not await _update(interaction, fields):
            await retried(lambda: interaction.edit_original_response(**fields))
    except FAILED as error:
        logger.warning("An update failed: %s", describe(error))
        return False
    progress(interaction).sent.append(
        Sent(post, tapped.id, public, interaction.edit_original_response)
    )
    return True


def _with_its_files(tapped: discord.Message) -> dict[str, Any]:
    """A first response that leaves them out has dropped them. None may mean one on its way."""
    return {"attachments": tapped.attachments} if tapped.attachments else {}


async def _update(interaction: Interaction, fields: dict[str, Any]) -> bool:
    return await respond_first(interaction, lambda: interaction.response.edit_message(**fields))


async def tell_privately(interaction: Interaction, text: str, *buttons: Link) -> None:
    """Send plain text, which may hold anything that a user typed."""
    await whisper(interaction, say(escape(text), buttons=buttons))


async def tell_later(followup: discord.Webhook, text: str) -> None:
    """The same, to someone whose command has been answered."""
    try:
        await retried(lambda: followup.send(**message(say(escape(text))), ephemeral=True))
    except FAILED as error:
        logger.warning("A reply failed: %s", describe(error))


async def whisper(interaction: Interaction, post: Post) -> None:
    if (tapped := interaction.message) and menus_of(tapped):
        # A choice cannot be made again while it is selected, and only an edit clears that.
        try:
            await _update(interaction, unchanged(tapped) | _with_its_files(tapped))
        except FAILED as error:
            logger.warning("A menu was not cleared: %s", describe(error))
    if is_unacceptable(await _respond(interaction, post, private=True)):
        await _respond(interaction, say(_NOT_ACCEPTED), private=True)


async def _respond(interaction: Interaction, post: Post, *, private: bool) -> Exception | None:
    """Returns the failure, if there was one. discord.py has retried a 429 or a 5xx by then."""
    state, fields = progress(interaction), message(post)
    # If Discord's answer is lost on the way, the interaction's id stands in for the message's.
    sent = Sent(post, interaction.id, not private, interaction.edit_original_response)

    async def send_first() -> None:
        nonlocal sent
        answer = await interaction.response.send_message(**fields, ephemeral=private)
        sent = sent._replace(id=answer.message_id or sent.id)

    try:
        if private and state.thinking:
            await retried(lambda: interaction.edit_original_response(**revision(post)))
            state.thinking = False
        elif not await respond_first(interaction, send_first):
            send = partial(interaction.followup.send, **fields, ephemeral=private, wait=True)
            followup = await retried(send)
            sent = sent._replace(id=followup.id, edit=followup.edit)
    except FAILED as error:
        logger.warning("A reply failed: %s", describe(error))
        return error
    state.sent.append(sent)
    return None


def is_unacceptable(failure: Exception | None) -> bool:
    return isinstance(failure, discord.HTTPException) and failure.status in _UNACCEPTABLE


async def post_in(channel: discord.abc.Messageable, post: Post) -> discord.Message:
    """Discord makes one message of all the tries that have one nonce."""
    nonce = secrets.token_hex(12)
    return await retried(lambda: channel.send(**message(post), nonce=nonce))


async def _post_apart(interaction: Interaction, post: Post) -> None:
    """A follow-up needs no access to the channel, but looks like a reply to a deleted message."""
    venue = Venue.of(interaction)
    if not venue.obstacle(posting=True) and (venue.granted.attach_files or not files_of(post)):
        await interaction.client.posting.take_turn()
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        try:
            posted = await post_in(channel, post)
        except FAILED as error:
            logger.warning("A channel message failed: %s", describe(error))
        else:
            progress(interaction).sent.append(Sent(post, posted.id, True, posted.edit))
            return
    # As a first response, it would show the table the command's options.
    state = progress(interaction)
    shielded = state.acknowledged and not state.thinking
    if not shielded or await _respond(interaction, post, private=False):
        await whisper(interaction, replace(post, lines=[_CANNOT_POST, *post.lines]))


# Keeps channel messages within the 50 requests a second that Discord allows a bot.
#
# discord.py learns of that limit only by breaking it, and enough breaches get the host blocked.
# Replies to commands do not count towards it.


class RateLimiter:
    def __init__(self, a_second: int, *, longest_gap: float) -> None:
        self._gap, self._lock = min(1 / a_second, longest_gap), asyncio.Lock()
        self._waiting = 0

    @property
    def backlog(self) -> float:
        """The seconds that a turn asked for now would wait."""
        return self._waiting * self._gap

    async def take_turn(self) -> None:
        self._waiting += 1
        try:
            async with self._lock:
                await asyncio.sleep(self._gap)
        finally:
            self._waiting -= 1
