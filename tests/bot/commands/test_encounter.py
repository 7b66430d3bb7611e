"""An encounter's life, and who its GMs are."""

import discord
import pytest

from tests.support.table import Person


@pytest.fixture
def manager(table):
    server = table.env.guild
    role = server.create_role("Mod", permissions=discord.Permissions(manage_channels=True))
    return Person(table, server.add_member(table.env.create_user("Zack"), roles=[role]))


async def test_whoever_starts_it_is_its_gm(table):
    started = await table.susan("/encounter start name:Midnight, on the Line")
    assert "Midnight, on the Line begins" in started.public
    assert "run by Susan" in table.board
    assert "Only the GM" in await table.gm.refused("/next")


async def test_the_rescue_is_ready_in_one_command(table):
    await table.gm("/encounter start scenario:freighter")
    types = [unit.sheet.name for unit in (await table.encounter()).units]
    assert sorted(types) == ["Deltawing"] * 5 + ["Freighter"] + ["Starfury"] * 4
    assert (await table.susan("/encounter show")).text == table.board


@pytest.mark.parametrize(
    "command",
    ["/next", "/undo", "/unit add type:Nial", "/unit claim unit:A", "/encounter end"],
)
async def test_with_no_encounter_the_answer_is_to_start_one(table, command):
    assert "/encounter start" in await table.gm.refused(command)


async def test_starting_over_asks_first_and_only_the_gm(rescue):
    assert "Only the GM" in await rescue.susan.refused("/encounter start")
    question = await rescue.gm("/encounter start name:Second")
    assert not question.public
    assert len((await rescue.encounter()).units) == 10
    assert "Second begins" in await rescue.gm.click(question, "End it and start anew")
    assert "nothing to undo" in await rescue.gm.refused("/undo")
    assert len(rescue.channel.pinned_messages()) == 1
    assert not (await rescue.gm.click(question, "End it and start anew")).public


async def test_keep_carries_a_sides_survivors_with_their_damage_and_players(rescue):
    await rescue.gm("/unit damage unit:Alpha 1 amount:2")
    await rescue.gm("/unit damage unit:Alpha 4 amount:13")
    await rescue.gm("/encounter end")
    await rescue.gm("/encounter start keep:earth")
    kept = {unit.name: unit.damage for unit in (await rescue.encounter()).units}
    assert kept == {"Alpha 1": 2, "Alpha 2": 0, "Alpha 3": 0, "Alpha 4": 0, "Freighter": 0}
    assert "Alpha 1" in await rescue.susan("/unit show")


async def test_an_ended_encounter_resumes_for_its_gm_with_its_undo(rescue):
    await rescue.gm("/next")
    assert "still running" in await rescue.gm.refused("/encounter resume")
    await rescue.gm("/encounter end")
    assert "Only its GM" in await rescue.susan.refused("/encounter resume")
    await rescue.gm("/encounter resume")
    assert "Turn 1" in rescue.board
    assert len(rescue.channel.pinned_messages()) == 1
    assert "Turn 1" in (await rescue.gm("/undo")).public


async def test_a_co_gm_is_named_and_stood_down_but_one_gm_remains(rescue):
    await rescue.gm("/encounter gm player:Susan")
    assert "Turn 1" in (await rescue.susan("/next")).public
    await rescue.susan("/undo")
    await rescue.gm("/encounter gm remove:True")
    assert "Only the GM" in await rescue.gm.refused("/next")
    assert "keeps one GM" in await rescue.susan.refused("/encounter gm remove:True")


async def test_only_a_channel_manager_takes_over_and_only_in_public(rescue, manager):
    assert "Manage Channels" in await rescue.susan.refused("/encounter gm")
    assert "Only the GM" in await manager.refused("/encounter show hidden:True")
    assert "Only a GM" in await manager.refused("/encounter gm player:Susan")
    assert "takes over" in (await manager("/encounter gm")).public
    assert "Turn 1" in (await manager("/next")).public


async def test_a_side_is_opened_and_closed_to_claims(rescue):
    await rescue.gm("/encounter side side:raiders")
    assert "only the GM can give" in await rescue.susan.refused("/unit claim unit:Raider 1")
    await rescue.gm("/unit release unit:Alpha 1")
    assert "is played by" in (await rescue.susan("/unit claim unit:Raider 1")).public
    await rescue.gm("/encounter side side:raiders open:False")
    assert "Choose a unit of Earth" in await rescue.susan.refused("/unit claim unit:Raider 2")


async def test_forget_asks_first_and_then_erases_everything(rescue):
    await rescue.gm("/house rule:fire-arc value:90")
    shot = await rescue.susan("/dogfight target:Raider 1")
    question = await rescue.gm("/encounter forget")
    assert await rescue.encounter() is not None
    await rescue.gm.click(question, "Erase it all")
    assert (await rescue.encounter(), rescue.boards) == (None, [])
    assert "fire-arc: 60" in await rescue.susan("/house")
    assert "erased" in (await rescue.susan.click(shot, "Details")).private


async def test_between_encounters_the_channel_is_the_last_gms_or_a_managers(table, manager):
    await table.susan("/encounter start")
    await table.susan("/encounter end")
    for command in ("/house rule:fire-arc value:90", "/encounter forget"):
        assert "Manage Channels" in await table.warren.refused(command)
    for keeper in (table.susan, manager):
        assert "is now 90" in (await keeper("/house rule:fire-arc value:90")).public
        assert (await keeper("/encounter forget")).buttons == ["Erase it all"]
