"""Damage rows and threshold checks, the GM's hand on any unit's damage, and friendly fire."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import singledispatch

from rules.basics.names import choose
from rules.basics.refusal import Refusal
from rules.basics.rows import finished
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.state.hull import Hull, System
from rules.state.unit import Unit


@dataclass(frozen=True)
class ThresholdCheck:
    number: int
    modifier: int
    dice: tuple[tuple[str, int], ...]
    """Each system that was checked, with its die."""
    failed: tuple[str, ...]


class Damaged(Event):
    routine = True
    unit: Hull
    boxes: int
    filled: int
    """All of its filled boxes, just after this attack."""
    rows: int
    """The hull rows that this attack finished."""
    check: ThresholdCheck | None
    out: str | None
    """Set if this attack took it out of the fight."""


class Dealt(Event):
    """Damage by the GM's word, and not from any attack."""

    unit: Hull
    amount: int


class SystemHit(Event):
    unit: Hull
    system: str
    out: str | None
    """Set if this took it out of the fight."""


class Repaired(Event):
    unit: Unit


def systems_hit(event: Damaged | SystemHit) -> tuple[str, ...]:
    if isinstance(event, SystemHit):
        return (event.system,)
    return event.check.failed if event.check else ()


def damage_hull(scene: Scene, unit: Hull, boxes: int, by: Unit | None = None) -> list[Event]:
    """One attack's damage. If it finishes several rows it causes one check, at the last [house]."""
    boxes = min(boxes, unit.boxes_left)
    if boxes <= 0:
        return []
    sheet, was_out = unit.sheet, unit.out
    armour = sum(sheet.armour_rows)
    before = finished(sheet.rows, unit.damage - armour)
    unit.damage += boxes
    after = finished(sheet.rows, unit.damage - armour)
    check = None
    if before < after < len(sheet.rows):
        check = threshold_check(scene, unit, sheet.checks[after - 1])
    out = None if was_out else unit.out
    credit(unit, by, boxes, killed=out is not None)
    return [Damaged(unit, boxes, unit.damage, after - before, check, out)]


def threshold_check(scene: Scene, unit: Hull, number: int) -> ThresholdCheck:
    modifier, roll = unit.threshold_modifier, scene.dice.roll
    dice = [
        (system.name, roll()) for system in unit.sheet.systems for _ in range(unit.left(system))
    ]
    failed = [name for name, face in dice if face + modifier >= number]
    for name in failed:
        unit.failures[name] = unit.failures.get(name, 0) + 1
    return ThresholdCheck(number, modifier, tuple(dice), tuple(failed))


def credit(victim: Unit, by: Unit | None, damage: int, *, killed: bool) -> None:
    """Record who did what, for the after-action report."""
    if by is not None and by.real:
        victim.harm[by.id] = victim.harm.get(by.id, 0) + damage
        if killed:
            victim.killer = by.id


@singledispatch
def harm(unit: Unit, _scene: Scene, _amount: int | None, _part: str | None, /) -> Sequence[Event]:
    """What `/unit damage` does to a unit, or to a named part of it. Each kind registers its own."""
    raise Refusal(f"A {unit.noun} takes no damage. Change it with /unit edit.")


@singledispatch
def mend(unit: Unit, _scene: Scene, _amount: int | None, _part: str | None, /) -> Sequence[Event]:
    """What `/unit repair` does. With neither an amount nor a part, it repairs everything."""
    raise Refusal(f"A {unit.noun} has nothing to repair. Change it with /unit edit.")


@singledispatch
def parts(_unit: Unit, /) -> list[str]:
    """The parts that those two commands can name."""
    return []


@parts.register
def _(unit: Hull) -> list[str]:
    return [system.name for system in unit.sheet.systems]


@harm.register
def _(unit: Hull, scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    scene.insist(not unit.out, f"{unit.name} is {unit.out}. Use /unit repair to bring it back.")
    events: list[Event] = []
    if part is not None:
        system, was_out = _system(unit, part), unit.out
        if not unit.left(system):
            raise Refusal(f"{unit.name} has no working {system.name} to lose.")
        unit.failures[system.name] = unit.failures.get(system.name, 0) + 1
        events.append(SystemHit(unit, system.name, None if was_out else unit.out))
    if amount:
        events += [Dealt(unit, amount), *damage_hull(scene, unit, amount)]
    return events


@mend.register
def _(unit: Hull, _scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    if amount is None and part is None:
        unit.damage, unit.failures = 0, {}
    if part is not None:
        name = _system(unit, part).name
        failures = unit.failures.pop(name, 0)
        if not failures:
            raise Refusal(f"{unit.name}'s {name} is not damaged.")
        if failures > 1:
            unit.failures[name] = failures - 1
    unit.damage = max(0, min(unit.damage, sum(unit.sheet.track)) - (amount or 0))
    return [Repaired(unit)]


def _system(unit: Hull, typed: str) -> System:
    return choose(typed, {system.name: system for system in unit.sheet.systems}, "system")


class FriendlyFire(Event):
    """It is allowed, but marked, since it is usually a slip."""

    firer: Unit
    target: Unit


def mark_friendly_fire(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    friendly = {
        (firer.id, target.id): FriendlyFire(firer, target)
        for event in events
        for firer, target, *_ in event.attacks
        if target.side not in scene.encounter.enemies_of(firer.side)
    }
    return list(friendly.values())
