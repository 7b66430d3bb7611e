"""Races, repeats and failures on Discord's side, against the real process."""

import asyncio

import pytest

from tests.process import payloads
from tests.process.host import answer, is_private, text, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_racing_commands_each_act_once(channel):
    exchanges = [await channel.type("next") for _ in range(20)]
    replies = [text(await answer(exchange)) for exchange in exchanges]
    assert all(f"Turn {turn}*" in reply for turn, reply in enumerate(replies, 1))
    assert channel.turn == 20


async def test_racing_clicks_advance_one_turn(channel):
    await channel("unit claim", unit="Alpha 1")
    clicks = [channel.click(channel.posts[0], "Begin") for _ in range(5)]
    replies = await asyncio.gather(*clicks)
    assert sorted(map(is_private, replies)) == [False, True, True, True, True]
    assert channel.turn == 1


async def test_a_click_that_races_a_command_is_out_of_date(channel):
    click = payloads.click(channel.posts[0], "Begin")
    await channel.type("next")
    assert "out of date" in text(await answer(await channel.send(click)))
    assert channel.turn == 1


async def test_a_redelivered_interaction_acts_once(channel):
    exchange = await channel.type("next")
    await channel.deliver(exchange)
    await answer(exchange)
    await channel.deliver(exchange)
    assert "Turn 2" in text(await channel("next"))
    assert (len(exchange.messages), len(channel.posts)) == (1, 1)


async def test_a_command_sent_while_the_gateway_is_down_is_played_on_resuming(shared, channel):
    gateway = shared.discord.gateway
    gateway.session(channel.server).transport.abort()
    assert "Turn 1" in text(await channel("next"))
    assert (gateway.resumed, channel.turn) == (1, 1)


@pytest.mark.parametrize(
    ("status", "arrived"), [(429, False), (502, False), (502, True), (None, False), (None, True)]
)
async def test_a_reply_that_meets_a_passing_fault_is_seen_once(shared, channel, status, arrived):
    discord = shared.discord
    before = discord.requests["respond"]
    discord.fail("respond", status, after=arrived)
    exchange = await channel.type("next")
    await until(lambda: discord.requests["respond"] == before + 2)
    assert "Turn 1" in text(await answer(exchange))
    await channel("next")
    await channel.settled()
    assert (len(exchange.messages), len(channel.posts), channel.turn) == (1, 1, 2)


async def test_a_reply_that_fails_after_the_commit_is_posted_in_the_channel(shared, channel):
    shared.discord.fail("respond", 404, 10062)
    await channel.type("next")
    (post,) = await until(lambda: channel.posts[1:])
    assert "Turn 1" in text(post)
    assert f"Discord lost my reply to user{payloads.GM}, but this stands." in text(post)
    assert channel.turn == 1


async def test_a_private_reply_that_fails_is_neither_posted_nor_logged(shared, channel):
    shared.discord.fail("respond", 404, 10062)
    logged = shared.log.count("A reply failed")
    await channel.type("setback", names="Alpha 1", reason="fuel leak", dice="1 1")
    await until(lambda: shared.log.count("A reply failed") > logged)
    await channel("next")
    assert len(channel.posts) == 1
    assert "fuel leak" not in shared.log
    assert shared.query("select count(*) from log where entry like '%fuel leak%'") == [(1,)]


async def test_a_private_reply_that_is_too_large_is_explained(shared, channel):
    shared.discord.fail("respond", 413, 40005)
    reply = await channel("encounter log")
    assert is_private(reply)
    assert "too large" in text(reply)


@pytest.mark.parametrize("status", [429, 503, None])
async def test_a_board_edit_that_meets_a_passing_fault_is_made_again(shared, channel, status):
    shared.discord.fail("edit", status)
    await channel("next")
    await until(lambda: "Turn 1" in channel.board)
    assert len(channel.posts) == 1


async def test_a_forbidden_board_edit_is_explained_and_not_tried_again(shared, channel):
    edits = shared.discord.requests["edit"]
    shared.discord.fail("edit", 403, 50001)
    exchange = await channel.type("next")
    (advice,) = await until(lambda: exchange.messages[1:])
    assert is_private(advice)
    assert "Grant me View Channel" in text(advice)
    await channel("next")
    await channel.settled()
    assert shared.discord.requests["edit"] == edits + 2


