"""A firefight's call and panel."""

import re
from typing import get_args

import pytest

from rules.state.firefight.equipment import GrenadeKind
from tests.support.direct import GM, SUSAN, WARREN, direct
from tests.support.playtest import Case, play

HERE = 1
KINDS = "|".join(get_args(GrenadeKind))


@pytest.fixture
async def table(tmp_path):
    """Susan's Zack is due first, against three thugs."""
    async with direct(tmp_path / "babcom.db") as table:
        for line in (
            "/encounter start autopilot:True",
            "/character add name:Zack side:Law initiative:20 medical:7 endurance:20",
            "/character arm unit:Zack grenades:unlimited",
            "/character add name:Thug count:3 side:Gang grenades:none",
        ):
            await table.type(GM, HERE, line)
        await table.type(SUSAN, HERE, "/unit claim unit:Zack")
        yield table


def public(answer):
    messages = [message for message in answer.messages + answer.boards if message.reader is None]
    return " ".join(f"{m.text} {m.buttons} {m.menus}" for m in messages).lower()


async def panel(table, user=SUSAN):
    return (await table.type(user, HERE, "/play")).messages[0]


def pick(menu, start):
    return next(id for label, id in menu.items() if label.startswith(start))


async def test_the_panel_offers_each_kind_of_action_with_its_odds(table):
    await table.type(GM, HERE, "/cover unit:Zack available:half")
    await table.type(GM, HERE, "/unit damage unit:Zack amount:4 system:abdomen")
    await table.type(GM, HERE, "/next")
    menus = (await panel(table)).menus
    offered = "\n".join(label for menu in menus.values() for label in menu)
    for expected in (
        # Ability 9, less 1 for the wound, misses 7 on 10 rolls in 36.
        "Fire at Thug 1 · 72% · drops [0-9]+%",
        *(f"Burst of [0-9] at Thug {n} · [0-9]+% · drops [0-9]+%" for n in (1, 2, 3)),
        "3 shots at Thug 1, 2, 3 · [0-9]+%",
        "Strike Thug 1 · [0-9]+%",
        "Stun gas at Thug 1, 2, 3 · drops 42% if caught",
        "Take half cover · shots at you then need 9",
        "Aid Zack · 72% · light wound",
        "Something else…",
    ):
        assert re.search(expected, offered), offered
    burst = await table.click(SUSAN, HERE, pick(menus["Targets"], "Burst"))
    assert "saturation" in public(burst)


async def test_fire_with_no_option_offers_targets_and_spends_nothing(table):
    await table.type(GM, HERE, "/next")
    before = table.encounter(HERE)
    offered = await table.type(SUSAN, HERE, "/fire")
    assert (public(offered), table.encounter(HERE)) == ("", before)
    assert "zack → thug" in public(await table.click(SUSAN, HERE, offered.buttons[0][1]))


async def test_an_empty_weapon_is_reloaded_by_the_blue_button_or_from_the_panel(table):
    await table.type(GM, HERE, "/character arm unit:Zack weapon:RF16 grenades:none")
    await table.type(GM, HERE, "/unit edit unit:Zack field:spent value:50")
    ((label, blue),) = (await table.type(GM, HERE, "/next")).messages[-1].blue
    assert label == "Reload"
    assert pick((await panel(table)).menus["Other moves"], "Reload")
    assert "50/50" in public(await table.click(SUSAN, HERE, blue))


async def test_the_report_does_not_count_the_unconscious_as_kills(table):
    await table.type(GM, HERE, "/next")
    await table.type(SUSAN, HERE, "/fire target:Thug 1 dice:3 3 6 1 6")
    report = await table.type(GM, HERE, "/encounter end")
    assert "zack (susan): 1 dropped, 14 damage" in public(report)


async def test_a_new_turn_tells_of_lingering_gas_once(table):
    await table.type(GM, HERE, "/next")
    await table.type(GM, HERE, "/grenade type:tear gas rounds:3 now:True")
    turn = (await table.type(GM, HERE, "/next")).messages[0]
    assert turn.text.count("1 more round") == 1


