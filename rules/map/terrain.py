"""`/terrain`, and what becomes of a unit that runs into some [house]."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.geometry import Point, Position
from rules.basics.model import build
from rules.basics.names import choose, fold
from rules.basics.refusal import Refusal
from rules.basics.typed import coordinate, distance
from rules.engine.damage import damage_hull
from rules.engine.events import Event, Reading
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.state.hull import Hull
from rules.state.terrain import LARGEST, MOST_TERRAIN, Terrain, TerrainKind
from rules.state.unit import Unit

USUAL_RADIUS = {"asteroid": 2, "station": 3, "debris": 4, "marker": 0}
SPEED_PER_DIE = 6


class TerrainChanged(Event):
    terrain: Terrain
    added: bool


class Collided(Reading):
    unit: Unit
    obstacle: Terrain
    speed: float
    faces: tuple[int, ...]


class AddTerrain(Move[Terrain], verb="terrain add"):
    """GM: put an asteroid, a station, debris or a marker on the map."""

    kind: TerrainKind
    """Asteroids and stations block shots and paths, and debris doubles ranges"""
    x: Text
    """MU to the right"""
    y: Text
    """MU up"""
    radius: Text | None = None
    """In MU. By default 2 for an asteroid, 3 for a station and 4 for debris"""
    name: Text | None = None
    """What to call it"""

    def plan(self, scene: Scene) -> Terrain:
        scene.require_gm("add terrain")
        encounter = scene.encounter
        if self.kind == "marker":
            self.refuse_unused("radius", because="A marker is only a point.")
        radius = distance(self.radius) if self.radius else USUAL_RADIUS[self.kind]
        if self.kind != "marker" and not 0 < radius <= LARGEST:
            raise Refusal(f"A radius is more than 0, and at most {LARGEST}.")
        if encounter.map.places:
            raise Refusal("Terrain is for open space. A deck plan is changed with /deck.")
        if len(encounter.layout.terrain) >= MOST_TERRAIN:
            raise Refusal(f"A map holds {MOST_TERRAIN} pieces of terrain at most.")
        at = coordinate(self.x), coordinate(self.y)
        terrain = build(Terrain, {"kind": self.kind, "name": self.name, "at": at, "radius": radius})
        if terrain.name and fold(terrain.name) in map(fold, encounter.layout.by_name):
            raise Refusal(f"There is terrain called {terrain.name} already. Choose another name.")
        _require_clear_of_units(scene, terrain)
        return terrain

    def resolve(self, scene: Scene, terrain: Terrain) -> Sequence[Event]:
        layout = scene.encounter.layout
        scene.encounter.layout = layout.but(terrain=(*layout.terrain, terrain))
        return [TerrainChanged(terrain, added=True)]


def _require_clear_of_units(scene: Scene, terrain: Terrain) -> None:
    map = scene.encounter.map
    placed = terrain.but(at=map.point_at(*terrain.at))
    for unit in scene.encounter.fighting(Unit) if terrain.is_solid else ():
        if unit.position and placed.holds(unit.position.point):
            raise Refusal(
                f"{unit.name} would be inside it. Move that first, or choose another spot."
            )


def _names(scene: Scene, _typed: Typed) -> Iterable[str]:
    return scene.encounter.layout.by_name


class RemoveTerrain(Move[Terrain], verb="terrain remove"):
    """GM: take a piece of terrain off the map."""

    name: Annotated[str, Suggest(_names, whole=True)]
    """Which. One with no name goes by its kind and place"""

    def plan(self, scene: Scene) -> Terrain:
        scene.require_gm("remove terrain")
        if not (known := scene.encounter.layout.by_name):
            raise Refusal("This map has no terrain.")
        return choose(self.name, known, "terrain")

    def resolve(self, scene: Scene, terrain: Terrain) -> Sequence[Event]:
        layout = scene.encounter.layout
        left = tuple(each for each in layout.terrain if each is not terrain)
        scene.encounter.layout = layout.but(terrain=left)
        return [TerrainChanged(terrain, added=False)]


def collision_dice(speed: float) -> int:
    return max(1, math.ceil(speed / SPEED_PER_DIE))


def travel(
    scene: Scene, unit: Unit, path: Sequence[Point], end: Position
) -> tuple[tuple[Point, ...], list[Event]]:
    """Put a unit at the end of its path, or at the edge of an obstacle in its way, at speed 0.

    Returns the path that it really took, and any collision.
    """
    met = None if scene.force else scene.encounter.map.collision(path)
    if met is None:
        unit.position = end
        return tuple(path), []
    obstacle, path = met
    unit.position = Position.under_way(path[-1], end.facing, 0)
    with scene.rolling_for(unit):
        faces = scene.dice.many(collision_dice(end.speed))
        damage = damage_hull(scene, unit, sum(faces), None) if isinstance(unit, Hull) else []
    return path, [Collided(unit, obstacle, end.speed, faces), *damage]
