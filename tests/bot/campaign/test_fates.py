"""Who takes a seat, and what a character's sheet says after a fight."""

import pytest

from tests.support.direct import GM, SUSAN
from tests.support.evening import public

RESCUE = "/encounter start scenario:freighter-rescue party:True"


def unit(evening, name):
    return next(each for each in evening.table.encounter(1).units if each.name == name)


async def test_an_ambush_in_space_asks_the_gm_for_craft(evening):
    await evening(GM, "/encounter start")
    await evening(GM, "/unit add type:Deltawing count:2 hidden:True")
    await evening(GM, "/scenario save name:Trap")
    started = await evening(GM, "/encounter start scenario:Trap")
    assert "Ivanova has no craft" in public(started)
    assert "Join" not in dict(started.buttons)
    await evening.tap(GM, started, "Launch the party…", answers={"craft": "Starfury"})
    assert unit(evening, "Ivanova").kind == "fighter"


async def test_there_is_no_verdict_between_people_on_foot_and_craft_in_space(evening):
    await evening(GM, "/encounter start party:True")
    await evening(GM, "/unit add type:Deltawing count:2")
    assert " win" not in public(await evening(GM, "/next"))


async def test_someone_who_is_down_is_left_out_until_they_have_rested(evening):
    await evening(GM, "/encounter start party:True")
    await evening(GM, "/condition unit:Ivanova change:down")
    assert "Ivanova is down, and is left out" in public(await evening(GM, RESCUE))
    await evening(SUSAN, "/unit claim unit:Alpha 3")
    await evening.refused(GM, "/pc launch craft:Starfury names:Ivanova")
    assert not unit(evening, "Alpha 3").crew
    await evening(GM, "/pc rest")
    assert "Ivanova (Susan) flies" in public(await evening(GM, RESCUE))


@pytest.mark.parametrize("fate", ["rescued", "captured", "dead"])
async def test_the_gm_is_asked_what_became_of_a_pilot_who_fails_to_eject(evening, fate):
    await evening(GM, RESCUE)
    await evening(GM, "/unit damage unit:Ivanova amount:13")
    assert "is missing" in public(await evening(SUSAN, "/decide choice:Roll to eject dice:1 6"))
    await evening.refused(SUSAN, "/pc edit name:Ivanova active:True")
    assert "Ivanova's fate…" in dict((await evening(GM, "/encounter end")).buttons)
    started = await evening(GM, RESCUE)
    assert "Ivanova (Susan) flies" not in public(started)
    assert (
        await evening.tap(SUSAN, started, "Ivanova's fate…", answers={"fate": "rescued"})
    ).refused
    await evening.tap(GM, started, "Ivanova's fate…", answers={"fate": fate})
    assert evening.party()["Ivanova"].fate == (None if fate == "rescued" else fate)


async def test_a_lost_ships_crew_are_missing_until_it_is_undone(evening):
    await evening(GM, "/encounter start")
    await evening(GM, "/pc launch craft:Omega")
    await evening(GM, "/unit damage unit:Omega amount:999")
    assert {person.fate for person in evening.party().values()} == {"missing"}
    await evening(GM, "/undo")
    assert {person.fate for person in evening.party().values()} == {None}


@pytest.mark.parametrize("ending", ["/encounter end", "/encounter start"])
async def test_waiting_decisions_take_their_defaults_before_a_fight_ends(evening, ending):
    await evening(GM, "/encounter start party:True")
    await evening(GM, "/unit damage unit:Ivanova amount:20")
    assert evening.table.encounter(1).decisions
    ended, ivanova = public(await evening(GM, ending)), evening.party()["Ivanova"]
    assert "No answer for Ivanova, so: spend fortune" in ended
    assert (ivanova.fortune, ivanova.hits[0].awaits) == (2, None)


