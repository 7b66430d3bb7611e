"""A unit that joins a fight on the map has to be put somewhere before it can act."""

from collections.abc import Iterator

from rules.basics.geometry import Position
from rules.engine.moves import Offers
from rules.engine.muster import SPACING
from rules.engine.phases import Go, Phase, Task
from rules.engine.scene import Scene
from rules.space.helms import Mover
from rules.space.placing import PlaceUnits
from rules.state.encounter import Encounter
from rules.state.unit import Unit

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
        flown = encounter.intentions.is_on_autopilot
        goes = [
            Go(unit, PLACE, unasked=flown(unit.side), for_the_gm=True)
            for unit in _unplaced(encounter)
        ]
        yield Phase("arrivals", goes, ordered=False)


def _unplaced(encounter: Encounter) -> list[Unit]:
    return [u for u in encounter.units if not u.position and isinstance(u, Mover) and not u.out]


def _spots(scene: Scene, go: Go) -> Offers:
    """Its spot supposes that those who are listed before it take theirs."""
    placed: list[tuple[Unit, Position]]
    placed = [(unit, unit.position) for unit in scene.encounter.units if unit.position]
    for unit in _unplaced(scene.encounter):
        placed.append((unit, _spot_among(placed, unit)))
        if unit is go.unit:
            break
    _, spot = placed[-1]
    where = {"x": f"{spot.x:.0f}", "y": f"{spot.y:.0f}", "facing": spot.facing}
    return PlaceUnits.offer_of(scene.for_a_ruling(), go.unit, unit=go.unit.name, **where)


def _spot_among(placed: list[tuple[Unit, Position]], unit: Unit) -> Position:
    """Beside the last of its side, or else facing the fight from a distance."""
    if friends := [place for other, place in placed if other.side == unit.side and not other.out]:
        last = friends[-1]
        return Position.under_way(last.point.step(last.heading + 90, SPACING), last.facing, 0)
    if not placed:
        return Position(x=0, y=0)
    top = max((place for _, place in placed), key=lambda place: round(place.y))
    return Position(x=top.x, y=top.y + STAND_OFF, facing=6)


PLACE = Task("be placed", _spots)
