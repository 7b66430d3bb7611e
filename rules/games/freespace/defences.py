"""Countermeasures and defensive fire, which both come off a ballistic's roll to hit [core]."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.geometry import nearest_whole
from rules.basics.refusal import Incomplete, Refusal
from rules.basics.typed import distance
from rules.engine import lookup
from rules.engine.decisions import Question, ask, waiting, withdraw
from rules.engine.events import Event
from rules.engine.inputs import Text, between
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE, HIDDEN, CommandFlags
from rules.engine.phases import Habit
from rules.engine.scene import Scene
from rules.engine.suggestions import Enemy, from_the
from rules.games.freespace import mounts
from rules.games.freespace.bearings import hexes_from, stance_of
from rules.games.freespace.impacts import Inbound, inbound, salvos
from rules.games.freespace.mounts import FiringMount
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.ranges import (
    ActingFlight,
    ActingUnit,
    Target,
    in_view,
    own_firer,
    own_flight,
    own_unit,
)
from rules.state.encounter import Decision
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import Missile
from rules.state.freespace.ships import Warship

MOST_INTERCEPTION = 999
EACH_MISSILE = {"one each": 1, "two each": 2, "none": 0}


class Intercepting(Event):
    routine = True
    unit: Target
    ratings: tuple[int, ...]
    hexes: int | None
    typed: bool
    """Whether its rating was typed, and is not that of its guns."""
    mounts: tuple[FiringMount, ...]
    bombs: bool
    """Whether all that it fires on are slow."""


class Hindered(Event):
    routine = True
    flight: Flight
    target: Target
    missile: Missile
    penalties: tuple[int, ...]
    """All that each of the salvo now takes off its roll."""


def hinder(wave: Sequence[Inbound], ratings: Sequence[int], spread: int | None) -> list[Event]:
    """Of the `spread` least hindered missiles, each rating goes on whichever then has least."""
    chosen = sorted((each.ballistic for each in wave), key=lambda b: b.interception)[:spread]
    for rating in ratings if chosen else ():
        ballistic = min(chosen, key=lambda b: b.interception)
        ballistic.interception = min(MOST_INTERCEPTION, ballistic.interception + rating)
    events: list[Event] = []
    for salvo in salvos(wave):
        flight, first, target = salvo[0]
        penalties = tuple(each.ballistic.interception for each in salvo)
        if any(penalties):
            events.append(Hindered(flight, target, first.missile, penalties))
    return events


Some = Annotated[int, between(1, 20)]


class Intercept(
    Move[tuple[Intercepting, list[Inbound]]],
    verb="freespace intercept",
    flags=CommandFlags(attack=True),
    extras=HIDDEN | FORCE,
):
    """Fire on bombs or missiles, to spoil their rolls.

    A flight goes on defensive intercept by giving up its forward guns' fire [house].
    """

    target: Annotated[str, Enemy(Flight)] | None = None
    """The flight that launched them. By default any enemy"""
    range: Text | None = None
    """Hexes from a bomb's line, or from a missile's target"""
    unit: ActingUnit | None = None
    """A flight or ship. By default your own"""
    spread: Some | None = None
    """Over how many. By default all, or one for a ship's typed rating"""
    rating: Some | None = None
    """In place of the sheet's: a ship's intercept rating, or each craft's"""
    turret: Annotated[str, from_the("unit", mounts.mount_names, Warship, many=True)] | None = None
    """A ship's weapons. By default all that can"""

    def plan(self, scene: Scene) -> tuple[Intercepting, list[Inbound]]:
        named = self.unit or _only_defender(scene, self.target)
        unit = own_unit(scene, named) if named or self.rating else own_firer(scene, None, "unit")
        mounts.insist_fighting(scene, unit, at_a_ship=False)
        wave = _enemy_wave(scene, unit, self.target)
        hexes = None if self.range is None else nearest_whole(distance(self.range))
        scene.notes.overrode_map |= hexes is not None and bool(stance_of(unit))
        if isinstance(unit, Flight):
            self.refuse_unused("turret", because="A flight intercepts with its forward guns.")
            wave, used = _within_reach(scene, unit, wave, hexes), mounts.forward_guns(unit)
            if not used:
                raise Refusal(f"{unit.name} has no forward guns.")
            ratings = [self.rating or used[0].intercept] * unit.dogfighting
        elif self.rating:
            own_weapon = "A typed rating is for a weapon on your own table."
            self.refuse_unused("turret", because=own_weapon)
            ratings, used = [self.rating] * len(wave[: self.spread or 1]), []
        else:
            used = _interceptors(scene, unit, self.turret)
            ratings = sorted((mount.intercept for mount in used), reverse=True)
        mounts.insist_ready(scene, used, None)
        if not any(ratings):
            lack = f"{unit.name} has no intercept rating. Type one in the rating option."
            raise Incomplete(lack, "rating")
        typed = self.rating is not None
        bombs = all(each.ballistic.missile.slow for each in wave)
        return Intercepting(unit, tuple(ratings), hexes, typed, tuple(used), bombs), wave

    def resolve(self, scene: Scene, plan: tuple[Intercepting, list[Inbound]]) -> Sequence[Event]:
        fire, wave = plan
        for mount in fire.mounts:
            mount.spend(scene)
        return [fire, *hinder(wave, fire.ratings, self.spread)]


