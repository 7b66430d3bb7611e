"""The after-action report and the log."""

from io import BytesIO
from zipfile import ZipFile

import pytest

pytestmark = pytest.mark.direct


@pytest.fixture
async def fought(rescue):
    """A Deltawing has 7 boxes. Susan fills 3 of Raider 1's, and Warren the other 4."""
    await rescue.gm("/next")
    await rescue.susan("/dogfight target:Raider 1 range:3 dice:2 3 1 1 1 1 1 1 1 1")
    await rescue.warren("/dogfight target:Raider 1 range:3 dice:4 4")
    return rescue


async def log_of(person):
    answer = await person("/encounter log")
    assert not answer.public
    ((name, content),) = (await answer.files()).items()
    return name, content.decode()


async def test_the_end_reports_losses_and_each_pilots_kills_and_damage(fought):
    answer = await fought.gm("/encounter end")
    assert answer.public.splitlines() == [
        "Freighter rescue has ended · 1 turn",
        "Earth lost 0 of 5",
        "Raiders lost 1 of 5 · destroyed: Raider 1",
        "Kills and damage",
        "Alpha 2 (Warren): 1 kill, 4 damage dealt",
        "Alpha 1 (Susan): 0 kills, 3 damage dealt",
        "It was not settled. /encounter resume reopens it.",
    ]
    assert not answer.private
    assert list(await answer.files()) == ["log.txt"]


async def test_a_players_score_is_shown_however_many_are_higher(fought):
    await fought.gm("/unit add type:Nial count:8 side:Earth")
    await fought.gm("/unit add type:Starfury name:Drone count:8 side:Raiders")
    for number in range(1, 9):
        await fought.gm(f"/dogfight attacker:Nial {number} target:Drone {number} dice:5 5 5")
    scores = (await fought.gm("/encounter end")).public.partition("Kills and damage\n")[2]
    assert "Alpha 1 (Susan): 0 kills, 3 damage dealt" in scores
    assert scores.count("Nial") == 6


async def test_a_gm_who_ended_by_mistake_is_told_the_way_back(fought):
    shot = await fought.gm("/unit add type:Nial hidden:True")
    await fought.gm("/encounter end")
    assert "/encounter resume" in await fought.gm("/undo")
    assert "/encounter resume" in await fought.gm.click(shot, "Undo")
    assert "/encounter resume" not in await fought.susan("/undo")


async def test_the_log_reads_as_plain_text_with_names(fought):
    await fought.gm("/unit add type:Frazi name:**<@1>**")
    _, text = await log_of(fought.susan)
    assert "Alpha 2 (Warren): 1 kill, 4 damage dealt · Raider 1" in text
    assert "destroyed · by Alpha 2" in text
    assert "FREE PLAY\nGM:\n  Freighter rescue begins" in text
    assert "Susan:\n  Alpha 1 is played by Susan." in text
    assert "added **<@1>**" in text
    assert "<@" not in text.replace("**<@1>**", "")
    assert "-#" not in text


async def test_what_is_undone_is_marked_and_not_counted(fought):
    await fought.gm("/undo")
    _, text = await log_of(fought.gm)
    assert "Warren (undone):" in text
    assert "  > typed dice 4 4" in text
    assert "Raiders lost 0 of 5" in text
    assert "Alpha 2 (Warren):" not in text


async def test_secrets_are_only_in_the_gms_copy(fought):
    gm, before = fought.gm, await log_of(fought.susan)
    await gm("/unit add type:Frazi name:Lurker side:Ambush hidden:True")
    await gm("/setback names:Alpha 1 reason:fuel leak dice:1 1")
    await gm("/dogfight attacker:Raider 2 target:Lurker range:3 dice:5 1")
    assert await log_of(fought.susan) == before

    name, text = await log_of(gm)
    assert name == "gm-log.txt"
    assert "fuel leak" in text
    assert "Raider 2: 0 kills" in text
    answer = await gm("/encounter end")
    files = await answer.files()
    assert "Ambush lost 0 of 1" in answer.private
    for secret in ("Lurker", "Ambush", "fuel leak", "Raider 2: 0 kills"):
        assert secret in files["gm-log.txt"].decode()
        assert secret not in files["log.txt"].decode() + fought.susan.sees()
        assert secret not in (await log_of(fought.susan))[1]


async def test_a_log_too_long_for_discord_is_zipped(fought, monkeypatch):
    _, text = await log_of(fought.gm)
    monkeypatch.setattr("bot.app.admin.report.LARGEST_TEXT", 100)
    files = await (await fought.gm("/encounter log")).files()
    assert ZipFile(BytesIO(files["log.zip"])).read("log.txt").decode() == text


async def test_a_mine_is_no_part_of_a_sides_strength(rescue):
    await rescue.gm("/unit add type:Mine side:Earth")
    assert "Earth lost 0 of 5" in await rescue.gm("/encounter log")


async def test_a_side_s_strength_says_how_much_of_it_is_fighter_groups(table):
    await table.gm("/encounter start")
    await table.gm("/unit add type:Omega name:Agamemnon side:Earth")
    await table.gm("/fighters launch ship:Agamemnon count:2")
    assert "Earth lost 0 of 3, counting 2 fighter groups" in await table.gm("/encounter end")
