"""Movement orders as people type them: `F4 P1 F2`, or `forward 4, left, 2`."""

import re
from typing import NamedTuple

from rules.basics.geometry import CLOCK_POINT
from rules.basics.names import fold, unquote
from rules.basics.refusal import Refusal, quote

MOST_STEPS = 30

MEANINGS = {
    "F": "forward",
    "B": "back",
    "P": "turn to port",
    "S": "turn to starboard",
    "L": "push to port",
    "R": "push to starboard",
}
_SIGNS = {"+": "F", "-": "B", "−": "B"}
_STEP = re.compile(r"[ ,;]*([FBPSLR+\-−]) ?([0-9]{1,4})?(?![0-9.])", re.IGNORECASE)
_HOLDS = ("hold", "none", "0", "holdcourse", "drift", "coast")

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SYNONYMS = {
    "(?:to )?(?:the )?(?:left|port)": "left",
    "(?:to )?(?:the )?(?:right|starboard)": "right",
    "straight(?: ahead| on)?|forwards|ahead|fwd": "forward",
    "backwards?|reverse|astern": "back",
    "accelerate|speed up": "faster",
    "decelerate|slow down|brake": "slower",
    "push|sidestep": "slide",
    "rotate|bank": "turn",
    "degrees?|deg": "°",
    "(?:clock )?points?": "points",
    "steps?|times?": "steps",
    "inch(?:es)?": "mu",
    "once": "1 steps",
    "twice": "2 steps",
    "go|move|fly|by": "",
    "then|and": ",",
} | {word: str(number) for number, word in enumerate(_NUMBERS, 1)}

_N, _SIDE, _UNIT = "(?P<n>[0-9]{1,4})", "(?P<way>left|right)", "(?P<unit>°|points|steps)"
_ALONG = "(?P<way>forward|back|faster|slower)"
_PHRASES = (
    ("slide", f"slide {_SIDE} {_N}(?: mu)?"),
    ("slide", f"slide {_N}(?: mu)? {_SIDE}"),
    ("vague", "(?:turn )?(?:left|right) [0-9]+ mu|[0-9]+(?: mu)? (?:left|right)"),
    ("turn", f"(?:turn )?{_SIDE}(?: {_N}(?: {_UNIT})?)?"),
    ("turn", f"(?:turn )?{_N}(?: {_UNIT})? {_SIDE}"),
    ("along", f"{_ALONG} {_N}(?: mu)?"),
    ("along", f"{_N}(?: mu)? {_ALONG}"),
    ("along", f"^{_N}(?: mu)?(?= $)"),
    ("letter", f"(?P<way>[fbpslr]) {_N}"),
    ("short", "slide (?:left|right)|forward|back|faster|slower"),
)
"""Each kind of phrase, in the order tried. A number on its own is a distance ahead."""


class HelmStep(NamedTuple):
    letter: str
    amount: int

    def __str__(self) -> str:
        return f"{self.letter}{self.amount}"


class Dialect(NamedTuple):
    """What words mean to one kind of helm."""

    degrees: int
    """In one step of a turn."""
    speeds: bool = False
    """Whether `F` and `B` change its speed, and are no distances."""
    hexes: bool = False
    """Whether `+` and `-` change its speed, and a slide is one hex."""


def parse(orders: str, dialect: Dialect) -> list[HelmStep]:
    """In letters or in words. `hold` is no step at all."""
    text = unquote(orders).rstrip(",;")
    if fold(text) in _HOLDS:
        return []
    steps = _lettered(text, dialect) or _worded(text, dialect)
    if len(steps) > MOST_STEPS:
        raise Refusal(f"An order has at most {MOST_STEPS} steps.")
    return steps


def _lettered(text: str, dialect: Dialect) -> list[HelmStep]:
    """Nothing, unless all of it is in letters. A letter on its own means 1."""
    steps, end = list[HelmStep](), 0
    while found := _STEP.match(text, end):
        letter, end = found[1].upper(), found.end()
        letter = letter.replace("−", "-") if dialect.hexes else _SIGNS.get(letter, letter)
        steps.append(HelmStep(letter, int(found[2] or 1)))
    return steps if end == len(text) else []


