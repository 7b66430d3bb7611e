"""An encounter as stored: lines of JSON, so that changes are cheap to find.

The first line is all but the units. Each unit then has a line, which leaves out its sheet: that is
the last one given on a line of its own. Sheets are most of an encounter, and a flight shares one.
Outside sheets, figures at their defaults are left out, so no released default may ever change.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json

from rules.state.encounter import Encounter
from rules.state.kinds import AnySheet, AnyUnit

_UNIT: TypeAdapter[AnyUnit] = TypeAdapter(AnyUnit)
_SHEET: TypeAdapter[dict[str, AnySheet]] = TypeAdapter(dict[str, AnySheet])
_SHEET_LINE = b'{"sheet":'


def dump(encounter: Encounter) -> bytes:
    lines = [_line(encounter, "units")]
    sheet = None
    for unit in encounter.units:
        if unit.sheet is not sheet and unit.sheet != sheet:
            sheet = unit.sheet
            lines.append(b"%b%b}" % (_SHEET_LINE, sheet.__pydantic_serializer__.to_json(sheet)))
        lines.append(_line(unit, "sheet"))
    return b"\n".join(lines)


def _line(part: BaseModel, without: str) -> bytes:
    return part.__pydantic_serializer__.to_json(part, exclude={without}, exclude_defaults=True)


def load(document: bytes) -> Encounter:
    rest, *lines = document.split(b"\n")
    return Encounter.model_validate(from_json(rest) | {"units": list(_units(lines))})


def check(document: bytes, *, since: bytes) -> None:
    """Validate what has changed. A figure stored out of bounds would lock its table for good."""
    (rest, *lines), old = document.split(b"\n"), set(since.split(b"\n"))
    for unit in _units([line for line in lines if line not in old or line.startswith(_SHEET_LINE)]):
        _UNIT.validate_python(unit)
    if rest not in old:
        Encounter.model_validate_json(rest)


def _units(lines: list[bytes]) -> Iterator[dict[str, Any]]:
    sheet: dict[str, AnySheet] = {}
    for line in lines:
        if line.startswith(_SHEET_LINE):
            sheet = _sheet(line)
        else:
            yield from_json(line) | sheet | {"kind": sheet["sheet"].kind}


_sheet = lru_cache(maxsize=512)(_SHEET.validate_json)
"""A sheet never changes, so every table that has it can share one."""


class Recent:
    """The encounters that were saved last, which their next commands need not parse again.

    Each is handed out once, since a rule changes it in place and may then be refused.
    """

    def __init__(self, room: int = 160_000) -> None:
        self._kept: dict[bytes, Encounter] = {}
        self._room = room
        """Bytes of documents that it may yet hold."""

    def take(self, document: bytes) -> Encounter:
        if document not in self._kept:
            return load(document)
        self._room += len(document)
        return self._kept.pop(document)

    def keep(self, document: bytes, encounter: Encounter) -> None:
        if document not in self._kept:
            self._kept[document] = encounter
            self._room -= len(document)
        while self._room < 0:
            self.take(next(iter(self._kept)))
