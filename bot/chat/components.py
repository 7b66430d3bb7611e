"""Buttons, menus and forms that outlive the process: each names its order by an id.

One `DynamicItem` answers every click. A view is only for sending, and is stopped first, so that
discord.py does not keep it in memory or time it out.
"""

import logging
import re
from collections.abc import Mapping, Sequence
from typing import Any, Self

import discord
from discord import ui

from bot.render.post import MOST_ROWS, Button, Control, Form, Link, Menu, in_rows
from bot.render.text import shortened

LABEL, CHOICE, TITLE = 80, 100, 45
"""The characters that Discord allows on a button, in a menu and at the head of a form."""
FORM = "form:"

logger = logging.getLogger(__name__)


class StoredControl(
    ui.DynamicItem[ui.Button[ui.View] | ui.Select[ui.View]],
    template=r"(entry|board|panel|help|cancel|menu):[0-9a-z:]+",
):
    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction[Any], item: ui.Item[Any], _match: re.Match[str], /
    ) -> Self:
        assert isinstance(item, ui.Button | ui.Select)
        return cls(item)

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        return bool(await interaction.client.admit(interaction))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        """Each choice of a menu has for its value the id that it would have as a button."""
        chosen = self.item.values[0] if isinstance(self.item, ui.Select) else self.custom_id
        await interaction.client.dispatcher.click(interaction, chosen)


def view_of(controls: Sequence[Control]) -> ui.View:
    """Too many rows is our own fault. It is logged, and the reply still goes, with what fits."""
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
    style = discord.ButtonStyle[link.style]
    return ui.Button(
        label=shortened(link.label, LABEL), custom_id=link.custom_id, style=style, row=row
    )


def _linked(button: Button | Link) -> Link:
    assert isinstance(button, Link), "a button must be stored before it is sent"
    return button


def has_a_menu(message: discord.Message | None) -> bool:
    rows = message.components if message else []
    controls = [each for row in rows if isinstance(row, discord.ActionRow) for each in row.children]
    return any(isinstance(control, discord.SelectMenu) for control in controls)


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(
        title=shortened(form.title, TITLE), custom_id=FORM + form.custom_id, timeout=None
    )
    for blank in form.blanks:
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=blank.name,
            required=blank.required,
            max_length=blank.longest,
            style=discord.TextStyle.paragraph if blank.example else discord.TextStyle.short,
            placeholder=blank.example and shortened(blank.example, CHOICE),
            default=blank.text[: blank.longest] or None,
        )
        text = blank.name.replace("_", " ").capitalize()
        modal.add_item(
            ui.Label(text=text, description=shortened(blank.hint, CHOICE), component=field)
        )
    modal.stop()
    return modal


def answers_in(submission: Mapping[str, Any]) -> dict[str, str]:
    fields = [label["component"] for label in submission["components"]]
    return {field["custom_id"]: field.get("value") or "" for field in fields}
