import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.damage import Damaged, SystemHit
from rules.games.fighters.dogfight import Dogfight
from rules.games.shared.units import DamageUnits, EditUnits, RepairUnits, ShowUnit
from tests.support.fight import Fight


def hit(fight, amount, dice=None, name="A"):
    return fight.do(DamageUnits.order(name, amount), dice=dice).one(Damaged)


def test_no_check_comes_before_a_row_is_finished(fight):
    fight.add("Starfury", "A")
    assert hit(fight, 2).check is None
    assert fight.scene.dice.rolled == []


def test_each_working_system_checks_in_sheet_order(fight):
    fight.add("Nial", "A")
    check = hit(fight, 3, "6 5 5 5 5 6 6 5 5 5 5 5 5").check
    order = ["gun"] * 3 + ["fire control", "cockpit", "jammer"] + ["engine"] * 7
    assert [system for system, _ in check.dice] == order
    assert fight["A"].failures == {"gun": 1, "jammer": 1, "engine": 1}
    assert len(hit(fight, 3).check.dice) == 10


def test_several_rows_cause_one_check_at_the_last_number(fight):
    fight.add("Starfury", "A")
    damaged = hit(fight, 9, "4 3 3 3 3 3 3 3 3 3")
    assert (damaged.rows, damaged.check.number, damaged.check.failed) == (3, 4, ("gun",))
    assert len(fight.scene.dice.rolled) == 10


def test_the_last_box_destroys_without_a_check(fight):
    fight.add("Deltawing", "A")
    damaged = hit(fight, 99)
    assert (damaged.boxes, damaged.check, damaged.out) == (7, None, "destroyed")


@pytest.mark.parametrize(
    ("rows", "numbers"), [("2 2 2 2", [6, 5, 4]), ("2 2 2", [6, 4]), ("2 2", [4])]
)
def test_the_usual_thresholds_follow_the_number_of_rows(fight, rows, numbers):
    fight.add("Freighter", "A", rows=rows)
    assert [hit(fight, 2).check.number for _ in numbers] == numbers


def test_armour_fills_first_and_causes_no_check(fight):
    fight.add("Freighter", "A", armour="3 3")
    assert [hit(fight, amount).check for amount in (6, 3)] == [None, None]
    assert hit(fight, 1).check.number == 6


def test_a_two_seater_flies_on_while_one_cockpit_remains(fight):
    fight.add("Starfury", "A", cockpits=2)
    knock_out = DamageUnits.order("A", None, "cockpit")
    assert fight.do(knock_out).one(SystemHit).out is None
    assert fight.do(knock_out).one(SystemHit).out


def test_a_wreck_is_not_lost_a_second_time(fight):
    fight.add("Starfury", "A", fortune=1)
    hit(fight, 13)
    fight.do(DamageUnits.order("A", None, "gun"), force=True)
    assert len(fight.encounter.decisions) == 1


def test_a_repair_takes_boxes_one_system_or_everything(fight):
    fight.add("Starfury", "A")
    hit(fight, 5, "6 6 1 1 6 1 1 1 1 1")
    fight.do(RepairUnits.order("A", 1, "gun"))
    assert (fight["A"].damage, fight["A"].failures) == (4, {"gun": 1, "engine": 1})
    assert "not damaged" in fight.refused(RepairUnits.order("A", None, "cockpit"))
    fight.do(RepairUnits.order("A"))
    assert (fight["A"].damage, fight["A"].failures) == (0, {})


@pytest.mark.parametrize("order", [RepairUnits.order("A"), EditUnits.order("A", {"damage": 0})])
def test_a_unit_that_is_brought_back_is_nobodys_kill(fight, order):
    fight.add("Deltawing", "A")
    fight.add("Starfury", "B")
    fight.do(Dogfight.order("A", "5", "B"), dice="6 6 3 1")
    assert fight["A"].killer == fight["B"].id
    fight.do(order)
    assert fight["A"].killer is None


@given(
    st.sampled_from(["Starfury", "Nial", "Deltawing", "Freighter"]),
    st.lists(st.integers(1, 6), max_size=8),
    st.integers(0, 999),
)
def test_damage_never_passes_the_last_box_or_takes_more_systems_than_there_are(type, hits, seed):
    fight = Fight(seed)
    fight.add(type, "A")
    for amount in hits:
        fight.do(DamageUnits.order("A", amount), force=True)
    unit = fight["A"]
    assert unit.damage == min(sum(hits), sum(unit.sheet.rows))
    assert all(unit.failures.get(s.name, 0) <= s.fitted * s.lives for s in unit.sheet.systems)


@pytest.mark.parametrize(
    ("damage", "reads"),
    [
        (1, "`█░░░░░░░` 1 of 80 lost"),
        (30, "`███░░░░░` 30 of 80 lost"),
        (79, "`███████░` 79 of 80 lost"),
        (99, "`████████` 80 of 80 lost · **destroyed**"),
    ],
)
def test_a_big_hull_reads_as_what_is_left(fight, damage, reads):
    fight.add("Freighter", "Hulk", rows="80")
    fight.do(DamageUnits.order("Hulk", damage))
    assert fight.text.endswith(f"Hulk {reads}")


def test_a_big_hulls_sheet_has_what_is_left_in_each_row(fight):
    fight.add("Freighter", "Hulk", rows="20 20", armour="5 5")
    fight.do(DamageUnits.order("Hulk", 13))
    fight.do(ShowUnit.order("Hulk"))
    assert "13 of 50 lost\nBoxes left, row by row: armour 0, 0 · hull 17, 20\n" in fight.text
