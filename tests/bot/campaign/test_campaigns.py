"""Who runs a campaign, where it is played, and its files."""

import json

import pytest

from tests.support.direct import GM, SUSAN, WARREN
from tests.support.evening import public

THREAD = 50


async def test_the_fullest_panel_between_fights_fits_discords_five_rows(bare):
    for line in ("/encounter start", "/encounter end", "/pc create name:Ivanova sheet:Wits 3"):
        await bare(GM, line)
    (panel,) = (await bare(GM, "/play")).messages
    assert {"My sheet", "Rest…", "Play solo"} <= dict(panel.buttons).keys()
    assert len(panel.menus) == 3


async def test_an_open_campaign_restricts_nobody_and_its_gm_runs_the_encounter(bare):
    await bare(SUSAN, "/pc create name:Ivanova sheet:Wits 3")
    await bare(WARREN, "/encounter start party:True")
    await bare(WARREN, "/pc edit name:Ivanova fortune:2")
    assert "this channel's GM" in await bare.refused(SUSAN, "/campaign start")
    await bare(WARREN, "/campaign start")
    await bare(WARREN, "/encounter end")
    assert bare.party()["Ivanova"].fortune == 2
    for line in ("/encounter start", "/encounter forget", "/encounter resume", "/campaign gm"):
        assert "Only a GM of Campaign" in await bare.refused(SUSAN, line)
    await bare(GM, "/encounter start")


async def test_play_solo_makes_nobody_gm_and_leaves_their_character_out(bare):
    await bare(SUSAN, "/pc create name:Ivanova sheet:Wits 3")
    await bare(WARREN, "/pc create name:Keffer sheet:Wits 3")
    await bare.tap(WARREN, await bare(WARREN, "/play"), "Play solo")
    assert not any(unit.crew for unit in bare.table.encounter(1).units)
    assert "not yours" in await bare.refused(WARREN, "/pc edit name:Ivanova fortune:9")
    await bare(SUSAN, "/campaign start")


async def test_a_co_gm_is_added_and_removed(evening):
    await evening(GM, "/encounter start scenario:raider-ambush")
    await evening(GM, "/scenario save name:Trap")
    await evening(GM, "/campaign gm", player=SUSAN)
    assert "Trap" in (await evening(SUSAN, "/scenario list")).text
    await evening(SUSAN, "/next")
    assert "first GM" in await evening.refused(SUSAN, "/campaign gm remove:True", player=GM)
    await evening(GM, "/campaign gm remove:True", player=SUSAN)
    assert "no scenario" in await evening.refused(SUSAN, "/scenario list")
    assert "Only the GM" in await evening.refused(SUSAN, "/undo")


async def test_a_thread_shares_its_parents_campaign_unless_it_has_a_gm(bare):
    bare.table.parents = {THREAD: 1, THREAD + 1: 1}
    await bare(WARREN, "/encounter start", at=THREAD + 1)
    await bare(GM, "/campaign start")
    await bare(SUSAN, "/pc create name:Ivanova sheet:Wits 3", at=THREAD)
    assert [*bare.party()] == ["Ivanova"]
    await bare.refused(WARREN, "/encounter start", at=THREAD)
    await bare(GM, "/encounter start", at=THREAD)
    await bare(SUSAN, "/check skill:Wits", at=THREAD)
    await bare.refused(SUSAN, "/pc show", at=THREAD + 1)
    await bare.refused(WARREN, "/campaign use", at=THREAD + 1)
    await bare(GM, "/campaign use", at=THREAD + 1)
    await bare(SUSAN, "/pc show", at=THREAD + 1)
    await bare(GM, "/campaign leave", at=THREAD)
    await bare.refused(SUSAN, "/pc show", at=THREAD)


async def test_joining_brings_an_open_campaigns_characters_along(evening):
    await evening(SUSAN, "/pc create name:Lyta sheet:Wits 3", at=2)
    await evening(GM, "/campaign use prep:False", at=2)
    assert {*evening.party()} == {"Ivanova", "Keffer", "Lyta"}


async def a_story(evening):
    await evening(GM, "/note text:It began at Io")
    await evening(GM, "/encounter start scenario:raider-ambush party:True")
    await evening(GM, "/scenario save name:Trap")
    await evening(GM, "/unit damage unit:Jackal 1 amount:99")
    await evening(GM, "/note text:Kosh knows secret:True")
    await evening(SUSAN, "/fortune reason:luck")
    await evening(GM, "/encounter end")


async def test_an_export_moves_all_of_it(evening):
    await a_story(evening)
    file = (await evening(GM, "/campaign export")).file
    await evening(GM, "/campaign import", at=2, file=file)
    assert (await evening(GM, "/campaign export", at=2)).file == file
    recaps = [(await evening(GM, "/recap scope:campaign", at=at)).text for at in (1, 2)]
    assert recaps[0] == recaps[1]
    await evening(GM, "/encounter start scenario:Trap", at=2)
    assert evening.table.encounter(2).units[0].fortune == 2


