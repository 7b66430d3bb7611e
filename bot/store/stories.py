"""A campaign's story: a row for each note, turning point and fight, in the order of the log."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store import campaigns, documents
from bot.store.draft import Draft
from rules.state.campaign import Chapter, Moment, Note, Passage


class Row(NamedTuple):
    entry: int
    """The id of its log entry, or a fight's own. Those that were imported are below 0."""
    encounter: int | None
    told: Note | Moment | Chapter


def add(db: Draft, campaign_id: int, row: Row) -> None:
    """Each is kept as a passage of one part, so that it is upgraded as a file's are."""
    told = row.told
    passage = Passage(fight=told) if isinstance(told, Chapter) else Passage(lines=(told,))
    db.write(
        "insert into story values (?, ?, ?, ?, 0, ?, null)",
        [campaign_id, row.entry, row.encounter, told.kind, documents.written(passage)],
    )


def rows(db: Draft, campaign_id: int, entry: int | None = None) -> list[Row]:
    """Those that still stand: all, or one entry's."""
    found = db.read(
        """select entry, encounter, passage, prep_room from story
        where campaign = ? and entry = coalesce(?, entry) and not undone order by entry, rowid""",
        [campaign_id, entry],
    )
    return [Row(at, fight, _told(text, held_back=bool(room))) for at, fight, text, room in found]


def _told(text: str, *, held_back: bool) -> Note | Moment | Chapter:
    passage = documents.read(Passage, "story", text)
    told = passage.fight or passage.lines[0]
    return told.but(secret=True) if held_back else told


def count_notes(db: Draft, campaign_id: int) -> int:
    sql = "select count(*) from story where campaign = ? and kind = 'note'"
    return int(db.read(sql, [campaign_id]).first()[0])


def count_history(db: Draft, campaign_id: int) -> int:
    """How many fights and turning points still stand."""
    sql = "select count(*) from story where campaign = ? and kind != 'note' and not undone"
    return int(db.read(sql, [campaign_id]).first()[0])


def remove(db: Draft, campaign_id: int, entry: int, kind: str) -> None:
    sql = "delete from story where campaign = ? and entry = ? and kind = ?"
    db.write(sql, [campaign_id, entry, kind])


def mark_undone(db: Draft, campaign_id: int, entry: int, *, undone: bool) -> None:
    sql = "update story set undone = ? where campaign = ? and entry = ? and kind = 'moment'"
    db.write(sql, [undone, campaign_id, entry])


def hold_back(db: Draft, campaign_id: int, room: int) -> None:
    """All of this story is a secret for as long as that channel is a prep room."""
    db.write("update story set prep_room = ? where campaign = ?", [room, campaign_id])


def release(db: Draft, campaign_id: int, room: int) -> None:
    sql = "update story set prep_room = null where campaign = ? and prep_room = ?"
    db.write(sql, [campaign_id, room])


def replace(db: Draft, campaign_id: int, passages: Sequence[Passage]) -> None:
    """An imported story comes before all that is played here."""
    db.write("delete from story where campaign = ?", [campaign_id])
    entry = -sum(1 + len(passage.lines) for passage in passages) - 1
    for passage in passages:
        fight = entry if passage.fight else None
        for told in (passage.fight, *passage.lines):
            if told:
                add(db, campaign_id, Row(entry, fight, told))
            entry += 1
    campaigns.touch(db, campaign_id)
