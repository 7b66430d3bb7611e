"""The one path that every change takes: load, authorise, apply, commit, reply, refresh the board.

A reply means that the change is on the disk. A refusal means that nothing changed.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from random import Random
from typing import TypeVar

from bot.app.admin_commands import HOMEBREW_VERBS
from bot.app.caller import Caller
from bot.app.jobs import run_job
from bot.app.jobs.runner import Runner
from bot.app.jobs.workers import Locks
from bot.app.orders.forms import Answers
from bot.app.orders.handling import flags_of, handle
from bot.app.orders.tapping import tap
from bot.chat import outbox
from bot.chat.boards import Boards
from bot.chat.forms import Forms
from bot.chat.open_calls import OpenCalls
from bot.chat.permissions import Venue, lacking
from bot.chat.responses import Interaction, in_time
from bot.render.post import Link
from bot.render.reply import Reply
from rules.basics.refusal import Refusal
from rules.engine.orders import Order

T = TypeVar("T")

FAULT = "That hit a fault in Babcom. It has been logged."

logger = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, runner: Runner, boards: Boards, source: Random) -> None:
        self._runner, self._boards, self._source = runner, boards, source
        self._homebrew_locks, self._messages, self._forms = Locks(), Locks(), Forms()
        self._calls = OpenCalls(boards.pace)
        self._slow: set[int] = set()
        """The channels whose changes go straight to a worker."""
        self.stoppable: dict[str, asyncio.Event] = {}
        """Each long job that is under way, by the id of its Cancel button."""
        self.long_jobs: dict[str, Callable[[Interaction], Awaitable[None]]] = {}
        """Those that a button starts, by its id."""

    async def dispatch(self, interaction: Interaction, order: Order) -> None:
        work = partial(handle, order)
        async with answering(interaction):
            if flags_of(order).read_only:
                reply = await in_time(interaction, self.read(interaction, work))
                await self._deliver(interaction, reply)
            else:
                await self._change(
                    interaction,
                    work,
                    homebrew=order.verb in HOMEBREW_VERBS,
                    slow=flags_of(order).slow,
                )

    async def click(
        self, interaction: Interaction, custom_id: str, answers: Answers | None = None
    ) -> None:
        if custom_id.startswith("cancel:"):
            await self._cancel(interaction, custom_id)
        elif job := self.long_jobs.get(custom_id):
            await job(interaction)
        elif answers is None:
            async with answering(interaction):
                await self._change(interaction, partial(tap, custom_id, None))
        else:
            self._forms.keep_answers(interaction.user.id, custom_id, answers)
            async with answering(interaction, Link("Try again…", custom_id, "primary")):
                await self._change(interaction, partial(tap, custom_id, answers))
                self._forms.drop_answers(interaction.user.id, custom_id)

    async def _cancel(self, interaction: Interaction, custom_id: str) -> None:
        if stop := self.stoppable.get(custom_id):
            stop.set()
            await outbox.tell_privately(interaction, "Stopping. The runs so far will show above.")
        else:
            await outbox.tell_privately(interaction, "That has ended already.")

    async def read(self, interaction: Interaction, work: run_job.Work[T]) -> T:
        """Work something out from the table as it stands, without replying."""
        caller = _caller(interaction)
        return await self._runner.look(
            caller.channel, partial(run_job.look, caller, self._source, work)
        )

    async def _change(
        self,
        interaction: Interaction,
        work: run_job.Work[Reply],
        *,
        homebrew: bool = False,
        slow: bool = False,
    ) -> None:
        caller = _caller(interaction)

        async def commit() -> run_job.Done | None:
            # Every channel of a server shares its homebrew.
            async with self._homebrew_locks(caller.server_or_dm) if homebrew else nullcontext():
                job = partial(run_job.change, caller, self._source, work)
                return await self._runner.change(
                    caller.channel, job, slow=slow or caller.channel in self._slow
                )

        if (done := await in_time(interaction, commit())) is None:
            return
        (self._slow.add if done.slow_table else self._slow.discard)(caller.channel)
        try:
            await self._deliver(interaction, done.reply)
        finally:
            for encounter in done.stale_boards:
                venue = Venue.of(interaction)
                self._boards.refresh(caller.channel, encounter, venue, by_a_gm=done.by_a_gm)
        answered = self._calls.answered(interaction, done.reply.tapped_goes, done.awaited)
        await interaction.client.attachments.add(interaction)
        await self._calls.close(interaction, answered)
        if done.reply.abandoned_board:
            await self._boards.discard(caller.channel, done.reply.abandoned_board)

    async def _deliver(self, interaction: Interaction, reply: Reply) -> None:
        if reply.form:
            await self._forms.open(interaction, reply.form, reply.private)
            return
        if (reply.revision or reply.private).has_a_menu:
            self._forms.note_panel(interaction)
        if not (reply.revises_in_public and interaction.message):
            await outbox.deliver(interaction, reply)
            return
        # Two taps' edits of one message must reach Discord in the order that they were made.
        turn = self._messages(interaction.message.id)
        await in_time(interaction, turn.acquire())
        try:
            await outbox.deliver(interaction, reply)
        finally:
            turn.release()


@asynccontextmanager
async def answering(interaction: Interaction, *retry: Link) -> AsyncIterator[None]:
    """Whatever goes wrong inside, the caller gets a private answer, with any button to retry.

    Files that have yet to join their messages then do.
    """
    try:
        yield
    except Refusal as refusal:
        await outbox.tell_privately(interaction, str(refusal), *retry)
    except sqlite3.Error as error:
        logger.error("The database failed: %s", error)
        advice = "Nothing changed. Try again, and tell whoever hosts the bot if it goes on."
        text = f"I could not use my database ({error}). {advice}"
        await outbox.tell_privately(interaction, text, *retry)
    except Exception:
        logger.exception("A command failed")
        await outbox.tell_privately(interaction, FAULT, *retry)
    await interaction.client.attachments.add(interaction)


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
