"""The GM's hidden setback check."""

from bot.render.checks import side_effect, verdict, working
from bot.render.post import Post, say, tell
from bot.render.text import bold, dotted, escape
from rules.games.personal.setback import SetbackChecked
from rules.state.unit import Unit


@tell.register
def _(event: SetbackChecked) -> Post:
    task, who = event.task, event.who
    title = bold(who) if isinstance(who, Unit) else f"**{escape(who or 'Hidden check')}**"
    roll = working(task) if event.rated else f"🎲 plus {task.plus}, minus {task.minus}"
    neither = not side_effect(task) and "no side effect"
    return say(dotted(title, escape(event.reason or ""), roll, verdict(task), neither))
