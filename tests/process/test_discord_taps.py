"""Menus, forms, pictures and updates in place, against the real process."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.process import payloads
from tests.process.host import answer, buttons, is_private, labels, text, until
from tests.process.payloads import GM, PLAYER, choose, fill_in

pytestmark = pytest.mark.asyncio(loop_scope="module")

ROCKETS = "🚀" * 32
WARREN = 13


async def form_from(channel, act, by=GM):
    exchange = await channel.send(act, by)
    await until(lambda: exchange.form or exchange.messages)
    assert exchange.form, exchange.messages
    return exchange


async def called(channel):
    return await until(lambda: [post for post in channel.posts if "More…" in labels(post)])


async def test_the_hosts_checklist(shared):
    channel = shared.channel()
    lobby = await channel("play")
    await channel.send(choose(lobby, "Freighter rescue"))
    (opening,) = await called(channel)
    await channel.settled()
    assert "GM's panel" in text(lobby)
    await channel.click(opening, "Join")
    call = await channel.click(opening, "Begin")
    await until(lambda: call["attachments"])
    panel = await channel.click(call, "More…")
    (before,) = await until(lambda: panel["attachments"])
    form = await form_from(channel, choose(panel, "Helm orders"))
    sent = await channel.send(fill_in(form, orders="forward 3"))
    (preview,) = await until(lambda: [each for each in sent.messages if each is not panel])
    assert "Alpha 1** is" in text(await channel.click(preview, "Do it"))
    (after,) = await until(lambda: before not in panel["attachments"] and panel["attachments"])
    assert after["description"].startswith("Map of")
    assert is_private(panel)


def held(opened):
    fields = [blank["component"] for blank in opened.form["components"]]
    chosen = [[o["value"] for o in field.get("options", ()) if o["default"]] for field in fields]
    values = [field.get("value") or each for field, each in zip(fields, chosen, strict=True)]
    return {field["custom_id"]: value for field, value in zip(fields, values, strict=True) if value}


async def test_a_form_that_is_closed_can_be_chosen_again(channel):
    panel = await channel("play")
    for _ in range(2):
        await form_from(channel, choose(panel, "Damage a unit"))
        await until(lambda: "selected" not in panel)


async def test_a_form_that_is_refused_opens_again_with_what_was_typed(shared):
    channel = shared.channel()
    await channel("encounter start", scenario="freighter-rescue", movement="vector")
    panel = await channel("play")
    await until(lambda: panel["attachments"])
    before = text(panel), labels(panel), panel["attachments"][0]["id"]
    form = await form_from(channel, choose(panel, "Damage a unit"))
    exchange = await channel.send(fill_in(form, unit=["Raider 1"], amount="lots"))
    (refusal,) = await until(lambda: [each for each in exchange.messages if each is not panel])
    assert ("lots" in text(refusal), is_private(refusal)) == (True, True)
    assert (text(panel), labels(panel), panel["attachments"][0]["id"]) == before
    for again in (choose(panel, "Damage a unit"), payloads.click(refusal, "Try again…")):
        assert held(await form_from(channel, again)) == {"unit": ["Raider 1"], "amount": "lots"}


async def test_a_form_that_was_accepted_opens_blank(channel):
    panel = await channel("play")
    form = await form_from(channel, choose(panel, "Damage a unit"))
    await until(lambda: "selected" not in panel)
    await answer(await channel.send(fill_in(form, unit=["Raider 1"], amount="1")))
    assert held(await form_from(channel, choose(panel, "Damage a unit"))) == {}


async def test_a_menu_that_cannot_be_cleared_leaves_a_button_for_its_form(shared, channel):
    panel = await channel("play")
    shared.discord.fail("revise_by_id", 401, 50027)
    opened = await form_from(channel, choose(panel, "Damage a unit"))
    assert await form_from(channel, payloads.click(await answer(opened), "Damage a unit…"))


async def test_a_refusal_follows_up_an_update_that_discord_rejects(shared, channel):
    form = await form_from(channel, choose(await channel("play"), "Damage a unit"))
    shared.discord.fail("respond", 400, 50035, spends=True)
    assert "Nobody" in text(
        await answer(await channel.send(fill_in(form, unit=["Nobody"], amount="1")))
    )
    await until(lambda: "A menu was not cleared: HTTP 400" in shared.log)


async def test_a_form_is_never_answered_with_a_form(shared):
    channel = shared.channel()
    form = await form_from(channel, payloads.command("pc create", {"name": "Ivanova"}))
    again = await answer(await channel.send(fill_in(form, name="Ivanova", sheet=" ")))
    form = await form_from(channel, payloads.click(again, "New character…"))
    made = await answer(await channel.send(fill_in(form, name="Ivanova", sheet="Charm 4")))
    assert "Ivanova" in text(made)


async def test_a_form_that_discord_refuses_leaves_a_button_for_it(shared):
    shared.discord.fail("respond", 400, 50035)
    assert labels(await shared.channel()("pc create", name="Ivanova")) == ["New character…"]


async def test_a_roll_that_is_finished_in_private_still_reaches_the_table(shared):
    channel = shared.channel()
    await channel("campaign start", name="Babylon")
    await channel("pc create", by=PLAYER, name="Ivanova", sheet="Charm 4, Insight 5")
    request = await channel("ask", skill="Juggling")
    form = await form_from(channel, payloads.click(request, "Roll"), PLAYER)
    again = await answer(await channel.send(fill_in(form, attribute=" "), PLAYER))
    form = await form_from(channel, payloads.click(again, labels(again)[-1]), PLAYER)
    result = await answer(await channel.send(fill_in(form, attribute="Charm"), PLAYER))
    assert "Juggling" in text(result)
    assert not is_private(result)


async def test_names_of_emoji_fit_in_menus_and_on_forms(shared):
    channel = shared.channel()
    await channel("pc create", name=ROCKETS, sheet="Charm 4")
    opened = await form_from(channel, payloads.command("pc edit", {}))
    assert opened.form["title"] == "🚀" * 22 + "…"
    await channel("encounter start")
    await channel("unit add", type="Starfury", name=ROCKETS, side="🌍" * 32)
    assert choose(await channel("play"), ROCKETS)


async def test_a_call_that_shrinks_still_mentions_whoever_is_left(shared):
    """An edit notifies nobody, but one that allows no mention takes away those that were there."""
    channel, call = await seated_pair(shared)
    assert {int(user["id"]) for user in call["mentions"]} == {PLAYER, WARREN}
    assert await channel.click(call, "Do mine", PLAYER) is call
    assert [int(user["id"]) for user in call["mentions"]] == [WARREN]


def places(message):
    return {b["label"]: (place, b["custom_id"]) for place, b in enumerate(buttons(message))}


async def test_two_players_who_tap_join_together_both_join_and_no_button_moves(shared):
    channel = shared.channel()
    call = await channel("encounter start", scenario="freighter-rescue", autopilot=True)
    before, taps = places(call), [payloads.click(call, "Join") for _ in range(2)]
    for tap, player in zip(taps, (PLAYER, WARREN), strict=True):
        assert await answer(await channel.send(tap, player)) is call
    assert all(f"user{player}" in text(call) for player in (PLAYER, WARREN))
    assert {label: places(call)[label] for label in before} == before


async def seated_pair(shared):
    channel = shared.channel()
    await channel.muster(4)
    await channel.settled()
    for player in (PLAYER, WARREN):
        await channel.click(channel.posts[0], "Join", player)
    return channel, await channel("next", dice="6 6 1 1")


async def test_a_shared_call_keeps_its_buttons_until_everyone_has_answered(shared):
    channel, call = await seated_pair(shared)
    before = places(call)
    late, too_late = (payloads.click(call, "Do mine") for _ in range(2))
    await channel.click(call, "Do mine", PLAYER)
    assert places(call) == before
    assert "Alpha 2 →" in text(await answer(await channel.send(late, WARREN)))
    await until(lambda: not labels(call))
    assert "That go is over" in text(await answer(await channel.send(too_late, WARREN)))


async def test_a_call_that_changes_in_place_keeps_its_map(shared):
    channel, call = await seated_pair(shared)
    call["attachments"] = payloads.shown({"attachments": [{"filename": "map.png"}]})["attachments"]
    assert await channel.click(call, "Do mine", PLAYER) is call
    assert [file["filename"] for file in call["attachments"]] == ["map.png"]


async def test_two_edits_of_one_message_reach_discord_in_order(shared):
    channel = shared.channel()
    call = await channel("encounter start", scenario="freighter-rescue", autopilot=True)
    slow = shared.discord.fail("respond", hold=asyncio.Event())
    first = await channel.send(payloads.click(call, "Join"), PLAYER)
    await until(lambda: slow.met)
    second = await channel.send(payloads.click(call, "Join"), WARREN)
    await channel("unit edit", unit="Freighter", field="name", value="Tug")  # It comes after both.
    slow.hold.set()
    await asyncio.gather(answer(first), answer(second))
    assert all(f"user{player}" in text(call) for player in (PLAYER, WARREN))


async def test_a_call_names_in_words_whoever_it_does_not_ping(shared):
    channel = shared.channel()
    call = await channel("encounter start", scenario="freighter-rescue", autopilot=True)
    assert (f"waiting on user{GM} to begin" in text(call), call["mentions"]) == (True, [])
    await channel.click(call, "Join", PLAYER)
    assert "<@" not in text(call)


@pytest.mark.parametrize("status", [502, None])
async def test_an_update_whose_answer_is_lost_is_seen_once(shared, channel, status):
    await channel("unit claim", by=PLAYER, unit="Alpha 1")
    panel = await channel("play")
    shared.discord.fail("respond", status, after=True)
    exchange = await channel.send(payloads.click(panel, "Begin"))
    await called(channel)
    assert (exchange.messages, channel.turn) == ([panel], 1)


async def test_a_slow_tap_still_changes_its_panel_in_place(shared, channel):
    await channel("unit claim", by=PLAYER, unit="Alpha 1")
    panel = await channel("play")
    with closing(sqlite3.connect(shared.database)) as other:
        other.execute("begin immediate")
        for _ in range(2):  # Each waits a second for the lock.
            await channel.type("roll", expression="d6")
        exchange = await channel.send(payloads.click(panel, "Begin"))
        await until(lambda: exchange.deferred)
    await called(channel)
    assert exchange.messages == [panel]
    assert "Turn 1" in text(panel)


async def test_a_form_has_menus_and_checkboxes_and_reads_their_answers(shared):
    channel = shared.channel()
    await channel.rescue()
    panel = await channel("play")
    form = await form_from(channel, choose(panel, "Damage a unit"))
    units = form.form["components"][0]["component"]
    assert (units["type"], units["max_values"]) == (3, 10)
    await answer(await channel.send(fill_in(form, unit=["Alpha 1", "Alpha 2"], amount="1")))
    await until(lambda: channel.board.count("■") == 2)
    form = await form_from(channel, choose(panel, "Add units"))
    assert form.form["components"][-1]["component"]["type"] == 23
    await channel.send(fill_in(form, type="Nial", name="Ghost", hidden=True))
    await until(lambda: "Hidden: Ghost" in text(panel))
