import pytest

from rules.engine import spawning
from tests.support.fight import Fight


def places(fight):
    return {unit.name: unit.position for unit in fight.encounter.units}


@pytest.mark.parametrize("scenario", ["freighter-rescue", "jump-drill"])
def test_a_running_scenario_gets_its_own_positions(fight, scenario):
    mapped = Fight()
    mapped.start(scenario, "vector")
    fight.start(scenario)
    fight.next()
    fight.do("/encounter movement movement:vector")
    assert places(fight) == places(mapped)
    assert "/place" not in fight.text


def test_a_placed_unit_stays_and_a_newcomer_waits_to_be_placed(fight):
    fight.start("freighter-rescue")
    fight.do("/place unit:Freighter x:9 y:9")
    fight.add("Nial", "Late")
    fight.do("/encounter movement movement:impulse")
    assert (fight["Freighter"].position.point, fight["Late"].position) == ((9, 9), None)
    assert "/place" in fight.text


def test_a_map_that_was_put_away_comes_back_as_it_was(fight):
    fight.start("freighter-rescue", "vector")
    fight.next()
    before = places(fight)
    fight.do("/encounter movement movement:none")
    assert set(places(fight).values()) == {None}
    fight.do("/encounter movement movement:vector")
    assert places(fight) == before


def test_a_kept_unit_takes_its_namesakes_place(fight):
    fight.add("Freighter", "Freighter")
    spawning.start(fight.scene, scenario="freighter-rescue", kept=fight.encounter.units)
    fight.do("/encounter movement movement:vector")
    assert fight["Freighter"].position.point == (0, 0)
