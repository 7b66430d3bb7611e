"""The one answer to who is due, over every game."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.names import fold
from rules.basics.refusal import Overtaken
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.lead import Lead
from rules.engine.moves import Move, Offer, Offers, Variant
from rules.engine.phases import Go, Passed, Task
from rules.engine.scene import Notes, Scene
from rules.engine.suggestions import Actor
from rules.games import CLOCK, MAP, fighters, fleet, freespace, personal
from rules.leading.deciding import Decide
from rules.state.unit import Unit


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
        unit, due = lookup.actor(scene, self.unit, Unit, option="unit"), LEAD.due(scene)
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
LEAD = Lead(
    (MAP, fleet.GAME, fighters.GAME, freespace.GAME, personal.GAME),
    CLOCK,
    DECIDE,
    Pass.offer,
)
"""Where games share an encounter, their phases run in this order."""
FIGHTERS_ALONE = Lead((fighters.GAME,), CLOCK, DECIDE, Pass.offer)
