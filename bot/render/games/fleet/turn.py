"""Secret orders, the move of every ship at once, initiative and damage control."""

from dataclasses import replace

from bot.render.post import Post, say, tell
from bot.render.shared.phrases import position_text
from bot.render.text import bold, dice, dotted, escape, figure, joined, name, small
from rules.basics.helms import in_words, steps_of
from rules.basics.refusal import count, listing
from rules.engine.scene import Scene
from rules.games.fleet.autopilot.choices import suggested_orders
from rules.games.fleet.damage_control import PartiesWorked
from rules.games.fleet.fire import arc_at
from rules.games.fleet.movement import AllMove, SidesRolled, Thwarted
from rules.games.fleet.orders import WRITTEN, OrdersWritten, Preview, awaits_orders, preview
from rules.games.fleet.volley import FiredEarly
from rules.map.terrain import collision_dice
from rules.state.fleet.ships import Ship
from rules.state.unit import Unit

MOST_SIDES = 8


@tell.register
def _(event: OrdersWritten) -> Post:
    return say(f"{bold(event.ship)} has its orders.")


def _orders_text(event: Preview) -> str:
    """In words that `/orders` would read back."""
    orders, point = event.orders, event.orders.point
    where = point and event.end and f" at {figure(point.range)} bearing {point.bearing}"
    parts = [
        in_words(steps_of(orders.faster, orders.starboard)),
        orders.groups and f"launch {count(orders.groups, 'group')}",
        event.target and f"missiles at {name(event.target)}",
        point and f"jump point{where or ''}",
    ]
    return joined(", ", parts) or "hold"


def _outcome(event: Preview) -> list[str]:
    if event.end is None:
        return []
    if event.obstacle:
        dice = collision_dice(event.end.speed)
        return [f"It will **hit {escape(event.obstacle.title)}** and stop, for {dice}d6 damage"]
    if event.nearest is None:
        return [f"It will end {position_text(event.end)}"]
    enemy, range = event.nearest
    where = f"{figure(range.length)} MU away, {arc_at(range.bearing or 0)}"
    course = f"speed {figure(event.end.speed)}, facing {event.end.facing}"
    return [f"It will end at {course}. If {name(enemy)} holds its course, that will be {where}"]


@tell.register
def _(event: Preview) -> Post:
    if event.overtaken or (event.suggested and WRITTEN not in event.unit.used):
        return Post()
    return say(f"Secret orders for {bold(event.unit)}: {_orders_text(event)}", *_outcome(event))


def orders_lines(scene: Scene, unit: Unit) -> list[str]:
    """For a ship's panel: what it has been ordered, or what the blue button would write."""
    view = scene.view
    seen, ship = scene.for_babcom(view), view.get(unit.id, Ship)
    if ship and (orders := view.fleet.orders.get(ship.id)):
        written = preview(seen, ship, orders)
        return tell(written).lines if WRITTEN in ship.used else _with_the_course(written)
    if not (ship and view.turn and scene.confides(ship) and awaits_orders(seen, ship)):
        return []
    suggested = preview(seen, ship, suggested_orders(seen, ship))
    if ship.position:
        return _with_the_course(suggested)
    return [f"Suggested orders: {_orders_text(suggested)}"]


def _with_the_course(event: Preview) -> list[str]:
    """What goes with whichever course is chosen."""
    rest = replace(event, orders=event.orders.but(faster=0, starboard=0))
    text = _orders_text(rest)
    return [] if text == "hold" else [f"With any course: {text}"]


@tell.register
def _(_event: AllMove) -> Post:
    return say("**All ships move**")


@tell.register
def _(event: Thwarted) -> Post:
    return say(f"{bold(event.ship)}'s orders miscarry. {escape(event.why)}")


@tell.register
def _(event: SidesRolled) -> Post:
    shown = event.rolls[:MOST_SIDES]
    rolls = (f"{escape(side)} {dice(faces)}" for side, faces in shown)
    tied = any(len(faces) > 1 for _, faces in shown)
    sides = listing((escape(side) for side, _ in event.rolls), "then", MOST_SIDES)
    return say(f"Order of fire: {sides}", small(dotted(*rolls, tied and "a tie rolls again")))


@tell.register
def _(_event: FiredEarly) -> Post:
    return say(small("That was fired before all ships have moved."))


def restored_text(event: PartiesWorked) -> str:
    return f"restores {listing(event.restored, 'and')}" if event.restored else "restores nothing"


@tell.register
def _(event: PartiesWorked) -> Post:
    parties = count(len(event.rolls), "party", "parties")
    rolls = dotted(*(f"{system} {dice([face])}" for system, face in event.rolls))
    return say(
        dotted(f"{bold(event.ship)}'s damage control", f"{parties}, on 6"),
        f"{rolls} → **{restored_text(event)}**",
    )
