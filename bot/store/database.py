"""One connection on one thread, so that the event loop never waits on the disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from bot.store.schema import migrations

T = TypeVar("T")

LOCK_WAIT = 1.0
"""Seconds to wait for another program's lock. Discord allows three for the whole reply."""


class UnusableDatabase(Exception):
    """Its message is one line for whoever hosts the bot."""


class Store:
    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = _open(path)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(f"Cannot use the database {path}: {error}.") from error
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")

    async def transact(self, job: Callable[[Database], T]) -> T:
        """Run a job in one transaction. When this returns, its changes are on the disk."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._atomic, job)

    def _atomic(self, job: Callable[[Database], T]) -> T:
        with self._db.atomic():
            return job(self._db)

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()


def _open(path: Path) -> Database:
    db = Database(sqlite3.connect(path, LOCK_WAIT, check_same_thread=False), execute_plugins=False)
    try:
        applied = {migration.name for migration in migrations.applied(db)}
        known = {migration.name for migration in migrations.pending(Database(memory=True))}
        if applied - known:
            raise UnusableDatabase(
                f"The database {path} is from a newer Babcom. Upgrade to use it."
            )
        db.enable_wal()
        db.execute("pragma synchronous = full")
        db.execute("pragma foreign_keys = on")
        migrations.apply(db)
    except BaseException:
        db.close()
        raise
    return db