def _interceptors(scene: Scene, ship: Warship, typed: str | None) -> list[FiringMount]:
    if typed and not mounts.means_all(ship, typed):
        chosen = mounts.named(ship, typed)
        if useless := [mount.name for mount in chosen if not mount.intercept]:
            raise Refusal(f"{ship.name}'s {useless[0]} has no intercept rating. Choose another.")
        return chosen
    able = [mount for mount in mounts.mounts_of(ship) if mount.intercept]
    return [mount for mount in able if not mount.hindrance(scene, None)] or able


def _launched_by(scene: Scene, launcher: str | None) -> list[Inbound]:
    named = None if launcher is None else lookup.bare_target(scene, launcher, Flight)
    wave = inbound(scene.encounter.visible(gm=scene.gm))
    return [each for each in wave if named is None or each.flight is named]


def _only_defender(scene: Scene, launcher: str | None) -> str | None:
    """A GM runs both sides, but need not say who intercepts if only one flight could."""
    attackers = {each.flight.side for each in _launched_by(scene, launcher)}
    flights = scene.encounter.view(gm=False).fighting(Flight) if scene.gm else []
    defenders = [flight.name for flight in flights if attackers - {flight.side}]
    return defenders[0] if len(defenders) == 1 else None


def _enemy_wave(scene: Scene, defender: Target, launcher: str | None) -> list[Inbound]:
    """Those of the flight named. By default every enemy's, and only the bombs if there are any."""
    hostile = scene.encounter.enemies_of(defender.side)
    wave = [each for each in _launched_by(scene, launcher) if each.flight.side in hostile]
    if not wave:
        raise Refusal(f"There is no enemy missile or bomb for {defender.name} to intercept.")
    bombs = [each for each in wave if each.ballistic.missile.slow]
    return wave if launcher else bombs or wave


def can_meet(flight: Flight, coming: Inbound, hexes: int | None = None) -> bool:
    """A slow ballistic is met near its line, and any other only in its target's hex."""
    hexes = hexes_from(flight, coming.ballistic, coming.target) if hexes is None else hexes
    return (hexes or 0) <= (FREESPACE.intercept_reach if coming.ballistic.missile.slow else 0)


def _within_reach(
    scene: Scene, flight: Flight, wave: list[Inbound], hexes: int | None
) -> list[Inbound]:
    reach = FREESPACE.intercept_reach
    near = [each for each in wave if can_meet(flight, each, hexes)]
    far = f"{flight.name} is too far off" if hexes is None else f"Range {hexes} is too far"
    scene.insist(
        near,
        f"{far}. A flight intercepts a bomb within {reach} hex of its line, and "
        "any other missile only in its target's hex.",
    )
    return near or wave


class CountermeasuresUsed(Event):
    routine = True
    flight: Flight
    craft: tuple[int, ...]
    """The craft that spent each one."""
    each: int
    left: int
    untracked: bool
    """Whether they met a missile that was launched on the players' own table."""


class CountermeasuresSaved(Event):
    routine = True
    flight: Flight


def _aimed_at(scene: Scene, flight: Flight) -> list[Inbound]:
    seen = scene.encounter.visible(gm=scene.gm)
    return [each for each in inbound(seen) if each.target is flight]


Release = tuple[Flight, int, list[Inbound]]
"""Who spends countermeasures, how many, and against what."""


