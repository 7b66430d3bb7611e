"""Each turn's order of places, and `/fortune`, which can buy the first."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Annotated, Literal

from rules.basics.dice import Dice
from rules.basics.names import unquote
from rules.basics.refusal import Refusal
from rules.campaign.checks import Spent, spend, without_a_unit
from rules.engine import lookup
from rules.engine.damage import Damaged, Repaired, SystemHit
from rules.engine.decisions import waiting, withdraw
from rules.engine.events import Event, Removed, Revealed
from rules.engine.inputs import Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import DICE, FORCE, CommandFlags
from rules.engine.scene import Scene
from rules.engine.spawning import Added
from rules.engine.suggestions import Actor
from rules.games.fighters import activation
from rules.games.fighters.leaders import Chain, feel_losses
from rules.games.fighters.tailing import INTERRUPTIONS
from rules.games.shared.hiding import Hidden
from rules.games.shared.units import Edited
from rules.map.standing_orders import Escaped
from rules.state.campaign import Person
from rules.state.encounter import Encounter
from rules.state.fighters import Fighter, Place
from rules.state.firefight.characters import Character, in_order
from rules.state.unit import Unit


class InitiativeRolled(Event):
    places: tuple[tuple[Fighter, Place], ...]
    in_full: bool


class OrderOnFoot(Event):
    people: tuple[Character, ...]


class RoundEnded(Event):
    """By the GM's word."""


class Initiative(Move[None], verb="initiative", flags=CommandFlags(recalls=True), extras=DICE):
    """Show this turn's order, with its dice.

    The GM rolls it if there is none, and can reroll it or end a round early.
    """

    step: Literal["reroll", "next round"] | None = None
    """GM: roll it again, or go on to the next impulse or to firing"""

    def plan(self, scene: Scene) -> None:
        scene.require_encounter()
        encounter, flying = scene.encounter, scene.encounter.flying
        if (flying.places or _on_foot(encounter)) and not self.step:
            return
        why = "" if self.step else ": there is no order yet, and /next rolls one"
        scene.require_gm(f"do that{why}")
        if self.step != "next round":
            if len(Chain(scene).fighters) < 2:
                raise Refusal("Initiative needs at least two fighters that players can see.")
        elif not encounter.turn or flying.round >= activation.rounds(encounter):
            raise Refusal("There is no later round in this turn. /next starts a new one.")

    def resolve(self, scene: Scene, _plan: None) -> Sequence[Event]:
        if self.step == "next round":
            return [RoundEnded(), *activation.end_round(scene)]
        encounter, people = scene.encounter, _on_foot(scene.encounter)
        if self.step or not (encounter.flying.places or people):
            roll_initiative(scene)
        events: list[Event] = []
        if encounter.flying.places:
            events.append(_as_rolled(encounter, in_full=True))
        if people:
            events.append(OrderOnFoot(people))
        return events


def _on_foot(encounter: Encounter) -> tuple[Character, ...]:
    """Characters act after the fighters, and keep the places that they rolled on entering."""
    seen = encounter.in_sight().fighting(Character)
    return tuple(in_order(who for who in seen if who.place is not None))


def roll_initiative(scene: Scene) -> Sequence[Event]:
    """Every fighter rolls d6 + pilot score + leader's bonus. Hidden ones take no place [house]."""
    chain, flying = Chain(scene), scene.encounter.flying
    flying.places = []
    if len(chain.fighters) < 2:
        return []
    _roll_for(scene, chain, chain.fighters.values())
    return [_as_rolled(scene.encounter, in_full=False)]


def _roll_for(scene: Scene, chain: Chain, fighters: Iterable[Fighter]) -> list[Place]:
    flying, places = scene.encounter.flying, []
    for fighter in fighters:
        bonus, commander = chain.bonus(fighter), chain.commander(fighter)
        fighter.led_by = commander.id if commander and bonus > 0 else None
        die, pilot = scene.dice.roll(), fighter.sheet.pilot
        first = flying.eager.index(fighter.id) + 1 if fighter.id in flying.eager else 0
        places.append(Place(unit=fighter.id, die=die, pilot=pilot, bonus=bonus, first=first))
    flying.places += places
    flying.eager = [id for id in flying.eager if all(id != place.unit for place in places)]
    _roll_off(scene.dice, flying.places)
    flying.sort_places()
    return places