async def test_a_stuck_board_edit_delays_no_reply_and_later_ones_merge(shared, channel):
    edits = shared.discord.requests["edit"]
    stuck = shared.discord.fail("edit", hold=asyncio.Event())
    await channel("next")
    await until(lambda: stuck.met)
    for turn in range(2, 12):
        assert f"Turn {turn}" in text(await channel("next"))
    stuck.hold.set()
    await channel.settled()
    assert shared.discord.requests["edit"] == edits + 2


async def test_a_command_that_no_longer_exists_gets_an_answer(channel):
    reply = await channel("scuttle")
    assert is_private(reply)
    assert "Reload Discord" in text(reply)


async def test_a_board_that_may_be_edited_no_more_is_replaced_after_one_try(shared, channel):
    edits, (old,) = shared.discord.requests["edit"], channel.posts
    shared.discord.worn_out.add(old["id"])
    await channel("next")
    await channel.settled()
    assert (len(channel.posts), shared.discord.requests["edit"]) == (1, edits + 1)


@pytest.mark.parametrize(
    ("command", "private"), [("encounter log", True), ("encounter end", False)]
)
async def test_a_slow_upload_loses_no_reply(shared, monkeypatch, command, private):
    channel = shared.channel()
    await channel.rescue()
    monkeypatch.setattr(shared.discord, "upload_time", shared.discord.deadline)
    reply = await channel(command)
    (file,) = await until(lambda: reply["attachments"])
    assert (file["filename"], is_private(reply)) == ("log.txt", private)
    assert "Freighter" in text(reply)


@pytest.mark.parametrize(
    ("fault", "cause"), [((413, 40005), "too large"), ((403, 50013), "Attach Files")]
)
async def test_a_file_that_is_refused_leaves_the_reply_and_is_explained(
    shared, channel, fault, cause
):
    shared.discord.fail("revise", *fault)
    exchange = await channel.type("encounter log")
    (advice,) = await until(lambda: exchange.messages[1:])
    assert "so far" in text(exchange.messages[0])
    assert is_private(advice)
    assert "log.txt" in text(advice)
    assert cause in text(advice)


async def test_help_links_commands_by_the_ids_that_discord_gave_them(shared, channel):
    ids = {command["name"]: command["id"] for command in shared.discord.commands}
    assert f"</play:{ids['play']}>" in text(await channel("help"))
    page = text(await channel("help", topic="fighters"))
    assert f"</missile launch:{ids['missile']}> fires" in page


async def test_commands_that_are_replayed_after_they_expired_do_nothing(shared, channel):
    refused = shared.discord.requests["respond"] + 4
    await channel.send(payloads.click(channel.posts[0], "Begin"), age=70)
    for _ in range(3):
        await channel.send(payloads.command("next", {}), age=61)
    await until(lambda: shared.discord.requests["respond"] == refused)
    assert "Turn 1" in text(await channel("next"))
    assert (channel.turn, len(channel.posts)) == (1, 1)


async def test_a_command_that_is_late_but_can_still_be_answered_acts(channel):
    exchange = await channel.send(payloads.command("next", {}), age=2.9)
    await until(lambda: any("Turn 1" in text(message) for message in exchange.messages))


async def test_a_reply_that_is_rejected_and_spends_the_interaction_is_followed_up(shared, channel):
    shared.discord.fail("respond", 400, 50035, spends=True)
    assert "would not take my reply" in text(await channel("encounter log"))


@pytest.mark.parametrize("kind", ["follow_up", "post"])
async def test_what_follows_a_reply_is_tried_again_when_its_connection_breaks(shared, kind):
    channel = shared.channel(permissions=payloads.POSTING * (kind == "post"))
    await channel("encounter start", scenario="corridor-firefight")
    await until(lambda: channel.posts or kind != "post")
    await shared.channel().rescue()
    shared.discord.fail(kind, after=kind == "post")
    throw = {"thrower": "Thug 1", "type": "stun gas", "targets": "Thug 2", "force": True}
    exchange = await channel.type("grenade", **throw)
    await until(lambda: not shared.discord.faults[kind])
    await shared.channel().rescue()
    (landing,) = await until(lambda: exchange.messages[1:] + channel.posts[1:])
    assert ("Thug 1" in text(landing), is_private(landing)) == (True, False)


async def test_a_private_follow_up_is_tried_again_when_its_connection_breaks(shared):
    shared.discord.fail("follow_up")
    channel = shared.channel(permissions=payloads.POSTING)
    exchange = await channel.type("encounter start")
    (advice,) = await until(lambda: exchange.messages[1:])
    assert (is_private(advice), "Pin Messages" in text(advice)) == (True, True)
