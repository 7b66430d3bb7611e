"""A roster as it was read, for its GM to check before anything is added."""

from collections.abc import Sequence

from bot.render.post import Post, say
from bot.render.text import batch_names, dotted, escape, small
from rules.basics.refusal import count, listing
from rules.engine.muster import Added
from rules.state.catalogue import Muster


def preview(rows: Sequence[tuple[Muster, Added]], ignored: Sequence[str]) -> Post:
    units = [unit for _, row in rows for unit in row.added]
    sides, hidden = {unit.side for unit in units}, sum(unit.hidden for unit in units)
    size = f"{count(len(units), 'unit')} on {count(len(sides), 'side')}"
    return say(
        dotted("**Nothing is added yet**", size, f"{hidden or 'none'} hidden"),
        f"I did not read {escape(listing(ignored, 'or', 30))}." if ignored else None,
        small("**Add** shows the table all that is not marked hidden. **Add hidden** shows none."),
        *(_row(*row) for row in rows),
    )


def _row(wanted: Muster, row: Added) -> str:
    first = row.added[0]
    return dotted(
        f"{escape(first.side)}: {batch_names(row.added)}",
        escape(first.sheet.name),
        *(f"{figure} {value}" for figure, value in wanted.figures.items()),
        first.hidden and "**hidden**",
    )
