"""A user's file, from its bytes to plain data, within the limits."""

import json
import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Self

from charset_normalizer import from_bytes
from pydantic import ValidationError

from rules.basics.model import explain
from rules.basics.refusal import Refusal, quote

MOST_BYTES = 2**20
MOST_DEPTH = 20

# A short file gives too little evidence to choose among every code page there is.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"*|"(?:[^"\\\n]|\\.)*+"?|#[^\n]*'''
    r"""|'''(?:[^']|'(?!''))*+'*|'[^'\n]*+'?""",
    re.DOTALL,
)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_DOTTED_TOO_DEEP = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_DEPTH}}}")


@dataclass(frozen=True)
class Upload:
    name: str
    text: str

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        require_small(len(content))
        readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
        # What we export is UTF-8, and must read as that however outlandish its names look.
        reading = min(readings, key=lambda found: found.encoding != "utf_8", default=None)
        if reading is None:
            raise Refusal(
                "I cannot read that file as text. Save it as UTF-8, and a spreadsheet as CSV UTF-8."
            )
        text = _as_typed(str(reading))
        if not text.strip():
            raise Refusal("That file is empty.")
        return cls(name, text)

    def is_named(self, *endings: str) -> bool:
        return self.name.lower().endswith(endings)

    @property
    def is_json(self) -> bool:
        return self.is_named(".json") or self.text.lstrip().startswith("{")

    def fields(self) -> dict[str, Any]:
        """What a JSON or a TOML file holds."""
        _require_shallow(self.text)
        try:
            fields = _json(self.text) if self.is_json else tomllib.loads(self.text)
        except ValueError as error:
            language = "JSON" if self.is_json else "TOML"
            raise Refusal(f"That is not valid {language}. {str(error)[:200]}.") from None
        if not isinstance(fields, dict):
            raise Refusal("That JSON must be one object, in { }, as an export is.")
        return fields


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"That file has {size:,} bytes, and the limit is 1 MiB ({MOST_BYTES:,}).")


def _as_typed(text: str) -> str:
    """Without what an editor adds, or a copy from a chat or a web page."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ")
    return _FENCE.sub("", text)


def _require_shallow(text: str) -> None:
    """Parsers recurse, so this comes first. TOML also nests by the dots in a key."""
    bare = _STRING_OR_COMMENT.sub("_", text)
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[\[\]{}]", bare))
    if max(depths, default=0) > MOST_DEPTH or _DOTTED_TOO_DEEP.search(bare):
        raise Refusal(f"That file is nested more than {MOST_DEPTH} deep, which is the limit.")


def _json(text: str) -> object:
    fields = json.loads(text, object_pairs_hook=_without_repeats)
    # JSON can spell half of a character, which could never be stored.
    json.dumps(fields, ensure_ascii=False).encode()
    return fields


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise ValueError(f"The field {quote(key)} is given twice in one object")
    return dict(pairs)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where in the file any fault inside is."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{place}: {explain(error)}") from None
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
