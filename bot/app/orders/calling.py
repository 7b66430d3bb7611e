"""Giving a public message the call, and adding news to the message that was tapped."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from bot.app.admin.history import Details, Undo
from bot.app.panels.turn_buttons import buttons_for, page
from bot.app.transaction import Tap, Transaction
from bot.render.guide.hints import Hint, hints_on
from bot.render.pictures.labels import map_key
from bot.render.pictures.map import map_post
from bot.render.pictures.replay import replay
from bot.render.post import Button, Control, Link, Menu, Post, say
from bot.render.reply import Reply, StepCrossed
from bot.render.text import MessageLimit, mention, small
from bot.render.turns.calls import by_name, call_lines, ping_line
from bot.render.turns.labels import fitted_label
from bot.store import channels, log
from bot.store.log import LogEntry
from rules.campaign.fates import GetOut, SettleFate
from rules.engine.events import Event, Moved
from rules.engine.game import TurnBegan
from rules.engine.phases import MOST_SUGGESTED
from rules.engine.referee import Outcome
from rules.engine.scene import Scene
from rules.engine.turn_order import Due, each_of
from rules.games.firefight.grenade_aiming import Lobbed
from rules.games.firefight.grenade_dodging import Dodge
from rules.games.firefight.walking import DoorForced, DoorMoved
from rules.games.missiles.salvos import Flew
from rules.games.shared.seating import Join
from rules.map.placing import MapSet, Placed
from rules.map.terrain import TerrainChanged
from rules.rulebook import REFEREE
from rules.state.seats import Seats
from rules.turns.calls import Call, call_of

MOST_PINGS = 20
_MOVES_OF_PLAY = REFEREE.moves.keys() - {GetOut.verb, SettleFate.verb}
LONGEST = MessageLimit(1300, 120)
"""What the news of a message may grow to. The rest of Discord's limit is for the call."""

AGAIN, _JOIN = "Again", "Join"
_CHANGES_THE_MAP = (
    *(Moved, Flew, Placed, TerrainChanged, TurnBegan, MapSet, StepCrossed),
    *(DoorMoved, DoorForced, Lobbed),
)


