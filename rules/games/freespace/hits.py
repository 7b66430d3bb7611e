"""Where a hit lands and what it does: shields, armour, structure and a ship's systems."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from rules.basics.geometry import Facing
from rules.basics.names import choose
from rules.basics.refusal import Refusal
from rules.engine.damage import Repaired, credit, harm, mend, parts
from rules.engine.events import Event
from rules.engine.moves import Move, Variant
from rules.engine.orders import DICE, FORCE, HIDDEN, ROLL
from rules.engine.scene import Scene
from rules.engine.suggestions import from_the
from rules.games.freespace.bearings import stance_of
from rules.games.freespace.ranges import KINDS, ActingUnit, Target, victim
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import HIT_CHART, STRUCTURE, Boxes, FlightSheet, Missile
from rules.state.freespace.ships import Warship
from rules.state.unit import Unit


class WeaponDamage(NamedTuple):
    """One weapon's damage. Linked guns strike together, with a blow each [house]."""

    damage: int
    non_breaching: bool = False

    @classmethod
    def of(cls, missile: Missile) -> "WeaponDamage":
        return cls(missile.damage, missile.non_breaching)


class Soak(NamedTuple):
    """How a blow's damage was shared out."""

    shield: int
    armour: int
    structure: int


class CraftStruck(Event):
    routine = True
    flight: Flight
    craft: int
    face: int | None
    """The die that picked the craft, if one was needed."""
    facing: Facing | None
    """None if the GM marked the damage directly."""
    soaks: tuple[Soak, ...]
    shield: int
    structure: int
    """What is left just after this hit, as is `shield`."""
    out: str | None
    by_hand: bool
    """Whether it was entered on its own, and is not one of an attack's hits."""


class ShipStruck(Event):
    routine = True
    ship: Warship
    system: str
    face: int | None
    blows: tuple[WeaponDamage, ...]
    through: int
    """What got past the armour."""
    overkill: int
    """What a system could not take, and so went to the structure [house]."""
    left: int
    knocked_out: bool
    """Whether this hit destroyed the system."""
    power_lost: int
    out: str | None
    by_hand: bool
    """Whether it was entered on its own, and is not one of an attack's hits."""


def soak(sheet: FlightSheet, shield: int, facing: Facing, blow: WeaponDamage) -> Soak:
    """Shield, then armour, then structure. Non-breaching damage passes an empty shield [house]."""
    limit = blow.damage if blow.non_breaching else sheet.breach_value
    absorbed = min(blow.damage, limit, shield)
    stopped = min(blow.damage - absorbed, sheet.armour.toward(facing))
    return Soak(absorbed, stopped, blow.damage - absorbed - stopped)


def past_armour(ship: Warship, blow: WeaponDamage) -> int:
    return max(0, blow.damage - ship.sheet.armour)


def strike(
    scene: Scene,
    target: Target,
    blows: Sequence[WeaponDamage],
    facing: Facing,
    by: Unit | None = None,
) -> Event:
    """A hit lands on a random surviving craft, or on a ship by its hit chart."""
    if isinstance(target, Warship):
        chart = target.sheet.hit_chart
        face = scene.dice.roll(HIT_CHART) if len(set(chart)) > 1 else None
        system = chart[(face or 1) - 1]
        through = sum(past_armour(target, blow) for blow in blows)
        return mark_ship(target, system, through, blows, face, by)
    number, face = random_craft(scene, target)
    return strike_craft(target, number, blows, facing, face, by)


def random_craft(scene: Scene, flight: Flight) -> tuple[int, int | None]:
    """A surviving craft's number, and the die that picked it, which has a face for each."""
    flying = list(flight.flying) or [1]
    face = scene.dice.roll(len(flying)) if len(flying) > 1 else None
    return flying[(face or 1) - 1], face


def strike_craft(
    flight: Flight,
    number: int,
    blows: Sequence[WeaponDamage],
    facing: Facing,
    face: int | None = None,
    by: Unit | None = None,
) -> CraftStruck:
    craft, soaks = flight.craft[number - 1], []
    for blow in blows:
        soaks.append(soak(flight.sheet, flight.shield(craft), facing, blow))
        craft.shield_lost += soaks[-1].shield
    return mark_craft(flight, number, soaks, facing, face, by)


def mark_craft(
    flight: Flight,
    number: int,
    soaks: Sequence[Soak],
    facing: Facing | None = None,
    face: int | None = None,
    by: Unit | None = None,
) -> CraftStruck:
    craft, was_out = flight.craft[number - 1], flight.out
    boxes = min(sum(each.structure for each in soaks), flight.structure(craft))
    craft.damage += boxes
    craft.hurt |= boxes > 0
    out = None if was_out else flight.out
    credit(flight, by, boxes, killed=out is not None)
    shield, structure = flight.shield(craft), flight.structure(craft)
    return CraftStruck(flight, number, face, facing, tuple(soaks), shield, structure, out, not by)


def mark_ship(
    ship: Warship,
    system: str,
    through: int,
    blows: Sequence[WeaponDamage] = (),
    face: int | None = None,
    by: Unit | None = None,
) -> ShipStruck:
    was_out, taken = ship.out, 0
    if system != STRUCTURE:
        taken, wear = min(through, ship.boxes(system)), ship.wear[system]
        wear.damage += taken
        wear.hurt |= taken > 0
    boxes = min(through - taken, ship.structure)
    ship.damage += boxes
    out = None if was_out else ship.out
    credit(ship, by, taken + boxes, killed=out is not None)
    overkill, left = (0, ship.structure) if system == STRUCTURE else (boxes, ship.boxes(system))
    knocked_out, power = taken > 0 and not left, ship.power_lost.get(system, 0)
    return ShipStruck(
        ship, system, face, tuple(blows), through, overkill, left, knocked_out, power, out, not by
    )


