"""A flight's sheet and status, what it does on its own, and the ranges between units."""

from collections import Counter
from collections.abc import Iterable, Sequence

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
from bot.render.shared.phrases import initiative_line, range_text
from bot.render.text import bold, dice, dotted, escape, joined, name, pairing, signed, small
from rules.basics.refusal import count, listing
from rules.engine.scene import Scene
from rules.games.freespace.bearings import facing_of, in_arc, stance_of
from rules.games.freespace.flights import DropoutRolled, Jinking, LoadoutFitted, Recharged
from rules.games.freespace.hex_moves import MovementOrder
from rules.games.freespace.impacts import inbound
from rules.games.freespace.mounts import FORWARD_GUNS, LAUNCHED, ready
from rules.games.freespace.moving import Closed, RangeGiven
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.ranges import nearest_enemies
from rules.state.encounter import Encounter
from rules.state.freespace.flights import FLIGHT, Flight
from rules.state.freespace.sheets import (
    Barrel,
    FlightGun,
    FlightSheet,
    Missile,
    WarshipSheet,
    WarshipWeapon,
)
from rules.state.freespace.ships import FreespaceUnit
from rules.state.unit import Unit

MOST_LINES, MOST_RANGES = 6, 4


def leaving(unit: FreespaceUnit) -> str | None:
    if unit.leaving:
        return "jumping"
    return f"jumps in turn {unit.departs}" if unit.departs and unit.can_jump else None


def _range(unit: FreespaceUnit, other: FreespaceUnit) -> int | None:
    here, there = stance_of(unit), stance_of(other)
    if here and there and unit is not other:
        return here.hex.range_to(there.hex)
    return unit.range_to(other)


def _known(unit: FreespaceUnit, others: Iterable[FreespaceUnit]) -> list[str]:
    """`Virgo at 4`, or with a side that is not its fore, `Virgo's aft at 4`."""
    known = [(other, _range(unit, other), facing_of(unit, other)) for other in others]
    return [
        name(other) + ("" if side == "fore" else f"'s {side}") + f" at {hexes}"
        for other, hexes, side in known
        if hexes is not None and not other.out
    ]


def ranges_of(unit: FreespaceUnit, view: Encounter) -> list[str]:
    known = [] if unit.out else _known(unit, view.all(FreespaceUnit))
    return [f"It sees {listing(known, 'and')}"] if known else []


def surroundings(unit: FreespaceUnit, view: Encounter) -> list[str]:
    """Its nearest enemies, and the missiles that are coming at it."""
    known = _known(unit, nearest_enemies(view, unit))
    wave = [each.ballistic.missile.name for each in inbound(view.units) if each.target is unit]
    coming = [f"{n} × {escape(missile)}" for missile, n in Counter(wave).most_common(MOST_RANGES)]
    lines = {"It sees": known, "Coming at it:": coming}
    return [f"{title} {', '.join(parts)}" for title, parts in lines.items() if parts]


def range_lines(view: Encounter) -> list[str]:
    """Each pair of enemies once, for as many units as a phone has room for."""
    lines, told = list[str](), set[int]()
    for unit in view.fighting(FreespaceUnit)[: 2 * MOST_LINES]:
        told.add(unit.id)
        enemies = [enemy for enemy in nearest_enemies(view, unit) if enemy.id not in told]
        if known := _known(unit, enemies)[:MOST_RANGES]:
            lines.append(f"{name(unit)} sees {', '.join(known)}")
    return lines[:MOST_LINES] or _how_to_give_one(view)


def _how_to_give_one(view: Encounter) -> list[str]:
    """For a GM who is setting up a fight of their own."""
    off_the_map = [unit for unit in view.fighting(FreespaceUnit) if not unit.position]
    foes = not view.turn and off_the_map and nearest_enemies(view, off_the_map[0])
    apart = count(FREESPACE.assumed_range, "hex", "hexes")
    return [f"Units are {apart} apart until `/freespace range` says otherwise."] if foes else []


@tell.register
def _(event: RangeGiven) -> Post:
    pair = pairing(event.unit, event.target)
    return say(dotted(pair, range_text(event.range), f"from {event.facing}"))


