"""In version 2 a campaign had GMs only once it was started, and Fortune could be over full."""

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


STEPS = {"charter": _charter, "person": _person, "changes": _changes}
