"""Who has won, and how."""

import pytest

from rules.engine.endings import verdict_on


def verdict(fight, *, turn_over=True):
    found = verdict_on(fight.encounter, turn_over=turn_over)
    return found and (*found.winners, found.reason)


@pytest.fixture
def war(fight):
    fight.add("Saratoga", "Red", side="Earth")
    fight.add("Saratoga", "Blue", side="Mars")
    return fight


def test_an_escape_does_not_wait_for_a_fighter_group(war):
    war.do("/objective side:Earth goal:escape")
    war.do("/fighters launch ship:Red")
    assert verdict(war) is None
    war["Red"].fate = "escaped"
    assert verdict(war) == ("Earth", "escaped")


def test_a_side_holds_out_only_once_its_last_turn_is_over(war):
    war.do("/objective side:Earth goal:hold turns:2")
    war.encounter.turn = 2
    assert (verdict(war, turn_over=False), verdict(war)) == (None, ("Earth", "held"))


@pytest.mark.parametrize(("damage", "expected"), [(4, None), (5, ("Earth", "crippled"))])
def test_a_target_is_crippled_by_exactly_the_damage_that_is_named(war, damage, expected):
    war.do("/objective side:Earth goal:destroy unit:Blue damage:5")
    war["Blue"].damage = damage
    assert verdict(war) == expected


def test_a_lost_system_cripples_only_a_named_unit_that_has_systems(war):
    war.add("Fighter group", "Swarm", side="Mars")
    aim = "/objective side:Earth goal:destroy unit:"
    assert "only a named fighter or ship" in war.refused(f"{aim}Swarm system:drive")
    assert "has only 3" in war.refused(f"{aim}Blue system:firecon count:4")
    war.do(f"{aim}Blue system:firecon count:3")


def test_a_salvo_keeps_its_side_in_the_fight_only_while_it_has_a_target(war):
    war.add("Drazi warship", "Hawk", side="Mars")
    war.do("/missile launch ship:Hawk target:Red range:90")
    war.do("/unit damage unit:Hawk, Blue amount:99")
    assert verdict(war) is None
    war["Salvo 1"].target = None
    assert verdict(war) == ("Earth", "last standing")
