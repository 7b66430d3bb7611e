"""Threads, forum posts and direct messages are tables of their own."""

import discord
import pytest

from tests.support.table import Person


class Alone(Person):
    """A user in a DM, whose commands name no channel."""

    async def __call__(self, line):
        name, options = self._options(line)
        return await self._answer(self.actor.slash(name, **options))


@pytest.fixture
def lennier(table):
    user = table.env.create_user("Lennier")
    return Alone(table, user, user.dm_channel)


async def thread(table):
    parent = table.env.bot.get_channel(table.channel.id)
    await parent.create_thread(name="aside", type=discord.ChannelType.public_thread)
    return table.channel.threads[0]


async def forum_post(table):
    forum = table.env.guild.create_forum_channel("games")
    await table.env.settle()
    await table.env.bot.get_channel(forum.id).create_thread(name="aside", content="Tonight")
    return forum.threads[0]


@pytest.mark.parametrize("make", [thread, forum_post])
async def test_a_thread_has_its_own_encounter_gm_and_board(rescue, make):
    place, before = await make(rescue), await rescue.encounter()
    susan = rescue.susan.at(place)
    await susan("/encounter start name:Aside")
    assert "Turn 1" in (await susan("/next")).public
    assert "Only the GM" in (await rescue.gm.at(place)("/next")).private
    (board,) = place.pinned_messages()
    assert "Aside" in board.embeds[0].description
    assert await rescue.encounter() == before


async def test_a_first_roll_works_in_a_dm(lennier):
    shot = await lennier("/dogfight attacker:Starfury range:5 dice:3 5")
    assert "3 damage" in shot
    assert "nothing changed" in await lennier.click(shot, "Again")
    assert "Setback" in await lennier("/setback dice:1 1")
    offered = await lennier.actor.autocomplete("dogfight", "attacker", "starf")
    assert offered[0]["value"] == "Starfury"


async def test_a_dm_has_its_own_house_rules_and_encounter(table, lennier):
    await lennier("/house rule:fire-arc value:90")
    await lennier("/encounter start scenario:freighter-rescue")
    assert "Turn 1" in await lennier("/next")
    assert "fire-arc: 60" in await table.gm("/house rule:fire-arc")


async def test_nothing_relies_on_a_players_dms_being_open(rescue):
    await rescue.susan("/check hidden:True")
    await rescue.gm("/setback names:Alpha 1")
    await rescue.gm("/unit damage unit:Alpha 1 system:cockpit")
    assert [r.path for r in rescue.env.http_requests if r.path.startswith("/users/@me/ch")] == []
