"""Handling one order, typed or tapped: carry it out, store the change, and word the reply."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from bot.app import replays, story
from bot.app.admin.history import Latest, OpenSecret, Reveal, Undo, details_button
from bot.app.admin.homebrew import unveil_homebrew
from bot.app.admin_commands import ADMIN_COMMANDS
from bot.app.orders import calling
from bot.app.orders.calling import end_with_call
from bot.app.orders.forms import ask, offers_for_bare_command
from bot.app.transaction import TYPED, AdminCommand, Tap, Transaction
from bot.render.post import Button, say
from bot.render.reply import Erased, ForTheLog, Reply, Revision, StepCrossed, narrate
from bot.render.text import escape, small
from bot.store import log
from bot.store.log import LogEntry
from rules.basics.error_messages import is_past_a_limit
from rules.basics.refusal import Incomplete, Overtaken, Query, Refusal
from rules.engine.events import Event
from rules.engine.orders import CommandFlags, Order
from rules.engine.referee import Outcome
from rules.engine.scene import Scene
from rules.engine.secrecy import disclose
from rules.rulebook import REFEREE
from rules.turns.goes import TURN_ORDER
from rules.turns.next_turn import is_for

E = TypeVar("E", bound=Event)
_REHEARSAL = "Rehearsal: nothing here reaches the party's sheets or the story."
_ONLY_A_REHEARSAL = (
    "This is only a **rehearsal**, from the GM's prep room. Your real character is untouched. {}"
)
_PLAY_HERE = "If you are meant to play here, ask the GM to type `/campaign use prep:False`."


def flags_of(order: Order) -> CommandFlags:
    return (
        ADMIN_COMMANDS[order.verb].flags
        if order.verb in ADMIN_COMMANDS
        else REFEREE.flags_of(order)
    )


class Handled(NamedTuple):
    reply: Reply
    latest: Latest | None = None
    """For a panel that is drawn next, since a transaction cannot read what it has just written."""


def handle(order: Order, transaction: Transaction) -> Reply:
    """An order that was typed."""
    return handle_tap(order, transaction, TYPED).reply


def handle_tap(order: Order, transaction: Transaction, tap: Tap) -> Handled:
    """An order that lacks an input is answered with a form, or a bare command with its offers."""
    flags, scene = flags_of(order), transaction.scene
    if flags.slow or (is_slow_table(scene) and not flags.read_only):
        transaction.db.require_worker()
    if order.go:
        _require_awaited(scene, order.go)
    offered = offers_for_bare_command(scene, order)
    try:
        outcome, reply = _carry_out(order, flags, transaction)
    except Query as query:
        if flags.read_only:
            raise
        return Handled(ask(transaction, order, query, tap.key))
    except Refusal as refusal:
        if offered is None or not (offered.buttons or isinstance(refusal, Incomplete)):
            raise
        reply = Reply(private=offered)
        transaction.log(order.verb, reply)
        return Handled(reply)
    if offered and outcome.practice:
        (reply.public or reply.private).extend(offered)
    return _finish(order.verb, flags, transaction, tap, outcome, reply)


def _finish(
    verb: str,
    flags: CommandFlags,
    transaction: Transaction,
    tap: Tap,
    outcome: Outcome,
    reply: Reply,
) -> Handled:
    if erased := _first(Erased, outcome):
        reply.abandoned_board = erased.board
    if flags.read_only or flags.unlogged or erased:
        _label_a_rehearsal(transaction, reply)
        return Handled(reply)
    entry = _add_call_and_log(verb, flags, transaction, tap, outcome, reply)
    if crossed := _first(StepCrossed, outcome):
        find = partial(log.find, transaction.db, transaction.channel.id, crossed.latest or 0)
        return Handled(reply, find)
    return Handled(reply, (lambda: entry) if transaction.made_step else None)


def _first(kind: type[E], outcome: Outcome) -> E | None:
    return next((event for event in outcome.events if isinstance(event, kind)), None)


def _label_a_rehearsal(transaction: Transaction, reply: Reply) -> None:
    """A player is also told in private, since they may take it for the real thing."""
    records = transaction.records
    if not records.rehearsing:
        return
    if shown := reply.public or reply.private:
        shown.footer.append(small(_REHEARSAL))
    if not (records.is_gm or transaction.scene.gm):
        cure = _PLAY_HERE if records.prep else "The next encounter here is real."
        reply.private.footer.append(_ONLY_A_REHEARSAL.format(cure))


def _require_awaited(scene: Scene, key: str) -> None:
    """The GM may take anyone's go."""
    due = TURN_ORDER.due(scene) if scene.running else None
    if due is None or key not in due.keys:
        raise Overtaken("That go is over.")
    if any(due.key(go) == key and not (scene.gm or is_for(scene, go)) for go in due.awaited):
        raise Overtaken("That go is not yours.")


