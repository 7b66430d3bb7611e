"""Drives the real cogs with commands written as the docs write them."""

import re
from random import Random

from discord import AppCommandOptionType as Option
from simcord.results import to_discord_message

from bot.host.assembly import assemble
from bot.host.settings import Settings
from bot.render.text import plain
from bot.store import channels
from bot.store.documents import load
from bot.store.draft import Draft


def split_command(tree, line):
    """`/unit add type:Star Fury count:2` → the command, and its options as text."""
    name = re.match(r"/([a-z-]+(?: [a-z-]+(?![a-z:-])){0,2})", line)[1]
    (command,) = [c for c in tree.walk_commands() if c.qualified_name == name]
    known = "|".join(option.display_name for option in command.parameters)
    before, *parts = re.split(f" ({known}):", line[len(name) + 1 :])
    assert not before.strip(), f"/{name} has no such option: {before}"
    return command, dict(zip(parts[::2], parts[1::2], strict=True))


def markdown(message):
    return "\n".join(filter(None, [message.content, *(e.description for e in message.embeds)]))


def labels(message):
    return [c.label for row in message.components for c in row.children if hasattr(c, "label")]


def assert_fits(message):
    assert len(message.content) <= 2000
    assert all(len(embed.description) <= 4096 for embed in message.embeds)
    assert len(message.components) <= 5
    assert all(len(label) <= 80 for label in labels(message))


class Answer:
    """The messages that one command or click brought, as its user sees them. Not the board."""

    def __init__(self, table, messages):
        self.table, self.messages = table, messages
        assert messages, "there was no reply"
        for message in messages:
            assert_fits(message)
        self.public = "\n".join(plain(markdown(m)) for m in messages if not m.flags.ephemeral)
        self.private = "\n".join(plain(markdown(m)) for m in messages if m.flags.ephemeral)
        self.text = "\n".join(plain(markdown(m)) for m in messages)
        self.buttons = [label for message in messages for label in labels(message)]

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<public {self.public!r}, private {self.private!r}, buttons {self.buttons}>"

    async def files(self):
        return {a.filename: await a.read() for m in self.messages for a in m.attachments}


class Person:
    def __init__(self, table, actor, channel=None):
        self.table, self.actor, self.channel = table, actor, channel or table.channel

    def at(self, channel):
        return Person(self.table, self.actor, channel)

    def _options(self, line):
        command, typed = split_command(self.table.env.bot.tree, line)
        readers = {
            Option.integer: int,
            Option.number: float,
            Option.boolean: lambda text: {"true": True, "false": False}[text.lower()],
            Option.user: lambda text: getattr(self.table, text.strip("@").lower()).actor,
        }
        kinds = {option.display_name: option.type for option in command.parameters}
        options = {name: readers.get(kinds[name], str)(text) for name, text in typed.items()}
        return command.qualified_name, options

    async def __call__(self, line, **more):
        """Type a command. `more` gives options that are not text: `file=("a.csv", b"…")`."""
        name, options = self._options(line)
        return await self._answer(self.actor.slash(self.channel, name, **options, **more))

    async def refused(self, line, **more):
        """Type a command that must get a private answer and change nothing. Returns the answer."""
        before = await self.table.encounter()
        answer = await self(line, **more)
        assert not answer.public, answer
        assert await self.table.encounter() == before
        return answer.private

    async def add_roster(self, file):
        return await self.click(await self("/encounter import", file=file), "Add")

    async def click(self, answer, label):
        messages = answer.messages if isinstance(answer, Answer) else [answer]
        (message,) = [message for message in messages if label in labels(message)]
        return await self._answer(self.actor.click(message, label=label))

    async def suggestions(self, line, option, typed=""):
        name, options = self._options(line)
        choices = await self.actor.autocomplete(self.channel, name, option, typed, **options)
        assert len(choices) <= 25
        assert all(len(choice["name"]) <= 100 for choice in choices)
        return [choice["value"] for choice in choices]

    def sees(self):
        """All the text in the channel that this person can read."""
        return "\n".join(plain(markdown(m)) for m in self.channel.history(viewer=self.actor))

    async def _answer(self, act):
        earlier = {(m.id, m.content) for m in self.table.stored(self.channel)}
        assert (await act).acknowledged
        seen = [m for m in self.table.stored(self.channel) if m.visible_to(self.actor.id)]
        new = self.table.read(m for m in seen if (m.id, m.content) not in earlier)
        return Answer(self.table, [message for message in new if not is_board(message)])


def is_board(message):
    """The board, or Discord's note that it was pinned."""
    return message.is_system() or (
        message.interaction_metadata is None and "Play" in labels(message)
    )


class Table:
    def __init__(self, room, database):
        self.env, self.channel, self.database = room.env, room.channel, database
        self.gm = Person(self, room.gm)
        self.susan, self.warren = (Person(self, player) for player in room.players)

    def stored(self, channel):
        """The simulator's own records. `history()` copies every one, which is slow."""
        return sorted(self.env.backend.messages.get(channel.id, {}).values(), key=lambda m: m.id)

    def read(self, stored):
        return [to_discord_message(self.env, message) for message in stored]

    @property
    def boards(self):
        posts = self.read(m for m in self.stored(self.channel) if not m.interaction_metadata)
        return [m for m in posts if is_board(m) and not m.is_system()]

    @property
    def board(self):
        (message,) = self.boards
        assert_fits(message)
        return plain(markdown(message))

    async def encounter(self):
        """The stored state, or None."""
        channel = await self.env.bot.store.transact(
            lambda db: channels.load_channel(Draft(db.conn), self.channel.id)
        )
        return channel.latest and load(channel.latest.document)

    async def unit(self, name):
        (unit,) = [unit for unit in (await self.encounter()).units if unit.name == name]
        return unit

    async def restart(self):
        old = self.env.bot
        settings = Settings(db=self.database, board_delay=0, _env_file=None)
        await self.env.restart_bot(assemble(settings, Random(6)))
        old.store.close()
