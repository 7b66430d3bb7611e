"""`/condition`, and the conditions that run on minutes: burns and flushed eyes."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.damage import credit
from rules.engine.events import Event
from rules.engine.moves import Move, Variant
from rules.engine.orders import HIDDEN
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.games.firefight import gas
from rules.games.firefight.hits import resized
from rules.games.firefight.numbers import BLASTS
from rules.games.firefight.people import Actors
from rules.games.firefight.wounds import BURNS, blame, credit_the_fall, inflict, suffer
from rules.state.firefight.characters import Character
from rules.state.firefight.wounds import Hit

Change = Literal[
    "wake",
    "flush eyes",
    "smother",
    "enter gas",
    "leave gas",
    "seal suit",
    "open suit",
    "knock out",
    "blind",
    "restore sight",
    "ignite",
    "down",
    "back up",
    "disperse gas",
    "escape",
    "dead",
]

_SETS: dict[Change, dict[str, int]] = {
    "wake": {"unconscious": False},
    "flush eyes": {"flushing": BLASTS.flush_minutes},
    "smother": {"burning": 0},
    "seal suit": {"sealed": True},
    "open suit": {"sealed": False},
    "knock out": {"unconscious": True},
    "blind": {"blinded": True, "flushing": 0},
    "restore sight": {"blinded": False, "flushing": 0},
    "ignite": {"burning": 1},
    "down": {"down": True},
    "back up": dict.fromkeys(["down", "dead", "surrendered", "escaped"], False),
    "escape": {"escaped": True},
    "dead": {"dead": True, "down": True},
}
_CROSSINGS = {"enter gas": True, "leave gas": False}
_PLAYERS_MAY = {"flush eyes", "smother", "enter gas", "leave gas", "seal suit", "open suit"}


class ConditionChanged(Event):
    routine = True
    character: Character
    change: Change


class Burned(Event):
    character: Character
    minutes: int
    damage: int


class Rinsed(Event):
    character: Character
    minutes_left: int


def _clouds(scene: Scene, _typed: Typed) -> Iterable[str]:
    return gas.labelled(scene.view.personal.clouds)


class ChangeCondition(Move[list[Character]], verb="condition", extras=HIDDEN):
    """Wake someone, flush their eyes, smother a burn, or enter or leave gas.

    In a group, those whom the change does not concern are passed over.
    """

    change: Change
    """What happens. Players can flush, smother, cross gas, and seal or open a suit"""
    unit: Actors | None = None
    """Characters or groups. By default your own character"""
    cloud: Annotated[str, Suggest(_clouds)] | None = None
    """Which gas, if there is more than one"""

    @classmethod
    def variants(cls, scene: Scene, who: Character) -> Iterable[Variant]:
        """What someone does for themselves in a fight."""
        if not who.unable:
            clouds = gas.labelled(c for c in scene.encounter.personal.clouds if not c.hidden)
            yield from ({"change": change} for change in ("flush eyes", "smother"))
            yield from ({"change": "leave gas", "cloud": label} for label in clouds)

    def plan(self, scene: Scene) -> list[Character]:
        scene.require_encounter()
        if self.change not in _PLAYERS_MAY:
            scene.require_gm("make that change")
        if self.change == "disperse gas":
            for_everyone = "Gas disperses for everyone. “leave gas” is for one."
            self.refuse_unused("unit", because=for_everyone)
            return []
        if self.change not in _CROSSINGS:
            self.refuse_unused("cloud", because=f"“{self.change}” has nothing to do with a cloud.")
        if self.unit is None:
            people = [lookup.actor(scene, None, Character, option="unit")]
        else:
            people = lookup.find_all(scene, self.unit, Character, whole=self.change == "back up")
        concerned = [who for who in people if self._concerns(scene, who)]
        if not concerned:
            whom = people[0].name if len(people) == 1 else "any of them"
            raise Refusal(
                f"“{self.change}” changes nothing for {whom}. /unit show gives their conditions."
            )
        pass_over(scene, people, concerned, "that changes nothing for them")
        return concerned

    def _concerns(self, scene: Scene, who: Character) -> bool:
        scene.require_control(who)
        if not scene.gm:
            scene.insist_able(who)
        if self.change in _CROSSINGS:
            return bool(gas.to_cross(scene, who, self.cloud, entering=_CROSSINGS[self.change]))
        if self.change == "flush eyes":
            return who.blinded and not who.flushing
        return any(getattr(who, field) != value for field, value in _SETS[self.change].items())

    def resolve(self, scene: Scene, people: list[Character]) -> Sequence[Event]:
        if self.change == "disperse gas":
            return [gas.clear(scene, each) for each in gas.clouds_named(scene, self.cloud).values()]
        return [event for who in people for event in self._apply(scene, who)]

    def _apply(self, scene: Scene, who: Character) -> Sequence[Event]:
        if self.change in _CROSSINGS:
            clouds = gas.to_cross(scene, who, self.cloud, entering=_CROSSINGS[self.change])
            return [gas.cross(who, cloud) for cloud in clouds]
        for field, value in _SETS[self.change].items():
            setattr(who, field, value)
        who.ignited_by = who.ignited_by if who.burning else None
        who.review_kill()
        if who.lost and who.killer is None:
            credit_the_fall(who)
        return [ConditionChanged(who, self.change)]


def burn(scene: Scene, minutes: int) -> Sequence[Event]:
    """Each incendiary that hit burns separately [house]."""
    events: list[Event] = []
    for who in scene.encounter.all(Character):
        if who.burning and not who.dead:
            damage, by = BLASTS.burn * minutes, scene.encounter.get(who.ignited_by, Character)
            if scene.house.wounds == "table":
                _deepen(scene, who, damage, by)
            else:
                inflict(scene, who, Hit(damage=damage * who.burning, location=BURNS), by)
            events += [Burned(who, minutes, damage * who.burning), *suffer(scene, [who])]
    return events


def _deepen(scene: Scene, who: Character, damage: int, by: Character | None) -> None:
    """A burn's minutes add to its one wound, which has a new check only if it gets worse."""
    places = [place for place, hit in enumerate(who.hits) if hit.burn and hit.wound][-who.burning :]
    for place in places:
        hit = resized(scene, who.hits[place], damage)
        worse = hit.wound != who.hits[place].wound
        who.hits[place] = hit.but(awaits="check") if worse else hit
        blame(who, place, by if worse else None)
        credit(who, by, damage, killed=False)
    for _ in range(who.burning - len(places)):
        inflict(scene, who, Hit(damage=damage, location=BURNS, burn=True), by)


def rinse(scene: Scene, minutes: int) -> Sequence[Event]:
    flushing = [who for who in scene.encounter.all(Character) if who.flushing]
    for who in flushing:
        who.flushing = max(0, who.flushing - minutes)
        who.blinded = who.blinded and who.flushing > 0
    return [Rinsed(who, who.flushing) for who in flushing]
