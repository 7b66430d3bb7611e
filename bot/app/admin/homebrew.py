"""`/homebrew`: a server's own types and scenarios. Every answer is private."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from bot.app.transaction import AdminCommand, Transaction
from bot.render.post import File, Post, say
from bot.render.reply import Whisper
from bot.render.text import dotted, escape, file_name, small
from bot.store import homebrew
from bot.store.homebrew import HomebrewEntry
from rules.basics.model import build
from rules.basics.names import fold, pick, unquote
from rules.basics.refusal import Refusal, listing
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Text, UnitName
from rules.engine.orders import LOOK, SLOW, Order
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.files.homebrew import MOST_ENTRIES, as_override, read_homebrew, write_homebrew
from rules.files.layout import Format
from rules.files.upload import Upload
from rules.state.catalogue import Catalogue, Library
from rules.state.kinds import UNIT_KINDS
from rules.state.unit import Sheet, Unit

MOST_ENTRY_BYTES = 64 * 2**10
"""Any command that names a type loads all of its server's homebrew."""
_EMPTY = "There is no homebrew here yet. /homebrew export with a type's name gives a template."


def as_entries(library: Library) -> dict[str, Library]:
    """A library as entries of one type or scenario each, by their keys."""
    types = {f"type:{fold(sheet.name)}": Library(types=(sheet,)) for sheet in library.types}
    plans = {f"scenario:{fold(p.name)}": Library(scenarios=(p,)) for p in library.scenarios}
    return types | plans


def title(entry: Library) -> str:
    return entry.types[0].name if entry.types else entry.scenarios[0].name


def save_entries(transaction: Transaction, library: Library, *, secret: bool | None) -> bool:
    """Anyone may add an entry. Replacing one needs its author or a manager of the server.

    Returns whether any of these is kept secret.
    """
    db, caller, server = transaction.db, transaction.caller, transaction.caller.server_or_dm
    new = as_entries(library)
    held = {entry.key: entry for entry in transaction.homebrew()}
    hiding = {
        key
        for key, entry in new.items()
        if (_is_secret(transaction, entry, library, held.get(key)) if secret is None else secret)
    }
    if hiding and len(homebrew.secrets(db, server)) + len(hiding) > MOST_ENTRIES:
        raise Refusal(f"A server keeps at most {MOST_ENTRIES} secret entries. Remove some first.")
    if len(held.keys() | new.keys()) > MOST_ENTRIES:
        raise Refusal(f"A server keeps at most {MOST_ENTRIES} homebrew entries. Remove some first.")
    known = {entry.key: entry for entry in homebrew.entries(db, server) if not entry.secret}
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
            homebrew.remove(db, server, own_secret)
        first = replaced or HomebrewEntry(key, caller.user, caller.name, entry, key in hiding)
        homebrew.put(db, server, replace(first, library=entry))
    return bool(hiding)


def _is_secret(
    transaction: Transaction, entry: Library, file: Library, held: HomebrewEntry | None
) -> bool:
    """Whether an entry is secret, when its author has not said.

    One that replaces another keeps that one's secrecy. A new type in the same file as an ambush is
    taken to be a part of it.
    """
    if transaction.records.rehearsing or _has_secrets(entry):
        return True
    return held.secret if held else _has_secrets(file)


def _has_secrets(library: Library) -> bool:
    return any(units.has_secrets for plan in library.scenarios for units in plan.units)


def unveil_homebrew(transaction: Transaction) -> None:
    """A secret type is out once a unit of it is in sight where players are known to play."""
    db, server_or_dm, record = transaction.db, transaction.caller.server_or_dm, transaction.running
    if not (record and transaction.stale_boards):
        return
    if not (secrets := homebrew.secrets(db, server_or_dm)):
        return
    records = transaction.records
    authors = {*record.seats.gms, *records.campaign.gms}
    has_players = records.campaign.started or {*record.seats.claims.values()} - authors
    if records.rehearsing or not has_players:
        return
    sheets = {unit.sheet.name: unit.sheet for unit in transaction.scene.encounter.visible(gm=False)}
    seen = {f"type:{fold(name)}" for sheet in sheets.values() for name in _types_in(sheet)}
    for key, author in secrets:
        if key in seen and author in authors:
            homebrew.unveil(db, server_or_dm, key, author)


