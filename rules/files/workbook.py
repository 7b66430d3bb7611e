"""A spreadsheet's own file, `.xlsx` or `.ods`, as the CSV that it would be saved as."""

import csv
from collections.abc import Iterable
from io import BytesIO, StringIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from rules.basics.refusal import Refusal

ENDINGS = ".xlsx", ".xlsm", ".ods"
MOST_UNPACKED = 20 * 2**20
"""The bytes that it may unzip to."""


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
        tabs = [
            Tab(
                sheet.name,
                sheet.visible != calamine.SheetVisibleEnum.Visible,
                _as_csv(
                    book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(False)
                ),
            )
            for sheet in book.sheets_metadata
        ]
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
