"""Each server's own types and scenarios. An entry is a library of one.

A row's `shelf` is its server's id, or a DM's.
Its `keeper` is its author while it is secret, and 0 once everyone may know of it.
"""

from dataclasses import dataclass
from functools import lru_cache, partial

from bot.store import documents
from bot.store.draft import Draft
from rules.files.homebrew import MOST_ENTRIES
from rules.state.catalogue import Library


@dataclass(frozen=True)
class HomebrewEntry:
    key: str
    author: int
    author_name: str
    library: Library
    secret: bool = False

    @property
    def keeper(self) -> int:
        return self.author if self.secret else 0


_library = lru_cache(maxsize=2 * MOST_ENTRIES)(partial(documents.read, Library, "library"))


def entries(db: Draft, server_or_dm: int) -> list[HomebrewEntry]:
    """Everyone's, secret or not. Of two with one key, the secret one comes last."""
    rows = db.read(
        """select key, author, author_name, document, keeper from homebrew
        where shelf = ? order by key, keeper""",
        [server_or_dm],
    )
    return [
        HomebrewEntry(key, by, name, _library(text), bool(kept))
        for key, by, name, text, kept in rows
    ]


def secrets(db: Draft, server_or_dm: int) -> list[tuple[str, int]]:
    """The key and the author of each."""
    sql = "select key, keeper from homebrew where shelf = ? and keeper"
    return list(db.read(sql, [server_or_dm]))


def unveil(db: Draft, server_or_dm: int, key: str, author: int) -> None:
    """It stays a secret if everyone already knows another of its name."""
    sql = "update or ignore homebrew set keeper = 0 where shelf = ? and key = ? and keeper = ?"
    db.write(sql, [server_or_dm, key, author])


def put(db: Draft, server_or_dm: int, entry: HomebrewEntry) -> None:
    document = documents.written(entry.library)
    db.write(
        "insert or replace into homebrew values (?, ?, ?, ?, ?, ?)",
        [server_or_dm, entry.key, entry.author, document, entry.author_name, entry.keeper],
    )


def remove(db: Draft, server_or_dm: int, entry: HomebrewEntry) -> None:
    sql = "delete from homebrew where shelf = ? and key = ? and keeper = ?"
    db.write(sql, [server_or_dm, entry.key, entry.keeper])
