"""Railgun hits, which the target's point defence may stop before they do damage."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields

from rules.engine.decisions import Asked, Question, ask
from rules.engine.events import Attacked, Event, attacked
from rules.engine.scene import Scene
from rules.games.fleet.fire import DamageRoll, Scoring, Target, land
from rules.games.fleet.point_defence import POINT_DEFENCE, unfired, whole_weapons_left
from rules.state.encounter import Decision
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.unit import Unit

HOLD_FIRE, INTERCEPT = "hold", "intercept N"


@dataclass(frozen=True)
class Incoming:
    """A volley that has been rolled, and has railgun hits still to land."""

    firer: Unit | None
    target: Target
    scoring: Scoring
    beams: int
    """What its batteries scored, which lands with the hits as one attack."""
    hits: tuple[int, ...]
    """The class of each."""


class RailgunsStruck(DamageRoll):
    routine = True

    incoming: Incoming
    intercepts: tuple[int, ...]
    faces: tuple[int, ...]
    """The second die of each hit that was not stopped."""
    scored: int
    damage: int

    @property
    def attacks(self) -> Sequence[Attacked]:
        firer, target = self.incoming.firer, self.incoming.target
        return attacked(firer, target, None, self.in_words(self.damage, target))


def most_interceptors(target: Target) -> int:
    return whole_weapons_left(target) if isinstance(target, Ship) and not target.unable else 0


def stops(face: int) -> bool:
    return face >= FLEET.railguns.stopped_on


def unstopped(hits: Sequence[int], stopped: int) -> list[int]:
    """The heaviest hits are the first to be stopped [house]."""
    return sorted(hits, reverse=True)[stopped:]


def hit_damage(size: int, face: int, scoring: Scoring) -> int:
    """Its class, doubled on a high second die, which is the die that `per-die` tech adjusts."""
    doubled = face + scoring.per_die >= FLEET.railguns.doubles_on
    return scoring.weapon(size * (2 if doubled else 1))


def strike(scene: Scene, incoming: Incoming, interceptors: int) -> list[Event]:
    """Each weapon assigned stops one hit on a 6, and has then fired [house]."""
    target, scoring = incoming.target, incoming.scoring
    if isinstance(target, Ship):
        unfired(target).first(interceptors).spend(scene, target)
    intercepts = scene.dice.many(interceptors)
    hits = unstopped(incoming.hits, sum(map(stops, intercepts)))
    faces = scene.dice.many(len(hits))
    scored = incoming.beams + sum(
        hit_damage(size, face, scoring) for size, face in zip(hits, faces, strict=True)
    )
    struck = RailgunsStruck(incoming, intercepts, faces, scored, scoring.volley(scored))
    return [struck, *land(scene, target, struck.damage, incoming.firer)]


def offer_interception(scene: Scene, incoming: Incoming) -> Asked:
    """The default is every weapon, since the next turn readies them all again."""
    most = most_interceptors(incoming.target)
    counts = sorted({1, min(most, len(incoming.hits)), (most + 1) // 2, most})
    figures = {f"hit {n}": size for n, size in enumerate(incoming.hits)}
    figures |= zip((f.name for f in fields(Scoring)), astuple(incoming.scoring), strict=True)
    choices = [HOLD_FIRE, *(f"intercept {n}" for n in counts)]
    firers = [incoming.firer] if incoming.firer and incoming.firer.real else []
    return ask(scene, RAILGUNS, incoming.target, choices, firers, beams=incoming.beams, **figures)


def intercept(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    encounter = scene.encounter
    target = encounter.get(decision.unit, Ship)
    if target is None or target.lost:
        return []
    figures = {name: max(-99, min(9999, int(n))) for name, n in decision.figures.items()}
    incoming = Incoming(
        encounter.get(decision.attacker, Unit),
        target,
        Scoring(*(figures.get(field.name, 0) for field in fields(Scoring))),
        figures.get("beams", 0),
        tuple(size for name, size in figures.items() if name.startswith("hit ")),
    )
    wanted = 0 if choice == HOLD_FIRE else int(choice.split()[-1])
    return strike(scene, incoming, min(wanted, most_interceptors(target)))


def _advice(scene: Scene, decision: Decision) -> str:
    ship = scene.encounter.get(decision.unit, Ship)
    holds = ship and POINT_DEFENCE.way(scene.encounter, ship) == "hold"
    return HOLD_FIRE if holds else RAILGUNS.default(decision)


RAILGUNS: Question = Question(
    "railguns",
    {HOLD_FIRE: "Take the hits", INTERCEPT: "Intercept with {}"},
    intercept,
    advises=_advice,
    habit=POINT_DEFENCE,
)
