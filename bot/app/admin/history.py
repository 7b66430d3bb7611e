"""Looking back: undo and redo, details and hidden rolls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.app import story
from bot.app.buttons import shown_again
from bot.app.transaction import AdminCommand, Transaction, encounter_of
from bot.render.post import Button, Post, say
from bot.render.reply import Announcement, ForTheLog, SecretNote, StepCrossed, Whisper
from bot.render.text import escape, plain, shortened
from bot.render.turns.labels import LONGEST_LABEL
from bot.store import log, undo_steps
from bot.store.documents import dump, load
from bot.store.log import LogEntry
from bot.store.undo_steps import UndoStep
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.engine.inputs import Unlisted
from rules.engine.orders import LASTING, LOOK
from rules.state.encounter import Encounter

_NOT_YOURS = "Only the GM can undo that. You can take back only your own last step."
_TOO_LATE = "Only the GM can undo that, since it rolled dice or showed something."

Latest = Callable[[], LogEntry | None]
"""Finds the step to undo, for a transaction that has changed which that is."""


# A player's Undo: taking back their own last step, if that gains them no knowledge.
#
# The GM may have changed a secret since. Refusing for that would give the secret away, so the
# player's step is first moved past the GM's, and is then the latest.


def _own_last(transaction: Transaction) -> tuple[UndoStep, LogEntry, list[UndoStep]]:
    """The player's last step, its log entry, and the secret steps that others have made since."""
    db, record = transaction.db, transaction.require_running()
    secrets: list[UndoStep] = []
    for step in undo_steps.standing(db, record.id):
        entry = log.find(db, transaction.channel.id, step.entry)
        if entry and not entry.public and entry.user != transaction.caller.user:
            secrets.insert(0, step)
            continue
        if entry is None or entry.user != transaction.caller.user:
            break
        if not entry.retractable:
            raise Refusal(_TOO_LATE)
        return step, entry, secrets
    raise Refusal(_NOT_YOURS)


def _moved_past(
    transaction: Transaction, own: UndoStep, later: Sequence[UndoStep]
) -> tuple[UndoStep, bytes]:
    """Make a step the latest. Returns it with the document that undoing it leads to."""
    db, live = transaction.db, transaction.require_running().document
    before = undo_steps.other_side(db, own)
    if not later:
        return own, before
    after, *onwards = [*(undo_steps.other_side(db, step) for step in later), live]
    without = [before, *(_without(each, before, after) for each in onwards)]
    reordered = undo_steps.reorder(db, [own, *later], [*zip([*later, own], without, strict=True)])
    return reordered[-1], without[-1]


def _without(document: bytes, before: bytes, after: bytes) -> bytes:
    """The document with the change from `before` to `after` taken out of it."""
    fields = _reverted(*map(_by_id, (document, before, after)))
    return dump(Encounter.model_validate(fields | {"units": [*fields["units"].values()]}))


def _by_id(document: bytes) -> dict[str, Any]:
    fields = load(document).model_dump(mode="json")
    return fields | {"units": {unit["id"]: unit for unit in fields["units"]}}


def _reverted(now: Any, before: Any, after: Any) -> Any:  # noqa: ANN401
    if before == after:
        return now
    if now == after:
        return before
    if not all(isinstance(each, dict) for each in (now, before, after)):
        raise Refusal(_TOO_LATE)
    absent = object()
    merged = {
        key: _reverted(*(each.get(key, absent) for each in (now, before, after)))
        for key in {**now, **before}
    }
    return {key: value for key, value in merged.items() if value is not absent}


class Undo(AdminCommand, verb="undo"):
    """Take back the last change. A player can take back their own, if it rolled no die."""

    entry: Unlisted[int | None] = None
    """A button names its entry, and works only while that is the latest step"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        transaction.refuse_if_just_ended()
        record = transaction.require_running()
        if not transaction.scene.gm:
            own, _, secrets = _own_last(transaction)
            step, document = _moved_past(transaction, own, secrets)
        elif latest := undo_steps.to_undo(transaction.db, record.id):
            step, document = latest, undo_steps.other_side(transaction.db, latest)
        else:
            raise Refusal(f"There is nothing to undo. Undo reaches back {undo_steps.DEPTH} steps.")
        if self.entry not in (None, step.entry):
            raise Refusal("That is not the latest step. /undo takes steps back one at a time.")
        return _cross(transaction, step, document, "Undone")


def undo_button(transaction: Transaction, latest: Latest | None) -> list[Button]:
    """For a panel, if its user has a step to take back. It says which, and undoes no other."""
    entry = (_latest_step if transaction.scene.gm else _own_step)(transaction, latest)
    if entry is None:
        return []
    news = plain(entry.public or entry.secret or entry.verb).splitlines()[0]
    return [Button(shortened(f"Undo: {news}", LONGEST_LABEL), Undo.order(entry=entry.id))]


def _latest_step(transaction: Transaction, latest: Latest | None) -> LogEntry | None:
    if latest:
        return latest()
    step = undo_steps.to_undo(transaction.db, transaction.require_running().id)
    return _entry(transaction, step.entry) if step else None


def _own_step(transaction: Transaction, latest: Latest | None) -> LogEntry | None:
    """Straight after an undo there is none, since the step before may be a secret of the GM's."""
    if latest:
        entry = latest()
        is_just_made = entry and entry.id == transaction.caller.interaction
        return entry if entry and is_just_made and entry.retractable else None
    try:
        return _own_last(transaction)[1]
    except Refusal:
        return None


