"""From typed names to units: one, a group, the caller's own, or a stand-in from the catalogue."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from rules.basics.names import begins, fold
from rules.basics.refusal import Refusal, listing, quote
from rules.basics.typed import LIST_LENGTH, bare_names, entries
from rules.engine.scene import Scene
from rules.state.catalogue import as_read
from rules.state.fleet.ships import Ship
from rules.state.kinds import build_unit
from rules.state.unit import Sheet, Unit

U = TypeVar("U", bound=Unit)


@dataclass(frozen=True)
class Listed(Generic[U]):
    """A unit in a list, with the distance and bearing typed after its name."""

    unit: U
    distance: float | None = None
    bearing: int | None = None
    singly: bool = True
    """If false, the name was a group's."""


def find(scene: Scene, typed: str, *kinds: type[U]) -> U:
    """One unit of the encounter, whoever owns it."""
    scene.require_encounter()
    return _only(typed, _real(scene, typed, kinds) or _unknown(scene, typed, kinds))


def find_all(scene: Scene, typed: str, *kinds: type[U], whole: bool = False) -> list[U]:
    """A list of units and groups of the encounter. `whole` groups include the out and hidden."""
    scene.require_encounter()
    found = [
        unit
        for name in bare_names(typed)
        for unit in _real(scene, name, kinds, whole) or _unknown(scene, name, kinds)
    ]
    return list({unit.id: unit for unit in found}.values())


def search(scene: Scene, typed: str, *kinds: type[U]) -> list[U]:
    """The units of the encounter that a name means, which may be none."""
    return _real(scene, typed, kinds)


def actors(scene: Scene, typed: str | None, *kinds: type[U], option: str) -> list[U]:
    """Who acts: the units named, which the caller must control, or else the caller's own.

    `option` is what the command calls this input, for the advice when it is needed.
    """
    if typed is None:
        units = [_own(scene, kinds, option)]
    else:
        named = [unit for name in bare_names(typed) for unit in _any(scene, name, kinds)]
        units = list({unit.id: unit for unit in named}.values())
    for unit in units:
        scene.require_control(unit)
    scene.notes.acting += units
    return units


def actor(scene: Scene, typed: str | None, *kinds: type[U], option: str) -> U:
    return _only(typed or "", actors(scene, typed, *kinds, option=option))


def likely(scene: Scene, *kinds: type[U], fitted: Callable[[U], object] | None = None) -> list[U]:
    """Which units an order means when it names none: the caller's own that are fitted for the job.

    A GM who has claimed none gets all that there are. Again means the same ones, whoever clicks.
    """
    own = [unit for unit in _pinned(scene, "") if isinstance(unit, kinds)]
    if not own:
        units = [u for u in scene.encounter.visible(gm=scene.gm) if isinstance(u, kinds)]
        units = [unit for unit in units if fitted is None or (not unit.lost and fitted(unit))]
        own = [unit for unit in units if scene.owns(unit)]
        if not own and (scene.gm or scene.asking):
            own = [unit for unit in units if not (unit.hidden or unit.lost)]
    own = [unit for unit in own if not unit.hidden] or own
    own = [unit for unit in own if not unit.out] or own
    if own:
        scene.notes.named[""] = list(own)
    return own


def likely_ship(scene: Scene, fitted: Callable[[Ship], object]) -> str | None:
    """The name of the one such ship, if there is any."""
    ships = likely(scene, Ship, fitted=fitted)
    return _the_one(ships, "ship").name if ships else None


def targets(scene: Scene, typed: str, *kinds: type[U], bearings: bool = False) -> list[Listed[U]]:
    """A list of units, groups and types. A name that is repeated is listed twice."""
    listed: list[Listed[U]] = []
    for entry in entries(typed):
        if entry.bearing is not None and not bearings:
            raise Refusal(f"A bearing does not fit after {quote(entry.name)} here. Leave it out.")
        units = _any(scene, entry.name, kinds)
        listed += [Listed(unit, entry.distance, entry.bearing, len(units) == 1) for unit in units]
    if len(listed) > LIST_LENGTH:
        raise Refusal(f"That list comes to more than {LIST_LENGTH} targets.")
    scene.notes.aimed_at_real |= any(item.unit.real for item in listed)
    return listed


def target(scene: Scene, typed: str, *kinds: type[U]) -> Listed[U]:
    listed = targets(scene, typed, *kinds)
    _only(typed, [item.unit for item in listed])
    return listed[0]


def bare_target(scene: Scene, typed: str, *kinds: type[U]) -> U:
    """One unit or type, for a command that has no use for its distance."""
    bare_names(typed)
    return target(scene, typed, *kinds).unit


def once_each(listed: Iterable[Listed[U]]) -> list[Listed[U]]:
    """A distance typed for one unit beats its group's. Two of equal standing must agree."""
    kept: dict[int, Listed[U]] = {}
    for item in listed:
        other = kept.setdefault(item.unit.id, item)
        if other.distance is None or (item.distance is not None and item.singly > other.singly):
            kept[item.unit.id] = item
        elif item.distance is not None and item.singly == other.singly and item != other:
            raise Refusal(f"{item.unit.name} is listed in two places. Give it one distance.")
    return list(kept.values())