def locations(target: Target) -> list[str]:
    if isinstance(target, Warship):
        return [STRUCTURE, *target.sheet.systems]
    return [f"craft {number}" for number, _ in enumerate(target.craft, 1)]


def craft_named(flight: Flight, typed: str) -> int:
    numbers = {name: number for number, name in enumerate(locations(flight), 1)}
    number = typed.strip().lstrip("#")
    return choose(f"craft {number}" if number.isdigit() else typed, numbers, "craft")


def flying_craft(flight: Flight, typed: str) -> int:
    number = craft_named(flight, typed)
    if number not in flight.flying:
        raise Refusal(f"Craft {number} of {flight.name} is out of the fight. Choose another.")
    return number


def system_named(ship: Warship, typed: str) -> str:
    return choose(typed, {name: name for name in locations(ship)}, "system")


class TakeHit(
    Move[Target],
    verb="freespace hit",
    flags=ROLL,
    extras=DICE | HIDDEN | FORCE,
    label="Take a hit from your own table",
):
    """Take a hit through shields, armour and structure.

    It was rolled on the players' own table, and its victim's owner enters it.
    """

    target: ActingUnit
    """A flight, ship or type, or shield, breach and armour like 24 6 2"""
    damage: Boxes
    """Before shields and armour"""
    facing: Facing = "fore"
    """The side that is hit. By default fore"""
    non_breaching: bool = False
    """The weapon does not breach shields"""
    system: Annotated[str, from_the("target", locations, *KINDS)] | None = None
    """The craft or system that is hit. By default a random one"""

    @classmethod
    def variants(cls, _scene: Scene, _unit: Target) -> Iterable[Variant]:
        return []

    @classmethod
    def forms(cls, _scene: Scene, unit: Target) -> Iterable[tuple[Variant, str]]:
        asks = "damage facing non_breaching" if isinstance(unit, Flight) else "damage system"
        return [] if unit.out or stance_of(unit) else [({}, asks)]

    def plan(self, scene: Scene) -> Target:
        unit = victim(scene, self.target)
        if self.system and isinstance(unit, Flight) and unit.real:
            scene.require_gm("choose the craft that is hit. Leave the system option out")
        if isinstance(unit, Warship):
            alike = "A ship has no shields, and the same armour on every side."
            self.refuse_unused("facing", "non_breaching", because=alike)
        return unit

    def resolve(self, scene: Scene, unit: Target) -> Sequence[Event]:
        blow = WeaponDamage(self.damage, self.non_breaching)
        if self.system is None:
            return [strike(scene, unit, [blow], self.facing)]
        if isinstance(unit, Flight):
            return [strike_craft(unit, flying_craft(unit, self.system), [blow], self.facing)]
        return [mark_ship(unit, system_named(unit, self.system), past_armour(unit, blow), [blow])]


# What `/unit damage` and `/unit repair` do. Their amounts are boxes, past shields and armour.


@parts.register
def _(unit: Flight | Warship) -> list[str]:
    return locations(unit)


@harm.register
def _(flight: Flight, scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    scene.insist_present(flight)
    number, face = (flying_craft(flight, part), None) if part else random_craft(scene, flight)
    boxes = amount or flight.structure(flight.craft[number - 1])
    return [mark_craft(flight, number, [Soak(0, 0, boxes)], face=face)]


@harm.register
def _(ship: Warship, scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    scene.insist_present(ship)
    system = system_named(ship, part or STRUCTURE)
    whole = ship.structure if system == STRUCTURE else ship.boxes(system)
    return [mark_ship(ship, system, amount or whole)]


@mend.register
def _(flight: Flight, _scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    """An amount with no craft named goes to the worst damaged."""
    chosen = [flight.craft[craft_named(flight, part) - 1]] if part else flight.craft
    if amount:
        craft = max(chosen, key=lambda craft: craft.damage)
        craft.damage = _after_repair(craft.damage, flight.sheet.structure, amount)
        craft.hurt &= craft.damage > 0
    else:
        for craft in chosen:
            craft.damage, craft.shield_lost, craft.hurt, craft.dropped_out = 0, 0, False, False
    return [Repaired(flight)]


@mend.register
def _(ship: Warship, _scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    """A system that is made whole loses its criticals too."""
    named = [system_named(ship, part or STRUCTURE)] if part or amount else locations(ship)
    for system in named:
        if system == STRUCTURE:
            ship.damage = _after_repair(ship.damage, ship.sheet.structure, amount)
            continue
        wear = ship.wear[system]
        wear.damage = _after_repair(wear.damage, ship.sheet.systems[system].boxes, amount)
        if not wear.damage:
            wear.hurt, wear.criticals, wear.meltdown = False, 0, False
    return [Repaired(ship)]


def _after_repair(damage: int, boxes: int, amount: int | None) -> int:
    """The damage that is left after repairing an amount. With no amount, all of it is repaired."""
    return max(0, min(damage, boxes) - amount) if amount else 0
