"""Buttons and menus that outlive the process: each names its order by an id."""

import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.render.post import MOST_ROWS, Button, Control, Link, Menu, in_rows
from bot.render.text import shortened

LABEL, CHOICE = 80, 100
"""The characters that Discord allows on a button and in a menu."""
_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_MENU = discord.ComponentType.string_select.value
_STYLES = {style.name: style.value for style in discord.ButtonStyle}

logger = logging.getLogger(__name__)


class Controls(ui.View):
    """A view that is only sent. It is stopped, so that discord.py neither keeps nor times it out.

    It writes Discord's JSON itself, since an item for each button would be made only for that.
    """

    def __init__(self, controls: Sequence[Control]) -> None:
        super().__init__(timeout=None)
        self._rows = in_rows(controls)
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        """Too many rows is our own fault. It is logged, and the reply goes with what fits."""
        if len(self._rows) > MOST_ROWS:
            logger.error("A reply has %d rows of controls, and lost the last", len(self._rows))
        return [
            {"type": _ROW, "components": [_component(control, number) for control in row]}
            for number, row in enumerate(self._rows[:MOST_ROWS])
        ]


def _component(control: Control, row: int) -> dict[str, Any]:
    if isinstance(control, Menu):
        options = [
            {"label": shortened(link.label, CHOICE), "value": link.custom_id}
            for link in map(_linked, control.choices)
        ]
        prompt = control.prompt
        return {
            "type": _MENU,
            "custom_id": f"menu:{row}",
            "placeholder": prompt,
            "options": options,
        }
    link = _linked(control)
    label, style = shortened(link.label, LABEL), _STYLES[link.style]
    button = {"type": _BUTTON, "custom_id": link.custom_id, "label": label, "style": style}
    return button | {"disabled": True} if link.disabled else button


def _linked(button: Button | Link) -> Link:
    assert isinstance(button, Link), "a button must be stored before it is sent"
    return button


def menus_of(message: discord.Message) -> list[discord.SelectMenu]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [each for row in rows for each in row.children if isinstance(each, discord.SelectMenu)]
