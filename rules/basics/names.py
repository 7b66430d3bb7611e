"""Names as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rules.basics.refusal import Refusal, listing, quote

T = TypeVar("T")

NAME_LENGTH = 32

_QUOTES = ('""', "''", "“”", "‘’", "„“", "«»")
_IGNORED = re.compile(r"['’‘‛ʼʻ`´′\"“”\s_\-‐–—\u0300-\u036f]")
_IGNORED_ASCII = bytes([*range(33), 127, *b"'`\"_-"])
# Joiners hold emoji and some scripts together. Other invisible characters only do harm.
_JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    """Put text on one line, without invisible characters."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isprintable() or c.isspace() or c in _JOINERS)
    return " ".join(text.split())


def unquote(text: str) -> str:
    """Tidy a typed value and drop the quotes around it."""
    text = tidy(text)
    while len(text) > 1 and text[0] + text[-1] in _QUOTES:
        text = text[1:-1].strip()
    return text


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, spacing or apostrophes."""
    if name.isascii():  # Every look-up folds every unit's name, and this way is far quicker.
        return name.encode().translate(None, _IGNORED_ASCII).lower().decode()
    name = _IGNORED.sub("", tidy(name))
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold()).strip(_JOINERS)


def stem(name: str) -> str:
    """The group that a numbered name belongs to: `Alpha` for `Alpha 3`."""
    return name.rstrip("0123456789").rstrip() or name


def begins(name: str, typed: str) -> bool:
    """Whether typed text starts a name, without cutting a number: `Alpha 1` is not `Alpha 10`."""
    whole, start = fold(name), fold(typed)
    if not start or not whole.startswith(start):
        return False
    return not (start[-1].isdigit() and whole[len(start) :][:1].isdigit())


def matches(typed: str, items: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The items that have the typed name exactly, or else those with a name that it starts."""
    items, key = list(items), fold(typed)
    exact = [item for item in items if any(fold(name) == key for name in names(item))]
    return exact or [item for item in items if any(begins(name, typed) for name in names(item))]


def choose(typed: str, options: Mapping[str, T], what: str) -> T:
    """The one option that the typed text names, or names in the plural."""
    found = matches(typed, options, lambda name: [name])
    found = found or [name for name in options if fold(typed) == f"{fold(name)}s"]
    if not found:
        known = f" Try {listing(options)}." if options else ""
        raise Refusal(f"There is no {what} called {quote(typed)}.{known}")
    if any(options[name] != options[found[0]] for name in found):
        raise Refusal(f"{quote(typed)} could be {listing(found)}. Say which {what}.")
    return options[found[0]]


def pick(typed: str, options: Iterable[str], what: str) -> str:
    """The one word of a list that the typed text names."""
    return choose(typed, {option: option for option in options}, what)
