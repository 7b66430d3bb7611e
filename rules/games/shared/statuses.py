"""`/status`: a named state on a unit, which counts down and changes no roll."""

from collections.abc import Sequence
from typing import Annotated

from rules.basics.model import build
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Text, UnitNames, between
from rules.engine.moves import Move
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest
from rules.state.unit import MOST_STATUSES, Status, Unit


class StatusSet(Event):
    unit: Unit
    status: Status


class StatusEnded(Event):
    unit: Unit
    status: Status


class SetStatus(Move[list[Unit]], verb="status"):
    """Put a named state on a unit, such as Pinned, or clear one. It changes no roll."""

    unit: UnitNames
    """Units or groups. A player names their own"""
    name: Annotated[
        Text, Suggest(lambda scene, _: (s.name for u in scene.view.units for s in u.statuses))
    ]
    """What to call it"""
    turns: Annotated[int, between(1, 99)] | None = None
    """How long it lasts, counting this turn. By default until it is cleared"""
    clear: bool = False
    """Take it off"""

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_encounter()
        units = lookup.find_all(scene, self.unit, Unit)
        if self.clear:
            self.refuse_unused("turns", because="A state that is cleared lasts no longer.")
        for unit in units:
            scene.require_control(unit)
            others = self._others(unit)
            if self.clear and others == unit.statuses:
                raise Refusal(f"{unit.name} has no such state.")
            if not self.clear and len(others) >= MOST_STATUSES:
                raise Refusal(
                    f"A unit has {MOST_STATUSES} states at most. Clear one of {unit.name}'s."
                )
        return units

    def _others(self, unit: Unit) -> list[Status]:
        return [status for status in unit.statuses if fold(status.name) != fold(self.name)]

    def resolve(self, _scene: Scene, units: list[Unit]) -> Sequence[Event]:
        status = build(Status, self.given("name", "turns"))
        for unit in units:
            unit.statuses = self._others(unit) if self.clear else [*self._others(unit), status]
        return [(StatusEnded if self.clear else StatusSet)(unit, status) for unit in units]


def count_down(scene: Scene) -> Sequence[Event]:
    ended = []
    for unit in scene.encounter.units if scene.encounter.turn else ():
        ended += [StatusEnded(unit, status) for status in unit.statuses if status.turns == 1]
        left = (status for status in unit.statuses if status.turns != 1)
        unit.statuses = [
            Status(name=each.name, turns=each.turns and each.turns - 1) for each in left
        ]
    return ended
