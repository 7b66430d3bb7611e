"""Editing any figure of any unit by its name, the limits on it, and which are a server's own."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from types import NoneType
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel, BeforeValidator

from rules.basics.names import fold, matches, unquote
from rules.basics.refusal import Refusal, listing, quote
from rules.basics.typed import words
from rules.state.catalogue import Catalogue
from rules.state.firefight.characters import Character
from rules.state.fleet.battle import Group
from rules.state.fleet.ships import Ship
from rules.state.freespace.flights import Flight
from rules.state.freespace.ships import Warship
from rules.state.hull import Hull
from rules.state.kinds import AnyUnit, build_unit
from rules.state.unit import Sheet, Unit

Path = tuple[str | int, ...]
_CATALOGUING = {"kind", "side", "house", "core"}
_SHEET_BOOKKEEPING = _CATALOGUING | {"name", "aliases"}
_LABELS = {"kind", "name", "aliases", "side", "note", "outline", "house", "core"}
Limits = Iterator[tuple[str, int]]
"""The most that each figure can be, by the name that a GM types for it."""


class _Leaf(NamedTuple):
    path: Path
    value: Any
    optional: bool


def figures(unit: Unit) -> dict[str, Any]:
    """Every editable figure, by the name that a GM types for it."""
    values = {label: leaf.value for label, leaf in _labelled(unit).items()}
    return values | ({"thresholds": unit.sheet.checks} if isinstance(unit, Hull) else {})


def figure_name(unit: Unit, typed: str) -> str:
    return _label_meant(unit, typed, _labelled(unit))


def _label_meant(unit: Unit, typed: str, labels: Collection[str]) -> str:
    if typed in labels:
        return typed
    found = matches(typed, labels, lambda label: [label]) or matches(
        typed, labels, lambda label: label.split(".")[-1:]
    )
    if not found:
        raise Refusal(f"{unit.name} has no figure called {quote(typed)}. Try {listing(labels)}.")
    if len(found) > 1:
        raise Refusal(f"{quote(typed)} could be {listing(found)}. Say which figure.")
    return found[0]


def edited(unit: Unit, changes: Mapping[str, Any]) -> AnyUnit:
    """A checked copy with new figures. Those on its sheet are marked as house figures."""
    fields, labelled = unit.model_dump(mode="json"), _labelled(unit)
    changes = {_label_meant(unit, typed, labelled): value for typed, value in changes.items()}
    sheet = fields["sheet"]
    for label, value in changes.items():
        leaf = labelled[label]
        holder: Any = fields
        for step in leaf.path[:-1]:
            holder = holder[step]
        holder[leaf.path[-1]] = _read(value, leaf) if isinstance(value, str) else value
        if leaf.path[0] == "sheet" and leaf.path[1] != "outline":
            sheet["house"] = list(dict.fromkeys([*sheet["house"], leaf.path[1]]))
            sheet["core"] = [name for name in sheet["core"] if name != leaf.path[1]]
    if isinstance(unit, Hull) and "thresholds" not in changes:
        rows = sheet["rows"]
        if isinstance(rows, list | tuple) and len(rows) != len(unit.sheet.rows):
            sheet["thresholds"] = []  # A new number of rows brings the usual thresholds for it.
    return build_unit(fields)


def _read(typed: str, old: _Leaf) -> object:
    """Shape typed text like the old value. Validation then turns it into figures."""
    typed = unquote(typed)
    nothing = fold(typed) in ("", "none")
    if isinstance(old.value, list | tuple):
        numeric = any(isinstance(v, int) for v in old.value) or not any(map(str.isalpha, typed))
        return [] if nothing else words(typed) if numeric else [*map(unquote, typed.split(","))]
    return None if nothing and old.optional else typed


def _labelled(unit: Unit) -> dict[str, _Leaf]:
    """Sheet figures go by their bare names, unless the unit has one of that name itself."""
    own = [
        leaf
        for name, value in unit
        if name != "sheet" and name not in unit.bookkeeping
        for leaf in _leaves((name,), value, type(unit))
    ]
    labelled = {_label(leaf.path): leaf for leaf in own}
    for name, value in unit.sheet:
        if name not in _SHEET_BOOKKEEPING:
            for leaf in _leaves(("sheet", name), value, type(unit.sheet)):
                short = _label(leaf.path[1:])
                labelled[_label(leaf.path) if short in labelled else short] = leaf
    return labelled


def _leaves(path: Path, value: object, owner: type[BaseModel]) -> Iterator[_Leaf]:
    if isinstance(value, BaseModel):
        for name, part in value:
            if name not in (_CATALOGUING if isinstance(value, Sheet) else {"kind"}):
                yield from _leaves((*path, name), part, type(value))
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _leaves((*path, str(name)), part, owner)
    elif isinstance(value, list | tuple) and any(isinstance(v, BaseModel) for v in value):
        for index, part in enumerate(value):
            yield from _leaves((*path, index), part, owner)
    else:
        field = owner.model_fields.get(str(path[-1]))
        parts = get_args(field.annotation) if field and get_origin(field.annotation) else ()
        # An empty list of weapons, or a position that is unset, has no figure to type.
        if not any(isinstance(part, type) and issubclass(part, BaseModel) for part in parts):
            # To a field that reads text for itself, “none” may not mean that it is unset.
            reads = field and any(isinstance(mark, BeforeValidator) for mark in field.metadata)
            yield _Leaf(path, value, optional=NoneType in parts and not reads)


def _label(path: Path) -> str:
    return ".".join(str(s + 1) if isinstance(s, int) else s.replace("_", "-") for s in path)


# Which of a sheet's figures are a server's own.
#
# It is found by comparison with the built-in types, so it holds however the sheet came to be: from
# a file, a design, an edit, or another server's export.


@cache
def _originals() -> dict[str, Sheet]:
    return {fold(sheet.name): sheet for sheet in Catalogue().all(Sheet)}


def original_of(sheet: Sheet) -> Sheet | None:
    """The built-in type of the same name."""
    return _originals().get(fold(sheet.name))


def changed_fields(sheet: Sheet, original: Sheet) -> list[str]:
    return [f for f, value in sheet if f not in _LABELS and value != getattr(original, f)]


def own_fields(sheet: Sheet) -> list[str] | None:
    """None if it is no built-in type at all, so that every figure is the server's."""
    original = original_of(sheet)
    if original is None or original.kind != sheet.kind:
        return None
    by_the_rules = sheet.set_in_play - ({*sheet.house} - {*original.house})
    return [field for field in changed_fields(sheet, original) if field not in by_the_rules]


