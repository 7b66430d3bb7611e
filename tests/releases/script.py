"""Release 1.0's recorded script: many games of random commands and clicks, with every reply."""

import json
import lzma
import re
from hashlib import sha256
from typing import NamedTuple

SCRIPT = "script.json.xz"
_NOT_A_REPLY = re.compile(r"\.(json|toml)$")
"""Files for importing, whose format has a version of its own."""


class Step(NamedTuple):
    seed: int
    """Each step has its own dice, so that one difference does not upset all that follow."""
    how: str
    """`call`, `click` or `suggest`."""
    user: int
    user_name: str
    arguments: tuple

    async def take(self, table):
        table.source.seed(self.seed)
        table.names[self.user] = self.user_name
        return await getattr(table, self.how)(self.user, *self.arguments)


def _with_files(arguments):
    *others, options = arguments
    if isinstance(options, dict) and "file" in options:
        name, content = options["file"]
        options = options | {"file": (name, content.encode())}
    return [*others, options]


def reply_to(answer):
    """All that a user could see of an answer, as plain data."""
    return {
        "messages": [*map(_message, answer.messages)],
        "boards": [*map(_message, answer.boards)],
        "choices": answer.choices,
        "refused": answer.refused,
        "shows command": answer.shows_command,
    }


def _message(message):
    files = {
        name: None if _NOT_A_REPLY.search(name) else sha256(content).hexdigest()[:12]
        for name, content in message.files.items()
    }
    pings = [user.id for user in message.mentions.users or ()]
    buttons = [list(button) for button in message.buttons]
    return [message.reader, message.content, message.embed, buttons, files, pings]


def games(folder):
    """Each game, as its steps and the release's reply to each."""
    for game in json.loads(lzma.decompress((folder / SCRIPT).read_bytes())):
        yield [(Step(*step, _with_files(arguments)), reply) for *step, arguments, reply in game]
