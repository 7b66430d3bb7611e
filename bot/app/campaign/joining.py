"""Which channels a campaign is played in."""

from collections.abc import Sequence
from typing import Annotated

from bot.app.suggestions import FromTheStore
from bot.app.transaction import AdminCommand, Transaction, encounter_of
from bot.render.post import Button, say
from bot.render.reply import Announcement
from bot.render.text import bold, escape, small
from bot.store import campaigns, scenarios, stories
from bot.store.campaigns import ChannelLink
from rules.basics.names import choose, fold
from rules.basics.refusal import Refusal, listing
from rules.engine.events import Event
from rules.engine.inputs import Unlisted
from rules.engine.orders import LASTING
from rules.files.campaign import require_valid_people
from rules.state.campaign import (
    MOST_HISTORY,
    MOST_NOTES,
    MOST_PREP,
    MOST_SCENARIOS,
    Campaign,
    Person,
)

_NO_ROOM = "That campaign has no room for all that this channel holds. Erase some first."


def _choices(transaction: Transaction) -> dict[str, tuple[int, Campaign]]:
    """The caller's own, and the parent channel's if it is open or they manage the thread."""
    db, caller = transaction.db, transaction.caller
    link = transaction.records.parent_link()
    found = dict[str, tuple[int, Campaign]]()
    for id, campaign in campaigns.on_server(db, caller.server_or_dm).items():
        is_parents = link and id == link.campaign_id
        may_take = caller.manages_channel or not campaign.gms
        if (is_parents and may_take) or caller.user in campaign.gms:
            is_taken = fold(campaign.name) in map(fold, found)
            name = f"{campaign.name} #{len(found) + 1}" if is_taken else campaign.name
            found[name] = id, campaign
    return found


