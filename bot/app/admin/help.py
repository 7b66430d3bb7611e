"""`/help`: a few screens, with buttons between them."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from bot.app.transaction import AdminCommand, Transaction
from bot.render.guide.help import TOPICS, game_of, linked
from bot.render.post import PLAY, Link, Post, say
from bot.render.reply import Whisper
from bot.store import bot_state
from rules.basics.names import pick
from rules.engine.events import Event
from rules.engine.orders import LOOK
from rules.engine.suggestions import one_of
from rules.state.encounter import Encounter

_LABELS = {"gm": "GM"}


class Help(AdminCommand, verb="help", flags=LOOK):
    """How to play with Babcom."""

    topic: Annotated[str, one_of(*TOPICS)] | None = None
    """A role or a game"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        return [Whisper(self.screen(transaction))]

    def screen(self, transaction: Transaction) -> Post:
        """The first screen adds the page of the game in play, and what the bot lacks here."""
        topic, scene = pick(self.topic or "start", TOPICS, "help topic"), transaction.scene
        pages, lacks = [TOPICS[topic]], transaction.caller.bot_lacks
        between = "campaign" if transaction.records.campaign.gms else None
        if topic == "start" and (game := _game_in_play(scene.encounter.in_sight()) or between):
            pages[0] = "\n".join([*pages[0].splitlines()[:3], TOPICS[game]])
        if topic in ("start", "gm") and lacks and (scene.gm or not scene.running):
            pages.append(f"**In this channel:** {lacks}")
        others = [Link(_LABELS.get(t, t.capitalize()), f"help:{t}") for t in TOPICS if t != topic]
        text = linked("\n".join(pages), bot_state.command_ids(transaction.db))
        return say(text, buttons=[PLAY, *others])


def _game_in_play(view: Encounter) -> str | None:
    """The one that most of its units belong to."""
    games = Counter(game_of(unit.sheet) for unit in view.units)
    return games.most_common(1)[0][0] if games else None
