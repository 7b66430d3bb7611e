"""`python -m tests.process.installed PYTHON` runs a dogfight on the Babcom installed there.

With `--practice`, it also opens that Babcom's practice table and fetches its page.
"""

import asyncio
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from tests.process.host import PATIENCE, hosting, text


async def dogfight(folder, python):
    async with hosting(folder, python=python) as host:
        await host.start()
        channel = host.channel()
        await channel.rescue()
        aim = {"attacker": "Alpha 1", "target": "Raider 1", "range": "5", "dice": "3 5"}
        reply = text(await channel("dogfight", **aim))
        assert "**Alpha 1 → Raider 1** · range 5\n🎲 3, 5" in reply, reply
        assert await host.stop() == 0, host.log
    print(reply)


async def practice(folder, python):
    command = python, "-P", "-m", "bot", "practice", "--no-browser"
    table = await asyncio.create_subprocess_exec(
        *command, cwd=folder, stdout=asyncio.subprocess.PIPE
    )
    try:
        greeting = (await asyncio.wait_for(table.stdout.readline(), PATIENCE)).decode()
        address = re.search(r"http://127.0.0.1:[0-9]+", greeting)[0]
        async with aiohttp.request("GET", f"{address}/app.js") as script:
            assert "Keeps your own reply in sight" in await script.text()
    finally:
        table.terminate()
    assert await table.wait() == 0
    print("The practice table opened.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for job in (dogfight, practice) if "--practice" in sys.argv else (dogfight,):
            asyncio.run(job(Path(folder), Path(sys.argv[1]).absolute()))
