"""Asking for an order's missing inputs, with a form or with buttons."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any, get_args

from bot.app.admin_commands import ADMIN_COMMANDS
from bot.app.transaction import Transaction
from bot.render.post import MOST_BUTTONS, MOST_CHOICES, NO, YES, Blank, Button, Form, Post, say
from bot.render.reply import ForTheLog, Reply
from bot.render.text import escape, names
from bot.render.turns.labels import button, label
from bot.store.log import StoredButton
from rules.basics.refusal import Query
from rules.engine.inputs import Inputs, Option
from rules.engine.moves import Offer
from rules.engine.orders import Order
from rules.engine.scene import Scene
from rules.engine.suggestions import ACTOR, Actor, Names
from rules.map.moving import MoveUnits
from rules.map.standing_orders import GiveStandingOrder
from rules.rulebook import REFEREE
from rules.state.unit import Unit
from rules.turns.goes import TURN_ORDER

Answers = Mapping[str, str]
"""What was typed or chosen in a form, by the inputs' names. A list has commas between its parts."""
_ONE_LINE = 200
MOST_OFFERS = 10


def _declared(verb: str) -> type[Inputs]:
    return ADMIN_COMMANDS.get(verb) or REFEREE.moves[verb]


def _options(verb: str) -> dict[str, Option]:
    return {option.name: option for option in _declared(verb).options()}


def form_for(scene: Scene, custom_id: str, button: StoredButton, hint: str = "") -> Form:
    """Its fields start with whatever the order has for them."""
    order, alone = button.order, len(button.asks) == 1
    asked = map(_declared(order.verb).option, button.asks)
    blanks = [_blank(scene, order, option, alone=alone) for option in asked]
    if alone and (hint := hint or _declared(order.verb).hint(scene, order)):
        blanks = [blanks[0]._replace(hint=hint)]
    title = button.face[0] if button.face else order.verb
    return Form(title.rstrip("…"), custom_id, tuple(blanks))


def _blank(scene: Scene, order: Order, option: Option, *, alone: bool) -> Blank:
    held = order.inputs.get(option.name)
    blank = Blank(option.name, option.description, option.required or alone or bool(option.example))
    if isinstance(option.default, bool):
        return blank._replace(text=YES if held else NO, is_a_checkbox=True)
    return blank._replace(
        text=held if isinstance(held, str) else "",
        longest=option.bounds[1] if option.example and option.bounds else _ONE_LINE,
        example=option.example,
        choices=_choices(scene, order, option),
        many=bool(option.suggest and option.suggest.many),
    )


def _choices(scene: Scene, order: Order, option: Option) -> tuple[str, ...]:
    """None for an answer that is typed, as it must be if its list is too long for a menu."""
    if option.type is bool:
        return YES, NO
    names = [*map(str, get_args(option.type))]
    if option.suggest and option.suggest.whole:
        actors = (o.name for o in _options(order.verb).values() if isinstance(o.suggest, Actor))
        typed = {**order.inputs, ACTOR: order.inputs.get(next(actors, ""))}
        names = [*dict.fromkeys(option.suggest.source(scene, typed))]
        if isinstance(option.suggest, Names) and scene.running:
            names = [name for name in names if any(name == u.name for u in scene.view.units)]
    return tuple(names) if len(names) <= MOST_CHOICES else ()


def filled(button: StoredButton, answers: Answers | None) -> Order:
    """A text that has been cleared from its field is left out."""
    given = {name: text.strip() for name, text in (answers or {}).items() if name in button.asks}
    inputs = button.order.inputs
    kept = {name: held for name, held in inputs.items() if name not in given or not _is_text(held)}
    return button.order.but(inputs=kept | {name: text for name, text in given.items() if text})


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value)


def ask(transaction: Transaction, order: Order, query: Query, key: str | None) -> Reply:
    """The log keeps the order, so the answer can come after a restart.

    `key` is that of a button that works once, which the question uses up.
    """
    order = order.but(inputs=order.inputs | dict(query.draft))
    label = f"{query.title}…"
    answers = [
        Button(choice, order.but(inputs=order.inputs | {query.asks[0]: choice}))
        for choice in query.choices[: MOST_BUTTONS - 1]
    ]
    opener = Button(label, order, "secondary" if answers else "primary", asks=query.asks)
    buttons = [*answers, opener] if query.title else answers
    reply = Reply(private=say(escape(str(query)), buttons=buttons))
    transaction.log(order.verb, reply, ForTheLog(key=key))
    if query.at_once:
        stored = StoredButton(order=order, once=True, face=(label, "primary"), asks=query.asks)
        reply.form = form_for(
            transaction.scene, f"entry:{transaction.caller.interaction}:0", stored, str(query)
        )
    return reply


def offers_for_bare_command(scene: Scene, order: Order) -> Post | None:
    """None if it has options, or if the caller has no unit that could make the move."""
    units = _units(scene, order)
    return _prompt(scene, order, units) if units else None


def _units(scene: Scene, order: Order) -> list[Unit]:
    """The caller's own. A GM's are those that are due, or else any that have no player."""
    move = REFEREE.moves.get(order.verb)
    if not (move and move.flags.prompts and scene.running) or order != move.order_from({}):
        return []
    able = [unit for unit in scene.encounter.in_sight().fighting(Unit) if move.is_for(unit)]
    own = [unit for unit in able if scene.owns(unit)]
    if own or not scene.gm:
        return own
    free = [unit for unit in able if unit.id not in scene.seats.claims]
    due = {go.unit.id for go in TURN_ORDER.due(scene).awaited}
    return [unit for unit in free if unit.id in due] or free


def _prompt(scene: Scene, order: Order, units: list[Unit]) -> Post:
    seen = scene.for_babcom(scene.encounter.view(gm=False))
    own = [unit for unit in seen.encounter.units if any(unit.id == each.id for each in units)]
    found = ((unit, offer) for unit in own for offer in _offers(seen, order.verb, unit))
    offered = list(islice(found, MOST_OFFERS))
    who = list({unit.id: unit for unit, _ in offered}.values())
    several = len(who) > 1
    buttons = [
        button(offer, f"{unit.name}: {label(offer)}" if several else label(offer), blue=place == 0)
        for place, (unit, offer) in enumerate(offered)
    ]
    if not buttons:
        return say(
            f"`/{order.verb}` has nothing for {names(units[:3])} now. `/play` has its moves."
        )
    return say(f"For **{names(who)}**:", buttons=buttons)


def _offers(scene: Scene, verb: str, unit: Unit) -> list[Offer[Any]]:
    """The nearest enemies first. A move also offers the standing orders that would make it."""
    nearest = sorted(scene.encounter.units, key=partial(scene.encounter.map.distance, unit))
    offers = list(REFEREE.moves[verb].offers(scene, unit, nearest))
    if verb != MoveUnits.verb or not offers:
        return offers
    toward = [offer for offer in offers if offer.move.given("toward")]
    standing = [
        offer for offer in GiveStandingOrder.offers(scene, unit) if offer.move.given("target")
    ]
    return [*toward[:3], *offers[len(toward) :], *standing[:2]]
