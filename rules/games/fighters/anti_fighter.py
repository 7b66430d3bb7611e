"""`/af-fire`: a ship's anti-fighter weapons, a shot at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from icepool import Die, d6

from rules.basics.geometry import Range, nearest_whole
from rules.basics.refusal import Incomplete, Refusal, count
from rules.basics.rows import boxes_in_next
from rules.engine import lookup
from rules.engine.damage import damage_hull
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.inputs import Text, between
from rules.engine.moves import Move
from rules.engine.orders import AIMED, ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy
from rules.engine.targets import measure
from rules.games.fighters.gunnery import score_in_words
from rules.games.fighters.odds import MOST_DICE, fire_chances
from rules.games.missiles.warheads import shoot_down
from rules.state.fighters import FIGHTERS, REACH, Fighter, pilot_effects, range_modifier
from rules.state.fleet.ships import SHOTS_PER_WEAPON, Ship
from rules.state.missiles import Salvo

USUAL_SHIP = "Freighter"


@dataclass(frozen=True)
class AntiFighterShot:
    ship: Ship
    target: Fighter | Salvo
    range: Range
    modifiers: dict[str, int]

    @property
    def cost(self) -> int:
        """Fire at a salvo takes a weapon's whole turn [house]."""
        return SHOTS_PER_WEAPON if isinstance(self.target, Salvo) else 1

    def score(self, face: int) -> int:
        """The whole rows destroyed, or missiles killed. This die is not held between 1 and 6."""
        return max(0, face + sum(self.modifiers.values()))

    def boxes(self, filled: int) -> Die[int]:
        """What it may fill on a fighter that has lost that many boxes already."""
        rows = self.target.sheet.rows if isinstance(self.target, Fighter) else ()
        return Die([boxes_in_next(rows, filled, self.score(face)) for face in d6])


class ShotFired(Reading):
    routine = True
    shot: AntiFighterShot
    face: int | None
    """None if the target was already out, so that the shot was not spent [house]."""

    @property
    def attacks(self) -> Sequence[Attacked]:
        if self.face is None:
            return ()
        shot, score = self.shot, self.shot.score(self.face)
        result = score_in_words(shot.target, score, count(score, "row"))
        return attacked(shot.ship, shot.target, score > 0, result)


class OpenedFire(Reading):
    routine = True
    ship: Ship
    shots_left: int | None
    """None in free play."""


class AntiFighterFire(Move[list[AntiFighterShot]], verb="af-fire", flags=AIMED, extras=ALL_EXTRAS):
    """Fire a ship's anti-fighter weapons."""

    targets: Annotated[str, Enemy(Fighter, Salvo, groups=True, types=True)] | None = None
    """Fighters, flights or salvos, like Raider 1, Raider 3 at 8"""
    range: Text | None = None
    """In MU. By default the map's, or else 4 to 6"""
    ship: Annotated[str, Actor(Ship, types=True)] | None = None
    """The ship that fires. By default your own"""
    shots: Annotated[int, between(1, 20)] = 1
    """How many at each target. By default one"""

    def plan(self, scene: Scene) -> list[AntiFighterShot]:
        if self.targets is None:
            advice = "Add the targets option, like Raider 1, or a type such as Deltawing."
            raise Incomplete(advice, "targets")
        named = self.ship or (None if scene.view.all(Ship) else USUAL_SHIP)
        ship = lookup.actor(scene, named, Ship, option="ship")
        aims: list[lookup.Listed[Fighter | Salvo]]
        aims = lookup.targets(scene, self.targets, Fighter, Salvo)
        if all(aim.distance is not None for aim in aims):
            self.refuse_unused("range", because="Each target has its own range, after “at”.")
        volley: list[AntiFighterShot] = []
        for aim in aims:
            typed = self.range if aim.distance is None else aim.distance
            at = measure(scene, ship, aim.unit, typed, assume=scene.encounter.flying.range)
            volley += [plan_shot(scene, ship, aim.unit, at)] * self.shots
        left, cost = ship.anti_fighter_shots, sum(shot.cost for shot in volley)
        scene.insist(
            cost <= left or (left and not ship.real),
            f"{ship.name} has {count(left, 'anti-fighter shot')} left, and that takes {cost}.",
        )
        for shots in _by_target(volley):
            target = shots[0].target
            scene.insist(
                len(shots) <= allowance(scene, target),
                f"{target.name} can take only one anti-fighter shot an impulse, from all ships.",
            )
        return volley

    def resolve(self, scene: Scene, volley: list[AntiFighterShot]) -> Sequence[Event]:
        ship = volley[0].ship
        events: list[Event] = []
        faces = scene.dice.many(len(volley))
        for place, (shot, face) in enumerate(zip(volley, faces, strict=True)):
            if not (place and shot.target.out):
                events += [ShotFired(shot, face), *_land(scene, shot, shot.score(face))]
            elif (saved := ShotFired(shot, None)) not in events:
                events.append(saved)
        counted = scene.encounter.turn and ship.real
        return [OpenedFire(ship, ship.anti_fighter_shots if counted else None), *events]

    def odds(self, _scene: Scene, volley: list[AntiFighterShot]) -> Sequence[Event]:
        if len(volley) > MOST_DICE:
            raise Refusal(f"Odds cover {MOST_DICE} shots at once. Name fewer, or use /simulate.")
        return [
            fire_chances(
                "anti-fighter fire",
                [shots[0].ship],
                shots[0].target,
                [d6.map(shot.score) for shot in shots],
                [shot.boxes for shot in shots],
                "rows",
            )
            for shots in _by_target(volley)
        ]


