"""Keeping a unit and the character who sits in it in agreement.

The campaign holds the truth. A unit takes its figures from the character whenever its encounter is
read, and what an order does to the unit's Fortune and wounds is then copied to the character.
"""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from rules.basics.model import build
from rules.basics.names import fold
from rules.basics.refusal import Refusal, listing
from rules.campaign.abilities import (
    PILOTING,
    RANGED,
    TACTICS,
    Fits,
    at_skill,
    attribute_of,
    best_of,
    family,
    key,
)
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.engine.spawning import renumber
from rules.state.campaign import Person
from rules.state.fighters import Fighter
from rules.state.firefight.characters import Character, CharacterSheet
from rules.state.firefight.equipment import GrenadeKind
from rules.state.firefight.wounds import fells
from rules.state.fleet.ships import MOST_TELEPATHS, Ship
from rules.state.unit import MOST_CREW, Abilities, Seat, Skill, Unit

Figures = dict[str, Any]
"""By the names of the unit's fields, or its sheet's."""
FROM_SKILLS = {PILOTING: "pilot", RANGED: "ability", TACTICS: "tactics"}
_SCORES = ("endurance", "initiative", "strength", "toughness", "armour")
_TRAINING = {
    "unarmed": ("Unarmed", "Combat: Unarmed"),
    "melee": ("Melee", "Combat: Melee", "Combat: Armed"),
    "medical": ("Medical", "Medicine", "First Aid", "Medical, Emergency"),
}
_GUNS = {
    "pistol": ("pistol", "handgun", "sidearm"),
    "longarm": ("longarm", "rifle"),
    "heavy": ("heavy", "heavyweapon", "longarm", "rifle"),
}
"""The specialties that suit each size of weapon [house]."""
_USUAL_ENDURANCE = 5
_LEAST_USEFUL_RATING = 2
Alone = Fighter | Character
"""The units that are one person, and so have that person's name and Fortune."""


def fitting(unit: Unit | None, skill: str) -> Fits | None:
    """Which specialties suit a unit's craft or weapon. With None, any does."""
    if isinstance(unit, Fighter) and family(skill) in (PILOTING, TACTICS):
        names = ["fighter", "starfighter", unit.sheet.name, *unit.sheet.aliases]
    elif isinstance(unit, Character) and family(skill) == RANGED and (gun := unit.sheet.weapon):
        names = [*_GUNS[gun.size], *gun.names, "ppg" if gun.ppg else "slug thrower"]
    else:
        return None
    return lambda specialty: fold(specialty).removesuffix("s") in map(fold, names)


def from_abilities(sheet: Abilities, unit: Unit, impairment: int = 0) -> Figures:
    """What the sheet does not settle is left out, and stays as the unit's type has it."""

    def total(skill: str) -> int | None:
        found = best_of(sheet, skill, fitting(unit, skill) or bool)
        return found.total if found.parts and (found.trained or skill != TACTICS) else None

    if isinstance(unit, Fighter):
        pilot, tactics = total(PILOTING), total(TACTICS)
        flies = None if pilot is None else pilot - impairment
        found = {"pilot": flies, "tactics": tactics and tactics - impairment}
    elif isinstance(unit, Character):
        found = {name: score[1] for name in _SCORES if (score := attribute_of(sheet, name))}
        found["ability"] = total(RANGED)
        found |= {name: _trained(sheet, skills) for name, skills in _TRAINING.items()}
    else:
        found = {}
    return {name: min(99, max(0, score)) for name, score in found.items() if score is not None}


def unpaired(sheet: Abilities, figure: str) -> Skill | None:
    """The skill that would give a figure such as `medical`, if only its attribute were known."""
    skills = [s for s in sheet.skills if key(s.name) in map(key, _TRAINING[figure])]
    return skills[0] if skills and _trained(sheet, _TRAINING[figure]) is None else None


def _trained(sheet: Abilities, names: tuple[str, ...]) -> int | None:
    known = [at_skill(sheet, s) for s in sheet.skills if key(s.name) in map(key, names)]
    return max((each.total for each in known if each.parts), default=None)


def from_person(person: Person, unit: Unit) -> Figures:
    """Nobody inherits a skill from whoever had the seat before."""
    own = from_abilities(person.abilities, unit, person.impairment)
    if isinstance(unit, Fighter):
        return {"name": person.name, "tactics": None} | own
    if isinstance(unit, Character):
        return {"name": person.name, "race": person.race} | dict.fromkeys(_TRAINING) | own
    is_useful = isinstance(unit, Ship) and person.telepath >= _LEAST_USEFUL_RATING
    return {"telepath": person.telepath} if is_useful else {}


