"""The chances of guns and missiles, through shields, armour and hit charts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import comb, lcm
from typing import NamedTuple

from icepool import Die, d

from rules.basics.dice import parse
from rules.basics.geometry import Facing
from rules.basics.refusal import Refusal
from rules.engine.chances import Chances, chance
from rules.games.freespace.hits import WeaponDamage, past_armour, soak
from rules.games.freespace.mounts import TO_HIT, RollToHit
from rules.games.freespace.ranges import Target
from rules.state.freespace.flights import Flight
from rules.state.freespace.sheets import HIT_CHART, STRUCTURE, Barrel, FlightSheet
from rules.state.freespace.ships import Warship

MOST_WORK = 150_000
"""Rough steps of one count, beyond which an answer would take about a second."""


class AttackOdds(NamedTuple):
    shot: RollToHit
    shots: int
    blows: tuple[Mapping[WeaponDamage, int], ...]
    """For each weapon of one hit, the ways of rolling each blow."""
    facing: Facing

    @property
    def hits(self) -> Die[bool]:
        return d(TO_HIT).map(self.shot.hits)


class CraftAfterHits(NamedTuple):
    """A craft after some number of hits, if it lived to take the last of them."""

    fatal: Fraction
    damage: Die[int]
    """The structure that it has lost, if it is still alive."""


Tally = tuple[tuple[int, bool], ...]
"""For each craft, the hits that it has taken and whether it is destroyed."""


def blows_of(gun: Barrel) -> Counter[WeaponDamage]:
    total: Die[int] = Die([0])
    for term in parse(gun.damage).terms:
        total += term.count @ d(term.sides) if term.sides else term.sign * term.count
    blows = Counter[WeaponDamage]()
    for damage, ways in total.items():
        blows[WeaponDamage(max(0, damage), gun.non_breaching)] += ways
    return blows


def attack_chances(title: str, firer: Target, target: Target, attack: AttackOdds) -> Chances:
    hits = chance(attack.hits)
    chances = {"to hit, each": hits, "of any hit": 1 - (1 - hits) ** attack.shots}
    if isinstance(target, Flight):
        damage, kills = _at_flight(target, attack)
        chances["to destroy a craft"] = chance(kills > 0)
        chances["to destroy the flight"] = chance(kills >= len(target.flying))
        return Chances(title, (firer,), target, chances, damage, "structure damage")
    _limit_work((attack.shots * sum(map(len, attack.blows))) ** 2 // 8)
    through: Die[int] = Die([0])
    for blows in attack.blows:
        through += Die([past_armour(target, blow) for blow in blows], times=[*blows.values()])
    damage = attack.shots @ attack.hits.if_else(through, 0)
    chances["to destroy"] = _ship_destroyed(target, attack, through)
    return Chances(title, (firer,), target, chances, damage, "damage past armour")


def _limit_work(work: int) -> None:
    if work > MOST_WORK:
        raise Refusal("That attack has too many outcomes to count. Ask about fewer weapons.")


def _at_flight(flight: Flight, attack: AttackOdds) -> tuple[Die[int], Die[int]]:
    """The structure lost, and the craft destroyed.

    A craft's fate depends only on how many hits it takes. So each craft is followed alone, and
    the flight only as a tally of hits.
    """
    starts = sorted((flight.shield(c), flight.structure(c)) for c in flight.flying.values())
    wounds = {start: list(_wounds(flight.sheet, *start, attack)) for start in set(starts)}
    tallies = _tallies([wounds[start] for start in starts], attack)
    _limit_work(len(tallies) * max(len(w.damage) for craft in wounds.values() for w in craft) ** 2)

    @cache
    def damage(tally: Tally) -> Die[int]:
        if not tally:
            return Die([0])
        start, (hits, dead) = starts[len(tally) - 1], tally[-1]
        return damage(tally[:-1]) + (start[1] if dead else wounds[start][hits].damage)

    scale = lcm(*(weight.denominator for weight in tallies.values()))
    times = [int(weight * scale) for weight in tallies.values()]
    kills = [sum(dead for _, dead in tally) for tally in tallies]
    return Die([damage(tally) for tally in tallies], times=times), Die(kills, times=times)


def _wounds(
    sheet: FlightSheet, shield: int, structure: int, attack: AttackOdds
) -> Iterator[CraftAfterHits]:
    """One craft after no hits, one hit, two hits and so on."""
    alive, work = Counter({(shield, 0): 1}), 0
    yield CraftAfterHits(Fraction(0), Die([0]))
    for _ in range(attack.shots):
        states = alive
        for blows in attack.blows:
            work += 2 * len(states) * len(blows)
            _limit_work(work)
            before, states = states, Counter()
            for blow, times in blows.items():
                for (left, lost), ways in before.items():
                    soaked = soak(sheet, left, attack.facing, blow)
                    state = left - soaked.shield, min(structure, lost + soaked.structure)
                    states[state] += ways * times
        alive = Counter({state: ways for state, ways in states.items() if state[1] < structure})
        damage: Die[int] = Die([lost for _, lost in alive], times=[*alive.values()])
        yield CraftAfterHits(1 - Fraction(alive.total(), states.total() or 1), damage)


def _tallies(
    craft: Sequence[Sequence[CraftAfterHits]], attack: AttackOdds
) -> dict[Tally, Fraction]:
    hits = chance(attack.hits)
    tallies: dict[Tally, Fraction] = {((0, False),) * len(craft): Fraction(1)}
    for _ in range(attack.shots):
        before, tallies = tallies, defaultdict(Fraction)
        _limit_work(len(before) * len(craft) * 25)
        for tally, weight in before.items():
            flying = [place for place, (_, dead) in enumerate(tally) if not dead]
            tallies[tally] += weight * (1 - hits) if flying else weight
            for place in flying:
                taken, share = tally[place][0] + 1, weight * hits / len(flying)
                fatal = craft[place][taken].fatal
                for dead, odds in ((True, fatal), (False, 1 - fatal)):
                    after = (*tally[:place], (0 if dead else taken, dead), *tally[place + 1 :])
                    tallies[after] += share * odds
        tallies = {tally: weight for tally, weight in tallies.items() if weight}
    return tallies


def _ship_destroyed(ship: Warship, attack: AttackOdds, through: Die[int]) -> Fraction:
    """The order of hits makes no difference, so they are dealt out a location at a time."""
    reactors = ship.power_lost
    most = attack.shots * through.max_outcome()
    if most < min(ship.structure, sum(map(ship.boxes, reactors))):
        return Fraction(0)
    worth_counting = ship.structure if most >= ship.structure else 0
    totals: list[Die[int]] = [hits @ through for hits in range(attack.shots + 1)]
    faces, unplaced = Counter(ship.sheet.hit_chart), Fraction(1)
    # The shots still to place, the structure lost, and whether a reactor has survived.
    states: dict[tuple[int, int, bool], Fraction] = {(attack.shots, 0, False): Fraction(1)}
    for system in (*ship.sheet.systems, STRUCTURE):
        share = chance(attack.hits) * Fraction(faces[system], HIT_CHART)
        each, unplaced = share and share / unplaced, unplaced - share
        boxes = 0 if system == STRUCTURE else ship.boxes(system)
        # Damage short of a system's boxes is all alike.
        excess = [(total - boxes).clip(-1, worth_counting) for total in totals]
        before, states = states, defaultdict(Fraction)
        _limit_work(3 * sum(len(die) for shots, _, _ in before for die in excess[: shots + 1]))
        for (shots, lost, powered), weight in before.items():
            for hits in range(shots + 1 if each else 1):
                odds = weight * comb(shots, hits) * each**hits * (1 - each) ** (shots - hits)
                odds /= excess[hits].denominator()
                for over, ways in excess[hits].items():
                    damage = min(ship.structure, lost + max(0, over))
                    survives = system in reactors and over < 0
                    states[shots - hits, damage, powered or survives] += odds * ways
    ends = states.items()
    return sum((w for (_, lost, on), w in ends if lost >= ship.structure or not on), Fraction(0))
