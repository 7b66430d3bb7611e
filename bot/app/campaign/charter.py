"""`/campaign`: starting one, naming its GMs, and erasing it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.campaign.files import copy_for_the_caller, not_in_the_file
from bot.app.chores import prepared
from bot.app.chores.confirming import AsksFirst
from bot.app.transaction import Chore, Transaction
from bot.render.notices import Announcement, Whisper
from bot.render.post import Button, say
from bot.render.text import dotted, escape, small
from bot.store import campaigns, channels
from rules.basics.model import build
from rules.basics.refusal import Refusal, count, listing
from rules.campaign.characters import Create
from rules.engine.events import Event
from rules.engine.inputs import Member, Text
from rules.engine.orders import LASTING, LOOK
from rules.state.campaign import MOST_GMS, Charter


def new_character() -> Button:
    return Button(
        "Make a character…", Create.order(name=""), once=False, asks=("name", "race", "sheet")
    )


class StartCampaign(Chore, verb="campaign start"):
    """Start a campaign in this channel, with you as its GM. It keeps any characters made here."""

    name: Text | None = None
    """What to call it. Its GM can rename it this way"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        ledger, caller = transaction.ledger, transaction.caller
        if ledger.charter.started or (ledger.charter.gms and not ledger.is_gm):
            return self._rename(transaction)
        if not ledger.charter.gms:
            ledger.require_channel_gm("start a campaign here")
        gms = ledger.charter.gms or {caller.user: caller.name}
        charter = build(Charter, self.given("name") | {"gms": gms, "started": True})
        if ledger.id:
            ledger.amend(charter)
        else:
            ledger.found(charter, caller.channel)
        party = listing((escape(person.name) for person in ledger.people.values()), "and")
        post = say(
            f"**{escape(charter.name)}** begins, with {escape(caller.name)} as its GM.",
            party and f"The party: {party}.",
            small("Only its GMs start encounters here now. Players: make your characters."),
            buttons=[replace(new_character(), style="primary")],
        )
        return [Announcement(post)]

    def _rename(self, transaction: Transaction) -> Sequence[Event]:
        ledger, old = transaction.ledger, transaction.ledger.charter
        if not (ledger.is_gm and self.name) or self.name == old.name:
            raise Refusal(
                f"{old.name} is being played here, run by {listing(old.gms.values(), 'and')}.",
                "For another campaign, use another channel, or /campaign leave first.",
            )
        ledger.require_in_sight_of_players("rename it")
        ledger.amend(build(Charter, dict(old) | {"name": self.name}))
        news = f"{escape(old.name)} is now called **{escape(ledger.charter.name)}**."
        return [Announcement(say(news, small("Its party and its story are as they were.")))]


