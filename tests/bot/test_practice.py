"""`babcom practice` as a process, in a real browser."""

import asyncio
import os
import re
import sys

import pytest
from playwright.async_api import expect
from simcord.preview._markdown import markdown_tokens

from bot.host.practice import room
from tests.support.browser import CHROMIUM, open_page


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on PATH")
async def test_a_whole_fight_is_played_by_taps_at_the_practice_table(tmp_path):
    real_database = tmp_path / "real.db"
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "practice", "--no-browser"),
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"BABCOM_DB": str(real_database), "BABCOM_WORKERS": "1"},
    )
    try:
        greeting = await asyncio.wait_for(process.stdout.readline(), 90)
        async with open_page(re.search(r"http\S+", greeting.decode())[0]) as page:
            await page.click("Join")
            for _ in range(40):
                if await page.press_blue() == "End with report":
                    break
            assert "Freighter rescue has ended" in await page.text()
            play = page.tab.get_by_role("button", name="Play", exact=True).last
            await expect(play).to_be_in_viewport()  # The page has followed the fight to its end.
    finally:
        process.terminate()
        await process.wait()
    assert not real_database.exists()


async def test_the_practice_table_draws_small_print_in_an_embed(tmp_path):
    async with room(tmp_path / "practice.db"):
        assert "subtext" in str(markdown_tokens("Board\n-# small", "embed_description"))


@pytest.mark.parametrize("board", [False, True])
async def test_the_practice_table_pins_a_board_only_if_it_is_asked_to(tmp_path, board):
    async with room(tmp_path / "practice.db", boards=board) as table:
        await table.gm.slash(table.channel, "encounter start")
        assert any(message.pinned for message in table.channel.history(viewer=table.gm)) == board