def seat_latecomers(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """A fighter that joins during a turn rolls at once, among the places not yet used [house]."""
    if not (scene.encounter.turn and any(map(_joins_late, events))):
        return []
    chain, flying = Chain(scene), scene.encounter.flying
    seated = {place.unit for place in flying.places}
    late = [fighter for id, fighter in chain.fighters.items() if id not in seated]
    if not late or len(chain.fighters) < 2:
        return []
    places = _roll_for(scene, chain, late)
    for place in places:
        place.taken = place.unit in flying.activated
    return [InitiativeRolled(tuple(zip(late, map(copy, places), strict=True)), in_full=False)]


def _joins_late(event: Event) -> bool:
    """One that appears as the turn begins is in time for everyone's roll."""
    if isinstance(event, Revealed):
        return not event.as_turn_begins
    is_a_change = isinstance(event, Added | Repaired | Edited)
    return is_a_change and not all(unit.hidden for unit in event.units)


def _roll_off(dice: Dice, places: list[Place]) -> None:
    tied: dict[tuple[int, ...], list[Place]] = {}
    for place in places:
        tied.setdefault((place.total, place.pilot, *place.roll_off), []).append(place)
    for rivals in tied.values():
        if len(rivals) > 1:
            for place in rivals:
                place.roll_off.append(dice.roll())
            _roll_off(dice, rivals)


def _as_rolled(encounter: Encounter, *, in_full: bool) -> InitiativeRolled:
    fighters = {fighter.id: fighter for fighter in encounter.all(Fighter)}
    places = [(fighters[p.unit], copy(p)) for p in encounter.flying.places if p.unit in fighters]
    return InitiativeRolled(tuple(places), in_full)


def close_ranks(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """When units are lost, drop their places. A lost leader re-sorts the places not yet used."""
    if not (thinning := [*filter(_thins_the_ranks, events)]):
        return []
    encounter, flying = scene.encounter, scene.encounter.flying
    in_secret = all(event.holds_a_secret and not isinstance(event, Hidden) for event in thinning)
    flying.stand_down({u.id for u in encounter.units if u.hidden or (u.out and not in_secret)})
    withdraw(scene, [d for d in waiting(scene, *INTERRUPTIONS) if d.unit not in flying.tails])
    if in_secret or not any(f.led_by or f.rank != "pilot" for f in encounter.all(Fighter)):
        return []
    losses, chain = feel_losses(scene), Chain(scene)
    for place in flying.places:
        if fighter := chain.fighters.get(place.unit):
            # A new commander's bonus waits for the next roll, and distance counts only then.
            gone = fighter.shaken is not None or not fighter.led_by
            place.bonus = min(place.bonus, chain.bonus(fighter)) if gone else place.bonus
    flying.sort_places()
    return losses


def _thins_the_ranks(event: Event) -> bool:
    if isinstance(event, Damaged | SystemHit):
        return event.out is not None
    return isinstance(event, Removed | Edited | Hidden | Escaped)


class FortuneSpent(Event):
    unit: Unit
    reason: str | None
    """None if it was to go first."""
    next_turn: bool = False


class SpendFortune(Move[tuple[Unit, Place | None] | Person], verb="fortune", extras=FORCE):
    """Spend a point of Fortune: to go first, unless you give a reason.

    Of several who spend it to go first, the last to spend is first [house].
    """

    unit: Annotated[str, Actor(Unit)] | None = None
    """Whose Fortune. By default your own unit's"""
    reason: Text | None = None
    """Any other use"""
    next_turn: bool = False
    """Go first in the next turn. The autopilot leaves no time once a turn has begun"""

    @classmethod
    def variants(cls, _scene: Scene, unit: Unit) -> Iterable[Variant]:
        return [{}, {"next_turn": True}] if isinstance(unit, Fighter) else []

    def plan(self, scene: Scene) -> tuple[Unit, Place | None] | Person:
        if person := without_a_unit(scene, self.unit):
            if self.reason is None:
                raise Refusal(f"{person.name} has no place in the order. Give a reason for it.")
            scene.insist(person.fortune, f"{person.name} has no Fortune left.")
            return person
        scene.require_encounter()
        spender = lookup.actor(scene, self.unit, Unit, option="unit")
        scene.insist(spender.fortune, f"{spender.name} has no Fortune left.")
        flying = scene.encounter.flying
        if self.next_turn:
            if self.reason is not None or not isinstance(spender, Fighter) or spender.out:
                raise Refusal("Only a fighter in the fight goes first, and that takes no reason.")
            scene.insist(spender.id not in flying.eager, f"{spender.name} has done that already.")
        if self.next_turn or self.reason is not None:
            return spender, None
        place = activation.place_of(scene.encounter, spender)
        if place is None:
            raise Refusal(
                f"{spender.name} has no place in the order. Add next-turn:True, or a reason."
            )
        begun = flying.round > 1 or flying.activated or flying.active
        scene.insist(not begun, "It is too late to go first in this turn. Add next-turn:True.")
        scene.insist(place is not flying.places[0], f"{spender.name} is first already.")
        return spender, place

    def resolve(self, scene: Scene, plan: tuple[Unit, Place | None] | Person) -> Sequence[Event]:
        if isinstance(plan, Person):
            return [Spent(plan.name, unquote(self.reason or ""), spend(scene, plan))]
        spender, place = plan
        flying = scene.encounter.flying
        spender.fortune = max(0, spender.fortune - 1)
        if place:
            place.first = max(other.first for other in flying.places) + 1
            flying.sort_places()
        if self.next_turn:
            flying.eager = [*(id for id in flying.eager if id != spender.id), spender.id]
        return [FortuneSpent(spender, self.reason and unquote(self.reason), self.next_turn)]
