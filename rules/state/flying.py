"""The fighters' turn order, tails and screens."""

from collections.abc import Set

from pydantic import Field

from rules.basics.model import Few, Model, Modifier, Score
from rules.state.unit import GameState, Id


class Place(Model):
    """One fighter's place in this turn's order."""

    unit: Id
    die: Few
    pilot: Score
    bonus: Modifier
    roll_off: list[Few] = Field(default_factory=list)
    first: Score = 0
    """1 for the first pilot to spend Fortune on going first, 2 for the next, who passes them."""
    taken: bool = False
    """Whether it has made its choice in this round of activations."""

    @property
    def total(self) -> int:
        return self.die + self.pilot + self.bonus


class Flying(GameState):
    order: list[Place] = Field(default_factory=list)
    round: Score = 1
    """The round of activations: an impulse, or under vector movement 1 to move and 2 to fire."""
    activated: list[Id] = Field(default_factory=list)
    """The fighters that have had their activation in this round."""
    active: Id | None = None
    """The fighter that has been chosen and has yet to move or fire."""
    stolen: Id | None = None
    """The tailer that the next place must choose."""
    pinged: Id | None = None
    """The place whose owner has been told that the choice is theirs."""
    tails: dict[Id, Id] = Field(default_factory=dict)
    """Each tailer's quarry."""
    screens: dict[Id, Id] = Field(default_factory=dict)
    """Each screening fighter's ship."""

    def forget(self, gone: Set[int]) -> None:
        self.order = [place for place in self.order if place.unit not in gone]
        self.activated = [id for id in self.activated if id not in gone]
        self.tails = {a: b for a, b in self.tails.items() if a not in gone and b not in gone}
        self.screens = {a: b for a, b in self.screens.items() if a not in gone and b not in gone}
        self.active, self.stolen, self.pinged = (
            None if id in gone else id for id in (self.active, self.stolen, self.pinged)
        )
