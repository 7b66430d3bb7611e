"""`/simulate`, which edits its reply as the runs come in."""

import asyncio
import time
from functools import partial

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.app.jobs.simulator import QUICK, SECONDS, tallies, trial_of
from bot.app.jobs.workers import OverBudget
from bot.chat import outbox, responses
from bot.chat.dispatcher import answering
from bot.chat.messages import revision
from bot.chat.responses import in_time, retried
from bot.cogs.declared import Interaction
from bot.render.encounter.simulation import progress, result
from bot.render.post import Post, say
from bot.render.reply import Reply
from rules.analysis.simulation import MOST_RUNS, Tally, Trial
from rules.basics.refusal import Refusal

PROGRESS_EVERY = 1.0
"""Seconds between edits, which Discord rate-limits."""


class Simulation(commands.Cog):
    @app_commands.command()
    async def simulate(
        self,
        interaction: Interaction,
        runs: Range[int, 1, MOST_RUNS] | None = None,
        range: Range[str, 1, 200] | None = None,
    ) -> None:
        """See how this fight tends to end, privately. Nothing changes.

        Args:
            runs: How many times to play it. By default as many as fit in 3 seconds
            range: Put any map away, and hold a space fight at this range
        """
        await run(interaction, runs, range)


async def run(
    interaction: Interaction,
    runs: int | None = None,
    range: str | None = None,
    *,
    party: bool = False,
) -> None:
    dispatcher, cancel = interaction.client.dispatcher, f"cancel:{interaction.channel_id}"
    async with answering(interaction):
        work = dispatcher.read(interaction, partial(trial_of, runs, range, party=party))
        trial = await in_time(interaction, work)
        if cancel in dispatcher.stoppable:
            raise Refusal("A simulation is already running in this channel. Wait for it.")
        dispatcher.stoppable[cancel] = asyncio.Event()
        try:
            await _show_running(interaction, trial, runs, cancel)
        finally:
            del dispatcher.stoppable[cancel]


async def _show_running(
    interaction: Interaction, trial: Trial, runs: int | None, cancel: str
) -> None:
    async def show(post: Post) -> None:
        await retried(lambda: edit(**revision(post)))

    client, tally = interaction.client, Tally()
    await outbox.deliver(interaction, Reply(private=progress(0, runs, cancel)))
    # After a tap on a panel, the interaction's first response is that panel.
    sent = responses.progress(interaction).sent
    edit = sent[-1].edit if sent else interaction.edit_original_response
    shown, stop = time.perf_counter(), client.dispatcher.stoppable[cancel]
    most, seconds = (runs, SECONDS) if runs else (trial.most_runs, QUICK)
    try:
        async for tally in tallies(client.runner.workers, trial, most, seconds):
            if stop.is_set():
                break
            if tally.runs < most and time.perf_counter() - shown >= PROGRESS_EVERY:
                await show(progress(tally.runs, runs, cancel))
                shown = time.perf_counter()
    except OverBudget:
        await show(say("One run of this fight takes too long to simulate. Try fewer units."))
    else:
        await show(result(trial, tally, runs, cancelled=stop.is_set()))
