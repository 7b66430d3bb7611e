"""Files join a message once its words have been sent, and pictures are drawn only then.

Drawing or uploading could otherwise delay a reply, or miss the three seconds that Discord allows.
"""

import logging
from io import BytesIO

import discord
from cachetools import LRUCache

from bot.app.jobs.workers import Locks, OverBudget, Workers
from bot.chat import outbox
from bot.chat.messages import files_of
from bot.chat.responses import FAILED, Interaction, Sent, describe, progress, retried
from bot.render.post import File, Picture

logger = logging.getLogger(__name__)

_REMEMBERED = 200


class Attachments:
    def __init__(self, workers: Workers) -> None:
        self._workers, self._messages = workers, Locks()
        self._latest = LRUCache[int, Sent](_REMEMBERED)
        """The edit whose files each message is to have."""

    async def add(self, interaction: Interaction) -> None:
        """To each message that an interaction has sent, unless a later edit has overtaken it."""
        waiting = progress(interaction).sent
        while waiting:
            files = files_of((sent := waiting.pop(0)).post)
            if files or not sent.public:
                self._latest[sent.id] = sent
            if files:
                async with self._messages(sent.id):
                    ready = [await self.draw(f) if isinstance(f, Picture) else f for f in files]
                    if self._latest.get(sent.id, sent) is sent:
                        await _upload(interaction, sent, [*filter(None, ready)])

    async def draw(self, picture: Picture) -> File | None:
        """Only one of each kind is drawn at a time, which leaves workers free for taps."""
        try:
            return await self._workers.run(picture.name, picture.draw)
        except OverBudget:
            logger.warning("%s took too long to draw", picture.name)
            return None


async def _upload(interaction: Interaction, sent: Sent, files: list[File]) -> None:
    """A file can be sent only once, so each try makes its own."""

    def uploads() -> list[discord.File]:
        return [discord.File(BytesIO(f.content), f.name, description=f.description) for f in files]

    try:
        await retried(lambda: sent.edit(attachments=uploads()))
    except FAILED as error:
        logger.warning("An upload failed: %s", describe(error))
        names = ", ".join(file.name for file in files)
        cause = " It may be too large." if outbox.is_unacceptable(error) else ""
        if isinstance(error, discord.Forbidden):
            cause = " Ask whoever runs this server to let me Attach Files here."
        await outbox.tell_privately(
            interaction, f"That was done, but Discord did not take {names}.{cause}"
        )
