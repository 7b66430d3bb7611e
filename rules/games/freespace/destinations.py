"""Where a flight or a ship is offered to go on the hex map, and its `/move`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from rules.basics.hex_helm import HexMove
from rules.basics.hexes import SIDE, Hex
from rules.engine.events import Event
from rules.engine.moves import Offers, Variant
from rules.engine.prospects import MOST_DESTINATIONS, Prospect, varied
from rules.engine.scene import Scene
from rules.engine.targets import enemies_in_sight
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
from rules.map.moving import MoveUnits, nearest_goal, way_of
from rules.map.placing import position_of
from rules.map.standing_orders import order_to_follow
from rules.state.freespace.ships import FreespaceUnit
from rules.state.intentions import StandingOrder
from rules.state.unit import MOVED, Unit

_CONTACT = 16
"""The hexes beyond which no stock weapon or lock reaches."""


def offers(scene: Scene, unit: Target) -> Offers:
    """The best place, then the best shot, the safest place and others, and last to hold course."""
    outlooks, helm = Outlooks(scene, unit), helm_of(scene, unit)
    aims = (lambda each: each.gain + each.score / 10, lambda each: -round(each.danger))
    held = flown(scene, unit, "hold")[0]
    chosen = islice(varied(outlooks.ranked(), aims, _result, _turning), MOST_DESTINATIONS - 1)
    moves = list[HexMove]()
    for each in chain(chosen, map(outlooks.weigh, [held])):
        if each.move not in moves:
            moves.append(each.move)
            for offer in MoveUnits.offer_of(scene, unit, orders=helm.written(each.move)):
                yield offer.leading_to(outlooks.prospect(each))


def in_contact(scene: Scene, unit: Target) -> bool:
    """Whether it could be within an enemy's reach once both have moved."""
    seen, speed = scene.in_sight().encounter, position_of(unit).speed
    return any(
        seen.map.distance(unit, enemy) <= _CONTACT + speed + enemy.position.speed
        for enemy in enemies_in_sight(seen, unit, FreespaceUnit)
        if enemy.position
    )


def order_followed(scene: Scene, unit: Target) -> StandingOrder | None:
    """An order to fly on is not followed for a move that could matter."""
    order = order_to_follow(scene.encounter, unit)
    return None if order and order.until_contact and in_contact(scene, unit) else order


def _result(outlook: Outlook) -> object:
    """Two moves are one choice unless their gains or their risks differ by about a third."""
    sizes = (round(math.log(1 + each, 4 / 3)) for each in (outlook.gain, outlook.danger))
    heading = outlook.move.heading if outlook.gain + outlook.danger < 1 else None
    return outlook.target and outlook.target.unit.id, *sizes, heading


def _turning(outlook: Outlook) -> str:
    return f"{outlook.move.heading} {outlook.move.speed}"


@dataclass(frozen=True)
class HexJourney:
    unit: Target
    move: HexMove

    def make(self, scene: Scene) -> Sequence[Event]:
        standing = scene.encounter.intentions.standing
        if self.unit.id in standing and not order_followed(scene, self.unit):
            del standing[self.unit.id]
        note_step(scene, self.unit, TurnStep.MOVE)
        return fly(scene, self.unit, self.move)

    def preview(self, scene: Scene) -> Prospect:
        outlooks = Outlooks(scene.in_sight(), self.unit)
        return outlooks.prospect(outlooks.weigh(self.move))


class HexMoves:
    """What `/move` means to a flight or a ship."""

    def variants(self, scene: Scene, unit: Target) -> Iterable[Variant]:
        may_move = has_to_move(unit) or (stance_of(unit) and not scene.encounter.turn)
        return [{"toward": None}] if may_move else []

    def hint(self, scene: Scene, unit: Target) -> str:
        return helm_of(scene, unit).allowance if stance_of(unit) else ""

    def plan(self, scene: Scene, units: list[Target], move: MoveUnits) -> list[HexJourney]:
        goals = move.goals(scene)
        return [HexJourney(unit, _plan(scene, unit, move.orders, goals)) for unit in units]


def _plan(scene: Scene, unit: Target, orders: str | None, goals: Sequence[Unit]) -> HexMove:
    where(unit)
    scene.insist_able(unit)
    scene.insist_unused(unit, MOVED, "moved")
    if goal := nearest_goal(scene, unit, goals):
        return _toward(scene, unit, goal)
    move, fault = flown(scene, unit, orders or "")
    scene.insist(not fault, f"{unit.name} does not move. {fault}")
    scene.insist(
        move.speed >= jinking_of(unit), f"{unit.name} cannot slow to less than its jinking."
    )
    if move.thrust and (met := obstruction(scene.encounter, move)):
        scene.insist(False, f"{unit.name} does not move: {met[0].title} is in the way.")
    return move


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
