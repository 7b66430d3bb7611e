"""`/encounter forget`."""

from collections.abc import Sequence

from bot.app.chores.confirming import AsksFirst
from bot.app.transaction import Transaction
from bot.render.notices import Announcement, Erased
from bot.render.post import say
from bot.render.text import escape
from bot.store import channels
from rules.basics.refusal import Refusal, count
from rules.engine.events import Event

_EVERYTHING = "This erases every encounter, log and house rule of this channel, for good."


class Forget(AsksFirst, verb="encounter forget"):
    """Erase your encounters here, or with Manage Channels all of them. It asks first."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, channel, caller = transaction.db, transaction.channel, transaction.caller
        transaction.ledger.require_may_run("erase encounters")
        held = channels.encounters(db, channel.id)
        own = [id for id, seats in held if seats.gms[0] == caller.user]
        if not (own or caller.manages_channel):
            raise Refusal(
                "You have started no encounter here. Only someone with Manage Channels can erase "
                "other people's."
            )
        whole = caller.manages_channel or len(own) == len(held)
        yours = f"the {count(len(own), 'encounter')} that you ran here"
        if whole:
            stays = " The campaign and its story stay." if transaction.ledger.id else ""
            warning = f"{_EVERYTHING}{stays}"
            question = self.ask_first(("all", [id for id, _ in held]), warning, "Erase it all")
        else:
            warning = f"This erases {yours}, for good. Others' stay."
            question = self.ask_first(own, warning, "Erase mine")
        if question:
            return question
        board = None
        if (running := transaction.running) and (whole or running.id in own):
            board = running.board
            transaction.ledger.dismiss(running.id)
        if whole:
            channels.erase_channel(db, channel.id)
            news = "This channel's encounters, logs and house rules are erased."
        else:
            for id in own:
                channels.erase_encounter(db, channel.id, id)
            news = f"{escape(caller.name)} erased their own encounters and logs."
        return [Announcement(say(news)), Erased(board)]
