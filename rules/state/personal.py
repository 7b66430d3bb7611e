"""The units and state of the personal game."""

from typing import ClassVar, Literal, TypeAlias

from rules.state.unit import GameState, Sheet, Unit


class CharacterSheet(Sheet):
    kind: Literal["character"] = "character"


class Character(Unit):
    noun: ClassVar[str] = "character"

    kind: Literal["character"] = "character"
    sheet: CharacterSheet


class Personal(GameState):
    """What this game keeps beside its units."""


Sheets: TypeAlias = CharacterSheet
Units: TypeAlias = Character
