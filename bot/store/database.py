"""One connection on one thread, so that the event loop never waits on the disk."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from sqlite_utils import Database

from bot.errors import HostError
from bot.store.backup import back_up, drop_stale_wal, safety_copy
from bot.store.schema import migrations

T = TypeVar("T")
LOCK_WAIT = 1.0
"""Seconds to wait for another program's lock. Discord allows three for the whole reply."""
BATCH = 32
logger = logging.getLogger(__name__)
_PRAGMAS = (
    "synchronous = full",
    "fullfsync = on",  # Without it, macOS leaves a commit in the drive's cache.
    "foreign_keys = on",
    "secure_delete = on",  # What is erased is overwritten, and not just marked as free.
    "journal_size_limit = 8000000",
)
_ADVICE = {
    "SQLITE_BUSY": "Close the other program that is using it.",
    "SQLITE_CORRUPT": "Restore a backup, with babcom restore.",
    "SQLITE_NOTADB": "Check BABCOM_DB, or restore a backup.",
    "damaged": "Restore a backup, with babcom restore.",
    "another program's": "Check BABCOM_DB.",
    "from a newer Babcom": "Upgrade to use it.",
}


# Changes that wait together share one commit, so that a busy bot does less for each.


@dataclass
class Job:
    work: Callable[[Database], Any]
    result: Any = None
    error: Exception | None = None


def run_together(db: Database, jobs: Sequence[Job], *, writes: bool) -> None:
    """A job that fails is undone alone. If the transaction fails, all do, and nothing is kept.

    The write lock comes first. SQLite will not wait for it once a transaction has read.
    """
    try:
        db.execute("begin immediate" if writes else "begin")
        try:
            for job in jobs:
                _run(db, job, alone=len(jobs) == 1)
            db.commit()
        finally:
            db.rollback()
    except Exception as error:  # noqa: BLE001 - Each caller has it raised.
        for job in jobs:
            job.error = job.error or error


def _run(db: Database, job: Job, *, alone: bool) -> None:
    if alone:
        job.result = job.work(db)
        return
    try:
        with db.atomic():
            job.result = job.work(db)
    except Exception as error:
        # Some faults, such as a full disk, make SQLite roll back the whole transaction.
        if not db.conn.in_transaction:
            raise
        job.error = error


Waiting = tuple[Job, asyncio.Future[Any]]


class Store:
    def __init__(self, path: Path) -> None:
        try:
            self._db = _open(path)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            advice = _ADVICE.get(
                getattr(error, "sqlite_errorname", ""),
                "BABCOM_DB must name a file that can be written, on a disk with room.",
            )
            raise HostError(f"Cannot use the database {path}: {cause}. {advice}") from error
        self.path = path.absolute()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._waiting = {True: deque[Waiting](), False: deque[Waiting]()}
        """By whether they write."""

    def transact(self, work: Callable[[Database], T]) -> asyncio.Future[T]:
        """Do all of some work or none. When it is done, its changes are on the disk."""
        return self._submit(work, writes=True)

    def read(self, work: Callable[[Database], T]) -> asyncio.Future[T]:
        """Do work that changes nothing, and so need not wait for another program's lock."""
        return self._submit(work, writes=False)

    def _submit(self, work: Callable[[Database], T], *, writes: bool) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting[writes].append((Job(work), future))
        self._thread.submit(self._serve)
        return future

    def _serve(self) -> None:
        """On the store's thread. An earlier call may have done this one's job with its own."""
        for writes, queue in self._waiting.items():
            taken = [queue.popleft() for _ in range(min(len(queue), BATCH))]
            if jobs := [job for job, future in taken if not future.cancelled()]:
                run_together(self._db, jobs, writes=writes)
            for job, future in taken:
                future.get_loop().call_soon_threadsafe(_finish, future, job)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._db.close()


def _finish(future: asyncio.Future[Any], job: Job) -> None:
    if future.cancelled():
        return
    if job.error:
        future.set_exception(job.error)
    else:
        future.set_result(job.result)


def _open(path: Path) -> Database:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    drop_stale_wal(path)
    connection = sqlite3.connect(path, timeout=LOCK_WAIT, check_same_thread=False)
    db = Database(connection, execute_plugins=False)
    try:
        if fault := unusable(db):
            raise HostError(f"The database {path} is {fault}. {_ADVICE[fault]}")
        db.enable_wal()
        for pragma in _PRAGMAS:
            db.execute(f"pragma {pragma}")
        _migrate(db, path)
        # SQLite opens a read-only file without complaint, so find out now with a write.
        db.execute("delete from facts where 0")
    except BaseException:
        db.close()
        raise
    return db


def _migrate(db: Database, path: Path) -> None:
    """A copy is kept first. The migrations share one transaction, so a kill undoes them all."""
    pending = migrations.pending(db)
    if pending and migrations.applied(db):
        copy = safety_copy(path, before=pending[0].name)
        back_up(path, copy, replace=True)
        logger.info("Migrating the database. A copy of it as it was is at %s", copy)
    with db.atomic():
        migrations.apply(db)


def unusable(db: Database) -> str | None:
    """What the file is, if it is one that nothing may be written to."""
    if db.execute("pragma quick_check(1)").fetchall() != [("ok",)]:
        return "damaged"
    applied = {migration.name for migration in migrations.applied(db)}
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        return "another program's"
    with Database(memory=True, execute_plugins=False) as blank:
        known = {migration.name for migration in migrations.pending(blank)}
    return "from a newer Babcom" if applied - known else None
