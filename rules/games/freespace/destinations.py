"""Where a flight or a ship is offered to go on the hex map, and its `/move`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.basics.hex_helm import HexMove
from rules.basics.hexes import SIDE, Hex
from rules.engine.events import Event
from rules.engine.moves import Offers, Variant
from rules.engine.prospects import MOST_DESTINATIONS, Prospect, varied
from rules.engine.scene import Scene
from rules.games.freespace.bearings import stance_of
from rules.games.freespace.hex_moves import (
    flown,
    fly,
    has_to_move,
    helm_of,
    jinking_of,
    obstruction,
    where,
)
from rules.games.freespace.outlooks import Outlook, Outlooks
from rules.games.freespace.ranges import Target
from rules.games.freespace.steps import TurnStep, note_step
from rules.map.moving import MoveUnits, way_of
from rules.map.placing import position_of
from rules.state.freespace.ships import FreespaceUnit
from rules.state.unit import MOVED, Unit


def offers(scene: Scene, unit: Target) -> Offers:
    """The best place, and then the best shot, the safest place and others that differ."""
    outlooks, helm = Outlooks(scene, unit), helm_of(scene, unit)
    aims = (lambda each: each.gain + each.score / 10, lambda each: each.score / 10 - each.danger)
    ranked = outlooks.ranked()
    for each in islice(varied(ranked, aims, _result, _turning), MOST_DESTINATIONS):
        for offer in MoveUnits.offer_of(scene, unit, orders=helm.written(each.move)):
            yield offer.leading_to(outlooks.prospect(each))


def _result(outlook: Outlook) -> Hex:
    return outlook.move.path[-1]


def _turning(outlook: Outlook) -> str:
    return f"{outlook.move.heading} {outlook.move.speed}"


@dataclass(frozen=True)
class HexJourney:
    unit: Target
    move: HexMove

    def make(self, scene: Scene) -> Sequence[Event]:
        note_step(scene, self.unit, TurnStep.MOVE)
        return fly(scene, self.unit, self.move)

    def preview(self, scene: Scene) -> Prospect:
        outlooks = Outlooks(scene.in_sight(), self.unit)
        return outlooks.prospect(outlooks.weigh(self.move))


class HexMoves:
    """What `/move` means to a flight or a ship."""

    def variants(self, scene: Scene, unit: Target) -> Iterable[Variant]:
        return (
            [{"orders": "hold", "toward": None}, {"toward": None}]
            if has_to_move(unit) or (stance_of(unit) and not scene.encounter.turn)
            else []
        )

    def hint(self, scene: Scene, unit: Target) -> str:
        return helm_of(scene, unit).allowance if stance_of(unit) else ""

    def plan(self, scene: Scene, unit: Target, order: MoveUnits) -> HexJourney:
        order.refuse_unused("to", because="Only a deck plan has named places.")
        where(unit)
        scene.insist_able(unit)
        scene.insist_unused(unit, MOVED, "moved")
        if goal := order.goal(scene, unit):
            return HexJourney(unit, _toward(scene, unit, goal))
        move, fault = flown(scene, unit, order.orders or "")
        scene.insist(not fault, f"{unit.name} does not move. {fault}")
        scene.insist(
            move.speed >= jinking_of(unit), f"{unit.name} cannot slow to less than its jinking."
        )
        if move.thrust and (met := obstruction(scene.encounter, move)):
            scene.insist(False, f"{unit.name} does not move: {met[0].title} is in the way.")
        return HexJourney(unit, move)


def _toward(scene: Scene, unit: Target, goal: Unit) -> HexMove:
    """As near as it can get, and facing it if it can."""
    start, there = where(unit), Hex.holding(position_of(goal).point)
    moves = [move.placed(start.hex, start.heading) for move in helm_of(scene, unit).moves()]

    def shortfall(move: HexMove) -> tuple[bool, float, int]:
        end = move.path[-1]
        is_barred = bool(obstruction(scene.encounter, move)) or move.speed < jinking_of(unit)
        return (
            is_barred,
            abs(end.range_to(there) - 1) + abs(end.bearing(move.heading, there)) / SIDE,
            move.thrust,
        )

    return min(moves, key=shortfall)


way_of.register(FreespaceUnit, lambda _unit: HexMoves())
