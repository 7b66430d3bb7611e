"""What a unit takes with it to another encounter."""

import pytest

from rules.campaign import seats
from rules.games.carrying_over import keep_side
from rules.state.firefight.wounds import Hit, Wound
from tests.support.stages import staged


@pytest.mark.parametrize("stage", ["fighters", "fleet turn", "corridor", "freespace"])
def test_every_kind_of_unit_leaves_its_last_turn_behind(stage):
    fight = staged(stage)
    for unit in fight.encounter.units:
        unit.used, unit.appears = {"fired": 1}, 5
        unit.carry_over()
        assert (unit.used, unit.appears, unit.position) == ({}, None, None)


@pytest.mark.parametrize(("impairment", "down"), [(4, False), (5, True)])
def test_a_wound_that_was_never_settled_fells_only_if_it_must(fight, impairment, down):
    fight.do("/character add name:Zack endurance:5 side:Law")
    wound = Wound(name="Bad", impairment=impairment)
    fight["Zack"].hits = [Hit(damage=9, location="chest", wound=wound, awaits="check")]
    (zack,), _ = keep_side(fight.scene, "Law")
    assert (zack.down, zack.hits[0].awaits) == (down, None)


@pytest.mark.parametrize(("turns", "then"), [(2, 5), (-1, 2), (-9, 1), (999, 999)])
def test_a_units_timetable_moves_with_the_fight_that_it_joins(fight, turns, then):
    fight.add("Lucifer", "Red", departs=3)
    fight["Red"].appears = 3
    fight["Red"].reschedule(turns)
    assert (fight["Red"].appears, fight["Red"].departs) == (then, then)


def test_a_character_who_sits_in_two_units_keeps_only_the_first(fight):
    fight.add("Starfury", "Red", 2)
    fight.do("/pc create name:Ivanova sheet:Notice = 9")
    fight.do("/pc board unit:Red 1")
    first, second = fight.encounter.units
    second.crew = [first.crew[0].model_copy()]
    seats.keep_only(fight.scene, fight.scene.party.people)
    assert (len(first.crew), len(second.crew)) == (1, 0)
