"""A salvo's life: its launch, its flight, whether its target can outrun it, and its expiry."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Annotated, NamedTuple

from rules.basics.geometry import Point, Position, Range, length_of, nearest_clock_point, part_of
from rules.basics.house import House
from rules.basics.refusal import Refusal, count
from rules.engine import lookup, spawning
from rules.engine.damage import Damaged
from rules.engine.events import Attacked, Event, Moved, attacked
from rules.engine.inputs import Text, between
from rules.engine.moves import Move
from rules.engine.orders import ATTACK, FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy
from rules.engine.targets import measure
from rules.map.momentum import bound_for
from rules.map.placing import to_go
from rules.state.encounter import Encounter
from rules.state.fleet.ships import Ship
from rules.state.map import Map
from rules.state.missiles import MISSILES, Launcher, Leg, Salvo, SalvoSheet
from rules.state.unit import Unit

STAND_OFF = 3
"""How far short of its target a salvo stops, so that both show on the map."""
_EFFORT = 0.75
"""The share of its thrust that a ship is taken to put into running, since turning takes some."""
FULL_LIFE = 3
"""The turns that every class has under `missile-life: three-turns`."""


class Flew(Event):
    routine = True

    salvo: Salvo
    target: Ship | None
    to_go: float | None
    """The MU until it is near enough to attack. 0 if it already is."""
    turns_left: int
    """The turns that it has after this one."""
    missiles: int
    """As it flew. It may have lost more by the time that this is told."""
    unasked: bool
    """Whether its attack is made or called for without anyone typing it."""
    ship: Ship | None = None
    """Set in the turn of its launch."""
    wave: tuple[tuple[Salvo, int], ...] = ()
    """The salvos that are reported together, each with its missiles. Set only on the first."""

    @property
    def attacks(self) -> Sequence[Attacked]:
        return attacked(self.ship, self.target, None)


class Expired(Event):
    salvo: Salvo


class TargetLost(Event):
    salvo: Salvo


def life(missile: Launcher, house: House) -> int:
    return FULL_LIFE if house.missile_life == "three-turns" else missile.figures.turns


def reach(missile: Launcher, house: House) -> int:
    """It dies when its turns or its range run out, whichever is first [house]."""
    return min(missile.figures.range, missile.figures.speed * life(missile, house))


def ready_launchers(scene: Scene, ship: Ship) -> list[str]:
    return [
        name
        for name in ship.sheet.tubes
        if name not in ship.failures and ship.salvos_left(name) and not scene.has_used(ship, name)
    ]


def ready_reach(scene: Scene, ship: Ship) -> int:
    """How far all of its ready launchers reach. 0 if none is ready."""
    tubes = (ship.sheet.tubes[name] for name in ready_launchers(scene, ship))
    return min((reach(tube, scene.house) for tube in tubes), default=0)


def unmapped_range(scene: Scene, ship: Ship, target: Ship) -> str | None:
    """The range to type for a launch off the map, or None if both ships are on it.

    It is the gap between their parked places if that is in reach, or else the fleets' range.
    """
    if ship.position and target.position:
        return None
    gap = ship.parked and target.parked and ship.parked.point.distance(target.parked.point)
    fair = gap and all(gap <= reach(tube, scene.house) for tube in ship.sheet.launchers)
    return f"{gap if fair else scene.encounter.fleet.range:.0f}"


@dataclass(frozen=True)
class SalvoLaunch:
    ship: Ship
    launchers: list[str]
    target: Ship
    range: Range


class LaunchSalvos(Move[SalvoLaunch], verb="missile launch", flags=ATTACK, extras=HIDDEN | FORCE):
    """Launch missiles at a ship. They fly on by themselves each turn."""

    ship: Annotated[str, Actor(Ship, types=True)]
    """The carrier"""
    target: Annotated[str, Enemy(Ship, types=True)]
    """The ship that they home on"""
    range: Text | None = None
    """In MU. By default the map's"""
    salvos: Annotated[int, between(1, 12)] = 1
    """How many launchers fire. By default one"""

    def plan(self, scene: Scene) -> SalvoLaunch:
        ship = lookup.actor(scene, self.ship, Ship, option="ship")
        aim = lookup.target(scene, self.target, Ship)
        scene.insist_able(ship)
        scene.insist_present(aim.unit)
        scene.insist(aim.unit is not ship, f"{ship.name} cannot fire at itself.")
        if not ship.sheet.launchers:
            raise Refusal(f"{ship.name} has no missile launchers.")
        if self.salvos > len(ship.sheet.launchers):
            raise Refusal(f"{ship.name} has only {count(len(ship.sheet.launchers), 'launcher')}.")
        ready = ready_launchers(scene, ship)
        scene.insist(
            self.salvos <= len(ready),
            f"{ship.name} has {count(len(ready), 'launcher')} ready. Each fires one salvo a turn, "
            "while it works and has missiles.",
        )
        apart = measure(scene, ship, aim.unit, aim.distance, self.range, direct=False)
        names = [*dict.fromkeys([*ready, *ship.sheet.tubes])][: self.salvos]
        for name in names:
            _insist_could_arrive(scene, ship.sheet.tubes[name], apart)
        spawning.require_room(scene.encounter, len(names))
        return SalvoLaunch(ship, names, aim.unit, apart)

    def resolve(self, scene: Scene, plan: SalvoLaunch) -> Sequence[Event]:
        return [_launch(scene, plan.ship, name, plan.target, plan.range) for name in plan.launchers]


