"""A post as discord.py's arguments: its mentions, its length, and its buttons and menus."""

import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.render.post import MOST_ROWS, Button, Control, File, Link, Menu, Picture, Post, in_rows
from bot.render.text import MESSAGE, length, mention, plain, shortened, small

LABEL, CHOICE = 80, 100
"""The characters that Discord allows on a button and in a menu."""
logger = logging.getLogger(__name__)
CONTENT = 2000
COLOUR = 0x3B6EA5
_NOBODY = discord.AllowedMentions.none()


def view_of(controls: Sequence[Control]) -> ui.View:
    """It is only sent, and is stopped so that discord.py neither keeps it nor times it out.

    Too many rows is our own fault. It is logged, and the reply goes with what fits.
    """
    view, rows = ui.View(timeout=None), in_rows(controls)
    if len(rows) > MOST_ROWS:
        logger.error("A reply has %d rows of controls, and lost the last", len(rows))
    for number, row in enumerate(rows[:MOST_ROWS]):
        for control in row:
            view.add_item(_item(control, number))
    view.stop()
    return view


def _item(control: Control, row: int) -> ui.Item[ui.View]:
    if isinstance(control, Menu):
        options = [
            discord.SelectOption(label=shortened(link.label, CHOICE), value=link.custom_id)
            for link in map(_linked, control.choices)
        ]
        return ui.Select(
            custom_id=f"menu:{row}", placeholder=control.prompt, options=options, row=row
        )
    link = _linked(control)
    return ui.Button(
        label=shortened(link.label, LABEL),
        style=discord.ButtonStyle[link.style],
        custom_id=link.custom_id,
        row=row,
    )


def _linked(button: Button | Link) -> Link:
    assert isinstance(button, Link), "a button must be stored before it is sent"
    return button


def menus_of(message: discord.Message) -> list[discord.SelectMenu]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [each for row in rows for each in row.children if isinstance(each, discord.SelectMenu)]


def message(post: Post) -> dict[str, Any]:
    """Its words and controls. Long text goes in an embed, and any more in a file."""
    text, fields = _text(post), dict[str, Any](allowed_mentions=_only(post.pings))
    if not MESSAGE.holds(text):
        text = MESSAGE.cut(text, small("That is all that fits. The whole reply is attached."))
    if post.framed or length(text) > CONTENT:
        # A mention inside an embed pings nobody, so the header stays outside.
        header, _, text = text.partition("\n") if post.header else ("", "", text)
        fields["embed"] = discord.Embed(description=text, colour=COLOUR)
        text = header or " ".join(map(mention, post.pings))
    if text:
        fields["content"] = text
    if post.buttons:
        fields["view"] = view_of(post.controls)
    return fields


def files_of(post: Post) -> list[File | Picture]:
    text = _text(post)
    return (
        post.files
        if MESSAGE.holds(text)
        else [*post.files, File("reply.txt", plain(text).encode())]
    )


def _text(post: Post) -> str:
    text = post.text
    for user, name in post.people.items():
        if user not in post.pings:
            text = text.replace(mention(user), name)
    return text


def _only(users: Sequence[int]) -> discord.AllowedMentions:
    if not users:
        return _NOBODY
    return _NOBODY.merge(discord.AllowedMentions(users=[*map(discord.Object, users)]))


def revision(post: Post) -> dict[str, Any]:
    """The same for an edit, which leaves nothing of the words and controls that it held before."""
    return {"content": None, "embed": None, "view": None} | message(post)


def unchanged(shown: discord.Message) -> dict[str, Any]:
    """An edit that only clears what is selected in a message's menus.

    It spells everything out, since Discord has refused an empty edit.
    """
    view = discord.ui.View.from_message(shown, timeout=None)
    view.stop()
    return {
        "content": shown.content or None,
        "embeds": shown.embeds,
        "view": view,
        "allowed_mentions": _only([user.id for user in shown.mentions]),
    }
