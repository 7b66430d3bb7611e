"""Player characters. They live in their campaign, and an encounter only gives them seats."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.basics.model import Amount, Frozen, Name, Score
from rules.state.abilities import Abilities
from rules.state.firearms import Firearm
from rules.state.personal import MOST_HITS
from rules.state.unit import Id, Unit
from rules.state.wounds import Hit, impairment_of

MOST_PEOPLE = 60
"""In a campaign, counting the retired and the dead."""
MOST_EACH = 10
"""The living characters of one player."""

User = Annotated[int, Field(ge=0, lt=2**63)]
"""One of Discord's, by id."""
UserName = Annotated[str, Field(max_length=100)]


class Person(Frozen):
    id: Id
    name: Name
    player: User
    player_name: UserName
    chosen: Amount = 0
    """Of a player's living characters, the one for whom this is highest is the active one."""
    fate: Literal["retired", "dead", "missing", "captured"] | None = None
    """Why they are not in the party. One whose craft was lost is missing until the GM rules."""
    race: Name = "Human"
    abilities: Abilities = Abilities()
    telepath: Annotated[int, Field(ge=0, le=12)] = 0
    """Their rating."""
    weapon: Firearm | None = None
    """What they bring to a fight on foot. If unset, they carry what their place there does."""
    full_fortune: Score = 0
    fortune: Score = 0
    hits: Annotated[tuple[Hit, ...], Field(max_length=MOST_HITS)] = ()
    down: bool = False

    @model_validator(mode="after")
    def _within_full_fortune(self) -> Self:
        if self.fortune > self.full_fortune:
            raise ValueError(
                f"{self.name}'s full Fortune is {self.full_fortune}, so they cannot have "
                f"{self.fortune}. To raise it, use /pc edit sheet:Fortune {self.fortune}"
            )
        return self

    @property
    def impairment(self) -> int:
        return impairment_of(self.hits)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


@dataclass
class Party:
    """A campaign's characters, as one user finds them in one channel."""

    people: dict[int, Person] = field(default_factory=dict)
    away: Set[int] = frozenset()
    """Those who sit in another running encounter."""
    gm: bool = False
    """Whether that user is the campaign's GM."""

    @property
    def living(self) -> list[Person]:
        return [person for person in self.people.values() if not person.fate]

    @property
    def active(self) -> list[Person]:
        """One for each player, in the order in which they were made."""
        chosen = {p.player: p.id for p in sorted(self.living, key=lambda person: person.chosen)}
        return [person for person in self.living if chosen[person.player] == person.id]

    def active_of(self, user: int) -> Person | None:
        return next((person for person in self.active if person.player == user), None)

    def aboard(self, unit: Unit) -> list[Person]:
        return [self.people[seat.person] for seat in unit.crew if seat.person in self.people]

    def put(self, person: Person) -> Person:
        self.people[person.id] = person
        return person

    def copied(self) -> Self:
        return replace(self, people=dict(self.people))
