"""Characters, and what a firefight keeps beside them."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from typing import Annotated, ClassVar, Literal, TypeAlias, get_args

from pydantic import BeforeValidator, Field

from rules.basics.geometry import Position
from rules.basics.model import Amount, Few, Name, Score
from rules.state.firefight.equipment import (
    MOST_CARRIED,
    MOST_CLOUDS,
    MOST_GRENADES,
    Cloud,
    Firearm,
    Grenade,
    GrenadeKind,
    Pouch,
    issued,
    read_pouch,
)
from rules.state.firefight.wounds import Hit, WoundTable, fells, impairment_of
from rules.state.unit import GameState, Id, Sheet, Unit

MOST_HITS = 100

Cover = Literal["none", "half", "most", "full"]


class CharacterSheet(Sheet):
    set_in_play: ClassVar[frozenset[str]] = frozenset({"weapon"})

    kind: Literal["character"] = "character"
    race: Name = "Human"
    ability: Score
    """Coordination + Combat: Ranged + specialty."""
    endurance: Score
    initiative: Score = 5
    strength: Score = 5
    toughness: Score = 0
    armour: Score = 0
    """It covers the chest and abdomen. A jacket is 4."""
    unarmed: Score | None = None
    melee: Score | None = None
    medical: Score | None = None
    """These three are whole abilities: attribute + skill + specialty."""
    melee_damage: Score = 0
    """What their knife or club adds to Strength. With 0 they fight bare-handed."""
    breathes_oxygen: bool = True
    exposed_eyes: bool = True
    """These two are for a race that the tables do not already know to be immune."""
    weapon: Annotated[Firearm | None, BeforeValidator(issued)] = None


class Character(Unit):
    noun: ClassVar[str] = "character"
    on_foot: ClassVar[bool] = True
    bookkeeping: ClassVar[frozenset[str]] = Unit.bookkeeping | {
        "ignited_by",
        "assailants",
        "brought",
    }
    shown_to_owner: ClassVar[frozenset[str]] = frozenset({"grenades"})
    gm_only: ClassVar[frozenset[str]] = Unit.gm_only | shown_to_owner | {"brought"}

    kind: Literal["character"] = "character"
    sheet: CharacterSheet
    hits: Annotated[list[Hit], Field(max_length=MOST_HITS)] = Field(default_factory=list)
    down: bool = False
    """Whether their wounds, or the GM's ruling on them, take them out of the fight."""
    dead: bool = False
    """Only the GM says so."""
    surrendered: bool = False
    escaped: bool = False
    unconscious: bool = False
    blinded: bool = False
    flushing: Few = 0
    """The minutes until flushed eyes can see."""
    burning: Few = 0
    """The incendiary pellets that still burn on them."""
    ignited_by: Id | None = None
    assailants: dict[Amount, Id] = Field(default_factory=dict)
    """Who dealt each of their `hits` that has yet to take effect, by its place in that list."""
    sealed: bool = False
    spent: Amount = 0
    """The shots fired since the last reload."""
    drain: Score = 0
    """The damage that the next shot loses under `ppg-carry-over`."""
    converter: bool = False
    """Whether the weapon has an up-rated cap converter."""
    bandoleer: bool = True
    """If false, their grenades are in a pack."""
    grenade: Literal["stowed", "fetched", "prepared"] = "stowed"
    grenades: Annotated[Pouch | Literal["unlimited"] | None, BeforeValidator(read_pouch)] = None
    """Each one that they carry. If unset, they were given none."""
    brought: Pouch | None = None
    """Which of those grenades came from a player character's sheet."""
    has_thrown: bool = False
    """In this fight."""
    has_bluffed: bool = False
    """Whether a grenade of theirs has turned out to be a dummy, on a deck plan."""
    place: Amount | None = None
    """Their d6 + Initiative, once they have entered the fight."""
    actions_owed: Few = 0
    """The rounds to come whose action a dodge has taken."""
    cover: Cover = "none"
    shelter: Cover | None = None
    """The best cover that there is for them to take. If unset, it is as for their side."""
    cornered: bool = False
    """Whether they have no room to leave a grenade's radius."""

    @property
    def impairment(self) -> int:
        return impairment_of(self.hits)

    @property
    def felled(self) -> bool:
        """Whether their wounds alone put them down."""
        return fells(self.hits, self.sheet.endurance)

    @property
    def minutes_to_live(self) -> int:
        """The minutes until the GM is asked whether they live. It is 0 unless they are dying."""
        left = (hit.minutes for hit in self.hits if hit.mortal and not hit.awaits)
        return 0 if self.dead else min(filter(None, left), default=0)

    def awaiting(self, what: str) -> list[int]:
        """The places in `hits` of those that wait for this."""
        return [place for place, hit in enumerate(self.hits) if hit.awaits == what]

    def can_harm(self, other: Unit, /) -> bool:
        return isinstance(other, Character)

    @property
    def out(self) -> str | None:
        if self.dead or self.down:
            return "dead" if self.dead else "down"
        return "captured" if self.surrendered else "gone" if self.escaped else None

    @property
    def lost(self) -> bool:
        return self.dead or self.down or self.surrendered or self.unconscious

    @property
    def unable(self) -> str | None:
        return self.out or ("unconscious" if self.unconscious else None)

    @property
    def can_fight(self) -> bool:
        return not self.unable

    @property
    def skills(self) -> dict[str, int]:
        """Each ability, less their impairment."""
        sheet, impairment = self.sheet, self.impairment
        scores = {"ranged": sheet.ability, "endurance": sheet.endurance, "strength": sheet.strength}
        trained = {"unarmed": sheet.unarmed, "melee": sheet.melee, "medical": sheet.medical}
        known = {name: score for name, score in trained.items() if score is not None}
        return {name: score - impairment for name, score in (scores | known).items()}

    @property
    def shots_left(self) -> int | None:
        capacity = self.sheet.weapon and self.sheet.weapon.ammunition
        return max(0, capacity - self.spent) if capacity else None

    @property
    def carried(self) -> list[GrenadeKind]:
        """Each kind of grenade that they have."""
        if isinstance(self.grenades, str):
            return [*get_args(GrenadeKind)]
        return [*dict.fromkeys(self.grenades or ())]

    def bring(self, grenades: Sequence[GrenadeKind]) -> None:
        """Replace the grenades from their player's sheet, keeping any that the fight gave them."""
        if (grenades or self.brought) and not isinstance(self.grenades, str):
            issued = Counter(self.grenades or ()) - Counter(self.brought or ())
            self.grenades = (*issued.elements(), *grenades)[-MOST_CARRIED:]
            self.brought = tuple(grenades) or None

    def escape(self) -> None:
        self.escaped, self.position = True, None

    def wound(self, hit: Hit) -> None:
        self.hits = [*self.hits, hit][-MOST_HITS:]

    def drop_healed_hits(self) -> None:
        """The later hits move up, and `assailants` must follow them."""
        kept = [place for place, hit in enumerate(self.hits) if hit.damage]
        self.hits = [self.hits[place] for place in kept]
        self.assailants = {kept.index(n): id for n, id in self.assailants.items() if n in kept}

    def throw(self, kind: GrenadeKind) -> None:
        self.grenade, self.has_thrown = "stowed", True
        if isinstance(self.grenades, tuple) and kind in self.grenades:
            place = self.grenades.index(kind)
            self.grenades = self.grenades[:place] + self.grenades[place + 1 :]

    def arm(self, weapon: Firearm | None) -> None:
        """Carry another weapon, fully loaded, or none."""
        self.sheet = self.sheet.but(weapon=weapon)
        self.spent, self.drain, self.converter = 0, 0, False

    def forget(self, gone: Set[int]) -> None:
        super().forget(gone)
        self.assailants = {place: id for place, id in self.assailants.items() if id not in gone}
        if self.ignited_by in gone:
            self.ignited_by = None

    @property
    def lapsing_changes(self) -> tuple[str, ...]:
        states = {"burning": self.burning, "blinded": self.blinded, "unconscious": self.unconscious}
        return tuple(f"no longer {state}" for state, so in states.items() if so)

    @property
    def lives_on(self) -> bool:
        """Someone who is down may well be alive, and that is for the GM to say."""
        return not self.dead

    def carry_over(self) -> None:
        super().carry_over()
        self.burning = self.flushing = self.drain = self.actions_owed = 0
        self.blinded = self.unconscious = self.surrendered = self.escaped = False
        self.has_thrown = self.has_bluffed = self.cornered = False
        self.place = self.shelter = self.ignited_by = None
        self.grenade = "stowed"
        self.cover = "none"
        self.assailants = {}
        self.down |= any(hit.awaits == "check" for hit in self.hits) and self.felled
        self.hits = [hit.but(awaits=None, burn=False) for hit in self.hits]


