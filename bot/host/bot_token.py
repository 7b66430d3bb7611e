"""The bot's token: from the settings, or else asked for at a terminal and kept in `.env`."""

import re
import sys

import click
from dotenv import set_key, unset_key

from bot.errors import HostError
from bot.host.invite import application_of
from bot.host.settings import ENV_FILE, Settings

_NAME = "DISCORD_TOKEN"
_WHERE_TO_GET_IT = """\
Babcom needs its bot's token. Open https://discord.com/developers/applications and choose your
application, or New Application. On its Bot page, choose Reset Token and copy the token."""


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
