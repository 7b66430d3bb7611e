"""Where a standing order steers, when it is done, and when a unit has got away."""

import pytest

from rules.basics.geometry import Position
from rules.map.standing_orders import Escaped, StoodDown, get_away, order_to_follow, steps_to_follow


@pytest.fixture
def chase(fight):
    """Red is at 0, 0 and Blue at 0, 8, both facing 12. A Starfury has 6 MU an impulse."""
    fight.encounter.movement = "impulse"
    for name, y in (("Red", 0), ("Blue", 8)):
        fight.add("Starfury", name, side=name)
        fight[name].position = Position(x=0, y=y)
    return fight


def order(fight):
    return order_to_follow(fight.encounter, fight["Red"])


def flown(fight, orders):
    fight.do(f"/standing unit:Red orders:{orders}")
    steps = steps_to_follow(fight.scene, fight["Red"], order(fight))
    fight.do(f"/move unit:Red orders:{' '.join(map(str, steps))}")
    return fight["Red"].position


def test_it_gets_two_mu_behind_a_quarry_that_faces_it(chase):
    chase["Blue"].position = Position(x=0, y=1, facing=6)
    end = flown(chase, "get behind target:Blue")
    assert (*end.point, end.facing) == pytest.approx((0, 3, 6))


def test_it_breaks_off_from_the_nearest_enemy_that_can_fight(chase):
    for name, y in (("Far", -20), ("Wreck", -2)):
        chase.add("Starfury", name, side="Blue")
        chase[name].position = Position(x=0, y=y)
    chase["Wreck"].failures = {"gun": 2}
    assert flown(chase, "break off").point == pytest.approx((0, -3))


@pytest.mark.parametrize(("y", "done"), [(8, True), (8.1, False)])
def test_a_run_is_done_within_two_mu_of_its_point(chase, y, done):
    chase.do(f"/standing unit:Red orders:run for x:0 y:{y}")
    ended = chase.do("/move unit:Red orders:F6").all(StoodDown)
    assert [each.why for each in ended] == ["has arrived"] * done


@pytest.mark.parametrize(
    ("orders", "goes_on"), [("run for x:0 y:90", False), ("close on target:Blue", True)]
)
def test_damage_interrupts_any_order_but_an_attack(chase, orders, goes_on):
    chase.do(f"/standing unit:Red orders:{orders}")
    chase.do("/unit damage unit:Red amount:3", dice="1 " * 12)
    assert bool(order(chase)) == goes_on


def test_an_attack_ends_with_the_last_gun(chase):
    chase.do("/standing unit:Red orders:close on target:Blue")
    assert not chase.do("/unit damage unit:Red system:gun").all(StoodDown)
    assert "nothing left" in chase.do("/unit damage unit:Red system:gun").one(StoodDown).why


@pytest.mark.parametrize(("mu", "away"), [(30, True), (29.9, False)])
def test_it_escapes_once_it_is_thirty_mu_from_every_enemy(chase, mu, away):
    chase.do("/standing unit:Red orders:break off")
    chase.encounter.turn, chase["Blue"].position = 1, Position(x=0, y=mu)
    assert bool(get_away(chase.scene)) == away


@pytest.mark.parametrize(("thrust", "away"), [(4, True), (5, False)])
def test_with_no_map_a_ship_escapes_unless_some_enemy_is_faster(fight, thrust, away):
    fight.add("Nelson", "Red", side="Red")
    fight.add("Nelson", "Slow", side="Blue", thrust=1)
    fight.add("Nelson", "Fast", side="Blue", thrust=thrust)
    fight.encounter.turn = 1
    fight.do("/standing unit:Red orders:break off")
    assert bool(fight.next().all(Escaped)) == away
