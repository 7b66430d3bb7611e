"""The real bot with no Discord at all: interactions go straight into its command tree.

It is many times quicker than the simulated Discord, and keeps every message as it was sent.
"""

import logging
import re
import sqlite3
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from itertools import count
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from discord import (
    ActionRow,
    Button,
    ButtonStyle,
    InteractionResponseType,
    InteractionType,
    Permissions,
    SelectMenu,
    app_commands,
)
from discord import AppCommandOptionType as Option
from sqlite_utils import Database

from bot.chat import outbox
from bot.host.assembly import assemble
from bot.host.settings import Settings
from bot.render.post import File
from bot.store import channels
from bot.store.documents import load
from bot.store.draft import Draft
from tests.support.shortcuts import InPlace, add_commands
from tests.support.table import split_command

GM, SUSAN, WARREN = 101, 102, 103
NAMES = {GM: "GM", SUSAN: "Susan", WARREN: "Warren"}
SERVER = 7


class Message:
    """`reader` is the one user who can see it, or None if all can."""

    ids = count(1)

    def __init__(self, reader, *, allowed_mentions, content="", embed=None, view=None):
        self.id = next(self.ids)
        self.reader, self.mentions, self.content = reader, allowed_mentions, content or ""
        self.embed = embed.description if embed else ""
        self.text = "\n".join(filter(None, [self.content, self.embed]))
        self.files, self.alt_texts = {}, []
        rows = map(ActionRow, view.to_components() if view else [])
        items = [item for row in rows for item in row.children]
        buttons = [item for item in items if isinstance(item, Button)]
        self.buttons = [(button.label, button.custom_id) for button in buttons]
        self.blue = [(b.label, b.custom_id) for b in buttons if b.style is ButtonStyle.primary]
        menus = [item for item in items if isinstance(item, SelectMenu)]
        self.menus = {m.placeholder: {o.label: o.value for o in m.options} for m in menus}
        self.choices = [(option.label, option.value) for menu in menus for option in menu.options]
        self.pings = [user.id for user in self.mentions.users or ()]
        self.is_an_edit = False

    async def edit(self, attachments):
        self.files = {file.filename: file.fp.read() for file in attachments}
        self.alt_texts = [file.description for file in attachments if file.description]


@dataclass
class Answer:
    """All that one interaction brought."""

    messages: list = field(default_factory=list)
    boards: list = field(default_factory=list)
    choices: list = field(default_factory=list)
    closed: list = field(default_factory=list)
    """The ids of the calls that lost their buttons."""
    form: object = None
    refused: bool = False
    shows_command: bool = False
    """Whether the reply is public, so that anyone can open the command and read its options."""

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def buttons(self):
        return [button for message in self.messages for button in message.buttons]

    @property
    def blanks(self):
        """Whether each blank of its form must be filled in, by the blank's name."""
        fields = [label.component for label in self.form.children] if self.form else []
        return {field.custom_id: getattr(field, "required", False) for field in fields}

    @property
    def file(self):
        (file,) = [file for message in self.messages for file in message.files.items()]
        return file


class _Options(SimpleNamespace):
    def __getattr__(self, _name):
        return None


