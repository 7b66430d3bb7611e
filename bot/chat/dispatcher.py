"""The one path that every change takes: load, authorise, apply, commit, reply, refresh the board.

A reply means that the change is on the disk. A refusal means that nothing changed.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from random import Random
from typing import Any, TypeVar

import discord

from bot.app.all_chores import HOMEBREW_VERBS
from bot.app.caller import Caller
from bot.app.jobs import visit
from bot.app.jobs.locks import Locks
from bot.app.jobs.runner import Runner
from bot.app.orders.forms import Answers
from bot.app.orders.handling import handle, manner_of
from bot.app.orders.tapping import tap
from bot.chat import outbox
from bot.chat.boards import Boards
from bot.chat.obstacles import Venue, lacking
from bot.render.reply import Reply
from rules.basics.refusal import Refusal
from rules.engine.orders import Order

T = TypeVar("T")
Interaction = discord.Interaction[Any]

FAULT = "That hit a fault in Babcom. It has been logged."

logger = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, runner: Runner, boards: Boards, source: Random) -> None:
        self._runner, self._boards, self._source = runner, boards, source
        self._shelves = Locks()
        self.stoppable: dict[str, asyncio.Event] = {}
        """Each long job that is under way, by the id of its Cancel button."""

    async def dispatch(self, interaction: Interaction, order: Order) -> None:
        work = partial(handle, order)
        if manner_of(order).read_only:
            async with answering(interaction):
                reply = await outbox.in_time(interaction, self.read(interaction, work))
                await outbox.deliver(interaction, reply)
        else:
            await self._change(interaction, work, shelving=order.verb in HOMEBREW_VERBS)

    async def click(
        self, interaction: Interaction, custom_id: str, answers: Answers | None = None
    ) -> None:
        if not custom_id.startswith("cancel:"):
            await self._change(interaction, partial(tap, custom_id, answers))
        elif stop := self.stoppable.get(custom_id):
            stop.set()
            await outbox.tell_privately(interaction, "Stopping. The runs so far will show above.")
        else:
            await outbox.tell_privately(interaction, "That has ended already.")

    async def read(self, interaction: Interaction, work: visit.Work[T]) -> T:
        """Work something out from the table as it stands, without replying."""
        caller = _caller(interaction)
        return await self._runner.look(
            caller.channel, partial(visit.look, caller, self._source, work)
        )

    async def _change(
        self, interaction: Interaction, work: visit.Work[Reply], *, shelving: bool = False
    ) -> None:
        caller = _caller(interaction)

        async def commit() -> visit.Done | None:
            # Every channel of a server shares its shelf.
            async with self._shelves(caller.shelf) if shelving else nullcontext():
                job = partial(visit.change, caller, self._source, work)
                return await self._runner.change(caller.channel, job)

        async with answering(interaction):
            if (done := await outbox.in_time(interaction, commit())) is None:
                return
            try:
                await outbox.deliver(interaction, done.reply)
            finally:
                venue = Venue.of(interaction) if done.by_a_gm else None
                for encounter in done.stale_boards:
                    self._boards.refresh(caller.channel, encounter, venue)
            if done.abandoned_board:
                await self._boards.discard(caller.channel, done.abandoned_board)


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[None]:
    """Whatever goes wrong inside, the caller gets a private answer."""
    try:
        yield
    except Refusal as refusal:
        await outbox.tell_privately(interaction, str(refusal))
    except sqlite3.Error as error:
        logger.error("The database failed: %s", error)
        advice = "Nothing changed. Try again, and tell whoever hosts the bot if it goes on."
        await outbox.tell_privately(interaction, f"I could not use my database ({error}). {advice}")
    except Exception:
        logger.exception("A command failed")
        await outbox.tell_privately(interaction, FAULT)


def _caller(interaction: Interaction) -> Caller:
    in_dm, permissions = interaction.guild_id is None, interaction.permissions
    return Caller(
        interaction=interaction.id,
        channel=interaction.channel_id or 0,
        server=interaction.guild_id,
        user=interaction.user.id,
        name=interaction.user.display_name,
        manages_channel=in_dm or permissions.manage_channels,
        manages_server=in_dm or permissions.manage_guild,
        bot_lacks="" if in_dm else lacking(interaction),
        parent=getattr(interaction.channel, "parent_id", None),
    )
