"""Task checks of The Babylon Project."""

from dataclasses import dataclass
from typing import Literal

from rules.basics.dice import Dice
from rules.basics.house import House
from rules.basics.model import Frozen, Origin, load
from rules.basics.names import choose
from rules.basics.typed import is_number, whole_number

Degree = Literal["marginal", "normal", "significant", "critical"]


class _Difficulty(Frozen):
    value: int
    origin: Origin = "supplement"


class _Numbers(Frozen):
    difficulties: dict[str, _Difficulty]
    normal_margin: int
    significant_margin: int


TASKS = load(_Numbers, "shared", "numbers.toml")
DIFFICULTIES = {name: level.value for name, level in TASKS.difficulties.items()}


def read_difficulty(typed: str | int) -> int:
    """A difficulty given by name or by number."""
    if is_number(str(typed)):
        return whole_number(str(typed), "difficulty")
    return choose(str(typed), DIFFICULTIES, "difficulty")


@dataclass(frozen=True)
class TaskRoll:
    """A rolled check. Without a difficulty it has a result, but neither succeeds nor fails."""

    ability: int
    plus: int
    minus: int
    shift: int
    """What the dice add to the ability."""
    difficulty: int | None
    critical_margin: int

    @property
    def result(self) -> int:
        return self.ability + self.shift

    @property
    def setback(self) -> bool:
        return self.plus == self.minus == 1

    @property
    def benefit(self) -> bool:
        return self.plus == self.minus == 6

    @property
    def success(self) -> bool:
        return self.difficulty is not None and self.result >= self.difficulty

    @property
    def degree(self) -> Degree:
        return degree(self.result - (self.difficulty or 0), self.critical_margin)


def degree(margin: int, critical_margin: int) -> Degree:
    if abs(margin) >= critical_margin:
        return "critical"
    if abs(margin) >= TASKS.significant_margin:
        return "significant"
    return "normal" if abs(margin) >= TASKS.normal_margin else "marginal"


def read_task(
    plus: int, minus: int, ability: int, difficulty: int | None, house: House
) -> TaskRoll:
    """The check that two given dice make."""
    shift = plus - minus
    if house.task_dice == "lower-die" and plus != minus:
        shift = plus if plus < minus else -minus
    return TaskRoll(ability, plus, minus, shift, difficulty, house.critical_margin)


def roll_task(dice: Dice, ability: int, difficulty: int | None, house: House) -> TaskRoll:
    return read_task(dice.roll(), dice.roll(), ability, difficulty, house)


@dataclass(frozen=True)
class Contest:
    """An opposed check. A tie goes to the defender [house]."""

    attacker: TaskRoll
    defender: TaskRoll

    @property
    def won(self) -> bool:
        return self.attacker.result > self.defender.result

    @property
    def degree(self) -> Degree:
        return degree(self.attacker.result - self.defender.result, self.attacker.critical_margin)


def roll_contest(dice: Dice, attacker: int, defender: int, house: House) -> Contest:
    return Contest(roll_task(dice, attacker, None, house), roll_task(dice, defender, None, house))
