"""Redundant reactors and limited sensors."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from icepool import Die

from rules.basics.names import choose
from rules.basics.refusal import Refusal, listing
from rules.engine.chances import Chances, chance
from rules.engine.events import Event
from rules.engine.inputs import between
from rules.engine.moves import Move, Variant
from rules.engine.orders import ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import from_the
from rules.games.freespace.bearings import stance_of
from rules.games.freespace.hits import mark_ship
from rules.games.freespace.numbers import FREESPACE, critical_loss
from rules.games.freespace.ranges import ActingShip, own_ship
from rules.state.freespace.sheets import Boxes
from rules.state.freespace.ships import Warship

CRITICAL = 20
MOST_LOSS = 9999
BOOSTED = "boosted its sensors"


@dataclass(frozen=True)
class Critical:
    """A d20 plus the system's damage [core]."""

    face: int
    modifiers: dict[str, int]

    @property
    def total(self) -> int:
        return self.face + sum(self.modifiers.values())


class ReactorCritical(Event):
    ship: Warship
    reactor: str
    roll: Critical | None
    """None if the loss was rolled on the players' own table."""
    loss: int
    meltdown: bool
    lost: int
    """All that the reactor has now cost."""


class SensorsBoosted(Event):
    routine = True
    ship: Warship
    rating: int
    boost: int
    pending: bool


class SensorCritical(Event):
    ship: Warship
    roll: Critical
    loss: int
    rating: int


class ReactorHit(
    Move[tuple[Warship, str]], verb="freespace reactor", extras=ALL_EXTRAS, label="Reactor critical"
):
    """Roll a reactor's critical, or enter its losses."""

    ship: ActingShip | None = None
    """A ship. By default your own"""
    reactor: Annotated[str, from_the("ship", lambda ship: ship.power_lost, Warship)] | None = None
    """Its name or number"""
    damage: Annotated[int, between(0, 999)] = 0
    """Boxes to mark first"""
    power: Boxes | None = None
    """Power lost to a critical that you rolled yourself"""
    destroyed: bool = False
    """Mark all of its boxes"""

    @classmethod
    def variants(cls, _scene: Scene, _ship: Warship) -> Iterable[Variant]:
        return []

    @classmethod
    def forms(cls, _scene: Scene, ship: Warship) -> Iterable[tuple[Variant, str]]:
        return [] if ship.out or stance_of(ship) else [({}, "reactor damage power destroyed")]

    def plan(self, scene: Scene) -> tuple[Warship, str]:
        ship = own_ship(scene, self.ship)
        name = working_reactor(ship, self.reactor)
        if self.destroyed:
            self.refuse_unused("damage", because="destroyed:True marks all of its boxes.")
        if self.destroyed or self.damage >= ship.boxes(name):
            no_critical = "A reactor that is destroyed has no critical."
            self.refuse_unused("power", because=no_critical)
            scene.refuse_modifier(no_critical)
        if self.power is not None:
            scene.refuse_modifier("With the power option, no critical is rolled.")
        return ship, name

    def resolve(self, scene: Scene, plan: tuple[Warship, str]) -> Sequence[Event]:
        """Mark any damage. If the reactor is left, roll its critical or enter the power lost."""
        ship, name = plan
        boxes = ship.boxes(name) if self.destroyed else self.damage
        events: list[Event] = [mark_ship(ship, name, boxes)] if boxes else []
        if not ship.boxes(name):
            return events
        if self.power is not None:
            return [*events, _lose_power(ship, name, self.power)]
        return [*events, reactor_critical(ship, name, scene.dice.roll(CRITICAL), scene.modifier)]

    def odds(self, scene: Scene, plan: tuple[Warship, str]) -> Sequence[Event]:
        ship, name = plan
        mark_ship(ship, name, self.damage)
        if self.power is not None or self.destroyed or not ship.boxes(name):
            raise Refusal("No critical is rolled for a reactor that is destroyed, or a typed loss.")
        ends = [
            reactor_critical(ship.model_copy(deep=True), name, face, scene.modifier)
            for face in range(1, CRITICAL + 1)
        ]
        worst = "of a shutdown" if ship.redundant else "of a meltdown"
        chances = {
            "of a critical": chance(Die([end.loss > 0 for end in ends])),
            worst: chance(Die([end.meltdown for end in ends])),
        }
        lost: Die[int] = Die([end.lost - ship.power_lost[name] for end in ends])
        return [Chances("reactor critical", (ship,), None, chances, lost, "power lost")]


def working_reactor(ship: Warship, typed: str | None) -> str:
    names = [reactor.name for reactor in ship.sheet.reactors]
    if typed is None and ship.real and ship.redundant:
        raise Refusal(f"Add the reactor option: {listing(names)}.")
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    name = choose(typed or names[0], {name: name for name in names} | numbered, "reactor")
    if not ship.boxes(name):
        raise Refusal(f"{ship.name}'s {name} is destroyed already, and can cost no more power.")
    return name


