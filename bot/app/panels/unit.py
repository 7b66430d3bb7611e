"""A unit's panel: how it stands, and all that it can do now."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from bot.app.panels.turn_buttons import gm_buttons, menu, page
from bot.render.encounter.board import unit_status
from bot.render.games.firefight.attack_builder import (
    OPENERS,
    PROMPTS,
    draft_lines,
    length_label,
    target_label,
)
from bot.render.games.fleet.labels import without_repeats
from bot.render.games.fleet.turn import orders_lines
from bot.render.pictures.map import map_post
from bot.render.post import Button, Menu, Post, left_this_turn, panel_lines, say
from bot.render.text import bold, dotted, small
from bot.render.turns.calls import by_name, choices, further_destinations, offer_lines, waiting_on
from bot.render.turns.intentions import habit_lines, verdict_text
from bot.render.turns.labels import OTHER_MOVES, button, fitted_label, heading, label, long_label
from rules.engine.moves import Offer
from rules.engine.phases import Go
from rules.engine.prospects import MOST_DESTINATIONS
from rules.engine.scene import Scene
from rules.engine.turn_order import InTurn
from rules.games.firefight.attack_builder import AttackDraft
from rules.games.shared.hiding import RevealUnits
from rules.games.shared.seating import Join, free_seats
from rules.games.shared.statuses import SetStatus
from rules.games.shared.units import DamageUnits, RepairUnits
from rules.map.momentum import under_full_thrust
from rules.map.moving import MoveUnits
from rules.map.standing_orders import GiveStandingOrder
from rules.rulebook import REFEREE
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.unit import Unit
from rules.turns.autopilot import PlayForMe
from rules.turns.calls import Call, CallLine, call_line
from rules.turns.goes import TURN_ORDER, Pass
from rules.turns.habits import SetHabit, habits_of
from rules.turns.next_turn import is_for

MOST_MENUS = 3
"""Two of a message's five rows are for buttons."""


def openers(unit: Unit, offers: Sequence[Offer[Any]]) -> dict[str, list[Button]]:
    """A way to this page for each sort of attack that is on offer, by the menu that lists it."""
    drafts = {AttackDraft.like(offer): heading(offer.move) for offer in offers}
    found: dict[str, list[Button]] = {}
    for way, text in OPENERS.items():
        if title := drafts.get(draft := AttackDraft(way=way)):
            found.setdefault(title, []).append(Button(text, page(unit.id, draft=draft)))
    return found


def drafting_page(scene: Scene, who: Character, draft: AttackDraft, best: Sequence[Button]) -> Post:
    """If they are due, blue is the attack as it stands, and until then the autopilot's choice."""

    def to(text: str, changed: AttackDraft | None) -> Button:
        return Button(text, page(who.id, draft=changed))

    kinds = draft.by_kind(who)
    draft = kinds[0] if len(kinds) == 1 else draft
    offer, go = draft.offer(scene, who), best[0].order.go if best else None
    targets = [
        to(target_label(who, target, draft), changed)
        for target, changed in draft.by_target(scene, who)
    ]
    lengths = [to(length_label(each.plan), longer) for each, longer in draft.by_length(scene, who)]
    grenades = [to(str(each.kind).capitalize(), each) for each in kinds if len(kinds) > 1]
    return say(
        *draft_lines(who, draft, draft.chosen(scene), offer),
        small("Or take the blue suggestion.") if best and not offer else None,
        buttons=[
            *menu("Kind of grenade", grenades),
            *menu(PROMPTS[draft.way], targets),
            *menu("How many shots", lengths),
            *([button(offer, label(offer), go, blue=bool(best))] if offer else best[:1]),
            *([to("Start again", AttackDraft(way=draft.way))] if draft.targets else []),
            to("Back", None),
        ],
    )


