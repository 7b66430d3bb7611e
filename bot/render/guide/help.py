"""The pages of `/help` and of the rules reference."""

import re
from collections.abc import Mapping
from pathlib import Path

from bot.render.post import Post, say, tell
from bot.render.text import dotted, grid, small
from rules.basics.model import Origin
from rules.engine.game import Chart
from rules.reference import Contents, Explained
from rules.state.firefight.characters import CharacterSheet
from rules.state.fleet.battle import GroupSheet
from rules.state.fleet.ships import ShipSheet
from rules.state.freespace.sheets import FlightSheet, WarshipSheet
from rules.state.unit import Sheet

TOPICS = {
    page.name.removesuffix(".md"): page.read_text("utf-8").strip()
    for page in sorted((Path(__file__).parent / "help_pages").iterdir(), key=lambda page: page.name)
}
_COMMAND = re.compile(r"`/(?P<path>[a-z-]+(?: [a-z-]+)?)(?: (?P<options>[^`]+))?`")
KINDS_OF_FIGHT = {
    "fighters": "fighters",
    "firefights": "on foot",
    "fleet": "warships",
    "freespace": "Freespace",
}
"""Each game's page of `/help`, and what it is in a word or two."""
ORIGINS: dict[Origin, str] = {"supplement": "Supplement", "core": "Core game", "house": "House"}
MOST_HOMEBREW_ROWS = 15


def linked(page: str, ids: Mapping[str, int]) -> str:
    """Each command becomes a link that starts it, since a phone drops a pasted one's options."""

    def link(command: re.Match[str]) -> str:
        path, options = command["path"], command["options"]
        if path not in ids:
            return command[0]
        return f"</{path}:{ids[path]}>" + (f" `{options}`" if options else "")

    return _COMMAND.sub(link, page)


def game_of(sheet: Sheet) -> str:
    if isinstance(sheet, CharacterSheet):
        return "firefights"
    if isinstance(sheet, FlightSheet | WarshipSheet):
        return "freespace"
    warship = isinstance(sheet, ShipSheet) and sheet.helm == "full-thrust"
    return "fleet" if warship or isinstance(sheet, GroupSheet) else "fighters"


@tell.register
def _(event: Contents) -> Post:
    lines = ["Look one up with `/rules topic:`, or search for any word."]
    for book in event.books:
        lines += [f"**{book.title}**", ", ".join(t.name for t in book.topics), small(book.credit)]
    return say(*lines)


@tell.register
def _(event: Explained) -> Post:
    topic = event.topic
    lines = [dotted(f"**{topic.name}**", " ".join(f"`{command}`" for command in topic.commands))]
    for origin, statements in topic.statements.items():
        if statements:
            # Without the blank line, whatever follows would join the last item.
            items = "".join(f"- {statement}\n" for statement in statements)
            lines += [f"**{ORIGINS[origin]}**", items]
    for title, chart in event.charts.items():
        lines += _chart(title, chart)
    lines += [f"In force here: `{rule}` is **{value}**" for rule, value in event.in_force.items()]
    return say(*lines, small(f"See also: {', '.join(event.related)}") if event.related else None)


def _chart(title: str, chart: Chart) -> list[str]:
    lines = [f"**{title}** ({ORIGINS[chart.origin].lower()})", grid(chart.header, chart.rows)]
    if own := chart.homebrew[:MOST_HOMEBREW_ROWS]:
        lines += [f"**{title}** (this server's homebrew)", grid(chart.header, own)]
    if more := len(chart.homebrew) - len(own):
        lines.append(small(f"And {more} more, which `/unit show` gives."))
    return lines
