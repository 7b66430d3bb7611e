"""The `babcom` command."""

import asyncio

import click
import discord

from bot.client import Babcom
from bot.settings import Settings


@click.group()
@click.version_option(package_name="babcom")
def main() -> None:
    """A Discord bot that assists the game master of Babylon 5 tabletop games."""


@main.command()
def run() -> None:
    """Run the bot. It needs DISCORD_TOKEN."""
    settings = Settings()
    if settings.token is None:
        raise click.ClickException("Set DISCORD_TOKEN to the bot's token.")
    try:
        Babcom(settings).run(settings.token.get_secret_value())
    except discord.LoginFailure:
        raise click.ClickException("Discord rejected DISCORD_TOKEN.") from None


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Any free one by default.")
@click.option("--scenario", default="freighter-rescue", show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the table in a browser.")
def practice(port: int, scenario: str, browser: bool) -> None:
    """Play at a local table in the browser, with no token."""
    try:
        from bot.practice import serve
    except ImportError:
        raise click.ClickException(
            'The practice table needs its extra. In the checkout, run: pip install ".[practice]"'
        ) from None
    asyncio.run(serve(port, scenario, browser=browser))
