"""Who is at the table. This lives beside the encounter, so that undo never unseats anyone."""

from pydantic import Field

from rules.basics.model import Model


class Seats(Model):
    gms: list[int] = Field(default_factory=list)
    claims: dict[int, int] = Field(default_factory=dict)
    """Each claimed unit's player."""
    names: dict[int, str] = Field(default_factory=dict)
    """What each was called on sitting down. In an embed, a mention can show as a bare number."""
    solo: bool = False
    """Whether Play solo began it. That makes nobody the channel's GM, and is no part of a story."""
    rehearsal: bool = False
    """Whether it has been played in a prep room. It then stays out of the story for good."""
    sides: dict[int, str] = Field(default_factory=dict)
    """The side that each player has sat down on. Only the GM can seat them against it."""
    in_space: bool = False
    """Whether the party has been told that it needs craft, for a fight of which it sees nothing."""
    away: list[int] = Field(default_factory=list)
    """The players whom the autopilot plays for, until they next act."""
    paused: bool = False
    """After an undo, or when one of its units comes into sight, the autopilot waits for the GM."""
    called: list[str] = Field(default_factory=list)
    """The goes that the last call named, so that nobody is pinged twice for one."""
    told: list[str] = Field(default_factory=list)
    """The hints and offers that are made once, which the channel has had in any encounter."""
    hint: str | None = None
    """The one that the last call showed."""

    def name(self, user: int) -> str:
        return self.names.get(user, "a player")

    @property
    def players(self) -> dict[int, str]:
        """The name of each claimed unit's player."""
        return {unit: self.name(user) for unit, user in self.claims.items()}
