"""Who lost what, and who did it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from rules.state.encounter import Encounter
from rules.state.fighter import Fighter
from rules.state.fleet import Group
from rules.state.freespace import Flight
from rules.state.personal import Character
from rules.state.unit import Unit

Fate = Literal[
    "destroyed",
    "cockpit lost",
    "ejected",
    "dropped out",
    "dead",
    "down",
    "unconscious",
    "captured",
    "stranded",
    "escaped",
]


@dataclass(frozen=True)
class Losses:
    side: str
    strength: int
    fates: dict[Fate, list[Unit]]
    """What became of those that are no longer fighting, the worst first."""

    @property
    def lost(self) -> int:
        return sum(len(units) for fate, units in self.fates.items() if fate != "escaped")


@dataclass(frozen=True)
class Score:
    unit: Unit
    kills: Sequence[Unit]
    damage: int


def fate_of(unit: Unit) -> Fate | None:
    if isinstance(unit, Character):
        fates: dict[Fate, bool] = {
            "dead": unit.dead,
            "down": unit.down,
            "captured": unit.surrendered,
            "unconscious": unit.unconscious,
            "escaped": unit.escaped,
        }
        return next((fate for fate, met in fates.items() if met), None)
    if not unit.lost:
        return "escaped" if unit.out and not (isinstance(unit, Group) and unit.landed) else None
    if unit.out == "captured":
        return "captured"
    if isinstance(unit, Fighter):
        if unit.ejected:
            return "ejected"
        return "cockpit lost" if unit.boxes_left else "destroyed"
    return "dropped out" if isinstance(unit, Flight) and unit.out != "destroyed" else "destroyed"


def losses(view: Encounter) -> list[Losses]:
    found = []
    for side in view.sides:
        units = [unit for unit in view.units if unit.side == side and not unit.ammunition]
        fates: dict[Fate, list[Unit]] = {fate: [] for fate in get_args(Fate)}
        stranded = view.stranded(side)
        for unit in units:
            if fate := "stranded" if unit.id in stranded else fate_of(unit):
                fates[fate].append(unit)
        if units:
            found.append(Losses(side, len(units), {f: met for f, met in fates.items() if met}))
    return found


def scores(view: Encounter) -> list[Score]:
    """Each unit that has hurt an enemy, the most kills first and then the most damage."""
    found, enemies = [], {side: view.enemies_of(side) for side in view.sides}
    for unit in view.units:
        others = [u for u in view.units if u.side in enemies[unit.side] and not u.ammunition]
        kills = [other for other in others if other.lost and other.killer == unit.id]
        damage = sum(other.harm.get(unit.id, 0) for other in others)
        if kills or damage:
            found.append(Score(unit, kills, damage))
    return sorted(found, key=lambda score: (-len(score.kills), -score.damage))
