"""Homebrew files: types and scenarios in the built-in schema, as TOML or JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar, get_args

from rules.basics.dice import Dice
from rules.basics.error_messages import shape_of
from rules.basics.model import build
from rules.basics.names import fold, pick
from rules.basics.refusal import Refusal, listing, quote
from rules.engine import spawning
from rules.engine.scene import Scene
from rules.files.layout import Format, as_json, as_toml
from rules.files.spelling import renamed, respelled
from rules.files.upload import MOST_TYPED, Upload, located
from rules.files.validation import require_distinct
from rules.formats.versions import Fields, stamped, take_version, upgraded
from rules.state.catalogue import Catalogue, Library, Scenario, UnitsWanted
from rules.state.figures import changed_fields, original_of
from rules.state.kinds import UNIT_KINDS, AnySheet
from rules.state.unit import Sheet

S = TypeVar("S", bound=Sheet)

MOST_ENTRIES = 500

_KINDS: dict[str, type[AnySheet]] = {
    sheet.model_fields["kind"].default: sheet for sheet in get_args(get_args(AnySheet)[0])
}


@dataclass(frozen=True)
class Homebrew:
    library: Library
    dropped: list[str]
    """The aliases that were left out, since other types answer to them."""

    @property
    def remarks(self) -> Iterator[str]:
        """Whatever in the file has no effect."""
        if self.dropped:
            yield f"Aliases left out, as other types have them: {listing(self.dropped, 'and')}."
        plans = self.library.scenarios
        if adrift := [plan.name for plan in plans if any(map(_adrift, plan.units))]:
            yield f"Units with no “at” take no facing or speed, in {listing(adrift, 'and')}."


def read_homebrew(upload: Upload, stored: Sequence[Library] = ()) -> Homebrew:
    """Read a file, and try each entry beside the built-in ones and those already stored."""
    library = _library(upload)
    owners = defaultdict[str, set[str]](set)
    for sheet in Catalogue(lambda: stored).all(Sheet):
        _note_names(owners, sheet)
    types, dropped = list[AnySheet](), list[str]()
    for sheet in library.types:
        with located(f"Type {quote(sheet.name)}"):
            clashes = _clashing_aliases(sheet, owners)
            aliases = tuple(alias for alias in sheet.aliases if alias not in clashes)
            types.append(as_override(sheet.but(aliases=aliases)))
            _note_names(owners, types[-1])
            dropped += clashes
    library = Library(types=tuple(types), scenarios=library.scenarios)
    _try_out(library, Catalogue(lambda: [*stored, library]))
    return Homebrew(library, dropped)


def write_homebrew(library: Library, format: Format) -> bytes:
    """A type shows all of its fields, so that it can serve as a template.

    Each entry has its own version, since people paste entries from several files into one.
    """
    as_text = format == "toml"
    types = [sheet.model_dump(mode="json", exclude_none=as_text) for sheet in library.types]
    plans = [plan.model_dump(mode="json", exclude_defaults=True) for plan in library.scenarios]
    parts = {"types": types, "scenarios": plans}
    fields = {key: [*map(stamped, entries)] for key, entries in parts.items() if entries}
    try:
        content = as_toml(fields) if as_text else as_json(fields)
    except TypeError:
        raise Refusal("That holds a null, which TOML cannot. Add format:json.") from None
    if len(content) > MOST_TYPED:
        raise Refusal("That is over 1 MiB, too much to import again. Name a few entries at a time.")
    return content


def as_override(sheet: S) -> S:
    """A type with a built-in's name keeps its kind, and the figures that differ are the house's."""
    original = original_of(sheet)
    if original is None:
        return sheet
    if original.kind != sheet.kind:
        raise Refusal(f"{original.name} is a built-in {original.kind}. Choose another name.")
    changed = changed_fields(sheet, original)
    house = tuple(dict.fromkeys([*sheet.house, *changed]))
    core = tuple(field for field in sheet.core if field not in changed)
    return build(type(sheet), dict(sheet) | {"house": house, "core": core})


def _library(upload: Upload) -> Library:
    upload.require_short()
    fields = {} if upload.is_named(".csv", ".tsv") else upload.fields()
    fields = renamed(fields, ["version", "types", "scenarios", "encounter"])
    if "encounter" in fields or upload.is_named(".csv", ".tsv"):
        raise Refusal("That looks like an encounter or a roster. Use /encounter import.")
    version = take_version(fields, "homebrew")
    types, plans = fields.pop("types", []), fields.pop("scenarios", [])
    if fields or not (isinstance(types, list) and isinstance(plans, list) and (types or plans)):
        stray = f"{quote(next(iter(fields)))} is out of place. " if fields else ""
        raise Refusal(
            f"{stray}Homebrew is a list of types or scenarios: in TOML, each starts with "
            "[[types]] or [[scenarios]]. /homebrew export gives a template."
        )
    if len(types) + len(plans) > MOST_ENTRIES:
        raise Refusal(f"A server keeps at most {MOST_ENTRIES} homebrew entries. Remove some.")
    library = Library(
        types=tuple(_sheet(*entry, version) for entry in enumerate(types, 1)),
        scenarios=tuple(_scenario(*entry, version) for entry in enumerate(plans, 1)),
    )
    require_distinct("types", [sheet.name for sheet in library.types])
    require_distinct("scenarios", [plan.name for plan in library.scenarios])
    return library


def _sheet(number: int, fields: object, version: int) -> AnySheet:
    with located(_place("Type", number, fields)):
        fields = renamed(fields, ["version", "kind"]) if isinstance(fields, dict) else {}
        version = _version_of(fields, version)
        if "kind" not in fields:
            raise Refusal(f"It needs a kind: {listing(_KINDS, most=len(_KINDS))}.")
        kind = pick(str(fields["kind"]).rstrip("."), _KINDS, "kind")
        meant = respelled(fields | {"kind": kind}, shape_of(_KINDS[kind]))
        (sheet,) = upgraded("library", {"types": [meant]}, version)["types"]
        return build(_KINDS[kind], sheet)


def _scenario(number: int, fields: object, version: int) -> Scenario:
    with located(_place("Scenario", number, fields)):
        fields = renamed(fields, ["version"]) if isinstance(fields, dict) else {}
        version = _version_of(fields, version)
        meant = respelled(fields, shape_of(Scenario))
        (plan,) = upgraded("library", {"scenarios": [meant]}, version)["scenarios"]
        return build(Scenario, plan)


def _version_of(entry: Fields, of_the_file: int) -> int:
    return take_version(entry, "entry") if "version" in entry else of_the_file


def _place(what: str, number: int, fields: object) -> str:
    name = renamed(fields, ["name"]).get("name") if isinstance(fields, dict) else None
    return f"{what} {quote(name) if name and isinstance(name, str) else number}"


def _note_names(owners: defaultdict[str, set[str]], sheet: Sheet) -> None:
    for name in (sheet.name, *sheet.aliases):
        owners[fold(name)].add(fold(sheet.name))


def _clashing_aliases(sheet: Sheet, owners: dict[str, set[str]]) -> list[str]:
    """A renamed template still has its original's aliases, which would then be ambiguous."""
    own = {fold(sheet.name)}
    return [alias for alias in sheet.aliases if own.isdisjoint(owners.get(fold(alias), own))]


def _adrift(units: UnitsWanted) -> bool:
    return not (units.at or units.hex) and (units.facing, units.speed) != (12, 0)


def _try_out(library: Library, catalogue: Catalogue) -> None:
    for sheet in library.types:
        if sheet.kind in UNIT_KINDS:
            with located(f"Type {quote(sheet.name)}"):
                scene = Scene(Dice(Random(0)), catalogue=catalogue)
                spawning.spawn(scene, UnitsWanted(type=sheet.name))
    for plan in library.scenarios:
        with located(f"Scenario {quote(plan.name)}"):
            scene = Scene(Dice(Random(0)), catalogue=catalogue)
            # On a map, since a GM can start any scenario on one.
            spawning.start(scene, scenario=plan.name, movement="vector")
            require_distinct("units", [unit.name for unit in scene.encounter.units])
