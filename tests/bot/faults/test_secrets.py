"""Nothing that a player can get tells of a hidden unit or roll."""

import pytest

from tests.support.table import markdown

SECRETS = [
    "/unit add type:Nial name:Ghost count:2 side:Shadows fortune:1 hidden:True",
    "/unit edit unit:Ghost 1 fortune:2",
    "/unit claim unit:Ghost 2 player:Susan",
    "/unit damage unit:Ghost 2 amount:14",
    "/undo",
    "/redo",
    "/encounter side side:Shadows",
    "/check unit:Ghost 1 against:Alpha 1",
    "/dogfight attacker:Raider 1 target:Ghost 1 dice:1 1",
    "/dogfight attacker:Ghost 1 target:Alpha 1 dice:1 1 1 hidden:True",
    "/setback names:Ghost, Alpha 1 reason:sabotage",
    "/roll expression:d20 for sabotage hidden:True",
    "/encounter show hidden:True",
]
PROBES = [
    "/encounter show",
    "/encounter log",
    "/encounter export",
    "/unit show",
    "/unit show unit:Ghost 1",
    "/unit claim unit:Shadows",
    "/unit claim unit:Raider 1",
    "/unit release unit:Ghost 2",
    "/decide choice:spend",
    "/dogfight target:Gho",
    "/af-fire targets:Ghost",
    "/odds check against:Ghost 1",
]


async def all_that_susan_can_get(table):
    commands = table.susan.actor.available_commands(table.channel)
    found = {}
    for probe in PROBES:
        if any(probe.startswith(f"/{command}") for command in commands):
            answer = await table.susan(probe)
            found[probe] = answer.text, answer.buttons, await answer.files()
    return found


@pytest.fixture
async def ambush(rescue):
    await rescue.gm(SECRETS[0])
    return rescue


async def test_secret_play_changes_nothing_that_a_player_can_get(rescue):
    before = await all_that_susan_can_get(rescue)
    edited = rescue.boards[0].edited_at
    for command in SECRETS:
        answer = await rescue.gm(command)
        assert "There is no" not in answer
        assert not answer.public, command
        assert any(word in answer for word in ("Ghost", "Shadows", "sabotage")), answer
    assert rescue.boards[0].edited_at == edited
    assert await all_that_susan_can_get(rescue) == before
    assert b"sabotage" in b"".join((await (await rescue.gm("/encounter log")).files()).values())


async def test_the_next_turn_keeps_a_hidden_units_news_for_the_gm(ambush):
    await ambush.gm("/unit damage unit:Ghost 2 amount:14")
    for command in ("/next", "/undo", "/redo"):
        assert "Ghost 2" in (await ambush.gm(command)).private
    await ambush.gm("/encounter end")
    seen = [markdown(message) for message in ambush.channel.history(viewer=ambush.susan.actor)]
    assert [text for text in seen if "Ghost" in text or "Shadows" in text] == []


async def test_a_hidden_unit_that_fires_in_public_is_revealed(ambush):
    shot = await ambush.gm("/dogfight attacker:Ghost 1 target:Alpha 1")
    assert "Ghost 1 appears" in shot.public
    assert "Ghost 1" in ambush.board
    assert "Ghost 2" not in ambush.susan.sees()


async def test_only_the_gms_board_and_suggestions_hold_hidden_units(ambush):
    assert "Ghost 1 □□□|□□□|□□□□|□□□□ · hidden" in await ambush.gm("/encounter show hidden:True")
    assert "Ghost" not in await ambush.gm("/encounter show")
    assert await ambush.gm.suggestions("/dogfight", "target", "gho") == ["Ghost 1", "Ghost 2"]


async def test_a_roll_that_names_a_hidden_unit_offers_no_reveal(ambush):
    assert (await ambush.gm("/setback names:Alpha 1, Ghost 1")).buttons == ["Again"]


async def test_hiding_is_private_and_revealing_public(rescue):
    assert not (await rescue.gm("/unit hide unit:Raiders")).public
    assert "Raider" not in rescue.board
    assert "Raider 3 appears" in (await rescue.gm("/unit reveal unit:Raider 3")).public
    assert "not hidden" in await rescue.gm.refused("/unit reveal unit:Raider 3")


async def test_a_new_gm_cannot_carry_over_the_last_ones_hidden_units(ambush):
    await ambush.gm("/unit add type:Starfury name:Ghost 3 hidden:True")
    await ambush.gm("/encounter end")
    assert "no side called" in await ambush.warren.refused("/encounter start keep:Shadows")
    await ambush.warren("/encounter start keep:Earth")
    assert "Ghost" not in await ambush.warren("/encounter show hidden:True")
