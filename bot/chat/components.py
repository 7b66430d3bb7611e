"""Buttons, menus and forms that outlive the process: each names its order by an id.

One `DynamicItem` answers every click, so no view is kept in memory.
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
_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_MENU = discord.ComponentType.string_select.value
_STYLES = {style.name: style.value for style in discord.ButtonStyle}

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
    return {"type": _BUTTON, "custom_id": link.custom_id, "label": label, "style": style}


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
