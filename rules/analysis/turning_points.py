"""The turning points of a story, found in what one order did."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.analysis.after_action import fate_of
from rules.basics.tasks import Task
from rules.campaign.rolling import Shared, Tried
from rules.engine.events import Audience, Event
from rules.engine.scene import Scene
from rules.games.personal.setback import SecretChecks, SetbackChecked
from rules.games.shared.checks import Checked
from rules.state.campaign import Deed
from rules.state.fighter import Fighter
from rules.state.ship import Ship
from rules.state.unit import Unit

_DEEDS: dict[str | None, Deed] = {
    **dict.fromkeys(["destroyed", "cockpit lost"], "destroyed"),
    **dict.fromkeys(["down", "unconscious", "dying", "dead"], "down"),
    **dict.fromkeys(["captured", "surrendered"], "captured"),
    **dict.fromkeys(["escaped", "dropped out"], "escaped"),
}
Standing = dict[int, set[Deed]]
"""What has befallen each unit and each player character so far."""


class Point(NamedTuple):
    deed: Deed
    who: str
    cause: str | None
    secret: bool
    crew: tuple[str, ...] = ()


def standing(scene: Scene) -> Standing:
    found = {unit.id: _befallen(unit) for unit in scene.encounter.units if not unit.ammunition}
    return found | {p.id: {"dead"} for p in scene.party.people.values() if p.fate == "dead"}


def _befallen(unit: Unit) -> set[Deed]:
    if (fate := fate_of(unit)) == "ejected":
        return {"destroyed", "ejected"}
    if isinstance(unit, Ship) and unit.held and not fate:
        return {"held"}
    return {_DEEDS[fate]} if fate in _DEEDS else set()


def turning_points(
    scene: Scene, before: Standing, told: Sequence[tuple[Event, Audience]]
) -> Iterator[Point]:
    """Kills and the like are read from the units, so it does not matter which game did it."""
    for event, audience in told:
        for who, skill, task in _checks(event):
            if task.setback:
                yield Point("setback", who, skill, audience != "table")
    for unit in scene.encounter.units:
        deeds = _befallen(unit) - before[unit.id] if unit.id in before else ()
        killer = scene.encounter.get(unit.killer, Unit)
        for deed in sorted(deeds):
            is_known = killer and not killer.hidden and deed in ("destroyed", "down")
            cause = killer.name if killer and is_known else None
            crew = tuple(p.name for p in scene.party.aboard(unit) if p.name != unit.name)
            yield Point(_as_told(deed, unit), unit.name, cause, unit.hidden, crew)
    for person in scene.party.people.values():
        if person.fate == "dead" and person.id not in before:
            yield Point("dead", person.name, None, secret=False)


def _as_told(deed: Deed, unit: Unit) -> Deed:
    """A pilot is not destroyed with their fighter, and nor is a fighter with its cockpit."""
    is_left = isinstance(unit, Fighter) and (unit.crew or unit.boxes_left)
    return "shot down" if deed == "destroyed" and is_left else deed


def _checks(event: Event) -> list[tuple[str, str | None, Task]]:
    if isinstance(event, SetbackChecked) and (who := event.subject.who):
        return [(who if isinstance(who, str) else who.name, event.subject.skill, event.task)]
    rolls: Sequence[Tried] = event.rolls if isinstance(event, Shared | SecretChecks) else ()
    if isinstance(event, Checked) and event.tried:
        rolls = [event.tried]
    return [(tried.who, tried.skill, tried.task) for tried in rolls]