def _insist_could_arrive(scene: Scene, launcher: Launcher, apart: Range) -> None:
    farthest = reach(launcher, scene.house) + MISSILES.attack_range
    scene.insist(
        apart.source == "map" or apart.length <= farthest,
        f"A class {launcher.missile} salvo could never arrive: it attacks out to {farthest} MU.",
    )


def _launch(scene: Scene, ship: Ship, name: str, target: Ship, apart: Range) -> Flew:
    launcher = ship.sheet.tubes[name]
    scene.use(ship, name)
    ship.launched[name] = ship.launched.get(name, 0) + 1
    sheet = SalvoSheet(name=f"Class {launcher.missile} missiles", **launcher.model_dump())
    secret = f"{ship.name} salvo" if ship.hidden or target.hidden else None
    salvo = spawning.launch(scene, ship, sheet, "Salvo", Salvo, secretly=secret)
    salvo.ship, salvo.target = (ship.id if ship.real else None), target.id
    if apart.source != "map":
        salvo.position, salvo.gap = None, apart.length
    elif start := scene.encounter.flying.launch_points.get(ship.id):
        salvo.position = Position(x=start[0], y=start[1])
    fly(scene.encounter.map, salvo, target)
    return report(scene, salvo, target, ship)


def fly(map: Map, salvo: Salvo, target: Ship | None) -> None:
    """This turn's flight: to its waypoint if it has one, and otherwise at its target."""
    figures = salvo.sheet.figures
    salvo.leg = Leg(start=salvo.position, flown=salvo.flown)
    fuel = max(0, min(figures.speed, figures.range - salvo.flown))
    if salvo.position and salvo.waypoint:
        if _advance(salvo, map.route(salvo.position.point, Point(*salvo.waypoint)), fuel, 0) < fuel:
            salvo.waypoint = None
    elif salvo.held_back:
        return
    elif salvo.position and target and target.position:
        # Missiles move before ships do, so they head for where its velocity will take it.
        way = map.route(salvo.position.point, bound_for(target, target.position))
        _advance(salvo, way, fuel, STAND_OFF)
    elif salvo.gap is not None:
        salvo.flown += max(0, min(fuel, salvo.gap - salvo.flown))


def _advance(salvo: Salvo, way: Sequence[Point], fuel: float, short: float) -> float:
    """Returns how far it flew."""
    length = max(0, min(fuel, length_of(way) - short))
    flown = part_of(way, length)
    heading = way[len(flown) - 2].heading(way[len(flown) - 1])
    salvo.position = Position.under_way(flown[-1], nearest_clock_point(heading), 0)
    salvo.flown += length
    return length


def report(scene: Scene, salvo: Salvo, target: Ship | None, ship: Ship | None = None) -> Flew:
    turns_left = max(0, life(salvo.sheet, scene.house) - salvo.age)
    unasked = scene.automated and not salvo.hidden
    return Flew(salvo, target, to_go(salvo, target), turns_left, salvo.missiles, unasked, ship)


