"""`/energy-mine`: the shot, its drift, and its blast on whoever is near where it lands."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from icepool import Die, d6

from rules.basics.geometry import CLOCK_POINT, Point, Range
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.chances import Chances
from rules.engine.decisions import Question, ask
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import ALL_EXTRAS, ATTACK
from rules.engine.scene import Scene
from rules.engine.suggestions import Names
from rules.games.fleet import fire
from rules.games.fleet.fire import (
    TWO_DICE,
    ActingShip,
    DamageRoll,
    EnemyShip,
    Scoring,
    harm_chances,
    insist_within,
    known_range,
    land,
)
from rules.games.fleet.mines import mine_scoring
from rules.state.encounter import Decision
from rules.state.fleet.battle import Gate
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import Mount, Tech, Weapon
from rules.state.unit import Unit

FADES_EVERY = FLEET.energy_mines.fades_every
MOST_CHOICES = 5
USUAL_LAUNCHER = Mount(type="energy mine").weapon
_TARGET = Point(0, 0)
MOST_BYSTANDERS = 8
"""The odds list only this many, the nearest first."""


@dataclass(frozen=True)
class MineBlast:
    firer: Ship | None
    dice: int
    """What it rolls at the point of impact."""

    @property
    def tech(self) -> Tech:
        return self.firer.sheet.tech if self.firer else Tech()

    def dice_at(self, gap: float) -> int:
        return max(0, self.dice - math.floor(gap / FADES_EVERY))


class MineBlasted(DamageRoll):
    routine = True

    firer: Ship | None
    victim: Ship | Gate | None
    gap: float | None
    """None if the GM gave only its band."""
    faces: tuple[int, ...]
    scoring: Scoring

    @property
    def scored(self) -> int:
        return self.scoring.weapon(sum(pips(face, self.scoring) for face in self.faces))

    @property
    def result(self) -> str:
        return self.in_words(self.scoring.volley(self.scored), self.victim)

    @property
    def attacks(self) -> Sequence[Attacked]:
        return attacked(self.firer, self.victim, None, f"{self.result} from a mine")


class Unmeasured(Reading):
    """A bystander with no bearing, which may be anywhere between two distances from the impact."""

    victim: Ship | Gate
    nearest: float
    farthest: float


def pips(face: int, scoring: Scoring) -> int:
    return max(0, face + scoring.modifier + scoring.per_die)


def blast_ship(
    scene: Scene, blast: MineBlast, victim: Ship | Gate | None, dice: int, gap: float | None
) -> list[Event]:
    scoring = mine_scoring(scene, blast.tech, victim)
    blasted = MineBlasted(blast.firer, victim, gap, scene.dice.many(dice), scoring)
    damage = scoring.volley(blasted.scored)
    return [blasted, *(land(scene, victim, damage, blast.firer) if victim else [])]


def blast_damage(
    scene: Scene, blast: MineBlast, victim: Ship | Gate | None, gaps: Iterable[float]
) -> Die[int]:
    """`gaps` are the victim's equally likely distances from the impact."""
    scoring = mine_scoring(scene, blast.tech, victim)
    dice: Die[int] = Die([blast.dice_at(gap) for gap in gaps])
    scored: Die[int] = dice @ d6.map(lambda face: pips(face, scoring))
    return scored.map(scoring.weapon).map(scoring.volley)


def ask_distance(scene: Scene, blast: MineBlast, doubt: Unmeasured) -> list[Event]:
    """The choices are the bands that it could be in. The default is the farthest [house]."""
    if not doubt.victim.real:
        return [doubt]
    possible = range(blast.dice_at(doubt.nearest), blast.dice_at(doubt.farthest) - 1, -1)
    choices = {_band(blast, dice): dice for dice in possible[-MOST_CHOICES:]}
    firers = [blast.firer] if blast.firer and blast.firer.real else []
    return [doubt, ask(scene, BLAST, doubt.victim, choices, firers, **choices)]


def _band(blast: MineBlast, dice: int) -> str:
    start = FADES_EVERY * (blast.dice - dice)
    return f"{start}..{start + FADES_EVERY}" if dice else f"{start}.."


