"""A channel's campaign, as one transaction finds it and changes it."""

from collections.abc import Iterable, Mapping, Set
from functools import cached_property

from bot.app.caller import Caller
from bot.store import campaigns, channels
from bot.store.campaigns import ChannelLink
from bot.store.channels import Channel
from bot.store.draft import Draft
from rules.basics.model import build
from rules.basics.refusal import Refusal
from rules.campaign.sheets import Change, Changes
from rules.state.campaign import Campaign, Party, Person

MOST_CAMPAIGNS = 200
"""On one server."""


def gms_of(db: Draft, channel: Channel) -> list[int]:
    """Its present or last GMs. Play solo makes none."""
    if channel.latest is None or not channel.latest.seats.solo:
        return channel.latest.seats.gms if channel.latest else []
    held = channels.encounters(db, channel.id)
    return next((seats.gms for _, seats in reversed(held) if not seats.solo), [])


class CampaignRecords:
    def __init__(self, db: Draft, caller: Caller, channel: Channel) -> None:
        self._db, self._caller, self._channel = db, caller, channel
        link = campaigns.link_of(db, channel.id)
        self.home = channel.id
        """The channel whose campaign it is: a thread's parent, unless the thread has a GM."""
        if link is None and caller.parent and not self.table_gms:
            self.home, link = caller.parent, campaigns.link_of(db, caller.parent)
        self.id = link.campaign_id if link else None
        self.prep = bool(link and link.prep)
        """Whether the channel is a prep room."""
        self.campaign = campaigns.load_campaign(db, self.id) if self.id else Campaign()
        found = campaigns.people(db, self.id) if self.id else []
        self.originals = {person.id: person for person, _ in found}
        """The campaign's characters, even where a rehearsal plays with copies of them."""
        self._fights = {person.id: fight for person, fight in found if fight}

    @property
    def rehearsing(self) -> bool:
        """An encounter that has been played in a prep room is a rehearsal wherever it goes on."""
        latest = self._channel.latest
        return self.prep or bool(latest and latest.running and latest.seats.rehearsal)

    @cached_property
    def copies(self) -> dict[int, Person | None]:
        return campaigns.copies(self._db, self.id, self._channel.id) if self.id else {}

    @property
    def people(self) -> dict[int, Person]:
        """The characters as they are in this channel."""
        if not self.rehearsing:
            return self.originals
        return {id: person for id, person in (self.originals | self.copies).items() if person}

    @property
    def characters(self) -> list[Person]:
        """The real party, without the GM's NPCs."""
        return [person for person in self.originals.values() if not person.npc]

    def for_the_callers_file(self) -> list[Person]:
        user = self._caller.user
        if self.is_named_gm:
            return [*self.originals.values()]
        return [each if each.player == user else each.as_others_see() for each in self.characters]

    @cached_property
    def table_gms(self) -> list[int]:
        return gms_of(self._db, self._channel)

    @property
    def is_gm(self) -> bool:
        """In an open campaign, the channel's present or last GM stands in."""
        return self._caller.user in (self.campaign.gms or self._home_gms)

    @property
    def is_named_gm(self) -> bool:
        return self._caller.user in self.campaign.gms

    def parent_link(self) -> ChannelLink | None:
        """In a thread, the link of its parent channel."""
        return campaigns.link_of(self._db, self._caller.parent) if self._caller.parent else None

    @property
    def _home_gms(self) -> list[int]:
        if self.home == self._channel.id:
            return gms_of(self._db, self._channel)
        return gms_of(self._db, channels.load_channel(self._db, self.home))

    @property
    def in_play(self) -> bool:
        """Whether any character is in a running encounter."""
        return bool(self._fights)

    def party(self) -> Party:
        if not self.id:
            return Party(gm=self._caller.user in self.table_gms)
        latest = self._channel.latest
        away = set[int]()
        if not self.rehearsing:
            away = {id for id, fight in self._fights.items() if not latest or fight != latest.id}
        runs_this = bool(latest and latest.running and self._caller.user in self.table_gms)
        people = {id: person for id, person in self.people.items() if not person.npc}
        npcs = {id: person for id, person in self.people.items() if person.npc}
        return Party(people, away, self.is_gm or runs_this, npcs, self.is_named_gm)

    def may_sit_in(self, encounter: int) -> set[int]:
        """Those whose seats in an encounter still hold. A copy can be nowhere else."""
        return {*self.people} if self.rehearsing else self.seated_in(encounter)

    def seated_in(self, encounter: int) -> set[int]:
        return {id for id, fight in self._fights.items() if fight == encounter}

    def require(self) -> int:
        if not self.id:
            raise Refusal("There is no campaign here. /campaign start or /pc create begins one.")
        return self.id

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            advice = "" if self.campaign.gms else "/campaign start makes you its GM."
            raise Refusal(f"Only the campaign's GM can {to}.", advice)

    def require_named_gm(self, to: str) -> None:
        """For what cannot be taken back. Running an encounter gives no right to it."""
        if not self.is_named_gm:
            command = "/campaign gm" if self.campaign.gms else "/campaign start"
            may = self._caller.manages_channel or not self.campaign.gms
            raise Refusal(
                f"Only a GM of {self.campaign.name} can {to}.",
                f"{command} makes you one, in sight of the table." if may else "",
            )

    def require_in_sight_of_players(self, to: str) -> None:
        """Refused in a rehearsal, unless all of the campaign's channels are prep rooms."""
        links = campaigns.links_to(self._db, self.require()).values()
        if self.rehearsing and not all(link.prep for link in links):
            raise Refusal(f"This is only a rehearsal. Go to where the players are to {to}.")

    def require_may_run(self, to: str) -> None:
        """An open campaign restricts nobody."""
        if self.campaign.gms and not (self.is_gm or self._caller.manages_channel):
            raise Refusal(
                f"Only a GM of {self.campaign.name}, or someone with Manage Channels, can {to}."
            )

    @property
    def may_start_it(self) -> bool:
        """The channel's present or last GM, or a manager. Anyone may if it has had no GM."""
        gms = self._home_gms if self.id else self.table_gms
        return not gms or self._caller.user in gms or self._caller.manages_channel

    def require_channel_gm(self, to: str) -> None:
        if not self.may_start_it:
            raise Refusal(f"Only this channel's GM, or someone with Manage Channels, can {to}.")

    def open_for_a_secret(self) -> bool:
        """Whoever first keeps one in an open campaign becomes its GM. Returns whether that is now.

        Otherwise anyone could take the campaign and erase it. The secret note of someone who has
        a character does not take it from the channel's GM.
        """
        plays = any(person.player == self._caller.user for person in self.originals.values())
        if becomes_gm := not self.campaign.gms and (self.may_start_it or not plays):
            gms = {self._caller.user: self._caller.name}
            self.campaign = self.campaign.but(gms=gms)
            if self.id:
                self.amend(self.campaign)
        self.open()
        return becomes_gm

    def open(self) -> int:
        """Its id. Where there is none yet, an open one is made."""
        if not self.id:
            self._create(self.campaign, self.home)
        return self.require()

    def start(self, fields: dict[str, object]) -> None:
        """Start this channel's campaign. It keeps its GMs, or else the caller becomes one."""
        gms = self.campaign.gms or {self._caller.user: self._caller.name}
        campaign = build(Campaign, fields | {"gms": gms, "started": True})
        if self.id:
            self.amend(campaign)
        else:
            self._create(campaign, self._caller.channel)

    def _create(self, campaign: Campaign, channel: int) -> None:
        if len(campaigns.on_server(self._db, self._caller.server_or_dm)) >= MOST_CAMPAIGNS:
            raise Refusal(f"A server keeps at most {MOST_CAMPAIGNS} campaigns. Erase one first.")
        self.id, self.home = self._caller.interaction, channel
        self.originals, self._fights = {}, {}
        self.amend(campaign)
        campaigns.link(self._db, channel, ChannelLink(self.id))

    def amend(self, campaign: Campaign) -> None:
        self.campaign = campaign
        campaigns.save(self._db, self.require(), self._caller.server_or_dm, campaign)

    def settle_here(self) -> None:
        """A thread that is given a GM or a rehearsal under its parent's campaign stays in it."""
        if self.id and self.home != self._channel.id:
            link = ChannelLink(self.id, self.prep)
            campaigns.link(self._db, self._channel.id, link, follows=self.home)

    def keep(self, party: Party) -> Changes:
        """Store whoever has changed. Making a character, or erasing one, is no step to undo."""
        before, after = self.people, party.everyone
        changed = [person for person in after.values() if person != before.get(person.id)]
        gone = dict.fromkeys(before.keys() - after.keys())
        self._store({person.id: person for person in changed} | gone)
        return Changes(
            people=tuple(Change(before=before[p.id], after=p) for p in changed if p.id in before)
        )

    def _store(self, people: Mapping[int, Person | None]) -> None:
        real = {id: person for id, person in people.items() if self._is_real(id, person)}
        self.store_originals(real)
        if self.rehearsing:
            self.drop_copies(real)
        if not (people := {id: person for id, person in people.items() if id not in real}):
            return
        if not self.prep:  # Only the fight is a rehearsal, so a new character is real.
            self.store_originals({id: p for id, p in people.items() if id not in self.people})
        self.settle_here()
        for id, person in people.items():
            campaigns.put_copy(self._db, self.open(), self._channel.id, id, person)
            self.copies[id] = person

    def _is_real(self, id: int, now: Person | None) -> bool:
        """Whether a change goes to the real sheet, and not to a copy.

        In a rehearsal only a change to an NPC does, unless it is the wear of the fight.
        """
        was, latest = self.people.get(id), self._channel.latest
        if not (self.rehearsing and (person := now or was)):
            return True
        if not (now and was and latest and latest.running):
            return person.npc
        wear = [(p.hits, p.down, p.fate, p.fortune, p.belongings.grenades) for p in (was, now)]
        return person.npc and id not in self.copies and wear[0] == wear[1]

    def store_originals(self, people: Mapping[int, Person | None]) -> None:
        """None erases that one."""
        for id, person in people.items():
            if person:
                campaigns.put_person(self._db, self.open(), person)
            else:
                campaigns.erase_person(self._db, self.open(), id)
        self.originals = {id: each for id, each in {**self.originals, **people}.items() if each}

    def drop_copies(self, people: Iterable[int]) -> None:
        for id in self.copies.keys() & set(people):
            campaigns.drop_copy(self._db, self.require(), self._channel.id, id)
            del self.copies[id]

    def dismiss(self, encounter: int) -> None:
        """An encounter has ended. The next rehearsal starts from the real characters again."""
        if self.rehearsing:
            self.drop_copies(self.originals)
        self._seat(encounter, set())

    def seat(self, encounter: int, people: Set[int]) -> None:
        """These, and no others, now sit in a running encounter."""
        if not self.rehearsing:
            self._seat(encounter, people)

    def _seat(self, encounter: int, people: Set[int]) -> None:
        for id in (people & self.originals.keys()) ^ self.seated_in(encounter):
            campaigns.seat_person(self._db, self.open(), id, encounter if id in people else None)
            if id in people:
                self._fights[id] = encounter
            else:
                del self._fights[id]
