"""JSON and TOML into plain data. A slip is refused with its line, and how to mend it."""

import json
import re
import tomllib
from collections import Counter
from itertools import accumulate
from typing import Any

from rules.basics.names import tidy
from rules.basics.refusal import Refusal, quote

MOST_DEPTH = 20

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_STRING_OR_COMMENT = re.compile(
    rf'''"""(?:[^"\\]|\\.|"(?!""))*+"*|{_STRING}|#[^\n]*'''
    r"""|'''(?:[^']|'(?!''))*+'*|'[^'\n]*+'?""",
    re.DOTALL,
)
_DOTTED_TOO_DEEP = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_DEPTH}}}")
# Each matches either a stretch of JSON to keep, or the thing to blank out.
_COMMENT = re.compile(rf'(?P<keep>(?:{_STRING}|[^"/]++)++)|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)')
_LAST_COMMA = re.compile(rf'(?P<keep>(?:{_STRING}|[^",]++|,(?!\s*+[\]}}]))++)|,')
_ESCAPE = re.compile(r"\\ud[89ab]..\\ud[c-f]..|\\(?P<half>ud[89a-f])|\\.", re.IGNORECASE)

_CURES = {
    "twice|overwrite|duplicate|mutate|redefine": (
        "That is given twice. Remove one, or start a new entry with [[types]] or [[scenarios]]."
    ),
    "escape|unescaped|hex value": "Write a backslash in text as two: \\\\.",
    "unterminated|(control|illegal|invalid) character|expected \"'": (
        'Close the text with a " before the line ends.'
    ),
    "',' delimiter|unclosed": "A comma or a closing bracket is missing here or just before.",
    "':' delimiter": 'Put a colon after the field\'s name, as in "guns": 2.',
    "property name": 'Put the field\'s name in double quotes, as in "guns": 2.',
    "extra data": "This comes after the last }. Remove it, or check that the brackets pair up.",
    "declaration": "A heading has its brackets on both sides, as in [[types]].",
    "value$|date": (
        'A value is a number, true, false, "text in double quotes" or a [list, in, brackets].'
    ),
    "": "Write one field a line, as in guns = 2, with text in double quotes. # starts a comment.",
}
"""By the parser's own words, which no user sees."""


def read_json(text: str) -> dict[str, Any]:
    """Comments, and a comma after the last item, are allowed."""
    for pattern in (_COMMENT, _LAST_COMMA):
        text = pattern.sub(lambda found: found["keep"] or re.sub(".", " ", found[0]), text)
    _require_shallow(text)
    if half := next((found for found in _ESCAPE.finditer(text) if found["half"]), None):
        raise _syntax_error(
            "JSON", text, half.start(), "That \\u is half of a character. Remove it."
        )
    try:
        fields = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _syntax_error("JSON", text, error.pos, _cure(error.msg)) from None
    except ValueError:
        raise _long_number("JSON", text) from None
    if not isinstance(fields, dict):
        raise Refusal('That JSON must be one object, in { }, such as {"types": [ … ]}.')
    return fields


def read_toml(text: str) -> dict[str, Any]:
    _require_shallow(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        complaint, _, place = str(error).rpartition(" (at ")
        offset = len(text)
        if found := re.match(r"line ([0-9]+), column ([0-9]+)", place):
            above = text.split("\n")[: int(found[1]) - 1]
            offset = sum(len(line) + 1 for line in above) + int(found[2]) - 1
        raise _syntax_error("TOML", text, offset, _cure(complaint)) from None
    except ValueError:
        raise _long_number("TOML", text) from None


def _cure(complaint: str) -> str:
    return next(cure for words, cure in _CURES.items() if re.search(words, complaint.lower()))


def _syntax_error(language: str, text: str, offset: int, cure: str) -> Refusal:
    offset = min(offset, len(text.rstrip()))
    before, after = text[:offset].rpartition("\n")[2], text[offset:].partition("\n")[0]
    if after.startswith(tuple("“”„‘’")):
        cure = 'Change its curly quotes to straight ones: ".'
    line, near = text.count("\n", 0, offset) + 1, tidy(before[-20:] + after[:20])
    return Refusal(f"Line {line} is not valid {language}, near {quote(near)}.", cure)


def _long_number(language: str, text: str) -> Refusal:
    longest = max(re.finditer("[0-9_]+", text), key=lambda found: len(found[0]))
    return _syntax_error(
        language, text, longest.start(), "That number has too many figures. Shorten it."
    )


def _require_shallow(text: str) -> None:
    """Parsers recurse, so this comes first. TOML also nests by the dots in a key."""
    bare = _STRING_OR_COMMENT.sub("_", text)
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[\[\]{}]", bare))
    if max(depths, default=0) > MOST_DEPTH or _DOTTED_TOO_DEEP.search(bare):
        raise Refusal(
            f"That file is nested more than {MOST_DEPTH} deep, which is the limit.",
            "Check that each [ and { is closed.",
        )


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((twice, _),) = Counter(key for key, _ in pairs).most_common(1)
        name = fields.get("name")
        start = quote(pairs[0][0])
        place = quote(name) if isinstance(name, str) else f"the {{ }} that starts with {start}"
        raise Refusal(f"The field {quote(twice)} is given twice in {place}. Remove one.")
    return fields
