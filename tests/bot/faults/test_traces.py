"""Secrets that could be read from a name or a note, and buttons that are tapped twice."""

import gzip
import json

import pytest

from tests.releases.fixtures import HERE
from tests.support.direct import GM, SUSAN, direct


class Play:
    """One channel, and all that its players have been shown."""

    def __init__(self, table):
        self.table, self.shown = table, []

    async def __call__(self, *lines, user=GM):
        for line in lines:
            answer = self._kept(await self.table.type(user, 1, line), line)
            assert not answer.refused, answer.text
        return answer

    async def click(self, answer, label, user=GM):
        (button,) = [id for text, id in answer.buttons if text.endswith(label)]
        return self._kept(await self.table.click(user, 1, button))

    def _kept(self, answer, command=""):
        self.shown += [command] * answer.shows_command
        self.shown += [m.text for m in answer.messages + answer.boards if m.reader != GM]
        return answer

    async def seen(self):
        _, log = (await self("/encounter log", user=SUSAN)).file
        _, export = (await self("/encounter export", user=SUSAN)).file
        return "\n".join([*self.shown, log.decode(), export.decode()])


@pytest.fixture
def opened(tmp_path):
    return direct(tmp_path / "babcom.db")


async def test_hidden_gas_lingers_and_clears_for_the_gm_alone(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start scenario:corridor-firefight")
        turn = await play("/grenade type:tear gas hidden:True rounds:2", "/next")
        assert "**Tear gas** lingers" in turn.text
        assert "**Tear gas** clears" in (await play("/next")).text
        assert "gas" not in (await play.seen()).lower()


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_salvo_does_not_name_its_hidden_carrier(opened, by_button):
    async with opened as table:
        play = Play(table)
        await play("/encounter start scenario:missile-run")
        await play("/unit add type:Drazi warship name:Ghost side:Loyalists hidden:True")
        launch = "/missile launch ship:Ghost target:Sunhawk range:10 hidden:True"
        second = await play(launch, launch)
        if by_button:
            await play.click(second, "Attack")
        else:
            await play("/missile attack salvo:Ghost salvo 2")
        seen = await play.seen()
        assert "**Salvo 1** appears" in seen
        assert "Ghost" not in seen


async def test_nor_does_a_fighter_group(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start scenario:shadow-ambush")
        await play("/unit add type:Omega name:Ghost side:Shadows hidden:True")
        await play("/fighters launch ship:Ghost count:2 hidden:True")
        attack = await play("/fighters attack target:Hermes group:Ghost group 2")
        assert "Ghost group 2 is now **Group 1**" in attack.text
        assert not (await play.click(attack, "Again")).refused
        assert "Ghost" not in await play.seen()


async def test_a_carrier_that_shows_itself_does_not_count_its_earlier_launches(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start", "/unit add type:Omega name:Ghost hidden:True")
        await play("/fighters launch ship:Ghost count:2 hidden:True")
        await play("/fighters launch ship:Ghost count:1")
        seen = await play.seen()
        assert "Ghost group 1" in seen
        assert "group 3" not in seen


async def test_a_mine_that_is_tripped_does_not_count_the_others(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start scenario:shadow-ambush movement:vector")
        await play(*(f"/lay-mine ship:Shadow x:{x} y:4 hidden:True" for x in (40, 50, 0)))
        await play("/unit claim unit:Agamemnon", user=SUSAN)
        assert "Mine 1 → Agamemnon" in (await play("/move orders:hold", user=SUSAN)).text
        assert "Hidden" not in await play.seen()


@pytest.mark.parametrize(
    ("revealed", "then"),
    [
        ("Raider 8", ["Raider 6"]),
        ("Raider 8, Raider 6", ["Raider 6", "Raider 7"]),
        ("Raider", ["Raider 6", "Raider 7", "Raider 8"]),
    ],
)
async def test_reinforcements_appear_with_no_gap_in_their_numbers(opened, revealed, then):
    async with opened as table:
        play = Play(table)
        await play("/encounter start scenario:freighter-rescue")
        await play("/unit add type:Deltawing name:Raider count:3 hidden:True")
        await play(f"/unit reveal unit:{revealed}")
        units = table.encounter(1).units
        assert sorted(unit.name for unit in units[-3:] if not unit.hidden) == then
        assert len({unit.name for unit in units}) == len(units)
        assert ("Raider 8" in await play.seen()) == ("Raider 8" in then)


async def test_so_do_those_that_appear_by_appointment(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start", "/unit add type:Nial name:Ghost count:3 hidden:True")
        await play("/unit edit unit:Ghost 3 field:appears value:1", "/next")
        assert [unit.name for unit in table.encounter(1).units if not unit.hidden] == ["Ghost 1"]


async def test_a_name_that_the_gm_typed_is_kept(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start", "/unit add type:Nial name:Grey 17 hidden:True")
        await play("/unit add type:Nial hidden:True", "/unit edit unit:Nial 1 name:Blue 4")
        await play("/unit reveal unit:Grey 17, Blue 4")
        assert [unit.name for unit in table.encounter(1).units] == ["Grey 17", "Blue 4"]


@pytest.mark.parametrize(
    ("situation", "secret", "public"),
    [
        ("hidden missiles", "Ghost salvo 1", "Salvo 1"),
        ("hidden fleet", "Ghost group 1", "Group 1"),
        ("hidden fleet", "Hidden mine 1", "Mine 1"),
    ],
)
async def test_what_an_old_release_hid_is_renamed_too(opened, situation, secret, public):
    situations = json.loads(gzip.decompress((HERE / "1.0/situations.json.gz").read_bytes()))
    file = "old.json", json.dumps(situations[situation]["export"]).encode()
    async with opened as table:
        await table.type(GM, 1, "/encounter import", file=file)
        assert f"**{public}** appears" in (await Play(table)(f"/unit reveal unit:{secret}")).text


async def test_reveal_leaves_out_a_setbacks_reason_and_the_gms_log_keeps_it(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start scenario:corridor-firefight")
        check = await play("/setback names:Boss reason:he is the traitor")
        assert "traitor" in check.text
        assert "**Boss**" in (await play.click(check, "Reveal")).text
        assert "traitor" not in await play.seen()
        assert b"traitor" in (await play("/encounter log")).file[1]


async def test_dodge_posts_once_and_a_change_of_mind_is_allowed(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start scenario:corridor-firefight")
        await play("/unit claim unit:Officer 1", user=SUSAN)
        thrown = await play("/grenade type:dummy targets:Officer 1, Officer 2")
        taps = [
            (await play.click(thrown, label, user)).refused
            for label, user in [
                ("Dodge", SUSAN),
                ("Dodge", SUSAN),
                ("Dodge", GM),
                ("Dodge", SUSAN),
                ("Stay put", SUSAN),
                ("Dodge", SUSAN),
            ]
        ]
        assert taps == [False, True, False, True, False, False]


@pytest.mark.parametrize("secrets", [[], ["/unit add type:Dragon hidden:True"]])
async def test_a_turn_begins_with_how_things_stand_after_the_autopilot_has_moved(opened, secrets):
    async with opened as table:
        play = Play(table)
        await play("/encounter start scenario:bomber-strike autopilot:True", *secrets)
        await play("/unit claim unit:Beta", user=SUSAN)
        assert "Shivan missile from Virgo → Beta" in (await play("/next")).text


@pytest.mark.parametrize(
    ("command", "label"),
    [
        ("/design name:Kestrel mass:30 thrust:4", "Add to encounter"),
        (
            "/freespace launch attacker:Beta target:Lucifer missile:Harb force:True",
            "Intercept Beta's bombs",
        ),
    ],
)
async def test_a_reusable_button_does_not_act_twice_running(opened, command, label):
    async with opened as table:
        play = Play(table)
        answer = await play("/encounter start scenario:bomber-strike", command)
        assert [(await play.click(answer, label)).refused for _ in range(2)] == [False, True]
        await play("/undo")
        assert not (await play.click(answer, label)).refused


async def test_a_hidden_roll_is_revealed_once_however_often_it_is_opened(opened):
    async with opened as table:
        play = Play(table)
        await play("/encounter start")
        roll = await play("/roll expression:d20 hidden:True", user=SUSAN)
        openings = [await play.click(roll, "Open (GM)") for _ in range(2)]
        assert [(await play.click(each, "Reveal")).refused for each in openings] == [False, True]


@pytest.fixture
async def play(opened):
    async with opened as table:
        yield Play(table)


async def test_a_hidden_characters_action_leaves_the_gms_ruling_open(play):
    await play("/encounter start scenario:corridor-firefight", "/house rule:wounds value:record")
    await play("/character add name:Ghost side:Gunrunners hidden:True", "/next")
    assert "to rule on a hit" in (await play("/fire shooter:Boss target:Officer 1 dice:6 1")).text
    assert not (await play("/act what:waits unit:Ghost")).boards
    assert "to rule on a hit" in (await play("/play")).text


async def test_no_character_boards_a_hidden_craft(play):
    await play("/pc create name:Ivanova sheet:Notice = 9", user=SUSAN)
    await play("/encounter start scenario:freighter-rescue party:True")
    await play("/unit add type:Nial name:Ghost hidden:True")
    answer = await play.table.type(GM, 1, "/pc board unit:Ghost names:Ivanova")
    assert answer.refused
    assert "Reveal it" in answer.text


async def test_a_revealed_table_does_not_tell_that_a_hidden_unit_rolled_in_it(play):
    await play("/encounter start scenario:corridor-firefight")
    await play("/character add name:Ghost side:Gunrunners hidden:True")
    revealed = []
    for names, dice in (("Boss, Buyer", "1 1 2 3"), ("Boss, Buyer, Ghost", "1 1 2 3 4 5")):
        check = await play(f"/setback names:{names} skill:Notice dice:{dice}")
        revealed.append((await play.click(check, "Reveal")).text)
    assert revealed[0] == revealed[1]
    assert "**Setback:** Boss" in revealed[0]
    assert revealed[0].endswith("typed dice")


async def test_a_hidden_flights_panel_offers_nothing_that_is_done_in_public(play):
    await play("/encounter start scenario:bomber-strike autopilot:False")
    await play("/unit add type:Dragon name:Ghost side:Shivans hidden:True")
    await play("/freespace launch attacker:Virgo target:Alpha missile:Shivan missile force:True")
    for unit, is_offered in (("Virgo", True), ("Ghost", False)):
        (panel,) = (await play(f"/play unit:{unit}")).messages
        moves = " ".join(label for label, _ in panel.choices)
        assert ("Land the missiles" in moves, "node" in moves) == (is_offered, is_offered)


async def test_a_secret_edit_does_not_tidy_away_a_wreck_that_was_forced_to_fire(play):
    await play("/encounter start", "/unit add type:Starfury name:Wreck", "/unit add type:Nial")
    await play("/unit add type:Nial name:Ghost hidden:True", "/next")
    await play("/unit damage unit:Wreck amount:99")
    await play("/dogfight attacker:Wreck target:Nial range:9 dice:1 1 1 1 force:True")
    assert not (await play("/unit edit unit:Ghost fortune:1")).boards


async def test_a_character_is_named_openly_though_hidden_units_are_named_after_her(play):
    await play("/pc create name:Ivanova sheet:Notice = 9", user=SUSAN)
    await play("/encounter start", "/unit add type:Nial name:Ivanova count:2 hidden:True")
    assert (await play("/pc retire name:Ivanova")).shows_command


async def test_the_gm_is_warned_of_hidden_enemies_though_a_secret_objective_is_settled(play):
    await play("/encounter start", "/unit add type:Starfury", "/unit add type:Nial")
    await play("/unit add type:Nial name:Ghost side:Shadows hidden:True")
    await play("/objective side:Shadows goal:hold turns:1", "/next")
    settled = await play("/unit damage unit:Nial amount:99")
    assert "these are hidden: Ghost" in (await play.click(settled, "End with report")).text


async def test_a_hidden_ship_that_is_the_first_to_have_orders_redraws_no_board(play):
    await play("/encounter start movement:vector", "/unit add type:Omega")
    await play("/unit add type:Omega name:Ghost hidden:True", "/place unit:Omega x:0 y:0")
    await play("/place unit:Ghost x:9 y:9", "/next")
    assert not (await play("/orders ship:Ghost orders:faster 1")).boards


async def test_with_no_encounter_whoever_made_a_secret_check_can_reveal_it(play):
    check = await play("/setback names:Ann, Bob skill:Notice ability:9", user=SUSAN)
    assert "Ann" in (await play.click(check, "Reveal", user=SUSAN)).text
