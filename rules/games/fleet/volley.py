"""`/volley`: a ship's batteries and railguns at one target, planned and then resolved."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.model import Few
from rules.basics.refusal import Incomplete, Refusal, count, listing
from rules.engine import lookup
from rules.engine.events import Attacked, Event, attacked
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import AIMED, ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import from_the, one_of
from rules.engine.targets import measure
from rules.games.fleet import fire, railguns
from rules.games.fleet.batteries import (
    Gun,
    Volley,
    direct_mounts,
    is_engaged,
    named_mounts,
    plan_volley,
    volley_damage,
)
from rules.games.fleet.fire import (
    FIRECON,
    ActingShip,
    AnyTarget,
    DamageRoll,
    Target,
    find_arc,
    harm_chances,
)
from rules.map.momentum import coasts, under_full_thrust
from rules.state.fleet.battle import Gate, Group
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import ARCS


class VolleyFired(DamageRoll):
    routine = True

    volley: Volley
    rolls: tuple[tuple[Gun, tuple[int, ...]], ...]

    @property
    def beams(self) -> int:
        return self.volley.scoring.weapons(faces for gun, faces in self.rolls if not gun.needs)

    @property
    def hits(self) -> tuple[int, ...]:
        """The class of each railgun that hit."""
        return tuple(gun.size for gun, faces in self.rolls if self.volley.hits(gun, faces[0]))

    @property
    def attacks(self) -> Sequence[Attacked]:
        volley, hits = self.volley, len(self.hits)
        beams = self.in_words(volley.scoring.volley(self.beams), volley.target)
        result = count(hits, "railgun hit") if hits else beams
        return attacked(volley.ship, volley.target, bool(self.beams or hits), result)


class FiredEarly(Event):
    """Some ships had yet to move, so its ranges and arcs were not the turn's."""

    ship: Ship


def _mounts(ship: Ship) -> Iterable[str]:
    mounts = direct_mounts(ship)
    return [*(mount.names[0] for mount in mounts.values()), *mounts]


class FireVolley(Move[tuple[Volley, int | None]], verb="volley", flags=AIMED, extras=ALL_EXTRAS):
    """Fire a ship's batteries and railguns at one target.

    Its plan has the number of the target's weapons that intercept, or None if its owner is asked.
    """

    ship: ActingShip | None = None
    """The ship that fires, or a type such as Omega. By default your own"""
    target: AnyTarget | None = None
    """A ship or a gate. A Shadow may also fire at a fighter group"""
    range: Text | None = None
    """In inches. By default the map's, or else 12"""
    arc: Annotated[str, one_of(*ARCS.values())] | None = None
    """Fore, port, starboard or aft. By default the map's, or else fore"""
    weapons: Annotated[str, from_the("ship", _mounts, Ship, many=True)] | None = None
    """Like A, megabattery 1. By default all that bear"""
    intercept: Few | None = None
    """The target's PDAF and ADAF against railguns. By default its owner is asked"""
    held: bool = False
    """Suppose that the Shadow is held. For a type, or for the odds"""

    def plan(self, scene: Scene) -> tuple[Volley, int | None]:
        if self.target is None:
            raise Incomplete("Add the target option: a ship, or a type such as Omega.", "target")
        ship = lookup.actor(scene, self.ship, Ship, option="ship")
        aims: list[lookup.Listed[Target]] = lookup.targets(scene, self.target, Ship, Gate, Group)
        if len(aims) > 1:
            raise Refusal(
                f"Too many targets: a volley has one. Choose {listing(a.unit.name for a in aims)}, "
                "and name its weapons to keep the rest for another firecon."
            )
        target, typed = aims[0].unit, (aims[0].distance, self.range)
        if self.held:
            _suppose_held(scene, target)
        reach = measure(scene, ship, target, *typed, assume=scene.encounter.fleet.range)
        named = None if self.weapons is None else named_mounts(ship, self.weapons)
        arc = find_arc(scene, ship, target, self.arc)
        volley = plan_volley(scene, ship, target, reach, arc, named)
        if not any(gun.needs for gun in volley.guns):
            dice = (gun.dice for gun in volley.guns)
            fire.insist_can_hurt(scene, "That volley", target, volley.scoring, *dice)
        interceptors = self._interceptors(scene, target)
        if interceptors and not any(gun.needs for gun in volley.guns):
            self.refuse_unused("intercept", because="No railgun fires in that volley.")
        return volley, interceptors

    def _interceptors(self, scene: Scene, target: Target) -> int | None:
        """The choice is the target's. One that is in no encounter cannot be asked, and holds."""
        if self.intercept is None:
            return None if target.real and not scene.practice else 0
        if target.real and not (scene.gm or scene.asking or scene.owns(target)):
            raise Refusal(f"{target.name}'s owner decides what intercepts. Leave that option out.")
        most = railguns.most_interceptors(target)
        spare = count(most, "anti-fighter weapon")
        scene.insist(self.intercept <= most, f"{target.name} has {spare} free to intercept.")
        return self.intercept

    def resolve(self, scene: Scene, plan: tuple[Volley, int | None]) -> Sequence[Event]:
        volley, interceptors = plan
        early = too_early(scene, volley.ship)
        return [*land_volley(scene, roll_volley(scene, volley), interceptors), *early]

    def odds(self, _scene: Scene, plan: tuple[Volley, int | None]) -> Sequence[Event]:
        volley, interceptors = plan
        damage = volley_damage(volley, interceptors or 0)
        return [harm_chances(f"volley of {volley.dice} dice", [volley.ship], volley.target, damage)]


def roll_volley(scene: Scene, volley: Volley) -> VolleyFired:
    ship, target = volley.ship, volley.target
    if scene.encounter.turn and not is_engaged(scene, ship, target):
        scene.use(ship, FIRECON)
        if target.real:
            ship.engaged.append(target.id)
    for mount in dict.fromkeys(gun.mount for gun in volley.guns):
        scene.use(ship, mount)
    return VolleyFired(volley, tuple((gun, scene.dice.many(gun.dice)) for gun in volley.guns))


def land_volley(scene: Scene, fired: VolleyFired, interceptors: int | None) -> list[Event]:
    ship, target, scoring = fired.volley.ship, fired.volley.target, fired.volley.scoring
    if not fired.hits:
        return [fired, *fire.land(scene, target, scoring.volley(fired.beams), ship)]
    incoming = railguns.Incoming(ship, target, scoring, fired.beams, fired.hits)
    if interceptors is None and railguns.most_interceptors(target):
        return [fired, railguns.offer_interception(scene, incoming)]
    return [fired, *railguns.strike(scene, incoming, interceptors or 0)]


def too_early(scene: Scene, ship: Ship) -> list[Event]:
    encounter = scene.encounter
    if not (encounter.turn and ship.position and under_full_thrust(ship)):
        return []
    unmoved = any(s.position and coasts(s) for s in encounter.in_sight().fighting(Ship))
    return [FiredEarly(ship)] if unmoved else []


def _suppose_held(scene: Scene, target: Target) -> None:
    """It changes only a stand-in, or the odds' own copy of the encounter, and neither is kept."""
    if not (isinstance(target, Ship) and target.sheet.shadow):
        raise Refusal(f"Only a Shadow ship can be held, and {target.name} is not one.")
    if target.real and not (target.held or scene.asking):
        raise Refusal(f"{target.name} is not held. That takes a /telepath.")
    target.held = target.held or 1
