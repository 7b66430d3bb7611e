"""An encounter as stored: JSON with a unit on each line, so that changes are cheap to find."""

from itertools import zip_longest

from pydantic import TypeAdapter

from rules.state.encounter import Encounter
from rules.state.kinds import AnyUnit

_UNIT: TypeAdapter[AnyUnit] = TypeAdapter(AnyUnit)
_START, _END = b'{"units":[', b"],"


def dump(encounter: Encounter) -> bytes:
    units = b"\n,\n".join([unit.__pydantic_serializer__.to_json(unit) for unit in encounter.units])
    rest = encounter.__pydantic_serializer__.to_json(encounter, exclude={"units"})
    return b"\n".join([_START, units, _END + rest[1:]])


def check(document: bytes, *, since: bytes) -> None:
    """Validate what has changed. A figure stored out of bounds would lock its table for good."""
    (*units, rest), (*old_units, old_rest) = document.split(b"\n"), since.split(b"\n")
    for unit, old in zip_longest(units, old_units):
        if unit != old and unit not in (_START, b",", b"", None):
            _UNIT.validate_json(unit)
    if rest != old_rest:
        Encounter.model_validate_json(_START + rest)


class Recent:
    """The encounters that were saved last, which their next commands need not parse again.

    Each is handed out once, since a rule changes it in place and may then be refused.
    """

    def __init__(self, room: int = 1_000_000) -> None:
        self._kept: dict[bytes, Encounter] = {}
        self._room = room
        """Bytes of documents that it may yet hold."""

    def take(self, document: bytes) -> Encounter:
        if document not in self._kept:
            return Encounter.model_validate_json(document)
        self._room += len(document)
        return self._kept.pop(document)

    def keep(self, document: bytes, encounter: Encounter) -> None:
        if document not in self._kept:
            self._kept[document] = encounter
            self._room -= len(document)
        while self._room < 0:
            self.take(next(iter(self._kept)))
