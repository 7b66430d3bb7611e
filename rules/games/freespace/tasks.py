"""What flights and ships can be due to do, their habits, and what is suggested for each."""

from dataclasses import replace
from itertools import chain, islice
from typing import Any

from rules.engine.habits import Habit
from rules.engine.moves import Move, Offers
from rules.engine.phases import PASS, Choices, Go, Passing, Task, Tastes, no_offers
from rules.engine.scene import Scene
from rules.games.freespace import mounts, tastes, worth
from rules.games.freespace.criticals import BoostSensors
from rules.games.freespace.flights import BoostShields, Jink
from rules.games.freespace.guns import FireGuns
from rules.games.freespace.impacts import Land
from rules.games.freespace.interception import Intercept
from rules.games.freespace.launches import LaunchMissiles
from rules.games.freespace.locks import LockOn
from rules.games.freespace.moving import CloseIn, GiveRange
from rules.games.freespace.naming import KINDS, Target
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.steps import Step, passing_in
from rules.games.freespace.subspace import JumpOut
from rules.state.freespace import Flight
from rules.state.freespace_ships import Warship
from rules.state.freespace_unit import FreespaceUnit

NEVER = "never"

SHIELD_BOOSTS = Habit(
    "shield boosts",
    {"drained": "when drained", NEVER: NEVER},
    lambda unit: isinstance(unit, Flight) and unit.sheet.boost,
)
SENSOR_BOOSTS = Habit(
    "sensor boosts",
    {NEVER: NEVER, "1": "by 1", "2": "by 2", "3": "by 3"},
    lambda unit: isinstance(unit, Warship) and unit.sheet.weapons,
)
JINKING = Habit(
    "jinking",
    {"threatened": "when threatened", "always": "always", NEVER: NEVER},
    lambda unit: isinstance(unit, Flight) and unit.sheet.jink_limit,
)
INTERCEPTION = Habit(
    "interception",
    {"bombs": "against bombs", "all": "against missiles too", NEVER: NEVER},
    lambda unit: isinstance(unit, Warship) and any(w.intercept for w in unit.sheet.weapons),
)


def _or_pass(best: Offers, *, first: bool = False) -> Choices:
    """Passing is always among the three that are shown."""
    return chain([PASS], best) if first else chain(islice(best, 2), [PASS])


def _boost_shields(scene: Scene, go: Go) -> Choices:
    return _or_pass(BoostShields.offer_of(scene, go.unit))


def _boost_sensors(scene: Scene, go: Go) -> Choices:
    way = SENSOR_BOOSTS.way(scene.encounter, go.unit)
    boosts = (1, 2) if way == NEVER else (int(way),)
    offers = (offer for n in boosts for offer in BoostSensors.offer_of(scene, go.unit, boost=n))
    return _or_pass(offers, first=way == NEVER)


def _launch(scene: Scene, go: Go) -> Choices:
    def offers(flight: Flight) -> Offers:
        for each in tastes.ordnance(scene, flight):
            aim = {"target": each.target.name, "missile": each.missile.name}
            if each.locks:
                yield from LockOn.offer_of(scene, flight, **aim)
                continue
            counts = range(FREESPACE.launch_limit, 0, -1)
            sizes = (LaunchMissiles.offer_of(scene, flight, **aim, count=n) for n in counts)
            yield from islice(chain.from_iterable(sizes), 1)

    return _or_pass(offers(go.unit_as(Flight)))


def _move(scene: Scene, go: Go) -> Choices:
    """A form is never first, since the blue button must end the go by itself."""
    unit = go.unit_as(*KINDS)
    far = tastes.to_close_on(scene, unit)
    staying = [PASS]
    yield from CloseIn.offer_of(scene, unit, target=far.name) if far else staying
    if target := far or tastes.quarry(scene, unit):
        yield GiveRange.form_of(scene, unit, "range facing", target=target.name, moved=True)
    if far:
        yield from staying


def _jump(scene: Scene, go: Go) -> Choices:
    return _or_pass(JumpOut.offer_of(scene, go.unit))


