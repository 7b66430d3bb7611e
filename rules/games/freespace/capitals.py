"""A super-capital's turn limit, and a destroyer's roster of squadrons."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.model import build
from rules.basics.names import choose, fold
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.engine.inputs import between
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed, from_the
from rules.games.freespace.bearings import stance_of
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.ranges import ActingShip, own_ship
from rules.state.freespace.sheets import FlightSheet
from rules.state.freespace.ships import MOST_SQUADRONS, Squadron, Warship
from rules.state.unit import Unit

TURNED = "hex side turned"


def most_turns(scene: Scene, unit: Unit) -> int | None:
    """In hex sides a turn, if the house rule limits it."""
    is_limited = isinstance(unit, Warship) and unit.sheet.super_capital
    is_on = scene.house.super_capitals == "on"
    return FREESPACE.super_capital_turn if is_limited and is_on else None


class Turned(Event):
    ship: Warship
    sides: int
    limited: bool


class SquadronsListed(Event):
    ship: Warship


class TurnShip(
    Move[Turned], verb="freespace turn", extras=HIDDEN | FORCE, label="Turn one hex side"
):
    """Count a ship's turn against the super-capital limit."""

    sides: Annotated[int, between(1, 6)] = 1
    """Hex sides. By default 1"""
    ship: ActingShip | None = None
    """A ship. By default your own"""

    @classmethod
    def variants(cls, scene: Scene, ship: Warship) -> Iterable[Variant]:
        return [{}] if most_turns(scene, ship) else []

    def plan(self, scene: Scene) -> Turned:
        ship = own_ship(scene, self.ship)
        if stance_of(ship):
            raise Refusal(f"{ship.name} is on the map, which counts its turns. Use /move.")
        limit = most_turns(scene, ship)
        scene.insist(
            not limit or scene.has_used(ship, TURNED) + self.sides <= limit,
            f"{ship.name} is a super-capital, and turns at most {limit} hex side a turn.",
        )
        return Turned(ship, self.sides, bool(limit))

    def resolve(self, scene: Scene, turn: Turned) -> Sequence[Event]:
        scene.use(turn.ship, TURNED, turn.sides)
        return [turn]


def _squadrons(ship: Warship) -> Iterable[str]:
    return (squadron.name for squadron in ship.squadrons)


def _craft_types(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (sheet.name for sheet in scene.catalogue.all(FlightSheet))


class Squadrons(Move[Warship], verb="freespace squadrons", extras=HIDDEN | FORCE):
    """Show or change the squadrons aboard a destroyer.

    The roster is for campaigns, and has no effect in battle.
    """

    ship: ActingShip | None = None
    """A ship. By default your own"""
    name: Annotated[str, from_the("ship", _squadrons, Warship)] | None = None
    """A squadron to add or change"""
    type: Annotated[str, Suggest(_craft_types)] | None = None
    """What it flies"""
    count: Annotated[int, between(0, 999)] | None = None
    """How many. A new squadron has 12"""
    remove: bool = False
    """Strike it off"""

    @classmethod
    def forms(cls, _scene: Scene, ship: Warship) -> Iterable[tuple[Variant, str]]:
        return [({}, "name type count remove")] if ship.sheet.destroyer else []

    def plan(self, scene: Scene) -> Warship:
        ship = own_ship(scene, self.ship, able=False)
        scene.insist(ship.sheet.destroyer, f"{ship.name} is no destroyer, and keeps no roster.")
        if self.name is None and (self.remove or self.given("type", "count")):
            raise Refusal("Add the squadron's name.")
        if self.remove:
            self.refuse_unused("type", "count", because="A squadron is struck off whole.")
        return ship

    def resolve(self, _scene: Scene, ship: Warship) -> Sequence[Event]:
        if self.name and self.remove:
            by_name = {squadron.name: squadron for squadron in ship.squadrons}
            ship.squadrons.remove(choose(self.name, by_name, "squadron"))
        elif self.name:
            craft = {"craft": self.type} if self.type else {}
            _enter(ship, self.name, self.given("name", "count") | craft)
        return [SquadronsListed(ship)]


def _enter(ship: Warship, name: str, figures: dict[str, str | int]) -> None:
    """Add a squadron, or change the figures given of the one that has its name."""
    roster = {fold(squadron.name): squadron for squadron in ship.squadrons}
    roster[fold(name)] = build(Squadron, dict(roster.get(fold(name), ())) | figures)
    if len(roster) > MOST_SQUADRONS:
        raise Refusal(f"A roster holds at most {MOST_SQUADRONS} squadrons. Remove one first.")
    ship.squadrons = list(roster.values())
