"""The board stays true, and play goes on without it."""

import pytest

from tests.support.table import labels

HIT = "/unit damage unit:Raider 1 amount:1"


async def test_the_board_equals_a_fresh_one_after_any_change(rescue):
    for command in (
        HIT,
        "/next",
        "/unit add type:Frazi",
        "/unit edit unit:Frazi 1 name:Na'Toth side:Earth",
        "/unit claim unit:Na'Toth player:Warren",
        "/unit hide unit:Raider 2",
        "/undo",
        "/redo",
        "/unit reveal unit:Raider 2",
        "/unit repair unit:Raider 1",
        "/unit release unit:Alpha 1",
        "/unit remove unit:Freighter",
        "/encounter side side:Raiders",
        "/encounter gm player:Susan",
    ):
        before = rescue.board
        await rescue.gm(command)
        assert before != rescue.board == (await rescue.warren("/encounter show")).text, command


async def test_a_deleted_board_comes_back_once(rescue):
    deleted = rescue.boards[0]
    await deleted.delete()
    await rescue.gm(HIT)
    await rescue.gm("/next")
    assert "Raider 1 ■|" in rescue.board
    assert [message.id for message in rescue.channel.pinned_messages()] == [rescue.boards[0].id]
    assert "Next turn" in labels(rescue.boards[0])


async def test_a_board_too_old_to_edit_is_replaced(rescue):
    rescue.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046)
    await rescue.gm(HIT)
    assert "Raider 1 ■|" in rescue.board


@pytest.mark.parametrize(
    ("method", "path", "status", "code", "advice"),
    [
        ("PUT", "/channels/*pins*", 403, 50013, "Pin Messages"),
        ("PUT", "/channels/*pins*", 400, 30003, "too many pins"),
        ("POST", "/channels/*/messages", 403, 50013, "cannot post the board"),
    ],
)
async def test_the_gm_is_told_once_what_to_grant(table, method, path, status, code, advice):
    table.env.inject_error(method, path, status=status, code=code, times=None)
    await table.gm("/encounter start scenario:freighter-rescue")
    assert "1 row lost" in (await table.gm(HIT)).public
    assert "Raider 1 ■|" in await table.susan("/encounter show")
    assert table.gm.sees().count(advice) == 1
    assert advice not in table.susan.sees()
