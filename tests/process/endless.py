"""`babcom`, with one more command, which starts a job in a process pool that outlasts any test."""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context


def work():
    print("The worker has begun", flush=True)
    time.sleep(90)


def run():
    import discord

    from bot import cli, client
    from tests.process.endless import work

    set_up, pool = client.Babcom.setup_hook, ProcessPoolExecutor(1, get_context("spawn"))

    async def with_endless(bot):
        @bot.tree.command()
        async def endless(_interaction: discord.Interaction):
            await asyncio.to_thread(pool.submit(work).result)

        await set_up(bot)

    client.Babcom.setup_hook, client.PATIENCE = with_endless, 0.1
    cli.main()


if __name__ == "__main__":
    run()
