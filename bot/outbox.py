"""The one exit for a message, which settles its audience, mentions and length."""

import logging
from io import BytesIO
from typing import Any

import discord

from bot.buttons import view_of
from bot.render.outcome import Reply
from bot.render.post import File, Post, say
from bot.render.text import escape, plain, small

CONTENT = 2000
EMBED = 4096
COLOUR = 0x3B6EA5

logger = logging.getLogger(__name__)
_NOBODY = discord.AllowedMentions.none()
_CANNOT_POST = "I could not post this for the table. Grant me Send Messages here."


def message(post: Post) -> dict[str, Any]:
    """A post as discord.py's arguments. Long text goes in an embed, and any more in a file."""
    text, files = post.text, list(post.files)
    fields: dict[str, Any] = {"allowed_mentions": _NOBODY}
    if _length(text) > EMBED:
        files.append(File("reply.txt", plain(text).encode()))
        text = _cut(text, small("That is all that fits. The whole reply is attached."))
    if post.framed or _length(text) > CONTENT:
        fields["embed"] = discord.Embed(description=text, colour=COLOUR)
        # A mention inside an embed pings nobody.
        text = " ".join(f"<@{user}>" for user in post.pings)
    if text:
        fields["content"] = text
    if post.pings:
        users = [discord.Object(user) for user in post.pings]
        fields["allowed_mentions"] = _NOBODY.merge(discord.AllowedMentions(users=users))
    if files:
        fields["files"] = [discord.File(BytesIO(file.content), file.name) for file in files]
    if post.buttons:
        fields["view"] = view_of(post.buttons)
    return fields


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord could count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _cut(text: str, ending: str) -> str:
    room = EMBED - len(ending) - 1
    kept = text.encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore")
    return f"{kept.rpartition(chr(10))[0] or kept}\n{ending}"


async def deliver(interaction: discord.Interaction[Any], reply: Reply) -> None:
    """A deferred command was deferred in private, so its public part stands apart too."""
    if reply.public and (reply.veiled or interaction.response.is_done()):
        await _respond(interaction, reply.private or say("Done."), private=True)
        await _post_apart(interaction, reply.public)
        return
    if reply.public:
        await _respond(interaction, reply.public, private=False)
    if reply.private or not reply.public:
        await _respond(interaction, reply.private or say("Done."), private=True)


async def tell_privately(interaction: discord.Interaction[Any], text: str) -> None:
    """Send plain text, which may hold anything that a user typed."""
    await _respond(interaction, say(escape(text)), private=True)


async def _respond(interaction: discord.Interaction[Any], post: Post, *, private: bool) -> None:
    try:
        if interaction.response.is_done():
            await interaction.followup.send(**message(post), ephemeral=private)
        else:
            await interaction.response.send_message(**message(post), ephemeral=private)
    except discord.HTTPException as error:
        logger.warning("A reply failed: %s %s", error.status, error.code)
        if not private:
            # The change is on the disk, so the table must still hear of it.
            await _post_apart(interaction, post)


async def _post_apart(interaction: discord.Interaction[Any], post: Post) -> None:
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    try:
        await channel.send(**message(post))
    except discord.HTTPException as error:
        logger.warning("A channel message failed: %s %s", error.status, error.code)
        await _respond(interaction, say(_CANNOT_POST, *post.lines), private=True)
