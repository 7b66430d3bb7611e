"""What all of a fleet's fire shares: arcs, ranges, tech, scoring, firecons, odds and damage."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated, NamedTuple, TypeAlias

from icepool import Die, d6

from rules.basics.geometry import CLOCK_POINT, Point, Range, angle_from
from rules.basics.house import House
from rules.basics.names import choose
from rules.basics.refusal import Refusal, count
from rules.basics.typed import clock_point, coordinate, distance, is_number
from rules.engine.chances import Chances, chance
from rules.engine.damage import Repaired, credit, damage_hull, harm, mend
from rules.engine.events import Event, Reading
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy
from rules.engine.targets import measure, typed_length
from rules.state.fleet.battle import Gate, Group
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import Ship
from rules.state.fleet.weapons import ARCS, Mount, Tech
from rules.state.missiles import Salvo
from rules.state.unit import Unit

Target: TypeAlias = Ship | Gate | Group
FIRECON = "firecon"
ActingShip = Annotated[str, Actor(Ship, types=True)]
EnemyShip = Annotated[str, Enemy(Ship, types=True)]
AnyTarget = Annotated[str, Enemy(Ship, Gate, Group, types=True)]
CENTRES = {"F": 0, "S": 90, "A": 180, "P": 270}
"""The bearing of the middle of each arc."""
_WORDS = {word: letter for letter, word in ARCS.items()} | {"forward": "F", "rear": "A"}
TWO_DICE = list(product(d6.outcomes(), repeat=2))


@dataclass(frozen=True)
class Scoring:
    """How faces become damage. The `tech-damage` house rule puts tech in one of three places."""

    modifier: int = 0
    per_die: int = 0
    per_weapon: int = 0
    per_volley: int = 0

    @property
    def tech(self) -> int:
        return self.per_die + self.per_weapon + self.per_volley

    def die(self, face: int) -> int:
        return FLEET.scores[max(1, min(6, face + self.modifier + self.per_die)) - 1]

    def weapon(self, scored: int) -> int:
        return _adjusted(scored, self.per_weapon)

    def volley(self, scored: int) -> int:
        return _adjusted(scored, self.per_volley)

    def weapons(self, rolls: Iterable[Iterable[int]]) -> int:
        """What some weapons score, each with its own dice, before the volley's adjustment."""
        return sum(self.weapon(sum(map(self.die, faces))) for faces in rolls)

    def can_score(self, *dice: int) -> bool:
        """Whether weapons with these dice would do any damage if every die were a 6."""
        return self.volley(self.weapons([6] * each for each in dice)) > 0


def _adjusted(scored: int, adjustment: int) -> int:
    """A bonus needs at least one point scored, and damage never goes below 0 [house]."""
    return max(0, scored + adjustment) if scored else 0


def scoring(scene: Scene, adjustment: int) -> Scoring:
    return Scoring(scene.modifier, **{scene.house.tech_damage.replace("-", "_"): adjustment})


def net_damage(tech: Tech, target: Target) -> int:
    return tech.weapons - target.sheet.tech.defence


def scoring_at(scene: Scene, tech: Tech, target: Target) -> Scoring:
    return scoring(scene, net_damage(tech, target))


def net_dice(tech: Tech, target: Target) -> int:
    """A held Shadow loses its dice defence."""
    held = isinstance(target, Ship) and target.held
    return tech.dice - (0 if held else target.sheet.tech.evasion)


def weapon_dice(dice: int, tech: Tech, target: Target) -> int:
    """One weapon's dice after tech. At fighters it keeps one at least [house]."""
    return max(1 if isinstance(target, Group) else 0, dice + net_dice(tech, target))


def insist_may_fire(scene: Scene, firer: Unit, target: Unit) -> None:
    scene.insist_able(firer)
    if target is firer:
        raise Refusal(f"{firer.name} cannot fire at itself. Name another target.")
    scene.insist_present(target)


def insist_can_hurt(scene: Scene, what: str, target: Unit, scoring: Scoring, *dice: int) -> None:
    scene.insist_possible(
        scoring.can_score(*dice), f"{what} cannot hurt {target.name}, even with 6s"
    )


def free_firecons(scene: Scene, ship: Ship) -> int:
    """It is negative if firecons that have been used this turn have since been lost."""
    return ship.working(FIRECON) - scene.has_used(ship, FIRECON)


def insist_firecon(scene: Scene, ship: Ship, *, free: bool = True) -> None:
    """Each firecon allows one target a turn [core], so a new target needs one that is `free`."""
    firecons = ship.working(FIRECON)
    scene.insist(firecons, f"{ship.name} has no working firecon, so it cannot aim.")
    scene.insist(
        not (firecons and free) or free_firecons(scene, ship) > 0,
        f"Too many targets: {ship.name} has {count(firecons, 'firecon')}, and none is free "
        "this turn.",
    )


def damage_text(amount: int, target: Unit | None) -> str:
    return count(amount, "kill") if isinstance(target, Group) else f"{amount} damage"


