"""Copies of the database, and the lock that keeps it to one process."""

import logging
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from bot.errors import HostError

logger = logging.getLogger(__name__)
_OUR_OCCASIONS = r"format_[0-9]+|m[0-9]{3}_\w+|restore-[0-9]{8}-[0-9]{6}(-[0-9]+)?"
"""A migration's name, or a restore's time. A host may name a backup `babcom-before-…` too."""
_SQLITE = b"SQLite format 3\0"
_WITHOUT_A_WAL = b"\1\1"
"""Bytes 18 and 19 of a backup. A database that the bot has opened has 2 and 2."""


def timestamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"


def back_up(database: Path, copy: Path, *, replace: bool = False) -> None:
    """It is safe while the bot writes. The copy takes its name once it is whole and on the disk."""
    try:
        if not database.is_file():
            raise HostError(f"There is no database at {database}. Set BABCOM_DB as for babcom run.")
        if copy.exists() and not replace:
            raise HostError(f"{copy} exists already. Give another name.")
        with TemporaryDirectory(dir=copy.parent, prefix=".babcom-") as folder:
            draft = Path(folder, copy.name)
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(database)) as source:
                source.execute("vacuum into ?", [str(draft.absolute())])
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(copy)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise HostError(f"Cannot copy {database} to {copy}: {cause}.") from None


def safety_copy(database: Path, before: str) -> Path:
    """Where the database is kept as it was before a migration or a restore."""
    return database.with_stem(f"{database.stem}-before-{before}")


def erase_safety_copies(database: Path, made_by: float) -> None:
    """They hold every table's secrets, and erasing a campaign or a server does not reach them."""
    stem, suffix = re.escape(database.stem), re.escape(database.suffix)
    ours = re.compile(f"{stem}-before-({_OUR_OCCASIONS}){suffix}(-wal|-shm)?")
    for path in database.parent.iterdir():
        if ours.fullmatch(path.name) and path.stat().st_mtime <= made_by:
            path.unlink()
            logger.info("Erased the old copy %s", path)


def wal_files(database: Path) -> list[Path]:
    """SQLite's write-ahead log and its index. They stay behind when the bot is killed."""
    return [Path(f"{database.resolve()}-{ending}") for ending in ("wal", "shm")]


def drop_stale_wal(database: Path) -> None:
    """For a backup that was copied over the database by hand, after a kill.

    SQLite would apply the old database's log to it, which damages the backup or undoes it. Call
    this before connecting, since closing a file drops the process's locks on it.
    """
    wal, index = wal_files(database)
    if not (wal.exists() and database.is_file()):
        return
    with database.open("rb") as file:
        header = file.read(20)
    if header.startswith(_SQLITE) and header.endswith(_WITHOUT_A_WAL):
        wal.unlink()
        index.unlink(missing_ok=True)
        logger.info("The database is a backup, so the log of the one that it replaced was dropped")


# One process to a database. Two bots would each overwrite what the other had just stored.


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system drops the lock when its process ends, so a kill leaves nothing to clean up."""
    lock = FileLock(f"{database.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise HostError(
            f"Babcom is already running on the database {database}. Stop it first."
        ) from None
    except OSError as error:
        cure = "BABCOM_DB must name a file in a folder that can be written."
        raise HostError(f"Cannot use the database {database}: {error.strerror}. {cure}") from None
    try:
        yield
    finally:
        lock.release()
