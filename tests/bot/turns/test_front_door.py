"""The first five minutes: the greeting and `/help`."""

from random import Random
from types import SimpleNamespace

import discord

from bot.chat.permissions import lacking
from bot.chat.servers import greet
from bot.host.practice import room
from tests.support.direct import GM, SUSAN
from tests.support.table import labels


async def test_help_turns_its_pages_in_place_and_opens_the_panel(play):
    first = await play(SUSAN, "/help")
    assert "For a player" in (await play.tap(SUSAN, "Player", first)).text
    assert "No fight is running" in (await play.tap(SUSAN, "Play", first.messages[0])).text


async def test_help_knows_the_game_in_play_from_what_players_can_see(play):
    await play.gm("/encounter start scenario:corridor-firefight")
    await play.gm("/unit add type:Starfury count:40 hidden:True")
    said = (await play(SUSAN, "/help")).text
    assert "/grenade" in said
    assert "/dogfight" not in said


def test_what_the_bot_lacks_is_named_with_the_way_to_grant_it():
    granted = discord.Permissions.all()
    here = SimpleNamespace(guild_id=None, channel=None, app_permissions=granted)
    assert lacking(here) == ""
    granted.update(pin_messages=False, attach_files=False)
    assert "I lack Attach Files and Pin Messages." in lacking(here)
    assert "but maps may be missing and I cannot pin the board." in lacking(here)
    granted.update(embed_links=False)
    assert "but I cannot post the board." in lacking(here)


async def test_the_greetings_button_opens_the_panel(tmp_path):
    async with room(tmp_path / "babcom.db", Random(1)) as simulated:
        bot = simulated.env.bot
        assert list(simulated.channel.history()) == []
        await greet(bot.guilds[0], bot.posting)
        (greeting,) = simulated.channel.history()
        await simulated.gm.click(greeting, label="Play")
        assert "Play solo" in simulated.channel.history(viewer=simulated.gm)[-1].content


async def test_the_menu_of_scenarios_says_what_kind_of_fight_each_is(play):
    (lobby,) = (await play(SUSAN, "/play")).messages
    assert {
        "Bomber strike · Freespace",
        "Boarding action · on foot",
        "Missile run · fighters",
        "Shadow ambush · warships",
    } <= set(lobby.menus["Run a scenario"])


async def test_a_newcomer_in_a_dm_flies_on_a_map_from_the_second_tap(tmp_path):
    async with room(tmp_path / "babcom.db", Random(5)) as simulated:
        user = simulated.env.create_user("Lennier")
        await user.slash("play")
        await user.click(user.dm_channel.history(viewer=user)[-1], label="Play solo")
        (call,) = [m for m in user.dm_channel.history(viewer=user) if "waiting on" in m.content]
        assert [file.filename for file in call.attachments] == ["map.png"]
        await user.click(call, label=labels(call)[0])
        assert "**Alpha 1** is" in user.dm_channel.history(viewer=user)[-1].content


async def test_the_boards_button_is_begin_until_the_fight_has_begun(table):
    await table.gm("/encounter start scenario:freighter-rescue")
    asked = await table.gm.click(table.boards[0], "Begin")
    assert ("Nobody has joined" in asked.private, asked.public) == (True, "")
    assert "Turn 1" in await table.gm.click(asked, "Begin anyway")
    assert labels(table.boards[0])[-1] == "Next turn"


async def test_a_scenario_opens_on_its_map_and_no_map_is_the_alternative(play):
    lobby = await play(SUSAN, "/play")
    await play.tap(SUSAN, "Freighter rescue · fighter", lobby)
    assert play.encounter.movement == "impulse"
    await play(SUSAN, "/encounter end")
    await play.tap(SUSAN, "Freighter rescue · no map", await play(SUSAN, "/play"))
    assert play.encounter.movement == "none"


async def test_help_between_a_campaigns_fights_is_about_the_campaign(play):
    assert "/recap" not in (await play(SUSAN, "/help")).text
    await play.gm("/campaign start name:Rim")
    assert "/recap" in (await play(SUSAN, "/help")).text


async def test_the_autopilots_report_has_no_button_for_a_choice_that_it_has_made(play):
    await play.gm("/encounter start scenario:freighter-rescue autopilot:True")
    await play.tap(SUSAN, "Join")
    for _ in range(5):
        if "back" in (await play.gm("/next")).text:
            break
    assert "back" in play.call.text
    assert not [label for label, _ in play.call.buttons if "Answer" in label]


async def test_the_final_report_counts_a_flights_craft_and_leads_to_the_next_fight(play):
    await play.gm("/encounter start scenario:fighter-sweep")
    await play.gm("/freespace hit target:Alpha damage:99 facing:port")
    report = await play.gm("/encounter end")
    assert "lost 0 of 2 · craft left: Alpha 3 of 4\n" in report.text
    assert "Play solo" in (await play.tap(SUSAN, "Play", report)).text


async def test_play_starts_a_campaign(play):
    started = await play.tap(GM, "Start a campaign", await play.gm("/play"), name="Shadow War")
    assert "**Shadow War** begins" in started.text
