"""Rewrites the parts of the docs that come from the code: `python -m tools.docs`."""

import asyncio
import re
from pathlib import Path

from discord import Intents, app_commands
from discord.ext import commands

from bot.cogs import add_all
from bot.cogs.declared import EXTRAS
from rules.basics.house import EFFECTS, House, values
from rules.basics.model import load
from rules.reference import Book

DOCS = Path(__file__).parents[1] / "docs"
SHARED = {option.description for option in EXTRAS.values()}
_REGION = re.compile(r"(<!-- (\w[\w -]*?)(?:: (\S+))? -->\n).*?(<!-- end -->)", re.DOTALL)


async def command_tree():
    bot = commands.Bot(commands.when_mentioned, intents=Intents.none())
    await add_all(bot)
    found = [c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    return sorted(found, key=lambda command: command.qualified_name)


def command_list(tree):
    lines = []
    for command in tree:
        name = command.qualified_name
        if name.startswith("odds "):
            continue
        own = command.parameters
        shared = [p.name for p in own if p.description in SHARED]
        lines += [f"### /{name}", "", command.description, ""]
        options = [f"- {_option(p)}" for p in own if p.name not in shared]
        options += [f"- Also {', '.join(f'`{name}`' for name in shared)}"] if shared else []
        lines += [*options, ""] if options else []
    twins = [f"`{c.qualified_name[5:]}`" for c in tree if c.qualified_name.startswith("odds ")]
    return [*lines, "### /odds", "", f"Exact chances for {', '.join(twins)}.", ""]


def _option(option):
    choices = f": {', '.join(choice.name for choice in option.choices)}" if option.choices else ""
    needed = " (required)" if option.required else ""
    return f"`{option.display_name}`{needed}{choices}. {option.description}"


def rulings(game):
    lines = ["`/rules` also has what the supplement itself says, and the tables.", ""]
    for topic in load(Book, game, "reference.toml").topics:
        marked = [f"- Core game: {s}" for s in topic.core] + [f"- House: {s}" for s in topic.house]
        lines += [f"**{topic.name}**", "", *marked, ""] if marked else []
    return lines


def house_rules():
    rows = [
        f"| `{rule}` | **{House().setting(rule)}**, "
        f"{', '.join(v for v in values(rule) if v != House().setting(rule))} | {effect} |"
        for rule, effect in EFFECTS.items()
    ]
    return ["| Rule | Values | Decides |", "| --- | --- | --- |", *rows]


def regenerated(text, tree):
    writers = {"commands": lambda _: command_list(tree), "rulings": rulings}
    writers["house rules"] = lambda _: house_rules()
    return _REGION.sub(lambda m: m[1] + "\n".join(writers[m[2]](m[3])) + "\n" + m[4], text)


if __name__ == "__main__":
    tree = asyncio.run(command_tree())
    for page in DOCS.glob("*.md"):
        page.write_text(regenerated(page.read_text("utf-8"), tree), "utf-8")
