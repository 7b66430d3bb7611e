"""Who is at the table. This lives beside the encounter, so that undo never unseats anyone."""

from pydantic import Field

from rules.basics.model import Model


class Seats(Model):
    gms: list[int] = Field(default_factory=list)
    claims: dict[int, int] = Field(default_factory=dict)
    """Each claimed unit's player."""
