"""A server's data goes once the bot has been away from it for the stated time."""

from contextlib import closing

import pytest

from bot.store import servers
from bot.store.database import Store

KEEP = 30


@pytest.fixture
async def store(tmp_path):
    """Server 1 has a channel, server 2 homebrew and a campaign, and a DM has both."""

    def fill(db):
        db.execute("insert into channels values (10, 1, '{}', null), (30, null, '{}', null)")
        db.execute("insert into log (id, channel, entry) values (1, 10, 'Kosh'), (2, 30, 'Vir')")
        db.execute(
            "insert into homebrew values (2, 'a', 7, 'Ulkesh', '', 0), (30, 'b', 7, 'Londo', '', 0)"
        )
        db.execute("insert into campaigns values (5, 2, 0, '{}')")
        db.execute("insert into characters values (5, 1, null, 'Ulkesh')")
        db.execute("insert into scenarios values (1, 5, 'Ulkesh', 7, 1, 0, '')")
        db.execute("insert into story values (5, 1, null, 'note', 0, 'Ulkesh', null)")
        db.execute("insert into character_copies values (5, 20, 1, 'Ulkesh')")
        db.execute("insert into campaign_channels values (10, null, 0, null), (20, 5, 0, null)")
        servers.call_roll(db, [1, 2], 0)

    with closing(Store(tmp_path / "babcom.db")) as store:
        await store.transact(fill)
        yield store


async def left_on(store, day, present):
    def sweep(db):
        servers.call_roll(db, present, day)
        while servers.erase_one(db, day - KEEP):
            continue
        kept = db.execute(
            "select entry from log union select document from homebrew "
            "union select person from characters"
        )
        return {text for (text,) in kept}

    return await store.transact(sweep)


async def test_it_is_kept_until_the_time_is_up_and_then_leaves_no_trace(store, tmp_path):
    assert await left_on(store, 100, []) == {"Kosh", "Ulkesh", "Vir", "Londo"}
    assert await left_on(store, 129, []) == {"Kosh", "Ulkesh", "Vir", "Londo"}
    assert await left_on(store, 130, []) == {"Vir", "Londo"}
    links = await store.transact(lambda db: db.table("campaign_channels").count)
    assert links == 0
    store.close()
    content = (tmp_path / "babcom.db").read_bytes()
    assert (b"Vir" in content, b"Kosh" in content, b"Ulkesh" in content) == (True, False, False)


async def test_adding_the_bot_again_stops_the_clock(store):
    await left_on(store, 100, [])
    assert await left_on(store, 200, [1]) == {"Kosh", "Vir", "Londo"}
    assert "Kosh" in await left_on(store, 201, [])
    assert "Kosh" not in await left_on(store, 231, [])


async def test_use_without_the_bot_restarts_the_clock(store):
    await left_on(store, 100, [])
    await store.transact(lambda db: servers.restart_clock(db, 1, 120))
    assert await left_on(store, 149, []) == {"Kosh", "Vir", "Londo"}
    assert await left_on(store, 150, []) == {"Vir", "Londo"}
