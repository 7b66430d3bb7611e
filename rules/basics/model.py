"""The base of everything that is stored or read from a file, and its bounded field types."""

import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from rules.basics.error_messages import explain
from rules.basics.names import NAME_LENGTH, fold, tidy, unquote
from rules.basics.refusal import Refusal
from rules.basics.typed import has_measure

_GAMES = Path(__file__).parents[1] / "games"

M = TypeVar("M", bound=BaseModel)

Origin = Literal["supplement", "core", "house"]


class Model(BaseModel):
    """State that rules change in place."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed, which are not checked."""
        return self.model_copy(update=changes)


class Frozen(Model):
    """Data that is shared, and so never changed."""

    model_config = ConfigDict(frozen=True)


def _title(text: str) -> str:
    name = unquote(text)
    if not fold(name):
        raise ValueError("a name needs at least one letter or figure")
    if len(name) > NAME_LENGTH:
        raise ValueError(f"a name has at most {NAME_LENGTH} characters")
    return name


@lru_cache(maxsize=4096)  # Otherwise checking names is half the cost of loading an encounter.
def _name(text: str) -> str:
    name = _title(text)
    if "," in name or ";" in name:
        raise ValueError("a name cannot hold a comma or semicolon, which separate names in lists")
    if has_measure(name):
        raise ValueError("a name cannot hold “at” or “bearing” and a number, which give distances")
    return name


Title = Annotated[str, AfterValidator(_title)]
"""A name that never stands in a list."""
Name = Annotated[str, AfterValidator(_name)]
Note = Annotated[str, Field(max_length=600), AfterValidator(tidy)]
Few = Annotated[int, Field(ge=0, le=20)]
Score = Annotated[int, Field(ge=0, le=99)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Modifier = Annotated[int, Field(ge=-99, le=99)]


def shaped(pattern: str, parts: str) -> AfterValidator:
    """Text that must fit a pattern, with words for it that a user can follow."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"must be made of {parts}")
        return text

    return AfterValidator(check)


def build(model: type[M], fields: dict[str, Any]) -> M:
    """Make a model from users' figures, or refuse and name the one at fault."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise Refusal(explain(error, model)) from None


def with_difference(
    now: Mapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any]:
    """`now`, with whatever was added, changed or removed between `before` and `after`."""
    kept = {name: value for name, value in now.items() if name in after or name not in before}
    changed = {
        name: new for name, new in after.items() if name not in before or before[name] != new
    }
    return kept | changed


def load(model: type[M], game: str, path: str) -> M:
    """Read one of the files in a game's data folder."""
    return _read(model, _GAMES / game / "data" / path)


def load_all(model: type[M], pattern: str) -> list[M]:
    """Read the data files of every game that fit a pattern, in the order of their names."""
    found = sorted(_GAMES.glob(f"*/data/{pattern}"), key=lambda path: path.name)
    return [_read(model, path) for path in found]


def _read(model: type[M], path: Path) -> M:
    return model.model_validate(tomllib.loads(path.read_text("utf-8")))
