"""From the name of a skill to someone's ability at it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rules.basics.names import begins, fold, unquote
from rules.basics.refusal import Refusal, listing, quote
from rules.state.unit import Abilities, Skill

ATTRIBUTES = (
    *("Charm", "Finesse", "Presence", "Xenorelation"),
    *("Intelligence", "Insight", "Wits", "Perception"),
    *("Strength", "Agility", "Endurance", "Coordination"),
)
"""These are from memory of the core game, so they are only suggested [house]."""
PILOTING, RANGED, TACTICS = "Piloting", "Combat: Ranged", "Tactics"
SPECIALTY = 2
NO_SPECIALTY = "no specialty"

_PAIRED = {PILOTING: "Coordination", RANGED: "Coordination", TACTICS: "Insight"}
_SHORTEST_START = 4
_BRACKETS = re.compile(r"(.+?)\s*\((.*)\)")

Fits = Callable[[str], bool]
"""Whether a specialty applies to what is being tried."""


@dataclass(frozen=True)
class Ability:
    skill: str
    parts: tuple[tuple[str, int], ...] = ()
    """What adds up to it. With none, the sheet does not say what the skill is rolled with."""
    trained: bool = True

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.parts)

    def plus(self, cause: str, amount: int) -> "Ability":
        parts = (*self.parts, (cause, amount))
        return replace(self, parts=parts) if amount and self.parts else self


def key(name: str) -> str:
    """`Combat: Ranged`, `combat, ranged` and `Ranged Combat` are one skill."""
    return fold("".join(sorted(re.split(r"[\s:,/]+", name.casefold()))))


def family(name: str) -> str | None:
    """Which of the supplements' three skills it is, if any."""
    words = [fold(word) for word in re.split(r"[\s:,/]+", name)]
    if key(name) in (key(RANGED), "ranged") or fold(name) == "combatranged":
        return RANGED
    if words[0] in ("piloting", "pilot"):
        return PILOTING
    return TACTICS if "tactics" in words else None


def attribute_of(sheet: Abilities, typed: str) -> tuple[str, int] | None:
    return next(((n, s) for n, s in sheet.attributes.items() if fold(n) == fold(typed)), None)


def skill_of(sheet: Abilities, typed: str) -> Skill | None:
    """By its name, a part of that, or its specialty. One skill never stands in for another."""
    usual = family(typed) if fold(typed) in ("pilot", "ranged", *map(fold, _PAIRED)) else None
    tests: list[Callable[[Skill], object]] = [
        lambda skill: (
            key(skill.name) == key(_BRACKETS.sub(r"\1 \2", typed))
            or fold(skill.name) == fold(typed)
        ),
        lambda skill: fold(typed) in map(fold, re.split("[:,]", skill.name)),
        lambda skill: usual and family(skill.name) == usual,
        lambda skill: fold(typed) in map(fold, skill.specialties),
        lambda skill: len(fold(typed)) >= _SHORTEST_START and begins(skill.name, typed),
    ]
    found = next(filter(None, ([*filter(test, sheet.skills)] for test in tests)), [])
    if len(found) > 1:
        raise Refusal(f"{quote(typed)} could be {listing(s.name for s in found)}. Say which skill.")
    return found[0] if found else None


def ability(
    sheet: Abilities,
    typed: str,
    attribute: str | None = None,
    fits: Fits | None = None,
    others: Iterable[Abilities] = (),
) -> Ability:
    """`Piloting (Shuttle)` asks for that specialty. Otherwise any counts that `fits`.

    Someone who lacks the skill rolls the attribute that the `others`' sheets pair it with.
    """
    name = unquote(typed)
    if (asked := _BRACKETS.fullmatch(name)) and not _has_branch(sheet, asked[1], asked[2]):
        name, fits = asked[1], lambda specialty: fold(specialty) == fold(asked[2])
    if (bare := attribute_of(sheet, name)) and not attribute:
        return Ability(bare[0], (bare,))
    if skill := skill_of(sheet, name):
        return at_skill(sheet, skill, attribute, fits)
    theirs = (s for other in others for s in other.skills if key(s.name) == key(name))
    paired = next((skill for skill in theirs if skill.attribute), None)
    wanted = attribute or _PAIRED.get(family(name) or "") or (paired and paired.attribute)
    bare = attribute_of(sheet, wanted or "")
    return Ability(paired.name if paired else name, (bare,) if bare else (), trained=False)


def _has_branch(sheet: Abilities, skill: str, branch: str) -> bool:
    """`Language (Narn)` is then the skill `Language: Narn`."""
    return any(key(each.name) == key(f"{skill} {branch}") for each in sheet.skills)


def rolled_with(skill: Skill) -> str:
    """Its attribute, or nothing if neither the sheet nor the supplements say."""
    return skill.attribute or _PAIRED.get(family(skill.name) or "", "")


def at_skill(
    sheet: Abilities, skill: Skill, attribute: str | None = None, fits: Fits | None = None
) -> Ability:
    specialty = next(filter(fits, skill.specialties), None)
    if skill.total is not None and not (attribute and skill.level is not None):
        found = Ability(skill.name, ((skill.name, skill.total),))
        is_unused = skill.specialties and specialty is None
        return found.plus(NO_SPECIALTY, -SPECIALTY) if is_unused else found
    if (base := attribute_of(sheet, attribute or rolled_with(skill))) is None:
        return Ability(skill.name)
    found = Ability(skill.name, (base, (skill.name, skill.level or 0)))
    return found.plus(specialty, SPECIALTY) if specialty else found


def best_of(sheet: Abilities, wanted: str, fits: Fits) -> Ability:
    """Their ability at one of the supplements' skills, of which they may have several branches."""
    skills = [skill for skill in sheet.skills if family(skill.name) == wanted]
    suited = [skill for skill in skills if any(map(fits, skill.specialties))]
    general = [skill for skill in skills if not skill.specialties]
    found = [at_skill(sheet, s, fits=fits) for s in ([*suited, *general] if suited else skills)]
    bare = attribute_of(sheet, _PAIRED[wanted])
    untrained = Ability(wanted, (bare,) if bare else (), trained=False)
    return max(found, key=lambda each: each.total, default=untrained)
