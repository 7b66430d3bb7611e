"""`/lay-mine` and `/mine`: laying one, and its attack on a ship that passes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from rules.basics.geometry import Point, Position, closest_approach
from rules.engine import lookup, spawning
from rules.engine.events import Attacked, Event, Moved, attacked
from rules.engine.inputs import Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import ALL_EXTRAS, ATTACK, FORCE
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Names
from rules.engine.targets import enemies_in_reach, measure
from rules.games.fleet import fire
from rules.games.fleet.estimates import enemy_ships, mean_of
from rules.games.fleet.fire import (
    ActingShip,
    DamageRoll,
    EnemyShip,
    Scoring,
    Target,
    harm_chances,
    insist_within,
    lone_weapon,
    read_spot,
)
from rules.map.momentum import bound_for, under_full_thrust
from rules.state.fleet.battle import Mine, MineSheet
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import Tech
from rules.state.unit import MOVED

REACH = FLEET.mines.reach
USUAL_MINE = "Mine"
LAID = "laid a mine"


class Laid(Event):
    routine = True

    ship: Ship
    mine: Mine
    at: Position | None


class Sprung(DamageRoll):
    mine: Mine
    target: Ship
    faces: tuple[int, ...]
    scoring: Scoring

    @property
    def scored(self) -> int:
        return self.scoring.weapons([self.faces])

    @property
    def attacks(self) -> Sequence[Attacked]:
        return attacked(self.mine, self.target, self.scored > 0)


def mine_scoring(scene: Scene, tech: Tech, target: Target | None) -> Scoring:
    """Half the damage adjustment, which is rounded toward zero [house]."""
    net = fire.net_damage(tech, target) if target else tech.weapons
    return fire.scoring(scene, math.trunc(net / 2))


class LayMine(
    Move[tuple[Ship, Point | None]], verb="lay-mine", extras=FORCE, label="Lay a mine here"
):
    """Lay a mine, which attacks the first enemy ship to pass within 3 inches.

    A ship drops one a turn where it is, and the GM may put it anywhere [house].
    """

    ship: ActingShip | None = None
    """The ship that lays it, and gives it its tech. By default your own"""
    x: Text | None = None
    """GM: where to lay it on the map, with y. By default where the ship is"""
    y: Text | None = None
    """GM: where to lay it on the map, with x"""
    hidden: bool = False
    """GM: keep it from the players until it goes off"""

    @classmethod
    def variants(cls, scene: Scene, ship: Ship) -> Iterable[Variant]:
        """It is offered only to a Full Thrust ship on the map that has an enemy ship."""
        warship = under_full_thrust(ship) and ship.position
        return [{}] if warship and enemy_ships(scene.encounter, ship) else []

    def plan(self, scene: Scene) -> tuple[Ship, Point | None]:
        scene.require_encounter()
        ship, spot = lookup.actor(scene, self.ship, Ship, option="ship"), read_spot(self.x, self.y)
        scene.insist_able(ship)
        if spot:
            scene.require_gm("lay a mine away from its ship")
        if self.hidden:
            scene.require_gm("hide a mine")
        if not scene.gm:
            scene.insist_unused(ship, LAID, "laid a mine")
        spawning.require_room(scene.encounter, 1)
        return ship, spot or (ship.position.point if ship.position else None)

    def resolve(self, scene: Scene, plan: tuple[Ship, Point | None]) -> Sequence[Event]:
        ship, spot = plan
        if not scene.gm:
            scene.use(ship, LAID)
        secret = "Hidden mine" if self.hidden or ship.hidden else None
        mine = spawning.launch(
            scene, ship, _sheet(scene, ship.sheet.tech), USUAL_MINE, Mine, secret
        )
        if spot:
            mine.position = Position(x=spot.x, y=spot.y)
        return [Laid(ship, mine, mine.position)]


def is_worth_mining(scene: Scene, ship: Ship) -> bool:
    """An enemy ship that holds its course will pass this spot, which no mine yet guards.

    The autopilot lays none for a Shadow, whose sheet has only its own weapons.
    """
    encounter = scene.encounter
    if not ship.position or ship.sheet.shadow or LAID in ship.used or MOVED in ship.used:
        return False
    own = (mine for mine in encounter.fighting(Mine) if mine.side == ship.side)
    if any(mine.position and encounter.map.distance(ship, mine) <= REACH for mine in own):
        return False
    fastest = max((unit.position.speed for unit in encounter.units if unit.position), default=0)
    for enemy in enemies_in_reach(encounter, ship, Ship, within=fastest + REACH):
        if (place := enemy.position) and place.speed and not enemy.unable:
            gap = closest_approach((place.point, bound_for(enemy, place)), ship.position.point)
            if gap <= REACH and mean_blast(scene, ship.sheet.tech, enemy):
                return True
    return False


def mean_blast(scene: Scene, tech: Tech, target: Ship) -> float:
    return mean_of((_sheet(scene, tech).dice,), mine_scoring(scene, tech, target))


def _sheet(scene: Scene, tech: Tech) -> MineSheet:
    return scene.catalogue.sheet(USUAL_MINE, MineSheet).but(tech=tech)


class SetOffMine(
    Move[tuple[Mine, Ship]],
    verb="mine",
    flags=ATTACK,
    extras=ALL_EXTRAS,
    label="Set it off at {target}",
):
    """Set off a mine. On the map, a ship that passes one does that by itself."""

    target: EnemyShip
    """The ship that passed within 3 inches"""
    mine: Annotated[str, Actor(Mine, types=True)] | None = None
    """The mine. By default one of yours, or else one that is not on the board"""
    ship: Annotated[str, Names(Ship, own=True, types=True)] | None = None
    """Whose tech it has. For a mine that is not on the board"""
    range: Text | None = None
    """In inches. By default the map's"""

    def plan(self, scene: Scene) -> tuple[Mine, Ship]:
        aim = lookup.target(scene, self.target, Ship)
        named = self.mine or (None if self.ship else _waiting_for(scene, aim.unit))
        if named is None:
            layer = lookup.actor(scene, self.ship, Ship, option="ship") if self.ship else None
            sheet = _sheet(scene, layer.sheet.tech if layer else Tech())
            mine = lookup.stand_in(scene, sheet, Mine, "lay a mine first, with /lay-mine")
        else:
            mine = lookup.actor(scene, named, Mine, option="mine")
            self.refuse_unused("ship", because=f"{mine.name} has its own tech.")
        fire.insist_may_fire(scene, mine, aim.unit)
        gap = measure(scene, mine, aim.unit, aim.distance, self.range, assume=REACH)
        insist_within(scene, gap.length, REACH, "a mine")
        return mine, aim.unit

    def resolve(self, scene: Scene, plan: tuple[Mine, Ship]) -> Sequence[Event]:
        mine, target = plan
        return spring(scene, mine, target, mine_scoring(scene, mine.sheet.tech, target))

    def odds(self, scene: Scene, plan: tuple[Mine, Ship]) -> Sequence[Event]:
        mine, target = plan
        damage = lone_weapon(mine.sheet.dice, mine_scoring(scene, mine.sheet.tech, target))
        return [harm_chances("mine", [mine], target, damage)]


