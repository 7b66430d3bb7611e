"""A campaign through the real process, which is killed between one evening and the next."""

import signal

from bot.render.text import plain
from tests.process.host import is_private, text
from tests.process.payloads import GM
from tests.process.payloads import PLAYER as SUSAN
from tests.support.sheets import IVANOVA, KEFFER

WARREN = 13


class Table:
    def __init__(self, host):
        self.host, self.channel = host, host.channel()

    async def __call__(self, by, command, **options):
        message = await self.channel(command, by=by, **options)
        assert not is_private(message) or command in ("pc show", "setback"), text(message)
        return message

    async def assert_sheet(self, by, *lines):
        sheet = plain(text(await self(by, "pc show"))).splitlines()
        assert [line for line in lines if line not in sheet] == [], sheet

    async def good_night(self):
        assert await self.host.stop(signal.SIGKILL) == -signal.SIGKILL
        await self.host.start()


async def talk(table):
    await table(GM, "campaign start", name="Shadow War")
    await table(SUSAN, "pc create", name="Ivanova", sheet=IVANOVA)
    await table(WARREN, "pc create", name="Keffer", sheet=KEFFER)
    failed = await table(SUSAN, "check", skill="Diplomacy", difficulty="Tricky", dice="3 2")
    assert "7 + 1 = **8**" in text(failed)
    saved = await table.channel.click(failed, "Spend Fortune: +d6 (3 left)", SUSAN)
    assert "success" in text(saved)
    await table(WARREN, "check", skill="Gambling", attribute="Wits")
    secret = await table(GM, "setback", names="party", skill="Notice", dice="1 1 2 3")
    await table.channel.click(secret, "Reveal")
    await table(GM, "note", text="Londo owes us a favour")
    await table.assert_sheet(SUSAN, "Fortune 2 of 3 · unhurt")


async def dogfight(table):
    await table.assert_sheet(WARREN, "Gambling 2 → 6 · with Wits")
    begun = await table(GM, "encounter start", scenario="freighter-rescue", party=True)
    assert "pilot 11 · Fortune 2" in text(begun)
    await table(SUSAN, "dogfight", target="Raider 1", range="3", dice="1 1 1 1")
    await table(GM, "unit damage", unit="Ivanova", amount=12, dice="1 1 1 1 1 1 1 1 1 1 1 1")
    lost = await table(
        GM, "dogfight", attacker="Raider 1", target="Ivanova", range="1", dice="6 6 6 6 1"
    )
    await table.channel.click(lost, "Ivanova: Spend Fortune", SUSAN)
    await table(SUSAN, "pc edit", sheet="Piloting 4")
    await table.assert_sheet(
        SUSAN, "Fortune 1 of 3 · unhurt", "Piloting 4 (Fighter) → 12 · with Coordination"
    )


async def corridor(table):
    await table(GM, "undo")
    await table.assert_sheet(
        SUSAN, "Fortune 1 of 3 · unhurt", "Piloting 3 (Fighter) → 11 · with Coordination"
    )
    await table(GM, "undo")
    await table.assert_sheet(SUSAN, "Fortune 2 of 3 · unhurt")
    await table(GM, "redo")
    await table(GM, "redo")
    await table(GM, "encounter end")
    await table(GM, "encounter start", scenario="corridor-firefight", party=True)
    assert "10" in text(await table(SUSAN, "fire", target="Thug 1", dice="6 1"))
    # Her shot may drop nobody, and the story should have a loss to tell.
    await table(GM, "condition", change="down", unit="Thug 2")
    await table(GM, "unit damage", unit="Ivanova", amount=1)
    await table(GM, "encounter end")
    assert "Fortune 1 of 3 · 1 wound" in text(await table(SUSAN, "pc show"))
    await table(GM, "pc rest")
    await table.assert_sheet(
        SUSAN, "Fortune 3 of 3 · unhurt", "Piloting 4 (Fighter) → 12 · with Coordination"
    )
    await table.assert_sheet(WARREN, "Fortune 2 of 2 · unhurt · telepath P8")


async def test_each_sheet_is_right_through_three_evenings(host):
    await host.start()
    table = Table(host)
    await talk(table)
    await table.good_night()
    await dogfight(table)
    await table.good_night()
    await corridor(table)
    recap = plain(text(await table(WARREN, "recap", scope="campaign")))
    told = [
        "Ivanova had a Setback at Notice",
        "Londo owes us a favour",
        "Freighter rescue",
        "Ivanova was shot down by Raider 1",
        "Ivanova ejected",
        "Corridor firefight",
        "Fortune 3 of 3",
    ]
    assert sorted(told, key=recap.index) == told
    assert not host.faulted, host.log
