"""Nobody but its GMs takes, erases or overwrites a campaign, and nothing in it is lost."""

import json

import pytest

from bot.app import story
from tests.support.direct import GM, SUSAN, WARREN
from tests.support.evening import public

KEEPING = ["/scenario save name:Trap", "/note text:Kosh secret:True"]


async def exported(evening, at=1):
    return (await evening(GM, "/campaign export", at=at)).file


@pytest.mark.parametrize("keeping", KEEPING)
async def test_whoever_first_keeps_a_secret_in_an_open_campaign_becomes_its_gm(bare, keeping):
    await bare(SUSAN, "/encounter start scenario:raider-ambush")
    kept = await bare(SUSAN, keeping)
    assert (public(kept), "You are now the GM" in kept.text) == ("", True)
    await bare(SUSAN, "/encounter end")
    for line in ("/encounter start", "/campaign start", "/campaign erase"):
        await bare.refused(WARREN, line)
    assert "begins" in public(await bare(SUSAN, "/campaign start name:Shadow War"))


async def test_a_players_secret_note_does_not_take_the_campaign_from_the_channels_gm(bare):
    await bare(SUSAN, "/encounter start")
    await bare(WARREN, "/pc create name:Keffer sheet:Charm 4")
    await bare(WARREN, "/note text:Kosh secret:True")
    await bare(SUSAN, "/campaign start")
    assert b"Kosh" not in (await bare(SUSAN, "/campaign export")).file[1]


async def test_a_moderator_first_becomes_a_gm_in_public_and_then_gets_its_secrets(evening):
    await evening(GM, "/note text:Kosh secret:True")
    await evening(GM, "/campaign use", at=2)
    evening.table.moderators.add(WARREN)
    evening.table.parents[3] = 1
    file = await exported(evening)
    assert "/campaign gm" in await evening.refused(WARREN, "/campaign erase")
    await evening.refused(WARREN, "/campaign import", file=file)
    await evening.refused(WARREN, "/campaign gm", player=SUSAN)
    for out_of_sight in (2, 3):
        await evening.refused(WARREN, "/campaign gm", at=out_of_sight)
    assert "Warren is now a GM" in public(await evening(WARREN, "/campaign gm"))
    erased = await evening.tap(
        WARREN, await evening(WARREN, "/campaign erase"), "Erase the campaign"
    )
    assert b"Kosh" in erased.file[1]


async def test_a_file_never_names_or_changes_the_gms(evening):
    await evening(GM, "/campaign gm", player=WARREN)
    name, content = await exported(evening)
    fields = json.loads(content)
    assert fields["charter"]["gms"] == {}
    fields["charter"]["gms"] = {WARREN: "Warren"}
    await evening(GM, "/campaign gm remove:True", player=WARREN)
    file = name, json.dumps(fields).encode()
    await evening.tap(GM, await evening(GM, "/campaign import", file=file), "Replace the campaign")
    await evening(GM, "/campaign import", at=2, file=file)
    for at in (1, 2):
        assert "Run by GM." in (await evening(SUSAN, "/campaign show", at=at)).text


async def test_a_gm_who_is_removed_no_longer_reads_or_removes_what_they_saved(evening):
    await evening(GM, "/campaign gm", player=WARREN)
    await evening(WARREN, "/encounter start scenario:raider-ambush")
    await evening(WARREN, "/scenario save name:Trap")
    await evening(GM, "/campaign gm remove:True", player=WARREN)
    await evening.refused(WARREN, "/scenario remove name:Trap")
    assert "Trap" in (await evening(GM, "/scenario list")).text


async def test_two_scenarios_of_one_name_are_both_kept_and_come_back_from_a_file(evening):
    for at, scenario in ((1, "raider-ambush"), (2, "missile-run")):
        await evening(GM, f"/encounter start scenario:{scenario}", at=at)
        await evening(GM, "/scenario save name:The trap", at=at)
    await evening(GM, "/campaign use", at=2)
    await evening(GM, "/campaign import", at=3, file=await exported(evening))
    for name, title in (("The trap", "Raider ambush"), ("The trap 2", "Missile run")):
        await evening(GM, f"/encounter start scenario:{name}", at=3)
        assert evening.table.encounter(3).name == title


