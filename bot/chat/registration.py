"""Telling Discord the commands only when they have changed, since it rations that."""

import hashlib
import json
import logging
from collections.abc import Iterable
from functools import partial
from typing import Any

from discord.app_commands import AppCommand, Command, CommandTree

from bot.store import facts
from bot.store.database import Store
from bot.store.draft import Draft, carry_out

logger = logging.getLogger(__name__)


async def register(tree: CommandTree[Any], store: Store) -> None:
    agreed, ids = await store.read(
        partial(carry_out, lambda db: (facts.get(db, "commands"), facts.command_ids(db)))
    )
    if agreed and ids and agreed == _fingerprint(tree, await tree.fetch_commands()):
        return
    registered = await tree.sync()

    def remember(db: Draft) -> None:
        facts.put(db, "commands", _fingerprint(tree, registered))
        facts.put_command_ids(db, _ids(tree, registered))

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
