"""Where hits land, a weapon that blows up, and the GM's damage, repairs and rulings."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.dice import Dice
from rules.basics.names import pick
from rules.basics.refusal import Overtaken, Refusal
from rules.engine import lookup
from rules.engine.damage import Repaired, harm, mend, parts
from rules.engine.events import Event
from rules.engine.inputs import between
from rules.engine.moves import Move, Variant
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Names
from rules.games.firefight.numbers import LOCATIONS
from rules.games.firefight.wounds import HAND, graded, inflict, suffer, table_of
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Firearm
from rules.state.firefight.wounds import Hit, Wound


class Wounded(Event):
    character: Character
    hit: Hit


class Exploded(Event):
    routine = True
    character: Character
    weapon: Firearm
    hit: Hit


def different_faces(dice: Dice, count: int, sides: int) -> list[int]:
    """That many different faces, counted from 0. A repeat is rolled again."""
    faces: dict[int, None] = {}
    while len(faces) < count:
        faces[dice.roll(sides) - 1] = None
    return list(faces)


def locate(dice: Dice, damages: Sequence[int]) -> list[Hit]:
    """Hits of these ratings, each in a different place."""
    places = different_faces(dice, len(damages), len(LOCATIONS))
    return [Hit(damage=d, location=LOCATIONS[p]) for d, p in zip(damages, places, strict=True)]


def backfire(weapon: Firearm) -> int:
    """Half of its rated damage, rounded up [house]."""
    return math.ceil(weapon.damage / 2)


def blow_up(
    scene: Scene, holder: Character, weapon: Firearm, damage: int | None = None
) -> list[Event]:
    hit = Hit(damage=damage or backfire(weapon), location=HAND)
    inflict(scene, holder, hit)
    if weapon == holder.sheet.weapon:
        holder.arm(None)
    return [Exploded(holder, weapon, hit), *suffer(scene, [holder])]


class Explode(Move[tuple[Character, Firearm]], verb="character explode"):
    """GM: blow a weapon up in its holder's hand."""

    unit: Annotated[str, Names(Character)]
    """Who holds it"""
    amount: Annotated[int, between(1, 99)] | None = None
    """The damage. By default half the weapon's"""

    def plan(self, scene: Scene) -> tuple[Character, Firearm]:
        scene.require_gm("blow a weapon up")
        holder = lookup.find(scene, self.unit, Character)
        if holder.sheet.weapon is None:
            raise Refusal(f"{holder.name} has no weapon to blow up.")
        return holder, holder.sheet.weapon

    def resolve(self, scene: Scene, plan: tuple[Character, Firearm]) -> Sequence[Event]:
        return blow_up(scene, *plan, self.amount)


@parts.register
def _(unit: Character) -> list[str]:
    return list(dict.fromkeys([*LOCATIONS, HAND, *(hit.location for hit in unit.hits)]))


@harm.register
def _(unit: Character, scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    if not amount:
        raise Refusal("Give the hit's damage rating as the amount.")
    if part is None:
        (hit,) = locate(scene.dice, [amount])
    else:
        hit = Hit(damage=amount, location=pick(part, parts(unit), "location"))
    inflict(scene, unit, hit)
    return [Wounded(unit, hit), *suffer(scene, [unit])]


@mend.register
def _(unit: Character, scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    """An amount comes off the latest hits. A location alone is healed outright."""
    if amount is None and part is None:
        unit.hits, unit.burning, unit.flushing = [], 0, 0
        unit.dead = unit.down = unit.unconscious = unit.blinded = False
        return [Repaired(unit)]
    place = part and pick(part, parts(unit), "location")
    treated = [n for n, hit in enumerate(unit.hits) if place in (None, hit.location)]
    if place and not treated:
        raise Refusal(f"{unit.name} has no hit to the {place}.")
    felled, left = unit.felled, amount or sum(hit.damage for hit in unit.hits)
    for n in reversed(treated):
        hit = unit.hits[n]
        healed = min(left, hit.damage)
        left -= healed
        unit.hits[n] = resized(scene, hit, -healed) if healed else hit
    unit.drop_healed_hits()
    unit.down = unit.down and (unit.felled or not felled)
    return [Repaired(unit)]


def resized(scene: Scene, hit: Hit, change: int) -> Hit:
    """The hit with more damage or less, and with the wound that it then makes."""
    severity = None if hit.severity is None else hit.severity + change
    hit = hit.but(damage=hit.damage + change, severity=severity)
    return graded(table_of(scene), hit) if hit.wound else hit


class CarriedOn(Event):
    character: Character


class RuleOnHits(Move[tuple[Character, list[Wound]]], verb="rule on hits", command=False):
    """The GM takes the house table's result for new hits, or carries on."""

    unit: Annotated[str, Actor(Character)]
    by_the_table: bool

    @classmethod
    def variants(cls, _scene: Scene, _who: Character) -> Iterable[Variant]:
        """It is offered only with the GM's go."""
        return []

    def plan(self, scene: Scene) -> tuple[Character, list[Wound]]:
        scene.require_gm("rule on a hit")
        who, table = lookup.find(scene, self.unit, Character), table_of(scene)
        hits = [graded(table, who.hits[place]) for place in who.awaiting("ruling")]
        if not hits:
            raise Overtaken(f"{who.name} has no hit that waits for a ruling.")
        return who, [hit.wound for hit in hits if hit.wound]

    def resolve(self, scene: Scene, plan: tuple[Character, list[Wound]]) -> Sequence[Event]:
        who, table = plan[0], table_of(scene)
        scene.use(who, "ruled on")
        for place in who.awaiting("ruling"):
            hit = who.hits[place].but(awaits=None)
            who.hits[place] = graded(table, hit).but(awaits="check") if self.by_the_table else hit
        return suffer(scene, [who]) if self.by_the_table else [CarriedOn(who)]
