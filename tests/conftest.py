import asyncio
import gc
import logging
import os
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from bot.chat.attachments import Attachments
from bot.host.practice import room
from tests.support.direct import leave_blank
from tests.support.direct_table import DirectTable
from tests.support.fight import Fight
from tests.support.ordinary import ordinary_pilots
from tests.support.shortcuts import add_commands
from tests.support.table import Table

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000)
settings.load_profile("quick")

# Otherwise every process that a test starts would compile the whole of Babcom again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """All that is imported lives for the whole run, so the collector need not keep visiting it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def fight():
    """The rules alone, with a GM and an empty encounter."""
    return Fight()


@pytest.fixture
def undrawn(monkeypatch):
    """Pictures come out blank, for a long fight whose pictures nobody looks at."""
    monkeypatch.setattr(Attachments, "draw", staticmethod(leave_blank))


@pytest.fixture
def table(request):
    """The real cogs, with a GM and two players and no encounter."""
    marks = [m.name for m in request.node.iter_markers() if m.name in ("direct", "simulated")]
    return request.getfixturevalue(f"{marks[0] if marks else 'simulated'}_table")


@pytest.fixture
async def direct_table(tmp_path):
    async with DirectTable(tmp_path / "babcom.db") as table:
        yield table


@pytest.fixture
async def simulated_table(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("bot.host.assembly.add_all", add_commands)
    database = tmp_path / "babcom.db"
    opened, finished = asyncio.Future(), asyncio.Event()

    async def hold_open():
        # The simulator must start and stop in one task, and a fixture's halves run in two.
        async with room(database, Random(5)) as simulated:
            opened.set_result(simulated)
            await finished.wait()

    holder = asyncio.create_task(hold_open())
    await asyncio.wait([holder, opened], return_when=asyncio.FIRST_COMPLETED)
    table = Table(opened.result() if opened.done() else holder.result(), database)
    yield table
    finished.set()
    await holder
    table.env.bot.store.close()
    # discord.py only logs an error in a button or in autocomplete.
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert [logging.Formatter().format(record) for record in errors] == []


@pytest.fixture
async def rescue(table):
    """The freighter rescue, with Susan in Alpha 1 and Warren in Alpha 2. No pilot is special."""
    with ordinary_pilots():
        await table.gm("/encounter start scenario:freighter-rescue")
    await table.susan("/unit claim unit:Alpha 1")
    await table.warren("/unit claim unit:Alpha 2")
    return table
