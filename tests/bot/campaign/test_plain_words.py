"""A sheet's reply says how it was read, and the story agrees with the report."""

import pytest

from tests.support.direct import GM, SUSAN
from tests.support.evening import public


@pytest.mark.parametrize(
    ("sheet", "question"),
    [
        ("Cordination 6, Piloting 3", "Coordination for “Cordination”"),
        ("Attributes: Wist 3, Strenght 4", "Wits for “Wist” and Strength for “Strenght”"),
        ("Coordination 6, Pilotting 3, Fortun 2", "Piloting for “Pilotting” and Fortune for"),
    ],
)
async def test_a_near_miss_of_a_usual_name_is_questioned(bare, sheet, question):
    asked = await bare(SUSAN, f"/pc create name:Ivanova sheet:{sheet}")
    assert (f"Did you mean {question}" in asked.text, public(asked)) == (True, "")
    assert not bare.table.db["characters"].count


async def test_a_spelling_that_is_sent_again_is_kept_and_not_questioned_later(bare):
    asked = await bare(SUSAN, "/pc create name:Ivanova sheet:Fitness 3")
    form = await bare.tap(SUSAN, asked, "Put it right…")
    await bare.send_in(SUSAN, form, name="Ivanova", race="", sheet="Fitness 3")
    assert "Fitness 3 → 4" in public(await bare(SUSAN, "/pc edit sheet:Fitness 4"))
    assert "Did you mean Charm" in (await bare(SUSAN, "/pc edit sheet:Chram 4")).text


async def test_the_reply_says_how_each_word_was_read(bare):
    sheet = "Finesse 2, Fitness 3, Diplomacy 3 Finesse, Piloting 1, Notice = 9"
    assert public(await bare(SUSAN, f"/pc create name:Vir sheet:{sheet}")).splitlines()[1:8] == [
        "no Fortune · unhurt",
        "Attributes: Finesse 2",
        "Skills",
        "Fitness 3 · no attribute yet",
        "Diplomacy 3 → 5 · with Finesse",
        "Piloting 1 · needs a score in Coordination",
        "Notice → 9",
    ]


async def test_an_encounter_that_was_only_set_up_is_no_part_of_the_story(evening):
    await evening(GM, "/encounter start name:Prep")
    await evening(GM, "/unit add type:Deltawing")
    assert "Prep" in public(await evening(SUSAN, "/recap"))
    await evening(GM, "/encounter end")
    assert "Nothing has happened yet" in public(await evening(SUSAN, "/recap"))


@pytest.mark.parametrize(("dice", "is_told"), [("3 1", True), ("1 1", False)])
async def test_a_hit_makes_free_play_a_part_of_the_story(evening, dice, is_told):
    await evening(GM, "/encounter start name:Scuffle")
    await evening(GM, "/unit add type:Starfury name:Alpha")
    await evening(GM, "/unit add type:Deltawing name:Raider")
    await evening(GM, f"/dogfight attacker:Alpha target:Raider dice:{dice}")
    await evening(GM, "/encounter end")
    recap = public(await evening(SUSAN, "/recap"))
    assert ("Scuffle · free play\nIt ended with no loss." in recap) == is_told


async def test_a_fighter_that_only_lost_its_cockpit_is_not_told_as_destroyed(evening):
    await evening(GM, "/encounter start scenario:freighter-rescue")
    await evening(GM, "/unit damage unit:Raider 1 amount:1 dice:6 6 6 6 6 6 6 6")
    await evening(GM, "/unit damage unit:Raider 2 amount:7")
    story = public(await evening(SUSAN, "/recap"))
    assert "Raider 1 was shot down" in story
    assert "Raider 2 was destroyed" in story


@pytest.mark.parametrize(
    ("sheet", "seated"),
    [
        ("Coordination 4, Combat: Ranged 2", "ranged 6 · "),
        ("Coordination 4, Pistol 4", "ranged 4 (bare Coordination, for want of Combat: Ranged)"),
        ("Pistol = 9", "(a stock figure, for want of Combat: Ranged)"),
        ("Combat: Ranged 2", "(a stock figure, for want of Coordination)"),
    ],
)
async def test_a_seat_says_so_when_the_sheet_lacks_what_counts_there(bare, sheet, seated):
    await bare(SUSAN, f"/pc create name:Ann sheet:{sheet}")
    started = await bare(GM, "/encounter start scenario:corridor-firefight party:True")
    assert seated in public(started)


async def test_an_attribute_that_is_learnt_does_not_read_as_a_total(bare):
    await bare(SUSAN, "/pc create name:Ann sheet:Agility 6, Pistol 4")
    check = await bare(SUSAN, "/check skill:Pistol attribute:Agility")
    assert "Pistol 4 → 4 with Agility" in public(check)


async def test_a_secret_table_gives_the_degrees_that_a_revealed_line_would(evening):
    table = await evening(GM, "/setback names:party ability:9 difficulty:9 dice:1 6 3 3")
    assert "**Significant failure:** Ivanova\n**Marginal success:** Keffer" in table.text


async def test_one_who_came_in_down_makes_no_fight_of_one_that_never_began(evening):
    await evening(GM, "/encounter start scenario:corridor-firefight party:True")
    await evening(GM, "/next")
    await evening(GM, "/condition change:down unit:Ivanova")
    await evening(GM, "/encounter start scenario:boarding-action party:True")
    await evening(GM, "/encounter end")
    recap = public(await evening(SUSAN, "/recap"))
    assert ("Corridor firefight" in recap, "Boarding action" in recap) == (True, False)


async def test_the_gm_alone_is_told_that_nobody_has_the_skill_asked_for(evening):
    for skill, is_queried in (("Notise", True), ("Notice", False), ("Coordination", False)):
        asked = await evening(GM, f"/ask skill:{skill}")
        assert ("spelt right" in asked.text, "spelt" in public(asked)) == (is_queried, False)


async def test_advice_between_fights_can_be_followed(bare):
    await bare(GM, "/campaign start name:Shadow War")
    await bare(SUSAN, "/pc create name:Ann sheet:Agility 6")
    assert "no wound to treat" in await bare.refused(SUSAN, "/aid target:Ann")
    assert "sheet:Fortune 3" in await bare.refused(GM, "/pc rest fortune:2")
    await bare(SUSAN, "/pc edit sheet:Fortune 3")
    await bare(GM, "/pc rest fortune:2")


async def test_only_craft_are_suggested_for_an_unknown_one(evening):
    await evening(GM, "/encounter start")
    advice = await evening.refused(GM, "/pc launch craft:Hyperion")
    assert ("Starfury" in advice, "EF-7" in advice) == (True, False)


async def test_the_gms_panel_says_who_will_appear_and_who_cannot_act(bare):
    await bare(GM, "/encounter start scenario:boarding-action")
    await bare(GM, "/condition change:knock out unit:Captain")
    (panel,) = (await bare(GM, "/play")).messages
    assert "Hidden: Mercenary (appears on turn 2)" in panel.text
    assert [*panel.menus["Open a unit's panel"]][-1] == "Captain · Hijackers · unconscious"
