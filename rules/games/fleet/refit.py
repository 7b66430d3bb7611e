"""`/refit`: the GM gives units tech levels, telepaths or more weapons."""

from collections.abc import Sequence
from typing import Annotated, Any

from rules.basics.model import build
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.events import Event
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import HIDDEN
from rules.engine.scene import Scene
from rules.engine.suggestions import Names
from rules.games.fleet.design import (
    Fit,
    Weapons,
    read_fits,
    read_launchers,
    read_levels,
    read_ratings,
    refitted_price,
)
from rules.state.fleet.battle import Gate, Group, Mine
from rules.state.fleet.ships import Ship, ShipSheet
from rules.state.fleet.weapons import Level
from rules.state.unit import Unit

Fitted = Ship | Group | Gate | Mine
Changes = list[tuple[Fitted, dict[str, Any]]]
"""The new figures for each unit's sheet."""


class Refitted(Event):
    unit: Fitted
    changed: tuple[str, ...]


class Refit(Move[Changes], verb="refit", extras=HIDDEN):
    """GM: give ships or fighter groups a tech level, telepaths or more weapons."""

    unit: Annotated[str, Names(Ship, Group, Gate, Mine, groups=True)]
    """Ships, fighter groups, gates or mines"""
    tech: Level | None = None
    """Earth is 0, Centauri 1, Minbari 2, Shadows 4"""
    telepaths: Text | None = None
    """The ratings of all who are aboard, like 10 8, or none"""
    weapons: Weapons | None = None
    """More weapons, like energy mine, 2 heavy railgun F"""
    tech_weapons: Level | None = None
    """A different level for its weapons"""
    tech_defence: Level | None = None
    """A different level for its defence"""
    tech_drive: Level | None = None
    """A different level for its drive"""
    missiles: Text | None = None
    """More launchers, by their class of missile, like 1 1 3"""

    def plan(self, scene: Scene) -> Changes:
        scene.require_gm("refit units")
        fits = read_fits(scene.catalogue, self.weapons)
        tech = read_levels(self.tech, self.tech_weapons, self.tech_defence, self.tech_drive)
        launchers = read_launchers(self.missiles)
        if not (tech or self.telepaths or fits or launchers):
            raise Refusal("Give a tech level, telepaths' ratings, or weapons or missiles to add.")
        if faults := [fault for fit in fits for fault in fit.faults]:
            raise Refusal(" ".join(dict.fromkeys(faults)))
        units: list[Fitted] = lookup.find_all(scene, self.unit, Ship, Group, Gate, Mine)
        if not any(isinstance(unit, Ship) for unit in units):
            only = "Only a ship can carry telepaths or weapons."
            self.refuse_unused("telepaths", "weapons", "missiles", because=only)
        refits: Changes = []
        for unit in units:
            changes: dict[str, Any] = {"tech": unit.sheet.tech.model_dump() | tech} if tech else {}
            if isinstance(unit, Ship):
                if self.telepaths:
                    changes["telepaths"] = read_ratings(self.telepaths)
                if fits:
                    changes["weapons"] = [*unit.sheet.weapons, *(fit.mount for fit in fits)]
                if launchers:
                    changes["launchers"] = [*unit.sheet.launchers, *launchers]
                changes |= _new_price(unit.sheet, changes, fits)
            if changes:
                refits.append((unit, changes))
        pass_over(scene, units, [unit for unit, _ in refits], "it is no ship")
        return refits

    def resolve(self, _scene: Scene, refits: Changes) -> Sequence[Event]:
        for unit, changes in refits:
            _amend(unit, changes)
        return [Refitted(unit, tuple(changes)) for unit, changes in refits]


def _new_price(old: ShipSheet, changes: dict[str, Any], added: Sequence[Fit]) -> dict[str, int]:
    points = refitted_price(old, build(ShipSheet, dict(old) | changes), added)
    return {} if points == old.points else {"points": points}


def _amend(unit: Unit, changes: dict[str, Any]) -> None:
    house = list(dict.fromkeys([*unit.sheet.house, *changes]))
    unit.sheet = build(type(unit.sheet), dict(unit.sheet) | changes | {"house": house})
