"""Jump points, recharges and passages."""

from collections.abc import Iterable

from bot.render.games.fleet.fire import needs
from bot.render.post import Post, say, tell, tell_in_practice
from bot.render.shared.phrases import point_text
from bot.render.text import bold, dice, dotted, figure, modifiers, name, small
from rules.basics.refusal import listing
from rules.games.fleet import jump_points
from rules.games.fleet.hyperspace import HyperspaceJumped, Recharge
from rules.games.fleet.jump_points import JUMP, Opener, PointForming
from rules.state.encounter import Encounter
from rules.state.fleet.battle import JumpPoint


def _point(opener: Opener) -> str:
    return f"{name(opener)}'s jump point"


def _where(point: JumpPoint) -> str:
    return f"at {point_text(point.point)}" if point.point else ""


_DRIVE = {"drained": "Its drive needs a recharge.", "dead": "Its drive is dead.", None: None}


def point_timers(view: Encounter) -> Iterable[str]:
    for opener, point in jump_points.points(view):
        state = f"open through turn {point.last_turn}"
        if point.forming(view.turn):
            state = f"forming, opens on turn {point.first_turn}"
        yield dotted(f"{_point(opener)}: {state}", _where(point))


@tell.register
def _(event: PointForming) -> Post:
    point = event.point
    life = f"It opens on **turn {point.first_turn}** and stays through turn {point.last_turn}"
    danger = f'A ship is within {JUMP.clearance}" of it, and **will ruin it by moving**.'
    return say(
        dotted(f"{_point(event.opener)} is **forming**", _where(point)),
        small(dotted(life, point.inbound and "for arrivals")),
        danger if event.crowded else None,
    )


@tell.register
def _(event: jump_points.PointOpened) -> Post:
    return say(f"{_point(event.opener)} is **open**. A ship that reaches it may go through.")


@tell.register
def _(event: jump_points.PointClosed) -> Post:
    return say(f"{_point(event.opener)} **closes**.", _DRIVE[event.drive])


@tell.register
def _(event: jump_points.PointRuined) -> Post:
    return say(f"{_point(event.opener)} is **ruined**: {event.cause}.", _DRIVE[event.drive])


@tell.register
def _(event: jump_points.Destabilised) -> Post:
    range = event.range is not None and f"range {figure(event.range or 0)}"
    return say(
        dotted(f"{bold(event.shadow)} fires its destabiliser", range),
        f"{_point(event.opener)} is **destroyed**.",
        _DRIVE[event.drive],
    )


@tell.register
def _(event: Recharge) -> Post:
    return _recharge(event, "recharged" if event.success else "not recharged")


@tell_in_practice.register
def _(event: Recharge) -> Post:
    return _recharge(event, "would recharge" if event.success else "would not recharge")


def _recharge(event: Recharge, result: str) -> Post:
    title = f"**{name(event.ship)}'s jump drive**" if event.ship else "**Jump drive**"
    roll = dotted(dice([event.face]), modifiers({"modifier": event.modifier}))
    chance = f"{event.sixths} in 6"
    return say(
        dotted(title, f"needs {needs(event.rating, event.highest)} ({chance})"),
        f"{roll} → **{result}**",
        None if event.sixths else f"At rating {event.rating} it has **no chance** to recharge.",
    )


@tell.register
def _(event: HyperspaceJumped) -> Post:
    travellers, opener = event.travellers, event.through
    way = f"by {_point(opener)}" if opener else "at will"
    if travellers == (opener,):
        way = "by its own point"
    ending = "" if travellers[1:] else "s"
    verb = f"enter{ending} hyperspace" if event.leaving else f"arrive{ending}"
    return say(f"{listing(map(name, travellers), 'and')} **{verb}** {way}.")