def require_within_limits(unit: Unit, edited: Iterable[str]) -> None:
    """Only the edited figures are checked, so a smaller sheet may still leave a unit destroyed."""
    limits = dict(_limits(unit))
    for label in edited:
        if label in limits and figures(unit)[label] > limits[label]:
            raise Refusal(f"{unit.name}'s sheet allows {label} of {limits[label]} at most.")


def _limits(unit: Unit) -> Limits:
    if isinstance(unit, Hull):
        yield "damage", sum(unit.sheet.track)
        yield from ((f"failures.{s.name}", s.fitted * s.lives) for s in unit.sheet.systems)
    if isinstance(unit, Ship):
        yield "sorties", unit.sheet.bays
        yield from ((f"launched.{n}", tube.figures.salvos) for n, tube in unit.sheet.tubes.items())
    elif isinstance(unit, Group):
        yield "losses", unit.sheet.fighters
    elif isinstance(unit, Character):
        yield "spent", (unit.sheet.weapon and unit.sheet.weapon.ammunition) or 0
    elif isinstance(unit, Flight):
        yield from _of_flight(unit)
    elif isinstance(unit, Warship):
        yield from _of_warship(unit)


def _of_flight(flight: Flight) -> Limits:
    for number in range(1, len(flight.craft) + 1):
        yield f"craft.{number}.damage", flight.sheet.structure
        yield f"craft.{number}.shield-lost", flight.sheet.shield
        yield f"craft.{number}.countermeasures-used", flight.sheet.countermeasures


def _of_warship(ship: Warship) -> Limits:
    yield "damage", ship.sheet.structure
    yield "sensors.damage", ship.sheet.sensors.boxes
    yield "drive.damage", ship.sheet.drive.boxes
    for number, weapon in enumerate(ship.sheet.weapons, 1):
        yield f"weapons.{number}.damage", weapon.boxes
    for number, reactor in enumerate(ship.sheet.reactors, 1):
        yield f"reactors.{number}.damage", reactor.boxes
