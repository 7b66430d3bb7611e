"""How each turn of a fight on a map ended, as the players saw it, for the replay of the fight."""

import zlib

from bot.store.documents import current
from bot.store.draft import Draft

MOST_TURNS = 20


def put(db: Draft, encounter: int, turn: int, document: bytes) -> None:
    """A turn that was undone and played again replaces the first. The oldest falls away."""
    sql = "delete from past_turns where encounter = ? and (turn >= ? or turn <= ?)"
    db.write(sql, [encounter, turn, turn - MOST_TURNS])
    sql = "insert into past_turns values (?, ?, ?)"
    db.write(sql, [encounter, turn, zlib.compress(document, 1)])


def before(db: Draft, encounter: int, turn: int) -> list[bytes]:
    """Oldest first."""
    rows = db.read(
        "select document from past_turns where encounter = ? and turn < ? order by turn",
        [encounter, turn],
    )
    return [current(zlib.decompress(document)) for (document,) in rows]
