"""Placing and moving."""

from bot.render.map.picture import picture
from bot.render.post import Button, Post, say, tell
from bot.render.shared.ranges import position_text
from bot.render.text import bold, dotted, escape, figure, first_few, name, small, turn_text
from rules.engine.events import Moved
from rules.games.sights import InSights
from rules.leading.next_turn import Pictured
from rules.space.momentum import under_full_thrust
from rules.space.moving import Overruled, Stayed
from rules.space.placing import Mapped, MovementSet, Placed

MOST_SIGHTINGS = 10
MOST_IN_A_FLIGHT = 2


@tell.register
def _(event: Placed) -> Post:
    return say(f"{bold(event.unit)} {position_text(event.at)}")


@tell.register
def _(event: MovementSet) -> Post:
    if event.movement == "none":
        return say("The map is put away. Ranges are typed from now on.")
    then = (
        "`/map` shows where everyone is" if event.all_placed else "`/place` puts units on the map"
    )
    return say(f"Fighters now use **{event.movement} movement**. {then}.")


@tell.register
def _(event: Moved) -> Post:
    unit = event.unit
    where = position_text(event.end)
    if not event.steps and under_full_thrust(unit):
        return say(small(f"{name(unit)} holds its course, and is {where}"))
    if under_full_thrust(unit):
        helm = "holds its course" if event.steps == "hold" else f"· {event.steps}"
        return say(f"{bold(unit)} {helm}", small(where))
    if not event.steps:
        return say(details=[f"{name(unit)} drifts, and is {where}"])
    return say(
        dotted(f"{bold(unit)} `{event.steps}` {where}", event.left and f"{event.left:g} unspent")
    )


@tell.register
def _(event: Overruled) -> Post:
    kept = "Any launch or jump point in them stands."
    return say(small(f"That replaces any speed or turn in {name(event.unit)}'s orders. {kept}"))


@tell.register
def _(event: Stayed) -> Post:
    return say(small(f"{name(event.unit)} stays where it is."))


@tell.register
def _(event: InSights) -> Post:
    most = MOST_SIGHTINGS if event.alone else MOST_IN_A_FLIGHT
    targets = [f"{name(seen.target)} at {figure(seen.range)}" for seen in event.sightings]
    who = "In arc" if event.alone else f"{name(event.unit)} has in arc"
    verb = "Fire at" if event.alone else f"{event.unit.name} →"
    buttons = [
        Button(f"{verb} {seen.target.name}", seen.order, "primary")
        for seen in event.sightings[:most]
    ]
    return say(f"{who}: {first_few(targets, most)}", buttons=buttons)


@tell.register
def _(event: Mapped) -> Post:
    view, seat = event.view, event.seat
    turn = turn_text(view.turn)
    return say(
        dotted(f"Around {bold(seat)}" if seat else f"**{escape(view.name)}**", turn),
        files=[picture(view, event.house, seat, event.radius)],
    )


@tell.register
def _(event: Pictured) -> Post:
    return say(files=[picture(event.encounter.view(gm=False), event.house)])
