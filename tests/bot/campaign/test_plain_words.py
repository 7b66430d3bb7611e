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


async def test_a_fighter_that_only_lost_its_cockpit_is_not_told_as_destroyed(evening):
    await evening(GM, "/encounter start scenario:freighter-rescue")
    await evening(GM, "/unit damage unit:Raider 1 amount:1 dice:6 6 6 6 6 6 6 6")
    await evening(GM, "/unit damage unit:Raider 2 amount:7")
    story = public(await evening(SUSAN, "/recap"))
    assert "Raider 1 was shot down" in story
    assert "Raider 2 was destroyed" in story
