"""Plain data as files that are pleasant to edit."""

import json
import re
from typing import Any, Literal

import tomli_w

from rules.files.upload import MOST_BYTES

Format = Literal["toml", "json"]

_COLUMN_OF_NUMBERS = re.compile(r"\[\n((?: *-?[0-9.]+,?\n)+) *\]")


def as_json(fields: dict[str, Any]) -> bytes:
    """Indented, unless only a compact file would be small enough to import."""
    indented = _in_rows(json.dumps(fields, ensure_ascii=False, indent=2) + "\n")
    if len(indented) <= MOST_BYTES:
        return indented
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()


def as_toml(fields: dict[str, Any]) -> bytes:
    return _in_rows(tomli_w.dumps(fields))


def _in_rows(text: str) -> bytes:
    """Both writers give each number of a list its own line, and a damage table reads across."""
    return _COLUMN_OF_NUMBERS.sub(
        lambda column: f"[{' '.join(column[1].split()).rstrip(',')}]", text
    ).encode()
