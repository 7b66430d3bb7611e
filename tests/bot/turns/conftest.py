import re

import pytest

from bot.render.text import plain
from tests.support.direct import GM, SUSAN, WARREN, direct
from tests.support.playtest import waiting_line


class Channel:
    """One channel on the real cogs, with its newest call to hand."""

    def __init__(self, table):
        self.table, self.call = table, None

    def _heard(self, answer):
        for message in answer.messages:
            if message.reader is None and waiting_line(message.text):
                self.call = message
        return answer

    async def __call__(self, user, line, **more):
        return self._heard(await self.table.type(user, 1, line, **more))

    async def gm(self, *lines):
        for line in lines:
            answer = await self(GM, line)
            assert not answer.refused, answer.text
        return answer

    async def tap(self, user, start, on=None, **answers):
        """Tap the button or the menu's choice whose label starts so. By default on the call.

        It pages through a long menu of Other moves to find it.
        """
        controls = {}
        for message in getattr(on, "messages", [on or self.call]):
            controls |= dict(message.buttons)
            for menu in message.menus.values():
                controls = menu | controls
        fitting = [id for label, id in controls.items() if label.startswith(start)]
        onward = [id for label, id in controls.items() if re.match(r"Show (?!1 )\d", label)]
        if onward and not fitting:
            return await self.tap(
                user, start, await self.table.click(user, 1, onward[-1]), **answers
            )
        assert fitting, [*controls]
        return self._heard(await self.table.click(user, 1, fitting[0], answers or None))

    @property
    def waiting(self):
        """The newest call, with people by name, as it is worded when it pings nobody."""
        line = waiting_line(self.call.text)
        if ping := re.fullmatch(r"Waiting on (.*?) to (.*?)(?: · (.*))?", line):
            who, task, units = ping.groups()
            when, units = plain(self.call.text).splitlines()[-1], f" ({units})" if units else ""
            line = f"{when} · waiting on {who}{units} to {task}"
        for user, name in self.table.names.items():
            line = line.replace(f"<@{user}>", name)
        return line

    @property
    def encounter(self):
        return self.table.encounter(1)

    def __getitem__(self, name):
        return next(unit for unit in self.encounter.units if unit.name == name)


@pytest.fixture
async def play(tmp_path):
    async with direct(tmp_path / "babcom.db") as table:
        yield Channel(table)


@pytest.fixture
async def duel(play):
    """Susan and Warren fly Alpha 1 and 2, against two tough raiders. It has yet to begin."""
    await play.gm(
        "/encounter start",
        "/unit add type:Starfury name:Alpha count:2 rows:60",
        "/unit add type:Raider name:Raider count:2 rows:60",
    )
    await play(SUSAN, "/unit claim unit:Alpha 1")
    await play(WARREN, "/unit claim unit:Alpha 2")
    return play


@pytest.fixture
async def mapped(duel):
    """The same under impulses, nose to nose and 50 MU apart."""
    await duel.gm(
        "/encounter movement movement:impulse",
        "/place unit:Alpha x:0 y:0 facing:12",
        "/place unit:Raider x:3 y:50 facing:6",
    )
    return duel
