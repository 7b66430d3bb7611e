"""The call: who is awaited, and what is suggested to each."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from rules.engine.moves import Offer
from rules.engine.phases import MOST_SUGGESTED, Go
from rules.engine.prospects import Prospect
from rules.engine.scene import Scene
from rules.engine.turn_order import Due, owner_of
from rules.games.shared.seating import may_join
from rules.map.moving import moves_left
from rules.state.intentions import Duty
from rules.turns.goes import TURN_ORDER

MOST_LISTED = 6
"""Of several goes, those that get a line with their suggestion."""


class CallLine(NamedTuple):
    """One line of the call: a go, whom it waits for, and what is suggested to them."""

    go: Go
    key: str
    owner: int
    offers: tuple[Offer[Any], ...] = ()
    """The autopilot's choice comes first."""
    duty: Duty | None = None
    """The standing order that the unit will go on with later in this turn, if there is one."""

    @property
    def prospects(self) -> list[Prospect]:
        """Those of its offers that are destinations, which are numbered from 1."""
        return [offer.prospect for offer in self.offers if offer.prospect]


@dataclass(frozen=True)
class Call:
    due: Due
    lines: tuple[CallLine, ...]
    gm: int
    seats_free: bool

    @property
    def people(self) -> list[int]:
        """When no unit is awaited, the GM is."""
        return list(dict.fromkeys(each.owner for each in self.lines)) or [self.gm]

    def with_offers(self, most: int) -> "Call":
        lines = (each._replace(offers=each.offers[:most]) for each in self.lines)
        return replace(self, lines=tuple(lines))


def call_of(scene: Scene, due: Due | None = None, *, suggest: bool = True) -> Call:
    """A lone go gets a few suggestions, and several get one each."""
    due, lines = due or TURN_ORDER.due(scene), list[CallLine]()
    for place, go in enumerate(due.awaited):
        wanted = MOST_SUGGESTED if len(due.awaited) == 1 else int(place < MOST_LISTED)
        lines.append(call_line(scene, go, due.keys[place], wanted if suggest else 0))
    seats_free = may_join(scene)
    return Call(due, tuple(lines), scene.seats.gms[0], seats_free)


def call_line(
    scene: Scene, go: Go, key: str, wanted: int = MOST_SUGGESTED, *, private: bool = False
) -> CallLine:
    if not wanted:
        return CallLine(go, key, owner_of(scene, go))
    offers = tuple(islice(TURN_ORDER.suggestions(scene, go, private=private), wanted))
    order = scene.encounter.intentions.standing.get(go.unit.id)
    duty = (
        order.duty
        if order and not order.secret and go.unit.position and moves_left(scene, go.unit)
        else None
    )
    return CallLine(go, key, owner_of(scene, go), offers, duty)
