"""What housekeeping has to say. As events, its posts go through the same disclosure as a move's."""

from collections.abc import Sequence
from typing import ClassVar

from bot.render.post import Button, Post, tell
from rules.campaign.rolling import Tried
from rules.engine.events import Audience, Event


class Announcement(Event):
    """For the table."""

    post: Post


class Revision(Event):
    """What the public message that was tapped becomes. Any other news goes only to the log."""

    post: Post


class Whisper(Announcement):
    """For the caller alone, and for no log."""

    audience: ClassVar[Audience] = "caller"
    logged: ClassVar[bool] = False


class SecretNote(Announcement):
    """For the GM, and their log."""

    audience: ClassVar[Audience] = "gm"


@tell.register
def _(event: Announcement) -> Post:
    return event.post


@tell.register
def _(_event: Revision) -> Post:
    return Post()


class ForTheLog(Event):
    """What a command adds to its own log entry."""

    key: str | None = None
    """In place of its tap's, for what several buttons can do but only one may."""
    buttons: Sequence[Button] = ()
    """Those that the entry keeps first, for a message that shows them only later."""
    rolls: Sequence[Tried] = ()
    """What it adds to a GM's request."""


class StepCrossed(Event):
    """A step has been undone or redone."""

    latest: int | None
    """The log entry that Undo would now take back."""


class Erased(Event):
    """Encounters have been erased, so nothing more may be written of the channel."""

    board: int | None
    """The message of a board that nothing will now update."""


@tell.register
def _(_event: ForTheLog | StepCrossed | Erased) -> Post:
    return Post()
