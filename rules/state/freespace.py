"""The units and state of the freespace game."""

from typing import ClassVar, Literal, TypeAlias

from rules.state.unit import GameState, Sheet, Unit


class FlightSheet(Sheet):
    kind: Literal["flight"] = "flight"


class Flight(Unit):
    noun: ClassVar[str] = "flight"

    kind: Literal["flight"] = "flight"
    sheet: FlightSheet


class Freespace(GameState):
    """What this game keeps beside its units."""


Sheets: TypeAlias = FlightSheet
Units: TypeAlias = Flight
