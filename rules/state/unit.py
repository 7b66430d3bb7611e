"""What all units have in common, whatever their game."""

from collections.abc import Set
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from rules.basics.geometry import Facing, Position
from rules.basics.helms import Helm
from rules.basics.model import Amount, Frozen, Model, Name, Note, Score, Title
from rules.basics.names import stem
from rules.basics.refusal import Refusal

MOST_ATTRIBUTES = 24
MOST_SKILLS = 60
MOST_SPECIALTIES = 5
Id = Annotated[int, Field(gt=-(2**53), lt=2**53)]
MOVED, FIRED = "moved", "fired"
"""The keys of `Unit.used` that several games share."""
MOST_CREW = 20
Figures = dict[Annotated[str, Field(max_length=40)], Score | Name | None]
FieldNames = Annotated[tuple[Annotated[str, Field(max_length=40)], ...], Field(max_length=60)]


class Skill(Frozen):
    name: Title
    level: Score | None = None
    specialties: Annotated[tuple[Title, ...], Field(max_length=MOST_SPECIALTIES)] = ()
    attribute: Title | None = None
    """If unset, it is the supplements' for this skill, or else asked for at its first check."""
    total: Score | None = None
    """The whole ability, its specialty included, if the sheet gives that."""


class Abilities(Frozen):
    attributes: Annotated[dict[Title, Score], Field(max_length=MOST_ATTRIBUTES)] = Field(
        default_factory=dict
    )
    skills: Annotated[tuple[Skill, ...], Field(max_length=MOST_SKILLS)] = ()


class Lost(NamedTuple):
    gone: int
    fitted: int


class Sheet(Frozen):
    """A catalogue type. A unit keeps its own copy, so catalogue edits leave fights alone."""

    set_in_play: ClassVar[frozenset[str]] = frozenset()
    """The fields that the game's own moves fill in, such as the weapon that someone carries."""

    kind: str
    name: Name
    aliases: Annotated[tuple[Name, ...], Field(max_length=10)] = ()
    side: Name | None = None
    """The side that its units join, unless told otherwise."""
    note: Note = ""
    house: FieldNames = ()
    """The fields whose figures are ours or the GM's, not the supplement's."""
    core: FieldNames = ()
    """The fields whose figures come from the core game."""


Outline = Literal[
    "plain", "cross", "wedge", "crescent", "twin-hull", "trident", "long-hull", "winged-hull",
    "forked-hull", "finned-hull", "spines", "freighter", "platform",
]  # fmt: skip


class CraftSheet(Sheet):
    """The type of a fighter, a ship or anything else that can pick how it is drawn."""

    outline: Outline | None = None
    """Its shape on the map and on its control sheet. If unset, it is the usual for its kind."""


MOST_STATUSES = 6


class Status(Frozen):
    """A state that the table has named. No rule reads it."""

    name: Name
    turns: Annotated[int, Field(ge=1, le=99)] | None = None
    """Those that it has left, counting this one."""


class Seat(Model):
    """A player character's place in a unit."""

    person: Id
    given: Figures = Field(default_factory=dict)
    """What their sheet last gave the unit."""
    displaced: Figures = Field(default_factory=dict)
    """What the unit had before, and gets back when they leave."""
    made: bool = False
    """Whether the unit was added for them alone."""
    lost: bool = False
    """Whether it has been lost with them aboard, so that the GM has been asked about them."""


