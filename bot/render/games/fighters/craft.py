"""A fighter's sheet and status."""

from collections.abc import Sequence

from bot.render.post import left_this_turn, sheet_lines, status, unit_lines
from bot.render.shared.hulls import hull_status, rows_line
from bot.render.text import dotted, escape, name, signed
from rules.basics.refusal import count
from rules.engine.scene import Scene
from rules.map.moving import moves_left
from rules.state.encounter import Encounter
from rules.state.fighters import Fighter, FighterSheet, impulse_move, thrust
from rules.state.unit import FIRED, Unit


@status.register
def _(unit: Fighter, view: Encounter) -> str:
    if unit.out:
        return dotted(hull_status(unit, view), unit.ejected and "pilot ejected")
    quarry = view.get(view.flying.tails.get(unit.id), Unit)
    guarded = view.get(view.flying.screens.get(unit.id), Unit)
    return dotted(
        hull_status(unit, view),
        unit.rank != "pilot" and unit.rank,
        unit.shaken and f"initiative {signed(-unit.shaken)}",
        quarry and f"tailing {name(quarry)}",
        guarded and f"screening {name(guarded)}",
        FIRED in unit.used and "fired",
    )


@unit_lines.register
def _(unit: Fighter, _view: Encounter) -> list[str]:
    tactics = unit.tactics is not None and f"Tactics {unit.tactics}"
    moves = f"Moves {impulse_move(unit)} MU an impulse, or {thrust(unit)} thrust"
    return [dotted(f"Flight {escape(unit.flight_name)}", tactics), moves]


@sheet_lines.register
def _(sheet: FighterSheet) -> list[str]:
    return [
        dotted(
            f"Pilot {sheet.pilot}",
            count(sheet.guns, f"{escape(sheet.gun)} gun"),
            sheet.supply and "beam power supply",
            sheet.cockpits > 1 and f"{sheet.cockpits} cockpits",
            sheet.jammer and "jammer",
            count(sheet.engines, "engine"),
        ),
        rows_line(sheet),
        f"At a fighter `{' '.join(map(str, sheet.at_fighter))}{'R' if sheet.reroll else ''}` · "
        f"at a ship `{' '.join(map(str, sheet.at_ship))}`",
    ]


@left_this_turn.register
def _(fighter: Fighter, scene: Scene) -> Sequence[object]:
    moves = moves_left(scene, fighter) if fighter.position and impulse_move(fighter) else 0
    if scene.encounter.map.by_vectors:
        flight = f"{thrust(fighter)} thrust"
    else:
        flight = f"{count(moves, 'move')} of {impulse_move(fighter)} MU"
    return [moves and flight, fighter.can_fight and FIRED not in fighter.used and "its shot"]
