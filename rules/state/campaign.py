"""A campaign: its GMs, its player characters, its prepared scenarios and its story."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.basics.model import Amount, Frozen, Model, Name, Score, Title
from rules.basics.names import tidy
from rules.state.belongings import Belongings
from rules.state.encounter import Encounter
from rules.state.firefight.characters import MOST_HITS
from rules.state.firefight.equipment import Firearm
from rules.state.firefight.wounds import Hit, impairment_of
from rules.state.unit import MOST_CREW, Abilities, Id, Unit

MOST_PEOPLE = 60
"""In a campaign, counting the retired and the dead."""
MOST_NPCS = 100
MOST_EACH = 10
"""The living characters of one player."""
User = Annotated[int, Field(ge=0, lt=2**63)]
"""One of Discord's, by id."""
UserName = Annotated[str, Field(max_length=100)]
MOST_GMS = 5
MOST_SCENARIOS = 50
MOST_PREP = 4 * 2**20
"""The bytes of all of a campaign's scenarios, so that its export always fits in a file."""
MOST_NOTES = 1000
NOTE_LENGTH = 500
MOST_HISTORY = 6000
"""The fights and turning points that a story may have when another fight starts."""
LONGEST_HISTORY = 2 * MOST_HISTORY
"""The most that it can ever have, so that fights which are under way can be told to their ends."""
Sentence = Annotated[str, Field(min_length=1, max_length=NOTE_LENGTH), AfterValidator(tidy)]


# Player characters. They live in their campaign, and an encounter only gives them seats.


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
    belongings: Belongings = Belongings()
    npc: bool = False
    """Whether they are the GM's own, and a secret. Their `player` is then whoever made them."""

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

    def as_others_see(self) -> Self:
        return self.but(belongings=self.belongings.as_others_see())


@dataclass
class Party:
    """A campaign's characters, as one user finds them in one channel."""

    people: dict[int, Person] = field(default_factory=dict)
    away: Set[int] = frozenset()
    """Those who sit in another running encounter."""
    gm: bool = False
    """Whether that user is the campaign's GM."""
    npcs: dict[int, Person] = field(default_factory=dict)
    """They are kept apart from `people`, so that nothing lists them unless it means to."""
    keeps_npcs: bool = False
    """Whether that user may know of them. Someone who runs only one fight may not."""

    @property
    def everyone(self) -> dict[int, Person]:
        return self.people | self.npcs

    @property
    def known_npcs(self) -> list[Person]:
        return [*self.npcs.values()] if self.keeps_npcs else []

    def get(self, id: int) -> Person | None:
        return self.people.get(id) or self.npcs.get(id)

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
        (self.npcs if person.npc else self.people)[person.id] = person
        return person

    def copied(self) -> Self:
        return replace(self, people=dict(self.people), npcs=dict(self.npcs))


class Campaign(Model):
    name: Title = "Campaign"
    gms: Annotated[dict[User, UserName], Field(max_length=MOST_GMS)] = Field(default_factory=dict)
    """With none it is open: it restricts nobody, and each encounter's GM stands in."""
    started: bool = False
    """By `/campaign start`. Before that it has a GM only if someone has kept a secret in it."""

    def shows(self, secret: "Authored", user: int) -> bool:
        """Whether a user may read a secret. One kept in an open campaign is not a later GM's."""
        for_the_gms = secret.shared or secret.author in self.gms
        return user == secret.author or (user in self.gms and for_the_gms)


class Authored(Frozen):
    author: User
    shared: bool
    """Whether the campaign had GMs when it was written, so that it is theirs to read."""


class Prepared(Authored):
    name: Title
    encounter: Encounter

    @property
    def size(self) -> int:
        """Its bytes in an export."""
        return len(self.model_dump_json().encode())


class Told(Authored):
    secret: bool = False


class Note(Told):
    kind: Literal["note"] = "note"
    author_name: UserName
    text: Sentence


Deed = Literal[
    "destroyed",
    "shot down",
    "down",
    "captured",
    "ejected",
    "escaped",
    "held",
    "dead",
    "setback",
    "recovered",
    "rescued",
    "gained",
    "gave up",
    "bought",
]


class Moment(Told):
    """A turning point."""

    kind: Literal["moment"] = "moment"
    deed: Deed
    who: Sentence
    cause: Sentence | None = None
    """Who did it, the skill that was being checked, or what changed hands."""
    turns: Amount = 0
    """How long a hold was for."""
    turn: Amount = 0
    crew: Annotated[tuple[Name, ...], Field(max_length=MOST_CREW)] = ()
    """The player characters who were aboard, if it befell a ship or a flight."""


class Chapter(Told):
    """One encounter. It is a secret if it was played in a channel that became a prep room."""

    kind: Literal["fight"] = "fight"
    name: Title
    turns: Amount = 0
    running: bool = False
    ending: Annotated[tuple[Sentence, ...], Field(max_length=8)] = ()


class Passage(Frozen):
    """A fight with what happened during it, or else what happened between two fights."""

    fight: Chapter | None = None
    lines: tuple[Annotated[Note | Moment, Field(discriminator="kind")], ...] = ()
