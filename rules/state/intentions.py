"""What each side is after, what each unit has been told, and whom the autopilot plays."""

from collections.abc import Set
from typing import Annotated, Literal

from pydantic import Field

from rules.basics.geometry import Coordinate
from rules.basics.model import Amount, Frozen, Model, Name
from rules.state.unit import GameState, Id

Goal = Literal["defeat", "protect", "destroy", "escape", "hold"]
Duty = Literal["close", "behind", "guard", "run", "break off", "hold", "alive"]
MOST_SIDES = 250


class Aim(Frozen):
    """An objective, apart from its unit, which a scenario names and an encounter knows by id."""

    side: Name
    goal: Goal = "defeat"
    turns: Annotated[int, Field(ge=1, le=999)] | None = None
    """How long to hold out, or to protect the unit for."""
    damage: Annotated[int, Field(ge=1, le=9999)] | None = None
    """The boxes that cripple the unit, which then counts as lost."""
    system: Name | None = None
    """A system whose loss cripples it too."""
    count: Annotated[int, Field(ge=1, le=99)] = 1
    """How many of that system."""
    allies: Annotated[tuple[Name, ...], Field(max_length=20)] = ()


class Objective(Aim):
    unit: Id | None = None


class StandingOrder(Model):
    duty: Duty
    unit: Id | None = None
    """Whom it closes on, gets behind or guards."""
    point: tuple[Coordinate, Coordinate] | None = None
    """Where it runs for."""
    place: Name | None = None
    """The name of the marker that is there."""
    until_contact: bool = False
    """Whether it ends as soon as the unit's next move could matter."""
    alarmed: bool = False
    """Whether it has met a threat since, so that its owner is asked whether to go on."""
    secret: bool = False
    """Whether the GM gave it in private."""

    def meet_threat(self) -> None:
        """An order to attack or to break off goes on regardless, as does one that is a secret."""
        self.alarmed |= self.duty in ("run", "hold", "guard") and not self.secret


class Intentions(GameState):
    objectives: Annotated[list[Objective], Field(max_length=MOST_SIDES)] = Field(
        default_factory=list
    )
    standing: dict[Id, StandingOrder] = Field(default_factory=dict)
    habits: dict[Id, Annotated[dict[Name, Name], Field(max_length=20)]] = Field(
        default_factory=dict
    )
    """The way that each unit's owner has chosen, by the habit's key."""
    autopilot: bool = False
    """Whether it plays the unclaimed units of every side that `sides` does not list."""
    sides: Annotated[dict[Name, bool], Field(max_length=MOST_SIDES)] = Field(default_factory=dict)
    this_turn: Annotated[list[Name], Field(max_length=MOST_SIDES)] = Field(default_factory=list)
    """The sides that it plays only until this turn ends."""
    targets: dict[Name, Id] = Field(default_factory=dict)
    """What the GM has told a side's autopilot to go for."""
    contested: bool = False
    """Whether players have seen two sides, so that one of them can win."""
    settled_in: Amount | None = None
    """The last turn, if the fight was settled as that ended."""
    played_on: list[str] = Field(default_factory=list)
    """The verdicts that the GM has chosen to play past."""

    def is_on_autopilot(self, side: str) -> bool:
        return self.sides.get(side, self.autopilot) or side in self.this_turn

    @property
    def acts_unasked(self) -> bool:
        """Whether anyone has left a move to Babcom, beyond the habits that units start with."""
        flown = self.autopilot or self.this_turn or any(self.sides.values())
        return bool(flown or self.standing or self.habits)

    @property
    def named_sides(self) -> set[str]:
        aiming = (side for each in self.objectives for side in (each.side, *each.allies))
        return {*aiming, *self.sides, *self.this_turn, *self.targets}

    def forget(self, gone: Set[int]) -> None:
        self.objectives = [each for each in self.objectives if each.unit not in gone]
        self.standing = {
            id: order for id, order in self.standing.items() if gone.isdisjoint({id, order.unit})
        }
        self.habits = {id: ways for id, ways in self.habits.items() if id not in gone}
        self.targets = {side: id for side, id in self.targets.items() if id not in gone}

    def forget_sides(self, gone: Set[str]) -> None:
        self.objectives = [
            each.but(allies=tuple(a for a in each.allies if a not in gone))
            for each in self.objectives
            if each.side not in gone
        ]
        self.sides = {side: on for side, on in self.sides.items() if side not in gone}
        self.this_turn = [side for side in self.this_turn if side not in gone]
        self.targets = {side: id for side, id in self.targets.items() if side not in gone}

    @property
    def has_secrets(self) -> bool:
        return any(order.secret for order in self.standing.values())

    def conceal(self) -> None:
        self.standing = {id: order for id, order in self.standing.items() if not order.secret}

    def rewind(self, _turns: int, /) -> None:
        self.this_turn, self.played_on, self.settled_in = [], [], None
