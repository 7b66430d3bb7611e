"""An energy mine's blast, which hurts friend and foe alike."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from icepool import Die, d6

from rules.engine.decisions import Question, ask
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.scene import Scene
from rules.games.fleet.fire import DamageRoll, Scoring, land
from rules.games.fleet.mines import mine_scoring
from rules.state.encounter import Decision
from rules.state.fleet import Gate
from rules.state.fleet_numbers import FLEET
from rules.state.ship import Ship
from rules.state.tech import Tech
from rules.state.unit import Unit

FADES_EVERY = FLEET.energy_mines.fades_every
MOST_CHOICES = 5


@dataclass(frozen=True)
class Blast:
    firer: Ship | None
    dice: int
    """What it rolls at the point of impact."""

    @property
    def tech(self) -> Tech:
        return self.firer.sheet.tech if self.firer else Tech()

    def dice_at(self, gap: float) -> int:
        return max(0, self.dice - math.floor(gap / FADES_EVERY))


class Blasted(DamageRoll):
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
    def attacks(self) -> Sequence[Attacked]:
        result = self.in_words(self.scoring.volley(self.scored), self.victim)
        return attacked(self.firer, self.victim, None, f"{result} by mine")


class Unmeasured(Reading):
    """A bystander with no bearing, which may be anywhere between two distances from the impact."""

    victim: Ship | Gate
    nearest: float
    farthest: float


def pips(face: int, scoring: Scoring) -> int:
    return max(0, face + scoring.modifier + scoring.per_die)


def blast_ship(
    scene: Scene, blast: Blast, victim: Ship | Gate | None, dice: int, gap: float | None
) -> list[Event]:
    scoring = mine_scoring(scene, blast.tech, victim)
    blasted = Blasted(blast.firer, victim, gap, scene.dice.many(dice), scoring)
    damage = scoring.volley(blasted.scored)
    return [blasted, *(land(scene, victim, damage, blast.firer) if victim else [])]


def blast_damage(
    scene: Scene, blast: Blast, victim: Ship | Gate | None, gaps: Iterable[float]
) -> Die[int]:
    """`gaps` are the victim's equally likely distances from the impact."""
    scoring = mine_scoring(scene, blast.tech, victim)
    dice: Die[int] = Die([blast.dice_at(gap) for gap in gaps])
    scored: Die[int] = dice @ d6.map(lambda face: pips(face, scoring))
    return scored.map(scoring.weapon).map(scoring.volley)


def ask_distance(scene: Scene, blast: Blast, doubt: Unmeasured) -> list[Event]:
    """The choices are the bands that it could be in. The default is the farthest [house]."""
    if not doubt.victim.real:
        return [doubt]
    possible = range(blast.dice_at(doubt.nearest), blast.dice_at(doubt.farthest) - 1, -1)
    choices = {_band(blast, dice): dice for dice in possible[-MOST_CHOICES:]}
    firers = [blast.firer] if blast.firer and blast.firer.real else []
    return [doubt, ask(scene, BLAST, doubt.victim, choices, firers, **choices)]


def _band(blast: Blast, dice: int) -> str:
    start = FADES_EVERY * (blast.dice - dice)
    return f"{start}..{start + FADES_EVERY}" if dice else f"{start}.."


def measured(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    victim = scene.encounter.get(decision.unit, Unit)
    if not isinstance(victim, Ship | Gate):
        return []
    dice = max(0, min(10, int(decision.figures.get(choice, 0))))
    firer = scene.encounter.get(next(iter(decision.about), None), Ship)
    return blast_ship(scene, Blast(firer, dice), victim, dice, None)


BLAST: Question = Question(
    "blast",
    {"N..N": "{} to under {}", "N..": "{} or more"},
    measured,
    check=lambda scene, *_: scene.require_gm("say how far a ship is from the blast"),
    for_the_gm=True,
)
