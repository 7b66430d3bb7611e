"""The declaration that a command, its suggestions, its buttons and its docs are all made from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from inspect import cleandoc
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    ParamSpec,
    Self,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
)

from pydantic import ConfigDict, Field
from pydantic.fields import FieldInfo

from rules.basics.model import Frozen, build
from rules.basics.refusal import Refusal, listing
from rules.basics.task_checks import DIFFICULTIES
from rules.engine.orders import NO_EXTRAS, PLAIN, CommandFlags, Extra, Order
from rules.engine.scene import Scene
from rules.engine.suggestions import Names, Suggest, one_of
from rules.state.unit import Unit

P = ParamSpec("P")
T = TypeVar("T")

_NO_OPTION = object()
Unlisted = Annotated[T, _NO_OPTION]
"""An input that a button can give, and that is no option of the command."""


def between(least: int, most: int) -> object:
    return Field(ge=least, le=most)


@dataclass(frozen=True)
class _Long:
    example: str


class Member(Frozen):
    """One of Discord's users, for whom a command has an option of that type."""

    id: int
    name: str


def long_text(most: int, example: str) -> object:
    """Marks a text of several lines, which a form gives a large field with an example in it."""
    marked = Field(min_length=1, max_length=most)
    marked.metadata.append(_Long(example))
    return marked


Text = Annotated[str, Field(min_length=1, max_length=200)]
UnitName = Annotated[str, Names(Unit)]
UnitNames = Annotated[str, Names(Unit, groups=True)]
OwnUnit = Annotated[str, Names(Unit, own=True)]
Side = Annotated[str, Suggest(lambda scene, _: scene.view.sides)]
Difficulty = Annotated[str, one_of(*DIFFICULTIES)]
Ability = Annotated[int, between(-20, 50)]
ClockPoint = Annotated[int, between(1, 12)]


@dataclass(frozen=True)
class Option:
    """One input, as a command or a form asks for it."""

    name: str
    description: str
    type: Any
    required: bool = False
    bounds: tuple[int, int] | None = None
    """The least and the most of a number, or of a text's length."""
    suggest: Suggest | None = None
    example: str | None = None
    """Set if it is a text of several lines."""
    default: object = None

    @property
    def spelling(self) -> str:
        """As users type it. A field ends with an underscore if a method has its name."""
        return self.name.rstrip("_").replace("_", "-")


class Inputs(Frozen):
    """The fields are the inputs, and their docstrings describe them to users.

    The first paragraph of the class's docstring describes the command.
    """

    model_config = ConfigDict(
        use_attribute_docstrings=True, coerce_numbers_to_str=True, defer_build=True
    )

    verb: ClassVar[str]
    """Its name, which is also its command's."""
    flags: ClassVar[CommandFlags]
    extras: ClassVar[Extra]
    has_command: ClassVar[bool]
    """If false, only a button or a hand-written command gives it."""
    label: ClassVar[str]
    """What a button for it says, with its inputs in braces: `Tail {target}`."""

    def __init_subclass__(
        cls,
        verb: str = "",
        flags: CommandFlags = PLAIN,
        extras: Extra = NO_EXTRAS,
        command: bool = True,
        label: str = "",
    ) -> None:
        super().__init_subclass__()
        cls.verb, cls.flags, cls.extras, cls.has_command = verb, flags, extras, command
        cls.label = label

    @classmethod
    def order(cls: Callable[P, "Inputs"], /, *args: P.args, **inputs: P.kwargs) -> Order:
        """Write an order with these inputs. Any that have no name come in the fields' order."""
        declared = cast("type[Inputs]", cls)
        unnamed = dict(zip(declared.model_fields, args, strict=False)) if args else {}
        return declared.order_from(unnamed | inputs)

    @classmethod
    def order_from(cls, inputs: dict[str, Any]) -> Order:
        """Defaults are spelled out, so that a stored order never depends on them."""
        return Order(verb=cls.verb, inputs=cls._defaults() | inputs)

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, Any]:
        fields = cls.model_fields.items()
        return {name: each.default for name, each in fields if not each.is_required()}

    @classmethod
    def of(cls, order: Order) -> Self:
        return build(cls, order.inputs)

    def given(self, *names: str) -> dict[str, Any]:
        """Those of these inputs that were not left out."""
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def refuse_unused(self, *names: str, because: str) -> None:
        """These inputs can have no effect here, so refuse any that asks for one."""
        fields, values = type(self).model_fields, self.given(*names).items()
        unused = [n for n, value in values if value is not False and value != fields[n].default]
        if unused:
            options = f"{listing(unused, 'and').replace('_', '-')} option{'s' * (len(unused) > 1)}"
            raise Refusal(because, f"Leave the {options} out.")

    @classmethod
    def hint(cls, _scene: Scene, _order: Order, /) -> str:
        """For a form that asks for one input of this order, in place of its description."""
        return ""

    @classmethod
    def summary(cls) -> str:
        return cleandoc(cls.__doc__ or "").partition("\n")[0]

    @classmethod
    @cache
    def options(cls) -> tuple[Option, ...]:
        listed = {n: f for n, f in cls.model_fields.items() if _NO_OPTION not in f.metadata}
        return tuple(map(cls.option, listed))

    @classmethod
    def option(cls, name: str) -> Option:
        """A form can ask even for an input that the command does not list."""
        return _option(name, cls.model_fields[name])


def _option(name: str, declared: FieldInfo) -> Option:
    value = declared
    if get_origin(declared.annotation) in (Union, UnionType):
        (given,) = [part for part in get_args(declared.annotation) if part is not NoneType]
        value = FieldInfo.from_annotation(given)
    limits = [
        getattr(mark, limit)
        for limit in ("ge", "le", "min_length", "max_length")
        for mark in value.metadata
        if hasattr(mark, limit)
    ]
    return Option(
        name,
        declared.description or "",
        value.annotation,
        declared.is_required(),
        (limits[0], limits[1]) if limits else None,
        next((mark for mark in value.metadata if isinstance(mark, Suggest)), None),
        next((mark.example for mark in value.metadata if isinstance(mark, _Long)), None),
        None if declared.is_required() else declared.default,
    )
