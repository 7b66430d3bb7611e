"""Salvos, their attacks and cook-offs."""

import math
from collections.abc import Iterable, Sequence

from bot.render.post import Button, Post, say, sheet_lines, status, tell
from bot.render.text import dice, dotted, escape, joined, name, pairing, roll_call, small
from rules.basics.refusal import count
from rules.games.missiles.salvos import Expired, Flew, TargetLost
from rules.games.missiles.strikes import SalvoStruck, Steered, StrikeHome
from rules.games.missiles.warheads import CookedOff, ShotDown, WarheadBlast
from rules.map.placing import to_go
from rules.state.encounter import Encounter
from rules.state.fleet.ships import Ship
from rules.state.missiles import Salvo, SalvoSheet
from rules.state.unit import Unit

MOST_FACES_SHOWN = 12


def _approach(left: float | None) -> str:
    if left is None:
        return ""
    return f"{math.ceil(left)} MU short" if left else "**can attack**"


def _rolled(blast: WarheadBlast, faces: Sequence[int]) -> str:
    roll = dice(faces) if len(faces) <= MOST_FACES_SHOWN else f"🎲 {len(faces)}d6"
    bonus = blast.bonus and f"+{blast.bonus} bonus"
    return f"{dotted(roll, bonus)} → **{blast.damage(faces)} damage**"


def _wave(event: Flew) -> str:
    who = escape(roll_call(salvo.name for salvo, _ in event.wave))
    aim = joined(" → ", [who, event.target and name(event.target)])
    missiles = count(sum(number for _, number in event.wave), "missile")
    return small(dotted(f"**{aim}**", missiles, _approach(event.to_go)))


@tell.register
def _(event: Flew) -> Post:
    salvo, missiles = event.salvo, count(event.missiles, "missile")
    if event.unasked and not event.ship:
        return say(_wave(event)) if event.wave else Post()
    launch = f"{name(event.ship)} launches " if event.ship else ""
    life = f"{count(event.turns_left, 'more turn')}" if event.turns_left else "last turn"
    ready = event.to_go == 0 and event.target and event.target.real and not event.unasked
    strike = Button(
        f"{salvo.name}: Attack", StrikeHome.order(salvo=salvo.name).pinned(salvo), "primary"
    )
    return say(
        f"{launch}{pairing(salvo, event.target)} · {missiles}",
        small(dotted(f"Class {salvo.sheet.missile}", _approach(event.to_go), life)),
        buttons=[strike] if ready else [],
    )


@tell.register
def _(event: Steered) -> Post:
    salvo = event.salvo
    how = "is **held back**" if salvo.held_back else "has a **new course**"
    late = not (event.at_once or salvo.held_back) and "it answers from the next turn"
    return say(dotted(f"{name(salvo)} {how}", late))


@tell.register
def _(event: Expired) -> Post:
    return say(f"{name(event.salvo)} has burnt out, and is gone.")


@tell.register
def _(event: TargetLost) -> Post:
    how = "It burns out as the turn ends, unless `/missile steer` gives it another."
    return say(f"{name(event.salvo)} has **lost its target**. {how}")


@tell.register
def _(event: ShotDown) -> Post:
    left = f"has {count(event.left, 'missile')} left" if event.left else "is **shot down**"
    return say(f"{name(event.salvo)} {left}")


@tell.register
def _(event: SalvoStruck) -> Post:
    strike = event.strike
    return say(
        dotted(
            pairing(strike.salvo, strike.target),
            f"{count(strike.blast.missiles, 'missile')} got through",
            strike.hastened and "the GM rules it in range",
        ),
        _rolled(strike.blast, event.faces),
        details=[f"{name(strike.salvo)} {dice(event.faces)}"],
    )


@tell.register
def _(event: CookedOff) -> Post:
    blast, title = event.blast, f"**Cook-off** in {name(event.ship)}'s {event.launcher}"
    if not blast.missiles:
        return say(dotted(title, dice([event.face]), "none go off"))
    return say(
        dotted(title, dice([event.face]), f"{blast.missiles} missiles go off: {blast.dice}d6"),
        _rolled(blast, event.faces),
        details=[f"Cook-off {dice(event.faces)}"],
    )


@status.register
def _(salvo: Salvo, view: Encounter) -> str:
    target = view.get(salvo.target, Ship)
    return salvo.out or dotted(
        f"×{salvo.missiles}, class {salvo.sheet.missile}",
        target and ("its target is lost" if target.out else f"at {name(target)}"),
        _approach(to_go(salvo, target)),
        salvo.held_back and "held back",
    )


@sheet_lines.register
def _(sheet: SalvoSheet) -> list[str]:
    kind, bonus = sheet.figures, f"+{sheet.bonus}" if sheet.bonus else ""
    figures = f"speed {kind.speed}", f"range {kind.range}", count(kind.turns, "turn")
    return [dotted(f"Class {sheet.missile}", f"{kind.dice}d6{bonus}", *figures)]


def salvo_remarks(unit: Unit, _view: Encounter) -> Iterable[str]:
    if isinstance(unit, Ship) and unit.sheet.launchers and not unit.out:
        yield count(sum(unit.salvos_left(tube) for tube in unit.sheet.tubes), "salvo")
