"""From a tap on a button or a menu, or a form sent in, to the order that it stands for."""

from dataclasses import replace

from bot.app.admin.encounters import ShowBoard
from bot.app.admin.help import Help
from bot.app.admin.history import Details
from bot.app.orders.forms import Answers, filled, form_for
from bot.app.orders.handling import flags_of, handle, handle_tap
from bot.app.panels.building import is_told_by_the_page
from bot.app.panels.play import Play
from bot.app.panels.turn_buttons import page
from bot.app.transaction import Tap, Transaction
from bot.render.post import Post
from bot.render.reply import Reply
from bot.store import log, panels, undo_steps
from bot.store.log import OUTDATED, LogEntry
from rules.basics.refusal import Overtaken, Refusal
from rules.games.shared.seating import Join
from rules.turns.next_turn import DoMine, NextTurn

_VERBS_OF_PLAY = DoMine.verb, Join.verb
_HARMLESS = Details.verb, Play.verb


def tap(custom_id: str, answers: Answers | None, transaction: Transaction) -> Reply:
    """A form's id is that of the button which opened it."""
    running = transaction.running
    match custom_id.split(":"):
        case ["entry", entry, place]:
            return _on_a_message(transaction, int(entry), int(place), answers)
        case ["panel", panel, place]:
            return _on_a_panel(transaction, int(panel), int(place), answers)
        case ["help", topic]:
            return Reply(revision=Help(topic=topic).screen(transaction))
        case ["board", _, "play", _]:
            return handle(page(), transaction)
        case ["board", encounter, verb, number] if running and running.id == int(encounter):
            if verb == "next":
                return handle(NextTurn.order(after=int(number), checks=True), transaction)
            if verb == "join":
                return handle_tap(Join.order(), transaction, Tap(plays=True)).reply
            shown = ShowBoard.order(page=int(number), hidden=verb == "gm", public=False)
            return handle(shown, transaction)
    raise Refusal("That board's encounter has ended.")


def _on_a_message(transaction: Transaction, id: int, place: int, answers: Answers | None) -> Reply:
    entry = log.find(transaction.db, transaction.channel.id, id)
    if entry is None or place >= len(entry.buttons):
        raise Refusal("That button's record has been erased. Use the command instead.")
    button, running = entry.buttons[place], transaction.running
    if button.order == OUTDATED:
        return Reply(private=Play().panel(transaction, "That button is out of date."))
    verb = button.order.verb
    key, plays = None, bool(button.order.go) or verb in _VERBS_OF_PLAY
    if entry.encounter != (running.id if running else None) and not flags_of(button.order).lasting:
        return _after_its_encounter(transaction, entry, opens_a_panel=plays or verb == Play.verb)
    if entry.rehearsal and not (transaction.records.rehearsing or verb in _HARMLESS):
        raise Refusal("That button is from a rehearsal, and would now change the real game.")
    if button.once:
        key = f"{id}:{place}"
        if log.is_spent(transaction.db, key):
            raise Refusal("That button has been used already.")
    elif running and not plays:
        key = _key_of_a_first_tap(transaction, running.id, f"{id}:{place}")
    if button.asks and answers is None:
        return Reply(form=form_for(transaction.scene, f"entry:{id}:{place}", button))
    try:
        reply = handle_tap(filled(button, answers), transaction, Tap(plays, entry, key)).reply
    except Overtaken as overtaken:
        return Reply(private=Play().panel(transaction, str(overtaken)))
    return replace(reply, tapped_goes=entry.goes if button.public else ())


def _after_its_encounter(
    transaction: Transaction, entry: LogEntry, *, opens_a_panel: bool
) -> Reply:
    if opens_a_panel:
        return Reply(private=Play().panel(transaction, "That fight has ended."))
    if (latest := transaction.channel.latest) and latest.id == entry.encounter:
        transaction.refuse_if_just_ended()
    raise Refusal("That button belongs to an earlier encounter. Use the command instead.")


def _key_of_a_first_tap(transaction: Transaction, encounter: int, button: str) -> str:
    """A button that can be reused does not make two changes in a row for one user."""
    tap = f"{button}:{transaction.caller.user}"
    latest = undo_steps.to_undo(transaction.db, encounter)
    if latest and log.is_spent(transaction.db, f"{tap}:{latest.entry}"):
        raise Refusal("You have just done that. To do it again, use the command.")
    return f"{tap}:{transaction.caller.interaction}"


def _on_a_panel(transaction: Transaction, id: int, place: int, answers: Answers | None) -> Reply:
    """Every tap draws the panel anew, so a second tap on the old one finds nothing to do."""
    caller, running = transaction.caller, transaction.running
    panel = panels.find(transaction.db, caller.channel, caller.user)
    is_current = panel and (panel.id, panel.encounter) == (id, running.id if running else None)
    if not (panel and is_current) or panel.page.order == OUTDATED:
        return Reply(
            revision=Play().panel(transaction, "That was out of date, so nothing was done.")
        )
    button = panel.buttons[place]
    if button.asks and answers is None:
        return Reply(form=form_for(transaction.scene, f"panel:{id}:{place}", button))
    order = filled(button, answers)
    if order.verb == Play.verb:
        return Reply(revision=Play.of(order).panel(transaction))
    try:
        (reply, latest), note = handle_tap(order, transaction, Tap(plays=True)), ""
    except Overtaken as overtaken:
        reply, latest, note = Reply(), None, str(overtaken)
    if reply.form:
        return reply
    transaction.reload()
    if is_told_by_the_page(panel.page.order, order, transaction.scene):
        reply.public = reply.private = Post()
    reply.revision = Play.of(panel.page.order).panel(transaction, note, latest)
    return reply
