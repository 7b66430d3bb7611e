"""Orders: what someone asks for, as data, so that a command and a button are the same thing."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Any, Self

from pydantic import Field

from rules.basics.model import Frozen
from rules.basics.names import fold
from rules.engine.events import Audience
from rules.state.unit import Unit


class Order(Frozen):
    """Posted buttons store these, so renaming a verb or an input needs a new format version."""

    verb: str
    inputs: dict[str, Any] = Field(default_factory=dict)
    dice: str | None = None
    modifier: int = 0
    hidden: bool = False
    force: bool = False
    odds: bool = False
    """Whether it only asks what its chances would be."""
    preview: bool = False
    """Whether to show where it would lead, with a button to carry it out."""
    then: tuple[str, dict[str, Any]] | None = None
    """The verb and inputs of a second move to make straight after, such as a shot."""
    go: str | None = None
    """The key of the go that it was offered for. Once that is over, the order is refused."""
    pins: dict[str, list[int]] = Field(default_factory=dict)
    """The units that names meant when the order was written, whatever is renamed or reused."""

    def pinned(self, *units: Unit) -> Self:
        return self.but(pins={fold(unit.name): [unit.id] for unit in units})


class Extra(Flag):
    """The options that many commands share. Each sets the order's field of that name."""

    DICE = auto()
    MODIFIER = auto()
    HIDDEN = auto()
    FORCE = auto()


DICE, MODIFIER, HIDDEN, FORCE = Extra
NO_EXTRAS, ALL_EXTRAS = Extra(0), ~Extra(0)


@dataclass(frozen=True)
class CommandFlags:
    """How an order is treated, beyond what it does."""

    audience: Audience = "table"
    """The widest that anything which comes of it may have."""
    attack: bool = False
    """It reveals a hidden unit that does it in public."""
    again: bool = False
    """Its reply has an Again button."""
    players_may_hide: bool = False
    """A player may add `hidden`, to make a roll that only the GM can open."""
    secret_inputs: bool = False
    """Its options are always a secret, so its public part must not be a reply to the command."""
    settles_itself: bool = False
    """It has many steps, and lets the games react to each before it takes the next."""
    read_only: bool = False
    """It changes nothing, and is not logged."""
    prompts: bool = False
    """Given with no option by someone in the fight, it offers what their unit can do with it."""
    recalls: bool = False
    """It brings the call again, even if the same people are still awaited."""
    unlogged: bool = False
    """What it writes is only a private panel, which no log keeps."""
    gives_way: bool = False
    """It has another unit act first, so a side that is played just once does not use it."""
    lasting: bool = False
    """It belongs to no encounter, so its buttons still work once that has ended."""
    slow: bool = False
    """It can take long even in a small fight, so the bot runs it where no table waits for it."""


PLAIN = CommandFlags()
ROLL = CommandFlags(again=True)
ATTACK = CommandFlags(attack=True, again=True)
AIMED = CommandFlags(attack=True, again=True, prompts=True)
LOOK = CommandFlags(audience="caller", read_only=True)
ODDS = CommandFlags(audience="caller", read_only=True, slow=True)
SLOW = CommandFlags(slow=True)
LASTING = CommandFlags(lasting=True)