async def test_fortune_is_never_above_its_full_figure(evening):
    await evening(GM, RESCUE)
    await evening(SUSAN, "/fortune reason:luck")
    for line in ("/encounter end", "/pc rest", "/encounter resume", "/undo"):
        await evening(GM, line)
    for line in (
        "/pc edit name:Ivanova fortune:50",
        "/pc edit name:Ivanova sheet:Fortune 5 of 3",
        "/unit edit unit:Ivanova field:fortune value:4",
    ):
        assert "full Fortune is 3" in (await evening.table.type(GM, 1, line)).text
    assert evening.party()["Ivanova"].fortune == unit(evening, "Ivanova").fortune == 3


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_character_and_an_enemy_of_one_name_each_get_their_own(evening, hidden):
    await evening(SUSAN, "/pc edit rename:Boss")
    await evening(GM, "/encounter start scenario:corridor-firefight")
    await evening(GM, "/unit hide unit:Boss" if hidden else "/roll expression:d6")
    joined = await evening.tap(SUSAN, await evening(SUSAN, "/play"), "Join")
    assert ("The other Boss is now Boss 1" in public(joined)) != hidden
    assert (bool(unit(evening, "Boss").crew), unit(evening, "Boss 1").crew) == (True, [])


@pytest.mark.parametrize(
    ("skill", "line"), [("Medical", "/aid target:Keffer"), ("Unarmed", "/strike target:Keffer")]
)
async def test_a_skill_with_no_attribute_is_asked_about_once(evening, skill, line):
    await evening(SUSAN, f"/pc edit sheet:{skill} 3")
    await evening(GM, "/encounter start party:True")
    for _ in range(2):
        await evening(GM, "/unit damage unit:Keffer amount:9 dice:3 3 6 1 6 1")
        await evening.table.type(GM, 1, "/decide choice:Take the wound dice:6 1")
    await evening.tap(SUSAN, await evening(SUSAN, line), "Insight")
    assert getattr(unit(evening, "Ivanova").sheet, skill.lower()) == 5 + 3
    assert "Insight" not in dict((await evening.table.type(SUSAN, 1, line)).buttons)


async def test_a_saved_scenario_keeps_where_a_character_stood(evening):
    await evening(GM, "/encounter start movement:vector")
    await evening(GM, "/pc launch craft:Starfury")
    await evening(GM, "/unit add type:Person name:Guard side:Thugs")
    await evening(GM, "/place unit:Ivanova x:3 y:4")
    await evening(GM, "/place unit:Guard x:5 y:6")
    await evening(GM, "/scenario save name:Trap")
    await evening(GM, "/encounter start scenario:Trap")
    assert [unit(evening, n).position.point for n in ("Ivanova", "Guard")] == [(3, 4), (5, 6)]


@pytest.mark.parametrize("movement", ["none", "vector"])
async def test_it_keeps_where_someone_on_foot_stood_too(evening, movement):
    await evening(GM, f"/encounter start party:True movement:{movement}")
    await evening(GM, "/unit add type:Person name:Guard side:Thugs")
    await evening(GM, "/place unit:Ivanova x:3 y:4")
    await evening(GM, "/place unit:Guard x:5 y:6")
    await evening(GM, "/scenario save name:Trap")
    await evening(GM, "/encounter start scenario:Trap")
    assert [unit(evening, n).position.point for n in ("Ivanova", "Guard")] == [(3, 4), (5, 6)]


async def test_someone_who_is_down_makes_no_check(evening):
    await evening(GM, "/encounter start scenario:corridor-firefight party:True")
    await evening(GM, "/condition change:down unit:Ivanova")
    await evening(GM, "/encounter end")
    assert "Ivanova is down" in await evening.refused(SUSAN, "/check skill:Notice")
    assert "Ivanova is down" in (await evening(GM, "/ask skill:Notice")).text


async def test_a_captive_is_named_as_left_out(evening):
    await evening(GM, "/encounter start scenario:freighter-rescue party:True")
    await evening(GM, "/unit edit unit:Keffer field:fate value:captured")
    await evening(GM, "/encounter end")
    await evening(GM, "/pc fate name:Keffer fate:captured")
    assert "is captured" in (await evening(GM, "/encounter start party:True")).text
