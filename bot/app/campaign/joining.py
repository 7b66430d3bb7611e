"""Which channels a campaign is played in."""

from collections.abc import Sequence
from typing import Annotated

from bot.app.suggestions import FromTheStore
from bot.app.transaction import Chore, Transaction, encounter_of
from bot.render.notices import Announcement
from bot.render.post import Button, say
from bot.render.text import escape, small
from bot.store import campaigns, scenarios, story
from bot.store.campaigns import Link
from rules.basics.names import choose, fold
from rules.basics.refusal import Refusal, listing
from rules.engine.events import Event
from rules.engine.inputs import Unlisted
from rules.engine.orders import LASTING
from rules.files.soundness import require_distinct
from rules.state.campaign import MOST_HISTORY, MOST_NOTES, MOST_PREP, MOST_SCENARIOS, Charter
from rules.state.party import MOST_PEOPLE, Person

_NO_ROOM = "That campaign has no room for all that this channel holds. Erase some first."


def _choices(transaction: Transaction) -> dict[str, tuple[int, Charter]]:
    """The caller's own, and the parent channel's if it is open or they manage the thread."""
    db, caller = transaction.db, transaction.caller
    link = campaigns.link_of(db, caller.parent) if caller.parent else None
    found = dict[str, tuple[int, Charter]]()
    for id, charter in campaigns.on_shelf(db, caller.shelf).items():
        is_parents = link and id == link.campaign and (caller.manages_channel or not charter.gms)
        if is_parents or caller.user in charter.gms:
            is_taken = fold(charter.name) in map(fold, found)
            found[f"{charter.name} #{len(found) + 1}" if is_taken else charter.name] = id, charter
    return found