def stand_in(scene: Scene, sheet: Sheet, kind: type[U], for_real: str) -> U:
    """A unit made for one roll."""
    scene.improvise(for_real)
    fields = {"id": -scene.ids(), "name": sheet.name, "side": sheet.name, "sheet": sheet}
    unit = build_unit(fields | {"kind": sheet.kind})
    if not isinstance(unit, kind):
        raise Refusal(f"{sheet.name} is a {unit.noun}, not a {kind.noun}.")
    return unit


def require_real(unit: Unit) -> None:
    """For a move that a stand-in cannot make, or be the target of."""
    if not unit.real:
        raise Refusal(f"{unit.name} is a type. Name a unit of this encounter.")


def sheet_kind(kind: type[Unit]) -> type[Sheet]:
    return cast("type[Sheet]", kind.model_fields["sheet"].annotation)


def _any(scene: Scene, typed: str, kinds: tuple[type[U], ...]) -> list[U]:
    if units := _real(scene, typed, kinds):
        return units
    sheet = scene.catalogue.search(typed, *map(sheet_kind, kinds))
    for kind in kinds:
        if isinstance(sheet, sheet_kind(kind)):
            for_real = f"use a unit on the board, and not the type {sheet.name}"
            return [stand_in(scene, as_read(sheet, scene.house), kind, for_real)]
    return _unknown(scene, typed, kinds)


def _real(scene: Scene, typed: str, kinds: tuple[type[U], ...], whole: bool = False) -> list[U]:
    """An exact name beats a group's, which beats the start of one name."""
    key, visible = fold(typed), scene.encounter.visible(gm=scene.gm)
    found = (
        _pinned(scene, key)
        or [unit for unit in visible if unit.name == typed]  # As offers spell it, and quicker.
        or [unit for unit in visible if fold(unit.name) == key]
        or [unit for unit in visible if key in map(fold, unit.groups)]
    )
    if not found:
        found = _begun(typed, [unit for unit in visible if isinstance(unit, kinds)])
    fitting = [unit for unit in found if isinstance(unit, kinds)]
    if found and not fitting:
        raise Refusal(f"{found[0].name} is a {found[0].noun}. This needs a {_nouns(kinds)}.")
    if not whole:
        # A group name must not drag hidden reinforcements or wrecks into a public order.
        fitting = [unit for unit in fitting if not unit.hidden] or fitting
        fitting = [unit for unit in fitting if not unit.out] or fitting
    if fitting:
        scene.notes.named[key] = list(fitting)
    return fitting


def _begun(typed: str, units: list[Unit]) -> list[Unit]:
    """The units whose names the text starts, or else their group's, if that is one group."""
    found = [unit for unit in units if begins(unit.name, typed)]
    groups = {unit.groups[0] for unit in found}
    if not found:
        groups = {group for unit in units for group in unit.groups if begins(group, typed)}
        found = [unit for unit in units if groups.intersection(unit.groups)]
    if len(groups) > 1:
        _only(typed, found)
    return found


def _pinned(scene: Scene, key: str) -> list[Unit]:
    if key not in scene.pins:
        return []
    units = [u for u in scene.encounter.visible(gm=scene.gm) if u.id in scene.pins[key]]
    if not units:
        raise Refusal("That button is for a unit that is no longer on the board.")
    return units


def _own(scene: Scene, kinds: tuple[type[U], ...], option: str) -> U:
    own = likely(scene, *kinds)
    if not own:
        claimable = not scene.gm and any(map(scene.view.all, kinds))
        claim = ", or take one with /unit claim" if claimable else ""
        raise Refusal(f"You have no {_nouns(kinds)} here. Name one in the {option} option{claim}.")
    return _the_one(own, option)


def _the_one(units: list[U], option: str) -> U:
    if len(units) > 1:
        raise Refusal(f"Add the {option} option: {listing(unit.name for unit in units)}.")
    return units[0]


def _only(typed: str, units: list[U]) -> U:
    if len(units) > 1:
        raise Refusal(f"{quote(typed)} could be {listing(unit.name for unit in units)}. Name one.")
    return units[0]


def _unknown(scene: Scene, typed: str, kinds: tuple[type[U], ...]) -> list[U]:
    visible = scene.encounter.visible(gm=scene.gm)
    known = [unit.name for unit in visible if isinstance(unit, kinds) and not unit.out]
    if not scene.running:
        known = [sheet.name for kind in kinds for sheet in scene.catalogue.all(sheet_kind(kind))]
    advice = f"Try {listing(known)}." if known else "The GM can add one with /unit add."
    raise Refusal(f"There is no {_nouns(kinds)} called {quote(typed)}. {advice}")


def _nouns(kinds: tuple[type[Unit], ...]) -> str:
    return listing(kind.noun for kind in kinds)
