"""Work on the database that has changed nothing yet, and so can be dropped or done elsewhere."""

from collections.abc import Sequence
from operator import length_hint
from typing import Any, Protocol

LIGHT = 128 * 2**10
"""The bytes that work may read before it counts as heavy."""

Statement = tuple[str, Sequence[object]]
Premise = tuple[Statement, list[Any]]
"""A query, and the answer that some work relied on."""


class Tables(Protocol):
    """A database, or a draft on one."""

    def execute(self, sql: str, values: Sequence[Any] = (), /) -> Any: ...  # noqa: ANN401


class Heavy(Exception):
    """The work may be slow, and must start again away from the store's thread."""


class Rows(list[Any]):
    def fetchone(self) -> Any:  # noqa: ANN401
        return self[0] if self else None

    def fetchall(self) -> list[Any]:
        return self


class Draft:
    """It answers a query at once, and keeps any other statement for later.

    So a query does not see what the same draft has written.
    """

    def __init__(self, db: Tables, *, in_worker: bool) -> None:
        self._db, self._in_worker, self._read = db, in_worker, 0
        self.writes: list[Statement] = []
        self.premises: list[Premise] = []

    def execute(self, sql: str, values: Sequence[object] = (), /) -> Rows:
        rows = Rows()
        if not sql.startswith("select"):
            self.writes.append((sql, values))
            return rows
        for row in self._db.execute(sql, values):
            rows.append(row)
            self._read += sum(map(length_hint, row))
            if self._read > LIGHT:
                self.require_worker()
        return rows

    def watch(self, sql: str, values: Sequence[object] = (), /) -> Rows:
        """A quick query about what another channel may change.

        If its answer is another by the time of the commit, the work is done again.
        """
        rows = self.execute(sql, values)
        self.premises.append(((sql, values), [*rows]))
        return rows

    def require_worker(self) -> None:
        """What follows may be slow, so unless this is a worker, the work starts again in one."""
        if not self._in_worker:
            raise Heavy
