"""A Freespace turn, step by step [core]. All that is done within one step is simultaneous."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from rules.engine.habits import ASK, Habit
from rules.engine.phases import Go, Phase, has_passed
from rules.engine.scene import Scene
from rules.games.freespace import criticals, flights, mounts, tasks, tastes
from rules.games.freespace.distances import in_view
from rules.games.freespace.gunnery import has_fired
from rules.games.freespace.impacts import inbound
from rules.games.freespace.naming import KINDS, Target
from rules.games.freespace.steps import Step
from rules.games.freespace.subspace import JUMPED
from rules.state.freespace import Flight
from rules.state.freespace_ships import Warship
from rules.state.unit import MOVED

NAMES = {
    Step.POWER: "shields and sensors",
    Step.LAUNCH: "locks and launches",
    Step.MOVE: "movement and jinking",
    Step.MISSILES: "missiles land",
    Step.SHIPS: "ships fire",
    Step.FLIGHTS: "flights fire at flights",
    Step.STRIKES: "flights attack ships",
}
Goes = Callable[[Scene, Target], Iterator[Go]]
"""What one unit has left to do in a step."""


def phases(scene: Scene) -> Iterator[Phase]:
    """A table may type its way past a step. Fire that it has passed by then waits at the end."""
    units, reached = [*in_view(scene.encounter)], scene.encounter.freespace.step
    for step in (*range(reached, len(Step)), *range(Step.MISSILES, reached)):
        yield from _step(scene, units, Step(step))
    yield Phase("bombs land", _landing(scene, units, slow=True))


def _step(scene: Scene, units: Sequence[Target], step: Step) -> Iterator[Phase]:
    """The autopilot goes first, to save a message, but moves only once people have given ranges."""
    flown = {unit.id for unit in units if scene.autopilot_plays(unit)}
    for goes in _GOES[step]:
        for automatic in (False, True) if goes is _moves else (True, False):
            own = [unit for unit in units if (unit.id in flown) == automatic]
            left = _each(scene, own, goes)
            yield Phase(NAMES[step], _required(left) if automatic else left, ordered=automatic)
    if step is Step.MISSILES:
        yield Phase(NAMES[step], _landing(scene, units, slow=False))


def _each(scene: Scene, units: Sequence[Target], goes: Goes) -> Iterator[Go]:
    return chain.from_iterable(goes(scene, unit) for unit in units)


def _required(goes: Iterator[Go]) -> Iterator[Go]:
    return (go for go in goes if not go.optional)


def _has(habit: Habit, scene: Scene, unit: Target) -> bool:
    return not unit.out and bool(habit.fits(unit)) and _way(habit, scene, unit) != tasks.NEVER


def _way(habit: Habit, scene: Scene, unit: Target) -> str:
    return habit.chosen(scene.encounter, unit)


def _boosts(scene: Scene, unit: Target) -> Iterator[Go]:
    if has_passed(unit, "boost") or {flights.BOOSTED, criticals.BOOSTED} & unit.used.keys():
        return
    if isinstance(unit, Flight):
        if _has(tasks.SHIELD_BOOSTS, scene, unit) and flights.is_drained(unit):
            yield Go(unit, tasks.BOOST_SHIELDS)
    elif _has(tasks.SENSOR_BOOSTS, scene, unit) and unit.boxes("sensors"):
        yield Go(unit, tasks.BOOST_SENSORS)


def _launches(scene: Scene, unit: Target) -> Iterator[Go]:
    if isinstance(unit, Flight):
        waiting = not (has_passed(unit, "launch") or unit.out) and tastes.ordnance(scene, unit)
        yield Go(unit, tasks.LAUNCH) if waiting else Go(unit, tasks.MAY_LAUNCH, optional=True)


def _moves(scene: Scene, unit: Target) -> Iterator[Go]:
    """Someone who moves on their own map is asked for the range however near the enemy is."""
    free = not (MOVED in unit.used or has_passed(unit, "move") or unit.out)
    reports = unit.on_hexes and not scene.autopilot_plays(unit)
    if free and (reports or tastes.to_close_on(scene, unit)):
        yield Go(unit, tasks.MOVE)
    else:
        yield Go(unit, tasks.MAY_MOVE, optional=True)


def _jumps(scene: Scene, unit: Target) -> Iterator[Go]:
    if JUMPED in unit.used or has_passed(unit, "jump"):
        return
    if not unit.out and unit.can_jump and tastes.means_to_jump(scene.encounter, unit):
        yield Go(unit, tasks.JUMP)


def _jinks(scene: Scene, unit: Target) -> Iterator[Go]:
    if not isinstance(unit, Flight) or flights.JINKED in unit.used or has_passed(unit, "jink"):
        return
    if _has(tasks.JINKING, scene, unit) and not (unit.locking or has_fired(unit)):
        yield Go(unit, tasks.JINK)


def _defences(scene: Scene, unit: Target) -> Iterator[Go]:
    if has_passed(unit, "intercept") or not _has(tasks.INTERCEPTION, scene, unit):
        return
    any_missile = _way(tasks.INTERCEPTION, scene, unit) in ("all", ASK)
    wave = tastes.aimed_at(scene.encounter, unit)
    threatened = any(any_missile or each.ballistic.missile.slow for each in wave)
    if threatened and any(mount.intercept for mount in mounts.ready(scene, unit)):
        yield Go(unit, tasks.DEFEND)


def _landing(scene: Scene, units: Sequence[Target], *, slow: bool) -> Iterator[Go]:
    """With automation off, the GM calls the impact, or leaves it to the turn's end."""
    for each in inbound(units) if scene.automated else ():
        if each.ballistic.missile.slow == slow:
            yield Go(each.flight, tasks.LAND_BOMBS if slow else tasks.LAND_MISSILES, unasked=True)
            return


