"""A unit's enemies, which of them it is after, and where the range to one comes from."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rules.basics.geometry import Range
from rules.basics.refusal import Incomplete, Refusal, listing
from rules.basics.typed import distance
from rules.engine.scene import Scene
from rules.state.encounter import Encounter
from rules.state.unit import Unit

U = TypeVar("U", bound=Unit)


def typed_length(*typed: str | float | None) -> float | None:
    """The range after a target's name, or in the range option. If both are given, they agree."""
    lengths = {distance(text) for text in typed if text is not None}
    if len(lengths) > 1:
        both = listing((f"{length:g}" for length in sorted(lengths)), "and")
        raise Refusal(f"That gives two ranges, {both}. Use “at” or the range option, not both.")
    return lengths.pop() if lengths else None


def measure(
    scene: Scene,
    firer: Unit,
    target: Unit | None,
    *typed: str | float | None,
    assume: float | None = None,
    direct: bool = True,
) -> Range:
    """The typed range, or else the map's, or else the assumed one.

    An obstacle on the map stops anything that is `direct`, as a missile is not.
    """
    on_map = scene.encounter.map.sight(firer, target)
    if (length := typed_length(*typed)) is not None:
        scene.notes.overrode_map |= on_map is not None
        return Range(length, "typed")
    if on_map:
        if direct and on_map.obstacle and target:
            scene.insist(
                False, f"{firer.name} cannot see {target.name}: {on_map.obstacle} is in the way."
            )
        return on_map._replace(obstacle=None)
    if assume is None:
        advice = "Add the range option, or have the GM put both units on the map with /place."
        raise Incomplete(advice, "range")
    return Range(assume, "assumed")


# A unit's enemies, and which of them its side is after. Every game's autopilot starts here.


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
    """As `enemies_in_sight`, but only those that the map puts within that range.

    Every call asks this for every fighter, so the cheapest tests come first.
    """
    hostile, units = encounter.enemies_of(unit.side), encounter.units if among is None else among
    near = encounter.map.within(unit.position, within, (u for u in units if u.side in hostile))
    return (other for other in near if isinstance(other, kinds) and not (other.hidden or other.out))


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
