"""`/campaign`: starting one, naming its GMs, exporting it, importing it and erasing it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.app import story
from bot.app.admin import lookup
from bot.app.admin.confirming import AsksFirst
from bot.app.transaction import AdminCommand, Transaction
from bot.render.post import Button, File, say
from bot.render.reply import Announcement, Whisper
from bot.render.text import bold, dotted, escape, file_name, small
from bot.store import campaigns, channels, log, scenarios, stories
from rules.basics.model import build
from rules.basics.refusal import Refusal, count, listing
from rules.campaign.characters import Create
from rules.engine.events import Event
from rules.engine.inputs import Member, Text
from rules.engine.orders import LASTING, LOOK, CommandFlags, Order
from rules.files.campaign import CampaignFile, campaign_from, read_campaign, write_campaign
from rules.files.upload import Upload
from rules.formats.versions import stamped
from rules.state.campaign import MOST_GMS, Campaign, Passage, Prepared


def copy_for_the_caller(transaction: Transaction) -> File:
    """It holds only the secrets that they may read, and names no GM."""
    transaction.db.require_worker()
    records = transaction.records
    saved = [
        Prepared(
            name=each.name,
            author=each.author,
            shared=each.shared,
            encounter=scenarios.encounter(transaction.db, each),
        )
        for each in lookup.known_scenarios(transaction)
    ]
    told = story.passages(transaction, secrets=True)
    people, campaign = records.for_the_callers_file(), Campaign(name=records.campaign.name)
    file = CampaignFile(charter=campaign, people=people, scenarios=saved, story=told)
    return File(file_name(records.campaign.name, "json"), write_campaign(file))


def not_in_the_file(transaction: Transaction) -> str:
    """Warns a GM of characters who exist only in a prep room, which an export leaves out."""
    records = transaction.records
    made = campaigns.only_rehearsed(transaction.db, records.require())
    if not (made and records.is_named_gm):
        return ""
    names = listing((escape(person.name) for _, person in made), "and")
    return (
        f"\nOnly in a prep room, and so in no file: {names}. "
        "`/campaign use prep:False` there brings them into the party."
    )


class ExportCampaign(AdminCommand, verb="campaign export", flags=LOOK):
    """Get the campaign as a JSON file, privately. Only a GM's copy holds its secrets."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        records = transaction.records
        records.require()
        is_gm = records.is_named_gm or lookup.known_scenarios(transaction)
        post = say(
            f"{bold(records.campaign.name)}, with "
            f"{count(len(records.characters), 'character')} and the story so far."
            f"{not_in_the_file(transaction)}",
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
    AsksFirst, verb="campaign import", flags=CommandFlags(slow=True, lasting=True), command=False
):
    """It takes the place of the channel's campaign, whose file the caller is then given."""

    export: dict[str, Any]

    def run(self, transaction: Transaction) -> Sequence[Event]:
        records, caller = transaction.records, transaction.caller
        log.forget_prompts(transaction.db, caller.channel, caller.user, self.verb)
        file, events = campaign_from(self.export), list[Event]()
        if not records.id:
            records.require_channel_gm("start a campaign here")
        else:
            records.require_named_gm("replace it")
            records.require_in_sight_of_players("replace the campaign")
            warning = (
                f"This replaces {bold(records.campaign.name)}: "
                f"its party, scenarios and story.{not_in_the_file(transaction)}"
            )
            if question := self.ask_first(records.id, warning, "Replace the campaign"):
                return question
            if records.in_play:
                raise Refusal("Its characters are in a running encounter. End that first.")
            old = copy_for_the_caller(transaction)
            events.append(Whisper(say("The campaign that it replaced, as it was.", files=[old])))
        _restore(transaction, file)
        news = (
            f"{bold(file.charter.name)} is imported, with "
            f"{count(len(records.characters), 'character')}. It is run by "
            f"{escape(listing(records.campaign.gms.values(), 'and'))}."
        )
        return [Announcement(say(news)), *events]


def _restore(transaction: Transaction, file: CampaignFile) -> None:
    """The file's secrets become the GMs', since whoever holds the file has read them.

    The campaign keeps its own GMs, whatever the file says.
    """
    db, records = transaction.db, transaction.records
    records.start({"name": file.charter.name})
    id, shared = records.require(), {"shared": True}
    people = {person.id: person for person in file.people}
    records.store_originals(dict.fromkeys(records.originals) | people)
    for old in scenarios.saved(db, id):
        scenarios.remove(db, id, old)
    for saved in file.scenarios:
        scenarios.put(db, id, saved.but(**shared))
    told = [
        Passage(
            fight=each.fight and each.fight.but(**shared, running=False),
            lines=tuple(line.but(**shared) for line in each.lines),
        )
        for each in file.story
    ]
    stories.replace(db, id, told)


def new_character() -> Button:
    return Button(
        "Make a character…", Create.order(name=""), once=False, asks=("name", "race", "sheet")
    )


