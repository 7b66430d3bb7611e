"""The fighters' turn order, tails and screens, and where ships' missiles start."""

from collections.abc import Set
from typing import Annotated

from pydantic import Field

from rules.basics.geometry import Coordinate
from rules.basics.model import Amount, Few, Model, Modifier, Score
from rules.state.fighter_numbers import FIGHTERS
from rules.state.unit import GameState, Id

IMPULSES = 5

Round = Annotated[int, Field(ge=1, le=IMPULSES)]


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
