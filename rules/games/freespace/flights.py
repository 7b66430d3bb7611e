"""A flight's loadout, jinking, shields and dropouts."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.model import Few, Score, build
from rules.basics.names import choose, fold
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.engine.inputs import between
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.engine.suggestions import from_the
from rules.games.freespace.hex_moves import most_jinking
from rules.games.freespace.mounts import has_fired, insist_not_locking
from rules.games.freespace.ranges import ActingFlight, own_flight
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import Bank, FlightSheet

DROPOUT = 10
BOOSTED = "boosted its shields"
JINKED = "jinked"


class LoadoutFitted(Event):
    flight: Flight


class Jinking(Event):
    routine = True
    flight: Flight
    levels: int


class Recharged(Event):
    routine = True
    flight: Flight
    rate: int
    shields: tuple[int, ...]
    boosted: bool


class DropoutRolled(Event):
    flight: Flight
    craft: int
    face: int
    structure: int
    dropped_out: bool
    out: str | None
    """Set if it was the flight's last craft."""


Guns = Annotated[str, from_the("unit", lambda f: [fit.name for fit in f.sheet.loadouts], Flight)]
ForSale = Annotated[str, from_the("unit", lambda f: [m.name for m in f.sheet.missiles], Flight)]
BankLetter = Annotated[str, from_the("unit", lambda flight: flight.sheet.letters, Flight)]


class ChooseLoadout(Move[Flight], verb="freespace loadout", extras=HIDDEN | FORCE):
    """Choose a flight's guns and missiles, and see its cost.

    Every craft of a flight is armed alike, and only before the first turn [house].
    """

    unit: ActingFlight | None = None
    """A flight. By default your own"""
    guns: Guns | None = None
    """A loadout from its sheet"""
    bank: BankLetter | None = None
    """The letter of a bank to load"""
    missile: ForSale | None = None
    """The type for that bank"""
    count: Score | None = None
    """For each craft. By default all that fit"""

    @classmethod
    def variants(cls, _scene: Scene, flight: Flight) -> Iterable[Variant]:
        fitted = flight.sheet.fitted
        return [{"guns": each.name} for each in flight.sheet.loadouts if each != fitted]

    @classmethod
    def forms(cls, scene: Scene, flight: Flight) -> Iterable[tuple[Variant, str]]:
        free = flight.sheet.missiles and not (scene.encounter.turn or flight.out)
        return [({"bank": letter}, "missile count") for letter in flight.sheet.letters if free]

    def plan(self, scene: Scene) -> Flight:
        flight = own_flight(scene, self.unit)
        if flight.real and self.given("guns", "bank", "missile", "count"):
            scene.insist(not scene.encounter.turn, "A flight is armed before the first turn.")
        return flight

    def resolve(self, _scene: Scene, flight: Flight) -> Sequence[Event]:
        if self.guns is not None:
            _fit_guns(flight, self.guns)
        if self.given("bank", "missile", "count"):
            _stock_bank(flight, self.bank, self.missile, self.count)
        return [LoadoutFitted(flight)]


def _fit_guns(flight: Flight, typed: str) -> None:
    numbers = {each.name: number for number, each in enumerate(flight.sheet.loadouts, 1)}
    if len(numbers) == 1:
        raise Refusal(f"{flight.name} has no choice of guns. Leave the guns option out.")
    flight.sheet = flight.sheet.but(loadout=choose(typed, numbers, "loadout"))


def _stock_bank(flight: Flight, letter: str | None, missile: str | None, count: int | None) -> None:
    sheet = flight.sheet
    if not (sheet.banks and sheet.missiles):
        raise Refusal(f"{flight.name} cannot carry missiles.")
    if letter is None:
        raise Refusal(f"Add the bank option: {', '.join(sheet.letters)}.")
    place = choose(letter, {name: place for place, name in enumerate(sheet.letters)}, "bank")
    banks, type = list(sheet.banks), sheet.banks[place].missile
    if missile is not None:
        types = {each.name: each.name for each in sheet.missiles}
        type = None if fold(missile) == "none" else choose(missile, types, "missile")
    elif type is None:
        raise Refusal("That bank is empty. Add the missile option.")
    if type is None and count:
        raise Refusal("missile:none empties the bank. Leave the count option out.")
    banks[place] = Bank(space=banks[place].space, missile=type, rounds=count)
    flight.sheet = build(FlightSheet, dict(sheet, banks=banks))
    for craft in flight.craft:
        craft.launched[place] = 0


