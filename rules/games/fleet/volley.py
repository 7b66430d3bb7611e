"""`/volley`: a ship's batteries and railguns at one target, with their dice and their odds."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, TypeAlias

from icepool import Die, d6

from rules.basics.geometry import Range
from rules.basics.model import Few
from rules.basics.names import matches
from rules.basics.refusal import Incomplete, Refusal, count, listing, quote
from rules.basics.typed import bare_names
from rules.engine import lookup
from rules.engine.chances import Chances, Ways, plus, total, ways_of
from rules.engine.events import Attacked, Event, attacked
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import AIMED, ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import from_the, one_of
from rules.engine.targets import measure
from rules.games.fleet import fire, railguns
from rules.games.fleet.fire import (
    FIRECON,
    ActingShip,
    AnyTarget,
    Arc,
    DamageRoll,
    Scoring,
    Target,
    find_arc,
    harm_chances,
    weapon_score,
)
from rules.map.momentum import coasts, under_full_thrust
from rules.state.fleet.battle import Gate, Group
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import ARCS, Mount

Mounts: TypeAlias = dict[str, Mount]
"""By their system names."""


def direct_mounts(ship: Ship) -> Mounts:
    return {n: m for n, m in ship.sheet.mounts.items() if m.weapon.fires != "energy mine"}


def named_mounts(ship: Ship, typed: str) -> list[Mounts]:
    """For each entry of a list, the mounts that it means: `A battery 2`, `A 2`, or every `A`."""
    mounts = direct_mounts(ship)

    def spellings(name: str) -> list[str]:
        kinds = mounts[name].names
        return [*kinds, *(f"{kind} {name.split()[-1]}" for kind in kinds[:2])]

    found = {name: matches(name, mounts, spellings) for name in bare_names(typed)}
    for name in found:
        if not found[name]:
            known = f"Try {listing(mounts)}." if mounts else "It has no batteries or railguns."
            raise Refusal(f"{ship.name} has no weapon called {quote(name)}. {known}")
    return [{name: mounts[name] for name in names} for names in found.values()]


def ready_mounts(scene: Scene, ship: Ship, mounts: Mounts, range: float, arc: Arc) -> list[str]:
    """Those that work, bear, reach and have not fired. Force skips a test that none passes."""

    def narrow(names: list[str], passes: Callable[[str], bool], fault: str) -> list[str]:
        passing = list(filter(passes, names))
        if not passing:
            scene.insist(False, f"{ship.name} cannot fire {listing(names, most=3)}: {fault}.")
        return passing or names

    bonus = ship.sheet.tech.range
    reach = {name: mount.weapon.reach + bonus for name, mount in mounts.items()}
    names = narrow([*mounts], lambda name: not ship.failures.get(name), "knocked out")
    names = narrow(names, lambda name: arc.covers(mounts[name]), f"nothing bears {arc}")
    farthest = max(reach[name] for name in names)
    names = narrow(names, lambda name: range <= reach[name], f'out of range beyond {farthest}"')
    return narrow(names, lambda name: not scene.has_used(ship, name), "already fired this turn")


@dataclass(frozen=True)
class Gun:
    """One weapon of a mount, as it fires in a volley."""

    mount: str
    dice: int
    needs: int | None = None
    """The face that a railgun needs. A battery has none."""
    size: int = 0
    """A railgun's class."""


@dataclass(frozen=True)
class Volley:
    ship: Ship
    target: Target
    range: Range
    arc: Arc
    guns: tuple[Gun, ...]
    scoring: Scoring
    tech_dice: int
    """What tech adds to each battery's dice."""

    @property
    def dice(self) -> int:
        return sum(gun.dice for gun in self.guns)

    def hits(self, railgun: Gun, face: int) -> bool:
        return railgun.needs is not None and face + self.scoring.modifier >= railgun.needs


def plan_volley(
    scene: Scene,
    ship: Ship,
    target: Target,
    range: Range,
    arc: Arc,
    named: Sequence[Mounts] | None = None,
) -> Volley:
    """Every mount that can fire does. If some are `named`, each entry must have one that can."""
    fire.insist_may_fire(scene, ship, target)
    scene.insist(
        ship.sheet.shadow or not isinstance(target, Group),
        "Only a Shadow's batteries can fire at fighters. Use /point-defence.",
    )
    mounts, tech = direct_mounts(ship), ship.sheet.tech
    if not mounts:
        raise Refusal(f"{ship.name} has no batteries or railguns. The GM can add some with /refit.")
    engaged = is_engaged(scene, ship, target)
    fire.insist_firecon(scene, ship, free=not engaged)
    scoring = fire.scoring_at(scene, tech, target)
    if engaged:
        scoring = replace(scoring, per_volley=min(0, scoring.per_volley))
    firing = {
        name
        for choice in named or [mounts]
        for name in ready_mounts(scene, ship, choice, range.length, arc)
    }
    guns: list[Gun] = []
    for name, mount in mounts.items():
        if name in firing and (gun := gun_of(name, mount, range.length, ship, target)).dice:
            guns += [gun] * mount.guns
    if not guns:
        raise Refusal(f"{target.name}'s tech leaves {ship.name} no dice at this range. Get closer.")
    return Volley(ship, target, range, arc, tuple(guns), scoring, fire.net_dice(tech, target))


