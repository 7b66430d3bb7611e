"""What fighters, their ships and their missiles can be due to do, and what is suggested for it."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from rules.engine.events import Event
from rules.engine.habits import FIRING
from rules.engine.moves import Offers
from rules.engine.phases import PASS, Choices, Go, Passing, Task, no_offers
from rules.engine.scene import Scene
from rules.games.fighters import tastes
from rules.games.fighters.activation import (
    able_to_act,
    is_firing_round,
    movement_of,
    take_activation,
)
from rules.games.fighters.choosing import Activate
from rules.games.fighters.screening import Screen
from rules.games.missiles.steering import MISSILES_HABIT
from rules.games.missiles.strikes import StrikeHome
from rules.space.standing import Stand
from rules.state.fighter import Fighter
from rules.state.flying import IMPULSES
from rules.state.ship import Ship
from rules.state.unit import Unit


def is_patient(scene: Scene) -> bool:
    """Before the last impulse, a long shot is saved for a better one."""
    encounter = scene.encounter
    return movement_of(encounter) == "impulse" and encounter.flying.impulse < IMPULSES


def _craft(go: Go) -> Fighter | Ship:
    assert isinstance(go.unit, Fighter | Ship)
    return go.unit


def _orders(scene: Scene, go: Go) -> Offers:
    """Standing orders, so that one tap lasts. One that a threat has interrupted comes first."""
    unit, kept = _craft(go), scene.encounter.intentions.standing.get(go.unit.id)
    wanted = list(islice(tastes.intents(scene, unit), 3))
    if kept:
        kept = kept.model_copy(update={"alarmed": False})
        wanted = [kept, *(order for order in wanted if order != kept)]
    for order in wanted:
        yield from Stand.offer(scene, unit, order)


def _fire(scene: Scene, go: Go) -> Choices:
    unit, good = _craft(go), is_patient(scene)
    if isinstance(unit, Fighter):
        best = tastes.firing(scene, unit, good=good)
    else:
        best = tastes.spread(scene, unit, good=good)
    yield from islice(best, 1 if good else 2)
    yield PASS


def _fire_a_gun(scene: Scene, go: Go) -> Offers:
    return tastes.single_shots(scene, go.unit_as(Ship), good=is_patient(scene))


def _choose(scene: Scene, go: Go) -> Offers:
    """It is best to fire first, and to move last."""
    encounter = scene.encounter
    hostile, firing = encounter.enemies_of(go.unit.side), is_firing_round(encounter)
    for fighter in sorted(able_to_act(scene), key=lambda f: (f.side in hostile) == firing):
        yield from Activate.offer_of(scene, go.unit, unit=fighter.name)


def _launch(scene: Scene, go: Go) -> Choices:
    yield from islice(tastes.launching(scene, go.unit_as(Ship)), 2)
    yield PASS


def _strike(scene: Scene, go: Go) -> Choices:
    yield from StrikeHome.offer_of(scene, go.unit)
    yield PASS


def _tail(scene: Scene, go: Go) -> Offers:
    return tastes.tailing(scene, go.unit_as(Fighter))


def _screen(scene: Scene, go: Go) -> Offers:
    ward = tastes.ward_of(scene.encounter, go.unit)
    return Screen.offer_of(scene, go.unit, ship=ward.name) if ward else iter(())


def _move(scene: Scene, go: Go) -> Offers:
    return tastes.moving(scene, _craft(go))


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

MOVE = Task("move", _orders, _move, verbs=("move",), kind=Fighter)
FIRE = Task("fire", _fire, verbs=("dogfight",), kind=Fighter, habit=FIRING, passing=HOLD_FIRE)
LONG_SHOT = Task("fire", no_offers, verbs=("dogfight",), kind=Fighter)
CHOOSE = Task("choose who goes next", _choose, verbs=("activate",), kind=Fighter)
STEER = Task("move", _orders, _move)
GUNS = Task("fire", _fire, _fire_a_gun, habit=FIRING, passing=HOLD_FIRE)
LAUNCH = Task("launch", _launch, habit=FIRING, passing=HOLD_MISSILES)
STRIKE = Task("attack", _strike, habit=MISSILES_HABIT, passing=HOLD_MISSILES)
TAIL = Task("tail", _tail)
SCREEN = Task("screen", _screen)
