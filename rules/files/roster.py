"""A roster: a spreadsheet of units, however it was saved."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.basics.model import build
from rules.basics.names import fold
from rules.basics.refusal import Refusal, quote
from rules.engine.scene import Scene
from rules.engine.spawning import Added, Register, spawn
from rules.files.spreadsheet import (
    Row,
    Spreadsheet,
    has_a_header,
    letter,
    read_spreadsheet,
    tabs_of,
)
from rules.files.upload import Upload, located
from rules.state.catalogue import UnitsWanted
from rules.state.encounter import MOST_UNITS
from rules.state.unit import Sheet

_NUMBERS = {"pilot": "the pilot's skill, like 11", "count": "how many", "fortune": "the points"}
_FIGURES = re.compile(r"[0-9]{1,6}([.,][0-9]{1,2})?(E\+?0?[0-2])?", re.IGNORECASE)
_BLANKS = ("", "n/a")
_HIDDEN = dict.fromkeys(["x", "✓", "✔", "✔\ufe0f", "✅", "hidden", "secret"], "yes") | {
    "visible": "no"
}
_TOTAL = re.compile(r"\b(sub-?)?totals?\b|^sum\b", re.IGNORECASE)


@dataclass(frozen=True)
class Roster:
    rows: dict[int, UnitsWanted]
    ignored: list[str]
    """What was not read: `the column “Notes”`, `row 7 (“Total 9”)`."""


def read_workbook(content: bytes) -> Roster:
    """The roster is the first tab in sight that has a header row."""
    tabs = tabs_of(content)
    shown = [tab for tab in tabs if not tab.hidden]
    if not shown:
        raise Refusal("That spreadsheet is empty. Save it, and attach it again.")
    chosen = next((tab for tab in shown if has_a_header(tab.text)), shown[0])
    roster = read_roster(Upload(chosen.name, chosen.text))
    others = [f"the tab {quote(tab.name)}" for tab in tabs if tab is not chosen]
    return Roster(roster.rows, [*roster.ignored, *others])


def read_roster(upload: Upload) -> Roster:
    upload.require_short()
    sheet = read_spreadsheet(upload.text)
    rows: dict[int, UnitsWanted] = {}
    skipped, units = list(sheet.titles), 0
    for number, cells in sheet.rows:
        given = {column: cell for column, cell in sheet.read(cells) if _says_something(cell)}
        if _is_a_total(given, cells):
            skipped.append((number, cells))
            continue
        with located(f"Row {number}"):
            if spare := [cell for cell in cells[len(sheet.headings) :] if cell]:
                advice = "Give it a heading or remove it."
                raise Refusal(f"{quote(spare[0])} is past the last column.", advice)
            rows[number] = _units_wanted(given)
            if (units := units + rows[number].count) > MOST_UNITS:
                raise Refusal(f"An encounter holds at most {MOST_UNITS} units. Remove some.")
    if not rows:
        raise Refusal(f"That roster has no units below its header in row {sheet.start}. Add some.")
    return Roster(rows, [*dict.fromkeys(_unread_columns(sheet)), *map(_unread_row, skipped)])


def add_roster(scene: Scene, rows: Iterable[tuple[int, dict[str, Any]]]) -> list[Added]:
    events, register = [], Register(scene.encounter.units)
    for number, fields in rows:
        with located(f"Row {number}"):
            units = build(UnitsWanted, fields)
            sheet = scene.catalogue.sheet(units.type, Sheet)
            if "pilot" in units.figures and "pilot" not in dict(sheet):
                raise Refusal(f"{sheet.name} has no pilot's skill. Leave that cell blank.")
            events.append(spawn(scene, units, sheet, register))
    return events


def _says_something(cell: str) -> bool:
    return fold(cell) not in _BLANKS


def _is_a_total(given: dict[str, str], cells: list[str]) -> bool:
    """A unit may be called Total, but then it has a type."""
    if "type" in given:
        return re.fullmatch(r"(grand|sub)?totals?:?", fold(given["type"])) is not None
    return _TOTAL.search(next(filter(None, cells))) is not None


def _unread_columns(sheet: Spreadsheet) -> Iterator[str]:
    """Each with the first thing in it, which may remind the GM of a secret."""
    for place, heading in enumerate(sheet.headings):
        cells = (row[place] for _, row in sheet.rows if place < len(row))
        first = next(filter(_says_something, cells), None)
        if place not in sheet.columns and (heading or first):
            name = f"the column {quote(heading)}" if heading else f"column {letter(place)}"
            yield f"{name} ({quote(first)})" if first else name


def _unread_row(row: Row) -> str:
    number, cells = row
    return f"row {number} ({quote(' '.join(filter(None, cells)))})"


def _units_wanted(cells: dict[str, str]) -> UnitsWanted:
    if "type" not in cells:
        raise Refusal("Its type is missing. Give one, like Starfury, or remove the row.")
    given: dict[str, Any] = dict(cells)
    given |= {column: _whole(cells[column], column) for column in _NUMBERS if column in cells}
    if hidden := cells.get("hidden"):
        given["hidden"] = _HIDDEN.get(fold(hidden), hidden.rstrip("."))
    figures = {column: given.pop(column) for column in ("pilot", "fortune") if column in given}
    return build(UnitsWanted, given | {"figures": figures})


def _whole(cell: str, column: str) -> int:
    """A cell formatted with decimals gives `4.00` or `4,00`. `4,000` may be thousands."""
    figures = unicodedata.normalize("NFKC", cell)
    if _FIGURES.fullmatch(figures) and (number := float(figures.replace(",", "."))).is_integer():
        return int(number)
    raise Refusal(f"{column}: {quote(cell)} is not a whole number. Give {_NUMBERS[column]}.")
