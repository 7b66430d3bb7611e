"""Changes that wait together share one commit, so that a busy bot does less for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database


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
