"""What can keep the bot from posting or pinning in a channel, and the cure for each."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, Self

import discord

from rules.basics.refusal import listing

Obstacle = Literal["member", "thread", "connect", "post", "voice", "pin", "pins"]

REFUSED = (discord.Forbidden, discord.NotFound)
"""How Discord answers a post in a channel that the bot cannot use or cannot see."""

CURES: dict[Obstacle, str] = {
    "member": "This server has my commands, but I am not a member of it. Ask whoever hosts me "
    "for my invite link, and have a server manager open it.",
    "thread": "I am not in this private thread. Mention me in a message here, which adds me to it. "
    "I also need View Channel in the channel that it belongs to.",
    "connect": "Grant me Connect, which a voice channel's chat needs, as well as View Channel, "
    "Send Messages and Embed Links.",
    "post": "Grant me View Channel, Send Messages (or Send Messages in Threads) and Embed Links.",
    "voice": "A voice channel's chat has no pins.",
    "pin": "Grant me Pin Messages and Read Message History, or pin it yourself.",
    "pins": "This channel has too many pins. Unpin one, and I will pin it at the next change.",
}

_TO_PIN = ["Pin Messages", "Read Message History"]
_NO_BOARD = "I cannot post the board"
_LOSSES = {"Attach Files": "maps may be missing"} | dict.fromkeys(_TO_PIN, "I cannot pin the board")


@dataclass(frozen=True)
class Venue:
    """What a command or a tap told of the place, and the way to answer its user in private.

    A board may wait long for its turn, and the whole interaction is too large to keep meanwhile.
    """

    from_outside: bool
    voice_chat: bool
    thread: bool
    shut_out: bool
    """Whether it is a private thread that the bot is not in."""
    granted: discord.Permissions
    followup: discord.Webhook = field(compare=False)

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> Self:
        in_dm = interaction.guild_id is None
        return cls(
            from_outside=is_from_outside(interaction),
            voice_chat=_is_in_voice_chat(interaction),
            thread=isinstance(interaction.channel, discord.Thread),
            shut_out=_is_shut_out(interaction),
            granted=discord.Permissions.all() if in_dm else interaction.app_permissions,
            followup=interaction.followup,
        )

    def obstacle(self, *, posting: bool) -> Obstacle | None:
        """What would have Discord refuse a new message, or without `posting` an edit.

        Enough refusals get the host blocked, so a request that is sure to be refused is not sent.
        """
        granted = self.granted
        if self.from_outside:
            return "member"
        if self.shut_out:
            return "thread"
        if self.voice_chat and not granted.connect:
            return "connect"
        may_send = granted.send_messages_in_threads if self.thread else granted.send_messages
        may_post = may_send and granted.embed_links
        return None if granted.view_channel and (may_post or not posting) else "post"


def is_from_outside(interaction: discord.Interaction[Any]) -> bool:
    """Whether it comes from a server that added the commands without the bot."""
    server = interaction.guild_id
    return server is not None and server not in interaction.client.membership


def _is_shut_out(interaction: discord.Interaction[Any]) -> bool:
    """Permissions do not show this, but the bot is told only of the threads that it can see."""
    place = interaction.channel
    if not (isinstance(place, discord.Thread) and place.is_private()):
        return False
    return not place.guild.get_thread(place.id)


def _is_in_voice_chat(interaction: discord.Interaction[Any]) -> bool:
    return isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel)


def lacking(interaction: discord.Interaction[Any]) -> str:
    """What the bot is missing in a server's channel, with the cure. It is empty if nothing is."""
    if is_from_outside(interaction):
        return CURES["member"]
    if _is_shut_out(interaction):
        return CURES["thread"]
    granted, thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    return _not_granted(granted.value, thread=thread, voice=_is_in_voice_chat(interaction))


@lru_cache
def _not_granted(permissions: int, *, thread: bool, voice: bool) -> str:
    """Every command asks, and the answer is nearly always the same."""
    granted = discord.Permissions(permissions)
    needed = ["View Channel", "Send Messages in Threads" if thread else "Send Messages"]
    needed += ["Embed Links", "Attach Files"]
    needed += ["Connect"] if voice else _TO_PIN
    missing = [name for name in needed if not getattr(granted, name.lower().replace(" ", "_"))]
    if not missing:
        return ""
    losses = dict.fromkeys(_LOSSES.get(name, _NO_BOARD) for name in missing)
    loss = _NO_BOARD if _NO_BOARD in losses else listing(losses, "and")
    place = "the channel that this thread belongs to" if thread else "this channel"
    return (
        f"I lack {listing(missing, 'and')}. Play goes on, but {loss}. Someone with Manage "
        f"Permissions can open Edit Channel on {place}, then Permissions, add me and allow that."
    )
