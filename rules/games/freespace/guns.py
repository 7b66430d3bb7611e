"""`/freespace fire`: a flight's linked guns and turrets, or a ship's weapons."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.basics.dice import Dice, parse
from rules.basics.geometry import Facing, Range
from rules.basics.refusal import Refusal, count
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.inputs import Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import ALL_EXTRAS, ATTACK
from rules.engine.scene import Scene
from rules.engine.suggestions import from_the
from rules.games.freespace import mounts
from rules.games.freespace.bearings import facing_of, stance_of
from rules.games.freespace.hits import CraftStruck, ShipStruck, WeaponDamage, strike
from rules.games.freespace.mounts import TO_HIT, FiringMount, RollToHit
from rules.games.freespace.odds import AttackOdds, attack_chances, blows_of
from rules.games.freespace.ranges import (
    KINDS,
    ActingUnit,
    AnyTarget,
    Target,
    aim,
    hexes,
    nearest_enemies,
    own_firer,
    remember_typed,
    side_struck,
)
from rules.games.freespace.steps import TurnStep, note_step
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import Barrel
from rules.state.freespace.ships import Warship

MountNames = Annotated[str, from_the("attacker", mounts.mount_names, *KINDS, many=True)]


@dataclass(frozen=True)
class MountFire:
    """One mount's fire. Each craft, or each of a ship weapon's shots, makes the same roll."""

    firer: Target
    target: Target
    range: Range
    facing: Facing
    mount: FiringMount
    shots: int
    shot: RollToHit


class GunsFired(Reading):
    routine = True
    burst: MountFire
    faces: tuple[int, ...]
    hits: int
    in_all: int | None
    """The hits of all the order's bursts. It is set only on the first of them."""

    @property
    def attacks(self) -> Sequence[Attacked]:
        result = count(self.in_all, "gun hit") if self.in_all else "guns miss"
        firer, target = self.burst.firer, self.burst.target
        return attacked(firer, target, self.hits > 0, "" if self.in_all is None else result)


class FireGuns(Move[list[MountFire]], verb="freespace fire", flags=ATTACK, extras=ALL_EXTRAS):
    """Fire a flight's linked guns or turrets, or a ship's weapons."""

    target: AnyTarget
    """A flight or ship. A type or a ship's defence also works"""
    range: Text | None = None
    """In hexes. By default as last given"""
    attacker: ActingUnit | None = None
    """A flight or ship. By default your own"""
    turret: MountNames | None = None
    """Turrets or ship weapons, or all. By default a flight's forward guns, or all of a ship's"""
    facing: Facing | None = None
    """The target's side. By default as last given"""

    @classmethod
    def variants(cls, scene: Scene, unit: Target) -> Iterable[Variant]:
        """Everything at each enemy that is near, and then each mount that could hit the nearest."""
        fitted, enemies = mounts.mounts_of(unit), nearest_enemies(scene.encounter, unit)
        yield from ({"target": enemy.name, "turret": mounts.ALL} for enemy in enemies)
        for enemy in enemies[:2] if len(fitted) > 1 else ():
            range, facing = hexes(scene.encounter, unit, enemy), facing_of(unit, enemy)
            bearing = (mount for mount in fitted if mount.shot(unit, enemy, range, facing).chance)
            yield from ({"target": enemy.name, "turret": mount.name} for mount in bearing)

    @classmethod
    def forms(cls, scene: Scene, unit: Target) -> Iterable[tuple[Variant, str]]:
        loaded = mounts.can_fire(unit, at_a_ship=False) and mounts.ready(scene, unit)
        asks = "target turret" if stance_of(unit) else "target range facing turret"
        return [({}, asks)] if loaded else []

    def plan(self, scene: Scene) -> list[MountFire]:
        firer = own_firer(scene, self.attacker, "attacker")
        target, range = aim(scene, firer, self.target, self.range)
        at_a_ship = isinstance(target, Warship)
        facing = side_struck(scene, firer, target, self.facing)
        mounts.insist_fighting(scene, firer, at_a_ship=at_a_ship)
        typed = self.turret or (mounts.ALL if isinstance(firer, Warship) else None)
        everything = typed is not None and mounts.means_all(firer, typed)
        bursts = []
        for mount in _chosen(firer, typed, everything=everything):
            shots = mount.shots(at_a_ship=at_a_ship)
            shot = mount.shot(firer, target, range.length, facing, scene.modifier)
            bursts.append(MountFire(firer, target, range, facing, mount, shots, shot))
        if everything:
            bursts = _those_that_bear(scene, bursts)
        mounts.insist_ready(scene, (burst.mount for burst in bursts), target)
        hopeless = f"No roll would hit {target.name} at range {range.length:g}"
        scene.insist_possible(any(burst.shot.chance for burst in bursts), hopeless)
        return bursts

    def resolve(self, scene: Scene, bursts: list[MountFire]) -> Sequence[Event]:
        """Every attack die comes first, and then each hit in turn."""
        firer, target = bursts[0].firer, bursts[0].target
        remember_typed(firer, target, bursts[0].range, self.facing)
        note_step(scene, firer, step_of(firer, target))
        rolls = [scene.dice.many(burst.shots, TO_HIT) for burst in bursts]
        hits = [sum(map(b.shot.hits, faces)) for b, faces in zip(bursts, rolls, strict=True)]
        events: list[Event] = []
        for burst, faces, scored in zip(bursts, rolls, hits, strict=True):
            burst.mount.spend(scene)
            events.append(GunsFired(burst, faces, scored, None if events else sum(hits)))
            events += [_strike(scene, burst) for _ in range(scored) if not target.lost]
        return events

    def odds(self, _scene: Scene, bursts: list[MountFire]) -> Sequence[Event]:
        """Mounts that are alike are counted together."""
        shots, titles = Counter[int](), dict[int, list[str]]()
        for burst in bursts:
            like = next(place for place, other in enumerate(bursts) if _alike(burst, other))
            shots[like] += burst.shots
            titles.setdefault(like, []).append(burst.mount.title)
        chances = []
        for place, names in titles.items():
            burst = bursts[place]
            blows = tuple(map(blows_of, burst.mount.barrels))
            attack = AttackOdds(burst.shot, shots[place], blows, burst.facing)
            title = ", ".join(names) if len(bursts) > 1 else "Freespace guns"
            chances.append(attack_chances(title, burst.firer, burst.target, attack))
        return chances