def in_order(people: Iterable[Character]) -> list[Character]:
    """In order of acting. A tie goes to the higher Initiative, then to the first added."""
    return sorted(people, key=lambda who: (-(who.place or 0), -who.sheet.initiative))


class Firefight(GameState):
    grenades: Annotated[list[Grenade], Field(max_length=MOST_GRENADES)] = Field(
        default_factory=list
    )
    clouds: Annotated[list[Cloud], Field(max_length=MOST_CLOUDS)] = Field(default_factory=list)
    party_places: Annotated[dict[Id, Position], Field(max_length=250)] = Field(default_factory=dict)
    """In a saved scenario, where each player character stood, by their id."""

    def forget(self, gone: Set[int]) -> None:
        for grenade in self.grenades:
            grenade.near = {id: stance for id, stance in grenade.near.items() if id not in gone}
            grenade.distances = {id: m for id, m in grenade.distances.items() if id not in gone}
            grenade.dives = {id: to for id, to in grenade.dives.items() if id not in gone}
            if grenade.thrower in gone:
                grenade.thrower = None
        for cloud in self.clouds:
            cloud.inside = [id for id in cloud.inside if id not in gone]
            if cloud.thrower in gone:
                cloud.thrower = None

    def leave_the_plan(self) -> None:
        for grenade in self.grenades:
            grenade.at, grenade.dives = None, {}
        for cloud in self.clouds:
            cloud.at = None

    @property
    def has_secrets(self) -> bool:
        return bool(self.grenades) or any(cloud.hidden for cloud in self.clouds)

    def conceal(self) -> None:
        self.clouds = [cloud for cloud in self.clouds if not cloud.hidden]
        for grenade in self.grenades:
            grenade.payload = None


Sheets: TypeAlias = CharacterSheet | Firearm | WoundTable
Units: TypeAlias = Character
