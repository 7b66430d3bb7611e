"""`babcom run` as a real process, with a stand-in Discord and channels to play in."""

import asyncio
import os
import signal
import sqlite3
import sys
import zlib
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.store.documents import current, load
from tests.process import payloads
from tests.process.forked import Forked
from tests.process.standin import Exchange, Place, StandIn

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60
"""Seconds after which something is taken never to happen, however busy the machine."""


async def until(happened):
    for _ in range(PATIENCE * 100):
        if result := happened():
            return result
        await asyncio.sleep(0.01)
    raise TimeoutError("it never happened")


def text(message):
    return "\n".join([message["content"] or "", *(e["description"] for e in message["embeds"])])


def is_private(message):
    return bool(message["flags"] & payloads.PRIVATE)


def labels(message):
    return [button["label"] for button in buttons(message) if not button.get("disabled")]


def buttons(message):
    return [c for row in message["components"] for c in row["components"] if "label" in c]


def turn_of(document):
    return load(current(zlib.decompress(document))).turn


class Host:
    """Runs the checkout, or with `python` whatever is installed there.

    A `PYTHONPATH` among the settings runs another checkout.
    """

    forks = False
    """Whether to start it the quick way, in which settings that are read on import do nothing."""

    def __init__(self, discord, folder, *, python=None, program=("bot", "run"), **settings):
        self.discord, self.folder, self.database = discord, folder, folder / "babcom.db"
        self.process, self.log = None, ""
        self.settings = {"DISCORD_TOKEN": payloads.TOKEN, "BABCOM_BOARD_DELAY": "0.01"}
        self.settings |= {"BABCOM_WORKERS": "0"} | settings
        self._python, self._program = python, program

    async def launch(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("BABCOM_")}
        ours = {"BABCOM_DB": str(self.database), "PYTHONPATH": "" if self._python else str(ROOT)}
        self.discord.gateway.sessions.clear()
        self.process = await self._spawn(
            Path(__file__).with_name("launcher.py"),
            *("https" if self.discord.tls else "http", str(self.discord.port), *self._program),
            cwd=self.folder,
            env=inherited | ours | self.settings,
        )
        self._listening = asyncio.create_task(self._listen())

    def _spawn(self, *command, **place):
        if self.forks:
            return Forked.run(*command, **place)
        python, output = self._python or sys.executable, {"stdout": PIPE, "stderr": STDOUT}
        return asyncio.create_subprocess_exec(python, "-P", *command, **place, **output)

    async def _listen(self):
        async for line in self.process.stdout:
            self.log += line.decode()

    async def start(self):
        await self.launch()
        gateway = self.discord.gateway
        await until(lambda: len(gateway.sessions) == gateway.shards or self._listening.done())
        assert not self._listening.done(), self.log

    async def ended(self):
        """The exit status, once the process and all that share its output have ended."""
        await asyncio.wait_for(asyncio.shield(self._listening), PATIENCE)
        return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.ended()

    @property
    def faulted(self):
        """Whether the log holds a traceback."""
        return '  File "' in self.log

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute(sql, values).fetchall()

    def channel(self, server=payloads.SERVER, **place):
        return Channel(self, Place(server, **place))


@asynccontextmanager
async def hosting(folder, tls=None, **options):
    """A host that has yet to start. Its process never outlives the block."""
    async with StandIn(tls) as discord:
        host = Host(discord, folder, **options)
        try:
            yield host
        finally:
            if host.process:
                await host.stop(signal.SIGKILL)


class Channel:
    def __init__(self, host, place):
        self.host, self.place, self.server = host, place, place.server
        self.id = payloads.snowflake()
        host.discord.places[self.id] = place

    async def send(self, act, by=payloads.GM, age=0):
        """Deliver an interaction, and do not wait for its answer. It was made `age` seconds ago."""
        if chosen := act["data"].get("values"):
            assert act["message"].get("selected") != chosen, "a client sends no selected choice"
            act["message"]["selected"] = chosen
        discord = self.host.discord
        exchange = Exchange(
            payloads.interaction(act, self.id, self.place, by, age + discord.behind)
        )
        exchange.sent -= age
        discord.exchanges[exchange.payload["token"]] = exchange
        await self.deliver(exchange)
        return exchange

    async def deliver(self, exchange):
        session = self.host.discord.gateway.session(self.server)
        await session.dispatch("INTERACTION_CREATE", exchange.payload)

    async def type(self, command, /, by=payloads.GM, **options):
        return await self.send(payloads.command(command, options), by)

    async def __call__(self, command, /, **options):
        """Type a command, and return the first message that answers it."""
        return await answer(await self.type(command, **options))

    async def click(self, message, label, by=payloads.GM):
        return await answer(await self.send(payloads.click(message, label), by))

    async def mention_the_bot(self):
        self.place.mentioned = True
        thread = payloads.channel(self.id, self.place.type) | {"guild_id": str(self.server)}
        await self.host.discord.gateway.session(self.server).dispatch("THREAD_CREATE", thread)

    async def muster(self, units):
        """Start an encounter of Alphas and as many Raiders."""
        await self("encounter start")
        await self("unit add", type="Starfury", name="Alpha", count=units // 2, side="Earth")
        await self("unit add", type="Deltawing", name="Raider", count=units // 2, side="Raiders")

    async def rescue(self):
        await self("encounter start", scenario="freighter-rescue")
        await self.settled()

    async def settled(self):
        """Wait until the pinned board shows the stored turn."""
        await until(lambda: (f"Turn {self.turn} " if self.turn else "Free play") in self.board)

    @property
    def posts(self):
        return list(self.host.discord.posts[self.id].values())

    @property
    def board(self):
        return "".join(text(post) for post in self.posts if post["pinned"])

    @property
    def turn(self):
        """As the database has it."""
        sql = "select document from encounters where channel = ? and running"
        ((document,),) = self.host.query(sql, self.id)
        return turn_of(document)


async def answer(exchange):
    async with asyncio.timeout(PATIENCE):
        await exchange.answered.wait()
    return exchange.messages[0]
