"""`babcom run`: the bot as a long-lived process, from logging in to a clean stop."""

import asyncio
import gc
import logging
import multiprocessing
import signal
import sqlite3
import sys
import time
import traceback
from collections.abc import Coroutine
from contextlib import suppress
from types import TracebackType
from typing import Any

import aiohttp
import discord

from bot.chat.client import Babcom
from bot.chat.responses import UNREACHABLE, describe
from bot.chat.servers import greet
from bot.errors import HostError, TokenRejected
from bot.host.assembly import assemble
from bot.host.settings import Settings
from bot.store import servers
from bot.store.backup import erase_safety_copies, sole_use

_Raised = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


async def until_signalled(work: Coroutine[Any, Any, None]) -> None:
    """Do the work until it ends or a signal cancels it. Its clean-up runs either way."""
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()

    def cancel_once() -> None:
        if not task.cancelling():
            task.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(cancel_once))
    try:
        with suppress(asyncio.CancelledError):
            await task
    finally:
        # Python waits at exit for a pool's jobs, whose results nobody now wants.
        for worker in multiprocessing.active_children():
            worker.kill()


if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

HOUR = 3600
DAY = 24 * HOUR

logger = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset it on the application's Bot page, and put the new one "
    "in .env, or in the environment if it is set there."
)
_UNTRUSTED = (
    "Cannot verify Discord's certificate. On macOS, run Install Certificates.command in Python's "
    "folder under Applications. Elsewhere, install the system's CA certificates, or set "
    "SSL_CERT_FILE to a file of them."
)


def run(settings: Settings, token: str) -> None:
    with sole_use(settings.db), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(serve(settings, token))


async def serve(settings: Settings, token: str) -> None:
    try:
        await until_signalled(_live(settings, token))
    except discord.LoginFailure:
        raise TokenRejected(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise TokenRejected(_REJECTED) from None
        raise HostError(f"Discord closed the connection for good (code {error.code}).") from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise HostError(f"Discord refused to start the bot: {str(error)[:300]}") from None
    except sqlite3.Error as error:
        raise HostError(f"Cannot use the database {settings.db}: {error}.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise HostError(f"{_UNTRUSTED} ({describe(error.certificate_error)})") from None
    except UNREACHABLE as error:
        raise HostError(f"Cannot reach Discord. Check the network. ({describe(error)})") from None


async def _live(settings: Settings, token: str) -> None:
    async with assemble(settings) as bot:
        await bot.login(token)
        # What has been loaded by now lives for good, so the collector need not keep visiting it.
        gc.freeze()
        # Loading an encounter makes hundreds of objects, and none of them is in a cycle.
        gc.set_threshold(20_000)
        logger.info("Logged in as %s, with the database %s", bot.user, settings.db)
        await bot.boards.catch_up()
        bot.add_listener(_note_use, "on_use_from_outside")
        sweeping = asyncio.create_task(_sweep(bot, settings.keep_days))
        try:
            # The connection must outlast a signal, to turn new commands away while old ones end.
            await asyncio.shield(bot.connect())
        finally:
            logger.info("Stopping")
            sweeping.cancel()


async def _sweep(bot: Babcom, keep_days: float) -> None:
    """Call the roll of servers and erase old copies hourly, and whenever the servers change."""
    changed = bot.membership.changed
    # Until every shard is ready, a server that has not been heard from may still be ours.
    await bot.wait_until_ready()
    logger.info("Ready. Servers: %d. Shards: %d.", len(bot.guilds), len(bot.shards))
    while True:
        changed.clear()
        await _call_roll(bot, keep_days)
        _erase_old_copies(bot, keep_days)
        alarm = asyncio.get_running_loop().call_later(HOUR, changed.set)
        await changed.wait()
        alarm.cancel()


async def _note_use(interaction: discord.Interaction[Babcom]) -> None:
    server, now = interaction.guild_id or 0, time.time()
    try:
        await interaction.client.store.transact(lambda db: servers.restart_clock(db, server, now))
    except sqlite3.Error as error:
        logger.error("The database failed: %s", error)


async def _call_roll(bot: Babcom, keep_days: float) -> None:
    """Greet the new, which may have added the bot while it was off, and erase the long gone."""
    present, now = bot.membership.servers, time.time()
    try:
        arrived = await bot.store.transact(lambda db: servers.call_roll(db, present, now))
        for server in filter(None, map(bot.get_guild, arrived)):
            await greet(server, bot.posting)
        while await bot.store.transact(lambda db: servers.erase_one(db, now - keep_days * DAY)):
            logger.info("Erased the data of a server that removed the bot")
    except sqlite3.Error as error:
        logger.error("The database failed: %s", error)


def _erase_old_copies(bot: Babcom, keep_days: float) -> None:
    try:
        erase_safety_copies(bot.store.path, made_by=time.time() - keep_days * DAY)
    except OSError as error:
        logger.error("An old copy of the database was not erased: %s", error)


class Discreet(logging.Formatter):
    """Says what was raised and where, but not its message, which may quote a hidden roll."""

    def formatException(self, ei: _Raised) -> str:  # noqa: N802 - The name is logging's.
        error = ei[1]
        if isinstance(error, discord.app_commands.CommandInvokeError):
            error = error.original
        frames = traceback.format_tb(error.__traceback__ if error else None)
        return "".join([*frames, describe(error)])


def start() -> None:
    """There is no debug level, at which discord.py would log every command and reply."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("{asctime} {levelname} {name}: {message}", style="{"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("discord.client").setLevel(logging.WARNING)
