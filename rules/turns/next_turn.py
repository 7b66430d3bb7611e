"""`/next`, which runs every game's timers, and the moves behind a call's own buttons."""

from collections.abc import Sequence
from typing import Annotated

from rules.basics.refusal import Overtaken, Refusal
from rules.engine.endings import Verdict
from rules.engine.events import Event
from rules.engine.inputs import Unlisted, between
from rules.engine.moves import Move
from rules.engine.orders import DICE, CommandFlags
from rules.engine.phases import Go
from rules.engine.scene import Scene
from rules.engine.turn_order import controller_of, in_brief
from rules.games import CLOCK
from rules.games.shared.seating import may_join
from rules.state.encounter import Encounter
from rules.turns.goes import TURN_ORDER

_MANY_STEPS = CommandFlags(settles_itself=True)
_MOST_TOLD_IN_FULL = 2
"""Of the goes that one tap takes."""


class Situation(Event):
    """How the fight stands once Babcom has moved. The players' view is taken as it is worded."""

    encounter: Encounter
    roster: bool = False
    """Whether to list the units, which is otherwise left to the board."""


class NobodySeated(Event):
    audience = "caller"
    logged = False


class NextTurn(Move[None], verb="next", flags=CommandFlags(settles_itself=True), extras=DICE):
    """GM: start the next turn, and run every timer."""

    minutes: Annotated[int, between(0, 1440)] = 0
    """Let this many minutes pass too, for burns and flushed eyes"""
    after: Unlisted[int | None] = None
    """The turn that a button was made in, so that two clicks advance one turn"""
    checks: Unlisted[bool] = False
    """Whether to ask first if the fight would begin with nobody seated"""

    def plan(self, scene: Scene) -> None:
        scene.require_gm("start the next turn")
        if self.after not in (None, scene.encounter.turn):
            raise Refusal(f"That button is out of date: it is turn {scene.encounter.turn} now.")

    def resolve(self, scene: Scene, _plan: None) -> Sequence[Event]:
        if self.checks and not (scene.encounter.turn or scene.seats.claims) and may_join(scene):
            return [NobodySeated()]
        if verdict := TURN_ORDER.due(scene).verdict:
            scene.encounter.intentions.played_on.append(verdict.key)
        scene.seats.paused = False
        return [*CLOCK.advance(scene, self.minutes), Situation(scene.encounter)]


class PlayedOn(Event):
    """The GM carries on past a verdict."""


class Resumed(Event):
    """The autopilot no longer waits for the GM."""


def is_for(scene: Scene, go: Go) -> bool:
    """Whether a go is the caller's. A co-GM shares the GM's, and in a rehearsal GMs take all."""
    if controller_of(scene, go) != "player":
        return scene.gm
    return scene.owns(go.unit) or (scene.gm and scene.seats.rehearsal)


class DoMine(Move[list[str]], verb="do mine", flags=_MANY_STEPS, command=False):
    """Make the suggested move for each of these goes that is the caller's and still awaited."""

    goes: list[str]
    flown: bool = False
    """The GM has the autopilot take them, whoever's they are, and give no standing order."""

    def plan(self, scene: Scene) -> list[str]:
        scene.require_encounter()
        if self.flown:
            scene.require_gm("hand a go to the autopilot")
        due = TURN_ORDER.due(scene)
        keys = [due.key(go) for go in due.awaited if self.flown or is_for(scene, go)]
        if not (keys := [key for key in keys if key in self.goes]):
            raise Overtaken("That go is over, or is someone else's.")
        return keys

    def resolve(self, table: Scene, keys: list[str]) -> Sequence[Event]:
        scene, events = table.for_babcom(table.encounter), list[Event]()
        for key in keys:
            due = TURN_ORDER.due(scene)
            if go := next((go for go in due.awaited if due.key(go) == key), None):
                best = (
                    TURN_ORDER.own_choice(scene, go)
                    if self.flown
                    else next(TURN_ORDER.suggestions(scene, go))
                )
                events += TURN_ORDER.take(scene, best)
        events += scene.notes.asides
        if self.flown:
            return in_brief(scene, events)
        if len(keys) > _MOST_TOLD_IN_FULL:
            return in_brief(scene, events, f"Played by {table.seats.name(table.user)}")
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
        if (verdict := TURN_ORDER.due(scene).verdict) is None:
            raise Overtaken("The fight is going on already.")
        return verdict

    def resolve(self, scene: Scene, verdict: Verdict) -> Sequence[Event]:
        scene.encounter.intentions.played_on.append(verdict.key)
        return [PlayedOn()]
