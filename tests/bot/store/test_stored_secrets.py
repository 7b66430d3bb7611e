"""Release 1.1's campaign, altered as its users might have left it, and then migrated."""

import json
import sqlite3
from contextlib import closing

from tests.releases.fixtures import HERE, unpack
from tests.support.direct import GM, SUSAN, WARREN, direct

CO_GM = 999


def migrated(tmp_path, *statements, fixture="campaign"):
    (path := tmp_path / "babcom.db").write_bytes(unpack(HERE / f"1.1/{fixture}.db.gz"))
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)
    return direct(path, first_id=10**6)


def joined(channel, user):
    """A channel of the campaign in which one person has acted."""
    entry = json.dumps({"user": user})
    return (
        f"insert into channels select {channel}, server, house, null from channels limit 1",
        f"insert into campaign_channels select {channel}, id from campaigns",
        f"insert into log values ({channel}, {channel}, null, null, 0, '{entry}')",
    )


async def test_a_channel_in_which_no_present_player_has_acted_becomes_a_prep_room(tmp_path):
    async with migrated(tmp_path, *joined(5, GM), *joined(6, CO_GM), *joined(7, SUSAN)) as table:
        lists = [(await table.type(GM, at, "/pc list")).text for at in (1, 5, 6, 7)]
    assert ["Rehearsal" in each for each in lists] == [False, True, True, False]


async def test_an_open_campaign_goes_to_the_gm_who_kept_a_secret_in_it(tmp_path):
    opened = "update campaigns set charter = json_set(charter, '$.gms', json('{}'))"
    async with migrated(tmp_path, opened) as table:
        assert "Run by GM." in (await table.type(WARREN, 1, "/campaign show")).text
        assert "begins" in (await table.type(GM, 1, "/campaign start")).text


async def test_a_homebrew_ambush_becomes_its_authors_secret(tmp_path):
    ambush = """update homebrew set document = json_set(
        document, '$.scenarios[0].units[0].hidden', json('true')
    ) where key = 'scenario:ownmissilerun'"""
    async with migrated(tmp_path, ambush, fixture="situations") as table:
        lists = [(await table.type(user, 1, "/homebrew list")).text for user in (GM, SUSAN)]
    assert ["Own missile-run" in each for each in lists] == [True, False]
