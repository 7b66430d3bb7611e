"""The buttons that the call and the panels share: to move the game on, and to turn a page."""

from collections.abc import Sequence
from typing import Literal

from bot.app.admin.encounters import End
from bot.app.transaction import AdminCommand, Transaction
from bot.render.post import Button, Control, Menu, say
from bot.render.reply import Announcement
from bot.render.text import dotted
from bot.render.turns.calls import choices
from rules.engine.events import Event
from rules.engine.orders import CommandFlags, Order
from rules.engine.phases import MOST_SUGGESTED
from rules.games.firefight.attack_builder import AttackDraft
from rules.turns.calls import Call, CallLine
from rules.turns.next_turn import CarryOn, DoMine, NextTurn, PlayOn

Part = Literal["choices", "habits", "build"]
"""The pages that there are besides the main ones."""
SHORT_MENU = 12


class Nudge(AdminCommand, verb="nudge", flags=CommandFlags(recalls=True), command=False):
    """The GM pings those who are awaited again."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        transaction.scene.require_gm("nudge")
        transaction.require_running().seats.called = []
        return [Announcement(say("A nudge from the GM."))]


def gm_buttons(call: Call) -> list[Button]:
    """When no unit is awaited. The first is blue."""
    due = call.due
    if due.verdict:
        choices = {"End with report": End.order(checks=True), "Play on": PlayOn.order()}
    elif due.unasked:
        choices = {"Go on": CarryOn.order()}
    else:
        choices = {
            "Next turn" if due.turn else "Begin": NextTurn.order(after=due.turn, checks=True)
        }
    return [
        Button(label, order.but(go=due.keys[0]), "secondary" if place else "primary", once=False)
        for place, (label, order) in enumerate(choices.items())
    ]


def buttons_for(call: Call, lines: Sequence[CallLine]) -> list[Button]:
    """For these of its goes. Exactly one is blue, and it moves the game on."""
    if not lines:
        return gm_buttons(call)
    choose = Button("Choose…", page(part="choices"), once=False)
    if len(lines) == 1 and (line := lines[0]).offers:
        is_secret = line.go.task.in_private and line.go.unit.position
        return [*choices(line)[: MOST_SUGGESTED - 1], choose] if is_secret else choices(line)
    keys = [each.key for each in lines]
    return [
        Button("Do mine", DoMine.order(goes=keys), "primary", once=False),
        choose,
    ]


def page(
    unit: int | None = None,
    *,
    table: bool = False,
    part: Part | None = None,
    draft: AttackDraft | None = None,
) -> Order:
    """A unit's page, the GM's page for the table, or with neither whichever fits the moment."""
    drafted = draft and draft.model_dump(mode="json")
    inputs = {"unit": None, "seat": unit, "table": table, "part": part, "draft": drafted}
    return Order(
        verb="play", inputs=inputs | {"building": None, "side": None, "menu": None, "start": 0}
    )


def menu(prompt: str, choices: Sequence[Button]) -> list[Menu]:
    """Discord takes no empty menu."""
    return [Menu(prompt, choices)] if choices else []


def in_parts(control: Control, shown: Order) -> Control:
    """A long menu shows a dozen choices, and its last choice leads to the next.

    `shown` is the order that drew the panel, which says where one of its menus starts.
    """
    if not isinstance(control, Menu) or len(control.choices) <= SHORT_MENU + 2:
        return control
    total, room = len(control.choices), SHORT_MENU

    def part(start: int) -> str:
        return f"{start + 1} to {min(start + room, total)} of {total}"

    starts = range(0, total, room)
    asked = shown.inputs["start"] if shown.inputs["menu"] == control.prompt else 0
    place = starts.index(asked) if asked in starts else 0
    start, following = starts[place], starts[(place + 1) % len(starts)]
    onward = shown.but(inputs=shown.inputs | {"menu": control.prompt, "start": following})
    choices = [*control.choices[start : start + room], Button(f"Show {part(following)}…", onward)]
    return Menu(dotted(control.prompt, part(start)), choices)
