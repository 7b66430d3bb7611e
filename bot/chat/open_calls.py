"""Takes the buttons off a call once everyone has answered it."""

import logging
from collections.abc import Sequence

from cachetools import LRUCache

from bot.chat.outbox import RateLimiter
from bot.chat.permissions import Venue
from bot.chat.responses import FAILED, Interaction, describe, progress

MOST_OPEN = 5
"""Every typed reply repeats the call, and only the latest few of those keep their buttons."""

logger = logging.getLogger(__name__)

_CHANNELS = 5000
_BUSY = 1
"""Seconds."""


class OpenCalls:
    """It is kept in memory alone, since a button that is left behind only opens the panel."""

    def __init__(self, pace: RateLimiter) -> None:
        self._pace = pace
        self._open = LRUCache[int, dict[int, Sequence[str]]](_CHANNELS)
        """For each channel, the goes that each of its calls awaited, by the message's id."""

    def answered(
        self, interaction: Interaction, tapped: Sequence[str], awaited: Sequence[str]
    ) -> list[int]:
        """Note the call that an interaction has sent, and give the messages that are now done.

        `tapped` has the goes of the call that was tapped, which may be from before a restart. A
        call whose successor did not reach the table stays open, so that there is still a button.
        """
        calls = self._open.setdefault(interaction.channel_id or 0, {})
        if tapped and interaction.message:
            calls.setdefault(interaction.message.id, tapped)
        sent = {each.id: each.post.goes for each in progress(interaction).sent if each.public}
        calls |= {id: goes for id, goes in sent.items() if goes}
        if not sent:
            return []
        still_open = [id for id, goes in calls.items() if {*goes} & {*awaited}][-MOST_OPEN:]
        done = [id for id in calls if id not in still_open]
        for id in done:
            del calls[id]
        return done

    async def close(self, interaction: Interaction, messages: Sequence[int]) -> None:
        """On a host so busy that the boards are behind, they go first and the buttons stay."""
        if self._pace.backlog > _BUSY:
            return
        if not messages or Venue.of(interaction).obstacle(posting=False):
            return
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        for id in messages:
            await self._pace.take_turn()
            try:
                await channel.get_partial_message(id).edit(view=None)
            except FAILED as error:
                logger.warning("A call kept its buttons: %s", describe(error))
