"""The moves behind a call's own buttons."""

from collections.abc import Sequence

from rules.basics.refusal import Overtaken
from rules.engine.endings import Verdict
from rules.engine.events import Event
from rules.engine.lead import hand_of, in_brief
from rules.engine.moves import Move
from rules.engine.orders import Manner
from rules.engine.phases import Go
from rules.engine.scene import Scene
from rules.leading.order_of_play import LEAD

_MANY_STEPS = Manner(settles_itself=True)
_MOST_TOLD_IN_FULL = 2
"""Of the goes that one tap takes."""


class PlayedOn(Event):
    """The GM carries on past a verdict."""


class Resumed(Event):
    """The autopilot no longer waits for the GM."""


def is_for(scene: Scene, go: Go) -> bool:
    """Whether a go is the caller's. A co-GM shares the GM's, and in a rehearsal GMs take all."""
    if hand_of(scene, go) != "player":
        return scene.gm
    return scene.owns(go.unit) or (scene.gm and scene.seats.rehearsal)


class DoMine(Move[list[str]], verb="do mine", manner=_MANY_STEPS, command=False):
    """Make the suggested move for each of these goes that is the caller's and still awaited."""

    goes: list[str]
    flown: bool = False
    """The GM has the autopilot take them, whoever's they are, and give no standing order."""

    def plan(self, scene: Scene) -> list[str]:
        scene.require_encounter()
        if self.flown:
            scene.require_gm("hand a go to the autopilot")
        due = LEAD.due(scene)
        keys = [due.key(go) for go in due.awaited if self.flown or is_for(scene, go)]
        if not (keys := [key for key in keys if key in self.goes]):
            raise Overtaken("That go is over, or is someone else's.")
        return keys

    def resolve(self, table: Scene, keys: list[str]) -> Sequence[Event]:
        scene, events = table.for_babcom(table.encounter), list[Event]()
        for key in keys:
            due = LEAD.due(scene)
            if go := next((go for go in due.awaited if due.key(go) == key), None):
                best = (
                    LEAD.own_choice(scene, go) if self.flown else next(LEAD.suggestions(scene, go))
                )
                events += LEAD.take(scene, best)
        events += scene.notes.asides
        if self.flown:
            return in_brief(events)
        if len(keys) > _MOST_TOLD_IN_FULL:
            return in_brief(events, f"Played by {table.seats.name(table.user)}")
        return events


class CarryOn(Move[None], verb="carry on", command=False):
    """Let the autopilot take the goes that are waiting for it."""

    def plan(self, scene: Scene) -> None:
        scene.require_gm("restart the autopilot")

    def resolve(self, scene: Scene, _plan: None) -> Sequence[Event]:
        scene.seats.paused = False
        return [Resumed()]


class PlayOn(Move[Verdict], verb="play on", command=False):
    """Carry on although the fight is settled."""

    def plan(self, scene: Scene) -> Verdict:
        scene.require_gm("play on")
        if (verdict := LEAD.due(scene).verdict) is None:
            raise Overtaken("The fight is going on already.")
        return verdict

    def resolve(self, scene: Scene, verdict: Verdict) -> Sequence[Event]:
        scene.encounter.intentions.played_on.append(verdict.key)
        return [PlayedOn()]
