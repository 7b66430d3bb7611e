"""The choice that everyone near a grenade makes after it lands and before it goes off."""

from collections.abc import Iterable, Sequence
from typing import Literal

from rules.basics.geometry import Cell
from rules.basics.names import choose
from rules.basics.refusal import Refusal, listing
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.events import Event
from rules.engine.inputs import Unlisted
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE
from rules.engine.scene import Scene
from rules.games.firefight.actions import pay_for_dodge, refund_dodge
from rules.games.firefight.grenade_aiming import ways_out
from rules.games.firefight.grenade_blasts import is_judged, lying, near
from rules.games.firefight.ground import cell_of, deck_of
from rules.games.firefight.people import Actors
from rules.map.placing import PlaceName
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Grenade

Choice = Literal["dodge", "stay", "caught", "clear"]
RULINGS = "caught", "clear"
"""The choices that only the GM makes: in the blast whatever they do, or out of its radius."""


class Chose(Event):
    routine = True
    characters: tuple[Character, ...]
    choice: Choice
    grenade: int | None
    judged: bool
    """Whether the GM will have the chance to rule on it."""


class AllChose(Event):
    grenade: int


Choosers = list[tuple[Character, list[Grenade]]]
"""Who chooses, and for which grenades."""


BEHIND_COVER = "behind cover"


class Dodge(Move[Choosers], verb="dodge", extras=FORCE):
    """Dodge a grenade that has landed, or stay put.

    A choice holds for each grenade near them, and one action pays for a dodge of them all.
    """

    unit: Actors | None = None
    """Characters or groups. By default yours. The GM can add someone who was left off"""
    choice: Choice = "dodge"
    """By default dodge. GM: caught if a dodge falls short, clear if out of the radius"""
    to: PlaceName | None = None
    """On a deck plan: the place to dive to. By default the best"""
    grenade: Unlisted[int | None] = None

    @classmethod
    def variants(cls, scene: Scene, who: Character) -> Iterable[Variant]:
        stances = [grenade.near.get(who.id) for grenade in scene.encounter.personal.grenades]
        must_choose = "undecided" in stances and not who.unable
        dodges = [{"choice": "dodge", "to": to} for to in ways_to_dodge(scene.encounter, who)]
        return [*dodges, {"choice": "stay"}] if must_choose else []

    def plan(self, scene: Scene) -> Choosers:
        grenades = lying(scene, self.grenade)
        if self.choice in RULINGS:
            scene.require_gm("rule on who is in the blast")
        if self.choice != "dodge" or not any(each.at for each in grenades):
            self.refuse_unused("to", because="Only a dodge on a deck plan goes to a place.")
        named = lookup.find_all(scene, self.unit, Character) if self.unit else None
        people = named or _own(scene, grenades)
        choosers = [(who, self._around(scene, who, grenades)) for who in people]
        fresh = [(who, near) for who, near in choosers if any(self._alters(who, g) for g in near)]
        if not fresh:
            names = listing((who.name for who in people), "and")
            raise Refusal(f"That choice stands already for {names}.")
        pass_over(scene, people, [who for who, _ in fresh], "that choice stands already")
        return fresh

    def _alters(self, who: Character, grenade: Grenade) -> bool:
        overrules_distance = self.choice in RULINGS and who.id in grenade.distances
        return overrules_distance or bool(self.to) or grenade.near.get(who.id) != self.choice

    def _around(self, scene: Scene, who: Character, grenades: list[Grenade]) -> list[Grenade]:
        scene.require_control(who)
        around = [grenade for grenade in grenades if who.id in grenade.near]
        if not around and (self.choice == "clear" or not scene.gm):
            raise Refusal(f"{who.name} is not near that grenade.")
        if any(grenade.near[who.id] == "caught" for grenade in around):
            scene.require_gm(f"change the ruling that {who.name} is caught")
        if self.choice == "dodge":
            scene.insist_able(who)
            self._dive(scene, who)
        return around or grenades[-1:]

    def _dive(self, scene: Scene, who: Character) -> Cell | None:
        if not (here := cell_of(scene.encounter, who)):
            return None
        deck, ways = deck_of(scene.encounter), ways_out(scene.encounter, who)
        if not ways:
            raise Refusal(f"{who.name} has no way out, and no cover that would stop a blast.")
        places = {BEHIND_COVER: here} | deck.by_name
        to = choose(self.to, places, "place") if self.to else ways[0]
        if to not in ways:
            raise Refusal(f"{who.name} can dive only to {listing(deck[w].name for w in ways)}.")
        return to

    def resolve(self, scene: Scene, plan: Choosers) -> Sequence[Event]:
        open_before = [g for g in lying(scene, self.grenade) if _undecided(scene, g)]
        for who, grenades in plan:
            had_paid = _is_dodging(scene, who)
            for grenade in grenades:
                _choose(grenade, who, self.choice)
                if self.choice == "dodge" and (to := self._dive(scene, who)):
                    grenade.dives[who.id] = to
            scene.use(who, "chose")
            if self.choice == "dodge" and not had_paid:
                pay_for_dodge(scene, who)
            elif self.choice != "caught" and had_paid and not _is_dodging(scene, who):
                refund_dodge(scene, who)
        judged = is_judged(scene.encounter)
        seen = tuple(who for who, _ in plan if not who.hidden)
        unseen = tuple(who for who, _ in plan if who.hidden)
        return [
            *(Chose(group, self.choice, self.grenade, judged) for group in (seen, unseen) if group),
            *(AllChose(g.id) for g in open_before if judged and not _undecided(scene, g)),
        ]


def ways_to_dodge(encounter: Encounter, who: Character) -> Sequence[str | None]:
    """The places that they could dive to, the best first. With no plan there is one way."""
    here, ways = cell_of(encounter, who), ways_out(encounter, who)
    return [BEHIND_COVER if way == here else deck_of(encounter)[way].name for way in ways] or [None]


def _is_dodging(scene: Scene, who: Character) -> bool:
    return any(each.near.get(who.id) == "dodge" for each in scene.encounter.personal.grenades)


def _choose(grenade: Grenade, who: Character, choice: Choice) -> None:
    if choice in RULINGS:
        grenade.distances.pop(who.id, None)
    if choice == "clear":
        del grenade.near[who.id]
    else:
        grenade.near[who.id] = choice


def _own(scene: Scene, grenades: Sequence[Grenade]) -> list[Character]:
    """A player's characters, or for the GM all that have no player and have yet to choose."""
    found = {
        who.id: who
        for grenade in grenades
        for who, stance in near(scene, grenade)
        if ((scene.gm or not who.hidden) and scene.owns(who))
        or (scene.gm and stance == "undecided" and who.id not in scene.seats.claims)
    }
    if not found:
        advice = " Name anyone in the unit option of /dodge." if scene.gm else ""
        raise Refusal(f"You have no character who must choose.{advice}")
    return [who for who in found.values() if not who.unable] or list(found.values())


def _undecided(scene: Scene, grenade: Grenade) -> bool:
    """Whether anyone near it has yet to choose. The hidden do not count, or they would show."""
    seen = (stance for who, stance in near(scene, grenade) if not (who.hidden or who.unable))
    return "undecided" in seen
