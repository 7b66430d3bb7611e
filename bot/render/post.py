"""A message in the making, and the hooks by which each game words its events and units."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import Literal, NamedTuple

from rules.engine.events import Event
from rules.engine.orders import Order
from rules.engine.scene import Scene
from rules.state.encounter import Encounter
from rules.state.unit import Sheet, Unit

Style = Literal["secondary", "primary", "danger"]
MOST_ROWS = ROW_WIDTH = 5
MOST_BUTTONS = MOST_ROWS * ROW_WIDTH
"""Discord allows a message five rows of five."""
MOST_CHOICES = 25
"""In a menu."""


@dataclass(frozen=True)
class Button:
    """Carries out an order for whoever clicks it, exactly as if they had typed it."""

    label: str
    order: Order
    style: Style = "secondary"
    once: bool = True
    """After it has worked, it is spent unless that is undone."""
    asks: tuple[str, ...] = ()
    """Inputs that a form asks for first."""


@dataclass(frozen=True)
class Link:
    """A button as it is sent. Its id names a stored `Button`, or like the board's says it all."""

    label: str
    custom_id: str
    style: Style = "secondary"


@dataclass(frozen=True)
class Menu:
    """Its choices act as buttons do. It takes a row of the five to itself."""

    prompt: str
    choices: Sequence[Button | Link]


Control = Button | Link | Menu

PLAY = Link("Play", "board:0:play:0", "primary")
"""Opens the panel of whoever taps it, from a message that belongs to no encounter."""


def in_rows(controls: Iterable[Control]) -> list[list[Control]]:
    """Buttons fill rows in their order, and a menu has a row to itself."""
    rows: list[list[Control]] = []
    room = 0
    for control in controls:
        width = ROW_WIDTH if isinstance(control, Menu) else 1
        if width > room:
            rows.append([])
            room = ROW_WIDTH
        rows[-1].append(control)
        room -= width
    return rows


YES, NO = "yes", "no"


class Blank(NamedTuple):
    """One field of a form."""

    name: str
    hint: str
    required: bool
    text: str = ""
    """What it holds when the form opens."""
    longest: int = 200
    example: str | None = None
    """Set for a field of several lines, which shows it while it is empty."""
    choices: tuple[str, ...] = ()
    """Set if the answer is one of a list."""
    many: bool = False
    """Whether several of those can be chosen."""
    is_a_checkbox: bool = False
    """Its text is then `YES` or `NO`."""


@dataclass(frozen=True)
class Form:
    title: str
    custom_id: str
    blanks: tuple[Blank, ...]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    description: str | None = None
    """A picture's alt text, of 1,024 characters at most."""


@dataclass(frozen=True)
class Picture:
    """A file that is drawn only once the words of its message have been sent."""

    name: str
    draw: Callable[[], File]
    """It is sent to another process, so it is a `partial` of a module's function."""


@dataclass
class Post:
    lines: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    """Lines for the Details button."""
    buttons: list[Control] = field(default_factory=list)
    to_ping: list[Unit] = field(default_factory=list)
    """Units whose players must decide something, and so are pinged."""
    pings: list[int] = field(default_factory=list)
    people: dict[int, str] = field(default_factory=dict)
    """The names of those whom it mentions. Each stands in for a mention that does not ping."""
    files: list[File | Picture] = field(default_factory=list)
    framed: bool = False
    """Whether it goes in an embed even when it is short."""
    recap: list[str] = field(default_factory=list)
    """Lines below the news that only say how things stand. Undo and the report leave them out."""
    header: str = ""
    """If it pings, who is wanted and for what. A notification shows little more than this line."""
    footer: list[str] = field(default_factory=list)
    """The last lines: a hint and the call. An edit in place replaces them."""
    goes: Sequence[str] = ()
    """The keys of what its call awaits. It loses its buttons once they are all over."""

    @property
    def text(self) -> str:
        return "\n".join([*filter(None, [self.header]), *self.lines, *self.recap, *self.footer])

    @property
    def news(self) -> str:
        return "\n".join(self.lines)

    def __bool__(self) -> bool:
        return bool(self.header or self.lines or self.recap or self.footer or self.files)

    @property
    def controls(self) -> list[Control]:
        """Its buttons as they are sent. Of several blue ones, only the first keeps its colour."""
        blue = [b for b in self.buttons if not isinstance(b, Menu) and b.style == "primary"]
        greyed = {id(each): replace(each, style="secondary") for each in blue[1:]}
        return [greyed.get(id(each), each) for each in self.buttons]

    @property
    def has_a_menu(self) -> bool:
        return any(isinstance(control, Menu) for control in self.buttons)

    def add_buttons(self, buttons: Sequence[Control]) -> None:
        """If there is no room for them all, those that it had last make way."""
        self.buttons = [*self.buttons[: MOST_BUTTONS - len(buttons)], *buttons]

    def extend(self, other: "Post") -> None:
        """A later file replaces one of the same name, so that a message has one map."""
        self.lines += other.lines
        self.recap += other.recap
        self.header = other.header or self.header
        self.footer += other.footer
        self.details += other.details
        self.buttons += [each for each in other.buttons if each not in self.buttons]
        self.to_ping += other.to_ping
        self.files = [*{file.name: file for file in (*self.files, *other.files)}.values()]
        self.pings += other.pings
        self.people |= other.people
        self.framed |= other.framed


def say(
    *lines: str | None,
    details: Iterable[str] = (),
    buttons: Iterable[Control] = (),
    to_ping: Iterable[Unit] = (),
    files: Iterable[File | Picture] = (),
) -> Post:
    """A post of the lines that are not empty."""
    return Post([*filter(None, lines)], [*details], [*buttons], [*to_ping], files=[*files])


@singledispatch
def tell(event: Event, /) -> Post:
    """An event in words: about three lines that fit a phone."""
    raise TypeError(f"{type(event).__name__} has no wording")


@singledispatch
def tell_in_practice(event: Event, /) -> Post:
    """The same for a practice roll during a fight, if the usual words would claim an effect."""
    return tell(event)


@singledispatch
def status(unit: Unit, _view: Encounter, /) -> str:
    """What follows a unit's name on the board."""
    return unit.out or ""


@singledispatch
def sheet_lines(_sheet: Sheet, /) -> list[str]:
    """A type's figures, for `/unit show`."""
    return []


@singledispatch
def unit_lines(_unit: Unit, _view: Encounter, /) -> list[str]:
    """What `/unit show` says of a unit, beyond its status and its sheet."""
    return []


@singledispatch
def left_this_turn(_unit: Unit, _scene: Scene, /) -> Sequence[object]:
    """What a unit's panel says that it has yet to use. Parts that are empty are left out."""
    return []


@singledispatch
def panel_lines(_unit: Unit, _view: Encounter, /) -> list[str]:
    """What a unit's panel adds to its status, for a game that has no map to show it."""
    return []
