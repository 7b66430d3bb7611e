"""Bringing units into an encounter: one by one, from a scenario, or from the last encounter."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import ClassVar, TypeVar

from rules.basics.geometry import CLOCK_POINT, Point, Position
from rules.basics.model import build
from rules.basics.names import NAME_LENGTH, choose, fold, pick, stem
from rules.basics.refusal import Refusal
from rules.engine.events import Audience, Event
from rules.engine.objectives import adopt, objective_of
from rules.engine.scene import Scene
from rules.state.catalogue import OpeningRange, UnitsWanted, as_read
from rules.state.encounter import MOST_UNITS, Encounter
from rules.state.figures import edited
from rules.state.kinds import AnyUnit, build_unit
from rules.state.map import SPACING, Layout, Map, Movement
from rules.state.unit import Sheet, Unit

U = TypeVar("U", bound=Unit)


class TakenNames:
    """Some units, by their folded names."""

    def __init__(self) -> None:
        self.units: dict[str, Unit] = {}
        self._highest = Counter[str]()

    def note(self, unit: Unit) -> None:
        self.units[fold(unit.name)] = unit
        group = stem(unit.name)
        number = int(unit.name[len(group) :] or 0)
        self._highest[fold(group)] = max(self._highest[fold(group)], number)

    def following(self, base: str, count: int) -> list[str]:
        """Free names whose numbers follow on from those of these units."""
        names: list[str] = []
        number = min(self._highest[fold(base)], 9999)
        while len(names) < count:
            number += 1
            name = f"{base[: NAME_LENGTH - 1 - len(str(number))].rstrip()} {number}"
            if fold(name) not in self.units:
                names.append(name)
        return names


class Register:
    """It is told of each unit that joins, so that none needs a search through the others."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self.ids = set[int]()
        self.everyone, self.in_sight = TakenNames(), TakenNames()
        self._spellings: dict[str, str] = {}
        self._side_of_type: dict[str, str] = {}
        self._first_side: str | None = None
        for unit in units:
            self.note(unit)

    def note(self, unit: Unit) -> None:
        self.ids.add(unit.id)
        self.everyone.note(unit)
        self._spellings.setdefault(fold(unit.side), unit.side)
        if not unit.hidden:
            self.in_sight.note(unit)
            self._side_of_type[unit.sheet.name] = unit.side
            self._first_side = self._first_side or unit.side

    def require_free(self, name: str) -> str:
        if fold(name) in self.everyone.units:
            raise Refusal(f"There is already a unit called {name}. Choose another name.")
        return name

    def side_named(self, typed: str) -> str:
        """A side's spelling as it was first given."""
        return self._spellings.get(fold(typed), typed)

    def usual_side(self, sheet: Sheet) -> str:
        """With the others of its type, or else its type's own side, or else the first."""
        return self._side_of_type.get(sheet.name) or sheet.side or self._first_side or "Players"


class Added(Event):
    added: tuple[Unit, ...]


class Renamed(Event):
    """It took a new name as it came into sight."""

    audience: ClassVar[Audience] = "gm"

    unit: Unit
    was: str


class Renumbered(Event):
    audience: ClassVar[Audience] = "gm"

    unit: Unit
    was: str


class Started(Event):
    name: str
    briefing: str
    map: Map


def start(
    scene: Scene,
    name: str | None = None,
    scenario: str | None = None,
    movement: Movement | None = None,
    kept: Sequence[AnyUnit] = (),
) -> list[Event]:
    """Give the scene a new encounter. Kept units replace a scenario's of the same names."""
    plan = scene.catalogue.scenario(scenario) if scenario else None
    title = name or (plan and (plan.title or plan.name)) or "Encounter"
    movement = movement or (plan.movement if plan else "none")
    layout = plan.layout if plan else Layout()
    encounter = build(Encounter, {"name": title, "movement": movement, "layout": layout})
    scene.encounter = encounter
    events: list[Event] = [Started(encounter.name, plan.briefing if plan else "", encounter.map)]
    if plan:
        register = Register([])
        events += [spawn(scene, units, register=register) for units in plan.units]
        open_sides = [pick(side, encounter.sides, "side") for side in plan.open_sides]
        encounter.open_sides = open_sides or encounter.open_sides
    events += [carry_in(encounter, unit) for unit in kept]
    for opening in plan.ranges if plan else ():
        _set_apart(encounter, opening)
    for aim in plan.objectives if plan else ():
        units = {unit.name: unit for unit in encounter.units}
        about = choose(aim.unit, units, "unit") if aim.unit else None
        events.append(adopt(encounter, objective_of(encounter, aim, about)))
    return events


