"""A board is pinned while its encounter runs, unless the table unpins it or Discord will not."""

import discord

from bot.chat.obstacles import Obstacle, Venue
from bot.chat.pace import Pace
from bot.store.channels import Record

_TOO_MANY_PINS = 30003
_NO_PINS_HERE = (50019, 50024)
_PINNING = discord.Permissions(pin_messages=True, read_message_history=True)


async def see_to_pin(
    record: Record, board: discord.Message, venue: Venue | None, pace: Pace
) -> Obstacle | None:
    """Pin or unpin the board if that is due, and note in the record how things now stand."""
    if board.pinned:
        record.pin = "pinned"
    elif record.pin == "pinned":
        record.pin = "unwanted"
    elif venue and venue.voice_chat:
        record.pin = "impossible"
    elif venue and record.pin in ("due", "forbidden"):
        # Enough refusals get the host blocked, so it is tried only with the permissions for it.
        record.pin = "due" if venue.granted >= _PINNING else "forbidden"
    if record.pin == ("due" if record.running else "pinned"):
        await pace.take_turn()
        return await (_pin(record, board) if record.running else _unpin(record, board))
    return _standing(record) if record.running else None


async def _pin(record: Record, board: discord.Message) -> Obstacle | None:
    try:
        await board.pin()
        record.pin = "pinned"
    except discord.Forbidden:
        record.pin = "forbidden"
    except discord.HTTPException as error:
        if error.code == _TOO_MANY_PINS:
            return "pins"
        if error.code not in _NO_PINS_HERE:
            raise
        record.pin = "impossible"
    return _standing(record)


async def _unpin(record: Record, board: discord.Message) -> None:
    await board.unpin()
    record.pin = "due"


def _standing(record: Record) -> Obstacle | None:
    if record.pin == "impossible":
        return "voice"
    return "pin" if record.pin == "forbidden" else None