class DamageRoll(Reading):
    """Dice that are about to land on a target."""

    def __post_init__(self) -> None:
        left = {unit.id: unit.fighters for unit in self.units if isinstance(unit, Group)}
        left |= {unit.id: unit.missiles for unit in self.units if isinstance(unit, Salvo)}
        vars(self)["_left"] = left

    def capped(self, amount: int, target: Unit | None) -> int:
        """A group or a salvo can lose no more than it had left at this moment."""
        left: dict[int, int] = vars(self)["_left"]
        return min(amount, left.get(target.id, amount)) if target and target.real else amount

    def in_words(self, amount: int, target: Unit | None) -> str:
        amount = self.capped(amount, target)
        return damage_text(amount, target) if amount else "no effect"


class FightersLost(Event):
    """A group lost fighters."""

    routine = True

    group: Group
    killed: int
    left: int


def land(scene: Scene, target: Target, amount: int, by: Unit | None) -> list[Event]:
    """Damage to a hull, or fighters killed in a group."""
    if not isinstance(target, Group):
        return damage_hull(scene, target, amount, by)
    killed = min(amount, target.fighters)
    if not killed:
        return []
    target.losses += killed
    credit(target, by, killed, killed=target.lost)
    return [FightersLost(target, killed, target.fighters)]


@harm.register
def _(group: Group, scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    if part is not None or group.lost:
        left = count(group.fighters, "fighter")
        raise Refusal(
            f"{group.name} has {left} and no systems. Give an amount of fighters to lose."
        )
    return land(scene, group, amount or 0, None)


@mend.register
def _(group: Group, _scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    if part is not None:
        raise Refusal(f"{group.name} has no systems. Give an amount of fighters to bring back.")
    group.losses = max(0, min(group.losses, group.sheet.fighters) - (amount or group.losses))
    return [Repaired(group)]


def release_targets(scene: Scene) -> Sequence[Event]:
    """A new turn frees every firecon and every group."""
    for ship in scene.encounter.all(Ship):
        ship.engaged.clear()
    for group in scene.encounter.all(Group):
        group.attacking = None
    return []


class Arc(NamedTuple):
    letters: str
    """Two of them for a target on the line between two arcs, where both bear [house]."""
    assumed: bool = False

    def __str__(self) -> str:
        return " and ".join(ARCS[letter] for letter in self.letters)

    def covers(self, mount: Mount) -> bool:
        return any(letter in mount.arcs for letter in self.letters)


def arc_at(bearing: float) -> Arc:
    off = {arc: abs(angle_from(centre, bearing)) for arc, centre in CENTRES.items()}
    return Arc("".join(arc for arc in off if off[arc] <= 45))


def find_arc(scene: Scene, firer: Unit, target: Unit, typed: str | None = None) -> Arc:
    """The typed arc or clock point, or else the map's, or else fore."""
    on_map = scene.encounter.map.sight(firer, target)
    if typed is None:
        return arc_at(on_map.bearing or 0) if on_map else Arc("F", assumed=True)
    scene.notes.overrode_map |= on_map is not None
    if is_number(typed):
        return arc_at(clock_point(typed) * CLOCK_POINT)
    return Arc(choose(typed, _WORDS, "arc"))


def insist_within(scene: Scene, length: float, reach: float, what: str) -> None:
    """`what` completes `… reaches 6"`."""
    far = f'Range {round(length, 1):g} is out of range: {what} reaches {reach:g}".'
    scene.insist(length <= reach, far)


def known_range(
    scene: Scene, firer: Unit | None, target: Unit | None, *typed: str | float | None
) -> Range | None:
    """As `measure`, for a roll that may have no firer and assumes no range."""
    if firer and scene.encounter.map.sight(firer, target):
        return measure(scene, firer, target, *typed)
    length = typed_length(*typed)
    return None if length is None else Range(length, "typed")


def read_spot(x: str | None, y: str | None) -> Point | None:
    if x is None and y is None:
        return None
    if x is None or y is None:
        raise Refusal("Give both x and y.")
    return Point(coordinate(x), coordinate(y))


def range_to(scene: Scene, unit: Unit, spot: Point | None, typed: str | None) -> float | None:
    """Typed, or else the map's. With neither, the table's word is taken that it is in reach."""
    on_map = unit.position.point.distance(spot) if unit.position and spot else None
    if typed is None:
        return on_map
    scene.notes.overrode_map |= on_map is not None
    return distance(typed)


def weapon_score(dice: int, scoring: Scoring) -> Die[int]:
    scored: Die[int] = dice @ d6.map(scoring.die).simplify()
    return scored.map(scoring.weapon)


def lone_weapon(dice: int, scoring: Scoring) -> Die[int]:
    """The damage of an attack that is one weapon."""
    return weapon_score(dice, scoring).map(scoring.volley)


def harm_chances(
    title: str, firers: Iterable[Unit], target: Target | None, damage: Die[int]
) -> Chances:
    if isinstance(target, Group):
        chances = {"to hit": chance(damage > 0), "to destroy": chance(damage >= target.fighters)}
        kills = damage.map(lambda scored: min(scored, target.fighters))
        return Chances(title, tuple(firers), target, chances, kills, "kills")
    chances = {"to damage": chance(damage > 0)}
    if target:
        chances["to destroy"] = chance(damage >= target.boxes_left)
    return Chances(title, tuple(firers), target, chances, damage)


def highest_under(rating: int, house: House) -> int:
    """The highest total that succeeds in a roll under a rating, by the `roll-under` house rule."""
    return rating if house.roll_under == "or-equal" else rating - 1
