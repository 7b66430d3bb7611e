"""Adding, showing, editing, removing, damaging and repairing any kind of unit."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar

from rules.basics.model import Score, build
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.damage import harm, mend, parts
from rules.engine.events import Audience, Event, Removed
from rules.engine.inputs import Side, Text, UnitNames, Unlisted, between
from rules.engine.moves import Move, ReadOnlyMove
from rules.engine.orders import DICE, FORCE, HIDDEN, LOOK
from rules.engine.scene import Scene
from rules.engine.spawning import Register, give_places, spawn
from rules.engine.suggestions import Names, Suggest, Typed, from_the, likeliest_types
from rules.state.catalogue import UnitsWanted, as_read
from rules.state.encounter import MOST_UNITS, Encounter
from rules.state.figures import edited, figure_name, figures, require_within_limits
from rules.state.kinds import UNIT_KINDS
from rules.state.unit import Sheet, Unit

PLAYERS = "Players"


class Shown(Event):
    unit: Unit
    view: Encounter
    player: str | None
    crew: tuple[str, ...] = ()
    """The player characters who are aboard, unless it bears the name of its only one."""


class TypeShown(Event):
    sheet: Sheet


def _types(scene: Scene, _typed: Typed) -> Iterable[str]:
    sheets = [sheet for sheet in scene.catalogue.all(Sheet) if sheet.kind in UNIT_KINDS]
    sheets = likeliest_types(scene, sheets)
    return [*(sheet.name for sheet in sheets), *(a for sheet in sheets for a in sheet.aliases)]


Boxes = Annotated[int, between(1, 9999)]
Part = Annotated[str, from_the("unit", parts, Unit)]


class AddUnits(Move[tuple[UnitsWanted, Sheet]], verb="unit add"):
    """GM: add units of one type."""

    type: Annotated[str, Suggest(_types)]
    """From the catalogue, like Starfury or Omega"""
    name: Text | None = None
    """Alpha, with a count of 4, makes Alpha 1 to Alpha 4"""
    count: Annotated[int, between(1, MOST_UNITS)] = 1
    """How many"""
    side: Side | None = None
    """Whose they are. The first side added is open to players"""
    figures: Unlisted[dict[str, Any] | None] = None
    """Any others, as `/unit edit` names them"""
    pilot: Score | None = None
    """Coordination + Piloting + 2 for the specialty"""
    fortune: Score | None = None
    """Fortune points, for player characters and important NPCs"""
    hidden: bool = False
    """Keep them from the players until they fire or are revealed"""
    rows: Text | None = None
    """Your own damage rows, like 3 3 3 4"""
    thresholds: Text | None = None
    """Your own thresholds, one fewer than the rows, like 6 5 4"""
    placed: Unlisted[bool] = False
    """Whether they are put on the map at once, and their side is open only if it is the players'"""

    def plan(self, scene: Scene) -> tuple[UnitsWanted, Sheet]:
        scene.require_gm("add units")
        sheet = scene.catalogue.sheet(self.type, Sheet)
        edits = (self.figures or {}) | self.given("pilot", "fortune", "rows", "thresholds")
        wanted = self.given("name", "count", "side", "hidden")
        return build(UnitsWanted, wanted | {"type": self.type[:100], "figures": edits}), sheet

    def resolve(self, scene: Scene, plan: tuple[UnitsWanted, Sheet]) -> Sequence[Event]:
        encounter, were_open = scene.encounter, [*scene.encounter.open_sides]
        added = spawn(scene, *plan)
        if self.placed:
            give_places(encounter, added.added)
            is_new = self.side == PLAYERS and PLAYERS not in were_open
            encounter.open_sides = [*were_open, PLAYERS] if is_new else were_open
        return [added]


class ShowUnit(ReadOnlyMove, verb="unit show", flags=LOOK):
    """Show a unit's sheet, or a type's, privately."""

    unit: Annotated[str, Names(Unit, types=True)] | None = None
    """A unit or a type. By default your own unit"""

    def plan(self, scene: Scene) -> Sequence[Event]:
        if not self.unit:
            found = lookup.actor(scene, None, Unit, option="unit")
        elif sheet := _type_meant(scene, self.unit):
            return [TypeShown(as_read(sheet, scene.house))]
        else:
            found = lookup.find(scene, self.unit, Unit)
        view = scene.encounter.view_from(found) if scene.owns(found) else scene.view
        player = scene.seats.players.get(found.id)
        crew = tuple(p.name for p in scene.party.aboard(found) if p.name != found.name)
        return [Shown(view.get(found.id, Unit) or found, view, player, crew)]


def _type_meant(scene: Scene, typed: str) -> Sheet | None:
    """A unit of that name comes first. With no encounter, a name can only be a type's."""
    if lookup.search(scene, typed, Unit):
        return None
    if scene.running:
        return scene.catalogue.search(typed, Sheet)
    return scene.catalogue.sheet(typed, Sheet)


class RemoveUnits(Move[list[Unit]], verb="unit remove"):
    """GM: take units off the board."""

    unit: UnitNames
    """Units or groups"""

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_gm("remove units")
        return lookup.find_all(scene, self.unit, Unit, whole=True)

    def resolve(self, scene: Scene, units: list[Unit]) -> Sequence[Event]:
        scene.encounter.drop({unit.id for unit in units})
        if not scene.encounter.units:
            scene.encounter.open_sides = []  # So the next side added is the first again.
        return [Removed(unit) for unit in units]


class DamageUnits(Move[list[Unit]], verb="unit damage", extras=DICE | HIDDEN | FORCE):
    """GM: deal damage, with any threshold checks, or knock out a system."""

    unit: UnitNames
    """Units or groups"""
    amount: Boxes | None = None
    """How much damage"""
    system: Part | None = None
    """The system, or the part, that is hit"""

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_gm("damage a unit directly")
        if not self.amount and self.system is None:
            raise Refusal("Give an amount of damage, or a system to knock out.")
        return lookup.find_all(scene, self.unit, Unit)

    def resolve(self, scene: Scene, units: list[Unit]) -> Sequence[Event]:
        return [event for unit in units for event in harm(unit, scene, self.amount, self.system)]


class RepairUnits(Move[list[Unit]], verb="unit repair", extras=HIDDEN):
    """GM: repair some damage, one system, or with neither given, everything."""

    unit: UnitNames
    """Units or groups"""
    amount: Boxes | None = None
    """How much damage to take away"""
    system: Part | None = None
    """The system, or the part, to mend"""

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_gm("repair units")
        return lookup.find_all(scene, self.unit, Unit, whole=True)

    def resolve(self, scene: Scene, units: list[Unit]) -> Sequence[Event]:
        events = [event for unit in units for event in mend(unit, scene, self.amount, self.system)]
        for unit in units:
            unit.review_kill()
        return events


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
        edits = (_edit(scene, unit, self._edits) for unit in units)
        return [part for edit in edits for part in _split_by_secrecy(scene, edit)]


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
