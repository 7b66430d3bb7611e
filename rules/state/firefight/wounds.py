"""Hits, the wounds that they make, and the table that turns one into the other."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.basics.model import Amount, Few, Frozen, Modifier, Name, Score
from rules.state.unit import Sheet

Severity = Annotated[int, Field(ge=-999, le=2_000_000)]


class Wound(Frozen):
    """One band of a wound table."""

    name: Name
    least: Score = 0
    """The severity at which it starts. The first band also takes any that is lower."""
    impairment: Score = 0
    stun: Score | None = None
    """The difficulty of its stun check, if it has one."""
    aid: Score | None = None
    """The difficulty of treating it, if it can be treated."""
    grave: bool = False
    """Whether its victim is asked about spending Fortune. They always are for a mortal one."""
    mortal: bool = False


class WoundTable(Sheet):
    kind: Literal["wound-table"] = "wound-table"
    bands: Annotated[tuple[Wound, ...], Field(min_length=1, max_length=12)]
    head: Modifier = 0
    chest: Modifier = 0
    abdomen: Modifier = 0
    limb: Modifier = 0
    """These four are added to a hit's severity. A hand counts as a limb."""
    critical: Modifier = 0
    """Added for a critical aimed shot or blow."""
    minutes: Annotated[int, Field(ge=1, le=1440)] = 10
    """How long someone lasts with a mortal wound, before the GM is asked whether they live."""

    @model_validator(mode="after")
    def _ascends(self) -> Self:
        if any(a.least >= b.least or a.mortal > b.mortal for a, b in pairwise(self.bands)):
            raise ValueError("list the bands from the lightest up, each with a higher least")
        if self.bands[0].mortal:
            raise ValueError("the first of the bands cannot be mortal")
        return self

    def wound(self, severity: int, eased: int = 0) -> Wound:
        """The band of a severity, or the one that is so many steps lighter."""
        reached = sum(severity >= band.least for band in self.bands[1:])
        return self.bands[max(0, reached - eased)]


class Hit(Frozen):
    damage: Amount
    location: Name
    severity: Severity | None = None
    wound: Wound | None = None
    """Unset if the hit is only recorded, for the GM to look up in the core book."""
    eased: Few = 0
    """The steps by which Fortune and first aid have made it lighter."""
    treated: bool = False
    """Whether aid has been tried, which it can be once."""
    burn: bool = False
    """Whether it is an incendiary's, and so grows while that burns."""
    minutes: Amount = 0
    """If it is mortal, those left until the GM is asked whether its victim lives."""
    awaits: Literal["check", "ruling"] | None = None
    """`check` until its stun check is rolled, or `ruling` until the GM rules on a recorded hit."""

    @property
    def impairment(self) -> int:
        return self.wound.impairment if self.wound else 0

    @property
    def mortal(self) -> bool:
        return bool(self.wound and self.wound.mortal)


def impairment_of(hits: Iterable[Hit]) -> int:
    """What comes off every check that their victim makes, and off a pilot's score."""
    return sum(hit.impairment for hit in hits)


def fells(hits: Iterable[Hit], endurance: int) -> bool:
    """Whether these wounds put someone down, with no check."""
    hits = list(hits)
    return any(hit.mortal for hit in hits) or impairment_of(hits) >= max(1, endurance)
