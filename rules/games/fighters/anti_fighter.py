"""`/af-fire`: a ship's anti-fighter weapons, a shot at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics.geometry import nearest_whole
from rules.basics.refusal import count
from rules.basics.rows import boxes_in_next
from rules.games.fighters.tables import FIGHTERS, REACH, pilot_effects, range_modifier
from rules.play import lookup
from rules.play.damage import damage_hull
from rules.play.events import Event
from rules.play.orders import ATTACK, action
from rules.play.ranges import Range, measure
from rules.play.scene import Scene
from rules.state.fighter import Fighter
from rules.state.ship import Ship

USUAL_SHIP = "Freighter"


@dataclass(frozen=True)
class Shot:
    ship: Ship
    target: Fighter
    range: Range
    modifiers: dict[str, int]

    def rows(self, face: int) -> int:
        """The whole rows destroyed. This die is not held between 1 and 6."""
        return max(0, face + sum(self.modifiers.values()))


@dataclass(frozen=True)
class ShotFired(Event):
    shot: Shot
    face: int | None
    """None if the target was already out, so that the shot was not spent [house]."""


@dataclass(frozen=True)
class OpenedFire(Event):
    ship: Ship
    shots_left: int | None
    """None in free play."""


@action("af-fire", ATTACK)
def af_fire(
    scene: Scene, targets: str, range: str | None = None, ship: str | None = None, shots: int = 1
) -> Sequence[Event]:
    return resolve_volley(scene, plan_volley(scene, targets, range, ship, shots))


def plan_volley(
    scene: Scene, targets: str, range: str | None, ship: str | None, shots: int
) -> list[Shot]:
    if ship is None and not scene.view.all(Ship):
        ship = USUAL_SHIP
    firer = lookup.actor(scene, ship, Ship, option="ship")
    volley = [
        plan_shot(
            scene,
            firer,
            aim.unit,
            measure(scene, firer, aim.unit, aim.distance, range, assume=FIGHTERS.assumed_range),
        )
        for aim in lookup.targets(scene, targets, Fighter)
    ]
    volley = [shot for shot in volley for _ in [None] * shots]
    left = firer.anti_fighter_shots
    scene.insist(
        len(volley) <= left or (not firer.real and left),
        f"{firer.name} has {count(left, 'anti-fighter shot')} left, and that takes {len(volley)}.",
    )
    return volley


def reach(scene: Scene) -> int:
    return REACH if scene.house.af_range == "on" else FIGHTERS.anti_fighter.flat_reach


def plan_shot(scene: Scene, ship: Ship, target: Fighter, range: Range) -> Shot:
    scene.insist_able(ship)
    scene.insist_present(target)
    if nearest_whole(range.length) > reach(scene):
        far = f"{target.name} is out of range at {round(range.length, 1):g}"
        scene.insist(False, f"{far}: anti-fighter fire reaches {reach(scene)} MU.")
    table = FIGHTERS.anti_fighter
    modifiers = {
        "anti-fighter": -table.penalty,
        "jammer": table.penalty - table.jammed_penalty if target.jamming else 0,
        "range": range_modifier(range.length) if scene.house.af_range == "on" else 0,
        "enemy pilot": pilot_effects(target.sheet.pilot).enemy,
        "modifier": scene.modifier,
    }
    return Shot(ship, target, range, modifiers)


def resolve_volley(scene: Scene, volley: Sequence[Shot]) -> list[Event]:
    ship, events = volley[0].ship, list[Event]()
    for place, (shot, face) in enumerate(zip(volley, scene.dice.many(len(volley)), strict=True)):
        target = shot.target
        if place and target.out:
            events.append(ShotFired(shot, None))
            continue
        scene.use(ship, "anti-fighter shot")
        boxes = boxes_in_next(target.sheet.rows, target.damage, shot.rows(face))
        events += [ShotFired(shot, face), *damage_hull(scene, target, boxes, ship)]
    counted = scene.encounter.turn and ship.real
    return [OpenedFire(ship, ship.anti_fighter_shots if counted else None), *events]
