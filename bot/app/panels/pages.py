"""The orders that turn a panel to another page."""

from collections.abc import Sequence

from bot.render.post import MOST_CHOICES, Button, Control, Menu
from bot.render.text import dotted
from rules.engine.orders import Order
from rules.games.personal.drafts import Draft


def page(unit: int | None = None, *, table: bool = False, draft: Draft | None = None) -> Order:
    """A unit's page, the GM's page for the table, or with neither whichever fits the moment."""
    drafted = draft and draft.model_dump(mode="json")
    inputs = {"unit": None, "seat": unit, "table": table, "draft": drafted}
    return Order(verb="play", inputs=inputs | {"menu": None, "start": 0})


def menu(prompt: str, choices: Sequence[Button]) -> list[Menu]:
    """Discord takes no empty menu."""
    return [Menu(prompt, choices)] if choices else []


def in_parts(control: Control, shown: Order) -> Control:
    """A menu that is too long for Discord shows a part, and its last choice leads to the next.

    `shown` is the order that drew the panel, which says where one of its menus starts.
    """
    if not isinstance(control, Menu) or len(control.choices) <= MOST_CHOICES:
        return control
    total, room = len(control.choices), MOST_CHOICES - 1

    def part(start: int) -> str:
        return f"{start + 1} to {min(start + room, total)} of {total}"

    starts = range(0, total, room)
    asked = shown.inputs["start"] if shown.inputs["menu"] == control.prompt else 0
    place = starts.index(asked) if asked in starts else 0
    start, following = starts[place], starts[(place + 1) % len(starts)]
    onward = shown.but(inputs=shown.inputs | {"menu": control.prompt, "start": following})
    choices = [*control.choices[start : start + room], Button(f"Show {part(following)}…", onward)]
    return Menu(dotted(control.prompt, part(start)), choices)