def is_felled(person: Person) -> bool:
    """Whether their wounds alone put them down."""
    endurance = attribute_of(person.abilities, "Endurance")
    return fells(person.hits, endurance[1] if endurance else _USUAL_ENDURANCE)


def figure(unit: Unit, name: str) -> Any:  # noqa: ANN401
    return getattr(unit if name in type(unit).model_fields else unit.sheet, name)


def set_figure(unit: Unit, name: str, value: object) -> None:
    if name in type(unit).model_fields:
        setattr(unit, name, value)
    elif value != getattr(unit.sheet, name):
        house = tuple(dict.fromkeys([*unit.sheet.house, name]))
        unit.sheet = unit.sheet.but(**{name: value, "house": house})


class Namesake(Event):
    """A unit had the name of a character who is in the fight, and has been given another."""

    unit: Unit
    was: str


def unit_of(scene: Scene, person: Person) -> Unit | None:
    return next((unit for unit, seat in _seats(scene) if seat.person == person.id), None)


def _seats(scene: Scene) -> Iterator[tuple[Unit, Seat]]:
    return ((unit, seat) for unit in scene.encounter.units for seat in unit.crew)


def require_here(scene: Scene, people: list[Person]) -> None:
    if away := [person.name for person in people if person.id in scene.party.away]:
        are = "are" if len(away) > 1 else "is"
        raise Refusal(
            f"{listing(away, 'and')} {are} in another running encounter.",
            "End that one first, or take them out of it with /unit remove.",
        )


def sit(scene: Scene, person: Person, unit: Unit, *, made: bool = False) -> None:
    """A unit that is `made` for them goes when they leave it."""
    require_here(scene, [person])
    if len(unit.crew) >= MOST_CREW:
        raise Refusal(f"A unit carries at most {MOST_CREW} characters.")
    leave(scene, person)
    person = scene.party.put(_with_wounds_settled(person))
    displaced: Figures = {"fortune": unit.fortune} if isinstance(unit, Alone) else {}
    unit.crew = [*unit.crew, Seat(person=person.id, displaced=displaced, made=made)]
    if isinstance(unit, Fighter):
        unit.flight = unit.flight_name
    if isinstance(unit, Character) and person.weapon:
        unit.arm(person.weapon)
    if not person.npc:
        if len(unit.crew) == 1 or unit.id not in scene.seats.claims:
            scene.seats.claims[unit.id] = person.player
        scene.seats.names[person.player] = person.player_name
        scene.seats.sides[person.player] = unit.side
    scene.notes.asides += apply_sheets(scene)


def on_foot(scene: Scene, person: Person) -> Character:
    """A unit in no encounter, for a rule that needs one between fights."""
    person, sheet = _with_wounds_settled(person), scene.catalogue.sheet("Person", CharacterSheet)
    fields = {"id": person.id, "name": person.name, "side": "Party", "sheet": sheet}
    fields |= {"hits": person.hits, "down": person.down, "crew": [Seat(person=person.id)]}
    unit = build(Character, fields)
    for name, value in from_person(person, unit).items():
        set_figure(unit, name, value)
    return unit


def is_fit(person: Person) -> bool:
    """Someone who is down takes no seat until they have rested."""
    return not _with_wounds_settled(person).down


def why_unable(person: Person) -> str | None:
    """Why they can make no check, to follow `is`."""
    return person.fate or (None if is_fit(person) else "down")


def _with_wounds_settled(person: Person) -> Person:
    """A wound that was still being decided when their last fight stopped stands as it is."""
    undecided = any(hit.awaits == "check" for hit in person.hits)
    hits = tuple(hit.but(awaits=None, burn=False) for hit in person.hits)
    return person.but(hits=hits, down=person.down or (undecided and is_felled(person)))


def leave(scene: Scene, person: Person) -> None:
    """Their unit is again what it was before they took it."""
    if (unit := unit_of(scene, person)) is None:
        return
    (seat,) = [seat for seat in unit.crew if seat.person == person.id]
    unit.crew = [other for other in unit.crew if other is not seat]
    _give(scene, unit, seat, {})
    if isinstance(unit, Alone):
        unit.fortune = int(seat.displaced.get("fortune") or 0)
    if isinstance(unit, Character):
        unit.hits, unit.down, unit.dead = [], False, False
        unit.bring(())
    if scene.seats.claims.get(unit.id) == person.player:
        del scene.seats.claims[unit.id]
        if others := scene.party.aboard(unit):
            scene.seats.claims[unit.id] = others[0].player
    if seat.made:
        scene.encounter.drop({unit.id})


