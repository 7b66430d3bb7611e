"""`/missile attack`: salvos that have arrived strike their targets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from icepool import Die

from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.batches import TARGET_OUT, Batch, HeldFire, plan_each
from rules.engine.chances import Chances, chance
from rules.engine.damage import damage_hull
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.inputs import Text, between
from rules.engine.moves import Move
from rules.engine.orders import DICE, FORCE, HIDDEN, Manner
from rules.engine.ranges import measure
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Names
from rules.games.missiles.warheads import Blast, blast_of
from rules.space.homing import to_go
from rules.space.placing import position_of
from rules.state.missiles import MISSILES, Salvo
from rules.state.ship import Ship
from rules.state.unit import Unit

MOST_DICE = 216
"""That the odds will count."""


@dataclass(frozen=True)
class Strike:
    salvo: Salvo
    target: Ship | None
    blast: Blast
    hastened: bool
    """Whether the GM typed a range that its flight has not reached."""


class Struck(Reading):
    routine = True

    strike: Strike
    faces: tuple[int, ...]

    @property
    def attacks(self) -> Sequence[Attacked]:
        strike, damage = self.strike, self.strike.blast.damage(self.faces)
        return attacked(
            strike.salvo, strike.target, damage > 0, f"{damage} damage" if damage else "no effect"
        )


class StrikeHome(
    Move[Batch[Strike]],
    verb="missile attack",
    manner=Manner(attack=True),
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

    def plan(self, scene: Scene) -> Batch[Strike]:
        aim = lookup.target(scene, self.target, Ship) if self.target else None
        salvos = lookup.actors(scene, self.salvo, Salvo, option="salvo")
        return plan_each(salvos, lambda salvo, _place: self._strike(scene, salvo, aim))

    def _strike(self, scene: Scene, salvo: Salvo, aim: lookup.Listed[Ship] | None) -> Strike:
        if self.missiles and salvo.real:
            scene.require_gm("say how many missiles a salvo has")
        aim = aim or _launched_at(scene, salvo)
        ship = aim.unit if aim else None
        to_fly = 0 if scene.asking else _left_to_fly(scene, salvo, ship)
        left, typed = to_fly, (aim.distance if aim else None, self.range)
        if typed != (None, None):
            beyond = measure(scene, salvo, ship, *typed).length - MISSILES.attack_range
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
        return Strike(salvo, ship, blast_of(salvo.sheet, missiles, scene.house), left <= 0 < to_fly)

    def resolve(self, scene: Scene, plan: Batch[Strike]) -> Sequence[Event]:
        (strikes, held), events = plan, list[Event]()
        rolls = [scene.dice.many(strike.blast.dice) for strike in strikes]
        for place, (strike, faces) in enumerate(zip(strikes, rolls, strict=True)):
            if place and strike.target and strike.target.out:
                events.append(HeldFire(strike.salvo, TARGET_OUT))
                continue
            strike.salvo.missiles = 0
            events.append(Struck(strike, faces))
            if strike.target:
                carrier = scene.encounter.get(strike.salvo.ship, Unit)
                events += damage_hull(scene, strike.target, strike.blast.damage(faces), carrier)
        return [*events, *held]

    def odds(self, _scene: Scene, plan: Batch[Strike]) -> Sequence[Event]:
        """As they would strike on arrival, with the missiles that they have now."""
        strikes, _ = plan
        if sum(strike.blast.dice for strike in strikes) > MOST_DICE:
            raise Refusal(f"Odds cover {MOST_DICE} missile dice at once. Name fewer salvos.")
        waves: dict[int | None, list[Strike]] = {}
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


def _wave_odds(wave: Sequence[Strike]) -> Chances:
    each = [strike.blast.dice @ Die(strike.blast.scores) + strike.blast.bonus for strike in wave]
    damage: Die[int] = sum(each[1:], each[0])
    chances, target = {"to hit": chance(damage > 0)}, wave[0].target
    if target:
        chances["to destroy"] = chance(damage >= target.boxes_left)
    return Chances("missiles", tuple(strike.salvo for strike in wave), target, chances, damage)


def _launched_at(scene: Scene, salvo: Salvo) -> lookup.Listed[Ship] | None:
    """As if it had been typed, so that an attack on a hidden ship is a secret one."""
    ship = scene.encounter.get(salvo.target, Ship)
    if ship and (scene.gm or not ship.hidden):
        return lookup.target(scene, ship.name, Ship)
    if salvo.real:
        raise Refusal(f"{salvo.name} has no target. Add the target option.")
    return None
