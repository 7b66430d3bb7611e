"""The fighters' turn, under each kind of movement.

Ships move and launch first, and their missiles attack last. If people type on past the go of a ship
that has no player, its move or launch lapses, and its guns wait for the end of the turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, filterfalse, islice

from rules.engine.events import Event, Moved
from rules.engine.moves import Offers
from rules.engine.phases import (
    FIRING,
    MOST_SUGGESTED,
    PASS,
    Choices,
    Go,
    Habit,
    Passing,
    Phase,
    Task,
    no_offers,
)
from rules.engine.scene import Scene
from rules.games.fighters import autopilot, destinations
from rules.games.fighters.activation import (
    Activate,
    able_to_act,
    in_order,
    is_firing_round,
    map_in_use,
    take_activation,
)
from rules.games.fighters.autopilot import has_a_shot
from rules.games.fighters.screening import Screen
from rules.games.missiles.strikes import MISSILES_HABIT, StrikeHome, is_about_to_strike
from rules.map.momentum import under_full_thrust
from rules.map.standing_orders import BREAK_OFF, GiveStandingOrder, follow, order_to_follow
from rules.state.fighters import FIGHTERS, IMPULSES, Fighter, impulse_move
from rules.state.fleet.ships import Ship
from rules.state.intentions import StandingOrder
from rules.state.missiles import Salvo
from rules.state.unit import FIRED, MOVED, Unit


def is_patient(scene: Scene) -> bool:
    """Before the last impulse, a long shot is saved for a better one."""
    encounter = scene.encounter
    return map_in_use(encounter).by_impulses and encounter.flying.impulse < IMPULSES


def _craft(go: Go) -> Fighter | Ship:
    assert isinstance(go.unit, Fighter | Ship)
    return go.unit


def _destinations(scene: Scene, go: Go) -> Offers:
    """In contact it is offered places to go, and otherwise orders that last until it is."""
    unit = _craft(go)
    if autopilot.should_flee(scene.encounter, unit) or not destinations.in_contact(scene, unit):
        yield from _orders(scene, go)
        return
    places = destinations.offers(scene, unit)
    best = [*islice(places, MOST_SUGGESTED - 1)]
    yield from best
    order = scene.encounter.intentions.standing.get(unit.id)
    if order and not order.until_contact:
        yield from islice(_orders(scene, go), 1)
    elif best and isinstance(unit, Fighter):
        yield from destinations.making_way(scene, unit, best[0])
    yield from places


def _orders(scene: Scene, go: Go) -> Offers:
    """An order that a threat has interrupted comes first."""
    unit, kept = _craft(go), scene.encounter.intentions.standing.get(go.unit.id)
    wanted = [*islice(autopilot.intents(scene, unit), MOST_SUGGESTED)]
    is_far = not destinations.in_contact(scene, unit)
    for order in wanted:
        order.until_contact = is_far and order.duty != "break off"
    if kept:
        kept = kept.but(alarmed=False)
        wanted = [kept, *(order for order in wanted if order != kept)]
    for order in wanted:
        yield from GiveStandingOrder.offer(scene, unit, order)


def _order_followed(scene: Scene, unit: Fighter | Ship) -> StandingOrder | None:
    """Its standing order, unless that lasts only until contact and an enemy is now near."""
    order = order_to_follow(scene.encounter, unit)
    has_met = order and order.until_contact and destinations.in_contact(scene, unit)
    return None if has_met else order


def make_contact(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """An order that lasts until contact ends, unannounced, with the first move made in contact.

    An enemy that only passes by between two of its moves does not end it.
    """
    standing = scene.encounter.intentions.standing
    for event in events:
        if isinstance(event, Moved) and event.steps and isinstance(event.unit, Fighter | Ship):
            order = standing.get(event.unit.id)
            flies_on = order and order.until_contact
            if flies_on and destinations.in_contact(scene.in_sight(), event.unit, event.path[0]):
                del standing[event.unit.id]
    return []


def _fire(scene: Scene, go: Go) -> Choices:
    unit, good = _craft(go), is_patient(scene)
    if isinstance(unit, Fighter):
        best = autopilot.firing(scene, unit, good=good)
    else:
        best = autopilot.spread(scene, unit, good=good)
    yield from islice(best, 1 if good else 2)
    yield PASS


def _fire_a_gun(scene: Scene, go: Go) -> Offers:
    return autopilot.single_shots(scene, go.unit_as(Ship), good=is_patient(scene))


def _choose(scene: Scene, go: Go) -> Offers:
    """It is best to fire first, and to move last."""
    encounter = scene.encounter
    hostile, firing = encounter.enemies_of(go.unit.side), is_firing_round(encounter)
    for fighter in sorted(able_to_act(scene), key=lambda f: (f.side in hostile) == firing):
        yield from Activate.offer_of(scene, go.unit, unit=fighter.name)


def _launch(scene: Scene, go: Go) -> Choices:
    yield from islice(autopilot.launching(scene, go.unit_as(Ship)), 2)
    yield PASS


def _strike(scene: Scene, go: Go) -> Choices:
    yield from StrikeHome.offer_of(scene, go.unit)
    yield PASS


def _tail(scene: Scene, go: Go) -> Offers:
    return autopilot.tailing(scene, go.unit_as(Fighter))


def _screen(scene: Scene, go: Go) -> Offers:
    ward = autopilot.ward_of(scene.encounter, go.unit)
    return Screen.offer_of(scene, go.unit, ship=ward.name) if ward else iter(())


def _move(scene: Scene, go: Go) -> Offers:
    """By its standing order, or else to the best place, unless an enemy had better go first."""
    unit = _craft(go)
    if order := _order_followed(scene, unit):
        yield from follow(scene, unit, order)
        return
    for best in islice(destinations.offers(scene, unit), 1):
        if isinstance(unit, Fighter) and unit.id not in scene.seats.claims:
            yield from destinations.making_way(scene, unit, best)
        yield best


def has_held(scene: Scene, unit: Unit, what: str) -> bool:
    return bool(scene.has_used(unit, _held(scene, what)))


def _held(scene: Scene, what: str) -> str:
    """Guns get another chance after each impulse. Missiles get one a turn."""
    return f"held {what} in impulse {scene.encounter.flying.impulse if what == 'guns' else 0}"


def _hold(what: str, scene: Scene, unit: Unit) -> Sequence[Event]:
    scene.use(unit, _held(scene, what))
    if isinstance(unit, Fighter) and is_firing_round(scene.encounter):
        return take_activation(scene, unit)
    return []


HOLD_FIRE = Passing("Hold fire", "holds its fire", partial(_hold, "guns"))
HOLD_MISSILES = Passing("Hold the missiles", "holds its fire", partial(_hold, "missiles"))

MOVE = Task("move", _destinations, _move, verbs=("move",), kind=Fighter)
FIRE = Task("fire", _fire, verbs=("dogfight",), kind=Fighter, habit=FIRING, passing=HOLD_FIRE)
LONG_SHOT = Task("fire", no_offers, verbs=("dogfight",), kind=Fighter)
SPARE_PLACE = Habit(
    "spare place",
    {"enemy": "make an enemy move"},
    lambda unit: isinstance(unit, Fighter) and unit.position,
)
"""How a fighter uses its place in the order, when another has already made it move."""
CHOOSE = Task("choose who goes next", _choose, verbs=("activate",), kind=Fighter)
CHOOSE_A_MOVER = replace(CHOOSE, habit=SPARE_PLACE)
STEER = Task("move", _destinations, _move)
GUNS = Task("fire", _fire, _fire_a_gun, habit=FIRING, passing=HOLD_FIRE)
LAUNCH = Task("launch", _launch, habit=FIRING, passing=HOLD_MISSILES)
STRIKE = Task("attack", _strike, habit=MISSILES_HABIT, passing=HOLD_MISSILES)
TAIL = Task("tail", _tail)
SCREEN = Task("screen", _screen)


def phases(scene: Scene) -> Iterator[Phase]:
    encounter = scene.encounter
    impulses, fighters = map_in_use(encounter).by_impulses, encounter.all(Fighter)
    if encounter.intentions.acts_unasked:
        yield Phase("", _precautions(scene), ordered=False, waits=False)
    firing = encounter.flying.active or any(FIRED in fighter.used for fighter in fighters)
    begun = firing or any(MOVED in fighter.used for fighter in fighters)
    if not begun or encounter.flying.round == 1:
        yield Phase(
            "ships", _unless_passed(scene, _ships(scene), begun), ordered=False, waits=False
        )
    if not (begun or impulses):
        yield Phase("", _tails(scene), ordered=False, waits=False)
    if impulses:
        yield from _impulse(scene)
    else:
        moving = not is_firing_round(encounter)
        if moving:
            yield Phase("movement", _activations(scene), waits=False)
        guns = _unless_passed(scene, _guns(scene), firing)
        yield Phase("anti-fighter fire", guns, ordered=False, waits=moving)
        if not moving:
            yield Phase("firing", _activations(scene), waits=False)
        yield Phase("anti-fighter fire", _guns(scene), ordered=False, waits=moving)
    yield Phase("missiles", _strikes(scene), ordered=False)


def _unless_passed(scene: Scene, goes: Iterator[Go], passed: object) -> Iterator[Go]:
    """Once the table has `passed` these goes, only those of players' units are kept."""
    return (go for go in goes if go.unit.id in scene.seats.claims) if passed else goes