def _types_in(sheet: Sheet) -> list[str]:
    """Its own name, and that of a weapon that it carries."""
    return [sheet.name, *(part.name for _, part in sheet if isinstance(part, Sheet))]


def require_author(transaction: Transaction, entry: HomebrewEntry) -> None:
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


def _libraries(transaction: Transaction) -> list[Library]:
    return [entry.library for entry in transaction.homebrew()]


def order_for(name: str, content: bytes, transaction: Transaction, *, secret: bool | None) -> Order:
    transaction.db.require_worker()
    found = read_homebrew(Upload.of(name, content), _libraries(transaction))
    return ImportHomebrew.order(
        library=found.library.model_dump(mode="json"), remarks=[*found.remarks], secret=secret
    )


class ImportHomebrew(AdminCommand, verb="homebrew import", flags=SLOW, command=False):
    """Store a file that has been read and tried."""

    library: dict[str, Any]
    remarks: list[str]
    secret: bool | None = None

    def run(self, transaction: Transaction) -> Sequence[Event]:
        post = _put(transaction, Library.model_validate(self.library), secret=self.secret)
        post.lines += [small(escape(remark)) for remark in self.remarks]
        return [Whisper(post)]


class SaveHomebrew(AdminCommand, verb="homebrew save"):
    """Keep an edited unit's sheet as a type, for everyone on this server."""

    unit: UnitName
    """The unit whose figures to keep"""
    name: Text | None = None
    """The new type's name. By default it takes the place of the unit's own type"""
    secret: bool | None = None
    """Keep it for you and your co-GMs, until a unit of it is revealed"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        sheet = lookup.find(transaction.scene, self.unit, Unit).sheet
        if self.name is not None and fold(self.name) != fold(sheet.name):
            sheet = build(type(sheet), dict(sheet) | {"name": self.name, "aliases": ()})
        library = build(Library, {"types": [as_override(sheet)]})
        return [Whisper(_put(transaction, library, secret=self.secret))]


def _put(transaction: Transaction, library: Library, *, secret: bool | None) -> Post:
    held = {entry.key for entry in transaction.homebrew()}
    kept_secret = save_entries(transaction, library, secret=secret)
    done: dict[str, list[str]] = {}
    for key, entry in as_entries(library).items():
        verb = "Replaced" if key in held else "Overrode" if is_built_in(entry) else "Added"
        done.setdefault(verb, []).append(f"**{escape(title(entry))}** ({_kind(entry)})")
    uses = dotted(
        any(sheet.kind in UNIT_KINDS for sheet in library.types) and "`/unit add` takes a new type",
        bool(library.scenarios) and "`/encounter start` takes a scenario",
        done.keys() != {"Added"} and "units already in play keep their figures",
        kept_secret and "secret until players see a unit of it, or you give secret:False",
    )
    lines = [f"{verb} {listing(entries, 'and')}." for verb, entries in done.items()]
    return say(*lines, uses and small(uses))


def _own_names(scene: Scene, _typed: Typed) -> Iterable[str]:
    for library in scene.catalogue.homebrew:
        yield from (sheet.name for sheet in library.types)
        yield from (plan.name for plan in library.scenarios)


def _all_names(scene: Scene, typed: Typed) -> Iterable[str]:
    types = [sheet.name for sheet in scene.catalogue.all(Sheet)]
    return [*_own_names(scene, typed), *types, *scene.catalogue.scenarios]


class ExportHomebrew(AdminCommand, verb="homebrew export", flags=LOOK):
    """Get any type or scenario as a file, to keep or to use as a template."""

    name: Annotated[str, Suggest(_all_names, many=True)] | None = None
    """Types or scenarios, built-in ones too. By default all of this server's own"""
    format: Format = "toml"
    """By default TOML, which is easier to edit"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        if self.name is None:
            entries = _libraries(transaction)
        else:
            everything = _everything(transaction.scene.catalogue)
            entries = _named(self.name, everything, "type or scenario")
        if not entries:
            raise Refusal(_EMPTY)
        advice = (
            "Edit it, then `/homebrew import` it. A new name makes a new entry, "
            "and the same name takes this one's place."
        )
        return [Whisper(say(_titles(entries), small(advice), files=[_file(entries, self.format)]))]


class ListHomebrew(AdminCommand, verb="homebrew list", flags=LOOK):
    """See this server's homebrew, and who made it."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        entries = transaction.homebrew()
        if not entries:
            raise Refusal(_EMPTY)
        by_author: dict[str, list[str]] = {}
        for entry in entries:
            title_and_kind = f"**{escape(title(entry.library))}**", _kind(entry.library)
            overrides = is_built_in(entry.library) and "overrides the built-in"
            line = dotted(*title_and_kind, overrides, entry.secret and "secret")
            by_author.setdefault(entry.author_name, []).append(line)
        lines = [line for name, own in by_author.items() for line in (f"By {escape(name)}", *own)]
        return [Whisper(say(f"Homebrew here: {len(entries)} of at most {MOST_ENTRIES}", *lines))]


