"""Tailing, and the three ways in which a tailer can interrupt the order."""

from collections.abc import Sequence
from typing import Annotated

from rules.basics.geometry import Range, nearest_whole
from rules.basics.task_checks import Contest, roll_contest
from rules.engine import lookup
from rules.engine.chances import Chances, chance_to_win
from rules.engine.decisions import Question, ask, waiting, withdraw
from rules.engine.events import Event, Reading
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import ALL_EXTRAS, ROLL
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy
from rules.engine.targets import measure
from rules.games.fighters.gunnery import possible_attack
from rules.state.encounter import Decision
from rules.state.fighters import FIGHTERS, Fighter
from rules.state.fleet.ships import Ship
from rules.state.unit import MOVED

INTERRUPT, DECLINE = "interrupt", "decline"
_OFFERED = "offered the first shot"


class Tailed(Reading):
    routine = True
    tailer: Fighter
    quarry: Fighter
    contest: Contest


class TailLost(Event):
    routine = True
    tailer: Fighter
    quarry: Fighter


class Interrupted(Event):
    routine = True
    tailer: Fighter
    quarry: Fighter
    how: str | None
    """The kind of one of the `INTERRUPTIONS`, or None if the tailer let it be."""


class Tail(
    Move[tuple[Fighter, Fighter]],
    verb="tail",
    flags=ROLL,
    extras=ALL_EXTRAS,
    label="Tail {target}",
):
    """Get on a fighter's tail, with an opposed pilot check.

    The check is ours [house]. Without a map the GM judges position.
    """

    target: Annotated[str, Enemy(Fighter, types=True)]
    """The quarry"""
    unit: Annotated[str, Actor(Fighter, types=True)] | None = None
    """The tailer. By default your own fighter"""
    range: Text | None = None
    """In MU. By default the map's"""

    def plan(self, scene: Scene) -> tuple[Fighter, Fighter]:
        tailer = lookup.actor(scene, self.unit, Fighter, option="unit")
        aim = lookup.target(scene, self.target, Fighter)
        quarry, typed = aim.unit, (aim.distance, self.range)
        scene.insist_able(tailer)
        scene.insist_present(quarry)
        scene.insist(quarry is not tailer, f"{tailer.name} cannot tail itself.")
        scene.insist(tailer.engines, f"{tailer.name} has no engines, and cannot manoeuvre.")
        apart = measure(scene, tailer, quarry, *typed, assume=scene.encounter.flying.range)
        fault = out_of_position(scene, tailer, quarry, apart)
        scene.insist(not fault, f"{tailer.name} cannot tail {quarry.name}: {fault}.")
        if not scene.asking:
            _insist_on_the_moment(scene, tailer, apart)
        return tailer, quarry

    def resolve(self, scene: Scene, plan: tuple[Fighter, Fighter]) -> Sequence[Event]:
        tailer, quarry = plan
        scene.use(tailer, _this_attempt(scene))
        score = tailer.sheet.pilot + scene.modifier
        contest = roll_contest(scene.dice, score, quarry.sheet.pilot, scene.house)
        if contest.won and tailer.real and quarry.real:
            scene.encounter.flying.tails[tailer.id] = quarry.id
            if order := scene.encounter.intentions.standing.get(quarry.id):
                order.meet_threat()
        return [Tailed(tailer, quarry, contest)]

    def odds(self, scene: Scene, plan: tuple[Fighter, Fighter]) -> Sequence[Event]:
        tailer, quarry = plan
        wins = chance_to_win(tailer.sheet.pilot + scene.modifier, quarry.sheet.pilot, scene.house)
        return [Chances("tailing", (tailer,), quarry, {"to get on its tail": wins})]


def _insist_on_the_moment(scene: Scene, tailer: Fighter, apart: Range) -> None:
    encounter = scene.encounter
    moving = any(MOVED in f.used for f in encounter.all(Fighter) if not f.hidden)
    if encounter.map.by_vectors:
        scene.insist(not moving, "A tail is declared before any fighter moves. Try next turn.")
    if encounter.map.by_impulses and encounter.turn and apart.source == "map":
        scene.insist(moving, "A tail is declared after an impulse. Move first.")
    tried = scene.has_used(tailer, _this_attempt(scene))
    scene.insist(not tried, f"{tailer.name} has just tried to tail.")


