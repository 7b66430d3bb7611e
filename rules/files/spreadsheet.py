"""Rows and columns, from CSV or from a workbook."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from rules.basics.names import fold, tidy
from rules.basics.refusal import Refusal, listing

_OPTIONAL = ("name", "side", "pilot", "count", "fortune", "hidden")
_HEADINGS = {column: column for column in ("type", *_OPTIONAL)} | {
    "qty": "count",
    "quantity": "count",
}
_LOOSE_HEADINGS = _HEADINGS | {
    "unitname": "name",
    "unittype": "type",
    "pilotskill": "pilot",
    "fortunepoints": "fortune",
    "ishidden": "hidden",
    "hide": "hidden",
    **dict.fromkeys(["team", "faction"], "side"),
    **dict.fromkeys(["number", "amount", "howmany"], "count"),
    "callsign": "name",
}
_ORNAMENT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|y(es)?/no?|\W")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_NO_CONTENT = re.compile(r"[\s:_=–—-]*|sep=.?")
"""A blank row, a ruled line, or the line in which Excel names its separator."""
Row = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""
ENDINGS = ".xlsx", ".xlsm", ".ods"
MOST_UNPACKED = 20 * 2**20
"""The bytes that it may unzip to."""


@dataclass(frozen=True)
class Spreadsheet:
    titles: list[Row]
    """Whatever stands above the header."""
    start: int
    headings: list[str]
    columns: dict[int, str]
    """What each column that we read holds, by its place."""
    rows: list[Row]

    def read(self, cells: list[str]) -> Iterator[tuple[str, str]]:
        """A row may stop short of the last column."""
        columns = self.columns.items()
        return ((column, cells[place]) for place, column in columns if place < len(cells))


def read_spreadsheet(text: str) -> Spreadsheet:
    (start, headings), separator = _header(text)
    columns = _columns(headings)
    for column in dict.fromkeys(columns.values()):
        if [*columns.values()].count(column) > 1:
            raise Refusal(f"Row {start}: there are two {column} columns. Keep one.")
    rows = [
        (number, cells)
        for number, cells in _rows(text, separator, strict=True)
        if not _NO_CONTENT.fullmatch("".join(cells)) and cells != headings
    ]
    titles = [row for row in rows if row[0] < start]
    return Spreadsheet(titles, start, headings, columns, rows[len(titles) :])


def letter(place: int) -> str:
    """A column's name in a spreadsheet: A to Z, and then AA."""
    return (letter(place // 26 - 1) if place > 25 else "") + ascii_uppercase[place % 26]


def _columns(headings: list[str]) -> dict[int, str]:
    """`Hidden?` and `Hidden (y/n)` are `hidden`, unless another column is plainly that."""
    plain = [_HEADINGS.get(fold(heading).strip(":*#")) for heading in headings]
    loose = [_LOOSE_HEADINGS.get(_ORNAMENT.sub("", fold(heading))) for heading in headings]
    taken = set(plain)
    return {
        place: column
        for place, (exact, near) in enumerate(zip(plain, loose, strict=True))
        if (column := exact or (None if near in taken else near))
    }


def has_a_header(text: str) -> bool:
    return bool(_possible_headers(text))


def _possible_headers(text: str) -> list[tuple[Row, str]]:
    return [
        (row, separator)
        for separator in _SEPARATORS
        for row in islice(_rows(text, separator), _HEADER_WITHIN)
        if "type" in _columns(row[1]).values()
    ]


def _header(text: str) -> tuple[Row, str]:
    """The row that names most columns, under whichever separator shows them."""
    if not (candidates := _possible_headers(text)):
        raise Refusal(
            "A roster needs a header row with a column called type.",
            f"The others are optional: {listing(_OPTIONAL, 'and')}.",
        )
    return max(candidates, key=lambda found: len({*_columns(found[0][1]).values()}))


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[Row]:
    lines, number = StringIO(text, newline=""), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [*map(tidy, cells)]
    except csv.Error:
        if strict:
            advice = 'A cell that starts with " must end with one, and a " inside it is written "".'
            raise Refusal(f"Row {number + 1} has a cell that does not end.", advice) from None


class Tab(NamedTuple):
    name: str
    hidden: bool
    text: str


def tabs_of(content: bytes) -> list[Tab]:
    """Those that have anything on them, in order."""
    try:
        import python_calamine as calamine
    except ImportError:
        raise Refusal("This host cannot read spreadsheets. Save the roster as CSV.") from None
    try:
        _require_small(content)
        book = calamine.CalamineWorkbook.from_filelike(BytesIO(content))
        tabs = []
        for sheet in book.sheets_metadata:
            rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(False)
            is_hidden = sheet.visible != calamine.SheetVisibleEnum.Visible
            tabs.append(Tab(sheet.name, is_hidden, _as_csv(rows)))
    except (BadZipFile, calamine.CalamineError):
        advice = "Save it again as .xlsx, .ods or CSV, with no password."
        raise Refusal("I cannot open that spreadsheet.", advice) from None
    return [tab for tab in tabs if tab.text.strip(', \r\n"')]


def _require_small(content: bytes) -> None:
    with ZipFile(BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal("That spreadsheet unpacks to over 20 MiB. Copy the roster to a new one.")


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(map(_as_shown, row) for row in rows)
    return text.getvalue()


def _as_shown(cell: object) -> object:
    """Every number is stored with a fraction, so a ship called 7 would be 7.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
