"""Campaigns, the channels that they are played in, and their characters.

Several channels share these. So every write here raises its campaign's `revision`, and every
read that a change may rest on is watched.
"""

from dataclasses import dataclass
from functools import lru_cache, partial

from bot.store import documents
from bot.store.draft import Draft
from rules.state.campaign import Campaign, Person


@dataclass(frozen=True)
class ChannelLink:
    """Which campaign a channel plays. The id is None once the channel has left its campaign."""

    campaign_id: int | None
    prep: bool = False
    """Whether the channel is a prep room."""


_person = lru_cache(maxsize=1024)(partial(documents.read, Person, "person"))


def link_of(db: Draft, channel: int) -> ChannelLink | None:
    sql = "select campaign, prep from campaign_channels where channel = ?"
    row = db.watch(sql, [channel]).first()
    return row and ChannelLink(row[0], bool(row[1]))


def link(db: Draft, channel: int, to: ChannelLink, *, follows: int | None = None) -> None:
    """A thread that `follows` its parent is a prep room whenever that is one."""
    sql = "insert or replace into campaign_channels values (?, ?, ?, ?)"
    db.write(sql, [channel, to.campaign_id, to.prep, follows])
    sql = "update campaign_channels set prep = ? where follows = ? and campaign = ?"
    db.write(sql, [to.prep, channel, to.campaign_id])


def links_to(db: Draft, campaign_id: int) -> dict[int, ChannelLink]:
    sql = "select channel, prep from campaign_channels where campaign = ? order by channel"
    rows = db.read(sql, [campaign_id])
    return {channel: ChannelLink(campaign_id, bool(prep)) for channel, prep in rows}


def load_campaign(db: Draft, campaign_id: int) -> Campaign:
    row = db.watch("select charter, revision from campaigns where id = ?", [campaign_id]).first()
    return documents.read(Campaign, "charter", row[0])


def on_server(db: Draft, server_or_dm: int) -> dict[int, Campaign]:
    rows = db.read("select id, charter from campaigns where shelf = ? order by id", [server_or_dm])
    return {id: documents.read(Campaign, "charter", campaign) for id, campaign in rows}


def save(db: Draft, campaign_id: int, server_or_dm: int, campaign: Campaign) -> None:
    db.write(
        """insert into campaigns (id, shelf, charter) values (?, ?, ?)
        on conflict (id) do update set charter = excluded.charter, revision = revision + 1""",
        [campaign_id, server_or_dm, documents.written(campaign)],
    )


def touch(db: Draft, campaign_id: int) -> None:
    db.write("update campaigns set revision = revision + 1 where id = ?", [campaign_id])


def erase(db: Draft, campaign_id: int) -> None:
    """Its characters, scenarios and story go with it."""
    db.write("delete from campaigns where id = ?", [campaign_id])


def merge(db: Draft, campaign_id: int, into: int) -> None:
    for table in ("characters", "character_copies", "scenarios", "story", "campaign_channels"):
        db.write(f"update {table} set campaign = ? where campaign = ?", [into, campaign_id])
    erase(db, campaign_id)
    touch(db, into)


def people(db: Draft, campaign_id: int) -> list[tuple[Person, int | None]]:
    """Each, oldest first, with the running encounter that they sit in."""
    sql = "select person, encounter from characters where campaign = ? order by rowid"
    return [(_person(person), encounter) for person, encounter in db.read(sql, [campaign_id])]


def put_person(db: Draft, campaign_id: int, person: Person) -> None:
    db.write(
        """insert into characters (campaign, id, person) values (?, ?, ?)
        on conflict (campaign, id) do update set person = excluded.person""",
        [campaign_id, person.id, documents.written(person)],
    )
    touch(db, campaign_id)


def seat_person(db: Draft, campaign_id: int, person: int, encounter: int | None) -> None:
    sql = "update characters set encounter = ? where campaign = ? and id = ?"
    db.write(sql, [encounter, campaign_id, person])
    touch(db, campaign_id)


def erase_person(db: Draft, campaign_id: int, person: int) -> None:
    db.write("delete from characters where campaign = ? and id = ?", [campaign_id, person])
    db.write("delete from character_copies where campaign = ? and id = ?", [campaign_id, person])
    touch(db, campaign_id)


def copies(db: Draft, campaign_id: int, channel: int) -> dict[int, Person | None]:
    """The characters that a channel's rehearsals have made or changed. One erased is None."""
    sql = (
        "select id, person from character_copies where campaign = ? and channel = ? order by rowid"
    )
    return {id: text and _person(text) for id, text in db.read(sql, [campaign_id, channel])}


def only_rehearsed(db: Draft, campaign_id: int) -> list[tuple[int, Person]]:
    """The characters who were made in a prep room, each after the channel that holds them."""
    rows = db.read(
        """select channel, person from character_copies where campaign = ?1 and person is not null
        and id not in (select id from characters where campaign = ?1) order by rowid""",
        [campaign_id],
    )
    return [(channel, _person(text)) for channel, text in rows]


def threads_of(db: Draft, channel: int) -> set[int]:
    """Those that are prep rooms only because it is one."""
    sql = "select channel from campaign_channels where follows = ?"
    return {thread for (thread,) in db.read(sql, [channel])}


def put_copy(db: Draft, campaign_id: int, channel: int, id: int, person: Person | None) -> None:
    db.write(
        """insert into character_copies values (?, ?, ?, ?)
        on conflict (campaign, channel, id) do update set person = excluded.person""",
        [campaign_id, channel, id, person and documents.written(person)],
    )


def drop_copy(db: Draft, campaign_id: int, channel: int, id: int) -> None:
    sql = "delete from character_copies where campaign = ? and channel = ? and id = ?"
    db.write(sql, [campaign_id, channel, id])
