"""Adding news to the message that was tapped, so that a round of taps does not fill the channel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.buttons import shown_again
from bot.app.chores.history import Details
from bot.app.transaction import Tap, Transaction
from bot.render.post import MOST_BUTTONS, Button, Control, Link, Menu, Post
from bot.render.reply import Reply
from bot.render.room import Room
from bot.store import log
from bot.store.log import Entry, StoredButton
from rules.leading.goes import DoMine

LONGEST = Room(1800, 150)
"""What a message may grow to."""


def entries_above(transaction: Transaction, tap: Tap, reply: Reply) -> list[Entry]:
    """The entries of the message that was tapped, if the reply can be added to it.

    That message must be the newest, and have room. An edit pings nobody, and shows no new file.
    """
    db, channel, pressed = transaction.db, transaction.channel.id, tap.message
    post = reply.public
    if not (pressed and pressed.encounter and tap.plays):
        return []
    if post.files or post.pings or reply.secret_inputs:
        return []
    entries = log.of_one_message(db, channel, pressed)
    if log.last_public(db, channel, pressed.encounter) not in {entry.id for entry in entries}:
        return []
    return entries if LONGEST.holds("\n".join([*_lines(entries), post.text])) else []


def below(above: Sequence[Entry], post: Post) -> Post:
    """The whole message. It loses only its old call."""
    return replace(post, lines=[*_lines(above), *post.lines])


def buttons_below(
    transaction: Transaction, tap: Tap, above: Sequence[Entry], post: Post
) -> list[Control]:
    """The post's buttons, and those of the message that stay.

    Someone else may be about to tap. So a button that is on the message already keeps its id and
    its place, and one that has gone is greyed out unless a new one takes its place.
    """
    wanted = {each.label: each for each in post.buttons if not isinstance(each, Menu)}
    for entry in reversed(above):
        for button, link in shown_again(entry):
            if button.stays and button.public:
                wanted.setdefault(link.label, link)
    stored = {f"entry:{e.id}:{place}": b for e in above for place, b in enumerate(e.buttons)}

    def kept(button: Button | Link, id: str) -> Button | Link:
        if isinstance(button, Link) or id not in stored or _is_spent(transaction, tap, id):
            return button
        return Link(button.label, id, button.style) if _serves(stored[id], button) else button

    shown = above[-1].shown
    row = [kept(wanted.pop(label), id) if label in wanted else None for label, id in shown]
    new = iter(wanted.values())
    row = [*(button or next(new, None) for button in row), *new][:MOST_BUTTONS]
    while row and row[-1] is None:
        row.pop()
    return [each or Link(*shown[place], disabled=True) for place, each in enumerate(row)]


def _is_spent(transaction: Transaction, tap: Tap, id: str) -> bool:
    key = id.removeprefix("entry:")
    return key == tap.key or log.is_spent(transaction.db, key)


def _serves(old: StoredButton, new: Button) -> bool:
    """Whether it does all that the new one would.

    Details shows its whole message, and Do mine passes by the goes that are over.
    """
    same_verb = old.order.verb == new.order.verb
    return old.order == new.order or (same_verb and new.order.verb in (Details.verb, DoMine.verb))


def _lines(entries: Sequence[Entry]) -> list[str]:
    return [text for entry in entries for text in (entry.public, entry.recap) if text]
