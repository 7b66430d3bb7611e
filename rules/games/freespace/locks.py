"""Aspect locks, and the arcs that they depend on."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.geometry import Range
from rules.basics.names import choose
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.engine.suggestions import from_the
from rules.games.freespace.bearings import in_arc, stance_of
from rules.games.freespace.mounts import FORWARD_GUNS, LAUNCHED, insist_in_arc
from rules.games.freespace.ranges import (
    ActingFlight,
    AnyTarget,
    Target,
    aim,
    enemies_within,
    in_view,
    insist_within,
    is_in_sight,
    own_flight,
    remember_typed,
)
from rules.games.freespace.steps import TurnStep, note_step
from rules.state.freespace.flights import Flight, Lock
from rules.state.freespace.sheets import Missile
from rules.state.freespace.ships import Warship
from rules.state.unit import Unit

LOCKED = "locked on"


class LockDeclared(Event):
    routine = True
    flight: Flight
    target: Target
    missile: Missile
    range: Range


class LockGained(Event):
    flight: Flight
    target: Unit


class LockLost(Event):
    flight: Flight
    target: Unit
    why: str
    """What the target is: `out of arc`."""


class ArcStated(Event):
    flight: Flight
    target: Unit
    in_arc: bool


Aboard = Annotated[str, from_the("attacker", lambda flight: flight.aboard, Flight)]


class LockOn(Move[LockDeclared], verb="freespace lock", extras=HIDDEN | FORCE):
    """Start an aspect lock, to launch on a later turn.

    The whole flight locks, with one type of missile [house]. A new lock replaces the last.
    """

    target: AnyTarget
    """A flight or ship in arc"""
    range: Text | None = None
    """In hexes. By default as last given"""
    attacker: ActingFlight | None = None
    """A flight. By default your own"""
    missile: Aboard | None = None
    """By default the first that needs a lock"""

    @classmethod
    def variants(cls, scene: Scene, flight: Flight) -> Iterable[Variant]:
        for name, seeker in () if flight.locking else _seekers(flight).items():
            near = enemies_within(scene.encounter, flight, seeker.lock_range)
            yield from ({"missile": name, "target": enemy.name} for enemy in near[:3])

    def plan(self, scene: Scene) -> LockDeclared:
        flight = own_flight(scene, self.attacker, "attacker")
        target, range = aim(scene, flight, self.target, self.range)
        if not (seekers := _seekers(flight)):
            raise Refusal(f"{flight.name} has no missile left that needs a lock.")
        seeker = choose(self.missile or next(iter(seekers)), seekers, "aspect missile aboard")
        insist_within(scene, range, seeker.lock_range, f"{seeker.name} locks")
        insist_in_arc(scene, flight, target)
        scene.insist(
            not flight.jinking,
            f"{flight.name} is jinking, so it cannot lock. Use /freespace jink levels:0 first.",
        )
        scene.insist(
            not (scene.has_used(flight, FORWARD_GUNS) or scene.has_used(flight, LAUNCHED)),
            f"{flight.name} has fired this turn, so it cannot lock until the next.",
        )
        if flight.has_lock(target.id, seeker):
            raise Refusal(f"{flight.name} has that lock already. Use /freespace launch.")
        scene.notes.aimed_at_real &= flight.real  # A stand-in keeps no lock, whoever it aims at.
        return LockDeclared(flight, target, seeker, range)

    def resolve(self, scene: Scene, declared: LockDeclared) -> Sequence[Event]:
        flight = declared.flight
        flight.lock = Lock(target=declared.target.id, missile=declared.missile.name)
        scene.use(flight, LOCKED)
        remember_typed(flight, declared.target, declared.range)
        note_step(scene, flight, TurnStep.LAUNCH)
        return [declared]


def _seekers(flight: Flight) -> dict[str, Missile]:
    return {name: missile for name, missile in flight.aboard.items() if missile.lock_range}


class StateArc(Move[tuple[Flight, list[Unit]]], verb="freespace arc", extras=HIDDEN | FORCE):
    """Say whether a flight still faces its target.

    The bot cannot see the hex map, so a target is in arc until it is told otherwise [house].
    """

    in_arc: bool
    """Each turn starts with every target in arc"""
    target: AnyTarget | None = None
    """By default those of its lock and missiles"""
    unit: ActingFlight | None = None
    """A flight. By default your own"""

    @classmethod
    def variants(cls, scene: Scene, flight: Flight) -> Iterable[Variant]:
        watched = [unit for unit in in_view(scene.encounter) if unit.id in _watched(flight)]
        return [{"in_arc": u.id in flight.out_of_arc, "target": u.name} for u in watched[:2]]

    @classmethod
    def forms(cls, _scene: Scene, flight: Flight) -> Iterable[tuple[Variant, str]]:
        return [] if flight.out or stance_of(flight) else [({}, "target in_arc")]

    def plan(self, scene: Scene) -> tuple[Flight, list[Unit]]:
        flight = own_flight(scene, self.unit)
        if stance_of(flight):
            raise Refusal(f"The map says what is in {flight.name}'s arc. Turn it with /move.")
        if self.target is not None:
            return flight, [lookup.bare_target(scene, self.target, Flight, Warship)]
        aimed_at = _watched(flight)
        others = [other for other in scene.encounter.visible(gm=scene.gm) if other.id in aimed_at]
        if not others:
            raise Refusal(f"{flight.name} has no lock and no missile on its way. Name a target.")
        return flight, others

    def resolve(self, _scene: Scene, plan: tuple[Flight, list[Unit]]) -> Sequence[Event]:
        flight, others = plan
        outside, ids = set(flight.out_of_arc), {other.id for other in others}
        flight.out_of_arc = sorted(outside - ids if self.in_arc else outside | ids)
        return [ArcStated(flight, other, self.in_arc) for other in others]


def _watched(flight: Flight) -> set[int]:
    aimed_at = {shot.target for shot in flight.ballistics} | set(flight.out_of_arc)
    return aimed_at | ({flight.lock.target} if flight.lock else set())


def _why_lost(scene: Scene, flight: Flight, target: Unit) -> str | None:
    if not (target.out or in_arc(flight, target)):
        return "out of arc"
    return target.out or (None if is_in_sight(scene.encounter, flight, target) else "out of sight")


def settle_locks(scene: Scene) -> Sequence[Event]:
    """A lock is gained at the turn's end if the target is in arc, and kept while that holds."""
    events: list[Event] = []
    for flight in scene.encounter.all(Flight):
        target = scene.encounter.get(flight.lock.target, Unit) if flight.lock else None
        if flight.out or not (flight.lock and target):
            flight.lock = None
        elif why := _why_lost(scene, flight, target):
            flight.lock = None
            events.append(LockLost(flight, target, why))
        elif not flight.lock.held:
            flight.lock.held = True
            events.append(LockGained(flight, target))
        flight.out_of_arc = []
    return events
