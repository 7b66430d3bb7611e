"""Giving a public message the call, and adding news to the message that was tapped."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from bot.app.admin.history import Details
from bot.app.buttons import shown_again
from bot.app.panels.turn_buttons import buttons_for, page
from bot.app.transaction import Tap, Transaction
from bot.render.guide.hints import Hint, hints_on
from bot.render.post import MOST_BUTTONS, Button, Control, Link, Menu, Post
from bot.render.reply import Reply
from bot.render.text import MessageLimit, mention, small
from bot.render.turns.calls import by_name, call_lines, ping_line
from bot.store import channels, log
from bot.store.log import LogEntry, StoredButton
from rules.engine.referee import Outcome
from rules.engine.turn_order import Due
from rules.games.shared.seating import Join
from rules.state.seats import Seats
from rules.turns.calls import Call, call_of
from rules.turns.next_turn import DoMine

MOST_PINGS = 20
LONGEST = MessageLimit(1800, 150)
"""What a message may grow to."""


def end_with_call(
    transaction: Transaction, reply: Reply, outcome: Outcome, *, recalls: bool, tapped: bool
) -> bool:
    """Returns whether the call awaits no new go, so that it may take the last one's place.

    `recalls` is for an order that repeats the call though it changes nothing, as a nudge does.
    """
    record, scene, post = transaction.running, transaction.scene, reply.public
    claims = (record or scene).seats.claims
    pings = [*post.pings, *(claims[unit.id] for unit in post.to_ping if unit.id in claims)]
    call = record and _call_to_show(
        transaction, record.seats, post, outcome.due, recalls=recalls, tapped=tapped
    )
    if not (record and call):
        _ping(transaction, post, pings, None)
        return False
    seats = record.seats
    nothing_new = set(call.due.keys) <= set(seats.called)
    if not post:
        reply.secret_inputs = True  # The order was private, so the call must not be its reply.
    if scene.automated:
        pings += _newly_awaited(call, seats.called)
    _ping(transaction, post, pings, call)
    if (scene.automated or tapped) and scene.house.hints == "on":
        _add_hint(post, seats, hints_on(call, outcome.disclosure.news), again=nothing_new)
    _add_call(post, call)
    post.people = {person: by_name(seats)(person) for person in call.people}
    seats.called = call.due.keys
    channels.save_seats(transaction.db, record)
    return nothing_new


def _call_to_show(
    transaction: Transaction,
    seats: Seats,
    post: Post,
    due: Due | None,
    *,
    recalls: bool,
    tapped: bool,
) -> Call | None:
    """In free play a typed command gets no call.

    With automation off, it gets no message for the call's own sake.
    """
    scene, changed = transaction.scene, bool(transaction.stale_boards)
    under_way = scene.encounter.turn or tapped or transaction.began
    if not (under_way and (changed or recalls)):
        return None
    call = call_of(scene, due)
    last_is_stale = changed and (recalls or call.due.keys != seats.called)
    return call if post or (last_is_stale and (scene.automated or tapped)) else None


def _newly_awaited(call: Call, called: Sequence[str]) -> list[int]:
    """The people whom the last call was not already waiting on for the same thing."""
    if not call.lines:
        return [] if call.due.keys == called else [call.gm]
    waits = {*map(_wait, called)}
    return [each.owner for each in call.lines if _wait(each.key) not in waits]


def _wait(key: str) -> str:
    """A go's key changes whenever its unit does anything, but it is still the same wait."""
    return key.rpartition("/")[0]


def _ping(transaction: Transaction, post: Post, people: list[int], call: Call | None) -> None:
    """A rehearsal pings no player, whom that would bring into a private thread."""
    caller = transaction.caller.user
    if transaction.records.rehearsing:
        people = [person for person in people if person in transaction.scene.seats.gms]
    post.pings = [person for person in dict.fromkeys(people) if person != caller][:MOST_PINGS]
    post.header = ping_line(call, post.pings) if post.pings else ""


def _add_hint(post: Post, seats: Seats, hints: Iterable[Hint], *, again: bool) -> None:
    """One hint at most. It stays while a call only shrinks, for those who have yet to look."""
    known = {*seats.told} - ({seats.hint} if again else set())
    hint = next((each for each in hints if each.key not in known), None)
    seats.hint = hint.key if hint else None
    if hint:
        seats.told = [*dict.fromkeys([*seats.told, hint.key])]
        post.footer.append(small(f"💡 {hint.text}"))


def _add_call(post: Post, call: Call) -> None:
    """The call's buttons come first, so that theirs is the blue one, and no other says the same."""
    own = buttons_for(call, call.lines)
    if call.seats_free:
        own.append(Button("Join", Join.order(), once=False))
    own.append(Button("More…", page(), once=False))
    labels, deeds = {button.label for button in own}, [*map(_deed, own)]

    def is_repeated(button: Button | Link) -> bool:
        if button.label in labels:
            return True
        return isinstance(button, Button) and bool(button.order.pins) and _deed(button) in deeds

    others = [each for each in post.buttons if not (isinstance(each, Menu) or is_repeated(each))]
    post.buttons = [*own, *others[-(MOST_BUTTONS - len(own)) :]]
    post.footer += call_lines(call, mention, pinged=bool(post.pings))


def _deed(button: Button) -> tuple[str, object, set[int]]:
    """Near enough what it does: its move, any choice, and the units that it names."""
    order = button.order
    return order.verb, order.inputs.get("choice"), {*chain.from_iterable(order.pins.values())}


# Adding news to the message that was tapped, so that a round of taps does not fill the channel.


def entries_above(transaction: Transaction, tap: Tap, reply: Reply) -> list[LogEntry]:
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


def below(above: Sequence[LogEntry], post: Post) -> Post:
    """The whole message. It loses only its old call."""
    return replace(post, lines=[*_lines(above), *post.lines])


def buttons_below(
    transaction: Transaction, tap: Tap, above: Sequence[LogEntry], post: Post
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


def _lines(entries: Sequence[LogEntry]) -> list[str]:
    return [text for entry in entries for text in (entry.public, entry.recap) if text]
