"""The practice table: the real cogs and a fresh database, behind a Discord-like page."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread

import click
import discord
import simcord
from aiohttp import web
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.errors import HostError
from bot.host.assembly import assemble
from bot.host.service import until_signalled
from bot.host.settings import Settings
from rules.basics.refusal import Refusal
from rules.state.catalogue import Catalogue

_SCRIPT = Path(__file__).with_suffix(".js")
WELCOME = """\
**Welcome to the practice table.** Press **Join**, then **Begin**, then each blue button.
-# Nothing is kept, or reaches Discord. **Viewing as** switches between the GM and two players. \
For a command, type `/` and choose it."""


@cache
def patch_page() -> None:
    """Two changes to the simulator's page, which has no setting for either.

    They reach into simcord, so `pyproject.toml` holds it to one minor version and browser tests
    check them.
    """
    # Discord draws small print in an embed, where the simulator shows a bare `-#`.
    _FIELD_POLICIES["embed_description"].update(subtext=True)
    serve_file = PreviewServer._static

    async def with_our_script(self: PreviewServer, request: web.Request) -> web.Response:
        response: web.Response = await serve_file(self, request)
        if request.path == "/app.js":
            response.text = f"{response.text}\n{_SCRIPT.read_text('utf-8')}"
        return response

    PreviewServer._static = with_our_script  # type: ignore[method-assign]


@dataclass(frozen=True)
class PracticeTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: tuple[simcord.MemberActor, ...]


@asynccontextmanager
async def room(
    database: Path, source: Random | None = None, *, boards: bool = True
) -> AsyncIterator[PracticeTable]:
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
            yield PracticeTable(env, server.create_text_channel("table"), gm, tuple(players))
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
        movement = Catalogue().scenario(scenario).usual_movement
        options = {"scenario": scenario, "movement": movement, "autopilot": True}
        await table.gm.slash(table.channel, "encounter start", **options)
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
