"""The `table` fixture with no simulated Discord, for tests that are marked `direct`.

It has all that a test of the games needs. Pins, channels and Discord's own objects need the
simulator, and so does its check of each option's type and bounds.
"""

from contextlib import AsyncExitStack
from random import Random

from bot.render.text import plain
from tests.bot.stateful.messages import assert_fits
from tests.support import table as simulated
from tests.support.direct import GM, SUSAN, WARREN, direct

HERE = 1


def _text(messages):
    return "\n".join(plain(message.text) for message in messages)


class Answer(simulated.Answer):
    def __init__(self, messages):
        assert messages, "there was no reply"
        self.messages, self.text = messages, _text(messages)
        self.public = _text(message for message in messages if message.reader is None)
        self.private = _text(message for message in messages if message.reader is not None)
        self.buttons = [label for message in messages for label, _ in message.buttons]

    async def files(self):
        return {name: file for message in self.messages for name, file in message.files.items()}


class Person:
    refused, add_roster = simulated.Person.refused, simulated.Person.add_roster

    def __init__(self, table, user):
        self.table, self.user = table, user

    async def __call__(self, line, **more):
        return self.table.hear(await self.table.direct.type(self.user, HERE, line, **more))

    async def click(self, answer, label):
        messages = answer.messages if isinstance(answer, Answer) else [answer]
        (message,) = [message for message in messages if label in dict(message.buttons)]
        assert message.reader in (None, self.user), "that message is someone else's"
        id = dict(message.buttons)[label]
        return self.table.hear(await self.table.direct.click(self.user, HERE, id))

    async def suggestions(self, line, option, typed=""):
        name, options = self.table.direct.read(line)
        asking = self.table.direct.suggest(self.user, HERE, name, option, options | {option: typed})
        choices = (await asking).choices
        assert len(choices) <= 25
        assert all(len(choice) <= 100 for choice in choices)
        return choices

    def sees(self):
        messages = self.table.history + self.table.boards
        return _text(message for message in messages if message.reader in (None, self.user))


class DirectTable(AsyncExitStack):
    unit = simulated.Table.unit

    def __init__(self, database):
        super().__init__()
        self.database, self.history, self.boards, self._starts = database, [], [], 0
        self.gm, self.susan, self.warren = (Person(self, user) for user in (GM, SUSAN, WARREN))

    async def __aenter__(self):
        await self.restart()
        return self

    async def restart(self):
        """The dice are seeded as the simulated table's are."""
        await self.aclose()
        self._starts += 1
        opening = direct(self.database, self._starts, first_id=10**6 * self._starts)
        self.direct = await self.enter_async_context(opening)
        self.direct.bot.dispatcher._source = Random(5 if self._starts == 1 else 6)

    def hear(self, answer):
        for message in answer.messages + answer.boards:
            assert_fits(message)
        self.history += answer.messages
        self.boards = answer.boards[-1:] or self.boards
        return Answer(answer.messages)

    @property
    def board(self):
        (message,) = self.boards
        return plain(message.text)

    async def encounter(self):
        return self.direct.channel(HERE).latest and self.direct.encounter(HERE)
