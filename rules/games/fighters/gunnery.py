"""A fighter's guns: an attack is planned, then rolled, then lands."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from rules.basics.dice import Dice
from rules.basics.geometry import Range, nearest_whole
from rules.engine.batches import TARGET_OUT, HeldFire
from rules.engine.damage import damage_hull
from rules.engine.events import Attacked, Event, Reading, attacked
from rules.engine.scene import Scene
from rules.games.missiles.warheads import kill_chart, shoot_down
from rules.state.fighters import REACH, Fighter, pilot_effects, range_modifier
from rules.state.fleet.ships import Ship
from rules.state.missiles import Salvo
from rules.state.unit import FIRED, Unit

TURNED_BACK = "turned back by a screen"

Target: TypeAlias = Fighter | Ship | Salvo


@dataclass(frozen=True)
class Attack:
    firer: Fighter
    target: Target | None
    range: Range
    dice: int
    modifiers: dict[str, int]
    """What is added to each die, by its cause."""
    chart: tuple[int, ...]
    """The damage of each face."""
    rerolls: bool

    @property
    def readings(self) -> tuple[int, ...]:
        """What each face of a die counts as, from 1 to 6."""
        return _readings(sum(self.modifiers.values()))

    def modified(self, face: int) -> int:
        return self.readings[face - 1]

    def score(self, face: int) -> int:
        return self.chart[face - 1]

    def earns_reroll(self, face: int) -> bool:
        return self.rerolls and face == 6

    @property
    def roll(self) -> "GunDice":
        return gun_dice(self.dice, self.chart, self.rerolls, sum(self.modifiers.values()))


class GunDice(NamedTuple):
    """An attack's chance and mean damage, by formula, since every call needs them quickly."""

    chance: float
    """Of doing any damage."""
    mean: float


@lru_cache(maxsize=2048)
def gun_dice(dice: int, chart: tuple[int, ...], rerolls: bool, modifier: int) -> GunDice:
    """A 6 may roll again, even if it scores nothing itself."""
    faces, blanks = _readings(modifier), [face for face in range(1, 7) if not chart[face - 1]]
    blank_again = (len(blanks) - 1) / 5 if rerolls and 6 in blanks else 1
    miss = sum(blank_again if face == 6 else 1 for face in faces if face in blanks) / 6
    again = sum(chart) / 5 if rerolls else 0
    mean = sum(chart[face - 1] + again * (face == 6) for face in faces) / 6
    return GunDice(1 - miss**dice, dice * mean)


@cache
def _readings(modifier: int) -> tuple[int, ...]:
    """A modified die is read between 1 and 6 [house]."""
    return tuple(max(1, min(6, face + modifier)) for face in range(1, 7))


class Fired(Reading):
    routine = True
    attack: Attack
    faces: tuple[int, ...]
    rerolls: tuple[int, ...]
    """These take no modifiers [house]."""

    @cached_property
    def scores(self) -> list[int]:
        return [*map(self.attack.score, [*map(self.attack.modified, self.faces), *self.rerolls])]

    @property
    def damage(self) -> int:
        return sum(self.scores)

    @property
    def attacks(self) -> Sequence[Attacked]:
        target, damage = self.attack.target, self.damage
        result = score_in_words(target, damage, f"{damage} damage")
        return attacked(self.attack.firer, target, damage > 0, result)


def score_in_words(target: Unit | None, score: int, damage: str) -> str:
    """A salvo is only said to be hit, since a score can be more than the missiles that it has."""
    if not score:
        return "miss"
    return "hit" if isinstance(target, Salvo) else damage


def insist_armed(scene: Scene, firer: Fighter) -> None:
    scene.insist_able(firer)
    scene.insist(firer.guns, f"{firer.name} has no working guns.")
    if firer.spent:
        scene.insist(False, f"{firer.name} has lost its power supply and fired its last charge.")
    scene.insist_unused(firer, FIRED, "fired")


def insist_in_sights(scene: Scene, firer: Fighter, range: Range) -> int:
    """The range that counts, which is longer for a poor pilot."""
    counted = nearest_whole(range.length) + pilot_effects(firer.sheet.pilot).range
    if counted > REACH:
        counts = f" counts as {counted} and" if range.length <= REACH + 0.5 else ""
        reach = f"{firer.name} reaches {REACH} MU"
        scene.insist(False, f"Range {round(range.length, 1):g}{counts} is out of range: {reach}.")
    if not range.within(scene.house.fire_arc):
        scene.insist(False, f"The target is outside {firer.name}'s forward arc. Turn toward it.")
    return counted


