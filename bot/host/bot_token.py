"""The bot's token, from the settings or else asked for at a terminal, and its invite link."""

import re
import sys
from base64 import urlsafe_b64decode

import click
import discord
from dotenv import set_key, unset_key

from bot.errors import HostError
from bot.host.settings import ENV_FILE, Settings

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,  # A pin needs this too.
)
"""Replies need none of these. They are for the board, and for posts that stand apart."""
_NAME = "DISCORD_TOKEN"
_WHERE_TO_GET_IT = """\
Babcom needs its bot's token. Open https://discord.com/developers/applications and choose your
application, or New Application. On its Bot page, choose Reset Token and copy the token."""


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def application_of(token: str) -> int:
    """A token begins with its bot's id in base 64, and a bot has its application's id."""
    try:
        return int(urlsafe_b64decode(token.partition(".")[0] + "=="))
    except ValueError:
        raise HostError(
            "DISCORD_TOKEN is not a bot's token. Copy it from the application's Bot page, "
            "or run: babcom invite APPLICATION_ID"
        ) from None


def configured(settings: Settings) -> str | None:
    return _cleaned(settings.token.get_secret_value()) if settings.token else None


def ask_and_keep() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise HostError(f"Set {_NAME} to the bot's token, in the environment or in {ENV_FILE}.")
    click.echo(_WHERE_TO_GET_IT, err=True)
    question = "Paste it here (it will not show)"
    token: str = click.prompt(question, hide_input=True, value_proc=_checked, err=True)
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, _NAME, token, quote_mode="never")
    except OSError as error:
        cure = f"Run this in a folder of your own, or set {_NAME} in the environment."
        raise HostError(f"Cannot write {ENV_FILE}: {error.strerror}. {cure}") from None
    click.echo(f"It is kept in {ENV_FILE.absolute()}", err=True)
    return token


def forget() -> None:
    unset_key(ENV_FILE, _NAME)


def _cleaned(given: str) -> str:
    """`docker run --env-file` passes quotes on as part of the value."""
    token = given.strip().strip("\"'")
    if not re.fullmatch(r"[!-~]+", token):
        raise HostError(f"{_NAME} holds a space or a stray character. Copy it again.")
    return token


def _checked(pasted: str) -> str:
    """A `UsageError` has click ask again."""
    try:
        application_of(token := _cleaned(pasted))
    except HostError:
        raise click.UsageError(
            "That is not a bot's token. It is on the Bot page, and is not the client secret."
        ) from None
    return token
