"""The only source of chance in the rules."""

from collections import deque
from collections.abc import Iterable
from random import Random

from rules.basics.refusal import Refusal, quote
from rules.basics.typed import is_number, whole_number, words

MOST_TYPED = 200


class Dice:
    """Gives the typed faces first, then rolls on its source, and records every die."""

    def __init__(
        self, source: Random, typed: Iterable[int] = (), used: set[int] | None = None
    ) -> None:
        self._source = source
        self.used = set[int]() if used is None else used
        """The sides of each kind of die that has been rolled. Dice that are `retyped` share it."""
        self.unused = deque(typed)
        self.typed: list[int] = []
        self.rolled: list[int] = []

    def retyped(self, text: str | None) -> "Dice":
        """Fresh dice on the same source, starting with the faces that a user typed."""
        if not text:
            return Dice(self._source, used=self.used)
        faces = words(text)
        if len(faces) > MOST_TYPED:
            raise Refusal(f"Type at most {MOST_TYPED} dice.")
        for face in faces:
            if not is_number(face) or whole_number(face, "die") < 1:
                raise Refusal(f"{quote(face)} is not a die's face. Type dice like 6 4 2.")
        return Dice(self._source, (whole_number(face, "die") for face in faces), used=self.used)

    def roll(self, sides: int = 6) -> int:
        if self.unused:
            face = self.unused.popleft()
            if face > sides:
                raise Refusal(
                    f"Typed die {len(self.typed) + 1} is {face}, but a d{sides} shows 1 to "
                    f"{sides}. Put spaces between the dice."
                )
            self.typed.append(face)
        else:
            face = int(self._source.random() * sides) + 1
        self.rolled.append(face)
        self.used.add(sides)
        return face

    def many(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple([self.roll(sides) for _ in range(count)])
