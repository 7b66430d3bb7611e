"""Asking "are you sure?". The button gives the same order again, with what it was asked about."""

from bot.app.transaction import AdminCommand
from bot.render.post import Button, say
from bot.render.reply import Whisper
from bot.store.channels import Record
from rules.engine.events import Event
from rules.engine.inputs import Unlisted


class AsksFirst(AdminCommand):
    confirmed: Unlisted[str | None] = None
    """What the question named. If that is no longer what would be lost, it is asked again"""

    def ask_first(self, at_stake: object, warning: str, label: str) -> list[Event]:
        """The question, or nothing if it has been answered for just what is `at_stake`."""
        if self.confirmed == str(at_stake):
            return []
        order = self.order_from(dict(self, confirmed=str(at_stake)))
        return [Whisper(say(warning, buttons=[Button(label, order, "danger")]))]

    def ask_before_replacing(
        self, running: Record | None, label: str = "End it and start anew"
    ) -> list[Event]:
        warning = (
            "An encounter is running here, and this ends it. `/encounter resume` can reopen it."
        )
        return self.ask_first(running.id, warning, label) if running else []
