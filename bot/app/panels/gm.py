"""The GM's panel, and that of someone who has no unit."""

from collections.abc import Sequence

from bot.app.admin.encounters import End
from bot.app.admin.house import HouseRules
from bot.app.campaign.asking import ask_for_a_check
from bot.app.panels.building import build_button
from bot.app.panels.turn_buttons import SHORT_MENU, Nudge, buttons_for, menu, page
from bot.render.campaign.people import fate_button, launch_button
from bot.render.pictures.map import map_post
from bot.render.post import Button, Post, say
from bot.render.text import bold, dotted, escape, name, small
from bot.render.turns.calls import by_name, call_lines, waiting_on
from bot.render.turns.intentions import objective_lines
from rules.basics.refusal import listing
from rules.campaign.finding import PARTY
from rules.engine.scene import Scene
from rules.games.firefight.setback import SetbackCheck
from rules.games.firefight.walking import LayDeck
from rules.games.shared.hiding import RevealUnits
from rules.games.shared.seating import Join, OpenSide, free_seats
from rules.games.shared.units import AddUnits, DamageUnits, RepairUnits
from rules.map.terrain import AddTerrain, RemoveTerrain
from rules.state.campaign import Person
from rules.state.firefight.characters import Character
from rules.state.unit import Unit
from rules.turns.autopilot import FlyAutopilot
from rules.turns.calls import Call, CallLine
from rules.turns.next_turn import DoMine, NextTurn, is_for


def gm_panel(scene: Scene, call: Call, undo: Sequence[Button]) -> Post:
    encounter, intentions = scene.encounter, scene.encounter.intentions
    flown = [side for side in encounter.in_sight().sides if intentions.is_on_autopilot(side)]
    hidden = [unit for unit in encounter.units if unit.hidden]
    own = [each for each in call.lines if is_for(scene, each.go)]
    post = say(
        dotted(bold(encounter.name), "GM's panel"),
        *objective_lines(encounter)[:4],
        small(f"Autopilot: {escape(listing(flown, 'and', 6)) or 'off'}"),
        small(f"Hidden: {listing(map(_in_hiding, hidden), 'and', 6)}") if hidden else None,
        *call_lines(call, by_name(scene.seats)),
        buttons=[
            *_moving_on(call, own),
            *([Button("Join", Join.order())] if call.seats_free and not call.due.turn else []),
            *menu("Open a unit's panel", _unit_choices(scene, call)),
            *menu("Add, reveal, damage, autopilot", _tools(scene, hidden)),
            *_last_row(scene, call, undo),
        ],
    )
    if encounter.is_mapped:
        post.extend(map_post(encounter, scene.house, whole=True))
    return post


def _in_hiding(unit: Unit) -> str:
    return f"{name(unit)} (appears on turn {unit.appears})" if unit.appears else name(unit)


def onlooker_panel(scene: Scene, call: Call) -> Post:
    seat = scene.allows(lambda: Join().plan(scene))
    is_free = seat or any(
        unit.side in scene.sides_open_to(scene.user) for unit in free_seats(scene)
    )
    who = escape(seat.name) if isinstance(seat, Person) else f"you in {name(seat)}" if seat else ""
    advice = f"**Join** seats {who}." if seat else "" if is_free else "Ask the GM for one."
    join = [Button("Join", Join.order())] if is_free else []
    return say(
        f"{bold(scene.encounter.name)} · You have no unit in this fight. {advice}",
        waiting_on(call, by_name(scene.seats)),
        buttons=[*join, Button("Refresh", page())],
    )


def _moving_on(call: Call, own: Sequence[CallLine]) -> list[Button]:
    """The GM's own goes, and what can be done about an absent player's."""
    others = [each.key for each in call.lines if each not in own]
    buttons = buttons_for(call, own) if own or not others else []
    if others:
        buttons.append(Button("Nudge", Nudge.order()))
        buttons.append(Button("Autopilot takes their go", DoMine.order(goes=others, flown=True)))
    return buttons


def _unit_choices(scene: Scene, call: Call) -> list[Button]:
    """Those that are due, then the hidden, and wrecks last. A long list starts with a form."""
    due = {each.go.unit.id for each in call.lines}
    units = sorted(
        scene.encounter.units, key=lambda u: (u.id not in due, bool(u.unable), not u.hidden)
    )
    choices = [Button(_listed(unit, is_due=unit.id in due), page(unit.id)) for unit in units]
    if len(choices) > SHORT_MENU + 2:
        choices.insert(0, Button("By name…", page(), asks=("unit",)))
    return choices


def _listed(unit: Unit, *, is_due: bool) -> str:
    return dotted(unit.name, unit.side, is_due and "due", unit.hidden and "hidden", unit.unable)


def _tools(scene: Scene, hidden: Sequence[Unit]) -> list[Button]:
    pilots, harm = scene.encounter.intentions.is_on_autopilot, ("unit", "amount", "system")
    choices = [
        build_button("Build on this fight"),
        Button(
            "Add units…", AddUnits.order(type=""), asks=("type", "name", "count", "side", "hidden")
        ),
        Button("Damage a unit…", DamageUnits.order(unit=""), asks=harm),
        Button("Repair a unit…", RepairUnits.order(unit=""), asks=harm),
    ]
    if scene.party.living:
        choices += [
            ask_for_a_check(),
            launch_button(),
        ]
    for side in scene.encounter.in_sight().sides:
        order = FlyAutopilot.order(side=side, mode="off" if pilots(side) else "on")
        choices.append(Button(f"Turn the autopilot {order.inputs['mode']} for {side}", order))
    closed = [
        side for side in scene.encounter.in_sight().sides if side not in scene.encounter.open_sides
    ]
    choices += [Button(f"Open {side} to players", OpenSide.order(side=side)) for side in closed]
    if scene.encounter.fighting(Character):
        choices.append(Button("Lay out a deck plan", LayDeck.order_from({})))
    if scene.encounter.is_mapped and not scene.encounter.map.places:
        place = ("kind", "x", "y", "radius", "name")
        choices.append(Button("Add terrain…", AddTerrain.order_from({}), asks=place))
    if scene.encounter.is_mapped and scene.encounter.map.terrain:
        choices.append(Button("Remove terrain…", RemoveTerrain.order_from({}), asks=("name",)))
    hints = "off" if scene.house.hints == "on" else "on"
    choices.append(Button(f"Turn hints {hints}", HouseRules.order(rule="hints", value=hints)))
    reveals = [Button(f"Reveal {u.name}", RevealUnits.order(unit=u.name).pinned(u)) for u in hidden]
    missing = [person for person in scene.party.people.values() if person.fate == "missing"]
    return [*map(fate_button, missing), *choices, *reveals]


def _last_row(scene: Scene, call: Call, undo: Sequence[Button]) -> list[Button]:
    claimed = [unit for unit in scene.encounter.fighting(Unit) if unit.id in scene.seats.claims]
    has_party = scene.party.living or any(not unit.ammunition for unit in claimed)
    buttons = [Button("Setback check", SetbackCheck.order(names=PARTY if has_party else None))]
    buttons += undo
    if call.lines or call.due.unasked:
        buttons.append(Button("Next turn", NextTurn.order(after=call.due.turn)))
    return [
        *buttons,
        Button("End", End.order(checks=True), "danger"),
        Button("Refresh", page(table=True)),
    ]