def _worded(text: str, dialect: Dialect) -> list[HelmStep]:
    if re.search("[0-9][.,][0-9]", text):
        raise Refusal(
            f"{quote(text)} has a fraction. Use whole numbers, and a space after a comma."
        )
    plain = " ".join(re.findall(r"[a-z]+|[0-9]+|\S", text.lower().rstrip(".")))
    for spellings, word in _SYNONYMS.items():
        plain = re.sub(rf"\b(?:{spellings})\b", word, plain)
    steps = []
    for part in re.split("[,;]", plain):
        clause, end = "".join(f"{word} " for word in part.split()), 0
        while end < len(clause):
            kind, found = _phrase(text, clause, end, dialect)
            steps.append(_step(kind, found, dialect))
            end = found.end()
    if not steps:
        raise _unreadable(text, dialect)
    return steps


def _phrase(text: str, clause: str, start: int, dialect: Dialect) -> tuple[str, re.Match[str]]:
    for kind, pattern in _PHRASES:
        if found := re.compile(f"(?:{pattern}) ").match(clause, start):
            return kind, found
    raise _unreadable(text, dialect)


def _unreadable(text: str, dialect: Dialect) -> Refusal:
    if dialect.hexes:
        return Refusal(
            f"I cannot read {quote(text)} as orders. Give any change of speed, and then hexes, "
            "turns and slides, like faster 2, 3, right, slide left, 2. Or type hold."
        )
    if dialect.speeds:
        return Refusal(
            f"I cannot read {quote(text)} as orders. Say faster 2 or slower 2 to change speed, "
            "left 1 or right 1 to turn, or hold to keep both."
        )
    return Refusal(
        f"I cannot read {quote(text)} as orders. Use words, like forward 4, left, 2. Or use F "
        "forward, B back, and P or S to turn to port or starboard, like F4 P1 F2. Or type hold."
    )


def _step(kind: str, found: re.Match[str], dialect: Dialect) -> HelmStep:
    said, parts = found[0].strip(), found.groupdict()
    way, amount = parts.get("way") or "forward", int(parts.get("n") or 1)
    if kind == "vague":
        raise Refusal(
            f"{quote(said)} could be a turn or a distance. Say turn left 2 to turn, forward 2, "
            "left to fly and then turn, or slide left 2 to push a ship sideways."
        )
    if dialect.hexes and said in ("slide left", "slide right"):
        return HelmStep("L" if said.endswith("left") else "R", 1)
    if dialect.hexes and way in ("faster", "slower"):
        return HelmStep("+" if way == "faster" else "-", amount)
    if kind == "short":
        raise Refusal(f"Say how much, like {said} 2.")
    if kind == "letter":
        return HelmStep(way.upper(), amount)
    if kind == "slide":
        return HelmStep("L" if way == "left" else "R", amount)
    if kind == "turn":
        turns = _turns(amount, parts["unit"], dialect.degrees)
        return HelmStep("P" if way == "left" else "S", turns)
    if dialect.speeds and way in ("forward", "back"):
        raise Refusal(
            f"A Full Thrust ship flies at its speed, so {quote(said)} could mean two things. "
            f"Say faster {amount} or slower {amount} to change speed, or hold to keep it."
        )
    if not dialect.speeds and way in ("faster", "slower"):
        raise Refusal(
            f"Only a Full Thrust ship is told {way}. Say forward {amount} or back {amount}, which "
            "go by its nose."
        )
    return HelmStep("F" if way in ("forward", "faster") else "B", amount)


def _turns(amount: int, unit: str | None, each: int) -> int:
    """No helm has more than 12 steps to the circle, so a larger bare number is degrees."""
    if unit == "steps" or (unit is None and amount <= 12):
        return amount
    degrees = amount * CLOCK_POINT if unit == "points" else amount
    if degrees % each:
        less = max(each, degrees - degrees % each)
        raise Refusal(
            f"It turns {each}° at a time, so it cannot turn {degrees}°. "
            f"Say {less} or {less + each} degrees."
        )
    return degrees // each
