"""Where a job runs: on the store's thread if it is light, and in a worker if not.

A job works on a draft, and the store then commits what it wrote. One that is known to be slow goes
straight to a worker. One that only turns out to be has changed nothing, so it starts again there.
If another channel has meanwhile changed something that it relied on, it starts once more.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from bot.app.jobs.workers import Locks, Workers
from bot.store.database import Store
from bot.store.draft import Draft, Heavy, Premise, Statement, apply, carry_out
from rules.basics.refusal import Refusal

T = TypeVar("T")
ATTEMPTS = 5
Job = Callable[[Draft], T]
"""It may be sent to another process, so it is a module's function or a `partial` of one."""


class Runner:
    def __init__(self, store: Store, workers: Workers) -> None:
        self.workers, self._store, self._locks = workers, store, Locks()

    async def look(self, channel: int, job: Job[T]) -> T:
        """Work something out from the database as it stands."""
        try:
            return await self._store.read(lambda db: job(Draft(db.conn, may_be_slow=False)))
        except Heavy:
            return (await self.workers.run(channel, partial(_in_worker, self._store.path, job)))[0]

    async def change(self, channel: int, job: Job[T], *, slow: bool = False) -> T:
        """A channel's changes apply one at a time, in the order that they came."""
        async with self._locks(channel):
            if not slow:
                with suppress(Heavy):
                    return await self._store.transact(partial(carry_out, job, may_be_slow=False))
            slow_job = partial(_in_worker, self._store.path, job)
            for _ in range(ATTEMPTS):
                result, writes, premises = await self.workers.run(channel, slow_job)
                if await self._store.transact(partial(_apply_if, premises, writes)):
                    return result
            raise Refusal(
                "Another channel kept changing this campaign. Nothing changed. Try again."
            )


def _in_worker(database: Path, job: Job[T]) -> tuple[T, list[Statement], list[Premise]]:
    with closing(sqlite3.connect(database)) as db:
        db.execute("pragma query_only = on")
        db.execute("begin")
        draft = Draft(db)
        return job(draft), draft.writes, draft.premises


def _apply_if(premises: list[Premise], writes: list[Statement], db: Database) -> bool:
    if holds := all(list(db.conn.execute(*query)) == answer for query, answer in premises):
        apply(writes, db)
    return holds
