"""`/missile steer`: a salvo's owner overrules its flight at its target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.basics.refusal import Incomplete, Refusal
from rules.basics.typed import coordinate
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.habits import Habit
from rules.engine.inputs import Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy
from rules.games.missiles.salvos import fly, quarry, report
from rules.games.missiles.strikes import StrikeHome
from rules.space.homing import to_go
from rules.space.placing import position_of
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import MOVED

MISSILES_HABIT = Habit(
    "missiles",
    {"attack": "attack on arrival"},
    lambda unit: isinstance(unit, Ship) and unit.sheet.launchers,
    lambda encounter, unit: encounter.get(unit.ship, Ship) if isinstance(unit, Salvo) else None,
)


class Steered(Event):
    salvo: Salvo
    at_once: bool
    """Whether this turn's flight was flown again. If not, it answers from the next turn."""


@dataclass(frozen=True)
class Steering:
    salvos: list[Salvo]
    target: Ship | None
    waypoint: tuple[float, float] | None


def is_about_to_strike(scene: Scene, salvo: Salvo) -> bool:
    if salvo.held_back or to_go(salvo, scene.encounter.get(salvo.target, Ship)):
        return False
    return any(StrikeHome.offer_of(scene, salvo))


class SteerSalvos(Move[Steering], verb="missile steer", extras=FORCE):
    """Give salvos another target, send them to a spot, or hold them back.

    Missiles move before ships, so this turn's flight changes only while nothing else has moved.
    """

    salvo: Annotated[str, Actor(Salvo, groups=True)]
    """Salvos in flight"""
    target: Annotated[str, Enemy(Ship)] | None = None
    """The ship to home on from now on"""
    x: Text | None = None
    """A spot on the map to fly to first, with y"""
    y: Text | None = None
    """A spot on the map to fly to first, with x"""
    hold: bool | None = None
    """Whether it waits, and does not attack. It still burns its turns"""

    @classmethod
    def variants(cls, _scene: Scene, salvo: Salvo) -> Iterable[Variant]:
        spot: list[Variant] = [{"target": None}] if salvo.position else []
        return [{"hold": not salvo.held_back, "target": None}, {}, *spot]

    def plan(self, scene: Scene) -> Steering:
        scene.require_encounter()
        salvos = lookup.actors(scene, self.salvo, Salvo, option="salvo")
        target = lookup.find(scene, self.target, Ship) if self.target else None
        for salvo in salvos:
            _insist_steerable(scene, salvo, target)
        if (self.x is None) != (self.y is None) or not self.given("target", "x", "hold"):
            raise Incomplete("Give a target, both x and y, or hold.", "x y")
        if self.x is None or self.y is None:
            return Steering(salvos, target, None)
        for salvo in salvos:
            position_of(salvo)
        return Steering(salvos, target, (coordinate(self.x), coordinate(self.y)))

    def is_sensible(self, _scene: Scene, plan: Steering) -> bool:
        salvo = plan.salvos[0]
        return not plan.target or plan.target.id != salvo.target or salvo.waypoint is not None

    def resolve(self, scene: Scene, plan: Steering) -> Sequence[Event]:
        encounter, events = scene.encounter, list[Event]()
        at_once = not any(MOVED in unit.used for unit in encounter.visible(gm=False))
        for salvo in plan.salvos:
            salvo.target = plan.target.id if plan.target else salvo.target
            salvo.waypoint, salvo.held_back = plan.waypoint, bool(self.hold)
            target, leg = quarry(encounter, salvo), salvo.leg if at_once else None
            if leg:
                salvo.position, salvo.flown = leg.start, leg.flown
                _erase_track(scene, salvo)
                fly(salvo, target)
            events += [Steered(salvo, leg is not None), report(scene, salvo, target)]
        return events


def _erase_track(scene: Scene, salvo: Salvo) -> None:
    tracks = scene.encounter.traces.now.tracks
    if salvo.id in tracks:
        tracks[salvo.id] = tracks[salvo.id][:1]


def _insist_steerable(scene: Scene, salvo: Salvo, target: Ship | None) -> None:
    if not salvo.real:
        raise Refusal(f"{salvo.name} is a type. Name a salvo that is in flight.")
    scene.insist_able(salvo)
    if target is None:
        return
    scene.insist_present(target)
    if salvo.position:
        position_of(target)
    if target.hidden and not salvo.hidden:
        raise Refusal(f"{salvo.name} would point the way to {target.name}. Reveal that first.")