def _waiting_for(scene: Scene, target: Ship) -> str | None:
    """The first of the caller's mines that could attack a ship."""

    def threatens(mine: Mine) -> bool:
        gap = scene.encounter.map.sight(mine, target)
        return not mine.spent and mine.side != target.side and (not gap or gap.length <= REACH)

    return next((mine.name for mine in lookup.likely(scene, Mine, fitted=threatens)), None)


def spring(scene: Scene, mine: Mine, target: Ship, scoring: Scoring) -> list[Event]:
    """It takes no dice adjustment, and is used up."""
    mine.spent, mine.position, mine.parked = True, None, None
    sprung = Sprung(mine, target, scene.dice.many(mine.sheet.dice), scoring)
    return [sprung, *fire.land(scene, target, scoring.volley(sprung.scored), mine)]


def watch_for_ships(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """On the map, a mine lets its own side and their allies pass [house]."""
    sprung: list[Event] = []
    for move in events:
        if isinstance(move, Moved) and isinstance(ship := move.unit, Ship) and move.path:
            for mine in scene.encounter.fighting(Mine):
                near = mine.position and closest_approach(move.path, mine.position.point) <= REACH
                if near and ship.side in scene.encounter.enemies_of(mine.side) and not ship.out:
                    spawning.reveal(scene, [] if ship.hidden else [mine])
                    scoring = replace(mine_scoring(scene, mine.sheet.tech, ship), modifier=0)
                    with scene.rolling_for(ship):
                        sprung += spring(scene, mine, ship, scoring)
    return sprung