def choices_page(scene: Scene, call: Call) -> Post:
    """Behind Choose…: the offers for the caller's next go, and nothing else."""
    due = next((each for each in call.lines if is_for(scene, each.go)), None)
    if due is None:
        waiting = waiting_on(call, by_name(scene.seats))
        return say("You have nothing to choose now.", waiting, buttons=[Button("More…", page())])
    unit, line = due.go.unit, call_line(scene, due.go, due.key, private=True)
    post = say(
        dotted(bold(unit), _whose_go(scene, call, due.go)),
        *offer_lines(line),
        *orders_lines(scene, unit),
        buttons=[*choices(line), Button("More…", page(unit.id))],
    )
    return _with_its_map(post, scene, scene.encounter.view_from(unit), unit, line)


def habits_page(scene: Scene, unit: Unit) -> Post:
    seen = scene.for_babcom(scene.encounter.view_from(unit))
    changes = [button(offer, label(offer)) for offer in SetHabit.offers(seen, unit)]
    return say(
        dotted(bold(unit), "what it does without asking you"),
        *habit_lines(seen, unit),
        buttons=[*menu("Change a habit", changes), Button("Back", page(unit.id))],
    )


def unit_panel(
    scene: Scene, call: Call, unit: Unit, undo: Sequence[Button], draft: AttackDraft | None = None
) -> Post:
    """Out of turn, a player is offered only what the sequence allows. The GM is offered it all."""
    view = scene.encounter.view_from(unit)
    seen, unit = scene.for_babcom(view), view.get(unit.id, Unit) or unit
    goes = (each.go for each in call.lines if each.go.unit.id == unit.id)
    go = next((go for go in goes if scene.gm or not go.for_the_gm), None)
    line = go and call_line(
        scene, go, call.due.key(go), MOST_DESTINATIONS, private=scene.confides(unit)
    )
    best = choices(line) if line else []
    sequence = TURN_ORDER.sequence(scene)
    offers = [offer for offer in _offers(seen, unit) if scene.gm or _in_turn(sequence, unit, offer)]
    if go and go.task.passing and all(each.order.verb != Pass.verb for each in best):
        offers.append(Pass.offer(go))
    if (
        draft
        and isinstance(unit, Character)
        and AttackDraft(way=draft.way) in map(AttackDraft.like, offers)
    ):
        return drafting_page(seen, unit, draft, best)
    post = say(
        dotted(
            f"{bold(unit)} {unit_status(unit, view)}", unit.fortune and f"Fortune {unit.fortune}"
        ),
        *panel_lines(unit, view),
        _left_this_turn(scene, unit),
        verdict_text(call.due.verdict) if call.due.verdict else None,
        *(offer_lines(line) if line else ()),
        *orders_lines(scene, unit),
        _whose_go(scene, call, go),
        buttons=[
            *(best or _for_the_table(scene, call)),
            *_menus(
                unit,
                line,
                without_repeats(offers),
                _own_tools(scene, unit) + _gm_tools(scene, unit),
                is_an_npc=scene.gm and unit.id not in scene.seats.claims,
            ),
            *_other_pages(scene, unit),
            *undo,
        ],
    )
    return _with_its_map(post, scene, view, unit, line)


def _with_its_map(
    post: Post, scene: Scene, view: Encounter, unit: Unit, line: CallLine | None
) -> Post:
    if view.is_mapped:
        ghosts = [*enumerate(line.prospects if line else (), 1)]
        post.extend(map_post(view, scene.house, [unit], ghosts=ghosts))
    return post


def _menus(
    unit: Unit,
    line: CallLine | None,
    offers: Sequence[Offer[Any]],
    tools: Sequence[Button],
    *,
    is_an_npc: bool,
) -> list[Menu]:
    """Each under its own heading, with attacks early. Any that find no room join Other moves.

    The GM's standing order for an NPC is given in private.
    """
    further = further_destinations(line) if line else []
    menus = ({"More places to go": further} if further else {}) | openers(unit, offers)
    for offer in sorted(offers, key=lambda offer: not offer.move.flags.attack):
        choice = button(offer, long_label(offer))
        if is_an_npc and isinstance(offer.move, GiveStandingOrder):
            choice = replace(choice, order=choice.order.but(hidden=True))
        menus.setdefault(heading(offer.move), []).append(choice)
    others, *rest = menus.pop(OTHER_MOVES, []), *[*menus.values()][MOST_MENUS - 1 :]
    shown = [*[*menus.items()][: MOST_MENUS - 1], (OTHER_MOVES, [*chain(*rest, others, tools)])]
    return [each for title, listed in shown for each in menu(title, listed)]


