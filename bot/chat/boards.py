"""Keeps each encounter's pinned board true, without ever delaying a reply."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from cachetools import TTLCache

from bot.app.jobs.run_job import draw_board
from bot.app.jobs.runner import Runner
from bot.app.jobs.workers import OverBudget
from bot.chat.messages import revision
from bot.chat.outbox import BOARDS_A_SECOND, RateLimiter, post_in, tell_later
from bot.chat.permissions import CURES, REFUSED, Obstacle, Venue
from bot.chat.responses import FAILED, TOO_OLD_TO_EDIT, UNREACHABLE, describe
from bot.render.post import Post
from bot.store import channels, log
from bot.store.channels import Record
from bot.store.database import Store
from bot.store.draft import Draft, carry_out

_TOO_MANY_PINS = 30003
_NO_PINS_HERE = (50019, 50024)
_PINNING = discord.Permissions(pin_messages=True, read_message_history=True)
logger = logging.getLogger(__name__)
_BACKLOG = 120
_LAST_CALL = 2.0
_RETRIES = 3
_MOST_REFUSALS, _REST = 2, 600
"""After so many refusals in a row that no permission explains, a board rests for so long."""
_PASSING = (discord.DiscordServerError, *UNREACHABLE)
_NO_BOARD = "I cannot post the board here. {} Play goes on, and /encounter show gives the board."
_NO_PIN = "I cannot pin the board. {} Play goes on, and /encounter show gives the board."


async def see_to_pin(
    record: Record, board: discord.Message, venue: Venue | None, pace: RateLimiter
) -> Obstacle | None:
    """Pin or unpin the board if that is due, and note in the record how things now stand."""
    if board.pinned:
        record.pin = "pinned"
    elif record.pin == "pinned":
        record.pin = "unwanted"
    elif venue and venue.voice_chat:
        record.pin = "impossible"
    elif venue and record.pin in ("due", "forbidden"):
        # Enough refusals get the host blocked, so it is tried only with the permissions for it.
        record.pin = "due" if venue.granted >= _PINNING else "forbidden"
    if record.pin == ("due" if record.running else "pinned"):
        await pace.take_turn()
        return await (_pin(record, board) if record.running else _unpin(record, board))
    return _standing(record) if record.running else None


async def _pin(record: Record, board: discord.Message) -> Obstacle | None:
    try:
        await board.pin()
        record.pin = "pinned"
    except discord.Forbidden:
        record.pin = "forbidden"
    except discord.HTTPException as error:
        if error.code == _TOO_MANY_PINS:
            return "pins"
        if error.code not in _NO_PINS_HERE:
            raise
        record.pin = "impossible"
    return _standing(record)


async def _unpin(record: Record, board: discord.Message) -> None:
    await board.unpin()
    record.pin = "due"


def _standing(record: Record) -> Obstacle | None:
    if record.pin == "impossible":
        return "voice"
    return "pin" if record.pin == "forbidden" else None


@dataclass
class _Request:
    channel: int
    venue: Venue | None
    """From the latest command or tap. There is none for catching up after a restart."""
    gm: discord.Webhook | None
    """The way to tell a GM in private, if one of them has just acted."""


class Boards:
    """Changes that come close together share one edit, made by a short-lived task."""

    def __init__(self, client: discord.Client, store: Store, runner: Runner, delay: float) -> None:
        self._runner = runner
        self._client, self._store, self._delay = client, store, delay
        self._wanted: dict[int, _Request] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self.pace = RateLimiter(BOARDS_A_SECOND, longest_gap=delay)
        self._refusals = TTLCache[tuple[int, Venue | None], int](10_000, _REST)
        """By encounter and venue, so that a change of permissions brings another try."""
        self.enabled = True

    def refresh(self, channel: int, encounter: int, venue: Venue | None, *, by_a_gm: bool) -> None:
        earlier = self._wanted.get(encounter)
        gm = venue.followup if venue and by_a_gm else earlier.gm if earlier else None
        self._wanted[encounter] = _Request(channel, venue, gm)
        if self.enabled and encounter not in self._tasks:
            self._tasks[encounter] = asyncio.create_task(self._keep_up(encounter))

    async def catch_up(self) -> None:
        """Redraw the boards whose edits may have been waiting when the last process ended."""
        for channel, encounter in await self._store.read(
            lambda db: log.last_active(Draft(db.conn), _BACKLOG)
        ):
            self.refresh(channel, encounter, None, by_a_gm=False)

    async def finish(self) -> None:
        """Give waiting edits a moment. The next start catches up with any that are left."""
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=_LAST_CALL)
        for task in self._tasks.values():
            task.cancel()

    async def discard(self, channel: int, board: int) -> None:
        with suppress(*FAILED):
            await self._client.get_partial_messageable(channel).get_partial_message(board).delete()

    async def _keep_up(self, encounter: int) -> None:
        failures = 0
        try:
            while encounter in self._wanted:
                await asyncio.sleep(self._delay * 4**failures)
                await self.pace.take_turn()
                request = self._wanted.pop(encounter)
                try:
                    await self._update(encounter, request)
                    failures = 0
                except (*FAILED, sqlite3.Error, OverBudget) as error:
                    logger.warning("A board was not updated: %s", describe(error))
                    if isinstance(error, _PASSING) and failures < _RETRIES:
                        failures += 1
                        self._wanted.setdefault(encounter, request)
        finally:
            del self._tasks[encounter]

    async def _update(self, encounter: int, request: _Request) -> None:
        drawn = await self._runner.look(
            request.channel, partial(draw_board, request.channel, encounter)
        )
        if drawn is None:
            return
        record, post = drawn
        venue, refusals = request.venue, self._refusals.get((encounter, request.venue), 0)
        obstacle = venue and venue.obstacle(posting=record.board is None)
        if obstacle or refusals >= _MOST_REFUSALS:
            await self._warn(record, request, _NO_BOARD, obstacle or "post")
            return
        try:
            shown = await self._show(record, post, request.channel)
        except REFUSED:
            self._refusals[encounter, venue] = refusals + 1
            await self._warn(record, request, _NO_BOARD, "post")
            return
        self._refusals.pop((encounter, venue), None)
        if shown is None:
            return
        before = record.pin
        obstacle = await see_to_pin(record, shown, venue, self.pace)
        if record.pin != before:
            await self._save(record)
        if obstacle:
            await self._warn(record, request, _NO_PIN, obstacle)

    async def _warn(self, record: Record, request: _Request, news: str, obstacle: Obstacle) -> None:
        if request.gm and obstacle not in record.warned.split():
            record.warned += f" {obstacle}"
            await tell_later(request.gm, news.format(CURES[obstacle]))
            await self._save(record)

    async def _save(self, record: Record) -> None:
        await self._store.transact(partial(carry_out, lambda db: channels.save_board(db, record)))

    async def _show(self, record: Record, post: Post, channel: int) -> discord.Message | None:
        """Edit the board, or post it if it is missing and its encounter still runs."""
        shown = await self._edit(record, post, channel)
        if shown is None and record.running:
            shown = await post_in(self._client.get_partial_messageable(channel), post)
        if record.board != (posted := shown.id if shown else None):
            # Saved before the pin, so that no failure there can lead to a second board.
            record.board, record.pin = posted, "due" if record.pin == "pinned" else record.pin
            await self._save(record)
        return shown

    async def _edit(self, record: Record, post: Post, channel: int) -> discord.Message | None:
        if record.board is None:
            return None
        old = self._client.get_partial_messageable(channel).get_partial_message(record.board)
        try:
            return await old.edit(**revision(post))
        except discord.NotFound:
            return None
        except discord.HTTPException as error:
            if error.code != TOO_OLD_TO_EDIT:
                raise
        await self.discard(channel, record.board)
        return None