def _this_attempt(scene: Scene) -> str:
    return f"tailing in impulse {scene.encounter.flying.impulse}"


def out_of_position(scene: Scene, tailer: Fighter, quarry: Fighter, apart: Range) -> str | None:
    if nearest_whole(apart.length) > FIGHTERS.tail_range:
        return f"it must be within {FIGHTERS.tail_range} MU"
    if not apart.within(scene.house.fire_arc):
        return "the quarry must be in its forward arc"
    back = scene.encounter.map.sight(quarry, tailer) if apart.source == "map" else None
    if back and abs(back.bearing or 0) < 180 - scene.house.fire_arc / 2:
        return "it must be in the quarry's rear arc"
    return None


def pairs(scene: Scene) -> list[tuple[Fighter, Fighter]]:
    get = scene.encounter.get
    found = [(get(a, Fighter), get(b, Fighter)) for a, b in scene.encounter.flying.tails.items()]
    return [(tailer, quarry) for tailer, quarry in found if tailer and quarry]


def check_tails(scene: Scene) -> list[Event]:
    """Under impulses a tail holds for as long as its arcs do at the end of each."""
    events: list[Event] = []
    for tailer, quarry in pairs(scene):
        apart = scene.encounter.map.sight(tailer, quarry)
        if apart and out_of_position(scene, tailer, quarry, apart):
            del scene.encounter.flying.tails[tailer.id]
            events.append(TailLost(tailer, quarry))
    return events


def offer_interruptions(
    scene: Scene, chooser: Fighter, chosen: Fighter | Ship, left: list[Fighter], *, firing: bool
) -> list[Event]:
    """What tailers may do when an opponent makes this choice. `left` have yet to act."""
    offers: list[Event] = []
    for tailer, quarry in pairs(scene):
        if tailer.side == chooser.side or tailer not in left or quarry not in left:
            continue
        if firing and scene.encounter.map.by_vectors:
            attacking = isinstance(chosen, Ship) and possible_attack(scene, quarry, chosen)
            kind = FIRE_FIRST if chosen is quarry or attacking else None
        elif chosen is tailer:
            kind = PASS
        else:
            kind = STEAL if chosen is quarry else None
        if kind is FIRE_FIRST:
            if scene.has_used(tailer, _OFFERED):
                continue
            scene.use(tailer, _OFFERED)
        if kind:
            offers.append(ask(scene, kind, tailer, [INTERRUPT, DECLINE], [quarry]))
    return offers


def offer_steals(scene: Scene, quarry: Fighter, left: list[Fighter]) -> list[Event]:
    """Tailers may also steal when their quarry acts at its own place, without being chosen."""
    return [
        ask(scene, STEAL, tailer, [INTERRUPT, DECLINE], [quarry])
        for tailer, tailed in pairs(scene)
        if tailed is quarry and tailer.side != quarry.side and tailer in left and len(left) > 2
    ]


def interrupt(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    """There is one interruption to an activation [house], so it withdraws the other offers."""
    encounter, flying = scene.encounter, scene.encounter.flying
    tailer = encounter.get(decision.unit, Fighter)
    quarry = encounter.get(flying.tails.get(decision.unit), Fighter)
    if tailer is None or quarry is None:
        return []
    if choice == DECLINE:
        return [Interrupted(tailer, quarry, None)]
    withdraw(scene, waiting(scene, *INTERRUPTIONS))
    if decision.kind == STEAL.kind:
        flying.stolen = tailer.id
    else:
        flying.active = quarry.id if decision.kind == PASS.kind else tailer.id
    return [Interrupted(tailer, quarry, decision.kind)]


def _interruption(kind: str, label: str) -> Question:
    return Question(kind, {INTERRUPT: label, DECLINE: "Let it be"}, interrupt, advises=INTERRUPT)


PASS: Question = _interruption("pass", "Pass")
STEAL: Question = _interruption("steal", "Steal")
FIRE_FIRST = _interruption("fire first", "Fire first")
INTERRUPTIONS: tuple[Question, ...] = PASS, STEAL, FIRE_FIRST