class RemoveHomebrew(AdminCommand, verb="homebrew remove"):
    """Remove an entry of yours. Removing an override brings the built-in back.

    Undo does not reach homebrew, so the answer carries a file that puts the entries back.
    """

    name: Annotated[str, Suggest(_own_names, many=True)]
    """Which types or scenarios"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        held = transaction.homebrew()
        if not held:
            raise Refusal(_EMPTY)
        gone = _named(self.name, [entry.library for entry in held], "homebrew entry")
        for entry in held:
            if entry.library in gone:
                require_author(transaction, entry)
                homebrew.remove(transaction.db, transaction.caller.server_or_dm, entry)
        restored = [entry for entry in gone if is_built_in(entry)]
        kept = [entry.library for entry in held if entry.library not in gone]
        stranded = _stranded(kept, [entry for entry in gone if entry not in restored])
        post = say(
            f"Removed {_titles(gone)}.",
            f"The built-in figures are back for {_titles(restored)}." if restored else None,
            f"{_titles(stranded)} cannot start without that." if stranded else None,
            small("To put it back, `/homebrew import` this file."),
            files=[_file(gone, "json")],
        )
        return [Whisper(post)]


def _stranded(kept: Sequence[Library], gone: Sequence[Library]) -> list[Library]:
    """The scenarios that call for a type which has gone."""
    sheets = [sheet for entry in gone for sheet in entry.types]
    names = {fold(name) for sheet in sheets for name in (sheet.name, *sheet.aliases)}
    return [
        entry
        for entry in kept
        if any(fold(units.type) in names for plan in entry.scenarios for units in plan.units)
    ]


def _everything(catalogue: Catalogue) -> list[Library]:
    whole = {"types": catalogue.all(Sheet), "scenarios": [*catalogue.scenarios.values()]}
    return [*as_entries(Library.model_validate(whole)).values()]


def _named(typed: str, entries: Sequence[Library], what: str) -> list[Library]:
    """The entries of a list of names. A type and a scenario of one name come together."""
    titles = dict.fromkeys(map(title, entries))
    aliases = {fold(a): s.name for entry in entries for s in entry.types for a in s.aliases}
    known = aliases | {fold(name): name for name in titles}
    wanted = {
        fold(known.get(fold(name)) or pick(name, titles, what))
        for name in filter(fold, unquote(typed).split(","))
    }
    if not wanted:
        raise Refusal(f"Name a {what}, or several with commas between them.")
    return [entry for entry in entries if fold(title(entry)) in wanted]


def _file(entries: Sequence[Library], format: Format) -> File:
    library = Library(
        types=tuple(sheet for entry in entries for sheet in entry.types),
        scenarios=tuple(plan for entry in entries for plan in entry.scenarios),
    )
    name = title(entries[0]) if len(entries) == 1 else "homebrew"
    return File(file_name(name, format), write_homebrew(library, format))


def _titles(entries: Sequence[Library]) -> str:
    return listing((f"**{escape(title(entry))}**" for entry in entries), "and")


def _kind(entry: Library) -> str:
    return entry.types[0].kind if entry.types else "scenario"