class UseCampaign(AdminCommand, verb="campaign use", flags=LASTING):
    """GM: bring your campaign to this channel or thread. By default it becomes a prep room."""

    name: Annotated[str, FromTheStore(lambda transaction, _: _choices(transaction))] | None = None
    """Which one. By default the parent channel's, or your only one"""
    prep: bool | None = None
    """False if players play here. In a prep room, nothing reaches their sheets or the story"""
    campaign_id: Unlisted[int | None] = None
    """The one that a button was made for"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, records, caller = transaction.db, transaction.records, transaction.caller
        campaign_id, campaign = self._chosen(transaction)
        campaigns.load_campaign(db, campaign_id)  # So that it is watched.
        if campaign_id == records.id:
            return self._switch(transaction)
        parents = records.parent_link()
        if self.prep is None and parents and parents.campaign_id == campaign_id:
            link, follows = parents, caller.parent
        else:
            link, follows = ChannelLink(campaign_id, prep=self.prep is not False), None
        joined: list[Person] = []
        if not records.id:
            records.require_channel_gm("choose its campaign")
        elif records.home != caller.channel:
            records.require_may_run("choose this thread's campaign")
        elif records.campaign.started:
            _require_may_leave(transaction)
        else:
            joined = _take_in(transaction, campaign_id, prep=link.prep)
        campaigns.link(db, caller.channel, link, follows=follows)
        records.prep = False  # The reply says what it is now.
        return [_announce(campaign, link, joined)]

    def _chosen(self, transaction: Transaction) -> tuple[int, Campaign]:
        records = transaction.records
        if self.campaign_id:
            if self.campaign_id != records.id:
                raise Refusal("That campaign is no longer played here.")
            return self.campaign_id, records.campaign
        if not (choices := _choices(transaction)):
            raise Refusal(
                "You are the GM of no campaign on this server.",
                "Ask its GM to do this, or begin your own with /campaign start.",
            )
        if self.name:
            return choose(self.name, choices, "campaign of yours")
        link = records.parent_link()
        started = [each for each in choices.values() if each[1].started]
        likely = (
            [each for each in started if each[0] == records.id and self.prep is not None]
            or [each for each in choices.values() if link and each[0] == link.campaign_id]
            or started
            or [*choices.values()]
        )
        if len(likely) > 1:
            raise Refusal(f"Add the name option: {listing(choices)}.")
        return likely[0]

    def _switch(self, transaction: Transaction) -> Sequence[Event]:
        """To a prep room, or from one."""
        records, channel = transaction.records, transaction.caller.channel
        if self.prep in (None, records.prep):
            kind = "This is a prep room of" if records.prep else "This channel already plays"
            raise Refusal(f"{kind} {records.campaign.name}.", "The prep option changes that.")
        records.require_named_gm("say where players play")
        if self.prep:
            _require_party_elsewhere(transaction)
        records.prep = not records.prep
        joined = [] if records.prep else _make_real(transaction)
        link = ChannelLink(records.id, records.prep)
        campaigns.link(transaction.db, channel, link)
        return [_announce(records.campaign, link, joined)]


def _announce(campaign: Campaign, link: ChannelLink, joined: Sequence[Person]) -> Event:
    name, names = escape(campaign.name), listing((escape(each.name) for each in joined), "and")
    if not link.prep:
        news = f"**{name}** is now played here too."
        others = "If another of its channels is private, type `/campaign use prep:True` there."
        return Announcement(say(news, names and f"Joining its party: {names}.", small(others)))
    for_players = UseCampaign.order(prep=False, campaign_id=link.campaign_id)
    post = say(
        f"This is now a **prep room** of **{name}**.",
        "Everything here is a rehearsal. The party are copies, notes are secret, and nothing "
        "reaches the players' sheets or the story.",
        names and f"Only in this room, until players play here: {names}.",
        buttons=[Button("Players play here", for_players)],
    )
    return Announcement(post)


def _make_real(transaction: Transaction) -> list[Person]:
    """Characters who were made in the prep room or its threads join the party, and are returned."""
    db, records, record = transaction.db, transaction.records, transaction.running
    rooms = {transaction.caller.channel, *campaigns.threads_of(db, transaction.caller.channel)}
    rehearsed = campaigns.only_rehearsed(db, records.require())
    made = {person.id: person for room, person in rehearsed if room in rooms}
    _require_room_for([*records.originals.values(), *made.values()])
    records.store_originals(made)
    records.drop_copies(made if records.rehearsing else records.copies)
    if record:
        stored = encounter_of(db, record)
        sitting = {seat.person for unit in stored.units for seat in unit.crew}
        records.seat(record.id, sitting & made.keys())
    stories.release(db, records.require(), transaction.caller.channel)
    return [*made.values()]


def _require_room_for(people: Sequence[Person]) -> None:
    require_valid_people(people)
    if len({person.id for person in people}) < len(people):
        raise Refusal(_NO_ROOM)


def _take_in(transaction: Transaction, campaign_id: int, *, prep: bool) -> list[Person]:
    """A campaign that was never started joins the other, so that nothing in it is stranded.

    In a prep room, its characters and its story are kept from the players.
    """
    db, records, here = transaction.db, transaction.records, transaction.caller.channel
    own, people = records.require(), [*records.originals.values()]
    if records.campaign.gms:
        records.require_named_gm("join it to another")
    else:
        records.require_channel_gm("choose its campaign")
    _require_room_for([*(person for person, _ in campaigns.people(db, campaign_id)), *people])
    saved = [*scenarios.saved(db, campaign_id), *scenarios.saved(db, own)]
    if (
        len(saved) > MOST_SCENARIOS
        or sum(each.size for each in saved) > MOST_PREP
        or stories.count_notes(db, campaign_id) + stories.count_notes(db, own) > MOST_NOTES
        or stories.count_history(db, campaign_id) + stories.count_history(db, own) > MOST_HISTORY
    ):
        raise Refusal(_NO_ROOM)
    if prep:
        stories.hold_back(db, own, here)
        for person in records.characters:
            campaigns.erase_person(db, own, person.id)
            campaigns.put_copy(db, own, here, person.id, person)
    campaigns.merge(db, own, into=campaign_id)
    return [person for person in people if not person.npc]


def _require_may_leave(transaction: Transaction) -> None:
    transaction.records.require_may_run("take this channel out of it")
    _require_party_elsewhere(transaction)


def _require_party_elsewhere(transaction: Transaction) -> None:
    if (record := transaction.running) and transaction.records.seated_in(record.id):
        raise Refusal("Its characters are in the encounter here. End that first.")


class LeaveCampaign(AdminCommand, verb="campaign leave"):
    """GM: stop playing the campaign in this channel or thread. Nothing of it is erased."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        records, caller = transaction.records, transaction.caller
        records.require()
        if not records.campaign.gms:
            raise Refusal(
                "This campaign is open, so nobody could return to it. /campaign start first."
            )
        _require_may_leave(transaction)
        campaigns.link(transaction.db, caller.channel, ChannelLink(None))
        records.prep = False
        news = f"{bold(records.campaign.name)} is no longer played here."
        return [Announcement(say(news, small("Its GM can bring it back with `/campaign use`.")))]
