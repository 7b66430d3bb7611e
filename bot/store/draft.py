"""Work on the database that has changed nothing yet, and so can be dropped or done elsewhere."""

import sqlite3
from collections.abc import Callable, Sequence
from operator import length_hint
from typing import Any, TypeVar

from sqlite_utils import Database

T = TypeVar("T")
LIGHT = 128 * 2**10
"""The bytes that work may read before it counts as heavy."""

Statement = tuple[str, Sequence[object]]
Premise = tuple[Statement, list[Any]]
"""A query, and the answer that some work relied on."""


class Heavy(Exception):
    """The work may be slow, and must start again away from the store's thread."""


class Rows(list[Any]):
    def first(self) -> Any:  # noqa: ANN401
        return self[0] if self else None


class Draft:
    """It answers a read at once, and keeps each write for later. So no read sees its own writes."""

    def __init__(self, db: sqlite3.Connection, *, may_be_slow: bool = True) -> None:
        self._db, self._may_be_slow, self._read = db, may_be_slow, 0
        self.writes: list[Statement] = []
        self.premises: list[Premise] = []

    def read(self, sql: str, values: Sequence[object] = (), /) -> Rows:
        rows = Rows()
        for row in self._db.execute(sql, values):
            rows.append(row)
            self._read += sum(map(length_hint, row))
            if self._read > LIGHT:
                self.require_worker()
        return rows

    def write(self, sql: str, values: Sequence[object] = (), /) -> None:
        self.writes.append((sql, values))

    def watch(self, sql: str, values: Sequence[object] = (), /) -> Rows:
        """A quick query about what another channel may change.

        If its answer is another by the time of the commit, the work is done again.
        """
        rows = self.read(sql, values)
        self.premises.append(((sql, values), [*rows]))
        return rows

    def require_worker(self) -> None:
        """What follows may be slow, so unless this is a worker, the work starts again in one."""
        if not self._may_be_slow:
            raise Heavy


def carry_out(work: Callable[[Draft], T], db: Database, *, may_be_slow: bool = True) -> T:
    """Do some work on a draft, and then write what it wrote."""
    draft = Draft(db.conn, may_be_slow=may_be_slow)
    result = work(draft)
    apply(draft.writes, db)
    return result


def apply(writes: Sequence[Statement], db: Database) -> None:
    for statement in writes:
        db.conn.execute(*statement)
