"""Handling one order, typed or tapped: carry it out, store the change, and word the reply."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from bot.app import chronicle
from bot.app.all_chores import CHORES
from bot.app.chores.history import OpenSecret, Reveal, Undo, details_button
from bot.app.chores.shelf import unveil_homebrew
from bot.app.orders import in_place
from bot.app.orders.calling import end_with_call
from bot.app.orders.forms import ask
from bot.app.orders.prompting import offers_for_bare_command
from bot.app.panels.play import Latest
from bot.app.transaction import TYPED, Chore, Tap, Transaction
from bot.render.notices import Erased, ForTheLog, Revision, StepCrossed
from bot.render.post import Button, say
from bot.render.reply import Reply, narrate
from bot.render.text import escape, small
from bot.store import log
from bot.store.log import Entry
from rules.basics.faults import is_past_a_limit
from rules.basics.refusal import Incomplete, Overtaken, Query, Refusal
from rules.engine.disclosure import disclose
from rules.engine.events import Event
from rules.engine.orders import Manner, Order
from rules.engine.referee import Outcome
from rules.engine.scene import Scene
from rules.leading.goes import is_for
from rules.leading.order_of_play import LEAD
from rules.rulebook import REFEREE

E = TypeVar("E", bound=Event)
_REHEARSAL = "Rehearsal: nothing here reaches the party's sheets or the story."
_ONLY_A_REHEARSAL = (
    "This is only a **rehearsal**, from the GM's prep room. Your real character is untouched. {}"
)
_PLAY_HERE = "If you are meant to play here, ask the GM to type `/campaign use prep:False`."


def manner_of(order: Order) -> Manner:
    return CHORES[order.verb].manner if order.verb in CHORES else REFEREE.manner_of(order)


class Handled(NamedTuple):
    reply: Reply
    latest: Latest | None = None
    """For a panel that is drawn next, since a transaction cannot read what it has just written."""


def handle(order: Order, transaction: Transaction) -> Reply:
    """An order that was typed."""
    return handle_tap(order, transaction, TYPED).reply


def handle_tap(order: Order, transaction: Transaction, tap: Tap) -> Handled:
    """An order that lacks an input is answered with a form, or a bare command with its offers."""
    manner, scene = manner_of(order), transaction.scene
    if manner.slow or _is_slow_on_a_map(scene, manner):
        transaction.db.require_worker()
    if order.go:
        _require_awaited(scene, order.go)
    offered = offers_for_bare_command(scene, order)
    try:
        outcome, reply = _carry_out(order, manner, transaction)
    except Query as query:
        if manner.read_only:
            raise
        return Handled(ask(transaction, order, query))
    except Refusal as refusal:
        if offered is None or not (offered.buttons or isinstance(refusal, Incomplete)):
            raise
        reply = Reply(private=offered)
        transaction.log(order.verb, reply)
        return Handled(reply)
    if offered and outcome.practice:
        (reply.public or reply.private).extend(offered)
    return _finish(order.verb, manner, transaction, tap, outcome, reply)


def _finish(
    verb: str, manner: Manner, transaction: Transaction, tap: Tap, outcome: Outcome, reply: Reply
) -> Handled:
    if erased := _first(Erased, outcome):
        reply.abandoned_board = erased.board
    if manner.read_only or manner.unlogged or erased:
        _label_a_rehearsal(transaction, reply)
        return Handled(reply)
    entry = _add_call_and_log(verb, manner, transaction, tap, outcome, reply)
    if crossed := _first(StepCrossed, outcome):
        find = partial(log.find, transaction.db, transaction.channel.id, crossed.latest or 0)
        return Handled(reply, find)
    return Handled(reply, (lambda: entry) if transaction.made_step else None)


def _first(kind: type[E], outcome: Outcome) -> E | None:
    return next((event for event in outcome.events if isinstance(event, kind)), None)


def _label_a_rehearsal(transaction: Transaction, reply: Reply) -> None:
    """A player is also told in private, since they may take it for the real thing."""
    ledger = transaction.ledger
    if not ledger.rehearsing:
        return
    if shown := reply.public or reply.private:
        shown.footer.append(small(_REHEARSAL))
    if not (ledger.is_gm or transaction.scene.gm):
        cure = _PLAY_HERE if ledger.prep else "The next encounter here is real."
        reply.private.footer.append(_ONLY_A_REHEARSAL.format(cure))


def _require_awaited(scene: Scene, key: str) -> None:
    """The GM may take anyone's go."""
    due = LEAD.due(scene) if scene.running else None
    if due is None or key not in due.keys:
        raise Overtaken("That go is over.")
    if any(due.key(go) == key and not (scene.gm or is_for(scene, go)) for go in due.awaited):
        raise Overtaken("That go is not yours.")


def is_slow_table(scene: Scene) -> bool:
    """On a map, once turns have begun, any order may set off some flying."""
    return scene.encounter.movement != "none" and scene.encounter.turn > 0


def _is_slow_on_a_map(scene: Scene, manner: Manner) -> bool:
    """So is a picture."""
    draws = manner.draws and scene.encounter.movement != "none"
    return draws or (is_slow_table(scene) and not manner.read_only)


