"""A model as the database keeps it: JSON with every field spelled out, and a version."""

from pydantic import BaseModel
from pydantic_core import from_json

from rules.basics.model import M
from rules.formats.versions import VERSION, Part, opened

_OPENING = f'{{"version":{VERSION},'
"""How today's begin. They need no upgrade, so pydantic reads the rest as it stands."""


def written(model: BaseModel) -> str:
    return _OPENING + model.model_dump_json().removeprefix("{")


def read(model: type[M], part: Part, text: str) -> M:
    if text.startswith(_OPENING):
        return model.model_validate_json("{" + text.removeprefix(_OPENING))
    return model.model_validate(opened(part, from_json(text)))
