"""Terrain: its worked values, and the ways round it."""

from random import Random

import pytest

from rules.basics.geometry import Point, length_of
from rules.games.fighters.gunnery import Fired
from rules.map.placing import SetMovement
from rules.map.terrain import Collided
from rules.state.terrain import Terrain, cut_short, route
from tests.rules.map.test_traces import put

SHOT = "/dogfight attacker:Red target:Blue"


@pytest.fixture
def duel(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Starfury", "Blue", 0, 8, 6)
    return fight


def test_an_asteroid_blocks_a_shot_unless_a_range_is_typed(duel):
    duel.do("/terrain add kind:asteroid x:0 y:4 radius:1")
    assert "the asteroid is in the way" in duel.refused(SHOT)
    assert duel.do(f"{SHOT} range:8").one(Fired).attack.range.length == 8


def test_one_that_is_off_the_line_does_not(duel):
    duel.do("/terrain add kind:asteroid x:2 y:4 radius:1")
    assert duel.do(SHOT).one(Fired).attack.range.length == 8


def test_what_is_inside_debris_counts_double_and_only_once(duel):
    duel.do("/place unit:Blue x:0 y:5")
    for _ in range(2):
        duel.do("/terrain add kind:debris x:0 y:3 radius:1")
        assert duel.do(SHOT, dice="1 1").one(Fired).attack.range.length == 7


def test_a_drift_into_an_asteroid_at_speed_14_does_3d6_and_stops_at_its_edge(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Freighter", "Mule", 0, 0, speed=14)
    fight.do("/terrain add kind:asteroid x:0 y:10 radius:2")
    assert fight.do("/next dice:1 1 1").one(Collided).faces == (1, 1, 1)
    mule = fight["Mule"]
    assert (mule.damage, mule.position.speed, round(mule.position.y)) == (3, 0, 8)


@pytest.mark.parametrize(
    ("type", "line"),
    [
        ("Starfury", "/tail unit:Near target:Far"),
        ("Freighter", "/af-fire ship:Near targets:Far"),
        ("Omega", "/volley ship:Near target:Spider"),
        ("Omega", "/broadside ship:Near targets:Spider"),
    ],
)
def test_a_station_blocks_every_kind_of_shot_and_a_tail(fight, type, line):
    fight.do(SetMovement.order("vector"))
    put(fight, type, "Near", 0, 0)
    put(fight, "Starfury", "Far", 0, 5)
    put(fight, "Shadow class 1", "Spider", 0, 9)
    fight.do("/terrain add kind:station x:0 y:3 radius:1 name:Babylon 5")
    assert "Babylon 5 is in the way" in fight.refused(line)


def test_no_chosen_path_crosses_an_obstacle(duel):
    duel.do("/terrain add kind:asteroid x:0 y:4 radius:1")
    assert "the asteroid is in the way" in duel.refused("/move unit:Red orders:F6")
    moves = [*duel.encounter.map.destinations(duel["Red"])]
    assert moves
    assert not any(duel.encounter.map.collision(move.path) for move in moves)


def test_written_orders_warn_of_a_collision_and_then_have_it(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Omega", "Ram", 0, 0, speed=7)
    put(fight, "Omega", "Other", 50, 0)
    fight.do("/terrain add kind:asteroid x:0 y:6 radius:1")
    fight.next()
    fight.do("/orders ship:Ram orders:hold")
    assert "hit the asteroid** and stop, for 2d6" in fight.text
    assert len(fight.do("/orders ship:Other orders:hold").one(Collided).faces) == 2


def test_a_salvo_flies_round_an_obstacle(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Drazi warship", "Sunhawk", 0, 0)
    put(fight, "Freighter", "Mule", 0, 30)
    fight.do("/terrain add kind:asteroid x:0 y:15 radius:6")
    fight.do("/missile launch ship:Sunhawk target:Mule")
    assert 29 < fight["Salvo 1"].flown < 32


def test_a_marker_can_be_run_for_and_terrain_can_be_removed(duel):
    duel.do("/terrain add kind:marker x:20 y:0 name:Beacon")
    duel.do("/standing unit:Red orders:run for target:beacon")
    assert duel.encounter.intentions.standing[duel["Red"].id].point == (20, 0)
    assert "already" in duel.refused("/terrain add kind:debris x:0 y:0 name:BEACON")
    duel.do("/terrain remove name:Beacon")
    assert duel.encounter.layout.terrain == ()


@pytest.mark.parametrize("seed", range(40))
def test_a_route_clears_an_obstacle_and_is_not_much_longer(seed):
    source = Random(seed)
    rock = Terrain(kind="asteroid", at=(0, 0), radius=source.uniform(1, 8))
    start, goal = (Point(0, 0).step(source.uniform(0, 360), source.uniform(8.1, 30)) for _ in "ab")
    way = route([rock], start, goal)
    assert (way[0], way[-1], cut_short([rock], way)) == (start, goal, None)
    assert length_of(way) <= start.distance(goal) + 2 * rock.radius + 2
