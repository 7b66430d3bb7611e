"""Finding characters a place in the encounter, putting them in craft, and giving NPCs skills."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from rules.basics.model import build
from rules.basics.names import fold, stem
from rules.basics.refusal import Refusal, count, listing, quote
from rules.campaign import finding, seats
from rules.campaign.characters import SheetText
from rules.campaign.fates import Missing
from rules.campaign.finding import PeopleNames
from rules.campaign.seats import from_abilities, set_figure
from rules.campaign.sheet_notes import WrittenBelongings
from rules.campaign.sheet_reader import read_sheet
from rules.campaign.sheets import with_entries
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Side, UnitName, UnitNames
from rules.engine.moves import Move
from rules.engine.scene import Scene
from rules.engine.spawning import Added, give_places, spawn
from rules.engine.suggestions import Suggest, Typed, likeliest_types
from rules.state.campaign import Person
from rules.state.catalogue import UnitsWanted
from rules.state.fighters import Fighter
from rules.state.firefight.characters import Character, CharacterSheet
from rules.state.fleet.battle import Group
from rules.state.fleet.ships import Ship
from rules.state.freespace.flights import Flight
from rules.state.freespace.ships import Warship
from rules.state.unit import MOST_CREW, Abilities, Sheet, Unit

OWN_SIDE = "Party"
"""What they are called when no side is open to them."""
Vessel = Ship | Warship
Craft = Fighter | Vessel | Flight | Group


class Seated(Event):
    person: Person
    unit: Unit
    was: str
    """The unit's name before they took it."""


class LeftOut(Event):
    person: Person
    why: Literal["away", "down", "captured", "no craft"]


def berths(unit: Unit) -> int:
    """How many characters it carries. In a flight or a group, each has a craft of their own."""
    if isinstance(unit, Flight):
        return len(unit.flying)
    if isinstance(unit, Group):
        return unit.fighters
    return MOST_CREW if isinstance(unit, Vessel) else 1


def seat_in(scene: Scene, person: Person, unit: Unit, *, made: bool = False) -> Seated:
    was = unit.name
    seats.sit(scene, person, unit, made=made)
    return Seated(scene.party.people[person.id], unit, was)


def seat_party(scene: Scene) -> Sequence[Event]:
    waiting = [person for person in scene.party.active if not seats.unit_of(scene, person)]
    encounter = scene.encounter
    if encounter.units and not encounter.visible(gm=False):
        scene.seats.in_space = not any(unit.on_foot for unit in encounter.units)
    people = scene.party.people.values()
    captured = [LeftOut(person, "captured") for person in people if person.fate == "captured"]
    missing = [Missing(person) for person in people if person.fate == "missing"]
    return [*(seat(scene, person) for person in waiting), *captured, *missing]


def seat(scene: Scene, person: Person) -> Seated | LeftOut:
    if person.id in scene.party.away:
        return LeftOut(person, "away")
    if not seats.is_fit(person):
        return LeftOut(person, "down")
    if unit := place_for(scene, person):
        return seat_in(scene, person, unit)
    if not is_on_foot(scene):
        return LeftOut(person, "no craft")
    sheet = scene.catalogue.sheet("Person", CharacterSheet)
    is_taken = any(fold(unit.name) == fold(person.name) for unit in scene.encounter.units)
    fields = {"type": sheet.name, "name": None if is_taken else person.name}
    (unit,) = spawn(scene, build(UnitsWanted, fields | {"side": party_side(scene)}), sheet).added
    unit.position = scene.encounter.personal.party_places.pop(person.id, None)
    if scene.encounter.map.moves_units:
        scene.encounter.map.put(unit, unit.position)
    return seat_in(scene, person, unit, made=True)


def party_side(scene: Scene) -> str:
    """The first that is open and no secret. If there is none, they get their own."""
    encounter = scene.encounter
    if not (sides := encounter.view(gm=False).open_sides):
        encounter.open_sides = [*encounter.open_sides, OWN_SIDE]
    return sides[0] if sides else OWN_SIDE


def is_on_foot(scene: Scene) -> bool:
    seen = scene.encounter.visible(gm=False)
    return any(unit.on_foot for unit in seen) if seen else not scene.seats.in_space


