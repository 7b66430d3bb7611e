"""The fighters' turn, under each kind of movement.

Ships move and launch first, and their missiles attack last. A table that types may pass by the
go of a ship that has no player, which then lapses or waits at the end.
"""

from collections.abc import Iterator
from itertools import chain, filterfalse

from rules.engine.phases import Go, Phase
from rules.engine.ranges import apart
from rules.engine.scene import Scene
from rules.games.fighters import tasks, tastes
from rules.games.fighters.activation import able_to_act, in_order, is_firing_round, movement_of
from rules.games.fighters.targets import has_a_shot
from rules.games.fighters.tasks import has_held
from rules.games.missiles.steering import is_about_to_strike
from rules.space.arrivals import on_a_map
from rules.space.duties import order_to_follow
from rules.space.momentum import under_full_thrust
from rules.space.standing import BREAK_OFF
from rules.state.fighter import Fighter
from rules.state.fighter_numbers import FIGHTERS, impulse_move
from rules.state.flying import IMPULSES
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.state.unit import FIRED, MOVED


def phases(scene: Scene) -> Iterator[Phase]:
    encounter = scene.encounter
    movement, fighters = movement_of(encounter), encounter.all(Fighter)
    if encounter.intentions.acts_unasked:
        yield Phase("", _precautions(scene), ordered=False, waits=False)
    firing = encounter.flying.active or any(FIRED in fighter.used for fighter in fighters)
    begun = firing or any(MOVED in fighter.used for fighter in fighters)
    if not begun or encounter.flying.round == 1:
        yield Phase(
            "ships", _unless_passed(scene, _ships(scene), begun), ordered=False, waits=False
        )
    if not begun and movement != "impulse":
        yield Phase("", _tails(scene), ordered=False, waits=False)
    if movement == "impulse":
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
    """Nobody's typed command takes another player's go away."""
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
            yield Go(fighter, tasks.CHOOSE)
        elif firing:
            yield Go(fighter, tasks.FIRE)
        else:
            yield Go(fighter, tasks.MOVE, unasked=bool(order_to_follow(encounter, fighter)))


def _aiming(scene: Scene, fighters: list[Fighter]) -> Iterator[Go]:
    """Nobody is called for a shot that is better saved, though they may take it."""
    for fighter in fighters:
        if FIRED not in fighter.used and not has_held(scene, fighter, "guns"):
            if has_a_shot(scene, fighter, good=tasks.is_patient(scene)):
                yield Go(fighter, tasks.FIRE)
            else:
                yield Go(fighter, tasks.LONG_SHOT, optional=True)


def _guns(scene: Scene) -> Iterator[Go]:
    for ship in scene.encounter.fighting(Ship):
        ready = not has_held(scene, ship, "guns")
        if ready and any(tastes.worthwhile(scene, ship, good=tasks.is_patient(scene))):
            yield Go(ship, tasks.GUNS)


def _ships(scene: Scene) -> Iterator[Go]:
    encounter = scene.encounter
    for ship in encounter.fighting(Ship):
        if ship.unable or under_full_thrust(ship):
            continue
        if not has_held(scene, ship, "missiles") and any(tastes.launching(scene, ship)):
            yield Go(ship, tasks.LAUNCH)
        elif on_a_map(encounter) and ship.position and ship.thrust and MOVED not in ship.used:
            yield Go(ship, tasks.STEER, unasked=bool(order_to_follow(encounter, ship)))


def _strikes(scene: Scene) -> Iterator[Go]:
    for salvo in scene.encounter.fighting(Salvo):
        if not has_held(scene, salvo, "missiles") and is_about_to_strike(scene, salvo):
            yield Go(salvo, tasks.STRIKE)


def _tails(scene: Scene) -> Iterator[Go]:
    encounter = scene.encounter
    for fighter in encounter.fighting(Fighter) if encounter.intentions.acts_unasked else ():
        order = encounter.intentions.standing.get(fighter.id)
        told = bool(order and order.duty == "behind")
        if fighter.id not in encounter.flying.tails and (
            told or (fighter.position and FIRED not in fighter.used)
        ):
            yield Go(fighter, tasks.TAIL, optional=True, unasked=told)


def _precautions(scene: Scene) -> Iterator[Go]:
    """What costs a unit nothing: to screen a ship that is in its care, and to give up and run."""
    encounter, standing = scene.encounter, scene.encounter.intentions.standing
    fighters = encounter.fighting(Fighter)
    craft: list[Fighter | Ship] = [
        *fighters,
        *filterfalse(under_full_thrust, encounter.fighting(Ship)),
    ]
    for unit in craft:
        if unit.id not in standing and tastes.should_flee(encounter, unit):
            yield Go(unit, BREAK_OFF, optional=True)
    wards = {aim.side for aim in encounter.objectives.values() if aim.unit}
    rearguards = {f.side: f.id for f in fighters if f.side in wards and f.can_fight}.values()
    for fighter in (f for f in fighters if f.id in standing or f.id in rearguards):
        ward = fighter.id not in encounter.flying.screens and tastes.ward_of(encounter, fighter)
        if ward and not (ward.position and apart(fighter, ward) > FIGHTERS.screen_range + 0.5):
            yield Go(fighter, tasks.SCREEN, optional=True, unasked=fighter.id in standing)
