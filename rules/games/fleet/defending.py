"""`/defend`: all of a ship's defences, shared among its attackers in one answer."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeAlias

from rules.basics.geometry import Range
from rules.basics.refusal import Refusal, count, listing
from rules.basics.typed import bare_names
from rules.engine import lookup
from rules.engine.events import Attacked, Event, attacked
from rules.engine.moves import Move, Variant
from rules.engine.orders import DICE, FORCE, HIDDEN, MODIFIER, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Names
from rules.games.fleet.estimates import mean_as_one_weapon
from rules.games.fleet.fire import DamageRoll
from rules.games.fleet.point_defence import (
    DEFENDED,
    REACH,
    Defences,
    adaf_left,
    fire_flak,
    flak_of,
    unfired,
    whole_weapons_left,
)
from rules.games.missiles.warheads import shoot_down
from rules.map.placing import to_go
from rules.state.encounter import Encounter
from rules.state.fighters import FIGHTERS
from rules.state.fleet.battle import Group
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.missiles import Salvo
from rules.state.unit import FIRED, Unit

Attacker: TypeAlias = Group | Salvo
_TIMES = re.compile(r"(.+?) ?[x×] ?([1-9][0-9]?)", re.IGNORECASE)


class Threat(NamedTuple):
    unit: Attacker
    victim: Ship | None
    """The ship that it is about to attack."""


class SalvoFlak(DamageRoll):
    """Each weapon's whole fire kills d6 − 2 missiles [house]."""

    routine = True

    ship: Ship
    salvo: Salvo
    faces: tuple[int, ...]
    modifier: int

    @property
    def kills(self) -> int:
        penalty = FIGHTERS.anti_fighter.penalty
        return sum(max(0, face + self.modifier - penalty) for face in self.faces)

    @property
    def attacks(self) -> Sequence[Attacked]:
        return attacked(self.ship, self.salvo, None, "hit" if self.kills else "miss")


def declared_target(encounter: Encounter, unit: Attacker) -> Unit | None:
    """What it is about to attack, if that is still in the fight and in its reach."""
    if isinstance(unit, Salvo):
        ship = None if unit.held_back else encounter.get(unit.target, Ship)
        return ship if to_go(unit, ship) == 0 else None
    target = None if FIRED in unit.used else encounter.get(unit.attacking, Unit)
    if target is None or target.out:
        return None
    return target if is_within(encounter, unit, target, FLEET.groups.reach) else None


def is_within(encounter: Encounter, one: Unit, other: Unit, reach: float) -> bool:
    """Whether two units are that near, with no obstacle between. Off the map they always are."""
    if not (one.position and other.position):
        return True
    if encounter.map.distance(one, other) > reach + 1e-6:
        return False
    sight = encounter.map.sight(one, other) if encounter.map.terrain else None
    return not sight or (sight.length <= reach and not sight.obstacle)


def attackers(encounter: Encounter) -> list[Threat]:
    """Every group and salvo that players can see."""
    flying = [
        u for u in encounter.units if isinstance(u, Group | Salvo) and not (u.out or u.hidden)
    ]
    targets = [declared_target(encounter, unit) for unit in flying]
    return [
        Threat(unit, target if isinstance(target, Ship) and not target.hidden else None)
        for unit, target in zip(flying, targets, strict=True)
    ]


def threats(scene: Scene, ship: Ship, among: Iterable[Threat]) -> list[Threat]:
    """Those that its defences could hurt: its own attackers first, and then the strongest."""
    hostile, found = scene.encounter.enemies_of(ship.side), []
    for threat in among:
        if threat.unit.side in hostile and _reaches(scene.encounter, ship, threat):
            weapons = whole_weapons_left(ship) if threat.victim is ship else adaf_left(ship)
            if weapons and _can_kill(scene, ship, threat.unit, weapons):
                found.append(threat)
    return sorted(found, key=lambda each: (each.victim is not ship, -_strength(each.unit)))


def _reaches(encounter: Encounter, ship: Ship, threat: Threat) -> bool:
    """Defences reach what attacks their ship or a friend near it, and what is near on the map."""
    unit, victim = threat
    is_near = bool(unit.position and ship.position) and is_within(encounter, ship, unit, REACH)
    if not (is_near or victim is ship or _guards(encounter, ship, victim)):
        return False
    sight = encounter.map.sight(ship, unit) if encounter.map.obstacles else None
    return not (sight and sight.obstacle)


def _guards(encounter: Encounter, ship: Ship, other: Ship | None) -> bool:
    if not (other and is_within(encounter, ship, other, REACH)):
        return False
    return other.side not in encounter.enemies_of(ship.side)


def _can_kill(scene: Scene, ship: Ship, unit: Attacker, weapons: int) -> bool:
    return isinstance(unit, Salvo) or bool(mean_as_one_weapon(scene, ship, unit, weapons))


def _strength(unit: Attacker) -> int:
    return unit.missiles * unit.sheet.figures.dice * 5 if isinstance(unit, Salvo) else unit.fighters


