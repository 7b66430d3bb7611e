"""A channel that `/campaign use` joins is for rehearsals, until its GM says otherwise."""

import pytest

from tests.support.direct import GM, SUSAN, WARREN
from tests.support.evening import public, readable
from tests.support.sheets import BREW

PREP, THREAD = 2, 3
AMBUSH = b"""[[scenarios]]
name = "lair"
[[scenarios.units]]
type = "Starfury"
[[scenarios.units]]
type = "Nial"
"""


@pytest.fixture
async def room(evening):
    """With the reply that made channel 2 a prep room."""
    evening.opened = await evening(GM, "/campaign use", at=PREP)
    return evening


async def recap(evening):
    return readable(await evening(SUSAN, "/recap scope:campaign private:True"), SUSAN)


async def wound_ivanova(evening, at):
    await evening(GM, "/encounter start name:Rehearsed party:True", at=at)
    await evening(GM, "/fortune unit:Ivanova reason:luck", at=at)
    return await evening(GM, "/unit damage unit:Ivanova amount:2", at=at)


async def test_a_rehearsal_plays_with_copies_and_says_so(room):
    party, story = room.party(), await recap(room)
    assert "Rehearsal" in public(await wound_ivanova(room, PREP))
    assert "1 wound" in (await room(GM, "/pc show name:Ivanova", at=PREP)).text
    assert "Ivanova (Susan)" in public(await room(GM, "/encounter start party:True"))
    await room(GM, "/encounter forget")
    await room(GM, "/encounter end", at=PREP)
    assert "unhurt" in (await room(GM, "/pc show name:Ivanova", at=PREP)).text
    assert room.party() == party
    assert "Rehearsed" not in await recap(room) != story


async def test_a_note_is_secret_even_after_a_co_gm_who_rolled_there_is_removed(room):
    await room(GM, "/campaign gm", player=WARREN)
    await room(WARREN, "/roll expression:d6", at=PREP)
    await room(GM, "/campaign gm remove:True", player=WARREN)
    assert not public(await room(GM, "/note text:The captain is a spy", at=PREP))
    await wound_ivanova(room, PREP)
    await room(GM, "/next", at=PREP)
    assert ("spy" in await recap(room), "Rehearsed" in await recap(room)) == (False, False)
    assert "spy" in (await room(GM, "/recap scope:campaign private:True")).text


async def test_a_player_who_acts_there_is_told_in_private_and_is_never_pinged(room):
    answer = await room(SUSAN, "/pc edit fortune:0", at=PREP)
    assert "only a **rehearsal**" in "".join(m.text for m in answer.messages if m.reader == SUSAN)
    assert room.party()["Ivanova"].fortune == 3
    start = "/encounter start scenario:freighter-rescue party:True autopilot:True"
    call = await room.tap(GM, await room(GM, start, at=PREP), "Begin", at=PREP)
    assert [message.pings for message in call.messages] == [[]]
    (_, blue), *_ = call.messages[0].blue
    assert public(await room.table.click(GM, PREP, blue))


@pytest.mark.parametrize("by_button", [True, False])
async def test_once_players_play_there_it_is_real_and_whoever_was_made_there_joins(room, by_button):
    await room(WARREN, "/pc create name:Lyta sheet:Wits 3", at=PREP)
    assert "Lyta" not in room.party()
    assert (await room.tap(SUSAN, room.opened, "Players play here", at=PREP)).refused
    if by_button:
        await room.tap(GM, room.opened, "Players play here", at=PREP)
    else:
        await room(GM, "/campaign use prep:False", at=PREP)
    assert "Rehearsal" not in public(await wound_ivanova(room, PREP))
    assert (room.party()["Ivanova"].fortune, "Lyta" in room.party()) == (2, True)


async def test_a_rehearsal_that_is_running_stays_one_even_through_undo_and_resume(room):
    party = room.party()
    await wound_ivanova(room, PREP)
    await room(GM, "/campaign use prep:False", at=PREP)
    for line in ("/encounter end", "/encounter resume", "/undo", "/undo", "/redo", "/next"):
        await room(GM, line, at=PREP)
    assert (room.party(), "Rehearsed" in await recap(room)) == (party, False)
    await wound_ivanova(room, PREP)
    assert len(room.party()["Ivanova"].hits) == 1


async def test_a_thread_is_what_its_parent_is(room):
    room.table.parents[THREAD] = PREP
    await wound_ivanova(room, THREAD)
    assert not room.party()["Ivanova"].hits
    await room(GM, "/campaign use prep:False", at=PREP)
    await wound_ivanova(room, THREAD)
    assert room.party()["Ivanova"].hits


