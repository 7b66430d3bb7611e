"""Putting characters in craft, and giving NPCs skills."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.model import build
from rules.basics.refusal import Refusal, count, listing, quote
from rules.campaign import finding, seats
from rules.campaign.boarding import Craft, Vessel, berths, party_side, seat_in
from rules.campaign.characters import SheetText
from rules.campaign.figures import from_abilities, set_figure
from rules.campaign.finding import PeopleNames
from rules.campaign.reader import read_sheet
from rules.campaign.sheets import with_entries
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Side, UnitName, UnitNames
from rules.engine.moves import Move
from rules.engine.muster import Added, muster
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed, likeliest_types
from rules.state.abilities import Abilities
from rules.state.catalogue import Muster
from rules.state.party import Person
from rules.state.unit import Sheet, Unit

_CRAFT = tuple(map(lookup.sheet_kind, Craft.__args__))
_VESSELS = tuple(map(lookup.sheet_kind, Vessel.__args__))


class Launched(Added):
    """The games take them in as they do any latecomer. The table hears who sits in them."""


class SkillsGiven(Event):
    unit: Unit


def _craft(scene: Scene, _typed: Typed) -> Iterable[str]:
    sheets = [sheet for kind in _CRAFT for sheet in scene.catalogue.all(kind)]
    return (sheet.name for sheet in likeliest_types(scene, sheets))


def _available(scene: Scene, people: list[Person]) -> list[Person]:
    seats.require_here(scene, people)
    if gone := next((person for person in people if person.fate), None):
        raise Refusal(f"{gone.name} is {gone.fate}.")
    if hurt := next((person for person in people if not seats.is_fit(person)), None):
        raise Refusal(f"{hurt.name} is down. The GM's /pc rest puts them back on their feet.")
    return people


class Launch(Move[tuple[list[Person], Sheet]], verb="pc launch"):
    """GM: add a fighter for each character, or one ship for them all to crew."""

    craft: Annotated[str, Suggest(_craft)]
    """From the catalogue, like Starfury or Omega"""
    names: PeopleNames | None = None
    """Who goes. By default all of the party who are not in a craft"""
    side: Side | None = None
    """By default the side that is open to players"""

    def plan(self, scene: Scene) -> tuple[list[Person], Sheet]:
        scene.require_gm("launch craft")
        people = finding.some(scene, self.names)
        if self.names is None:
            units = [(person, seats.unit_of(scene, person)) for person in people]
            people = [p for p, unit in units if not isinstance(unit, Craft) or unit.out]
            people = [person for person in people if person.id not in scene.party.away] or people
            people = [person for person in people if seats.is_fit(person)] or people
        if not people:
            raise Refusal("Everyone is in a craft already. Say who moves, in the names option.")
        if (sheet := scene.catalogue.search(self.craft, *_CRAFT)) is None:
            known = listing(_craft(scene, {}))
            raise Refusal(f"There is no fighter or ship called {quote(self.craft)}. Try {known}.")
        return _available(scene, people), sheet

    def resolve(self, scene: Scene, plan: tuple[list[Person], Sheet]) -> Sequence[Event]:
        (people, sheet), side = plan, self.side or party_side(scene)
        count = 1 if isinstance(sheet, _VESSELS) else len(people)
        wanted = build(Muster, {"type": sheet.name, "count": count, "side": side})
        craft = muster(scene, wanted, sheet).added
        seated = [seat_in(scene, p, craft[place % count]) for place, p in enumerate(people)]
        return [Launched(craft), *seated]


class Board(Move[tuple[list[Person], Unit]], verb="pc board"):
    """Move a character to a craft on the board: a free fighter, a flight, or a ship to crew."""

    unit: UnitName
    """The craft"""
    names: PeopleNames | None = None
    """Who goes. By default your own character"""

    def plan(self, scene: Scene) -> tuple[list[Person], Unit]:
        unit = lookup.find(scene, self.unit, Unit)
        people = finding.some(scene, self.names) if self.names else [finding.one(scene, None)]
        for person in () if scene.gm else people:
            finding.require_control(scene, person)
            if seats.unit_of(scene, person) and scene.encounter.turn:
                raise Refusal(f"{person.name} is in the fight already. Only the GM can move them.")
        if not isinstance(unit, Craft) or unit.out:
            raise Refusal(f"{unit.name} is {unit.out or 'no craft'}. Name a fighter or a ship.")
        if unit.hidden:
            raise Refusal(f"{unit.name} is hidden. Reveal it before anyone boards it.")
        if not (scene.gm or unit.side in scene.sides_open_to(scene.user)):
            raise Refusal(f"The side {unit.side} is not open to you.")
        if aboard := next((p for p in people if seats.unit_of(scene, p) is unit), None):
            raise Refusal(f"{aboard.name} is there already.")
        is_anothers = not scene.gm and scene.seats.claims.get(unit.id, scene.user) != scene.user
        if len(unit.crew) + len(people) > berths(unit) or (is_anothers and berths(unit) == 1):
            room = count(berths(unit), "character")
            raise Refusal(f"{unit.name} has room for {room}. Name another craft.")
        return _available(scene, people), unit

    def resolve(self, scene: Scene, plan: tuple[list[Person], Unit]) -> Sequence[Event]:
        return [seat_in(scene, person, plan[1]) for person in plan[0]]


class GiveSkills(Move[list[Unit]], verb="unit skills"):
    """GM: give NPCs attributes and skills, written as on a player character's sheet."""

    unit: UnitNames
    """Units or groups"""
    sheet: SheetText
    """Like: Charm 5, Intimidation 3 Charm, Notice = 9"""

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_gm("give NPCs skills")
        units = lookup.find_all(scene, self.unit, Unit, whole=True)
        if own := next(
            (unit for unit in units if unit.crew and isinstance(unit, seats.Alone)), None
        ):
            raise Refusal(f"{own.name} is a player character. Use /pc edit.")
        return units

    def resolve(self, _scene: Scene, units: list[Unit]) -> Sequence[Event]:
        for unit in units:
            give_skills(unit, self.sheet)
        return [SkillsGiven(unit) for unit in units]


def give_skills(unit: Unit, text: str) -> None:
    """The figures that its game uses follow from the sheet, as a player character's do."""
    written = read_sheet(text, unit.name)
    fortune = written.facts.pop("full_fortune", unit.fortune)
    unit.fortune = written.facts.pop("fortune", fortune)
    if written.facts:
        raise Refusal(f"An NPC's {next(iter(written.facts))} is set with /unit edit. Leave it out.")
    unit.abilities = with_entries(unit.abilities or Abilities(), written)
    for name, score in from_abilities(unit.abilities, unit).items():
        set_figure(unit, name, score)
