"""What an input may name. Autocomplete offers those names, and so do a unit's offers."""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from rules.basics.refusal import Refusal
from rules.engine.lookup import sheet_kind, targets
from rules.engine.scene import Scene
from rules.state.fleet.ships import ShipSheet
from rules.state.unit import Sheet, Unit

U = TypeVar("U", bound=Unit)

_FEW = 24
_GAMES = {
    **dict.fromkeys(["fighter", "salvo"], "fighters"),
    **dict.fromkeys(["group", "gate", "mine", "ship-weapon"], "fleet"),
    **dict.fromkeys(["freespace-flight", "freespace-ship"], "freespace"),
    **dict.fromkeys(["character", "firearm", "wound-table"], "firefight"),
}

ACTOR = "the actor"
"""In `Typed`, this repeats whichever option says who acts."""

Typed = Mapping[str, Any]
"""The options that have been filled in so far. They may order suggestions, but never rule one out.

Discord's client goes on showing a list after the other options have changed.
"""
Source = Callable[[Scene, Typed], Iterable[str]]


class Suggest:
    """Marks a text input with the names to suggest for it, the likeliest first.

    With `many` it takes a list. If they are the `whole` choice, a form has a menu of them.
    """

    def __init__(self, source: Source, *, many: bool = False, whole: bool = False) -> None:
        self.source, self.many, self.whole = source, many, whole


def one_of(*names: str) -> Suggest:
    return Suggest(lambda _scene, _typed: names, whole=True)


def from_the(
    option: str, names: Callable[[U], Iterable[str]], *kinds: type[U], many: bool = False
) -> Suggest:
    """Names from the unit that another option holds, and then from any that the caller may use."""

    def source(scene: Scene, typed: Typed) -> Iterable[str]:
        chosen = list[U]()
        with suppress(Refusal):
            chosen = [listed.unit for listed in targets(scene, typed.get(option) or "", *kinds)]
        seen = [unit for unit in scene.view.units if isinstance(unit, kinds)]
        others = [unit for unit in seen if scene.gm or scene.owns(unit)]
        return [name for unit in (*_sample(chosen), *_sample(others)) for name in names(unit)]

    return Suggest(source, many=many, whole=True)


def _sample(units: list[U]) -> Iterable[U]:
    """To read all of a large fight at each keystroke is slow, so one of each type must do."""
    return units if len(units) <= _FEW else {unit.sheet.name: unit for unit in units}.values()


class Names(Suggest):
    """Marks an input that names units of these kinds, and perhaps their groups or types.

    With `own` it suggests the caller's units. Otherwise the enemies of whoever acts come first,
    unless a `source` of its own narrows them down.
    """

    def __init__(
        self,
        *kinds: type[Unit],
        own: bool = False,
        groups: bool = False,
        types: bool = False,
        many: bool = False,
        source: Source | None = None,
    ) -> None:
        super().__init__(source or self._names, many=many or groups, whole=True)
        self.kinds, self._own, self._groups, self._types = kinds, own, groups, types

    def _names(self, scene: Scene, typed: Typed) -> Iterable[str]:
        seen = scene.view.units
        found = [unit for unit in seen if isinstance(unit, self.kinds)]
        if self._own:
            found = [unit for unit in found if scene.gm or scene.owns(unit)]
            found.sort(key=lambda unit: (bool(unit.out), not scene.owns(unit)))
        else:
            found.sort(key=_as_targets(scene, _acting(scene, typed.get(ACTOR))))
        yield from (unit.name for unit in found)
        if self._groups:
            yield from (group for unit in found for group in unit.groups)
        if self._types:
            sheets = [s for kind in self.kinds for s in scene.catalogue.all(sheet_kind(kind))]
            yield from (sheet.name for sheet in likeliest_types(scene, sheets))


def _acting(scene: Scene, typed: str | None) -> list[Unit]:
    """Those that the order names, or else the caller's own, or for a GM the closed sides."""
    with suppress(Refusal):
        named = [each.unit for each in targets(scene, typed or "", Unit)]
        if any(unit.real for unit in named):
            return named
    units, players = scene.encounter.visible(gm=scene.gm), scene.encounter.open_sides
    own = [unit for unit in units if scene.owns(unit)]
    return own or [unit for unit in units if scene.gm and unit.side not in players]


def _as_targets(scene: Scene, acting: list[Unit]) -> Callable[[Unit], tuple[float, ...]]:
    """The living before the lost, enemies before friends, and then the nearest on the map."""
    enemies = {
        e for side in {unit.side for unit in acting} for e in scene.encounter.enemies_of(side)
    }
    few = acting if len(acting) <= _FEW else []
    return lambda unit: (
        bool(unit.out),
        unit.side not in enemies,
        unit.hidden,
        min(
            (scene.encounter.map.distance(one, unit) for one in few if one.id != unit.id),
            default=math.inf,
        ),
    )


def likeliest_types(scene: Scene, sheets: Iterable[Sheet]) -> list[Sheet]:
    """Those already in the fight, and then the rest from the games in play."""
    present = [unit.sheet for unit in scene.encounter.visible(gm=scene.gm)]
    names, games = {sheet.name for sheet in present}, set(map(_game, present))
    return sorted(sheets, key=lambda sheet: (sheet.name not in names, _game(sheet) not in games))


def _game(sheet: Sheet) -> str:
    """A ship's helm says which game it is from."""
    if isinstance(sheet, ShipSheet):
        return "fleet" if sheet.helm == "full-thrust" else "fighters"
    return _GAMES.get(sheet.kind, sheet.kind)


class Actor(Names):
    """The input that names who makes a move. Units of these kinds are offered the move."""

    def __init__(
        self, *kinds: type[Unit], groups: bool = False, types: bool = False, many: bool = False
    ) -> None:
        super().__init__(*kinds, own=True, groups=groups, types=types, many=many)


class Enemy(Names):
    """The input that names a move's target. There is an offer for each enemy of these kinds."""
