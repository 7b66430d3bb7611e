"""The `babcom` command.

Each subcommand imports what it needs, since every worker process imports this module too.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import click

from bot.errors import HostError


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except HostError as error:
        raise click.ClickException(" ".join(str(error).splitlines())) from None


@click.group()
@click.version_option(package_name="babcom", prog_name="babcom")
@click.pass_context
def main(context: click.Context) -> None:
    """A Discord bot that assists the game master of Babylon 5 tabletop games.

    Settings come from the environment, or from a .env file in this folder.
    """
    context.with_resource(_explained())


@main.command()
def run() -> None:
    """Run the bot. It needs DISCORD_TOKEN."""
    from bot.host.settings import Settings

    settings = Settings.load()
    token = settings.require_token()

    from bot.host import logs, service

    logs.start()
    service.run(settings, token)


@main.command()
@click.argument("application_id", type=click.IntRange(min=1), required=False)
def invite(application_id: int | None) -> None:
    """Print the link that adds the bot to a server.

    It reads the application's id from DISCORD_TOKEN, unless you give one.
    """
    from bot.host.invite import application_of, invite_link
    from bot.host.settings import Settings

    click.echo(invite_link(application_id or application_of(Settings.load().require_token())))


@main.command()
@click.argument("to", type=click.Path(path_type=Path), default=".")
def backup(to: Path) -> None:
    """Copy the database, even while the bot runs.

    TO is a new file, or a folder in which to make a dated one. By default it is this folder.
    """
    from bot.host.settings import Settings
    from bot.store.backup import back_up

    if to.is_dir():
        to /= f"babcom-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    back_up(Settings.load().db, to)
    click.echo(to)


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Any free one by default.")
@click.option("--scenario", default="freighter-rescue", show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the table in a browser.")
@click.option("--board", is_flag=True, help="Pin the board. The page then often needs scrolling.")
def practice(port: int, scenario: str, browser: bool, board: bool) -> None:
    """Play at a local table in the browser, with no token."""
    try:
        from bot.host.practice import serve
    except ImportError:
        raise HostError(
            'The practice table needs its extra. In the checkout, run: pip install ".[practice]"'
        ) from None
    asyncio.run(serve(port, scenario, browser=browser, board=board))