class SpendCountermeasures(Move[Release], verb="freespace countermeasures", extras=HIDDEN | FORCE):
    """Spend countermeasures against missiles aimed at a flight.

    With no missile on the board, they meet one that was launched on the players' own table.
    """

    count: Annotated[int, between(1, 99)] | None = None
    """How many in all. By default one per missile"""
    unit: ActingFlight | None = None
    """A flight. By default your own"""
    spread: Some | None = None
    """Over how many missiles. By default all"""

    @classmethod
    def variants(cls, scene: Scene, flight: Flight) -> Iterable[Variant]:
        coming = inbound(in_view(scene.encounter))
        return [{}] if any(each.target is flight for each in coming) else []

    @classmethod
    def forms(cls, _scene: Scene, flight: Flight) -> Iterable[tuple[Variant, str]]:
        return [({}, "count spread")] if flight.countermeasures_left and not flight.out else []

    def plan(self, scene: Scene) -> Release:
        flight = own_flight(scene, self.unit)
        stock, wave = flight.countermeasures_left, _aimed_at(scene, flight)
        if not wave:
            self.refuse_unused("spread", because=f"No missile here is aimed at {flight.name}.")
        count = self.count or max(1, min(stock, len(wave[: self.spread])))
        scene.insist(flight.sheet.countermeasures, f"{flight.name} carries no countermeasures.")
        left = f"{flight.name} has {stock or 'no'} countermeasures left"
        scene.insist(count <= stock, f"{left}, and that takes {count}.")
        return flight, count, wave

    def resolve(self, scene: Scene, plan: Release) -> Sequence[Event]:
        flight, count, wave = plan
        answered = {each.flight.id for each in wave}
        offers = [offer for offer in waiting(scene, COUNTERMEASURES) if offer.unit == flight.id]
        withdraw(scene, [offer for offer in offers if answered.issuperset(offer.about)])
        return _release(scene, flight, count, wave, self.spread)


def _release(
    scene: Scene, flight: Flight, count: int, wave: Sequence[Inbound], spread: int | None = None
) -> list[Event]:
    """No craft spends a second in a turn before all that can have spent one [house]."""
    spenders = []
    for _ in range(min(count, flight.countermeasures_left)):
        _, _, number = min(
            (scene.has_used(flight, f"countermeasure {n}"), craft.countermeasures_used, n)
            for n, craft in flight.flying.items()
            if flight.countermeasures(craft)
        )
        flight.craft[number - 1].countermeasures_used += 1
        scene.use(flight, f"countermeasure {number}")
        spenders.append(number)
    each = FREESPACE.countermeasures[flight.sheet.generation]
    used = CountermeasuresUsed(flight, tuple(spenders), each, flight.countermeasures_left, not wave)
    return [used, *hinder(wave, [each] * count, spread)]


def offer_countermeasures(scene: Scene, target: Target, launcher: Flight) -> list[Event]:
    if not (isinstance(target, Flight) and target.countermeasures_left):
        return []
    offers = waiting(scene, COUNTERMEASURES)
    withdraw(scene, [d for d in offers if (d.unit, d.about) == (target.id, [launcher.id])])
    return [ask(scene, COUNTERMEASURES, target, EACH_MISSILE, [launcher])]


def answer_launch(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    flight = scene.encounter.get(decision.unit, Flight)
    if flight is None:
        return []
    wave = [each for each in _aimed_at(scene, flight) if each.flight.id in decision.about]
    count = min(EACH_MISSILE[choice] * len(wave), flight.countermeasures_left)
    return _release(scene, flight, count, wave) if count else [CountermeasuresSaved(flight)]


def _by_habit(scene: Scene, decision: Decision) -> str:
    flight = scene.encounter.get(decision.unit, Flight)
    return SPENDING.way(scene.encounter, flight) if flight else "none"


SPENDING = Habit(
    "countermeasures",
    {"one each": "one per missile", "two each": "two per missile", "none": "never"},
    lambda unit: isinstance(unit, Flight) and unit.sheet.countermeasures,
)
COUNTERMEASURES: Question = Question(
    "freespace countermeasures",
    {"one each": "One per missile", "two each": "Two per missile", "none": "No countermeasures"},
    answer_launch,
    advises=_by_habit,
    habit=SPENDING,
)


def withdraw_late_offers(scene: Scene, _events: Sequence[Event]) -> Sequence[Event]:
    """There is nothing to decide once the missiles have landed or their target is out."""
    if offers := waiting(scene, COUNTERMEASURES):
        wave = [each for each in inbound(scene.encounter.units) if not each.target.out]
        live = [(each.target.id, [each.flight.id]) for each in wave]
        withdraw(scene, [offer for offer in offers if (offer.unit, offer.about) not in live])
    return []
