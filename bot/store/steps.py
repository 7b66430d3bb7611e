"""Undo steps. Each holds the document on its other side, and swaps it with the live one."""

import zlib
from dataclasses import dataclass

from bot.store import versioned
from bot.store.documents import current
from bot.store.draft import Tables
from rules.campaign.history import Changes

DEPTH = 200
_TO_UNDO = "from steps where encounter = ? and not undone order by number desc limit 1"
_TO_REDO = "from steps where encounter = ? and undone order by number limit 1"


@dataclass(frozen=True)
class Step:
    encounter: int
    number: int
    entry: int
    undone: bool
    changes: Changes
    """What it did to player characters, who are kept outside the document."""


def push(db: Tables, encounter: int, entry: int, changes: Changes) -> None:
    """Keep the stored document as a step. Nothing can now be redone, and the oldest falls away."""
    latest = db.execute(f"select number {_TO_UNDO}", [encounter]).fetchone()
    number = latest[0] + 1 if latest else 1
    db.execute("delete from steps where encounter = ? and number >= ?", [encounter, number])
    db.execute("delete from steps where encounter = ? and number <= ?", [encounter, number - DEPTH])
    db.execute(
        "insert into steps select id, ?, ?, 0, document, ? from encounters where id = ?",
        [number, entry, versioned.written(changes) if changes.people else None, encounter],
    )


def to_undo(db: Tables, encounter: int) -> Step | None:
    return _first(db, encounter, _TO_UNDO)


def to_redo(db: Tables, encounter: int) -> Step | None:
    return _first(db, encounter, _TO_REDO)


def _first(db: Tables, encounter: int, which: str) -> Step | None:
    row = db.execute(f"select number, entry, undone, changes {which}", [encounter]).fetchone()
    if row is None:
        return None
    changes = versioned.read(Changes, "changes", row[3]) if row[3] else Changes()
    return Step(encounter, row[0], row[1], bool(row[2]), changes)


def cross(db: Tables, step: Step, live: bytes) -> bytes:
    """Undo or redo a step, and return the document on its other side."""
    where, key = "where encounter = ? and number = ?", [step.encounter, step.number]
    (other,) = db.execute(f"select document from steps {where}", key).fetchone()
    db.execute(
        f"update steps set undone = not undone, document = ? {where}",
        [zlib.compress(live, 1), *key],
    )
    return current(zlib.decompress(other))


def clear(db: Tables, encounter: int) -> None:
    db.execute("delete from steps where encounter = ?", [encounter])
