"""`/freespace launch`: banks, their firing limits, and the lock that an aspect weapon needs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.basics.geometry import Facing, Range
from rules.basics.names import choose
from rules.basics.refusal import Refusal, listing
from rules.engine.events import Attacked, Event, attacked
from rules.engine.inputs import Text, between
from rules.engine.moves import Move, Variant
from rules.engine.orders import ALL_EXTRAS, CommandFlags
from rules.engine.scene import Scene
from rules.games.freespace.bearings import stance_of
from rules.games.freespace.defences import offer_countermeasures
from rules.games.freespace.hits import WeaponDamage
from rules.games.freespace.impacts import Inbound, land, plan_arrival
from rules.games.freespace.locks import Aboard
from rules.games.freespace.mounts import LAUNCHED, insist_in_arc, insist_not_locking
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.odds import AttackOdds, attack_chances
from rules.games.freespace.ranges import (
    ActingFlight,
    AnyTarget,
    Target,
    aim,
    enemies_within,
    insist_within,
    own_flight,
    remember_typed,
    side_struck,
)
from rules.games.freespace.steps import TurnStep, note_step
from rules.state.freespace.flights import FLIGHT, MOST_IN_FLIGHT, Ballistic, Flight
from rules.state.freespace.sheets import Missile


@dataclass(frozen=True)
class MissileLaunch:
    flight: Flight
    target: Target
    range: Range
    missile: Missile
    ballistics: tuple[Ballistic, ...]
    draws: dict[int, list[int]]
    """For each craft's number, the bank that each of its rounds comes from."""

    @property
    def tracked(self) -> bool:
        """With a stand-in there is no later turn, so it needs no lock and lands at once."""
        return self.flight.real and self.target.real

    @property
    def wave(self) -> list[Inbound]:
        return [Inbound(self.flight, ballistic, self.target) for ballistic in self.ballistics]


class MissilesLaunched(Event):
    routine = True
    launch: MissileLaunch
    lands_unasked: bool = False
    """Whether Babcom lands it in its step, so that the GM need not."""

    @property
    def attacks(self) -> Sequence[Attacked]:
        return attacked(self.launch.flight, self.launch.target, None)


class LaunchMissiles(
    Move[MissileLaunch], verb="freespace launch", flags=CommandFlags(attack=True), extras=ALL_EXTRAS
):
    """Launch missiles or bombs."""

    target: AnyTarget | None = None
    """A flight or ship. By default the one locked"""
    range: Text | None = None
    """In hexes. By default as last given"""
    attacker: ActingFlight | None = None
    """A flight. By default your own"""
    missile: Aboard | None = None
    """A type or bank. By default the locked or first type"""
    count: Annotated[int, between(1, 4)] = 1
    """How many from each craft. By default 1, and 2 at most"""
    craft: Annotated[int, between(1, FLIGHT)] = FLIGHT
    """How many craft launch. By default all"""
    facing: Facing | None = None
    """The target's side. By default as last given"""

    @classmethod
    def variants(cls, scene: Scene, flight: Flight) -> Iterable[Variant]:
        for count in range(FREESPACE.launch_limit, 0, -1):
            for name, missile in flight.aboard.items():
                near = enemies_within(scene.encounter, flight, missile.launch_range)
                yield from ({"missile": name, "count": count, "target": e.name} for e in near)

    def plan(self, scene: Scene) -> MissileLaunch:
        flight = own_flight(scene, self.attacker, "attacker")
        target, range = aim(scene, flight, self.target or _locked_name(scene, flight), self.range)
        weapon, banks = _choose_banks(flight, target, self.missile)
        draws = _draw_rounds(scene, flight, weapon, banks, self.count, self.craft)
        shots = tuple(
            Ballistic(
                missile=weapon,
                craft=n,
                target=target.id,
                facing=side_struck(scene, flight, target, self.facing),
                modifier=scene.modifier,
                origin=stance.hex if (stance := stance_of(flight)) else None,
            )
            for n, drawn in draws.items()
            for _ in drawn or [0] * self.count
        )
        plan = MissileLaunch(flight, target, range, weapon, shots, draws)
        if plan.tracked and not scene.asking:
            _insist_on_lock(scene, plan)
        insist_in_arc(scene, flight, target)
        insist_within(scene, range, weapon.launch_range, f"{weapon.name} launches")
        scene.insist_unused(flight, LAUNCHED, "launched")
        if plan.tracked and not scene.asking and len([*flight.ballistics, *shots]) > MOST_IN_FLIGHT:
            raise Refusal(
                f"{flight.name} has too many missiles on their way. Use /freespace impact."
            )
        return plan

    def resolve(self, scene: Scene, plan: MissileLaunch) -> Sequence[Event]:
        flight = plan.flight
        scene.use(flight, LAUNCHED)
        remember_typed(flight, plan.target, plan.range, self.facing)
        note_step(scene, flight, TurnStep.LAUNCH)
        for number, banks in plan.draws.items():
            for bank in banks:
                flight.craft[number - 1].launched[bank] += 1
        if not plan.tracked:
            return [MissilesLaunched(plan), *land(scene, plan.wave)]
        if plan.missile.lock_range:
            flight.lock = None  # The launch spends it [house].
        flight.ballistics += plan.ballistics
        secret = flight.hidden or plan.target.hidden
        launched = MissilesLaunched(plan, scene.automated and not secret)
        return [launched, *offer_countermeasures(scene, plan.target, flight)]

    def odds(self, _scene: Scene, plan: MissileLaunch) -> Sequence[Event]:
        blow = WeaponDamage.of(plan.missile)
        facing = plan.ballistics[0].facing
        attack = AttackOdds(plan_arrival(plan.wave[0]), len(plan.wave), ({blow: 1},), facing)
        return [attack_chances("missiles, if not intercepted", plan.flight, plan.target, attack)]


