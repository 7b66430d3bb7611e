"""What a unit can fire at from where it now is, in whichever game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from rules.engine.events import Event, Moved
from rules.engine.moves import Move
from rules.engine.orders import Order
from rules.engine.ranges import apart, mapped
from rules.engine.scene import Scene
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import possible_attack
from rules.games.fighters.targets import enemies
from rules.games.fleet.groups import Strafe
from rules.games.fleet.point_defence import PointDefence
from rules.games.fleet.sorties import SENT
from rules.games.fleet.volley import FireVolley
from rules.state.fighter import Fighter
from rules.state.fighter_numbers import REACH
from rules.state.unit import Unit

_SHOTS: tuple[type[Move[Any]], ...] = AntiFighterFire, FireVolley, PointDefence, Strafe
"""Where several of these could fire at a target, the first is the one that is shown."""
MOST_SEEN = 25


@dataclass(frozen=True)
class Sighting:
    target: Unit
    range: float
    order: Order


class InSights(Event):
    unit: Unit
    sightings: tuple[Sighting, ...]
    """Nearest first."""
    alone: bool
    """False if the reply is about other units too."""


def sightings(scene: Scene, unit: Unit, *, alone: bool) -> Sequence[Event]:
    seen = _of_a_fighter(scene, unit) if isinstance(unit, Fighter) else _by_offers(scene, unit)
    found = sorted(seen, key=lambda each: each.range)
    return [InSights(unit, tuple(found), alone)] if found else []


def _of_a_fighter(scene: Scene, fighter: Fighter) -> Iterator[Sighting]:
    """Hundreds can move in one order, which is too many to plan an offer for each enemy."""
    own = scene.on_behalf_of(fighter)
    near = sorted(enemies(scene.encounter, fighter, REACH + 1), key=partial(apart, fighter))
    possible = filter(None, (possible_attack(own, fighter, enemy) for enemy in near))
    for attack in islice(possible, MOST_SEEN):
        assert attack.target is not None
        shot = Dogfight.order(target=attack.target.name, attacker=fighter.name)
        yield Sighting(attack.target, attack.range.length, shot.pinned(fighter, attack.target))


def _by_offers(scene: Scene, unit: Unit) -> Iterator[Sighting]:
    for enemy in scene.encounter.fighting(Unit):
        if range := mapped(unit, enemy):
            offers = (offer for move in _SHOTS for offer in move.offers(scene, unit, [enemy]))
            if offer := next(offers, None):
                yield Sighting(enemy, range.length, offer.order)


def look_after_moving(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """Only for the units that someone named, and not for those that the autopilot flies.

    A group that was sent at a target has chosen it already.
    """
    if not any(isinstance(event, Moved) and event.steps for event in events):
        return []
    named = [unit for unit in scene.notes.acting if SENT not in unit.used]
    return [seen for unit in named for seen in sightings(scene, unit, alone=len(named) == 1)]
