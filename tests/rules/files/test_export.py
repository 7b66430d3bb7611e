import json
from copy import deepcopy

import pytest

from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.files.export import read_encounter, write_export
from rules.files.upload import Upload
from rules.games.fighters.dogfight import Dogfight
from rules.state.catalogue import Catalogue, Library
from rules.state.fleet.ships import ShipSheet
from rules.state.kinds import UNIT_KINDS
from rules.state.unit import Sheet

HOUSE = House().changed("fire-arc", "90")


def read(content):
    return read_encounter(Upload.of("fight.json", content))


def edited(saved, path, value):
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    holder = whole = deepcopy(saved)
    for step in steps:
        holder = holder[step]
    holder[last] = value
    return json.dumps(whole).encode()


def assert_round_trips(encounter):
    for view in (encounter, encounter.view(gm=False)):
        content = write_export(view, HOUSE)
        back = read(content)
        assert (back.encounter, back.house) == (view, HOUSE)
        assert write_export(back.encounter, back.house) == content


@pytest.mark.parametrize("scenario", Catalogue().scenarios)
def test_every_scenario_round_trips_as_it_is_played(fight, scenario):
    fight.start(scenario, "vector")
    assert_round_trips(fight.encounter)
    fight.next()
    fight.next()
    fight.encounter.units[-1].hidden = True
    assert_round_trips(fight.encounter)


def test_a_unit_of_every_type_round_trips(fight):
    for sheet in Catalogue().all(Sheet):
        if sheet.kind in UNIT_KINDS:
            fight.add(sheet.name)
    assert_round_trips(fight.encounter)


def test_250_of_the_largest_type_round_trip(fight):
    sheets = [sheet for sheet in Catalogue().all(Sheet) if sheet.kind in UNIT_KINDS]
    largest = max(sheets, key=lambda sheet: len(sheet.model_dump_json()))
    fight.add(largest.name, "影" * 28, 250)
    assert read(write_export(fight.encounter, HOUSE)).encounter == fight.encounter


@pytest.fixture
def saved(fight):
    """Alpha has shot down Raider, whose pilot has yet to eject."""
    fight.add("Starfury", "Alpha")
    fight.add("Deltawing", "Raider", fortune=1)
    shot = Dogfight.order("Raider", "2", "Alpha")
    fight.do(shot, dice="6 6 6 5 5 5")
    assert fight.encounter.decisions
    assert_round_trips(fight.encounter)
    return json.loads(write_export(fight.encounter, HOUSE))


def test_a_decision_whose_choice_is_made_up_as_it_is_asked_round_trips(saved):
    choices = ["hold", "intercept 12"]
    saved["encounter"]["decisions"][0] |= {"kind": "railguns", "choices": choices}
    assert read(json.dumps(saved).encode()).encounter.decisions[0].choices == choices


def test_two_spellings_of_a_side_are_one_side(saved):
    alpha, raider = saved["encounter"]["units"]
    alpha["side"], raider["side"] = "EARTH", "Earth"
    assert read(json.dumps(saved).encode()).encounter.sides == ["Earth"]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 99, "from a newer Babcom"),
        ("format", "other", "format:"),
        ("types", [], "Use /homebrew import"),
        ("house.fire-arc", 45, "house.fire-arc: "),
        ("encounter.units.1.damage", -1, "encounter.units.2.damage: must be at least 0"),
        ("encounter.units.1.id", 1, "encounter.units.2.id: each needs its own id"),
        ("encounter.units.0.id", -1, "encounter.units.1.id: each needs its own id"),
        ("encounter.units.0.id", 0, "encounter.units.1.id: each needs its own id"),
        ("encounter.units.1.name", "ALPHA", "Two units are called “ALPHA”"),
        ("encounter.units.1.killer", 77, "encounter.units.2.killer: this refers to a unit"),
        ("encounter.units.1.harm", {"77": 1}, "encounter.units.2.harm: this refers to a unit"),
        ("encounter.flying.tails", {"1": 77}, "encounter.flying.tails: this refers to a unit"),
        ("encounter.decisions.0.unit", 77, "encounter.decisions: this refers to a unit"),
        ("encounter.decisions.0.kind", "pray", "decisions.1: “pray” is no kind of decision"),
        ("encounter.decisions.0.choices", ["Pray"], "“Pray” is not one of its choices"),
        ("house.critical-margin", -6, "house.critical-margin: must be 5, 6,"),
        ("house.fire_arc", 60, "house.fire_arc: there is no such field"),
        ("encounter.units.1.kind", "raider", "“Raider”: encounter.units.2.kind: must be fighter"),
        ("encounter.units.1.sheet.at_ship", [1], "2.sheet.at_ship: must have 6 values (got 1)"),
        ("encounter.units.1.dammage", 1, "no such field. Spell it damage, or remove it"),
        ("encounter.units.1.harm", {"Alpha": 1}, "units.2.harm.Alpha: must be a whole number"),
        ("encounter.units.1", 7, "encounter.units.2: must be a set of fields"),
        ("encounter.name", None, "encounter.name: must be text (got nothing)"),
    ],
)
def test_an_edited_export_is_refused_with_its_field_and_cause(saved, path, value, cause):
    with pytest.raises(Refusal) as refused:
        read(edited(saved, path, value))
    assert cause in str(refused.value)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("version", "2"),
        ("version", 2.0),
        ("house.fire-arc", "90"),
        ("house.af-range", True),
        ("encounter.movement", "None"),
        ("encounter.open_sides", "Earth"),
        ("encounter.units.0.kind", "FIGHTER"),
        ("encounter.units.0.kind", " ｆｉｇｈｔｅｒ. "),
        ("encounter.units.0.sheet.kind", "Fighter"),
        ("encounter.units.0.flight", ""),
    ],
)
def test_an_export_is_read_as_it_was_meant(saved, path, value):
    assert read(edited(saved, path, value)) == read(json.dumps(saved).encode())


def test_a_side_is_open_however_the_list_spells_it(saved):
    encounter = read(edited(saved, "encounter.open_sides", ["EARTH"])).encounter
    assert encounter.open_sides == [encounter.units[0].side]


def test_an_export_that_has_lost_its_version_keeps_its_order_of_play(saved):
    saved["encounter"]["flying"]["places"] = [{"unit": 1, "die": 3, "pilot": 11, "bonus": 0}]
    del saved["version"]
    assert [p.die for p in read(json.dumps(saved).encode()).encounter.flying.places] == [3]


def test_an_encounter_whose_next_turn_would_pass_a_limit_round_trips(fight):
    fight.encounter.turn = 1_000_000
    assert_round_trips(fight.encounter)


def test_250_ships_of_40_homebrew_mounts_round_trip(fight):
    mount = {"type": "big", "guns": 4, "figures": {"bands": [10], "band": 50}}
    ship = ShipSheet(name="Beam40", rows=[50, 50, 50], weapons=[mount] * 40)
    fight.scene.catalogue = Catalogue(lambda: [Library(types=[ship])])
    fight.add("Beam40", count=250)
    content = write_export(fight.encounter, HOUSE)
    assert len(content) > 2**20
    assert read(content).encounter == fight.encounter
