"""A deck plan as people type it: `Airlock: exit | Floor / Office: room, closed | -`."""

import re
from collections import Counter
from functools import cache

from rules.basics.model import Frozen, build, load
from rules.basics.names import fold, matches
from rules.basics.refusal import Refusal, listing, quote
from rules.state.deck import LARGEST, Deck, DeckPlace

LONGEST_PLAN = 3000
OUT = "out"
"""Where someone goes from an exit, so no place may have this name."""

_FEATURES: dict[str, dict[str, object]] = {
    **{f"{level} cover": {"cover": level} for level in ("half", "most", "full")},
    "room": {},
    **{door: {"door": door} for door in ("open", "closed", "locked")},
    "exit": {"exit": True},
    "cramped": {"cramped": True},
}
_SPELLINGS = {fold(word): word for word in _FEATURES}
_SPELLINGS |= {level: f"{level} cover" for level in ("half", "most", "full")} | {"shut": "closed"}

_FEATURE = re.compile(r"(?!and\b)\b\w+(?:[ -]*cover\b)?", re.IGNORECASE)


class _Ready(Frozen):
    plans: dict[str, str]


READY = load(_Ready, "firefight", "decks.toml").plans


@cache
def usual_deck() -> Deck:
    return read_deck(next(iter(READY)))


def read_deck(typed: str) -> Deck:
    """A plan, or the name of a ready one. Places that share a name are numbered."""
    text = typed if re.search(r"[|/:\n]", typed.strip()) else _ready(typed)
    lines = [line.strip() for line in re.split(r"[/\n]", text.replace("`", "")) if line.strip()]
    if len(lines) > LARGEST:
        raise Refusal(f"A plan has {LARGEST} rows at most, and that has {len(lines)}.")
    rows = [_row(number, line) for number, line in enumerate(lines, 1)]
    names = Counter(fold(place.name) for row in rows for place in row if place)
    if not names:
        raise Refusal("That plan has no place. Write one like Airlock: exit | Floor.")
    seen = Counter[str]()

    def numbered(place: DeckPlace | None) -> DeckPlace | None:
        if place is None or names[key := fold(place.name)] == 1:
            return place
        while fold(name := f"{place.name[:28]} {seen[key] + 1}") in names:
            seen[key] += 1
        seen[key] += 1
        return place.but(name=name)

    return Deck(rows=tuple(tuple(map(numbered, row)) for row in rows))


def _ready(typed: str) -> str:
    """One bare name would be a plan of one place, so it is taken for a ready plan's."""
    found = [name for name in READY if fold(name) in fold(typed)] or matches(
        typed, READY, lambda name: [name]
    )
    if len(found) != 1:
        raise Refusal(
            f"There is no ready plan called {quote(typed)}. Try {listing(READY)}.",
            "Or part the places of your own with |, like Airlock: exit | Floor.",
        )
    return READY[found[0]]


def _row(number: int, line: str) -> list[DeckPlace | None]:
    entries = [entry.strip() for entry in line.strip("|").split("|")]
    if len(entries) > LARGEST:
        raise Refusal(f"Row {number} has {len(entries)} places, and a row has {LARGEST} at most.")
    places = []
    for column, entry in enumerate(entries, 1):
        try:
            places.append(_place(entry))
        except Refusal as refusal:
            raise Refusal(f"Row {number}, place {column}: {refusal}") from None
    return places


def _place(entry: str) -> DeckPlace | None:
    if re.fullmatch(r"[-–—−]+", entry):
        return None
    name, _, features = (part.strip() for part in entry.partition(":"))
    if not fold(name):
        raise Refusal("it has no name. Write - for a place that is solid.")
    if "," in name:
        raise Refusal(f"put a colon after its name, like {name.partition(',')[0]}: half cover.")
    if fold(name) == OUT:
        raise Refusal(f"{quote(name)} is where an exit leads. Choose another name.")
    fields, is_a_room = dict[str, object](), False
    for typed in filter(fold, _FEATURE.findall(features)):
        if (feature := _SPELLINGS.get(fold(typed))) is None:
            raise Refusal(
                f"{name} cannot be {quote(typed.strip())}. Try {listing(_FEATURES, most=10)}."
            )
        for field, value in _FEATURES[feature].items():
            if fields.setdefault(field, value) != value:
                raise Refusal(f"{name} is given two kinds of {field}. Keep one.")
        is_a_room |= feature == "room"
    return build(DeckPlace, {"name": name, "door": "open" if is_a_room else None} | fields)


def written(deck: Deck) -> str:
    """The plan as text that `read_deck` takes."""
    return "\n".join(" | ".join(map(_written, row)) or "-" for row in deck.rows)


def _written(place: DeckPlace | None) -> str:
    if place is None:
        return "-"
    cover = place.cover != "none" and f"{place.cover} cover"
    room = place.door and f"room, {place.door}"
    features = [cover, room, place.exit and "exit", place.cramped and "cramped"]
    return ": ".join(filter(None, [place.name, ", ".join(str(each) for each in features if each)]))
