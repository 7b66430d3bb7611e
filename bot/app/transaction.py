"""What one command or tap works with: its channel as it is stored, and the ways to change that."""

import secrets
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import ClassVar

from bot.app.buttons import store_buttons
from bot.app.caller import Caller
from bot.app.campaign_records import CampaignRecords
from bot.render.post import Link, say
from bot.render.reply import ForTheLog, Reply
from bot.store import channels, homebrew, log, undo_steps
from bot.store.channels import Record
from bot.store.documents import dump, exported_size, load, validate_changes
from bot.store.draft import Draft
from bot.store.homebrew import HomebrewEntry
from bot.store.log import LogEntry, StoredButton
from rules.basics.dice import Dice
from rules.basics.refusal import Refusal
from rules.campaign import seats
from rules.engine.events import Event
from rules.engine.inputs import Inputs
from rules.engine.scene import Scene
from rules.files.export import require_exportable
from rules.state.catalogue import Catalogue
from rules.state.encounter import Encounter
from rules.state.seats import Seats

LARGE = 24_000
"""The bytes of an encounter, about 50 fighters, beyond which anything done with it may be slow."""


@dataclass(frozen=True)
class Tap:
    """How an order came, if it was not typed."""

    plays: bool = False
    """Whether it came from a call or a panel."""
    message: LogEntry | None = None
    """The log entry whose button was pressed."""
    key: str | None = None
    """The log keeps this name for it, so that a second tap like it is known."""


TYPED, NOTHING_MORE = Tap(), ForTheLog()