async def test_what_a_channel_held_before_it_joined_stays_in_the_room(evening):
    await evening(GM, "/pc create name:Morden sheet:Charm 6", at=PREP)
    await evening(GM, "/note text:What do you want?", at=PREP)
    await evening(GM, "/encounter start scenario:raider-ambush", at=PREP)
    await evening(GM, "/scenario save name:The trap", at=PREP)
    await evening(GM, "/campaign use", at=PREP)
    assert "The trap" in (await evening(GM, "/scenario list")).text
    assert ("Morden" in await recap(evening), "you want" in await recap(evening)) == (False, False)
    await evening(GM, "/campaign use prep:False", at=PREP)
    assert ("Morden" in await recap(evening), "you want" in await recap(evening)) == (True, True)


async def test_no_homebrew_is_published_from_it(room):
    await room(GM, "/homebrew import", at=PREP, file=BREW)
    await room(GM, "/encounter start party:True", at=PREP)
    await room(GM, "/unit add type:Zarg hidden:True", at=PREP)
    await room(GM, "/unit reveal unit:Zarg", at=PREP)
    await room.refused(SUSAN, "/homebrew list")
    await room(GM, "/homebrew import secret:False", at=PREP, file=BREW)
    assert "Zarg" in (await room(SUSAN, "/homebrew list")).text


async def test_a_reveal_where_no_player_is_known_to_be_publishes_nothing(bare):
    await bare(GM, "/homebrew import secret:True", file=BREW)
    for line in ("/encounter start", "/unit add type:Zarg hidden:True", "/unit reveal unit:Zarg"):
        await bare(GM, line)
    await bare.refused(SUSAN, "/homebrew list", at=PREP)


@pytest.mark.parametrize("secret", [b"hidden = true", b'figures = {note = "a traitor"}'])
async def test_a_homebrew_ambush_is_secret_unless_its_author_says_otherwise(bare, secret):
    await bare(GM, "/homebrew import", file=("lair.toml", AMBUSH))
    await bare(GM, "/homebrew import", file=("lair.toml", AMBUSH + secret))
    assert (await bare(SUSAN, "/homebrew export name:lair")).file != (
        await bare(GM, "/homebrew export name:lair")
    ).file
    await bare(GM, "/homebrew import secret:False", file=("lair.toml", AMBUSH + secret))
    assert (await bare(SUSAN, "/homebrew export name:lair")).file == (
        await bare(GM, "/homebrew export name:lair")
    ).file


async def test_the_campaign_itself_is_not_erased_or_renamed_from_it(room):
    for line in ("/campaign erase", "/campaign start name:Other"):
        assert "only a rehearsal" in await room.refused(GM, line, at=PREP)


async def test_a_gm_of_one_fight_reads_none_of_the_campaigns_secret_homebrew(room):
    await room(GM, "/homebrew import", at=PREP, file=("lair.toml", AMBUSH))
    await room(GM, "/encounter start")
    await room(GM, "/encounter gm", player=WARREN)
    await room.refused(WARREN, "/homebrew export")


async def test_a_character_who_is_made_as_a_rehearsal_plays_out_in_a_real_channel_is_real(room):
    await room(GM, "/encounter start scenario:freighter-rescue", at=PREP)
    await room.tap(GM, room.opened, "Players play here", at=PREP)
    await room(SUSAN, "/pc create name:Lyta sheet:Charm 4", at=PREP)
    await room(GM, "/encounter end", at=PREP)
    assert "Lyta" in room.party()


async def test_a_character_from_its_thread_joins_the_party_when_players_play_there(room):
    room.table.parents[THREAD] = PREP
    await room(SUSAN, "/pc create name:Lyta sheet:Charm 4", at=THREAD)
    assert "Lyta" in (await room(GM, "/campaign erase")).text
    assert "Lyta" not in (await room(WARREN, "/campaign export")).text
    await room.tap(GM, room.opened, "Players play here", at=PREP)
    assert "Lyta" in room.party()


async def test_a_rehearsals_button_never_reaches_the_real_game(room):
    failed = await room(GM, "/check unit:Ivanova skill:Notice difficulty:Tricky dice:1 5", at=PREP)
    await room.tap(GM, room.opened, "Players play here", at=PREP)
    party, (spend,) = room.party(), [label for label, _ in failed.buttons if "Fortune" in label]
    assert "rehearsal" in (await room.tap(GM, failed, spend, at=PREP)).text
    assert room.party() == party
