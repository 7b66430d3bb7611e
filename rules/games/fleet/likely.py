"""Which units an order means when it names none."""

from collections.abc import Callable
from typing import TypeVar

from rules.basics.refusal import Refusal, listing
from rules.play.scene import Scene
from rules.state.ship import Ship
from rules.state.unit import Unit

U = TypeVar("U", bound=Unit)


def likely(scene: Scene, kind: type[U], fitted: Callable[[U], object]) -> list[U]:
    """Those that are fitted for the job, of the units that the caller may order."""
    units = [unit for unit in scene.encounter.all(kind) if not (unit.hidden or unit.lost)]
    if "" in scene.pins:  # Again means the same units, whoever clicks it.
        own = [unit for unit in units if unit.id in scene.pins[""]]
    else:
        units = [unit for unit in units if fitted(unit)]
        own = [unit for unit in units if scene.owns(unit)]
        if not own and (scene.gm or scene.asking):
            own = units
    own = [unit for unit in own if not unit.out] or own
    if own:
        scene.notes.named[""] = list(own)
    return own


def likely_ship(scene: Scene, fitted: Callable[[Ship], object]) -> str | None:
    """The name of the one such ship."""
    ships = likely(scene, Ship, fitted)
    if len(ships) > 1:
        raise Refusal(f"Add the ship option: {listing(ship.name for ship in ships)}.")
    return ships[0].name if ships else None