def _broadsides(scene: Scene, unit: Target) -> Iterator[Go]:
    if isinstance(unit, Warship):
        waiting = not has_passed(unit, "fire") and tastes.volleys(scene, unit, KINDS)
        yield Go(unit, tasks.BROADSIDE) if waiting else Go(unit, tasks.MAY_FIRE, optional=True)


def _dogfights(scene: Scene, unit: Target) -> Iterator[Go]:
    if isinstance(unit, Flight):
        free = not has_passed(unit, "fire") and mounts.can_fire(unit, at_a_ship=False)
        if free and (tasks.dogfights(scene, unit) or tastes.bombers_to_intercept(scene, unit)):
            yield Go(unit, tasks.DOGFIGHT)
        else:
            yield Go(unit, tasks.MAY_FIRE, optional=True)


def _strikes(scene: Scene, unit: Target) -> Iterator[Go]:
    free = isinstance(unit, Flight) and not (has_passed(unit, "strike") or unit.out)
    if free and tastes.volleys(scene, unit, (Warship,)):
        yield Go(unit, tasks.STRIKE)


_GOES: dict[Step, tuple[Goes, ...]] = {
    Step.POWER: (_boosts,),
    Step.LAUNCH: (_launches,),
    Step.MOVE: (_moves, _jumps, _jinks),
    Step.MISSILES: (_defences,),
    Step.SHIPS: (_broadsides,),
    Step.FLIGHTS: (_dogfights,),
    Step.STRIKES: (_strikes,),
}


def undecided(scene: Scene) -> bool:
    """Nobody has won while a missile is on its way, or a lost unit has its shot to take."""
    units = [*in_view(scene.encounter)]
    if any(not each.target.out for each in inbound(units)):
        return True
    lost = [unit for unit in units if unit.lost]
    goes = chain(_each(scene, lost, _broadsides), _each(scene, lost, _dogfights))
    return any(_required(goes))
