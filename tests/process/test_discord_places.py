"""Places where the bot cannot post or pin, against the real process."""

import time

import pytest

from tests.process import payloads
from tests.process.host import answer, is_private, text, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

NO_MEMBER = 5 << 40
"""A server that has the commands and not the bot."""


async def advice_on_starting(channel, scenario="freighter-rescue"):
    exchange = await channel.type("encounter start", scenario=scenario)
    (advice,) = await until(lambda: exchange.messages[1:])
    assert is_private(advice)
    return text(advice)


async def play_turns(channel, turns):
    """Each waits for its board, so all but the last have had their pin seen to as well."""
    exchanges = []
    for _ in range(turns):
        exchanges.append(await channel.type("next"))
        await answer(exchanges[-1])
        await until(lambda: any(f"Turn {channel.turn} " in text(post) for post in channel.posts))
    return [text(message) for exchange in exchanges for message in exchange.messages[1:]]


async def test_a_private_thread_gets_its_board_once_the_bot_is_mentioned(shared):
    thread = shared.channel(type=payloads.PRIVATE_THREAD)
    assert "Mention me" in await advice_on_starting(thread)
    assert "Mention me" in text(await thread("help"))
    await thread.mention_the_bot()
    assert "In this channel" not in text(await thread("help"))
    await thread("next")
    await thread.settled()
    assert len(thread.posts) == 1


async def test_help_sends_a_threads_gm_to_the_channel_that_it_belongs_to(shared):
    thread = shared.channel(type=payloads.PRIVATE_THREAD, permissions=payloads.PINNING | 1 << 10)
    await thread.mention_the_bot()
    said = text(await thread("help"))
    assert "Send Messages in Threads, Embed Links and Attach Files" in said
    assert "the channel that this thread belongs to" in said


async def test_a_dm_has_the_commands_and_plays_solo(shared):
    assert {tuple(command["contexts"]) for command in shared.discord.commands} == {(0, 1)}
    dm = shared.channel(type=payloads.DM)
    assert "In this channel" not in text(await dm("help"))
    await dm.click(await dm("play"), "Play solo")
    await dm.settled()


async def test_a_grenade_lands_in_public_where_the_bot_cannot_post(shared):
    thread = shared.channel(type=payloads.PRIVATE_THREAD)
    await advice_on_starting(thread, "corridor-firefight")
    exchange = await thread.type(
        "grenade", thrower="Thug 1", type="stun gas", targets="Thug 2", force=True, dice="6 1"
    )
    (landing,) = await until(lambda: exchange.messages[1:])
    assert (is_private(exchange.messages[0]), is_private(landing)) == (True, False)
    assert "Thug 1" in text(landing)
    assert "stun" not in text(landing).lower()


async def test_a_secret_commands_post_never_becomes_its_first_response(shared):
    """That would let the table open the command, and read the grenade's type."""
    thread = shared.channel(type=payloads.PRIVATE_THREAD)
    await advice_on_starting(thread, "corridor-firefight")
    shared.discord.fail("respond", 403)
    reply = await thread("grenade", thrower="Thug 1", type="stun gas", targets="Thug 2", force=True)
    assert is_private(reply)
    assert "could not post this" in text(reply)


async def test_voice_chat_is_never_pinned_and_the_gm_is_told_once(shared):
    voice, pins = shared.channel(type=payloads.VOICE), shared.discord.requests["pin"]
    assert "no pins" in await advice_on_starting(voice)
    assert await play_turns(voice, 3) == []
    assert shared.discord.requests["pin"] == pins


async def test_voice_chat_asks_for_connect_and_players_alone_bring_no_try_at_a_pin(shared):
    voice = shared.channel(type=payloads.VOICE, permissions=payloads.POSTING)
    pins = shared.discord.requests["pin"]
    assert "Connect" in await advice_on_starting(voice)
    voice.place.permissions |= payloads.CONNECT
    for claims in (1, 2, 3):
        await voice("unit claim", by=payloads.PLAYER, unit=f"Alpha {claims}")
        await until(lambda n=claims: "".join(map(text, voice.posts)).count("user12") == n)
    assert shared.discord.requests["pin"] == pins


async def test_a_pin_is_tried_only_once_it_is_allowed(shared):
    channel, pins = shared.channel(permissions=payloads.POSTING), shared.discord.requests["pin"]
    assert "Pin Messages" in await advice_on_starting(channel)
    assert await play_turns(channel, 2) == []
    assert shared.discord.requests["pin"] == pins
    channel.place.permissions |= payloads.PINNING
    await channel("next")
    await channel.settled()


async def test_the_board_is_pinned_once_there_is_room(shared):
    channel = shared.channel()
    shared.discord.fail("pin", 400, 30003)
    assert "too many pins" in await advice_on_starting(channel)
    await channel("next")
    await channel.settled()


async def test_a_board_that_someone_unpins_stays_so_even_when_it_is_replaced(shared):
    channel = shared.channel()
    await channel.rescue()
    (board,) = channel.posts
    board["pinned"] = False
    await play_turns(channel, 1)
    shared.discord.worn_out.add(board["id"])
    await play_turns(channel, 2)
    assert [post["pinned"] for post in channel.posts] == [False]


async def test_a_board_is_unpinned_at_the_end_and_pinned_again_on_resuming(channel):
    await channel("encounter end")
    await until(lambda: not channel.board)
    await channel("encounter resume")
    await channel.settled()


async def test_a_server_without_the_bot_is_told_why_and_any_use_resets_its_clock(shared):
    channel = shared.channel(NO_MEMBER)
    assert "I am not a member" in await advice_on_starting(channel)
    before = time.time()
    await channel("help", by=payloads.PLAYER)
    sql = "select 1 from servers where id = ? and absent_since >= ?"
    await until(lambda: shared.query(sql, NO_MEMBER, before))


async def board_has_had_its_turn(shared):
    """Boards are drawn in order, so another channel's that is drawn later shows that."""
    await shared.channel().rescue()


@pytest.mark.parametrize("lacks", [payloads.VIEW, payloads.SEND, payloads.EMBED])
async def test_nothing_is_posted_without_the_permission_for_it(shared, lacks):
    channel, posts = shared.channel(), shared.discord.requests["post"]
    channel.place.permissions &= ~lacks
    assert "Grant me View Channel" in await advice_on_starting(channel, "corridor-firefight")
    await channel("unit claim", by=payloads.PLAYER, unit="Officer 1")
    await channel("grenade", thrower="Thug 1", type="stun gas", targets="Thug 2", force=True)
    await board_has_had_its_turn(shared)
    assert shared.discord.requests["post"] == posts + 1
    channel.place.permissions |= lacks
    await channel("unit claim", by=payloads.PLAYER, unit="Officer 2")
    await channel.settled()


async def test_a_board_that_is_refused_for_no_known_reason_rests_until_permissions_change(shared):
    channel = shared.channel()
    await channel.rescue()
    edits = shared.discord.requests["edit"]
    for _ in range(2):
        refusal = shared.discord.fail("edit", 403, 50013)
        await channel("next")
        await until(lambda refusal=refusal: refusal.met)
    await channel("next")
    await board_has_had_its_turn(shared)
    assert shared.discord.requests["edit"] == edits + 2
    channel.place.permissions ^= payloads.CONNECT
    await channel("next")
    await channel.settled()
