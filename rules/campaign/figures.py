"""What someone's sheet gives to the unit that they sit in."""

from typing import Any

from rules.basics.names import fold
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
from rules.state.abilities import Abilities, Skill
from rules.state.fighter import Fighter
from rules.state.party import Person
from rules.state.personal import Character
from rules.state.ship import Ship
from rules.state.unit import Unit
from rules.state.wounds import fells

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
        unit.sheet = unit.sheet.model_copy(update={name: value, "house": house})
