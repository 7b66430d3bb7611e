"""A release's campaign opens whole: see `tools/release/campaign.py` for what was played."""

import json

import pytest

from tests.releases.fixtures import HERE, kept, unpack
from tests.support.direct import GM, SUSAN, direct

SECRETS = "The trap", "Jackal", "works for the raiders", "Zarg"


@pytest.fixture(params=sorted(HERE.glob("*/campaign.db.gz")), ids=lambda file: file.parent.name)
def release(request):
    return request.param.parent


@pytest.fixture
async def bot(release, tmp_path):
    (tmp_path / "babcom.db").write_bytes(unpack(release / "campaign.db.gz"))
    async with direct(tmp_path / "babcom.db", first_id=10**6) as table:
        yield table


def file(release, kind):
    return "old.json", unpack(release / f"campaign-{kind}.json.gz")


async def exported(bot, user, channel):
    return json.loads((await bot.type(user, channel, "/campaign export")).file[1])


def party(campaign):
    people = [each for each in campaign["people"] if not each["npc"]]
    return {each["name"]: (each["fortune"], len(each["hits"])) for each in people}


@pytest.mark.parametrize(("user", "kind"), [(GM, "gm"), (SUSAN, "player")])
async def test_the_database_still_holds_all_that_was_exported(release, bot, user, kind):
    released = json.loads(file(release, kind)[1])
    if released.pop("version") == 2:
        del released["charter"]["gms"]  # A file no longer names them.
        for saved in released["scenarios"]:  # Nor does an encounter say whether anyone has tapped.
            fight = saved["encounter"]
            assert not fight["intentions"].pop("at_will")
            del fight["intentions"]["by_the_call"], fight["freespace"]["measured"]
    assert kept(released, await exported(bot, user, 1)) == released


async def test_undo_gives_a_character_their_fortune_back(bot):
    assert party(await exported(bot, GM, 1)) == {"Ivanova": (1, 0), "Keffer": (2, 1)}
    await bot.type(GM, 1, "/undo")
    assert party(await exported(bot, GM, 1)) == {"Ivanova": (3, 0), "Keffer": (2, 1)}


async def test_what_was_secret_stays_secret(bot):
    async def seen_by(user):
        lines = "/campaign export", "/homebrew list", "/recap scope:campaign private:True"
        answers = [await bot.type(user, 1, line) for line in lines]
        seen = str([(m.text, m.files) for answer in answers for m in answer.messages])
        return tuple(secret for secret in SECRETS if secret in seen)

    assert (await seen_by(GM), await seen_by(SUSAN)) == (SECRETS, ())


@pytest.mark.parametrize(("kind", "scenarios"), [("gm", 1), ("player", 0)])
async def test_each_export_imports(release, bot, kind, scenarios):
    assert not (await bot.type(GM, 2, "/campaign import", file=file(release, kind))).refused
    campaign = await exported(bot, GM, 2)
    assert party(campaign) == {"Ivanova": (1, 0), "Keffer": (2, 1)}
    assert len(campaign["scenarios"]) == scenarios
    assert "We owe the captain a drink." in str(campaign["story"])


async def test_the_saved_scenario_can_be_played_from_the_database_and_from_its_file(release, bot):
    await bot.type(GM, 1, "/scenario add name:The trap")
    await bot.type(GM, 2, "/encounter import", file=file(release, "scenario"))
    for channel in (1, 2):
        names = [unit.name for unit in bot.encounter(channel).units]
        assert names[-3:] == ["Jackal 1", "Jackal 2", "Jackal 3"]
