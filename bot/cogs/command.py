"""From a declaration to the function that discord.py calls for its slash command."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from inspect import Parameter, Signature
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat.client import Babcom
from bot.cogs.suggesting import Suggesting
from rules.engine.inputs import Inputs, Member, Option
from rules.engine.orders import DICE, FORCE, HIDDEN, MODIFIER, Order

Interaction = discord.Interaction[Babcom]
Callback = Callable[..., Coroutine[Any, Any, None]]

EXTRAS = {
    DICE: Option("dice", "Real dice that you rolled, like 6 4 2", str, bounds=(1, 600)),
    MODIFIER: Option("modifier", "Added to each roll", int, bounds=(-50, 50)),
    HIDDEN: Option("hidden", "Keep the result for the GM", bool),
    FORCE: Option("force", "GM: allow it even if a rule does not", bool),
}
_ABOUT_ROLLING = {"dice", "hidden"}


async def dispatch(interaction: Interaction, order: Order) -> None:
    await interaction.client.dispatcher.dispatch(interaction, order)


def callback_for(declared: type[Inputs]) -> Callback:
    return _callback(declared, _options(declared), odds=False)


def odds_callback_for(declared: type[Inputs]) -> Callback:
    """Only first sentences describe its options, since all of `/odds` gets 8,000 characters."""
    options = [
        replace(option, description=option.description.split(". ")[0])
        for option in _options(declared)
        if option.name not in _ABOUT_ROLLING
    ]
    return _callback(declared, options, odds=True)


def _options(declared: type[Inputs]) -> list[Option]:
    """Its own, and then the shared ones. An input with the name of one stands for both."""
    shared = [EXTRAS[extra] for extra in declared.extras]
    return [
        *declared.options(),
        *(each for each in shared if each.name not in declared.model_fields),
    ]


def _callback(declared: type[Inputs], options: list[Option], *, odds: bool) -> Callback:
    fields, extras = declared.model_fields, {EXTRAS[extra].name for extra in declared.extras}

    async def callback(interaction: Interaction, **typed: object) -> None:
        given = {name: _plain(value) for name, value in typed.items() if value is not None}
        inputs = {name: value for name, value in given.items() if name in fields}
        shared = {name: value for name, value in given.items() if name in extras}
        await dispatch(interaction, declared.order_from(inputs).but(odds=odds, **shared))

    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
    vars(callback)["__signature__"] = Signature(
        [first, *(_parameter(declared, each) for each in options)]
    )
    app_commands.describe(**{each.name: each.description for each in options})(callback)
    app_commands.rename(**{each.name: each.name.replace("_", "-") for each in options})(callback)
    return callback


def _plain(value: object) -> object:
    """An order holds only data."""
    if isinstance(value, str | int | float):
        return value
    user = cast("discord.User", value)
    return {"id": user.id, "name": user.display_name}


def _parameter(declared: type[Inputs], option: Option) -> Parameter:
    annotation = discord.User if option.type is Member else option.type
    if option.suggest:
        annotation = Suggesting(declared, option.name)
    elif option.bounds:
        annotation = cast("Any", app_commands.Range)[option.type, *option.bounds]
    default = Parameter.empty if option.required else None
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
