"""A whole encounter as JSON, with the house rules that it is played under."""

from typing import Literal

from pydantic import ValidationError

from rules.basics.error_messages import chief_fault, explain, shape_of
from rules.basics.house import House
from rules.basics.model import Model
from rules.basics.names import fold
from rules.basics.refusal import Refusal, quote
from rules.files import spreadsheet
from rules.files.layout import as_json
from rules.files.roster import Roster, read_roster, read_workbook
from rules.files.spelling import respelled
from rules.files.upload import MOST_BYTES, Upload
from rules.files.validation import require_sound
from rules.formats.to_version_3 import has_tapped
from rules.formats.versions import VERSION, Fields, stamped, take_version, upgraded
from rules.state.encounter import Encounter

LARGEST_ENCOUNTER = 9 * 2**20
"""It leaves room in a file for the house rules, and for another way of spelling numbers."""


class Export(Model):
    format: Literal["babcom-encounter"]
    version: int
    house: House
    encounter: Encounter


def require_exportable(size: int, before: int = 0) -> None:
    """No encounter grows past what a file can hold. One that was stored larger may shrink."""
    if size > max(LARGEST_ENCOUNTER, before):
        raise Refusal(
            "That would take the encounter past 9 MiB, and it could no longer be exported.",
            "Remove some units first.",
        )


def write_export(view: Encounter, house: House) -> bytes:
    export = Export(format="babcom-encounter", version=VERSION, house=house, encounter=view)
    content = as_json(export.model_dump(mode="json"))
    if len(content) > MOST_BYTES:
        raise Refusal("That encounter is over the 10 MiB that a file can be. Remove some units.")
    return content


def read_import(name: str, content: bytes) -> Export | Roster:
    """Whichever of the two `/encounter import` was given."""
    if name.lower().endswith(spreadsheet.ENDINGS):
        return read_workbook(content)
    return read_encounter(Upload.of(name, content))


def read_encounter(upload: Upload) -> Export | Roster:
    if not upload.is_json and not upload.is_named(".toml"):
        return read_roster(upload)
    fields = respelled(upload.fields(), shape_of(Export))
    if {*map(fold, fields)} & {"types", "scenarios"}:
        raise Refusal("That looks like homebrew. Use /homebrew import.")
    if "format" not in fields:
        raise Refusal("That has no format field. Give a file from /encounter export, or a roster.")
    export = export_from(fields)
    _spell_sides_alike(export.encounter)
    require_sound(export.encounter)
    return export


def export_from(saved: Fields) -> Export:
    """An export of any version, as today's."""
    fields: Fields = {"house": {}} | saved
    version = take_version(fields, "export")
    if isinstance(house := fields["house"], dict):
        fields["house"] = upgraded("house", house, version)
    if isinstance(encounter := fields.get("encounter"), dict):
        only_typed = version < 3 and encounter.get("turn") and not has_tapped(encounter)
        if only_typed and isinstance(house, dict):
            fields["house"]["automation"] = "off"
        fields["encounter"] = upgraded("encounter", encounter, version)
    try:
        return Export.model_validate(stamped(fields))
    except ValidationError as error:
        raise Refusal(_unit_at_fault(error, fields) + explain(error, Export)) from None


def _unit_at_fault(error: ValidationError, fields: Fields) -> str:
    """A name is easier to find in the file than a place in the list."""
    match chief_fault(error)["loc"]:
        case "encounter", "units", int(place), *_:
            unit = fields["encounter"]["units"][place]
            if isinstance(unit, dict) and isinstance(unit.get("name"), str):
                return f"Unit {quote(unit['name'])}: "
    return ""


def _spell_sides_alike(encounter: Encounter) -> None:
    """A file edited by hand may have both Earth and earth. The spelling that is open wins."""
    sides = sorted(encounter.sides, key=lambda side: side not in encounter.open_sides)
    spellings = {fold(side): side for side in reversed(sides)}
    for unit in encounter.units:
        unit.side = spellings[fold(unit.side)]
    encounter.open_sides = [spellings.get(fold(side), side) for side in encounter.open_sides]