async def test_erasing_and_replacing_ask_first_and_hand_over_the_file(evening):
    await a_story(evening)
    await evening.refused(SUSAN, "/campaign erase")
    before, asked = evening.party(), await evening(GM, "/campaign erase")
    assert evening.party() == before
    file = (await evening.tap(GM, asked, "Erase the campaign")).file
    await evening(SUSAN, "/pc create name:Lyta sheet:Wits 3")
    await evening.refused(SUSAN, "/campaign import", file=file)
    assert "/campaign start" in await evening.refused(GM, "/campaign import", file=file)
    await evening(GM, "/campaign start")
    asked = await evening(GM, "/campaign import", file=file)
    assert b"Lyta" in (await evening.tap(GM, asked, "Replace the campaign")).file[1]
    assert evening.party() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file["people"].append(file["people"][0]), "Two characters"),
        (lambda file: file["people"][0].update(fortune=-1), "people.1.fortune"),
        (lambda file: file.update(version=99), "newer Babcom"),
        (lambda file: file.update(format="babcom-encounter"), "/encounter import"),
        (lambda file: file.update(story=3), "story"),
    ],
)
async def test_a_bad_file_is_refused_with_its_cause(evening, spoil, cause):
    fields = json.loads((await evening(GM, "/campaign export")).file[1])
    spoil(fields)
    file = "c.json", json.dumps(fields).encode()
    assert cause in await evening.refused(GM, "/campaign import", at=2, file=file)


async def test_a_recap_tells_turning_points_and_forgets_what_was_undone(evening):
    await a_story(evening)
    await evening(GM, "/encounter start scenario:shadow-ambush party:True")
    await evening(GM, "/unit damage unit:Hermes amount:999")
    await evening(GM, "/undo")
    await evening(GM, "/telepath ship:Agamemnon range:1 dice:1 1 6 3")
    hidden = await evening(GM, "/setback names:party skill:Notice dice:1 1 1 1")
    await evening.tap(GM, hidden, "Keffer")
    last = public(await evening(SUSAN, "/recap"))
    assert "Agamemnon's telepath held Shadow for 3 turns" in last
    assert "Keffer had a Setback" in last
    assert not [told for told in ("Hermes", "Ivanova had", "Jackal") if told in last]
    await evening.tap(GM, hidden, "Reveal")
    whole = public(await evening(SUSAN, "/recap scope:campaign"))
    for told in ("It began at Io", "Jackal 1 was destroyed", "Ivanova had", "Keffer had"):
        assert whole.count(told) == 1


async def test_a_long_story_fits_a_screen_and_the_file_has_it_all(evening):
    for number in range(30):
        await evening(SUSAN, f"/note text:Day {number}. {'So it went. ' * 30}")
    answer = await evening(SUSAN, "/recap")
    assert len(answer.text) < 2000
    assert ("Day 29." in answer.text, answer.file[1].count(b"Day ")) == (True, 30)


async def test_the_limits_on_notes_and_scenarios(evening, monkeypatch):
    monkeypatch.setattr("bot.app.campaign.notes.MOST_NOTES", 1)
    monkeypatch.setattr("bot.app.campaign.scenarios.MOST_SCENARIOS", 1)
    await evening(GM, "/encounter start scenario:raider-ambush")
    note = await evening(GM, "/note text:One")
    await evening(GM, "/scenario save name:One")
    assert "at most 1 notes" in await evening.refused(GM, "/note text:Two")
    assert "at most 1 scenarios" in await evening.refused(GM, "/scenario save name:Two")
    assert (await evening.tap(SUSAN, note, "Strike it out")).refused
    await evening.tap(GM, note, "Strike it out")
    await evening(GM, "/note text:Two")
    assert (await evening(GM, "/scenario save name:one")).file[0] == "one.json"


async def test_names_skills_and_notes_stay_text(evening):
    name, skill = "<@1> *V*", "@here [x"
    await evening(SUSAN, f"/pc create name:{name} sheet:Wits 3, A@here <b> 2 Wits")
    lines = ["/pc list", "/pc show", f"/note text:{name}", "/recap", "/campaign show"]
    answers = [await evening(SUSAN, line) for line in [*lines, "/check skill:A@here <b>"]]
    answers += [await evening(GM, line) for line in (f"/ask skill:{skill}", "/pc rest")]
    answers.append(await evening(GM, "/encounter start party:True"))
    for answer in answers:
        assert "@here" not in answer.text
        assert name not in answer.text
        assert "<@1>" not in answer.text


async def test_the_story_says_who_was_aboard_a_ship_that_was_lost(evening):
    await evening(GM, "/encounter start scenario:shadow-ambush party:True")
    await evening(GM, "/pc board unit:Agamemnon names:Keffer")
    await evening(GM, "/unit damage unit:Agamemnon amount:500")
    recap = await evening(SUSAN, "/recap")
    assert "Agamemnon was destroyed, with Ivanova and Keffer aboard." in recap.text
