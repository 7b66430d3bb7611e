"""What the map shows of each game: tracks, shots, targets in sight and weapons' zones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from rules.basics.geometry import Point, angle_from
from rules.basics.house import House
from rules.engine.events import Attacked, Event, Moved
from rules.engine.moves import Move
from rules.engine.orders import Order
from rules.engine.scene import Scene
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.autopilot import enemies
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import possible_attack
from rules.games.fleet.fire import CENTRES
from rules.games.fleet.groups import Strafe
from rules.games.fleet.point_defence import PointDefence
from rules.games.fleet.sorties import SENT
from rules.games.fleet.volley import FireVolley
from rules.games.freespace.bearings import stance_of
from rules.games.freespace.impacts import inbound
from rules.games.freespace.numbers import FREESPACE
from rules.games.missiles.salvos import Flew
from rules.map.momentum import has_momentum
from rules.state.encounter import Encounter
from rules.state.fighters import FIGHTERS, REACH, Fighter, pilot_effects
from rules.state.fleet.battle import Group, Mine
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import Mount
from rules.state.freespace.flights import Flight
from rules.state.missiles import MISSILES, Salvo
from rules.state.traces import Trace, TracedShot, spot
from rules.state.unit import Unit

_SHOTS: tuple[type[Move[Any]], ...] = AntiFighterFire, FireVolley, PointDefence, Strafe
"""Where several of these could fire at a target, the first is the one that is shown."""
MOST_SEEN = 25
_FLIGHTS_REACH = 5.5
"""The hexes within which the usual forward guns of Freespace can hit another flight."""
_ROUNDING = 0.499999
"""The fighters' game rounds a range to the nearest MU, and a half up."""


