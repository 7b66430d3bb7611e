"""What validation found wrong, in our own words: the field, the cause and the cure."""

from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.basics.refusal import count, listing, quote

_BY_FAULT = {
    "greater_than_equal": "must be at least {ge:,.10g}",
    "less_than_equal": "must be at most {le:,.10g}",
    "greater_than": "must be more than {gt:,}",
    "less_than": "must be less than {lt:,}",
    "finite_number": "must be a number in figures",
    "int_parsing_size": "has too many figures",
    "string_too_long": "must have at most {max_length} characters",
    "value_error": "{error}",
}
_BY_TYPE = {
    "int": "a whole number",
    "float": "a number",
    "bool": "yes or no",
    "string": "text",
    "str": "text",
    "list": "a list, in [ ]",
    "tuple": "a list, in [ ]",
    "dict": "a set of fields, in { }",
    "model": "a set of fields, in { }",
}


@dataclass(frozen=True)
class Shape:
    """What a field may hold. With nothing set, it may hold anything."""

    holds: object = None
    """`int`, `str`, `list`, `dict` and so on."""
    optional: bool = False
    choices: tuple[str | int, ...] = ()
    fields: dict[str, "Shape"] = field(default_factory=dict)
    kinds: dict[str, "Shape"] = field(default_factory=dict)
    """The models that it may be, by the `kind` that each one names."""
    item: "Shape | None" = None
    length: int | None = None

    def part(self, step: str | int) -> "Shape":
        return self.fields.get(str(step)) or self.item or Shape()


def shape_of(annotation: object) -> Shape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return shape_of(parts[0])
    if origin is Literal:
        return Shape(choices=parts)
    if origin in (Union, UnionType):
        shapes = [shape_of(part) for part in parts if part is not NoneType]
        if len(shapes) == 1:
            return replace(shapes[0], optional=True)
        kinded = [shape for shape in shapes if "kind" in shape.fields]
        return Shape(kinds={str(shape.fields["kind"].choices[0]): shape for shape in kinded})
    if origin is dict:
        return Shape(dict, item=shape_of(parts[1]))
    if origin in (list, tuple):
        length = len(parts) if origin is tuple and ... not in parts else None
        return Shape(list, item=shape_of(parts[0]), length=length)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return _of_model(annotation)
    return Shape(annotation)


@cache
def _of_model(model: type[BaseModel]) -> Shape:
    fields = model.model_fields.items()
    return Shape(dict, fields={f.alias or name: shape_of(f.annotation) for name, f in fields})


def chief_fault(error: ValidationError) -> ErrorDetails:
    """A misspelt field is also a missing one, and the spelling is the cause."""
    faults = error.errors(include_url=False)
    return next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])


def is_past_a_limit(fault: ErrorDetails) -> bool:
    """Whether play could cause this fault, by pushing a figure past a limit other than 0."""
    limits = fault.get("ctx", {})
    return "le" in limits or limits.get("ge", 0) < 0


def explain(error: ValidationError, model: object = None) -> str:
    """One fault. Given the model that was being made, it can say what belongs there."""
    fault = chief_fault(error)
    path, holder, shape = _follow(shape_of(model), fault["loc"])
    if fault["type"] == "missing" and holder.length:
        path, shape = path[:-1], holder
    if fault["type"].startswith("union_tag"):
        path.append("kind")
    if fault["type"] == "extra_forbidden":
        cause = f"there is no such field. {_instead(path[-1], holder)}"
    else:
        cause = _cause(fault, shape)
    return f"{'.'.join(path)}: {cause}." if path else f"{cause[0].upper()}{cause[1:]}."


def _follow(shape: Shape, steps: tuple[str | int, ...]) -> tuple[list[str], Shape, Shape]:
    """The path as a user counts it, what holds the field at its end, and that field."""
    path, holder = [], Shape()
    for step in steps:
        if step in shape.kinds:
            shape = shape.kinds[str(step)]
        elif step != "[key]":
            path.append(str(step + 1) if isinstance(step, int) else step[:40])
            holder, shape = shape, shape.part(step)
    return path, holder, shape


def _instead(typed: str, holder: Shape) -> str:
    if likely := get_close_matches(typed.lower(), holder.fields, n=1):
        return f"Spell it {likely[0]}, or remove it"
    return f"Remove it, or use {listing(holder.fields, most=30)}" if holder.fields else "Remove it"


def _cause(fault: ErrorDetails, shape: Shape) -> str:
    found, given, limits = fault["type"], fault["input"], fault.get("ctx", {})
    if found.startswith("union_tag"):
        kinds = listing(shape.kinds, most=len(shape.kinds))
        return f"must be {kinds}{_got(limits.get('tag'))}"
    if found in ("missing", "too_long") and shape.length and isinstance(given, list | tuple):
        return f"must have {count(shape.length, 'value')} (got {len(given)})"
    if found == "missing":
        return f"is missing. Add it, as {_wanted(shape, '')}"
    if found == "too_short":
        return f"must have at least {count(limits['min_length'], 'value')}"
    if found == "too_long":
        return f"must have at most {count(limits['max_length'], 'value')}"
    if found in _BY_FAULT:
        return _BY_FAULT[found].format(**limits) + _got(given)
    return f"must be {_wanted(shape, found)}{_got(given)}"


def _wanted(shape: Shape, fault: str) -> str:
    """A fault of type names the type first: `int_parsing`."""
    if shape.length:
        return f"a list of {count(shape.length, 'value')}, in [ ]"
    held = "model" if shape.kinds else getattr(shape.holds, "__name__", "")
    plain = _BY_TYPE.get(fault.split("_")[0]) or _BY_TYPE.get(held, "a number, text or a list")
    return listing(shape.choices) or plain


def _got(given: object) -> str:
    if given is None or given == "":
        return " (got nothing)"
    return f" (got {quote(str(given))})" if isinstance(given, str | int | float) else ""
