"""Runs a simulation in short batches, between which other jobs take their turns."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial

from bot.app.jobs.workers import OverBudget, Workers
from bot.app.transaction import Transaction
from rules.analysis.simulation import Tally, Trial, prepare, simulate
from rules.campaign.taking_seats import LeftOut, seat_party

SECONDS = 60.0
"""After this long a simulation stops, and answers with the runs that it has."""
QUICK = 3.0
"""How long it plays for, if it is given no number of runs."""
BATCH = 0.08
"""The seconds that a batch should take."""
LONGEST_BATCH = 4.0
"""The seconds of processor time after which it gives up."""


def trial_of(
    runs: int | None, range: str | None, transaction: Transaction, *, party: bool = False
) -> Trial:
    """With `party`, its characters first take the seats that they would be given."""
    scene = transaction.scene
    if party and scene.running:
        scene.require_gm("ask how it will go")
        scene.party.away = frozenset()
        left_out = [each.person.name for each in seat_party(scene) if isinstance(each, LeftOut)]
        return replace(prepare(scene, runs, range), left_out=tuple(left_out))
    return prepare(scene, runs, range)


async def tallies(
    workers: Workers, trial: Trial, runs: int, seconds: float = SECONDS
) -> AsyncIterator[Tally]:
    """The tally so far, as it grows. It may end short of `runs`, but never with none.

    The practice table stops the monotonic clock, so the deadline goes by another.
    """
    tally, batches, deadline = Tally(), [1], time.perf_counter() + seconds
    while batches:
        # All simulations share their lanes, and slow ones use the first alone, so taps go on.
        jobs = [
            workers.run(("simulation", lane), partial(_timed, trial, size))
            for lane, size in enumerate(batches)
        ]
        try:
            done = await asyncio.gather(*jobs)
        except OverBudget:
            if tally.runs:
                return
            raise
        for part, _ in done:
            tally.add(part)
        yield tally
        each = sum(took for _, took in done) / sum(batches)
        left = runs - tally.runs if time.perf_counter() < deadline else 0
        batches = _batches(left, each, workers.count)


def _batches(left: int, each: float, workers: int) -> list[int]:
    """Runs that take `each` seconds go to every worker only if they are quick."""
    size, lanes = int(BATCH / max(each, 1e-4)), max(1, workers)
    if not size:
        size = lanes = 1
    return [min(size, left - start) for start in range(0, left, size)][:lanes]


def _timed(trial: Trial, runs: int) -> tuple[Tally, float]:
    """It gives up before its worker would be stopped, since a new one takes seconds to start."""
    began, last_moment = time.perf_counter(), time.thread_time() + LONGEST_BATCH

    def keep_time() -> None:
        if time.thread_time() > last_moment:
            raise OverBudget("One run of this fight takes too long.")

    return simulate(trial, runs, secrets.randbits(64), keep_time), time.perf_counter() - began
