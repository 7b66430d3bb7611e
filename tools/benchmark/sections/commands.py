"""One command.

Things that are compared take turns, so that a change in the machine's speed touches both.
"""

import os
from functools import partial
from itertools import cycle
from statistics import median

from tests.process.host import answer, hosting
from tools.benchmark.duel import Duel
from tools.benchmark.figures import ROUNDS, Figure, in_turn, milliseconds


async def measure(folder):
    async with (
        hosting(folder, BABCOM_BOARD_DELAY="1") as bot,
        hosting(folder, program=["tools.benchmark.echo"]) as bare,
    ):
        await bot.start()
        await bare.start()
        small, large = [await Duel(bot.channel(), units).begin() for units in (24, 240)]
        others = cycle([await Duel(bot.channel(), 24).begin() for _ in range(100)])
        echo, few, cold, many = await in_turn(
            partial(_echo, bare.channel()), small.shot, lambda: next(others).shot(), large.shot
        )
        yield Figure("Bare discord.py echo", echo, "ms")
        yield Figure("Stored `/dogfight`, 24 units", few, "ms")
        yield Figure("That, over the echo", few / echo, "×", most=6)
        yield Figure("The same, with 100 channels taking turns", cold, "ms")
        yield Figure("That, over the echo", cold / echo, "×")
        yield Figure("Stored `/dogfight`, 240 units", many, "ms")
        yield Figure("That, over 24 units", many / few, "×", most=10)
        early, late = await _young_and_old(bot, small)
        yield Figure("Around action 10 in a channel", early, "ms")
        yield Figure("Just past action 10,000", late, "ms")
        yield Figure("That, over action 10", late / early, "×", most=1.1)
    yield Figure("The disk alone: write 4 KiB and sync", _sync(folder), "ms")


async def _echo(channel):
    exchange = await channel.type("echo", text="Alpha 1 fires at Raider 1")
    await answer(exchange)
    return exchange.took


async def _young_and_old(bot, old):
    for _ in range(10_000):
        await old.shot()
    early, late = [], []
    for _ in range(ROUNDS):
        young = await Duel(bot.channel(), 24).begin()
        for _ in range(12):
            early.append(await young.shot())
            late.append(await old.shot())
    return 1000 * median(early), 1000 * median(late)


def _sync(folder):
    with (folder / "probe").open("wb", buffering=0) as file:

        def write():
            os.pwrite(file.fileno(), bytes(4096), 0)
            os.fdatasync(file.fileno())

        return milliseconds(write, 200)
