"""What a ship's batteries and railguns roll at one target, and what that may come to."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from icepool import Die, d6

from rules.basics.geometry import Range
from rules.basics.names import matches
from rules.basics.refusal import Refusal, listing, quote
from rules.basics.typed import bare_names
from rules.engine.chances import Ways, plus, total, ways_of
from rules.engine.scene import Scene
from rules.games.fleet import fire, railguns
from rules.games.fleet.fire import FIRECON, Arc, Scoring, Target, weapon_score
from rules.state.fleet.battle import Group
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import Mount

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
    """Those that work, bear, reach and have not fired. Forced, those that come nearest to it."""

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
    """Of each choice of mounts, or else of all of them, those that can fire do, and one must."""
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
    scoring = fire.scoring(scene, fire.net_damage(tech, target))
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
