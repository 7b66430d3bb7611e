"""Finding a character a place in the encounter."""

from collections.abc import Sequence
from typing import Literal

from rules.basics.model import build
from rules.basics.names import fold, stem
from rules.campaign import seats
from rules.campaign.missing import Missing
from rules.engine.events import Event
from rules.engine.muster import muster
from rules.engine.scene import Scene
from rules.state.catalogue import Muster
from rules.state.fighter import Fighter
from rules.state.fleet import Group
from rules.state.freespace import Flight
from rules.state.freespace_ships import Warship
from rules.state.party import Person
from rules.state.personal import Character, CharacterSheet
from rules.state.ship import Ship
from rules.state.unit import MOST_CREW, Unit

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
    (unit,) = muster(scene, build(Muster, fields | {"side": party_side(scene)}), sheet).added
    unit.position = scene.encounter.personal.party_places.pop(person.id, None)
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
    is_free = person.id not in scene.party.away and seats.is_fit(person)
    return is_free and bool(place_for(scene, person) or (is_open and is_on_foot(scene)))
