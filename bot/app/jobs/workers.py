"""Other processes for slow work, so that it holds up no table and cannot run away."""

import asyncio
import copyreg
import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from random import SystemRandom
from typing import TypeVar
from weakref import WeakValueDictionary

from rules.basics.refusal import Refusal
from rules.state.catalogue import built_in

T = TypeVar("T")
SECONDS = 5.0
BYTES = 2**30
"""The processor time and the memory that one job may take."""
PATIENCE = 4
"""How many times as long it may take by the clock."""


class Locks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


# It has no state to send, and by default refuses to be sent without any.
copyreg.pickle(SystemRandom, lambda _source: (SystemRandom, ()))


class OverBudget(Refusal):
    """A job was stopped, since it took too long or needed too much memory."""


class Workers:
    """Each is a pool of one process, so that a job which is stopped takes no other with it.

    With a count of 0, jobs run on a thread of this process, and have no budget.
    """

    def __init__(self, count: int, seconds: float = SECONDS) -> None:
        self.count, self._seconds, self._locks = count, seconds, Locks()
        self._all = [self._hire()[0] for _ in range(count or 1)]
        self._idle: asyncio.Queue[int] = asyncio.Queue()
        for place in range(len(self._all)):
            self._idle.put_nowait(place)

    def _hire(self) -> tuple[Executor, Future[None]]:
        """A worker, and its warm-up."""
        # Forking a process that has threads can deadlock the child.
        start = multiprocessing.get_context("spawn"), _become_worker
        pool = ProcessPoolExecutor(1, *start) if self.count else ThreadPoolExecutor(1)
        return pool, pool.submit(_warm_up)

    async def run(self, table: Hashable, job: Callable[[], T]) -> T:
        """A table has one job under way at a time, so that it leaves a worker for the others."""
        async with self._locks(table):
            place = await self._idle.get()
            release: Callable[[int], None] = self._idle.put_nowait
            try:
                pool = self._all[place]
                started = (
                    pool.submit(_within, self._seconds, job) if self.count else pool.submit(job)
                )
                return await asyncio.wrap_future(started)
            except (BrokenProcessPool, MemoryError):
                release = self._replace
                raise OverBudget(
                    f"That was stopped, since it needed over {self._seconds:g} seconds or too much "
                    "memory. Nothing changed. Try it with fewer units, weapons or entries."
                ) from None
            finally:
                release(place)

    def _replace(self, place: int, /) -> None:
        """A new worker takes seconds to start, and gets no job that would have to wait for that."""
        self._all[place].shutdown(wait=False)
        self._all[place], warming = self._hire()
        asyncio.wrap_future(warming).add_done_callback(lambda _: self._idle.put_nowait(place))

    def close(self) -> None:
        for pool in self._all:
            pool.shutdown(wait=False, cancel_futures=True)


def _within(seconds: float, job: Callable[[], T]) -> T:
    """Either alarm ends the process, whatever the job is stuck in.

    The budget is of processor time, so that a busy host stops no job that would fit. Windows has
    no such timer, and relies on the second alarm, which goes by the clock.
    """
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        _set_processor_alarm(seconds)
        faulthandler.dump_traceback_later(PATIENCE * seconds, file=nowhere, exit=True)
        try:
            return job()
        finally:
            _set_processor_alarm(0)
            faulthandler.cancel_dump_traceback_later()


def _set_processor_alarm(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _warm_up() -> None:
    """Load the rules and their wording now, and not while someone waits."""
    import bot.app.orders.handling  # noqa: F401

    built_in()


def _become_worker() -> None:
    """Yield the processor to the bot, leave Ctrl+C to it, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The host has set a lower limit of its own.
            resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
