"""The course that the autopilot sets, and the other orders that it writes."""

import pytest

from rules.basics.geometry import Point, Position, closest_approach
from rules.basics.helms import totals
from rules.games.fleet.autopilot.choices import groups_to_launch, missile_target, suggested_orders
from rules.games.fleet.autopilot.destinations import ranked_courses
from rules.games.fleet.autopilot.retreat import friendly_points, should_open_a_point, wants_out
from rules.state.fleet.battle import JumpPoint


def put(fight, name, x, y, facing=12, speed=0):
    fight[name].position = Position.under_way(Point(x, y), facing, speed)


def course(fight):
    return ranked_courses(fight.scene, fight["Red"])[0]


def meet(fight, own="Saratoga", enemy="Nelson"):
    """Red lies still at 0, 0, facing Blue, which is 30 inches off."""
    fight.encounter.movement, fight.encounter.turn = "vector", 1
    fight.add(own, "Red", side="Earth")
    fight.add(enemy, "Blue", side="Mars")
    put(fight, "Red", 0, 0)
    put(fight, "Blue", 0, 30, 6)
    return fight


@pytest.fixture
def duel(fight):
    return meet(fight)


def test_it_tries_every_legal_move_and_no_other(duel):
    """Thrust 4, of which 2 may turn. It cannot go slower than a stop."""
    put(duel, "Red", 0, 0, speed=3)
    tried = [totals(c.steps) for c in duel.encounter.map.destinations(duel["Red"])]
    legal = [(f, s) for f in range(-3, 5) for s in range(-2, 3) if abs(f) + abs(s) <= 4]
    assert sorted(tried) == legal


@pytest.mark.parametrize(("orders", "expected"), [("+2 S2", (2, 2)), ("-1 P1", (-1, -1))])
def test_it_expects_to_end_where_the_move_really_does(duel, orders, expected):
    put(duel, "Red", 1, 2, facing=2, speed=6)
    (foreseen,) = [
        c for c in duel.encounter.map.destinations(duel["Red"]) if totals(c.steps) == expected
    ]
    duel.do(f"/move unit:Red orders:{orders}")
    assert foreseen.end == pytest.approx(duel["Red"].position.point, abs=0.01)


@pytest.mark.parametrize("side", [1, -1])
def test_it_turns_toward_an_enemy_on_its_beam(duel, side):
    put(duel, "Blue", 45 * side, 0)
    assert totals(course(duel).steps)[1] == 2 * side


def test_it_hurries_toward_a_far_enemy_and_brakes_before_it_overshoots(duel):
    put(duel, "Blue", 0, 90)
    assert totals(course(duel).steps) == (4, 0)
    put(duel, "Blue", 0, 40)
    put(duel, "Red", 0, 0, speed=30)
    assert totals(course(duel).steps)[0] < 0


def test_with_no_enemy_it_stops(duel):
    duel.do("/unit remove unit:Blue")
    put(duel, "Red", 0, 0, speed=3)
    assert totals(course(duel).steps) == (-3, 0)


def test_it_closes_on_the_ship_that_it_is_told_to(duel):
    duel.add("Nelson", "Green", side="Mars")
    put(duel, "Green", -70, 0)
    duel.do("/standing unit:Red orders:close on target:Green")
    assert totals(course(duel).steps)[1] == -2


@pytest.mark.parametrize(("x", "y", "expected"), [(0, 90, (4, 0)), (90, 0, (2, 2))])
def test_it_runs_for_the_point_that_it_is_given(duel, x, y, expected):
    duel.do(f"/standing unit:Red orders:run for x:{x} y:{y}")
    assert totals(course(duel).steps) == expected


def test_a_ship_that_means_to_jump_slows_to_six_and_turns_from_the_enemy(duel):
    duel.do("/objective side:Earth goal:escape")
    put(duel, "Red", 0, 0, speed=4)
    put(duel, "Blue", 10, -40)
    assert (course(duel).speed, totals(course(duel).steps)[1] <= 0) == (6, True)
    point = suggested_orders(duel.scene, duel["Red"]).point
    assert (point.range, point.bearing) == (6 + 6 + 4, 12)


@pytest.mark.parametrize(("turn", "passes"), [(2, False), (3, True)])
def test_it_keeps_clear_of_a_forming_point_and_flies_through_an_open_one(duel, turn, passes):
    duel.do("/objective side:Earth goal:escape")
    duel.encounter.fleet.points = [JumpPoint(opener=duel["Red"].id, opened=1, at=(0, 12))]
    duel.encounter.turn = turn
    put(duel, "Red", 0, 0, speed=7)
    gap = closest_approach(course(duel).path, Point(0, 12))
    assert gap <= 3 if passes else 6 < gap < 10


