"""Putting what was written on a sheet, writing it out again, and undoing a change to it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from rules.basics.model import Frozen, build, with_difference
from rules.basics.names import fold
from rules.basics.refusal import Refusal, listing, quote
from rules.campaign.abilities import (
    ATTRIBUTES,
    PILOTING,
    RANGED,
    TACTICS,
    attribute_of,
    family,
    key,
    skill_of,
)
from rules.campaign.sheet_notes import lines_of
from rules.campaign.sheet_reader import LONGEST_SHEET, WrittenSheet
from rules.state.belongings import Belongings, spelled
from rules.state.campaign import Party, Person
from rules.state.catalogue import Catalogue
from rules.state.firefight.characters import MOST_HITS
from rules.state.firefight.equipment import Firearm
from rules.state.firefight.wounds import Hit
from rules.state.unit import MOST_ATTRIBUTES, MOST_SKILLS, Abilities, Skill

_ROOM_FOR_FACTS = 150
_USUAL = {fold(name): name for name in (*ATTRIBUTES, PILOTING, RANGED, TACTICS, "Fortune")}
_ALIKE = 0.8
_TOO_LONG = f"That sheet would outgrow a form's {LONGEST_SHEET:,} characters. Shorten it."


def misspellings(before: Abilities, after: Abilities) -> dict[str, str]:
    """Each new name that is nearly a usual one which the sheet lacks, with that usual name."""
    old, new = ([*s.attributes, *(skill.name for skill in s.skills)] for s in (before, after))
    lacking = sorted(_USUAL.keys() - map(fold, new))
    found = {}
    for name in new:
        if name in old or family(name) or fold(name) in _USUAL:
            continue
        jumbled = [usual for usual in lacking if sorted(usual) == sorted(fold(name))]
        if near := jumbled or get_close_matches(fold(name), lacking, 1, _ALIKE):
            found[name] = _USUAL[near[0]]
    return found


def with_entries(sheet: Abilities, written: WrittenSheet) -> Abilities:
    """A skill that is given again keeps the specialty and the attribute that it had."""
    attributes = {key(name): (name, score) for name, score in sheet.attributes.items()}
    skills = {key(skill.name): skill for skill in sheet.skills}
    for name, score in written.attributes.items():
        attributes[key(name)] = name, score
        skills.pop(key(name), None)
    for skill in written.skills:
        if key(skill.name) in attributes and skill.level is not None:
            attributes[key(skill.name)] = skill.name, skill.level
        else:
            skills[key(skill.name)] = _revised(skills.get(key(skill.name)), skill)
    return _checked(dict(attributes.values()), [*skills.values()])


def _revised(old: Skill | None, new: Skill) -> Skill:
    if old is None:
        return new
    kept = {"specialties": new.specialties or old.specialties}
    return new.but(**kept | {"attribute": new.attribute or old.attribute})


def without(sheet: Abilities, typed: str) -> Abilities:
    attribute = attribute_of(sheet, typed)
    skill = None if attribute else skill_of(sheet, typed)
    if not (attribute or skill):
        known = listing([*sheet.attributes, *(each.name for each in sheet.skills)])
        raise Refusal(f"The sheet has no {quote(typed)}.", known and f"Try {known}.")
    attributes = {n: score for n, score in sheet.attributes.items() if (n, score) != attribute}
    return _checked(attributes, [each for each in sheet.skills if each is not skill])


def _checked(attributes: dict[str, int], skills: list[Skill]) -> Abilities:
    if len(attributes) > MOST_ATTRIBUTES or len(skills) > MOST_SKILLS:
        raise Refusal(
            f"A sheet holds at most {MOST_ATTRIBUTES} attributes and {MOST_SKILLS} skills."
        )
    sheet = build(Abilities, {"attributes": attributes, "skills": skills})
    for skill in skills:
        if skill.attribute and skill.total is None and not attribute_of(sheet, skill.attribute):
            raise Refusal(
                f"{skill.name} is rolled with {skill.attribute}, which would have no score.",
                "Nothing was saved.",
            )
    if len("\n".join(entries(sheet))) > LONGEST_SHEET - _ROOM_FOR_FACTS:
        raise Refusal(_TOO_LONG)
    return sheet


def rewritten(
    person: Person, written: WrittenSheet, catalogue: Catalogue, *, whole: bool
) -> Person:
    """A `whole` sheet replaces the old one. Fortune that was spent stays spent.

    A weapon that the catalogue lacks is kept as gear.
    """
    facts: dict[str, Any] = {"telepath": 0, "weapon": None, "full_fortune": 0} if whole else {}
    facts |= written.facts
    held = written.belongings.over(Belongings() if whole else person.belongings, person.name)
    if typed := written.facts.get("weapon"):
        same = person.weapon if person.weapon and fold(person.weapon.name) == fold(typed) else None
        facts["weapon"] = same or catalogue.search(typed, Firearm)
        if facts["weapon"] is None and fold(typed) != "none":
            facts["weapon"] = None if whole else person.weapon
            held = held.plus({typed: spelled(typed, held.gear) not in held.gear}, person.name)
    facts["belongings"] = held
    gained = facts.get("full_fortune", person.full_fortune) - person.full_fortune
    facts.setdefault("fortune", min(99, max(0, person.fortune + gained)))
    abilities = with_entries(Abilities() if whole else person.abilities, written)
    person = build(Person, dict(person) | facts | {"abilities": abilities})
    if len(written_out(person)) > LONGEST_SHEET:
        raise Refusal(_TOO_LONG)
    return person


def with_changes(now: Person, before: Person, after: Person) -> Person:
    """What was changed between two copies of a sheet, applied to it as it now is."""

    def merged(part: Callable[[Person], Mapping[str, Any]]) -> dict[str, Any]:
        return with_difference(part(now), part(before), part(after))

    skills = merged(lambda person: {key(each.name): each for each in person.abilities.skills})
    abilities = _checked(merged(lambda person: person.abilities.attributes), [*skills.values()])
    fields: dict[str, Any] = merged(dict) | {"abilities": abilities}
    fields["belongings"] = now.belongings.moved(before.belongings, after.belongings)
    fortune = min(fields["full_fortune"], max(0, now.fortune + after.fortune - before.fortune))
    return build(Person, fields | {"fortune": fortune})


def entries(sheet: Abilities) -> Iterator[str]:
    """As the reader takes them."""
    if sheet.attributes:
        yield "Attributes:"
        yield from (f"{name} {score}" for name, score in sheet.attributes.items())
        yield "Skills:"
    yield from map(entry_of, sheet.skills)


def entry_of(skill: Skill) -> str:
    notes = [", ".join(skill.specialties), skill.attribute]
    parts = [skill.name, skill.level, *(f"({note})" for note in notes if note)]
    total = "" if skill.total is None else f" = {skill.total}"
    return " ".join(str(part) for part in parts if part is not None) + total


def written_out(person: Person) -> str:
    facts = [
        f"Fortune {person.full_fortune}",
        *([f"Telepath {person.telepath}"] if person.telepath else []),
        *([f"Weapon: {person.weapon.name}"] if person.weapon else []),
    ]
    return "\n".join([*facts, *lines_of(person.belongings), *entries(person.abilities)])


# Taking back, or doing again, what one step did to a character.
#
# They may have changed since, in another channel or another fight, so a step is never a snapshot to
# go back to. Only its own difference is applied.


class Change(Frozen):
    before: Person
    after: Person


class Changes(Frozen):
    """All that one step did to the party."""

    people: tuple[Change, ...] = ()

    def cross(self, party: Party, *, back: bool) -> None:
        for change in self.people:
            start, end = (change.after, change.before) if back else (change.before, change.after)
            if now := party.get(start.id):
                party.put(_moved(party, now, start, end))


def _moved(party: Party, now: Person, start: Person, end: Person) -> Person:
    """Fortune, gear and wounds move by the difference. Others change only if untouched since."""
    fields = {name: getattr(end, name) for name, value in start if getattr(now, name) == value}
    if any(fold(p.name) == fold(end.name) and p.id != now.id for p in party.people.values()):
        fields.pop("name", None)
    full = fields.get("full_fortune", now.full_fortune)
    fields["fortune"] = min(full, max(0, now.fortune + end.fortune - start.fortune))
    fields["belongings"] = now.belongings.moved(start.belongings, end.belongings)
    if "hits" not in fields:
        fields["hits"] = _hits(now.hits, Counter(start.hits), Counter(end.hits))
    return now.but(**fields)


def _hits(now: tuple[Hit, ...], start: Counter[Hit], end: Counter[Hit]) -> tuple[Hit, ...]:
    """A wound that the step only altered does not come back once it has healed."""
    gone, come = start - end, end - start
    healed = {hit.location for hit in gone - Counter(now)}
    returning = [hit for hit in come.elements() if hit.location not in healed]
    return (*(Counter(now) - gone).elements(), *returning)[-MOST_HITS:]