def _impulse(scene: Scene) -> Iterator[Phase]:
    """A fighter may fire after its move. Guns and tails come between one impulse and the next."""
    flying, fighters = scene.encounter.flying, scene.encounter.fighting(Fighter)
    name = f"impulse {flying.impulse} of {IMPULSES}"
    aiming = _aiming(scene, [fighter for fighter in fighters if fighter.id in flying.aiming])
    if flying.impulse == flying.round:
        yield Phase(name, chain(aiming, _activations(scene)), waits=False)
    adrift = [f for f in fighters if f.position and not impulse_move(f)]
    yield Phase(name, chain(aiming, _aiming(scene, adrift)), waits=False)
    yield Phase(name, chain(_tails(scene), _guns(scene)), ordered=False, waits=False)
    if flying.impulse < flying.round:
        yield Phase(f"impulse {flying.round} of {IMPULSES}", _activations(scene), waits=False)


def _activations(scene: Scene) -> Iterator[Go]:
    encounter = scene.encounter
    firing = is_firing_round(encounter)
    for fighter, only_chooses in in_order(encounter, able_to_act(scene)):
        if only_chooses:
            yield Go(fighter, CHOOSE if firing else CHOOSE_A_MOVER)
        elif firing:
            yield Go(fighter, FIRE)
        else:
            yield Go(fighter, MOVE, unasked=bool(_order_followed(scene, fighter)))