def reactor_critical(ship: Warship, name: str, face: int, modifier: int = 0) -> ReactorCritical:
    roll = Critical(face, {"damage": ship.wear[name].damage, "modifier": modifier})
    return _lose_power(ship, name, critical_loss(FREESPACE.reactor_criticals, roll.total), roll)


def _lose_power(
    ship: Warship, name: str, loss: int, roll: Critical | None = None
) -> ReactorCritical:
    wear, meltdown = ship.wear[name], roll is not None and roll.total >= FREESPACE.meltdown
    wear.criticals = min(MOST_LOSS, wear.criticals + loss)
    wear.meltdown |= meltdown
    wear.hurt = False
    return ReactorCritical(ship, name, roll, loss, meltdown, ship.power_lost[name])


class BoostSensors(Move[Warship], verb="freespace sensors", extras=ALL_EXTRAS):
    """Boost sensors. The critical is rolled at /next, or now if you type its die."""

    boost: Annotated[int, between(1, 20)]
    """The increase. From 7 to 9 is 2"""
    ship: ActingShip | None = None
    """A ship. By default your own"""

    @classmethod
    def variants(cls, _scene: Scene, _ship: Warship) -> Iterable[Variant]:
        return [{"boost": boost} for boost in (1, 2, 3)]

    def plan(self, scene: Scene) -> Warship:
        ship = own_ship(scene, self.ship)
        if not ship.boxes("sensors"):
            raise Refusal(f"{ship.name}'s sensors are destroyed, and cannot be boosted.")
        scene.insist_unused(ship, BOOSTED, "boosted its sensors")
        return ship

    def resolve(self, scene: Scene, ship: Warship) -> Sequence[Event]:
        scene.use(ship, BOOSTED)
        ship.sensor_boost = self.boost
        now = bool(scene.dice.unused or scene.modifier or not ship.real)
        boosted = SensorsBoosted(ship, ship.sensor_rating, self.boost, pending=not now)
        return [boosted, _roll_sensors(scene, ship, scene.modifier)] if now else [boosted]

    def odds(self, scene: Scene, ship: Warship) -> Sequence[Event]:
        loss: Die[int] = Die(_sensor_losses(ship, self.boost, scene.modifier))
        chances = {"of a critical": chance(loss > 0)}
        return [Chances("boosted sensors", (ship,), None, chances, loss, "sensors lost")]


def sensor_critical(ship: Warship, boost: int, face: int, modifier: int) -> Critical:
    """Sensors that are both damaged and boosted roll once, and add both [house]."""
    return Critical(face, {"boost": boost, "damage": ship.sensors.damage, "modifier": modifier})


def _sensor_losses(ship: Warship, boost: int, modifier: int = 0) -> list[int]:
    """The rating that each face of the die would cost."""
    rolls = (sensor_critical(ship, boost, face, modifier) for face in range(1, CRITICAL + 1))
    return [critical_loss(FREESPACE.sensor_criticals, roll.total) for roll in rolls]


def sensor_risk(ship: Warship, boost: int) -> float:
    return sum(loss > 0 for loss in _sensor_losses(ship, boost)) / CRITICAL


def _roll_sensors(scene: Scene, ship: Warship, modifier: int = 0) -> SensorCritical:
    roll = sensor_critical(ship, ship.sensor_boost, scene.dice.roll(CRITICAL), modifier)
    loss = critical_loss(FREESPACE.sensor_criticals, roll.total)
    ship.sensors.criticals = min(MOST_LOSS, ship.sensors.criticals + loss)
    ship.sensor_boost, ship.sensors.hurt = 0, False
    return SensorCritical(ship, roll, loss, ship.sensor_rating)


def _roll_due(scene: Scene, ship: Warship) -> Iterator[Event]:
    due = [name for name, wear in ship.wear.items() if wear.hurt and ship.boxes(name)]
    if "sensors" in due or (ship.sensor_boost and ship.boxes("sensors")):
        yield _roll_sensors(scene, ship)
    for name in [name for name in ship.power_lost if name in due]:
        yield reactor_critical(ship, name, scene.dice.roll(CRITICAL))


def roll_criticals(scene: Scene) -> Sequence[Event]:
    """For each system that was damaged or boosted this turn, and is not destroyed."""
    events: list[Event] = []
    for ship in scene.encounter.all(Warship):
        with scene.rolling_for(ship):
            events += [] if ship.lost else _roll_due(scene, ship)
        ship.sensor_boost = 0
        for wear in ship.wear.values():
            wear.hurt = False
    return events
