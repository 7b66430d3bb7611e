"""Asking for an order's missing inputs, and reading the answers."""

from collections.abc import Mapping
from typing import get_args

from bot.app.all_chores import CHORES
from bot.app.transaction import Transaction
from bot.render.post import MOST_BUTTONS, Blank, Button, Form, say
from bot.render.reply import Reply
from bot.render.text import escape
from bot.store.log import StoredButton
from rules.basics.names import pick
from rules.basics.refusal import Query, listing
from rules.engine.inputs import Option
from rules.engine.orders import Order
from rules.rulebook import REFEREE

Answers = Mapping[str, str]
"""What was typed in a form, by the inputs' names."""
_ONE_LINE = 200


def _options(verb: str) -> dict[str, Option]:
    return {option.name: option for option in (CHORES.get(verb) or REFEREE.moves[verb]).options()}


def form_for(custom_id: str, button: StoredButton, hint: str = "") -> Form:
    """Its fields start with whatever text the order has for them."""
    order, options = button.order, _options(button.order.verb)
    blanks = [
        _blank(options[name], order.inputs.get(name), hint, alone=len(button.asks) == 1)
        for name in button.asks
    ]
    title = button.face[0] if button.face else order.verb
    return Form(title.rstrip("…"), custom_id, tuple(blanks))


def _blank(option: Option, held: object, hint: str, *, alone: bool) -> Blank:
    choices = listing(("yes", "no") if option.type is bool else get_args(option.type))
    usual = f"{choices.capitalize()}. {option.description}" if choices else option.description
    return Blank(
        option.name,
        hint if hint and alone else usual,
        option.required or alone or bool(option.example),
        held if isinstance(held, str) else "",
        option.bounds[1] if option.example and option.bounds else _ONE_LINE,
        option.example,
    )


def filled(button: StoredButton, answers: Answers | None) -> Order:
    """A text that has been cleared from its field is left out."""
    given = {name: text.strip() for name, text in (answers or {}).items() if name in button.asks}
    inputs = button.order.inputs
    kept = {name: held for name, held in inputs.items() if name not in given or not _is_text(held)}
    verb = button.order.verb
    typed = {name: _read(_options(verb)[name], text) for name, text in given.items() if text}
    return button.order.but(inputs=kept | typed)


def _read(option: Option, text: str) -> str:
    """A command lists an option's choices, but in a form they are typed."""
    choices = [*map(str, get_args(option.type))]
    return pick(text, choices, option.name) if choices else text


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value)


def ask(transaction: Transaction, order: Order, query: Query) -> Reply:
    """The log keeps the order, so the answer can come after a restart."""
    order = order.but(inputs=order.inputs | dict(query.draft))
    label = f"{query.title}…"
    answers = [
        Button(choice, order.but(inputs=order.inputs | {query.asks[0]: choice}))
        for choice in query.choices[: MOST_BUTTONS - 1]
    ]
    opener = Button(label, order, "secondary" if answers else "primary", asks=query.asks)
    reply = Reply(private=say(escape(str(query)), buttons=[*answers, opener]))
    transaction.log(order.verb, reply)
    if query.at_once:
        stored = StoredButton(order=order, once=True, face=(label, "primary"), asks=query.asks)
        reply.form = form_for(f"entry:{transaction.caller.interaction}:0", stored, str(query))
    return reply
