"""Putting entries on a server's homebrew shelf."""

from dataclasses import replace
from functools import cache

from bot.app.transaction import Transaction
from bot.store import homebrew
from bot.store.homebrew import Shelved
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.files.homebrew import MOST_ENTRIES
from rules.state.catalogue import Catalogue, Library
from rules.state.unit import Sheet

MOST_ENTRY_BYTES = 64 * 2**10
"""Any command that names a type loads the whole shelf."""


def singles(library: Library) -> dict[str, Library]:
    """A library as entries of one type or scenario each, by their keys."""
    return {f"type:{fold(sheet.name)}": Library(types=(sheet,)) for sheet in library.types} | {
        f"scenario:{fold(plan.name)}": Library(scenarios=(plan,)) for plan in library.scenarios
    }


def title(entry: Library) -> str:
    return entry.types[0].name if entry.types else entry.scenarios[0].name


def shelve(transaction: Transaction, library: Library, *, secret: bool | None) -> bool:
    """Anyone may add an entry. Replacing one needs its author or a manager of the server.

    Returns whether any of these is kept secret.
    """
    caller, new = transaction.caller, singles(library)
    held = {entry.key: entry for entry in transaction.homebrew()}
    hiding = {
        key
        for key, entry in new.items()
        if (_is_secret(transaction, entry, library, held.get(key)) if secret is None else secret)
    }
    if hiding and len(homebrew.secrets(transaction.db, caller.shelf)) + len(hiding) > MOST_ENTRIES:
        raise Refusal(f"A server keeps at most {MOST_ENTRIES} secret entries. Remove some first.")
    if len(held.keys() | new.keys()) > MOST_ENTRIES:
        raise Refusal(f"A server keeps at most {MOST_ENTRIES} homebrew entries. Remove some first.")
    known = {e.key: e for e in homebrew.entries(transaction.db, caller.shelf) if not e.secret}
    for key, entry in new.items():
        if len(entry.model_dump_json().encode()) > MOST_ENTRY_BYTES:
            raise Refusal(f"{title(entry)} is over 64 KiB, the most for one entry. Shorten it.")
        if secret and key in held and not held[key].secret:
            raise Refusal(
                f"Everyone knows of {title(entry)} already. Give the secret one another name."
            )
        own_secret = held[key] if key in held and held[key].secret else None
        replaced = own_secret if key in hiding else known.get(key)
        for old in filter(None, (own_secret, replaced)):
            require_author(transaction, old)
        if key not in held and not caller.manages_server and is_built_in(entry):
            raise Refusal(
                f"{title(entry)} is built in, and only someone with Manage Server can override "
                "it for everyone. Give yours another name."
            )
        if own_secret:
            homebrew.remove(transaction.db, caller.shelf, own_secret)
        first = replaced or Shelved(key, caller.user, caller.name, entry, key in hiding)
        homebrew.put(transaction.db, caller.shelf, replace(first, library=entry))
    return bool(hiding)


def _is_secret(
    transaction: Transaction, entry: Library, file: Library, held: Shelved | None
) -> bool:
    """When its author has not said. A secret that replaces a known entry leaves that to the others.

    A new type in the same file as an ambush is taken to be a part of it.
    """
    if transaction.ledger.rehearsing or _has_secrets(entry):
        return True
    return held.secret if held else _has_secrets(file)


def _has_secrets(library: Library) -> bool:
    return any(units.has_secrets for plan in library.scenarios for units in plan.units)


def unveil_homebrew(transaction: Transaction) -> None:
    """A secret type is out once a unit of it is in sight where players are known to play."""
    db, shelf, record = transaction.db, transaction.caller.shelf, transaction.running
    if not (record and transaction.stale_boards and (secrets := homebrew.secrets(db, shelf))):
        return
    ledger = transaction.ledger
    authors = {*record.seats.gms, *ledger.charter.gms}
    has_players = ledger.charter.started or {*record.seats.claims.values()} - authors
    if ledger.rehearsing or not has_players:
        return
    sheets = {unit.sheet.name: unit.sheet for unit in transaction.scene.encounter.visible(gm=False)}
    seen = {f"type:{fold(name)}" for sheet in sheets.values() for name in _types_in(sheet)}
    for key, author in secrets:
        if key in seen and author in authors:
            homebrew.unveil(db, shelf, key, author)


def _types_in(sheet: Sheet) -> list[str]:
    """Its own name, and that of a weapon that it carries."""
    return [sheet.name, *(part.name for _, part in sheet if isinstance(part, Sheet))]


def require_author(transaction: Transaction, entry: Shelved) -> None:
    if entry.author != transaction.caller.user and not transaction.caller.manages_server:
        raise Refusal(
            f"Only its author or someone with Manage Server can change {title(entry.library)}."
        )


def is_built_in(entry: Library) -> bool:
    """An alias counts, since a type of that name would take it over."""
    types, scenarios = _built_in_names()
    return fold(title(entry)) in (types if entry.types else scenarios)


@cache
def _built_in_names() -> tuple[set[str], set[str]]:
    catalogue = Catalogue()
    types = [name for sheet in catalogue.all(Sheet) for name in (sheet.name, *sheet.aliases)]
    return {*map(fold, types)}, {*map(fold, catalogue.scenarios)}
