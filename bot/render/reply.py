"""A reply: an order's outcome in words, shared out between those who may see each part of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.render.post import Button, Form, Post, tell, tell_in_practice
from bot.render.text import dotted, escape, name, signed, small
from rules.basics.refusal import listing
from rules.campaign.checks import CheckResult
from rules.engine.decisions import Asked
from rules.engine.events import Audience, Event
from rules.engine.orders import Order
from rules.engine.referee import Outcome
from rules.engine.scene import Scene


@dataclass
class Reply:
    public: Post = field(default_factory=Post)
    private: Post = field(default_factory=Post)
    """For the caller alone."""
    secret: Post = field(default_factory=Post)
    """For the GM's log. A GM's private post is this too."""
    secret_inputs: bool = False
    """Whether the public post must stand apart from the command, whose inputs are secret."""
    revision: Post | None = None
    """What the message that was tapped becomes: a panel, or a call with more news above it."""
    revises_in_public: bool = False
    form: Form | None = None
    tapped_goes: Sequence[str] = ()
    """The keys of what the call that was tapped awaited."""
    abandoned_board: int | None = None
    """The message of a board whose encounter has been erased."""

    def edit_in_public(self, post: Post) -> None:
        """Have the message that was tapped become this, in place of sending a new one."""
        self.revision, self.revises_in_public, self.public = post, True, Post()


def narrate(scene: Scene, order: Order, outcome: Outcome) -> Reply:
    reply, defaults = Reply(secret_inputs=outcome.disclosure.secret_inputs), list[str]()
    practice = outcome.practice and not order.odds
    for event, audience in outcome.disclosure.told:
        post = _practised(scene, event) if practice else tell(event)
        if audience == "table":
            reply.public.extend(post)
            defaults += [event.default] if isinstance(event, Asked) else []
            continue
        if event.logged:
            reply.secret.extend(post)
        if audience == "caller" or scene.gm or not scene.running:
            reply.private.extend(post)
    if defaults:
        choices = escape(", ".join(dict.fromkeys(defaults)))
        reply.public.lines.append(small(f"With no answer by the next turn: {choices}"))
    marks = _marks(scene, order)
    # After a secret order the table may hear of the autopilot's goes, but not of its marks.
    is_public = reply.public and outcome.disclosure.audience == "table"
    for post in [reply.public] if is_public else filter(None, [reply.private, reply.secret]):
        if marks:
            post.lines.append(small(marks))
        if practice:
            _label_as_practice(scene, post)
    return reply


def _practised(scene: Scene, event: Event) -> Post:
    """It has no button of its own, since one would act for real."""
    post = tell_in_practice(event) if scene.running else tell(event)
    return replace(post, buttons=[], to_ping=[])


def _label_as_practice(scene: Scene, post: Post) -> None:
    title = "Practice roll" if scene.dice.rolled else "Practice"
    post.lines.insert(0, dotted(f"**{title}**", "nothing changed"))
    post.lines.append(small(escape(scene.for_real)))


def _marks(scene: Scene, order: Order) -> str:
    """Every thumb on the scale, for the table to see."""
    dice, notes = scene.dice, scene.notes
    return dotted(
        dice.typed and f"typed dice {' '.join(map(str, dice.typed))}",
        dice.unused and f"typed but not needed: {' '.join(map(str, dice.unused))}",
        order.modifier and f"modifier {signed(order.modifier)}",
        notes.overrode_map and "typed range, not the map's",
        notes.out_of_turn and f"out of turn: {listing(map(name, notes.out_of_turn), 'and', 4)}",
        notes.forced and "forced past the rules",
    )


# What admin commands say. As events, its posts go through the same disclosure as a move's.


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
    rolls: Sequence[CheckResult] = ()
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
