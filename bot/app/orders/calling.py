"""Ending a public message with the call, and pinging each person once for each wait."""

from collections.abc import Iterable, Sequence
from itertools import chain

from bot.app.chores.house import NO_HINTS
from bot.app.panels.moving_on import buttons_for
from bot.app.panels.pages import page
from bot.app.transaction import Transaction
from bot.render.guide.hints import Hint, hints_on
from bot.render.leading.calls import by_name, call_lines
from bot.render.post import MOST_BUTTONS, Button, Link, Menu, Post
from bot.render.reply import Reply
from bot.render.text import mention, small
from bot.store import channels
from rules.engine.events import Event
from rules.games.shared.seating import Join
from rules.leading.calls import Call, call_of
from rules.state.seats import Seats

MOST_PINGS = 20


def end_with_call(
    transaction: Transaction, reply: Reply, news: Sequence[Event], *, recalls: bool, tapped: bool
) -> bool:
    """Returns whether the call awaits no new go, so that it may take the last one's place.

    `recalls` is for an order that repeats the call though it changes nothing, as a nudge does.
    """
    record, scene, post = transaction.running, transaction.scene, reply.public
    claims = (record or scene).seats.claims
    pings = [*post.pings, *(claims[unit.id] for unit in post.to_ping if unit.id in claims)]
    call = record and _call_to_show(transaction, record.seats, post, recalls=recalls, tapped=tapped)
    if not (record and call):
        _ping(transaction, post, pings, named=[])
        return False
    seats = record.seats
    nothing_new = set(call.due.keys) <= set(seats.called)
    if not post:
        reply.secret_inputs = True  # The order was private, so the call must not be its reply.
    if scene.automated:
        pings += _newly_awaited(call, seats.called)
    _ping(transaction, post, pings, named=call.people)
    if (scene.automated or tapped) and scene.house.hints == "on":
        _add_hint(post, seats, hints_on(call, news), again=nothing_new)
    _add_call(post, call)
    post.people = {person: by_name(seats)(person) for person in call.people}
    seats.called = call.due.keys
    channels.save_seats(transaction.db, record)
    return nothing_new


def _call_to_show(
    transaction: Transaction, seats: Seats, post: Post, *, recalls: bool, tapped: bool
) -> Call | None:
    """In free play a typed command gets no call.

    With automation off, it gets no message for the call's own sake.
    """
    scene, changed = transaction.scene, bool(transaction.stale_boards)
    under_way = scene.encounter.turn or tapped or transaction.began
    if not (under_way and (changed or recalls)):
        return None
    call = call_of(scene)
    last_is_stale = changed and (recalls or call.due.keys != seats.called)
    return call if post or (last_is_stale and (scene.automated or tapped)) else None


def _newly_awaited(call: Call, called: Sequence[str]) -> list[int]:
    """The people whom the last call was not already waiting on for the same thing."""
    if not call.summonses:
        return [] if call.due.keys == called else [call.gm]
    waits = {*map(_wait, called)}
    return [each.owner for each in call.summonses if _wait(each.key) not in waits]


def _wait(key: str) -> str:
    """A go's key changes whenever its unit does anything, but it is still the same wait."""
    return key.rpartition("/")[0]


def _ping(transaction: Transaction, post: Post, people: list[int], named: list[int]) -> None:
    """A ping needs a mention, so anyone whom the call has not `named` gets a line.

    A rehearsal pings no player, whom that would bring into a private thread.
    """
    caller = transaction.caller.user
    if transaction.ledger.rehearsing:
        people = [person for person in people if person in transaction.scene.seats.gms]
    post.pings = [person for person in dict.fromkeys(people) if person != caller][:MOST_PINGS]
    if unnamed := [person for person in post.pings if person not in named]:
        post.footer.append(f"Your call, {' '.join(map(mention, unnamed))}")


def _add_hint(post: Post, seats: Seats, hints: Iterable[Hint], *, again: bool) -> None:
    """One hint at most. It stays while a call only shrinks, for those who have yet to look."""
    known = {*seats.told} - ({seats.hint} if again else set())
    hint = next((each for each in hints if each.key not in known), None)
    seats.hint = hint.key if hint else None
    if hint:
        seats.told = [*dict.fromkeys([*seats.told, hint.key])]
        post.footer.append(small(f"💡 {hint.text}"))
        post.buttons.append(Button("No hints (GM)", NO_HINTS))


def _add_call(post: Post, call: Call) -> None:
    """The call's buttons come first, so that theirs is the blue one, and no other says the same."""
    own = buttons_for(call, call.summonses)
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
    post.footer += call_lines(call, mention)


def _deed(button: Button) -> tuple[str, object, set[int]]:
    """Near enough what it does: its move, any choice, and the units that it names."""
    order = button.order
    return order.verb, order.inputs.get("choice"), {*chain.from_iterable(order.pins.values())}