def is_slow_table(scene: Scene) -> bool:
    """On a map, once turns have begun, any order may set off some flying."""
    return scene.encounter.map.moves_units and scene.encounter.turn > 0


def _carry_out(
    order: Order, flags: CommandFlags, transaction: Transaction
) -> tuple[Outcome, Reply]:
    admin_command = ADMIN_COMMANDS.get(order.verb)
    before = story.standing(transaction) if not admin_command or admin_command.plays else None
    with _within_bounds():
        if admin_command:
            outcome, reply = _run_admin_command(admin_command, order, transaction)
        else:
            outcome, reply = _make_move(order, flags, transaction)
    if not (flags.read_only or outcome.practice or _first(Erased, outcome)):
        story.note_turning_points(transaction, before, outcome.disclosure.told)
        unveil_homebrew(transaction)
    return outcome, reply


def _make_move(
    order: Order, flags: CommandFlags, transaction: Transaction
) -> tuple[Outcome, Reply]:
    """A move changes only the scene, which is stored here."""
    turn = transaction.scene.encounter.turn
    outcome = REFEREE.carry_out(transaction.scene, order)
    reply = narrate(transaction.scene, order, outcome)
    for post in (reply.public, reply.private) if outcome.carried_on else ():
        post.buttons = [
            each
            for each in post.buttons
            if not isinstance(each, Button) or REFEREE.is_still_open(transaction.scene, each.order)
        ]
    if not (flags.read_only or outcome.practice):
        replays.keep_a_finished_turn(transaction, reply, turn)
        transaction.save_scene(public=bool(reply.public) and not reply.secret)
    return outcome, reply


def _run_admin_command(
    admin_command: type[AdminCommand], order: Order, transaction: Transaction
) -> tuple[Outcome, Reply]:
    """An admin command stores its own changes, so the scene is then read afresh for the call."""
    events = list(admin_command.of(order).run(transaction))
    outcome = Outcome(events, disclose(transaction.scene, order, admin_command.flags, events))
    reply = narrate(transaction.scene, order, outcome)
    if transaction.running and transaction.stale_boards:
        transaction.reload()
    return outcome, reply


def _add_call_and_log(
    verb: str,
    flags: CommandFlags,
    transaction: Transaction,
    tap: Tap,
    outcome: Outcome,
    reply: Reply,
) -> LogEntry | None:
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
        _add_buttons(transaction, reply, outcome, flags, again=not tap.plays)
    _label_a_rehearsal(transaction, reply)
    above = end_with_call(transaction, reply, outcome, tap, recalls=flags.recalls)
    learnt = transaction.scene.dice.used or any(
        event.shows_a_secret for event in outcome.disclosure.news
    )
    entry = transaction.log(
        verb, reply, extra, above[-1].id if above else None, retractable=not learnt
    )
    if above:
        reply.edit_in_public(calling.below(above, reply.public))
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
    transaction: Transaction, reply: Reply, outcome: Outcome, flags: CommandFlags, *, again: bool
) -> None:
    """Again, Reveal, Details and Undo go on the public post, or the private if there is none."""
    entry, post = transaction.caller.interaction, reply.public or reply.private
    has_both = bool(reply.public and reply.private)
    buttons, private = list[Button](), list[Button]()
    if outcome.again and again:
        buttons.append(Button(calling.AGAIN, outcome.again))
    is_hidden_roll = flags.players_may_hide and not reply.public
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
