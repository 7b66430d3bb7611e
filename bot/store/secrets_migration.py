"""The migration that protects the secrets which release 1.1 stored and left to a guess.

It reads the stored JSON and none of today's models, so that it keeps working as those change.
"""

import json
from typing import Any

from sqlite_utils import Database


def _charters(db: Database) -> dict[int, dict[str, Any]]:
    return {id: json.loads(text) for id, text in db.execute("select id, charter from campaigns")}


def _seats(db: Database, campaign: int) -> list[dict[str, Any]]:
    """Of each encounter in its channels, apart from solo play."""
    rows = db.execute(
        "select seats from encounters join campaign_channels using (channel) where campaign = ?",
        [campaign],
    )
    return [seats for (text,) in rows if not (seats := json.loads(text)).get("solo")]


def _players(db: Database, campaign: int, gms: set[int]) -> set[int]:
    """Those who have a character or, in a campaign that has none, those who have held a unit."""
    sql = "select json_extract(person, '$.player') from characters where campaign = ?"
    owners = {player for (player,) in db.execute(sql, [campaign])} - gms
    held = (seats.get("claims", {}).values() for seats in _seats(db, campaign))
    return owners or {player for players in held for player in players} - gms


def mark_prep_rooms(db: Database) -> None:
    """A channel in which no present player has acted becomes one, and lets the party go."""
    for campaign, charter in _charters(db).items():
        if not (gms := {*map(int, charter["gms"])}):
            continue
        db.execute(
            """update campaign_channels set prep = 1 where campaign = ? and not exists (
                select 1 from log where log.channel = campaign_channels.channel
                and json_extract(entry, '$.user') in (select value from json_each(?))
            )""",
            [campaign, json.dumps([*_players(db, campaign, gms)])],
        )
    running = "running and channel in (select channel from campaign_channels where prep)"
    db.execute(
        f"""update encounters set seats = json_set(seats, '$.rehearsal', json('true'))
        where {running}"""
    )
    db.execute(
        f"""update characters set encounter = null
        where encounter in (select id from encounters where {running})"""
    )


def name_keepers_as_gms(db: Database) -> None:
    """An open campaign goes to the first of its encounters' GMs who kept a secret in it."""
    for campaign, charter in _charters(db).items():
        if charter["gms"]:
            continue
        names = {
            gm: seats.get("names", {}).get(str(gm), "its GM")
            for seats in _seats(db, campaign)
            for gm in seats["gms"]
        }
        authors = db.execute(
            """select author from (select author from scenarios where campaign = :id order by id)
            union all select json_extract(passage, '$.lines[0].author') from story
            where campaign = :id and kind = 'note'
            and json_extract(passage, '$.lines[0].secret')""",
            {"id": campaign},
        ).fetchall()
        if keeper := next((author for (author,) in authors if author in names), None):
            charter |= {"gms": {keeper: names[keeper]}, "started": False}
            text = json.dumps(charter, separators=(",", ":"))
            db.execute("update campaigns set charter = ? where id = ?", [text, campaign])


def hide_ambushes(db: Database) -> None:
    """A homebrew scenario that has a hidden unit or a GM's note becomes its author's secret."""
    sql = "select rowid, document from homebrew where key like 'scenario:%' and not keeper"
    for row, text in db.execute(sql).fetchall():
        if any(map(_is_secret, json.loads(text)["scenarios"][0]["units"])):
            db.execute("update or ignore homebrew set keeper = author where rowid = ?", [row])


def _is_secret(units: dict[str, Any]) -> bool:
    edits = {name.lower() for name in (*units.get("figures", ()), *units.get("first", ()))}
    return bool(units.get("hidden") or edits & {"note", "appears"})
