"""The practice table: the real cogs and a fresh database, behind a Discord-like page."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread

import click
import discord
import simcord

from bot.errors import HostError
from bot.host.assembly import assemble
from bot.host.practice_page import patch_page
from bot.host.settings import Settings
from bot.host.signals import until_signalled
from rules.basics.refusal import Refusal
from rules.state.catalogue import Catalogue

WELCOME = """\
**Welcome to the practice table.** Press **Join**, then **Begin**, then each blue button.
-# Nothing is kept, or reaches Discord. **Viewing as** switches between the GM and two players. \
For a command, type `/` and choose it."""


@dataclass(frozen=True)
class Room:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: tuple[simcord.MemberActor, ...]


@asynccontextmanager
async def room(
    database: Path, source: Random | None = None, *, boards: bool = True
) -> AsyncIterator[Room]:
    """A simulated server with the bot, a GM and two players."""
    patch_page()
    bot = assemble(Settings(db=database, board_delay=0, _env_file=None), source)
    bot.boards.enabled = boards
    try:
        async with simcord.run(bot, settle_timeout=120, shard_count=1) as env:
            env.backend.edit_bot_profile("Babcom")
            server = env.create_guild("Babylon 5")
            manager = discord.Permissions(manage_guild=True, manage_channels=True)
            role = server.create_role("Game master", permissions=manager)
            gm = server.add_member(env.create_user("GM"), roles=[role])
            players = [server.add_member(env.create_user(name)) for name in ("Susan", "Warren")]
            yield Room(env, server.create_text_channel("table"), gm, tuple(players))
    finally:
        bot.store.close()


async def serve(port: int, scenario: str, *, browser: bool, board: bool) -> None:
    try:
        scenario = Catalogue().scenario(scenario).name
    except Refusal as refusal:
        raise HostError(str(refusal)) from None
    # The simulator gives out the same ids on every launch, so the database must be new.
    with TemporaryDirectory(prefix="babcom-practice-") as folder:
        database = Path(folder, "practice.db")
        await until_signalled(_play(database, port, scenario, browser=browser, board=board))


async def _play(database: Path, port: int, scenario: str, *, browser: bool, board: bool) -> None:
    async with room(database, boards=board) as table, AsyncExitStack() as stack:
        await table.gm.slash(table.channel, "encounter start", scenario=scenario, autopilot=True)
        await table.gm.send(table.channel, WELCOME)
        viewers = [table.gm, *table.players]
        page = table.env.preview(
            table.channel, viewers=viewers, layout="channel", port=port or None
        )
        try:
            await stack.enter_async_context(page)
        except (OSError, simcord.SetupError):
            if not port:
                raise
            raise HostError(f"Port {port} is taken or barred. Leave --port out for any.") from None
        click.echo(f"The practice table is at {page.url}\nPress Ctrl+C to close it.")
        if browser:
            # A text browser would hold this thread until it quit, with nobody to serve its page.
            Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await page.wait_closed()
