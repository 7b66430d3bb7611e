"""The GM's hidden setback check."""

from bot.render.games.firefight.grenades import ARMING
from bot.render.post import Button, Post, say, tell
from bot.render.shared.dice import side_effect, task_dice, verdict, working
from bot.render.text import bold, dotted, escape, small
from rules.games.firefight.grenade_throwing import arming
from rules.games.firefight.hits import Explode, backfire
from rules.games.firefight.setback import ReasonNoted, SetbackChecked
from rules.games.firefight.wounds import HAND
from rules.state.firefight.characters import Character
from rules.state.unit import Unit


@tell.register
def _(event: SetbackChecked) -> Post:
    task, subject, who = event.task, event.subject, event.subject.who
    title = bold(who) if isinstance(who, Unit) else f"**{escape(who or 'Hidden check')}**"
    roll = working(task) if subject.ability is not None else task_dice(task)
    neither = not side_effect(task) and "no side effect"
    skill = subject.skill and f"{subject.skill} ability"
    against = task.difficulty is not None and f"against {task.difficulty}"
    post = say(dotted(title, skill, against, roll, verdict(task), neither))
    if event.risk:
        post.extend(_converter(event) if event.risk == "converter" else _grenade(event))
    return post


@tell.register
def _(event: ReasonNoted) -> Post:
    """Reveal posts only a reply's lines. The log keeps its details too."""
    note = f"Reason, for the GM alone: {escape(event.reason)}"
    return Post(recap=[small(note)], details=[note])


def _converter(event: SetbackChecked) -> Post:
    who, weapon = event.subject.who, event.subject.weapon
    gun = escape(weapon.name) if weapon else "weapon"
    if not event.task.setback:
        return say(f"The converter holds{f' in the {gun}' if weapon else ''}.")
    damage = f"**{backfire(weapon)} damage**" if weapon else "half its damage"
    post = say(f"The {gun} **explodes**: {damage} or more to the {HAND}, and it is gone.")
    if isinstance(who, Character) and weapon and weapon == who.sheet.weapon:
        order = Explode.order(unit=who.name).pinned(who)
        post.buttons.append(Button(f"{who.name}: blow it up", order, "danger"))
    return post


def _grenade(event: SetbackChecked) -> Post:
    if event.subject.ability is None and not event.task.setback:
        return say("The grenade is not dropped armed.")
    return say(ARMING[arming(event.task)] or "The grenade is armed and thrown.")
