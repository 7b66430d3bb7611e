"""Grenades on a deck plan: where one lands, and where those beside it can dive [house]."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.basics.geometry import Cell
from rules.basics.names import choose
from rules.basics.refusal import Incomplete, Refusal
from rules.basics.task_checks import TaskRoll, read_difficulty, roll_task
from rules.engine.chances import chance_to_pass
from rules.engine.events import Event, Reading
from rules.engine.lookup import Listed
from rules.engine.scene import Scene
from rules.games.firefight.gas import breathe
from rules.games.firefight.ground import cell_of, deck_of, people_at
from rules.games.firefight.numbers import COVER, DECKS, GRENADES
from rules.games.firefight.walking import Walked, arrive
from rules.map.placing import Placed
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Payload


class Aim(NamedTuple):
    at: Cell
    steps: int
    """From the thrower. With none, it is dropped and needs no check."""


class Lobbed(Reading):
    routine = True
    thrower: Character
    task: TaskRoll
    aimed_at: str
    lands_at: str


class DiveRolled(Reading):
    routine = True
    character: Character
    task: TaskRoll


def plan_aim(
    scene: Scene, who: Character | None, place: str | None, named: Sequence[Listed[Character]]
) -> Aim | None:
    """At a place, or at that of the people who are named. None if it is not on a deck plan."""
    deck = scene.encounter.map.deck
    cells = {cell_of(scene.encounter, each.unit) for each in named}
    if place and named:
        raise Refusal("A grenade catches everyone in a place. Give the place, or someone there.")
    if place and deck is None:
        raise Refusal("Only a deck plan has places. Name who is near it, in the targets option.")
    if deck is None or cells == {None} or (scene.asking and not (place or named)):
        return None
    if len(cells) > 1 or any(each.distance is not None for each in named):
        raise Refusal("On a deck plan a grenade lands in one place. Name it, in the at option.")
    if (at := choose(place, deck.by_name, "place") if place else next(iter(cells), None)) is None:
        raise Incomplete("Name the place that it is thrown at, in the at option.", "at")
    if who is None or (here := cell_of(scene.encounter, who)) is None:
        return Aim(at, 0)
    steps, farthest = here.steps_to(at), len(DECKS.throws) - 1
    if obstacle := deck.obstacle(here, at):
        scene.insist(False, f"{who.name} cannot see {deck[at].name}: {obstacle} is in the way.")
    scene.insist(steps <= farthest, f"That is {steps} steps, and a throw is {farthest} at most.")
    return Aim(at, min(steps, farthest))


def chance_on_target(scene: Scene, who: Character, steps: int) -> Fraction:
    score = who.sheet.ability - who.impairment + scene.modifier
    return chance_to_pass(score, DECKS.throws[steps], scene.house) if steps else Fraction(1)


def lob(scene: Scene, who: Character, aim: Aim) -> tuple[Cell, Lobbed]:
    """A miss lands in a neighbouring place, but never the thrower's or beyond a shut door."""
    deck, at = deck_of(scene.encounter), aim.at
    score = who.sheet.ability - who.impairment + scene.modifier
    task = roll_task(scene.dice, score, DECKS.throws[aim.steps], scene.house)
    astray = [cell for cell in deck.open_neighbours(at) if cell != cell_of(scene.encounter, who)]
    if astray and not task.success:
        at = astray[scene.dice.roll(len(astray)) - 1 if astray[1:] else 0]
    return at, Lobbed(who, task, deck[aim.at].name, deck[at].name)


def ways_out(encounter: Encounter, who: Character) -> list[Cell]:
    """Where they could dive, the best first. Their own place means behind its cover."""
    if (here := cell_of(encounter, who)) is None:
        return []
    deck, hostile, fight = deck_of(encounter), encounter.enemies_of(who.side), encounter.personal
    hazards = {each.at for each in fight.grenades} | {c.at for c in fight.clouds if not c.hidden}

    def badness(cell: Cell) -> tuple[bool, bool, int]:
        there = (each for each in people_at(encounter, cell) if each.can_fight and not each.hidden)
        is_held = any(each.side in hostile for each in there)
        return cell in hazards and cell != here, is_held, -COVER[deck[cell].cover]

    behind_cover = [here] if deck[here].cover in DECKS.blast_cover else []
    return sorted([*deck.open_neighbours(here), *behind_cover], key=badness)


def dive(
    scene: Scene, who: Character, chosen: Cell | None, payload: Payload
) -> tuple[bool, list[Event]]:
    """Whether they get clear, and the events. If the chosen way has shut, they take the best."""
    encounter, kind = scene.encounter, GRENADES[payload.kind]
    here, ways = cell_of(encounter, who), ways_out(encounter, who)
    events: list[Event] = []
    if not (here and ways):
        return False, []
    to = chosen if chosen and chosen in ways else ways[0]
    if to != here and kind.radius >= DECKS.wide_blast:
        score = who.sheet.initiative - who.impairment
        with scene.rolling_for(who):
            task = roll_task(scene.dice, score, read_difficulty(DECKS.dive), scene.house)
        events.append(DiveRolled(who, task))
        if not task.success:
            return False, events
    dived = arrive(encounter, who, [*dict.fromkeys([here, to])], runs=False)
    return to != here or not kind.gas, [*events, replace(dived, dived=True)]


def follow_people(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """Gas and grenades stay where they are. Whoever walks into gas checks against it at once."""
    encounter = scene.encounter
    checks: list[Event] = []
    if encounter.map.deck is None or not (encounter.personal.clouds or encounter.personal.grenades):
        return []
    for cloud in encounter.personal.clouds:
        if cloud.at is None:
            continue
        cloud.inside = [who.id for who in people_at(encounter, cloud.at)]
        for event in events:
            if isinstance(event, Walked) and cloud.at.point in event.path[1:]:
                checks += breathe(scene, cloud, event.unit.id)
    for grenade in encounter.personal.grenades:
        if grenade.at:
            there = {who.id for who in people_at(encounter, grenade.at)}
            came = there & {e.unit.id for e in events if isinstance(e, Walked | Placed)}
            kept = {id: s for id, s in grenade.near.items() if id in there or s == "caught"}
            grenade.near = {id: kept.get(id, "stay") for id in [*kept, *sorted(came)]}
    return checks
