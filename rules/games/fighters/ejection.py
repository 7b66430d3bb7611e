"""A pilot's chance to get out of a lost fighter."""

from collections.abc import Sequence

from rules.basics.refusal import Refusal
from rules.basics.task_checks import DIFFICULTIES, TaskRoll, roll_task
from rules.engine.damage import Damaged, SystemHit
from rules.engine.decisions import Question, ask, waiting, withdraw
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.state.encounter import Decision
from rules.state.fighters import Fighter

WITH_FORTUNE, UNAIDED = "fortune", "roll"


class Ejection(Event):
    fighter: Fighter
    task: TaskRoll | None
    """None if Fortune guaranteed it."""


def offer_ejection(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """Only a pilot who matters is asked: one who has Fortune or a player [house]."""
    encounter = scene.encounter
    if encounter.decisions:
        flying = {fighter.id for fighter in encounter.fighting(Fighter)}
        withdraw(scene, [offer for offer in waiting(scene, EJECT) if offer.unit in flying])
    offers = []
    for event in events:
        if isinstance(event, Damaged | SystemHit) and event.out and isinstance(event.unit, Fighter):
            fighter = event.unit
            fighter.ejected = False
            if fighter.fortune or fighter.id in scene.seats.claims:
                choices = [WITH_FORTUNE, UNAIDED] if fighter.fortune else [UNAIDED]
                offers.append(ask(scene, EJECT, fighter, choices))
    return offers


def _require_fortune(scene: Scene, decision: Decision, choice: str) -> None:
    fighter = scene.encounter.get(decision.unit, Fighter)
    if fighter and choice == WITH_FORTUNE and not fighter.fortune:
        raise Refusal(f"{fighter.name} has no Fortune left. Roll to eject.")


def eject(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    """A point of Fortune guarantees it. Unaided, it is a Difficult pilot check [house]."""
    fighter = scene.encounter.get(decision.unit, Fighter)
    if fighter is None:
        return []
    task = None
    if choice == WITH_FORTUNE and fighter.fortune:
        fighter.fortune -= 1
    else:
        task = roll_task(scene.dice, fighter.sheet.pilot, DIFFICULTIES["Difficult"], scene.house)
    fighter.ejected = task is None or task.success
    return [Ejection(fighter, task)]


EJECT: Question = Question(
    "eject",
    {WITH_FORTUNE: "Spend Fortune", UNAIDED: "Roll to eject"},
    eject,
    _require_fortune,
    prefers=WITH_FORTUNE,
)
