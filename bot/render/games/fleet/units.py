"""Fighter groups and point defence, gates and mines, and new designs and refits."""

from bot.render.games.fleet.fire import beam_line
from bot.render.post import Post, say, sheet_lines, status, tell
from bot.render.shared.hulls import rows_line
from bot.render.shared.phrases import range_text
from bot.render.shared.ships import launcher_lines, mount_lines, tech_text
from bot.render.text import (
    batch_names,
    bold,
    dice,
    dotted,
    escape,
    figure,
    grid,
    name,
    pairing,
    small,
)
from rules.basics.refusal import count
from rules.games.fleet.defending import SalvoFlak
from rules.games.fleet.design import Designed
from rules.games.fleet.groups import GroupsLaunched, Immune, Strafed, Unopposed
from rules.games.fleet.point_defence import FlakFired
from rules.games.fleet.refit import Refitted
from rules.games.fleet.sorties import Declared, GroupLanded, LostAboard
from rules.state.encounter import Encounter
from rules.state.fleet.battle import GateSheet, Group, GroupSheet, Mine, MineSheet
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.unit import FIRED


@status.register
def _(group: Group, _view: Encounter) -> str:
    boxes = f"`{'■' * (group.sheet.fighters - group.fighters)}{'□' * group.fighters}`"
    state = group.out or count(group.fighters, "fighter")
    return dotted(f"{boxes} {state}", not group.out and FIRED in group.used and "fired")


@status.register
def _(mine: Mine, _view: Encounter) -> str:
    return mine.out or "armed"


@sheet_lines.register
def _(sheet: GroupSheet) -> list[str]:
    return [dotted(count(sheet.fighters, "fighter"), f"speed {sheet.speed}", tech_text(sheet.tech))]


@sheet_lines.register
def _(sheet: GateSheet) -> list[str]:
    fittings = f"{count(sheet.pylon_firecons, 'firecon')} and {count(sheet.pylon_drives, 'drive')}"
    return [
        dotted(f"{len(sheet.rows)} pylons, each a row with {fittings}", tech_text(sheet.tech)),
        rows_line(sheet),
    ]


@sheet_lines.register
def _(sheet: MineSheet) -> list[str]:
    attack = f'{count(sheet.dice, "die", "dice")} at a ship within {FLEET.mines.reach}"'
    return [dotted(attack, tech_text(sheet.tech))]


@tell.register
def _(event: GroupsLaunched) -> Post:
    """Their names are given unless they are only their ship's."""
    groups = event.groups
    usual = all(group.name.startswith(f"{event.ship.name} group ") for group in groups)
    who = None if usual else small(batch_names(groups))
    launched = f"{bold(event.ship)} launches **{count(len(groups), 'group')}**"
    return say(dotted(launched, event.aboard and f"{event.aboard} still aboard"), who)


@tell.register
def _(event: Strafed) -> Post:
    strike = event.strike
    when = "fires back" if event.in_reply else range_text(strike.range)
    title = dotted(pairing(strike.group, strike.target), when)
    roll = beam_line(
        event, event.faces, strike.tech_dice, event.scored, strike.scoring, strike.target
    )
    return say(title, roll)


def immunity_text(event: Immune) -> str:
    side = escape(event.group.side)
    return f"{name(event.target)}'s point defence cannot hurt the fighters of {side}"


@tell.register
def _(event: Immune) -> Post:
    return say(small(immunity_text(event)))


@tell.register
def _(event: FlakFired) -> Post:
    flak, weapons = event.flak, event.flak.weapons
    fired = [weapons.pdaf and f"{weapons.pdaf} PDAF", weapons.adaf and f"{weapons.adaf} ADAF"]
    title = dotted(
        pairing(flak.ship, flak.target), *fired, flak.friend and f"guarding {name(flak.friend)}"
    )
    roll = beam_line(
        event, event.faces, flak.dice - weapons.total, event.scored, flak.scoring, flak.target
    )
    details = [dotted(title, range_text(flak.range)), dice(event.faces)]
    return say(title, roll, details=[*details, "A die kills 1 on 4 or 5, and 2 on a 6."])


@tell.register
def _(event: SalvoFlak) -> Post:
    title = dotted(pairing(event.ship, event.salvo), count(len(event.faces), "weapon"))
    kills = event.capped(event.kills, event.salvo)
    return say(title, f"{dice(event.faces)} · −2 each → **{count(kills, 'missile')} killed**")


@tell.register
def _(event: Declared) -> Post:
    does = "**declares an attack** on" if event.in_reach else "heads for"
    return say(f"{name(event.group)} {does} {name(event.target)}.")


@tell.register
def _(event: Unopposed) -> Post:
    return say(small(f"{name(event.target)} had defences yet to fire, which go first."))


@tell.register
def _(event: GroupLanded) -> Post:
    return say(f"{name(event.group)} **lands** on {name(event.ship)}.")


@tell.register
def _(event: LostAboard) -> Post:
    return say(f"{name(event.group)} is **destroyed** aboard {name(event.ship)}.")


@tell.register
def _(event: Designed) -> Post:
    plan = event.blueprint
    title = dotted(
        f"**{escape(plan.name or 'Design')}**",
        f"{event.used:g} of {plan.space} space",
        f"**{event.points:,} points**",
    )
    rows = [(item.name, f"{item.mass:g}", figure(float(item.points))) for item in event.items]
    if plan.tech.highest:
        rows.append((f"tech {plan.tech.highest}", "", f"×{plan.tech.price_percent / 100:g}"))
    bill = grid(("Item", "Space", "Points"), [*rows, ("total", f"{event.used:g}", event.points)])
    if event.sheet:
        return say(title, *sheet_lines(event.sheet), details=[bill])
    verdict = f"**Not legal**: it breaks {count(len(event.faults), 'rule')}."
    return say(title, verdict, *(f"- {escape(fault)}" for fault in event.faults), details=[bill])


@tell.register
def _(event: Refitted) -> Post:
    unit, changed = event.unit, event.changed
    facts = [f"GM refit of {bold(unit)}"]
    weapons: list[str] = []
    if "tech" in changed:
        facts.append(tech_text(unit.sheet.tech) or "Tech 0")
    if isinstance(unit, Ship) and "telepaths" in changed:
        facts += [f"Telepath {rating}" for rating in unit.sheet.telepaths] or ["no telepaths"]
    if isinstance(unit, Ship) and "weapons" in changed:
        weapons += mount_lines(unit.sheet.mounts)
    if isinstance(unit, Ship) and "launchers" in changed:
        weapons += launcher_lines(unit.sheet)
    if isinstance(unit, Ship) and "points" in changed:
        facts.append(f"{unit.sheet.points:,} points")
    return say(dotted(*facts), *weapons)
