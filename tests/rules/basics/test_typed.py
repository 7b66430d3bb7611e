import pytest

from rules.basics.refusal import Refusal
from rules.basics.typed import ListEntry, clock_point, coordinate, distance, entries


@pytest.mark.parametrize("text", ["6.5", "6,5", '6.5"', "6.5”", "6,5 MU", "6.5mu", '"6.5"', 6.5])
def test_a_distance_is_accepted_as_people_type_it(text):
    assert distance(text) == 6.5


@pytest.mark.parametrize("text", ["far", "4-6", "nan", "inf", "1e9", "9" * 400, "6 km", "", "-3"])
def test_what_is_no_distance_is_refused(text):
    with pytest.raises(Refusal, match="distance"):
        distance(text)


def test_a_coordinate_may_be_negative():
    assert coordinate("−6,5") == -6.5


def test_clock_points_run_from_1_to_12():
    assert [clock_point(text) for text in ("1", "06", "12 o'clock")] == [1, 6, 12]
    for text in ("0", "13", "up"):
        with pytest.raises(Refusal, match="1 to 12"):
            clock_point(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Raider 1, Raider 3 at 8", [("Raider 1",), ("Raider 3", 8)]),
        ("A at 6,5, B AT 2", [("A", 6.5), ("B", 2)]),
        ('A at 6", B;; C,', [("A", 6), ("B",), ("C",)]),
        ('"Lexington at 4 bearing 6"', [("Lexington", 4, 6)]),
        ("Guard at the door", [("Guard at the door",)]),
        ("Greek bearing gifts", [("Greek bearing gifts",)]),
    ],
)
def test_a_list_has_names_with_distances_and_bearings(text, expected):
    assert list(entries(text)) == [ListEntry(*entry) for entry in expected]


@pytest.mark.parametrize(
    ("text", "cause"),
    [(", ,", "empty"), ("a," * 251, "250"), ("a" * 101, "too long"), ("A at -1", "negative")],
)
def test_a_bad_list_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        entries(text)
