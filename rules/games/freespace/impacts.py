"""Missiles land: ordinary ones in the ballistic impact phase, and slow ones last of all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from rules.basics.refusal import Refusal
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.moves import Move, Variant
from rules.engine.orders import DICE, HIDDEN, MODIFIER
from rules.engine.scene import Scene
from rules.games.freespace.bearings import in_arc
from rules.games.freespace.hits import WeaponDamage, strike
from rules.games.freespace.mounts import TO_HIT, RollToHit, plan_shot
from rules.games.freespace.ranges import KINDS, Target, in_view
from rules.games.freespace.steps import TurnStep
from rules.state.freespace.flights import Ballistic, Flight
from rules.state.freespace.sheets import Missile
from rules.state.freespace.ships import Warship
from rules.state.unit import Unit


class Inbound(NamedTuple):
    flight: Flight
    ballistic: Ballistic
    target: Target


@dataclass(frozen=True)
class Arrival:
    shot: RollToHit
    face: int

    @property
    def result(self) -> Literal["hit", "intercepted", "miss"]:
        """Intercepted, if it would have hit but for interception and countermeasures."""
        if self.shot.hits(self.face):
            return "hit"
        unopposed = self.face + self.shot.modifiers["interception"]
        return "intercepted" if self.shot.hits(unopposed) else "miss"


class MissilesLanded(Reading):
    routine = True
    flight: Flight
    target: Target
    missile: Missile
    arrivals: tuple[Arrival, ...]

    @property
    def attacks(self) -> Sequence[Attacked]:
        results = [arrival.result for arrival in self.arrivals]
        scored = f"{results.count('hit')} of {len(results)} {self.missile.name} hit"
        if stopped := results.count("intercepted"):
            scored += f" ({stopped} intercepted)"
        return attacked(self.flight, self.target, "hit" in results, scored)


class Wasted(Event):
    """Their target was destroyed or had jumped before they arrived."""

    routine = True
    flight: Flight
    target: Target
    missile: Missile
    count: int


def inbound(units: Iterable[Unit]) -> list[Inbound]:
    """Every ballistic on its way from one of these units to another."""
    known = {unit.id: unit for unit in units if isinstance(unit, Flight | Warship)}
    return [
        Inbound(flight, ballistic, known[ballistic.target])
        for flight in known.values()
        if isinstance(flight, Flight)
        for ballistic in flight.ballistics
        if ballistic.target in known
    ]


def salvos(wave: Iterable[Inbound]) -> list[list[Inbound]]:
    """Runs of one type of missile, from one flight at one target."""
    runs = groupby(wave, lambda each: (each.flight.id, each.target.id, each.ballistic.missile))
    return [list(run) for _, run in runs]


def plan_arrival(coming: Inbound, modifier: int = 0) -> RollToHit:
    """The offensive bonus needs the target in arc, and the launching craft still flying [house]."""
    flight, ballistic, target = coming
    guided = in_arc(flight, target) and ballistic.craft in flight.flying
    modifiers = {
        "offensive bonus": flight.sheet.offence if guided and not flight.out else 0,
        "interception": -ballistic.interception,
        "modifier": ballistic.modifier + modifier,
    }
    return plan_shot(flight, ballistic.missile, target, ballistic.facing, modifiers)


def land(scene: Scene, wave: Sequence[Inbound], modifier: int = 0) -> list[Event]:
    """They land together: every attack die comes first, and then each hit in turn."""
    rolled = [(salvo, _roll(scene, salvo, modifier)) for salvo in salvos(wave)]
    events: list[Event] = []
    for salvo, arrivals in rolled:
        with scene.rolling_for(salvo[0].flight, salvo[0].target):
            events += _strike(scene, salvo, arrivals)
    return events


def _roll(scene: Scene, salvo: Sequence[Inbound], modifier: int) -> tuple[Arrival, ...]:
    shots = [plan_arrival(each, modifier) for each in salvo if not each.target.out]
    with scene.rolling_for(salvo[0].flight, salvo[0].target):
        return tuple(Arrival(shot, scene.dice.roll(TO_HIT)) for shot in shots)


def _strike(scene: Scene, salvo: Sequence[Inbound], arrivals: tuple[Arrival, ...]) -> list[Event]:
    flight, first, target = salvo[0]
    if not arrivals:
        return [Wasted(flight, target, first.missile, len(salvo))]
    events: list[Event] = [MissilesLanded(flight, target, first.missile, arrivals)]
    blow = WeaponDamage.of(first.missile)
    for arrival, each in zip(arrivals, salvo, strict=True):
        if arrival.result == "hit" and not target.lost:
            events.append(strike(scene, target, [blow], each.ballistic.facing, flight))
    return events


def _land_phase(scene: Scene, *, slow: bool, modifier: int = 0, hidden: bool = True) -> list[Event]:
    coming = inbound(scene.encounter.visible(gm=hidden))
    wave = [each for each in coming if each.ballistic.missile.slow == slow]
    landing = {id(each.ballistic) for each in wave}
    for flight in scene.encounter.all(Flight):
        flight.ballistics = [shot for shot in flight.ballistics if id(shot) not in landing]
    return land(scene, wave, modifier)


def land_all(scene: Scene) -> Sequence[Event]:
    return [*_land_phase(scene, slow=False), *_land_phase(scene, slow=True)]


class Land(Move[bool], verb="freespace land", command=False):
    """The step in which missiles land, which Babcom takes itself. Hidden ones wait for the GM."""

    slow: bool

    def plan(self, _scene: Scene) -> bool:
        return self.slow

    def resolve(self, scene: Scene, slow: bool) -> Sequence[Event]:
        freespace = scene.encounter.freespace
        freespace.step = max(freespace.step, int(TurnStep.MISSILES))
        return _land_phase(scene, slow=slow, hidden=False)


class Impact(Move[bool], verb="freespace impact", extras=DICE | MODIFIER | HIDDEN):
    """GM: land the missiles that are on their way.

    The GM calls the phase, so that nobody lands a missile before its target has answered.
    """

    bombs: bool = False
    """Land the slow ballistics too, which otherwise wait for /next"""

    @classmethod
    def variants(cls, scene: Scene, unit: Unit) -> Iterable[Variant]:
        """It is done in public, so a hidden unit's panel does not offer it."""
        if not isinstance(unit, KINDS) or unit.hidden:
            return []
        speeds = {each.ballistic.missile.slow for each in inbound(in_view(scene.encounter))}
        return [{"bombs": slow} for slow in sorted(speeds)]

    def plan(self, scene: Scene) -> bool:
        scene.require_gm("land missiles. The next turn lands any that are left")
        coming = inbound(scene.encounter.units)
        if not coming:
            raise Refusal("No missile is on its way. Use /freespace launch.")
        if not self.bombs and all(each.ballistic.missile.slow for each in coming):
            raise Refusal(
                "Only slow ballistics are on their way, and they land last. Add bombs:True."
            )
        return self.bombs

    def resolve(self, scene: Scene, bombs: bool) -> Sequence[Event]:
        events = _land_phase(scene, slow=False, modifier=scene.modifier)
        if bombs:
            events += _land_phase(scene, slow=True, modifier=scene.modifier)
        return events
