import pytest

from rules.engine import spawning
from rules.games.shared.units import AddUnits, RemoveUnits
from rules.state.catalogue import UnitsWanted


def names(fight):
    return [unit.name for unit in fight.encounter.units]


def test_numbers_follow_on_from_those_in_use(fight):
    fight.add("Starfury", "Alpha", 2)
    fight.add("Starfury", "alpha", 2)
    fight.add("Nial")
    assert names(fight) == ["Alpha 1", "Alpha 2", "alpha 3", "alpha 4", "Nial 1"]


def test_a_long_name_makes_room_for_its_number(fight):
    fight.add("Starfury", "x" * 32, 10)
    fight.add("Starfury", "x" * 32, 10)
    assert len(set(names(fight))) == 20
    assert max(map(len, names(fight))) == 32


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("g’kar", "already a unit"),
        ("x" * 33, "at most 32"),
        ("A, B", "comma"),
        ("Guard at 5", "distances"),
        ("'-'", "at least one letter"),
    ],
)
def test_a_name_that_could_not_be_typed_again_is_refused(fight, name, cause):
    fight.add("Starfury", "G'Kar")
    assert cause in fight.refused(AddUnits.order("Starfury", name))


def test_units_join_their_kin_or_their_types_side_or_the_first(fight):
    fight.add("Starfury", side="Rebels")
    for type in ("Starfury", "Frazi", "Freighter"):
        fight.add(type)
    fight.add("Nial", side="rebels")
    sides = [unit.side for unit in fight.encounter.units]
    assert sides == ["Rebels", "Rebels", "Narn", "Rebels", "Rebels"]


def test_the_first_side_that_players_can_see_is_open(fight):
    fight.add("Nial", hidden=True)
    fight.add("Starfury")
    fight.add("Frazi")
    assert fight.encounter.open_sides == ["Earth"]


def test_emptying_the_board_lets_another_side_be_first(fight):
    fight.add("Deltawing", "Mistake")
    fight.do(RemoveUnits.order("Mistake"))
    fight.add("Starfury")
    assert fight.encounter.open_sides == ["Earth"]


def test_an_order_past_250_units_adds_none(fight):
    fight.add("Starfury", count=249)
    assert "at most 250" in fight.refused(AddUnits.order("Nial", None, 2))
    assert len(fight.encounter.units) == 249


def test_every_unit_of_a_line_gets_its_figures_and_only_the_first_gets_the_firsts(fight):
    figures, first = {"guns": 4, "fortune": 2}, {"name": "Ace", "pilot": 15}
    spawning.spawn(fight.scene, UnitsWanted(type="Starfury", count=4, figures=figures, first=first))
    units = fight.encounter.units
    assert [(u.name, u.sheet.guns, u.fortune, u.sheet.pilot) for u in units] == [
        ("Ace", 4, 2, 15),
        *((f"Starfury {n}", 4, 2, 11) for n in (2, 3, 4)),
    ]
    units[2].failures["gun"] = 1
    assert [bool(unit.failures) for unit in units] == [False, False, True, False]
    assert len({unit.id for unit in units}) == 4


def test_an_encounter_is_named_as_typed_or_else_for_its_scenario(fight):
    spawning.start(fight.scene, scenario="bomber-strike")
    assert fight.encounter.name == "Bomber strike"
    spawning.start(fight.scene, "Ribos", "bomber-strike")
    assert fight.encounter.name == "Ribos"
