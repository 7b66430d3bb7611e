"""What people plainly meant, put as the models spell it. Validation refuses whatever is left."""

import re
from collections.abc import Iterable
from typing import Any

from rules.basics.error_messages import Shape
from rules.basics.names import fold
from rules.basics.typed import words

_SWITCH = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def respelled(value: Any, shape: Shape) -> Any:  # noqa: ANN401
    if value is None or (value == "" and shape.optional):
        return None
    if shape.holds is list and shape.item:
        return [respelled(item, shape.item) for item in _as_list(value, shape.item)]
    if isinstance(value, dict):
        return _fields(value, shape)
    if shape.choices:
        return _meant(value, shape.choices)
    if isinstance(value, bool) and shape.holds in (int, float):
        return str(value).lower()  # Or validation would take true for 1.
    return str(value) if shape.holds is str and type(value) in (int, float) else value


def renamed(fields: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """`At Ship` as `at_ship`. A second spelling of one field stays as it is, to be refused."""
    if fields.keys() <= set(names):
        return dict(fields)
    free = {fold(name): name for name in names if name not in fields}
    return {free.pop(fold(name), name): value for name, value in fields.items()}


def _fields(fields: dict[str, Any], shape: Shape) -> dict[str, Any]:
    if shape.kinds:
        kind = _meant(renamed(fields, ["kind"]).get("kind"), shape.kinds)
        shape = shape.kinds.get(str(kind), Shape())
    return {
        name: respelled(value, shape.part(name))
        for name, value in renamed(fields, shape.fields).items()
    }


def _as_list(value: object, item: Shape) -> Iterable[object]:
    """A list of one needs no brackets, and numbers may be typed as in a command: `"3 3 4"`."""
    if isinstance(value, str) and (item.holds in (int, float) or not value):
        return words(value)
    return value if isinstance(value, list) else [value]


def _meant(typed: object, choices: Iterable[str | int]) -> object:
    text = re.sub(r"\.0*$", "", str(typed).strip())
    key = text if text.startswith("-") else fold(text)
    spellings = {fold(str(choice)): choice for choice in choices}
    return spellings.get(key, spellings.get(_SWITCH.get(key, key), typed))