def measured(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    victim = scene.encounter.get(decision.unit, Unit)
    if not isinstance(victim, Ship | Gate):
        return []
    dice = max(0, min(10, int(decision.figures.get(choice, 0))))
    firer = scene.encounter.get(decision.attacker, Ship)
    return blast_ship(scene, MineBlast(firer, dice), victim, dice, None)


BLAST: Question = Question(
    "blast",
    {"N..N": "{} to under {}", "N..": "{} or more"},
    measured,
    check=lambda scene, *_: scene.require_gm("say how far a ship is from the blast"),
    for_the_gm=True,
)


@dataclass(frozen=True)
class Scatter:
    """The range die and the drift die, in that order [house]."""

    range: int
    drift: int

    @property
    def inches(self) -> int:
        return 0 if self.range == self.drift else self.range

    @property
    def clock(self) -> int:
        return 2 * self.drift


SCATTERS = [Scatter(*faces) for faces in TWO_DICE]


@dataclass(frozen=True)
class Bystander:
    """Where a ship is from the target. 12 o'clock is the firer's heading [house]."""

    ship: Ship
    distance: float
    degrees: float | None
    listed: bool = True
    """Whether someone named it, and so expects to hear of it even if it is clear."""

    def gaps(self, scatter: Scatter) -> tuple[float, float]:
        """The least and the most that it can be from the impact. They differ for no bearing."""
        if self.degrees is None:
            return abs(self.distance - scatter.inches), self.distance + scatter.inches
        impact = _TARGET.step(scatter.clock * CLOCK_POINT, scatter.inches)
        gap = _TARGET.step(self.degrees, self.distance).distance(impact)
        return gap, gap


@dataclass(frozen=True)
class Lob:
    blast: MineBlast
    launcher: str | None
    target: Ship | Gate | None
    range: Range | None


class MineLanded(Reading):
    routine = True

    lob: Lob
    scatter: Scatter

    @property
    def attacks(self) -> Sequence[Attacked]:
        blast = self.lob.blast
        return attacked(blast.firer, self.lob.target, blast.dice_at(self.scatter.inches) > 0)


class FireEnergyMine(
    Move[tuple[Lob, list[Bystander]]], verb="energy-mine", flags=ATTACK, extras=ALL_EXTRAS
):
    """Fire an energy mine, which may drift and catch bystanders."""

    target: EnemyShip | None = None
    """A ship. It must be within 24 inches, between 11 and 1 o'clock"""
    ship: ActingShip | None = None
    """The ship that fires. By default your own"""
    range: Text | None = None
    """In inches. By default the map's"""
    near: Annotated[str, Names(Ship, types=True, many=True)] | None = None
    """Like Lexington at 4 bearing 6. From the target; 12 is the firer's heading"""

    def plan(self, scene: Scene) -> tuple[Lob, list[Bystander]]:
        ship = self.ship or (lookup.likely_ship(scene, launchers) if self.target else None)
        firer = None if ship is None else lookup.actor(scene, ship, Ship, option="ship")
        aim: lookup.Listed[Ship | Gate] | None = None
        if self.target is not None:
            aim = lookup.target(scene, self.target, Ship, Gate)
        if not (firer and aim):
            scene.improvise("name a target, and fire from your own ship's energy mine launcher")
        victim, at = (aim.unit, aim.distance) if aim else (None, None)
        lob = plan_lob(scene, firer, victim, known_range(scene, firer, victim, at, self.range))
        listed = lookup.targets(scene, self.near, Ship, bearings=True) if self.near else []
        return lob, bystanders(scene, lob, lookup.once_each(listed))

    def resolve(self, scene: Scene, plan: tuple[Lob, list[Bystander]]) -> Sequence[Event]:
        lob, near = plan
        return burst(scene, roll_lob(scene, lob), near)

    def odds(self, scene: Scene, plan: tuple[Lob, list[Bystander]]) -> Sequence[Event]:
        return lob_chances(scene, *plan)


def lob_chances(scene: Scene, lob: Lob, near: Sequence[Bystander]) -> list[Chances]:
    """A bystander with no bearing is taken at its nearest to the impact."""
    blast = lob.blast
    damage = blast_damage(scene, blast, lob.target, (scatter.inches for scatter in SCATTERS))
    odds = [harm_chances("energy mine", filter(None, [blast.firer]), lob.target, damage)]
    for bystander in sorted(near, key=lambda each: each.distance)[:MOST_BYSTANDERS]:
        ship = bystander.ship
        gaps = (bystander.gaps(scatter)[0] for scatter in SCATTERS)
        title = "bystander, at worst" if bystander.degrees is None else "bystander"
        chances = harm_chances(title, [], ship, blast_damage(scene, blast, ship, gaps))
        if chances.chances["to damage"]:
            odds.append(replace(chances, spread=None))
    return odds


def roll_lob(scene: Scene, lob: Lob) -> MineLanded:
    """A launcher needs a firecon of its own."""
    if lob.blast.firer and lob.launcher:
        scene.use(lob.blast.firer, lob.launcher)
        scene.use(lob.blast.firer, fire.FIRECON)
    return MineLanded(lob, Scatter(scene.dice.roll(), scene.dice.roll()))


def burst(scene: Scene, landed: MineLanded, near: Sequence[Bystander]) -> list[Event]:
    """A target that the rest of a broadside has destroyed takes no more, but its neighbours do."""
    blast, off, target = landed.lob.blast, landed.scatter.inches, landed.lob.target
    wrecked = target is not None and target.lost
    events = [] if wrecked else blast_ship(scene, blast, target, blast.dice_at(off), off)
    for bystander in near:
        with scene.rolling_for(bystander.ship):
            events += _catch(scene, blast, bystander, landed.scatter)
    return [landed, *events]


def launchers(ship: Ship) -> dict[str, Weapon]:
    mounts = ship.sheet.mounts.items()
    return {name: mount.weapon for name, mount in mounts if mount.weapon.fires == "energy mine"}


def plan_lob(
    scene: Scene, ship: Ship | None, target: Ship | Gate | None, range: Range | None
) -> Lob:
    """With no range, the table's word is taken that the target is in reach and in arc."""
    launcher, weapon = None, USUAL_LAUNCHER
    if ship and target:
        fire.insist_may_fire(scene, ship, target)
    elif target:
        scene.insist_present(target)
    if ship and (ship.real or launchers(ship)):
        launcher, weapon = _ready_launcher(scene, ship)
        fire.insist_firecon(scene, ship)
    if range:
        insist_within(scene, range.length, weapon.reach, "an energy mine")
        ahead = range.within(FLEET.energy_mines.arc)
        scene.insist(
            ahead, "An energy mine fires between 11 and 1 o'clock. Turn toward the target."
        )
    return Lob(MineBlast(ship, weapon.at(range.length if range else 0)), launcher, target, range)


def _ready_launcher(scene: Scene, ship: Ship) -> tuple[str | None, Weapon]:
    fitted = launchers(ship)
    working = [name for name in fitted if not ship.failures.get(name)]
    for name in working:
        if not scene.has_used(ship, name):
            return name, fitted[name]
    why = "has fired every energy mine launcher this turn"
    if not working:
        why = "has no working energy mine launcher. The GM can fit one with /refit"
    scene.insist(False, f"{ship.name} {why}.")
    return None, next(iter(fitted.values()), USUAL_LAUNCHER)


def bystanders(
    scene: Scene, lob: Lob, listed: Sequence[lookup.Listed[Ship]] = ()
) -> list[Bystander]:
    """Those listed, then every other ship on the map. A typed distance beats the map's."""
    firer, target = lob.blast.firer, lob.target
    heading = firer.position.heading if firer and firer.position else 0
    on_map = {}
    for ship in scene.encounter.fighting(Ship):
        if target and target.position and (seen := scene.encounter.map.sight(target, ship)):
            degrees = target.position.heading + (seen.bearing or 0) - heading
            on_map[ship.id] = Bystander(ship, seen.length, degrees, listed=False)
    found = {}
    for item in listed:
        ship = item.unit
        if item.singly and (ship is target or ship.out):
            raise Refusal(f"{ship.name} is {ship.out or 'the target'}. Leave it out of near.")
        if item.distance is not None:
            scene.notes.overrode_map |= ship.id in on_map
            degrees_typed = None if item.bearing is None else item.bearing * CLOCK_POINT
            found[ship.id] = Bystander(ship, item.distance, degrees_typed)
        elif ship.id in on_map and item.bearing is None:
            found[ship.id] = replace(on_map[ship.id], listed=True)
        elif ship is not target:
            raise Refusal(f"Say where it is from the target, like {ship.name} at 4 bearing 6.")
    near = [*found.values(), *(b for id, b in on_map.items() if id not in found)]
    near = [each for each in near if each.ship is not target and not each.ship.out]
    return sorted(near, key=lambda each: each.ship.hidden)


def _catch(scene: Scene, blast: MineBlast, bystander: Bystander, scatter: Scatter) -> list[Event]:
    nearest, farthest = bystander.gaps(scatter)
    dice = blast.dice_at(nearest)
    if dice != blast.dice_at(farthest):
        return ask_distance(scene, blast, Unmeasured(bystander.ship, nearest, farthest))
    if not dice and not bystander.listed:
        return []
    return blast_ship(scene, blast, bystander.ship, dice, nearest if nearest == farthest else None)
