"""The order of a round, and the actions that have no rule of their own [house]."""

from collections.abc import Iterable, Sequence

from rules.basics.names import unquote
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Text, Unlisted
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.phases import Passed, Passing
from rules.engine.scene import Scene
from rules.games.firefight.actions import DODGED, OTHER, insist_free, is_free, spend
from rules.games.firefight.people import Actors
from rules.state.firefight.characters import Character, in_order
from rules.state.unit import Unit


class TookPlaces(Event):
    rolls: tuple[tuple[Character, int], ...]
    """Each with their die, in the order in which they act."""


class ActionLost(Event):
    character: Character


class Acted(Event):
    routine = True
    character: Character
    deed: str


class Surrendered(Event):
    routine = True
    character: Character


def take_places(scene: Scene, _events: Sequence[Event] = ()) -> Sequence[Event]:
    """Each rolls d6 + Initiative as they enter the fight, and keeps that place."""
    encounter = scene.encounter
    entering = [c for c in encounter.all(Character) if c.place is None and not (c.hidden or c.out)]
    if not (encounter.turn and entering):
        return []
    faces = {who.id: scene.dice.roll() for who in entering}
    for who in entering:
        who.place = faces[who.id] + who.sheet.initiative
    return [TookPlaces(tuple((c, faces[c.id]) for c in in_order(entering)))]


def collect_dodges(scene: Scene) -> Sequence[Event]:
    owing = [who for who in scene.encounter.all(Character) if who.actions_owed]
    for who in owing:
        who.actions_owed -= 1
        scene.use(who, DODGED)
    return [ActionLost(who) for who in owing if not who.unable]


def _wait(scene: Scene, who: Unit) -> Sequence[Event]:
    assert isinstance(who, Character)
    spend(scene, who, OTHER)
    return []


WAIT = Passing("Wait", "waits", _wait)


class Act(Move[list[Character]], verb="act", extras=HIDDEN | FORCE, label="Something else"):
    """Spend a character's round on anything else, or let it go by."""

    what: Text | None = None
    """What they do, like runs for the lift. By default they wait"""
    unit: Actors | None = None
    """Characters or groups. By default your own character"""
    quietly: Unlisted[bool] = False
    """After a step, which is news enough"""

    @classmethod
    def variants(cls, _scene: Scene, _who: Character) -> Iterable[Variant]:
        return []

    @classmethod
    def forms(cls, scene: Scene, who: Character) -> Iterable[tuple[Variant, str]]:
        return [({}, "what")] if scene.encounter.turn and is_free(who) else []

    def plan(self, scene: Scene) -> list[Character]:
        scene.require_encounter()
        people = lookup.actors(scene, self.unit, Character, option="unit")
        for who in people:
            insist_free(scene, who)
        return people

    def resolve(self, scene: Scene, people: list[Character]) -> Sequence[Event]:
        for who in people:
            spend(scene, who, OTHER)
        return [
            Acted(who, unquote(self.what)) if self.what else Passed(who, WAIT.news)
            for who in people
            if self.what or not self.quietly
        ]


class Surrender(Move[list[Character]], verb="surrender", extras=HIDDEN | FORCE):
    """Give up, which takes a character out of the fight."""

    unit: Actors | None = None
    """Characters or groups. By default your own character"""

    def plan(self, scene: Scene) -> list[Character]:
        scene.require_encounter()
        people = lookup.actors(scene, self.unit, Character, option="unit")
        for who in people:
            scene.insist_able(who)
        return people

    def resolve(self, _scene: Scene, people: list[Character]) -> Sequence[Event]:
        for who in people:
            who.surrendered = True
        return [Surrendered(who) for who in people]
