"""`/telepath`: the one weapon that a Shadow ship fears."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from icepool import Die, d6

from rules.basics.geometry import Range
from rules.basics.refusal import Refusal, listing
from rules.engine import lookup
from rules.engine.chances import Chances, chance
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import ALL_EXTRAS, ATTACK
from rules.engine.scene import Scene
from rules.engine.suggestions import Enemy, Typed
from rules.games.fleet.fire import TWO_DICE, ActingShip, highest_under, insist_within, known_range
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Rating, Ship, ShipSheet
from rules.state.unit import Unit


@dataclass(frozen=True)
class Probe:
    """A planned attack. Plain numbers have neither a ship nor a target."""

    ship: Ship | None
    target: Ship | None
    rating: int
    range: Range
    modifiers: dict[str, int]
    """What is added to the 2d6, and so counts against the telepath."""
    highest: int
    """The highest total that hits."""

    def total(self, faces: Sequence[int]) -> int:
        return sum(faces) + sum(self.modifiers.values())

    def hits(self, faces: Sequence[int]) -> bool:
        return self.total(faces) <= self.highest


class Probed(Reading):
    probe: Probe
    faces: tuple[int, ...]
    effect: int | None = None
    """The die that follows a hit."""
    turns: int = 0
    """How many further turns the hold lasts, if there is one."""
    outlasted: bool = False
    """Whether an earlier hold lasts at least as long, and so stands."""

    @property
    def attacks(self) -> Sequence[Attacked]:
        return attacked(self.probe.ship, self.probe.target, self.probe.hits(self.faces))


class BrokeFree(Event):
    ship: Ship


def _shadows(scene: Scene, _typed: Typed) -> Iterable[str]:
    yield from (ship.name for ship in scene.view.fighting(Ship) if ship.sheet.shadow)
    yield from (sheet.name for sheet in scene.catalogue.all(ShipSheet) if sheet.shadow)


class TelepathAttack(Move[Probe], verb="telepath", flags=ATTACK, extras=ALL_EXTRAS):
    """Have a telepath try to hold a Shadow ship."""

    range: Text | None = None
    """In inches. By default the map's, or else the 12 at which fleets fight"""
    ship: ActingShip | None = None
    """The telepath's ship. By default your own"""
    target: Annotated[str, Enemy(Ship, source=_shadows)] | None = None
    """A Shadow ship. By default the only one"""
    rating: Rating | None = None
    """2 to 12. With no ship it is only practice. By default the ship's best"""

    def plan(self, scene: Scene) -> Probe:
        ship = self._ship(scene)
        named = self.target or (_only_shadow(scene) if ship and ship.real else None)
        aim = None if named is None else lookup.target(scene, named, Unit)
        rating = self.rating or _best_rating(scene, ship)
        if not (ship and rating in ship.sheet.telepaths):
            scene.improvise("leave the rating option out, and use a ship that carries a telepath")
        if not aim:
            scene.improvise("name a Shadow ship in the target option")
        victim, at = (aim.unit, aim.distance) if aim else (None, None)
        # In a battle, the fleets are taken to keep one range. A practice roll has the closest band.
        assumed = scene.encounter.fleet.range if victim and victim.real else rating
        reach = known_range(scene, ship, victim, at, self.range) or Range(assumed, "assumed")
        return plan_probe(scene, ship, victim, rating, reach)

    def _ship(self, scene: Scene) -> Ship | None:
        if self.ship is None and self.rating is not None:
            return None
        named = self.ship or lookup.likely_ship(scene, lambda own: own.sheet.telepaths)
        if named is None:
            raise Refusal(
                "You have no telepath here. Give a rating, or take a ship that carries one "
                "with /unit claim."
            )
        return lookup.actor(scene, named, Ship, option="ship")

    def resolve(self, scene: Scene, probe: Probe) -> Sequence[Event]:
        """A hold also covers the rest of this turn, and replaces another only if longer [house]."""
        if probe.ship:
            scene.use(probe.ship, f"telepath {probe.rating}")
        faces = scene.dice.many(2)
        if not probe.hits(faces):
            return [Probed(probe, faces)]
        effect = scene.dice.roll()
        if not holds(effect):
            return [Probed(probe, faces, effect)]
        turns, target = scene.dice.roll(), probe.target
        outlasted = target is not None and target.held > turns
        if target and not outlasted:
            target.held = turns + 1
        return [Probed(probe, faces, effect, turns, outlasted)]

    def odds(self, _scene: Scene, probe: Probe) -> Sequence[Event]:
        hit: Die[bool] = Die([probe.hits(faces) for faces in TWO_DICE])
        hold: Die[bool] = d6.map(holds)
        chances = {"to hit": chance(hit), "to hold": chance(hit) * chance(hold)}
        turns: Die[int] = hit.if_else(hold.if_else(d6, 0), 0)
        title, ships = f"telepath {probe.rating}", (probe.ship,) if probe.ship else ()
        return [Chances(title, ships, probe.target, chances, turns, "turns held")]


def _only_shadow(scene: Scene) -> str | None:
    shadows = [s.name for s in scene.encounter.fighting(Ship) if s.sheet.shadow and not s.hidden]
    if len(shadows) > 1:
        raise Refusal(f"Add the target option: {listing(shadows)}.")
    return shadows[0] if shadows else None


def _best_rating(scene: Scene, ship: Ship | None) -> int:
    assert ship is not None, "an order with no ship gives a rating"
    if not ship.sheet.telepaths:
        raise Refusal(
            f"{ship.name} carries no telepath. Give a rating, or the GM can assign one with /refit."
        )
    return max(fresh_telepaths(scene, ship) or ship.sheet.telepaths)


def fresh_telepaths(scene: Scene, ship: Ship) -> list[int]:
    """The ratings of those aboard who have not attacked this turn."""
    aboard = ship.sheet.telepaths
    return [r for r in aboard if scene.has_used(ship, f"telepath {r}") < aboard.count(r)]


def range_penalty(length: float, rating: int) -> int:
    """1 for each further multiple of the rating. Only a GM can force it past the last band."""
    return min(FLEET.telepaths.bands, max(1, math.ceil(length / rating))) - 1


def plan_probe(
    scene: Scene, ship: Ship | None, target: Unit | None, rating: int, range: Range
) -> Probe:
    if target is not None:
        if not (isinstance(target, Ship) and target.sheet.shadow):
            raise Refusal(f"Telepaths affect only Shadow ships, and {target.name} is not one.")
        scene.insist_present(target)
    if ship is not None:
        scene.insist_able(ship)
        scene.insist(
            rating not in ship.sheet.telepaths or rating in fresh_telepaths(scene, ship),
            f"{ship.name}'s telepath has already attacked this turn.",
        )
    reach = FLEET.telepaths.bands * rating
    insist_within(scene, range.length, reach, f"a telepath of rating {rating}")
    modifiers = {"range": range_penalty(range.length, rating), "modifier": scene.modifier}
    probe = Probe(ship, target, rating, range, modifiers, highest_under(rating, scene.house))
    scene.insist_possible(probe.hits((1, 1)), "At that range even two 1s would miss")
    return probe


def holds(face: int) -> bool:
    return face >= FLEET.telepaths.holds_on


def loosen_holds(scene: Scene) -> Sequence[Event]:
    held = [ship for ship in scene.encounter.all(Ship) if ship.held]
    for ship in held:
        ship.held -= 1
    return [BrokeFree(ship) for ship in held if not ship.held and not ship.lost]
