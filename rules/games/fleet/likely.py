"""Which ship an order means when it names none."""

from collections.abc import Callable

from rules.basics.refusal import Refusal, listing
from rules.play.scene import Scene
from rules.state.ship import Ship


def likely_ship(scene: Scene, fitted: Callable[[Ship], object]) -> str | None:
    """The name of the one ship, of those that the caller may order, that is fitted for the job."""
    ships = [ship for ship in scene.encounter.all(Ship) if not (ship.hidden or ship.lost)]
    ships = [ship for ship in ships if fitted(ship)]
    own = [ship for ship in ships if scene.owns(ship)]
    if not own and (scene.gm or scene.asking):
        own = ships
    if len(own) > 1:
        raise Refusal(f"Add the ship option: {listing(ship.name for ship in own)}.")
    return own[0].name if own else None
