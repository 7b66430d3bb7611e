"""Who is due over every game, and the two moves that any game's go may take: decide and pass."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.names import choose, fold
from rules.basics.refusal import Overtaken, Refusal
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Unlisted
from rules.engine.moves import Move, Offer, Offers, Variant
from rules.engine.orders import DICE
from rules.engine.phases import Go, Passed, Task
from rules.engine.scene import Notes, Scene
from rules.engine.suggestions import Actor, Suggest, Typed
from rules.engine.turn_order import TurnOrder
from rules.games import CLOCK, MAP, fighters, firefight, fleet, freespace
from rules.state.encounter import Decision
from rules.state.unit import Unit


def _labels(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (label for d in scene.view.decisions for label in CLOCK.questions[d.kind].choices(d))


class Decide(Move[tuple[Decision, str]], verb="decide", extras=DICE):
    """Answer a waiting decision, as its buttons do."""

    choice: Annotated[str, Suggest(_labels)]
    """What to do"""
    unit: Annotated[str, Actor(Unit)] | None = None
    """Whose decision it is. By default your own unit's"""
    decision: Unlisted[int | None] = None
    """The one that a button is for, whose `choice` is then a key and not a label"""

    @classmethod
    def variants(cls, scene: Scene, unit: Unit) -> Iterable[Variant]:
        secrets = {other.id for other in scene.encounter.units if other.hidden}
        for decision in scene.encounter.decisions:
            if decision.unit == unit.id and secrets.isdisjoint(decision.about):
                yield from ({"choice": key, "decision": decision.id} for key in decision.choices)

    def plan(self, scene: Scene) -> tuple[Decision, str]:
        decision, owner = self._find(scene)
        scene.require_control(owner)
        question = CLOCK.questions[decision.kind]
        choices = {key: key for key in decision.choices} if self.decision else None
        choice = choose(self.choice, choices or question.choices(decision), "choice")
        if question.check:
            question.check(scene, decision, choice)
        return decision, choice

    def resolve(self, scene: Scene, plan: tuple[Decision, str]) -> Sequence[Event]:
        return CLOCK.answer(scene, *plan)

    def _find(self, scene: Scene) -> tuple[Decision, Unit]:
        """The decision that a button names, or the oldest that waits for a unit of the caller's."""
        scene.require_encounter()
        known = {decision.id for decision in scene.view.decisions}
        named = lookup.find_all(scene, self.unit, Unit, whole=True) if self.unit else None
        owners = {unit.id: unit for unit in named or scene.encounter.units}
        found = [
            (decision, owners[decision.unit])
            for decision in scene.encounter.decisions
            if decision.id in known and decision.unit in owners
            if self.decision in (None, decision.id)
        ]
        if not found:
            raise Refusal(
                "That has been decided already." if self.decision else "No decision is waiting."
            )
        return min(found, key=lambda pair: (pair[1].hidden, not scene.owns(pair[1])))


def _answers(scene: Scene, go: Go) -> Offers:
    decision = go.decision
    assert decision is not None
    question = CLOCK.questions[decision.kind]
    best = question.advice(scene, decision)
    scene = scene.for_a_ruling() if go.for_the_gm else scene
    for key in sorted(decision.choices, key=lambda key: key != best):
        yield from Decide.offer_of(scene, go.unit, choice=key, decision=decision.id)


class Pass(Move[Go], verb="pass", command=False):
    """A unit that is due does nothing. Its task says what that is called, and what follows."""

    unit: Annotated[str, Actor(Unit)]

    @classmethod
    def variants(cls, _scene: Scene, _unit: Unit) -> Iterable[Variant]:
        """It is offered only with a go."""
        return []

    @classmethod
    def offer(cls, go: Go) -> Offer[Go]:
        return Offer(cls(unit=go.unit.name), Notes({fold(go.unit.name): [go.unit]}), go)

    def plan(self, scene: Scene) -> Go:
        unit, due = lookup.actor(scene, self.unit, Unit, option="unit"), TURN_ORDER.due(scene)
        for go in (*due.awaited, *due.unasked):
            if go.unit.id == unit.id and go.task.passing:
                return go._replace(unasked=False)
        raise Overtaken("That go is over.")

    def resolve(self, scene: Scene, go: Go) -> Sequence[Event]:
        """It is no news if a habit chose it."""
        assert go.task.passing is not None
        news = [] if go.unasked else [Passed(go.unit, go.task.passing.news)]
        return [*news, *go.task.passing.consequence(scene, go.unit)]


DECIDE = Task("decide", _answers)
TURN_ORDER = TurnOrder(
    (MAP, fleet.GAME, fighters.GAME, freespace.GAME, firefight.GAME),
    CLOCK,
    DECIDE,
    Pass.offer,
)
"""Where games share an encounter, their phases run in this order."""
FIGHTERS_ALONE = TurnOrder((fighters.GAME,), CLOCK, DECIDE, Pass.offer)
