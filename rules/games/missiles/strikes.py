"""`/missile attack` and `/missile steer`: salvos strike, unless their owner overrules them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from icepool import Die

from rules.basics.refusal import Incomplete, Refusal, count
from rules.basics.typed import coordinate
from rules.engine import lookup
from rules.engine.batches import TARGET_OUT, Batch, HeldFire, plan_each
from rules.engine.chances import Chances, chance
from rules.engine.damage import damage_hull
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.inputs import Text, between
from rules.engine.moves import Move, Variant
from rules.engine.orders import DICE, FORCE, HIDDEN, CommandFlags
from rules.engine.phases import Habit
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy, Names
from rules.engine.targets import measure
from rules.games.missiles.salvos import fly, quarry, report
from rules.games.missiles.warheads import WarheadBlast, blast_of
from rules.map.placing import position_of, to_go
from rules.state.fleet.ships import Ship
from rules.state.missiles import MISSILES, Salvo
from rules.state.unit import MOVED, Unit

MOST_DICE = 216
"""The most missile dice that the odds cover."""
MISSILES_HABIT = Habit(
    "missiles",
    {"attack": "attack on arrival"},
    lambda unit: isinstance(unit, Ship) and unit.sheet.launchers,
    lambda encounter, unit: encounter.get(unit.ship, Ship) if isinstance(unit, Salvo) else None,
)


@dataclass(frozen=True)
class SalvoStrike:
    salvo: Salvo
    target: Ship | None
    blast: WarheadBlast
    hastened: bool
    """Whether the GM typed a range that its flight has not reached."""


class SalvoStruck(Reading):
    routine = True

    strike: SalvoStrike
    faces: tuple[int, ...]

    @property
    def attacks(self) -> Sequence[Attacked]:
        strike, damage = self.strike, self.strike.blast.damage(self.faces)
        through = f"{count(strike.blast.missiles, 'missile')} got through"
        harm = f"{damage} damage" if damage else "no effect"
        return attacked(strike.salvo, strike.target, damage > 0, f"{through}, {harm}")


class StrikeHome(
    Move[Batch[SalvoStrike]],
    verb="missile attack",
    flags=CommandFlags(attack=True),
    extras=DICE | HIDDEN | FORCE,
    label="{salvo}: Attack",
):
    """Attack with salvos that have arrived."""

    salvo: Annotated[str, Actor(Salvo, types=True, many=True)]
    """Salvos, or a class"""
    target: Annotated[str, Names(Ship, types=True)] | None = None
    """A ship. By default the one that it was launched at"""
    range: Text | None = None
    """In MU. By default its own, which only the GM can shorten"""
    missiles: Annotated[int, between(1, MISSILES.salvo)] | None = None
    """How many are left. By default all that it has"""

    def plan(self, scene: Scene) -> Batch[SalvoStrike]:
        aim = lookup.target(scene, self.target, Ship) if self.target else None
        salvos = lookup.actors(scene, self.salvo, Salvo, option="salvo")
        return plan_each(salvos, lambda salvo, _place: self._strike(scene, salvo, aim))

    def _strike(self, scene: Scene, salvo: Salvo, aim: lookup.Listed[Ship] | None) -> SalvoStrike:
        if self.missiles and salvo.real:
            scene.require_gm("say how many missiles a salvo has")
        aim = aim or _launched_at(scene, salvo)
        ship = aim.unit if aim else None
        to_fly = 0 if scene.asking else _left_to_fly(scene, salvo, ship)
        left, typed = to_fly, (aim.distance if aim else None, self.range)
        if typed != (None, None):
            apart = measure(scene, salvo, ship, *typed, direct=False)
            beyond = apart.length - MISSILES.attack_range
            left = beyond if scene.gm else max(beyond, to_fly)
        if not self.missiles:
            scene.insist_able(salvo)
        if ship:
            another = "Name another ship in the target option of /missile attack."
            scene.insist(not ship.out, f"{ship.name} is {ship.out}. {another}")
        scene.insist(
            left <= 0,
            f"{salvo.name} attacks from within {MISSILES.attack_range} MU, and has "
            f"{math.ceil(left)} to go. It flies on with /next.",
        )
        missiles = self.missiles or salvo.missiles
        return SalvoStrike(
            salvo, ship, blast_of(salvo.sheet, missiles, scene.house), left <= 0 < to_fly
        )

    def resolve(self, scene: Scene, plan: Batch[SalvoStrike]) -> Sequence[Event]:
        strikes, held = plan
        events: list[Event] = []
        rolls = [scene.dice.many(strike.blast.dice) for strike in strikes]
        for place, (strike, faces) in enumerate(zip(strikes, rolls, strict=True)):
            if place and strike.target and strike.target.out:
                events.append(HeldFire(strike.salvo, TARGET_OUT))
                continue
            strike.salvo.missiles = 0
            events.append(SalvoStruck(strike, faces))
            if strike.target:
                carrier = scene.encounter.get(strike.salvo.ship, Unit)
                events += damage_hull(scene, strike.target, strike.blast.damage(faces), carrier)
        return [*events, *held]

    def odds(self, _scene: Scene, plan: Batch[SalvoStrike]) -> Sequence[Event]:
        """As they would strike on arrival, with the missiles that they have now."""
        strikes, _ = plan
        if sum(strike.blast.dice for strike in strikes) > MOST_DICE:
            raise Refusal(f"Odds cover {MOST_DICE} missile dice at once. Name fewer salvos.")
        waves: dict[int | None, list[SalvoStrike]] = {}
        for strike in strikes:
            waves.setdefault(strike.target.id if strike.target else None, []).append(strike)
        return [_wave_odds(wave) for wave in waves.values()]


def _left_to_fly(scene: Scene, salvo: Salvo, ship: Ship | None) -> float:
    """With no map, one that is turned on another ship must still fly its launch range [house]."""
    if (known := to_go(salvo, ship)) is not None:
        return known
    if salvo.position and ship and ship.real and not (scene.gm or ship.out):
        position_of(ship)
    return max(0, (salvo.gap or 0) - salvo.flown - MISSILES.attack_range)


def _wave_odds(wave: Sequence[SalvoStrike]) -> Chances:
    each = [strike.blast.dice @ Die(strike.blast.scores) + strike.blast.bonus for strike in wave]
    damage: Die[int] = sum(each[1:], each[0])
    chances, target = {"to hit": chance(damage > 0)}, wave[0].target
    if target:
        chances["to destroy"] = chance(damage >= target.boxes_left)
    return Chances("missiles", tuple(strike.salvo for strike in wave), target, chances, damage)


def _launched_at(scene: Scene, salvo: Salvo) -> lookup.Listed[Ship] | None:
    """Its target, looked up by name so that an attack on a hidden ship stays secret."""
    ship = scene.encounter.get(salvo.target, Ship)
    if ship and (scene.gm or not ship.hidden):
        return lookup.target(scene, ship.name, Ship)
    if salvo.real:
        raise Refusal(f"{salvo.name} has no target. Add the target option.")
    return None


class Steered(Event):
    salvo: Salvo
    at_once: bool
    """Whether this turn's flight was flown again. If not, it answers from the next turn."""


