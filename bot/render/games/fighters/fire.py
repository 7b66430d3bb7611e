"""Dogfights, anti-fighter fire and ejection."""

from dataclasses import replace

from bot.render.post import Post, say, tell, tell_in_practice
from bot.render.shared.dice import verdict, working
from bot.render.shared.phrases import range_text
from bot.render.text import bold, dice, dotted, modifiers, name, pairing, small
from rules.basics.geometry import Range
from rules.basics.refusal import count
from rules.engine.decisions import Asked
from rules.games.fighters.anti_fighter import OpenedFire, ShotFired
from rules.games.fighters.ejection import Ejection
from rules.games.fighters.gunnery import Fired
from rules.state.fighters import FIGHTERS
from rules.state.missiles import Salvo


def fighters_range(range: Range) -> str:
    """With none given, they fire in the band that has no modifier."""
    is_usual = (range.length, range.source) == (FIGHTERS.assumed_range, "assumed")
    return "range 4–6 assumed" if is_usual else range_text(range)


def _killed(missiles: int, fate: str) -> str:
    return f"**{count(missiles, 'missile')} {fate}**" if missiles else "**miss**"


@tell.register
def _(event: Fired) -> Post:
    return _fired(event, "killed")


@tell_in_practice.register
def _(event: Fired) -> Post:
    return _fired(event, "would be killed")


def _fired(event: Fired, fate: str) -> Post:
    attack = event.attack
    title = dotted(pairing(attack.firer, attack.target), fighters_range(attack.range))
    rerolls = event.rerolls and f"reroll {', '.join(map(str, event.rerolls))}"
    roll = dotted(dice(event.faces), modifiers(attack.modifiers), rerolls)
    sums = f"{' + '.join(map(str, event.scores))} = " if len(event.scores) > 1 else ""
    result = f"{sums}**{event.damage} damage**" if event.damage else "**miss**, 0 damage"
    if isinstance(attack.target, Salvo):
        result = _killed(event.damage, fate)
    chart = " ".join(map(str, attack.chart)) + (", and a 6 rolls again" if attack.rerolls else "")
    counted = ", ".join(str(attack.modified(face)) for face in event.faces)
    details = [title, f"Faces 1 to 6 score {chart}.", f"{roll}: the dice count as {counted}."]
    return say(title, f"{roll} → {result}", details=details)


@tell.register
def _(event: OpenedFire) -> Post:
    left = event.shots_left is not None and f"{count(event.shots_left or 0, 'shot')} left"
    return say(dotted(f"**{name(event.ship)}: anti-fighter fire**", left))


@tell_in_practice.register
def _(event: OpenedFire) -> Post:
    return tell(replace(event, shots_left=None))


@tell_in_practice.register
def _(event: ShotFired) -> Post:
    return _shot(event, "would be killed") if event.face else Post()


@tell.register
def _(event: ShotFired) -> Post:
    return _shot(event, "killed")


def _shot(event: ShotFired, fate: str) -> Post:
    shot = event.shot
    if event.face is None:
        return say(small(f"{name(shot.target)} is already out, so further shots at it are saved."))
    rows, shift = shot.score(event.face), {"": sum(shot.modifiers.values())}
    roll = f"{dice([event.face])} {modifiers(shift)}".strip()
    result = f"**{count(rows, 'row')}**" if rows else "**miss**"
    if isinstance(shot.target, Salvo):
        result = _killed(rows, fate)
    return say(
        dotted(bold(shot.target), fighters_range(shot.range), f"{roll} → {result}"),
        details=[dotted(bold(shot.target), dice([event.face]), modifiers(shot.modifiers))],
    )


def ask_to_eject(asked: Asked) -> str:
    fighter = asked.unit
    sure = "Make"
    if fighter.fortune:
        sure = f"Spend 1 of {fighter.fortune} Fortune to be sure, or make"
    return f"{bold(fighter)}: **eject!** {sure} a Difficult pilot check."


@tell.register
def _(event: Ejection) -> Post:
    pilot, task = f"The pilot of {bold(event.fighter)}", event.task
    if task is None:
        return say(f"{pilot} spends Fortune and **ejects** · {event.fighter.fortune} left")
    return say(
        f"{pilot} {'**ejects**' if task.success else '**does not get out**'}",
        dotted(f"{working(task)} against {task.difficulty}", verdict(task)),
    )
