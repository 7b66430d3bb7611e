"""A server's figures never pass for the supplement's."""

import pytest

from rules.games.fleet.refit import Refit
from rules.games.shared.units import EditUnits, ShowUnit
from rules.reference import Explain, books
from rules.state.catalogue import Catalogue, Library
from rules.state.unit import Sheet

BUILT_IN = {sheet.name: sheet for sheet in Catalogue().all(Sheet)}
ONE_OF_EACH_KIND = {sheet.kind: sheet.name for sheet in BUILT_IN.values()}
ALL_OURS = "all of these figures are this server's"


def like(original, **changes):
    return Catalogue().sheet(original, Sheet).model_dump() | {"aliases": ()} | changes


def shelve(fight, *types):
    fight.scene.catalogue = Catalogue(lambda: [Library(types=types)])


def sheet_of(fight, name):
    fight.do(ShowUnit.order(name))
    return fight.text


def page_with(fight, chart):
    topic = next(topic for book in books() for topic in book.topics if chart in topic.charts)
    fight.do(Explain.order(topic.name))
    return fight.text


def test_no_built_in_type_is_marked_as_the_servers(fight):
    assert [name for name in BUILT_IN if "server" in sheet_of(fight, name)] == []


def test_what_play_fills_in_is_not_the_servers(fight):
    fight.add("Person", "Guard")
    fight["Guard"].arm(BUILT_IN[ONE_OF_EACH_KIND["firearm"]])
    assert "server" not in sheet_of(fight, "Guard")


@pytest.mark.parametrize("kind", ONE_OF_EACH_KIND)
def test_a_renamed_template_is_wholly_the_servers(fight, kind):
    shelve(fight, like(ONE_OF_EACH_KIND[kind], name="Badger"))
    last_line = sheet_of(fight, "Badger").splitlines()[-1]
    assert last_line == f"-# Homebrew: {ALL_OURS}."


def test_a_unit_keeps_the_mark_when_its_type_has_left_the_shelf(fight):
    shelve(fight, like("Starfury", name="Badger", guns=4))
    fight.add("Badger", "Brock")
    shelve(fight)
    assert ALL_OURS in sheet_of(fight, "Brock")


def test_an_override_or_an_edit_marks_the_figures_that_differ(fight):
    shelve(fight, like("Starfury", guns=4))
    fight.add("Starfury", "Alpha")
    fight.do(EditUnits.order("Alpha", rows="4 4 4 4"))
    marks = "Changed from the standard type: rows, guns. House figures: thresholds."
    assert marks in sheet_of(fight, "Alpha")


def test_a_refit_is_the_servers_though_play_can_set_the_same_field(fight):
    fight.add(ONE_OF_EACH_KIND["mine"], "Trap")
    fight.do(Refit.order("Trap", 3))
    assert "Changed from the standard type: tech." in sheet_of(fight, "Trap")


def test_a_homebrew_weapon_is_marked_on_whoever_carries_it(fight):
    shelve(fight, like(ONE_OF_EACH_KIND["firearm"], name="Zapper"))
    fight.add("Person", "Guard")
    fight["Guard"].arm(fight.scene.catalogue.sheet("Zapper", Sheet))
    (line,) = [line for line in sheet_of(fight, "Guard").splitlines() if ALL_OURS in line]
    assert line.startswith("Zapper")


@pytest.mark.parametrize(
    ("chart", "type", "row"),
    [
        ("Damage to a ship", like("Starfury", name="Badger"), "Badger"),
        ("Damage to a ship", like("Starfury", at_ship=[9] * 6), "9 9 9 9 9 9"),
        ("Personal weapons", like(ONE_OF_EACH_KIND["firearm"], name="Zapper"), "Zapper"),
    ],
)
def test_homebrew_has_a_table_of_its_own_in_the_rules(fight, chart, type, row):
    supplements = page_with(fight, chart).split(f"**{chart}** (supplement)")[1].split("```")[1]
    shelve(fight, type)
    theirs, ours = page_with(fight, chart).split(f"**{chart}** (this server's homebrew)")
    assert f"```{supplements}```" in theirs
    assert row in ours.split("```")[1]


def test_homebrew_that_does_not_fit_in_a_table_is_counted(fight):
    shelve(fight, *(like("Starfury", name=f"Badger {n}") for n in range(40)))
    assert "And 25 more" in page_with(fight, "Fighter systems")
