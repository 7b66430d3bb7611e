import math
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.pictures.layout import SIZE, Frame, Space
from rules.basics.geometry import Point, Position
from rules.basics.helm_steps import HelmStep
from rules.basics.helms import FullThrustHelm, Helm, SteeringGoal
from rules.basics.refusal import Refusal
from rules.map.steering import cost_of

lengths = st.floats(-40, 40)
points = st.builds(Point, lengths, lengths)
positions = st.builds(
    Position, x=lengths, y=lengths, facing=st.integers(1, 12), vx=lengths, vy=lengths
)
steps = st.lists(st.builds(HelmStep, st.sampled_from("FBPSLR"), st.integers(0, 5)), max_size=5)
VECTOR = Helm(25, "thrust", "FBPSLR", 1, momentum=True)


def toward(helm, start, goal, arc):
    return min(helm.destinations(start, goal), key=cost_of(helm, start, goal, arc)).steps


@given(st.text("FBPSLR+-−0123456789 ,.hold\nſ", max_size=200) | st.text())
def test_any_text_gives_orders_or_a_refusal(text):
    try:
        read = VECTOR.read(text)
    except Refusal:
        return
    assert VECTOR.read(" ".join(map(str, read)) or "hold") == read


@given(positions, steps)
def test_a_vector_move_changes_velocity_by_its_displacement(start, orders):
    end, _, left = VECTOR.fly(start, orders)
    assert (end.vx - start.vx, end.vy - start.vy) == pytest.approx(
        (end.x - start.x, end.y - start.y), abs=1e-9
    )
    assert end.point.distance(start.point) <= VECTOR.budget - left + 1e-6


@given(positions, steps)
def test_mirrored_orders_give_a_mirrored_move(start, orders):
    mirror = str.maketrans("PSLR", "SPRL")
    start = start.model_copy(update={"x": 0, "facing": 12})
    one = VECTOR.fly(start, orders).end
    other = VECTOR.fly(start, [HelmStep(letter.translate(mirror), n) for letter, n in orders]).end
    assert (one.x, one.y, one.facing % 12) == pytest.approx(
        (-other.x, other.y, -other.facing % 12), abs=1e-9
    )


@given(st.integers(1, 12), st.integers(0, 20), st.integers(0, 4), st.integers(0, 4))
def test_a_full_thrust_ship_travels_exactly_its_new_speed(facing, speed, faster, turn):
    start = Position.under_way(Point(0, 0), facing, speed)
    end, path, _ = FullThrustHelm(8, "", "FBPS", 1).fly(
        start, [HelmStep("F", faster), HelmStep("P", turn)]
    )
    assert math.dist(*path[:2]) + math.dist(*path[1:]) == pytest.approx(speed + faster)
    assert (end.speed, (facing - end.facing) % 12) == (speed + faster, turn)


@given(
    positions, points, st.integers(0, 14), st.sampled_from(["impulse", "vector", "group", "fleet"])
)
def test_steering_gives_only_legal_orders(start, goal, budget, kind):
    helm = {
        "impulse": Helm(budget, "", "FPS", 2),
        "vector": Helm(budget, "", "FBPS", 2, momentum=True),
        "group": Helm(budget, "", "FPS", 1, turn_cost=0),
        "fleet": FullThrustHelm(budget, "", "FBPS", 1, turning=budget // 2, speed=start.speed),
    }[kind]
    assert helm.fault(toward(helm, start, SteeringGoal(goal, goal), 60)) is None


@given(st.builds(Point, st.floats(-8, 8), st.floats(-8, 8)))
def test_steering_finds_a_close_shot_whenever_a_turn_a_run_and_a_turn_would(goal):
    helm, start = Helm(6, "", "FPS", 2), Position(x=0, y=0)

    def has_shot(orders, within):
        end = helm.fly(start, orders).end
        return end.faces(goal, 60) and end.point.distance(goal) <= within

    turns = [HelmStep(way, n) for way in "PS" for n in range(4)]
    every = [[a, HelmStep("F", n), b] for a, n, b in product(turns, range(7), turns)]
    possible = any(has_shot(orders, 3) for orders in every if not helm.fault(orders))
    assert has_shot(toward(helm, start, SteeringGoal(goal, goal), 60), 3.5) or not possible


@given(st.lists(points, min_size=1, max_size=24))
def test_the_frame_holds_every_point_and_no_two_labels_overlap(spots):
    frame, space = Frame.holding(spots), Space()
    assert all(map(frame.shows, spots))
    boxes = [space.claim(frame.pixel(spot), 50, 32, [30, 70, 110, 170, 230]) for spot in spots]
    assert all(box and min(box) >= 0 and max(box) <= SIZE for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_free_turns_that_cancel_out_are_not_ordered():
    helm, ahead = Helm(12, "", "FPS", 1, turn_cost=0), Point(0, 30)
    assert toward(helm, Position(x=0, y=0), SteeringGoal(ahead, ahead), 60) == [HelmStep("F", 12)]


def test_steering_stops_two_mu_short():
    goal = Point(0, 7)
    assert toward(Helm(6, "", "FPS", 2), Position(x=0, y=0), SteeringGoal(goal, goal), 60) == [
        HelmStep("F", 5)
    ]


def test_a_full_thrust_move_reports_the_thrust_left():
    helm = FullThrustHelm(8, "", "FBPS", 1)
    assert helm.fly(Position(x=0, y=0), [HelmStep("F", 2), HelmStep("P", 1)]).left == 5


@pytest.mark.parametrize("x", [-40, 0, 40])
def test_near_its_mark_a_guard_spends_its_one_point_on_facing_the_threat(x):
    """Flying on would bring it 1 MU nearer to its station. It does that only for a far threat."""
    helm, start, station = Helm(1, "MU", "FPS", 2), Position(x=x, y=5), Point(x, 25)
    for off, step in ((6, HelmStep("S", 1)), (-6, HelmStep("P", 1)), (30, HelmStep("F", 1))):
        threat = Point(x + off, 5 + abs(off))
        assert toward(helm, start, SteeringGoal(station, station, 0, threat), 60) == [step]
