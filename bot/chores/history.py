"""Looking back: undo and redo, details and hidden rolls."""

from bot.render.outcome import Reply
from bot.render.post import Button, Post, say
from bot.render.text import mention
from bot.sitting import Sitting, chore
from bot.store import log, steps
from bot.store.log import Entry
from bot.store.steps import Step
from rules.basics.refusal import Refusal


@chore("undo")
def undo(sitting: Sitting, entry: int | None = None) -> Reply:
    """A button names its entry, and works only while that is the latest step."""
    sitting.scene.require_gm("undo")
    step = steps.to_undo(sitting.db, sitting.require_running().id)
    if step is None:
        raise Refusal(f"There is nothing to undo. Undo reaches back {steps.DEPTH} steps.")
    if entry not in (None, step.entry):
        raise Refusal("That is not the latest step. /undo takes steps back one at a time.")
    return sitting.log("undo", _cross(sitting, step, "Undone"))


@chore("redo")
def redo(sitting: Sitting) -> Reply:
    sitting.scene.require_gm("redo")
    step = steps.to_redo(sitting.db, sitting.require_running().id)
    if step is None:
        raise Refusal("There is nothing to redo. A new action clears what was undone.")
    return sitting.log("redo", _cross(sitting, step, "Redone"))


def _cross(sitting: Sitting, step: Step, done: str) -> Reply:
    """Each part of the entry is quoted to the audience that it had."""
    record, entry = sitting.require_running(), _entry(sitting, step.entry)
    document = steps.cross(sitting.db, step, record.document)
    sitting.save_document(record, document, public=bool(entry.public))
    log.mark_undone(sitting.db, entry.id, undone=not step.undone)
    public, secret = (_quoted(f"**{done}:**", text) for text in (entry.public, entry.secret))
    if entry.public_details or entry.secret_details:
        (public if entry.public_details else secret).buttons.append(details_button(entry.id))
    return Reply(public, secret, secret)


def _quoted(title: str, text: str) -> Post:
    return say(title, *(f"> {line}" for line in text.splitlines())) if text else Post()


def _entry(sitting: Sitting, id: int) -> Entry:
    entry = log.find(sitting.db, sitting.channel.id, id)
    if entry is None:
        raise Refusal("That record has been erased.")
    return entry


def _secret_entry(sitting: Sitting, id: int) -> Entry:
    entry = _entry(sitting, id)
    if not sitting.may_see_secrets(entry):
        raise Refusal("Only the GM of that encounter can see a hidden roll.")
    return entry


@chore("details")
def details(sitting: Sitting, entry: int) -> Reply:
    found = _entry(sitting, entry)
    secret = found.secret_details if sitting.may_see_secrets(found) else None
    return Reply(private=say(found.public_details, secret) or say("There is no more to show."))


def details_button(entry: int) -> Button:
    return Button("Details", details.order(entry), once=False)


@chore("open")
def open_secret(sitting: Sitting, entry: int) -> Reply:
    found = _secret_entry(sitting, entry)
    buttons = [Button("Reveal", reveal.order(entry))]
    if found.secret_details:
        buttons.append(details_button(entry))
    post = say(f"Hidden roll by {mention(found.user)}", found.secret, buttons=buttons)
    return sitting.log("open", Reply(private=post))


@chore("reveal")
def reveal(sitting: Sitting, entry: int) -> Reply:
    found = _secret_entry(sitting, entry)
    return sitting.log("reveal", Reply(say("**Revealed:**", found.secret)))