class _Interaction:
    """As much of one as the bot uses. It is its own follow-up."""

    def __init__(self, direct, user, channel, options):
        self.id, self.client, self.answer = next(direct.ids), direct.bot, direct.answer
        self.guild_id, self.channel_id, self.channel = (
            SERVER,
            channel,
            SimpleNamespace(parent_id=direct.parents.get(channel)),
        )
        self.user = SimpleNamespace(id=user, display_name=direct.names[user])
        self.permissions = Permissions(
            manage_channels=user in direct.moderators, manage_guild=user == GM
        )
        self.app_permissions, self.data = Permissions.all(), {}
        self.namespace, self.extras, self.shown_on = _Options(**options), {}, direct.shown_on
        self.type, self.message, self.followup = InteractionType.application_command, None, self
        ways = "is_done", "defer", "send_message", "edit_message", "send_modal", "autocomplete"
        self.response = SimpleNamespace(type=None, **{way: getattr(self, way) for way in ways})

    def is_done(self):
        return self.response.type is not None

    async def defer(self, *, ephemeral, thinking):
        kind = "deferred_channel_message" if thinking else "deferred_message_update"
        self._respond(InteractionResponseType[kind], ephemeral)

    async def send_message(self, *, ephemeral, **fields):
        assert "files" not in fields, "an upload could miss the first response's deadline"
        self._respond(InteractionResponseType.channel_message, ephemeral)
        self.original = await self.send(ephemeral=ephemeral, **fields)
        return SimpleNamespace(message_id=self.original.id)

    async def edit_message(self, attachments=(), **fields):
        uploads = [file for file in attachments if hasattr(file, "fp")]
        assert not uploads, "an upload could miss the first response's deadline"
        self._respond(InteractionResponseType.message_update, ephemeral=True)
        await self._revise(fields)

    async def _revise(self, fields):
        self.original = await self.send(ephemeral=self.message.flags.ephemeral, **fields)
        self.original.is_an_edit, self.original.id = True, self.message.id

    async def send_modal(self, modal):
        assert self.type is not InteractionType.modal_submit, "a form cannot answer a form"
        self._respond(InteractionResponseType.modal, ephemeral=True)
        self.answer.form = modal

    def _respond(self, type, ephemeral):
        assert not self.is_done(), "Discord takes one first response"
        self.response.type, self.answer.shows_command = type, not ephemeral

    async def send(self, *, ephemeral, **fields):
        fields.pop("wait", None)
        self.answer.messages.append(
            message := Message(self.user.id if ephemeral else None, **fields)
        )
        self.shown_on.update(
            (id, message.id) for _, id in message.buttons if id not in self.shown_on
        )
        return message

    async def edit_original_response(self, attachments=(), **fields):
        if fields and self.message:
            await self._revise(fields)
        elif fields:
            self.original = await self.send(ephemeral=not self.answer.shows_command, **fields)
        else:
            await self.original.edit(attachments)

    async def autocomplete(self, choices):
        self.answer.choices = [choice.value for choice in choices]


class _Channel:
    """Any channel, and the board's message in it."""

    id, pinned = 1, False

    def __init__(self, direct):
        self._direct = direct

    def get_partial_message(self, id):
        self._edited = id
        return self

    async def send(self, **fields):
        del fields["nonce"]
        message, answer = Message(None, **fields), self._direct.answer
        # A report has the board's Play button too, for no encounter.
        is_board = any(re.match("board:[1-9]", id) for _, id in message.buttons)
        (answer.boards if is_board else answer.messages).append(message)
        self._direct.shown_on.update((id, message.id) for _, id in message.buttons)
        return self if is_board else message

    async def edit(self, **fields):
        if fields == {"view": None}:
            self._direct.answer.closed.append(self._edited)
        else:
            self._direct.answer.boards.append(Message(None, **fields))
        return self

    async def pin(self):
        pass

    unpin = delete = pin


class _Raising(logging.Handler):
    """The bot only logs a fault, and answers politely."""

    def __init__(self):
        super().__init__(logging.ERROR)

    def emit(self, record):
        raise record.exc_info[1] if record.exc_info else AssertionError(record.getMessage())