@pytest.mark.parametrize(("inches", "groups"), [(48, 1), (49, 0)])
def test_it_launches_its_groups_once_an_enemy_is_near(duel, inches, groups):
    put(duel, "Blue", 0, inches)
    assert groups_to_launch(duel.scene, duel["Red"]) == groups


def test_it_keeps_in_groups_that_have_landed_or_are_told_to(duel):
    duel.do("/habit unit:Red about:fighter groups way:land")
    assert groups_to_launch(duel.scene, duel["Red"]) == 0
    duel.do("/habit unit:Red about:fighter groups way:attack")
    duel.do("/fighters launch ship:Red name:Wing")
    duel.do("/fighters land")
    duel["Red"].used.clear()
    assert groups_to_launch(duel.scene, duel["Red"]) == 0


@pytest.mark.parametrize(("inches", "target"), [(100, "Blue"), (101, "Near")])
def test_its_missiles_go_at_the_best_armed_ship_that_they_can_reach(fight, inches, target):
    meet(fight, "Drazi warship", "Omega").add("Leipzig", "Near", side="Mars")
    put(fight, "Near", 0, 20)
    put(fight, "Blue", 0, inches)
    assert missile_target(fight.scene, fight["Red"]).name == target


@pytest.mark.parametrize(
    ("own", "enemy", "beaten"), [(40, 100, False), (39, 79, True), (39, 78, False)]
)
def test_a_side_is_beaten_under_two_fifths_against_over_twice_as_much(fight, own, enemy, beaten):
    for name, left in (("Red", own), ("Blue", enemy)):
        fight.add("Freighter", name, side=name, rows="25 25 25 25", points=1000)
        fight[name].damage = 100 - left
    assert wants_out(fight.encounter, fight["Red"]) == beaten


def test_a_side_that_is_leaving_opens_two_points(duel):
    duel.add("Saratoga", "Mate", 2, "Earth")
    fleet = [ship for ship in duel.encounter.units if ship.side == "Earth"]
    assert not any(should_open_a_point(duel.encounter, ship) for ship in fleet)
    duel.do("/objective side:Earth goal:escape")
    assert [should_open_a_point(duel.encounter, ship) for ship in fleet] == [True, True, False]
    duel.do("/jump open ship:Red")
    assert [should_open_a_point(duel.encounter, ship) for ship in fleet] == [False, True, False]


@pytest.mark.parametrize("side", [1, -1])
def test_it_leads_an_enemy_that_is_crossing_its_bow(duel, side):
    put(duel, "Red", 0, 0, speed=8)
    put(duel, "Blue", -15 * side, 25, 6 - 3 * side, 15)
    assert totals(course(duel).steps)[1] * side >= 0


def test_it_brings_its_energy_mines_to_bear(fight):
    meet(fight, "Freighter").do("/refit unit:Red weapons:energy mine")
    put(fight, "Blue", 14, 14)
    assert abs(course(fight).bearing(Point(14, 14))) < 30


def test_it_opens_its_point_clear_of_other_ships(duel):
    """It will end at 0, 4. The spots 12 inches ahead and to port are both too near Mate."""
    duel.do("/objective side:Earth goal:escape")
    duel.add("Nelson", "Mate", side="Earth")
    put(duel, "Blue", 0, -90)
    put(duel, "Mate", -4, 15)
    point = suggested_orders(duel.scene, duel["Red"]).point
    assert (point.range, point.bearing) == (12, 1)


def test_a_ship_that_is_told_to_leave_wants_to_whatever_its_strength(duel):
    duel.encounter.fleet.points = [JumpPoint(opener=duel["Red"].id, opened=1, at=(0, 12))]
    for orders, leaves in (("break off", 1), ("run for x:0 y:12", 1), ("run for x:9 y:9", 0)):
        duel.do(f"/standing unit:Red orders:{orders}")
        assert wants_out(duel.encounter, duel["Red"]) == leaves
        assert groups_to_launch(duel.scene, duel["Red"]) == 1 - leaves


def test_an_enemys_point_is_no_way_out(duel):
    duel.encounter.fleet.points = [JumpPoint(opener=duel["Blue"].id, opened=1, at=(0, 12))]
    assert friendly_points(duel.encounter, duel["Red"]) == []
