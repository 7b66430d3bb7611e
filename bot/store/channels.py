"""Channels and their encounters."""

import zlib
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal

from bot.store import documents
from bot.store.documents import current
from bot.store.draft import Draft
from rules.basics.house import House
from rules.state.seats import Seats


@dataclass
class Record:
    """A stored encounter. Its id is that of the interaction which started it."""

    id: int
    running: bool
    seats: Seats
    document: bytes
    board: int | None = None
    warned: str = ""
    """The obstacles to its board that the GM has been told about."""
    pin: Literal["due", "pinned", "unwanted", "forbidden", "impossible"] = "due"
    """How the board's pin stands. It is unwanted once someone has unpinned it."""


@dataclass
class Channel:
    id: int
    server: int | None
    house: House
    latest: Record | None
    stored: bool


_RECORD = "id, running, seats, document, board, warned, pin"
_house = lru_cache(maxsize=256)(partial(documents.read, House, "house"))


def load_channel(db: Draft, id: int, server: int | None = None) -> Channel:
    row = db.read("select house, encounter from channels where id = ?", [id]).first()
    if row is None:
        return Channel(id, server, House(), None, stored=False)
    return Channel(id, server, _house(row[0]), load_record(db, row[1]), stored=True)


def load_record(db: Draft, id: int | None) -> Record | None:
    row = db.read(f"select {_RECORD} from encounters where id = ?", [id]).first()
    if row is None:
        return None
    seats, document = documents.read(Seats, "seats", row[2]), current(zlib.decompress(row[3]))
    return Record(row[0], bool(row[1]), seats, document, *row[4:])


def encounters(db: Draft, channel: int) -> list[tuple[int, Seats]]:
    """The id and the seats of each, oldest first."""
    rows = db.read("select id, seats from encounters where channel = ? order by id", [channel])
    return [(id, documents.read(Seats, "seats", seats)) for id, seats in rows]


def save_channel(db: Draft, channel: Channel) -> None:
    latest = channel.latest and channel.latest.id
    db.write(
        """insert into channels values (?, ?, ?, ?)
        on conflict (id) do update set house = excluded.house, encounter = excluded.encounter""",
        [channel.id, channel.server, documents.written(channel.house), latest],
    )
    channel.stored = True


def save_record(db: Draft, channel: int, record: Record) -> None:
    """Compressed, most documents fit in one page, and a commit costs by the page."""
    document = zlib.compress(record.document, 1)
    db.write(
        """insert into encounters (id, channel, running, seats, document) values (?, ?, ?, ?, ?)
        on conflict (id) do update
        set running = excluded.running, seats = excluded.seats, document = excluded.document""",
        [record.id, channel, record.running, documents.written(record.seats), document],
    )


def save_seats(db: Draft, record: Record) -> None:
    seats = documents.written(record.seats)
    db.write("update encounters set seats = ? where id = ?", [seats, record.id])


def save_board(db: Draft, record: Record) -> None:
    db.write(
        "update encounters set board = ?, warned = ?, pin = ? where id = ?",
        [record.board, record.warned, record.pin, record.id],
    )


def erase_encounter(db: Draft, channel: int, id: int) -> None:
    """Its log and undo steps go too. If it was the channel's latest, the newest left becomes so."""
    db.write("delete from log where channel = ? and encounter = ?", [channel, id])
    db.write("delete from encounters where id = ?", [id])
    db.write(
        """update channels set encounter = (select max(id) from encounters where channel = ?)
        where id = ? and encounter = ?""",
        [channel, channel, id],
    )


def erase_channel(db: Draft, id: int) -> None:
    """Its encounters, log and undo steps go with it."""
    db.write("delete from channels where id = ?", [id])
