"""What the bot remembers of itself from one start to the next."""

from sqlite_utils import Database


def get(db: Database, name: str) -> str | None:
    row = db.execute("select value from facts where name = ?", [name]).fetchone()
    return str(row[0]) if row else None


def put(db: Database, name: str, value: str) -> None:
    db.execute("insert or replace into facts values (?, ?)", [name, value])