@tell.register
def _(event: Closed) -> Post:
    closes = f"{bold(event.unit)} closes on {name(event.target)}"
    return say(dotted(closes, f"range {event.was} → **{event.range}**"))


def _craft_left(flight: Flight) -> str:
    """`3 of 4 craft · 16 of 96 shields down`. Each total is of the craft that are still flying."""
    flying, sheet = flight.flying.values(), flight.sheet
    shields = sum(craft.shield_lost for craft in flying)
    damage = sum(craft.damage for craft in flying)
    return dotted(
        f"{FLIGHT} craft" if len(flying) == FLIGHT else f"{len(flying)} of {FLIGHT} craft",
        shields and f"{shields} of {sheet.shield * len(flying)} shields down",
        damage and f"{damage} of {sheet.structure * len(flying)} structure lost",
    )


@status.register
def _(unit: Flight, view: Encounter) -> str:
    if unit.out:
        return unit.out
    target = view.get(unit.lock.target, Unit) if unit.lock else None
    parting = "· " if unit.name[-1].isdigit() else ""  # Or `Alpha 1 4 craft` would be misread.
    return dotted(
        parting + _craft_left(unit),
        unit.jinking and f"jinking {unit.jinking}",
        target and f"{'locking' if unit.locking else 'locked'} on {name(target)}",
        target and not in_arc(unit, target) and "out of arc",
        FORWARD_GUNS in unit.used and "fired",
        leaving(unit),
    )


@panel_lines.register
def _(unit: Flight, view: Encounter) -> list[str]:
    """Until the first turn it can be armed, by a form that needs the missiles' names."""
    for_sale = (small(_missile(missile)) for missile in unit.sheet.missiles)
    arming = [] if view.turn else [*_armament(unit.sheet), *for_sale]
    return [] if unit.out else [*surroundings(unit, view), *arming]


@unit_lines.register
def _(unit: Flight, view: Encounter) -> list[str]:
    sheet, flying = unit.sheet, unit.flying.values()
    stores = {
        f"Bank {sheet.letters[bank]}, {escape(type.name)}": [unit.rounds(c, bank) for c in flying]
        for bank, type in sheet.loaded.items()
    }
    if sheet.countermeasures:
        stores["Countermeasures"] = [*map(unit.countermeasures, flying)]
    if unit.sheet.shield:
        stores["Shields"] = [*map(unit.shield, flying)]
    stores["Structure"] = [*map(unit.structure, flying)]
    lines = [f"{what}: `{' '.join(map(str, left))}` left" for what, left in stores.items()]
    return [] if unit.out else [*lines, *ranges_of(unit, view)]


@sheet_lines.register
def _(sheet: FlightSheet) -> list[str]:
    each = FREESPACE.countermeasures[sheet.generation]
    countermeasures = f"{sheet.countermeasures} countermeasures at −{each}"
    return [
        dotted(
            f"Shield {sheet.shield}",
            f"breach {sheet.breach_value}",
            f"recharge {sheet.recharge}",
            sheet.boost and f"boost {sheet.boost}",
            f"structure {sheet.structure}",
        ),
        "Armour " + ", ".join(f"{facing} {points}" for facing, points in sheet.armour),
        dotted(
            defence_text(sheet),
            f"offensive bonus {signed(sheet.offence)}",
            f"jinks {sheet.jink_limit}",
        ),
        handling_text(sheet),
        countermeasures if sheet.countermeasures else "No countermeasures",
        *(
            f"{bold(fit.name)} loadout, {fit.cost} points: {'; '.join(map(_gun, fit.guns))}"
            for fit in sheet.loadouts
        ),
        *map(_gun, sheet.turrets),
        *map(_missile, sheet.missiles),
        *_armament(sheet),
    ]


