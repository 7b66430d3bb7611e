"""The one clock, which runs every game's timers, reactions and waiting decisions."""

from collections.abc import Sequence

from rules.engine.decisions import each_waiting, withdraw
from rules.engine.endings import verdict_on
from rules.engine.events import Event
from rules.engine.game import RuleSet, in_play
from rules.engine.scene import Scene
from rules.state.encounter import Decision
from rules.state.unit import Unit


class TurnBegan(Event):
    turn: int
    minutes: int


class Defaulted(Event):
    """Nobody answered, so the next turn took the default."""

    unit: Unit
    choice: str


class Clock:
    def __init__(self, games: tuple[RuleSet, ...]) -> None:
        self._games = games
        self.questions = {each.kind: each for game in games for each in game.questions}

    def settle(self, scene: Scene, events: Sequence[Event]) -> list[Event]:
        """The events, and all that every game makes follow from them."""
        settled = list(events)
        while events:
            games = in_play(self._games, scene.encounter)
            events = [e for game in games for react in game.reactions for e in react(scene, events)]
            settled += events
        return settled

    def advance(self, scene: Scene, minutes: int = 0) -> list[Event]:
        encounter = scene.encounter
        events = self.take_defaults(scene)
        for game in self._games:
            for timer in game.end_turn:
                events += self.settle(scene, timer(scene))
            for slow_timer in game.minutes if minutes else ():
                events += self.settle(scene, slow_timer(scene, minutes))
        is_settled = encounter.turn and verdict_on(encounter.in_sight(), turn_over=True)
        encounter.intentions.settled_in = encounter.turn if is_settled else None
        encounter.intentions.this_turn = []
        encounter.turn += 1
        for unit in encounter.units:
            unit.used.clear()
        events.append(TurnBegan(encounter.turn, minutes))
        for game in self._games:
            for timer in game.start_turn:
                events += self.settle(scene, timer(scene))
        return events

    def answer(self, scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
        withdraw(scene, [decision])
        return self.questions[decision.kind].answer(scene, decision, choice)

    def take_defaults(self, scene: Scene) -> list[Event]:
        """Settle the decisions now waiting. Any that this raises get their own chance."""
        events: list[Event] = []
        for decision in each_waiting(scene):
            if unit := scene.encounter.get(decision.unit, Unit):
                choice = self.questions[decision.kind].default(decision)
                events.append(Defaulted(unit, self.questions[decision.kind].label(choice)))
                about = filter(None, (scene.encounter.get(id, Unit) for id in decision.about))
                with scene.rolling_for(unit, *about):
                    events += self.settle(scene, self.answer(scene, decision, choice))
        return events
