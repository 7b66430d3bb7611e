import asyncio
from unittest.mock import AsyncMock, Mock, patch

import pytest

from bot.chat.open_calls import OpenCalls
from bot.chat.outbox import RateLimiter


@pytest.mark.parametrize(("boards_waiting", "edits"), [(0, 1), (200, 0)])
async def test_buttons_come_off_unless_the_boards_are_behind(boards_waiting, edits):
    pace, interaction, message = RateLimiter(100, longest_gap=1), Mock(), AsyncMock()
    interaction.client.get_partial_messageable().get_partial_message.return_value = message
    boards = [asyncio.create_task(pace.take_turn()) for _ in range(boards_waiting)]
    await asyncio.sleep(0)
    with patch("bot.chat.open_calls.Venue.of", return_value=Mock(obstacle=lambda **_: None)):
        await OpenCalls(pace).close(interaction, [1])
    for board in boards:
        board.cancel()
    assert message.edit.await_count == edits
