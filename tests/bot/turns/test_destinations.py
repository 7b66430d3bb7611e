"""Players choose where to go, by numbered destinations."""

import re

import pytest

from rules.games.fighters.destinations import in_contact
from tests.support.direct import GM, SUSAN, WARREN

SUSAN_FIRST = "/next dice:6 1 5 4"


def labels(message):
    return [label for label, _ in message.buttons]


@pytest.fixture
async def close(mapped):
    await mapped.gm("/place unit:Raider x:0 y:9 facing:6", SUSAN_FIRST)
    return mapped


async def test_a_call_to_move_has_three_numbered_places_each_with_its_gain_and_risk(close):
    lines = re.findall(r"\*\*(\d)\*\* (.*?): (.*) · (.*)", close.call.text)
    assert [f"{number} {title}" for number, title, _, _ in lines] == labels(close.call)[:3]
    assert len({line[2:] for line in lines}) == 3
    assert re.fullmatch(r"Raider \d at \d MU, \d+%", lines[0][2])
    assert "Destination 3 is at" in close.call.alt_texts[0]


async def test_one_tap_moves_and_fires_at_the_range_that_its_line_gave(close):
    target, range = re.search(r"\*\*1\*\* .*, fire: (Raider \d) at (\d)", close.call.text).groups()
    told = re.search(
        rf"Alpha 1 → {target}\*\* · range ([\d.]+)", (await close.tap(SUSAN, "1 ")).text
    )
    assert round(float(told[1])) == int(range)
    assert close["Alpha 1"].used["moved"] == 1


async def test_the_panel_has_more_places_and_each_can_be_taken(close):
    panel = await close(SUSAN, "/play")
    more = panel.messages[0].menus["More places to go"]
    assert 0 < len(more) <= 6
    assert not (await close.tap(SUSAN, "4 ", panel)).refused
    assert close["Alpha 1"].used["moved"] == 1


async def test_far_from_the_enemy_one_tap_flies_on_until_contact(mapped):
    await mapped.gm("/standing unit:Alpha 2, Raider orders:hold course", "/next")
    await mapped.tap(SUSAN, "Close on Raider")
    assert mapped["Alpha 1"].used["moved"] >= 2
    await mapped.tap(SUSAN, "1 ")
    assert mapped["Alpha 1"].id not in mapped.encounter.intentions.standing


async def test_under_vectors_a_player_may_make_an_enemy_move_first_but_blue_never_does(mapped):
    await mapped.gm("/encounter movement movement:vector", "/place unit:Raider x:0 y:14 facing:6")
    await mapped.gm(SUSAN_FIRST)
    assert labels(mapped.call)[0].startswith("1 ")
    await mapped.tap(SUSAN, "Make Raider 1 move first")
    assert "GM (Raider 1) to move" in mapped.waiting


async def test_the_autopilot_makes_a_players_fighter_move_first(mapped):
    await mapped.gm("/encounter movement movement:vector", "/place unit:Raider x:0 y:14 facing:6")
    told = await mapped.gm("/autopilot side:Raiders mode:on", "/next dice:1 2 6 5")
    assert "Raider 1 makes Alpha 1 move first" in told.text


@pytest.mark.parametrize(("rule", "is_added"), [("off", False), ("on", True)])
async def test_the_tail_bonus_is_a_house_rule(duel, rule, is_added):
    await duel.gm(f"/house rule:tail-bonus value:{rule}")
    await duel(SUSAN, "/tail target:Raider 1 dice:6 1 1 6")
    assert ("+1 on its tail" in (await duel(SUSAN, "/dogfight target:Raider 1")).text) == is_added


async def test_the_autopilot_plays_for_someone_until_they_next_act(close):
    await close.gm("/autopilot side:Raiders mode:on")
    await close.tap(SUSAN, "Autopilot plays for me", await close(SUSAN, "/play"))
    assert close["Alpha 1"].used["moved"] >= 1
    assert "Warren" in close.waiting
    await close(SUSAN, "/habit about:firing way:at will")
    assert close.table.channel(1).latest.seats.away == []


@pytest.fixture
async def fleet(play):
    await play.gm("/encounter start scenario:narn-centauri autopilot:True")
    await play(SUSAN, "/unit claim unit:G'Tok")
    await play.gm("/habit about:firing way:at will unit:G'Tok", "/next")
    return play


async def test_a_ships_courses_are_shown_only_in_private(fleet):
    assert labels(fleet.call)[:2] == ["Write orders", "Choose…"]
    assert "Destination" not in fleet.call.alt_texts[0]
    (page,) = (await fleet.tap(SUSAN, "Choose…")).messages
    assert [label[0] for label in labels(page)[:3]] == ["1", "2", "3"]
    assert (page.reader, "Destination 3" in page.alt_texts[0]) == (SUSAN, True)


async def test_a_jump_point_is_added_to_a_course_without_replacing_it(fleet):
    added = await fleet.tap(SUSAN, "Add: jump point", await fleet(SUSAN, "/play"))
    assert [message.reader for message in added.messages] == [SUSAN]
    assert "With any course: " in added.text
    before, title = fleet["G'Tok"].position, labels(added.messages[0])[1]
    await fleet.tap(SUSAN, title, added)
    assert fleet.encounter.fleet.point_of(fleet["G'Tok"])
    assert fleet["G'Tok"].position != before


async def test_two_players_take_opposite_sides_with_no_typing(play):
    await play.tap(GM, "Freighter rescue · fighter", await play(GM, "/play"))
    await play.tap(GM, "Open Raiders to players", await play(GM, "/play"))
    for player, side in (SUSAN, "Earth"), (WARREN, "Raiders"):
        await play.tap(player, side, await play.tap(player, "Join"))
    claims = play.table.channel(1).latest.seats.claims
    assert (claims[play["Alpha 1"].id], claims[play["Raider 1"].id]) == (SUSAN, WARREN)


@pytest.mark.parametrize(("gap", "called"), [(11, True), (17, False)])
def test_an_enemy_that_flies_away_is_a_threat_while_it_could_turn_and_fire(fight, gap, called):
    fight.do("/encounter movement movement:impulse")
    fight.add("Starfury", "Alpha", side="Earth")
    fight.add("Deltawing", "Raider", side="Raiders")
    fight.do("/place unit:Alpha x:0 y:0")
    fight.do(f"/place unit:Raider x:0 y:{gap} facing:12")
    fight.next()
    fight["Alpha"].used["fired"] = 1
    assert in_contact(fight.scene, fight["Alpha"]) == called
