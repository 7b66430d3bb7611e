"""Who may see each thing that came of an order, and whether its options are safe to show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from rules.basics.names import fold
from rules.engine.events import Audience, Event, OwnersSecret
from rules.engine.orders import CommandFlags, Order
from rules.engine.scene import Scene
from rules.state.unit import Unit

_WIDEST_FIRST = get_args(Audience)


@dataclass(frozen=True)
class Disclosure:
    told: list[tuple[Event, Audience]]
    """Each event, with who may see it."""
    audience: Audience
    """The widest that any of the events may have."""
    secret_inputs: bool
    """Anyone can open the options of a command that got a public reply. These must stay shut."""
    gm_only_roll: bool
    """Whether it is a player's hidden roll, which the table hears of and the GM opens."""

    @property
    def news(self) -> list[Event]:
        """Those that the whole table is told of."""
        return [event for event, audience in self.told if audience == "table"]


def disclose(
    scene: Scene,
    order: Order,
    flags: CommandFlags,
    events: Sequence[Event],
    sequel: Sequence[Event] = (),
) -> Disclosure:
    """Every order comes through here, be it a game's move or an admin command.

    The `sequel` is what Babcom then did of its own accord, which no secret of the order's covers.
    """
    widest = _widest(scene, order, flags)
    events = [e for e in events if not isinstance(e, OwnersSecret) or _is_theirs(scene, e.unit)]
    sequel = [event for event in sequel if not isinstance(event, OwnersSecret)]
    told = [(e, max(widest, _own_audience(e), key=_WIDEST_FIRST.index)) for e in events]
    told += [(event, _own_audience(event)) for event in sequel]
    gm_only_roll = order.hidden and scene.running and not scene.gm
    secret_inputs = (
        gm_only_roll
        or scene.notes.secret_inputs
        or (widest != "table" and bool(sequel))
        or (flags.secret_inputs and not scene.practice)
        or _names_something_hidden(scene, order)
    )
    return Disclosure(told, widest, secret_inputs, gm_only_roll)


def _is_theirs(scene: Scene, unit: Unit) -> bool:
    return scene.confides(unit) or any(unit.id == each.id for each in scene.notes.acting)


def _own_audience(event: Event) -> Audience:
    return "gm" if event.holds_a_secret else event.audience


def _widest(scene: Scene, order: Order, flags: CommandFlags) -> Audience:
    audience = "gm" if order.hidden or scene.notes.in_secret else flags.audience
    return "caller" if audience == "gm" and not scene.running else audience


def _names_something_hidden(scene: Scene, order: Order) -> bool:
    """Even in an option that the order had no use for. A player who does so has only guessed."""
    units = scene.encounter.units
    hidden = _names(unit for unit in units if unit.hidden and scene.gm)
    if hidden:
        # The order may have renamed or removed those that it meant.
        meant = [unit for named in scene.notes.named.values() for unit in named]
        hidden -= _names(unit for unit in (*units, *meant) if not unit.hidden)
        hidden -= {fold(person.name) for person in scene.party.people.values()} - _names(meant)
    typed = [text for text in order.inputs.values() if isinstance(text, str)]
    return any(fold(name) in hidden for text in typed for name in text.split(","))


def _names(units: Iterable[Unit]) -> set[str]:
    """Their own, and their flights' and sides'."""
    return {fold(name) for unit in units for name in (unit.name, *unit.groups)}
