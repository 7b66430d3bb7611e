"""An offer in a few words, for a button or a menu. These are plain text, with no markup."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from bot.render.post import Button, Style
from bot.render.text import cut, dotted, joined
from rules.engine.moves import Move, Offer
from rules.engine.phases import AT_WILL, FIRING, Go
from rules.engine.prospects import Prospect
from rules.engine.suggestions import Actor
from rules.games import CLOCK
from rules.map.moving import MoveUnits
from rules.map.placing import PlaceUnits
from rules.map.standing_orders import GiveStandingOrder, Instruction
from rules.state.deck_text import OUT
from rules.state.encounter import Decision
from rules.turns.goes import Decide, Pass
from rules.turns.habits import SetHabit

TARGETS, OTHER_MOVES = "Targets", "Other moves"
LONGEST_LABEL = 38
"""What a phone shows of a button."""


def label(offer: Offer[Any]) -> str:
    """One that a form must finish ends with an ellipsis."""
    if offer.prospect:
        return prospect_text(offer.prospect)
    if offer.missing == "to":
        return "Go to another place…"
    return worded(offer.move, offer.plan) + ("…" if offer.missing else "")


def prospect_text(prospect: Prospect) -> str:
    """`Hard left: Raider 4 at 3 MU, 89% · in nobody's arc`."""
    return joined(": ", [prospect.title, dotted(prospect.gain, prospect.risk)])


def long_label(offer: Offer[Any]) -> str:
    """With its range, for a menu on its owner's panel."""
    private = menu_label(offer.move, offer.plan)
    return private or dotted(label(offer), *particulars(offer.move, offer.plan))


def short_label(offer: Offer[Any]) -> str:
    """For a button, when the text above it has the figures."""
    if offer.prospect:
        return offer.prospect.title
    return fitted_label(
        worded(offer.move, offer.plan).partition(" · ")[0] + "…" * bool(offer.missing)
    )


def fitted_label(text: str) -> str:
    return cut(text, LONGEST_LABEL)


def button(offer: Offer[Any], text: str, go: str | None = None, *, blue: bool = False) -> Button:
    """With a go it works for as long as that is awaited, and without one it works once."""
    asks = tuple((offer.missing or "").split())
    style: Style = "primary" if blue else "secondary"
    return Button(text, offer.order.but(go=go), style, once=go is None, asks=asks)


@singledispatch
def worded(move: Move[Any], _plan: Any, /) -> str:  # noqa: ANN401
    """Its declared label, or else its command and whatever it chooses beyond who makes it."""
    if move.label:
        return move.label.format_map(dict(move))
    actors = {option.name for option in move.options() if isinstance(option.suggest, Actor)}
    chosen = [
        option.name.replace("_", " ") if value is True else str(value)
        for option in move.options()
        if option.name in move.model_fields_set - actors and (value := getattr(move, option.name))
    ]
    return " · ".join([move.verb.capitalize(), *chosen])


@singledispatch
def particulars(_move: Move[Any], _plan: Any, /) -> Sequence[str]:  # noqa: ANN401
    return ()


@singledispatch
def menu_label(_move: Move[Any], _plan: Any, /) -> str | None:  # noqa: ANN401
    """For a move with a secret input, which its label leaves out and its owner must see."""
    return None


@singledispatch
def heading(move: Move[Any], /) -> str:
    """The menu of a panel that it is listed in."""
    return TARGETS if move.flags.attack else OTHER_MOVES


@heading.register
def _(_move: GiveStandingOrder) -> str:
    return "Standing orders"


@worded.register
def _(move: Decide, plan: tuple[Decision, str]) -> str:
    decision, choice = plan
    return f"{move.unit}: {CLOCK.questions[decision.kind].label(choice)}"


@worded.register
def _(move: SetHabit, _plan: object) -> str:
    if move.about == FIRING.key:
        return "Fire at will" if move.way == AT_WILL else "Ask before firing"
    return f"{move.about.capitalize()}: {move.way}"


@worded.register
def _(move: GiveStandingOrder, plan: Instruction | None) -> str:
    if move.orders in (None, "none"):
        return "Cancel the standing order"
    if move.target:
        where = (
            f"{move.target}'s jump point"
            if plan and plan.about and move.orders == "run for"
            else move.target
        )
    elif move.x:
        where = f"{move.x}, {move.y}"
    else:
        where = "a point" if move.orders == "run for" else "" if plan else "another"
    return dotted(
        f"{move.orders.capitalize()} {where}".strip(), move.until_contact and "until contact"
    )


@worded.register
def _(move: MoveUnits, _plan: object) -> str:
    if move.to:
        return "Get out" if move.to == OUT else f"Go to {move.to}"
    if move.toward:
        return f"Move toward {move.toward}"
    return {None: "Helm orders", "hold": "Let this move go by"}.get(
        move.orders, f"Fly {move.orders}"
    )


@worded.register
def _(move: PlaceUnits, _plan: object) -> str:
    return f"Place {move.unit} at {move.at or f'{move.x}, {move.y}'}"


@worded.register
def _(_move: Pass, go: Go) -> str:
    assert go.task.passing is not None
    return go.task.passing.label