def _offers(scene: Scene, unit: Unit) -> list[Offer[Any]]:
    """Enemies nearest first. A standing order does the work of a single move toward each.

    A ship that moves by secret orders is offered no move in the open.
    """
    nearest = sorted(scene.encounter.units, key=partial(scene.encounter.map.distance, unit))
    moves = (move for move in REFEREE.moves.values() if move is not SetHabit)
    offers = (offer for move in moves for offer in move.offers(scene, unit, nearest))
    secret = scene.encounter.turn and under_full_thrust(unit)
    return [o for o in offers if not (isinstance(o.move, MoveUnits) and (secret or o.move.toward))]


def _in_turn(sequence: InTurn, unit: Unit, offer: Offer[Any]) -> bool:
    """Before the first turn everyone is waiting for the GM, though a typed command is free."""
    if not sequence.scene.encounter.turn:
        move = offer.move
        return not (move.flags.attack or move.flags.prompts or TURN_ORDER.has_a_place(move.verb))
    return not sequence.out_of_turn(offer.move.verb, [unit])


def _left_this_turn(scene: Scene, unit: Unit) -> str | None:
    left = dotted(*left_this_turn(unit, scene)) if scene.encounter.turn and not unit.out else ""
    return small(f"Left this turn: {left}") if left else None


def _whose_go(scene: Scene, call: Call, go: Go | None) -> str:
    if go is None:
        return waiting_on(call, by_name(scene.seats))
    turn = call.due.turn and f"Turn {call.due.turn}"
    return dotted(turn, call.due.phase, f"**due to {go.task.key}**")


def _for_the_table(scene: Scene, call: Call) -> list[Button]:
    """A GM who also plays a unit can move the turn on without leaving its panel."""
    return gm_buttons(call) if scene.gm and not call.lines else []


def _own_tools(scene: Scene, unit: Unit) -> list[Button]:
    if not (scene.owns(unit) and scene.encounter.turn) or unit.out:
        return []
    is_away = scene.user in scene.seats.away
    return [
        Button(
            "Play for myself again" if is_away else "Autopilot plays for me",
            PlayForMe.order(on=not is_away),
        )
    ]


def _gm_tools(scene: Scene, unit: Unit) -> list[Button]:
    if not scene.gm:
        return []
    orders = {
        "Damage…": DamageUnits.order(unit=unit.name),
        "Repair…": RepairUnits.order(unit=unit.name),
    }
    asks = "amount", "system"
    tools = [Button(text, order.pinned(unit), asks=asks) for text, order in orders.items()]
    status = SetStatus.order(unit=unit.name, name="").pinned(unit)
    tools.append(Button("Give it a status…", status, asks=("name", "turns", "clear")))
    if unit.hidden:
        tools.append(Button("Reveal it", RevealUnits.order(unit=unit.name).pinned(unit)))
    return tools


def _other_pages(scene: Scene, unit: Unit) -> list[Button]:
    """The caller's own units lead from one to the next, and from the last round to the first."""
    own = [each for each in scene.encounter.visible(gm=False) if scene.owns(each) and not each.out]
    buttons = [Button("Refresh", page(unit.id))]
    if habits_of(unit):
        buttons.append(Button("Habits…", page(unit.id, part="habits")))
    if others := [each for each in own if each.id != unit.id]:
        following = min(others, key=lambda each: (each.id < unit.id, each.id))
        buttons.append(Button(fitted_label(following.name), page(following.id)))
    if scene.gm:
        buttons.append(Button("GM's panel", page(table=True)))
    elif not own and free_seats(scene):
        buttons.append(Button("Join", Join.order()))
    return buttons
