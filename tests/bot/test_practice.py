"""`babcom practice` as a process, in a real browser."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect
from simcord.preview._markdown import markdown_tokens

from bot.host.practice import room
from tests.support.browser import CHROMIUM, open_page

needs_a_browser = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on PATH")


@asynccontextmanager
async def practice_table(real_database):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "practice", "--no-browser"),
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"BABCOM_DB": str(real_database), "BABCOM_WORKERS": "1"},
    )
    try:
        greeting = await asyncio.wait_for(process.stdout.readline(), 90)
        async with open_page(re.search(r"http\S+", greeting.decode())[0]) as page:
            yield page
    finally:
        process.terminate()
        await process.wait()


async def assert_newest_is_in_sight(page):
    """All of it, or as much as the screen has room for."""
    newest = page.tab.locator("#channel-message-list > [data-message-id]").last
    room = (await page.tab.locator("#channel-timeline").bounding_box())["height"]
    height = (await newest.bounding_box())["height"]
    await expect(newest).to_be_in_viewport(ratio=0.9 * min(1, room / height))


@needs_a_browser
async def test_a_turn_is_played_and_the_fight_ended_by_taps_with_every_reply_in_sight(tmp_path):
    async with practice_table(tmp_path / "real.db") as page:
        await assert_newest_is_in_sight(page)
        await page.click("Join")
        for _ in range(60):
            if await page.press_blue() == "Next turn":
                break
            await assert_newest_is_in_sight(page)
        for label in ("More…", "GM's panel", "End", "End it now"):
            await page.click(label)
        assert "Freighter rescue has ended" in await page.text()
        await assert_newest_is_in_sight(page)
    assert not (tmp_path / "real.db").exists()


@needs_a_browser
async def test_the_page_follows_a_change_of_viewer_and_taps_on_a_panel(tmp_path):
    async with practice_table(tmp_path / "real.db") as page:
        for viewer, label in [("Susan", "Join"), ("GM", "Begin"), ("Susan", "More…")]:
            await page.view_as(viewer)
            await assert_newest_is_in_sight(page)
            await page.click(label)
        await page.view_as("GM")
        await page.click("More…")
        for label in ("Setback check", "Next turn"):
            await page.click(label)
            await assert_newest_is_in_sight(page)
        await page.click("Refresh")
        refresh = page.tab.get_by_role("button", name="Refresh", exact=True).last
        await expect(refresh).to_be_in_viewport()


async def test_the_practice_table_draws_small_print_in_an_embed(tmp_path):
    async with room(tmp_path / "practice.db"):
        assert "subtext" in str(markdown_tokens("Board\n-# small", "embed_description"))


@pytest.mark.parametrize("board", [False, True])
async def test_the_practice_table_pins_a_board_unless_it_is_told_not_to(tmp_path, board):
    async with room(tmp_path / "practice.db", boards=board) as table:
        await table.gm.slash(table.channel, "encounter start")
        assert any(message.pinned for message in table.channel.history(viewer=table.gm)) == board
