"""A campaign out to a file, and in from one."""

from collections.abc import Sequence
from typing import Any

from bot.app import chronicle
from bot.app.chores import prepared
from bot.app.chores.confirming import AsksFirst
from bot.app.transaction import Chore, Transaction
from bot.render.notices import Announcement, Whisper
from bot.render.post import File, say
from bot.render.text import escape, file_name, small
from bot.store import campaigns, log, scenarios, story
from rules.basics.refusal import Refusal, count, listing
from rules.engine.events import Event
from rules.engine.orders import LOOK, Manner, Order
from rules.files.campaign import Campaign, campaign_from, read_campaign, write_campaign
from rules.files.upload import Upload
from rules.formats.versions import stamped
from rules.state.campaign import Charter, Passage, Prepared


def copy_for_the_caller(transaction: Transaction) -> File:
    """It holds only the secrets that they may read, and names no GM."""
    transaction.db.require_worker()
    ledger = transaction.ledger
    saved = [
        Prepared(
            name=each.name,
            author=each.author,
            shared=each.shared,
            encounter=scenarios.encounter(transaction.db, each),
        )
        for each in prepared.known(transaction)
    ]
    told = chronicle.passages(transaction, secrets=True)
    people, charter = [*ledger.originals.values()], Charter(name=ledger.charter.name)
    campaign = Campaign(charter=charter, people=people, scenarios=saved, story=told)
    return File(file_name(ledger.charter.name, "json"), write_campaign(campaign))


def not_in_the_file(transaction: Transaction) -> str:
    """For a GM. A file holds the real party, since importing it shows them to the players."""
    ledger = transaction.ledger
    made = campaigns.only_rehearsed(transaction.db, ledger.require())
    if not (made and transaction.caller.user in ledger.charter.gms):
        return ""
    names = listing((escape(person.name) for _, person in made), "and")
    return (
        f"\nOnly in a prep room, and so in no file: {names}. "
        "`/campaign use prep:False` there brings them into the party."
    )


class ExportCampaign(Chore, verb="campaign export", manner=LOOK):
    """Get the campaign as a JSON file, privately. Only a GM's copy holds its secrets."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        ledger = transaction.ledger
        ledger.require()
        is_gm = transaction.caller.user in ledger.charter.gms or prepared.known(transaction)
        post = say(
            f"**{escape(ledger.charter.name)}**, with {count(len(ledger.originals), 'character')} "
            f"and the story so far.{not_in_the_file(transaction)}",
            small("`/campaign import` brings it back, here or on any server."),
            small("This is the GM's copy: it holds your scenarios and secrets.") if is_gm else None,
            files=[copy_for_the_caller(transaction)],
        )
        return [Whisper(post)]


def order_for(name: str, content: bytes, transaction: Transaction) -> Order:
    transaction.db.require_worker()
    found = read_campaign(Upload.of(name, content))
    return ImportCampaign.order(export=stamped(found.model_dump(mode="json")))


class ImportCampaign(
    AsksFirst, verb="campaign import", manner=Manner(slow=True, lasting=True), command=False
):
    """It takes the place of the channel's campaign, whose file the caller is then given."""

    export: dict[str, Any]

    def run(self, transaction: Transaction) -> Sequence[Event]:
        ledger, caller = transaction.ledger, transaction.caller
        log.forget_prompts(transaction.db, caller.channel, caller.user, self.verb)
        campaign, events = campaign_from(self.export), list[Event]()
        if not ledger.id:
            ledger.require_channel_gm("start a campaign here")
        else:
            ledger.require_named_gm("replace it")
            ledger.require_in_sight_of_players("replace the campaign")
            warning = (
                f"This replaces **{escape(ledger.charter.name)}**: its party, scenarios and story."
                f"{not_in_the_file(transaction)}"
            )
            if question := self.ask_first(ledger.id, warning, "Replace the campaign"):
                return question
            if ledger.in_play:
                raise Refusal("Its characters are in a running encounter. End that first.")
            old = copy_for_the_caller(transaction)
            events.append(Whisper(say("The campaign that it replaced, as it was.", files=[old])))
        _restore(transaction, campaign)
        news = (
            f"**{escape(campaign.charter.name)}** is imported, with "
            f"{count(len(campaign.people), 'character')}. It is run by "
            f"{escape(listing(ledger.charter.gms.values(), 'and'))}."
        )
        return [Announcement(say(news)), *events]


def _restore(transaction: Transaction, campaign: Campaign) -> None:
    """Whoever holds the file has read its secrets, which so become the GMs'.

    A file never changes who those are, whatever it says.
    """
    db, ledger, caller = transaction.db, transaction.ledger, transaction.caller
    gms = ledger.charter.gms or {caller.user: caller.name}
    charter = Charter(name=campaign.charter.name, gms=gms, started=True)
    if ledger.id:
        ledger.amend(charter)
    else:
        ledger.found(charter, caller.channel)
    id, shared = ledger.require(), {"shared": True}
    people = {person.id: person for person in campaign.people}
    ledger.store_originals(dict.fromkeys(ledger.originals) | people)
    for old in scenarios.saved(db, id):
        scenarios.remove(db, id, old)
    for saved in campaign.scenarios:
        scenarios.put(db, id, saved.model_copy(update=shared))
    told = [
        Passage(
            fight=each.fight and each.fight.model_copy(update=shared | {"running": False}),
            lines=tuple(line.model_copy(update=shared) for line in each.lines),
        )
        for each in campaign.story
    ]
    story.replace(db, id, told)