def _carry_out(order: Order, manner: Manner, transaction: Transaction) -> tuple[Outcome, Reply]:
    chore = CHORES.get(order.verb)
    before = chronicle.standing(transaction) if not chore or chore.plays else None
    with _within_bounds():
        if chore:
            outcome, reply = _do_chore(chore, order, transaction)
        else:
            outcome, reply = _make_move(order, manner, transaction)
    if not (manner.read_only or outcome.practice or _first(Erased, outcome)):
        chronicle.note_turning_points(transaction, before, outcome.disclosure.told)
        unveil_homebrew(transaction)
    return outcome, reply


def _make_move(order: Order, manner: Manner, transaction: Transaction) -> tuple[Outcome, Reply]:
    """A move changes only the scene, which is stored here."""
    outcome = REFEREE.carry_out(transaction.scene, order)
    reply = narrate(transaction.scene, order, outcome)
    for post in (reply.public, reply.private) if outcome.carried_on else ():
        post.buttons = [
            each
            for each in post.buttons
            if not isinstance(each, Button) or REFEREE.is_still_open(transaction.scene, each.order)
        ]
    if not (manner.read_only or outcome.practice):
        transaction.save_scene(public=bool(reply.public) and not reply.secret)
    return outcome, reply


def _do_chore(chore: type[Chore], order: Order, transaction: Transaction) -> tuple[Outcome, Reply]:
    """A chore stores its own changes, so the scene is then read afresh for the call."""
    events = list(chore.of(order).run(transaction))
    outcome = Outcome(events, disclose(transaction.scene, order, chore.manner, events))
    reply = narrate(transaction.scene, order, outcome)
    if transaction.running and transaction.stale_boards:
        transaction.reload()
    return outcome, reply


def _add_call_and_log(
    verb: str, manner: Manner, transaction: Transaction, tap: Tap, outcome: Outcome, reply: Reply
) -> Entry | None:
    """Give the reply its buttons and its call, log it, and settle whether it is an edit."""
    extra = _first(ForTheLog, outcome) or ForTheLog()
    extra = replace(extra, key=extra.key or tap.key)
    if revision := _first(Revision, outcome):
        entry = transaction.log(verb, reply, extra)
        reply.edit_in_public(revision.post)
        return entry
    if outcome.disclosure.gm_only_roll:
        _keep_for_the_gm(transaction, reply)
    else:
        _add_buttons(transaction, reply, outcome, manner, again=not tap.plays)
    _label_a_rehearsal(transaction, reply)
    news = [event for event, audience in outcome.disclosure.told if audience == "table"]
    same_call = end_with_call(transaction, reply, news, recalls=manner.recalls, tapped=tap.plays)
    above = in_place.entries_above(transaction, tap, reply) if same_call else []
    if above:
        reply.public.buttons = in_place.buttons_below(transaction, tap, above, reply.public)
    learnt = transaction.scene.dice.used or any(event.shows_a_secret for event in news)
    entry = transaction.log(
        verb, reply, extra, above[-1].id if above else None, retractable=not learnt
    )
    if above:
        reply.edit_in_public(in_place.below(above, reply.public))
    return entry


@contextmanager
def _within_bounds() -> Iterator[None]:
    """A GM may edit a figure up to its limit, and play may then push it over. That is refused."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        if not is_past_a_limit(fault):
            raise
        advice = "The GM can bring it back with /unit edit."
        raise Refusal(
            f"That would take a unit's {fault['loc'][-1]} past its limit.", advice
        ) from None


def _keep_for_the_gm(transaction: Transaction, reply: Reply) -> None:
    caller = transaction.caller
    opener = Button("Open (GM)", OpenSecret.order(entry=caller.interaction), once=False)
    reply.public = say(f"{escape(caller.name)} made a hidden roll.", buttons=[opener])
    reply.private = say("Rolled. Only the GM can see the result.")


def _add_buttons(
    transaction: Transaction, reply: Reply, outcome: Outcome, manner: Manner, *, again: bool
) -> None:
    """Again, Reveal, Details and Undo go on the public post, or the private if there is none."""
    entry, post = transaction.caller.interaction, reply.public or reply.private
    has_both = bool(reply.public and reply.private)
    buttons, private = list[Button](), list[Button]()
    if outcome.again and again:
        buttons.append(Button("Again", outcome.again))
    is_hidden_roll = manner.players_may_hide and not reply.public
    if is_hidden_roll and not any(e.holds_a_secret or e.revealed_in_parts for e in outcome.events):
        buttons.append(Button("Reveal", Reveal.order(entry=entry)))
    if post.details:
        buttons.append(details_button(entry))
    if has_both and reply.private.details:
        private.append(details_button(entry))
    if transaction.made_step:
        # If nothing but a secret has changed, a public Undo would show that something had.
        only_a_secret = has_both and not transaction.stale_boards
        undo = Button("Undo", Undo.order(entry=entry), once=False)
        (private if only_a_secret else buttons).append(undo)
    post.add_buttons(buttons)
    if has_both:
        reply.private.add_buttons(private)
