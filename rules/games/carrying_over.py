"""Carrying a side over to the next encounter, and saying what does not come with it."""

from rules.basics.names import pick
from rules.basics.refusal import Refusal
from rules.campaign import seats
from rules.engine.decisions import waiting
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.games.fighters.ejection import EJECT
from rules.state.kinds import AnyUnit
from rules.state.unit import Unit


class LeftBehind(Event):
    unit: Unit
    why: str
    """What it is, to follow its name: `destroyed`."""


class Refreshed(Event):
    """A unit is kept, but not as it was."""

    unit: Unit
    changes: tuple[str, ...]


def keep_side(last: Scene, typed: str) -> tuple[list[AnyUnit], list[Event]]:
    """The living of one side, ready to fight again. The scene is used up."""
    encounter = last.encounter = last.view.copied()
    side, events = pick(typed, encounter.sides, "side"), list[Event]()
    encounter.drop({unit.id for unit in encounter.units if unit.side != side})
    seats.keep_only(last, last.party.everyone)
    seats.apply_sheets(last)
    for decision in waiting(last, EJECT):
        events += EJECT.answer(last, decision, EJECT.default(decision))
    gone, stranded = set(), encounter.stranded(side)
    for unit in encounter.units:
        was, changes = unit.out, unit.lapsing_changes
        unit.carry_over()
        if unit.id in stranded:
            gone.add(unit.id)
            events.append(LeftBehind(unit, "lost, with no ship left to carry it"))
        elif not unit.lives_on:
            gone.add(unit.id)
            events.append(LeftBehind(unit, was or f"a {unit.noun}"))
        elif changes:
            events.append(Refreshed(unit, changes))
    seats.update_sheets(last)
    encounter.drop(gone)
    if not encounter.units:
        raise Refusal(f"No unit of {side} is left to keep.")
    return encounter.units, events