@pytest.mark.parametrize("kind", ["dummy", "incendiary"])
async def test_nothing_public_names_a_grenade_before_it_goes_off(table, kind):
    await table.type(GM, HERE, "/autopilot side:Gang mode:off")
    armed = await table.type(GM, HERE, f"/character arm unit:Zack grenades:2 {kind}")
    assert not armed.shows_command
    call = await table.type(GM, HERE, "/next")
    ((label, blue),) = call.messages[-1].blue
    assert label == "Throw a grenade"
    assert f"{kind} ×2" in (await panel(table)).text
    thrown = await table.click(SUSAN, HERE, blue)
    assert "zack** throws a **grenade" in public(thrown)
    seen = [public(armed), public(call), public(thrown)]
    for line in ("/unit show unit:Zack", "/play", "/encounter export", "/encounter log"):
        answer = await table.type(WARREN, HERE, line)
        seen += [f"{m.text} {m.buttons} {m.menus} {m.files}".lower() for m in answer.messages]
    seen += [public(await table.type(GM, HERE, line)) for line in ("/undo", "/redo")]
    hint_for_every_kind = "the grenade may be a dummy"
    assert not re.search(KINDS, " ".join(seen).replace(hint_for_every_kind, ""))


async def choose(table, *starts):
    """Open Susan's panel and make these choices from its menus. Returns the page as it ends."""
    page = await panel(table)
    for start in starts:
        choices = {label: id for menu in page.menus.values() for label, id in menu.items()}
        answer = await table.click(SUSAN, HERE, pick(choices, start))
        assert not public(answer)
        (page,) = answer.messages
    return page


async def test_aimed_shots_are_shared_among_any_targets_by_taps(table):
    await table.type(GM, HERE, "/cover unit:Thug 3 available:half level:half")
    await table.type(GM, HERE, "/next")
    page = await choose(table, "Choose each aimed shot", "Thug 3", "Thug 1", "Thug 1")
    # Ability 9, less 4, makes 9 on 3 rolls in 36, and 7 on 10: twice is 1 − (26/36)².
    assert "**3 shots** · 10 damage\nThug 3 · hits 8%" in page.text
    assert "Thug 1 ×2 · hits 48%" in page.text
    ((_, blue),) = page.blue
    fired = public(await table.click(SUSAN, HERE, blue))
    assert re.findall(r"thug (\d) 🎲", fired) == ["3", "1", "1"]


async def test_a_tap_on_the_panel_offers_no_second_action(table):
    await table.type(GM, HERE, "/next")
    shot = pick((await panel(table)).menus["Targets"], "Burst of")
    assert "Again" not in dict((await table.click(SUSAN, HERE, shot)).buttons)


async def test_a_burst_of_any_length_is_chosen_by_taps(table):
    await table.type(GM, HERE, "/next")
    page = await choose(table, "Choose a burst", "Thug 1", "Thug 2", "Leave out Thug 1", "6 sh")
    # An eighth shot from an EF-7 would do no damage.
    assert [*page.menus["How many shots"]][-1] == "7 shots · 2 damage · hits 100%"
    fired = public(await table.click(SUSAN, HERE, page.blue[0][1]))
    assert "zack → thug 2** · ef-7 · saturation, 6 shots" in fired


async def test_a_burst_at_several_targets_takes_no_typing(table):
    await table.type(GM, HERE, "/next")
    page = await choose(table, "Choose a burst", "Thug 1", "Thug 3")
    # Ability 9, +2 and −2, makes 7 on 30 rolls in 36.
    assert "**4 shots** · 8 damage\nThug 1 ×2 · hits 83%" in page.text
    assert "Someone is hit 97%" in page.text  # Both miss once in 36.
    assert "4 shots · 8 damage · hits someone 97%" in page.menus["How many shots"]
    assert [label.split()[0] for label in page.menus["How many shots"]] == ["2", "4", "6"]
    fired = public(await table.click(SUSAN, HERE, page.blue[0][1]))
    assert re.findall(r"thug (\d) 🎲", fired) == ["1", "3"]


async def test_the_choice_of_targets_leaves_out_the_hidden_and_what_cannot_be_aimed_at(table):
    await table.type(GM, HERE, "/character add name:Sniper side:Gang hidden:True")
    await table.type(GM, HERE, "/cover unit:Thug 3 available:full level:full")
    await table.type(GM, HERE, "/next")
    assert "Thug 1, 2: in the open\nThug 3: full cover\n-#" in (await panel(table)).text
    for opener, targets in [("each aimed", 2), ("a burst", 3), ("a grenade", 4)]:
        page = await choose(table, f"Choose {opener}")
        assert len([*page.menus.values()][-1]) == targets
        assert len(page.blue) == 1


