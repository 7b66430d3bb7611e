"""`/damage-control`: a ship's parties work on its lost systems."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle, islice
from typing import Annotated

from rules.basics.names import pick
from rules.basics.refusal import Refusal, count
from rules.basics.typed import bare_names
from rules.engine import lookup
from rules.engine.chances import Chances
from rules.engine.events import Event, Reading
from rules.engine.moves import Move, Variant
from rules.engine.orders import ALL_EXTRAS
from rules.engine.phases import Habit
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, from_the
from rules.map.momentum import under_full_thrust
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship

WORKED = "damage control"
DAMAGE_CONTROL = Habit(
    "damage control",
    {"firecons": "firecons first", "drives": "drives first", "weapons": "weapons first"},
    under_full_thrust,
)


class PartiesWorked(Reading):
    routine = True

    ship: Ship
    rolls: tuple[tuple[str, int], ...]
    """Each party's system and die."""
    restored: tuple[str, ...]


def parties(ship: Ship) -> int:
    """One, two or three by its size class [house]."""
    return FLEET.design.hull(ship.sheet.mass).parties


def lost_systems(ship: Ship, first: str = "firecons") -> list[str]:
    """One name for each failure, in the order of work. An empty launcher is not worth mending."""
    if not ship.failures:
        return []
    mounts, tubes = ship.sheet.mounts, ship.sheet.tubes
    kinds = dict.fromkeys([*mounts, *tubes], "weapons")
    kinds |= {"firecon": "firecons", "drive": "drives", "jump drive": "drives"}
    ranks = [first, *DAMAGE_CONTROL.ways, None]
    names = [s.name for s in ship.sheet.systems if s.name not in tubes or ship.salvos_left(s.name)]
    names.sort(key=lambda name: ranks.index(kinds.get(name)))
    return [name for name in names for _ in range(ship.failures.get(name, 0))]


@dataclass(frozen=True)
class Work:
    ship: Ship
    systems: list[str]
    """One for each party."""
    chance: Fraction
    """The chance that one party restores its system."""


class ControlDamage(Move[Work], verb="damage-control", extras=ALL_EXTRAS):
    """Set a ship's damage control parties to work. Each restores a lost system on a 6."""

    ship: Annotated[str, Actor(Ship)] | None = None
    """The ship. By default your own"""
    systems: Annotated[str, from_the("ship", lost_systems, Ship, many=True)] | None = None
    """The parties share these. By default firecons, then drives, then weapons"""

    @classmethod
    def variants(cls, _scene: Scene, ship: Ship) -> Iterable[Variant]:
        lost = list(dict.fromkeys(lost_systems(ship))) if under_full_thrust(ship) else []
        if len(lost) < 2:
            return [{}] if lost else []
        return [{}, *({"systems": name} for name in lost[:4])]

    def plan(self, scene: Scene) -> Work:
        scene.require_encounter()
        named = self.ship or lookup.likely_ship(scene, lost_systems)
        ship = lookup.actor(scene, named, Ship, option="ship")
        scene.insist(not ship.out, f"{ship.name} is {ship.out}.")
        if not (lost := lost_systems(ship, DAMAGE_CONTROL.way(scene.encounter, ship))):
            raise Refusal(f"{ship.name} has no lost system to work on.")
        scene.insist(under_full_thrust(ship), "Only a Full Thrust ship has damage control parties.")
        scene.insist_unused(ship, WORKED, "used its damage control parties")
        if self.systems is not None:
            lost = [pick(name, lost, "lost system") for name in bare_names(self.systems)]
            if len(lost) > parties(ship):
                has = count(parties(ship), "party", "parties")
                raise Refusal(f"{ship.name} has {has}, and that is {len(lost)} systems.")
        faces = sum(_restores(scene, face) for face in range(1, 7))
        return Work(ship, list(islice(cycle(lost), parties(ship))), Fraction(faces, 6))

    def resolve(self, scene: Scene, work: Work) -> Sequence[Event]:
        ship, restored = work.ship, []
        aboard, rolls = ship.groups_aboard, [(name, scene.dice.roll()) for name in work.systems]
        for name, face in rolls:
            if _restores(scene, face) and (failures := ship.failures.pop(name, 0)):
                ship.failures |= {name: failures - 1} if failures > 1 else {}
                restored.append(name)
        ship.sorties += ship.groups_aboard - aboard  # A bay comes back without its group.
        scene.use(ship, WORKED)
        return [PartiesWorked(ship, tuple(rolls), tuple(restored))]

    def odds(self, _scene: Scene, work: Work) -> Sequence[Event]:
        chances = {
            f"to restore {name}": 1 - (1 - work.chance) ** work.systems.count(name)
            for name in work.systems
        }
        return [Chances("damage control", (work.ship,), None, chances)]


def _restores(scene: Scene, face: int) -> bool:
    return face + scene.modifier >= FLEET.repairs_on
