"""Version 1 stored a decision's choices as their labels, and called the places an `order`.

It wrote a GM's note on a unit over its sheet's, and had no wound table.
"""

import re
from typing import Any

Fields = dict[str, Any]

_KEYS = {
    "Spend Fortune": "fortune",
    "Roll to eject": "roll",
    "Engage": "engage",
    "Decline": "decline",
    "Pass": "interrupt",
    "Steal": "interrupt",
    "Fire first": "interrupt",
    "Let it be": "decline",
    "Take the hits": "hold",
    "Intercept with ([0-9]+)": "intercept {}",
    "([0-9]+) to under ([0-9]+)": "{}..{}",
    "([0-9]+) or more": "{}..",
    "One per missile": "one each",
    "Two per missile": "two each",
    "No countermeasures": "none",
}
_LAUNCHED = {
    "salvo": (".+ [0-9]+", "Salvo"),
    "mine": ("Hidden mine [0-9]+", "Mine"),
    "group": (".+ group [0-9]+", "Group"),
}


def _key(label: object) -> object:
    """Anything that was no label stays as it is."""
    for pattern, key in _KEYS.items():
        if found := re.fullmatch(pattern, str(label)):
            return key.format(*found.groups())
    return label


def _decision(decision: object) -> object:
    match decision:
        case {"choices": list(labels), "figures": dict(figures), **rest}:
            # A blast's figures are the dice for each choice.
            figures = {_key(name): figure for name, figure in figures.items()}
            return rest | {"choices": [*map(_key, labels)], "figures": figures}
    return decision


def _series(unit: Fields) -> str | None:
    """What was launched in hiding had a name that only the GM should see."""
    pattern, series = _LAUNCHED.get(str(unit.get("kind")), ("", None))
    return series if unit.get("hidden") and re.fullmatch(pattern, str(unit.get("name"))) else None


def _take_note(unit: Fields) -> None:
    """An edit marked the sheet's note as a house figure, which tells it from the type's own."""
    match unit.get("sheet"):
        case {"note": note, "house": list(house), **sheet} if "note" in house:
            unit["sheet"] = sheet | {"note": "", "house": [f for f in house if f != "note"]}
            unit["note"] = note or None


def _encounter(fields: Fields) -> Fields:
    for unit in fields["units"] if isinstance(fields["units"], list) else ():
        if isinstance(unit, dict):
            unit["series"] = _series(unit)
            _take_note(unit)
    if isinstance(fields["decisions"], list):
        fields["decisions"] = [*map(_decision, fields["decisions"])]
    if isinstance(flying := fields["flying"], dict):
        flying.setdefault("places", flying.pop("order"))
        del flying["called"]
    return fields


def _house(fields: Fields) -> Fields:
    return {"wounds": "record"} | fields


STEPS = {"encounter": _encounter, "house": _house}
