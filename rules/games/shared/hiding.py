"""`/unit hide` and `/unit reveal`, and the units that are due to appear."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.events import Event, Revealed
from rules.engine.inputs import UnitNames
from rules.engine.moves import Move
from rules.engine.orders import CommandFlags
from rules.engine.scene import Scene
from rules.engine.spawning import Added, reveal
from rules.engine.suggestions import Suggest, Typed
from rules.state.unit import Unit


class Hidden(Event):
    unit: Unit


def _hidden(scene: Scene, _typed: Typed) -> Iterable[str]:
    hidden = [unit for unit in scene.view.units if unit.hidden]
    return [*(unit.name for unit in hidden), *(group for unit in hidden for group in unit.groups)]


class HideUnits(
    Move[list[Unit]], verb="unit hide", flags=CommandFlags(audience="gm", recalls=True)
):
    """GM: hide units from the players."""

    unit: UnitNames
    """Units or groups"""

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_gm("hide units")
        return lookup.find_all(scene, self.unit, Unit, whole=True)

    def resolve(self, _scene: Scene, units: list[Unit]) -> Sequence[Event]:
        for unit in units:
            unit.hidden = True
        return [Hidden(unit) for unit in units]


class RevealUnits(Move[list[Unit]], verb="unit reveal"):
    """GM: show hidden units to the players."""

    unit: Annotated[str, Suggest(_hidden, many=True)]
    """Units or groups"""

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_gm("reveal units")
        named = lookup.find_all(scene, self.unit, Unit, whole=True)
        units = [unit for unit in named if unit.hidden]
        pass_over(scene, named, units, "it is not hidden")
        if not units:
            raise Refusal("That is not hidden. /encounter show hidden:True lists what is.")
        return units

    def resolve(self, scene: Scene, units: list[Unit]) -> Sequence[Event]:
        reveal(scene, units)
        return Revealed.of(units)


def reveal_on_schedule(scene: Scene) -> Sequence[Event]:
    """Hidden units reveal themselves on the turn that they were given."""
    turn = scene.encounter.turn
    due = [u for u in scene.encounter.units if u.hidden and u.appears and u.appears <= turn]
    reveal(scene, due)
    for unit in due:
        unit.appears = None
    return Revealed.of(due, as_turn_begins=True)


def wait_for_the_gm(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """When one of the autopilot's units comes into sight, the GM gets the chance to narrate."""
    shown = [unit for event in events if isinstance(event, Revealed) for unit in event.shown]
    shown += [unit for event in events if isinstance(event, Added) for unit in event.added]
    if shown and scene.encounter.turn and not scene.seats.solo:
        scene.seats.paused |= any(
            not (u.hidden or u.ammunition or u.id in scene.seats.claims)
            and scene.autopilot_plays(u)
            for u in shown
        )
    return []
