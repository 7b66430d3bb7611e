"""The slash commands that are made from declarations, with their autocomplete, a cog to a topic."""

import sqlite3
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from inspect import Parameter, Signature
from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.app.suggestions import mark_of, suggest
from bot.chat.client import Babcom
from rules.basics.refusal import Refusal
from rules.engine.inputs import Inputs, Member, Option
from rules.engine.moves import Move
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
_GROUPS = {
    "campaign": "The party's campaign: its GMs, channels and files",
    "character": "People in a firefight",
    "encounter": "This channel's encounter",
    "terrain": "Asteroids, stations, debris and markers on the map",
    "fighters": "Fighter groups in a fleet battle",
    "freespace": "Freespace for Babylon 5 Wars",
    "homebrew": "This server's own creations",
    "jump": "Jump points, gates and hyperspace",
    "missile": "Missile salvos",
    "npc": "The GM's own people, kept in secret",
    "odds": "Exact chances, privately",
    "pc": "Player characters",
    "scenario": "The GM's secret preparation",
    "unit": "Any unit: fighter, ship or person",
}
"""The description of each first word that several commands share."""
_BARE_TWINS = {
    *("check", "dogfight", "af-fire", "tail", "missile attack", "fire", "grenade", "stun-check"),
    *("volley", "point-defence", "fighters attack", "telepath", "energy-mine", "mine"),
    *("jump recharge", "freespace fire", "freespace launch", "freespace sensors"),
    *("freespace jump", "freespace reactor"),
}
"""These stand directly under `/odds`, which holds only 25. The rest are grouped by their game."""


class Suggesting(app_commands.Transformer[Any]):
    """A text option with suggestions."""

    def __init__(self, declared: type[Inputs], option: str) -> None:
        self._input = declared, option

    @property
    def max_value(self) -> int:
        declared, name = self._input
        if bounds := next(each.bounds for each in declared.options() if each.name == name):
            return bounds[1]
        return 2000 if mark_of(*self._input).many else 200

    async def transform(self, _interaction: discord.Interaction[Any], value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction[Any], value: float | str, /
    ) -> list[Choice[int | float | str]]:
        options = vars(interaction.namespace).items()
        typed = {name: given for name, given in options if isinstance(given, str | int)}
        work, texts = partial(suggest, *self._input, str(value), typed), list[str]()
        with suppress(Refusal, sqlite3.Error):
            texts = await interaction.client.dispatcher.read(interaction, work)
        return [Choice(name=text, value=text) for text in texts]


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
    app_commands.rename(**{each.name: each.spelling for each in options})(callback)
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


class TopicCog(commands.Cog):
    def __init__(
        self,
        bot: commands.AutoShardedBot,
        name: str,
        declared: Sequence[type[Inputs]] = (),
        by_hand: Mapping[str, Callback] | None = None,
    ) -> None:
        self.__cog_name__ = name
        self._tree, self._declared, self._by_hand = bot.tree, declared, by_hand or {}

    async def cog_load(self) -> None:
        for declared in self._declared:
            if declared.has_command:
                self._add(declared.verb, callback_for(declared), declared.summary())
            if issubclass(declared, Move) and declared.has_odds():
                twin = self._twin(declared.verb)
                self._add(twin, odds_callback_for(declared), f"The chances of /{declared.verb}")
        for path, callback in self._by_hand.items():
            self._add(path, callback, (callback.__doc__ or "").partition("\n")[0])

    def _twin(self, verb: str) -> str:
        """`odds dogfight`, or `odds firefights strike`."""
        if verb in _BARE_TWINS:
            return f"odds {verb.replace(' ', '-')}"
        game = self.qualified_name.split()[0].lower()
        return f"odds {game} {verb.removeprefix(f'{game} ').replace(' ', '-')}"

    def _add(self, path: str, callback: Callback, description: str) -> None:
        above, _, name = path.rpartition(" ")
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=name, description=description, callback=callback, extras={"topic": self}
        )
        (self._group(above) if above else self._tree).add_command(command)

    def _group(self, path: str) -> app_commands.Group:
        above, _, name = path.rpartition(" ")
        parent = self._group(above) if above else self._tree
        group = parent.get_command(name)
        if not isinstance(group, app_commands.Group):
            description = self.qualified_name if above else _GROUPS[name]
            group = app_commands.Group(name=name, description=description)
            parent.add_command(group)
        return group