async def test_replace_acts_only_on_the_campaign_that_it_named(evening):
    await evening(GM, "/campaign start name:Old", at=2)
    asked = await evening(GM, "/campaign import", at=2, file=await exported(evening, 2))
    await evening(GM, "/campaign use name:Shadow War prep:False", at=2)
    again = await evening.tap(GM, asked, "Replace the campaign", at=2)
    assert ("This replaces **Shadow War**" in again.text, len(evening.party())) == (True, 2)


async def test_forget_erases_only_the_encounters_that_there_were_when_it_asked(bare):
    for line in ("/encounter start", "/encounter end"):
        await bare(SUSAN, line)
    asked = await bare(SUSAN, "/encounter forget")
    for line in ("/encounter start name:Later", "/encounter end"):
        await bare(SUSAN, line)
    assert not public(await bare.tap(SUSAN, asked, "Erase it all"))
    assert bare.table.encounter(1).name == "Later"


async def test_a_form_applies_only_what_was_changed_in_it(evening):
    opened = await evening(SUSAN, "/pc edit")
    text = opened.form.children[0].component.default
    await evening(GM, "/pc edit name:Ivanova sheet:Charm 2, Guile 1 Charm remove:Notice fortune:1")
    await evening.send_in(SUSAN, opened, sheet=text.replace("Insight 5", "Insight 6"))
    ivanova = evening.party()["Ivanova"]
    scores, skills = ivanova.abilities.attributes, [s.name for s in ivanova.abilities.skills]
    assert (scores["Insight"], scores["Charm"], ivanova.fortune) == (6, 2, 1)
    assert ("Guile" in skills, "Notice" in skills) == (True, False)


async def test_an_encounter_that_was_replaced_by_mistake_keeps_its_undo_steps(bare):
    await bare(GM, "/encounter start scenario:raider-ambush")
    await bare(GM, "/unit damage unit:Jackal 1 amount:1")
    await bare(GM, "/encounter start")
    await bare(GM, "/encounter resume encounter:1")
    await bare(GM, "/undo")
    assert not any(unit.damage for unit in bare.table.encounter(1).units)


async def test_a_full_story_drops_nothing_and_refuses_another_fight(evening):
    name, content = await exported(evening)
    fields, told = json.loads(content), {"kind": "moment", "author": GM, "shared": True}
    lines = [told | {"deed": "setback", "who": f"Extra {n}"} for n in range(story.MOST_HISTORY)]
    fields["story"] = [{"lines": lines[:-1]}]
    await evening(GM, "/campaign import", at=2, file=(name, json.dumps(fields).encode()))
    for line in ("/encounter start", "/next", "/check skill:Charm unit:Ivanova dice:1 1"):
        await evening(GM, line, at=2)
    await evening(GM, "/encounter end", at=2)
    assert "is full" in await evening.refused(GM, "/encounter start", at=2)
    file = await exported(evening, 2)
    assert b'"Extra 0"' in file[1]
    await evening(GM, "/campaign import", at=3, file=file)


async def test_a_secret_note_protects_a_campaign_from_whoever_ran_the_last_encounter(bare):
    await bare(SUSAN, "/encounter start")
    await bare(SUSAN, "/encounter end")
    await bare(GM, "/note text:Kosh secret:True")
    await bare.refused(SUSAN, "/campaign start")
    await bare.refused(SUSAN, "/campaign erase")


async def test_a_gm_who_is_removed_leaves_the_fights_of_every_channel(evening):
    await evening(GM, "/campaign gm", player=WARREN)
    await evening(GM, "/encounter start party:True")
    await evening(GM, "/campaign use", at=2)
    await evening(GM, "/campaign gm remove:True", at=2, player=WARREN)
    await evening.refused(WARREN, "/encounter show hidden:True")
