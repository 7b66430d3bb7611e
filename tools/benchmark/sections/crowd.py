"""1,000 channels of 24 units, firing for 30 s.

Commands go out on schedule whether or not earlier ones have been answered, and each is timed from
when it was due.
"""

import asyncio
import gc
import os
import re
import time
from dataclasses import replace
from pathlib import Path
from statistics import quantiles

from tests.process.host import hosting
from tools.benchmark.duel import Duel
from tools.benchmark.figures import Figure

CHANNELS, RATES, SECONDS = 1000, (150, 200), 30


async def measure(folder):
    async with hosting(folder, BABCOM_BOARD_DELAY="1") as bot:
        discord = bot.discord
        discord.gateway.servers = {number << 22 for number in range(1, CHANNELS + 1)}
        await bot.start()
        duels = [await Duel(bot.channel(id), 24).begin() for id in discord.gateway.servers]
        await _boards_settle(discord)
        # A pause in this process would be counted against the bot.
        gc.freeze()
        for rate in RATES:
            async for figure in _at(rate, bot, duels):
                yield replace(figure, what=f"At {rate} a second: {figure.what}")
        yield Figure("Database", bot.database.stat().st_size / 1e6, "MB")


async def _at(rate, bot, duels):
    busy, began = _processor_seconds(bot), time.perf_counter()
    results = await asyncio.gather(*await _fire(duels, rate), return_exceptions=True)
    took = time.perf_counter() - began
    busy = (_processor_seconds(bot) - busy) / took
    times = [1000 * result for result in results if isinstance(result, float)]
    percentiles = quantiles(times, n=100)
    yield Figure("commands finished a second", round(len(results) / took))
    yield Figure("failed or deferred", len(results) - len(times), most=0)
    yield Figure("median of the rest", percentiles[49], "ms")
    yield Figure("99th percentile", percentiles[98], "ms", most=100)
    yield Figure("share of one core", 100 * busy, "%")
    yield Figure("until the last board caught up", await _boards_settle(bot.discord), "s")
    yield Figure("requests over Discord's 50 a second", bot.discord.over_limit, most=0)
    yield Figure("peak memory", _peak_megabytes(bot), "MB", most=150)


async def _fire(duels, rate):
    async def shoot(duel, due):
        lateness = time.perf_counter() - due
        return lateness + await duel.shot()

    began, shots = time.perf_counter(), []
    for number in range(rate * SECONDS):
        due = began + number / rate
        await asyncio.sleep(due - time.perf_counter())
        shots.append(asyncio.create_task(shoot(duels[number % CHANNELS], due)))
    return shots


async def _boards_settle(discord):
    """Wait for three seconds with no request, and return how long it was until the last."""
    began = last = time.perf_counter()
    for _ in range(600):
        seen = sum(discord.requests.values())
        await asyncio.sleep(0.25)
        if sum(discord.requests.values()) != seen:
            last = time.perf_counter()
        elif time.perf_counter() - last > 3:
            return last - began
    raise TimeoutError("the boards never settled")


def _processor_seconds(bot):
    fields = Path(f"/proc/{bot.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(bot):
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