@left_this_turn.register
def _(flight: Flight, scene: Scene) -> Sequence[object]:
    flying = flight.flying.values()
    rounds = Counter[str]()
    for bank, missile in flight.sheet.loaded.items() if LAUNCHED not in flight.used else ():
        rounds[missile.name] += sum(flight.rounds(craft, bank) for craft in flying)
    stock = flight.countermeasures_left
    return [
        *(escape(mount.name) for mount in ready(scene, flight)),
        *(f"{left} {escape(missile)}" for missile, left in rounds.items() if left),
        stock and count(stock, "countermeasure"),
    ]


def handling_text(sheet: FlightSheet | WarshipSheet) -> str:
    """These figures are house rules, since the conversion gives none of them."""
    return dotted(
        f"Thrust {sheet.thrust}",
        f"speed change {sheet.speed_change}",
        f"turn cost {sheet.turn_cost}",
        f"turn delay {sheet.turn_delay}",
        f"initiative {sheet.initiative} (house)",
    )


@tell.register
def _(event: MovementOrder) -> Post:
    return say(small(f"{initiative_line(event.places)} · the lowest moves first"))


def defence_text(sheet: FlightSheet | WarshipSheet) -> str:
    return f"Defence {sheet.defence.ends} fore or aft, {sheet.defence.sides} side"


def _traits(weapon: WarshipWeapon, *first: object) -> str:
    traits = (
        *first,
        weapon.non_breaching and "non-breaching",
        weapon.at_fighters and f"{signed(weapon.at_fighters)} at fighters",
        weapon.at_ships and f"{signed(weapon.at_ships)} at ships",
    )
    return joined(", ", traits)


def _gun(gun: FlightGun) -> str:
    return (f"{gun.count} × " if gun.count > 1 else "") + barrel_text(gun)


def barrel_text(gun: Barrel, *more: object) -> str:
    figures = f"−{gun.range_penalty:g} a hex", f"intercept {gun.intercept}"
    return _traits(gun, f"{escape(gun.name)} {escape(gun.damage)}", *more, *figures)


def _missile(missile: Missile) -> str:
    return _traits(
        missile,
        f"{escape(missile.name)} {missile.damage} damage",
        missile.lock_range and f"lock {missile.lock_range}",
        f"launch {missile.launch_range}",
        missile.slow and "slow",
        f"size {missile.size}",
        f"cost {missile.cost}",
    )


def _armament(sheet: FlightSheet) -> list[str]:
    banks = []
    for bank, letter in enumerate(sheet.letters):
        load = "empty"
        if missile := sheet.carried(bank):
            load = f"{sheet.bought(bank)} of {sheet.capacity(bank)} {escape(missile.name)}"
        banks.append(f"bank {letter}: {load}")
    sums = f"{sheet.fitted.cost} + {sheet.missile_cost} in missiles = {sheet.cost} a craft"
    return [
        dotted(f"Guns: {escape(sheet.fitted.name)}", *banks),
        f"Cost {sums}, **{FLIGHT * sheet.cost} a flight**",
    ]


@tell.register
def _(event: LoadoutFitted) -> Post:
    flight = event.flight
    return say(dotted(bold(flight), escape(flight.sheet.name)), *_armament(flight.sheet))


@tell.register
def _(event: Jinking) -> Post:
    if not event.levels:
        return say(f"{bold(event.flight)} is not jinking.")
    effect = f"−{event.levels} to hit it, and to its own shots, this turn"
    return say(dotted(f"{bold(event.flight)} **jinks {event.levels}**", effect))


@tell.register
def _(event: Recharged) -> Post:
    shields = f"shields +{event.rate} → {', '.join(map(str, event.shields))}"
    if event.boosted:
        return say(f"{bold(event.flight)} boosts {shields}")
    return say(small(f"{name(event.flight)} recharges {shields}"))


@tell.register
def _(event: DropoutRolled) -> Post:
    over = "is over" if event.dropped_out else "is not over"
    roll = f"{dice([event.face])} {over} its structure of {event.structure}"
    if event.dropped_out:
        out = event.out and f"{bold(event.flight)} is **{event.out}**"
        return say(f"**{name(event.flight)} #{event.craft} drops out** · {roll}", out)
    return say(small(f"{name(event.flight)} #{event.craft} stays in · {roll}"))
