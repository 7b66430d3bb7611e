"""Plays an evening of a campaign, and keeps its database and each kind of file that it gives."""

from bot.store.backup import back_up
from tests.releases.fixtures import pack
from tests.support.direct import GM, SUSAN, direct
from tests.support.sheets import BREW
from tools.release.buttons import play
from tools.release.taps import PARTY

_EVENING = f"""
    {PARTY}
    GM /npc create name:Morden sheet:Charm 9
    GM /pc give names:Ivanova what:500 credits, 1 dummy, 1 medkit
    Susan /pc edit sheet:Rank: Commander
    GM /encounter start name:Distress call
    GM /unit add type:Deltawing name:Jackal count:3
    GM /scenario save name:The trap
    GM /encounter end
    GM /homebrew import secret:True < brew.toml
    GM /encounter start scenario:corridor-firefight party:True
    GM /next
    GM /fire shooter:Thug 1 target:Keffer force:True dice:6 1 3 3
    GM /encounter end
    Susan /note text:We owe the captain a drink.
    GM /note text:The captain works for the raiders. secret:True
    GM /encounter start scenario:freighter-rescue party:True
    GM /unit edit unit:Ivanova fortune:1
"""
"""It leaves Keffer wounded, and the loss of Ivanova's Fortune to undo."""
_FILES = {
    "campaign-gm.json": (GM, "/campaign export"),
    "campaign-player.json": (SUSAN, "/campaign export"),
    "campaign-scenario.json": (GM, "/scenario export name:The trap"),
}


async def make(folder, scratch):
    live, copy = scratch / "campaign.db", scratch / "campaign-copy.db"
    async with direct(live) as table:
        await play(table, 1, _EVENING, dict([BREW]))
        for name, (user, line) in _FILES.items():
            _, content = (await table.type(user, 1, line)).file
            pack(folder / f"{name}.gz", content)
    back_up(live, copy)
    pack(folder / "campaign.db.gz", copy.read_bytes())
