"""Forms: opening one, reading it, and letting it be opened again once it is closed or refused."""

import logging
from collections.abc import Mapping
from typing import Any

import discord
from cachetools import LRUCache, TTLCache
from discord import ui

from bot.app.orders.forms import Answers
from bot.chat import outbox
from bot.chat.messages import CHOICE, menus_of, unchanged
from bot.chat.responses import FAILED, Interaction, describe, respond_first, retried
from bot.render.post import NO, YES, Blank, Form, Link, Post, say
from bot.render.text import shortened

FORM = "form:"
TITLE = 45
"""The characters that Discord allows at the head of a form."""

logger = logging.getLogger(__name__)

_SHORT_LIST = 5
_REMEMBERED = 2000
_TOKEN_LIFE = 14 * 60
"""Seconds. Discord allows fifteen minutes."""
_NO_FORM = "I could not open that form. Tap it again."


class Forms:
    """What it remembers is in memory alone, since a refusal writes nothing."""

    def __init__(self) -> None:
        self._typed = LRUCache[tuple[int, str], Answers](_REMEMBERED)
        """What was typed, by its user and its form."""
        self._editors = TTLCache[int, discord.Webhook](_REMEMBERED, _TOKEN_LIFE)
        """The way to edit a private panel, by the id of the interaction that drew it."""

    def note_panel(self, drawn_by: Interaction) -> None:
        self._editors[drawn_by.id] = drawn_by.followup

    def keep_answers(self, user: int, form: str, answers: Answers) -> None:
        """Until they are dropped, that form opens with them."""
        self._typed[user, form] = answers

    def drop_answers(self, user: int, form: str) -> None:
        self._typed.pop((user, form), None)

    async def open(self, interaction: Interaction, form: Form, instead: Post) -> None:
        """`instead` is a private message with a button for it, if there is one already."""
        modal = _modal(form, self._typed.get((interaction.user.id, form.custom_id), {}))
        opener = [Link(f"{form.title}…", form.custom_id, "primary")]
        if not await _send(interaction, modal):
            await outbox.whisper(interaction, instead or say(_NO_FORM, buttons=opener))
        elif (panel := _chosen_on(interaction)) and not await self._clear_choice(panel):
            await outbox.whisper(
                interaction, say("If you close the form, this opens it again.", buttons=opener)
            )

    async def _clear_choice(self, panel: discord.Message) -> bool:
        """A choice cannot be made again while it is selected, and only an edit clears that.

        Discord says nothing when a form is closed, so the edit is made as it opens. The interaction
        that opened the form has no message to edit, so the one that drew the panel does it.
        """
        _, drawn_by, _ = menus_of(panel)[0].options[0].value.split(":")
        if editor := self._editors.get(int(drawn_by)):
            try:
                await retried(lambda: editor.edit_message(panel.id, **unchanged(panel)))
            except FAILED as error:
                logger.warning("A menu was not cleared: %s", describe(error))
            else:
                return True
        return False


def _chosen_on(interaction: Interaction) -> discord.Message | None:
    """The message whose menu was used, if one was."""
    return interaction.message if "values" in (interaction.data or ()) else None


async def _send(interaction: Interaction, modal: ui.Modal) -> bool:
    """A form can only be a first response, and never to another form."""
    if interaction.type is discord.InteractionType.modal_submit:
        return False
    try:
        return await respond_first(interaction, lambda: interaction.response.send_modal(modal))
    except FAILED as error:
        logger.warning("A form failed: %s", describe(error))
        return False


def _modal(form: Form, typed: Answers) -> ui.Modal:
    modal = ui.Modal(
        title=shortened(form.title, TITLE), custom_id=FORM + form.custom_id, timeout=None
    )
    for blank in form.blanks:
        field = _field(blank, typed.get(blank.name, blank.text))
        text = blank.name.replace("_", " ").strip().capitalize()
        modal.add_item(
            ui.Label(text=text, description=shortened(blank.hint, CHOICE), component=field)
        )
    modal.stop()
    return modal


def _field(blank: Blank, held: str) -> ui.Item[ui.Modal]:
    """A short list is shown whole, as radios or checkboxes, and a longer one is a menu."""
    id, required, choices = blank.name, blank.required, blank.choices
    if blank.is_a_checkbox:
        return ui.Checkbox(custom_id=id, default=held == YES)
    if not choices:
        return ui.TextInput(
            custom_id=id,
            required=required,
            max_length=blank.longest,
            style=discord.TextStyle.paragraph if blank.example else discord.TextStyle.short,
            placeholder=blank.example and shortened(blank.example, CHOICE),
            default=held[: blank.longest] or None,
        )
    least, most = int(required), len(choices) if blank.many else 1
    field: ui.Select[ui.Modal] | ui.CheckboxGroup[ui.Modal] | ui.RadioGroup[ui.Modal]
    if not 1 < len(choices) <= _SHORT_LIST:
        field = ui.Select(custom_id=id, required=required, min_values=least, max_values=most)
    elif blank.many:
        field = ui.CheckboxGroup(custom_id=id, required=required, min_values=least, max_values=most)
    else:
        field = ui.RadioGroup(custom_id=id, required=required)
    for choice in choices:
        field.add_option(label=choice, value=choice, default=choice in [held, *held.split(", ")])
    return field


def answers_in(submission: Mapping[str, Any]) -> dict[str, str]:
    fields = [label["component"] for label in submission["components"]]
    return {field["custom_id"]: _answer(field) for field in fields}


def _answer(field: Mapping[str, Any]) -> str:
    value = field.get("value")
    if isinstance(value, bool):
        return YES if value else NO
    return value or ", ".join(field.get("values") or ())