def end_with_call(
    transaction: Transaction, reply: Reply, outcome: Outcome, tap: Tap, *, recalls: bool
) -> list[LogEntry]:
    """Returns the entries of the message that was tapped, if the reply is to be added to that.

    `recalls` is for an order that repeats the call though it changes nothing, as a nudge does.
    """
    record, scene, post = transaction.running, transaction.scene, reply.public
    claims = (record or scene).seats.claims
    pings = [*post.pings, *(claims[unit.id] for unit in post.to_ping if unit.id in claims)]
    call = record and _call_to_show(
        transaction, record.seats, post, outcome.due, recalls=recalls, tapped=tap.plays
    )
    if not (record and call):
        _ping(transaction, post, pings, None)
        return []
    seats = record.seats
    nothing_new = set(call.due.keys) <= set(seats.called)
    if not post:
        reply.secret_inputs = True  # The order was private, so the call must not be its reply.
    if scene.automated:
        pings += _newly_awaited(call, seats.called)
    _ping(transaction, post, pings, call)
    above = _entries_above(transaction, tap, reply) if nothing_new else []
    if (scene.automated or tap.plays) and scene.house.hints == "on":
        by_hand = not (tap.plays or scene.encounter.is_mapped or scene.encounter.autopilot_sides)
        hints = hints_on(call, outcome.disclosure.news, by_hand=by_hand)
        _add_hint(post, seats, hints, again=bool(above))
    if above:
        call = call.with_offers(1)
        post.buttons = _row_again(above[-1], call, post)
    else:
        extras = _extras(call, post, tapped=tap.plays and not transaction.began)
        call = call.with_offers(MOST_SUGGESTED - len(extras))
        post.buttons = _row(call, extras, post)
    _add_picture(scene, post, call, outcome.disclosure.news, is_new=not nothing_new)
    post.footer += call_lines(call, mention, pinged=bool(post.pings), shared=bool(above))
    post.people = {person: by_name(seats)(person) for person in call.people}
    post.goes = seats.called = call.due.keys
    channels.save_seats(transaction.db, record)
    return above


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

    With automation off, it gets no message for the call's own sake, and its call suggests nothing
    unless the autopilot plays or a decision is waiting.
    """
    scene, changed = transaction.scene, bool(transaction.stale_boards)
    was_under_way = any(not key.startswith("0/") for key in seats.called)  # Until an undo.
    under_way = scene.encounter.turn or was_under_way or tapped or transaction.began
    if not (under_way and (changed or recalls)):
        return None
    is_led = scene.automated or tapped or recalls or scene.encounter.autopilot_sides
    call = call_of(scene, due, suggest=bool(is_led or scene.encounter.decisions))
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


def _add_picture(
    scene: Scene, post: Post, call: Call, news: Iterable[Event], *, is_new: bool
) -> None:
    """The call that ends a turn has its replay, and any other that follows a move has the map."""
    encounter, due = scene.encounter, call.due
    prospects = [prospect for line in call.lines for prospect in line.prospects]
    ghosts = [(0 if call.lines[1:] else n, each) for n, each in enumerate(prospects, 1)]
    if not encounter.is_mapped:
        return
    if is_new and due.turn and not (due.awaited or due.unasked) and encounter.traces.now:
        view = encounter.view(gm=False)
        shown = say(map_key(view), files=[replay([view])])
    elif ghosts or any(isinstance(event, _CHANGES_THE_MAP) for event in each_of(news)):
        around = [go.unit for go in due.awaited]
        shown = map_post(encounter.view(gm=False), scene.house, around, ghosts=ghosts)
    else:
        return
    post.recap += shown.lines
    post.files = [*{file.name: file for file in [*post.files, *shown.files]}.values()]


def _row(call: Call, extras: Sequence[Button | Link], post: Post) -> list[Control]:
    """One row: three offers at most, More… and Details. Undo is on the panel."""
    own = buttons_for(call, call.lines)
    own = own[: MOST_SUGGESTED - len(extras)]
    if call.seats_free and not call.lines:
        own.append(Button(_JOIN, Join.order(), once=False))
    again = [each for each in post.buttons if isinstance(each, Button) and each.label == AGAIN]
    offers = [*own, *extras, *again][:MOST_SUGGESTED]
    fitted = [replace(each, label=fitted_label(each.label)) for each in offers]
    return [*fitted, Button("More…", page(), once=False), *_details(post)]


def _extras(call: Call, post: Post, *, tapped: bool) -> list[Button | Link]:
    """The buttons of the news itself, which take the places of the lesser offers.

    Whoever taps has the game's moves on their panel, and so gets only the others.
    """
    own = buttons_for(call, call.lines)
    labels, deeds = {AGAIN, *(button.label for button in own)}, [*map(_deed, own)]
    offers_a_dodge = any(button.order.verb == Dodge.verb for button in own)

    def is_extra(button: Button | Link) -> bool:
        if button.label in labels or isinstance(button, Link):
            return not (button.label in labels or tapped)
        if tapped and button.order.verb in _MOVES_OF_PLAY:
            return False
        if button.order.pins:
            is_repeated = _deed(button) in deeds
        else:
            is_repeated = offers_a_dodge and button.order.verb == Dodge.verb
        return not (is_repeated or button.order.verb in (Undo.verb, Details.verb))

    found = [each for each in post.buttons if not isinstance(each, Menu) and is_extra(each)]
    return found[: MOST_SUGGESTED - 1]


def _details(post: Post) -> list[Button]:
    return [b for b in post.buttons if isinstance(b, Button) and b.order.verb == Details.verb][:1]


def _deed(button: Button) -> tuple[str, object, set[int]]:
    """Near enough what it does: its move, any choice, and the units that it names."""
    order = button.order
    return order.verb, order.inputs.get("choice"), {*chain.from_iterable(order.pins.values())}


# Adding news to the message that was tapped, so that a round of taps does not fill the channel.


def _entries_above(transaction: Transaction, tap: Tap, reply: Reply) -> list[LogEntry]:
    """The entries of the message that was tapped, if the reply can be added to it.

    That message must be the newest, and have room. An edit pings nobody.
    """
    db, channel, pressed = transaction.db, transaction.channel.id, tap.message
    post = reply.public
    if not (pressed and pressed.encounter and tap.plays) or post.pings or reply.secret_inputs:
        return []
    entries = log.of_one_message(db, channel, pressed)
    if log.last_public(db, channel, pressed.encounter) not in {entry.id for entry in entries}:
        return []
    return entries if LONGEST.holds("\n".join([*_lines(entries), post.text])) else []


def below(above: Sequence[LogEntry], post: Post) -> Post:
    """The whole message. It loses only its old call."""
    return replace(post, lines=[*_lines(above), *post.lines])


def _row_again(above: LogEntry, call: Call, post: Post) -> list[Control]:
    """Someone else may be about to tap, so the message keeps the very buttons that it has."""
    shown = [(label, id) for label, id in above.shown if label != _JOIN or call.seats_free]
    row = [Link(*each, "secondary" if place else "primary") for place, each in enumerate(shown)]
    return [*row, *(each for each in _details(post) if each.label not in dict(shown))]


def _lines(entries: Sequence[LogEntry]) -> list[str]:
    return [text for entry in entries for text in (entry.public, entry.recap) if text]
