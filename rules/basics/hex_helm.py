"""Babylon 5 Wars' movement: speed, turns, turn delay and slides [core]."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rules.basics.geometry import FASTEST
from rules.basics.helm_steps import Dialect, HelmStep, parse
from rules.basics.hexes import SIDE, STEPS, Hex
from rules.basics.refusal import Refusal, count

_TURNS, _SLIDES = {"S": 1, "P": -1}, {"R": 1, "L": -1}
_WORDS = {
    "+": "faster",
    "-": "slower",
    "P": "left",
    "S": "right",
    "L": "slide left",
    "R": "slide right",
}
_EXAMPLES = "faster 1, 2, right, slide left", "faster 1, right", "1, right", "faster 1"
_SHIPS_SLIDE = 5
"""A ship's slide costs its speed divided by this."""
_SPEEDS = -3, -2, -1, 0, 1, 2, 3
"""The changes of speed that are offered."""
_MOST_SIDES = 3
"""The most hex sides that an offered move turns."""
_FASTEST_OFFERED = 12
"""Above this speed, an offered move flies straight and turns only at its end."""


class HexMove(NamedTuple):
    """A move so far. It starts in the hex 0, 0, heading up, until it is `placed`."""

    path: tuple[Hex, ...]
    heading: int
    speed: int
    thrust: int
    """What it has spent."""
    delay: int
    """The hexes that it must move before it turns again."""
    letters: str = ""
    """One for each hex, turn and slide."""

    def placed(self, start: Hex, heading: int) -> "HexMove":
        (a, b), (c, d) = STEPS[(heading + 1) % 6], STEPS[heading]
        x, y = start
        path = tuple(Hex(x + n * a + m * c, y + n * b + m * d) for n, m in self.path)
        return HexMove(path, (self.heading + heading) % 6, *self[2:])


