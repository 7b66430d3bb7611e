"""What a sheet holds besides abilities: notes, credits, experience and gear."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Self, get_args

from pydantic import AfterValidator, Field

from rules.basics.model import Frozen, Name, build, with_difference
from rules.basics.names import NAME_LENGTH, fold, tidy
from rules.basics.refusal import Refusal, quote
from rules.state.firefight.equipment import GrenadeKind

MOST_SHEET_NOTES = 12
LONGEST_NOTE = 200
MOST_GEAR = 30
MOST_OF_ONE = 99
MOST_GRENADES = 20
MOST_COUNTED = 1_000_000_000
GRENADE = "grenade"
"""All that others may know of one, since a dummy must stay a secret."""
CREDITS, XP = "credits", "XP"

_KINDS: tuple[GrenadeKind, ...] = get_args(GrenadeKind)
_USUAL = {fold(kind + end): str(kind) for kind in _KINDS for end in ("", " grenade", " grenades")}
_USUAL |= dict.fromkeys(["frag", "frags", "fraggrenade", "fraggrenades"], "fragmentation")
_USUAL |= {"dummies": "dummy", "flashbangs": "flash-bang", "grenades": GRENADE}
_USUAL |= dict.fromkeys(["credit", "credits", "cr"], CREDITS)
_USUAL |= dict.fromkeys(["xp", "experience", "experiencepoints", "exp"], XP)
_NUMBER = r"(?P<n>[-+−]? ?[0-9]+)"
_COUNTER = r"(?P<what>credits?|cr|xp|exp|experience(?: points)?)"
_COUNTED = (
    *(rf"{_NUMBER} ?{_COUNTER}", rf"{_COUNTER}[ :=]*{_NUMBER}"),
    *(rf"{_NUMBER}(?: ?[x×])? +(?P<what>.+)", rf"(?P<what>.+?) +[x×] ?{_NUMBER}"),
)
_MISCOUNTED = re.compile(rf"(?i)[0-9] *{_COUNTER}\b|\b(?:credits|xp)\b|^[-+−]|^[0-9.]+ ")
"""What looks like an amount that was not understood, and so must not become gear."""

Counted = Annotated[int, Field(ge=0, le=MOST_COUNTED)]
NoteText = Annotated[str, Field(min_length=1, max_length=LONGEST_NOTE), AfterValidator(tidy)]


GearCount = Annotated[int, Field(ge=1, le=MOST_OF_ONE)]


class Belongings(Frozen):
    notes: dict[Name, NoteText] = Field(default_factory=dict, max_length=MOST_SHEET_NOTES)
    credits: Counted = 0
    xp: Counted = 0
    gear: dict[Name, GearCount] = Field(default_factory=dict, max_length=MOST_GEAR)

    @property
    def amounts(self) -> dict[str, int]:
        """All that is counted, by name."""
        return {CREDITS: self.credits, XP: self.xp, **self.gear}

    @property
    def grenades(self) -> tuple[GrenadeKind, ...]:
        return tuple(kind for kind in _KINDS for _ in range(self.gear.get(kind, 0)))[:MOST_GRENADES]

    def plus(self, changes: Mapping[str, int], whose: str) -> Self:
        """It is refused if they have too little, or no room."""
        amounts = self.amounts
        for typed, change in changes.items():
            name = spelled(typed, amounts)
            had = amounts.get(name, 0)
            most = _most(name)
            if not 0 <= had + change <= most:
                lack = f"only {had:,} {name}" if had else f"no {name}"
                fault = lack if change < 0 else f"room for {most:,} {name} at most"
                raise Refusal(f"{whose} has {fault}. Nothing was changed.")
            amounts[name] = had + change
        if sum(amounts.get(kind, 0) for kind in _KINDS) > MOST_GRENADES:
            raise Refusal(f"A character carries {MOST_GRENADES} grenades at most.")
        if sum(map(bool, [*amounts.values()][2:])) > MOST_GEAR:
            raise Refusal(f"A sheet holds {MOST_GEAR} kinds of gear at most. Take one off first.")
        return self._with(amounts)

    def _with(self, amounts: Mapping[str, int]) -> Self:
        gear = {name: n for name, n in amounts.items() if n > 0 and name not in (CREDITS, XP)}
        counters = {"credits": amounts[CREDITS], "xp": amounts[XP]}
        return build(type(self), {"notes": self.notes, "gear": gear} | counters)

    def moved(self, start: Self, end: Self) -> Self:
        """These belongings, changed as `start` was to make `end`, within the limits."""
        amounts = Counter(self.amounts)
        amounts.update(end.amounts)
        amounts.subtract(start.amounts)
        kept = {name: max(0, min(n, _most(name))) for name, n in amounts.items()}
        notes = with_difference(self.notes, start.notes, end.notes)
        return self.but(notes=notes)._with(kept)

    def as_others_see(self) -> Self:
        """A grenade's price would give it away too, so whoever has one shows no credits."""
        if not self.grenades:
            return self
        return self.but(gear=masked(self.gear), credits=0)


def _most(name: str) -> int:
    return MOST_COUNTED if name in (CREDITS, XP) else MOST_OF_ONE


def masked(amounts: Mapping[str, int]) -> dict[str, int]:
    """With every kind of grenade as one, which comes last."""
    grenades = sum(n for name, n in amounts.items() if name in (*_KINDS, GRENADE))
    rest = {name: n for name, n in amounts.items() if name not in (*_KINDS, GRENADE)}
    return rest | ({GRENADE: grenades} if grenades else {})


def spelled(typed: str, known: Iterable[str] = ()) -> str:
    """As it is on the sheet already, in the singular or the plural, or else as is usual."""
    key = fold(typed)
    same = (name for name in known if fold(name).removesuffix("s") == key.removesuffix("s"))
    return _USUAL.get(key) or next(same, typed)


def read_amounts(text: str) -> dict[str, int]:
    """`500 credits, -1 medkit, rope ×2`."""
    amounts: dict[str, int] = {}
    plain = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text)
    for part in filter(fold, re.split(r"[,;]| and (?=[-+−]?[0-9])", plain)):
        number, what = _counted(tidy(part))
        name = spelled(re.sub(r"(?i)^an? +", "", what), amounts)
        amounts[name] = amounts.get(name, 0) + number
    return amounts


def _counted(entry: str) -> tuple[int, str]:
    found = next(filter(None, (re.fullmatch(way, entry, re.IGNORECASE) for way in _COUNTED)), None)
    number, what = 1, entry
    if found:
        number = int(found["n"].replace("−", "-").replace(" ", ""))
        what = found["what"]
    is_a_counter = spelled(what) in (CREDITS, XP)
    is_unclear = not found if is_a_counter else _MISCOUNTED.search(what)
    if is_unclear or not number or not re.search(r"[^\W\d]", what):
        raise Refusal(f"I cannot read {quote(entry)}. Write it like 500 credits, or -1 medkit.")
    if len(what) > NAME_LENGTH:
        raise Refusal(f"{quote(what)} is too long for gear, which has {NAME_LENGTH} characters.")
    return number, what


def plural(name: str, number: int) -> str:
    return f"{name}s" if name == GRENADE and abs(number) > 1 else name


def amounts_text(amounts: Mapping[str, int]) -> str:
    """As `read_amounts` takes it."""
    return ", ".join(
        name if n == 1 and _needs_no_number(name) else f"{n} {plural(name, n)}"
        for name, n in amounts.items()
    )


def _needs_no_number(name: str) -> bool:
    return name not in (CREDITS, XP, GRENADE) and name[0].isalpha()