def apply_sheets(scene: Scene) -> Sequence[Event]:
    """Make each unit agree with those who sit in it."""
    renamed = _rename_namesakes(scene)
    for unit, seat in _seats(scene):
        if (person := scene.party.get(seat.person)) is None:
            continue
        _give(scene, unit, seat, from_person(person, unit))
        if isinstance(unit, Alone):
            unit.fortune = person.fortune
        if isinstance(unit, Character):
            unit.hits, unit.down, unit.dead = [*person.hits], person.down, person.fate == "dead"
            unit.bring(person.belongings.grenades)
    return renamed


def use_up(scene: Scene, who: Character, kind: GrenadeKind) -> None:
    """One that has been thrown comes off their sheet, unless the fight gave them one like it."""
    person = scene.party.get(who.crew[0].person) if who.crew else None
    if person and (who.brought or ()).count(kind) > (who.grenades or ()).count(kind):
        left = person.belongings.plus({kind: -1}, person.name)
        scene.party.put(person.but(belongings=left))
        who.brought = left.grenades or None


def _rename_namesakes(scene: Scene) -> list[Event]:
    """A character keeps their name, so another unit that has it takes a number."""
    seated = {
        fold(p.name): unit for unit in scene.encounter.units for p in scene.party.aboard(unit)
    }
    events: list[Event] = []
    for unit in scene.encounter.units if seated else ():
        is_a_character = isinstance(unit, Alone) and unit.crew
        if seated.get(fold(unit.name), unit) is not unit and not is_a_character:
            events.append(Namesake(unit, was=unit.name))
            renumber(scene, unit)
    return events


def _give(scene: Scene, unit: Unit, seat: Seat, figures: Figures) -> None:
    """Only what the sheet has changed is set, so that a GM's edit of the unit holds."""
    if isinstance(unit, Ship):
        _bring_rating(unit, seat, figures)
        return
    for name in [*figures, *seat.given.keys() - figures.keys()]:
        if name in figures and name in seat.given and figures[name] == seat.given[name]:
            continue
        was = seat.displaced.setdefault(name, figure(unit, name))
        value = figures.get(name, was)
        others = (fold(other.name) for other in scene.encounter.units if other is not unit)
        if name != "name" or fold(value) not in others:
            set_figure(unit, name, value)
    seat.given = figures


def _bring_rating(ship: Ship, seat: Seat, figures: Figures) -> None:
    if figures == seat.given:
        return
    ratings = [*ship.sheet.telepaths]
    if (old := seat.given.get("telepath")) in ratings:
        ratings.remove(int(old))
    seat.given = figures if len(ratings) < MOST_TELEPATHS else {}
    set_figure(ship, "telepaths", (*ratings, *seat.given.values()))


def update_sheets(scene: Scene) -> Sequence[Event]:
    """Copy to each character what an order has done to their unit."""
    for unit, seat in _seats(scene):
        if (person := scene.party.get(seat.person)) and isinstance(unit, Alone):
            changed = person.but(**_state_of(person, unit))
            is_past_full = changed.fortune > changed.full_fortune
            scene.party.put(build(Person, dict(changed)) if is_past_full else changed)
    return apply_sheets(scene)


def _state_of(person: Person, unit: Alone) -> Figures:
    if isinstance(unit, Fighter):
        return {"fortune": unit.fortune}
    fate = "dead" if unit.dead else None if person.fate == "dead" else person.fate
    return {"fortune": unit.fortune, "hits": tuple(unit.hits), "down": unit.down, "fate": fate}


def keep_only(scene: Scene, people: Container[int]) -> None:
    """Unseat all but these people, and anyone who is seated twice. Their units play on."""
    seen = set[int]()
    for unit, seat in [*_seats(scene)]:
        is_shared = isinstance(unit, Alone) and seat is not unit.crew[0]
        if seat.person in seen or seat.person not in people or is_shared:
            unit.crew = [other for other in unit.crew if other is not seat]
        else:
            seen.add(seat.person)


def welcome_back(scene: Scene, present: Container[int] = ()) -> None:
    """For an encounter that has been out of play: kept, resumed, imported, or reached by undo.

    Those who are not `present` already get their units back.
    """
    party = scene.party
    keep_only(scene, party.everyone)
    for person in [each for each in party.people.values() if each.fate == "retired"]:
        leave(scene, person)
    require_here(scene, [party.everyone[seat.person] for _, seat in _seats(scene)])
    for unit, seat in _seats(scene):
        if (back := party.people.get(seat.person)) and back.id not in present:
            scene.seats.claims.setdefault(unit.id, back.player)
            scene.seats.names[back.player] = back.player_name
    apply_sheets(scene)


def seated(scene: Scene) -> set[int]:
    return {seat.person for _, seat in _seats(scene)}
