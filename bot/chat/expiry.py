"""Interactions that come too late to be answered, as Discord replays them after a break.

Their users saw them fail and have tried again, so they must do nothing. An interaction's id says
when it was made, but the host's clock may be wrong. So the clock only raises the doubt, and Discord
settles it, by taking or refusing a deferral.
"""

from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime

import aiohttp
from discord.utils import utcnow

from bot.chat.responses import DEFER_AFTER, Interaction, defer, progress


class Expiry:
    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        self._ahead: timedelta | None = None
        """How far the host's clock is ahead of Discord's."""
        trace.on_request_end.append(self._set_clock_once)

    async def _set_clock_once(
        self, _session: aiohttp.ClientSession, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        """From the answer to logging in. Its date leaves out the fraction of a second."""
        if self._ahead is None and (date := end.response.headers.get("Date")):
            self._set_clock(parsedate_to_datetime(date))

    def _set_clock(self, at_discord: datetime) -> None:
        self._ahead = utcnow() - at_discord

    def age(self, interaction: Interaction) -> float:
        """In seconds. One that seems to come from the future puts our clock right."""
        age = utcnow() - (self._ahead or timedelta()) - interaction.created_at
        if age < timedelta():
            self._set_clock(interaction.created_at)
        return max(age.total_seconds(), 0)

    async def has_expired(self, interaction: Interaction) -> bool:
        progress(interaction).age = self.age(interaction)
        if progress(interaction).age < DEFER_AFTER:
            return False
        if not await defer(interaction):
            return True
        self._set_clock(interaction.created_at)
        return False
