from random import Random

import pytest
from pydantic import ValidationError

from bot.store.documents import dump, load, validate_changes
from rules.basics.dice import Dice
from rules.engine import spawning
from rules.engine.scene import Scene
from rules.state.catalogue import Catalogue
from rules.state.encounter import MOST_UNITS


def started(scenario="freighter-rescue"):
    scene = Scene(Dice(Random(1)))
    spawning.start(scene, None, scenario, None, [])
    return scene.encounter


@pytest.mark.parametrize("scenario", [None, *Catalogue().scenarios])
def test_a_document_is_the_whole_encounter(scenario):
    encounter = started(scenario)
    assert load(dump(encounter)) == encounter


@pytest.mark.parametrize(
    "spoil", [lambda e: setattr(e.units[-1], "damage", -1), lambda e: setattr(e, "turn", -1)]
)
def test_a_change_that_could_not_be_loaded_again_is_caught(spoil):
    encounter = started()
    before = dump(encounter)
    spoil(encounter)
    with pytest.raises(ValidationError):
        validate_changes(dump(encounter), encounter, since=before)


def test_more_units_than_an_encounter_holds_are_caught():
    encounter = started()
    before = dump(encounter)
    encounter.units += encounter.units[:1] * MOST_UNITS
    with pytest.raises(ValidationError):
        validate_changes(dump(encounter), encounter, since=before)


def test_units_with_equal_sheets_share_one_line():
    encounter = started()
    shared = dump(encounter)
    for unit in encounter.units:
        unit.sheet = unit.sheet.model_copy()
    assert dump(encounter) == shared
    assert shared.count(b'{"sheet":') < len(encounter.units)
