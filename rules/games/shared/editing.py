"""`/unit edit`: changing any figure of any kind of unit."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from rules.basics.model import Score
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.events import Audience, Event
from rules.engine.inputs import Side, Text, UnitNames, Unlisted
from rules.engine.moves import Move
from rules.engine.register import Register
from rules.engine.scene import Scene
from rules.engine.suggestions import from_the
from rules.state.figures import edited, figure_name, figures
from rules.state.limits import require_within_limits
from rules.state.unit import Unit


class Edited(Event):
    unit: Unit
    changes: dict[str, tuple[Any, Any]]
    """Each figure's old and new value."""


class Noted(Event):
    """An edit of what only the GM may know of a unit."""

    audience: ClassVar[Audience] = "gm"

    unit: Unit
    changes: dict[str, tuple[Any, Any]]


class EditUnits(Move[list[Unit]], verb="unit edit"):
    """GM: change any figure of a unit or a group."""

    unit: UnitNames
    """Units or groups"""
    changes: Unlisted[dict[str, Any] | None] = None
    """Several fields and their values at once"""
    field: Annotated[str, from_the("unit", figures, Unit)] | None = None
    """Any figure on its sheet"""
    value: Text | None = None
    """That figure's new value"""
    name: Text | None = None
    """A new name"""
    side: Side | None = None
    """A new side"""
    pilot: Score | None = None
    """Coordination + Piloting + 2 for the specialty"""
    fortune: Score | None = None
    """Fortune points"""
    rows: Text | None = None
    """Your own damage rows, like 3 3 3 4"""
    thresholds: Text | None = None
    """Your own thresholds, one fewer than the rows, like 6 5 4"""

    @property
    def _edits(self) -> list[tuple[str, Any]]:
        named = ("name", "side", "pilot", "fortune", "rows", "thresholds")
        edits = {option: getattr(self, option) for option in named} | (self.changes or {})
        pairs = [*edits.items(), (self.field or "", self.value)]
        return [(figure, value) for figure, value in pairs if value is not None]

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_gm("edit units")
        if (self.field is None) != (self.value is None):
            raise Refusal("Give both a field and its new value.")
        if not self._edits:
            raise Refusal("Say what to change: one of the named options, or a field and its value.")
        return lookup.find_all(scene, self.unit, Unit, whole=True)

    def resolve(self, scene: Scene, units: list[Unit]) -> Sequence[Event]:
        return [
            part
            for unit in units
            for part in _split_by_secrecy(scene, _edit(scene, unit, self._edits))
        ]


def _split_by_secrecy(scene: Scene, edit: Edited) -> Sequence[Event]:
    secret = {label: change for label, change in edit.changes.items() if label in edit.unit.gm_only}
    public = {label: change for label, change in edit.changes.items() if label not in secret}
    scene.notes.secret_inputs |= bool(secret)
    return [part for part in (Edited(edit.unit, public), Noted(edit.unit, secret)) if part.changes]


def _edit(scene: Scene, old: Unit, edits: list[tuple[str, Any]]) -> Edited:
    changes: dict[str, Any] = {}
    for typed, value in edits:
        label = figure_name(old, typed)
        if changes.setdefault(label, value) != value:
            raise Refusal(f"That gives {label} two values. Use its own option or field, not both.")
    encounter, new = scene.encounter, edited(old, changes)
    require_within_limits(new, changes)
    if fold(new.name) != fold(old.name):
        Register(encounter.units).require_free(new.name)
        new.series = None
    if new.side != old.side:
        new.side = Register(encounter.units).side_named(new.side)
    new.review_kill()
    encounter.units = [new if unit is old else unit for unit in encounter.units]
    before, after = figures(old), figures(new)
    labels = [*changes, *(label for label in before if before[label] != after.get(label))]
    return Edited(new, {label: (before[label], after.get(label)) for label in labels})
