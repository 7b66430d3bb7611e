"""A ship's control sheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.render.post import left_this_turn, sheet_lines, unit_lines
from bot.render.shared.hulls import rows_line
from bot.render.text import dotted, joined, small, span
from rules.basics.refusal import count
from rules.engine.scene import Scene
from rules.games.fleet.design import design_price
from rules.games.fleet.fire import FIRECON, free_firecons
from rules.games.fleet.orders import CARRIED_OUT, WRITTEN
from rules.games.fleet.point_defence import unfired, whole_weapons_left
from rules.map.momentum import under_full_thrust
from rules.map.moving import moves_left
from rules.state.encounter import Encounter
from rules.state.fleet.ships import Ship, ShipSheet
from rules.state.fleet.weapons import AGES, Mount, Tech, Weapon, WeaponSheet
from rules.state.unit import MOVED, Unit

_TURRETS = {1: "", 2: "twin", 3: "triple", 4: "quad"}


def tech_text(tech: Tech) -> str:
    if tech != Tech.all(tech.highest):
        return f"Tech: weapons {tech.weapons}, defence {tech.defence}, drive {tech.drive}"
    return f"Tech {tech.highest} ({AGES[tech.highest]})" if tech.highest else ""


def weapon_text(weapon: Weapon) -> str:
    """`3/2/1 dice to 12/24/36"`."""
    figures = "/".join(map(str, weapon.bands))
    ranges = "/".join(str(weapon.band * n) for n in range(1, len(weapon.bands) + 1))
    if weapon.fires == "railgun":
        return f'{weapon.damage} damage on {figures}+ to {ranges}"'
    if weapon.fires == "energy mine":
        return f'{figures}d6 blast to {ranges}"'
    return f'{figures} {"die" if figures == "1" else "dice"} to {ranges}"'


def mount_lines(mounts: dict[str, Mount]) -> Iterator[str]:
    """Each kind of weapon and its figures, with like mounts together: `#1–2 twin PFS`."""
    for (kind, weapon), named in groupby(mounts.items(), lambda m: (m[1].names[0], m[1].weapon)):
        fits = []
        for (guns, arcs), alike in groupby(named, lambda m: (m[1].guns, m[1].arcs)):
            numbers = span([name.split()[-1] for name, _ in alike])
            fits.append(joined(" ", [f"#{numbers}", _TURRETS[guns], arcs]))
        yield f"**{kind}** {', '.join(fits)}"
        yield small(weapon_text(weapon))


def launcher_lines(sheet: ShipSheet) -> Iterator[str]:
    for name, tube in sheet.tubes.items():
        yield dotted(
            f"{name}: class {tube.missile} missiles", tube.bonus and f"+{tube.bonus} damage"
        )


@sheet_lines.register
def _(sheet: ShipSheet) -> list[str]:
    rate = f", {sheet.launch_rate} a turn" if sheet.launch_rate < sheet.bays else ""
    designed = design_price(sheet)
    return [
        dotted(
            sheet.mass and f"Mass {sheet.mass}",
            sheet.points and f"{sheet.points:,} points",
            designed != sheet.points and f"{designed:,} by the design rules",
            tech_text(sheet.tech),
        ),
        rows_line(sheet),
        dotted(
            f"Thrust {sheet.full_thrust}",
            count(sheet.firecons, "firecon"),
            sheet.jump and f"jump drive {sheet.jump}",
        ),
        dotted(
            sheet.pdaf and f"{sheet.pdaf} PDAF",
            sheet.adaf and f"{sheet.adaf} ADAF",
            sheet.bays and count(sheet.bays, "fighter group") + rate,
        ),
        *mount_lines(sheet.mounts),
        *launcher_lines(sheet),
        dotted(*(f"Telepath {rating}" for rating in sheet.telepaths)),
        "Jumps at will, and has a jump point destabiliser" if sheet.shadow else "",
    ]


@sheet_lines.register
def _(sheet: WeaponSheet) -> list[str]:
    price = count(sheet.points, "point") + (f" + {sheet.per_arc} an arc" if sheet.per_arc else "")
    turret = sheet.turret > 1 and f"{sheet.turret} to a turret"
    return [weapon_text(sheet), dotted(f"Mass {sheet.mass}", price, turret)]


@unit_lines.register
def _(ship: Ship, _view: Encounter) -> list[str]:
    sheet = ship.sheet
    fired = [system for system in (*sheet.mounts, "PDAF", "ADAF") if system in ship.used]
    now = dotted(
        ship.thrust != sheet.full_thrust and f"thrust {ship.thrust}",
        ship.jump_rating != sheet.jump and f"jump drive {ship.jump_rating}",
        sheet.bays and f"{count(ship.groups_aboard, 'group')} aboard",
    )
    return [now and f"Now: {now}", f"Fired this turn: {', '.join(fired)}" if fired else ""]


def ship_remarks(ship: Unit, view: Encounter) -> Iterable[str]:
    if not isinstance(ship, Ship) or ship.lost:
        return
    if ship.held:
        yield f"**held** through turn {view.turn + ship.held - 1}"
    if ship.jump_rating and not ship.charged:
        yield "jump drive needs a recharge"
    if WRITTEN in ship.used and CARRIED_OUT not in ship.used and MOVED not in ship.used:
        yield "has its orders"
    if FIRECON in ship.used:
        yield "fired"


@left_this_turn.register
def _(ship: Ship, scene: Scene) -> Sequence[object]:
    thrust = ship.thrust if ship.position and moves_left(scene, ship) else 0
    if under_full_thrust(ship):
        firecons = max(0, free_firecons(scene, ship))
        pdaf, adaf = unfired(ship).first(whole_weapons_left(ship))
        left = [firecons and count(firecons, "firecon"), pdaf and f"{pdaf} PDAF"]
        return [thrust and f"{thrust} thrust", *left, adaf and f"{adaf} ADAF"]
    shots = ship.anti_fighter_shots
    return [thrust and f"{thrust} thrust", shots and count(shots, "anti-fighter shot")]