def _set_apart(encounter: Encounter, opening: OpeningRange) -> None:
    named: dict[str, list[Unit]] = {}
    for unit in encounter.units:
        for group in dict.fromkeys(unit.groups):
            named.setdefault(group, []).append(unit)
    named |= {unit.name: [unit] for unit in encounter.units}
    own, others = (choose(name, named, "unit") for name in (opening.unit, opening.target))
    for one, other in product(own, others):
        one.remember(other, opening.range, opening.facing)


def carry_in(encounter: Encounter, unit: AnyUnit) -> Added:
    """A unit that is kept takes the place of any that has its name, or had."""
    names = {*map(fold, [unit.name, *unit.callsigns])}
    namesakes = [u for u in encounter.units if fold(u.name) in names or u.id == unit.id]
    encounter.drop({other.id for other in namesakes})
    unit.position = next((other.position for other in namesakes), None)
    unit.parked = next((other.parked for other in namesakes), None)
    if unit.position and encounter.map.moves_units:
        encounter.map.put(unit, unit.position)
    _enlist(encounter, unit, Register(encounter.units))
    return Added((unit,))


def spawn(
    scene: Scene, wanted: UnitsWanted, sheet: Sheet | None = None, register: Register | None = None
) -> Added:
    """Add units of a catalogue type, or of the sheet given. Calls in a row can share a register."""
    sheet = as_read(sheet or scene.catalogue.sheet(wanted.type, Sheet), scene.house)
    encounter = scene.encounter
    register = register or Register(encounter.units)
    if typed := wanted.name if wanted.count == 1 else None:
        names = [register.require_free(typed)]
    else:
        as_typed = next((a for a in sheet.aliases if fold(a) == fold(wanted.type)), sheet.name)
        base = wanted.name or as_typed
        names = _take_numbers(scene, register, base, wanted.count, hidden=wanted.hidden)
    side, units = wanted.side or register.usual_side(sheet), list[Unit]()
    for place, unit in enumerate(_made(wanted, sheet, side, names)):
        unit.id = scene.new_id(register.ids)
        unit.series = stem(names[place]) if wanted.hidden and not typed else None
        for map, start in _starts(encounter, wanted, place):
            _put_at_its_start(encounter, unit, map, start)
        _enlist(encounter, unit, register)
        units.append(unit)
    return Added(tuple(units))


def _starts(
    encounter: Encounter, wanted: UnitsWanted, number: int
) -> Iterator[tuple[Map, Position]]:
    """Where one of a line of units starts, on each kind of map that it is given a start for."""
    maps, facing, speed = encounter.layout.maps, wanted.facing, wanted.speed
    if wanted.at:
        point = Point(*wanted.at).step(facing * CLOCK_POINT + 90, SPACING * number)
        yield encounter.map, Position.under_way(point, facing, speed)
    if wanted.hex:
        point = maps["hex"].point_at(wanted.hex[0] + 2 * number, wanted.hex[1])
        yield maps["hex"], Position.under_way(point, facing, speed)
    if wanted.place:
        if not (encounter.map.places or encounter.layout.deck):
            raise Refusal(f"Someone is to start at {wanted.place}, but there is no deck plan.")
        yield maps["deck"], Position.at(choose(wanted.place, maps["deck"].places, "place"))


def _put_at_its_start(encounter: Encounter, unit: Unit, map: Map, start: Position) -> None:
    """Under any other map, its start is kept for when that one comes out."""
    if map is encounter.map:
        map.put(unit, start)
    elif unit.position is None:
        unit.parked = start


def give_places(encounter: Encounter, units: Iterable[Unit]) -> None:
    """On the map, beside their sides. No hidden unit sways the place of one that is in sight."""
    for unit in filter(encounter.map.awaits, units):
        seen = [(u, u.position) for u in encounter.visible(gm=unit.hidden) if u.position]
        encounter.map.put(unit, encounter.map.spot_for(seen, unit))


def _made(wanted: UnitsWanted, sheet: Sheet, side: str, names: Sequence[str]) -> Iterator[AnyUnit]:
    """Editing is slow, so all after the second are copies of it. They have no ids yet."""
    fields = {"kind": sheet.kind, "id": 0, "side": side, "sheet": sheet, "hidden": wanted.hidden}
    for place, name in enumerate(names):
        unit = build_unit({"name": name} | fields)
        if place < 2 and (figures := wanted.figures | ({} if place else wanted.first)):
            unit = edited(unit, figures)
            if place:
                apart = {"sheet", "name"} if unit.name == name else {"sheet"}
                fields = unit.model_dump(exclude=apart) | {"sheet": unit.sheet}
        yield unit


