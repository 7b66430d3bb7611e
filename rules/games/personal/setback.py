"""The GM's hidden setback check."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics.names import unquote
from rules.basics.tasks import Task, read_difficulty, roll_task
from rules.basics.typed import entries
from rules.play import lookup
from rules.play.events import Event
from rules.play.orders import Manner, action
from rules.play.scene import Scene
from rules.state.unit import Unit


@dataclass(frozen=True)
class SetbackChecked(Event):
    who: Unit | str | None
    reason: str | None
    task: Task
    rated: bool
    """Whether it had an ability, so that its result means something."""


@action("setback", Manner(audience="gm", again=True, sealable=True))
def setback(
    scene: Scene,
    names: str | None = None,
    ability: int | None = None,
    difficulty: str | None = None,
    reason: str | None = None,
) -> Sequence[Event]:
    if scene.running:
        scene.require_gm("make a hidden setback check. You can use /check hidden:True")
    target = None if difficulty is None else read_difficulty(difficulty)
    events = []
    for who in _people(scene, names) if names else [None]:
        score = ability
        if score is None and target is not None and isinstance(who, Unit):
            score = next(iter(who.skills.values()), None)
        task = roll_task(scene.dice, (score or 0) + scene.modifier, target, scene.house)
        events.append(SetbackChecked(who, reason and unquote(reason), task, score is not None))
    return events


def _people(scene: Scene, names: str) -> list[Unit | str | None]:
    """Units and groups by name. Any other name is just a label."""
    people: list[Unit | str | None] = []
    for entry in entries(names):
        people += lookup.search(scene, entry.name, Unit) or [entry.name]
    return people
