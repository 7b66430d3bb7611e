"""Undo steps. Each holds the document on its other side, and swaps it with the live one."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.store import documents
from bot.store.documents import current
from bot.store.draft import Draft
from rules.campaign.sheets import Changes

DEPTH = 200
_ONE = "where encounter = ? and number = ?"
_STANDING = "from steps where encounter = ? and not undone order by number desc"
_TO_UNDO = f"{_STANDING} limit 1"
_TO_REDO = "from steps where encounter = ? and undone order by number limit 1"


@dataclass(frozen=True)
class UndoStep:
    encounter: int
    number: int
    entry: int
    undone: bool
    changes: Changes
    """What it did to player characters, who are kept outside the document."""

    @property
    def key(self) -> tuple[int, int]:
        return self.encounter, self.number


def push(db: Draft, encounter: int, entry: int, changes: Changes) -> None:
    """Keep the stored document as a step. Nothing can now be redone, and the oldest falls away."""
    latest = db.read(f"select number {_TO_UNDO}", [encounter]).first()
    number = latest[0] + 1 if latest else 1
    db.write("delete from steps where encounter = ? and number >= ?", [encounter, number])
    db.write("delete from steps where encounter = ? and number <= ?", [encounter, number - DEPTH])
    db.write(
        "insert into steps select id, ?, ?, 0, document, ? from encounters where id = ?",
        [number, entry, _stored(changes), encounter],
    )


def to_undo(db: Draft, encounter: int) -> UndoStep | None:
    return _first(db, encounter, _TO_UNDO)


def to_redo(db: Draft, encounter: int) -> UndoStep | None:
    return _first(db, encounter, _TO_REDO)


def standing(db: Draft, encounter: int, most: int = DEPTH) -> list[UndoStep]:
    """Those that can be undone, the latest first."""
    return _steps(db, encounter, f"{_STANDING} limit {most}")


def _first(db: Draft, encounter: int, which: str) -> UndoStep | None:
    return next(iter(_steps(db, encounter, which)), None)


def _steps(db: Draft, encounter: int, which: str) -> list[UndoStep]:
    rows = db.read(f"select number, entry, undone, changes {which}", [encounter])
    return [
        UndoStep(encounter, number, entry, bool(undone), _changes(changes))
        for number, entry, undone, changes in rows
    ]


def _changes(stored: str | None) -> Changes:
    return documents.read(Changes, "changes", stored) if stored else Changes()


def _stored(changes: Changes) -> str | None:
    return documents.written(changes) if changes.people else None


def other_side(db: Draft, step: UndoStep) -> bytes:
    """The document that undoing or redoing it leads to."""
    (document,) = db.read(f"select document from steps {_ONE}", step.key).first()
    return current(zlib.decompress(document))


def cross(db: Draft, step: UndoStep, live: bytes) -> None:
    """Mark a step as undone or redone, and keep in it the document that was live."""
    sql = f"update steps set undone = not undone, document = ? {_ONE}"
    db.write(sql, [zlib.compress(live, 1), *step.key])


def reorder(
    db: Draft, old: Sequence[UndoStep], new: Sequence[tuple[UndoStep, bytes]]
) -> list[UndoStep]:
    """The same steps in another order, each with the document that is now before it."""
    for place, (step, document) in zip(old, new, strict=True):
        values = [step.entry, zlib.compress(document, 1), _stored(step.changes), *place.key]
        db.write(f"update steps set entry = ?, document = ?, changes = ? {_ONE}", values)
    return [replace(step, number=place.number) for place, (step, _) in zip(old, new, strict=True)]
