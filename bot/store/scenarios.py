"""The encounters that a campaign's GMs have kept for later."""

import zlib

from bot.store import campaigns
from bot.store.documents import current, dump, load
from bot.store.draft import Draft
from rules.state.campaign import Authored, Prepared
from rules.state.encounter import Encounter


class Saved(Authored):
    """A saved scenario, without its encounter."""

    id: int
    name: str
    size: int
    """Its bytes in an export."""


def saved(db: Draft, campaign_id: int) -> list[Saved]:
    sql = """select id, name, size, author, shared from scenarios
    where campaign = ? order by name, id"""
    rows = db.read(sql, [campaign_id])
    return [Saved(id=r[0], name=r[1], size=r[2], author=r[3], shared=r[4]) for r in rows]


def encounter(db: Draft, scenario: Saved) -> Encounter:
    db.require_worker()
    (document,) = db.read("select document from scenarios where id = ?", [scenario.id])[0]
    return load(current(zlib.decompress(document)))


def put(db: Draft, campaign_id: int, prepared: Prepared) -> None:
    document = zlib.compress(dump(prepared.encounter))
    db.write(
        "insert into scenarios values (null, ?, ?, ?, ?, ?, ?)",
        [campaign_id, prepared.name, prepared.author, prepared.shared, prepared.size, document],
    )
    campaigns.touch(db, campaign_id)


def remove(db: Draft, campaign_id: int, scenario: Saved) -> None:
    db.write("delete from scenarios where id = ?", [scenario.id])
    campaigns.touch(db, campaign_id)
