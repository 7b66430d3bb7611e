"""Whatever is written carries a version, and is upgraded as it is read.

`shapes/N.json` lists every field of version N, with its default. An old document takes its missing
figures from there and never from today's models, so a default is free to change with the version.
"""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

from rules.basics.refusal import Refusal, quote
from rules.formats import to_version_2, to_version_3

Fields = dict[str, Any]
Part = Literal["encounter", "house", "seats", "library", "charter", "person", "changes", "story"]

VERSION = 3
SHAPES = Path(__file__).parent / "shapes"
STEPS: dict[int, Mapping[str, Callable[[Fields], Fields]]] = {
    2: to_version_2.STEPS,
    3: to_version_3.STEPS,
}
"""For each version, what makes each part that has changed out of the version before."""


def stamped(fields: Fields) -> Fields:
    return {"version": VERSION, **fields}


def take_version(fields: Fields, what: str) -> int:
    """Remove a document's version and return it. Release 1.0 wrote none on most things."""
    typed = str(fields.pop("version", 1))
    found = re.fullmatch(r"\s*([0-9]{1,8})(\.0*)?\s*", typed)
    version = int(found[1]) if found else 0
    if version < 1:
        raise Refusal(f"version: must be a whole number, 1 to {VERSION} (got {quote(typed)}).")
    if version > VERSION:
        raise Refusal(
            f"That {what} is from a newer Babcom, and this one reads up to version {VERSION}. "
            "Ask whoever hosts the bot to upgrade it."
        )
    return version


def opened(part: Part, stored: Fields) -> Fields:
    """A stamped document, as today's model takes it."""
    fields = dict(stored)
    return upgraded(part, fields, take_version(fields, part))


def upgraded(part: Part, fields: Fields, version: int) -> Fields:
    """They may have been edited by hand, so a step passes over whatever has the wrong shape."""
    for old in range(version, VERSION):
        fields = _whole(part, fields, old)
        if step := STEPS[old + 1].get(part):
            fields = step(fields)
    return _whole(part, fields, VERSION) if version < VERSION else fields


def _whole(part: Part, fields: Fields, version: int) -> Fields:
    """So a field that a version only adds needs no step."""
    return dict(_filled(fields, part, _defaults(version)))


def _filled(value: Any, path: str, defaults: Mapping[str, Fields]) -> Any:  # noqa: ANN401
    """A copy, with the default of every field that was left out."""
    if isinstance(value, list):
        return [_filled(item, path, defaults) for item in value]
    if not isinstance(value, dict):
        return value
    if f"{path}.*" in defaults:  # Its keys are data, such as units' ids.
        return {key: _filled(part, f"{path}.*", defaults) for key, part in value.items()}
    of_its_kind = f"{path}.{value.get('kind')}"
    path = path if path in defaults else of_its_kind
    whole = defaults.get(path, {}) | value
    return {name: _filled(part, f"{path}.{name}", defaults) for name, part in whole.items()}


@cache
def _defaults(version: int) -> dict[str, Fields]:
    shapes = json.loads((SHAPES / f"{version}.json").read_text("utf-8"))
    return {
        path: {name: field["default"] for name, field in fields.items() if "default" in field}
        for path, fields in shapes.items()
    }
