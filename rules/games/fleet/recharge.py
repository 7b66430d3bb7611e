"""`/jump recharge`: readying a drive for its next point."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from icepool import d6

from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.chances import Chances, chance
from rules.engine.events import Event, Reading
from rules.engine.inputs import between
from rules.engine.moves import Move
from rules.engine.orders import ALL_EXTRAS, ROLL
from rules.engine.scene import Scene
from rules.games.fleet.fire import ActingShip
from rules.games.fleet.opening import insist_drive
from rules.games.fleet.roll_under import highest_under
from rules.state.ship import Ship

TRIED = "tried to recharge"
TRIES = 3
"""The turns that the odds look ahead."""


class Recharge(Reading):
    ship: Ship | None
    rating: int
    highest: int
    """The highest roll that succeeds."""
    face: int
    modifier: int

    @property
    def success(self) -> bool:
        return self.face + self.modifier <= self.highest

    @property
    def sixths(self) -> int:
        """The chance that it had."""
        return max(0, min(6, self.highest - self.modifier))


class Retry(NamedTuple):
    ship: Ship | None
    rating: int
    sixths: int
    """Its chance."""


class RechargeDrive(Move[Retry], verb="jump recharge", manner=ROLL, extras=ALL_EXTRAS):
    """Try to recharge a jump drive. /next tries for any ship that has not."""

    ship: ActingShip | None = None
    """The ship. By default your own"""
    rating: Annotated[int, between(1, 6)] | None = None
    """The drive's rating, for a roll with no ship"""

    def plan(self, scene: Scene) -> Retry:
        if self.rating is not None:
            scene.improvise("leave the rating option out, so that your own ship's drive rolls")
        if self.ship is None and self.rating is not None:
            return _retry(scene, None, self.rating)
        if self.ship is None and not scene.view.all(Ship):
            raise Refusal("Give the drive's rating, or name a ship.")
        named = self.ship or lookup.likely_ship(scene, lambda own: not own.charged)
        ship = lookup.actor(scene, named, Ship, option="ship")
        scene.notes.aimed_at_real = ship.real
        scene.insist(not ship.lost, f"{ship.name} is destroyed.")
        if self.rating is None:
            insist_drive(scene, ship)
        if ship.real and ship.charged and not scene.asking:
            raise Refusal(f"{ship.name}'s jump drive needs no recharge.")
        scene.insist_unused(ship, TRIED, "tried to recharge")
        return _retry(scene, ship, self.rating or ship.jump_rating)

    def is_sensible(self, _scene: Scene, plan: Retry) -> bool:
        return plan.sixths > 0

    def resolve(self, scene: Scene, plan: Retry) -> Sequence[Event]:
        ship, rating, _ = plan
        if ship:
            scene.use(ship, TRIED)
        return [roll_recharge(scene, ship, rating)]

    def odds(self, scene: Scene, plan: Retry) -> Sequence[Event]:
        ship, rating, _ = plan
        once = chance(d6.map(lambda face: attempt(scene, ship, rating, face).success))
        chances = {"to recharge": once, f"within {TRIES} turns": 1 - (1 - once) ** TRIES}
        return [Chances(f"jump drive {rating}", (ship,) if ship else (), None, chances)]


def _retry(scene: Scene, ship: Ship | None, rating: int) -> Retry:
    return Retry(ship, rating, attempt(scene, ship, rating, 1).sixths)


def attempt(scene: Scene, ship: Ship | None, rating: int, face: int) -> Recharge:
    return Recharge(ship, rating, highest_under(rating, scene.house), face, scene.modifier)


def roll_recharge(scene: Scene, ship: Ship | None, rating: int) -> Recharge:
    roll = attempt(scene, ship, rating, scene.dice.roll())
    if ship and roll.success:
        ship.charged = True
    return roll


def recharge_the_rest(scene: Scene) -> Sequence[Event]:
    """A drive whose ship did not try in this turn gets its roll as the turn ends [house]."""
    rolls = []
    for ship in scene.encounter.all(Ship):
        if ship.jump_rating and not (ship.charged or ship.lost or scene.has_used(ship, TRIED)):
            with scene.rolling_for(ship):
                rolls.append(roll_recharge(scene, ship, ship.jump_rating))
    return rolls