class Redo(AdminCommand, verb="redo"):
    """GM: put back what was last undone."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        transaction.scene.require_gm("redo")
        step = undo_steps.to_redo(transaction.db, transaction.require_running().id)
        if step is None:
            raise Refusal("There is nothing to redo. A new action clears what was undone.")
        return _cross(transaction, step, undo_steps.other_side(transaction.db, step), "Redone")


def _cross(transaction: Transaction, step: UndoStep, document: bytes, done: str) -> Sequence[Event]:
    """Undo or redo a step. Each part of its entry is quoted to the audience that it had."""
    record, entry = transaction.require_running(), _entry(transaction, step.entry)
    undo_steps.cross(transaction.db, step, record.document)
    acts_unasked = entry.public and encounter_of(transaction.db, record).intentions.acts_unasked
    if acts_unasked and transaction.scene.gm:
        record.seats.paused = True
    party = transaction.records.party()
    step.changes.cross(party, back=not step.undone)
    transaction.records.keep(party)
    transaction.revive(record, document, public=bool(entry.public))
    story.mark_undone(transaction, entry.id, undone=not step.undone)
    log.mark_undone(transaction.db, entry.id, undone=not step.undone)
    public, secret = (_quoted(f"**{done}:**", text) for text in (entry.public, entry.secret))
    for button, link in shown_again(entry) if step.undone else ():
        # The call brings its own buttons, as it now stands.
        if (button.once or button.asks) and not button.order.go:
            (public if button.public else secret).buttons.append(link)
    if entry.public_details or entry.secret_details:
        (public if entry.public_details else secret).buttons.append(details_button(entry.id))
    standing = undo_steps.standing(transaction.db, record.id, most=2)
    latest = step if step.undone else next((each for each in standing if each != step), None)
    return [Announcement(public), SecretNote(secret), StepCrossed(latest.entry if latest else None)]


def _quoted(title: str, text: str) -> Post:
    return say(title, *(f"> {line}" for line in text.splitlines())) if text else Post()


def _entry(transaction: Transaction, id: int) -> LogEntry:
    entry = log.find(transaction.db, transaction.channel.id, id)
    if entry is None:
        raise Refusal("That record has been erased.")
    return entry


def _secret_entry(transaction: Transaction, id: int) -> LogEntry:
    entry = _entry(transaction, id)
    if not transaction.may_see_secrets(entry):
        raise Refusal("Only the GM of that encounter can see a hidden roll.")
    return entry


class Details(AdminCommand, verb="details", flags=replace(LOOK, lasting=True), command=False):
    """The working behind a reply."""

    entry: int

    def run(self, transaction: Transaction) -> Sequence[Event]:
        found = _entry(transaction, self.entry)
        entries = log.of_one_message(transaction.db, transaction.channel.id, found)
        public = [entry.public_details for entry in entries]
        secret = [entry.secret_details for entry in entries if transaction.may_see_secrets(entry)]
        return [Whisper(say(*public, *secret) or say("There is no more to show."))]


def details_button(entry: int) -> Button:
    return Button("Details", Details.order(entry=entry), once=False)


class OpenSecret(AdminCommand, verb="open", flags=LASTING, command=False):
    """The GM reads a player's hidden roll."""

    entry: int

    def run(self, transaction: Transaction) -> Sequence[Event]:
        found = _secret_entry(transaction, self.entry)
        buttons = [Button("Reveal", Reveal.order(entry=self.entry))]
        if found.secret_details:
            buttons.append(details_button(self.entry))
        title = f"Hidden roll by {escape(found.user_name)}"
        return [Whisper(say(title, found.secret, buttons=buttons))]


class Reveal(AdminCommand, verb="reveal", flags=LASTING, command=False):
    """The GM shows a hidden roll to the table."""

    entry: int

    def run(self, transaction: Transaction) -> Sequence[Event]:
        found = _secret_entry(transaction, self.entry)
        key = f"reveal:{self.entry}"  # Each Open gives another button for it.
        if log.is_spent(transaction.db, key):
            raise Refusal("That roll has been revealed already.")
        story.publish(transaction, self.entry)
        return [Announcement(say("**Revealed:**", found.secret)), ForTheLog(key)]
