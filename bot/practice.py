"""The practice table: the real cogs and a fresh database, behind a Discord-like page."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import discord
import simcord

from bot.client import Babcom
from bot.settings import Settings
from rules.state.catalogue import Catalogue

WELCOME = """\
**Welcome to the practice table.** Nothing here is kept, and nothing reaches Discord.
- **Viewing as** switches between the GM and two players.
- **Type** `/` and choose a command. A pasted one posts as chat.
- Names are suggested once you type. Click **Send** if Enter does nothing.
- As a player, try `/unit claim`, then `/dogfight`. `/help` has more."""


@dataclass(frozen=True)
class Room:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: tuple[simcord.MemberActor, ...]


@asynccontextmanager
async def room(database: Path, source: Random | None = None) -> AsyncIterator[Room]:
    """A simulated server with the bot, a GM and two players."""
    bot = Babcom(Settings(db=database, board_delay=0, _env_file=None), source)
    try:
        async with simcord.run(bot, settle_timeout=120) as env:
            server = env.create_guild("Babylon 5")
            manager = discord.Permissions(manage_guild=True, manage_channels=True)
            role = server.create_role("Game master", permissions=manager)
            gm = server.add_member(env.create_user("GM"), roles=[role])
            players = [server.add_member(env.create_user(name)) for name in ("Susan", "Warren")]
            yield Room(env, server.create_text_channel("table"), gm, tuple(players))
    finally:
        bot.store.close()


async def serve(port: int, scenario: str, *, browser: bool) -> None:
    """The simulator gives out the same ids on every launch, so the database must be new."""
    scenario = Catalogue().scenario(scenario).name
    with TemporaryDirectory(prefix="babcom-practice-") as folder:
        async with room(Path(folder, "practice.db")) as table:
            await table.gm.slash(table.channel, "encounter start", scenario=scenario)
            await table.gm.send(table.channel, WELCOME)
            viewers = [table.gm, *table.players]
            page = table.env.preview(
                table.channel, viewers=viewers, layout="channel", port=port or None
            )
            async with page:
                click.echo(f"The practice table is at {page.url}\nPress Ctrl+C to close it.")
                if browser:
                    webbrowser.open(page.url)
                await page.wait_closed()
