"""Looking back: undo and redo, details and hidden rolls."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app import chronicle
from bot.app.buttons import shown_again
from bot.app.chores.house import NO_HINTS
from bot.app.chores.retracting import own_last_step
from bot.app.transaction import Chore, Transaction, encounter_of
from bot.render.notices import Announcement, ForTheLog, SecretNote, StepCrossed, Whisper
from bot.render.post import Button, Post, say
from bot.render.text import escape, plain, shortened
from bot.store import log, steps
from bot.store.log import Entry
from bot.store.steps import Step
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.engine.inputs import Unlisted
from rules.engine.orders import LASTING, LOOK

_UNDO_LABEL = 38


class Undo(Chore, verb="undo"):
    """Take back the last change. A player can take back their own, if it rolled no die."""

    entry: Unlisted[int | None] = None
    """A button names its entry, and works only while that is the latest step"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        transaction.refuse_if_just_ended()
        record = transaction.require_running()
        if not transaction.scene.gm:
            step, document = own_last_step(transaction)
        elif latest := steps.to_undo(transaction.db, record.id):
            step, document = latest, steps.other_side(transaction.db, latest)
        else:
            raise Refusal(f"There is nothing to undo. Undo reaches back {steps.DEPTH} steps.")
        if self.entry not in (None, step.entry):
            raise Refusal("That is not the latest step. /undo takes steps back one at a time.")
        return _cross(transaction, step, document, "Undone")


def latest_step(transaction: Transaction) -> Entry | None:
    """The log entry that Undo would take back, as things stood before this transaction."""
    step = steps.to_undo(transaction.db, transaction.running.id) if transaction.running else None
    return _entry(transaction, step.entry) if step else None


def undo_button(entry: Entry) -> Button:
    """For a GM's panel. It says what it will undo, and undoes nothing else."""
    news = plain(entry.public or entry.secret or entry.verb).splitlines()[0]
    return Button(shortened(f"Undo: {news}", _UNDO_LABEL), Undo.order(entry=entry.id))


class Redo(Chore, verb="redo"):
    """GM: put back what was last undone."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        transaction.scene.require_gm("redo")
        step = steps.to_redo(transaction.db, transaction.require_running().id)
        if step is None:
            raise Refusal("There is nothing to redo. A new action clears what was undone.")
        return _cross(transaction, step, steps.other_side(transaction.db, step), "Redone")


def _cross(transaction: Transaction, step: Step, document: bytes, done: str) -> Sequence[Event]:
    """Undo or redo a step. Each part of its entry is quoted to the audience that it had."""
    record, entry = transaction.require_running(), _entry(transaction, step.entry)
    steps.cross(transaction.db, step, record.document)
    acts_unasked = entry.public and encounter_of(transaction.db, record).intentions.acts_unasked
    if acts_unasked and transaction.scene.gm:
        record.seats.paused = True
    party = transaction.ledger.party()
    step.changes.cross(party, back=not step.undone)
    transaction.ledger.keep(party)
    transaction.revive(record, document, public=bool(entry.public))
    chronicle.mark_undone(transaction, entry.id, undone=not step.undone)
    log.mark_undone(transaction.db, entry.id, undone=not step.undone)
    public, secret = (_quoted(f"**{done}:**", text) for text in (entry.public, entry.secret))
    for button, link in shown_again(entry) if step.undone else ():
        # The call brings its own buttons, as it now stands.
        if (button.once or button.asks) and not (button.order.go or button.order == NO_HINTS):
            (public if button.public else secret).buttons.append(link)
    if entry.public_details or entry.secret_details:
        (public if entry.public_details else secret).buttons.append(details_button(entry.id))
    others = [each for each in steps.standing(transaction.db, record.id, most=2) if each != step]
    latest = step if step.undone else next(iter(others), None)
    return [Announcement(public), SecretNote(secret), StepCrossed(latest.entry if latest else None)]


def _quoted(title: str, text: str) -> Post:
    return say(title, *(f"> {line}" for line in text.splitlines())) if text else Post()


def _entry(transaction: Transaction, id: int) -> Entry:
    entry = log.find(transaction.db, transaction.channel.id, id)
    if entry is None:
        raise Refusal("That record has been erased.")
    return entry


def _secret_entry(transaction: Transaction, id: int) -> Entry:
    entry = _entry(transaction, id)
    if not transaction.may_see_secrets(entry):
        raise Refusal("Only the GM of that encounter can see a hidden roll.")
    return entry


class Details(Chore, verb="details", manner=replace(LOOK, lasting=True), command=False):
    """The working behind a reply."""

    entry: int

    def run(self, transaction: Transaction) -> Sequence[Event]:
        found = _entry(transaction, self.entry)
        entries = log.of_one_message(transaction.db, transaction.channel.id, found)
        public = [entry.public_details for entry in entries]
        secret = [entry.secret_details for entry in entries if transaction.may_see_secrets(entry)]
        return [Whisper(say(*public, *secret) or say("There is no more to show."))]


def details_button(entry: int) -> Button:
    return Button("Details", Details.order(entry=entry), once=False, stays=True)


class OpenSecret(Chore, verb="open", manner=LASTING, command=False):
    """The GM reads a player's hidden roll."""

    entry: int

    def run(self, transaction: Transaction) -> Sequence[Event]:
        found = _secret_entry(transaction, self.entry)
        buttons = [Button("Reveal", Reveal.order(entry=self.entry))]
        if found.secret_details:
            buttons.append(details_button(self.entry))
        return [
            Whisper(say(f"Hidden roll by {escape(found.user_name)}", found.secret, buttons=buttons))
        ]


class Reveal(Chore, verb="reveal", manner=LASTING, command=False):
    """The GM shows a hidden roll to the table."""

    entry: int

    def run(self, transaction: Transaction) -> Sequence[Event]:
        found = _secret_entry(transaction, self.entry)
        key = f"reveal:{self.entry}"  # Each Open gives another button for it.
        if log.is_spent(transaction.db, key):
            raise Refusal("That roll has been revealed already.")
        chronicle.publish(transaction, self.entry)
        return [Announcement(say("**Revealed:**", found.secret)), ForTheLog(key)]
