"""The units and state of the fleet game."""

from typing import ClassVar, Literal, TypeAlias

from rules.state.unit import GameState, Sheet, Unit


class GroupSheet(Sheet):
    kind: Literal["group"] = "group"


class Group(Unit):
    noun: ClassVar[str] = "group"

    kind: Literal["group"] = "group"
    sheet: GroupSheet


class Fleet(GameState):
    """What this game keeps beside its units."""


Sheets: TypeAlias = GroupSheet
Units: TypeAlias = Group


def generated_sheets() -> list[Sheet]:
    """The built-in types that follow from a formula rather than a list."""
    return []
