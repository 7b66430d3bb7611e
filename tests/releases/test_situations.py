"""Every kind of button, waiting decision, hidden unit and homebrew that a release stored."""

import json

import pytest

from rules.formats.versions import VERSION
from rules.state.freespace.flights import Flight
from tests.releases.fixtures import BEFORE_MAPS, HERE, figures, kept, unpack
from tests.support.direct import GM, SUSAN, direct

SHAPES = HERE.parents[1] / "rules/formats/shapes"
HOMEBREW = {
    "shelf": [],
    "files by hand": ["every-kind.toml", "by-hand.toml"],
    "export": ["shelf.json"],
}


@pytest.fixture(params=sorted(HERE.glob("[0-9]*")), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def situations(release):
    return json.loads(unpack(release / "situations.json.gz"))


@pytest.fixture
def opened(release, tmp_path):
    (tmp_path / "babcom.db").write_bytes(unpack(release / "situations.db.gz"))
    return direct(tmp_path / "babcom.db", first_id=10**6)


@pytest.mark.usefixtures("undrawn")
async def test_a_button_of_an_older_version_changes_nothing_and_opens_the_present_panel(
    release, opened, situations
):
    if json.loads((release / "format.json").read_text())["version"] == VERSION:
        pytest.skip("its buttons are of this version")
    async with opened as table:
        for situation in situations.values():
            channel = situation["channel"]
            before = table.channel(channel).latest
            for button in [b for b in situation["buttons"] if b["id"][:5] in ("entry", "panel")][
                :2
            ]:
                (panel,) = (await table.click(button["user"], channel, button["id"])).messages
                assert ("out of date" in panel.text, panel.reader) == (True, button["user"])
            assert table.channel(channel).latest == before


async def test_each_stored_encounter_has_every_figure_of_its_export(opened, situations):
    """The database left defaults out, and the export spelled them all out."""
    async with opened as table:
        for situation in [each for each in situations.values() if "export" in each]:
            file = "old.json", json.dumps(situation["export"]).encode()
            elsewhere = 1000 + situation["channel"]
            assert not (await table.type(GM, elsewhere, "/encounter import", file=file)).refused
            stored = table.encounter(situation["channel"])
            assert stored == table.encounter(elsewhere)
            units = situation["export"]["encounter"]["units"]
            assert kept(units, stored.model_dump(mode="json")["units"]) == units


async def test_every_waiting_decision_takes_its_default_at_the_next_turn(opened, situations):
    kinds = set()
    async with opened as table:
        for channel in [each["channel"] for each in situations.values() if "export" in each]:
            waiting = table.encounter(channel).decisions
            answer = await table.type(GM, channel, "/next")
            assert answer.text.count("No answer for") == len(waiting)
            kinds |= {decision.kind for decision in waiting}
    assert len(kinds) >= 8


async def test_what_was_hidden_stays_hidden(opened, situations):
    haunted = [each for each in situations.values() if "Ghost" in json.dumps(each.get("export"))]
    async with opened as table:
        for channel in [situation["channel"] for situation in haunted]:
            assert "Ghost" in str(figures(table.encounter(channel)))
            for line in ("/encounter show", "/encounter log", "/encounter export"):
                (message,) = (await table.type(SUSAN, channel, line)).messages
                assert "Ghost" not in f"{message.text} {message.files}"
    assert len(haunted) == 5


@pytest.mark.parametrize("source", HOMEBREW)
async def test_homebrew_of_every_kind_keeps_its_figures(release, opened, source):
    released = json.loads(unpack(release / "homebrew-shelf.json.gz"))
    async with opened as table:
        for name in HOMEBREW[source]:
            if name == HOMEBREW[source][0]:
                with table.db.conn:
                    table.db.execute("delete from homebrew")
            file = name, unpack(release / f"homebrew-{name}.gz")
            assert not (await table.type(GM, 1, "/homebrew import", file=file)).refused
        _, shelf = (await table.type(GM, 1, "/homebrew export format:json")).file
        assert not (await table.type(GM, 999, "/encounter start scenario:Own missile-run")).refused
    for part in ("types", "scenarios"):
        today = {entry["name"]: entry for entry in json.loads(shelf)[part]}
        entries = [{k: v for k, v in each.items() if k != "version"} for each in released[part]]
        assert [kept(entry, today[entry["name"]]) for entry in entries] == entries
    shapes = json.loads((SHAPES / f"{released.get('version', 1)}.json").read_bytes())
    kinds = {path.split(".")[2] for path in shapes if path.startswith("library.types.")}
    assert {sheet["kind"] for sheet in released["types"]} == kinds


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("release", BEFORE_MAPS, ids=lambda folder: folder.name)
async def test_a_stored_freespace_fight_has_no_map_until_the_gm_brings_one_out(opened, situations):
    channel = situations["bombs"]["channel"]
    async with opened as table:
        before = table.encounter(channel)
        assert before.movement == "none"
        assert {flight.sheet.thrust for flight in before.all(Flight)} == {10}
        lines = ["/encounter movement movement:hex"]
        lines += [
            f"/place unit:{side} x:0 y:{8 * n} speed:2" for n, side in enumerate(before.sides)
        ]
        lines += [f"/autopilot side:{side} mode:on" for side in before.sides]
        for line in [*lines, "/next", "/next"]:
            assert not (await table.type(GM, channel, line)).refused, line
        after = table.encounter(channel)
        assert after.turn == before.turn + 2
        assert after.traces.last.tracks
