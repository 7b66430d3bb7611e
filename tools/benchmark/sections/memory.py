"""Memory, after a fight on a map and a simulation"""

import re
from pathlib import Path

from tests.process.host import answer, hosting, text, until
from tools.benchmark.figures import Figure


async def measure(folder):
    async with hosting(folder, BABCOM_WORKERS="2") as bot:
        bot.discord.deadline = 60  # The workers are still starting.
        await bot.start()
        channel = bot.channel()
        await channel("encounter start", scenario="freighter-rescue", movement="vector")
        for _ in range(4):
            await channel("next")
            await channel("map")
        job = await channel.type("simulate", runs=100)
        result = await answer(job)
        await until(lambda: "%" in text(result) and not result["components"])
        family = [bot.process.pid, *_children(bot.process.pid)]
        workers = [pid for pid in family if b"spawn_main" in _read(pid, "cmdline")]
        yield Figure("The bot's own process", _megabytes(bot.process.pid, "Rss"), "MB")
        yield Figure("The larger of two workers", max(_megabytes(w, "Rss") for w in workers), "MB")
        together = sum(_megabytes(pid, "Pss") for pid in family)
        yield Figure("All together, counting what they share once", together, "MB", most=220)


def _read(pid, name):
    return Path(f"/proc/{pid}/{name}").read_bytes()


def _children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


def _megabytes(pid, kind):
    return int(re.search(rf"{kind}:\s*(\d+)", _read(pid, "smaps_rollup").decode())[1]) * 1024 / 1e6
