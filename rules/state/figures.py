"""Editing any figure of any unit by its name, such as `rows` or `weapons.2.arcs`."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from rules.basics.names import fold, matches, unquote
from rules.basics.refusal import Refusal, listing, quote
from rules.basics.typed import words
from rules.state.kinds import AnyUnit, build_unit
from rules.state.unit import Unit

Path = tuple[str | int, ...]

_SHEET_BOOKKEEPING = {"kind", "name", "aliases", "side", "house", "core"}


def figures(unit: Unit) -> dict[str, Any]:
    """Every editable figure, by the name that a GM types for it."""
    return {label: value for label, (_, value) in _labelled(unit).items()}


def figure_name(unit: Unit, typed: str) -> str:
    labels = list(_labelled(unit))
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
    for typed, value in changes.items():
        path, old = labelled[figure_name(unit, typed)]
        holder = fields
        for step in path[:-1]:
            holder = holder[step]  # type: ignore[index]  # Lists take the numbered steps.
        holder[path[-1]] = _read(value, old) if isinstance(value, str) else value  # type: ignore[index]
        if path[0] == "sheet" and path[1] not in fields["sheet"]["house"]:
            fields["sheet"]["house"].append(path[1])
    return build_unit(fields)


def _read(typed: str, old: object) -> object:
    """Shape typed text like the old value. Validation then turns it into figures."""
    typed = unquote(typed)
    nothing = fold(typed) in ("", "none")
    if isinstance(old, list | tuple):
        numeric = not any(character.isalpha() for character in typed)
        return [] if nothing else words(typed) if numeric else [*map(unquote, typed.split(","))]
    return None if nothing and not isinstance(old, str) else typed


def _labelled(unit: Unit) -> dict[str, tuple[Path, Any]]:
    """Sheet figures go by their bare names, unless the unit has one of that name itself."""
    own = [
        leaf
        for name, value in unit
        if name != "sheet" and name not in unit.bookkeeping
        for leaf in _leaves((name,), value, type(unit))
    ]
    labelled = {_label(path): (path, value) for path, value in own}
    for name, value in unit.sheet:
        if name not in _SHEET_BOOKKEEPING:
            for path, leaf in _leaves(("sheet", name), value, type(unit.sheet)):
                short = _label(path[1:])
                labelled[_label(path) if short in labelled else short] = path, leaf
    return labelled


def _leaves(path: Path, value: object, owner: type[BaseModel]) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, BaseModel):
        for name, part in value:
            if name != "kind":
                yield from _leaves((*path, name), part, type(value))
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _leaves((*path, str(name)), part, owner)
    elif isinstance(value, list | tuple) and any(isinstance(v, BaseModel) for v in value):
        for index, part in enumerate(value):
            yield from _leaves((*path, index), part, owner)
    elif not _holds_models(owner, path[-1]):
        yield path, value


def _holds_models(owner: type[BaseModel], name: str | int) -> bool:
    """An empty list of weapons, or a position that is unset, has no figure to type."""
    field = owner.model_fields.get(str(name))
    parts = get_args(field.annotation) if field and get_origin(field.annotation) else ()
    return any(isinstance(part, type) and issubclass(part, BaseModel) for part in parts)


def _label(path: Path) -> str:
    return ".".join(str(s + 1) if isinstance(s, int) else s.replace("_", "-") for s in path)
