"""Cover, which stays on a character and sets the difficulty of shots at them [house]."""

from collections.abc import Iterable, Sequence

from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.events import Event
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.games.firefight.actions import COVERED, insist_free, spend
from rules.games.firefight.ground import LEVELS, cell_of, deck_of
from rules.games.firefight.people import Actors
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character, Cover

depth = LEVELS.index


class TookCover(Event):
    routine = True
    character: Character
    cover: Cover


class CoverSet(Event):
    """The GM has said what there is."""

    character: Character


def shelter_of(encounter: Encounter, who: Character) -> Cover:
    """The best that there is for someone. A latecomer finds what the rest of their side has."""
    if cell := cell_of(encounter, who):
        return max(deck_of(encounter)[cell].cover, who.cover, key=depth)
    side = (c for c in encounter.all(Character) if c.side == who.side and not c.hidden)
    there = who.shelter or next((mate.shelter for mate in side if mate.shelter), "none")
    return max(there, who.cover, key=depth)


def take(encounter: Encounter, who: Character, cover: Cover) -> TookCover:
    """Change their cover. Better cover that they leave is remembered, so that they can return."""
    if depth(cover) < depth(who.cover):
        who.shelter = shelter_of(encounter, who)
    who.cover = cover
    return TookCover(who, cover)


Taking = list[tuple[Character, Cover]]


class TakeCover(Move[Taking], verb="cover", extras=HIDDEN | FORCE):
    """Take cover, or leave it. It stays, and makes shots at that character harder.

    Taking it is an action. Leaving it is free, and so is whatever the GM sets with `available`.
    """

    level: Cover | None = None
    """By default the best there is. Shots need 7, 9 or 11; at full, a burst needs 15"""
    unit: Actors | None = None
    """Characters or groups. By default your own character"""
    available: Cover | None = None
    """GM: the best cover that there is for them. With level, they are put in it for free"""

    @classmethod
    def variants(cls, scene: Scene, who: Character) -> Iterable[Variant]:
        best = shelter_of(scene.encounter, who)
        return [{"level": level} for level in dict.fromkeys([best, "none"]) if level != who.cover]

    def plan(self, scene: Scene) -> Taking:
        scene.require_encounter()
        people = lookup.actors(scene, self.unit, Character, option="unit")
        if self.available:
            scene.require_gm("say what cover there is")
            if any(cell_of(scene.encounter, who) for who in people):
                raise Refusal("The deck plan says what cover there is. Change it with /deck.")
            if self.level and depth(self.level) > depth(self.available):
                raise Refusal(f"The level cannot be better than {self.available}, the best there.")
            scene.notes.acting = []
            return [(c, self.level or min(c.cover, self.available, key=depth)) for c in people]
        wanted = [(who, self.level or shelter_of(scene.encounter, who)) for who in people]
        moving = [(who, level) for who, level in wanted if level != who.cover]
        if not moving:
            raise Refusal(self._why_not(people[0]))
        pass_over(scene, people, [who for who, _ in moving], "that is their cover already")
        scene.notes.acting = [who for who, level in moving if depth(level) > depth(who.cover)]
        for who, level in moving:
            _insist_reaches(scene, who, level)
        return moving

    def _why_not(self, who: Character) -> str:
        if who.cover != "none":
            return f"{who.name} is in {who.cover} cover already."
        if self.level:
            return f"{who.name} is in the open already."
        return f"There is no cover for {who.name}. The GM gives some with /cover available:half."

    def resolve(self, scene: Scene, plan: Taking) -> Sequence[Event]:
        events: list[Event] = []
        for who, level in plan:
            if self.available:
                who.shelter, who.cover = self.available, level
                events.append(CoverSet(who))
                continue
            if depth(level) > depth(who.cover):
                spend(scene, who, COVERED)
            events.append(take(scene.encounter, who, level))
        return events


def _insist_reaches(scene: Scene, who: Character, level: Cover) -> None:
    """A GM who names a level has said that it is there."""
    scene.insist_able(who)
    if depth(level) > depth(who.cover):
        insist_free(scene, who)
    best = shelter_of(scene.encounter, who)
    if depth(level) > depth(best) and not scene.gm:
        there = "no cover" if best == "none" else f"only {best} cover"
        raise Refusal(f"There is {there} for {who.name}. The GM says what there is, with /cover.")
