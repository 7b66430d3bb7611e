"""How each kind of unit answers its helm."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rules.basics.geometry import CLOCK_POINT, Point, Position, turned
from rules.space.steps import MEANINGS, Dialect, Step, parse
from rules.state.encounter import Movement
from rules.state.fighter import Fighter
from rules.state.fighter_numbers import impulse_move, thrust
from rules.state.fleet import Group
from rules.state.ship import Ship

Mover: TypeAlias = Fighter | Ship | Group

_DIRECTIONS = {"F": 0, "R": 90, "B": 180, "L": 270}
_TURNS = {"S": 1, "P": -1}
_WORDS = {"F": "faster", "B": "slower", "P": "left", "S": "right"}


class Course(NamedTuple):
    end: Position
    path: tuple[Point, ...]
    left: int


@dataclass(frozen=True)
class Helm:
    """Flies step by step, each MU or turn costing from one budget."""

    budget: int
    spends: str
    letters: str
    clock_points: int
    """In one step of a turn."""
    momentum: bool = False
    """Whether the turn's whole displacement becomes its velocity [core]."""
    turn_cost: int = 1

    def cost(self, step: Step) -> int:
        return step.amount * (self.turn_cost if step.letter in _TURNS else 1)

    def read(self, orders: str) -> list[Step]:
        return parse(orders, Dialect(self.clock_points * CLOCK_POINT))

    def written(self, steps: Sequence[Step]) -> str:
        return " ".join(map(str, steps))

    def fault(self, steps: Sequence[Step]) -> str | None:
        """Which step is illegal, and how much movement was left for it."""
        left = self.budget
        for number, step in enumerate(steps, 1):
            spare = f"{left} of {self.budget} {self.spends} left"
            at = f"Step {number}, {step}, fails with {spare}"
            if step.letter not in self.letters:
                return f"{at}: it cannot go {MEANINGS[step.letter].replace('push ', 'sideways ')}."
            if self.cost(step) > left:
                return f"{at}: it costs {self.cost(step)}."
            left -= self.cost(step)
        return None

    def fly(self, start: Position, steps: Sequence[Step]) -> Course:
        facing, path = start.facing, [start.point]
        for letter, amount in steps:
            if letter in _TURNS:
                facing = turned(facing, _TURNS[letter] * amount * self.clock_points)
            else:
                path.append(path[-1].step(facing * CLOCK_POINT + _DIRECTIONS[letter], amount))
        (x, y), vx, vy = path[-1], 0.0, 0.0
        if self.momentum:
            vx, vy = start.vx + x - start.x, start.vy + y - start.y
        left = max(0, self.budget - sum(map(self.cost, steps)))
        return Course(Position(x=x, y=y, facing=facing, vx=vx, vy=vy), tuple(path), left)


@dataclass(frozen=True)
class FullThrustHelm(Helm):
    """Each point of thrust changes speed by 1 or course by one clock point [core]."""

    turning: int = 0
    speed: float = 0

    def read(self, orders: str) -> list[Step]:
        return parse(orders, Dialect(CLOCK_POINT, speeds=True))

    def written(self, steps: Sequence[Step]) -> str:
        return in_words(steps)

    def fault(self, steps: Sequence[Step]) -> str | None:
        """Its steps are made together, so no one of them is blamed."""
        (change, turns), cost = totals(steps), sum(map(self.cost, steps))
        if any(step.letter not in self.letters for step in steps):
            return "It cannot go sideways."
        if abs(turns) != sum(step.amount for step in steps if step.letter in _TURNS):
            return "A ship turns only one way in a move."
        if cost > self.budget:
            return f"That takes {cost} thrust, and it has {self.budget}."
        if abs(turns) > self.turning:
            return f"That turn takes {abs(turns)}, and only {self.turning} thrust may turn."
        if self.speed + change < 0:
            return f"It cannot slow by {-change}: its speed is only {self.speed:g}."
        return None

    def fly(self, start: Position, steps: Sequence[Step]) -> Course:
        """Half the turn, rounded down, is made at the start, and the rest at mid-move."""
        change, turns = totals(steps)
        speed, facing = max(0, start.speed + change), turned(start.facing, turns)
        middle = start.point.step(turned(start.facing, int(turns / 2)) * CLOCK_POINT, speed / 2)
        end = middle.step(facing * CLOCK_POINT, speed / 2)
        left = max(0, self.budget - sum(map(self.cost, steps)))
        return Course(Position.under_way(end, facing, speed), (start.point, middle, end), left)


def totals(steps: Sequence[Step]) -> tuple[int, int]:
    """The change of speed, and of course in clock points to starboard."""
    change = sum(step.amount * {"F": 1, "B": -1}.get(step.letter, 0) for step in steps)
    return change, sum(step.amount * _TURNS.get(step.letter, 0) for step in steps)


def steps_of(change: int, turns: int) -> list[Step]:
    """The Full Thrust steps that have those totals."""
    steps = (
        Step("B" if change < 0 else "F", abs(change)),
        Step("P" if turns < 0 else "S", abs(turns)),
    )
    return [step for step in steps if step.amount]


def in_words(steps: Sequence[Step]) -> str:
    """A Full Thrust ship's steps, as it would be told them: `faster 2, left 1`."""
    return ", ".join(f"{_WORDS.get(letter, letter)} {amount}" for letter, amount in steps)


def helm_of(unit: Mover, movement: Movement) -> Helm:
    if isinstance(unit, Fighter):
        if movement == "impulse":
            return Helm(impulse_move(unit), "MU", "FPS", 2)
        return Helm(thrust(unit), "thrust", "FBPS", 2, momentum=True)
    if isinstance(unit, Ship):
        if unit.sheet.helm == "vector":
            return Helm(unit.thrust, "thrust", "FBPSLR", 1, momentum=True)
        speed = unit.position.speed if unit.position else 0
        return FullThrustHelm(unit.thrust, "thrust", "FBPS", 1, turning=unit.turning, speed=speed)
    # All fighters are agile, so a group turns freely [house].
    return Helm(unit.sheet.speed, "MU", "FPS", 1, turn_cost=0)
