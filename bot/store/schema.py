"""The database's migrations, oldest first. A released one is never edited: add another."""

import json
import zlib

from sqlite_utils import Database, Migrations

from bot.store import secrets_migration
from rules.formats.to_version_3 import has_tapped
from rules.formats.versions import VERSION

migrations = Migrations("babcom")


@migrations()
def m001_tables(db: Database) -> None:
    for statement in (
        """create table channels (
            id integer primary key,
            server integer,
            house text not null,
            encounter integer
        )""",
        "create index channels_by_server on channels (server)",
        """create table encounters (
            id integer primary key,
            channel integer not null references channels on delete cascade,
            running integer not null,
            seats text not null,
            board integer,
            warned text not null default '',
            document blob not null
        )""",
        "create index encounters_by_channel on encounters (channel)",
        """create table log (
            id integer primary key,
            channel integer not null references channels on delete cascade,
            encounter integer,
            button text,
            undone integer not null default 0,
            entry blob not null
        )""",
        "create index log_by_channel on log (channel, encounter)",
        "create index log_by_button on log (button) where button is not null",
        """create table steps (
            encounter integer not null references encounters on delete cascade,
            number integer not null,
            entry integer not null,
            undone integer not null default 0,
            document blob not null
        )""",
        "create unique index steps_in_order on steps (encounter, number)",
        """create table homebrew (
            shelf integer not null,
            key text not null,
            author integer not null,
            document text not null,
            primary key (shelf, key)
        )""",
        "create table servers (id integer primary key, absent_since real)",
        "create table facts (name text primary key, value text not null)",
    ):
        db.execute(statement)


def _begin_format(_db: Database) -> None:
    """Documents are upgraded as they are read, so there is nothing to change.

    Its name in the file is what makes an earlier release, which could not read them, refuse it.
    """


for version in range(2, VERSION + 1):
    migrations(name=f"format_{version}")(_begin_format)


@migrations()
def m002_pins(db: Database) -> None:
    db.execute("alter table encounters add column pin text not null default 'due'")


@migrations()
def m003_authors_names(db: Database) -> None:
    db.execute("alter table homebrew add column author_name text not null default 'a member'")
    names = db.execute(
        """select json_extract(entry, '$.user_name'), json_extract(entry, '$.user'),
            coalesce(server, channel)
        from log join channels on channels.id = channel
        where json_extract(entry, '$.verb') like 'homebrew %' order by log.id"""
    ).fetchall()
    db.conn.executemany("update homebrew set author_name = ? where author = ? and shelf = ?", names)


@migrations()
def m004_restart_clocks(db: Database) -> None:
    """Release 1.0's clocks kept running for servers that were still playing."""
    db.execute("update servers set absent_since = null")


@migrations()
def m005_panels(db: Database) -> None:
    db.execute(
        """create table panels (
            channel integer not null references channels on delete cascade,
            user integer not null,
            panel text not null,
            primary key (channel, user)
        )"""
    )


@migrations()
def m006_campaigns(db: Database) -> None:
    for statement in (
        """create table campaigns (
            id integer primary key,
            shelf integer not null,
            revision integer not null default 0,
            charter text not null
        )""",
        "create index campaigns_by_shelf on campaigns (shelf)",
        """create table campaign_channels (
            channel integer primary key,
            campaign integer references campaigns on delete cascade
        )""",
        "create index channels_by_campaign on campaign_channels (campaign)",
        """create table characters (
            campaign integer not null references campaigns on delete cascade,
            id integer not null,
            encounter integer references encounters on delete set null,
            person text not null,
            primary key (campaign, id)
        )""",
        "create index characters_by_encounter on characters (encounter)",
        """create table scenarios (
            id integer primary key,
            campaign integer not null references campaigns on delete cascade,
            name text not null,
            author integer not null,
            shared integer not null,
            size integer not null,
            document blob not null
        )""",
        "create index scenarios_by_campaign on scenarios (campaign)",
        """create table story (
            campaign integer not null references campaigns on delete cascade,
            entry integer not null,
            encounter integer,
            kind text not null,
            undone integer not null default 0,
            passage text not null
        )""",
        "create index story_in_order on story (campaign, entry)",
        "alter table steps add column changes text",
    ):
        db.execute(statement)


@migrations()
def m007_secret_homebrew(db: Database) -> None:
    """A secret entry has a `keeper`, so that its name is not taken for anyone else."""
    db.table("homebrew").add_column("keeper", int, not_null_default=0)
    db.table("homebrew").transform(pk=("shelf", "key", "keeper"))


@migrations()
def m008_prep_rooms(db: Database) -> None:
    for statement in (
        "alter table campaign_channels add column prep integer not null default 0",
        "alter table campaign_channels add column follows integer",
        "alter table story add column prep_room integer",
        """create table character_copies (
            campaign integer not null references campaigns on delete cascade,
            channel integer not null,
            id integer not null,
            person text,
            primary key (campaign, channel, id)
        )""",
    ):
        db.execute(statement)
    secrets_migration.mark_prep_rooms(db)
    secrets_migration.name_keepers_as_gms(db)
    secrets_migration.hide_ambushes(db)


@migrations()
def m009_automation(db: Database) -> None:
    """A channel in which nobody has tapped goes on with nothing done unasked."""
    tapped = {
        channel
        for channel, seats, document in db.execute(
            "select channel, seats, document from encounters"
        )
        if json.loads(seats).get("tapped")
        or any(has_tapped(json.loads(line)) for line in zlib.decompress(document).split(b"\n")[:2])
    }
    for channel, text in db.execute("select id, house from channels").fetchall():
        if channel not in tapped:
            house = json.dumps({**json.loads(text), "automation": "off"}, separators=(",", ":"))
            db.execute("update channels set house = ? where id = ?", [house, channel])


@migrations()
def m010_past_turns(db: Database) -> None:
    db.execute(
        """create table past_turns (
            encounter integer not null references encounters on delete cascade,
            turn integer not null,
            document blob not null,
            primary key (encounter, turn)
        )"""
    )