@dataclass(frozen=True)
class Steering:
    salvos: list[Salvo]
    target: Ship | None
    waypoint: tuple[float, float] | None


def is_about_to_strike(scene: Scene, salvo: Salvo) -> bool:
    if salvo.held_back or to_go(salvo, scene.encounter.get(salvo.target, Ship)):
        return False
    return any(StrikeHome.offer_of(scene, salvo))


class SteerSalvos(Move[Steering], verb="missile steer", extras=FORCE):
    """Give salvos another target, send them to a spot, or hold them back.

    Missiles move before ships, so this turn's flight changes only while nothing else has moved.
    """

    salvo: Annotated[str, Actor(Salvo, groups=True)]
    """Salvos in flight"""
    target: Annotated[str, Enemy(Ship)] | None = None
    """The ship to home on from now on"""
    x: Text | None = None
    """A spot on the map to fly to first, with y"""
    y: Text | None = None
    """A spot on the map to fly to first, with x"""
    hold: bool | None = None
    """Whether it waits, and does not attack. It still burns its turns"""

    @classmethod
    def variants(cls, _scene: Scene, salvo: Salvo) -> Iterable[Variant]:
        spot: list[Variant] = [{"target": None}] if salvo.position else []
        return [{"hold": not salvo.held_back, "target": None}, {}, *spot]

    def plan(self, scene: Scene) -> Steering:
        scene.require_encounter()
        salvos = lookup.actors(scene, self.salvo, Salvo, option="salvo")
        target = lookup.find(scene, self.target, Ship) if self.target else None
        for salvo in salvos:
            _insist_steerable(scene, salvo, target)
        if (self.x is None) != (self.y is None) or not self.given("target", "x", "hold"):
            raise Incomplete("Give a target, both x and y, or hold.", "x y")
        if self.x is None or self.y is None:
            return Steering(salvos, target, None)
        for salvo in salvos:
            position_of(salvo)
        return Steering(salvos, target, (coordinate(self.x), coordinate(self.y)))

    def is_sensible(self, _scene: Scene, plan: Steering) -> bool:
        salvo = plan.salvos[0]
        return not plan.target or plan.target.id != salvo.target or salvo.waypoint is not None

    def resolve(self, scene: Scene, plan: Steering) -> Sequence[Event]:
        encounter = scene.encounter
        events: list[Event] = []
        at_once = not any(MOVED in unit.used for unit in encounter.visible(gm=False))
        for salvo in plan.salvos:
            salvo.target = plan.target.id if plan.target else salvo.target
            salvo.waypoint, salvo.held_back = plan.waypoint, bool(self.hold)
            target, leg = quarry(encounter, salvo), salvo.leg if at_once else None
            if leg:
                salvo.position, salvo.flown = leg.start, leg.flown
                _erase_track(scene, salvo)
                fly(scene.encounter.map, salvo, target)
            events += [Steered(salvo, leg is not None), report(scene, salvo, target)]
        return events


def _erase_track(scene: Scene, salvo: Salvo) -> None:
    tracks = scene.encounter.traces.now.tracks
    if salvo.id in tracks:
        tracks[salvo.id] = tracks[salvo.id][:1]


def _insist_steerable(scene: Scene, salvo: Salvo, target: Ship | None) -> None:
    if not salvo.real:
        raise Refusal(f"{salvo.name} is a type. Name a salvo that is in flight.")
    scene.insist_able(salvo)
    if target is None:
        return
    scene.insist_present(target)
    if salvo.position:
        position_of(target)
    if target.hidden and not salvo.hidden:
        raise Refusal(f"{salvo.name} would point the way to {target.name}. Reveal that first.")
