"""The map answers every question about space, and nobody asks which kind it is."""

import re
from pathlib import Path

import pytest

from rules.basics.geometry import Point, Position
from rules.basics.helms import SteeringGoal
from rules.state.map import MAPS

ROOT = Path(__file__).parents[3]
ASKING = re.compile(r"(encounter|view)\.movement\b|OpenSpace|\bMAPS\b|type\([\w.]*map\)")


def test_no_game_or_renderer_asks_which_kind_of_map_it_has():
    sources = [*ROOT.glob("rules/games/**/*.py"), *ROOT.glob("bot/render/**/*.py")]
    assert len(sources) > 100
    assert [path.name for path in sources if ASKING.search(path.read_text("utf-8"))] == []


@pytest.fixture
def pair(fight):
    fight.add("Starfury", count=3)
    one, other, _ = fight.encounter.units
    one.position, other.position = Position(x=0, y=0), Position(x=3, y=4)
    return fight.encounter.units


@pytest.mark.parametrize("movement", ["none", "impulse", "vector"])
def test_it_measures_only_between_units_that_are_on_it(movement, pair):
    map, (one, other, unplaced) = MAPS[movement], pair
    assert (map.sight(one, other).length, map.distance(one, other)) == (5, 5)
    assert map.sight(one, unplaced) is None
    assert [*map.within(one.position, 4.9, pair)] == [one]
    assert [*map.within(one.position, 5, pair)] == [one, other]
    assert [*map.within(None, 5, pair)] == [unplaced]


@pytest.mark.parametrize("movement", ["impulse", "vector"])
def test_each_destination_is_a_legal_move_that_ends_where_it_says(movement, pair):
    map, (fighter, *_) = MAPS[movement], pair
    helm, goal = map.helm(fighter), SteeringGoal(Point(9, 9), Point(9, 9))
    moves = [*map.destinations(fighter), *map.destinations(fighter, goal)]
    assert len(moves) > 20
    for move in moves:
        flown = helm.fly(fighter.position, move.steps)
        assert helm.fault(move.steps) is None
        assert (flown.end.point.distance(move.end), flown.left) == (0, move.left)
        assert flown.end.facing % 12 == move.facing
