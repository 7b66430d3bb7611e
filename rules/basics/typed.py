"""Numbers, distances and lists as people type them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.basics.names import unquote
from rules.basics.refusal import Refusal, quote

LIST_LENGTH = 250

_NUMBER = r"[+-]?(?:[0-9]{1,5}(?:[.,][0-9]{1,6})?|[.,][0-9]{1,6})"
_UNIT = "mus?|m|in|inch|inches|hex|hexes|\"|''|”|“|″|’’"
_MEASURE = re.compile(f"({_NUMBER}) ?(?:{_UNIT})?", re.IGNORECASE)
_ENTRY = re.compile(r"(.+?)(?: at ([+-]?[.,]?[0-9].*?))?(?: bearing ([0-9].*))?", re.IGNORECASE)
# After `at`, a comma between digits is a decimal mark and does not end the entry.
_DECIMAL_COMMA = re.compile(r"( at [0-9]+),(?=[0-9])", re.IGNORECASE)


def is_number(text: str) -> bool:
    return re.fullmatch(r"[+\-−]?[0-9]{1,6}", unquote(text)) is not None


def whole_number(text: str, what: str) -> int:
    if not is_number(text):
        raise Refusal(f"{quote(text)} is not a whole number. Type the {what} in figures, like 3.")
    return int(unquote(text).replace("−", "-"))


def coordinate(text: str | float) -> float:
    """A signed length: `-6.5`, `6,5`, `6"` or `6 MU`."""
    typed = unquote(text if isinstance(text, str) else f"{text:f}").replace("−", "-")
    found = _MEASURE.fullmatch(typed)
    if not found:
        raise Refusal(f"{quote(typed)} is not a distance. Type a number, like 6 or 6.5.")
    return float(found[1].replace(",", "."))


def distance(text: str | float) -> float:
    length = coordinate(text)
    if length < 0:
        raise Refusal(f"A distance cannot be negative. Did you mean {-length:g}?")
    return length


def clock_point(text: str | int) -> int:
    found = re.fullmatch(r"(1[0-2]|0?[1-9])(?: ?o.?clock)?", unquote(str(text)), re.IGNORECASE)
    if not found:
        raise Refusal(f"{quote(str(text))} is not a clock point. Type a number from 1 to 12.")
    return int(found[1])


def words(text: str) -> list[str]:
    """Values that spaces, commas or slashes separate."""
    return re.findall(r"[^\s,;/|]+", unquote(text))


@dataclass(frozen=True)
class ListEntry:
    """One item of a list: `Lexington at 4 bearing 6`."""

    name: str
    distance: float | None = None
    bearing: int | None = None


@lru_cache(maxsize=1024)  # Listing offers reads the same few names again and again.
def entries(text: str) -> tuple[ListEntry, ...]:
    """A list of names, each with an optional distance and bearing."""
    parts = re.split("[,;]", _DECIMAL_COMMA.sub(r"\1.", unquote(text)))
    parts = [part for part in map(unquote, parts) if part]
    if not parts:
        raise Refusal("That list is empty. Type names with commas between them.")
    if len(parts) > LIST_LENGTH:
        raise Refusal(f"A list holds at most {LIST_LENGTH} names.")
    return tuple(map(_entry, parts))


def bare_names(text: str) -> list[str]:
    """A list of names, for a command that has no use for distances."""
    listed = entries(text)
    for entry in listed:
        if entry.distance is not None or entry.bearing is not None:
            raise Refusal(f"A distance does not fit after {quote(entry.name)} here. Leave it out.")
    return [entry.name for entry in listed]


def has_measure(name: str) -> bool:
    """Whether a list would read the end of this name as a distance or a bearing."""
    found = _ENTRY.fullmatch(name)
    return found is not None and found[1] != name


def _entry(text: str) -> ListEntry:
    found = _ENTRY.fullmatch(text) if len(text) <= 100 else None
    if not found:
        raise Refusal(f"{quote(text)} is too long for a name. Put commas between names.")
    name, at, bearing = found.groups()
    return ListEntry(name, distance(at) if at else None, clock_point(bearing) if bearing else None)
