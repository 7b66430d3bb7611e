"""A Freespace turn, step by step [core]. All that is done within one step is simultaneous."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from rules.engine.moves import Move, Offers
from rules.engine.phases import (
    ASK,
    PASS,
    Choices,
    Go,
    Habit,
    Passing,
    Phase,
    Suggester,
    Task,
    has_passed,
    no_offers,
)
from rules.engine.scene import Scene
from rules.games.freespace import autopilot, criticals, destinations, flights, mounts
from rules.games.freespace.bearings import stance_of
from rules.games.freespace.criticals import BoostSensors
from rules.games.freespace.defences import Intercept
from rules.games.freespace.flights import BoostShields, Jink
from rules.games.freespace.guns import FireGuns
from rules.games.freespace.hex_moves import has_to_move, most_jinking, place_of
from rules.games.freespace.impacts import Land, inbound
from rules.games.freespace.launches import LaunchMissiles
from rules.games.freespace.locks import LockOn
from rules.games.freespace.mounts import has_fired
from rules.games.freespace.moving import CloseIn, GiveRange
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.ranges import KINDS, Target, in_view
from rules.games.freespace.steps import TurnStep, passing_in
from rules.games.freespace.subspace import JUMPED, JumpOut
from rules.map.moving import MoveUnits
from rules.map.standing_orders import GiveStandingOrder
from rules.state.freespace.flights import Flight
from rules.state.freespace.ships import FreespaceUnit, Warship
from rules.state.intentions import StandingOrder
from rules.state.unit import MOVED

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
NAMES = {
    TurnStep.POWER: "shields and sensors",
    TurnStep.LAUNCH: "locks and launches",
    TurnStep.MOVE: "movement and jinking",
    TurnStep.MISSILES: "missiles land",
    TurnStep.SHIPS: "ships fire",
    TurnStep.FLIGHTS: "flights fire at flights",
    TurnStep.STRIKES: "flights attack ships",
}
Goes = Callable[[Scene, Target], Iterator[Go]]
"""What one unit has left to do in a step."""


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
        for each in autopilot.ordnance(scene, flight):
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
    far = autopilot.to_close_on(scene, unit)
    staying = [PASS]
    yield from CloseIn.offer_of(scene, unit, target=far.name) if far else staying
    if target := far or autopilot.quarry(scene, unit):
        yield GiveRange.form_of(scene, unit, "range facing", target=target.name, moved=True)
    if far:
        yield from staying


def _places(scene: Scene, go: Go) -> Offers:
    """Far from the enemy, one tap flies on."""
    unit = go.unit_as(*KINDS)
    if not destinations.in_contact(scene, unit) and (quarry := autopilot.quarry(scene, unit)):
        order = StandingOrder(duty="close", unit=quarry.id, until_contact=True)
        yield from GiveStandingOrder.offer(scene, unit, order)
    yield from destinations.offers(scene, unit)


def _fly(scene: Scene, go: Go) -> Offers:
    unit = go.unit_as(*KINDS)
    order = destinations.order_followed(scene, unit)
    if order and order.duty == "hold":
        yield from MoveUnits.offer_of(scene, unit, orders="hold")
    yield from destinations.offers(scene, unit)


def _jump(scene: Scene, go: Go) -> Choices:
    return _or_pass(JumpOut.offer_of(scene, go.unit))


def _jink(scene: Scene, go: Go) -> Choices:
    flight, way = go.unit_as(Flight), JINKING.way(scene.encounter, go.unit)
    wanted = way == "always" or (way != NEVER and autopilot.is_threatened(scene, flight))
    limit = most_jinking(flight)
    levels = dict.fromkeys([limit, (limit + 1) // 2])
    offers = (offer for n in levels for offer in Jink.offer_of(scene, flight, levels=n))
    return _or_pass(offers, first=not wanted)


def _defend(scene: Scene, go: Go) -> Choices:
    """Ordinary missiles are left to the armour, unless the owner has said otherwise."""
    wave = autopilot.aimed_at(scene.encounter, go.unit_as(*KINDS))
    bombs = [each for each in wave if each.ballistic.missile.slow]
    launchers = dict.fromkeys(each.flight.name for each in bombs or wave)
    aims = [{}] if len(launchers) > 1 else [{"target": name} for name in launchers]
    offers = (offer for aim in aims for offer in Intercept.offer_of(scene, go.unit, **aim))
    wanted = bombs or INTERCEPTION.way(scene.encounter, go.unit) == "all"
    return _or_pass(offers, first=not wanted)


def _fire_at(
    scene: Scene, unit: Target, volleys: list[autopilot.MountsAtTarget], *kinds: type
) -> Offers:
    """The best volley, and then all that bears on each other enemy of these kinds."""
    for volley in volleys[:1]:
        whole = [m.name for m in mounts.ready(scene, unit, volley.target)]
        names = [mount.name for mount in volley.mounts]
        turret = mounts.ALL if names == whole else ", ".join(names)
        yield from FireGuns.offer_of(scene, unit, target=volley.target.name, turret=turret)
    for enemy, _ in autopilot.priorities(scene.encounter, unit):
        if isinstance(enemy, kinds) and not (volleys and enemy is volleys[0].target):
            yield from FireGuns.offer_of(scene, unit, target=enemy.name, turret=mounts.ALL)


def _broadside(scene: Scene, go: Go) -> Choices:
    ship = go.unit_as(*KINDS)
    volleys = autopilot.volleys(scene, ship, KINDS)
    return _or_pass(_fire_at(scene, ship, volleys, *KINDS))


def dogfights(scene: Scene, flight: Flight) -> list[autopilot.MountsAtTarget]:
    """A mount that would do better against a ship is kept for that."""
    volleys = autopilot.volleys(scene, flight, KINDS)
    return [volley for volley in volleys if isinstance(volley.target, Flight)]


def _dogfight(scene: Scene, go: Go) -> Choices:
    flight = go.unit_as(Flight)
    bombers = autopilot.bombers_to_intercept(scene, flight)[:1]
    defence = (o for each in bombers for o in Intercept.offer_of(scene, flight, target=each.name))
    attack = _fire_at(scene, flight, dogfights(scene, flight), Flight)
    return _or_pass(chain(defence, attack))


def _strike(scene: Scene, go: Go) -> Choices:
    flight = go.unit_as(Flight)
    volleys = autopilot.volleys(scene, flight, (Warship,))
    return _or_pass(_fire_at(scene, flight, volleys, Warship))


def _task(key: str, suggest: Suggester, passing: Passing, *moves: type[Move[Any]]) -> Task:
    verbs = tuple(move.verb for move in moves)
    return Task(key, suggest, verbs=verbs, kind=FreespaceUnit, passing=passing)


_NO_BOOST = passing_in(TurnStep.POWER, "boost", "No boost", "makes no boost")
_NO_LAUNCH = passing_in(TurnStep.LAUNCH, "launch", "Launch nothing", "launches nothing")
_NO_MOVE = passing_in(TurnStep.MOVE, "move", "Keep the range", "keeps its distance")
_NO_JUMP = passing_in(TurnStep.MOVE, "jump", "Stay", "stays")
_NO_JINK = passing_in(TurnStep.MOVE, "jink", "No jinking", "does not jink")
_NO_DEFENCE = passing_in(TurnStep.MISSILES, "intercept", "Do not intercept", "does not intercept")
_NO_FIRE = passing_in(TurnStep.SHIPS, "fire", "Hold fire", "holds its fire")
_NO_STRIKE = passing_in(TurnStep.STRIKES, "strike", "Hold fire", "holds its fire")

BOOST_SHIELDS = Task("boost", _boost_shields, habit=SHIELD_BOOSTS, passing=_NO_BOOST)
BOOST_SENSORS = Task("boost", _boost_sensors, habit=SENSOR_BOOSTS, passing=_NO_BOOST)
LAUNCH = _task("lock or launch", _launch, _NO_LAUNCH, LockOn, LaunchMissiles)
MOVE = _task("move", _move, _NO_MOVE, CloseIn)
FLY = Task("move", _places, _fly, verbs=(MoveUnits.verb,), kind=FreespaceUnit)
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


def phases(scene: Scene) -> Iterator[Phase]:
    """A table may type its way past a step. Fire that it has passed by then waits at the end."""
    units, reached = [*in_view(scene.encounter)], scene.encounter.freespace.step
    for step in (*range(reached, len(TurnStep)), *range(TurnStep.MISSILES, reached)):
        yield from _step(scene, units, TurnStep(step))
    yield Phase("bombs land", _landing(scene, units, slow=True))


def _step(scene: Scene, units: Sequence[Target], step: TurnStep) -> Iterator[Phase]:
    """The autopilot goes first, to save a message, but closes only once people have given ranges.

    On the hex map, units move in the order of their initiative instead.
    """
    flown = {unit.id for unit in units if scene.autopilot_plays(unit)}
    if step is TurnStep.MOVE:
        movers = sorted(filter(has_to_move, units), key=place_of)
        orders = (destinations.order_followed(scene, unit) for unit in movers)
        flying = (Go(unit, FLY, unasked=bool(o)) for unit, o in zip(movers, orders, strict=True))
        yield Phase(NAMES[step], flying)
    for goes in _GOES[step]:
        for automatic in (False, True) if goes is _moves else (True, False):
            own = [unit for unit in units if (unit.id in flown) == automatic]
            left = _each(scene, own, goes)
            yield Phase(NAMES[step], _required(left) if automatic else left, ordered=automatic)
    if step is TurnStep.MISSILES:
        yield Phase(NAMES[step], _landing(scene, units, slow=False))


def _each(scene: Scene, units: Sequence[Target], goes: Goes) -> Iterator[Go]:
    return chain.from_iterable(goes(scene, unit) for unit in units)


def _required(goes: Iterator[Go]) -> Iterator[Go]:
    return (go for go in goes if not go.optional)


def _has(habit: Habit, scene: Scene, unit: Target) -> bool:
    return not unit.out and bool(habit.fits(unit)) and _way(habit, scene, unit) != NEVER


def _way(habit: Habit, scene: Scene, unit: Target) -> str:
    return habit.chosen(scene.encounter, unit)


def _boosts(scene: Scene, unit: Target) -> Iterator[Go]:
    if has_passed(unit, "boost") or {flights.BOOSTED, criticals.BOOSTED} & unit.used.keys():
        return
    if isinstance(unit, Flight):
        if _has(SHIELD_BOOSTS, scene, unit) and flights.is_drained(unit):
            yield Go(unit, BOOST_SHIELDS)
    elif _has(SENSOR_BOOSTS, scene, unit) and unit.boxes("sensors"):
        yield Go(unit, BOOST_SENSORS)


def _launches(scene: Scene, unit: Target) -> Iterator[Go]:
    if isinstance(unit, Flight):
        waiting = not (has_passed(unit, "launch") or unit.out) and autopilot.ordnance(scene, unit)
        yield Go(unit, LAUNCH) if waiting else Go(unit, MAY_LAUNCH, optional=True)


def _moves(scene: Scene, unit: Target) -> Iterator[Go]:
    """Someone who moves on their own map is asked for the range however near the enemy is."""
    if stance_of(unit):
        return
    free = not (MOVED in unit.used or has_passed(unit, "move") or unit.out)
    reports = unit.on_hexes and not scene.autopilot_plays(unit)
    if free and (reports or autopilot.to_close_on(scene, unit)):
        yield Go(unit, MOVE)
    else:
        yield Go(unit, MAY_MOVE, optional=True)


def _jumps(scene: Scene, unit: Target) -> Iterator[Go]:
    if JUMPED in unit.used or has_passed(unit, "jump"):
        return
    if not unit.out and unit.can_jump and autopilot.means_to_jump(scene.encounter, unit):
        yield Go(unit, JUMP)


def _jinks(scene: Scene, unit: Target) -> Iterator[Go]:
    if not isinstance(unit, Flight) or flights.JINKED in unit.used or has_passed(unit, "jink"):
        return
    if _has(JINKING, scene, unit) and most_jinking(unit) and not (unit.locking or has_fired(unit)):
        yield Go(unit, JINK)


def _defences(scene: Scene, unit: Target) -> Iterator[Go]:
    if has_passed(unit, "intercept") or not _has(INTERCEPTION, scene, unit):
        return
    any_missile = _way(INTERCEPTION, scene, unit) in ("all", ASK)
    wave = autopilot.aimed_at(scene.encounter, unit)
    threatened = any(any_missile or each.ballistic.missile.slow for each in wave)
    if threatened and any(mount.intercept for mount in mounts.ready(scene, unit)):
        yield Go(unit, DEFEND)


def _landing(scene: Scene, units: Sequence[Target], *, slow: bool) -> Iterator[Go]:
    """With automation off, the GM calls the impact, or leaves it to the turn's end."""
    for each in inbound(units) if scene.automated else ():
        if each.ballistic.missile.slow == slow:
            yield Go(each.flight, LAND_BOMBS if slow else LAND_MISSILES, unasked=True)
            return


