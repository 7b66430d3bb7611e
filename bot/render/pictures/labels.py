"""What the map calls each unit."""

import re
from collections.abc import Sequence
from itertools import chain, count, filterfalse

from bot.render.pictures.canvas import can_write
from bot.render.pictures.marks import LONGEST_LABEL
from bot.render.text import cut, escape, small
from rules.basics.geometry import Point
from rules.basics.names import stem
from rules.basics.refusal import listing
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Group
from rules.state.freespace.flights import Flight
from rules.state.missiles import Salvo
from rules.state.unit import Unit

CROWD = 10
"""With more units than this in sight, `Alpha 1` is labelled `A1` if that is clear."""
MOST_IN_KEY = 24


def labels(view: Encounter, units: Sequence[Unit], *, short: bool = False) -> list[str]:
    names, numbers = [_map_name(unit) for unit in units], _numbers(view)
    if short or len(units) > CROWD:
        briefs = [re.sub(r"^(\w)\D*(\d+)$", r"\1\2", unit.name) for unit in units]
        names = [s if briefs.count(s) == 1 else n for s, n in zip(briefs, names, strict=True)]
    for place, unit in enumerate(units):
        if number := numbers.get(group := stem(unit.name)):
            names[place] = f"{number} {unit.name.removeprefix(group).strip()}".strip()
    return [
        f"{cut(name, LONGEST_LABEL)}{_strength(unit)}"
        for name, unit in zip(names, units, strict=True)
    ]


def map_key(view: Encounter) -> str:
    """A line for the map's message, if any unit is labelled with a number."""
    flying = {stem(unit.name) for unit in view.fighting(Unit)}
    key = [f"{number} {escape(name)}" for name, number in _numbers(view).items() if name in flying]
    places = ((name, place_label(name, point)) for name, point in view.map.places.items())
    key += [f"{label} {escape(name)}" for name, label in places if label != name]
    return small(f"On the map: {listing(key, 'and', MOST_IN_KEY)}") if key else ""


def place_label(name: str, point: Point) -> str:
    """A name that the font lacks goes by its row and its place in the row."""
    return name if can_write(name) else f"{1 - point.y:g}.{point.x + 1:g}"


def _numbers(view: Encounter) -> dict[str, str]:
    """For the names that the font cannot draw. A numbered group shares one: `#1 1`, `#1 2`."""
    names = dict.fromkeys(stem(unit.name) for unit in view.units if unit.position)
    return {name: f"#{n}" for n, name in enumerate(filterfalse(can_write, names), 1)}


def _map_name(unit: Unit) -> str:
    """`Valerius group 2` is too long for a label, and its strength shows that it is a group.

    A carrier whose name is still too long goes by its initials.
    """
    carrier, usual, number = unit.name.rpartition(" group ")
    if not (usual and isinstance(unit, Group)):
        return unit.name
    fits = len(f"{carrier} {number}") <= LONGEST_LABEL
    return f"{carrier if fits else ''.join(word[0] for word in carrier.split())} {number}"


def _strength(unit: Unit) -> str:
    if isinstance(unit, Flight):
        return f" ×{len(unit.flying)}"
    if isinstance(unit, Salvo):
        return f" ×{unit.missiles}"
    return f" ×{unit.fighters}" if isinstance(unit, Group) else ""


def initials(view: Encounter) -> dict[int, str]:
    """For the counter of each person: `O1`, `SI`, `Co`. No two are alike."""
    found, numbers = dict[int, str](), _numbers(view)
    for who in (unit for unit in view.units if unit.on_foot):
        group = stem(who.name)
        number, words = who.name.removeprefix(group).strip()[-2:], group.split()
        letters = words[0][0] + (words[-1][0] if words[1:] else group[1:2])
        if group in numbers:
            first = numbers[group] + (f".{number}" if number else "")
        else:
            first = f"{group[0]}{number}" if number else letters
        first = first if can_write(first) else "#"
        others = chain([first, f"{letters}{number}"], (f"{first}{n}" for n in count(2)))
        found[who.id] = next(
            text for text in others if text not in found.values() and can_write(text)
        )
    return found