def _aiming(scene: Scene, fighters: list[Fighter]) -> Iterator[Go]:
    """Nobody is called for a shot that is better saved, though they may take it."""
    for fighter in fighters:
        if FIRED not in fighter.used and not has_held(scene, fighter, "guns"):
            if has_a_shot(scene, fighter, good=is_patient(scene)):
                yield Go(fighter, FIRE)
            else:
                yield Go(fighter, LONG_SHOT, optional=True)


def _guns(scene: Scene) -> Iterator[Go]:
    for ship in scene.encounter.fighting(Ship):
        ready = not has_held(scene, ship, "guns")
        if ready and any(autopilot.worthwhile(scene, ship, good=is_patient(scene))):
            yield Go(ship, GUNS)


def _ships(scene: Scene) -> Iterator[Go]:
    encounter = scene.encounter
    for ship in encounter.fighting(Ship):
        if ship.unable or under_full_thrust(ship):
            continue
        if not has_held(scene, ship, "missiles") and any(autopilot.launching(scene, ship)):
            yield Go(ship, LAUNCH)
        elif encounter.is_mapped and ship.position and ship.thrust and MOVED not in ship.used:
            yield Go(ship, STEER, unasked=bool(_order_followed(scene, ship)))


def _strikes(scene: Scene) -> Iterator[Go]:
    for salvo in scene.encounter.fighting(Salvo):
        if not has_held(scene, salvo, "missiles") and is_about_to_strike(scene, salvo):
            yield Go(salvo, STRIKE)


def _tails(scene: Scene) -> Iterator[Go]:
    encounter = scene.encounter
    for fighter in encounter.fighting(Fighter) if encounter.intentions.acts_unasked else ():
        order = encounter.intentions.standing.get(fighter.id)
        told = bool(order and order.duty == "behind")
        could_fire = fighter.position and FIRED not in fighter.used
        if fighter.id not in encounter.flying.tails and (told or could_fire):
            yield Go(fighter, TAIL, optional=True, unasked=told or scene.automated)


def _precautions(scene: Scene) -> Iterator[Go]:
    """What costs a unit nothing: to screen a ship that is in its care, and to give up and run."""
    encounter, standing = scene.encounter, scene.encounter.intentions.standing
    fighters = encounter.fighting(Fighter)
    craft: list[Fighter | Ship] = [
        *fighters,
        *filterfalse(under_full_thrust, encounter.fighting(Ship)),
    ]
    for unit in craft:
        if unit.id not in standing and autopilot.should_flee(encounter, unit):
            yield Go(unit, BREAK_OFF, optional=True)
    wards = {aim.side for aim in encounter.objectives.values() if aim.unit}
    rearguards = {f.side: f.id for f in fighters if f.side in wards and f.can_fight}.values()
    for fighter in (f for f in fighters if f.id in standing or f.id in rearguards):
        ward = fighter.id not in encounter.flying.screens and autopilot.ward_of(encounter, fighter)
        if not ward:
            continue
        gap = encounter.map.distance(fighter, ward) if ward.position else 0
        if gap <= FIGHTERS.screen_range + 0.5:
            yield Go(fighter, SCREEN, optional=True, unasked=fighter.id in standing)
