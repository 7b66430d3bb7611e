"""Shopping, an ambush and a lost ship, through a process that is killed after each evening."""

import signal
import sqlite3
from contextlib import closing

from sqlite_utils import Database

from bot.render.text import plain
from bot.store import campaigns
from bot.store.draft import Draft
from tests.process import payloads
from tests.process.host import answer, is_private, labels, text, until
from tests.process.payloads import PLAYER as SUSAN

WARREN = 13
IVANOVA = "Coordination 6, Piloting 3, Combat: Ranged 3, Charm 4, Initiative 20, Endurance 20"
IVANOVA += ", Fortune 2, Rank: Commander, Credits 100"
MARCUS = "Coordination 5, Endurance 20, Medical = 30, Fortune 1"


def party(host):
    """As it is stored, by name."""
    ((campaign,),) = host.query("select distinct campaign from campaign_channels")
    with closing(sqlite3.connect(host.database)) as connection:
        people = campaigns.people(Draft(Database(connection)), campaign)
    return {person.name: person for person, _ in people}


async def tap(channel, message, label, **answers):
    """The GM's, on a button or in a menu. With answers, the form that it opens is filled in."""
    act = payloads.click if label in labels(message) else payloads.choose
    exchange = await channel.send(act(message, label))
    if answers:
        await until(lambda: exchange.form)
        exchange = await channel.send(payloads.fill_in(exchange, **answers))
    return await answer(exchange)


async def shopping(host, table, _prep):
    await table("campaign start", name="Shadow War")
    await table("pc create", by=SUSAN, name="Ivanova", sheet=IVANOVA)
    await table("pc create", by=WARREN, name="Marcus", sheet=MARCUS)
    assert is_private(await table("npc create", name="Morden", sheet="Charm 9, Endurance 20"))
    sale = await tap(table, await table("price", item="stun gas"), "Sell it")
    asked = await table.click(sale, "Buy", SUSAN)
    assert is_private(asked)
    assert "20 credits" in text(asked)
    assert "stun" not in text(await table.click(sale, "Buy", WARREN))
    assert "stun" not in text(sale) + text(await table.click(asked, "Buy it", SUSAN))
    await table("pc give", names="party", what="3 XP, medkit")
    assert "Morden" in text(await table("check", unit="Morden", skill="Charm", against="Ivanova"))
    held = party(host)["Ivanova"].belongings
    assert (held.credits, held.xp, held.gear) == (80, 3, {"stun gas": 1, "medkit": 1})
    assert "stun" not in text(await table("pc show", by=WARREN, name="Ivanova"))


async def build_the_trap(prep):
    await prep("campaign use", name="Shadow War")
    panel = await prep("play")
    for label in "Build a fight", "A firefight":
        panel = await tap(prep, panel, label)
    panel = await tap(prep, panel, "A deck plan", name="Ambush")
    for label in (
        *("Plan: bar", "Add to Enemies", "NPC: Morden", "2 at a time", "Thug"),
        *("Thug 1", "To Tables", "Back", "Enemies must hold out for 4"),
    ):
        panel = await tap(prep, panel, label)
    assert "Enemies: Person, Thug ×2" in plain(text(panel))
    await tap(prep, panel, "Save…", name="Trap")
    await prep("encounter end")


async def the_ambush(host, table, prep):
    await build_the_trap(prep)
    await table("encounter start", scenario="Trap")
    for who, place in ("Ivanova, Marcus", "Doorway"), ("Morden", "Booths"):
        await table("place", unit=who, at=place)
    await table("next")
    await table("grenade", by=SUSAN, type="stun gas", at="Tables")
    assert "stun gas" not in party(host)["Ivanova"].belongings.gear
    await table("undo")
    assert party(host)["Ivanova"].belongings.gear["stun gas"] == 1
    await table("redo")
    await table("unit damage", unit="Morden, Ivanova", amount=9, system="legs")
    await table("encounter end")
    people = party(host)
    assert people["Ivanova"].belongings.gear == {"medkit": 1}
    assert people["Morden"].hits
    for _ in people["Ivanova"].hits:
        await table("aid", by=WARREN, target="Ivanova")
    assert {hit.eased for hit in party(host)["Ivanova"].hits} == {1}
    assert is_private(await table("aid", by=WARREN, target="Ivanova"))


async def the_fleet_action(host, table, _prep):
    await table("pc rest")
    await table("encounter start", scenario="narn-centauri", party=True)
    await table("pc board", unit="G'Tok", names="Marcus")
    lost = await table("unit damage", unit="G'Tok", amount=999, dice="1 6 1 6")
    assert [party(host)[name].fate for name in ("Ivanova", "Marcus")] == ["missing"] * 2
    await table.click(lost, "Ivanova: spend Fortune", SUSAN)
    await tap(table, await table("encounter end"), "Marcus's fate…", fate="captured")
    ivanova, marcus = party(host)["Ivanova"], party(host)["Marcus"]
    assert (ivanova.fate, ivanova.fortune, marcus.fate) == (None, 1, "captured")
    story = text(await table("recap", by=SUSAN, scope="campaign"))
    for told in "Ivanova bought 1 grenade", "gained 3 XP, medkit", "Ivanova ejected":
        assert told in story
    assert "Marcus was captured" in story


async def test_each_sheet_is_right_through_shopping_an_ambush_and_a_lost_ship(host):
    table, prep = host.channel(), host.channel()
    for evening in shopping, the_ambush, the_fleet_action:
        await host.start()
        await evening(host, table, prep)
        assert await host.stop(signal.SIGKILL) == -signal.SIGKILL
        assert not host.faulted, host.log
