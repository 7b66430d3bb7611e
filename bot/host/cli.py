"""The `babcom` command.

Each subcommand imports what it needs, since every worker process imports this module too.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bot.errors import HostError, TokenRejected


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
    """Run the bot. At a terminal, it asks for DISCORD_TOKEN if that is not set."""
    from bot.host import bot_token
    from bot.host.bot_token import application_of, invite_link
    from bot.host.settings import Settings

    settings = Settings.load()
    if not (token := bot_token.configured(settings)):
        token = bot_token.ask_and_keep()
        click.echo(f"To add the bot to a server, open:\n{invite_link(application_of(token))}")

    from bot.host import service

    service.start()
    try:
        service.run(settings, token)
    except TokenRejected:
        if settings.token:
            raise
        bot_token.forget()
        raise HostError("Discord rejected that token. Run this again, with a new one.") from None


@main.command()
@click.argument("application_id", type=click.IntRange(min=1), required=False)
def invite(application_id: int | None) -> None:
    """Print the link that adds the bot to a server.

    It reads the application's id from DISCORD_TOKEN, unless you give one.
    """
    from bot.host import bot_token
    from bot.host.bot_token import application_of, invite_link
    from bot.host.settings import Settings

    if application_id is None:
        token = bot_token.configured(Settings.load()) or bot_token.ask_and_keep()
        application_id = application_of(token)
    click.echo(invite_link(application_id))


@main.command()
@click.argument("to", type=click.Path(path_type=Path), default=".")
def backup(to: Path) -> None:
    """Copy the database, even while the bot runs.

    TO is a new file, or a folder in which to make a dated one. By default it is this folder.
    """
    from bot.host.settings import Settings
    from bot.store.backup import back_up, drop_stale_wal, timestamp

    if to.is_dir():
        to /= f"babcom-{timestamp()}.db"
    database = Settings.load().db
    drop_stale_wal(database)
    back_up(database, to)
    click.echo(to)


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the database's place. Stop the bot first.

    The database that it replaces is kept beside it, for BABCOM_KEEP_DAYS.
    """
    from bot.host.settings import Settings
    from bot.store.restore import restore

    settings = Settings.load()
    kept = restore(file, settings.db)
    click.echo(f"Restored {file} to {settings.db}")
    if kept:
        click.echo(f"What it replaced is kept for {settings.keep_days:g} days, at {kept}")


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Any free one by default.")
@click.option("--scenario", default="freighter-rescue", show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the table in a browser.")
@click.option("--board/--no-board", default=True, help="Pin the board, as on Discord.")
def practice(port: int, scenario: str, browser: bool, board: bool) -> None:
    """Play at a local table in the browser, with no token."""
    try:
        from bot.host.practice import serve
    except ImportError:
        raise HostError(
            'The practice table needs its extra. In the checkout, run: pip install ".[practice]"'
        ) from None
    asyncio.run(serve(port, scenario, browser=browser, board=board))