def _broadsides(scene: Scene, unit: Target) -> Iterator[Go]:
    if isinstance(unit, Warship):
        waiting = not has_passed(unit, "fire") and autopilot.volleys(scene, unit, KINDS)
        yield Go(unit, BROADSIDE) if waiting else Go(unit, MAY_FIRE, optional=True)


def _dogfights(scene: Scene, unit: Target) -> Iterator[Go]:
    if isinstance(unit, Flight):
        free = not has_passed(unit, "fire") and mounts.can_fire(unit, at_a_ship=False)
        if free and (dogfights(scene, unit) or autopilot.bombers_to_intercept(scene, unit)):
            yield Go(unit, DOGFIGHT)
        else:
            yield Go(unit, MAY_FIRE, optional=True)


def _strikes(scene: Scene, unit: Target) -> Iterator[Go]:
    free = isinstance(unit, Flight) and not (has_passed(unit, "strike") or unit.out)
    if free and autopilot.volleys(scene, unit, (Warship,)):
        yield Go(unit, STRIKE)


_GOES: dict[TurnStep, tuple[Goes, ...]] = {
    TurnStep.POWER: (_boosts,),
    TurnStep.LAUNCH: (_launches,),
    TurnStep.MOVE: (_moves, _jumps, _jinks),
    TurnStep.MISSILES: (_defences,),
    TurnStep.SHIPS: (_broadsides,),
    TurnStep.FLIGHTS: (_dogfights,),
    TurnStep.STRIKES: (_strikes,),
}


def undecided(scene: Scene) -> bool:
    """Nobody has won while a missile is on its way, or a lost unit has its shot to take."""
    units = [*in_view(scene.encounter)]
    if any(not each.target.out for each in inbound(units)):
        return True
    lost = [unit for unit in units if unit.lost]
    goes = chain(_each(scene, lost, _broadsides), _each(scene, lost, _dogfights))
    return any(_required(goes))
