"""Task checks, and the results of `/roll`."""

from collections.abc import Iterator

from bot.render.post import Button, Post, say, tell
from bot.render.text import bold, dice, dotted, escape, length, signed, small
from rules.basics.expression.rolling import Die, PoolThrow, Result, Series
from rules.basics.expression.syntax import (
    FUDGE,
    Bracketed,
    Labelled,
    Negative,
    Node,
    Operation,
    Pool,
    RollSyntax,
)
from rules.basics.task_checks import Contest, TaskRoll
from rules.campaign.abilities import Ability
from rules.campaign.checks import Push
from rules.games.shared.checks import Checked, Rolled

MOST_FACES_SHOWN = 30
"""In one result."""
LONGEST_SHOWN = 1000
"""Half a message, which leaves room for the list of typed dice."""
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "//": "//"}
_FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}
_COUNTED = {-1: "✗", 0: "", 1: "✓"}


def task_dice(task: TaskRoll) -> str:
    return f"🎲 plus {task.plus}, minus {task.minus}"


def working(task: TaskRoll) -> str:
    """`🎲 plus 4, minus 2 → 9 + 2 = **11**`."""
    total = f"{task.ability} {signed(task.shift)[0]} {abs(task.shift)} = **{task.result}**"
    return f"{task_dice(task)} → {total.replace('-', '−')}"


def side_effect(task: TaskRoll) -> str:
    return "Setback" if task.setback else "Benefit" if task.benefit else ""


def success_text(task: TaskRoll) -> str:
    """A check with no difficulty is neither a success nor a failure."""
    return "" if task.difficulty is None else "success" if task.success else "failure"


def verdict(task: TaskRoll) -> str:
    """`**normal success**`, with any Setback or Benefit."""
    effect = side_effect(task) and f"**{side_effect(task)}**"
    if task.difficulty is None:
        return effect
    outcome = f"**{task.degree} {success_text(task)}**"
    return f"{outcome}, with a {effect}" if effect else outcome


def contest_lines(contest: Contest, attacker: str, defender: str) -> list[str]:
    return [
        dotted(f"{who} {working(task)}", verdict(task))
        for who, task in ((attacker, contest.attacker), (defender, contest.defender))
    ]


def tie_note(contest: Contest) -> str:
    is_tied = contest.attacker.result == contest.defender.result
    return "a tie goes to the defender" if is_tied else ""


def sum_of(ability: Ability) -> str:
    """`Coordination 6 + Piloting 3 + Fighter 2`."""
    first, *rest = ability.parts
    terms = (f" {signed(amount)[0]} {escape(cause)} {abs(amount)}" for cause, amount in rest)
    untrained = not ability.trained and f"no {escape(ability.skill)} on the sheet"
    return dotted(f"{escape(first[0])} {first[1]}{''.join(terms)}", untrained)


@tell.register
def _(event: Checked) -> Post:
    attempt, roll = event.attempt, event.roll
    who, rival = attempt.roller or attempt.unit, attempt.rival or attempt.opponent
    title = dotted(f"**{escape(who.name) if who else 'Check'}**", escape(attempt.skill or ""))
    why, tried = small(sum_of(attempt.working)) if attempt.working else None, event.tried
    buttons = []
    if event.fortune and tried and tried.may_push:
        order = Push.order_from({"tried": tried.model_dump(mode="json")})
        buttons.append(Button(f"Spend Fortune: +d6 ({event.fortune} left)", order))
    if isinstance(roll, TaskRoll):
        against = roll.difficulty is not None and f"against {roll.difficulty}"
        return say(dotted(title, against), why, working(roll), verdict(roll), buttons=buttons)
    attacker = escape(who.name) if who else "Roller"
    defender = escape(rival.name) if rival else "Opponent"
    outcome = f"**{roll.degree} {'success' if roll.won else 'failure'}**"
    return say(
        dotted(title, "opposed"),
        why,
        *contest_lines(roll, attacker, defender),
        dotted(outcome, tie_note(roll)),
        buttons=buttons,
    )


# The results of `/roll`. Each is one line that ends with its total.


@tell.register
def _(event: Rolled) -> Post:
    post = _post(event, brief=False)
    return post if length(post.text) <= LONGEST_SHOWN else _post(event, brief=True)


def _post(event: Rolled, *, brief: bool) -> Post:
    post = Post()
    for series in event.series:
        post.extend(_series(series, brief=brief))
    return post


def _series(series: Series, *, brief: bool) -> Post:
    """The working goes behind Details if it is long, or if the post must be brief."""
    title, results = _title(series.roll), series.results
    full = [_line(_working(series.roll.tree, iter(r.throws)), r) for r in results]
    faces = max(sum(len(throw.dice) for throw in result.throws) for result in results)
    if faces <= MOST_FACES_SHOWN and not brief:
        return say(title, *full)
    counted = any(throw.pool.successes for throw in results[0].throws)
    short = [_line("successes" if counted else "total", result) for result in results]
    return say(title, *short, details=[title, *full])


def _title(roll: RollSyntax) -> str:
    return dotted(bold(roll.formula), escape(roll.comment))


def _line(working: str, result: Result) -> str:
    if result.total != result.exact:
        working += ", rounded down" if result.exact > 0 else ", rounded towards 0"
    return f"🎲 {working} = **{_number(result.total)}**"


def _working(node: Node, throws: Iterator[PoolThrow]) -> str:
    match node:
        case int():
            return str(node)
        case Pool():
            throw = next(throws)
            return f"({', '.join(_die(die, throw) for die in throw.dice)})"
        case Operation(left, operator, right):
            return f"{_working(left, throws)} {_SIGNS[operator]} {_working(right, throws)}"
        case Negative(inner):
            return f"−{_working(inner, throws)}"
        case Bracketed(inner):
            return f"({_working(inner, throws)})"
        case Labelled(inner, label):
            return f"{_working(inner, throws)} {escape(f'[{label}]')}"


def _die(die: Die, throw: PoolThrow) -> str:
    shown = _number(die.face)
    if throw.pool.faces == FUDGE:
        shown = _FUDGE_FACES.get(die.face, shown)
    if die.exploded:
        shown += "!"
    if die.value != die.face:
        shown += f"→{die.value}"
    if throw.pool.successes:
        shown += _COUNTED[throw.worth(die)]
    return shown if die.kept else f"~~{shown}~~"


def _number(number: int) -> str:
    return str(number).replace("-", "−")


def roll_against(task: TaskRoll) -> str:
    """The dice and the outcome, without the working: `🎲 2, 5 → 6 against 7`."""
    return f"{dice([task.plus, task.minus])} → {task.result} against {task.difficulty}"
