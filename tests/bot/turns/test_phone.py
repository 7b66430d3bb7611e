"""What a phone shows of a call: one row, short labels, a map after a move, and no dead buttons."""

import pytest

from tests.support.direct import GM, SUSAN, WARREN, direct
from tests.support.playtest import CASES, awaited

TOGETHER = "/next dice:6 5 2 1"


def labels(message):
    return [label for label, _ in message.buttons]


@pytest.mark.parametrize("case", CASES[1::3], ids=str)
async def test_every_call_has_one_row_and_loses_it_once_it_is_answered(tmp_path, case):
    async with direct(tmp_path / "babcom.db", pictures=False) as table:
        options = {"scenario": case.scenario, "movement": case.movement, "autopilot": True}
        call = (await table.call(GM, 1, "encounter start", options)).messages[0]
        for player in SUSAN, WARREN:
            await table.click(player, 1, dict(call.buttons)["Join"])
        with_buttons = {call.id}
        for _ in range(12):
            if "End with report" in labels(call):
                break
            first, *others = awaited(call)
            answer = await table.click(first, 1, call.blue[0][1])
            (call,) = [message for message in answer.messages if message.reader is None]
            with_buttons = (with_buttons | {call.id}) - {*answer.closed}
            assert with_buttons == {call.id} or {*awaited(call)} & {*others}
            assert labels(call).index("More…") <= 3
            assert labels(call)[labels(call).index("More…") :] in (["More…"], ["More…", "Details"])
            assert max(map(len, labels(call))) <= 38


async def test_a_call_that_is_answered_by_typing_loses_its_buttons_too(duel):
    await duel.gm(TOGETHER)
    first = duel.call
    assert (await duel(SUSAN, "/dogfight target:Raider 1")).closed == []
    second = duel.call
    assert (await duel(WARREN, "/dogfight target:Raider 1")).closed == [first.id, second.id]


async def test_the_last_call_loses_its_buttons_as_the_fight_ends(duel):
    await duel.gm(TOGETHER)
    assert (await duel.gm("/encounter end")).closed == [duel.call.id]


async def test_choose_opens_each_players_own_offers_in_private(duel):
    await duel.gm(TOGETHER)
    call = duel.call
    assert labels(call)[:3] == ["Do mine", "Choose…", "More…"]
    (page,) = (chosen := await duel.tap(WARREN, "Choose…")).messages
    assert (page.reader, page.menus) == (WARREN, {})
    assert labels(page) == ["Fire at Raider 1", "Fire at Raider 2", "Hold fire", "More…"]
    fired = await duel.tap(WARREN, "Fire at Raider 2", chosen)
    assert "**Alpha 2 → Raider 2**" in fired.text
    assert "nothing to choose" in (await duel.tap(GM, "Choose…", call)).text


async def test_units_that_would_do_the_same_share_a_line(play):
    await play.gm("/encounter start scenario:narn-centauri autopilot:False", "/next")
    (line,) = [line for line in play.call.text.splitlines() if line.endswith(": Write orders")]
    assert "G'Tok, Na'Kaleen, Valerius, Corvus and Aquila" in line


async def test_a_move_is_told_in_words_with_the_map_and_its_figures_are_in_details(mapped):
    await mapped.gm("/place unit:Raider 1 x:0 y:9 facing:12", "/next")
    moved = await mapped(SUSAN, "/move orders:forward 3")
    assert "**Alpha 1** is 6 MU behind Raider 1" in moved.text
    assert [*mapped.call.files] == ["map.png"]
    assert "`F3` · at 0, 3 · facing 12" in (await mapped.tap(SUSAN, "Details")).text


async def test_the_autopilot_tells_of_the_players_units_first(duel):
    await duel.gm("/unit add type:Starfury name:Bravo side:Earth rows:60")
    await duel.gm("/habit about:firing way:at will unit:Alpha", "/autopilot side:Raiders mode:on")
    told = (await duel.gm("/next dice:6 5 4 2 1")).text
    assert told.index("**Alpha") < told.index("**Raider")


async def test_habits_have_a_page_of_their_own(duel):
    panel = await duel(SUSAN, "/play")
    assert "Fire at will" not in dict(panel.messages[0].choices)
    changed = await duel.tap(SUSAN, "Fire at will", await duel.tap(SUSAN, "Habits…", panel))
    assert "Firing: **at will**" in changed.text


async def test_a_shot_that_cannot_hit_is_not_rolled_or_spent(duel):
    await duel.gm(TOGETHER)
    refused = await duel(SUSAN, "/dogfight target:Raider 1 range:10")
    assert refused.refused
    assert "would miss even with a 6" in refused.text
    assert not (await duel(SUSAN, "/dogfight target:Raider 1 range:3")).refused


async def test_point_defence_that_cannot_hurt_its_attackers_says_so(play):
    await play.gm(
        "/encounter start",
        "/unit add type:Omega name:Agamemnon side:Earth",
        "/unit add type:Shadow class 20 name:Spider side:Shadows",
        "/unit edit unit:Agamemnon field:pdaf value:1",
        "/unit edit unit:Agamemnon field:adaf value:0",
        "/fighters launch ship:Spider count:1",
        "/house rule:automation value:off",
        "/next",
    )
    attack = await play.gm("/fighters attack target:Agamemnon group:Spider group 1")
    assert "Agamemnon's point defence cannot hurt the fighters of Shadows" in attack.text
