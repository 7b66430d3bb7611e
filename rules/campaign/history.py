"""Taking back, or doing again, what one step did to a character.

They may have changed since, in another channel or another fight, so a step is never a snapshot to
go back to. Only its own difference is applied.
"""

from collections import Counter

from rules.basics.model import Frozen
from rules.basics.names import fold
from rules.state.party import Party, Person
from rules.state.personal import MOST_HITS
from rules.state.wounds import Hit


class Change(Frozen):
    before: Person
    after: Person


class Changes(Frozen):
    """All that one step did to the party."""

    people: tuple[Change, ...] = ()

    def cross(self, party: Party, *, back: bool) -> None:
        for change in self.people:
            start, end = (change.after, change.before) if back else (change.before, change.after)
            if now := party.people.get(start.id):
                party.put(_moved(party, now, start, end))


def _moved(party: Party, now: Person, start: Person, end: Person) -> Person:
    """Any other figure goes back only if nothing has changed it since."""
    fields = {name: getattr(end, name) for name, value in start if getattr(now, name) == value}
    if any(fold(p.name) == fold(end.name) and p.id != now.id for p in party.people.values()):
        fields.pop("name", None)
    full = fields.get("full_fortune", now.full_fortune)
    fields["fortune"] = min(full, max(0, now.fortune + end.fortune - start.fortune))
    if "hits" not in fields:
        fields["hits"] = _hits(now.hits, Counter(start.hits), Counter(end.hits))
    return now.but(**fields)


def _hits(now: tuple[Hit, ...], start: Counter[Hit], end: Counter[Hit]) -> tuple[Hit, ...]:
    """A wound that the step only altered does not come back once it has healed."""
    gone, come = start - end, end - start
    healed = {hit.location for hit in gone - Counter(now)}
    returning = [hit for hit in come.elements() if hit.location not in healed]
    return (*(Counter(now) - gone).elements(), *returning)[-MOST_HITS:]