@dataclass(frozen=True)
class HexHelm:
    thrust: int
    speed_change: int
    turn_cost: Fraction
    turn_delay: Fraction
    is_a_ship: bool
    speed: int
    delay: int
    most_turns: int | None = None

    def read(self, orders: str) -> list[HelmStep]:
        return parse(orders, Dialect(SIDE, hexes=True))

    @property
    def allowance(self) -> str:
        legal = (each for each in _EXAMPLES if not self.fly(self.read(each))[1])
        turn = f"a turn costs {self._turning(self.speed)}"
        return f"Speed {self.speed}, thrust {self.thrust}, {turn}. Like {next(legal, 'hold')}"

    def _turning(self, speed: int) -> int:
        return max(1, _share_of(speed, self.turn_cost))

    def _begun(self, change: int) -> HexMove:
        thrust = abs(change) * self.speed_change
        return HexMove((Hex(0, 0),), 0, self.speed + change, thrust, self.delay)

    def _next(self, move: HexMove, letter: str) -> HexMove:
        path, heading, speed, thrust, delay, letters = move
        if letter in _TURNS:
            heading = (heading + _TURNS[letter]) % 6
            thrust += self._turning(speed)
            delay = _share_of(speed, self.turn_delay)
            return HexMove(path, heading, speed, thrust, delay, letters + letter)
        if letter in _SLIDES:
            thrust += math.ceil(speed / _SHIPS_SLIDE) if self.is_a_ship else 1
        path = *path, path[-1].step(heading + _SLIDES.get(letter, 0))
        return HexMove(path, heading, speed, thrust, max(0, delay - 1), letters + letter)

    def _bar(self, move: HexMove, letter: str) -> str | None:
        """Why that step cannot come next. Thrust is checked separately."""
        if letter not in _TURNS:
            if len(move.path) > move.speed:
                hexes = count(move.speed, "hex", "hexes")
                return f"At speed {move.speed} it moves exactly {hexes}."
            slid = letter in _SLIDES and move.letters.rstrip("PS")[-1:] in _SLIDES
            return "Two slides may not come together." if slid else None
        if move.delay:
            return f"It must move {count(move.delay, 'more hex', 'more hexes')} before it turns."
        if self.most_turns is not None and sum(map(move.letters.count, _TURNS)) >= self.most_turns:
            return f"A super-capital turns at most {self.most_turns} hex side a turn."
        return None

    def fly(self, steps: Sequence[HelmStep]) -> tuple[HexMove, str | None]:
        """The move, and the first rule that it breaks. Hexes left over are flown straight on."""
        changes = [step for step in steps if step.letter in "+-"]
        change = sum(step.amount * (1 if step.letter == "+" else -1) for step in changes)
        if self.speed + change > FASTEST:
            raise Refusal(f"A speed is at most {FASTEST:,}.")
        move, faults = self._begun(max(-self.speed, change)), list[str | None]()
        if changes != steps[: len(changes)]:
            faults.append("A change of speed comes first.")
        if self.speed + change < 0:
            faults.append(f"It cannot slow by {-change}: its speed is only {self.speed}.")
        for letter, amount in (step for step in steps if step not in changes):
            if letter == "B":
                faults.append("It cannot go backward.")
            for _ in range(min(amount, move.speed + 7) if letter != "B" else 0):
                faults.append(self._bar(move, letter))
                move = self._next(move, letter)
        *_, move = self._straight(move)
        if move.thrust > self.thrust:
            faults.append(f"That takes {move.thrust} thrust, and it has {self.thrust}.")
        return move, next(filter(None, faults), None)

    def written(self, move: HexMove) -> str:
        """As `read` would take it: `faster 2, 3, right, slide left, 2`."""
        change = move.speed - self.speed
        words = [f"{_WORDS['+' if change > 0 else '-']} {abs(change)}"] if change else []
        for letter, run in groupby(move.letters):
            times = len([*run])
            if letter == "F":
                words.append(str(times))
            else:
                words.append(f"{_WORDS[letter]} {times}" if times > 1 else _WORDS[letter])
        return ", ".join(words) or "hold"

    def moves(self) -> Sequence[HexMove]:
        """For each hex and heading that it can end with, the cheapest way that is found."""
        return _moves(replace(self, delay=min(self.delay, self.speed + max(_SPEEDS) + 1)))

    def at_speed(self, change: int) -> Iterator[HexMove]:
        """Turns at the start, at one hex on the way and at the end, or else one slide."""
        start = self._begun(change)
        for first in self._turned(start) if start.speed <= _FASTEST_OFFERED else [start]:
            straight = [*self._straight(first)]
            bends = (bend for move in straight[1:-1] for bend in self._turned(move)[1:])
            slides = (slide for letter in _SLIDES for slide in self._onward(first, letter))
            for move in [first, *bends, *slides] if start.speed <= _FASTEST_OFFERED else [first]:
                *_, end = self._straight(move)
                yield from self._turned(end) if end.speed else [end]

    def _straight(self, move: HexMove) -> Iterator[HexMove]:
        """The move as it is, and then after each remaining hex, flown straight on."""
        yield move
        while len(move.path) <= move.speed:
            yield (move := self._next(move, "F"))

    def _onward(self, move: HexMove, letter: str) -> list[HexMove]:
        step = None if self._bar(move, letter) else self._next(move, letter)
        return [step] if step and step.thrust <= self.thrust else []

    def _turned(self, move: HexMove) -> list[HexMove]:
        """The move as it is, and with each turn that it can make there."""
        found, made = [move], sum(map(move.letters.count, _TURNS))
        for letter in _TURNS:
            turning = [move]
            for _ in range(_MOST_SIDES - made):
                turning = [each for last in turning for each in self._onward(last, letter)]
                found += turning
        return found


def _share_of(speed: int, share: Fraction) -> int:
    """Rounded up."""
    return -(-speed * share.numerator // share.denominator)


@lru_cache(maxsize=256)
def _moves(helm: HexHelm) -> Sequence[HexMove]:
    changes = [
        n for n in _SPEEDS if helm.speed + n >= 0 and abs(n) * helm.speed_change <= helm.thrust
    ]
    kept: dict[object, HexMove] = {}
    every = (move for change in changes for move in helm.at_speed(change))
    for move in sorted(every, key=lambda each: each.thrust):
        kept.setdefault((move.path[-1], move.heading), move)
    return [*kept.values()]
