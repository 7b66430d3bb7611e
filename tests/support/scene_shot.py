"""Plays some commands at a practice table and takes a screenshot at the width of a phone.

    python -m tests.support.scene_shot out.png susan 'gm /encounter start' 'susan [Again]'

The second argument is whose view to show. Each step is a person and a command, or the label of
a button in square brackets, where `[blue]` is the call's. The replies are printed too.
"""

import asyncio
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.host.practice import room
from tests.support.browser import open_page
from tests.support.playtest import waiting_line
from tests.support.table import Table, labels


async def act(table, step):
    who, line = step.split(" ", 1)
    person = getattr(table, who)
    if not line.startswith("["):
        return await person(line)
    history = table.channel.history(viewer=person.actor)
    if line == "[blue]":
        call = [m for m in history if waiting_line(m.content)][-1]
        return await person.click(call, labels(call)[0])
    return await person.click([m for m in history if line[1:-1] in labels(m)][-1], line[1:-1])


async def shoot(path, viewer, steps, height=1400):
    with TemporaryDirectory() as folder:
        database = Path(folder, "practice.db")
        async with room(database, Random(5)) as simulated:
            table = Table(simulated, database)
            for step in steps:
                answer = await act(table, step)
                print(f"\n{step}\n{answer.text}\n{answer.buttons}")
            viewers = [getattr(table, viewer).actor]
            preview = table.env.preview(table.channel, viewers=viewers, layout="channel")
            async with preview, open_page(preview.url, height) as page:
                await page.screenshot(path)


if __name__ == "__main__":
    asyncio.run(shoot(sys.argv[1], sys.argv[2], sys.argv[3:]))
