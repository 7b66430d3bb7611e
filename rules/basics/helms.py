"""Ways of moving: what a unit may be told, where that takes it, and all the moves that it has."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.basics.geometry import CLOCK_POINT, Point, Position, angle_from, nearest_whole, turned
from rules.basics.helm_steps import MEANINGS, Dialect, HelmStep, parse

IDEAL_RANGE = 2.0
_DIRECTIONS = {"F": 0, "R": 90, "B": 180, "L": 270}
_TURNS = {"S": 1, "P": -1}
_AHEAD = [Point(0, 0).step(point * CLOCK_POINT, 1) for point in range(12)]
_WORDS = {"F": "faster", "B": "slower", "P": "left", "S": "right"}


class SteeringGoal(NamedTuple):
    """Where a unit is trying to be."""

    point: Point
    then: Point
    """Where that will be next turn."""
    gap: float = IDEAL_RANGE
    """How far short of it to stop."""
    watch: Point | None = None
    """What to keep in arc, if that is not the point itself."""


class Destination(NamedTuple):
    """A legal move. It is kept in bare numbers, since the autopilot weighs tens of thousands."""

    amounts: tuple[int, int, int, int]
    """A turn, a leg, another turn and another leg. Below 0 they are to port, or backward."""
    path: tuple[Point, ...]
    facing: int
    left: int
    """What it leaves unspent."""
    speed: float = 0
    """For a Full Thrust ship, whose leg is a change of speed."""

    @property
    def end(self) -> Point:
        return self.path[-1]

    @property
    def heading(self) -> int:
        return self.facing * CLOCK_POINT

    @property
    def steps(self) -> list[HelmStep]:
        letters = zip(self.amounts, "SFSF", "PBPB", strict=True)
        return [HelmStep(plus if n > 0 else minus, abs(n)) for n, plus, minus in letters if n]

    def bearing(self, point: Point) -> float:
        return _bearing(self.end, self.facing, point)


def _bearing(start: Point, facing: int, to: Point) -> float:
    return angle_from(
        facing * CLOCK_POINT, math.degrees(math.atan2(to.x - start.x, to.y - start.y))
    )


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

    def cost(self, step: HelmStep) -> int:
        return step.amount * (self.turn_cost if step.letter in _TURNS else 1)

    def read(self, orders: str) -> list[HelmStep]:
        return parse(orders, Dialect(self.clock_points * CLOCK_POINT))

    def written(self, steps: Sequence[HelmStep]) -> str:
        return " ".join(map(str, steps))

    def fault(self, steps: Sequence[HelmStep]) -> str | None:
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

    def fly(self, start: Position, steps: Sequence[HelmStep]) -> Course:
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

    def plotted(self, start: Position, steps: Sequence[HelmStep]) -> Destination:
        """Steps that were typed, to be weighed as any other move is."""
        end, path, left = self.fly(start, steps)
        return Destination((0, 0, 0, 0), path, end.facing, left, end.speed)

    @property
    def allowance(self) -> str:
        """For a form, with an example that is legal."""
        example = f"forward {self.budget - self.turn_cost}, left" if self.budget > 1 else "left"
        turn = f"A {self.clock_points * CLOCK_POINT}° turn costs {self.turn_cost}"
        return f"You have {self.budget} {self.spends}. {turn}. Like {example}"

    def destinations(self, start: Position, goal: SteeringGoal | None) -> Iterator[Destination]:
        """Each first turn and leg. Second ones are too many, so those only head for the goal."""
        here, points, cost = start.point, self.clock_points, self.turn_cost
        for first, length, spare in self._first_legs():
            facing = (start.facing + first * points) % 12
            corner = Point(here.x + length * _AHEAD[facing].x, here.y + length * _AHEAD[facing].y)
            if goal is None:
                yield Destination((first, length, 0, 0), (here, corner, corner), facing, spare)
                continue
            if first and not length:
                continue  # Two turns on the spot are one turn, or none.
            for aim in filter(None, (goal.point, goal.watch)):
                turns = nearest_whole(_bearing(corner, facing, aim) / (CLOCK_POINT * points))
                turns = max(-spare, min(spare, turns)) if cost else turns
                left, faced = spare - abs(turns) * cost, (facing + turns * points) % 12
                yield Destination((first, length, turns, 0), (here, corner, corner), faced, left)
                if turns and (run := min(left, int(math.dist(corner, goal.point) - goal.gap))) > 0:
                    end = Point(corner.x + run * _AHEAD[faced].x, corner.y + run * _AHEAD[faced].y)
                    yield Destination(
                        (first, length, turns, run), (here, corner, end), faced, left - run
                    )

    def _first_legs(self) -> Iterator[tuple[int, int, int]]:
        """Each turn and leg, with what is left after them."""
        most_turns = 6 // self.clock_points
        for turns in range(1 - most_turns, most_turns + 1):
            spare = self.budget - abs(turns) * self.turn_cost
            for length in range(-spare if "B" in self.letters else 0, spare + 1):
                yield turns, length, spare - abs(length)


@dataclass(frozen=True)
class FullThrustHelm(Helm):
    """Each point of thrust changes speed by 1 or course by one clock point [core]."""

    turning: int = 0
    speed: float = 0

    def read(self, orders: str) -> list[HelmStep]:
        return parse(orders, Dialect(CLOCK_POINT, speeds=True))

    def written(self, steps: Sequence[HelmStep]) -> str:
        return in_words(steps)

    @property
    def allowance(self) -> str:
        turns = min(1, self.turning)
        example = in_words(steps_of(min(2, self.budget - turns), -turns)) or "hold"
        return f"You have {self.budget} thrust, and {self.turning} of it may turn. Like {example}"

    def fault(self, steps: Sequence[HelmStep]) -> str | None:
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

    def fly(self, start: Position, steps: Sequence[HelmStep]) -> Course:
        move = self._move(start, *totals(steps))
        left = max(0, self.budget - sum(map(self.cost, steps)))
        return Course(Position.under_way(move.end, move.facing, move.speed), move.path, left)

    def destinations(self, start: Position, _goal: SteeringGoal | None) -> Iterator[Destination]:
        """Every legal move, the gentlest first."""
        most = min(self.turning, 6)
        for turns in sorted(range(-most, most + 1), key=abs):
            spare = self.budget - abs(turns)
            for change in sorted(range(-min(spare, int(self.speed)), spare + 1), key=abs):
                yield self._move(start, change, turns)

    def _move(self, start: Position, change: int, turns: int) -> Destination:
        """Half the turn, rounded down, is made at the start, and the rest at mid-move."""
        here, speed, facing = start.point, max(0, start.speed + change), turned(start.facing, turns)
        middle = here.step(turned(start.facing, int(turns / 2)) * CLOCK_POINT, speed / 2)
        path = here, middle, middle.step(facing * CLOCK_POINT, speed / 2)
        left = self.budget - abs(change) - abs(turns)
        return Destination((turns, change, 0, 0), path, facing, left, speed)


def totals(steps: Sequence[HelmStep]) -> tuple[int, int]:
    """The change of speed, and of course in clock points to starboard."""
    change = sum(step.amount * {"F": 1, "B": -1}.get(step.letter, 0) for step in steps)
    return change, sum(step.amount * _TURNS.get(step.letter, 0) for step in steps)


def steps_of(change: int, turns: int) -> list[HelmStep]:
    """The Full Thrust steps that have those totals."""
    steps = (
        HelmStep("B" if change < 0 else "F", abs(change)),
        HelmStep("P" if turns < 0 else "S", abs(turns)),
    )
    return [step for step in steps if step.amount]


def in_words(steps: Sequence[HelmStep]) -> str:
    """A Full Thrust ship's steps, as it would be told them: `faster 2, left 1`."""
    return ", ".join(f"{_WORDS.get(letter, letter)} {amount}" for letter, amount in steps)
