"""Pausing for a choice that belongs to a unit's owner."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.engine.events import Event
from rules.engine.phases import Habit
from rules.engine.scene import Scene
from rules.state.encounter import MOST_UNITS, Decision
from rules.state.unit import Unit

_NUMBER = re.compile("[0-9]+")
Answer = Callable[[Scene, Decision, str], Sequence[Event]]


@dataclass(frozen=True)
class Question:
    """A kind of decision. A decision stores only its choices' keys, so their labels can change."""

    kind: str
    labels: Mapping[str, str]
    """What people see and type, by each key. `N` in a key is a number, which fills a `{}`."""
    answer: Answer
    """Carries out the choice that has this key."""
    check: Callable[[Scene, Decision, str], object] | None = None
    """Refuses a choice that cannot be made now. It changes nothing."""
    for_the_gm: bool = False
    """Whether it asks for a ruling, and so does not call on the unit's player."""
    prefers: str | None = None
    """The key of its default, when that is among the choices. Otherwise it is the last."""
    advises: str | Callable[[Scene, Decision], str] | None = None
    """The key that the autopilot chooses, if that is not the default."""
    habit: Habit | None = None
    """With one, the advice is taken unasked, unless the owner has asked to be called."""

    def advice(self, scene: Scene, decision: Decision) -> str:
        advised = self.advises(scene, decision) if callable(self.advises) else self.advises
        return advised or self.default(decision)

    def default(self, decision: Decision) -> str:
        return self.prefers if self.prefers in decision.choices else decision.choices[-1]

    def label(self, key: str) -> str:
        return self.labels[_NUMBER.sub("N", key)].format(*_NUMBER.findall(key))

    def knows(self, key: str) -> bool:
        return "N" not in key and _NUMBER.sub("N", key) in self.labels

    def choices(self, decision: Decision) -> dict[str, str]:
        """Each choice's key, by its label."""
        return {self.label(key): key for key in decision.choices}


class Asked(Event):
    question: Question
    decision: Decision
    unit: Unit
    about: tuple[Unit, ...]

    @property
    def default(self) -> str:
        return self.question.label(self.question.default(self.decision))


def ask(
    scene: Scene,
    question: Question,
    unit: Unit,
    choices: Iterable[str],
    about: Sequence[Unit] = (),
    **figures: float,
) -> Asked:
    decision = Decision(
        id=scene.ids(),
        kind=question.kind,
        unit=unit.id,
        choices=list(choices),
        about=[other.id for other in about],
        figures=figures,
    )
    scene.encounter.decisions.append(decision)
    return Asked(question, decision, unit, tuple(about))


def waiting(scene: Scene, *questions: Question) -> list[Decision]:
    kinds = [question.kind for question in questions]
    return [decision for decision in scene.encounter.decisions if decision.kind in kinds]


def withdraw(scene: Scene, decisions: Iterable[Decision]) -> None:
    if gone := {decision.id for decision in decisions}:
        scene.encounter.decisions = [d for d in scene.encounter.decisions if d.id not in gone]


def each_waiting(scene: Scene) -> Iterator[Decision]:
    """Each decision now waiting, but for those that the answer to an earlier one withdraws.

    Every answer has the games look through all that wait, so they are shown a batch at a time.
    """
    encounter = scene.encounter
    queue, left = encounter.decisions, list[Decision]()
    for start in range(0, len(queue), MOST_UNITS):
        batch = queue[start : start + MOST_UNITS]
        encounter.decisions = list(batch)
        for decision in batch:
            if any(other is decision for other in encounter.decisions):
                yield decision
        left += encounter.decisions
    encounter.decisions = left
