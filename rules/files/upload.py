"""A user's file, from its bytes to plain data, within the limits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import chardet
from pydantic import ValidationError

from rules.basics.error_messages import explain
from rules.basics.refusal import Refusal
from rules.files.syntax import read_json, read_toml

MOST_BYTES = 10 * 2**20
"""The largest file that Discord takes from anyone, and so the largest export."""
MOST_TYPED = 2**20
"""The largest roster or homebrew file."""

# A short file gives too little evidence to choose among every code page, so these are Windows' own.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))),
]
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


@dataclass(frozen=True)
class Upload:
    name: str
    text: str

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        require_small(len(content))
        found = chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
        if found["encoding"] is None:
            raise Refusal("That file is not text. A roster can be .xlsx, .ods or CSV.")
        try:
            text = _as_typed(content.decode(found["encoding"]))
        except UnicodeDecodeError:
            raise Refusal("That file is damaged or cut short. Save it again.") from None
        if not text.strip():
            raise Refusal("That file is empty. Save it, and attach it again.")
        return cls(name, text)

    def is_named(self, *endings: str) -> bool:
        return self.name.lower().endswith(endings)

    @property
    def is_json(self) -> bool:
        return self.is_named(".json") or self.text.lstrip().startswith(("{", "//", "/*"))

    def fields(self) -> dict[str, Any]:
        """What a JSON or a TOML file holds."""
        if self.is_json:
            return read_json(self.text)
        self.require_short()
        return read_toml(self.text)

    def require_short(self) -> None:
        if len(self.text) > MOST_TYPED:
            raise Refusal(
                "For a roster or homebrew the limit is 1 MiB. Split it into smaller files."
            )


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            f"That file has {size:,} bytes. The limit is 10 MiB for an export, and 1 MiB for a "
            "roster or homebrew. Check that it is the right file."
        )


def _as_typed(text: str) -> str:
    """Without what an editor adds, or a copy from a chat or a web page."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ")
    return _FENCE.sub("", text)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where in the file any fault inside is."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{place}: {explain(error)}") from None
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
