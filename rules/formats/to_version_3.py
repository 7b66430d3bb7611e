"""In version 2 a campaign had GMs only once it was started, and Fortune could be over full.

It noted whether a table had tapped, and kept fire at will apart from the other habits. A character
whose grenades were not listed had any number of them.
"""

from typing import Any

Fields = dict[str, Any]


def _charter(fields: Fields) -> Fields:
    return {"started": bool(fields["gms"])} | fields


def _person(fields: Fields) -> Fields:
    """The full figure is raised, so that no point which a GM gave is lost."""
    match fields:
        case {"fortune": int(now), "full_fortune": int(full)}:
            return fields | {"full_fortune": max(now, full)}
    return fields


def _changes(fields: Fields) -> Fields:
    people = [{when: _person(person) for when, person in each.items()} for each in fields["people"]]
    return fields | {"people": people}


def has_tapped(encounter: Fields) -> bool:
    """Whether version 2 was following habits in it, as `automation` now has Babcom do."""
    match encounter.get("intentions"):
        case {"sides": dict(sides), **rest}:
            signs = "by_the_call", "habits", "autopilot", "standing", "at_will"
            return any(sides.values()) or any(map(rest.get, signs))
    return False


def _unit(fields: object) -> object:
    if (
        isinstance(fields, dict)
        and fields.get("kind") == "character"
        and fields.get("grenades") is None
    ):
        return fields | {"grenades": "unlimited"}
    return fields


def _encounter(fields: Fields) -> Fields:
    if isinstance(units := fields.get("units"), list):
        fields["units"] = [*map(_unit, units)]
    if isinstance(freespace := fields["freespace"], dict):
        del freespace["measured"]
    match fields["intentions"]:
        case {"at_will": list(firing), "habits": dict(habits), "by_the_call": _, **rest}:
            for id in map(str, firing):
                if isinstance(ways := habits.setdefault(id, {}), dict):
                    ways["firing"] = "at will"
            fields["intentions"] = rest | {"habits": habits}
    return fields


def _seats(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name != "tapped"}


STEPS = {
    "encounter": _encounter,
    "seats": _seats,
    "charter": _charter,
    "person": _person,
    "changes": _changes,
}
