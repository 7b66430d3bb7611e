"""A fighter of The Babylon Project, its tables, and the fighters' turn order, tails and screens."""

from collections.abc import Set
from functools import cache, lru_cache
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.basics.geometry import Coordinate, nearest_whole
from rules.basics.helms import Helm
from rules.basics.model import Amount, Few, Frozen, Model, Modifier, Name, Score, load
from rules.basics.names import stem
from rules.state.hull import Hull, HullSheet, System
from rules.state.unit import GameState, Id, Unit

NOBODY = -1
ADRIFT = 6
"""The MU within which a fighter that cannot manoeuvre still counts as a threat [house]."""
Faces = tuple[Few, Few, Few, Few, Few, Few]
Kill = Annotated[int, Field(ge=0, le=6)]
IMPULSES = 5
Round = Annotated[int, Field(ge=1, le=IMPULSES)]


class FighterSheet(HullSheet):
    kind: Literal["fighter"] = "fighter"
    guns: Annotated[int, Field(ge=0, le=8)] = 2
    gun: Name = "pulse"
    supply: bool = False
    """Whether its guns draw on a beam power supply."""
    cockpits: Annotated[int, Field(ge=1, le=4)] = 1
    jammer: bool = False
    engines: Annotated[int, Field(ge=0, le=12)]
    pilot: Score = 11
    at_fighter: Faces
    """Damage for each face of a die, 1 to 6."""
    reroll: bool = False
    """Whether a 6 at a fighter also rolls another die."""
    at_ship: Faces
    at_missiles: tuple[Kill, Kill, Kill] = (0, 0, 6)
    """The face that kills a missile of class 1, 2 and 3. 0 is never."""

    @property
    def systems(self) -> tuple[System, ...]:
        fitted = (
            System("gun", self.guns),
            System("power supply", self.supply),
            System("fire control"),
            System("cockpit", self.cockpits),
            System("jammer", self.jammer),
            System("engine", self.engines),
        )
        return tuple([system for system in fitted if system.fitted])


class Fighter(Hull):
    noun: ClassVar[str] = "fighter"
    bookkeeping: ClassVar[frozenset[str]] = Hull.bookkeeping | {"squadron_leader", "led_by"}

    kind: Literal["fighter"] = "fighter"
    sheet: FighterSheet
    flight: Name | None = None
    """If unset, the stem of its name: Alpha 2 flies with Alpha."""
    tactics: Score | None = None
    """The Tactics score of a pilot who has at least one real level of it."""
    rank: Literal["pilot", "deputy", "leader", "fallen"] = "pilot"
    """A leader who is put out is `fallen`, and leads again if repaired."""
    squadron_leader: Id | None = None
    led_by: Id | None = None
    """Whose bonus it last used. A leader's removal leaves `NOBODY`, so that the loss is felt."""
    shaken: Few | None = None
    """The initiative lost with a leader. It eases to 0, and only after that can a new one help."""
    drained: bool = False
    """Whether it has fired the charge that was stored when its power supply was lost."""
    ejected: bool = False

    @property
    def out(self) -> str | None:
        if self.damage and self.damage >= sum(self.sheet.rows):
            return "destroyed"
        if self.failures and self.failures.get("cockpit", 0) >= self.sheet.cockpits:
            return "out, its cockpit lost"
        return self.fate

    @property
    def can_fight(self) -> bool:
        return not self.out and self.guns > 0 and not self.spent

    @property
    def disarmed(self) -> bool:
        return self.sheet.guns > 0 and (self.spent or not self.guns)

    @property
    def spent(self) -> bool:
        """Whether it has lost its power supply, and fired its last charge."""
        return self.drained and bool(self.failures.get("power supply"))

    def can_harm(self, other: Unit, /) -> bool:
        """With no engine, it can harm only what is close in front of it."""
        if self.engines or not (self.position and other.position):
            return True
        there = other.position.point
        return self.position.point.distance(there) <= ADRIFT and self.position.faces(there, 60)

    @property
    def guns(self) -> int:
        return max(0, self.sheet.guns - self.failures.get("gun", 0))

    @property
    def engines(self) -> int:
        return max(0, self.sheet.engines - self.failures.get("engine", 0))

    @property
    def jamming(self) -> bool:
        return self.sheet.jammer and not self.failures.get("jammer")

    @property
    def flight_name(self) -> str:
        return self.flight or stem(self.name)

    @property
    def groups(self) -> tuple[str, ...]:
        return self.flight_name, self.side, *self.callsigns

    @property
    def skills(self) -> dict[str, int]:
        tactics = {} if self.tactics is None else {"tactics": self.tactics}
        return {"piloting": self.sheet.pilot} | tactics

    def forget(self, gone: Set[int]) -> None:
        super().forget(gone)
        if self.squadron_leader in gone:
            self.squadron_leader = None
        if self.led_by in gone:
            self.led_by = NOBODY

    @property
    def lapsing_changes(self) -> tuple[str, ...]:
        return ("its pilot ejected, and has a new craft",) if self.out and self.ejected else ()

    def carry_over(self) -> None:
        super().carry_over()
        if self.out and self.ejected:
            self.damage, self.failures, self.drained, self.ejected = 0, {}, False, False
        self.led_by, self.shaken = None, None

    def helm(self, by_vectors: bool, /) -> Helm:
        if by_vectors:
            return Helm(thrust(self), "thrust", "FBPS", 2, momentum=True)
        return Helm(impulse_move(self), "MU", "FPS", 2)


