"""Remembered ranges, closing, and a go that is let pass."""

from collections import Counter
from collections.abc import Iterable

from bot.render.post import Post, say, tell
from bot.render.shared.ranges import range_text
from bot.render.text import bold, dotted, escape, name, pairing
from rules.basics.refusal import count, listing
from rules.games.freespace.distances import nearest_enemies
from rules.games.freespace.impacts import inbound
from rules.games.freespace.moving import Closed, RangeGiven
from rules.games.freespace.numbers import FREESPACE
from rules.state.encounter import Encounter
from rules.state.freespace_unit import FreespaceUnit

MOST_LINES, MOST_RANGES = 6, 4


def leaving(unit: FreespaceUnit) -> str | None:
    if unit.leaving:
        return "jumping"
    return f"jumps in turn {unit.departs}" if unit.departs and unit.can_jump else None


def _known(unit: FreespaceUnit, others: Iterable[FreespaceUnit]) -> list[str]:
    """`Virgo 4`, or with a side that is not its fore, `Virgo 4 aft`."""
    known = [(other, unit.range_to(other), unit.facings.get(other.id, "fore")) for other in others]
    return [
        f"{name(other)} {hexes}" + ("" if side == "fore" else f" {side}")
        for other, hexes, side in known
        if hexes is not None and not other.out
    ]


def ranges_of(unit: FreespaceUnit, view: Encounter) -> list[str]:
    known = [] if unit.out else _known(unit, view.all(FreespaceUnit))
    return [f"Hexes to {listing(known, 'and')}"] if known else []


def surroundings(unit: FreespaceUnit, view: Encounter) -> list[str]:
    """Its nearest enemies, and the missiles that are coming at it."""
    known = _known(unit, nearest_enemies(view, unit))
    wave = [each.ballistic.missile.name for each in inbound(view.units) if each.target is unit]
    coming = [f"{n} × {escape(missile)}" for missile, n in Counter(wave).most_common(MOST_RANGES)]
    lines = {"Range to": known, "Coming at it:": coming}
    return [f"{title} {', '.join(parts)}" for title, parts in lines.items() if parts]


def range_lines(view: Encounter) -> list[str]:
    """Each pair of enemies once, for as many units as a phone has room for."""
    lines, told = list[str](), set[int]()
    for unit in view.fighting(FreespaceUnit)[: 2 * MOST_LINES]:
        told.add(unit.id)
        enemies = [enemy for enemy in nearest_enemies(view, unit) if enemy.id not in told]
        if known := _known(unit, enemies)[:MOST_RANGES]:
            lines.append(f"{name(unit)}'s range to {', '.join(known)}")
    return lines[:MOST_LINES] or _how_to_give_one(view)


def _how_to_give_one(view: Encounter) -> list[str]:
    """For a GM who is setting up a fight of their own."""
    units = (
        [] if view.turn else [unit for unit in view.fighting(FreespaceUnit) if not unit.position]
    )
    foes = units and nearest_enemies(view, units[0])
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
