"""What the control sheet of each kind of unit holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import singledispatch

from bot.render.pictures.canvas import can_write
from bot.render.pictures.outlines import outline_of
from bot.render.pictures.sheet_sections import Body, Figures, Formation, Row, Rows, Section, Systems
from bot.render.text import signed
from rules.basics.refusal import count
from rules.basics.rows import filled_by_row
from rules.state.fighters import Fighter, impulse_move, thrust
from rules.state.firefight.characters import Character
from rules.state.firefight.wounds import Hit
from rules.state.fleet.battle import Group, Mine
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.freespace.flights import FLIGHT, Flight
from rules.state.freespace.ships import Warship
from rules.state.hull import Hull, System
from rules.state.missiles import MISSILES, Salvo
from rules.state.unit import Unit

MOST_MISSILES_DRAWN = 12


def condition(unit: Unit) -> str:
    """How it stands, in a few words, and any states that the table has named."""
    return ", ".join([_health(unit), *filter(can_write, (each.name for each in unit.statuses))])


def _health(unit: Unit) -> str:
    if unit.unable:
        return unit.unable
    match unit:
        case Hull():
            return f"{unit.boxes_left} of {count(sum(unit.sheet.track), 'box', 'boxes')} left"
        case Warship():
            return f"{unit.structure} of {unit.sheet.structure} structure left"
        case Flight():
            return f"{len(unit.flying)} of {FLIGHT} craft flying"
        case Group():
            return f"{count(unit.fighters, 'fighter')} flying"
        case Salvo():
            return f"{count(unit.missiles, 'missile')} in flight"
        case Character():
            return count(len(unit.hits), "hit") if unit.hits else "unhurt"
    return "ready"


@singledispatch
def sections(_unit: Unit, /) -> Sequence[Section]:
    """From the top down. Those with nothing to show are left out."""
    return []


@sections.register
def _hull(unit: Hull) -> Sequence[Section]:
    sheet, plates = unit.sheet, len(unit.sheet.armour_rows)
    boxes = list(zip(sheet.track, filled_by_row(sheet.track, unit.damage), strict=True))
    # The die that a system fails on, once the unit's own modifier is counted.
    notes = [*(f"check {n - unit.threshold_modifier}+" for n in sheet.checks), "last row"]
    armour = [Row(f"Armour {n}", *row) for n, row in enumerate(boxes[:plates], 1)]
    hull = [Row(f"Row {n + 1}", *row, notes[n]) for n, row in enumerate(boxes[plates:])]
    return [
        Rows("Damage", armour + hull),
        Systems("Systems", [_system(unit, system) for system in sheet.systems]),
    ]


def _system(unit: Hull, system: System) -> Row:
    """It has a box for each failed check that it takes to end all of them."""
    gone = (system.fitted - unit.left(system)) * system.lives
    failed = max(gone, unit.failures.get(system.name, 0))
    mount = unit.sheet.mounts.get(system.name) if isinstance(unit, Ship) else None
    note = f"{f'×{mount.guns} ' if mount.guns > 1 else ''}{mount.arcs}" if mount else ""
    return Row(system.name, system.fitted * system.lives, failed, note)


@sections.register
def _(unit: Fighter) -> Sequence[Section]:
    figures = {"pilot": unit.sheet.pilot, "move": impulse_move(unit), "thrust": thrust(unit)}
    return [*_hull(unit), Figures("Flying", figures | _fortune(unit))]


@sections.register
def _(unit: Ship) -> Sequence[Section]:
    sheet = unit.sheet
    stores: dict[str, object] = {"thrust": _left(unit.thrust, sheet.full_thrust)}
    if sheet.bays:
        stores["groups aboard"] = _left(unit.groups_aboard, sheet.bays)
    for name, tube in sheet.tubes.items():
        salvos = tube.figures.salvos
        left = 0 if name in unit.failures else salvos - unit.launched.get(name, 0)
        stores[name] = count(max(0, left), "salvo")
    return [*_hull(unit), Figures("Drive and stores", stores | _fortune(unit))]


@sections.register
def _(unit: Group) -> Sequence[Section]:
    lost = [number >= unit.fighters for number in range(unit.sheet.fighters)]
    return [
        Formation("Fighters", outline_of(unit.sheet), lost),
        Figures("Flying", {"speed": unit.sheet.speed} | _fortune(unit)),
    ]


@sections.register
def _(unit: Salvo) -> Sequence[Section]:
    figures = unit.sheet.figures
    drawn = min(MOST_MISSILES_DRAWN, max(MISSILES.salvo, unit.missiles))
    flight = {
        "turn": f"{unit.age} of {figures.turns}",
        "speed": figures.speed,
        "damage": f"{figures.dice}d6{signed(unit.sheet.bonus) if unit.sheet.bonus else ''}",
    }
    return [
        Formation("Missiles", outline_of(unit.sheet), [n >= unit.missiles for n in range(drawn)]),
        Figures("Flight", flight),
    ]


@sections.register
def _(unit: Mine) -> Sequence[Section]:
    return [Figures("Attack", {"dice": unit.sheet.dice, "reach": f'{FLEET.mines.reach}"'})]


@sections.register
def _(unit: Flight) -> Sequence[Section]:
    sheet, flying = unit.sheet, unit.flying
    craft = {f"Craft {number}": each for number, each in enumerate(unit.craft, 1)}
    shields = [Row(name, sheet.shield, each.shield_lost) for name, each in craft.items()]
    structure = [
        Row(name, sheet.structure, each.damage, "withdrew" if each.dropped_out else "")
        for name, each in craft.items()
    ]
    rounds = Counter[str]()
    for bank, missile in sheet.loaded.items():
        rounds[missile.name] += sum(unit.rounds(each, bank) for each in flying.values())
    if sheet.countermeasures:
        rounds["countermeasures"] = unit.countermeasures_left
    return [
        Formation("Craft", outline_of(sheet), [n not in flying for n in range(1, FLIGHT + 1)]),
        Rows("Shields", shields if sheet.shield else []),
        Rows("Structure", structure),
        Figures("Left in the flight", {**rounds, **_fortune(unit)}),
    ]


@sections.register
def _(unit: Warship) -> Sequence[Section]:
    sheet, wear = unit.sheet, unit.wear
    systems = [Row(name, each.boxes, wear[name].damage) for name, each in sheet.systems.items()]
    power = sum(reactor.output for reactor in sheet.reactors)
    figures = {
        "armour": sheet.armour,
        "sensors": _left(unit.sensor_rating, sheet.sensors.rating),
        "power": _left(power - sum(unit.power_lost.values()), power),
    }
    return [
        Rows("Damage", [Row("Structure", sheet.structure, unit.damage)]),
        Systems("Systems", systems),
        Figures("Figures", figures | _fortune(unit)),
        Figures("Squadrons", {squadron.name: squadron.count for squadron in unit.squadrons}),
    ]


@sections.register
def _(unit: Character) -> Sequence[Section]:
    hits = defaultdict[str, list[Hit]](list)
    for hit in unit.hits:
        hits[hit.location].append(hit)
    figures = {"impairment": unit.impairment, "ranged": unit.skills["ranged"]}
    return [
        Body("Wounds", {location: ", ".join(_wounds(each)) for location, each in hits.items()}),
        Figures("Figures", figures | {"endurance": unit.skills["endurance"]} | _fortune(unit)),
        Figures("Carried", dict(_carried(unit))),
    ]


def _wounds(hits: Sequence[Hit]) -> Iterator[str]:
    """The worst comes first. A hit that has no name to draw is given by its damage."""
    names = Counter(
        hit.wound.name if hit.wound and can_write(hit.wound.name) else f"{hit.damage} damage"
        for hit in sorted(hits, key=lambda hit: (not hit.mortal, -hit.impairment, -hit.damage))
    )
    return (name if times == 1 else f"{name} ×{times}" for name, times in names.items())


def _carried(unit: Character) -> Iterator[tuple[str, object]]:
    if weapon := unit.sheet.weapon:
        shots = unit.shots_left
        yield weapon.name, "ready" if shots is None else count(shots, "shot")
    is_endless = unit.grenades == "unlimited"
    yield from [("grenades", "unlimited")] if is_endless else Counter(unit.grenades or ()).items()


def _left(left: int, whole: int) -> str:
    return str(whole) if left == whole else f"{left} of {whole}"


def _fortune(unit: Unit) -> dict[str, object]:
    return {"Fortune": unit.fortune} if unit.fortune else {}
