"""Taking the notes, the counters and the gear out of a written sheet, which leaves its scores."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from rules.basics.model import build
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.state.belongings import (
    CREDITS,
    MOST_COUNTED,
    MOST_SHEET_NOTES,
    XP,
    Belongings,
    amounts_text,
    read_amounts,
    spelled,
)

_GEAR = "gear|equipment|grenades|inventory|possessions"
_NOTES = (
    "rank|characteristics?|background|homeworld|age|notes?|description|personality|position|role|"
    "title|gender|born|appearance|affiliation|height|weight|callsign|nickname|languages"
)
_START = r"(?:^|(?<=[ ,;|•]))"
_COUNTER = re.compile(
    rf"{_START}(credits|xp|experience(?: points)?)[ :=|]+"
    r"([0-9](?:,[0-9]{3}|[0-9])*)(?![\w/]|\.[0-9])",
    re.IGNORECASE,
)
_COUNTER_LAST = re.compile(
    r"(?i)(?:^|(?<=[,;|•])) *([0-9](?:,[0-9]{3}|[0-9])*) *(credits|xp) *(?=$|[,;|])"
)
_AGE = re.compile(rf"(?i){_START}age +(?=[0-9])")
_USUAL_KEY = re.compile(rf"{_START}({_GEAR}|{_NOTES}) *: *(?=\S)", re.IGNORECASE)
_OWN_LINE = re.compile(r"[ •>-]*([^\W\d][^\d:,;|]{0,30}): *([^\d:]*[^\W\d][^\d:]*)")
_FACT = re.compile(r"[ ,;|]+(?:name|race|species|weapon|skills|attributes) *:", re.IGNORECASE)
_SCORED = re.compile(r"([,;|] *| +)((?:[^\W\d]+:? +){1,3})=? ?[0-9]+(?= *(?:[,;|(/]|$| [^\W\d]))")
_NO_NOTES = {"name", "race", "species", "weapon", "skills", "skill", "attributes", "abilities"}


@dataclass
class WrittenBelongings:
    notes: dict[str, str] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    gear: dict[str, int] | None = None

    def take_from(self, line: str, is_a_score: Callable[[str], bool]) -> str:
        """Returns the rest of the line."""
        line = _AGE.sub("Age: ", _COUNTER_LAST.sub(r" \2 \1", line))
        line = _COUNTER.sub(self._counter, line)
        while key := _USUAL_KEY.search(line):
            rest = line[key.end() :]
            end = _end_of_a_note(rest, is_a_score)
            self._keep(key[1], rest[:end])
            line = f"{line[: key.start()]} ; {rest[end:]}"
        own = _OWN_LINE.fullmatch(line)
        if own and fold(own[1]) not in _NO_NOTES and not any(map(is_a_score, own.group(1, 2, 0))):
            self._keep(own[1], own[2])
            return ""
        return line

    def _counter(self, found: re.Match[str]) -> str:
        name, amount = spelled(found[1]), int(found[2].replace(",", ""))
        if amount > MOST_COUNTED:
            raise Refusal(f"A sheet holds {MOST_COUNTED:,} {name} at most. Nothing was saved.")
        if self.counters.setdefault(name, amount) != amount:
            raise Refusal(f"The sheet gives its {name} twice. Nothing was saved.")
        return " ; "

    def _keep(self, key: str, text: str) -> None:
        key, text = key.strip().capitalize(), text.strip(" ,;|")
        if re.fullmatch(_GEAR, key, re.IGNORECASE):
            self.add_gear("" if fold(text) == "none" else text)
        else:
            self.notes[key] = "; ".join(filter(None, [self.notes.get(key), text]))

    def add_gear(self, text: str) -> None:
        self.gear = read_amounts(", ".join(filter(None, [amounts_text(self.gear or {}), text])))

    def over(self, old: Belongings, whose: str) -> Belongings:
        """Each item that is written has that number, and the rest stay. `Gear: none` clears it."""
        if len(old.notes | self.notes) > MOST_SHEET_NOTES:
            raise Refusal(f"A sheet holds {MOST_SHEET_NOTES} notes at most. Nothing was saved.")
        written = {spelled(name, old.gear): n for name, n in (self.gear or {}).items()}
        gear = {} if self.gear == {} else old.gear | written
        counters = {
            "credits": self.counters.get(CREDITS, old.credits),
            "xp": self.counters.get(XP, old.xp),
        }
        bare = build(Belongings, counters | {"notes": old.notes | self.notes})
        return bare.plus(gear, whose)


def _end_of_a_note(text: str, is_a_score: Callable[[str], bool]) -> int:
    """An option of a command has no line breaks, so a note also ends where a score begins."""
    ends = [found.start() for way in (_USUAL_KEY, _FACT) if (found := way.search(text))]
    scored = (found for start in range(len(text)) if (found := _SCORED.match(text, start)))
    if first := next((each for each in scored if each[1].strip() or is_a_score(each[2])), None):
        words = (word.start() for word in re.finditer(r"\S+", text[: first.end(2)]))
        known = (at for at in words if at >= first.start(2) and is_a_score(text[at : first.end(2)]))
        ends.append(next(known, first.start()))
    return min(ends, default=len(text))


def lines_of(belongings: Belongings) -> list[str]:
    """As the reader takes them."""
    counters = {"Credits": belongings.credits, XP: belongings.xp}
    return [
        *(f"{key}: {text}" for key, text in belongings.notes.items()),
        *(f"{name} {amount}" for name, amount in counters.items() if amount),
        *([f"Gear: {amounts_text(belongings.gear)}"] if belongings.gear else []),
    ]
