"""The call: who is awaited, and what is suggested to each."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from rules.engine.lead import Due, owner_of
from rules.engine.moves import Offer
from rules.engine.phases import Go
from rules.engine.scene import Scene
from rules.games.shared.seating import may_join
from rules.leading.order_of_play import LEAD
from rules.space.moving import moves_left
from rules.state.intentions import Duty

MOST_SUGGESTED = 3
MOST_LISTED = 6
"""Of several goes, those that get a line with their suggestion."""


class Summons(NamedTuple):
    """One line of the call: a go, whom it waits for, and what is suggested to them."""

    go: Go
    key: str
    owner: int
    offers: tuple[Offer[Any], ...] = ()
    """The autopilot's choice comes first."""
    duty: Duty | None = None
    """The standing order that the unit will go on with later in this turn, if there is one."""


@dataclass(frozen=True)
class Call:
    due: Due
    summonses: tuple[Summons, ...]
    gm: int
    seats_free: bool

    @property
    def people(self) -> list[int]:
        """When no unit is awaited, the GM is."""
        return list(dict.fromkeys(each.owner for each in self.summonses)) or [self.gm]


def call_of(scene: Scene, *, suggest: bool = True) -> Call:
    """A lone go gets a few suggestions, or all of a decision's choices. Several get one each."""
    due, summonses = LEAD.due(scene), list[Summons]()
    for place, go in enumerate(due.awaited):
        if len(due.awaited) == 1:
            wanted = len(go.decision.choices) if go.decision else MOST_SUGGESTED
        else:
            wanted = int(place < MOST_LISTED)
        summonses.append(summons_of(scene, go, due.keys[place], wanted if suggest else 0))
    seats_free = not due.turn and may_join(scene)
    return Call(due, tuple(summonses), scene.seats.gms[0], seats_free)


def summons_of(scene: Scene, go: Go, key: str, wanted: int = MOST_SUGGESTED) -> Summons:
    if not wanted:
        return Summons(go, key, owner_of(scene, go))
    offers = tuple(islice(LEAD.suggestions(scene, go), wanted))
    order = scene.encounter.intentions.standing.get(go.unit.id)
    duty = order.duty if order and go.unit.position and moves_left(scene, go.unit) else None
    return Summons(go, key, owner_of(scene, go), offers, duty)
