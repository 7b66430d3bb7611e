"""`/note` and `/recap`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.app.story import passages
from bot.app.transaction import AdminCommand, Transaction
from bot.render.campaign.story import NOW_ITS_GM, latest, recap, secrets_in
from bot.render.post import Button, say
from bot.render.reply import Announcement, Whisper
from bot.render.text import escape
from bot.store import campaigns, stories
from bot.store.stories import Row
from rules.basics.model import build
from rules.basics.names import tidy
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.engine.orders import LASTING, CommandFlags
from rules.state.campaign import MOST_NOTES, NOTE_LENGTH, Note


class AddNote(AdminCommand, verb="note"):
    """Add a line to the campaign's story, for the recap."""

    text: Annotated[str, Field(min_length=1, max_length=NOTE_LENGTH)]
    """What happened"""
    secret: bool = False
    """Keep it for you and the campaign's GMs"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, records, caller = transaction.db, transaction.records, transaction.caller
        if not tidy(self.text):
            raise Refusal("That note is empty. Say what happened.")
        secret = self.secret or records.rehearsing
        becomes_gm = secret and records.open_for_a_secret()
        campaign_id, record = records.open(), transaction.running
        if stories.count_notes(db, campaign_id) >= MOST_NOTES:
            raise Refusal(
                f"A campaign keeps at most {MOST_NOTES:,} notes.",
                "Export it, take some out of the file, and import that.",
            )
        author = {"author": caller.user, "author_name": caller.name, "secret": secret}
        note = build(Note, dict(self) | author | {"shared": bool(records.campaign.gms)})
        stories.add(db, campaign_id, Row(caller.interaction, record.id if record else None, note))
        campaigns.touch(db, campaign_id)
        strike = Button("Strike it out", StrikeNote.order(entry=caller.interaction))
        post = say(
            f"**{'Secret note' if secret else 'Note'}** · {escape(note.text)}",
            NOW_ITS_GM if becomes_gm else None,
            buttons=[strike],
        )
        return [Whisper(post) if secret else Announcement(post)]


class StrikeNote(AdminCommand, verb="note strike", flags=LASTING, command=False):
    """Its author or the GM takes a note out of the story."""

    entry: int

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, records = transaction.db, transaction.records
        notes = [row.told for row in stories.rows(db, records.require(), self.entry)]
        if not (notes and isinstance(note := notes[0], Note)):
            raise Refusal("That note is no longer in the story.")
        if note.author != transaction.caller.user:
            records.require_gm("strike out someone else's note")
        stories.remove(db, records.require(), self.entry, "note")
        post = say(f"Struck out of the story: {escape(note.text)}")
        return [Whisper(post) if note.secret else Announcement(post)]


class Recap(AdminCommand, verb="recap", flags=CommandFlags(read_only=True, slow=True)):
    """Tell the story so far: the fights, the notes, and how each character stands."""

    scope: Literal["last", "campaign"] = "last"
    """The last encounter, or the whole campaign. By default the last"""
    private: bool = False
    """Show it to you alone"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        records, whole = transaction.records, self.scope == "campaign"
        records.require()
        people, name = records.characters, records.campaign.name
        known, all_told = (passages(transaction, secrets=s) for s in (False, True))
        post = recap(name, known, known if whole else latest(known), people)
        events: list[Event] = [Whisper(post) if self.private else Announcement(post)]
        if all_told != known:
            shown = all_told if whole else latest(all_told)
            events.append(Whisper(secrets_in(name, all_told, shown, people)))
        return events
