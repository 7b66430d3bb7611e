"""An interaction's first response, and what can go wrong on the way to Discord."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord
from discord.utils import utcnow

from bot.render.post import Post

UNREACHABLE = (aiohttp.ClientError, OSError)
"""What discord.py lets through when the network fails."""
FAILED = (discord.HTTPException, *UNREACHABLE)
TOO_OLD_TO_EDIT = 30046
_PAUSES = (0, 0.25, 1)
"""Seconds before each further try. The first is at once, as an idle connection was often closed."""
T = TypeVar("T")
Interaction = discord.Interaction[Any]
DEFER_AFTER = 1.8
"""Seconds. The way there and back counts towards the three."""
_LEAST_WAIT = 0.5
"""However old it seems, since the host's clock may have drifted."""
logger = logging.getLogger(__name__)
_ALREADY_ACKNOWLEDGED = 40060


async def retried(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py tries a broken connection again on macOS and Windows, but not on Linux."""
    for pause in _PAUSES:
        try:
            return await request()
        except UNREACHABLE:
            await asyncio.sleep(pause)
    return await request()


def without_futile_retries() -> aiohttp.TraceConfig:
    """Discord refuses an old message's edit with a 429, which discord.py would try five times."""

    async def inspect(
        _session: aiohttp.ClientSession, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        response = ended.response
        if response.status == 429 and response.content_type == "application/json":
            refusal = await response.json()
            if refusal.get("code") == TOO_OLD_TO_EDIT:
                raise discord.HTTPException(response, refusal)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(inspect)
    return trace


def describe(error: BaseException | None) -> str:
    """An error in a few words. Only the system's and SQLite's own messages are safe to quote."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    name = type(error).__name__
    return f"{name}: {error}" if isinstance(error, OSError | sqlite3.Error) else name


class Sent(NamedTuple):
    """A message whose words have reached Discord."""

    post: Post
    id: int
    public: bool
    edit: Callable[..., Awaitable[object]]


@dataclass
class Progress:
    """How far an interaction has been answered. discord.py knows only of calls that succeeded."""

    age: float = 0
    """The seconds that it took to reach us."""
    tried: bool = False
    acknowledged: bool = False
    thinking: bool = False
    """Whether it was deferred, and Discord still shows that in place of a reply."""
    sent: list[Sent] = field(default_factory=list)


def progress(interaction: Interaction) -> Progress:
    found: Progress = interaction.extras.setdefault("progress", Progress())
    return found


async def respond_first(interaction: Interaction, send: Callable[[], Awaitable[object]]) -> bool:
    """Returns False if the interaction has had its first response, so that this must follow it."""
    state = progress(interaction)
    if state.acknowledged:
        return False
    is_only_candidate, state.tried = not state.tried, True
    try:
        await retried(send)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        # Either an earlier try at this response arrived after all, or one that had seemed to fail
        # did. A response that Discord rejects can use up the interaction too.
        state.acknowledged = True
        return is_only_candidate
    state.acknowledged = True
    return True


async def defer(interaction: Interaction) -> bool:
    """Returns whether the interaction can now be answered at leisure.

    It is deferred in private, since the order may be refused. A tap gets no "thinking", after
    which its message could no longer change in place.
    """
    thinking = not interaction.message
    try:
        if await respond_first(
            interaction, lambda: interaction.response.defer(ephemeral=True, thinking=thinking)
        ):
            progress(interaction).thinking = thinking
    except FAILED as error:
        logger.warning("A reply could not be deferred: %s", describe(error))
    return progress(interaction).acknowledged


async def in_time(interaction: Interaction, work: Awaitable[T]) -> T:
    """Wait for work, and defer if it is slow."""
    deferrals: list[asyncio.Task[bool]] = []
    alarm = asyncio.get_running_loop().call_later(
        max(DEFER_AFTER - progress(interaction).age, _LEAST_WAIT),
        lambda: deferrals.append(asyncio.create_task(defer(interaction))),
    )
    try:
        return await work
    finally:
        alarm.cancel()
        for deferral in deferrals:
            await deferral


# Interactions that come too late to be answered, as Discord replays them after a break.
#
# Their users saw them fail and have tried again, so they must do nothing. An interaction's id says
# when it was made, but the host's clock may be wrong. So the clock only raises the doubt, and
# Discord settles it, by taking or refusing a deferral.


class Expiry:
    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        self._ahead: timedelta | None = None
        """How far the host's clock is ahead of Discord's."""
        trace.on_request_end.append(self._set_clock_once)

    async def _set_clock_once(
        self, _session: aiohttp.ClientSession, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        """From the answer to logging in. Its date leaves out the fraction of a second."""
        if self._ahead is None and (date := end.response.headers.get("Date")):
            self._set_clock(parsedate_to_datetime(date))

    def _set_clock(self, at_discord: datetime) -> None:
        self._ahead = utcnow() - at_discord

    def age(self, interaction: Interaction) -> float:
        """In seconds. One that seems to come from the future puts our clock right."""
        age = utcnow() - (self._ahead or timedelta()) - interaction.created_at
        if age < timedelta():
            self._set_clock(interaction.created_at)
        return max(age.total_seconds(), 0)

    async def has_expired(self, interaction: Interaction) -> bool:
        progress(interaction).age = self.age(interaction)
        if progress(interaction).age < DEFER_AFTER:
            return False
        if not await defer(interaction):
            return True
        self._set_clock(interaction.created_at)
        return False
