"""Buttons and menus that outlive the process: each names its order by an id."""

import logging
from collections.abc import Sequence

import discord
from discord import ui

from bot.render.post import MOST_ROWS, Button, Control, Link, Menu, in_rows
from bot.render.text import shortened

LABEL, CHOICE = 80, 100
"""The characters that Discord allows on a button and in a menu."""
logger = logging.getLogger(__name__)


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
        disabled=link.disabled,
        row=row,
    )


def _linked(button: Button | Link) -> Link:
    assert isinstance(button, Link), "a button must be stored before it is sent"
    return button


def menus_of(message: discord.Message) -> list[discord.SelectMenu]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [each for row in rows for each in row.children if isinstance(each, discord.SelectMenu)]
