"""Shots, blows, cover and the other ways to spend a round, and the order in which people act."""

from collections.abc import Sequence
from dataclasses import replace

from bot.render.games.firefight.people import cover_text, hit_text, weapon_name
from bot.render.post import Button, Post, say, tell, tell_in_practice
from bot.render.shared.dice import contest_lines, side_effect, tie_note, verdict, working
from bot.render.shared.phrases import initiative_line
from bot.render.text import (
    bold,
    dice,
    dotted,
    escape,
    figure,
    modifiers,
    name,
    pairing,
    signed,
    small,
)
from rules.basics.refusal import count, listing
from rules.games.fighters.initiative import OrderOnFoot
from rules.games.firefight.actions import has_acted
from rules.games.firefight.bursts import Burst, BurstFired, Recovered, RolledShot
from rules.games.firefight.conditions import ChangeCondition
from rules.games.firefight.cover import CoverSet, TookCover
from rules.games.firefight.hits import Exploded
from rules.games.firefight.melee import Swung
from rules.games.firefight.numbers import COVER
from rules.games.firefight.rounds import Acted, ActionLost, Surrendered, TookPlaces
from rules.state.firefight.wounds import Hit


@tell.register
def _(event: BurstFired) -> Post:
    burst, shots = event.burst, event.shots
    several = len({id(target) for target in burst.targets}) > 1
    at = f" → {name(burst.targets[0])}" if burst.targets[0] and not several else ""
    fired = count(len(burst.damages), "shot")
    title = dotted(
        f"**{name(burst.shooter)}{at}**",
        weapon_name(burst.weapon),
        f"{burst.mode}, {fired}",
        event.left is not None and f"{count(event.left or 0, 'shot')} left",
    )
    if len(burst.targets) == 1 and event.alone:
        task = shots[0].task
        results = [working(task), f"{verdict(task)}: {_result(shots[0].hits)}"]
    else:
        results = [_brief(shot, named=several) for shot in shots]
    details = [
        title,
        _score(burst),
        f"Damage of each shot: {', '.join(map(str, burst.damages))}, of {burst.weapon.damage}.",
        *(f"{working(s.task)}, {verdict(s.task)}: {_result(s.hits)}" for s in shots),
    ]
    score = _score(burst) if event.alone else None
    buttons = _rulings(shots) if event.recorded and event.alone and burst.shooter.real else []
    return say(title, score, *results, _overrides(burst), details=details, buttons=buttons)


@tell_in_practice.register
def _(event: BurstFired) -> Post:
    return tell(replace(event, left=None))


def _rulings(shots: Sequence[RolledShot]) -> list[Button]:
    """The GM looks each wound up, and can then take its victim out of the fight with a click."""
    struck = {shot.target.id: shot.target for shot in shots if shot.target and shot.hits}
    return [
        Button(
            f"{who.name} is down (GM)",
            ChangeCondition.order(change="down", unit=who.name).pinned(who),
        )
        for who in struck.values()
        if who.real
    ]


def _score(burst: Burst) -> str:
    """`Ability 11, +4 burst → 15 against 11`."""
    added = modifiers(burst.modifiers)
    total = f", {added} → {figure(burst.score)}" if added else ""
    needed = listing(map(figure, dict.fromkeys(burst.difficulties)), "and")
    why = f" ({', '.join(burst.hindrances)})" if burst.hindrances else ""
    return f"Ability {figure(burst.ability)}{total} against {needed}{why}"


def _result(hits: Sequence[Hit]) -> str:
    if len(hits) < 2:
        return f"**hit** for {hit_text(hits[0])}" if hits else "**miss**"
    damage = " and ".join(dict.fromkeys(str(hit.damage) for hit in hits))
    return f"**2 hits** of **{damage} damage**, {' and '.join(hit.location for hit in hits)}"


def _brief(shot: RolledShot, *, named: bool) -> str:
    task, who = shot.task, f"{name(shot.target)} " if named and shot.target else ""
    numbers = f"{figure(task.result)} against {figure(task.difficulty or 0)}"
    return dotted(
        f"{who}{dice([task.plus, task.minus])} → {numbers}: {_result(shot.hits)}",
        task.success and task.degree == "critical" and "critical",
        side_effect(task) and f"**{side_effect(task)}**",
    )


def _overrides(burst: Burst) -> str:
    """What was typed over a real shooter's sheet, for the table to see."""
    shooter = burst.shooter
    marks = dotted(
        burst.ability != shooter.sheet.ability and f"typed ability, not {shooter.sheet.ability}",
        not burst.carried and "not the weapon on their sheet",
    )
    return small(marks) if marks and shooter.real else ""


@tell.register
def _(event: Exploded) -> Post:
    weapon = escape(event.weapon.name)
    return say(f"The {weapon} **explodes**: {bold(event.character)} takes {hit_text(event.hit)}")


@tell.register
def _(event: Recovered) -> Post:
    charge = f"recovers to {signed(-event.drain)} damage" if event.drain else "is at full damage"
    return say(f"{name(event.character)}'s PPG {charge}.")


@tell.register
def _(event: TookPlaces) -> Post:
    details = [f"{name(c)} **{c.place}** · 🎲 {d6} + {c.sheet.initiative}" for c, d6 in event.rolls]
    return say(initiative_line([(who, who.place) for who, _ in event.rolls]), details=details)


@tell.register
def _(event: OrderOnFoot) -> Post:
    places = (
        dotted(
            f"{number}. {name(who)} **{who.place}**",
            who.unable or (has_acted(who) and "used"),
        )
        for number, who in enumerate(event.people, 1)
    )
    return say("**Initiative on foot**", *places)


@tell.register
def _(event: ActionLost) -> Post:
    return say(small(f"{name(event.character)} loses this round's action to a dodge."))


@tell.register
def _(event: Acted) -> Post:
    return say(f"{bold(event.character)} spends the round: {escape(event.deed)}")


@tell.register
def _(event: Surrendered) -> Post:
    return say(f"{bold(event.character)} **surrenders**.")


@tell.register
def _(event: TookCover) -> Post:
    who, cover = bold(event.character), event.cover
    if cover == "none":
        return say(f"{who} leaves cover.")
    shots = "only a burst can hit, at" if cover == "full" else "shots at them need"
    return say(f"{who} takes **{cover_text(cover)}** · {shots} {COVER[cover]}")


@tell.register
def _(event: CoverSet) -> Post:
    who = event.character
    there = who.shelter != who.cover and f"can take {cover_text(who.shelter or 'none')}"
    return say(dotted(bold(who), f"has {cover_text(who.cover)}", there))


@tell.register
def _(event: Swung) -> Post:
    blow, contest = event.blow, event.contest
    kind = "bare-handed blow" if blow.bare else "armed blow"
    result = f"**hit** for {hit_text(event.hit)}" if event.hit else "**miss**"
    critical = contest.won and contest.degree == "critical" and "critical"
    return say(
        dotted(pairing(blow.attacker, blow.target), kind),
        *contest_lines(contest, name(blow.attacker), name(blow.target)),
        dotted(result, critical, tie_note(contest)),
        small("typed over their sheet") if blow.typed else None,
    )
