"""A unit that joins a fight on the map has to be put somewhere before it can act."""

from collections.abc import Iterator

from rules.basics.geometry import Point
from rules.engine.moves import Offers
from rules.engine.muster import SPACING
from rules.engine.phases import Go, Phase, Task
from rules.engine.scene import Scene
from rules.space.helms import Mover
from rules.space.placing import PlaceUnits
from rules.state.encounter import Encounter

STAND_OFF = 24
"""The MU from the fight at which the first unit of a side is put."""


def on_a_map(encounter: Encounter) -> bool:
    """Until somebody is placed there is nothing to draw or to measure."""
    return encounter.movement != "none" and any(
        unit.position and not unit.hidden for unit in encounter.units
    )


def phases(scene: Scene) -> Iterator[Phase]:
    encounter = scene.encounter
    if encounter.movement != "none":
        unplaced = [
            u for u in encounter.units if not u.position and isinstance(u, Mover) and not u.out
        ]
        flown = encounter.intentions.is_on_autopilot
        goes = [Go(unit, PLACE, unasked=flown(unit.side), for_the_gm=True) for unit in unplaced]
        yield Phase("arrivals", goes, ordered=False)


def _spots(scene: Scene, go: Go) -> Offers:
    """Beside the last of its side, or else facing the fight from a distance."""
    placed = [(unit, unit.position) for unit in scene.encounter.units if unit.position]
    friends = [place for unit, place in placed if unit.side == go.unit.side and not unit.out]
    if friends:
        last = friends[-1]
        point, facing = last.point.step(last.heading + 90, SPACING), last.facing
    elif not placed:
        point, facing = Point(0, 0), 12
    else:
        top = max((place for _, place in placed), key=lambda place: place.y)
        point, facing = Point(top.x, top.y + STAND_OFF), 6
    spot = {"unit": go.unit.name, "x": f"{point.x:.0f}", "y": f"{point.y:.0f}", "facing": facing}
    return PlaceUnits.offer_of(scene.for_a_ruling(), go.unit, **spot)


PLACE = Task("be placed", _spots)