class Jink(Move[Flight], verb="freespace jink", extras=HIDDEN | FORCE):
    """Jink for this turn.

    It counts against shots by the flight as well as at it, until the turn ends [core].
    """

    levels: Few
    """Taken off shots at the flight, and its own"""
    unit: ActingFlight | None = None
    """A flight. By default your own"""

    @classmethod
    def variants(cls, _scene: Scene, flight: Flight) -> Iterable[Variant]:
        limit = most_jinking(flight)
        usual = dict.fromkeys([limit, (limit + 1) // 2, 0])
        return [{"levels": levels} for levels in usual if levels != flight.jinking]

    @classmethod
    def forms(cls, _scene: Scene, flight: Flight) -> Iterable[tuple[Variant, str]]:
        free = not (flight.out or flight.locking or has_fired(flight))
        return [({}, "levels")] if free and flight.sheet.jink_limit > 2 else []

    def plan(self, scene: Scene) -> Flight:
        flight = own_flight(scene, self.unit)
        limit = most_jinking(flight)
        is_reduced = limit != flight.sheet.jink_limit
        why = ", by its speed and the thrust that is left" if is_reduced else ""
        if self.levels:
            insist_not_locking(scene, flight, "jink")
        scene.insist(self.levels <= limit, f"{flight.name} can jink {limit} at most{why}.")
        scene.insist(
            not has_fired(flight),
            f"{flight.name} has fired this turn, so it is too late to change its jinking.",
        )
        return flight

    def resolve(self, scene: Scene, flight: Flight) -> Sequence[Event]:
        scene.use(flight, JINKED)
        flight.jinking = self.levels
        return [Jinking(flight, self.levels)]


class BoostShields(Move[Flight], verb="freespace boost", extras=HIDDEN | FORCE):
    """Add to this turn's shield recharge.

    Whatever it costs is paid on the players' table [house].
    """

    amount: Annotated[int, between(1, 99)] | None = None
    """By default all that the sheet allows"""
    unit: ActingFlight | None = None
    """A flight. By default your own"""

    def plan(self, scene: Scene) -> Flight:
        flight = own_flight(scene, self.unit)
        most = flight.sheet.boost
        allowed = f"a boost of {most} at most" if most else "no boost to its shields"
        scene.insist(0 < (self.amount or most) <= most, f"{flight.name}'s sheet allows {allowed}.")
        if flight.real and not is_drained(flight):
            raise Refusal(f"{flight.name}'s shields are full.")
        scene.insist_unused(flight, BOOSTED, "boosted its shields")
        return flight

    def resolve(self, scene: Scene, flight: Flight) -> Sequence[Event]:
        scene.use(flight, BOOSTED)
        return [_recharge(flight, self.amount or flight.sheet.boost, boosted=True)]


def is_drained(flight: Flight) -> bool:
    return any(craft.shield_lost for craft in flight.flying.values())


def _recharge(flight: Flight, rate: int, *, boosted: bool = False) -> Recharged:
    flying = flight.flying.values()
    for craft in flying:
        craft.shield_lost = max(0, min(craft.shield_lost, flight.sheet.shield) - rate)
    return Recharged(flight, rate, tuple(map(flight.shield, flying)), boosted)


def recharge_shields(scene: Scene) -> Sequence[Event]:
    flights = [flight for flight in scene.encounter.all(Flight) if is_drained(flight)]
    return [_recharge(flight, flight.sheet.recharge) for flight in flights if flight.sheet.recharge]


def roll_dropouts(scene: Scene) -> Sequence[Event]:
    """A craft damaged this turn drops out if a d10 exceeds its remaining structure [core]."""
    rolls = []
    for flight in scene.encounter.fighting(Flight):
        for number, craft in flight.flying.items():
            if craft.hurt and (left := flight.structure(craft)) < DROPOUT:
                with scene.rolling_for(flight):
                    face = scene.dice.roll(DROPOUT)
                drops = craft.dropped_out = face > left
                rolls.append(DropoutRolled(flight, number, face, left, drops, flight.out))
    return rolls


def steady_flights(scene: Scene) -> Sequence[Event]:
    for flight in scene.encounter.all(Flight):
        flight.jinking = 0
        for craft in flight.craft:
            craft.hurt = craft.parting = False
    return []
