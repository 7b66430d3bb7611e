"""Every kind of sheet and unit. A stored one names its `kind`, and a unit's is its sheet's."""

from typing import Annotated, Any, TypeAlias, get_args

from pydantic import Field, TypeAdapter, ValidationError

from rules.basics.error_messages import explain
from rules.basics.refusal import Refusal
from rules.state.fighters import Fighter, FighterSheet
from rules.state.firefight import characters
from rules.state.fleet import battle
from rules.state.fleet.ships import Ship, ShipSheet
from rules.state.freespace import flights
from rules.state.missiles import Salvo, SalvoSheet

AnySheet: TypeAlias = Annotated[
    FighterSheet | ShipSheet | SalvoSheet | characters.Sheets | battle.Sheets | flights.Sheets,
    Field(discriminator="kind"),
]
AnyUnit: TypeAlias = Annotated[
    Fighter | Ship | Salvo | characters.Units | battle.Units | flights.Units,
    Field(discriminator="kind"),
]

UNIT_KINDS = {kind.model_fields["kind"].default for kind in get_args(get_args(AnyUnit)[0])}
"""The other kinds of sheet are equipment."""

_UNIT: TypeAdapter[AnyUnit] = TypeAdapter(AnyUnit)


def build_unit(fields: dict[str, Any]) -> AnyUnit:
    """Make a unit of whatever kind the fields say, or refuse and name the one at fault."""
    if fields["kind"] not in UNIT_KINDS:
        raise Refusal(f"A {fields['kind']} is equipment, and cannot be a unit.")
    try:
        return _UNIT.validate_python(fields)
    except ValidationError as error:
        cause = explain(error, AnyUnit).removeprefix("sheet").lstrip(".: ")
        raise Refusal(f"That does not fit the sheet: {cause}") from None
