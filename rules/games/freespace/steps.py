"""The steps of a turn [core], how far this one has come, and letting one go by."""

from collections.abc import Sequence
from enum import IntEnum

from rules.engine.events import Event
from rules.engine.phases import Passing, passing
from rules.engine.scene import Scene
from rules.state.unit import Unit


class TurnStep(IntEnum):
    POWER = 0
    LAUNCH = 1
    MOVE = 2
    MISSILES = 3
    SHIPS = 4
    FLIGHTS = 5
    STRIKES = 6


def note_step(scene: Scene, unit: Unit, step: TurnStep) -> None:
    """Note that a unit has acted in a step, so that nobody is called for the earlier steps.

    With automation on, a move out of turn skips no step, and the steps of fire are never skipped,
    since a unit may yet get a shot. With it off, the turn follows whatever the table does.
    """
    encounter, notes = scene.encounter, scene.notes
    named = [unit, *(each for units in notes.named.values() for each in units)]
    if not (encounter.turn and unit.real) or notes.hidden or any(each.hidden for each in named):
        return
    if scene.automated:
        step = TurnStep.POWER if notes.out_of_turn else min(step, TurnStep.MISSILES)
    encounter.freespace.step = max(encounter.freespace.step, int(step))


def start_again(scene: Scene) -> Sequence[Event]:
    scene.encounter.freespace.step = 0
    return []


def passing_in(step: TurnStep, chance: str, label: str, news: str) -> Passing:
    """To pass counts as acting in that step."""
    plain = passing(chance, label, news)

    def note(scene: Scene, unit: Unit) -> Sequence[Event]:
        note_step(scene, unit, step)
        return plain.consequence(scene, unit)

    return plain._replace(consequence=note)
