"""Plays a copy of a fight to its verdict many times, with the autopilot on every side."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from rules.basics.dice import Dice
from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.basics.typed import distance
from rules.engine.endings import Verdict
from rules.engine.scene import Scene
from rules.games import CLOCK
from rules.map.placing import leave_map
from rules.state.catalogue import Catalogue, Library
from rules.state.encounter import Encounter
from rules.state.fighters import REACH, Fighter
from rules.state.fleet.battle import Group
from rules.state.fleet.ships import Ship
from rules.state.kinds import UNIT_KINDS
from rules.state.unit import Sheet, Unit
from rules.turns.goes import TURN_ORDER

MOST_RUNS = 10_000
MOST_WORK = 250_000
"""Runs times units, which keeps a job well inside the 15 minutes that Discord gives a reply."""
MOST_TURNS = 30


@dataclass(frozen=True)
class Trial:
    """All that a run needs. It can be sent to another process."""

    document: str
    house: House
    equipment: Library
    """The server's own weapons and tables."""
    units: dict[str, int]
    """How many each side has in the fight."""
    kinds: frozenset[str]
    assumed: dict[str, float]
    """With no map, the range at which it holds `fighters` or `ships`."""
    most_runs: int
    party: frozenset[int] = frozenset()
    """The units that player characters sit in."""
    left_out: tuple[str, ...] = ()
    """The characters for whom there was no seat."""


@dataclass
class Tally:
    runs: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    """By side. Allies both win, and a fight that nobody wins is under None."""
    losses: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    fallen: Counter[str] = field(default_factory=Counter)
    """How often each unit was lost, by name."""
    party_losses: int = 0
    """The runs in which any of the party's units was lost."""

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.wins += other.wins
        self.losses += other.losses
        self.lengths += other.lengths
        self.fallen += other.fallen
        self.party_losses += other.party_losses

    def chance(self, side: str | None) -> float:
        return self.wins[side] / self.runs

    def margin(self, times: int) -> float:
        """The farther end of Wilson's 95% interval, which is not 0 even if it always happens."""
        p, n, z = times / self.runs, self.runs, 1.96
        centre = (p + z * z / (2 * n)) / (1 + z * z / n)
        half = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)
        return abs(centre - p) + half

    def length(self, share: float) -> int:
        """The turns within which that share of the fights ended."""
        return sorted(self.lengths.elements())[min(self.runs - 1, int(share * self.runs))]


