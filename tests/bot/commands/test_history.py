"""`/undo` and `/redo`, and the buttons under a reply."""

import pytest

from bot.store import undo_steps

pytestmark = pytest.mark.direct

HIT = "/dogfight target:Raider 1 range:5 dice:3 1 1 1 1 1 1 1 1 5"


async def test_undo_says_what_it_took_back_and_redo_puts_it_back_unrolled(rescue):
    before = await rescue.encounter()
    await rescue.susan("/dogfight target:Raider 1 range:5 dice:3 4")
    after = await rescue.encounter()
    undone = await rescue.gm("/undo")
    assert "> 🎲 3, 4 → 1 + 2 = 3 damage" in undone.public
    assert "Threshold checks fail on 4+" in await rescue.susan.click(undone, "Details")
    assert await rescue.encounter() == before
    assert "Redone" in (await rescue.gm("/redo")).public
    assert await rescue.encounter() == after != before


async def test_undoing_a_turn_does_not_quote_the_whole_fight(rescue):
    await rescue.gm("/next")
    undone = (await rescue.gm("/undo")).public
    assert "> Turn 1" in undone
    assert "□" not in undone


async def test_steps_go_back_in_order_and_a_new_one_clears_redo(rescue):
    for command in ("/next", "/next", "/undo", "/undo", "/redo"):
        await rescue.gm(command)
    assert (await rescue.encounter()).turn == 1
    await rescue.susan(HIT)
    assert "nothing to redo" in await rescue.gm.refused("/redo")


async def test_undo_reaches_back_only_so_far(rescue, monkeypatch):
    monkeypatch.setattr(undo_steps, "DEPTH", 2)
    for command in ("/next", "/next", "/next", "/undo", "/undo"):
        await rescue.gm(command)
    assert "nothing to undo" in await rescue.gm.refused("/undo")
    assert (await rescue.encounter()).turn == 1


async def test_rolls_and_claims_are_no_steps_and_outlast_an_undo(rescue):
    shot = await rescue.susan(HIT)
    for command in ("/roll expression:d6", "/dogfight target:Nial", "/unit claim unit:Alpha 3"):
        assert "Undo" not in (await rescue.warren(command)).buttons
    assert "Undone" in (await rescue.gm.click(shot, "Undo")).public
    assert rescue.board.count("Warren") == 2


async def test_an_undo_button_works_only_while_its_step_is_the_latest(rescue):
    shot = await rescue.susan(HIT)
    assert shot.buttons == ["Again", "Details", "Undo"]
    await rescue.gm("/next")
    assert "not the latest" in (await rescue.gm.click(shot, "Undo")).private
    await rescue.gm("/undo")
    assert (await rescue.gm.click(shot, "Undo")).public
    assert not (await rescue.gm.click(shot, "Undo")).public


async def test_again_rolls_afresh_and_only_once(rescue):
    shot = await rescue.susan(HIT)
    again = await rescue.susan.click(shot, "Again")
    assert "Alpha 1 → Raider 1 · range 5" in again.public
    assert "typed" not in again
    assert "used already" in (await rescue.susan.click(shot, "Again")).private


async def test_a_refused_again_can_be_tried_next_turn(rescue):
    await rescue.gm("/next")
    shot = await rescue.susan(HIT)
    assert "already fired" in (await rescue.susan.click(shot, "Again")).private
    await rescue.gm("/next")
    assert (await rescue.susan.click(shot, "Again")).public


async def test_again_follows_its_unit_through_a_change_of_name(rescue):
    shot = await rescue.susan(HIT)
    await rescue.gm("/unit edit unit:Raider 1 name:Ace")
    await rescue.gm("/unit edit unit:Raider 2 name:Raider 1")
    assert "Alpha 1 → Ace" in await rescue.susan.click(shot, "Again")


async def test_an_earlier_encounters_buttons_only_read(rescue):
    shot = await rescue.susan(HIT)
    await rescue.gm("/encounter end")
    await rescue.gm("/encounter start scenario:freighter-rescue")
    for label in ("Again", "Undo"):
        assert "earlier encounter" in (await rescue.gm.click(shot, label)).private
    assert "engine 1 1 1 5" in (await rescue.warren.click(shot, "Details")).private
