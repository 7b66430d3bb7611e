"""Slow work runs apart, under a budget, and a channel's orders still apply one at a time."""

import asyncio
import os
import sys
import time
from functools import partial

import pytest

from bot.app.jobs.simulator import tallies
from bot.app.jobs.workers import OverBudget, Workers
from rules.analysis.simulation import prepare
from tests.support.direct import GM, direct


async def test_a_job_past_its_time_or_memory_is_refused_and_its_worker_replaced():
    workers = Workers(1, seconds=0.2)
    try:
        assert await workers.run(1, os.getpid) != os.getpid()
        with pytest.raises(OverBudget, match="Nothing changed"):
            await workers.run(1, partial(time.sleep, 600))
        if sys.platform == "linux":
            with pytest.raises(OverBudget):
                await workers.run(1, partial(sum, range(10**12)))
            with pytest.raises(OverBudget):
                await workers.run(1, partial(bytearray, 2**31))
    finally:
        workers.close()


async def test_no_job_waits_for_a_worker_that_is_being_replaced():
    workers = Workers(2, seconds=0.05)
    try:
        with pytest.raises(OverBudget):
            await workers.run(1, partial(time.sleep, 600))
        assert await workers.run(2, os.getpid) == await workers.run(2, os.getpid)
    finally:
        workers.close()


async def test_six_jobs_from_one_table_keep_another_waiting_for_only_one():
    workers, done = Workers(0), []
    jobs = [workers.run(table, partial(done.append, table)) for table in [1] * 6 + [2]]
    await asyncio.gather(*jobs)
    workers.close()
    assert done == [1, 2, 1, 1, 1, 1, 1]


@pytest.fixture
async def bot(tmp_path):
    async with direct(tmp_path / "babcom.db") as table:
        await table.type(GM, 1, "/encounter start scenario:freighter-rescue movement:vector")
        table.apart, workers = [], table.bot.runner.workers
        run = workers.run

        def watched(channel, job):
            table.apart.append(channel)
            return run(channel, job)

        workers.run = watched
        yield table


async def test_only_what_can_be_slow_leaves_the_stores_thread(bot):
    async def goes_apart(line):
        bot.apart.clear()
        assert not (await bot.type(GM, 1, line)).refused
        return bool(bot.apart)

    assert not await goes_apart("/roll expression:d6")
    assert await goes_apart("/next"), "a turn on a map begins with its picture"
    for line in ("/odds check ability:9", "/map", "/autopilot side:Raiders", "/simulate runs:1"):
        assert await goes_apart(line), line
    await bot.type(GM, 1, "/encounter movement movement:none")
    assert not await goes_apart("/next")
    await bot.type(GM, 1, "/unit add type:Starfury count:200")
    assert await goes_apart("/next")


async def test_orders_that_come_together_all_apply_though_each_runs_apart(bot):
    await bot.type(GM, 1, "/unit add type:Starfury count:100")
    await asyncio.gather(*(bot.type(GM, 1, "/next") for _ in range(5)))
    assert bot.encounter(1).turn == 5


async def test_a_simulation_out_of_time_gives_the_runs_that_it_has(fight):
    fight.start("freighter-rescue")
    found = [t.runs async for t in tallies(Workers(0), prepare(fight.scene, 500), 500, 0)]
    assert found == [1]


async def test_cancel_stops_a_simulation_with_a_partial_answer_that_says_so(bot):
    running = asyncio.create_task(bot.type(GM, 1, "/simulate runs:10000"))
    while not bot.answer.buttons or "Cancel" not in dict(bot.answer.buttons):  # noqa: ASYNC110
        await asyncio.sleep(0)
    simulation = bot.answer
    await bot.click(GM, 1, dict(simulation.buttons)["Cancel"])
    await running
    assert "of the 10,000 asked for, since it was cancelled" in simulation.messages[-1].text
    assert not simulation.messages[-1].buttons


async def test_a_run_that_is_too_long_gives_up_by_itself(fight, monkeypatch):
    monkeypatch.setattr("bot.app.jobs.simulator.LONGEST_BATCH", -1)
    fight.start("freighter-rescue")
    with pytest.raises(OverBudget, match="One run"):
        await anext(tallies(Workers(0), prepare(fight.scene, 5), 5))
