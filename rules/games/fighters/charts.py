"""The fighter tables, for the rules reference."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from rules.basics.model import Origin
from rules.engine.game import Chart
from rules.engine.scene import Scene
from rules.state.fighters import FIGHTERS, FighterSheet


def _bands(starts: Iterable[int]) -> list[str]:
    """`0 7 10` → `0–6`, `7–9`, `10+`."""
    *closed, last = firsts = list(starts)
    ends = [following - 1 for _, following in pairwise(firsts)]
    return [
        *(f"{a}" if a == b else f"{a}–{b}" for a, b in zip(closed, ends, strict=True)),
        f"{last}+",
    ]


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _craft(
    header: Sequence[str],
    cells: Callable[[FighterSheet], Iterable[object]],
    origin: Origin = "supplement",
) -> Callable[[Scene], Chart]:
    return lambda scene: Chart.of_types(
        scene, FighterSheet, header, lambda sheet: (sheet.name[:12], *cells(sheet)), origin
    )


def _figures(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _ranges(_scene: Scene) -> Chart:
    bands = _bands([0, *(longest + 1 for longest in FIGHTERS.ranges)])
    effects = [*map(_signed, FIGHTERS.ranges.values()), "no fire"]
    return Chart(["MU", "Each die"], list(zip(bands, effects, strict=True)))


def _pilots(_scene: Scene) -> Chart:
    rows = [
        (band, *map(_signed, (effects.range, effects.move, effects.own, effects.enemy)))
        for band, effects in zip(_bands(FIGHTERS.pilots), FIGHTERS.pilots.values(), strict=True)
    ]
    return Chart(["Score", "Range", "Move", "Own", "Enemy"], rows)


def _tactics(_scene: Scene) -> Chart:
    bonuses = map(_signed, FIGHTERS.tactics.values())
    return Chart(["Tactics", "Bonus"], list(zip(_bands(FIGHTERS.tactics), bonuses, strict=True)))


CHARTS = {
    "Fighter systems": _craft(
        ["Craft", "Guns", "Eng", "Jam", "Pilot"],
        lambda sheet: [sheet.guns, sheet.engines, "yes" * sheet.jammer, sheet.pilot],
    ),
    "Fighter rows": _craft(
        ["Craft", "Rows", "Checks"],
        lambda sheet: map(_figures, [sheet.rows, sheet.checks]),
        "house",
    ),
    "Damage to a fighter": _craft(
        ["Firer", "1 2 3 4 5 6"], lambda sheet: [_figures(sheet.at_fighter) + "R" * sheet.reroll]
    ),
    "Damage to a ship": _craft(["Firer", "1 2 3 4 5 6"], lambda sheet: [_figures(sheet.at_ship)]),
    "Fighters against missiles": _craft(
        ["Class", "1", "2", "3"], lambda sheet: [f"{n}+" if n else "no" for n in sheet.at_missiles]
    ),
    "Range": _ranges,
    "Pilot effects": _pilots,
    "Leader's bonus": _tactics,
}