def expire(scene: Scene) -> Sequence[Event]:
    """At the turn's end, salvos that are spent, have run out or have lost their target leave."""
    salvos = scene.encounter.all(Salvo)
    ended = [
        salvo
        for salvo in salvos
        if salvo.age >= life(salvo.sheet, scene.house)
        or salvo.flown >= salvo.sheet.figures.range
        or ((target := quarry(scene.encounter, salvo)) and target.out)
    ]
    if gone := {salvo.id for salvo in salvos if salvo.out or salvo in ended}:
        scene.encounter.drop(gone)
    return [Expired(salvo) for salvo in ended if not salvo.out]


def fly_on(scene: Scene) -> Sequence[Event]:
    events = []
    for salvo in scene.encounter.fighting(Salvo):
        target = quarry(scene.encounter, salvo)
        target = None if target and target.out else target
        salvo.age += 1
        fly(scene.encounter.map, salvo, target)
        events.append(report(scene, salvo, target))
    return _in_waves(events)


def _in_waves(flights: Iterable[Flew]) -> list[Flew]:
    """Salvos that need no order are told of together, if they are as near to one target."""

    def likeness(flight: Flew) -> object:
        left = flight.to_go and math.ceil(flight.to_go)
        return (flight.salvo.target, left) if flight.unasked else flight.salvo.id

    told = []
    for _, alike in groupby(flights, likeness):
        first, *rest = wave = [*alike]
        told += [replace(first, wave=tuple((each.salvo, each.missiles) for each in wave)), *rest]
    return told


def quarry(encounter: Encounter, salvo: Salvo) -> Ship | None:
    """A salvo that players can see loses a ship that they cannot, or it would point the way."""
    target = encounter.get(salvo.target, Ship)
    return target if target and (salvo.hidden or not target.hidden) else None


def lose_targets(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    wrecks = {event.unit.id for event in events if isinstance(event, Damaged) and event.out}
    salvos = scene.encounter.fighting(Salvo) if wrecks else []
    return [TargetLost(s) for s in salvos if s.target in wrecks and quarry(scene.encounter, s)]


def follow_targets(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """A ship that manoeuvres may have dodged a salvo, or run into one."""
    ships = [e.unit for e in events if isinstance(e, Moved) and e.steps]
    return _in_waves(
        report(scene, salvo, ship)
        for ship in ships
        if isinstance(ship, Ship) and not ship.out
        for salvo in scene.encounter.fighting(Salvo)
        if salvo.target == ship.id and salvo.position
    )


def _in_sight(encounter: Encounter) -> list[Salvo]:
    return [salvo for salvo in encounter.fighting(Salvo) if not salvo.hidden]


def aimed_at(encounter: Encounter, ship: Unit) -> list[Salvo]:
    return [salvo for salvo in _in_sight(encounter) if salvo.target == ship.id]


def damage_on_its_way(encounter: Encounter) -> defaultdict[int | None, float]:
    """The mean damage of the salvos that players can see, by their target's id."""
    coming = defaultdict[int | None, float](float)
    for salvo in _in_sight(encounter):
        coming[salvo.target] += mean_damage_of(salvo)
    return coming


def mean_damage_of(salvo: Salvo) -> float:
    """If all of its missiles get through."""
    return salvo.missiles * salvo.sheet.mean_damage


class Chaser(NamedTuple):
    salvo: Salvo
    point: Point
    flights: tuple[float, ...]
    """How far it can have flown from there as each of its turns ends, from this one on."""

    def lead(self, end: Point, drift: Point, thrust: float) -> float:
        """The least MU by which a ship that then runs stays out of reach. Below 0, it is hit.

        The ship ends this turn at `end`, and would drift on to `drift` in the next.
        """
        gaps = []
        for turns, flown in enumerate(self.flights):
            there = Point(end.x + turns * (drift.x - end.x), end.y + turns * (drift.y - end.y))
            burn = _EFFORT * thrust * turns * (turns + 1) / 2
            gaps.append(math.dist(self.point, there) + burn - flown)
        return min(gaps) - MISSILES.attack_range


def chasers(scene: Scene, ship: Unit) -> Iterator[Chaser]:
    for salvo in aimed_at(scene.encounter, ship):
        if salvo.position:
            figures = salvo.sheet.figures
            turns = range(max(0, life(salvo.sheet, scene.house) - salvo.age) + 1)
            flights = (min(figures.range - salvo.flown, figures.speed * n) for n in turns)
            yield Chaser(salvo, salvo.position.point, tuple(flights))
