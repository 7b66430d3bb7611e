"""The clock, decisions that wait for their owners, and placing and moving units."""

from bot.render.games.fighters.fire import ask_to_eject
from bot.render.games.fighters.initiative import ask_to_engage, ask_to_interrupt
from bot.render.games.firefight.wounds import ask_about_fortune, ask_whether_they_live
from bot.render.games.fleet.fire import ask_for_distance, ask_to_intercept
from bot.render.games.freespace.missiles import ask_for_countermeasures
from bot.render.pictures.map import map_post
from bot.render.post import Button, Post, say, tell
from bot.render.shared.phrases import point_text, position_text, whereabouts_text
from bot.render.text import bold, dice, dotted, escape, figure, first_few, name, small, turn_text
from bot.render.turns.labels import prospect_text
from rules.basics.refusal import count
from rules.engine.decisions import Asked
from rules.engine.events import Moved
from rules.engine.game import Defaulted, TurnBegan
from rules.engine.referee import Previewed
from rules.engine.turn_order import Due
from rules.games.fighters.ejection import EJECT
from rules.games.fighters.screening import SCREEN
from rules.games.fighters.tailing import INTERRUPTIONS
from rules.games.firefight.wounds import FATE, MORTAL, SEVERE
from rules.games.fleet.energy_mines import BLAST
from rules.games.fleet.railguns import RAILGUNS
from rules.games.freespace.defences import COUNTERMEASURES
from rules.games.on_the_map import InSights
from rules.games.shared.seating import Join
from rules.map.momentum import under_full_thrust
from rules.map.moving import Overruled, Stayed
from rules.map.placing import Mapped, MapSet, Placed
from rules.map.terrain import Collided, TerrainChanged
from rules.turns.goes import Decide
from rules.turns.next_turn import NextTurn, NobodySeated

_QUESTIONS = {
    EJECT.kind: ask_to_eject,
    SEVERE.kind: ask_about_fortune,
    MORTAL.kind: ask_about_fortune,
    FATE.kind: ask_whether_they_live,
    SCREEN.kind: ask_to_engage,
    **{interruption.kind: ask_to_interrupt for interruption in INTERRUPTIONS},
    RAILGUNS.kind: ask_to_intercept,
    BLAST.kind: ask_for_distance,
    COUNTERMEASURES.kind: ask_for_countermeasures,
}
MOST_SIGHTINGS = 10
MOST_IN_A_FLIGHT = 2


@tell.register
def _(event: TurnBegan) -> Post:
    later = event.minutes and f"{count(event.minutes, 'minute')} later"
    return say(dotted(f"**Turn {event.turn}**", later))


@tell.register
def _(event: Asked) -> Post:
    unit, decision = event.unit, event.decision
    buttons = [
        Button(f"{unit.name}: {label}", Decide.order(choice=key, decision=decision.id))
        for label, key in event.question.choices(decision).items()
    ]
    to_ping = [] if event.question.for_the_gm else [unit]
    return say(_QUESTIONS[decision.kind](event), buttons=buttons, to_ping=to_ping)


@tell.register
def _(event: Defaulted) -> Post:
    return say(f"No answer for {name(event.unit)}, so: {escape(event.choice.lower())}")


@tell.register
def _(event: Placed) -> Post:
    where = f"at {escape(event.place)}" if event.place else position_text(event.at)
    return say(f"{bold(event.unit)} {where}")


@tell.register
def _(event: MapSet) -> Post:
    if not event.map.title:
        return say("The map is put away. Ranges are typed from now on.")
    then = "`/place` puts units on the map"
    if event.all_placed:
        then = "`/map` shows where everyone is"
    return say(f"The fight now uses **{event.map.title}**. {then}.")


@tell.register
def _(event: Moved) -> Post:
    """The helm's steps and the coordinates are behind Details."""
    unit, end = event.unit, event.end
    steps, unspent = event.steps and f"`{event.steps}`", event.left and f"{event.left:g} unspent"
    figures = dotted(name(unit), steps or "keeps its course", position_text(end), unspent)
    if not (event.steps or under_full_thrust(unit)):
        return say(details=[figures])
    if event.whereabouts:
        speed = end.speed and f"speed {figure(end.speed)}"
        place = dotted(whereabouts_text(event.whereabouts), speed)
    else:
        place = position_text(end)
    return say(f"{bold(unit)} is {place}", details=[figures])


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
    title = f"Around {bold(seat)}" if seat else bold(view.name)
    post = say(dotted(title, turn_text(view.turn)))
    centre = [seat] if seat else []
    post.extend(map_post(view, event.house, centre, radius=event.radius, whole=True))
    return post


@tell.register
def _(_event: NobodySeated) -> Post:
    begin = NextTurn.order(after=0).but(go=Due(0).keys[0])
    return say(
        "Nobody has joined yet. Take a seat yourself, or wait for the players to press **Join**.",
        buttons=[Button("Join", Join.order(), "primary"), Button("Begin anyway", begin)],
    )


@tell.register
def _(event: Previewed) -> Post:
    prospect = event.prospect
    post = say(
        f"{bold(event.unit)} · {escape(prospect_text(prospect))}",
        small("Nothing has been done yet."),
        buttons=[Button("Do it", event.order, "primary", once=not event.order.go)],
    )
    post.extend(map_post(event.view, event.house, [event.unit], ghosts=[(1, prospect)]))
    return post


@tell.register
def _(event: TerrainChanged) -> Post:
    terrain = event.terrain
    title = escape(terrain.name or terrain.kind.capitalize())
    what = dotted(f"**{title}**", terrain.name and terrain.kind)
    if not event.added:
        return say(f"{what} is taken off the map.")
    radius = terrain.radius and f"radius {figure(terrain.radius)}"
    return say(dotted(what, f"at {point_text(terrain.centre)}", radius))


@tell.register
def _(event: Collided) -> Post:
    hit = f"{bold(event.unit)} **hits {escape(event.obstacle.title)}**"
    damage = f"{dice(event.faces)} → **{sum(event.faces)} damage** (house rule)"
    return say(f"{hit} at speed {figure(event.speed)}, and stops", damage)