def evenly(scene: Scene, ship: Ship, found: Sequence[Threat]) -> list[tuple[Threat, int]]:
    """Spread a ship's weapons over its own attackers, or if it has none, over the other threats.

    The weakest are left out until each share is large enough to kill.
    """
    own = [threat for threat in found if threat.victim is ship]
    weapons = whole_weapons_left(ship) if own else adaf_left(ship)
    chosen = list(own or found)[:weapons]
    while not all(_can_kill(scene, ship, t.unit, weapons // len(chosen)) for t in chosen):
        chosen.pop()
    each, spare = divmod(weapons, len(chosen))
    return [(threat, each + (place < spare)) for place, threat in enumerate(chosen)]


@dataclass(frozen=True)
class Defence:
    ship: Ship
    shares: list[tuple[Threat, Defences]]


class Defend(
    Move[Defence],
    verb="defend",
    flags=CommandFlags(attack=True),
    extras=DICE | MODIFIER | HIDDEN | FORCE,
):
    """Share all of a ship's PDAF and ADAF among the groups and salvos that attack."""

    shares: Annotated[str, Names(Group, Salvo, many=True)] | None = None
    """Like Red 1 x4, Salvo 2. Those with no number share the rest. By default, evenly"""
    ship: Annotated[str, Actor(Ship)] | None = None
    """The ship that fires. By default your own"""

    @classmethod
    def variants(cls, scene: Scene, ship: Ship) -> Iterable[Variant]:
        found = threats(scene, ship, attackers(scene.encounter))
        return [{}, *({"shares": threat.unit.name} for threat in found)]

    def plan(self, scene: Scene) -> Defence:
        scene.require_encounter()
        ship = lookup.actor(scene, self.ship, Ship, option="ship")
        scene.insist_able(ship)
        if not whole_weapons_left(ship):
            raise Refusal(f"{ship.name} has no PDAF or ADAF left to fire this turn.")
        found = threats(scene, ship, attackers(scene.encounter))
        if not found:
            raise Refusal(
                f"No attacker that {ship.name}'s defences could hurt is in their reach.",
                "To fire at a group before it declares, use /point-defence.",
            )
        if self.shares is None:
            return Defence(ship, _allot(ship, evenly(scene, ship, found)))
        return Defence(ship, _allot(ship, _read_shares(scene, ship, self.shares, found)))

    def is_sensible(self, scene: Scene, plan: Defence) -> bool:
        """Firing at one attacker is not offered if the even spread would do just that."""
        found = threats(scene, plan.ship, attackers(scene.encounter))
        spread = [threat for threat, _ in evenly(scene, plan.ship, found)]
        return self.shares is None or spread != [threat for threat, _ in plan.shares]

    def resolve(self, scene: Scene, plan: Defence) -> Sequence[Event]:
        ship = plan.ship
        events: list[Event] = []
        scene.use(ship, DEFENDED)
        for (unit, victim), weapons in plan.shares:
            if isinstance(unit, Salvo):
                weapons.spend(scene, ship)
                shots = SalvoFlak(ship, unit, scene.dice.many(weapons.total), scene.modifier)
                events += [shots, *shoot_down(unit, shots.kills)]
            else:
                reach = scene.encounter.map.sight(ship, unit) or Range(REACH, "assumed")
                friend = None if victim is ship else victim
                events += fire_flak(scene, flak_of(scene, ship, unit, reach, weapons, friend))
        return events


def _read_shares(
    scene: Scene, ship: Ship, typed: str, found: Sequence[Threat]
) -> list[tuple[Threat, int]]:
    known = {t.unit.id: t for t in found}
    numbered = Counter[int]()
    others: list[int] = []
    for entry in bare_names(typed):
        times = _TIMES.fullmatch(entry)
        times = None if any(t.unit.name.casefold() == entry.casefold() for t in found) else times
        units: list[Attacker] = lookup.find_all(scene, times[1] if times else entry, Group, Salvo)
        if not (ids := [unit.id for unit in units if unit.id in known]):
            choices = listing(threat.unit.name for threat in found)
            raise Refusal(f"{ship.name}'s defences cannot hurt {units[0].name} now. Try {choices}.")
        if times:
            numbered.update(dict.fromkeys(ids, int(times[2])))
        else:
            others += ids
    own = any(known[id].victim is ship for id in others)
    most = whole_weapons_left(ship) if own else adaf_left(ship)
    spare = max(len(others), most - numbered.total())
    numbered.update(others[place % len(others)] for place in range(spare if others else 0))
    return [(known[id], weapons) for id, weapons in numbered.items()]


def _allot(ship: Ship, numbers: Sequence[tuple[Threat, int]]) -> list[tuple[Threat, Defences]]:
    """PDAF guard only their own ship, so they are given out first."""
    idle, shares = unfired(ship), []
    if (asked := sum(number for _, number in numbers)) > whole_weapons_left(ship):
        left = count(whole_weapons_left(ship), "weapon")
        raise Refusal(f"{ship.name} has {left} left to fire this turn, and that takes {asked}.")
    for threat, number in numbers:
        weapons = (idle if threat.victim is ship else Defences(0, idle.adaf)).first(number)
        if weapons.total < number:
            raise Refusal(
                f"PDAF guard only their own ship, and {ship.name} has {idle.adaf} ADAF left for "
                f"{threat.unit.name}."
            )
        idle = Defences(idle.pdaf - weapons.pdaf, idle.adaf - weapons.adaf)
        shares.append((threat, weapons))
    return shares