class Unit(Model):
    """Anything that has a name on the board."""

    noun: ClassVar[str] = "unit"
    bookkeeping: ClassVar[frozenset[str]] = frozenset(
        {
            "statuses",
            "id",
            "kind",
            "hidden",
            "series",
            "parked",
            "harm",
            "killer",
            "crew",
            "abilities",
        }
    )
    """The fields that a GM does not edit, such as those that hold other units' ids."""
    gm_only: ClassVar[frozenset[str]] = frozenset({"note", "appears"})
    """The fields that are unset in the players' view, even if they can see the unit."""
    shown_to_owner: ClassVar[frozenset[str]] = frozenset()
    """Those of them that its own panel is drawn with."""
    ammunition: ClassVar[bool] = False
    """Whether it is a missile or a mine, and so no part of a side's strength."""
    on_foot: ClassVar[bool] = False
    """Those on foot and those in space never meet."""

    kind: str
    id: Id
    name: Name
    side: Name
    sheet: Sheet
    hidden: bool = False
    appears: Annotated[int, Field(ge=1, le=999)] | None = None
    """The turn on which it reveals itself, if it is hidden."""
    series: Name | None = None
    """Set if it was numbered in hiding. It comes into sight as the next of this name."""
    note: Note | None = None
    """The GM's own. Its sheet's note is its type's, and public."""
    fortune: Score = 0
    position: Position | None = None
    parked: Position | None = None
    """Where it will stand when the map comes out."""
    used: dict[str, Amount] = Field(default_factory=dict)
    """How often it has done each limited thing this turn."""
    harm: dict[Id, Amount] = Field(default_factory=dict)
    """The damage taken from each attacker. The victim keeps it, so that it hides with them."""
    killer: Id | None = None
    crew: Annotated[list[Seat], Field(max_length=MOST_CREW)] = Field(default_factory=list)
    abilities: Abilities | None = None
    """An NPC's attributes and skills."""
    statuses: Annotated[list[Status], Field(max_length=MOST_STATUSES)] = Field(default_factory=list)

    @property
    def real(self) -> bool:
        """False for a stand-in, which is made for one roll and is in no encounter."""
        return self.id > 0

    @property
    def out(self) -> str | None:
        """Why it is no longer in the fight, to follow `is`: `destroyed`."""
        return None

    @property
    def lost(self) -> bool:
        """Whether it counts as a loss. A unit that has left or is spent is out, but no loss."""
        return self.out is not None

    @property
    def unable(self) -> str | None:
        """Why it cannot act now, to follow `is`."""
        return self.out

    @property
    def can_fight(self) -> bool:
        """Whether it still keeps its side in the fight."""
        return not (self.out or self.ammunition)

    @property
    def disarmed(self) -> bool:
        """Whether it had weapons, and damage has ended them all."""
        lost = self.systems_lost.get("weapon")
        return lost is not None and lost.gone == lost.fitted

    def can_harm(self, _other: "Unit", /) -> bool:
        """If it can fight at all, whether it could ever hurt this unit."""
        return True

    @property
    def damage_taken(self) -> int | None:
        """In boxes, if it has one block of them that an objective could count."""
        return None

    @property
    def systems_lost(self) -> dict[str, Lost]:
        """For each of its systems that an objective could name."""
        return {}

    def helm(self, _by_vectors: bool, /) -> Helm | None:
        """How it moves when it is told to, if it can be."""
        return None

    def remember(self, other: "Unit", _range: int | None, _facing: Facing | None = None, /) -> None:
        """Keep the range to another unit, and the side of it that this one sees, with no map."""
        raise Refusal(f"No range is kept between {self.name} and {other.name}. Place them instead.")

    @property
    def groups(self) -> tuple[str, ...]:
        """The group names that include it."""
        return stem(self.name), self.side, *self.callsigns

    @property
    def callsigns(self) -> list[str]:
        """What it was called before a player character gave it their name. That still finds it."""
        was = [seat.displaced.get("name") for seat in self.crew if not seat.made]
        return [name for name in was if isinstance(name, str) and name != self.name]

    @property
    def skills(self) -> dict[str, int]:
        """The abilities that it can check, the usual one first."""
        return {}

    @property
    def has_secrets(self) -> bool:
        """An empty list is one too, or it would show that the others are not empty."""
        return any(getattr(self, field) is not None for field in self.gm_only)

    def conceal(self) -> None:
        """This is only ever called on a copy."""
        for field in self.gm_only if self.has_secrets else ():
            setattr(self, field, None)

    def forget(self, gone: Set[int]) -> None:
        """Drop every reference to units that have been removed, or that a viewer may not see."""
        self.harm = {id: damage for id, damage in self.harm.items() if id not in gone}
        if self.killer in gone:
            self.killer = None

    def review_kill(self) -> None:
        """One that is back in the fight is nobody's kill."""
        if not (self.out or self.lost):
            self.killer = None

    def reschedule(self, turns: int) -> None:
        """What it means to do on a certain turn comes so much later, or sooner."""
        self.appears = self.appears and min(999, max(1, self.appears + turns))

    @property
    def lapsing_changes(self) -> tuple[str, ...]:
        """What `carry_over` will change that a player would look for: `no longer burning`."""
        return ()

    @property
    def lives_on(self) -> bool:
        """After `carry_over`, whether it joins the next encounter."""
        return not (self.ammunition or self.out)

    def carry_over(self) -> None:
        """Leave behind what belonged to the last encounter, and keep damage and stores."""
        self.used, self.harm, self.killer, self.position, self.appears = {}, {}, None, None, None
        self.parked, self.statuses = None, [each for each in self.statuses if not each.turns]


class GameState(Model):
    """What one game keeps beside the units: its jump points, its gas clouds, its turn order."""

    def forget(self, gone: Set[int]) -> None:
        """Drop every reference to units that have been removed, or that a viewer may not see."""

    def rewind(self, turns: int, /) -> None:
        """The encounter goes back by so many turns, to before its first, to be played anew."""

    @property
    def has_secrets(self) -> bool:
        """Whether it holds a secret of its own, beyond references to hidden units."""
        return False

    def conceal(self) -> None:
        """Blank those secrets. This is only ever called on a copy."""