class StartCampaign(AdminCommand, verb="campaign start"):
    """Start a campaign in this channel, with you as its GM. It keeps any characters made here."""

    name: Text | None = None
    """What to call it. Its GM can rename it this way"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        records, caller = transaction.records, transaction.caller
        if records.campaign.started or (records.campaign.gms and not records.is_gm):
            return self._rename(transaction)
        if not records.campaign.gms:
            records.require_channel_gm("start a campaign here")
        records.start(self.given("name"))
        names = [escape(person.name) for person in records.people.values() if not person.npc]
        party = listing(names, "and")
        post = say(
            f"{bold(records.campaign.name)} begins, with {escape(caller.name)} as its GM.",
            party and f"The party: {party}.",
            small("Only its GMs start encounters here now. Players: make your characters."),
            buttons=[replace(new_character(), style="primary")],
        )
        return [Announcement(post)]

    def _rename(self, transaction: Transaction) -> Sequence[Event]:
        records, old = transaction.records, transaction.records.campaign
        if not (records.is_gm and self.name) or self.name == old.name:
            raise Refusal(
                f"{old.name} is being played here, run by {listing(old.gms.values(), 'and')}.",
                "For another campaign, use another channel, or /campaign leave first.",
            )
        records.require_in_sight_of_players("rename it")
        records.amend(build(Campaign, dict(old) | {"name": self.name}))
        news = f"{escape(old.name)} is now called {bold(records.campaign.name)}."
        return [Announcement(say(news, small("Its party and its story are as they were.")))]


class ShowCampaign(AdminCommand, verb="campaign show", flags=LOOK):
    """See this channel's campaign: its GMs, its party and what it holds."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        records = transaction.records
        links = campaigns.links_to(transaction.db, records.require()).values()
        rooms = sum(link.prep for link in links)
        gms, saved = records.campaign.gms.values(), len(lookup.known_scenarios(transaction))
        living = [escape(person.name) for person in transaction.scene.party.living]
        open_to_all = "It is open: whoever runs the encounter is GM, until `/campaign start`."
        post = say(
            dotted(
                bold(records.campaign.name),
                records.is_gm and count(len(links) - rooms, "channel"),
                records.is_gm and rooms and count(rooms, "prep room"),
                saved and count(saved, "saved scenario"),
            ),
            f"Run by {escape(listing(gms, 'and'))}." if gms else open_to_all,
            f"The party: {listing(living, 'and', 30) or 'nobody yet'}.",
        )
        return [Whisper(post)]


class NameCampaignGm(AdminCommand, verb="campaign gm"):
    """Add or remove a GM of the campaign. Someone with Manage Channels can add themselves."""

    player: Member | None = None
    """Who becomes a GM. By default you"""
    remove: bool = False
    """Stand them down instead"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        records, caller = transaction.records, transaction.caller
        who = self.player or Member(id=caller.user, name=caller.name)
        gms = dict(records.campaign.gms)
        records.require()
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
        records.amend(records.campaign.but(gms=gms))
        self._follow_in_the_fights(transaction, who)
        now = "no longer" if self.remove else "now"
        news = f"{escape(who.name)} is {now} a GM of {escape(records.campaign.name)}."
        return [Announcement(say(news))]

    def _require_may_step_in(self, transaction: Transaction, who: Member) -> None:
        """A moderator can make themselves a GM, but only where the players will see it."""
        records, caller = transaction.records, transaction.caller
        if not (caller.manages_channel and who.id == caller.user and not self.remove):
            records.require_named_gm("name its GMs")
        records.require_in_sight_of_players("become its GM")
        parents = records.parent_link()
        if parents and parents.campaign_id == records.id and not parents.prep:
            raise Refusal("Become its GM in the channel itself, where its players will see it.")

    def _follow_in_the_fights(self, transaction: Transaction, who: Member) -> None:
        """Change the GMs of every running encounter too, so that one removed sees no secrets."""
        db, records = transaction.db, transaction.records
        others = campaigns.links_to(db, records.require()).keys() - {transaction.channel.id}
        latest = [channels.load_channel(db, channel).latest for channel in others]
        for record in (each for each in (transaction.running, *latest) if each and each.running):
            seats, gms = record.seats, records.campaign.gms
            kept = [gm for gm in seats.gms if gm != who.id]
            seats.gms = ((kept or [*gms]) if self.remove else [*kept, who.id])[:MOST_GMS]
            seats.names |= gms
            channels.save_seats(db, record)
        if transaction.running:
            transaction.stale_boards.append(transaction.running.id)


class EraseCampaign(AsksFirst, verb="campaign erase", flags=LASTING):
    """GM: erase the campaign, with its characters, scenarios and story. It asks first."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        records = transaction.records
        campaign_id, name = records.require(), escape(records.campaign.name)
        records.require_named_gm("erase it")
        records.require_in_sight_of_players("erase the campaign")
        warning = (
            f"This erases **{name}** in all of its channels, for good: "
            f"{count(len(records.characters), 'character')}, its scenarios and its story."
            f"{not_in_the_file(transaction)}"
        )
        if question := self.ask_first(campaign_id, warning, "Erase the campaign"):
            return question
        copy = copy_for_the_caller(transaction)
        campaigns.erase(transaction.db, campaign_id)
        news = say(f"{escape(transaction.caller.name)} erased **{name}**. Its encounters stay.")
        advice = say("`/campaign import` brings it back.", files=[copy])
        return [Announcement(news), Whisper(advice)]
