"""Who gave an order, and where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caller:
    interaction: int
    channel: int
    server: int | None
    user: int
    name: str
    manages_channel: bool = False
    manages_server: bool = False
    bot_lacks: str = ""
    """What the bot has not been allowed in this channel, and how to grant it."""
    parent: int | None = None
    """In a thread, the channel that it is in."""

    @property
    def server_or_dm(self) -> int:
        """Whose homebrew applies: the server's, or a DM's own."""
        return self.server or self.channel
