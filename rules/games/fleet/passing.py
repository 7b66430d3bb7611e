"""Letting a go in a fleet battle pass."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.engine.events import Event
from rules.engine.passing import PassGo, note_pass
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.state.fleet import Group
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import Unit

Chance = Literal["jump", "fly", "telepath", "destabilise", "defend", "attack", "fire", "repair"]


class Passed(Event):
    routine = True

    unit: Unit
    chance: Chance


class LetPass(PassGo, verb="let pass", command=False):
    """A unit that is due does nothing. A typed command can still do it."""

    unit: Annotated[str, Actor(Ship, Group, Salvo)]
    chance: Chance = "fire"

    def resolve(self, scene: Scene, unit: Unit) -> Sequence[Event]:
        note_pass(scene, unit, self.chance)
        return [Passed(unit, self.chance)]
