"""The base of everything that is stored or read from a file, and its bounded field types."""

import tomllib
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from rules.basics.names import NAME_LENGTH, fold, tidy, unquote
from rules.basics.refusal import Refusal, quote

M = TypeVar("M", bound=BaseModel)

Origin = Literal["supplement", "core", "house"]


class Model(BaseModel):
    """State that rules change in place."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Frozen(Model):
    """Data that is shared, and so never changed."""

    model_config = ConfigDict(frozen=True)


def _name(text: str) -> str:
    name = unquote(text)
    if not fold(name):
        raise ValueError("a name needs at least one letter or figure")
    if len(name) > NAME_LENGTH:
        raise ValueError(f"a name has at most {NAME_LENGTH} characters")
    if "," in name or ";" in name:
        raise ValueError("a name cannot hold a comma or semicolon, which separate names in lists")
    return name


Name = Annotated[str, AfterValidator(_name)]
Note = Annotated[str, Field(max_length=600), AfterValidator(tidy)]
Few = Annotated[int, Field(ge=0, le=20)]
Score = Annotated[int, Field(ge=0, le=99)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Modifier = Annotated[int, Field(ge=-99, le=99)]


def explain(error: ValidationError) -> str:
    """The first fault that validation found, with the field that it is in."""
    fault = error.errors()[0]
    where = ".".join(str(p + 1) if isinstance(p, int) else p[:40] for p in fault["loc"])
    cause = fault["msg"].removeprefix("Value error, ")[:300]
    if fault["type"] == "extra_forbidden":
        cause = "there is no such field"
    elif isinstance(fault["input"], str | int | float) and fault["type"] != "json_invalid":
        cause += f" (got {quote(str(fault['input']))})"
    return f"{where}: {cause}." if where else f"{cause[0].upper()}{cause[1:]}."


def build(model: type[M], fields: dict[str, Any]) -> M:
    """Make a model from users' figures, or refuse and name the one at fault."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise Refusal(explain(error)) from None


def load(model: type[M], path: str) -> M:
    """Read one of the built-in data files."""
    return model.model_validate(tomllib.loads((files("rules") / "data" / path).read_text("utf-8")))


def load_all(model: type[M], folder: str) -> list[M]:
    names = sorted(file.name for file in (files("rules") / "data" / folder).iterdir())
    return [load(model, f"{folder}/{name}") for name in names if name.endswith(".toml")]
