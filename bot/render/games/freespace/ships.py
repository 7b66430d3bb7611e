"""A capital ship's sheet and status, its criticals, and any unit's jump."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.render.games.freespace.flights import (
    barrel_text,
    defence_text,
    handling_text,
    leaving,
    ranges_of,
    surroundings,
)
from bot.render.post import (
    Post,
    left_this_turn,
    panel_lines,
    say,
    sheet_lines,
    status,
    tell,
    unit_lines,
)
from bot.render.text import bold, dice, dotted, escape, modifiers, name, signed, small, span
from rules.basics.refusal import count
from rules.engine.scene import Scene
from rules.games.freespace.capitals import SquadronsListed, Turned
from rules.games.freespace.criticals import (
    Critical,
    ReactorCritical,
    SensorCritical,
    SensorsBoosted,
)
from rules.games.freespace.mounts import ready
from rules.games.freespace.subspace import LeftBySubspace, NodeMarked, SubspaceJumped
from rules.state.encounter import Encounter
from rules.state.freespace.sheets import Reactor, ShipWeapon, WarshipSheet
from rules.state.freespace.ships import Warship
from rules.state.unit import Lost


@status.register
def _(unit: Warship, _view: Encounter) -> str:
    if unit.out:
        return unit.out
    sheet = unit.sheet
    power = sum(unit.power_lost.values())
    boxes = unit.boxes("drive")
    drive = f"drive {boxes}/{sheet.drive.boxes}" if boxes else "drive destroyed"
    left = sum(unit.boxes(reactor.name) > 0 for reactor in sheet.reactors)
    weapons = unit.systems_lost.get("weapon", Lost(0, 0))
    boost = f" +{unit.sensor_boost}" if unit.sensor_boost else ""
    return dotted(
        f"structure {unit.structure}/{sheet.structure}",
        unit.redundant and f"reactors {left}/{len(sheet.reactors)}",
        not unit.redundant and unit.reactors[0].meltdown and "meltdown",
        power and f"power −{power}",
        f"sensors {unit.sensor_rating}{boost}",
        weapons.gone and f"weapons {weapons.fitted - weapons.gone}/{weapons.fitted}",
        unit.drive.damage and drive,
        leaving(unit),
    )


@unit_lines.register
def _(unit: Warship, view: Encounter) -> list[str]:
    sensors = f"Sensors {unit.boxes('sensors')}/{unit.sheet.sensors.boxes} boxes"
    worn = [r for r in unit.sheet.reactors if unit.wear[r.name].damage or unit.power_lost[r.name]]
    return [
        *([sensors] if unit.sensors.damage else []),
        *(_reactor(unit, reactor) for reactor in worn),
        *_weapons(unit),
        *_squadrons(unit),
        *ranges_of(unit, view),
    ]


@panel_lines.register
def _(unit: Warship, view: Encounter) -> list[str]:
    return [] if unit.out else surroundings(unit, view)


def _weapons(ship: Warship) -> Iterable[str]:
    for weapon, charge in zip(ship.sheet.weapons, ship.weapons, strict=True):
        boxes, wait = ship.boxes(weapon.name), charge.recharging
        worn = charge.damage and f"{boxes}/{weapon.boxes} boxes"
        state = dotted(worn, wait and f"ready in {count(wait, 'turn')}") if boxes else "destroyed"
        if state:
            yield f"{escape(weapon.name)} {state}"


@left_this_turn.register
def _(ship: Warship, scene: Scene) -> Sequence[object]:
    return [escape(mount.name) for mount in ready(scene, ship)]


def _reactor(ship: Warship, reactor: Reactor) -> str:
    boxes, lost = ship.boxes(reactor.name), ship.power_lost[reactor.name]
    melted = ship.wear[reactor.name].meltdown and ("shut down" if ship.redundant else "meltdown")
    state = dotted(f"{boxes}/{reactor.boxes} boxes", melted) if boxes else "destroyed"
    return dotted(f"{escape(reactor.name)} {state}", lost and f"−{lost} power")


def _squadrons(ship: Warship) -> list[str]:
    return [
        f"Squadron {escape(each.name)}: {each.count} {escape(each.craft or 'craft')}"
        for each in ship.squadrons
    ]


@sheet_lines.register
def _(sheet: WarshipSheet) -> list[str]:
    reactors = (f"{escape(r.name)}: {r.output} power, {r.boxes} boxes" for r in sheet.reactors)
    return [
        dotted(
            defence_text(sheet),
            f"armour {sheet.armour}",
            f"structure {sheet.structure}",
            sheet.destroyer and "destroyer",
            sheet.super_capital and "super-capital",
        ),
        f"Sensors {sheet.sensors.rating}, {sheet.sensors.boxes} boxes · "
        f"drive {sheet.drive.boxes} boxes",
        handling_text(sheet),
        *reactors,
        *map(_weapon, sheet.weapons),
        f"Hit chart: {', '.join(_hit_chart(sheet))}",
    ]


def _weapon(weapon: ShipWeapon) -> str:
    rate = "each turn" if weapon.recharge == 1 else f"every {weapon.recharge} turns"
    return barrel_text(weapon, f"{count(weapon.shots, 'shot')} {rate}", f"{weapon.boxes} boxes")


def _hit_chart(sheet: WarshipSheet) -> Iterable[str]:
    for system, run in groupby(enumerate(sheet.hit_chart, 1), lambda entry: entry[1]):
        yield f"{span([face for face, _ in run])} {escape(system)}"


def _critical(roll: Critical) -> str:
    added = modifiers(roll.modifiers)
    return dice([roll.face]) + (f" {added} = {roll.total}" if added else "")


@tell.register
def _(event: ReactorCritical) -> Post:
    ship = event.ship
    result = f"**−{event.loss} power**" if event.loss else "**no effect**"
    if event.meltdown:
        result = "**shut down**" if ship.redundant else f"{result} and a **meltdown**"
    output = next(each.output for each in ship.sheet.reactors if each.name == event.reactor)
    in_all = f"That reactor has now lost {event.lost} of its {output} power."
    return say(
        dotted(
            f"{bold(ship)} {escape(event.reactor)} critical",
            f"{_critical(event.roll)} → {result}" if event.roll else result,
        ),
        small(in_all) if event.lost > event.loss else None,
    )


@tell.register
def _(event: SensorsBoosted) -> Post:
    boosted = f"{bold(event.ship)} boosts sensors {event.rating} → **{event.rating + event.boost}**"
    return say(dotted(boosted, event.pending and f"critical at +{event.boost} when the turn ends"))


@tell.register
def _(event: SensorCritical) -> Post:
    result = f"**sensors −{event.loss}**, now {event.rating}" if event.loss else "**no effect**"
    return say(f"{bold(event.ship)} sensor critical · {_critical(event.roll)} → {result}")


@tell.register
def _(event: SubspaceJumped) -> Post:
    jump, roll = event.jump, None
    if event.face:
        shift = f" {signed(jump.modifier)}" if jump.modifier else ""
        roll = f"Damaged drive: {dice([event.face])}{shift}, failing on {jump.risk} or less"
    if event.failed:
        return say(roll, f"{bold(jump.unit)} **fails to jump**: its drive is destroyed")
    where = {
        "this system": "to elsewhere in the system",
        "this map": "to any hex of this map",
        "another system": "out of the system",
    }
    node = jump.node and f"by the node in hex {escape(jump.node)}"
    when = " as the turn ends" if event.pending else ""
    return say(roll, dotted(f"{bold(jump.unit)} **jumps** {where[jump.to]}{when}", node))


@tell.register
def _(event: LeftBySubspace) -> Post:
    if event.to is None:
        return say(f"{bold(event.unit)} **cannot jump**: its drive is destroyed")
    where = "to elsewhere in the system" if event.to == "within" else "out of the system"
    return say(f"{bold(event.unit)} **has jumped** {where}")


@tell.register
def _(event: NodeMarked) -> Post:
    return say(f"Hex {bold(event.hex)} is {'no longer' if event.removed else 'now'} a node.")


def node_lines(view: Encounter) -> Iterable[str]:
    return [f"Jump node in hex {escape(hex)}" for hex in view.freespace.nodes]


@tell.register
def _(event: Turned) -> Post:
    limit = event.limited and "a super-capital can turn no further this turn"
    return say(dotted(f"{bold(event.ship)} turns {count(event.sides, 'hex side')}", limit))


@tell.register
def _(event: SquadronsListed) -> Post:
    lines = _squadrons(event.ship) or ["No squadrons. Add one with the `name` option."]
    return say(f"**Aboard {name(event.ship)}**", *lines)
