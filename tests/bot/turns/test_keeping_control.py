"""The pause for a unit that comes into sight, the strict table, and named states."""

import pytest

from tests.support.direct import GM, SUSAN, direct
from tests.support.evening import Evening, public


@pytest.fixture
async def play(tmp_path):
    async with direct(tmp_path / "babcom.db", pictures=False) as table:
        yield Evening(table)


async def test_the_autopilot_waits_for_the_gm_when_a_sniper_appears(play):
    await play(GM, "/encounter start autopilot:True")
    await play(GM, "/character add name:Zack side:Law")
    await play(GM, "/character add name:Sniper side:Gang hidden:True initiative:50")
    await play(GM, "/unit edit unit:Sniper field:appears value:1")
    await play(SUSAN, "/unit claim unit:Zack")
    appears = await play(GM, "/next")
    assert "Sniper" in public(appears)
    assert "Sniper → Zack" not in public(appears)
    assert "Sniper → Zack" in public(await play.tap(GM, appears, "Go on"))


async def test_a_second_open_side_offers_a_strict_table(play):
    await play(GM, "/encounter start scenario:fighter-sweep movement:hex")
    await play(SUSAN, "/unit claim unit:Alpha")
    await play(GM, "/place unit:Aries x:0 y:2")
    await play.tap(GM, await play(GM, "/encounter side side:Shivans"), "Make it strict (GM)")
    for option, cause in (
        ("modifier:5", "modifier"),
        ("range:1", "map"),
        ("facing:aft", "map"),
        ("dice:1", "dice"),
    ):
        assert cause in await play.refused(SUSAN, f"/freespace fire target:Aries {option}")
    assert "range 2" in public(await play(SUSAN, "/freespace fire target:Aries"))


async def test_a_status_shows_counts_down_and_can_be_cleared(play):
    await play(GM, "/encounter start scenario:corridor-firefight")
    await play(GM, "/next")
    await play(GM, "/status unit:Boss name:Pinned turns:2")
    await play(GM, "/status unit:Boss name:*Angry*")
    await play(GM, "/next")
    assert "Pinned, 1 turn" in (await play(GM, "/unit show unit:Boss")).text
    assert "Boss is no longer Pinned" in public(await play(GM, "/next"))
    assert await play.refused(SUSAN, "/status unit:Boss name:Calm")
    assert "no longer *angry*" in public(
        await play(GM, "/status unit:Boss name:*angry* clear:True")
    )
    assert "no such state" in await play.refused(GM, "/status unit:Boss name:Pinned clear:True")
