"""The types and scenarios that a table can draw on: the built-in ones, and its server's own."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Annotated, Any, TypeVar

from pydantic import Field, JsonValue

from rules.basics.geometry import Coordinate, Facing
from rules.basics.house import House
from rules.basics.model import Frozen, Name, Note, Title, load, load_all
from rules.basics.names import choose, fold, matches
from rules.basics.refusal import Refusal, listing, quote
from rules.state.deck_text import LONGEST_PLAN, read_deck
from rules.state.encounter import MOST_UNITS
from rules.state.fleet.battle import generated_sheets
from rules.state.fleet.ships import ShipSheet
from rules.state.intentions import Aim
from rules.state.kinds import UNIT_KINDS, AnySheet
from rules.state.map import Layout, Movement
from rules.state.terrain import MOST_TERRAIN, Terrain
from rules.state.unit import Sheet, Unit

S = TypeVar("S", bound=Sheet)


class UnitsWanted(Frozen):
    """Some units of one type, as a scenario, a roster or `/unit add` asks for them."""

    type: Annotated[str, Field(max_length=100)]
    name: Name | None = None
    count: Annotated[int, Field(ge=1, le=MOST_UNITS)] = 1
    side: Name | None = None
    hidden: bool = False
    at: tuple[Coordinate, Coordinate] | None = None
    """Where the first one starts, if there is a map. The rest line up to its starboard."""
    place: Name | None = None
    """Where they all start on a deck plan."""
    hex: tuple[Coordinate, Coordinate] | None = None
    """The column and the row where the first starts on a hex map. The rest line up beside it."""
    facing: Annotated[int, Field(ge=1, le=12)] = 12
    speed: Annotated[float, Field(ge=0, le=1000)] = 0
    figures: dict[str, JsonValue] = Field(default_factory=dict)
    """Edits for each of them, as `/unit edit` names the fields."""
    first: dict[str, JsonValue] = Field(default_factory=dict)
    """Further edits for the first of them, such as a leader's."""

    @property
    def has_secrets(self) -> bool:
        edited = {*map(fold, (*self.figures, *self.first))}
        return self.hidden or not edited.isdisjoint(Unit.gm_only)


class NamedObjective(Aim):
    unit: Name | None = None


class OpeningRange(Frozen):
    """How far apart units start, in a game that is played on the players' own map."""

    unit: Name
    """A unit, a group or a side, as is `target`."""
    target: Name
    range: Annotated[int, Field(ge=0, le=999)]
    facing: Facing | None = None
    """The target's side that the unit sees."""


class Scenario(Frozen):
    name: Name
    title: Title | None = None
    briefing: Note = ""
    movement: Movement = "none"
    map: Movement | None = None
    """The movement that `/play` opens it with, if that is not the one above."""
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MOST_TERRAIN)] = ()
    deck: Annotated[str, Field(max_length=LONGEST_PLAN)] | None = None
    """A deck plan, as `/deck` takes it."""
    open_sides: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    objectives: Annotated[tuple[NamedObjective, ...], Field(max_length=20)] = ()
    ranges: Annotated[tuple[OpeningRange, ...], Field(max_length=100)] = ()
    """A later one replaces an earlier for the same two units."""
    units: Annotated[tuple[UnitsWanted, ...], Field(min_length=1, max_length=MOST_UNITS)]

    @property
    def layout(self) -> Layout:
        return Layout(terrain=self.terrain, deck=read_deck(self.deck) if self.deck else None)

    @property
    def usual_movement(self) -> Movement:
        return self.map or self.movement


class Library(Frozen):
    """The schema of built-in data files and homebrew files alike."""

    types: tuple[AnySheet, ...] = ()
    scenarios: tuple[Scenario, ...] = ()


@cache
def built_in() -> tuple[Library, ...]:
    generated = Library.model_validate({"types": generated_sheets()})
    return *load_all(Library, "types/*.toml"), generated, *load_all(Library, "scenarios/*.toml")


class Catalogue:
    """Homebrew overrides a built-in of the same name. It is fetched only if it is needed."""

    def __init__(self, homebrew: Callable[[], Iterable[Library]] = tuple) -> None:
        self._homebrew = homebrew
        self._found: dict[tuple[str, tuple[type, ...]], list[Any]] = {}

    @cached_property
    def homebrew(self) -> tuple[Library, ...]:
        return tuple(self._homebrew())

    @property
    def _libraries(self) -> tuple[Library, ...]:
        return *built_in(), *self.homebrew

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        by_key = {fold(s.name): s for library in self._libraries for s in library.scenarios}
        return {scenario.name: scenario for scenario in by_key.values()}

    @cached_property
    def _sheets(self) -> dict[str, Sheet]:
        return {fold(sheet.name): sheet for library in self._libraries for sheet in library.types}

    def all(self, kind: type[S]) -> list[S]:
        return [sheet for sheet in self._sheets.values() if isinstance(sheet, kind)]

    def search(self, typed: str, *kinds: type[S]) -> S | None:
        """The type that a name or an alias means. A type's own name beats another's alias."""
        exact = self._sheets.get(fold(typed))
        if isinstance(exact, kinds):
            return exact
        key = fold(typed), kinds
        if key not in self._found:  # A scenario may ask for one alias on every line.
            sheets = [sheet for sheet in self._sheets.values() if isinstance(sheet, kinds)]
            self._found[key] = matches(typed, sheets, lambda sheet: (sheet.name, *sheet.aliases))
        found: list[S] = self._found[key]
        if len(found) > 1:
            raise Refusal(f"{quote(typed)} could be {listing(s.name for s in found)}. Say which.")
        return found[0] if found else None

    def sheet(self, typed: str, kind: type[S]) -> S:
        sheet = self.search(typed, kind)
        if sheet is None:
            fitting = [s.name for s in self.all(kind) if kind is not Sheet or s.kind in UNIT_KINDS]
            alike = get_close_matches(typed.title(), fitting, n=3)
            known = listing(dict.fromkeys([*alike, *fitting]))
            raise Refusal(f"There is no type called {quote(typed)}. Try {known}.")
        return sheet

    def scenario(self, typed: str) -> Scenario:
        return self.scenarios.get(typed) or choose(typed, self.scenarios, "scenario")


class _Printed(Frozen):
    both_ways: tuple[int, ...]
    rows: tuple[int, ...] = ()


class _Sheets(Frozen):
    ships: dict[str, _Printed]


_PRINTED = load(_Sheets, "fleet", "printed.toml").ships


def as_read(sheet: S, house: House) -> S:
    """A type as this table reads it. Homebrew that takes a built-in's name is left alone."""
    printed = _PRINTED.get(sheet.name) if house.ship_sheets == "as-printed" else None
    if not (printed and isinstance(sheet, ShipSheet)):
        return sheet
    if not any(sheet is each for library in built_in() for each in library.types):
        return sheet
    weapons = tuple(
        mount.but(arcs="FA") if place in printed.both_ways else mount
        for place, mount in enumerate(sheet.weapons, 1)
    )
    figures = {"weapons": weapons, "rows": printed.rows or sheet.rows, "house": (), "note": ""}
    return sheet.but(**figures)
