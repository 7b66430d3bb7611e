"""`/prep`: fetching a grenade from a pack, and preparing it."""

from collections.abc import Sequence
from typing import Literal

from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.moves import Move
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.games.personal.actions import READIED, insist_free, spend
from rules.games.personal.people import Actors
from rules.state.personal import Character


class Readied(Event):
    routine = True
    character: Character
    ready: bool


class PrepGrenade(
    Move[list[Character]], verb="prep", extras=HIDDEN | FORCE, label="Ready a grenade"
):
    """Spend a round fetching a grenade from a pack, or preparing it."""

    unit: Actors | None = None
    """Characters or groups. By default your own character"""

    def plan(self, scene: Scene) -> list[Character]:
        scene.require_encounter()
        people = lookup.actors(scene, self.unit, Character, option="unit")
        for who in people:
            if next_step(scene, who) is None:
                raise Refusal(f"{who.name} has a grenade ready. Throw it with /grenade.")
            insist_free(scene, who)
            scene.insist(who.grenades != (), f"{who.name} has no grenades left.")
        return people

    def resolve(self, scene: Scene, people: list[Character]) -> Sequence[Event]:
        for who in people:
            spend(scene, who, READIED)
            who.grenade = next_step(scene, who) or who.grenade
        return [Readied(who, ready=next_step(scene, who) is None) for who in people]


def next_step(scene: Scene, who: Character) -> Literal["fetched", "prepared"] | None:
    """A pack costs a round, and `grenade-prep` another."""
    if who.grenade == "stowed" and not who.bandoleer:
        return "fetched"
    return "prepared" if who.grenade != "prepared" and scene.house.grenade_prep == "on" else None


def insist_ready(scene: Scene, who: Character, *, rush: bool) -> None:
    step = next_step(scene, who)
    packed = f"{who.name}'s grenades are in a pack. Spend a round on /prep to fetch one."
    scene.insist(step != "fetched", packed)
    unready = f"{who.name} has no grenade prepared. Spend a round on /prep, or add rush:True."
    scene.insist(step != "prepared" or rush, unready)
