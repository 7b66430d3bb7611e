"""Restoring a backup, from files that are not what they should be."""

import sqlite3
from contextlib import closing

import pytest

from bot.errors import HostError
from bot.store.backup import back_up
from bot.store.database import Store
from bot.store.restore import restore


def run(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


@pytest.fixture
def files(tmp_path):
    """A backup that knows server 1, of a database that has since met server 2."""
    database, backup = tmp_path / "babcom.db", tmp_path / "backup.db"
    Store(database).close()
    run(database, "insert into servers values (1, 5)")
    back_up(database, backup)
    run(database, "insert into servers values (2, null)")
    return database, backup


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Zathras understands. " * 100), "not a database"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "malformed|damaged"),
        (lambda path: run(path, "delete from _sqlite_migrations"), "another program's"),
        (lambda path: run(path, "update _sqlite_migrations set name = name || 'x'"), "newer"),
    ],
)
def test_a_file_that_is_no_backup_changes_nothing(files, spoil, cause):
    database, backup = files
    spoil(backup)
    with pytest.raises(HostError, match=cause):
        restore(backup, database)
    assert run(database, "select id from servers") == [(1,), (2,)]
    assert list(database.parent.glob("*-before-*")) == []


def test_the_database_is_not_restored_onto_itself(files):
    with pytest.raises(HostError, match="the database itself"):
        restore(files[0], files[0])


def test_a_damaged_database_is_kept_as_it_was(files):
    database, backup = files
    database.write_text("Zathras understands. " * 100)
    assert restore(backup, database).read_text().startswith("Zathras")
    assert run(database, "select id from servers") == [(1,)]


def test_a_new_machine_gets_a_private_database_in_which_no_server_is_about_to_be_erased(files):
    database = files[0].parent / "new" / "home" / "babcom.db"
    assert restore(files[1], database) is None
    assert run(database, "select * from servers") == [(1, None)]
    assert database.stat().st_mode & 0o777 == 0o600


def test_restoring_twice_in_a_second_keeps_both_databases(files):
    database, backup = files
    kept = [restore(backup, database) for _ in range(2)]
    assert [len(run(each, "select id from servers")) for each in kept] == [2, 1]


def test_a_bot_that_takes_no_lock_still_stops_a_restore(files, monkeypatch):
    """Release 1.1 took none."""
    monkeypatch.setattr("bot.store.restore.LOCK_WAIT", 0)
    with closing(Store(files[0])), pytest.raises(HostError, match="Another program"):
        restore(files[1], files[0])
