"""A post as discord.py's arguments, which settles its mentions and its length."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.chat.components import view_of
from bot.render.post import File, Post
from bot.render.room import MESSAGE
from bot.render.text import length, mention, plain, small

CONTENT = 2000
COLOUR = 0x3B6EA5

_NOBODY = discord.AllowedMentions.none()


def message(post: Post) -> dict[str, Any]:
    """Long text goes in an embed, and any more in a file."""
    text, files = post.text, list(post.files)
    for user, name in post.people.items():
        if user not in post.pings:
            text = text.replace(mention(user), name)
    fields: dict[str, Any] = {"allowed_mentions": _only(post.pings)}
    if not MESSAGE.holds(text):
        files.append(File("reply.txt", plain(text).encode()))
        text = MESSAGE.cut(text, small("That is all that fits. The whole reply is attached."))
    if post.framed or length(text) > CONTENT:
        fields["embed"] = discord.Embed(description=text, colour=COLOUR)
        # A mention inside an embed pings nobody.
        text = " ".join(map(mention, post.pings))
    if text:
        fields["content"] = text
    if files:
        fields["files"] = [
            discord.File(BytesIO(f.content), f.name, description=f.description) for f in files
        ]
    if post.buttons:
        fields["view"] = view_of(post.controls)
    return fields


def _only(users: Sequence[int]) -> discord.AllowedMentions:
    if not users:
        return _NOBODY
    return _NOBODY.merge(discord.AllowedMentions(users=[*map(discord.Object, users)]))


def revision(post: Post) -> dict[str, Any]:
    """The same for an edit, which leaves nothing of what the message held before."""
    fields = {"content": None, "embed": None, "view": None} | message(post)
    fields["attachments"] = fields.pop("files", [])
    return fields


def unchanged(shown: discord.Message) -> dict[str, Any]:
    """An edit that only clears what is selected in a message's menus.

    It spells everything out, since Discord has refused an empty edit, and has dropped pictures.
    """
    view = discord.ui.View.from_message(shown, timeout=None)
    view.stop()
    return {
        "content": shown.content or None,
        "embeds": shown.embeds,
        "attachments": shown.attachments,
        "view": view,
        "allowed_mentions": _only([user.id for user in shown.mentions]),
    }
