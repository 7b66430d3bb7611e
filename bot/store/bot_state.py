"""What the bot remembers of itself from one start to the next."""

import json

from bot.store.draft import Draft


def get(db: Draft, name: str) -> str | None:
    row = db.read("select value from facts where name = ?", [name]).first()
    return str(row[0]) if row else None


def put(db: Draft, name: str, value: str) -> None:
    db.write("insert or replace into facts values (?, ?)", [name, value])


def command_ids(db: Draft) -> dict[str, int]:
    """Discord's id for each command, by its full name."""
    return dict(json.loads(get(db, "command ids") or "{}"))


def put_command_ids(db: Draft, ids: dict[str, int]) -> None:
    put(db, "command ids", json.dumps(ids))