def bring(scene: Scene, unit: AnyUnit) -> None:
    """Add a unit from another encounter. A numbered one follows on from those that are here."""
    register, base = Register(scene.encounter.units), unit.series or stem(unit.name)
    if base != unit.name or fold(unit.name) in register.everyone.units:
        (unit.name,) = _take_numbers(scene, register, base, 1, hidden=unit.hidden)
        unit.series = base if unit.hidden else None
    unit.id = scene.new_id(register.ids)
    _enlist(scene.encounter, unit, register)


def renumber(scene: Scene, unit: Unit) -> None:
    """Give a unit the next number of its own name."""
    base = unit.name
    (unit.name,) = _take_numbers(
        scene, Register(scene.encounter.units), base, 1, hidden=unit.hidden
    )
    unit.series = stem(unit.name) if unit.hidden else None


def launch(
    scene: Scene, carrier: Unit, sheet: Sheet, name: str, kind: type[U], secretly: str | None
) -> U:
    """Add a numbered unit that leaves another, on its side and from where it is.

    With `secretly` it is hidden, and goes by that name until it is revealed.
    """
    register = Register(scene.encounter.units)
    (taken,) = _take_numbers(scene, register, secretly or name, 1, hidden=bool(secretly))
    id = scene.new_id(register.ids)
    fields = {"kind": sheet.kind, "id": id, "name": taken, "side": carrier.side}
    secrets = {"hidden": True, "series": name[:NAME_LENGTH]} if secretly else {}
    unit = build_unit(fields | secrets | {"sheet": sheet, "position": carrier.position})
    _enlist(scene.encounter, unit, register)
    scene.notes.launched.append(unit)
    if carrier.id in scene.seats.claims:
        scene.seats.claims[unit.id] = scene.seats.claims[carrier.id]
    assert isinstance(unit, kind)
    return unit


def reveal(scene: Scene, units: Iterable[Unit]) -> None:
    """Bring units into sight. A name that was made in hiding could betray a count or a carrier."""
    by_series: dict[str, list[Unit]] = {}
    for unit in units:
        if unit.series:
            by_series.setdefault(unit.series, []).append(unit)
        else:
            unit.hidden = False
    for series, members in by_series.items():
        register = Register(scene.encounter.units)
        names = _take_numbers(
            scene, register, series, len(members), hidden=False, giving_up=members
        )
        held = {unit.name for unit in members}
        fresh = (name for name in names if name not in held)
        for unit in members:
            if unit.name not in names:
                scene.notes.asides.append(Renamed(unit, unit.name))
                unit.name, scene.notes.secret_inputs = next(fresh), True
            unit.hidden, unit.series = False, None


def _enlist(encounter: Encounter, unit: AnyUnit, register: Register) -> None:
    """Put a unit on the board. The first side that players can see is open to them."""
    require_room(encounter, 1)
    unit.side = register.side_named(unit.side)
    if not (unit.hidden or register.in_sight.units or unit.side in encounter.open_sides):
        encounter.open_sides.append(unit.side)
    encounter.units.append(unit)
    register.note(unit)


def require_room(encounter: Encounter, units: int) -> None:
    if len(encounter.units) + units > MOST_UNITS:
        raise Refusal(f"An encounter holds at most {MOST_UNITS} units. Remove some first.")


def _take_numbers(
    scene: Scene,
    register: Register,
    base: str,
    count: int,
    *,
    hidden: bool,
    giving_up: Sequence[Unit] = (),
) -> list[str]:
    """A gap in the numbers would betray a hidden unit, so one that is in the way moves up."""
    everyone, going = register.everyone, {unit.id for unit in giving_up}
    names = (everyone if hidden else register.in_sight).following(base, count)
    wanted = [*map(fold, names)]
    holders = [everyone.units[name] for name in wanted if name in everyone.units]
    if in_the_way := [unit for unit in holders if unit.id not in going]:
        spare = [name for name in everyone.following(base, 2 * count) if fold(name) not in wanted]
        for unit, name in zip(in_the_way, spare, strict=False):
            scene.notes.asides.append(Renumbered(unit, unit.name))
            unit.name, unit.series = name, unit.series or stem(name)
            everyone.note(unit)
    return names