def plan_attack(scene: Scene, firer: Fighter, target: Target | None, range: Range) -> Attack:
    """Check the rules and gather the modifiers. With no target, it is an ordinary fighter."""
    insist_armed(scene, firer)
    if target is not None:
        scene.insist(target is not firer, f"{firer.name} cannot fire at itself.")
        scene.insist_present(target)
    attack = aimed(scene, firer, target, range, insist_in_sights(scene, firer, range))
    barred = isinstance(target, Ship) and scene.has_used(firer, TURNED_BACK)
    scene.insist(not barred, f"{firer.name} met a screen, and cannot attack a ship this turn.")
    scene.insist_possible(attack.roll.chance, f"{firer.name} would miss even with a 6")
    return attack


def aimed(
    scene: Scene, firer: Fighter, target: Target | None, range: Range, counted: int
) -> Attack:
    """Its dice and modifiers at the range that counts, whether or not the rules allow it."""
    sheet, modifiers = firer.sheet, {"modifier": scene.modifier}
    if isinstance(target, Salvo):
        return Attack(firer, target, range, 1, modifiers, kill_chart(firer, target), rerolls=True)
    modifiers |= {"range": range_modifier(counted), "pilot": pilot_effects(sheet.pilot).own}
    if firer.failures.get("fire control"):
        modifiers["no fire control"] = -1
    elif isinstance(target, Fighter) and target.jamming:
        modifiers["jammer"] = -1
    if isinstance(target, Ship):
        modifiers["lost guns"] = firer.guns - sheet.guns
        return Attack(firer, target, range, 1, modifiers, sheet.at_ship, rerolls=False)
    if target is not None:
        modifiers["enemy pilot"] = pilot_effects(target.sheet.pilot).enemy
        is_tailing = scene.encounter.flying.tails.get(firer.id) == target.id
        if is_tailing and scene.house.tail_bonus == "on":
            modifiers["on its tail"] = 1
    return Attack(firer, target, range, firer.guns or 1, modifiers, sheet.at_fighter, sheet.reroll)


def roll_attacks(dice: Dice, attacks: Sequence[Attack]) -> list[Fired]:
    """Every attack die comes first, and then the rerolls in the order earned."""
    faces = [dice.many(attack.dice) for attack in attacks]
    rerolls: list[list[int]] = [[] for _ in attacks]
    earned = deque(
        place
        for place, attack in enumerate(attacks)
        for face in faces[place]
        if attack.earns_reroll(attack.modified(face))
    )
    while earned:
        place = earned.popleft()
        rerolls[place].append(dice.roll())
        if attacks[place].earns_reroll(rerolls[place][-1]):
            earned.append(place)
    return [
        Fired(attack, first, tuple(extra))
        for attack, first, extra in zip(attacks, faces, rerolls, strict=True)
    ]


def resolve_attacks(scene: Scene, attacks: Sequence[Attack]) -> list[Event]:
    """Each is a separate attack. One at a target that an earlier one finished is not spent."""
    events: list[Event] = []
    for place, shot in enumerate(roll_attacks(scene.dice, attacks)):
        firer, target = shot.attack.firer, shot.attack.target
        if place and target and target.out:
            events.append(HeldFire(firer, TARGET_OUT))
            continue
        scene.use(firer, FIRED)
        firer.drained = "power supply" in firer.failures
        events.append(shot)
        if isinstance(target, Salvo):
            events += shoot_down(target, shot.damage)
        elif target:
            events += damage_hull(scene, target, shot.damage, firer)
    return events


def range_of(scene: Scene, firer: Unit, target: Unit) -> Range:
    encounter = scene.encounter
    return encounter.map.sight(firer, target) or Range(encounter.flying.range, "assumed")


def possible_attack(
    scene: Scene, firer: Fighter, target: Target, range: Range | None = None
) -> Attack | None:
    """The attack that the rules allow now, at this range, the map's or the assumed one."""
    range = range or range_of(scene, firer, target)
    if range.length > REACH + 1 or not range.within(scene.house.fire_arc):
        return None
    return scene.allows(lambda: plan_attack(scene, firer, target, range))