def _by_target(volley: Sequence[AntiFighterShot]) -> Iterable[list[AntiFighterShot]]:
    grouped: dict[int, list[AntiFighterShot]] = {}
    for shot in volley:
        grouped.setdefault(shot.target.id, []).append(shot)
    return grouped.values()


def allowance(scene: Scene, target: Fighter | Salvo) -> float:
    """How many more shots a target can be given now."""
    encounter = scene.encounter
    if encounter.map.by_impulses and encounter.turn and isinstance(target, Fighter):
        return 1 - scene.has_used(target, _this_impulse(scene))
    return float("inf")


def _this_impulse(scene: Scene) -> str:
    return f"shot at in impulse {scene.encounter.flying.impulse}"


def _reach(scene: Scene, target: Fighter | Salvo) -> int:
    graded = scene.house.af_range == "on" and isinstance(target, Fighter)
    return REACH if graded else FIGHTERS.anti_fighter.flat_reach


def plan_shot(scene: Scene, ship: Ship, target: Fighter | Salvo, range: Range) -> AntiFighterShot:
    scene.insist_able(ship)
    scene.insist_present(target)
    if nearest_whole(range.length) > _reach(scene, target):
        far = f"{target.name} is out of range at {round(range.length, 1):g}"
        scene.insist(False, f"{far}: anti-fighter fire reaches {_reach(scene, target)} MU.")
    scene.insist(
        not range.obstacle, f"{ship.name} cannot see {target.name}: {range.obstacle} is in the way."
    )
    shot = aimed_shot(scene, ship, target, range)
    scene.insist_possible(shot.score(6), f"Even a 6 would miss {target.name}")
    return shot


def aimed_shot(scene: Scene, ship: Ship, target: Fighter | Salvo, range: Range) -> AntiFighterShot:
    """Its modifiers, whether or not the rules allow it."""
    rule = FIGHTERS.anti_fighter
    modifiers = {"anti-fighter": -rule.penalty, "modifier": scene.modifier}
    if isinstance(target, Fighter):
        modifiers |= {
            "jammer": rule.penalty - rule.jammed_penalty if target.jamming else 0,
            "range": range_modifier(range.length) if scene.house.af_range == "on" else 0,
            "enemy pilot": pilot_effects(target.sheet.pilot).enemy,
        }
    return AntiFighterShot(ship, target, range, modifiers)


def _land(scene: Scene, shot: AntiFighterShot, score: int) -> list[Event]:
    target = shot.target
    scene.use(shot.ship, "anti-fighter shot", shot.cost)
    if isinstance(target, Salvo):
        return shoot_down(target, score)
    if scene.encounter.map.by_impulses:
        scene.use(target, _this_impulse(scene))
    boxes = boxes_in_next(target.sheet.rows, target.damage, score)
    return damage_hull(scene, target, boxes, shot.ship)