def step_of(firer: Target, target: Target) -> TurnStep:
    if isinstance(firer, Warship):
        return TurnStep.SHIPS
    return TurnStep.FLIGHTS if isinstance(target, Flight) else TurnStep.STRIKES


def _chosen(firer: Target, typed: str | None, *, everything: bool) -> list[FiringMount]:
    fitted = mounts.mounts_of(firer)
    if isinstance(firer, Warship):
        if not fitted:
            raise Refusal(
                f"{firer.name}'s sheet has no weapons. Roll its fire on your own table, and enter "
                "each hit with /freespace hit."
            )
    elif typed is None:
        if not (guns := mounts.forward_guns(firer)):
            raise Refusal(f"{firer.name} has no forward guns.")
        return guns
    elif not firer.sheet.turrets and not (fitted and (everything or typed == mounts.GUNS)):
        raise Refusal(f"{firer.name} has no turrets. Leave the turret option out.")
    return fitted if everything else mounts.named(firer, typed or "")


def _those_that_bear(scene: Scene, bursts: list[MountFire]) -> list[MountFire]:
    """A weapon that could not hit is not wasted, unless it is named."""
    firer, target, range = bursts[0].firer, bursts[0].target, bursts[0].range
    if not (possible := [burst for burst in bursts if burst.shot.chance]):
        raise Refusal(
            f"Nothing of {firer.name}'s could hit {target.name} at range {range.length:g}.",
            "" if range.source == "map" else "If that has changed, add the range option.",
        )
    loaded = [burst for burst in possible if not burst.mount.hindrance(scene, target)]
    return loaded or possible


def _alike(one: MountFire, other: MountFire) -> bool:
    blows = [[(b.damage, b.non_breaching) for b in each.mount.barrels] for each in (one, other)]
    return one.shot.needs == other.shot.needs and blows[0] == blows[1]


def _strike(scene: Scene, burst: MountFire) -> Event:
    """Land one hit. If firer and target fire in the same step, what it destroys still shoots."""
    firer, target = burst.firer, burst.target
    blows = [roll_blow(scene.dice, barrel) for barrel in burst.mount.barrels]
    hit = strike(scene, target, blows, burst.facing, firer)
    if scene.encounter.turn and firer.kind == target.kind:
        if isinstance(hit, CraftStruck):
            hit.flight.craft[hit.craft - 1].parting |= not hit.structure
        elif isinstance(hit, ShipStruck):
            hit.ship.parting |= bool(hit.out)
            if hit.knocked_out:
                hit.ship.wear[hit.system].parting = True
    return hit


def roll_blow(dice: Dice, barrel: Barrel) -> WeaponDamage:
    return WeaponDamage(max(0, parse(barrel.damage).roll(dice)), barrel.non_breaching)
