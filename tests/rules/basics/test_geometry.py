import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.geometry import Point, Position, closest_approach, nearest_whole, turned
from rules.basics.refusal import Refusal

POINTS = st.builds(Point, st.integers(-99, 99), st.integers(-99, 99))
FACINGS = st.integers(1, 12)


@pytest.mark.parametrize(("facing", "x", "y"), [(12, 0, 2), (3, 2, 0), (6, 0, -2), (9, -2, 0)])
def test_twelve_is_up_and_three_is_right(facing, x, y):
    assert Position.under_way(Point(0, 0), facing, 2).drifted.distance(Point(x, y)) == 0


@given(POINTS, FACINGS, st.integers(-179, 179), st.integers(1, 60))
def test_a_step_is_measured_back_exactly(start, facing, bearing, length):
    here = Position(x=start.x, y=start.y, facing=facing)
    there = start.step(facing * 30 + bearing, length)
    assert (start.distance(there), here.bearing(there)) == (length, bearing)


@given(POINTS, FACINGS, st.sampled_from([60, 90]), st.sampled_from([-1, 1]))
def test_the_edge_of_an_arc_is_inside_it(start, facing, arc, side):
    here = Position(x=start.x, y=start.y, facing=facing)
    assert here.faces(start.step(here.heading + side * arc / 2, 7), arc)
    assert not here.faces(start.step(here.heading + side * (arc / 2 + 0.01), 7), arc)


def test_a_unit_in_the_same_place_is_dead_ahead():
    assert Position(x=1, y=1, facing=6).bearing(Point(1, 1)) == 0


def test_turns_wrap_round_the_clock():
    assert [turned(11, 1), turned(11, 2), turned(1, -1), turned(1, -14)] == [12, 1, 12, 11]


def test_halves_round_up():
    assert [nearest_whole(length) for length in (2.5, 3.49, 3.5, 10.5)] == [3, 3, 4, 11]


@given(st.lists(POINTS, min_size=1, max_size=4), POINTS)
def test_the_closest_approach_agrees_with_walking_the_path(path, point):
    walked = [
        Point(a.x + (b.x - a.x) * step / 400, a.y + (b.y - a.y) * step / 400).distance(point)
        for a, b in zip(path, [*path[1:], path[-1]], strict=True)
        for step in range(400)
    ]
    assert min(walked) - 0.4 <= closest_approach(path, point) <= min(walked) + 1e-6


def test_a_position_off_the_map_is_refused():
    with pytest.raises(Refusal, match="x: must be at most"):
        Position.under_way(Point(2e9, 0), 12, 0)