def _jink(scene: Scene, go: Go) -> Choices:
    flight, way = go.unit_as(Flight), JINKING.way(scene.encounter, go.unit)
    wanted = way == "always" or (way != NEVER and tastes.is_threatened(scene, flight))
    limit = flight.sheet.jink_limit
    levels = dict.fromkeys([limit, (limit + 1) // 2])
    offers = (offer for n in levels for offer in Jink.offer_of(scene, flight, levels=n))
    return _or_pass(offers, first=not wanted)


def _defend(scene: Scene, go: Go) -> Choices:
    """Ordinary missiles are left to the armour, unless the owner has said otherwise."""
    wave = tastes.aimed_at(scene.encounter, go.unit_as(*KINDS))
    bombs = [each for each in wave if each.ballistic.missile.slow]
    launchers = dict.fromkeys(each.flight.name for each in bombs or wave)
    aims = [{}] if len(launchers) > 1 else [{"target": name} for name in launchers]
    offers = (offer for aim in aims for offer in Intercept.offer_of(scene, go.unit, **aim))
    wanted = bombs or INTERCEPTION.way(scene.encounter, go.unit) == "all"
    return _or_pass(offers, first=not wanted)


def _fire_at(scene: Scene, unit: Target, volleys: list[tastes.Volley], *kinds: type) -> Offers:
    """The best volley, and then all that bears on each other enemy of these kinds."""
    for volley in volleys[:1]:
        whole = [m.name for m in mounts.ready(scene, unit, volley.target)]
        names = [mount.name for mount in volley.mounts]
        turret = mounts.ALL if names == whole else ", ".join(names)
        yield from FireGuns.offer_of(scene, unit, target=volley.target.name, turret=turret)
    for enemy, _ in worth.priorities(scene.encounter, unit):
        if isinstance(enemy, kinds) and not (volleys and enemy is volleys[0].target):
            yield from FireGuns.offer_of(scene, unit, target=enemy.name, turret=mounts.ALL)


def _broadside(scene: Scene, go: Go) -> Choices:
    ship = go.unit_as(*KINDS)
    volleys = tastes.volleys(scene, ship, KINDS)
    return _or_pass(_fire_at(scene, ship, volleys, *KINDS))


def dogfights(scene: Scene, flight: Flight) -> list[tastes.Volley]:
    """A mount that would do better against a ship is kept for that."""
    volleys = tastes.volleys(scene, flight, KINDS)
    return [volley for volley in volleys if isinstance(volley.target, Flight)]


def _dogfight(scene: Scene, go: Go) -> Choices:
    flight = go.unit_as(Flight)
    bombers = tastes.bombers_to_intercept(scene, flight)[:1]
    defence = (o for each in bombers for o in Intercept.offer_of(scene, flight, target=each.name))
    attack = _fire_at(scene, flight, dogfights(scene, flight), Flight)
    return _or_pass(chain(defence, attack))


def _strike(scene: Scene, go: Go) -> Choices:
    flight = go.unit_as(Flight)
    volleys = tastes.volleys(scene, flight, (Warship,))
    return _or_pass(_fire_at(scene, flight, volleys, Warship))


def _task(key: str, suggest: Tastes, passing: Passing, *moves: type[Move[Any]]) -> Task:
    verbs = tuple(move.verb for move in moves)
    return Task(key, suggest, verbs=verbs, kind=FreespaceUnit, passing=passing)


_NO_BOOST = passing_in(Step.POWER, "boost", "No boost", "makes no boost")
_NO_LAUNCH = passing_in(Step.LAUNCH, "launch", "Launch nothing", "launches nothing")
_NO_MOVE = passing_in(Step.MOVE, "move", "Keep the range", "keeps its distance")
_NO_JUMP = passing_in(Step.MOVE, "jump", "Stay", "stays")
_NO_JINK = passing_in(Step.MOVE, "jink", "No jinking", "does not jink")
_NO_DEFENCE = passing_in(Step.MISSILES, "intercept", "Do not intercept", "does not intercept")
_NO_FIRE = passing_in(Step.SHIPS, "fire", "Hold fire", "holds its fire")
_NO_STRIKE = passing_in(Step.STRIKES, "strike", "Hold fire", "holds its fire")

BOOST_SHIELDS = Task("boost", _boost_shields, habit=SHIELD_BOOSTS, passing=_NO_BOOST)
BOOST_SENSORS = Task("boost", _boost_sensors, habit=SENSOR_BOOSTS, passing=_NO_BOOST)
LAUNCH = _task("lock or launch", _launch, _NO_LAUNCH, LockOn, LaunchMissiles)
MOVE = _task("move", _move, _NO_MOVE, CloseIn)
JUMP = Task("jump", _jump, verbs=(JumpOut.verb,), passing=_NO_JUMP)
JINK = Task("jink", _jink, verbs=(Jink.verb,), habit=JINKING, passing=_NO_JINK)
DEFEND = Task("intercept", _defend, habit=INTERCEPTION, passing=_NO_DEFENCE)
LAND_MISSILES = Task("land", lambda scene, go: Land.offer_of(scene, go.unit, slow=False))
BROADSIDE = _task("fire", _broadside, _NO_FIRE, FireGuns)
DOGFIGHT = _task("fire", _dogfight, _NO_FIRE, FireGuns)
STRIKE = _task("fire", _strike, _NO_STRIKE, FireGuns)
LAND_BOMBS = Task("land", lambda scene, go: Land.offer_of(scene, go.unit, slow=True))
MAY_LAUNCH, MAY_MOVE, MAY_FIRE = (replace(t, suggest=no_offers) for t in (LAUNCH, MOVE, DOGFIGHT))
"""For a unit that nobody waits for, but whose move would still be in turn."""