def _locked_name(scene: Scene, flight: Flight) -> str:
    for unit in scene.encounter.visible(gm=scene.gm):
        if flight.lock and flight.lock.target == unit.id:
            return unit.name
    raise Refusal(f"{flight.name} has no lock. Name a target, or use /freespace lock.")


def _insist_on_lock(scene: Scene, plan: MissileLaunch) -> None:
    flight, weapon = plan.flight, plan.missile
    insist_not_locking(scene, flight, "launch")
    scene.insist(
        not weapon.lock_range or flight.locking or flight.has_lock(plan.target.id, weapon),
        f"{weapon.name} needs a lock on {plan.target.name}. Use /freespace lock, and launch on the "
        "next turn.",
    )


def _choose_banks(flight: Flight, target: Target, typed: str | None) -> tuple[Missile, list[int]]:
    """By a missile's name or a bank's letter. By default the locked type, or the first aboard."""
    loaded = flight.sheet.loaded
    if not loaded:
        raise Refusal(f"{flight.name} carries no missiles. Buy some with /freespace loadout.")
    by_type = {t.name: [bank for bank in loaded if loaded[bank] == t] for t in loaded.values()}
    if typed is None:
        locked = [flight.lock.missile] if flight.lock and flight.lock.target == target.id else []
        typed = next(name for name in (*locked, *flight.aboard, *by_type) if name in by_type)
    by_letter = {flight.sheet.letters[bank]: [bank] for bank in loaded}
    banks = choose(typed, by_type | by_letter, "missile or loaded bank")
    return loaded[banks[0]], banks


def _draw_rounds(
    scene: Scene, flight: Flight, missile: Missile, banks: list[int], count: int, craft: int
) -> dict[int, list[int]]:
    """The best stocked craft launch. If the GM forces a launch from empty banks, none is drawn."""
    limit = FREESPACE.launch_limit
    scene.insist(count <= limit, f"A craft launches at most {limit} missiles a turn.")
    stock = {
        number: [bank for bank in banks for _ in range(flight.rounds(each, bank))]
        for number, each in flight.flying.items()
    }
    draws = {number: _draw(flight, rounds, count) for number, rounds in stock.items()}
    if not draws:
        raise Refusal(f"{flight.name} has no craft left to launch anything.")
    most = max(map(len, draws.values()))
    if most < count:
        scene.insist(False, _shortage(flight, missile, banks, most))
        draws = {number: rounds[:count] for number, rounds in stock.items()}
    armed = sorted((n for n in draws if draws[n] or not most), key=lambda n: -len(stock[n]))
    return {number: draws[number] for number in sorted(armed[:craft])}


def _draw(flight: Flight, rounds: list[int], count: int) -> list[int]:
    """Rounds come from one bank, unless their banks hold only one each."""
    from_one = [[bank] * min(count, left) for bank, left in Counter(rounds).items()]
    combined = [bank for bank in rounds if flight.sheet.capacity(bank) == 1][:count]
    return max([*from_one, combined], key=len)


def _shortage(flight: Flight, missile: Missile, banks: list[int], most: int) -> str:
    if most:
        return (
            f"{flight.name} can launch only {most} {missile.name} from each craft. A launch comes "
            "from one bank, or from banks that hold one round each. Lower the count."
        )
    letters = listing((flight.sheet.letters[bank] for bank in banks), "and")
    empty = f"banks {letters} are" if len(banks) > 1 else f"bank {letters} is"
    return f"{flight.name} has no {missile.name} to launch: {empty} empty."
