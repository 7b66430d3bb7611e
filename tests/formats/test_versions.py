"""No schema or default changes without a version, and the step that leads to it."""

import json
import tomllib
import zlib
from copy import deepcopy

import pytest

from rules.formats.versions import STEPS, VERSION, upgraded
from tests.formats.today import changes, digest, recorded_shapes, released_digests, todays_shapes
from tests.releases.fixtures import HERE, unpack
from tests.support.direct import GM, direct


def test_what_is_stored_has_the_recorded_shapes():
    assert changes(recorded_shapes(VERSION), todays_shapes()) == [], "run: python -m tools.formats"


def test_a_released_versions_shapes_never_change():
    assert {version: digest(version) for version in released_digests()} == released_digests()
    assert 1 in released_digests()


def test_there_is_a_step_to_every_version():
    assert sorted(STEPS) == list(range(2, VERSION + 1))


@pytest.mark.parametrize(
    ("path", "name", "field"),
    [
        ("encounter.units.fighter", "fortune", {"holds": "int ge=0 le=99", "default": 1}),
        ("encounter.units.fighter", "luck", {"holds": "int", "default": 0}),
        ("encounter.weather", "rain", {"holds": "bool"}),
        ("inputs.af-fire", "shots", {"holds": "int ge=1 le=4", "default": 1}),
        ("choices.eject", "pray", {}),
    ],
)
def test_a_new_default_field_or_bound_counts_as_a_change(path, name, field):
    altered = deepcopy(recorded_shapes(VERSION))
    altered.setdefault(path, {})[name] = field
    assert changes(recorded_shapes(VERSION), altered) == [f"{path}.{name}"]


def test_a_new_move_is_no_change():
    altered = recorded_shapes(VERSION) | {"inputs.ram": {"target": {"holds": "str"}}}
    assert changes(recorded_shapes(VERSION), altered) == []


def left_out(value, path, shapes):
    """The fields of plain data that would fall to a default of today's models."""
    if isinstance(value, list):
        return [missing for item in value for missing in left_out(item, path, shapes)]
    if not isinstance(value, dict):
        return []
    path = path if path in shapes else f"{path}.{value.get('kind')}"
    inner = [m for name, part in value.items() for m in left_out(part, f"{path}.{name}", shapes)]
    return [f"{path}.{name}" for name in shapes.get(path, ()) if name not in value] + inner


def version_of(release):
    return json.loads((release / "format.json").read_text())["version"]


OLDER = [release for release in sorted(HERE.glob("[0-9]*")) if version_of(release) < VERSION]


@pytest.mark.parametrize("release", OLDER, ids=lambda folder: folder.name)
def test_an_upgraded_document_leaves_nothing_to_todays_defaults(release):
    today, version = todays_shapes(), version_of(release)
    situations = json.loads(unpack(release / "situations.json.gz")).values()
    documents = [
        ("encounter", each["export"]["encounter"]) for each in situations if "export" in each
    ]
    documents += [("library", tomllib.loads(unpack(release / "homebrew-by-hand.toml.gz").decode()))]
    documents += [("encounter", {}), ("house", {}), ("seats", {})]
    for part, fields in documents:
        assert left_out(upgraded(part, fields, version), part, today) == []


async def test_all_that_is_stored_carries_the_version_and_every_field(tmp_path):
    async with direct(tmp_path / "babcom.db") as table:
        for line in (
            "/encounter start scenario:freighter-rescue",
            "/homebrew save unit:Alpha 1 name:Ace",
            "/dogfight attacker:Alpha 1 target:Raider 1 dice:4 4",
        ):
            await table.type(GM, 1, line)

        def column(name):
            return [row[0] for row in table.db.execute(f"select {name}")]

        entries = [json.loads(entry) for entry in column("entry from log")]
        stored = [("order", button["order"]) for entry in entries for button in entry["buttons"]]
        places = {"house": "house from channels", "seats": "seats from encounters"}
        for part, place in (places | {"library": "document from homebrew"}).items():
            stored += [(part, json.loads(text)) for text in column(place)]
        documents = column("document from encounters") + column("document from steps")
    today = todays_shapes()
    assert {part for part, _ in stored} == {"order", "house", "seats", "library"}
    for part, fields in stored:
        assert (fields["version"], left_out(fields, part, today)) == (VERSION, [])
        if part == "order":
            assert left_out(fields["inputs"], f"inputs.{fields['verb']}", today) == []
    assert len(documents) == 2
    for document in documents:
        version, _, _, unit, *_ = map(json.loads, zlib.decompress(document).split(b"\n"))
        assert version == {"version": VERSION}
        assert left_out(unit, "encounter.units", today) == ["encounter.units.fighter.sheet"]


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("/encounter import", b'{"format": "babcom-encounter", "version": 99, "encounter": {}}'),
        ("/homebrew import", b'{"types": [{"version": 99, "kind": "not known yet"}]}'),
        ("/homebrew import", b'{"version": 99, "types": [{"kind": "not known yet"}]}'),
    ],
)
async def test_a_newer_file_is_refused_as_that(tmp_path, command, file):
    async with direct(tmp_path / "babcom.db") as table:
        answer = await table.type(GM, 1, command, file=("new.json", file))
    assert answer.refused
    assert "from a newer Babcom" in answer.text