class PilotEffects(Frozen):
    range: int = 0
    move: int = 0
    own: int = 0
    """Added to the pilot's own dice."""
    enemy: int = 0
    """Added to dice rolled at the pilot."""


class _AntiFighter(Frozen):
    penalty: int
    jammed_penalty: int
    flat_reach: int


class _Numbers(Frozen):
    ranges: dict[int, int]
    assumed_range: int
    tactics: dict[int, int]
    leader_loss: tuple[int, int]
    leader_fade: int
    screen_range: int
    tail_range: int
    anti_fighter: _AntiFighter
    pilots: dict[int, PilotEffects]


FIGHTERS = load(_Numbers, "fighters", "numbers.toml")
REACH = max(FIGHTERS.ranges)


@cache
def pilot_effects(score: int) -> PilotEffects:
    return FIGHTERS.pilots[max(least for least in FIGHTERS.pilots if least <= score)]


def tactics_bonus(score: int) -> int:
    return FIGHTERS.tactics[max(least for least in FIGHTERS.tactics if least <= score)]


@lru_cache
def range_modifier(length: float) -> int:
    """Beyond the last band, which only a GM can force, it is that band's."""
    whole = nearest_whole(length)
    for longest, modifier in FIGHTERS.ranges.items():
        if whole <= longest:
            return modifier
    return FIGHTERS.ranges[REACH]


def impulse_move(fighter: Fighter) -> int:
    """MU an impulse. With no engine it cannot manoeuvre, whoever flies it."""
    return fighter.engines and max(0, fighter.engines + pilot_effects(fighter.sheet.pilot).move)


def thrust(fighter: Fighter) -> int:
    return 2 * impulse_move(fighter)


class Place(Model):
    """One fighter's place in this turn's order."""

    unit: Id
    die: Few
    pilot: Score
    bonus: Modifier
    roll_off: list[Few] = Field(default_factory=list)
    first: Amount = 0
    """1 for the first pilot to spend Fortune on going first, 2 for the next, who passes them."""
    taken: bool = False
    """Whether it has made its choice in this round of activations."""

    @property
    def total(self) -> int:
        return self.die + self.pilot + self.bonus

    @property
    def rank(self) -> tuple[int, int, int, list[int]]:
        """The highest goes first. Ties go to the better pilot, then to a roll-off [house]."""
        return self.first, self.total, self.pilot, self.roll_off


class Flying(GameState):
    places: list[Place] = Field(default_factory=list)
    round: Round = 1
    """The round of activations: an impulse, or under vector movement 1 to move and 2 to fire."""
    impulse: Round = 1
    """The round of the latest activation. Anti-fighter fire after it still belongs to it."""
    activated: list[Id] = Field(default_factory=list)
    """The fighters that have had their activation in this round."""
    active: Id | None = None
    """The fighter that has been chosen and has yet to move or fire."""
    stolen: Id | None = None
    """The tailer that the next place must choose."""
    aiming: list[Id] = Field(default_factory=list)
    """Under impulses, the fighters that have just moved, and so may fire."""
    answers: dict[Id, Id] = Field(default_factory=dict)
    """The screener that each attacker was turned back by, and may fire on."""
    eager: list[Id] = Field(default_factory=list)
    """Those that have spent Fortune to go first in the next turn, in the order that they did."""
    tails: dict[Id, Id] = Field(default_factory=dict)
    """Each tailer's quarry."""
    screens: dict[Id, Id] = Field(default_factory=dict)
    """Each screening fighter's ship."""
    launch_points: dict[Id, tuple[Coordinate, Coordinate]] = Field(default_factory=dict)
    """Where each missile carrier's velocity takes it this turn, before it manoeuvres."""
    range: Annotated[float, Field(ge=0, le=1e6)] = FIGHTERS.assumed_range
    """How far apart fighters are taken to be when there is no map."""

    def forget(self, gone: Set[int]) -> None:
        self.stand_down(gone)
        self.launch_points = {id: at for id, at in self.launch_points.items() if id not in gone}

    def sort_places(self) -> None:
        self.places.sort(key=lambda place: place.rank, reverse=True)

    def stand_down(self, gone: Set[int]) -> None:
        """Take fighters out of the order, and end the tails and screens that they are part of."""
        self.places = [place for place in self.places if place.unit not in gone]
        self.activated = [id for id in self.activated if id not in gone]
        self.tails = {a: b for a, b in self.tails.items() if a not in gone and b not in gone}
        self.screens = {a: b for a, b in self.screens.items() if a not in gone and b not in gone}
        self.eager = [id for id in self.eager if id not in gone]
        self.aiming = [id for id in self.aiming if id not in gone]
        self.answers = {a: b for a, b in self.answers.items() if a not in gone and b not in gone}
        self.active, self.stolen = (None if id in gone else id for id in (self.active, self.stolen))
