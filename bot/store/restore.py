"""`babcom restore`: putting a backup in the database's place, and keeping what was there."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from sqlite_utils import Database

from bot.errors import HostError
from bot.store.backup import back_up, drop_stale_wal, safety_copy, sole_use, timestamp, wal_files
from bot.store.database import LOCK_WAIT, unusable
from bot.store.schema import migrations

_DAMAGED = "SQLITE_CORRUPT", "SQLITE_NOTADB"


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    try:
        if database.exists() and backup.samefile(database):
            raise HostError(f"{backup} is the database itself. Give a backup of it.")
        with sole_use(database), closing(_checked_copy(backup)) as source:
            drop_stale_wal(database)
            kept = _keep(database) if database.exists() else None
            database.touch(mode=0o600)
            with closing(sqlite3.connect(database, timeout=LOCK_WAIT)) as target:
                source.backup(target)  # One transaction, so a kill leaves the old or the new.
            return kept
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise HostError(f"Cannot restore {backup} to {database}: {cause}.") from None


def _checked_copy(backup: Path) -> sqlite3.Connection:
    """A temporary database, which SQLite deletes when it is closed."""
    copy = sqlite3.connect("")
    with closing(sqlite3.connect(backup)) as original:
        original.backup(copy)
    db = Database(copy, execute_plugins=False)
    if fault := unusable(db) or (None if migrations.applied(db) else "empty"):
        copy.close()
        raise HostError(f"{backup} is {fault}, so nothing was restored.")
    # A server that was counted as gone when the backup was made may have played since.
    copy.execute("update servers set absent_since = null")
    copy.commit()
    return copy


def _keep(database: Path) -> Path:
    """A damaged database cannot be copied, so it is moved aside whole."""
    now = timestamp()
    names = (safety_copy(database, f"restore-{now}{f'-{n}' if n else ''}") for n in count())
    kept = next(name for name in names if not name.exists())
    if _is_sound(database):
        back_up(database, kept)
        return kept
    for old, new in zip([*wal_files(database), database], [*wal_files(kept), kept], strict=True):
        if old.exists():
            old.resolve().replace(new)
            new.touch()  # Its days are counted from now.
    return kept


def _is_sound(database: Path) -> bool:
    """It fails if another program has the database open, as an earlier release's bot would."""
    try:
        with closing(sqlite3.connect(database, timeout=LOCK_WAIT)) as db:
            db.execute("pragma locking_mode = exclusive")
            db.execute("begin exclusive")
            return db.execute("pragma integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(_DAMAGED):
            return False
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise HostError(f"Another program is using {database}. Stop it first.") from None
        raise