def place_for(scene: Scene, person: Person) -> Unit | None:
    """A unit of their name, their player's craft, a free unit, or else a berth beside others."""
    encounter, claims = scene.encounter, scene.seats.claims
    able = [unit for unit in encounter.visible(gm=False) if not unit.out]
    sides = scene.sides_open_to(person.player)
    friendly = [unit for unit in able if unit.side in sides]
    free = [u for u in friendly if not u.crew and claims.get(u.id, person.player) == person.player]
    shared = [u for u in friendly if len(u.crew) < berths(u) and (u.crew or isinstance(u, Vessel))]
    choices = (
        [u for u in free if isinstance(u, seats.Alone) and fold(u.name) == fold(person.name)],
        [u for u in able if claims.get(u.id) == person.player and not u.crew and _suits(u)],
        sorted(filter(_suits, free), key=lambda unit: not isinstance(unit, Fighter)),
        sorted(shared, key=lambda unit: len(unit.crew)),
    )
    return next((units[0] for units in choices if units), None)


def _suits(unit: Unit) -> bool:
    """On foot they take the place of an extra such as Officer 2, but of nobody with a name."""
    if isinstance(unit, Character):
        return stem(unit.name) != unit.name and not (unit.hits or unit.abilities)
    return isinstance(unit, Craft)


def newcomer(scene: Scene, user: int) -> Person | None:
    """A player's active character, if none of theirs is in the fight. Solo play is no story."""
    if scene.seats.solo or not (person := scene.party.active_of(user)):
        return None
    sitting = [each for unit in scene.encounter.units for each in scene.party.aboard(unit)]
    return None if any(each.player == user and not each.fate for each in sitting) else person


def has_room_for(scene: Scene, person: Person) -> bool:
    """On foot there is always room, unless the GM has closed every side."""
    encounter = scene.encounter
    is_open = bool(encounter.open_sides or not encounter.visible(gm=False))
    if not is_free(scene, person):
        return False
    return bool(place_for(scene, person)) or (is_open and is_on_foot(scene))


def is_free(scene: Scene, person: Person) -> bool:
    """Whether they are fit, and in no other running encounter."""
    return person.id not in scene.party.away and seats.is_fit(person)


_CRAFT = tuple(map(lookup.sheet_kind, Craft.__args__))
_VESSELS = tuple(map(lookup.sheet_kind, Vessel.__args__))


class PartyLaunched(Added):
    """An `Added` with no wording, since each `Seated` that follows names the craft."""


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


class BringParty(Move[None], verb="bring the party", command=False):
    """The GM seats every character who has yet to join."""

    def plan(self, scene: Scene) -> None:
        scene.require_gm("bring the party")
        finding.require_party(scene)
        if all(seats.unit_of(scene, person) for person in scene.party.active):
            raise Refusal("The whole party is in this fight already.")

    def resolve(self, scene: Scene, _plan: None) -> Sequence[Event]:
        events = seat_party(scene)
        give_places(scene.encounter, [each.unit for each in events if isinstance(each, Seated)])
        return events


class LaunchParty(Move[tuple[list[Person], Sheet]], verb="pc launch"):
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
        people, sheet = plan
        side = self.side or party_side(scene)
        count = 1 if isinstance(sheet, _VESSELS) else len(people)
        wanted = build(UnitsWanted, {"type": sheet.name, "count": count, "side": side})
        craft = spawn(scene, wanted, sheet).added
        seated = [seat_in(scene, p, craft[place % count]) for place, p in enumerate(people)]
        return [PartyLaunched(craft), *seated]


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
        for unit in units:
            if unit.crew and isinstance(unit, seats.Alone):
                advice = "Use /pc edit, or /npc edit."
                raise Refusal(f"{unit.name} has a sheet in the campaign. {advice}")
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
    if written.belongings != WrittenBelongings():
        raise Refusal("A unit keeps no notes or gear. /npc create makes someone who does.")
    unit.abilities = with_entries(unit.abilities or Abilities(), written)
    for name, score in from_abilities(unit.abilities, unit).items():
        set_figure(unit, name, score)
