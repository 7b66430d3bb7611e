"""`/note` and `/recap`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.app import chronicle
from bot.app.transaction import Chore, Transaction
from bot.render.campaign.story import NOW_ITS_GM, latest, recap, secrets_in
from bot.render.notices import Announcement, Whisper
from bot.render.post import Button, say
from bot.render.text import escape
from bot.store import campaigns, story
from bot.store.story import Row
from rules.basics.model import build
from rules.basics.names import tidy
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.engine.orders import LASTING, Manner
from rules.state.campaign import MOST_NOTES, NOTE_LENGTH, Note


class AddNote(Chore, verb="note"):
    """Add a line to the campaign's story, for the recap."""

    text: Annotated[str, Field(min_length=1, max_length=NOTE_LENGTH)]
    """What happened"""
    secret: bool = False
    """Keep it for you and the campaign's GMs"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, ledger, caller = transaction.db, transaction.ledger, transaction.caller
        if not tidy(self.text):
            raise Refusal("That note is empty. Say what happened.")
        secret = self.secret or ledger.rehearsing
        becomes_gm = secret and ledger.open_for_a_secret()
        campaign, record = ledger.open(), transaction.running
        if story.notes(db, campaign) >= MOST_NOTES:
            raise Refusal(
                f"A campaign keeps at most {MOST_NOTES:,} notes.",
                "Export it, take some out of the file, and import that.",
            )
        author = {"author": caller.user, "author_name": caller.name, "secret": secret}
        note = build(Note, dict(self) | author | {"shared": bool(ledger.charter.gms)})
        story.add(db, campaign, Row(caller.interaction, record.id if record else None, note))
        campaigns.touch(db, campaign)
        strike = Button("Strike it out", StrikeNote.order(entry=caller.interaction))
        post = say(
            f"**{'Secret note' if secret else 'Note'}** · {escape(note.text)}",
            NOW_ITS_GM if becomes_gm else None,
            buttons=[strike],
        )
        return [Whisper(post) if secret else Announcement(post)]


class StrikeNote(Chore, verb="note strike", manner=LASTING, command=False):
    """Its author or the GM takes a note out of the story."""

    entry: int

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, ledger = transaction.db, transaction.ledger
        notes = [row.told for row in story.rows(db, ledger.require(), self.entry)]
        if not (notes and isinstance(note := notes[0], Note)):
            raise Refusal("That note is no longer in the story.")
        if note.author != transaction.caller.user:
            ledger.require_gm("strike out someone else's note")
        story.remove(db, ledger.require(), self.entry, "note")
        post = say(f"Struck out of the story: {escape(note.text)}")
        return [Whisper(post) if note.secret else Announcement(post)]


class Recap(Chore, verb="recap", manner=Manner(read_only=True, slow=True)):
    """Tell the story so far: the fights, the notes, and how each character stands."""

    scope: Literal["last", "campaign"] = "last"
    """The last encounter, or the whole campaign. By default the last"""
    private: bool = False
    """Show it to you alone"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        ledger, whole = transaction.ledger, self.scope == "campaign"
        ledger.require()
        people, name = [*ledger.originals.values()], ledger.charter.name
        known, all_told = (chronicle.passages(transaction, secrets=s) for s in (False, True))
        post = recap(name, known, known if whole else latest(known), people)
        events: list[Event] = [Whisper(post) if self.private else Announcement(post)]
        if all_told != known:
            shown = all_told if whole else latest(all_told)
            events.append(Whisper(secrets_in(name, all_told, shown, people)))
        return events
