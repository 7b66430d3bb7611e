"""An interaction's first response: Discord takes exactly one, and only within three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.chat.failures import FAILED, describe, retried

T = TypeVar("T")
Interaction = discord.Interaction[Any]

DEFER_AFTER = 1.8
"""Seconds. The way there and back counts towards the three."""
_LEAST_WAIT = 0.5
"""However old it seems, since the host's clock may have drifted."""

logger = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060


@dataclass
class Progress:
    """How far an interaction has been answered. discord.py knows only of calls that succeeded."""

    age: float = 0
    """The seconds that it took to reach us."""
    tried: bool = False
    acknowledged: bool = False
    thinking: bool = False
    """Whether it was deferred, and Discord still shows that in place of a reply."""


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
