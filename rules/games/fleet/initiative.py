"""The sides' initiative, and their taking turns to fire one ship."""

from collections import Counter
from collections.abc import Sequence

from rules.engine.events import Event
from rules.engine.phases import has_passed
from rules.engine.scene import Scene
from rules.games.fleet.fire import FIRECON
from rules.games.fleet.orders import all_are_in
from rules.space.momentum import under_full_thrust
from rules.state.encounter import Encounter
from rules.state.ship import Ship
from rules.state.unit import Unit


class SidesRolled(Event):
    rolls: tuple[tuple[str, tuple[int, ...]], ...]
    """Each side with its die and any roll-offs, in their order of firing."""


def fleet_of(encounter: Encounter) -> list[Ship]:
    """The ships in sight and in the fight that follow Full Thrust's turn."""
    return [s for s in encounter.fighting(Ship) if under_full_thrust(s) and not s.hidden]


def roll_when_all_are_in(scene: Scene) -> Sequence[Event]:
    """Each side rolls a d6, and sides that tie roll again [house]."""
    encounter = scene.encounter
    ships = [] if encounter.fleet.initiative else fleet_of(encounter)
    rolls = {ship.side: list[int]() for ship in ships}
    if len(rolls) < 2 or not all_are_in(scene):
        return []
    tied = list(rolls)
    while tied:
        for side in tied:
            rolls[side].append(scene.dice.roll())
        tied = [side for side in tied if list(rolls.values()).count(rolls[side]) > 1]
    order = sorted(rolls, key=rolls.__getitem__, reverse=True)
    encounter.fleet.initiative = {ship.id: order.index(ship.side) for ship in ships}
    return [SidesRolled(tuple((side, tuple(rolls[side])) for side in order))]


def clear_initiative(scene: Scene) -> Sequence[Event]:
    scene.encounter.fleet.initiative = {}
    return []


def has_had_its_place(ship: Unit) -> bool:
    return FIRECON in ship.used or has_passed(ship, "fire")


def sides_in_turn(scene: Scene) -> list[str]:
    """The one that has fired the fewest ships is next. One that came too late to roll is last."""
    ships, rolled = scene.encounter.all(Ship), scene.encounter.fleet.initiative
    places = {ship.side: rolled[ship.id] for ship in ships if ship.id in rolled}
    fired = Counter(s.side for s in ships if under_full_thrust(s) and has_had_its_place(s))
    sides = dict.fromkeys(ship.side for ship in ships)
    return sorted(sides, key=lambda side: (fired[side], places.get(side, len(ships))))
