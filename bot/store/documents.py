"""How an encounter, and any other model, is written to the database with its version."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json, to_json

from rules.basics.model import M
from rules.formats.versions import VERSION, Part, opened, stamped
from rules.state.encounter import Encounter
from rules.state.kinds import AnySheet, AnyUnit

_UNIT: TypeAdapter[AnyUnit] = TypeAdapter(AnyUnit)
_SHEET: TypeAdapter[dict[str, AnySheet]] = TypeAdapter(dict[str, AnySheet])
_SHEET_LINE = b'{"sheet":'
_VERSION_LINE = to_json(stamped({}))
_OPENING = f'{{"version":{VERSION},'
"""How a document of this version begins. It needs no upgrade, so pydantic reads it directly."""


# An encounter as stored: lines of JSON, so that changes are cheap to find.
#
# The first line is the version, and the second all but the units. Each unit then has a line, which
# leaves out its sheet: that is the last one given on a line of its own. Sheets are most of an
# encounter, and a flight shares one.


def dump(encounter: Encounter) -> bytes:
    lines = [_VERSION_LINE, _line(encounter, "units")]
    sheet = None
    for unit in encounter.units:
        if unit.sheet is not sheet and unit.sheet != sheet:
            sheet = unit.sheet
            lines.append(b"%b%b}" % (_SHEET_LINE, sheet.__pydantic_serializer__.to_json(sheet)))
        lines.append(_line(unit, "sheet"))
    return b"\n".join(lines)


def _line(part: BaseModel, without: str) -> bytes:
    return part.__pydantic_serializer__.to_json(part, exclude={without})


def load(document: bytes) -> Encounter:
    """The document must be of this version. `current` upgrades an older one."""
    _, rest, *lines = document.split(b"\n")
    return _assembled(rest, [_unit(*each) for each in _with_sheets(lines)])


def _assembled(rest: bytes, units: list[AnyUnit]) -> Encounter:
    return Encounter.model_validate(vars(Encounter.model_validate_json(rest)) | {"units": units})


def name_in(document: bytes) -> str:
    return str(from_json(document.split(b"\n", 2)[1])["name"])


def current(document: bytes) -> bytes:
    """A document of any version, as today's."""
    if document.startswith(_VERSION_LINE):
        return document
    lines = [from_json(line) for line in document.split(b"\n")]
    # Version 1 has no line for it, and leaves out a unit's kind.
    version = lines.pop(0) if "version" in lines[0] else {}
    units, sheet = [], dict[str, Any]()
    for line in lines[1:]:
        if "sheet" in line:
            sheet = line
        else:
            units.append(line | sheet | {"kind": sheet["sheet"]["kind"]})
    fields = opened("encounter", version | lines[0] | {"units": units})
    return dump(Encounter.model_validate(fields))


def validate_changes(document: bytes, written: Encounter, *, since: bytes) -> None:
    """A figure stored out of bounds would lock its table for good. Unchanged units are skipped."""
    (_, rest, *lines), old = document.split(b"\n"), set(since.split(b"\n"))
    units = zip(written.units, _with_sheets(lines), strict=True)
    _assembled(rest, [u if line in old else _unit(line, of) for u, (line, of) in units])


def exported_size(document: bytes) -> int:
    """Its bytes in an export, where each unit has its own copy of its sheet."""
    size = sheet = 0
    for line in document.split(b"\n"):
        if line.startswith(_SHEET_LINE):
            sheet = len(line)
        else:
            size += len(line) + sheet
    return size


def _with_sheets(lines: list[bytes]) -> Iterator[tuple[bytes, dict[str, AnySheet]]]:
    sheet: dict[str, AnySheet] = {}
    for line in lines:
        if line.startswith(_SHEET_LINE):
            sheet = _sheet(line)
        else:
            yield line, sheet


def _unit(line: bytes, sheet: dict[str, AnySheet]) -> AnyUnit:
    return _UNIT.validate_python(from_json(line) | sheet)


_sheet = lru_cache(maxsize=512)(_SHEET.validate_json)
"""A sheet never changes, so every table that has it can share one."""


def written(model: BaseModel) -> str:
    return _OPENING + model.model_dump_json().removeprefix("{")


def read(model: type[M], part: Part, text: str) -> M:
    if text.startswith(_OPENING):
        return model.model_validate_json("{" + text.removeprefix(_OPENING))
    return model.model_validate(opened(part, from_json(text)))
