"""The buttons that move the game on, which the call and the panels share."""

from collections.abc import Sequence

from bot.app.chores.encounters import End
from bot.app.transaction import Chore, Transaction
from bot.render.leading.calls import choices
from bot.render.notices import Announcement
from bot.render.post import Button, say
from rules.engine.events import Event
from rules.engine.orders import Manner
from rules.leading.calls import Call, Summons
from rules.leading.goes import CarryOn, DoMine, PlayOn
from rules.leading.next_turn import NextTurn


class Nudge(Chore, verb="nudge", manner=Manner(recalls=True), command=False):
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
        choices = {"Restart the autopilot": CarryOn.order()}
    else:
        choices = {"Next turn" if due.turn else "Begin": NextTurn.order(after=due.turn)}
    return [
        Button(label, order.but(go=due.keys[0]), "secondary" if place else "primary", once=False)
        for place, (label, order) in enumerate(choices.items())
    ]


def buttons_for(call: Call, summonses: Sequence[Summons]) -> list[Button]:
    """For these of its goes. Exactly one is blue, and it moves the game on."""
    if not summonses:
        return gm_buttons(call)
    if len(summonses) == 1 and summonses[0].offers:
        return choices(summonses[0])
    keys = [each.key for each in summonses]
    return [Button("Do mine", DoMine.order(goes=keys), "primary", once=False)]
