"""The orders that turn a panel to another page."""

from collections.abc import Sequence

from bot.render.post import MOST_CHOICES, Button, Menu
from rules.engine.orders import Order
from rules.games.personal.drafts import Draft


def page(unit: int | None = None, *, table: bool = False, draft: Draft | None = None) -> Order:
    """A unit's page, the GM's page for the table, or with neither whichever fits the moment."""
    drafted = draft and draft.model_dump(mode="json")
    return Order(verb="play", inputs={"unit": None, "seat": unit, "table": table, "draft": drafted})


def menu(prompt: str, choices: Sequence[Button]) -> list[Menu]:
    """Discord takes no empty menu."""
    return [Menu(prompt, choices[:MOST_CHOICES])] if choices else []
