"""Pages of the rules reference."""

from bot.render.post import Post, say, tell
from bot.render.text import dotted, grid, small
from rules.basics.model import Origin
from rules.reference import Contents, Explained

ORIGINS: dict[Origin, str] = {"supplement": "Supplement", "core": "Core game", "house": "House"}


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
        lines += [f"**{title}** ({ORIGINS[chart.origin].lower()})", grid(chart.header, chart.rows)]
    lines += [f"In force here: `{rule}` is **{value}**" for rule, value in event.in_force.items()]
    return say(*lines, small(f"See also: {', '.join(event.related)}") if event.related else None)
