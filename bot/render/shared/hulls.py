"""Damage rows, threshold checks and lost systems."""

from itertools import groupby

from bot.render.post import Post, say, status, tell
from bot.render.text import bar, bold, dotted, escape, joined, name, signed, tally
from rules.basics.refusal import count
from rules.basics.rows import filled_by_row
from rules.engine.damage import Damaged, Dealt, SystemHit, ThresholdCheck
from rules.state.encounter import Encounter
from rules.state.hull import Hull, HullSheet

MOST_BOXES_DRAWN = 16
"""More leave no room for a name on a phone, so a larger hull is a bar, which damage fills."""
BAR = 8


def rows(sheet: HullSheet, damage: int) -> str:
    """`■■■|■□□|□□□`, with armour before a double bar. A big hull is `██░░░░░░` 15 of 60 lost."""
    if _is_big(sheet):
        return _gauge(min(damage, sum(sheet.track)), sum(sheet.track))
    cells = [
        "■" * filled + "□" * (length - filled)
        for length, filled in zip(sheet.track, filled_by_row(sheet.track, damage), strict=True)
    ]
    armour = len(sheet.armour_rows)
    return f"`{joined('‖', ['|'.join(cells[:armour]), '|'.join(cells[armour:])])}`"


def _is_big(sheet: HullSheet) -> bool:
    return sum(sheet.track) > MOST_BOXES_DRAWN


def _gauge(lost: int, whole: int) -> str:
    """The bar is empty only if nothing is lost, and full only if all is."""
    filled = max(lost > 0, min(BAR - (lost < whole), round(BAR * lost / whole)))
    return f"{bar(filled, BAR)} {lost} of {whole} lost"


def left_by_row(sheet: HullSheet, damage: int) -> str:
    """What a big hull's bar does not tell: how near its next threshold check is."""
    if not (damage and _is_big(sheet)):
        return ""
    filled, armour = filled_by_row(sheet.track, damage), len(sheet.armour_rows)
    left = [str(length - lost) for length, lost in zip(sheet.track, filled, strict=True)]
    plates = armour and f"armour {', '.join(left[:armour])}"
    return f"Boxes left, row by row: {dotted(plates, 'hull ' + ', '.join(left[armour:]))}"


def rows_line(sheet: HullSheet) -> str:
    armour = " ".join(map(str, sheet.armour_rows))
    return dotted(
        armour and f"Armour {armour}",
        f"Rows {' '.join(map(str, sheet.rows))}",
        sheet.checks and f"thresholds {' '.join(map(str, sheet.checks))}",
    )


def lost_systems(unit: Hull) -> str:
    if not (unit.failures or unit.damage):
        return ""
    lost: list[str] = []
    hurt: list[str] = []
    for system in unit.sheet.systems:
        gone = system.fitted - unit.left(system)
        lost += [escape(system.name)] * gone
        if not gone and unit.failures.get(system.name):
            hurt.append(escape(system.name))
    return dotted(lost and f"lost {tally(lost)}", hurt and f"damaged {tally(hurt)}")


@status.register
def hull_status(unit: Hull, _view: Encounter) -> str:
    return _rows_and_facts(unit.sheet, unit.damage, unit.out or lost_systems(unit))


def _rows_and_facts(sheet: HullSheet, damage: int, facts: str) -> str:
    gap = " · " if _is_big(sheet) else " "
    return joined(gap, [rows(sheet, damage), facts])


@tell.register
def _(event: Damaged) -> Post:
    unit, check = event.unit, event.check
    facts = dotted(
        event.rows and event.out != "destroyed" and f"{count(event.rows, 'row')} lost",
        check and f"checks on {check.number - check.modifier}+: {_failures(unit, check)}",
        event.out == "destroyed" and "**destroyed**",
    )
    details = [f"{name(unit)} takes {count(event.boxes, 'box', 'boxes')}."]
    details += filter(None, [left_by_row(unit.sheet, event.filled)])
    if check:
        shift = f", with {signed(check.modifier)} on each die" if check.modifier else ""
        details.append(f"Threshold checks fail on {check.number}+{shift}: {_dice(check)}")
    line = f"{name(unit)} {_rows_and_facts(unit.sheet, event.filled, facts)}"
    return say(line, None if event.out == "destroyed" else _fate(unit, event.out), details=details)


def _fate(unit: Hull, out: str | None) -> str | None:
    return out and f"{name(unit)} is **{out}**"


def _failures(unit: Hull, check: ThresholdCheck) -> str:
    sturdy = {system.name for system in unit.sheet.systems if system.lives > 1}
    out = tally(escape(system) for system in check.failed if system not in sturdy)
    hit = tally(escape(system) for system in check.failed if system in sturdy)
    return joined(", ", [out and f"**{out} out**", hit and f"**{hit} hit**"]) or "all hold"


def _dice(check: ThresholdCheck) -> str:
    by_system = groupby(check.dice, key=lambda die: die[0])
    return dotted(
        *(f"{escape(system)} {' '.join(str(f) for _, f in dice)}" for system, dice in by_system)
    )


@tell.register
def _(event: SystemHit) -> Post:
    unit = event.unit
    return say(f"{name(unit)}: **{escape(event.system)} hit**", _fate(unit, event.out))


@tell.register
def _(event: Dealt) -> Post:
    return say(f"The GM deals **{event.amount} damage** to {bold(event.unit)}")
