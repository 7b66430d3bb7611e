"""Task checks."""

from bot.render.post import Button, Post, say, tell
from bot.render.text import dotted, escape, signed, small
from rules.basics.tasks import Contest, Task
from rules.campaign.abilities import Ability
from rules.campaign.rolling import Push
from rules.games.shared.checks import Checked


def task_dice(task: Task) -> str:
    return f"🎲 plus {task.plus}, minus {task.minus}"


def working(task: Task) -> str:
    """`🎲 plus 4, minus 2 → 9 + 2 = **11**`."""
    total = f"{task.ability} {signed(task.shift)[0]} {abs(task.shift)} = **{task.result}**"
    return f"{task_dice(task)} → {total.replace('-', '−')}"


def side_effect(task: Task) -> str:
    return "Setback" if task.setback else "Benefit" if task.benefit else ""


def success_text(task: Task) -> str:
    """A check with no difficulty is neither a success nor a failure."""
    return "" if task.difficulty is None else "success" if task.success else "failure"


def verdict(task: Task) -> str:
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
        buttons.append(Button(f"Spend Fortune: +d6 ({event.fortune} left)", order, stays=True))
    if isinstance(roll, Task):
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