class Transaction:
    def __init__(self, db: Draft, caller: Caller, source: Random) -> None:
        self.db, self.caller, self._source = db, caller, source
        self.channel = channels.load_channel(db, caller.channel, caller.server)
        self.records = CampaignRecords(db, caller, self.channel)
        self.stale_boards: list[int] = []
        """The encounters whose boards no longer show what players may see."""
        self._found_running = self.running
        self._stepped: Record | None = None

    @property
    def began(self) -> bool:
        """Whether it has started the running encounter."""
        return self.running is not None and self.running.id == self.caller.interaction

    @property
    def made_step(self) -> bool:
        """Whether the running encounter now has something of this transaction's to undo."""
        return self.running is not None and self.running is self._stepped

    @property
    def running(self) -> Record | None:
        latest = self.channel.latest
        return latest if latest and latest.running else None

    @cached_property
    def scene(self) -> Scene:
        """The running encounter, or an empty one.

        A character may have changed elsewhere since it was stored. The record takes that in now,
        so that it does not look like a change of this order's, to be undone.
        """
        record = self.running
        scene = self.scene_of(record)
        if record and self.records.people:
            record.document = dump(scene.encounter)
        return scene

    def scene_of(self, record: Record | None) -> Scene:
        """In a running encounter, player characters are as their campaign now has them."""
        scene = self._scene_as_stored(record)
        if record and record.running and self.records.people:
            seats.keep_only(scene, self.records.may_sit_in(record.id))
            seats.apply_sheets(scene)
        return scene

    def _scene_as_stored(self, record: Record | None) -> Scene:
        return Scene(
            dice=Dice(self._source),
            encounter=encounter_of(self.db, record) if record else Encounter(),
            house=self.channel.house,
            seats=Seats(**vars(record.seats)) if record else Seats(),
            user=self.caller.user,
            user_name=self.caller.name,
            running=record is not None,
            catalogue=Catalogue(lambda: [entry.library for entry in self.homebrew()]),
            party=self.records.party(),
            ids=lambda: secrets.randbits(48) + 1,
        )

    def homebrew(self) -> list[HomebrewEntry]:
        """The entries that the caller may know of.

        A secret is for its author and their co-GMs: the campaign's, or with none the encounter's.
        """
        user, table = self.caller.user, self.running.seats.gms if self.running else []
        gms = self.records.campaign.gms or table
        trusted = {*gms} if user in gms else {user}
        entries = homebrew.entries(self.db, self.caller.server_or_dm)
        known = {each.key: each for each in entries if not each.secret or each.author in trusted}
        return [*known.values()]

    def reload(self) -> None:
        """Take the scene afresh from the running encounter, as it is now stored."""
        vars(self).pop("scene", None)

    def require_running(self) -> Record:
        self.scene.require_encounter()
        assert self.running is not None
        return self.running

    def refuse_if_just_ended(self) -> None:
        """For a GM who wants the last fight back, as after ending it by mistake."""
        if not self.running and self.is_gm_of(self.channel.latest):
            raise Refusal("That encounter has ended. /encounter resume reopens it.")

    def require_latest(self) -> Record:
        if self.channel.latest is None:
            raise Refusal("There has been no encounter here. Start one with /encounter start.")
        return self.channel.latest

    def is_gm_of(self, record: Record | None) -> bool:
        return record is not None and self.caller.user in record.seats.gms

    def require_gm_or_manager(self, to: str) -> None:
        """During an encounter, its GM. Between them, the last GM or a channel manager."""
        if self.running:
            self.scene.require_gm(to)
        elif not (self.is_gm_of(self.channel.latest) or self.caller.manages_channel):
            raise Refusal(
                f"Between encounters, only the last GM or someone with Manage Channels can {to}. "
                "/encounter start makes you the GM."
            )

    def may_see_secrets(self, entry: LogEntry) -> bool:
        if entry.encounter is None:
            return entry.user == self.caller.user
        return self.is_gm_of(channels.load_record(self.db, entry.encounter))

    def save_scene(self, *, public: bool = True) -> None:
        """Store what the scene has changed. A change to the encounter makes an undo step."""
        record, scene = self.running, self.scene
        changes = self.records.keep(scene.party)
        if record is None:
            return
        before, after = record.document, dump(scene.encounter)
        if after != before or changes.people:
            validate_changes(after, scene.encounter, since=before)
            require_exportable(exported_size(after), exported_size(before))
            undo_steps.push(self.db, record.id, self.caller.interaction, changes)
            self._stepped = record
        if after != before or scene.seats != record.seats:
            public = public or _seen_claims(scene, record.seats) != _seen_claims(scene, scene.seats)
            record.seats = scene.seats
            self.save_document(record, after, public=public)
            self.records.seat(record.id, seats.seated(scene))

    def revive(self, record: Record, document: bytes, *, public: bool = True) -> None:
        """Put back in play a document that has been out of it, with the party as it now is."""
        if not self.records.people:
            self.save_document(record, document, public=public)
            return
        scene = self._scene_as_stored(replace(record, document=document))
        seats.welcome_back(scene, self.records.may_sit_in(record.id))
        record.seats = scene.seats
        self.save_document(record, dump(scene.encounter), public=public)
        self.records.seat(record.id, seats.seated(scene))

    def save_document(self, record: Record, document: bytes, *, public: bool = True) -> None:
        """A secret change leaves the board alone, since even an edit's time would be a trace."""
        if public or _as_players_see(document) != _as_players_see(record.document):
            self.stale_boards.append(record.id)
        record.document = document
        record.seats.rehearsal |= self.records.prep and record.running
        channels.save_record(self.db, self.channel.id, record)

    def log(
        self,
        verb: str,
        reply: Reply,
        extra: ForTheLog = NOTHING_MORE,
        above: int | None = None,
        *,
        retractable: bool = False,
    ) -> LogEntry | None:
        """Write the reply's log entry, and turn its buttons into links to that entry."""
        has_changed = self.db.writes or extra.rolls
        if not (has_changed or reply.public or reply.secret or reply.private.buttons):
            return None
        self.store_channel()
        record, buttons = self.running or self._found_running, list[StoredButton]()
        prefix = f"entry:{self.caller.interaction}"
        for post in (say(buttons=extra.buttons), reply.public, reply.private):
            store_buttons(post, prefix, buttons, public=post is reply.public)
        entry = LogEntry(
            id=self.caller.interaction,
            encounter=record.id if record else None,
            user=self.caller.user,
            user_name=self.caller.name,
            verb=verb,
            turn=self.scene.encounter.turn,
            public=reply.public.news,
            secret=reply.secret.news,
            public_details="\n".join(reply.public.details),
            secret_details="\n".join(reply.secret.details),
            buttons=buttons,
            recap="\n".join(reply.public.recap),
            above=above,
            goes=[*reply.public.goes],
            retractable=retractable,
            rehearsal=self.records.rehearsing,
            shown=[(b.label, b.custom_id) for b in reply.public.buttons if isinstance(b, Link)],
            rolls=[*extra.rolls],
        )
        log.append(self.db, self.channel.id, entry, extra.key)
        return entry

    def store_channel(self) -> None:
        if not self.channel.stored:
            channels.save_channel(self.db, self.channel)


def encounter_of(db: Draft, record: Record) -> Encounter:
    if len(record.document) > LARGE:
        db.require_worker()
    return load(record.document)


def _seen_claims(scene: Scene, seats: Seats) -> list[int | None]:
    return [seats.claims.get(unit.id) for unit in scene.encounter.visible(gm=False)]


def _as_players_see(document: bytes) -> bytes:
    return dump(load(document).view(gm=False))


class AdminCommand(Inputs):
    """It is declared as a move is, but works on the store: undo, start, forget."""

    plays: ClassVar[bool] = False
    """Whether the fight may move on in it, so that the story must note what befalls its units."""

    @abstractmethod
    def run(self, transaction: Transaction, /) -> Sequence[Event]:
        """Do the work and store it. What it returns is disclosed as a move's events are."""
