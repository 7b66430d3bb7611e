"""The steps of a turn [core], how far this one has come, and letting one go by."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, Literal

from rules.engine.events import Event
from rules.engine.passing import PassGo, note_pass
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.state.freespace import Flight
from rules.state.freespace_ships import Warship
from rules.state.unit import Unit


class Step(IntEnum):
    POWER = 0
    LAUNCH = 1
    MOVE = 2
    MISSILES = 3
    SHIPS = 4
    FLIGHTS = 5
    STRIKES = 6


Chance = Literal["boost", "launch", "move", "jump", "jink", "intercept", "fire", "strike"]
_STEPS: dict[Chance, Step] = {
    "boost": Step.POWER,
    "launch": Step.LAUNCH,
    "move": Step.MOVE,
    "jump": Step.MOVE,
    "jink": Step.MOVE,
    "intercept": Step.MISSILES,
    "fire": Step.SHIPS,
    "strike": Step.STRIKES,
}


def note_step(scene: Scene, unit: Unit, step: Step) -> None:
    """Note that a unit has acted in a step, which puts the earlier ones behind the table.

    A table that only types says where it is by what it does. At one that follows the call, a
    move out of turn takes nobody's go away, and fire stays open to whoever comes to have a shot.
    """
    encounter, notes = scene.encounter, scene.notes
    named = [unit, *(each for units in notes.named.values() for each in units)]
    if not (encounter.turn and unit.real) or notes.hidden or any(each.hidden for each in named):
        return
    if encounter.intentions.plays_by_taps:
        step = Step.POWER if notes.out_of_turn else min(step, Step.MISSILES)
    encounter.freespace.step = max(encounter.freespace.step, int(step))


def start_again(scene: Scene) -> Sequence[Event]:
    scene.encounter.freespace.step = 0
    return []


class Passed(Event):
    routine = True
    unit: Unit
    chance: Chance


class Pass(PassGo, verb="freespace pass", command=False):
    """A unit that is due does nothing, for now. It can still act by a typed command."""

    unit: Annotated[str, Actor(Flight, Warship)]
    chance: Chance
    quietly: bool = False
    """For a habit, which is no news."""

    def resolve(self, scene: Scene, unit: Unit) -> Sequence[Event]:
        note_pass(scene, unit, self.chance)
        note_step(scene, unit, _STEPS[self.chance])
        return [] if self.quietly else [Passed(unit, self.chance)]