async def test_a_chosen_attack_does_nothing_once_its_go_has_passed(table):
    await table.type(GM, HERE, "/next")
    page = await choose(table, "Choose each aimed shot", "Thug 1")
    await table.type(GM, HERE, "/act unit:Zack")
    assert not public(await table.click(SUSAN, HERE, page.blue[0][1]))


async def test_a_grenade_is_aimed_by_taps_and_the_autopilot_dodges_at_once(table):
    await table.type(GM, HERE, "/next")
    taps = "Choose a grenade", "Thug 1", "Dummy", "Thug 2", "Thug 3", "Leave out Thug 1"
    answer = await table.click(SUSAN, HERE, (await choose(table, *taps)).blue[0][1])
    thrown = public(answer)
    assert re.search("\nthug [23] and thug [23] dodge\n", thrown)
    assert "Only the thrower" not in answer.text
    assert "it is a **dummy" in thrown
    assert "thug 2 →" not in thrown
    assert "stay put" not in thrown


async def test_a_throw_from_the_call_that_goes_off_at_once_brings_no_private_note(table):
    await table.type(GM, HERE, "/character arm unit:Zack grenades:1 flash-bang")
    ((_, blue),) = (await table.type(GM, HERE, "/next")).messages[-1].blue
    (thrown,) = (await table.click(SUSAN, HERE, blue)).messages
    assert thrown.reader is None
    assert "Flash-bang" in thrown.text


async def test_a_channel_that_records_hits_is_offered_the_table_once(table):
    await table.type(GM, HERE, "/house rule:wounds value:record")
    offers = []
    for _ in range(3):
        await table.type(GM, HERE, "/encounter end")
        started = await table.type(GM, HERE, "/encounter start scenario:corridor-firefight")
        offers.append([id for label, id in started.buttons if "wound table" in label])
    assert [*map(len, offers)] == [1, 0, 0]


async def test_the_offer_switches_the_rule(table):
    await table.type(GM, HERE, "/house rule:wounds value:record")
    await table.type(GM, HERE, "/encounter end")
    started = await table.type(GM, HERE, "/encounter start scenario:boarding-action")
    await table.click(GM, HERE, pick(dict(started.buttons), "Use the house wound table"))
    assert table.channel(HERE).house.wounds == "table"


async def test_two_players_under_the_autopilots_grenade_can_each_stay_put(tmp_path):
    async with direct(tmp_path / "babcom.db") as table:
        fight = await play(table, HERE, Case("boarding-action", "none"), 1)
    asked = [each for each in fight.transcript if "to dodge" in each and "Marine 2" in each]
    assert "Marine 1 and Marine 2" in asked[0]
    assert "'Choose…'" in asked[0]


async def test_stay_put_is_still_there_for_those_who_have_not_chosen(table):
    await table.type(GM, HERE, "/autopilot side:Gang mode:off")
    await table.type(GM, HERE, "/next")
    landed = await table.type(GM, HERE, "/grenade type:dummy targets:Zack, Thug")
    call = next(message for message in landed.messages if message.reader is None)
    (after,) = (await table.click(SUSAN, HERE, call.blue[0][1])).messages
    assert {"Do mine", "Stay put"} <= dict(after.buttons).keys()


@pytest.mark.parametrize(
    ("fall", "way_back"),
    [
        ("/unit damage unit:Zack amount:14 system:head", "A friend's first aid may"),
        ("/condition change:knock out unit:Zack", "Only the GM can"),
    ],
)
async def test_the_panel_of_someone_who_has_fallen_says_what_would_help(table, fall, way_back):
    await table.type(GM, HERE, "/unit edit unit:Zack field:fortune value:0")
    await table.type(GM, HERE, fall)
    assert way_back in (await panel(table)).text


async def test_the_last_board_does_not_count_the_unconscious_as_in_the_fight(table):
    await table.type(GM, HERE, "/stun-check targets:Thug 1 dice:1 6")
    assert "**gang**: 2 of 3 units in the fight" in public(
        await table.type(GM, HERE, "/encounter end")
    )


async def test_a_wound_is_told_as_it_was_though_aid_follows_in_the_same_reply(table):
    for line in (
        "/character add name:Medic side:Gang initiative:19 medical:20",
        "/character add name:Frail side:Gang endurance:2",
        "/next",
    ):
        await table.type(GM, HERE, line)
    told = public(await table.type(SUSAN, HERE, "/fire target:Frail shots:2 dice:6 4 1 6 5"))
    assert "down** at impairment 2\n" in told
    assert "frail is **back up**" in told