class ShowCampaign(Chore, verb="campaign show", manner=LOOK):
    """See this channel's campaign: its GMs, its party and what it holds."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        ledger = transaction.ledger
        links = campaigns.links_to(transaction.db, ledger.require()).values()
        rooms = sum(link.prep for link in links)
        gms, saved = ledger.charter.gms.values(), len(prepared.known(transaction))
        living = [escape(person.name) for person in transaction.scene.party.living]
        open_to_all = "It is open: whoever runs the encounter is GM, until `/campaign start`."
        post = say(
            dotted(
                f"**{escape(ledger.charter.name)}**",
                ledger.is_gm and count(len(links) - rooms, "channel"),
                ledger.is_gm and rooms and count(rooms, "prep room"),
                saved and count(saved, "saved scenario"),
            ),
            f"Run by {escape(listing(gms, 'and'))}." if gms else open_to_all,
            f"The party: {listing(living, 'and', 30) or 'nobody yet'}.",
        )
        return [Whisper(post)]


class NameCampaignGm(Chore, verb="campaign gm"):
    """Add or remove a GM of the campaign. Someone with Manage Channels can add themselves."""

    player: Member | None = None
    """Who becomes a GM. By default you"""
    remove: bool = False
    """Stand them down instead"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        ledger, caller = transaction.ledger, transaction.caller
        who, gms = self.player or Member(id=caller.user, name=caller.name), dict(ledger.charter.gms)
        ledger.require()
        if not gms:
            raise Refusal("This campaign is open, and has no GMs. /campaign start makes you one.")
        if caller.user not in gms:
            self._require_may_step_in(transaction, who)
            gms = dict([*gms.items()][: MOST_GMS - 1])
        if self.remove:
            if who.id not in gms or len(gms) == 1:
                raise Refusal("Name a co-GM to remove. A campaign always keeps one GM.")
            if who.id == next(iter(gms)) != caller.user and not caller.manages_channel:
                raise Refusal("Only its first GM, or Manage Channels, can stand that GM down.")
            del gms[who.id]
        elif who.id in gms:
            return [Whisper(say(f"Its GMs: {escape(listing(gms.values(), 'and'))}."))]
        elif len(gms) >= MOST_GMS:
            raise Refusal(f"A campaign has at most {MOST_GMS} GMs. Remove one first.")
        else:
            gms[who.id] = who.name
        ledger.amend(ledger.charter.model_copy(update={"gms": gms}))
        self._follow_in_the_fights(transaction, who)
        now = "no longer" if self.remove else "now"
        return [
            Announcement(say(f"{escape(who.name)} is {now} a GM of {escape(ledger.charter.name)}."))
        ]

    def _require_may_step_in(self, transaction: Transaction, who: Member) -> None:
        """A moderator can make themselves a GM, but only where the players will see it."""
        ledger, caller = transaction.ledger, transaction.caller
        if not (caller.manages_channel and who.id == caller.user and not self.remove):
            ledger.require_named_gm("name its GMs")
        ledger.require_in_sight_of_players("become its GM")
        parents = campaigns.link_of(transaction.db, caller.parent) if caller.parent else None
        if parents and parents.campaign == ledger.id and not parents.prep:
            raise Refusal("Become its GM in the channel itself, where its players will see it.")

    def _follow_in_the_fights(self, transaction: Transaction, who: Member) -> None:
        """In every channel of the campaign, so that a GM who is removed keeps no secret."""
        db, ledger = transaction.db, transaction.ledger
        others = campaigns.links_to(db, ledger.require()).keys() - {transaction.channel.id}
        latest = [channels.load_channel(db, channel).latest for channel in others]
        for record in (each for each in (transaction.running, *latest) if each and each.running):
            seats, gms = record.seats, ledger.charter.gms
            kept = [gm for gm in seats.gms if gm != who.id]
            seats.gms = ((kept or [*gms]) if self.remove else [*kept, who.id])[:MOST_GMS]
            seats.names |= gms
            channels.save_seats(db, record)
        if transaction.running:
            transaction.stale_boards.append(transaction.running.id)


class EraseCampaign(AsksFirst, verb="campaign erase", manner=LASTING):
    """GM: erase the campaign, with its characters, scenarios and story. It asks first."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        ledger = transaction.ledger
        campaign, name = ledger.require(), escape(ledger.charter.name)
        ledger.require_named_gm("erase it")
        ledger.require_in_sight_of_players("erase the campaign")
        warning = (
            f"This erases **{name}** in all of its channels, for good: "
            f"{count(len(ledger.originals), 'character')}, its scenarios and its story."
            f"{not_in_the_file(transaction)}"
        )
        if question := self.ask_first(campaign, warning, "Erase the campaign"):
            return question
        copy = copy_for_the_caller(transaction)
        campaigns.erase(transaction.db, campaign)
        news = say(f"{escape(transaction.caller.name)} erased **{name}**. Its encounters stay.")
        return [
            Announcement(news),
            Whisper(say("`/campaign import` brings it back.", files=[copy])),
        ]
