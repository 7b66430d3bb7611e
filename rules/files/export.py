"""A whole encounter as JSON, with the house rules that it is played under."""

from typing import Literal

from rules.basics.house import House
from rules.basics.model import Model, build
from rules.basics.refusal import Refusal
from rules.files.layout import as_json
from rules.files.roster import Roster, read_roster
from rules.files.soundness import require_sound
from rules.files.upload import Upload
from rules.state.encounter import Encounter

VERSION = 1


class Export(Model):
    format: Literal["babcom-encounter"]
    version: Literal[1]
    house: House = House()
    encounter: Encounter


def write_export(view: Encounter, house: House) -> bytes:
    export = Export(format="babcom-encounter", version=1, house=house, encounter=view)
    return as_json(export.model_dump(mode="json"))


def read_encounter(upload: Upload) -> Export | Roster:
    """Whichever of the two `/encounter import` was given."""
    if not upload.is_json and not upload.is_named(".toml"):
        return read_roster(upload)
    fields = upload.fields()
    if fields.keys() & {"types", "scenarios"}:
        raise Refusal("That looks like homebrew. Use /homebrew import.")
    if "format" not in fields:
        raise Refusal("That is not a file from /encounter export: it has no format field.")
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal(
            f"That export is from a newer Babcom, and this one reads version {VERSION}. "
            "Ask whoever hosts the bot to upgrade it."
        )
    export = build(Export, fields)
    require_sound(export.encounter)
    return export
