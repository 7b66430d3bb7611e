"""What can go wrong on the way to Discord, and how to log it without quoting a secret."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

UNREACHABLE = (aiohttp.ClientError, OSError)
"""What discord.py lets through when the network fails."""
FAILED = (discord.HTTPException, *UNREACHABLE)

TOO_OLD_TO_EDIT = 30046

_PAUSES = (0, 0.25, 1)
"""Seconds before each further try. The first is at once, as an idle connection was often closed."""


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