def is_engaged(scene: Scene, ship: Ship, target: Target) -> bool:
    """More fire at one target takes no new firecon, and earns no second tech bonus [house]."""
    return bool(scene.has_used(ship, FIRECON)) and target.id in ship.engaged


def gun_of(name: str, mount: Mount, range: float, ship: Ship, target: Target) -> Gun:
    """A railgun takes no dice adjustment [house]."""
    weapon, counted = mount.weapon, range - ship.sheet.tech.range
    if weapon.fires == "railgun":
        return Gun(name, 1, weapon.at(counted), weapon.damage)
    return Gun(name, fire.weapon_dice(weapon.at(counted), ship.sheet.tech, target))


def volley_chances(volley: Volley, interceptors: int = 0) -> Chances:
    damage = volley_damage(volley, interceptors)
    return harm_chances(f"volley of {volley.dice} dice", [volley.ship], volley.target, damage)


def volley_damage(plan: Volley, interceptors: int = 0) -> Die[int]:
    pools = Counter(gun.dice for gun in plan.guns if not gun.needs)
    scores = {dice: weapon_score(dice, plan.scoring) for dice in pools}
    beams = [scores[dice] for dice in pools.elements()]
    if interceptors:
        scored: Die[int] = Die(_intercepted(ways_of(total(beams)), plan, interceptors))
    else:
        scored = total([*beams, *(Die(_shot(plan, gun)) for gun in plan.guns if gun.needs)])
    return scored.map(plan.scoring.volley)


def _hits(plan: Volley, railgun: Gun) -> int:
    return sum(plan.hits(railgun, face) for face in d6.outcomes())


def _shot(plan: Volley, railgun: Gun) -> Ways:
    """What one railgun scores, over the 36 falls of its two dice."""
    damage = Ways(railguns.hit_damage(railgun.size, face, plan.scoring) for face in d6.outcomes())
    hits = _hits(plan, railgun)
    return plus(damage, {0: hits}) + Ways({0: 6 * (6 - hits)})


def _intercepted(beams: Ways, plan: Volley, interceptors: int) -> Ways:
    """The heaviest hits are stopped first, so no railgun scores until the stops have run out.

    `stops[n]` counts the ways to have `n` of them left. `scored` follows the ways with none left.
    """
    stops = ways_of(interceptors @ d6.map(lambda face: int(railguns.stops(face))))
    scored = Ways()
    for gun in sorted((gun for gun in plan.guns if gun.needs), key=lambda gun: -gun.size):
        if run_out := stops.pop(0, 0):
            scored += plus(beams, {0: run_out})
        scored, hits = plus(scored, _shot(plan, gun)), _hits(plan, gun)
        stops = plus(stops, {-1: 6 * hits, 0: 6 * (6 - hits)})
    return scored + plus(beams, {0: stops.total()})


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
        has_railguns = any(gun.needs for gun in volley.guns)
        if not has_railguns:
            dice = (gun.dice for gun in volley.guns)
            fire.insist_can_hurt(scene, "That volley", target, volley.scoring, *dice)
        interceptors = self._interceptors(scene, target)
        if interceptors and not has_railguns:
            self.refuse_unused("intercept", because="No railgun fires in that volley.")
        return volley, interceptors

    def _interceptors(self, scene: Scene, target: Target) -> int | None:
        """None leaves the choice to the target's owner. In practice rolls, nothing intercepts."""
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
        return [volley_chances(volley, interceptors or 0)]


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
    """This is safe in a plan: it changes only a stand-in or the odds' copy of the encounter."""
    if not (isinstance(target, Ship) and target.sheet.shadow):
        raise Refusal(f"Only a Shadow ship can be held, and {target.name} is not one.")
    if target.real and not (target.held or scene.asking):
        raise Refusal(f"{target.name} is not held. That takes a /telepath.")
    target.held = target.held or 1
