"""A campaign's charter, its GMs' prepared scenarios, and its story."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.basics.model import Amount, Frozen, Model, Name, Title
from rules.basics.names import tidy
from rules.state.encounter import Encounter
from rules.state.party import User, UserName
from rules.state.unit import MOST_CREW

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


class Charter(Model):
    name: Title = "Campaign"
    gms: Annotated[dict[User, UserName], Field(max_length=MOST_GMS)] = Field(default_factory=dict)
    """With none it is open: it restricts nobody, and each encounter's GM stands in."""
    started: bool = False
    """By `/campaign start`. Before that it has a GM only if someone has kept a secret in it."""

    def shows(self, secret: "Authored", user: int) -> bool:
        """What was hidden in an open campaign is not handed to whoever later takes it."""
        for_the_gms = secret.shared or secret.author in self.gms
        return user == secret.author or (user in self.gms and for_the_gms)


class Authored(Frozen):
    author: User
    shared: bool
    """Whether the campaign had GMs when it was written, so that it is theirs to read."""


class Prepared(Authored):
    name: Title
    encounter: Encounter


class Told(Authored):
    secret: bool = False


class Note(Told):
    kind: Literal["note"] = "note"
    author_name: UserName
    text: Sentence


Deed = Literal[
    "destroyed", "shot down", "down", "captured", "ejected", "escaped", "held", "dead", "setback"
]


class Moment(Told):
    """A turning point."""

    kind: Literal["moment"] = "moment"
    deed: Deed
    who: Sentence
    cause: Sentence | None = None
    """Who did it, or the skill that was being checked."""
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
