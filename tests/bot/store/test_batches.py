"""Changes that share a commit still succeed or fail one by one."""

import asyncio
import sqlite3
from contextlib import contextmanager
from threading import Event

import pytest

from bot.store.database import Store


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "babcom.db")
    yield store
    store.close()


def note(name, then=None):
    def work(db):
        db.execute("insert into facts values (?, '')", [name])
        return then(db) if then else name

    return work


@contextmanager
def busy(store):
    """Whatever is asked of the store meanwhile has to wait."""
    started, free = Event(), Event()
    store.read(lambda _db: (started.set(), free.wait()))
    started.wait()
    yield
    free.set()


async def together(store, *works):
    with busy(store):
        waiting = [*map(store.transact, works)]
    results = await asyncio.gather(*waiting, return_exceptions=True)
    kept = await store.read(
        lambda db: db.execute("select name from facts order by name").fetchall()
    )
    return results, "".join(name for (name,) in kept)


async def test_waiting_changes_share_one_commit_in_order(store):
    statements = []
    await store.read(lambda db: db.conn.set_trace_callback(statements.append))
    statements.clear()
    assert await together(store, *map(note, "abc")) == ([*"abc"], "abc")
    first_commit = statements.index("COMMIT", statements.index("begin immediate"))
    assert sum("insert" in each for each in statements[:first_commit]) == 3


async def test_one_that_fails_is_undone_alone(store):
    results, kept = await together(store, note("a"), note("b", lambda _: 1 / 0), note("c"))
    assert [type(result) for result in results] == [str, ZeroDivisionError, str]
    assert kept == "ac"


async def test_if_the_transaction_is_lost_nobody_is_told_that_their_change_was_kept(store):
    def lose_it(db):
        db.execute("insert or rollback into facts values ('a', '')")

    results, kept = await together(store, note("a"), lose_it, note("c"))
    assert all(isinstance(result, sqlite3.Error) for result in results)
    assert kept == ""


async def test_a_change_that_is_cancelled_while_it_waits_is_not_made(store):
    with busy(store):
        store.transact(note("a")).cancel()
    assert await together(store, note("b")) == (["b"], "b")