def prepare(scene: Scene, runs: int | None, range: str | None = None) -> Trial:
    """A copy of the fight as the caller can see it."""
    scene.require_encounter()
    copy = scene.view.copied()
    if copy.intentions.played_on:
        copy.intentions.objectives, copy.intentions.played_on = [], []
    if range:
        _hold_at(copy, distance(range))
    hand_over(copy)
    units = Counter(unit.side for unit in _starters(copy))
    if len(units) < 2:
        raise Refusal("A simulation needs units that can fight on at least two sides.")
    most = min(MOST_RUNS, MOST_WORK // len(copy.units))
    if runs is not None and not 1 <= runs <= most:
        raise Refusal(f"A fight of this size can be run 1 to {most:,} times.")
    own = (sheet for library in scene.catalogue.homebrew for sheet in library.types)
    equipment = Library(types=tuple(sheet for sheet in own if sheet.kind not in UNIT_KINDS))
    kinds = frozenset(unit.kind for unit in _starters(copy))
    party = frozenset(unit.id for unit in copy.units if scene.party.aboard(unit))
    house = scene.house.changed("wounds", "table").changed("automation", "on")
    return Trial(
        copy.model_dump_json(), house, equipment, dict(units), kinds, _assumed(copy), most, party
    )


def hand_over(encounter: Encounter) -> None:
    """No GM is there to reveal a unit, so only one that has a turn to appear on stays hidden."""
    encounter.intentions.autopilot, encounter.intentions.sides = True, {}
    for unit in encounter.units:
        unit.hidden = unit.hidden and (unit.appears or 0) > encounter.turn


def _has_warships(encounter: Encounter) -> bool:
    armed = (s for s in encounter.fighting(Ship) if s.sheet.weapons or s.sheet.launchers)
    return any(armed) or bool(encounter.fighting(Group))


def _hold_at(encounter: Encounter, range: float) -> None:
    """Put the map away. The range is the ships', or in a fight that has none the fighters'."""
    if _has_warships(encounter):
        encounter.fleet.range = range
    elif not encounter.fighting(Fighter):
        raise Refusal("This fight is played as it stands, at no one range. Leave range out.")
    elif range > REACH:
        raise Refusal(f"Fighters reach no farther than {REACH}. Give a shorter range.")
    else:
        encounter.flying.range = range
    leave_map(encounter)
    encounter.movement = "none"
    for unit in encounter.units:
        unit.parked = None


def _assumed(encounter: Encounter) -> dict[str, float]:
    if any(unit.position for unit in encounter.units):
        return {}
    fighters = {"fighters": encounter.flying.range} if encounter.fighting(Fighter) else {}
    return fighters | ({"ships": encounter.fleet.range} if _has_warships(encounter) else {})


def _starters(encounter: Encounter) -> list[Unit]:
    return [unit for unit in encounter.fighting(Unit) if not (unit.ammunition or unit.lost)]


def simulate(
    trial: Trial, runs: int, seed: int, each_turn: Callable[[], None] = lambda: None
) -> Tally:
    """`each_turn` is called as every turn begins, and may raise to give up."""
    tally, source, catalogue = Tally(runs), Random(seed), Catalogue(lambda: [trial.equipment])
    sheets = _shared_sheets(trial.document)
    for _ in range(runs):
        encounter = Encounter.model_validate_json(trial.document)
        for unit, sheet in zip(encounter.all(Unit), sheets, strict=True):
            unit.sheet = sheet
        scene = Scene(Dice(source), encounter, trial.house, catalogue=catalogue)
        starters = _starters(encounter)
        verdict, turns = _fight(scene, each_turn)
        tally.wins.update((verdict and verdict.winners) or [None])
        tally.lengths[turns] += 1
        tally.party_losses += any(unit.lost and unit.id in trial.party for unit in starters)
        for unit in starters:
            if unit.lost:
                tally.losses[unit.side] += 1
                tally.fallen[unit.name] += 1
    return tally


def _shared_sheets(document: str) -> list[Sheet]:
    """Each unit's. Equal ones are one object, so that what is worked out about it is kept."""
    sheets = [unit.sheet for unit in Encounter.model_validate_json(document).all(Unit)]
    return [sheets[sheets.index(sheet)] for sheet in sheets]


def _fight(scene: Scene, each_turn: Callable[[], None]) -> tuple[Verdict | None, int]:
    """How it ends, and in how many turns."""
    turns = int(scene.encounter.turn > 0)
    verdict = _finish_turn(scene) if turns else None
    while verdict is None and turns < MOST_TURNS:
        each_turn()
        turns += 1
        verdict = play_turn(scene)
    return verdict, turns


def play_turn(scene: Scene) -> Verdict | None:
    CLOCK.advance(scene)
    return _finish_turn(scene)


def _finish_turn(scene: Scene) -> Verdict | None:
    """Whatever would wait for the GM's ruling gets the one that is suggested."""
    for _ in range(MOST_WORK):
        scene.seats.paused = False
        due = TURN_ORDER.run(scene).due or TURN_ORDER.due(scene)
        goes = due.awaited or due.unasked
        if not (offer := goes and TURN_ORDER.own_choice(scene, goes[0])):
            break
        TURN_ORDER.take(scene, offer)
    reinforced = any(unit.hidden and unit.can_fight for unit in scene.encounter.units)
    return None if due.verdict and due.verdict.unit is None and reinforced else due.verdict
