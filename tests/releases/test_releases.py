"""Whatever a release wrote, this version opens. Each folder here came from `tools.release`.

If one of these fails, write a migration or keep the old name. Never make a folder again.
"""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from rules.formats.versions import upgraded
from rules.state.encounter import Encounter
from tests.releases.fixtures import BEFORE_MAPS, DATABASE, HERE, figures, interface
from tests.support.direct import GM, SUSAN, direct
from tests.support.playtest import awaited


@pytest.fixture(params=sorted(HERE.glob("[0-9]*")), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def games(release):
    return json.loads((release / "games.json").read_text())


@pytest.fixture
def opened(release, tmp_path):
    database = tmp_path / "babcom.db"
    database.write_bytes(gzip.decompress((release / DATABASE).read_bytes()))
    return direct(database, first_id=10**6)


async def done(work):
    answer = await work
    assert not answer.refused, answer.text
    return answer


def assert_house_rules(table, channel, game):
    assert game["house"].items() <= table.channel(channel).house.model_dump(mode="json").items()


def test_there_is_a_release_to_open():
    assert (HERE / "1.0" / DATABASE).exists()


async def test_each_encounter_loads_with_its_seats_and_its_history(opened, games):
    async with opened as table:
        for game in games.values():
            channel = game["channel"]
            seats = table.channel(channel).latest.seats
            assert (seats.gms, seats.claims) == (game["gms"], dict(game["claims"]))
            assert_house_rules(table, channel, game)
            assert figures(table.encounter(channel)) == game["now"]
            await done(table.type(GM, channel, "/encounter log"))
            for line, state in [("/redo", "redone"), ("/undo", "now"), ("/undo", "undone")]:
                await done(table.type(GM, channel, line))
                assert figures(table.encounter(channel)) == game[state]
            for line in ["/undo"] * (game["steps"] - 1) + ["/redo"] * game["steps"]:
                await done(table.type(GM, channel, line))
            assert figures(table.encounter(channel)) == game["now"]
            await done(table.type(GM, channel, "/next"))


async def test_homebrew_and_secrets_are_kept(opened, games):
    channel = games["freighter-rescue"]["channel"]
    async with opened as table:
        assert "Ghost" in (await table.type(GM, channel, "/encounter show hidden:True")).text
        assert "Ghost" not in (await done(table.type(SUSAN, channel, "/encounter show"))).text
        await done(table.type(GM, channel, "/unit add type:Kestrel"))
        await done(table.type(GM, channel, "/unit add type:Veteran Starfury"))
        ship, fighter = table.encounter(channel).units[-2:]
        assert (ship.sheet.mass, fighter.sheet.pilot) == (30, 14)


async def test_each_export_imports(release, opened, games):
    async with opened as table:
        for channel, (scenario, game) in enumerate(games.items(), 1000):
            file = "old.json", gzip.decompress((release / f"{scenario}.json.gz").read_bytes())
            await done(table.type(GM, channel, "/encounter import", file=file))
            assert figures(table.encounter(channel)) == game["now"]
            assert_house_rules(table, channel, game)


async def test_no_command_or_option_has_gone(release, opened):
    async with opened as table:
        now = interface(table)["commands"]
    released = json.loads((release / "interface.json").read_text())["commands"]
    assert {name: [o for o in now[name] if o in released[name]] for name in released} == released


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize(
    "scenario",
    ["freighter-rescue", "missile-run", "corridor-firefight", "shadow-ambush", "bomber-strike"],
)
async def test_a_stored_fight_carries_on_by_taps_to_its_end(opened, games, scenario):
    channel = games[scenario]["channel"]
    async with opened as table:
        table.source.seed(1)
        for side in table.encounter(channel).in_sight().sides:
            answer = await done(table.type(GM, channel, f"/autopilot side:{side} mode:on"))
        for _ in range(200):
            call = [message for message in answer.messages if message.reader is None][-1]
            ((label, button),) = call.blue
            answer = await done(table.click(awaited(call)[0], channel, button))
            if label == "End with report":
                break
        if anyway := dict(answer.buttons).get("End it anyway"):
            answer = await done(table.click(GM, channel, anyway))
        assert "** has ended" in answer.text


@pytest.mark.parametrize("release", BEFORE_MAPS, ids=lambda folder: folder.name)
async def test_a_channel_in_which_nobody_had_tapped_has_automation_off(release, opened, tmp_path):
    with closing(sqlite3.connect(tmp_path / "babcom.db")) as stored:
        sql = "select channel, max(json_extract(seats, '$.tapped')) from encounters group by 1"
        tapped = dict(stored.execute(sql))
    async with opened as table:
        rules = {channel: table.channel(channel).house.automation for channel in tapped}
        assert all(rules[channel] == "on" for channel in tapped if tapped[channel])
        assert {*rules.values()} == ({"off"} if release.name == "1.0" else {"on", "off"})
        quiet = next(channel for channel, rule in rules.items() if rule == "off")
        await table.type(GM, quiet, "/encounter end")
        started = await done(table.type(GM, quiet, "/encounter start"))
        await done(table.click(GM, quiet, dict(started.buttons)["Turn automation on (GM)"]))
        assert table.channel(quiet).house.automation == "on"


def test_fire_at_will_from_release_1_1_is_a_habit():
    stored = {"intentions": {"at_will": [7], "habits": {"7": {"missiles": "ask"}}}}
    intentions = Encounter.model_validate(upgraded("encounter", stored, 2)).intentions
    assert intentions.habits == {7: {"missiles": "ask", "firing": "at will"}}
