"""Activations: each place in the order chooses any fighter to go next.

A place is used by its owner's choice or its own fighter's action, never by another's [house].
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.basics.refusal import Refusal, listing
from rules.engine import lookup
from rules.engine.decisions import waiting, withdraw
from rules.engine.events import Event, Moved
from rules.engine.moves import Move, Variant
from rules.engine.orders import CommandFlags
from rules.engine.phases import Passed
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.games.fighters import tailing
from rules.games.fighters.autopilot import has_a_shot
from rules.games.fighters.gunnery import Fired
from rules.games.fighters.screening import keep_station
from rules.map.moving import follow_move, has_moved
from rules.state.encounter import Encounter
from rules.state.fighters import IMPULSES, Fighter, Flying, Place, impulse_move
from rules.state.fleet.ships import Ship
from rules.state.map import NO_MAP, Map
from rules.state.unit import FIRED, MOVED, Unit


class Activated(Event):
    routine = True
    chooser: Fighter
    unit: Fighter | Ship
    to_fire: bool


class RanAhead(Event):
    """It has moved in an impulse that the table has yet to reach."""

    routine = True
    fighter: Fighter
    impulse: int


def map_in_use(encounter: Encounter) -> Map:
    """Until somebody has been put on the map, fighters take their turn as if there were none."""
    return encounter.map if encounter.is_mapped else NO_MAP


def rounds(encounter: Encounter) -> int:
    """The rounds of activations in a turn. Vector movement has one to move and one to fire."""
    map = map_in_use(encounter)
    if map.by_impulses:
        return IMPULSES
    return 2 if map.by_vectors else 1


def is_firing_round(encounter: Encounter) -> bool:
    """Where a fighter does not move, its activation is its shot."""
    map = map_in_use(encounter)
    return encounter.flying.round > 1 if map.by_vectors else not map.by_impulses


def fires_in_order(encounter: Encounter) -> bool:
    """Under vector movement fighters fire in the order of their own places [house]."""
    return map_in_use(encounter).by_vectors and encounter.flying.round > 1


def yet_to_act(encounter: Encounter) -> list[Fighter]:
    """What a fighter has done counts, even if it was hidden or out of the order at the time."""
    return list(_yet_to_act(encounter))


def _yet_to_act(encounter: Encounter) -> Iterator[Fighter]:
    activated, firing = set(encounter.flying.activated), is_firing_round(encounter)
    impulses = map_in_use(encounter).by_impulses
    return (
        fighter
        for fighter in encounter.units
        if fighter.id not in activated and isinstance(fighter, Fighter)
        if not fighter.hidden and (impulses or FIRED not in fighter.used)
        if (fighter.can_fight if firing else not fighter.out and _can_move(encounter, fighter))
    )


def able_to_act(scene: Scene) -> list[Fighter]:
    """Those that have yet to act, and have something to do."""
    encounter, left = scene.encounter, yet_to_act(scene.encounter)
    if not is_firing_round(encounter):
        return left
    # Off the map a unit that is breaking off does nothing else.
    orders, mapless = encounter.intentions.standing, not encounter.is_mapped
    fleeing = {id for id, order in orders.items() if mapless and order.duty == "break off"}
    known: dict[object, bool] = {}

    def can_fire(fighter: Fighter) -> bool:
        """Every call asks this of every fighter. Off the map, fresh ones of a type are alike."""
        fresh = not (fighter.position or fighter.failures or fighter.used)
        kind = (fighter.side, id(fighter.sheet)) if fresh else fighter.id
        if kind not in known:
            known[kind] = has_a_shot(scene, fighter)
        return known[kind]

    return [fighter for fighter in left if fighter.id not in fleeing and can_fire(fighter)]


def _can_move(encounter: Encounter, fighter: Fighter) -> bool:
    return bool(fighter.position and impulse_move(fighter) and not has_moved(encounter, fighter))


def in_order(encounter: Encounter, left: Sequence[Fighter]) -> Iterator[tuple[Fighter, bool]]:
    """The fighters in order, as far as it is known, each with whether it only chooses another.

    One that was made to act early still has its place, and uses it to choose who goes next.
    If only one is left to choose, that one simply goes [house].
    """
    flying, waiting = encounter.flying, {fighter.id: fighter for fighter in left}
    if active := waiting.pop(flying.active or 0, None):
        yield active, False
        return
    for place in () if fires_in_order(encounter) else flying.places:
        if place.taken:
            continue
        if own := waiting.pop(place.unit, None):
            yield own, False
        elif len(waiting) > 1 and place.unit in flying.activated:
            chooser = encounter.get(place.unit, Fighter)
            if chooser and len(waiting) == len(left):
                yield chooser, True
            return
    ranks = {place.unit: rank for rank, place in enumerate(flying.places)}
    for fighter in sorted(waiting.values(), key=lambda each: ranks.get(each.id, len(ranks))):
        yield fighter, False


def _next_to_go(encounter: Encounter, left: Sequence[Fighter]) -> Fighter | None:
    return next((fighter for fighter, _ in in_order(encounter, left)), None)


def place_of(encounter: Encounter, fighter: Unit) -> Place | None:
    return next((place for place in encounter.flying.places if place.unit == fighter.id), None)


def take_activation(scene: Scene, fighter: Fighter) -> list[Event]:
    """A fighter has acted, and its tailers may steal the next activation if nobody chose it."""
    encounter, flying = scene.encounter, scene.encounter.flying
    if fighter.hidden or not fighter.real or not encounter.turn:
        return []
    flying.impulse = flying.round
    offers = []
    if fighter.id in flying.activated:
        return []
    if flying.active == fighter.id:
        flying.active = None
        withdraw(scene, waiting(scene, tailing.PASS, tailing.FIRE_FIRST))
    elif (place := place_of(encounter, fighter)) and not place.taken:
        place.taken = True
        withdraw(scene, waiting(scene, tailing.STEAL))
        if fighter.id in flying.tails.values() and not fires_in_order(encounter):
            offers = tailing.offer_steals(scene, fighter, yet_to_act(encounter))
    flying.activated.append(fighter.id)
    return offers


@follow_move.register
def _(fighter: Fighter, scene: Scene, moved: Moved) -> Sequence[Event]:
    encounter = scene.encounter
    events: list[Event] = [moved, *keep_station(scene, fighter)]
    if is_firing_round(encounter) or fighter.hidden or not encounter.turn:
        return events
    flying, impulse = encounter.flying, scene.has_used(fighter, MOVED)
    if not encounter.map.by_impulses:
        return events + take_activation(scene, fighter)
    # Friends that moved just before it may still fire, since a run of one side acts together.
    friends = {unit.id for unit in encounter.units if unit.side == fighter.side}
    kept = flying.aiming if flying.impulse == flying.round else []
    flying.aiming = [*(id for id in kept if id in friends and id != fighter.id), fighter.id]
    events += close_rounds(scene) if impulse > flying.round else []
    if impulse > flying.round:
        return [*events, RanAhead(fighter, impulse)]
    return events + take_activation(scene, fighter)


def end_round(scene: Scene) -> list[Event]:
    """The GM ends the round early, and those that have just moved lose their chance to fire."""
    flying = scene.encounter.flying
    flying.impulse, flying.aiming = flying.round + 1, []
    return _begin_round(scene)


def _begin_round(scene: Scene) -> list[Event]:
    encounter, flying = scene.encounter, scene.encounter.flying
    flying.round, flying.activated, flying.active, flying.stolen = flying.round + 1, [], None, None
    for place in flying.places:
        place.taken = False
    withdraw(scene, waiting(scene, *tailing.INTERRUPTIONS))
    return tailing.check_tails(scene) if encounter.map.by_impulses else []


def close_rounds(scene: Scene) -> list[Event]:
    """A round is over when nobody is left to move in it, which may be so from its start."""
    encounter, events = scene.encounter, []
    last = rounds(encounter)
    while encounter.flying.round < last and not _anyone_to_move(encounter):
        events += _begin_round(scene)
    return events


def _anyone_to_move(encounter: Encounter) -> bool:
    """One that has yet to be put on the map holds the round open, as a latecomer would."""
    if any(_yet_to_act(encounter)):
        return True
    fighters = [f for f in encounter.fighting(Fighter) if not f.hidden]
    return not fighters or any(not f.position for f in fighters)


def keep_order(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """Count shots as activations, start each new round, and let tailers interrupt."""
    encounter = scene.encounter
    flying = scene.encounter.flying
    news: list[Event] = []
    if not encounter.turn:
        return []
    for event in events:
        if isinstance(event, Fired) and not map_in_use(encounter).by_impulses:
            news += take_activation(scene, event.attack.firer)
    news += close_rounds(scene)
    if flying.tails and not flying.active:
        news += _activate_for_tailers(scene)
    return news


def _activate_for_tailers(scene: Scene) -> list[Event]:
    """A stolen activation takes the next place. A tailer may fire just before its quarry does."""
    encounter, flying, left = scene.encounter, scene.encounter.flying, able_to_act(scene)
    chooser = _next_to_go(encounter, left)
    thief = encounter.get(flying.stolen, Fighter)
    flying.stolen = None
    if chooser and thief and any(thief is fighter for fighter in left):
        flying.active = thief.id
        if place := place_of(encounter, chooser):
            place.taken = True
        return [Activated(chooser, thief, is_firing_round(encounter))]
    if chooser and fires_in_order(encounter):
        return tailing.offer_interruptions(scene, chooser, chooser, left, firing=True)
    return []


def clear_order(scene: Scene) -> Sequence[Event]:
    """Tails lapse with the turn. Screens stand for as long as they keep station [house]."""
    last = scene.encounter.flying
    scene.encounter.flying = Flying(screens=last.screens, eager=last.eager, range=last.range)
    return []


@dataclass(frozen=True)
class Activation:
    place: Place
    chooser: Fighter
    chosen: Fighter | Ship


Choosing = tuple[Fighter | None, Activation | None]
"""An active fighter that is passed over, and the choice, if anyone is then left to choose."""


def _names_yet_to_act(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (fighter.name for fighter in yet_to_act(scene.view))


class Activate(Move[Choosing], verb="activate", flags=CommandFlags(gives_way=True)):
    """Use your place in the order to choose who goes next.

    Choosing again while a fighter is still active passes it over, but costs it no move.
    """

    unit: Annotated[str, Suggest(_names_yet_to_act)] | None = None
    """Any fighter that has yet to act, even an enemy. By default your own"""

    @classmethod
    def variants(cls, scene: Scene, unit: Unit) -> Iterable[Variant]:
        encounter = scene.encounter
        if not isinstance(unit, Fighter) or encounter.flying.active or fires_in_order(encounter):
            return []
        left = able_to_act(scene) if encounter.turn else []
        chooser = _next_to_go(encounter, left)
        return [{"unit": other.name} for other in left if chooser is unit and other is not unit]

    def plan(self, scene: Scene) -> Choosing:
        scene.require_encounter()
        encounter = scene.encounter
        passed = encounter.get(encounter.flying.active, Fighter)
        if passed and not (scene.gm or scene.owns(passed)):
            raise Refusal(f"{passed.name} is active, and has yet to move or fire.")
        left = [fighter for fighter in able_to_act(scene) if fighter is not passed]
        return passed, None if passed and not left else self._choice(scene, left)

    def _choice(self, scene: Scene, left: list[Fighter]) -> Activation:
        encounter = scene.encounter
        chooser = _next_to_go(encounter, left if encounter.turn else [])
        place = place_of(encounter, chooser) if chooser else None
        if place is None or chooser is None:
            raise Refusal("Nobody has a choice to make. /next starts a turn and rolls initiative.")
        if not (scene.gm or scene.owns(chooser)):
            raise Refusal(f"The choice is {chooser.name}'s. You can still move and fire your own.")
        kinds: tuple[type[Fighter | Ship], ...] = Fighter, Ship
        chosen = lookup.find(scene, self.unit, *kinds) if self.unit else chooser
        if isinstance(chosen, Ship):
            if not fires_in_order(encounter):
                raise Refusal("A ship needs no activation. It fires with /af-fire at any time.")
        elif chosen not in left:
            others = listing((fighter.name for fighter in left), most=6)
            raise Refusal(
                f"{chosen.name} has no activation left in this round, or no shot. Choose {others}."
            )
        return Activation(place, chooser, chosen)

    def resolve(self, scene: Scene, plan: Choosing) -> Sequence[Event]:
        encounter = scene.encounter
        passed, choice = plan
        events = [Passed(passed, "waits"), *take_activation(scene, passed)] if passed else []
        if choice is None:
            return events
        withdraw(scene, waiting(scene, tailing.STEAL))
        chooser, chosen = choice.chooser, choice.chosen
        scene.use(chooser, "chose")  # Its go is then a new one, with fresh offers.
        firing, left = is_firing_round(encounter), yet_to_act(encounter)
        if isinstance(chosen, Fighter):
            encounter.flying.active, choice.place.taken = chosen.id, True
        offers = tailing.offer_interruptions(scene, chooser, chosen, left, firing=firing)
        return [*events, Activated(chooser, chosen, firing), *offers]
