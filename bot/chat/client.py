"""The bot: discord.py's client, with a dispatcher and the cogs that the host hands it."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from random import Random
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommand, Command, CommandTree
from discord.ext import commands

from bot.app.jobs.runner import Runner
from bot.app.jobs.workers import Workers
from bot.chat import outbox
from bot.chat.attachments import Attachments
from bot.chat.boards import Boards
from bot.chat.dispatcher import FAULT, Dispatcher
from bot.chat.forms import FORM, answers_in
from bot.chat.outbox import POSTS_A_SECOND, RateLimiter
from bot.chat.permissions import is_from_outside
from bot.chat.responses import Expiry, without_futile_retries
from bot.chat.servers import Membership
from bot.store import bot_state
from bot.store.database import Store
from bot.store.draft import Draft, carry_out

AddCogs = Callable[[commands.AutoShardedBot], Awaitable[None]]
PATIENCE = 5.0
"""Seconds that closing waits for work in flight. Docker kills a process after ten."""
logger = logging.getLogger(__name__)
_TAPS = discord.InteractionType.component, discord.InteractionType.modal_submit
_CLOSING = "Babcom is restarting, and nothing changed. Try again in a minute."
_CUT_SHORT = "Babcom had to restart before it could answer. See /encounter log, and try again."
_OUTDATED = "That command has changed. Reload Discord, and try again."


# Telling Discord the commands only when they have changed, since it rations that.


async def register(tree: CommandTree[Any], store: Store) -> None:
    agreed, ids = await store.read(
        partial(carry_out, lambda db: (bot_state.get(db, "commands"), bot_state.command_ids(db)))
    )
    if agreed and ids and agreed == _fingerprint(tree, await tree.fetch_commands()):
        return
    registered = await tree.sync()

    def remember(db: Draft) -> None:
        bot_state.put(db, "commands", _fingerprint(tree, registered))
        bot_state.put_command_ids(db, _ids(tree, registered))

    await store.transact(partial(carry_out, remember))
    logger.info("Registered %d commands", len(registered))


def _ids(tree: CommandTree[Any], registered: Iterable[AppCommand]) -> dict[str, int]:
    """A subcommand goes by the id of its first word."""
    ids = {command.name: command.id for command in registered}
    names = [each.qualified_name for each in tree.walk_commands() if isinstance(each, Command)]
    return {name: ids[name.partition(" ")[0]] for name in names}


def _fingerprint(tree: CommandTree[Any], registered: Iterable[AppCommand]) -> str:
    """Of our commands and Discord's copy, which a restored backup may not know has changed."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = [command.to_dict() for command in sorted(registered, key=lambda found: found.id)]
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()


class Babcom(commands.AutoShardedBot):
    def __init__(
        self,
        store: Store,
        workers: Workers,
        add_cogs: AddCogs,
        source: Random,
        *,
        board_delay: float,
    ) -> None:
        self.store, self.runner, self._add_cogs = store, Runner(store, workers), add_cogs
        # The bot has no use for voice, so the lack of its libraries is no news.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        trace = without_futile_retries()
        self._expiry = Expiry(trace)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Installed on a user, the commands would reach servers where no board can be posted.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            # Discord's docs promise no default, and solo play needs the bot's DMs.
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            http_trace=trace,
            enable_debug_events=True,  # Only these give READY's own list of servers.
        )
        self.membership = Membership(self)
        self.boards = Boards(self, self.store, self.runner, board_delay)
        self.attachments = Attachments(workers)
        self.posting = RateLimiter(POSTS_A_SECOND, longest_gap=board_delay)
        self.dispatcher = Dispatcher(self.runner, self.boards, source)
        self._in_flight: dict[asyncio.Task[Any], discord.Interaction[Any]] = {}
        self._closing = False

    async def setup_hook(self) -> None:
        await self._add_cogs(self)
        await register(self.tree, self.store)

    async def admit(self, interaction: discord.Interaction[Any]) -> bool:
        """Every command and click starts here, so that closing can wait for it."""
        if interaction.type is discord.InteractionType.autocomplete:
            return not self._closing
        if await self._expiry.has_expired(interaction):
            return False
        if self._closing:
            await outbox.tell_privately(interaction, _CLOSING)
            return False
        if is_from_outside(interaction):
            self.dispatch("use_from_outside", interaction)
        if task := asyncio.current_task():
            self._in_flight[task] = interaction
            task.add_done_callback(self._in_flight.pop)
        return True

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        """Every tap and form is read here, and none through discord.py's views.

        Those have no form that outlives the process, and they drop a tap without a word if an edit
        has just replaced its button.
        """
        data: Any = interaction.data
        if interaction.type not in _TAPS or not await self.admit(interaction):
            return
        if interaction.type is discord.InteractionType.modal_submit:
            form = data["custom_id"].removeprefix(FORM)
            await self.dispatcher.click(interaction, form, answers_in(data))
        else:
            # Each choice of a menu has for its value the id that it would have as a button.
            (chosen,) = data.get("values") or [data["custom_id"]]
            await self.dispatcher.click(interaction, chosen)

    async def close(self) -> None:
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=PATIENCE)
        farewells = [
            asyncio.create_task(outbox.tell_privately(interaction, _CUT_SHORT))
            for task, interaction in self._in_flight.items()
            if task.cancel()
        ]
        await self.boards.finish()
        if farewells:
            await asyncio.wait(farewells, timeout=1)
        await super().close()
        self.runner.workers.close()
        self.store.close()

    async def __aexit__(self, *_raised: object) -> None:
        await self.close()


class _Tree(app_commands.CommandTree[Babcom]):
    async def interaction_check(self, interaction: discord.Interaction[Babcom], /) -> bool:
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction[Babcom], error: app_commands.AppCommandError, /
    ) -> None:
        """By default discord.py only logs these, and the user gets no answer."""
        outdated = isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        )
        if not outdated:
            logger.error("A command failed", exc_info=error)
        if interaction.type is not discord.InteractionType.autocomplete:
            await outbox.tell_privately(interaction, _OUTDATED if outdated else FAULT)
