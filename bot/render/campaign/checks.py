"""Checks that several characters make together, and Fortune spent on one."""

from collections.abc import Mapping, Sequence

from bot.render.post import MOST_CHOICES, Button, Control, Menu, Post, say, tell
from bot.render.shared.dice import side_effect, success_text, task_dice, verdict, working
from bot.render.text import bold, dotted, escape, grid, small
from rules.campaign.checks import CheckResult, Pushed, Shared, ShareRolls, Spent
from rules.games.firefight.setback import SecretChecks
from rules.state.campaign import Person

_NAME_WIDTH = 11
"""What leaves room on a phone for the rest of a table's line."""


def _against(difficulty: int | None) -> str:
    return "" if difficulty is None else f"against {difficulty}"


def _outcome(tried: CheckResult) -> str:
    task = tried.task
    if not tried.known:
        dice = task_dice(task)
        return dotted(tried.skill and "no ability at it", dice, verdict(task) or "no side effect")
    if tried.fortune is None:
        return dotted(working(task), verdict(task))
    total = f"{task.result - tried.fortune} + {tried.fortune} = **{task.result}**".replace("-", "−")
    return dotted(f"🎲 {tried.fortune} for Fortune → {total}", verdict(task))


def roll_line(tried: CheckResult) -> str:
    who, skill = bold(tried.who), escape(tried.skill or "")
    return dotted(who, skill, _against(tried.task.difficulty), _outcome(tried))


def roll_table(rolls: Sequence[CheckResult]) -> list[str]:
    """Each line is the ability, the plus and minus dice, and the result."""
    skill = next((tried.skill for tried in rolls if tried.skill), None)
    difficulty = next((t.task.difficulty for t in rolls if t.task.difficulty is not None), None)
    lines = [
        dotted(f"**{escape(skill or 'Setback check')}**", _against(difficulty)),
        grid(["Who", "Dice", "Result"], map(_row, rolls)),
        *_remarks(rolls),
    ]
    if skill and (unknown := [escape(tried.who) for tried in rolls if not tried.known]):
        lines.append(small(f"No ability at it, so only a side effect counts: {', '.join(unknown)}"))
    return lines


def _remarks(rolls: Sequence[CheckResult]) -> list[str]:
    """Side effects and unusual degrees stand under the table, since a phone would cut them off."""
    found: dict[str, list[str]] = {}
    for tried in rolls:
        task = tried.task
        is_unusual = task.difficulty is not None and task.degree != "normal"
        degree = is_unusual and f"{task.degree.capitalize()} {success_text(task)}"
        for remark in filter(None, (side_effect(task), degree)):
            found.setdefault(str(remark), []).append(escape(tried.who))
    return [f"**{remark}:** {', '.join(names)}" for remark, names in found.items()]


def _row(tried: CheckResult) -> list[str]:
    task = tried.task
    result = f"{task.result} {success_text(task)}".strip() if tried.known else side_effect(task)
    dice = f"{str(task.ability) * tried.known}+{task.plus}-{task.minus}"
    who = tried.who if len(tried.who) <= _NAME_WIDTH else f"{tried.who[:6]}…{tried.who[-4:]}"
    return [who, dice, result or "nothing"]


def reveal_controls(
    rolls: Sequence[CheckResult], reason: str | None = None, *, typed: bool = False
) -> list[Control]:
    """Three menus hold the largest party, and leave the buttons their rows."""

    def button(label: str, shown: Sequence[CheckResult], reason: str | None = None) -> Button:
        dumped = [tried.model_dump(mode="json") for tried in shown]
        order = ShareRolls.order_from({"rolls": dumped, "reason": reason, "typed": typed})
        return Button(label, order)

    controls: list[Control] = []
    for start in range(0, len(rolls), MOST_CHOICES)[:3] if rolls[1:] else ():
        each = [button(tried.who, [tried]) for tried in rolls[start : start + MOST_CHOICES]]
        part = len(each) < len(rolls) and f"{start + 1} to {start + len(each)} of {len(rolls)}"
        controls.append(Menu(dotted("Reveal one line", part), each))
    if rolls:
        controls.append(button("Reveal", rolls))
    if rolls and reason:
        controls.append(button("Reveal with the reason", rolls, reason))
    return controls


@tell.register
def _(event: SecretChecks) -> Post:
    """What is revealed leaves out hidden units, and reads the same whether or not any rolled."""
    pairs = zip(event.rollers, event.rolls, strict=True)
    seen = [tried for who, tried in pairs if not (who.unit and who.unit.hidden)]
    controls = reveal_controls(seen, event.reason, typed=event.typed)
    return say(*roll_table(event.rolls), buttons=controls, details=map(roll_line, event.rolls))


@tell.register
def _(event: Shared) -> Post:
    title = f"**Revealed:** {escape(event.reason or '')}".strip()
    lines = roll_table(event.rolls) if event.rolls[1:] else map(roll_line, event.rolls)
    return say(title, *lines, small("typed dice") if event.typed else None)


@tell.register
def _(event: Pushed) -> Post:
    tried = event.tried
    spends = f"{bold(tried.who)} spends Fortune"
    title = dotted(spends, escape(tried.skill or ""), _against(tried.task.difficulty))
    return say(title, _outcome(tried), small(f"Fortune {event.left} left"))


@tell.register
def _(event: Spent) -> Post:
    return say(f"{bold(event.who)} spends Fortune on {escape(event.reason)} · {event.left} left")


def request_lines(
    skill: str,
    difficulty: int | None,
    people: Sequence[Person],
    rolls: Mapping[int | None, CheckResult],
    *,
    hidden: bool,
) -> list[str]:
    terms = "only the GM sees the results" if hidden else _against(difficulty)
    lines = [dotted(f"The GM asks for {bold(skill)}", terms)]
    for person in people:
        tried = rolls.get(person.id)
        state = "to roll" if tried is None else "has rolled" if hidden else _outcome(tried)
        lines.append(dotted(bold(person.name), state))
    return lines