class UseCampaign(Chore, verb="campaign use", manner=LASTING):
    """GM: bring your campaign to this channel or thread. By default it becomes a prep room."""

    name: Annotated[str, FromTheStore(lambda transaction, _: _choices(transaction))] | None = None
    """Which one. By default the parent channel's, or your only one"""
    prep: bool | None = None
    """False if players play here. In a prep room, nothing reaches their sheets or the story"""
    campaign: Unlisted[int | None] = None
    """The one that a button was made for"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, ledger, caller = transaction.db, transaction.ledger, transaction.caller
        campaign, charter = self._chosen(transaction)
        campaigns.charter_of(db, campaign)  # So that it is watched.
        if campaign == ledger.id:
            return self._switch(transaction)
        parents = campaigns.link_of(db, caller.parent) if caller.parent else None
        if self.prep is None and parents and parents.campaign == campaign:
            link, follows = parents, caller.parent
        else:
            link, follows = Link(campaign, prep=self.prep is not False), None
        joined: list[Person] = []
        if not ledger.id:
            ledger.require_channel_gm("choose its campaign")
        elif ledger.home != caller.channel:
            ledger.require_may_run("choose this thread's campaign")
        elif ledger.charter.started:
            _require_may_leave(transaction)
        else:
            joined = _take_in(transaction, campaign, prep=link.prep)
        campaigns.link(db, caller.channel, link, follows=follows)
        ledger.prep = False  # The reply says what it is now.
        return [_announce(charter, link, joined)]

    def _chosen(self, transaction: Transaction) -> tuple[int, Charter]:
        ledger, parent = transaction.ledger, transaction.caller.parent
        if self.campaign:
            if self.campaign != ledger.id:
                raise Refusal("That campaign is no longer played here.")
            return self.campaign, ledger.charter
        if not (choices := _choices(transaction)):
            raise Refusal(
                "You are the GM of no campaign on this server.",
                "Ask its GM to do this, or begin your own with /campaign start.",
            )
        if self.name:
            return choose(self.name, choices, "campaign of yours")
        link = campaigns.link_of(transaction.db, parent) if parent else None
        started = [each for each in choices.values() if each[1].started]
        likely = (
            [each for each in started if each[0] == ledger.id and self.prep is not None]
            or [each for each in choices.values() if link and each[0] == link.campaign]
            or started
            or [*choices.values()]
        )
        if len(likely) > 1:
            raise Refusal(f"Add the name option: {listing(choices)}.")
        return likely[0]

    def _switch(self, transaction: Transaction) -> Sequence[Event]:
        """To a prep room, or from one."""
        ledger, channel = transaction.ledger, transaction.caller.channel
        if self.prep in (None, ledger.prep):
            kind = "This is a prep room of" if ledger.prep else "This channel already plays"
            raise Refusal(f"{kind} {ledger.charter.name}.", "The prep option changes that.")
        ledger.require_named_gm("say where players play")
        if self.prep:
            _require_party_elsewhere(transaction)
        ledger.prep = not ledger.prep
        joined = [] if ledger.prep else _make_real(transaction)
        link = Link(ledger.id, ledger.prep)
        campaigns.link(transaction.db, channel, link)
        return [_announce(ledger.charter, link, joined)]


def _announce(charter: Charter, link: Link, joined: Sequence[Person]) -> Event:
    name, names = escape(charter.name), listing((escape(each.name) for each in joined), "and")
    if not link.prep:
        news = f"**{name}** is now played here too."
        others = "If another of its channels is private, type `/campaign use prep:True` there."
        return Announcement(say(news, names and f"Joining its party: {names}.", small(others)))
    for_players = UseCampaign.order(prep=False, campaign=link.campaign)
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
    db, ledger, record = transaction.db, transaction.ledger, transaction.running
    rooms = {transaction.caller.channel, *campaigns.threads_of(db, transaction.caller.channel)}
    rehearsed = campaigns.only_rehearsed(db, ledger.require())
    made = {person.id: person for room, person in rehearsed if room in rooms}
    _require_room_for([*ledger.originals.values(), *made.values()])
    ledger.store_originals(made)
    ledger.drop_copies(made if ledger.rehearsing else ledger.copies)
    if record:
        stored = encounter_of(db, record)
        sitting = {seat.person for unit in stored.units for seat in unit.crew}
        ledger.seat(record.id, sitting & made.keys())
    story.release(db, ledger.require(), transaction.caller.channel)
    return [*made.values()]


def _require_room_for(people: Sequence[Person]) -> None:
    require_distinct("characters", [person.name for person in people])
    if len({person.id for person in people}) < len(people) or len(people) > MOST_PEOPLE:
        raise Refusal(_NO_ROOM)


def _take_in(transaction: Transaction, campaign: int, *, prep: bool) -> list[Person]:
    """A campaign that was never started joins the other, so that nothing in it is stranded.

    In a prep room, its characters and its story are kept from the players.
    """
    db, ledger, here = transaction.db, transaction.ledger, transaction.caller.channel
    own, people = ledger.require(), [*ledger.originals.values()]
    if ledger.charter.gms:
        ledger.require_named_gm("join it to another")
    else:
        ledger.require_channel_gm("choose its campaign")
    _require_room_for([*(person for person, _ in campaigns.people(db, campaign)), *people])
    saved = [*scenarios.saved(db, campaign), *scenarios.saved(db, own)]
    if (
        len(saved) > MOST_SCENARIOS
        or sum(each.size for each in saved) > MOST_PREP
        or story.notes(db, campaign) + story.notes(db, own) > MOST_NOTES
        or story.history(db, campaign) + story.history(db, own) > MOST_HISTORY
    ):
        raise Refusal(_NO_ROOM)
    if prep:
        story.hold_back(db, own, here)
        for person in people:
            campaigns.erase_person(db, own, person.id)
            campaigns.put_copy(db, own, here, person.id, person)
    campaigns.merge(db, own, into=campaign)
    return people


def _require_may_leave(transaction: Transaction) -> None:
    transaction.ledger.require_may_run("take this channel out of it")
    _require_party_elsewhere(transaction)


def _require_party_elsewhere(transaction: Transaction) -> None:
    if (record := transaction.running) and transaction.ledger.seated_in(record.id):
        raise Refusal("Its characters are in the encounter here. End that first.")


class LeaveCampaign(Chore, verb="campaign leave"):
    """GM: stop playing the campaign in this channel or thread. Nothing of it is erased."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        ledger, caller = transaction.ledger, transaction.caller
        ledger.require()
        if not ledger.charter.gms:
            raise Refusal(
                "This campaign is open, so nobody could return to it. /campaign start first."
            )
        _require_may_leave(transaction)
        campaigns.link(transaction.db, caller.channel, Link(None))
        ledger.prep = False
        news = f"**{escape(ledger.charter.name)}** is no longer played here."
        return [Announcement(say(news, small("Its GM can bring it back with `/campaign use`.")))]
