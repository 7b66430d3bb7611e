"""SIGKILL at random moments while the real process writes. KILLS=200 makes the longer run."""

import asyncio
import json
import os
import signal
import zlib
from itertools import chain, cycle
from random import Random

from bot.store.documents import load
from tests.process.host import answer, is_private, labels, text, turn_of, until
from tests.process.payloads import PLAYER, click

KILLS = int(os.environ.get("KILLS", "2"))


async def play_on(channel, sent):
    for _ in range(10_000):
        sent.append(await channel.type("next"))
        await answer(sent[-1])


async def keep_a_campaign(channel):
    """Ivanova flies in this channel's fight, so each edit changes both her and the encounter."""
    await channel("campaign start")
    await channel("pc create", name="Ivanova", sheet="Coordination 6, Fortune 0/99", by=PLAYER)
    await channel("encounter start", scenario="freighter-rescue", party=True)


async def play_the_campaign(channel, sent):
    for fortune in cycle(range(1, 100)):
        for command, options in (("pc edit", {"fortune": fortune}), ("note", {"text": "Kosh"})):
            sent.append(await channel.type(command, by=PLAYER, **options))
            await answer(sent[-1])


def assert_campaign_whole(host, channel, sent):
    """Her sheet, her fighter, the undo steps, the story and the log must all agree."""
    sql = "select id, entry from log where channel = ? order by id"
    logged = {id: json.loads(entry) for id, entry in host.query(sql, channel.id)}
    edits, notes = ([id for id in logged if logged[id]["verb"] == v] for v in ("pc edit", "note"))
    answered = [each for each in sent if each.messages and not is_private(each.messages[0])]
    assert {int(exchange.payload["id"]) for exchange in answered} <= {*edits, *notes}
    assert host.query("select entry from story order by entry") == [(id,) for id in notes]
    sql = "select entry from steps join encounters on id = encounter where channel = ?"
    assert sorted(host.query(sql, channel.id)) == [(id,) for id in edits[-200:]]
    ((person, document),) = host.query(
        "select person, document from characters join encounters on encounter = encounters.id"
    )
    fortune = json.loads(person)["fortune"]
    (fighter,) = [unit for unit in load(zlib.decompress(document)).units if unit.crew]
    assert fighter.fortune == fortune
    assert f"**{fortune} of 99**" in logged[edits[-1]]["public"] if edits else fortune == 0


async def tap_on(channel, sent):
    """The GM presses the blue button through one fight after another, against the autopilot."""
    for _ in range(10_000):
        if channel.host.query("select 1 from encounters where channel = ? and running", channel.id):
            await channel("encounter end")
        call = await channel("encounter start", scenario="raider-ambush", autopilot=True)
        await channel("unit claim", unit="Alpha 1")
        while labels(call)[0] != "End with report":
            sent.append(await channel.send(click(call, labels(call)[0])))
            call = await answer(sent[-1])


def assert_taps_whole(host, channel, sent):
    """A tap and the autopilot's answer are one log entry and one undo step, with the same turn."""
    sql = "select id, encounter, entry from log where channel = ? order by id"
    logged = {id: (fight, json.loads(entry)) for id, fight, entry in host.query(sql, channel.id)}
    assert {int(each.payload["id"]) for each in sent if each.messages} <= logged.keys()
    for (running,) in host.query(
        "select id from encounters where channel = ? and running", channel.id
    ):
        entries = {id: entry for id, (fight, entry) in logged.items() if fight == running}
        typed = "encounter start", "unit claim"
        taps = [id for id, entry in entries.items() if entry["verb"] not in typed]
        steps = host.query("select entry from steps where encounter = ? order by number", running)
        assert [id for (id,) in steps] == taps
        assert channel.turn == entries[max(entries)]["turn"]


def assert_whole(host, channel, sent):
    """Each `/next` is a turn, a log entry and an undo step, so the three must agree."""
    logged = "select id from log where channel = ? and json_extract(entry, '$.verb') = 'next'"
    ids = [id for (id,) in host.query(f"{logged} order by id", channel.id)]
    assert channel.turn == len(ids)
    for exchange in sent:
        for message in exchange.messages[:1]:
            turn = ids.index(int(exchange.payload["id"])) + 1
            assert f"Turn {turn}*" in text(message) or exchange.deferred
    steps = host.query(
        """select number, entry, steps.document from steps join encounters on id = encounter
        where channel = ? order by number""",
        channel.id,
    )
    expected = [(turn + 1, id, turn) for turn, id in enumerate(ids)][-200:]
    assert [(number, id, turn_of(document)) for number, id, document in steps] == expected


async def test_a_kill_loses_no_answered_action_and_leaves_none_half_done(host):
    moments, answered, unanswered = Random(8), 0, 0
    await host.start()
    channels = [host.channel() for _ in range(2)]
    for channel in channels:
        await channel.rescue()
    await keep_a_campaign(campaign := host.channel())
    tapping = host.channel()
    for _ in range(KILLS):
        sent = {channel: [] for channel in (*channels, campaign, tapping)}
        players = [asyncio.create_task(play_on(channel, sent[channel])) for channel in channels]
        players.append(asyncio.create_task(play_the_campaign(campaign, sent[campaign])))
        players.append(asyncio.create_task(tap_on(tapping, sent[tapping])))
        await until(sent[tapping].copy)
        await asyncio.sleep(moments.uniform(0, 0.15))
        assert await host.stop(signal.SIGKILL) == -signal.SIGKILL
        for player in players:
            player.cancel()
        # The bot is the first to open the file after the kill, as it would be on a real host.
        await host.start()
        assert host.query("pragma integrity_check") == [("ok",)]
        for channel in channels:
            assert_whole(host, channel, sent[channel])
        assert_campaign_whole(host, campaign, sent[campaign])
        assert_taps_whole(host, tapping, sent[tapping])
        answered += sum(bool(exchange.messages) for exchange in chain(*sent.values()))
        unanswered += sum(not exchange.messages for exchange in chain(*sent.values()))
    for channel in channels:
        await channel.settled()
    assert not host.faulted, host.log
    print(f"{KILLS} kills, {answered} answered actions, {unanswered} caught in flight")