class Direct:
    def __init__(self, bot, db, source, first_id):
        self.bot, self.db, self.source = bot, db, source
        self.ids, self.names, self.answer = count(first_id), dict(NAMES), Answer()
        self.shown_on = {}
        """The id of the message that each button came on."""
        self.moderators, self.parents = {GM}, {}
        """The channel of each thread."""
        self.commands = {
            command.qualified_name: command
            for command in bot.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        }

    def read(self, line):
        """A command as the docs write it, as its name and its options."""
        command, typed = split_command(self.bot.tree, line)
        users = {name: user for user, name in NAMES.items()}
        readers = {
            Option.integer: int,
            Option.number: float,
            Option.boolean: lambda text: {"true": True, "false": False}[text.lower()],
            Option.user: lambda text: users[text.strip("@")],
        }
        kinds = {option.display_name: option.type for option in command.parameters}
        options = {name: readers.get(kinds[name], str)(text) for name, text in typed.items()}
        return command.qualified_name, options

    async def type(self, user, channel, line, **more):
        name, options = self.read(line)
        return await self.call(user, channel, name, options | more)

    async def call(self, user, channel, name, options):
        """A user is given by id, and a file as its name and content."""
        command, given = self.commands[name], dict(options)
        for option in command.parameters:
            if value := options.get(option.display_name):
                given[option.display_name] = _resolved(option.type, value, self.names)
        interaction = self._interaction(user, channel, given)
        return await self._finish(
            command._invoke_with_namespace(interaction, interaction.namespace)
        )

    async def click(self, user, channel, custom_id, answers=None):
        """A button or a menu's choice. With `answers`, the form that it opens is sent in."""
        interaction = self._interaction(user, channel, {})
        interaction.type = InteractionType["component" if answers is None else "modal_submit"]
        # Any other message that changes in place is a call or a request.
        flags = SimpleNamespace(ephemeral=custom_id.startswith(("panel:", "help:")))
        interaction.message = SimpleNamespace(
            id=self.shown_on.get(custom_id, 0),
            flags=flags,
            mentions=[],
            components=[],
            attachments=[],
        )
        return await self._finish(self.bot.dispatcher.click(interaction, custom_id, answers))

    async def suggest(self, user, channel, name, option, options):
        interaction = self._interaction(user, channel, {option: ""} | options)
        await self.commands[name]._invoke_autocomplete(interaction, option, interaction.namespace)
        return self.answer

    def channel(self, id):
        """A channel as it is stored."""
        return channels.load_channel(Draft(self.db), id)

    def encounter(self, channel):
        return load(self.channel(channel).latest.document)

    @property
    def writes(self):
        """A number that moves whenever the bot commits a change."""
        return self.db.execute("pragma data_version").fetchone()[0]

    def _interaction(self, user, channel, options):
        self.answer = Answer()
        return _Interaction(self, user, channel, options)

    async def _finish(self, work):
        await work
        for redrawing in list(self.bot.boards._tasks.values()):
            await redrawing
        assert self.answer.messages or self.answer.boards or self.answer.form, "there was no reply"
        return self.answer


def _resolved(kind, value, names):
    async def read():
        return value[1]

    if kind is Option.attachment:
        return SimpleNamespace(filename=value[0], size=len(value[1]), read=read)
    return SimpleNamespace(id=value, display_name=names[value]) if kind is Option.user else value


async def leave_blank(picture):
    return File(picture.name, b"")


@asynccontextmanager
async def direct(database, seed=0, first_id=1000, source=None, pictures=True):
    """The dice and the units' ids both come from `source`, so a seed repeats a whole game."""
    source, tell_privately = source or Random(seed), outbox.tell_privately

    async def refuse(interaction, *said):
        interaction.answer.refused = True
        await tell_privately(interaction, *said)

    bot = assemble(Settings(db=database, board_delay=0, _env_file=None), source)
    with ExitStack() as stack:
        stack.callback(bot.store.close)
        bot.store._db.execute("pragma synchronous = off")
        bot.store._thread = InPlace()
        bot.membership = {SERVER}
        await add_commands(bot)
        db = Database(stack.enter_context(closing(sqlite3.connect(database))))
        if not pictures:
            bot.attachments.draw = leave_blank
        table = Direct(bot, db, source, first_id)
        bot.get_partial_messageable = lambda _id: _Channel(table)
        stack.enter_context(patch("secrets.randbits", source.getrandbits))
        stack.enter_context(patch.object(outbox, "tell_privately", refuse))
        stack.enter_context(patch.object(logging.getLogger("bot"), "handlers", [_Raising()]))
        yield table
