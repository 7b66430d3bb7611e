"""A unit's enemies, and which of them its side is after. Every game's autopilot starts here."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rules.state.encounter import Encounter
from rules.state.unit import Unit

U = TypeVar("U", bound=Unit)


def enemies_in_sight(encounter: Encounter, unit: Unit, *kinds: type[U]) -> Iterator[U]:
    """Those of these kinds that are neither hidden nor out of the fight."""
    hostile = encounter.enemies_of(unit.side)
    return (
        other
        for other in encounter.units
        if other.side in hostile and isinstance(other, kinds) and not (other.hidden or other.out)
    )


def enemies_in_reach(
    encounter: Encounter,
    unit: Unit,
    *kinds: type[U],
    within: float = math.inf,
    among: Sequence[Unit] | None = None,
) -> Iterator[U]:
    """As `enemies_in_sight`, but units on the map and units off it cannot reach each other.

    Every call asks this for every fighter, so the cheapest tests come first.
    """
    hostile, here = encounter.enemies_of(unit.side), unit.position
    return (
        other
        for other in (encounter.units if among is None else among)
        if other.side in hostile and ((there := other.position) is None) == (here is None)
        if not (here and there) or math.hypot(here.x - there.x, here.y - there.y) <= within
        if isinstance(other, kinds) and not (other.hidden or other.out)
    )


WANTED = 1000
"""How many times more the autopilot values damage to the unit that is wanted than to any other."""


def wanted_by(encounter: Encounter, unit: Unit) -> int | None:
    """The id of the target of its standing order, of the GM's word or of its side's objective."""
    order = encounter.intentions.standing.get(unit.id)
    if order and order.duty in ("close", "behind"):
        return order.unit
    objective = encounter.objectives.get(unit.side)
    prize = objective.unit if objective and objective.goal == "destroy" else None
    return encounter.intentions.targets.get(unit.side, prize)