def record(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    encounter = scene.encounter
    for event in events:
        if isinstance(event, Moved):
            if not event.unit.hidden and _is_public(scene):
                encounter.traces.now.add_path(event.unit.id, event.path)
        elif isinstance(event, Flew):
            if not event.salvo.hidden and _is_public(scene):
                _trace_salvo(encounter, event)
        else:
            for attack in event.attacks:
                if attack.target.position and _is_seen(scene, attack):
                    _trace_shot(encounter, attack)
    return []


def _is_public(scene: Scene, *, but_for: Sequence[Unit] = ()) -> bool:
    """An order is secret if it was given as hidden, or names a hidden unit not in `but_for`."""
    hidden = {unit.id for units in scene.notes.named.values() for unit in units if unit.hidden}
    return not scene.notes.hidden and hidden <= {unit.id for unit in but_for}


def _is_seen(scene: Scene, attack: Attacked) -> bool:
    """A hidden unit that is ordered to fire in the open is revealed by that very shot."""
    firer, acting = attack.firer, scene.notes.acting
    if attack.target.hidden or (firer.hidden and firer not in acting):
        return False
    return _is_public(scene, but_for=acting)


def _trace_salvo(encounter: Encounter, flew: Flew) -> None:
    """A salvo steers itself, from its carrier or from wherever its track has reached."""
    salvo, traces = flew.salvo, encounter.traces
    so_far = traces.now.tracks.get(salvo.id) or traces.last.tracks.get(salvo.id)
    start = so_far[-1] if so_far else None
    if flew.ship and flew.ship.position:
        start = encounter.flying.launch_points.get(flew.ship.id, flew.ship.position.point)
    if start and salvo.position:
        traces.now.add_path(salvo.id, encounter.map.route(Point(*start), salvo.position.point))


def _trace_shot(encounter: Encounter, attack: Attacked) -> None:
    """A salvo's strike is credited to its carrier, since a spent salvo is dropped with the turn."""
    firer, target, hit, _ = attack
    if hit is None or target.position is None:
        return
    start, end = spot((firer.position or target.position).point), spot(target.position.point)
    carrier = encounter.get(firer.ship, Unit) if isinstance(firer, Salvo) else None
    by = carrier if carrier and not carrier.hidden else firer
    encounter.traces.now.add_shot(
        TracedShot(firer=by.id, target=target.id, start=start, end=end, hit=hit)
    )


def turn_over(scene: Scene) -> Sequence[Event]:
    traces = scene.encounter.traces
    traces.last, traces.now = traces.now, Trace()
    return []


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
    seen = (
        _fighter_sightings(scene, unit)
        if isinstance(unit, Fighter)
        else _offered_sightings(scene, unit)
    )
    found = sorted(seen, key=lambda each: each.range)
    return [InSights(unit, tuple(found), alone)] if found else []


def _fighter_sightings(scene: Scene, fighter: Fighter) -> Iterator[Sighting]:
    """Hundreds can move in one order, which is too many to plan an offer for each enemy."""
    own = scene.on_behalf_of(fighter)
    near = sorted(
        enemies(scene.encounter, fighter, REACH + 1),
        key=partial(scene.encounter.map.distance, fighter),
    )
    possible = filter(None, (possible_attack(own, fighter, enemy) for enemy in near))
    for attack in islice(possible, MOST_SEEN):
        assert attack.target is not None
        shot = Dogfight.order(target=attack.target.name, attacker=fighter.name)
        yield Sighting(attack.target, attack.range.length, shot.pinned(fighter, attack.target))


def _offered_sightings(scene: Scene, unit: Unit) -> Iterator[Sighting]:
    for enemy in scene.encounter.fighting(Unit):
        if (range := scene.encounter.map.sight(unit, enemy)) and not range.obstacle:
            offers = (offer for move in _SHOTS for offer in move.offers(scene, unit, [enemy]))
            if offer := next(offers, None):
                yield Sighting(enemy, range.length, offer.order)


def look_after_moving(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """List the targets in sight after a typed move. A tapped one has the call's offers instead.

    A group that was sent at a target has chosen it already.
    """
    if scene.notes.called or not any(isinstance(e, Moved) and e.steps for e in events):
        return []
    named = [unit for unit in scene.notes.acting if SENT not in unit.used]
    return [seen for unit in named for seen in sightings(scene, unit, alone=len(named) == 1)]


def keeps_its_speed(view: Encounter, unit: Unit) -> bool:
    """Whether the map should show where its velocity is taking it."""
    return has_momentum(unit, view.map) or bool(stance_of(unit))


def missile_courses(view: Encounter) -> set[tuple[Point, Point]]:
    """From each salvo, or from where a Freespace missile was launched, to its target."""
    salvos = (
        (salvo.position and salvo.position.point, view.get(salvo.target, Unit))
        for salvo in view.fighting(Salvo)
    )
    launched = (
        (m.ballistic.origin and m.ballistic.origin.point, m.target) for m in inbound(view.units)
    )
    return {
        (start, target.position.point)
        for start, target in chain(salvos, launched)
        if start and target and target.position
    }


class JumpMark(NamedTuple):
    """A jump point or a jump node."""

    point: Point
    radius: float
    title: str
    is_open: bool = True


def jump_marks(view: Encounter) -> Iterator[JumpMark]:
    for jump in view.fleet.points:
        if jump.point:
            is_open = not jump.forming(view.turn)
            title = "jump open" if is_open else "jump forming"
            yield JumpMark(jump.point, FLEET.jump.size / 2, title, is_open)
    for node in filter(None, map(view.map.point_named, view.freespace.nodes)):
        yield JumpMark(node, 0.5, "node")


class Band(NamedTuple):
    reach: float
    """Its outer edge."""
    figure: int | None = None


class Zone(NamedTuple):
    bands: tuple[Band, ...]
    """Nearest first."""
    width: int = 360
    bearing: int = 0
    """Of its middle, from the nose."""
    figures: Literal["modifiers", "dice"] = "modifiers"

    @property
    def reach(self) -> float:
        return self.bands[-1].reach

    def covers(self, range: float, bearing: float) -> bool:
        off = abs(angle_from(self.bearing, bearing))
        return range <= self.reach and off <= self.width / 2


def nearest_enemies(view: Encounter, unit: Unit) -> list[tuple[float, Unit]]:
    """The range to each enemy that is on the map and in the fight, with it, nearest first."""
    sides, here = view.enemies_of(unit.side), unit.position
    ranged = [
        (here.point.distance(other.position.point), other)
        for other in view.units
        if here and other.position and other.side in sides and not other.out
    ]
    return sorted(ranged, key=lambda pair: pair[0])


def zones(view: Encounter, house: House, unit: Unit) -> list[Zone]:
    if unit.out:
        return []
    if isinstance(unit, Fighter):
        bands = _range_bands(pilot_effects(unit.sheet.pilot).range)
        return [Zone(bands, house.fire_arc)] if unit.can_fight else []
    if isinstance(unit, Flight) and stance_of(unit):
        return [Zone((Band(_FLIGHTS_REACH),), 2 * FREESPACE.arc)]
    if isinstance(unit, Ship):
        return _ship_zones(view, house, unit)
    reaches = {Group: FLEET.groups.reach, Mine: FLEET.mines.reach, Salvo: MISSILES.attack_range}
    return [Zone((Band(far),)) for kind, far in reaches.items() if isinstance(unit, kind)]


def _range_bands(handicap: int = 0) -> tuple[Band, ...]:
    ranges = FIGHTERS.ranges.items()
    return tuple(Band(far - handicap + _ROUNDING, modifier) for far, modifier in ranges)


def _ship_zones(view: Encounter, house: House, ship: Ship) -> list[Zone]:
    """Its batteries' arcs, unless it has none or small craft are its nearest enemies."""
    arcs = [zone for letter in CENTRES if (zone := _arc_zone(ship, letter)).bands]
    nearest = next((enemy for _, enemy in nearest_enemies(view, ship)), None)
    defended = ship.working("PDAF") or ship.working("ADAF")
    if not defended or (arcs and not isinstance(nearest, Fighter | Group | Salvo)):
        return arcs
    if isinstance(nearest, Group):
        return [Zone((Band(FLEET.groups.defence_reach),))]
    if house.af_range == "off" or isinstance(nearest, Salvo):
        return [Zone((Band(FIGHTERS.anti_fighter.flat_reach + _ROUNDING),))]
    return [Zone(_range_bands())]


def _arc_zone(ship: Ship, letter: str) -> Zone:
    """The dice that bear at each range, before either ship's tech changes their number."""
    working = ship.working_mounts.values()
    mounts = [m for m in working if letter in m.arcs and m.weapon.fires != "energy mine"]
    edges = {m.weapon.band * (n + 1) for m in mounts for n in range(len(m.weapon.bands))}
    outermost = {sum(_dice(mount, far) for mount in mounts): far for far in sorted(edges)}
    bands = sorted(Band(far + ship.sheet.tech.range, dice) for dice, far in outermost.items())
    return Zone(tuple(bands), 90, CENTRES[letter], "dice")


def _dice(mount: Mount, range: float) -> int:
    weapon = mount.weapon
    if range > weapon.reach:
        return 0
    return mount.guns * (1 if weapon.fires == "railgun" else weapon.at(range))
